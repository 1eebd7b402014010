"""A Figma page of 500 layers, from its file to code, in a new process."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.page_speed import catalogue
from benchmarks.screens import table

_LAYERS = 500
_OUTPUTS = {
    "Android XML, for comparison": ("--to", "android"),
    "HTML": ("--to", "html"),
    "React": ("--to", "react"),
    "React with Tailwind": ("--to", "react", "--tailwind"),
}
_GREY = [{"type": "SOLID", "color": {"r": 0.9, "g": 0.9, "b": 0.9, "a": 1}}]


def response() -> dict[str, Any]:
    """The catalogue, as loose layers in one frame."""
    page = catalogue(_LAYERS)

    def layer(number: int, kind: str, name: str, box: list[int]) -> dict[str, Any]:
        bounds = {"x": box[0], "y": box[1], "width": box[2] - box[0], "height": box[3] - box[1]}
        return {"id": f"1:{number}", "type": kind, "name": name, "absoluteBoundingBox": bounds}

    layers = []
    for number, view in enumerate(page["views"], start=1):
        kind = "TEXT" if view["text"] else "RECTANGLE"
        layers.append(layer(number, kind, view["kind"], view["box"]) | {"fills": _GREY})
        if view["text"]:
            style = {"fontFamily": "Roboto", "fontSize": 14, "lineHeightPx": 20}
            layers[-1] |= {"characters": view["text"], "style": style}
    frame = layer(0, "FRAME", "Catalogue", [0, 0, *page["size"]]) | {"children": layers}
    canvas = {"type": "CANVAS", "name": "Page 1", "children": [frame]}
    return {"document": {"type": "DOCUMENT", "children": [canvas]}}


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "page.json")).write_text(json.dumps(response()))
        for at, (name, words) in enumerate(_OUTPUTS.items()):
            start = [sys.executable, "-c", "from tui.commands import main; main()"]
            command = [*start, "layout", "synth", str(source), *words, "-o", f"{folder}/{at}"]
            settings = os.environ | {"PBD_HOME": f"{folder}/home"}
            process = subprocess.Popen(command, env=settings, stderr=subprocess.DEVNULL)
            _, status, used = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{name} could not be written.")
            rows.append([name, f"{used.ru_utime + used.ru_stime:.1f}", used.ru_maxrss // 1024])
    table("500 layers, from file to code", ["", "CPU s", "Peak MB"], rows)


if __name__ == "__main__":
    main()
