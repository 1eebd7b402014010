"""Views after inflation, and where measuring puts them. All lengths are px."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from layout.android.document import Element
from layout.android.read.fonts import Font, Paragraphs, paragraphs
from layout.android.read.library import Kind
from layout.base.geometry import Box, Size

MATCH, WRAP = -1, -2
"""Sizes, as Android numbers them."""

ENDLESS = 1 << 15
"""A height that nothing reaches."""

Sides = tuple[tuple[int, int], tuple[int, int]]
"""By axis and side: left and right, top and bottom."""

Gravity = tuple[float | None, float | None]
"""By axis: 0 for left or top, 0.5 for the centre, 1 for right or bottom."""

NO_SIDES: Sides = ((0, 0), (0, 0))


class Text(NamedTuple):
    words: str
    font: Font
    paragraphs: Paragraphs
    pitch: int
    """From one baseline to the next."""
    extent: tuple[int, int]
    """Above the first baseline, and below the last."""
    min_lines: int
    max_lines: int
    wraps: bool
    icons: Sides
    """The room that compound drawables take."""
    icon_size: int
    capitals: bool
    source: str | None
    """As the file has it, such as `@string/title`. None if it is set at run time."""

    def saying(self, words: str, growth: float = 1) -> Text:
        words = words.upper() if self.capitals else words
        lines = words if self.wraps else words.replace("\n", " ")
        return self._replace(words=words, paragraphs=paragraphs(lines, self.font, growth))

    def height(self, lines: int) -> int:
        return sum(self.extent) + (lines - 1) * self.pitch


@dataclass(eq=False)
class ViewNode:
    element: Element
    site: Element
    """Where its layout attributes are written: the element, or an `<include>` of it."""
    kind: Kind
    id: str | None
    attributes: dict[str, str]
    """By local name, with styles applied. Lengths among them are also in `lengths`."""
    lengths: dict[str, int]
    rtl: bool
    name: str = ""
    """Its id, or else its class, numbered to be unique in its tree."""
    size: Size = (WRAP, WRAP)
    margin: Sides = NO_SIDES
    padding: Sides = NO_SIDES
    min: Size = (0, 0)
    content: Size = (0, 0)
    """What a picture or control wants, without padding."""
    gravity: Gravity = (None, None)
    layout_gravity: Gravity = (None, None)
    visibility: str = "visible"
    toggled: bool = False
    """Whether the file shows that the app hides and shows it."""
    exact: bool = True
    """False for a class of the app's own, which may measure itself in any way."""
    text: Text | None = None
    assumptions: list[str] = field(default_factory=list)
    children: list[ViewNode] = field(default_factory=list)
    plan: Any = None
    """What its container's algorithm has worked out that holds at every size."""

    @property
    def gone(self) -> bool:
        return self.visibility == "gone"

    @cached_property
    def tag(self) -> str:
        return self.element.attributes.get("class", self.element.tag).rpartition(".")[2]

    @property
    def is_helper(self) -> bool:
        return self.kind in (Kind.GUIDELINE, Kind.BARRIER, Kind.HELPER)

    @property
    def has_anchors(self) -> bool:
        """Whether its children are placed as a ConstraintLayout's, as those of a subclass are."""
        names = (name for child in self.children for name in child.attributes)
        is_subclass = self.kind == Kind.FOREIGN and any(
            n.startswith("layout_constraint") for n in names
        )
        return self.kind == Kind.CONSTRAINT or is_subclass

    @property
    def vertical(self) -> bool:
        return self.attributes.get("orientation") == "vertical"

    def flag(self, name: str, default: bool = False) -> bool:
        return {"true": True, "false": False}.get(self.attributes.get(name, ""), default)

    def number(self, name: str, default: float = 0) -> float:
        try:
            value = float(self.attributes.get(name, default))
        except ValueError:
            return default
        return value if abs(value) < 1e9 else default

    def walk(self) -> Iterator[ViewNode]:
        yield self
        for child in self.children:
            yield from child.walk()


def id_in(reference: str) -> str:
    """`title` for `@+id/title`."""
    return reference.rpartition("/")[2].strip()


class Window(NamedTuple):
    """The room that whatever shows a layout gives it."""

    endless: bool = False
    """Whether it may take any height, as a row of a list may."""
    inset: int = 0
    """From each edge of the screen."""
    size: tuple[int | None, int | None] = (None, None)
    """In place of the root's own."""
    min_width: int = 0
    """Of the screens for which the app's code chooses it."""

    def room(self, width: int, height: int) -> Size:
        return width - 2 * self.inset, ENDLESS if self.endless else height - 2 * self.inset


class Mode(IntEnum):
    ANY = 0
    AT_MOST = 1
    EXACTLY = 2


class Spec(NamedTuple):
    """What a container offers a view on one axis: Android's MeasureSpec."""

    mode: Mode
    size: int

    def resolve(self, wanted: int) -> int:
        if self.mode == Mode.EXACTLY:
            return self.size
        return min(wanted, self.size) if self.mode else wanted

    def child(self, used: int, size: int) -> Spec:
        """The offer to a child of this size, once `used` px are spoken for."""
        if size >= 0:
            return Spec(Mode.EXACTLY, size)
        if not self.mode:
            return self
        return Spec(self.mode if size == MATCH else Mode.AT_MOST, max(0, self.size - used))


UNBOUNDED = Spec(Mode.ANY, 0)


def exactly(size: int) -> Spec:
    return Spec(Mode.EXACTLY, max(0, size))


class Measured(NamedTuple):
    node: ViewNode
    size: Size
    baseline: int | None = None
    children: tuple[tuple[int, int, Measured], ...] = ()
    """Each with its left and top."""
    collapsed: tuple[tuple[int, int, ViewNode], ...] = ()
    """Where a ConstraintLayout's gone views are, as points."""


Measure = Callable[[ViewNode, Spec, Spec], Measured]


class Shown(NamedTuple):
    """A view on the screen."""

    node: ViewNode
    box: Box
    baseline: int | None
    parent: Shown | None

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 0
