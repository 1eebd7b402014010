"""How long a page takes to arrange, beside an earlier version of pbd in the same run.

`python -m benchmarks.page_speed [COMMIT]` needs the repository's history.
"""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
from io import BytesIO
from pathlib import Path
from typing import Any

from benchmarks.screens import table

RELEASED = "6b6a78b"

_ROOT = Path(__file__).parents[1]
_TIMED = """
import json, resource, sys, time
import layout
small, design = map(layout.Design.from_dict, json.load(sys.stdin))
layout.synthesize(small)
start = time.process_time()
layout.synthesize(design)
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
"""


def catalogue(views: int) -> dict[str, Any]:
    """Sections of a heading and eight cards, as loose layers. No two texts are the same."""
    listed: list[dict[str, Any]] = []

    def add(kind: str, box: list[int], parent: str | None = None, text: str | None = None) -> str:
        style = {"font_size": 14, "line_height": 20} if text else {"background": "#eee"}
        name = f"v{len(listed)}"
        listed.append(
            {"id": name, "box": box, "kind": kind, "parent": parent, "text": text, "style": style}
        )
        return name

    for card in range(views // 6):
        x, y = 40 + 306 * (card % 4), 80 + 300 * (card // 4) + 80 * (card // 8)
        if card % 8 == 0:
            add("text", [40, y - 44, 240, y - 24], text=f"Section {card}")
        parent = add("card", [x, y, x + 282, y + 276])
        add("image", [x, y, x + 282, y + 140], parent)
        add("text", [x + 16, y + 152, x + 266, y + 172], parent, f"Product {card}")
        blurb = f"Light, grippy and quick to dry, for {card} long days out."
        add("text", [x + 16, y + 180, x + 266, y + 220], parent, blurb)
        add("text", [x + 16, y + 236, x + 76, y + 256], parent, f"{card}.00")
        add("image", [x + 234, y + 230, x + 266, y + 262], parent)
    return {"size": [1280, listed[-1]["box"][3] + 60], "flows": True, "views": listed}


def heap(views: int) -> dict[str, Any]:
    """Siblings that all overlap."""
    pick = random.Random(0).randrange
    corners = ((pick(1000), pick(600)) for _ in range(views))
    listed = [
        {"id": f"v{n}", "box": [x, y, x + 200, y + 150], "parent": "page"}
        for n, (x, y) in enumerate(corners)
    ]
    return {
        "size": [1280, 800],
        "flows": True,
        "views": [{"id": "page", "box": [0, 0, 1280, 800]}, *listed],
    }


def timed(code: Path, design: dict[str, Any]) -> tuple[float, int]:
    """CPU seconds once warm, and the peak of memory in MB."""
    given, paths = json.dumps([catalogue(48), design]), os.environ | {"PYTHONPATH": str(code)}
    said = subprocess.check_output(
        [sys.executable, "-c", _TIMED], input=given, text=True, cwd=code, env=paths
    )
    seconds, megabytes = said.split()
    return float(seconds), int(megabytes)


def main(commit: str = RELEASED) -> None:
    designs = {
        "200 views": catalogue(200),
        "1,000 views": catalogue(1000),
        "4,000 that overlap": heap(4000),
    }
    with tempfile.TemporaryDirectory() as earlier:
        archive = subprocess.check_output(["git", "archive", commit, "layout"], cwd=_ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(earlier, filter="data")
        rows = []
        for name, design in designs.items():
            (now, memory), (then, _) = timed(_ROOT, design), timed(Path(earlier), design)
            rows.append([name, f"{now:.2f}", f"{then:.2f}", memory])
    table("Arranging a page", ["", "CPU s", f"At {commit}", "Peak MB"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
