"""Carrying a session's steps over to a design that has changed since."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from layout import Axis, Box, Design, Layout, Size
from layout.base.geometry import with_span
from layout.base.words import counted
from layout.synthesis.flow.interpreting import Assignment
from layout.tree.parts import renamed
from pbd.layouts.narration import describe_fix
from pbd.layouts.steps import (
    Accepted,
    Changed,
    Corrected,
    Fixed,
    Grouped,
    Lost,
    Numbered,
    Rejected,
    Repaired,
    Step,
)


class Carried(NamedTuple):
    steps: list[Step]
    notes: tuple[str, ...]


class Version(NamedTuple):
    design: Design
    boxes: Callable[[Size], Mapping[str, Box]]
    """On a screen of that size, before any fix."""

    @classmethod
    def of(cls, base: Layout) -> Version:
        return cls(base.design, lambda size: base.boxes(*size))


def carried(
    steps: Sequence[Numbered], old: Version, new: Version, ids: Mapping[str, str], after: int = 0
) -> Carried:
    """`ids` maps the old views to the new. The fixes are numbered on from `after`."""
    carrier = _Carrier(old, new, ids, after)
    dropped = {step.fix for _, step in steps if isinstance(step, Repaired) and step.step == "drop"}
    kept: list[Step] = []
    for number, step in steps:
        if own := carrier.step(number, step):
            kept.append(own)
        elif isinstance(step, Fixed | Changed) and number not in dropped:
            kept.append(Lost(describe_fix(step, old.design), step))
    count = counted(len(carrier.numbers.keys() - dropped), "fix")
    return Carried(kept, (f"The design has changed. Carried over: {count}.",))


def renumbered(steps: Sequence[Numbered], base: Layout, after: int = 0) -> Carried:
    """For a design that has not changed."""
    same = Version(base.design, lambda _: {})
    ids = {view: view for view in base.design.index}
    return carried(steps, same, same, ids, after)._replace(notes=())


class _Carrier:
    def __init__(self, old: Version, new: Version, ids: Mapping[str, str], after: int) -> None:
        self.old, self.new, self.ids, self.after = old, new, dict(ids), after
        self.numbers: dict[int, int] = {}
        """The new number of each fix that is kept."""
        self._kept = 0

    def step(self, number: int, step: Step) -> Step | None:
        match step:
            case Fixed() | Changed():
                if kept := self._fixed(step) if isinstance(step, Fixed) else self._changed(step):
                    self._kept += 1
                    self.numbers[number] = self.after + self._kept
                return kept
            case Accepted(old, exceptions):
                moves = tuple((n, how) for part, how in old.moves if (n := renamed(part, self.ids)))
                fixes, views, parts = (
                    self._fixes(old.fixes),
                    *map(self._names, (old.views, old.parts)),
                )
                suggestion = replace(old, fixes=fixes, moves=moves, views=views, parts=parts)
                return Accepted(suggestion, self._fixes(exceptions)) if fixes else None
            case Rejected():
                views, parts = self._names(step.views), self._names(step.parts)
                return replace(step, fixes=self._fixes(step.fixes), views=views, parts=parts)
            case Repaired():
                return (
                    replace(step, fix=self.numbers[step.fix]) if step.fix in self.numbers else None
                )
            case Corrected() | Grouped():
                return self._edit(step)
        return step

    def _names(self, parts: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for part in parts if (name := renamed(part, self.ids)))

    def _fixes(self, numbers: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.numbers[number] for number in numbers if number in self.numbers)

    def _size(self, size: Size) -> Size:
        return self.new.design.size if size == self.old.design.size else size

    def _means(self, means: Iterable[Assignment]) -> tuple[Assignment, ...]:
        return tuple(replace(a, part=name) for a in means if (name := renamed(a.part, self.ids)))

    def _changed(self, step: Changed) -> Changed | None:
        if not (means := self._means(step.means)):
            return None
        return Changed(renamed(step.view, self.ids) or means[0].part, self._size(step.size), means)

    def _fixed(self, fix: Fixed) -> Fixed | Changed | None:
        size, means = self._size(fix.size), fix.means and self._means(fix.means)
        if fix.view not in self.ids:
            return Changed(means[0].part, size, means) if means else None
        before, after = self.old.boxes(fix.size), self.new.boxes(size)

        def moved(view: str, box: Box) -> Box:
            """As far as the view's own edges have."""
            if view not in before or self.ids[view] not in after:
                return box
            edges = zip(box, before[view], after[self.ids[view]], strict=True)
            left, top, right, bottom = (edge + now - was for edge, was, now in edges)
            return left, top, max(left, right), max(top, bottom)

        box = moved(fix.view, fix.box)
        if means and fix.view in before and not self.old.design.view(fix.view).text:
            box = with_span(box, Axis.X, (fix.box[0], fix.box[2]))  # Its settings decide that.
        around = {self.ids[v]: moved(v, each) for v, each in fix.around.items() if v in self.ids}
        was = moved(fix.view, fix.before)
        return replace(
            fix, view=self.ids[fix.view], size=size, box=box, before=was, around=around, means=means
        )

    def _edit(self, step: Corrected | Grouped) -> Corrected | Grouped | None:
        if isinstance(step, Grouped) and step.members:
            members = self._names(step.members)
            if len(members) < 2 or step.view in self.new.design.index:
                return None
            self.ids[step.view] = step.view
            return Grouped(step.view, members)
        if step.view not in self.ids:
            return None
        view = self.ids[step.view]
        if isinstance(step, Corrected) and step.view in self.old.design.index:
            # New words from the designer take the place of a correction of the old ones.
            is_reworded = self.old.design.view(step.view).text != self.new.design.view(view).text
            return replace(step, view=view, text=None if is_reworded else step.text)
        return replace(step, view=view)
