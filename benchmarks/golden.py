"""Google's layout vectors, as layout files that the real reader opens."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from layout.android.config import Config
from layout.android.document import NAMESPACES, Document
from layout.android.read.resources import Project
from layout.android.screen import Screen

HARD = {
    "overconstrained",
    "crossed",
    "no_room",
    "chain_overflow",
    "negative",
    "optimiser_dependent",
}

Case = dict[str, Any]

_NO_RESOURCES = Project(Path(__file__))
_PACKAGE = "androidx.constraintlayout.widget"


def cases(data: Path, name: str) -> list[Case]:
    with gzip.open(data / "layout" / f"{name}-golden.jsonl.gz") as lines:
        return list(map(json.loads, lines))


def screen_of(case: Case) -> Screen:
    xml = case["xml"] if "xml" in case else _xml(case["views"])
    return Screen(Document(Path(f"{case['id']}.xml"), xml.encode()), _NO_RESOURCES)


def errors(case: Case, screen: Screen | None = None) -> Iterator[int]:
    """For each frame, the px by which the worst edge is off. A `screen` may lack containers."""
    shown = screen or screen_of(case)
    for frame in case["frames"]:
        ours = shown.boxes(Config(*frame["size"])._replace(rtl=case.get("rtl", False)))
        if "xml" in case:
            theirs = frame["boxes"] | ({} if screen else frame["containers"])
        else:
            theirs = {
                f"v{at}": box
                for at, (view, box) in enumerate(zip(case["views"], frame["boxes"], strict=True))
                if view["kind"] == "View" and view["attrs"].get("visibility") != "gone"
            }
        edges = (pair for name in theirs for pair in zip(ours[name], theirs[name], strict=True))
        yield max((abs(a - b) for a, b in edges), default=0)


def _xml(views: list[Case]) -> str:
    spaces = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    size = 'android:layout_width="match_parent" android:layout_height="match_parent"'
    body = "\n".join(_view(at, view) for at, view in enumerate(views))
    return f"<{_PACKAGE}.ConstraintLayout {spaces} {size}>\n{body}\n</{_PACKAGE}.ConstraintLayout>"


def _view(at: int, view: Case) -> str:
    """An ImageView with no picture has just the size and the baseline that it is told."""
    attributes = {"id": f"@+id/v{at}", **view["attrs"]}
    if view["kind"] == "View":
        width, height = view["intrinsic"]
        attributes |= {"minWidth": width, "minHeight": height, "baseline": view["baseline"]}
    written = []
    for name, value in attributes.items():
        if isinstance(value, list):
            value = ",".join(f"v{member}" for member in value)
        elif isinstance(value, int):
            value = f"@id/v{value}" if name.endswith(("Of", "Circle")) else f"{value}dp"
        own = any(word in name for word in ("onstraint", "gone", "barrier"))
        written.append(f'{"app" if own else "android"}:{name}="{value}"')
    tag = "ImageView" if view["kind"] == "View" else f"{_PACKAGE}.{view['kind']}"
    return f"<{tag} {' '.join(written)} />"
