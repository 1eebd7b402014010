"""Learning reflow: a fix that puts a view under its neighbour is about its row, and its like."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from layout import Axis, Box, Layout, Size
from layout.base.devices import breakpoint_between
from layout.base.geometry import box_of, dp, length
from layout.changes import Keep
from layout.synthesis.flow.stacking import Lines, PlaceInLine
from layout.tree.parts import members
from pbd.layouts.ballot import Candidate, Result, elect
from pbd.layouts.lessons import Lesson, Teacher
from pbd.layouts.rules import Behaviour, Branch, Rule
from pbd.layouts.steps import Example, Suggestion

_TABLET_DP = 600
_LEAVE_ALONE, _ONE_OFF = 0.05, 0.15
_DISPLACING = 0.04
"""Below the vote for leaving all alone: a suggestion that moves a fix never wins unasked."""


@dataclass(frozen=True, eq=False)
class Stacking:
    """One view on one device, where its fixes have put it."""

    teacher: Teacher
    examples: tuple[Example, ...]
    """The last one is on the vertical axis."""
    place: PlaceInLine
    behaviour: Behaviour

    @property
    def view(self) -> str:
        return self.examples[-1].fix.view

    @property
    def size(self) -> Size:
        return self.examples[-1].fix.size

    @property
    def lesson(self) -> Lesson:
        return Lesson(self.teacher, self.examples[-1:])

    def is_pushed_by(self, view: str) -> bool:
        """Whether stacking that view's row moves this one down the page."""
        lines = Lines.of(self.teacher.base, self.size)
        other = lines.box(self.teacher.base.design.index[view])
        return other[3] <= min(lines.box(item)[1] for item in self.place.line)

    def vote(self, taken: Collection[str], refused: Collection[int]) -> Result:
        """`taken` are views whose rows are stacked already."""
        views, which = self.teacher.base.design.views, self.lesson.without(refused)
        weights = {Candidate(): _LEAVE_ALONE}
        for selection in which.selections(self.teacher.traits):
            chosen, share, _ = selection
            rule = self.lesson.rule(selection, self.behaviour)
            alike = [views[view].id for view in self._one_a_row(chosen, taken, refused)]
            below = tuple(view for view in alike if not self.is_pushed_by(view))
            for others, prior in ({tuple(alike): _DISPLACING * share} | {below: share}).items():
                candidate = Candidate(others or None, self._suggestion(others, rule))
                weights[candidate] = prior if others else prior * _ONE_OFF
        return elect(weights)

    def _suggestion(self, others: Sequence[str], rule: Rule) -> Suggestion:
        moves = tuple((view, self.behaviour) for view in (self.view, *others))
        return Suggestion(Axis.Y, self.lesson.fixes, moves, tuple(others), rule, 0)

    def _one_a_row(
        self, chosen: Sequence[int], taken: Collection[str], refused: Collection[int]
    ) -> Iterator[int]:
        """For each other row that holds a chosen view, the one that would move first."""
        base, columns = self.teacher.base, self.place.position
        lines = Lines.of(base, self.size)
        closed = {*refused, *(base.design.index[view] for view in (self.view, *taken))}
        for view in chosen:
            for _, line, _ in lines.places(view)[:1]:
                inside = {each for item in line for each in members(item)}
                if len(line) > columns and closed.isdisjoint(inside):
                    closed |= inside
                    yield members(line[columns])[0]


def line_head(base: Layout, view: int, size: Size, box: Box) -> list[int]:
    """The views that begin the lines of a view that has been moved down."""
    if size == base.design.size or box[1] <= base.spans(size)[Axis.Y][view][0]:
        return []
    return [members(place.line[0])[0] for place in Lines.of(base, size).places(view)]


def is_plain_stacking(shown: Layout, view: int, size: Size, box: Box) -> bool:
    """True if the view was put under its neighbour and not widened, so its row keeps its widths."""
    lines = Lines.of(shown, size)
    stacks = (lines.stacking_shown(view, box, place, 0) for place in lines.places(view))
    is_as_wide = abs(length(box[::2]) - length(lines.box(view)[::2])) <= 2
    return is_as_wide and shown.design.views[view].kind != "text" and any(stacks)


def stackings(teacher: Teacher, examples: Sequence[Example]) -> list[Stacking]:
    base, found = teacher.base, []
    across = {(e.fix.view, e.fix.size): e for e in examples if e.axis == Axis.X}
    for down in examples:
        fix, view = down.fix, teacher.index(down)
        sideways = across.get((fix.view, fix.size))
        if down.axis == Axis.X or down.is_exception or fix.size[0] == base.design.size[0]:
            continue
        if not (sideways and line_head(base, view, fix.size, fix.box)):
            continue
        lines = Lines.of(base, fix.size)
        for place in lines.places(view):
            head = members(place.line[0])[0]
            drawn = lines.box(head)
            drop = fix.around.get(base.design.views[head].id, drawn)[1] - drawn[1]
            if stack := lines.stacking_shown(view, box_of(sideways.span, down.span), place, drop):
                low, high = _widths(base, fix.size[0])
                branches = [Branch(0, Keep())] * bool(low) + [Branch(low, stack)]
                behaviour = Behaviour(Axis.Y, (*branches, Branch(high, Keep())))
                found.append(Stacking(teacher, (sideways, down), place, behaviour))
                break
    return found


def _widths(base: Layout, shown: int) -> tuple[float, float]:
    """In dp: from and up to. Stacking is for small screens, and never for the design's own."""
    drawn, density = base.design.size[0], base.design.density
    if shown < drawn:
        return 0, float(dp(breakpoint_between(shown, drawn, density), density))
    low = float(dp(breakpoint_between(drawn, shown, density), density))
    wider = max(2 * shown, round(_TABLET_DP * density))
    return low, float(dp(breakpoint_between(shown, wider, density), density))
