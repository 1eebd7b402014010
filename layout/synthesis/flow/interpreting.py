"""What a drag means: one or two settings, of a view or the parts around it, that give its box.

The search keeps the shortest descriptions. A setting costs more if it needs a number, and so does
each edge that is left to be put right for the view alone. A model then ranks those by what else
they would do to the page.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Annotated, NamedTuple

from pydantic import Field

from layout.base.geometry import Axis, Box, Size, box_of, length, span_of
from layout.changes import AnySetting, Fit, Position, Rearrange, Reorder, Reshape, Resize
from layout.changes.settings import Dimension, Subject
from layout.design import deep_nesting
from layout.model import Layout
from layout.synthesis import costs
from layout.synthesis.flow import side_effects
from layout.synthesis.flow.page import Draft
from layout.synthesis.flow.settling import subject
from layout.synthesis.prior.linear import Features, score
from layout.tree.nodes import Arrange, Fill, Node, Table, table_at
from layout.tree.parts import Parts
from layout.tree.solver import Frame, solve_across

MODEL = "drags.json"

_PROBE_DP = 8
_RIVALS = 10
_BEAM = 3
_MAX_MARGIN_DP = 64
"""More room than this beside a container is more likely left over from a maximum width."""
_MAX_DP = {"gap": 96, "side padding": 160}
_CROWDED = 0.75
_MAX_COLUMNS = 6
_ROUNDING = 2


@dataclass(frozen=True)
class Assignment:
    part: str
    setting: Annotated[AnySetting, Field(discriminator="change")]


class Meaning(NamedTuple):
    assignments: tuple[Assignment, ...]
    miss: float
    """How far it leaves the view's sides from where they were put, in dp."""
    features: Features | None = None


class _Trial(NamedTuple):
    assignments: tuple[Assignment, ...]
    table: Table
    frames: list[Frame]
    """From the page down to the view."""
    price: float
    """Of its settings."""
    cost: float
    """With what it leaves unexplained."""


@deep_nesting()
def meanings(
    base: Layout,
    shown: Layout,
    view: str,
    size: Size,
    box: Box,
    axes: Collection[Axis],
    *,
    is_rough: bool = False,
) -> list[Meaning]:
    """The likeliest first.

    `base` is the page as first synthesized, and `shown` the one in which the view was moved.
    A rough drag may miss by more, and a view that it only moves need not keep its width.
    """
    return _Search(base, shown, view, size, box, axes, is_rough).ranked()


class _Search:
    def __init__(
        self,
        base: Layout,
        shown: Layout,
        view: str,
        size: Size,
        box: Box,
        axes: Collection[Axis],
        is_rough: bool,
    ) -> None:
        self.shown, self.size, self.dp = shown, size, shown.design.density
        self.draft = base.draft if isinstance(base.draft, Draft) else None
        self.original = Parts.of(base.tree, base.design)
        self.parts = self.original.on(shown.tree)
        self.path = self.parts.path(self.parts.nodes[view])
        self.before = shown.boxes(*size)[view]
        self.box = box_of(*(span_of(box if a in axes else self.before, a) for a in Axis))
        self.wanted_below = dict(self._line_changes()) if Axis.Y in axes else {}
        self.is_resized = abs(length(self.box[::2]) - length(self.before[::2])) > _ROUNDING
        self.is_rough = is_rough
        self._start = self._judged((), table_at(shown.tree, size), 0)

    def ranked(self) -> list[Meaning]:
        start = self._start
        if len(start.frames) < len(self.path):
            return [Meaning((), 0)]
        if reorder := next(self._reorders(), None):
            return [Meaning((reorder,), 0)]
        if span_of(self.box, Axis.X) == span_of(self.before, Axis.X) and not self.wanted_below:
            return [Meaning(tuple(self._vertical(start)), 0)]
        found = [self._meaning(trial, start) for trial in self._shortest(start)]
        found.sort(key=lambda each: -self._score(each.features or {}))
        # The view gets its box in any case, and only as settings can that be offered for others.
        if not found[0].assignments and (own := self._own_lengths(start)):
            return [self._meaning(own, start), *found]
        return found

    def _score(self, features: Features) -> float:
        """The model knows exact drags. Of a rough one, it judges only the harm."""
        if not self.is_rough:
            return score(MODEL, features)
        harms = {name: features.get(name, 0) for name in side_effects.HARMS}
        return score(MODEL, harms) - features.get("description", 0)

    def _own_lengths(self, start: _Trial) -> _Trial | None:
        """The view's width and margin, if they alone give its box."""
        trial, node = start, self.path[-1]
        if self.is_resized:
            width = Resize("width", round(length(self.box[::2]) / self.dp))
            trial = self._with(trial, node, width, costs.OWN_LENGTH)
        if abs(self._misses(trial.frames)[0]) > _ROUNDING:
            now = Resize("start margin", 0).now(self._subject(node, trial.table)) or 0
            trial = (
                self._fitted(trial, node, Resize("start margin", now), costs.OWN_LENGTH) or trial
            )
        is_exact = max(map(abs, self._misses(trial.frames))) <= _ROUNDING
        return trial if is_exact and trial.assignments and not self.wanted_below else None

    def _shortest(self, start: _Trial) -> list[_Trial]:
        def cost(trial: _Trial) -> float:
            return trial.cost

        rearranged = sorted(self._rearrangements(start), key=cost)
        resized = sorted(self._adjustments(start), key=cost)
        found = [*rearranged, *resized]
        minimum = min(start, *found, key=cost).cost if found else start.cost
        for first in (*rearranged[:_BEAM], *resized[: _BEAM - 1]):
            if first.price + costs.PLAIN_SETTING < minimum + costs.LONGER_READING:
                pairs = (each for each in self._adjustments(first) if self._needs_both(each, first))
                found += sorted(pairs, key=cost)[:2]
        # Of readings that look the same on this screen, the shortest is kept.
        distinct: dict[Hashable, _Trial] = {}
        for each in sorted((each for each in found if self._is_nearer(each, start)), key=cost):
            distinct.setdefault(tuple(map(_looks, each.frames)), each)
        return [start, *islice(distinct.values(), _RIVALS)]

    def _needs_both(self, pair: _Trial, first: _Trial) -> bool:
        """True if each of its two settings brings the view nearer to its place."""
        second, start = pair.assignments[1], self._start
        alone = self._with(start, self.parts.nodes[second.part], second.setting, 0)
        left = pair.cost - pair.price + 0.3
        return left < min(each.cost - each.price for each in (first, alone))

    def _is_nearer(self, trial: _Trial, start: _Trial) -> bool:
        far = [sum(map(abs, self._misses(each.frames))) for each in (trial, start)]
        return trial.cost - trial.price < start.cost - 0.01 or far[0] < far[1] / 2

    def _meaning(self, trial: _Trial, start: _Trial) -> Meaning:
        changes = []
        for each in trial.assignments:
            node, chance = self.parts.nodes[each.part], None
            if self.draft and isinstance(each.setting, Rearrange):
                chance = self.draft.chance(each.part, each.setting, self.size[0])
            overrides = start.table[node] != self.original.nodes[each.part].at(self.size)
            changes.append(side_effects.Change(node, each.setting, overrides, chance))
        misses = self._misses(trial.frames)
        features = side_effects.features(changes, start.frames, trial.frames, misses, self.dp)
        features["description"] = trial.cost
        return Meaning(trial.assignments, max(map(abs, misses)) / self.dp, features)

    # What the drag says.

    def _boxes_around(self) -> Iterator[tuple[Node, Node, Sequence[Box]]]:
        """Each part that holds the view, with its parent and all its siblings' boxes, in order."""
        frames = self.shown.solved(self.size).frames
        for parent, node in pairwise(self.path):
            if node in (items := parent.items(self.size)) and node in frames:
                yield parent, node, [box_of(frames[i].span(0), frames[i].span(1)) for i in items]

    def _line_changes(self) -> Iterator[tuple[Node, bool]]:
        """The parts that have left the side of the one before them, or have come up beside it."""
        for parent, node, boxes in self._boxes_around():
            if _is_row(parent) and (place := parent.items(self.size).index(node)):
                bottom = boxes[place - 1][3] - _ROUNDING
                if (is_below := self.box[1] >= bottom) != (self.before[1] >= bottom):
                    yield node, is_below

    def _reorders(self) -> Iterator[Assignment]:
        """A part that keeps its size and takes the place of its first or last sibling."""
        if self.is_resized:
            return
        for parent, node, boxes in reversed(list(self._boxes_around())):
            place, axis = parent.items(self.size).index(node), parent.at(self.size).main
            if axis is None or len(boxes) < 2:
                continue
            moved = [self.box[a] - self.before[a] for a in Axis]
            if abs(moved[axis.other]) > length(span_of(boxes[place], axis.other)) / 2:
                continue
            start, end = (edge + moved[axis] for edge in span_of(boxes[place], axis))
            first, last = span_of(boxes[0], axis), span_of(boxes[-1], axis)
            if place and start <= first[0] + min(length(first) / 4, _PROBE_DP * self.dp):
                yield Assignment(self.parts.names[node], Reorder("first"))
            elif place < len(boxes) - 1 and start > boxes[place][axis + 2] and end >= last[1]:
                yield Assignment(self.parts.names[node], Reorder("last"))

    def _vertical(self, start: _Trial) -> Iterator[Assignment]:
        node, name = self.path[-1], self.parts.names[self.path[-1]]
        width, height = (length(span_of(self.box, axis)) for axis in Axis)
        if height != length(span_of(self.before, Axis.Y)):
            is_picture = self.shown.design.view(name).kind == "image"
            if is_picture and height and 0.001 <= width / height <= 1000:
                yield Assignment(name, Reshape(round(width / height, 4)))
        elif (moved := self.box[1] - self.before[1]) and node in self.path[-2].children:
            margin = Resize("top margin", 0).now(self._subject(node, start.table)) or 0
            yield Assignment(name, Resize("top margin", round(margin + moved / self.dp, 2)))

    # Trying settings.

    def _subject(self, node: Node, table: Table) -> Subject:
        return subject(self.shown, self.parts, node, table, self.size)

    def _misses(self, frames: Sequence[Frame]) -> tuple[float, float]:
        left, width = frames[-1].start[0], frames[-1].size[0]
        if self.is_rough and self.wanted_below and not self.is_resized:
            spare = width - length(
                self.box[::2]
            )  # It may have been dropped anywhere over its place.
            miss = min(max(self.box[0], left + min(0, spare)), left + max(0, spare)) - self.box[0]
            return -miss, -miss
        return self.box[0] - left, self.box[2] - left - width

    def _judged(self, assignments: tuple[Assignment, ...], table: Table, price: float) -> _Trial:
        frames = solve_across(self.path, self.size, self.shown.texts, table)
        per_px = (costs.ROUGHLY_MISSED_DP if self.is_rough else costs.MISSED_DP) / self.dp
        edges = (abs(miss) * per_px for miss in self._misses(frames))
        cost = price + sum(min(costs.MISSED_EDGE, each) for each in edges)
        for around, frame in pairwise(frames):
            if frame.node in self.wanted_below:
                is_below = around.props.main == Axis.Y or any(frame is s[0] for s in around.lines)
                cost += costs.MISSED_LINE * (is_below != self.wanted_below[frame.node])
        return _Trial(assignments, table, frames, price, cost)

    def _with(
        self,
        trial: _Trial,
        node: Node,
        setting: AnySetting,
        price: float,
        edits: Table | None = None,
    ) -> _Trial:
        edits = edits or setting.edits(self._subject(node, trial.table))
        assignments = (*trial.assignments, Assignment(self.parts.names[node], setting))
        # A person who meant a card to change would have dragged the card, and not what is in it.
        between = self.path[self.path.index(node) + 1 : -1] if node in self.path else []
        price += costs.BYSTANDER * min(2, sum(each.view is not None for each in between))
        return self._judged(assignments, trial.table | edits, trial.price + price)

    def _rearrangements(self, start: _Trial) -> Iterator[_Trial]:
        for frame in (each for each in start.frames[:-1] if _is_row(each.node)):
            node, name = frame.node, self.parts.names[frame.node]
            counts = range(2, min(len(node.children), _MAX_COLUMNS) + 1)
            ways = [Rearrange("row"), Rearrange("stack"), Rearrange("centre"), Rearrange("wrap")]
            for way in (*ways, *(Rearrange("columns", count) for count in counts)):
                edits = None
                if self.draft and self.draft.offers(name, way, self.size[0]):
                    edits = self.draft.line(name, way, frame, start.table, self.size[0])
                price = costs.PLAIN_SETTING + costs.RARE_ARRANGEMENTS.get(way.how, 0)
                yield self._with(start, node, way, price + costs.UNOFFERED * (not edits), edits)

    def _adjustments(self, trial: _Trial) -> Iterator[_Trial]:
        taken = {(each.part, each.setting.decides) for each in trial.assignments}
        for frame in trial.frames[1:]:
            node, own = frame.node, self._subject(frame.node, trial.table)
            for setting, price in self._settings(own, frame):
                if (self.parts.names[node], setting.decides) in taken:
                    continue
                if not isinstance(setting, Resize):
                    yield self._with(trial, node, setting, price)
                elif fitted := self._fitted(trial, node, setting, price):
                    yield fitted
        for around, frame in pairwise(trial.frames):
            line = around.lines[0] if around.props.arrange is Arrange.ROW and around.lines else []
            if len(line) == 2 and frame is line[1] and line[0].props.arrange is not Arrange.MENU:
                width = Resize("width", line[0].size[0] / self.dp)
                if fitted := self._fitted(trial, line[0].node, width, costs.OTHER_LENGTH):
                    yield fitted

    def _settings(self, own: Subject, frame: Frame) -> Iterator[tuple[AnySetting, float]]:
        """Those worth trying on a part. A length starts from the value that it has."""
        props, is_moved = own.props, own.node is self.path[-1]
        width, is_full = frame.size[0] / self.dp, props.width == Fill()

        def resize(dimension: Dimension) -> Resize:
            return Resize(dimension, Resize(dimension, 0).now(own) or 0)

        price = costs.OWN_LENGTH if is_moved else costs.OTHER_LENGTH
        if own.node.role == "container":
            price = costs.CONTAINER_LENGTH
        if own.is_in_line or is_moved:
            yield Resize("width", width), price + costs.NUDGE * (not own.is_in_line)
        if not own.is_in_line:
            yield Resize("maximum width", width), price
            yield Resize("side margins", (frame.start[0] - frame.room[0]) / self.dp), price
            for at in () if is_full else ("start", "center", "end"):
                yield Position(at), costs.PLAIN_SETTING
        if not is_full:
            yield Fit("fill"), costs.PLAIN_SETTING
        if is_moved:
            yield resize("start margin"), costs.OWN_LENGTH + costs.NUDGE
            yield Fit("hug"), costs.PLAIN_SETTING + costs.NUDGE
        elif own.node.view is not None and own.node.children:
            yield resize("side padding"), costs.OTHER_LENGTH
        if not is_moved and props.arrange is not Arrange.COLUMN:
            yield resize("gap"), costs.OTHER_LENGTH + costs.NUDGE
            for along in ("start", "center", "end", "between"):
                yield Position(along, of_items=True), costs.PLAIN_SETTING + costs.NUDGE

    def _fitted(self, trial: _Trial, node: Node, guess: Resize, price: float) -> _Trial | None:
        """The length that suits both sides best. They move in proportion to it, up to a limit."""
        step = -_PROBE_DP if guess.dimension.endswith("width") else _PROBE_DP
        here, there = (
            self._misses(self._with(trial, node, replace(guess, dp=guess.dp + by), price).frames)
            for by in (0, step)
        )
        slopes = [(a - b) / step for a, b in zip(here, there, strict=True)]
        if (steepness := sum(slope**2 for slope in slopes)) < 0.01:
            return None
        dp = round(
            guess.dp + sum(s * miss for s, miss in zip(slopes, here, strict=True)) / steepness
        )
        if (dp < 0 and guess.dimension != "start margin") or dp > _MAX_DP.get(guess.dimension, dp):
            return None
        fitted = self._with(trial, node, replace(guess, dp=dp), price)
        if guess.dimension == "width" and node in self.path:
            place = self.path.index(node)
            if _crowds(trial.frames[place - 1], *fitted.frames[place - 1 : place + 1]):
                return None
        if guess.dimension in ("side margins", "maximum width"):
            frame = fitted.frames[self.path.index(node)]
            is_narrow = frame.start[0] - frame.room[0] > _MAX_MARGIN_DP * self.dp
            if is_narrow == (guess.dimension == "side margins"):
                return fitted._replace(price=fitted.price + 1, cost=fitted.cost + 1)
        return fitted


def _crowds(before: Frame, around: Frame, frame: Frame) -> bool:
    """True if the frame leaves its cell, or takes much of the width that its neighbours had."""
    if around.props.arrange is Arrange.GRID:
        return frame.size[0] > frame.room[2] - frame.room[0] + _ROUNDING
    old, new = ([item for line in each.lines for item in line] for each in (before, around))
    pairs = (pair for pair in zip(old, new, strict=True) if pair[1] is not frame)
    return any(now.size[0] < _CROWDED * was.size[0] for was, now in pairs)


def _looks(frame: Frame) -> Hashable:
    """Its sides, and the widths of those of its items that share a line."""
    lines = (line for line in frame.lines if len(line) > 1 and frame.props.main != Axis.Y)
    return frame.span(Axis.X), *(tuple(round(item.size[0]) for item in line) for line in lines)


def _is_row(node: Node) -> bool:
    """True if its items stand side by side at any width."""
    is_line = any(props.main != Axis.Y for _, props in node.props)
    return is_line and len(node.children) > 1
