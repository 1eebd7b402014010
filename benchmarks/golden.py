"""The Android solver and `port`, against vectors from Google's own code.

`python -m benchmarks.golden [solve] [port]`. Each vector becomes a layout file, which goes through
the same reader as an app's.
"""

from __future__ import annotations

import gzip
import json
import random
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.screens import data_folder, table
from layout.android.config import Config
from layout.android.document import NAMESPACES, Document
from layout.android.port import port
from layout.android.read.project import Project
from layout.android.screen import Screen

HARD = (
    "overconstrained",
    "crossed",
    "no_room",
    "chain_overflow",
    "negative",
    "optimiser_dependent",
)

Case = dict[str, Any]

_NO_RESOURCES = Project(Path(__file__))
_PACKAGE = "androidx.constraintlayout.widget"


def cases(data: Path, name: str) -> list[Case]:
    with gzip.open(data / "layout" / f"{name}.jsonl.gz") as lines:
        read = list(map(json.loads, lines))
    return list(map(_as_vector, read)) if name.startswith("constraintlayout") else read


def _as_vector(screen: Case) -> Case:
    """A real app's ConstraintLayout, in the form of the solver's vectors."""
    count = len(screen["constraints"])
    baselines = screen.get("baselines", [None] * count)
    views = [
        {"kind": "View", "attrs": attrs, "intrinsic": intrinsic, "baseline": baseline}
        for attrs, intrinsic, baseline in zip(
            screen["constraints"], screen["intrinsic"], baselines, strict=True
        )
    ]
    for extra in screen.get("extras", ()):
        kind = extra["kind"] if extra["kind"] in ("Guideline", "Barrier") else "View"
        views.append({"kind": kind, "attrs": extra["constraints"], "intrinsic": (0, 0)})
    for view in views:
        extras = {k: v for k, v in view["attrs"].items() if k.endswith("Of") and str(v)[0] == "x"}
        view["attrs"] = view["attrs"] | {name: count + int(to[1:]) for name, to in extras.items()}
    frames = []
    for frame in screen["frames"]:
        left, top, right, bottom = frame["root"]
        boxes = [[b[0] - left, b[1] - top, b[2] - left, b[3] - top] for b in frame["boxes"]]
        if not frame.get("unstable"):
            frames.append({"size": (right - left, bottom - top), "boxes": boxes})
    return {"id": screen["id"], "views": views, "frames": frames, "padding": screen.get("padding")}


def screen_of(case: Case) -> Screen:
    xml = case["xml"] if "xml" in case else _xml(case["views"], case.get("padding") or ())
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
                for at, (view, box) in enumerate(zip(case["views"], frame["boxes"], strict=False))
                if view["kind"] == "View" and view["attrs"].get("visibility") != "gone"
            }
        edges = (pair for name in theirs for pair in zip(ours[name], theirs[name], strict=True))
        yield max((abs(a - b) for a, b in edges), default=0)


def _xml(views: list[Case], padding: Sequence[int]) -> str:
    own = [f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items()]
    own += [f'android:layout_{name}="match_parent"' for name in ("width", "height")]
    sides = zip(("Left", "Top", "Right", "Bottom"), padding, strict=False)
    own += [f'android:padding{side}="{size}dp"' for side, size in sides]
    body = "\n".join(_view(at, view) for at, view in enumerate(views))
    return f"<{_PACKAGE}.ConstraintLayout {' '.join(own)}>\n{body}\n</{_PACKAGE}.ConstraintLayout>"


def _view(at: int, view: Case) -> str:
    """An ImageView with no picture has just the size and the baseline that it is told."""
    attributes = {"id": f"@+id/v{at}", **view["attrs"]}
    if view["kind"] == "View":
        width, height = view["intrinsic"]
        attributes |= {
            "minWidth": width,
            "minHeight": height,
            "baseline": view.get("baseline") or 0,
        }
        attributes |= {"padding": 0} if width or height else {"minWidth": 1}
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


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits) / len(hits):.1%} ({sum(hits):,} of {len(hits):,})"


def solving() -> Iterator[tuple[str, str]]:
    near: dict[str, list[bool]] = defaultdict(list)
    for case in cases(data_folder(), "solver-golden"):
        found = [error <= 1 for error in errors(case)]
        for tag in set(HARD) & set(case["tags"]) or [""]:
            near[tag] += found
    yield "solver-golden, no hard-case tag", share(near[""])
    for name in ("legacy-golden", "constraintlayout-valid"):
        yield name, share([e <= 1 for case in cases(data_folder(), name) for e in errors(case)])
    yield from ((f"solver-golden, {tag}", share(near[tag])) for tag in HARD)


def anonymous(case: Case) -> Screen:
    """Without the ids of its containers, for which `port` would keep them."""
    unnamed = re.sub(
        r'android:id="@\+id/(g\d+)"',
        lambda m: m[0] * (case["xml"].count(f'/{m[1]}"') > 1),
        case["xml"],
    )
    return screen_of(case | {"xml": unnamed})


def porting() -> Iterator[tuple[str, str]]:
    changed, right, elsewhere = [], [], []
    start, lot = time.process_time(), random.Random(0)
    for case in (each for each in cases(data_folder(), "legacy-golden") if each["depth"] > 1):
        made = port(original := anonymous(case))
        changed.append(made.removed > 0)
        if not made.removed:
            continue
        ported = original.edited(made.document)
        right.append(max(errors(case, ported)) <= 1)
        for _ in range(20):
            short, hidden = lot.randint(320, 800), frozenset([lot.choice([*case["intrinsic"]])])
            device = Config(short, lot.randint(max(568, short), 1280), hidden=hidden)
            before, after = original.boxes(device), ported.boxes(device)
            views = before.keys() & case["intrinsic"].keys()
            edges = (pair for v in views for pair in zip(before[v], after[v], strict=True))
            elsewhere.append(all(abs(a - b) <= 1 for a, b in edges))
    yield "Nested ones that get shallower", share(changed)
    yield "Of those, within 1 dp of Google's frames", share(right)
    yield "Within 1 dp of the original on random devices, with a view hidden", share(elsewhere)
    yield "CPU time for each layout", f"{(time.process_time() - start) / len(changed):.2f} s"


def main(parts: Sequence[str] = ("solve", "port")) -> None:
    if "solve" in parts:
        table("Frames with every edge within 1 px", ["Vectors", "Frames"], solving())
    if "port" in parts:
        table("Ports of legacy-golden", ["Measure", "Result"], porting())


if __name__ == "__main__":
    main(sys.argv[1:] or ("solve", "port"))
