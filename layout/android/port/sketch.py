"""The constraints of a flat layout while they are being worked out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from layout.base.geometry import END, START

SIDES = (("start", "end"), ("top", "bottom"))
PARENT = "parent"
WRAP_CONTENT = "wrap_content"
NONE = "0dp"
"""Lengths are kept as they were written, so that resource references survive."""


class Line(NamedTuple):
    """An edge of a view, a helper or the parent."""

    target: str
    side: int
    share: float = 0
    """If not 0, it is the guideline at this share of the parent."""
    among: tuple[Tie, ...] = ()
    """If there are any, it is whichever of the lines that they give lies furthest to its side."""


class Tie(NamedTuple):
    line: Line
    margin: str = NONE
    gone_margin: str | None = None


@dataclass
class Place:
    """One view's constraints on one axis."""

    ties: list[Tie | None] = field(default_factory=lambda: [None, None])
    size: str | None = None
    """None keeps the size that it has."""
    bias: float = 0.5
    baseline: str | None = None
    chained: bool = False
    extras: dict[str, str] = field(default_factory=dict)
    """Further `app:layout_` attributes. `{size}` stands for Width or Height, and `{way}` for
    Horizontal or Vertical."""


@dataclass
class Helper:
    """A `point` is a Space that marks a line, and a `box` one that stands for a container.

    A `guide` is at a share of the parent. A `filler` makes a parent take all the room it may.
    """

    kind: Literal["point", "box", "barrier", "guide", "filler"]
    axis: int
    side: int = START
    members: tuple[str, ...] = ()
    share: float = 0


def in_dp(length: str) -> float | None:
    found = re.fullmatch(r"(-?\d*\.?\d+)(dp|dip)", length.strip())
    return float(found[1]) if found else None


def added(a: str, b: str) -> str | None:
    """None if the sum can't be written as one length."""
    first, second = in_dp(a), in_dp(b)
    if first is not None and second is not None:
        return f"{first + second:g}dp"
    return b if first == 0 else a if second == 0 else None


class Sketch:
    def __init__(self, taken: set[str]) -> None:
        self.places: dict[tuple[str, int], Place] = {}
        self.helpers: dict[str, Helper] = {}
        self.kept: set[str] = set()
        """Helpers that matter though nothing is tied to them."""
        self.groups: dict[str, str] = {}
        """For each view or helper that is hidden with a container, the container's id."""
        self.held_open: set[str] = set()
        """The views whose room is kept by stand-ins, even when they are hidden."""
        self.sizes: dict[int, str] = {}
        """By axis, any new size of the ConstraintLayout itself."""
        self._taken = taken
        self._points: dict[tuple[int, int, Tie, str | None], Line] = {}

    def add(self, name: str, helper: Helper, *, exact: bool = False) -> str:
        stem, number = name, 1
        while name in self._taken and not exact:
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(name)
        self.helpers[name] = helper
        return name

    def point(self, name: str, axis: int, side: int, tie: Tie, group: str | None) -> Line:
        """The line that lies the tie's margin after its line, or for END, before it."""
        if in_dp(tie.margin) == 0:
            return tie.line
        if (axis, side, tie, group) not in self._points:
            name = self.add(name, Helper("point", axis, side))
            place = self.places[name, axis] = Place()
            place.ties[side] = tie
            self.groups |= {name: group} if group else {}
            self._points[axis, side, tie, group] = Line(name, 1 - side)
        return self._points[axis, side, tie, group]

    def barrier(self, name: str, axis: int, side: int, lines: Iterable[Line]) -> Line:
        """The furthest of these lines."""
        distinct = list(dict.fromkeys(lines))
        if len(distinct) == 1:
            return distinct[0]
        members = tuple(line.target for line in distinct if line.target != PARENT)
        return Line(self.add(name, Helper("barrier", axis, side, members)), side)

    def keep(self, line: Line) -> None:
        """Make a parent that wraps its content reach as far as this line."""
        helper = self.helpers.get(line.target)
        if helper and helper.kind == "barrier":
            self.kept.update(helper.members)
        elif helper:
            self.kept.add(line.target)

    def names(self, axis: int) -> list[str]:
        """All that has a place on this axis."""
        lines = (name for name, helper in self.helpers.items() if helper.axis == axis)
        placed = (name for name, along in self.places if along == axis)
        return [
            n
            for n in dict.fromkeys([*placed, *lines])
            if n not in self.kept or (n, axis) in self.places
        ]

    def listed(self) -> set[str]:
        """All that a Barrier or Group names."""
        return {*self.groups, *(name for each in self.helpers.values() for name in each.members)}

    def needs(self, name: str, axis: int) -> set[str]:
        """All that its place depends on, directly or not."""
        found: set[str] = set()
        waiting = [name]
        while waiting:
            place = self.places.get((each := waiting.pop(), axis), Place())
            direct = {tie.line.target for tie in place.ties if tie} | {place.baseline or PARENT}
            if each in self.helpers and self.helpers[each].axis == axis:
                direct.update(self.helpers[each].members)
            waiting += direct - found
            found |= direct
        return found

    def replace(self, name: str, axis: int, place: Place) -> None:
        for side, tie in enumerate(place.ties):
            if tie:
                stem = f"{name}_{SIDES[axis][side]}"
                place.ties[side] = tie._replace(line=self._drawn(stem, axis, side, tie.line))
        self.places[name, axis] = place
        self._drop_unreached()

    def _drawn(self, name: str, axis: int, side: int, line: Line) -> Line:
        """The line, with any helpers that it takes."""
        if line.among:
            points = []
            for tie in line.among:
                points.append(self.add(f"{name}_limit", Helper("point", axis, side)))
                place = self.places[points[-1], axis] = Place()
                place.ties[side] = tie._replace(line=self._drawn(name, axis, side, tie.line))
            return self.barrier(name, axis, line.side, (Line(each, side) for each in points))
        if not line.share:
            return line
        guide = Helper("guide", axis, share=line.share)
        known = next((name for name, helper in self.helpers.items() if helper == guide), None)
        return Line(known or self.add(f"guide_{'xy'[axis]}_{round(100 * line.share)}", guide), side)

    def reach_only(self, name: str, axis: int, tie: Tie) -> None:
        """Make this the one point that a parent which wraps its content must reach."""
        points = {n for n, h in self.helpers.items() if h.kind == "point" and h.axis == axis}
        self.kept = self.kept - points | {name}
        self.replace(name, axis, Place([tie, None]))

    def _drop_unreached(self) -> None:
        roots = {name for name, _ in self.places if name not in self.helpers} | self.kept
        reached = roots.union(*(self.needs(name, axis) for name in roots for axis in (0, 1)))
        for name in self.helpers.keys() - reached:
            self._drop(name)

    def _drop(self, name: str) -> None:
        del self.helpers[name]
        self.groups.pop(name, None)
        for axis in (0, 1):
            self.places.pop((name, axis), None)

    def tidy(self) -> None:
        """Drop the helpers that nothing needs, and turn into margins the points that can be."""
        while spare := [name for name in self.helpers if self._removable(name)][-1:]:
            helper = self.helpers[name := spare[0]]
            own = self.places.get((name, helper.axis), Place()).ties[helper.side]
            self._drop(name)
            for user, side, tie in list(self._users(name, helper.axis)):
                assert own
                gone = own.gone_margin and added(own.gone_margin, tie.margin)
                merged = Tie(own.line, added(own.margin, tie.margin) or NONE, gone)
                self.places[user, helper.axis].ties[side] = merged

    def _users(self, name: str, axis: int) -> Iterator[tuple[str, int, Tie]]:
        for (user, along), place in self.places.items():
            for side in (START, END):
                if along == axis and (tie := place.ties[side]) and tie.line.target == name:
                    yield user, side, tie

    def in_barrier(self, name: str, axis: int) -> bool:
        return any(name in each.members and each.axis == axis for each in self.helpers.values())

    def is_named(self, name: str) -> bool:
        """Whether any constraint refers to it."""
        on_baseline = any(place.baseline == name for place in self.places.values())
        return (
            name in self.groups
            or on_baseline
            or self._is_needed(name, 0)
            or self._is_needed(name, 1)
        )

    def _is_needed(self, name: str, axis: int) -> bool:
        return self.in_barrier(name, axis) or any(self._users(name, axis))

    def _removable(self, name: str) -> bool:
        helper, axis = self.helpers[name], self.helpers[name].axis
        if name in self.kept or self.in_barrier(name, axis):
            return False
        if helper.kind != "point" or self.places[name, axis].chained:
            return not self._is_needed(name, 0) and not self._is_needed(name, 1)
        own = self.places[name, axis].ties[helper.side]
        # A view's margin goes when the view does, which must not move what is tied to it.
        return own is not None and all(
            side == helper.side
            and added(own.margin, tie.margin) is not None
            and self.groups.get(name) == self.groups.get(user)
            and (user in self.helpers or not self._is_needed(user, axis))
            for user, side, tie in self._users(name, axis)
        )
