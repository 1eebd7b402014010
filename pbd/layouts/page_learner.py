"""All that follows from the gestures that set properties of a page's parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from layout import Axis, Preference
from layout.changes import Show
from pbd.layouts.gestures import GestureLesson, ShownSetting, UneditedPage
from pbd.layouts.rules import Rule
from pbd.layouts.steps import Changed, Conflict, Evidence, Fixed, Suggestion


@dataclass
class PageLearner:
    page: UneditedPage
    evidence: Evidence

    @cached_property
    def shown(self) -> list[ShownSetting]:
        return self.page.shown(self.evidence.gestures)

    @cached_property
    def lessons(self) -> list[GestureLesson]:
        return self.page.lessons(self.shown)

    def preferences(self) -> Iterator[Preference]:
        """What the person showed, for the parts on which they showed it."""
        for each in self.shown:
            widths, reason = (each.widths.low, each.widths.high), f"fix {each.gesture.number}"
            yield Preference(each.part, Axis.X, each.setting, 1, reason, widths, each.width)

    def releases(self, number: int, fix: Fixed) -> bool:
        """True if a property that was set later, on the view or around it, now decides its box."""
        parts = self.page.likeness.parts
        around = {parts.names[node] for node in parts.path(parts.nodes[fix.view])}
        return any(
            isinstance(each.gesture.fix, Changed)
            and each.gesture.number > number
            and each.part in around
            and each.widths(fix.size[0])
            and not isinstance(each.setting, Show)
            for each in self.shown
        )

    def _decision(self, lesson: GestureLesson) -> Suggestion | None:
        return next((s for s in reversed(self.evidence.accepted) if _answers(s, lesson)), None)

    def _refused(self, lesson: GestureLesson) -> set[str]:
        return {
            part
            for rejection in self.evidence.rejected
            if rejection.aspect == lesson.last.setting.decides
            and set(rejection.fixes) & set(lesson.fixes)
            for part in rejection.parts
            if part in self.page.likeness.traits
        }

    def _vote(self, lesson: GestureLesson) -> list[Suggestion]:
        last, density = lesson.last, self.page.design.density
        rivals = [s for s in self.shown if s.setting.decides == last.setting.decides]
        settled = {each.part for each in rivals if each.widths(last.width)}
        for accepted in self.evidence.accepted:
            for part, behaviour in accepted.moves:
                if behaviour.at(last.width, density) == last.setting:
                    settled.add(part)
        otherwise = {each.part for each in rivals if each.contradicts(last)}
        return lesson.suggestions(settled, self._refused(lesson) | otherwise)

    @cached_property
    def votes(self) -> list[list[Suggestion]]:
        """On each lesson that the person has not decided, the latest first."""
        open_lessons = [lesson for lesson in self.lessons if not self._decision(lesson)]
        return [vote for lesson in reversed(open_lessons) if (vote := self._vote(lesson))]

    @property
    def conflicts(self) -> Iterator[Conflict]:
        for lesson in self.lessons:
            if pair := lesson.conflict():
                rivals = (self._best(self._agreeing(lesson, each)) for each in pair)
                gestures = tuple(each.gesture for each in pair)
                yield Conflict(gestures, tuple(filter(None, rivals)), lesson.fixes)

    def _agreeing(self, lesson: GestureLesson, shown: ShownSetting) -> GestureLesson:
        return GestureLesson(
            self.page, tuple(s for s in lesson.examples if s.setting == shown.setting)
        )

    def _best(self, lesson: GestureLesson) -> Suggestion | None:
        shown = {each.part for each in self.shown if each.widths(lesson.last.width)}
        return next(iter(lesson.suggestions(shown, self._refused(lesson))), lesson.likeliest())

    @property
    def rules(self) -> Iterator[Rule]:
        for lesson in self.lessons:
            if chosen := self._decision(lesson):
                yield from filter(None, [chosen.rule])
            elif not self._refused(lesson) and (rule := lesson.cautious_rule()):
                yield rule


def _answers(suggestion: Suggestion, lesson: GestureLesson) -> bool:
    is_about = suggestion.aspect == lesson.last.setting.decides
    return is_about and set(lesson.fixes) <= set(suggestion.fixes)


def rivals(votes: Sequence[Sequence[Suggestion]]) -> list[Suggestion]:
    """Every hypothesis that is still open, the oldest first."""
    return [suggestion for vote in reversed(votes) for suggestion in vote]
