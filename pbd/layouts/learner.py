"""All that follows from a session's evidence. Immutable, and computed on demand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from layout import Axis, Fix, Layout, Preference, revise
from layout.base.devices import named
from layout.base.geometry import END, START
from layout.changes import Distribute, Stack
from layout.check.problems import of_flow
from pbd.layouts.ballot import Result
from pbd.layouts.lessons import Lesson, Teacher
from pbd.layouts.page_learner import PageLearner, rivals
from pbd.layouts.rules import Behaviour, Rule, wishes
from pbd.layouts.stacking import Stacking, stackings
from pbd.layouts.steps import SOLVER, Conflict, Evidence, Example, Rejected, Suggestion
from pbd.layouts.vote import Poll

_HARMFUL = 0.05
"""The share of its vote that a suggestion keeps if it adds problems."""


class _Move(NamedTuple):
    behaviour: Behaviour
    vote: float
    reason: str


@dataclass
class Learner:
    teacher: Teacher
    evidence: Evidence
    generalise: bool = True
    given: Sequence[Rule] = ()
    """Rules from other screens. All that is shown here outweighs them."""

    @cached_property
    def page(self) -> PageLearner | None:
        gestures = self.evidence.gestures
        return PageLearner(self.teacher.page, self.evidence) if gestures else None

    @cached_property
    def examples(self) -> list[Example]:
        """A fix at the design's own size has already edited the design."""
        return [e for e in self.evidence.examples if e.fix.size != self.teacher.base.design.size]

    @cached_property
    def stackings(self) -> list[Stacking]:
        return stackings(self.teacher, self._of_anchors)

    @cached_property
    def _of_anchors(self) -> list[Example]:
        return [example for example in self.examples if example.fix.means is None]

    @cached_property
    def _of_single_views(self) -> list[Example]:
        stacking = {example for each in self.stackings for example in each.examples}
        return [example for example in self._of_anchors if example not in stacking]

    @cached_property
    def lessons(self) -> list[Lesson]:
        return self.teacher.lessons(self._of_single_views)

    @cached_property
    def settled(self) -> Layout:
        """The layout with the fixes and the accepted suggestions."""
        return self.solve([])

    @cached_property
    def voted(self) -> Layout:
        """Likewise, with the winner of each open vote."""
        winners = [vote.winner for vote in reversed(self.votes) if vote.winner]
        open_rivals = rivals(self._harmless_votes)
        return self.solve(winners, open_rivals) if winners or open_rivals else self.settled

    @cached_property
    def _harmless_votes(self) -> list[list[Suggestion]]:
        votes = self.page.votes if self.page and self.generalise else []
        return [kept for vote in votes if (kept := self._harmless_first(vote))]

    def _harmless_first(self, vote: list[Suggestion]) -> list[Suggestion]:
        """A suggestion that adds problems never ranks first, and all but loses its vote."""
        size = self.evidence.fixes[vote[0].fixes[-1]].size
        device = named(size, self.teacher.base.design.density)

        def problems(layout: Layout) -> int:
            return len(list(of_flow(layout.scene, layout.solved(size), device)))

        for place, each in enumerate(vote):
            key = each.moves, size
            if key not in self.teacher.harms:
                self.teacher.harms[key] = problems(self.preview(each)) > problems(self.settled)
            if not self.teacher.harms[key]:
                harmful = [replace(s, confidence=s.confidence * _HARMFUL) for s in vote[:place]]
                return [*vote[place:], *harmful]
        return []

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        """From the vote on the latest lesson that has any."""
        votes = [*self._harmless_votes, *(v.suggestions for v in self.votes if v.suggestions)]
        return max(votes, key=lambda vote: vote[0].fixes[-1], default=[])

    def preview(self, suggestion: Suggestion) -> Layout:
        if suggestion.aspect:
            return self.solve([], [replace(suggestion, confidence=1)])
        return self.solve([suggestion])

    def _settings(self, hypotheses: Sequence[Suggestion]) -> Iterator[Preference]:
        """Of two that are certain, the later wins."""
        base = self.teacher.base
        yield from wishes(self.given, base)
        accepted = [each for each in self.evidence.accepted if each.aspect]
        moves = *self._moves(accepted, accepted=True), *self._moves(hypotheses, accepted=False)
        for (part, _), (behaviour, vote, reason) in moves:
            yield from behaviour.preferences(part, vote, reason, base.design.density)
        yield from self.page.preferences() if self.page else ()

    def solve(
        self, suggestions: Sequence[Suggestion], hypotheses: Sequence[Suggestion] = ()
    ) -> Layout:
        """`suggestions` are about anchors, and `hypotheses` about settings."""
        base = self.teacher.base
        accepted = [each for each in self.evidence.accepted if not each.aspect]
        moves = {key: [move] for key, move in self._moves(accepted, accepted=True)}
        open_moves: dict[tuple[str, Axis], list[_Move]] = {}
        for key, move in self._moves(suggestions, accepted=False):
            open_moves.setdefault(key, []).append(move)
        moves |= open_moves
        ruled = {(n, s.axis) for s in (*accepted, *suggestions) if s.rule for n in s.fixes}
        for example in self._of_single_views:
            if (example.number, example.axis) not in ruled:
                own = self._own_move(example)
                moves[example.fix.view, example.axis] = [own] if own else []
        for each in self.stackings:
            stack = _Move(each.behaviour, 1, f"fix {each.examples[-1].number}")
            moves.setdefault((each.view, Axis.Y), []).append(stack)
        preferences = [
            preference
            for (view, _), wanted in moves.items()
            for behaviour, vote, reason in wanted
            for preference in behaviour.preferences(view, vote, reason, base.design.density)
        ]
        # Such a fix says "under its neighbour", so it goes down with it when a row above stacks.
        pushed = {
            each.examples[-1]
            for each in self.stackings
            for wish in preferences
            if isinstance(wish.change, Stack) and wish.covers(each.size[0])
            if each.is_pushed_by(wish.view)
        }
        fixes = [
            Fix(e.fix.view, e.fix.size, e.fix.box, (e.axis,), f"fix {e.number}", self._origin(e))
            for e in self.examples
            if e not in pushed and not (self.page and self.page.releases(e.number, e.fix))
        ]
        preferences, breakpoints = (
            [*self._settings(hypotheses), *preferences],
            self.evidence.breakpoints,
        )
        if not (fixes or preferences or breakpoints):
            return base
        return revise(base, fixes, preferences, breakpoints=breakpoints)

    def _origin(self, example: Example) -> tuple[str, int, int] | None:
        """What a fix moves with when the flow above it changes. The latest stays exactly."""
        fix, base = example.fix, self.teacher.base
        latest = max(n for n, each in self.evidence.fixes.items() if each.size == fix.size)
        is_exact = fix.solver == SOLVER and (example.axis == Axis.X or example.number == latest)
        if is_exact or base.anchored(fix.size):
            return None
        container = base.name(base.scene.parent[self.teacher.index(example)])
        above = {view: box[3] for view, box in fix.around.items() if box[3] <= fix.box[1]}
        if example.axis == Axis.Y and (view := max(above, key=above.__getitem__, default=None)):
            return view, END, above[view]
        box = fix.around.get(container)
        return box and (container, START, box[example.axis])

    @staticmethod
    def _moves(
        suggestions: Iterable[Suggestion], *, accepted: bool
    ) -> Iterable[tuple[tuple[str, Axis], _Move]]:
        for each in suggestions:
            source = f"the rule “{each.rule}”" if each.rule else "the prior, given your fixes"
            reason = f"{source}, which you accepted" if accepted else source
            for view, behaviour in each.moves:
                yield (
                    (view, each.axis),
                    _Move(behaviour, 1 if accepted else each.confidence, reason),
                )

    def _own_move(self, example: Example) -> _Move | None:
        """What a fixed view does on the other devices, without involving any other view."""
        same_view = [
            e
            for e in self._of_single_views
            if (e.fix.view, e.axis) == (example.fix.view, example.axis)
        ]
        if not any(each.teaches for each in same_view):
            return None
        groups = [
            lesson.examples for lesson in self.lessons if set(same_view) <= set(lesson.examples)
        ]
        for group in (*groups, tuple(same_view)):
            for behaviour, _ in islice(Lesson(self.teacher, group).behaviours(), 20):
                if not any(isinstance(branch.change, Distribute) for branch in behaviour.branches):
                    return _Move(behaviour, 1, f"fix {example.number}")
        return None

    @cached_property
    def poll(self) -> Poll:
        index = self.teacher.base.design.index
        known = {(index[example.fix.view], example.axis) for example in self.examples}
        decisions: list[Suggestion | Rejected] = [*self.evidence.accepted, *self.evidence.rejected]
        for decision in (each for each in decisions if not each.aspect):
            known |= {(index[view], decision.axis) for view in decision.views}
        return Poll(self.teacher, self.settled, known)

    @cached_property
    def votes(self) -> list[Result]:
        """The votes on the lessons that the person has not decided, the latest first."""
        if not self.generalise:
            return []
        votes = [(each, partial(self._vote, each)) for each in self.lessons]
        votes += [(each.lesson, partial(self._stacking_vote, each)) for each in self.stackings]
        votes.sort(key=lambda vote: vote[0].fixes[-1])
        return [vote() for lesson, vote in reversed(votes) if not self._decision(lesson)]

    def _stacking_vote(self, stacking: Stacking) -> Result:
        accepted = (move for each in self.evidence.accepted for move in each.moves)
        taken = [view for view, behaviour in accepted if behaviour == stacking.behaviour]
        taken += [each.view for each in self.stackings if each.size == stacking.size]
        return stacking.vote(taken, self._refused(stacking.lesson))

    def _decision(self, lesson: Lesson) -> Suggestion | None:
        covering = (
            s for s in reversed(self.evidence.accepted) if set(lesson.fixes) <= set(s.fixes)
        )
        return next(
            (each for each in covering if each.axis == lesson.axis and not each.aspect), None
        )

    def _refused(self, lesson: Lesson) -> set[int]:
        index = self.teacher.base.design.index
        return {
            index[view]
            for rejection in self.evidence.rejected
            if rejection.axis == lesson.axis and set(rejection.fixes) & set(lesson.fixes)
            for view in rejection.views
        }

    def _vote(self, lesson: Lesson) -> Result:
        fixed = {self.teacher.index(e) for e in self.examples if e.axis == lesson.axis}
        return self.poll.vote(lesson, fixed - lesson.views, self._refused(lesson))

    @cached_property
    def conflicts(self) -> list[Conflict]:
        found = list(self.page.conflicts) if self.page else []
        for lesson in self.lessons:
            if examples := lesson.conflict():
                hypotheses = [self._best_rule(self._agreeing(lesson, each)) for each in examples]
                found.append(Conflict(examples, tuple(filter(None, hypotheses)), lesson.fixes))
        return found

    def _agreeing(self, lesson: Lesson, example: Example) -> Lesson:
        """The example, with as many of the lesson's others as agree with it."""
        group: tuple[Example, ...] = (example,)
        for other in lesson.examples:
            if other is not example and not self.teacher.how((*group, other)).collapsed:
                group += (other,)
        return Lesson(self.teacher, group)

    def _best_rule(self, lesson: Lesson) -> Suggestion | None:
        """The winning rule, or the likeliest one if none would change another view here."""
        voted = next((s for s in self._vote(lesson).suggestions if s.rule), None)
        best = next(lesson.behaviours(), None)
        if voted or best is None:
            return voted
        rule = lesson.likeliest_rule(best[0])
        moves = tuple((example.fix.view, best[0]) for example in lesson.examples)
        return Suggestion(lesson.axis, lesson.fixes, moves, (), rule, best[1])

    @cached_property
    def rules(self) -> list[Rule]:
        """What is worth keeping for other screens: one rule for each lesson that has one."""
        rules = [*self.teacher.frame_rules, *(self.page.rules if self.page else ())]
        for lesson in self.lessons:
            chosen = self._decision(lesson)
            if not (chosen and chosen.rule) and not self._refused(lesson):
                chosen = self._best_rule(lesson)
            if chosen and chosen.rule:
                rules.append(chosen.rule)
        for stacking in self.stackings:
            chosen = self._decision(stacking.lesson)
            if chosen or not self._refused(stacking.lesson):
                likeliest = stacking.lesson.likeliest_rule(stacking.behaviour)
                rules.append((chosen and chosen.rule) or likeliest)
        return rules
