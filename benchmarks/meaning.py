"""Buttons, links and fields, recognised on real pages whose views have lost their kinds."""

from __future__ import annotations

import sys
from collections import Counter
from dataclasses import replace

import layout
from benchmarks.screens import data_folder, table
from layout import Design
from layout.training import harvest
from layout.write.meaning import ENTRIES, PRESSED, TOGGLES, Meanings

_CLASSES = {"button": "Buttons and painted links", "input": "Fields", "toggle": "Fields"}
_FOUND = dict.fromkeys(PRESSED, "button") | dict.fromkeys(ENTRIES | TOGGLES, "input")


def verdicts(design: Design) -> list[tuple[str | None, str | None]]:
    """For each view, its true class and the one that was found.

    The data does not say which bare texts and pictures are links, so those links are not judged.
    """
    bare = replace(design, views=tuple(replace(view, kind=None) for view in design.views))
    found = Meanings(layout.synthesize(replace(bare, flows=True))).by_view()
    pairs = []
    for index, view in enumerate(design.views):
        role = found[index].role
        is_judged = not (role == "link" and view.kind in ("text", "image"))
        said = _FOUND.get(role) if is_judged else None
        pairs.append((_CLASSES.get(view.kind or ""), _CLASSES.get(said or "")))
    return pairs


def main(split: str = "valid") -> None:
    counts: Counter[tuple[str | None, str | None]] = Counter()
    for record in harvest.load(data_folder() / "responsive" / f"{split}.jsonl.gz"):
        counts.update(verdicts(Design.from_dict(record.design)))
    rows, names = [], list(dict.fromkeys(_CLASSES.values()))
    for name, classes in [*((name, [name]) for name in names), ("All", names)]:
        right = sum(counts[each, each] for each in classes)
        true, said = (sum(n for k, n in counts.items() if k[side] in classes) for side in (0, 1))
        shares = right / max(1, said), right / true, 2 * right / (true + said)
        rows.append([name, str(true), *(f"{share:.2f}" for share in shares)])
    table(
        "Controls found with their kinds removed", ["", "Views", "Precision", "Recall", "F1"], rows
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
