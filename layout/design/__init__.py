"""A screen as it was drawn at one size."""

from __future__ import annotations

import difflib
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from layout.base.errors import InputError, first_fault
from layout.base.geometry import Box, Size, snap
from layout.design.style import MAX_PX, Length, Mark, Number, Record, Style
from layout.design.system import Hover, Instance, Token

MAX_VIEWS = 10_000
MAX_DEPTH = 200
MAX_CHARACTERS = 1_000_000
DENSITIES = (0.25, 16.0)


_Share = Annotated[float, Field(ge=0, le=1)]


class Intent(Record):
    """What the designer stated about a view's behaviour. The rest is inferred."""

    across: tuple[_Share, _Share] | None = None
    """How far its left and right edge move for each px that its container widens."""
    down: tuple[_Share, _Share] | None = None
    width: Literal["hug", "fixed"] | None = None
    """Whether it is as wide as its contents, or as wide as drawn whatever they are."""
    placed: Literal["row", "column", "wrap", "grid", "overlaid"] | None = None
    """How it lies among its siblings."""
    least: Length = 0
    most: Annotated[float, Field(gt=0, le=MAX_PX)] | None = None
    """Limits of its width."""
    bias: _Share = 0
    """Where it lies in the room that is left once it has its greatest width."""
    stays: Literal["fixed", "sticky"] | None = None
    """Whether it stays on the screen as the page scrolls: always, or once it reaches the top."""


@dataclass(frozen=True, slots=True)
class View:
    id: str
    box: Box
    kind: str | None = None
    text: str | None = None
    parent: str | None = None
    """The container that the source names. Without one, nesting follows from the boxes."""
    name: str | None = None
    """What the source calls it. Unlike the id, it is shared by the rows of a list."""
    widget: str | None = None
    """The Android class, where the source gives one."""
    description: str | None = None
    """What a screen reader says."""
    baseline: int | None = None
    """From the top of the box down to the first line of text."""
    style: Style | None = None
    marks: tuple[Mark, ...] = ()
    tag: str | None = None
    """The HTML element, where the source gives one."""
    link: str | None = None
    intent: Intent | None = None
    module: str | None = None
    """The team's own module that it is."""
    component: str | None = None
    """The design tool's component or symbol of which it is an instance."""
    source_id: str | None = None
    """The design tool's own id for it, which lasts through renaming."""
    instance: Instance | None = None
    """That component's name, and what this use of it sets."""
    parameter: str | None = None
    """The property of the component around it that gives its text, or swaps it for another."""
    target: str | None = None
    """The frame that it leads to, named as that frame's output is, or `BACK`."""
    hover: Hover | None = None
    tokens: tuple[Token, ...] = ()

    def stretches(self) -> Iterator[tuple[str, Mark | None]]:
        """Its text in order, each part with its mark. Of marks that overlap, the first counts."""
        text, done = self.text or "", 0
        for mark in sorted(self.marks, key=lambda mark: mark.start):
            if done <= mark.start < min(mark.end, len(text)):
                if done < mark.start:
                    yield text[done : mark.start], None
                yield text[mark.start : mark.end], mark
                done = mark.end
        if done < len(text):
            yield text[done:], None

    def to_dict(self) -> dict[str, Any]:
        stated = {f.name: getattr(self, f.name) for f in fields(self)}
        stated["box"] = list(self.box)
        for name in ("marks", "tokens"):
            stated[name] = [each.to_dict() for each in stated[name]] or None
        return {
            name: value.to_dict() if isinstance(value, Record) else value
            for name, value in stated.items()
            if value is not None
        }


@dataclass(frozen=True)
class Design:
    size: Size
    views: tuple[View, ...]
    density: float = 1
    """Px per dp."""
    notes: tuple[str, ...] = ()
    """What the reader had to assume."""
    flows: bool = False
    """Whether it is laid out as a page of rows and columns, which reflow where they don't fit."""
    fonts: Path | None = None
    """A folder with the fonts that it names, to measure its text in."""
    title: str | None = None
    """The name of its frame, or the title of its page."""

    def __post_init__(self) -> None:
        check_view_count(len(self.views))
        check_size(self.size)
        check_density(self.density)
        if sum(len(view.text or "") for view in self.views) > MAX_CHARACTERS:
            raise InputError(
                f"it has more than {MAX_CHARACTERS:,} characters of text. "
                "Split it into several screens."
            )
        for position, view in enumerate(self.views):
            if self.index[view.id] != position:
                raise InputError(f"two views have the id {view.id!r}. Rename one of them.")
            check_box(view.id, view.box)
            if view.parent is not None and self.index.get(view.parent, position) >= position:
                raise InputError(
                    f"{view.id!r} has the parent {view.parent!r}, which is not among the views "
                    "before it. List each container before its contents."
                )

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Design:
        """Read the design JSON format, snapping fractions to whole px."""
        if not isinstance(data, Mapping):
            raise InputError(f"this is not a design. {_EXPECTED}")
        if isinstance(data.get("views"), list):
            check_view_count(len(data["views"]))
        try:
            parsed = _DesignSchema.model_validate(data)
        except ValidationError as error:
            raise InputError(f"{first_fault(error)}. {_EXPECTED}") from None
        views = tuple(view.snapped() for view in parsed.views)
        size = snap(parsed.size[0]), snap(parsed.size[1])
        return cls(size, views, parsed.density, flows=parsed.flows, title=parsed.title)

    def to_dict(self) -> dict[str, Any]:
        views = [view.to_dict() for view in self.views]
        stated = {name: value for name in ("flows", "title") if (value := getattr(self, name))}
        return {"size": list(self.size), "density": self.density, **stated, "views": views}

    @cached_property
    def index(self) -> dict[str, int]:
        """Each id's position in `views`."""
        return {view.id: position for position, view in enumerate(self.views)}

    def view(self, view_id: str) -> View:
        if view_id not in self.index:
            near = difflib.get_close_matches(view_id, self.index, n=1)
            hint = f"Did you mean {near[0]!r}?" if near else "Use one of the design's ids."
            raise InputError(f"the design has no view {view_id!r}. {hint}")
        return self.views[self.index[view_id]]

    def boxes(self) -> dict[str, Box]:
        return {view.id: view.box for view in self.views}

    def with_boxes(self, boxes: Mapping[str, Box]) -> Design:
        views = tuple(replace(view, box=boxes.get(view.id, view.box)) for view in self.views)
        return replace(self, views=views)


@contextmanager
def deep_nesting() -> Iterator[None]:
    """Allow the recursion that a design of the greatest depth takes."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 100 * MAX_DEPTH))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def check_view_count(count: int) -> None:
    if count > MAX_VIEWS:
        raise InputError(f"it has more than {MAX_VIEWS:,} views. Split it into several screens.")


def check_size(size: Size) -> None:
    if not all(0 < side <= MAX_PX for side in size):
        raise InputError(
            f"the size is {size[0]}x{size[1]}. Give a width and height from 1 to {MAX_PX:,} px."
        )


def check_density(density: float) -> None:
    if not DENSITIES[0] <= density <= DENSITIES[1]:
        raise InputError(
            f"the density is {density:g}. Give px per dp, from {DENSITIES[0]:g} to "
            f"{DENSITIES[1]:g}: a 420 dpi screen has 2.625."
        )


def check_box(view_id: str, box: Box) -> None:
    if box[2] < box[0] or box[3] < box[1]:
        raise InputError(
            f"the box of {view_id!r}, {list(box)}, is inverted. "
            "Write it as [left, top, right, bottom]."
        )
    if max(map(abs, box)) > MAX_PX:
        raise InputError(f"the box of {view_id!r} reaches past {MAX_PX:,} px. Check its units.")


_EXPECTED = (
    'A design looks like {"size": [360, 640], "views": [{"id": "title", '
    '"box": [left, top, right, bottom]}]}.'
)
_Number = Annotated[float, Field(allow_inf_nan=False)]


class _ViewSchema(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str = Field(min_length=1)
    box: tuple[_Number, _Number, _Number, _Number]
    kind: str | None = None
    text: str | None = None
    parent: str | None = None
    name: str | None = None
    widget: str | None = None
    description: str | None = None
    baseline: Number | None = None
    style: Style | None = None
    marks: tuple[Mark, ...] = ()
    tag: str | None = None
    link: str | None = None
    intent: Intent | None = None
    module: str | None = None
    component: str | None = None
    source_id: str | None = None
    instance: Instance | None = None
    parameter: str | None = None
    target: str | None = None
    hover: Hover | None = None
    tokens: tuple[Token, ...] = ()

    def snapped(self) -> View:
        left, top, right, bottom = map(snap, self.box)
        return View(
            **{name: value for name, value in self if name not in ("box", "kind", "baseline")},
            box=(left, top, right, bottom),
            kind=(self.kind or "").strip().lower() or None,
            baseline=None if self.baseline is None else snap(self.baseline),
        )


class _DesignSchema(BaseModel):
    size: tuple[_Number, _Number]
    density: _Number = 1
    flows: bool = False
    title: str | None = None
    views: list[_ViewSchema]
