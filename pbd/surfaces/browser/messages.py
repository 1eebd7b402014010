"""What the page script says. A page can say the same, so all of it is checked and none obeyed."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from pbd.surfaces.base import Acceptance, ControlType, Look, Value

_PLACEHOLDER_MARK = re.compile("[\ue000\ue001]|\\\\u[eE]00[01]")

Texts = dict[str, str]


class _Optional(TypedDict, total=False):
    row: int
    options: tuple[str, ...]
    codes: tuple[str, ...]


class Described(_Optional):
    key: int
    type: ControlType
    label: str
    value: Value
    kin: str
    traits: Texts
    landmark: str
    look: Look


class Change(BaseModel):
    since: int
    version: int
    controls: list[Described]
    rows: dict[int, Texts]
    splice: tuple[int, int, list[int]] | None = None
    """In the order of the keys: a place, how many go from there, and those that come."""


class File(BaseModel):
    name: str
    number: int


class Gesture(BaseModel):
    verb: Literal[
        "set", "press", "read", "touch", "click", "double-click", "right-click", "middle-click",
        "ctrl-click", "shift-click", "hover over", "hit", "drag", "drop on", "drop under",
        "drop in place of", "click at", "upload", "missed",
    ]  # fmt: skip
    key: int
    value: Value = None
    files: Annotated[list[File], Field(max_length=1000)] | None = None
    replaces: Annotated[int, Field(ge=0, le=2)] = 0
    """How many of the gestures before it turn out to be part of this one."""
    idle: bool = False
    """It only put the focus in a field."""


class Answer(BaseModel):
    kind: Literal["alert", "confirm", "prompt"]
    message: str
    offered: str
    accepted: bool
    text: str | None


class Message(BaseModel):
    document: str
    url: str
    changes: list[Change] = []
    action: Gesture | None = None
    dialog: Answer | None = None
    retract: int | None = None
    """The key of a button whose press only opened a file chooser, or was refused."""
    copies: bool = False
    """The last clicks only selected something to copy."""
    traverses: bool = False
    """The page itself is going back or forward."""
    accepts: Acceptance = ""
    loading: bool = False
    timers: bool = False
    found: list[list[int]] = []

    @classmethod
    def parse(cls, text: object) -> Message | None:
        """A page must not be able to write a secret's placeholder, and so be given the secret."""
        try:
            return cls.model_validate_json(_PLACEHOLDER_MARK.sub("\ufffd", str(text)))
        except ValueError:
            return None


class Point(TypedDict):
    x: float
    y: float


class Readiness(BaseModel):
    """The answer to a request to act."""

    refusal: str = ""
    """Why it can't be done now."""
    fault: str = ""
    """Why it never can."""
    risky: bool = False
    """Whether the browser may refuse to send the form that the click is for."""
    rejection: str = ""
    """After such a click: why it did."""
    means: Literal["", "click", "fill", "files", "keys", "insert", "format", "slide"] = ""
    hover: bool = False
    position: Point | None = None
    track: tuple[Point, Point] | None = None
    """A slider's two ends."""
    held: Value = None
    """What the field that was made ready holds now."""
    moved: bool = False
    """Whether a list has scrolled."""
