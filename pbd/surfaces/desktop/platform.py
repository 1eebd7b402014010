"""All that the desktop surface needs from an operating system. Places are in screen px."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from PIL import Image

from pbd.base import Box, Size
from pbd.surfaces.base import Value

Point = tuple[int, int]

MODIFIERS = ("Ctrl", "Alt", "Super", "Shift")
MAX_NODES = 3000
"""In one window. What lies beyond is found by its picture."""
MAX_TEXT = 2000
"""The characters read from one control."""

Role = Literal[
    "field", "secret", "number", "slider", "editor", "check", "radio", "choice",
    "button", "menu", "item", "cell", "text", "pane", "scrollbar", "group", "canvas",
]  # fmt: skip
"""An editor has many lines, an item is in a menu, a pane scrolls, and a canvas is opaque."""


def inside(point: Point, box: Box | None) -> bool:
    return box is not None and box[0] <= point[0] < box[2] and box[1] <= point[1] < box[3]


def centre(box: Box) -> Point:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def size_of(box: Box) -> Size:
    return box[2] - box[0], box[3] - box[1]


def overlap(one: Box, other: Box) -> Box | None:
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[2], other[2]), min(one[3], other[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def shifted(box: Box, right: int, down: int) -> Box:
    return box[0] + right, box[1] + down, box[2] + right, box[3] + down


@dataclass(frozen=True)
class Window:
    id: int
    program: str
    title: str
    box: Box
    frame: Box
    """With the title bar and borders."""
    pid: int = 0
    kind: Literal["normal", "popup", "shell"] = "normal"
    """A popup is an open menu or list. Panels, the wallpaper and lock screens are the shell."""
    focused: bool = False
    visible: bool = True
    blocked: bool = False
    """By a modal dialog."""


@dataclass(frozen=True)
class Accessible:
    """A part of a window, as accessibility reports it."""

    id: str
    role: Role
    name: str = ""
    box: Box | None = None
    """None if it is scrolled out of view."""
    value: Value = None
    parent: str = ""
    focused: bool = False
    enabled: bool = True
    options: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None
    family: str = ""
    """Shared by the radio buttons of one choice, and by the cells of one row."""
    column: str = ""


class Echo(NamedTuple):
    """A program's report of a change. It outlasts the window, unlike the field's value."""

    node: str
    kind: Literal["insert", "delete", "focus"]
    offset: int = 0
    text: str = ""

    def applied_to(self, text: str) -> str:
        before, after = text[: self.offset], text[self.offset :]
        if self.kind == "delete":
            return before + after[len(self.text) :]
        return before + self.text + after

    def undone_in(self, text: str) -> str:
        return self._replace(kind="insert" if self.kind == "delete" else "delete").applied_to(text)


class Key(NamedTuple):
    """A key went down. Names are those of X keysyms, such as `Return`, `F5` and `s`."""

    name: str
    text: str
    """What it types, after the layout and any dead keys. Empty for a shortcut."""
    modifiers: tuple[str, ...]
    window: int
    """The one that had the focus at that moment."""
    time: float
    """By `time.monotonic`."""


class Button(NamedTuple):
    name: Literal["left", "middle", "right"]
    down: bool
    point: Point
    modifiers: tuple[str, ...]
    window: int
    time: float


class Wheel(NamedTuple):
    direction: Literal["up", "down", "left", "right"]
    point: Point
    modifiers: tuple[str, ...]
    window: int
    time: float


Input = Key | Button | Wheel


class Platform(ABC):
    """One thread at a time may use it."""

    def __init__(self) -> None:
        self.echoes: deque[Echo] = deque()
        """The texts of `nodes` are as they were before the echoes that are still here."""

    @abstractmethod
    def accessibility_fault(self) -> str:
        """Why no program can report its controls, and what to do about it; or nothing."""

    @abstractmethod
    def watch(self, hear: Callable[[Input], None], reserved: Iterable[str]) -> None:
        """Report all input, in order, on another thread. Keep the reserved keys from programs."""

    @abstractmethod
    def flush(self) -> None:
        """Return once all input so far has been reported."""

    @abstractmethod
    def windows(self) -> list[Window]:
        """The topmost first."""

    @abstractmethod
    def command(self, window: Window, verb: Literal["activate", "close"]) -> None: ...

    @abstractmethod
    def screenshot(self, box: Box) -> Image.Image:
        """In shades of grey."""

    @abstractmethod
    def nodes(self, window: Window) -> list[Accessible]:
        """Parents before their children. Empty if the program does not tell, or is busy."""

    def collect_echoes(self, window: Window) -> bool:
        """Take in what the window's program has reported so far. False if it never reports."""
        return False

    @abstractmethod
    def focus(self, node: Accessible) -> None:
        """Try to give it the focus; or, if it is out of view, to scroll to it."""

    @abstractmethod
    def assign(self, node: Accessible, value: Value) -> None:
        """Try to set a value without input. A pane's is how far down it is, from 0 to 1."""

    def clipboards(self) -> list[str]:
        """What a paste may have put into a password field."""
        return []

    @abstractmethod
    def pointer(self) -> Point: ...

    @abstractmethod
    def move(self, point: Point) -> None: ...

    @abstractmethod
    def hold(self, name: str, down: bool) -> None:
        """Press or release a modifier or a mouse button."""

    @abstractmethod
    def turn_wheel(self, direction: str) -> None: ...

    @abstractmethod
    def strike(self, window: Window, key: str) -> bool:
        """Type a character or a named key, only if the window has the focus. False if not."""

    @abstractmethod
    def let_go(self) -> None:
        """Release every key and button, whoever pressed it."""

    @abstractmethod
    def close(self) -> None: ...
