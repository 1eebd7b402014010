"""The vote on what a lesson means for the other views.

The candidates are the lesson's rules, and the prior's own change of mind. Those that would do the
same to this screen pool their votes.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from layout import Axis, Layout, Size
from layout.base.geometry import Span, length
from layout.changes import Change, Respond
from layout.design.scene import Scene
from layout.synthesis.prior.attention import Beliefs, attention
from layout.tree.anchored import FAR, Spans, dependency_order
from layout.tree.anchors import Constraint, Response
from layout.tree.fitting import Fitter
from pbd.layouts.ballot import Candidate, Result, elect
from pbd.layouts.lessons import Lesson, Teacher
from pbd.layouts.rules import Behaviour, Branch
from pbd.layouts.steps import Suggestion

_SELECTIONS, _BEHAVIOURS = 6, 5
_PRIOR = 0.25
"""The prior's vote before the evidence, where all the rules together have 1."""
_IN_A_MODULE = 0.2
"""The prior keeps this much of its vote on a fix in a module, which most likely means them all."""
_ONE_OFF = 0.15
"""People seldom mean one view alone, so such rules keep only this much of their vote."""
_EVIDENCE, _MAX_EVIDENCE = 0.6, 2.5
_FORGIVEN = 0.5
_CHANGE_OF_MIND = 2
_LEAVE_ALONE = 0.02
_FAINT = 0.03


class _Effect(NamedTuple):
    spans: tuple[Span, ...]
    response: Response


@dataclass
class Poll:
    """The state of the screen that lessons vote on."""

    teacher: Teacher
    layout: Layout
    """With the fixes and the accepted rules."""
    known: set[tuple[int, Axis]]
    """What the person has settled, by fixing, accepting or rejecting."""

    @cached_property
    def responses(self) -> list[list[Response]]:
        return _responses(self.layout)

    @cached_property
    def beliefs(self) -> Beliefs:
        """The prior, given what the person has settled."""
        if not self.known:
            return attention(self.layout.scene).beliefs
        revealed = np.full((len(self.layout.scene), 2, 2), np.nan)
        for view, axis in self.known:
            revealed[view, axis] = self.responses[axis][view]
        return attention(self.layout.scene).given(revealed)

    @cached_property
    def _frames(self) -> dict[Size, Spans]:
        """The layout on its devices, and on one large enough to show any change."""
        width, height = self.layout.scene.design.size
        sizes = [*(device.size for device in self.layout.devices), (2 * width, 2 * height)]
        return {size: self.layout.spans(size) for size in sizes}

    @cached_property
    def _far_frames(self) -> list[Spans]:
        """By axis: the design on a screen that has grown very far that way."""
        drawn, frames = self.layout.scene.spans, []
        for axis in Axis:
            moves = zip(drawn[axis], [*self.responses[axis], (0, 1)], strict=True)
            far = [(a + round(FAR * start), b + round(FAR * end)) for (a, b), (start, end) in moves]
            frames.append([drawn[0], far] if axis else [far, drawn[1]])
        return frames

    @property
    def _is_anchored(self) -> bool:
        """The prior knows phone screens, and has no opinion on a page."""
        return bool(self.layout.anchored(self.layout.design.size))

    def vote(self, lesson: Lesson, excluded: Collection[int], refused: Collection[int]) -> Result:
        """`excluded` views are out of the lesson's reach; `refused` ones are negative examples."""
        weights, surprise = {Candidate(): _LEAVE_ALONE}, self._surprise(lesson)
        rules = self._rules(lesson, {*excluded, *refused}, refused)
        for prior, effects, suggestion in (*rules, *self._prior(lesson)):
            spans = frozenset((view, effect.spans) for view, effect in effects.items())
            odds = math.exp(self._evidence(lesson.axis, effects, surprise)) if spans else _ONE_OFF
            weights[Candidate(spans or None, suggestion)] = prior * odds
        return elect(weights, _FAINT)

    def _rules(
        self, lesson: Lesson, out: set[int], refused: Collection[int]
    ) -> Iterator[tuple[float, dict[int, _Effect], Suggestion]]:
        which, views = lesson.without(refused), self.layout.design.views
        width = lesson.examples[-1].fix.size[0]
        selections = which.selections(self.teacher.traits)[:_SELECTIONS]
        covered = {view for selection in selections for view in selection.chosen} - out
        for behaviour, chance in islice(lesson.behaviours(), _BEHAVIOURS):
            effects = {
                view: self._effect(view, behaviour, width) for view in covered - lesson.views
            }
            for selection in selections:
                chosen, share, _ = selection
                changed = {view: effect for view in chosen if (effect := effects.get(view))}
                moves = tuple((views[view].id, behaviour) for view in chosen if view not in out)
                rule = lesson.rule(selection, behaviour)
                names = tuple(views[view].id for view in changed)
                yield (
                    share * chance,
                    changed,
                    Suggestion(lesson.axis, lesson.fixes, moves, names, rule, 0),
                )

    def _prior(self, lesson: Lesson) -> Iterator[tuple[float, dict[int, _Effect], Suggestion]]:
        axis, layout = lesson.axis, self.layout
        if not (anchored := layout.anchored(layout.design.size)):
            return
        earlier, original = (
            attention(layout.scene).beliefs[axis],
            _responses(self.teacher.base)[axis],
        )
        table = anchored.constraints[axis]
        moves: dict[int, Behaviour] = {}
        effects: dict[int, _Effect] = {}
        dragged: set[int] = set()
        for view in dependency_order(table):
            belief, current = self.beliefs[axis][view], self.responses[axis][view]
            best = belief.likely[0][0]
            odds = belief.probability(best) / belief.probability(current)
            if current == original[view]:  # Otherwise it would reopen what robustness decided.
                odds = min(
                    odds,
                    odds * earlier[view].probability(current) / earlier[view].probability(best),
                )
            if (view, axis) not in self.known and odds > _CHANGE_OF_MIND:
                behaviour = _responding(axis, best)
                if effect := self._effect(view, behaviour, layout.design.size[0]):
                    moves[view], effects[view] = behaviour, effect
            if view not in moves and not dragged.isdisjoint(table[view].targets):
                if math.dist(best, current) < 0.01 or (view, axis) in self.known:
                    moves[view] = _responding(axis, current)
                dragged.add(view)
            if view in effects:
                dragged.add(view)
        views = layout.design.views
        named = tuple((views[view].id, behaviour) for view, behaviour in moves.items())
        changed = tuple(views[view].id for view in sorted(effects))
        of_a_module = {"module", "in module"} & self.teacher.traits[min(lesson.views)].keys()
        yield (
            _PRIOR * (_IN_A_MODULE if of_a_module else 1),
            effects,
            Suggestion(axis, lesson.fixes, named, changed, None, 0),
        )

    def _effect(self, view: int, behaviour: Behaviour, width: int) -> _Effect | None:
        """What the behaviour would do to one view, and how it would respond at `width`.

        None if it would do nothing, or does not apply.
        """
        axis, design = behaviour.axis, self.layout.design
        fitter = Fitter(self.layout.scene, view, axis)

        @cache
        def built(change: Change, usual: Constraint, scene: Scene) -> Constraint | None:
            return change.constraint(Fitter(scene, view, axis), usual)

        def placed(size: Size, frame: Spans) -> Span | None:
            usual = self.teacher.base.constraint(size, view, axis)
            change, scene = behaviour.at(size[0], design.density), self.layout.scene_at(size)
            if (constraint := built(change, usual, scene)) is None:
                return None
            first, second = (frame[axis][target] for target in constraint.targets)
            return constraint.place(first, second, length(frame[Axis.X][view]))

        spans, moved = [], False
        for size, frame in self._frames.items():
            if (span := placed(size, frame)) is None:
                return None
            spans.append((span[0] // 4, span[1] // 4))
            moved |= math.dist(span, frame[axis][view]) > 2
        far = placed((width, design.size[1]), self._far_frames[axis])
        if not moved or not far or placed(design.size, fitter.scene.spans) != fitter.span:
            return None
        start, end = ((a - b) / FAR for a, b in zip(far, fitter.span, strict=True))
        return _Effect(tuple(spans), (start, end))

    def _evidence(self, axis: Axis, effects: dict[int, _Effect], surprise: float) -> float:
        """The prior's log-odds for the changes. Like views are not independent witnesses.

        The fixes have already overruled the prior by `surprise`, so as much is partly forgiven.
        """
        if not self._is_anchored:
            return 0
        beliefs, current = self.beliefs[axis], self.responses[axis]
        odds = [
            beliefs[v].cost(current[v]) - beliefs[v].cost(e.response) for v, e in effects.items()
        ]
        odds = [max(each, min(0, each + _FORGIVEN * surprise)) for each in odds]
        total = _EVIDENCE * sum(odds) / math.sqrt(len(odds))
        return max(-_MAX_EVIDENCE, min(_MAX_EVIDENCE, total))

    def _surprise(self, lesson: Lesson) -> float:
        if not self._is_anchored:
            return 0
        beliefs, now = (
            attention(self.layout.scene).beliefs[lesson.axis],
            self.responses[lesson.axis],
        )
        return max(
            beliefs[v].cost(now[v]) - beliefs[v].cost(beliefs[v].likely[0][0]) for v in lesson.views
        )


def _responses(layout: Layout) -> list[list[Response]]:
    return [layout.responses(axis) for axis in Axis]


def _responding(axis: Axis, response: Response) -> Behaviour:
    return Behaviour(axis, (Branch(0, Respond(round(response[0], 4), round(response[1], 4))),))
