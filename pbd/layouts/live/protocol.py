"""What the live page is told of a session, and what it may ask. Its lengths are in dp."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from layout import InputError, Size
from layout.base.devices import MAX_DP
from layout.base.geometry import snap
from layout.changes import AnySetting
from layout.tree.parts import in_words
from pbd.layouts.asking import PLAIN_SETTINGS, asked
from pbd.layouts.corrections import KINDS
from pbd.layouts.session import LayoutSession

_Side = Annotated[int, Field(ge=1, le=MAX_DP)]
_Move = Annotated[float, Field(ge=-1e6, le=1e6)]
_Setting = Annotated[AnySetting, Field(discriminator="change")]
_SETTING: TypeAdapter[AnySetting] = TypeAdapter(_Setting)


class Request(BaseModel):
    do: Literal[
        "drag", "set", "show", "breakpoint", "correct", "group", "ungroup",
        "place", "give up", "accept", "reject", "undo", "redo",
    ]  # fmt: skip
    version: int
    """Of the state that was on show."""
    part: str = ""
    size: tuple[_Side, _Side] = (1, 1)
    moves: tuple[_Move, _Move, _Move, _Move] = (0, 0, 0, 0)
    """For a drag, of each edge."""
    setting: _Setting | None = None
    widths: tuple[_Side, _Side] = (1, 1)
    """For a breakpoint, the old and the new."""
    text: str | None = None
    kind: str | None = None
    others: list[str] = []
    """For a group, the views that are selected besides `part`."""
    rank: int = Field(default=0, ge=0)


def version(session: LayoutSession) -> int:
    return len(session.steps)


def carry_out(request: Request, session: LayoutSession) -> None:
    if request.version != version(session):
        raise InputError("the layout has changed meanwhile. Look at it, and try again.")
    density, part = session.design.density, request.part
    size: Size = snap(request.size[0] * density), snap(request.size[1] * density)
    suggestion = next(iter(session.suggestions[request.rank :]), None)
    match request.do:
        case "drag":
            before = session.settled.boxes(*size)[session.design.view(part).id]
            box = [edge + by * density for edge, by in zip(before, request.moves, strict=True)]
            session.drag(part, size=size, box=box, shown=session.settled)
        case "set" if request.setting:
            session.set(part, request.setting, size=size)
        case "show":
            session.show(part, size=size)
        case "breakpoint":
            session.move_breakpoint(*(snap(width * density) for width in request.widths))
        case "correct":
            session.correct(part, text=request.text, kind=request.kind)
        case "group":
            session.group([*request.others, part])
        case "ungroup":
            session.ungroup(part)
        case "place" | "give up" if session.lost:
            session.place(session.lost[0], part if request.do == "place" else None)
        case "accept":
            session.accept(suggestion)
        case "reject":
            session.reject(suggestion)
        case "undo":
            session.undo()
        case "redo":
            session.redo()


def state(session: LayoutSession) -> dict[str, Any]:
    design, parts = session.design, {}
    for view in design.index:
        around = session.parts(view)
        for part, parent in zip(around, [*around[1:], None], strict=True):
            if part not in parts:
                name = in_words(part, design)
                parts[part] = {"id": part, "name": name, "parent": parent}
        parts[view]["text"] = design.view(view).text
    widths = sorted({width for width, _ in session.settled.bands if width})
    return {
        "version": version(session),
        "size": [round(side / design.density) for side in design.size],
        "views": list(design.index),
        "parts": list(parts.values()),
        "breakpoints": [round(width / design.density) for width in widths],
        "settings": {
            topic: {name: _SETTING.dump_python(each, mode="json") for name, each in own.items()}
            for topic, own in PLAIN_SETTINGS.items()
        },
        "kinds": KINDS,
        "lost": [each.words for each in session.lost],
        "suggestions": [
            {"question": asked(each, design), "rule": str(each), "views": each.views}
            for each in session.suggestions
        ],
        "notes": [*session.notes, *map(str, session.conflicts), *session.settled.problem_lines()],
    }
