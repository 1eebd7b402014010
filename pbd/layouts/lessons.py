"""Fixes that mean the same thing form a lesson: two version spaces, of which views and of how."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any, cast

import versionspace as vs
from layout import Axis, Layout
from layout.base.devices import breakpoint_between
from layout.base.geometry import Span, length, span_of
from layout.changes import COMMON, Change, Family, Keep, Kind, Situation, Use, families
from layout.tree.fitting import Fitter
from pbd.layouts.frame_rules import frame_rules
from pbd.layouts.gestures import UneditedPage
from pbd.layouts.rules import Behaviour, Branch, Rule
from pbd.layouts.steps import Example, Fixed
from pbd.layouts.traits import RELEVANCE, Traits, is_incidental, traits

How = vs.VersionSpace[Situation, Span]

_BREAKPOINT = 0.15
"""The prior of a behaviour with one more breakpoint, relative to one without."""
_MAX_BREAKPOINTS = 2
_ALIKE = 0.2
"""A fix joins a lesson that gave its view at least this chance of being meant."""


@dataclass(frozen=True)
class _Does:
    change: Kind

    def __call__(self, situation: Situation) -> Any:
        return situation.under(self.change) or vs.MISSING


@dataclass(frozen=True)
class _WiderThan(vs.Condition):
    from_width: float = 0


def _changes(common: dict[Change, float], *uses: Use) -> How:
    def open_family(family: Family) -> How:
        return vs.family(lambda seen, span: map(_Does, family.fit(seen, span)), "some change")

    fitted = families(*uses)
    listed = vs.one_of({_Does(change): prior for change, prior in common.items()})
    weights = [sum(common.values()), *(family.prior for family in fitted)]
    return vs.union(listed, *map(open_family, fitted), weights=weights)


_EVERYWHERE = _changes(COMMON, Use.FLUID, Use.UNUSUAL)
_AROUND_DESIGN = _changes({Keep(): 60} | COMMON, Use.FLUID)
_PAST_BREAKPOINT = _changes({Keep(): 1} | COMMON, Use.FLUID, Use.ADJUSTMENT)


class Teacher:
    """Turns fixes into examples for the version spaces, against the layout before any fix."""

    def __init__(self, base: Layout) -> None:
        self.base, self.scene = base, base.scene
        self._spaces: dict[tuple[tuple[int, Axis], ...], tuple[Sequence[Example], How]] = {}
        self.harms: dict[Hashable, bool] = {}
        """By its moves and a size, whether a suggestion added problems when it was first made."""

    @cached_property
    def traits(self) -> list[Traits]:
        return [traits(self.scene, view) for view in range(len(self.scene))]

    @cached_property
    def frame_rules(self) -> list[Rule]:
        return list(frame_rules(self.base))

    @cached_property
    def page(self) -> UneditedPage:
        return UneditedPage(self.base)

    def index(self, example: Example) -> int:
        return self.base.design.index[example.fix.view]

    def how(self, examples: Sequence[Example]) -> How:
        """The behaviours that give every one of these examples, and leave the design as it is."""
        key = tuple((id(example.fix), example.axis) for example in examples)
        if key not in self._spaces:  # The examples are kept so that their ids stay taken.
            learned = self.open_space(examples).learn_all(self.shown(e) for e in examples)
            self._spaces[key] = examples, learned.learn_all(self.drawn(e) for e in examples)
        return self._spaces[key][1]

    def open_space(self, examples: Sequence[Example]) -> How:
        design = self.base.design
        widths = sorted({design.size[0], *(example.fix.size[0] for example in examples)})
        cuts = [breakpoint_between(low, high, design.density) for low, high in pairwise(widths)]
        choices = [c for n in range(1, _MAX_BREAKPOINTS + 1) for c in combinations(cuts, n)]
        weights = [1, *(_BREAKPOINT ** len(choice) for choice in choices)]
        return vs.union(_EVERYWHERE, *map(self._split, choices), weights=weights)

    def _split(self, cuts: Sequence[int]) -> How:
        design = self.base.design
        home = sum(cut <= design.size[0] for cut in cuts)
        space, *wider = (
            _AROUND_DESIGN if i == home else _PAST_BREAKPOINT for i in range(len(cuts) + 1)
        )
        for cut, side in zip(cuts, wider, strict=True):
            in_dp = round(cut / design.density)
            exact = in_dp if round(in_dp * design.density) == cut else cut / design.density

            def holds(seen: Situation, cut: int = cut) -> bool:
                return seen.screen_width >= cut

            space = vs.branch(
                _WiderThan(f"the screen is {in_dp} dp or wider", holds, exact), side, space
            )
        return space

    def shown(self, example: Example) -> tuple[Situation, Span]:
        fix, axis = example.fix, example.axis
        spans = self.base.spans(fix.size)[axis]
        for view_id, box in fix.around.items():
            spans[self.base.design.index[view_id]] = span_of(box, axis)
        return self._situation(
            fix, axis, spans, fix.size, length(span_of(fix.box, Axis.X))
        ), example.span

    def drawn(self, example: Example) -> tuple[Situation, Span]:
        view, spans = self.index(example), self.scene.spans
        width, size = length(spans[Axis.X][view]), self.base.design.size
        situation = self._situation(example.fix, example.axis, spans[example.axis], size, width)
        return situation, spans[example.axis][view]

    def _situation(
        self, fix: Fixed, axis: Axis, spans: Sequence[Span], size: tuple[int, int], width: int
    ) -> Situation:
        view = self.base.design.index[fix.view]
        usual = self.base.constraint(size, view, axis)
        return Situation(Fitter(self.base.scene_at(size), view, axis), usual, spans, width, size[0])

    def lessons(self, examples: Sequence[Example]) -> list[Lesson]:
        """Group the fixes that teach something, in the order in which they were last added to."""
        lessons: list[Lesson] = []
        for example in examples:
            if not example.teaches or example.is_exception:
                continue
            rivals = [lesson for lesson in lessons if lesson.axis == example.axis]
            rivals.sort(key=lambda lesson: -lesson.expects(example))
            own = next((lesson for lesson in rivals if lesson.admits(example)), None)
            if own:
                lessons.remove(own)
            lessons.append(Lesson(self, (*own.examples, example) if own else (example,)))
        return lessons


@dataclass(frozen=True, eq=False)
class Lesson:
    teacher: Teacher
    examples: tuple[Example, ...]

    @property
    def axis(self) -> Axis:
        return self.examples[0].axis

    @property
    def fixes(self) -> tuple[int, ...]:
        return tuple(example.number for example in self.examples)

    @cached_property
    def views(self) -> set[int]:
        return set(map(self.teacher.index, self.examples))

    @cached_property
    def which(self) -> vs.Concept:
        concept = vs.concept(RELEVANCE[self.axis])
        for view in sorted(self.views):
            concept = concept.including(self.teacher.traits[view])
        return concept

    @property
    def how(self) -> How:
        return self.teacher.how(self.examples)

    def expects(self, example: Example) -> float:
        """How likely this lesson was to be about the example's view. Its own views come first."""
        view = self.teacher.index(example)
        return 2 if view in self.views else self.which.probability(self.teacher.traits[view], True)

    def admits(self, example: Example) -> bool:
        """Whether the fix agrees with this lesson, or is on a view that no rule tells apart."""
        expected = self.expects(example)
        if expected < _ALIKE:
            return False
        return expected >= 0.8 or not self.teacher.how((*self.examples, example)).collapsed

    def behaviours(self) -> Iterator[tuple[Behaviour, float]]:
        """The surviving behaviours with their probabilities, the most probable first."""
        for program, probability in self.how.hypotheses():
            yield Behaviour(self.axis, tuple(_branches(program))), probability

    def rule(self, selection: vs.Selection, behaviour: Behaviour) -> Rule:
        """Without any incidental trait that the selection can spare, so that it carries over."""
        terms = selection.best.terms
        for term in filter(is_incidental, terms):
            rest = vs.Conjunction(tuple(other for other in terms if other != term))
            if sum(map(rest, self.teacher.traits)) == len(selection.chosen):
                terms = rest.terms
        return Rule(cast(Any, terms), behaviour)

    def likeliest_rule(self, behaviour: Behaviour) -> Rule:
        return self.rule(self.which.selections(self.teacher.traits)[0], behaviour)

    def without(self, refused: Iterable[int]) -> vs.Concept:
        """`which`, with these views as negative examples."""
        which = self.which
        for view in refused:
            # A view that nothing tells from the fixed ones is just an exception.
            if not (narrower := which.excluding(self.teacher.traits[view])).collapsed:
                which = narrower
        return which

    def conflict(self) -> tuple[Example, ...]:
        """A smallest set of its fixes that no behaviour explains together."""
        if len(self.examples) < 2 or not self.how.collapsed:
            return ()
        # The design's examples come last, since a family is fitted to the first that it sees.
        teacher = self.teacher
        cases = [*map(teacher.shown, self.examples), *map(teacher.drawn, self.examples)]
        places = vs.smallest_conflict(teacher.open_space(self.examples), cases) or ()
        return tuple(self.examples[place] for place in places if place < len(self.examples))


def _branches(program: vs.Program, from_width: float = 0) -> Iterator[Branch]:
    if isinstance(program, vs.If) and isinstance(program.condition, _WiderThan):
        yield from _branches(program.otherwise, from_width)
        yield from _branches(program.then, program.condition.from_width)
    else:
        change = program.change if isinstance(program, _Does) else Keep()
        yield Branch(from_width, cast(Change, change))
