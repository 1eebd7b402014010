"""What a view or a group can be to the person who uses the screen."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from layout.tree.nodes import Node


class Role(StrEnum):
    GROUP = "group"
    TEXT = "text"
    HEADING = "heading"
    PICTURE = "picture"
    DECORATION = "decoration"
    """A shape, or a picture that says nothing of its own."""

    BUTTON = "button"
    LINK = "link"
    FIELD = "field"
    SELECT = "select"
    CHECKBOX = "checkbox"
    RADIO = "radio"
    SWITCH = "switch"
    LABEL = "label"

    LIST = "list"
    TABLE = "table"
    ROW = "row"
    HEADER_ROW = "header row"
    """The first in its table, or a sibling just before the table."""

    HEADER = "header"
    FOOTER = "footer"
    NAV = "nav"
    ASIDE = "aside"
    SECTION = "section"
    FORM = "form"


PRESSED = frozenset({Role.BUTTON, Role.LINK})
ENTRIES = frozenset({Role.FIELD, Role.SELECT})
TOGGLES = frozenset({Role.CHECKBOX, Role.RADIO, Role.SWITCH})
CONTROLS = PRESSED | ENTRIES | TOGGLES

Input = Literal["text", "email", "password", "search", "tel", "url", "number", "multiline"]


@dataclass(frozen=True)
class Meaning:
    """No control lies inside another."""

    role: Role
    name: str | None = None
    """What a screen reader says, where it has no words of its own and no label."""
    level: int = 0
    """Of a heading, from 1. In reading order, none is skipped."""
    words: Node | None = None
    """A control's main text, which may be the control itself: a caption, a hint or a value."""
    label: Node | None = None
    """The text outside a field or toggle that names it."""
    input: Input = "text"
    checked: bool = False
    address: str | None = None
    """Where a link leads, if the design says."""
    screen: str | None = None
    """Or the other screen that it leads to: see `View.target`."""
