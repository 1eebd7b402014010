"""How many lines of the output change when one text layer of a Figma page does."""

from __future__ import annotations

import copy
import difflib
import json
import random
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

import layout
from benchmarks.screens import data_folder, table
from layout.write import html, react

Node = dict[str, Any]

_PAGES = "pairs/home-desktop.json", "pairs/waitlist-mobile.json", "loose/startup-landing.json"
_LAYERS = 8
"""Of each page, drawn at random."""


def reword(parent: Node, layer: Node) -> None:
    layer["characters"] = layer["characters"][:-2] + "et"


def restyle(parent: Node, layer: Node) -> None:
    layer["fills"] = [{"type": "SOLID", "color": {"r": 0.8, "g": 0.1, "b": 0.3, "a": 1}}]
    layer.pop("styles", None)


def remove(parent: Node, layer: Node) -> None:
    parent["children"].remove(layer)


_CHANGES: dict[str, Callable[[Node, Node], None]] = {
    "Reworded": reword,
    "Recoloured": restyle,
    "Removed, or added": remove,
}


def _texts(node: Node) -> Iterator[tuple[Node, Node]]:
    for child in node.get("children", ()):
        yield from [(node, child)] if child["type"] == "TEXT" else _texts(child)


def _written(response: Node, folder: Path) -> tuple[dict[str | None, str], list[list[str]]]:
    """Each layer's id, and the lines of the HTML and of the React."""
    (folder / "page.json").write_text(json.dumps(response))
    made = layout.synthesize(layout.load(folder / "page.json"))
    outputs = html.files(made, folder / "page.html"), react.files(made, folder / "Page.tsx")
    texts = (
        b"".join(files[path] or b"" for path in sorted(files) if path.parent.name != html.PICTURES)
        for files in outputs
    )
    ids = {view.source_id: view.id for view in made.design.views}
    return ids, [text.decode().splitlines() for text in texts]


def _changed(before: list[str], after: list[str]) -> int:
    return sum(line[0] in "+-" for line in list(difflib.unified_diff(before, after, n=0))[2:])


def main() -> None:
    found = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        for page in _PAGES:
            response = json.loads((data_folder() / "designs" / page).read_text())
            ids, lines = _written(response, Path(name))
            layers = enumerate(_texts(response["document"]))
            shown = [at for at, (_, layer) in layers if layer["id"] in ids]
            for at in random.Random(0).sample(shown, _LAYERS):
                for said, change in _CHANGES.items():
                    edited = copy.deepcopy(response)
                    change(*list(_texts(edited["document"]))[at])
                    new_ids, new_lines = _written(edited, Path(name))
                    renamed = sum(new_ids.get(layer, id_) != id_ for layer, id_ in ids.items())
                    found[said].append((renamed, *map(_changed, lines, new_lines)))
    rows = [
        [said, *(f"{median(each):g} ({max(each)})" for each in zip(*counts, strict=True))]
        for said, counts in found.items()
    ]
    columns = ["One text is", "Ids changed", "Lines of HTML", "Lines of React"]
    table("Diffs, as the median (and the largest)", columns, rows)


if __name__ == "__main__":
    main()
