"""Layout sessions on disk."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from layout import Box, Design, InputError, Size
from layout.base.devices import named
from layout.base.errors import blaming, first_fault
from layout.base.geometry import dp
from layout.base.names import slug
from pbd import home, trace
from pbd.layouts.steps import STEP, Accepted, Evidence, Fixed, Rejected, Repaired, Step


class Header(BaseModel):
    kind: Literal["layout"] = "layout"
    designs: list[dict[str, Any]] = Field(min_length=1)
    """The design, and then the examples at other sizes."""
    devices: list[Size]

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
        for step in steps:
            for view in _views_named(step):
                design.view(view)
    return header, steps


def trace_for(name: str, designs: Sequence[Design]) -> Path:
    """Where the work on these designs is kept. A design that has changed gets a new trace."""
    ending = _ending(designs)
    begun = (path for path in saved().values() if path.name.endswith(ending))
    return next(begun, home.folder("layouts") / f"{slug(name)[:40] or 'screen'}{ending}")


def fixes_for(designs: Sequence[Design]) -> Path | None:
    """The trace of these designs, if a fix in it stands."""
    if not saved():
        return None
    path = trace_for("", designs)
    return path if path.exists() and Evidence.of(read_trace(path)[1]).examples else None


def screen_name(path: Path) -> str:
    return re.sub(r"-[0-9a-f]{8}$", "", path.stem)


def _ending(designs: Sequence[Design]) -> str:
    digest = hashlib.sha256(json.dumps([d.to_dict() for d in designs]).encode()).hexdigest()
    return f"-{digest[:8]}{trace.SUFFIX}"


def saved() -> dict[str, Path]:
    return home.saved("layouts", trace.SUFFIX)


def _views_named(step: Step) -> list[str]:
    match step:
        case Fixed():
            return [step.view, *step.around]
        case Accepted(suggestion):
            return [*suggestion.views, *dict(suggestion.moves)]
        case Rejected():
            return list(step.views)
    return []


def describe_fix(fix: Fixed, density: float) -> str:
    def in_dp(box: Box) -> str:
        return f"[{', '.join(dp(edge, density) for edge in box)}]"

    where = f"{fix.view} on {named(fix.size, density).name}"
    if fix.box == fix.before:
        return f"{where} stays at {in_dp(fix.box)} dp"
    return f"{where} from {in_dp(fix.before)} to {in_dp(fix.box)} dp"


def narrate(path: Path) -> Iterator[str]:
    """A trace as numbered sentences."""
    header, steps = read_trace(path)
    design = header.drawn()[0]
    size = "x".join(str(round(side / design.density)) for side in design.size)
    yield f"Layout fixes on a screen of {len(design.views)} views, drawn at {size} dp."
    for place, step in enumerate(steps, start=1):
        match step:
            case Fixed():
                number = Evidence.of(steps[:place]).fixes_made
                words = f"Fix {number}: {describe_fix(step, design.density)}."
            case Accepted(suggestion, exceptions):
                views = ", ".join(suggestion.views) or "no other view"
                words = f"{'Pinned' if exceptions else 'Accepted'} “{suggestion}”, for {views}."
            case Rejected():
                words = f"Rejected the suggestion for {', '.join(step.views)}."
            case Repaired(number, how):
                words = (
                    f"Dropped fix {number}."
                    if how == "drop"
                    else f"Kept fix {number} as an exception."
                )
            case _:
                words = {"undo": "Undo.", "redo": "Redo.", "restart": "Started again."}[step.step]
        yield f"{place:3}. {words}"
