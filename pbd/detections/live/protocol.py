"""What the page is told, and what it may ask for."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from layout import Box, InputError
from layout.read.image.annotate import COLOURS
from layout.read.image.classes import classes
from layout.read.image.detection import Detection
from pbd.detections.session import MAX_LETTERS, Corrections

_REACH_DP = 3


class Named(BaseModel):
    """A box as the page last saw it. If the terminal has changed it since, it is not found."""

    box: Box
    label: str


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    do: Literal[
        "add", "resize", "relabel", "retype", "delete", "spare",
        "accept", "reject", "undo", "redo", "restart", "finish",
    ]  # fmt: skip
    on: Named | None = None
    box: Box = (0, 0, 0, 0)
    label: str = ""
    text: str = Field("", max_length=MAX_LETTERS)
    snaps: bool = False
    """Whether the box was drawn with the mouse, and so lands on the image's edges."""


def state(session: Corrections) -> dict[str, Any]:
    suggestion, words = session.suggestion, session.words()
    known = classes(session.source.sketch)
    return {
        "version": session.version,
        "size": session.source.size,
        "classes": {label: COLOURS[each.kind] for label, each in known.items()},
        "frames": [frame.name for frame in session.source.frames() if frame.name],
        "boxes": [each.to_dict() | {"words": words.get(each)} for each in session.found],
        "suggestion": suggestion
        and {
            "question": f"{suggestion.words}? ({suggestion.probability:.0%})",
            "boxes": [edit.subject.to_dict() for edit in suggestion.edits],
        },
    }


def carry_out(asked: Request, session: Corrections) -> Detection | None:
    """The box that should be selected next."""
    match asked.do:
        case "add":
            return session.add(_box(asked, session), asked.label)
        case "resize":
            return session.resize(_subject(asked, session), _box(asked, session))
        case "relabel":
            return session.relabel(_subject(asked, session), asked.label)
        case "retype":
            return session.retype(_subject(asked, session), asked.text)
        case "delete":
            session.delete(_subject(asked, session))
        case "spare":
            session.reject(_subject(asked, session))
        case "finish":
            session.finished.set()
        case _:
            getattr(session, asked.do)()
    return None


def _box(asked: Request, session: Corrections) -> Box:
    session.check_box(asked.box)
    if not asked.snaps:
        return asked.box
    left, top, right, bottom = fitted = session.source.fitted(
        asked.box, _REACH_DP * session.source.density
    )
    if asked.on:  # An edge that was not dragged stays.
        sides = zip(asked.box, asked.on.box, fitted, strict=True)
        left, top, right, bottom = (old if new == old else fit for new, old, fit in sides)
    return left, top, right, bottom


def _subject(asked: Request, session: Corrections) -> Detection:
    proposed = [edit.subject for edit in session.suggestion.edits] if session.suggestion else []
    for each in (*session.found, *proposed):
        if asked.on and (each.px, each.label) == (asked.on.box, asked.on.label):
            return each
    raise InputError("that box is no longer there. Select one, and try again.")
