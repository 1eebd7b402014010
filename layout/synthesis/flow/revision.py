"""Meeting fixes and preferences in one band of a page of rows and columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from layout.base.devices import named
from layout.base.geometry import Axis, Size, Span, length, span_of
from layout.changes import Distribute, Keep, KeepRatio, Situation, Stack
from layout.model import Layout, pinned
from layout.synthesis.demands import UNBOUNDED, Cell, Clash, Fix, Preference, holds
from layout.synthesis.flow.editing import Editor, Goal
from layout.synthesis.flow.stacking import Lines, restack
from layout.tree.fitting import Fitter
from layout.tree.nodes import Ratio, Table


class Revision:
    def __init__(
        self,
        base: Layout,
        table: Table,
        cell: Cell,
        fixes: Iterable[Fix],
        preferences: Iterable[Preference],
        settle: Callable[[Table, Size], None],
    ) -> None:
        self.base, self.design, self.cell = base, base.design, cell
        self.editor = Editor(base.tree, table, base.texts, len(base.scene))
        self.fixes = [fix for fix in fixes if holds(cell, fix.size)]
        self.wishes = [wish for wish in preferences if wish.covers(cell[0].start)]
        self.home = [self.design.size] * holds(cell, self.design.size)
        self.settle = settle

    def run(self) -> Table:
        sizes = self._sizes()
        self.settle(self.editor.table, sizes[-1])
        stacks = [wish for wish in self.wishes if isinstance(wish.change, Stack)]
        # Where two ranges overlap, the narrower has the last word.
        stacks.sort(key=lambda wish: -(wish.widths[1] or UNBOUNDED))
        for wish in {wish.view: wish for wish in stacks}.values() if not self.home else ():
            self._stack(wish, sizes[-1])
        winners = self._winners()
        for level in self.base.scene.levels if winners else ():
            for axis in Axis:
                own = {view: winners[view, axis] for view in level if (view, axis) in winners}
                self._grant(own, axis, sizes)
        self._meet_fixes()
        return self.editor.table

    def _sizes(self) -> list[Size]:
        """Those at which wishes are granted exactly. The last is the one that matters most."""
        widths, heights = self.cell
        known = [*(device.size for device in self.base.devices), *(fix.size for fix in self.fixes)]
        inside = [size for size in known if holds(self.cell, size)]
        height = max(heights.start, min(self.design.size[1], heights.stop - 1))
        low = widths.start or min(widths.stop - 1, round(320 * self.design.density))
        high = min(widths.stop - 1, max(2 * low, round(1.5 * self.design.size[0])))
        ends = [min(inside, default=(low, height)), max(inside, default=(high, height))]
        if ends[0][0] == ends[1][0]:
            ends.insert(0, (low if high - ends[0][0] < ends[0][0] - low else high, height))
        return list(dict.fromkeys([*self.home, *ends, *(fix.size for fix in self.fixes[-1:])]))

    def _stack(self, wish: Preference, size: Size) -> None:
        assert isinstance(wish.change, Stack)
        lines = Lines(self.base.tree, self.editor.solved(size).spans, self.design.density)
        for place in lines.places(self.design.index[wish.view])[:1]:
            restack(self.editor, place, wish.change, size, self.design.density, wish.reason)

    def _winners(self) -> dict[tuple[int, Axis], Preference]:
        """For each view and axis, a wish for the change that has the most votes."""
        votes: dict[tuple[int, Axis], dict[object, list[Preference]]] = {}
        for wish in (each for each in self.wishes if not isinstance(each.change, Stack)):
            view = self.design.index[wish.view]
            row = self.base.scene.row_of[wish.axis].get(view)
            for member in row if row and isinstance(wish.change, Distribute) else [view]:
                votes.setdefault((member, wish.axis), {}).setdefault(wish.change, []).append(wish)
        best = {
            key: max(rivals.values(), key=lambda wishes: sum(1 + wish.vote for wish in wishes))[0]
            for key, rivals in votes.items()
        }
        return {key: wish for key, wish in best.items() if not isinstance(wish.change, Keep)}

    def _grant(self, wishes: dict[int, Preference], axis: Axis, sizes: Sequence[Size]) -> None:
        goals, editor = {}, self.editor
        for view, wish in wishes.items():
            node, (left, top, right, bottom) = editor.nodes[view], self.design.views[view].box
            if isinstance(wish.change, KeepRatio):
                if axis and left < right and top < bottom and not node.children:
                    ratio = Ratio((right - left) / (bottom - top))
                    editor.set({node: editor.table[node].on(axis, size=ratio, why=wish.reason)})
                continue
            spans = {size: span for size in sizes if (span := self._wanted(view, wish, size))}
            keeps_design = all(
                spans.get(s) == span_of((left, top, right, bottom), axis) for s in self.home
            )
            if len(spans) == len(sizes) and keeps_design:
                goals[view, axis] = Goal(self._two(spans), wish.reason, extends=True)
        editor.meet(goals)

    def _two(self, spans: dict[Size, Span]) -> dict[Size, Span]:
        """The design's size or the narrowest, and the one that is furthest from it."""
        first = next(iter(spans))
        second = max(reversed(spans), key=lambda size: abs(size[0] - first[0]))
        return {first: spans[first], second: spans[second]}

    def _wanted(self, view: int, wish: Preference, size: Size) -> Span | None:
        spans, scene = self.editor.solved(size).spans, self.base.scene_at(size)
        usual = pinned(spans[wish.axis], view, scene.parent[view])
        fitter, width = Fitter(scene, view, wish.axis), length(spans[Axis.X][view])
        return Situation(fitter, usual, spans[wish.axis], width).under(wish.change)

    def _meet_fixes(self) -> None:
        for axis in Axis:
            own = [fix for fix in self.fixes if axis in fix.axes]
            # One that is relative to another view must wait until that has its place.
            relative = sorted((f for f in own if f.origin), key=lambda fix: fix.box[axis])
            for batch in (*([fix] for fix in relative), [fix for fix in own if not fix.origin]):
                unmet = self._meet(batch, axis)
                if hints := [fix for fix in unmet if fix.is_hint]:
                    unmet = self._meet([fix for fix in batch if fix not in hints], axis)
                firm = [fix for fix in own if not fix.is_hint]
                if unmet and len({*self.home, *(fix.size for fix in firm)}) > 1:
                    raise Clash(unmet if len({f.size for f in unmet}) > 1 or self.home else firm)

    def _meet(self, fixes: Sequence[Fix], axis: Axis) -> list[Fix]:
        """Gives the fixes of the views that still miss."""
        index, goals = self.design.index, dict[tuple[int, Axis], Goal]()
        for fix in fixes:
            key, why = (index[fix.view], axis), self._words(fix)
            drawn = dict.fromkeys(self.home, span_of(self.design.views[key[0]].box, axis))
            earlier = goals[key].spans if key in goals else drawn
            goals[key] = Goal({**earlier, fix.size: self._span(fix, axis)}, why)
        self.editor.meet(goals)
        self.editor.meet(goals)  # Moving what a view holds may have changed its size.
        unmet = {node.view for node, _ in self.editor.unmet(goals, axis)}
        return [fix for fix in fixes if index[fix.view] in unmet]

    def _span(self, fix: Fix, axis: Axis) -> Span:
        start, end = span_of(fix.box, axis)
        if not fix.origin:
            return start, end
        view, side, was = fix.origin
        moved = self.editor.solved(fix.size).spans[axis][self.design.index[view]][side] - was
        return start + moved, end + moved

    def _words(self, fix: Fix) -> str:
        return f"{fix.label} on {named(fix.size, self.design.density).name}"
