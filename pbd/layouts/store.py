"""Layout sessions on disk."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from layout import Axis, Design, InputError, Size
from layout.base.errors import blaming, first_fault
from layout.base.names import slug
from layout.design.matching import matched
from layout.tree.parts import view_of
from pbd import figma, home, trace
from pbd.layouts.narration import sentence
from pbd.layouts.steps import (
    STEP,
    Accepted,
    Changed,
    Corrected,
    Evidence,
    Fixed,
    Grouped,
    Rejected,
    Step,
    fixes_made,
)

Drawing = dict[str, Any]
"""A design or a view, in design JSON."""

_KEPT = 0.5
"""A design is a new version of another if it has more than this share of its views."""


class Header(BaseModel):
    kind: Literal["layout"] = "layout"
    designs: list[Drawing] = Field(min_length=1)
    """The design, and then the examples at other sizes."""
    devices: list[Size]
    source: str | None = None
    """The file that the design was read from."""

    def drawn(self) -> list[Design]:
        return list(map(Design.from_dict, self.designs))


def read_trace(path: Path) -> tuple[Header, list[Step]]:
    contents = trace.read(path)
    with blaming(path):
        try:
            header = Header.model_validate(contents.header)
            steps = list(map(STEP.validate_python, contents.steps))
        except ValidationError as error:
            raise InputError(
                f"it is damaged ({first_fault(error)}). Restore it from a backup."
            ) from None
        design = header.drawn()[0]
        if len(header.designs) > 1:  # A step may then name a layer that only an example has.
            return header, steps
        added = {"", *(step.view for step in steps if isinstance(step, Grouped))}
        for part in (part for step in steps for part in _parts_named(step)):
            if (view := view_of(part, design)) not in added:
                design.view(view)
    return header, steps


def trace_for(name: str, designs: Sequence[Design]) -> Path:
    """Where the work on these designs is kept. Another screen gets a new trace."""
    fresh = [design.to_dict() for design in designs]
    digest = hashlib.sha256(json.dumps(fresh).encode()).hexdigest()
    ending = f"-{digest[:8]}{trace.SUFFIX}"
    paths = saved().values()
    begun = chain(
        (path for path in paths if path.name.endswith(ending)),
        (path for path in paths if same_screens(_designs_in(path), fresh)),
    )
    return next(begun, home.folder("layouts") / f"{_stem(name)}{ending}")


def same_screens(stored: Sequence[Drawing], fresh: Sequence[Drawing]) -> bool:
    """True if they differ only in what a later reader may add, or measure in another way."""
    return len(stored) == len(fresh) and all(map(_same_screen, stored, fresh))


def _same_screen(stored: Drawing, fresh: Drawing) -> bool:
    if any(stored[key] != fresh[key] for key in ("size", "density")):
        return False
    containers = {view.get("parent") for view in fresh["views"]}

    def same_view(old: Drawing, new: Drawing) -> bool:
        if any(old.get(key) != new.get(key) for key in ("id", "text")):
            return False
        a, b = old["box"], new["box"]
        # Readers trim a text's box to its words, and a group's to its contents.
        is_measured = new.get("style") and ("text" in new or new["id"] in containers)
        return bool(
            a == b or (is_measured and all(a[i] < b[i + 2] and b[i] < a[i + 2] for i in Axis))
        )

    views = stored["views"], fresh["views"]
    return len(views[0]) == len(views[1]) and all(map(same_view, *views))


def _designs_in(path: Path) -> list[Drawing]:
    """Empty for a damaged trace, which must not keep other designs from opening."""
    try:
        return [design.to_dict() for design in read_trace(path)[0].drawn()]
    except InputError:
        return []


def fixes_for(designs: Sequence[Design]) -> Path | None:
    """The trace of these designs, if a fix in it stands."""
    if not saved():
        return None
    path = trace_for("", designs)
    return path if path.exists() and not Evidence.of(read_trace(path)[1]).is_empty else None


def forerunner(source: Path, name: str, design: Design) -> Path | None:
    """The latest trace with fixes of an earlier version of this file's design."""
    # A Figma link keeps its folder, but its file is named after the frame, which may be renamed.
    folder = source.resolve().parent if figma.file_key(source) else None
    named = (path for path in saved().values() if folder or screen_name(path) == _stem(name))
    for path in sorted(named, key=lambda path: -path.stat().st_mtime_ns):
        try:
            header, steps = read_trace(path)
        except InputError:
            continue
        old, origin = header.drawn()[0], header.source and Path(header.source)
        is_another_file = origin and origin != source.resolve() and origin.exists()
        if folder and screen_name(path) != _stem(name):
            is_another_file = not origin or origin.parent != folder or origin.exists()
        if is_another_file or Evidence.of(steps).is_empty or old.density != design.density:
            continue
        if len(matched(old, design)) > _KEPT * len(old.views):
            return path
    return None


def _stem(name: str) -> str:
    return slug(name)[:40] or "screen"


def screen_name(path: Path) -> str:
    return re.sub(r"-[0-9a-f]{8}$", "", path.stem)


def saved() -> dict[str, Path]:
    return home.saved("layouts", trace.SUFFIX)


def _parts_named(step: Step) -> list[str]:
    match step:
        case Fixed():
            return [step.view, *step.around]
        case Changed() | Corrected():
            return [step.view]
        case Accepted(suggestion):
            return [*suggestion.views, *dict(suggestion.moves)]
        case Rejected():
            return list(step.views)
    return []


def narrate(path: Path) -> Iterator[str]:
    """A trace as numbered sentences."""
    header, steps = read_trace(path)
    design = header.drawn()[0]
    size = "x".join(str(round(side / design.density)) for side in design.size)
    yield f"Layout fixes on a screen of {len(design.views)} views, drawn at {size} dp."
    for place, step in enumerate(steps, start=1):
        yield f"{place:3}. {sentence(step, design, fixes_made(steps[:place]))}"
