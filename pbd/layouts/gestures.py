"""What gestures on a page teach. A lesson is `join(which, value, when)` in the algebra."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import islice
from statistics import mean
from typing import Any, NamedTuple, cast

import versionspace as vs
from layout import Axis, Layout, Size
from layout.base.devices import usual_widths
from layout.base.geometry import dp
from layout.changes import AnySetting, Keep, Rearrange, Resize, Show
from layout.changes.settings import Subject
from layout.synthesis.flow.lowering import lowered
from layout.synthesis.flow.settling import subject
from layout.tree.nodes import Hug, table_at
from layout.tree.parts import PAGE
from pbd.layouts import transfer
from pbd.layouts.ballot import Candidate, elect
from pbd.layouts.likeness import RELEVANCE, Likeness
from pbd.layouts.rules import Behaviour, Branch, Rule
from pbd.layouts.steps import Changed, Gesture, Suggestion
from pbd.layouts.traits import Traits
from versionspace.bases import Delta

_ALIKE, _SAME = 0.2, 0.8
_DELTA = 0.15
"""The prior of "this much more", where "this much" has the rest."""
_NARROWER_TOO = 0.15
_HYPOTHESES = 24
_SELECTIONS = 8
_DELIBERATE = 2.0
"""The least log-odds that a part's repeats are meant too, if the person chose the setting."""
_ANOTHER_EXAMPLE = 1.2
"""What each further example adds to the log-odds."""
_FAINT = 0.3
_EXCEPTION = 0.1
_SORT = ("role", "component", "module")
_BUILD = ("role", "landmark", "within", "style", "items", "items a line", "drawn width")

_ONLY_NARROWER: tuple[AnySetting, ...] = (Show(False), Rearrange("menu"), Rearrange("stack"))
"""What a page does for want of room, it also does where there is less."""


@dataclass(frozen=True)
class Widths:
    """In the design's px: from, and up to but not including."""

    low: int
    high: int | None

    def __call__(self, width: int) -> bool:
        return self.low <= width and (self.high is None or width < self.high)

    def behaviour(self, setting: AnySetting, density: float) -> Behaviour:
        branches = [Branch(float(dp(self.low, density)), setting)]
        if self.high is not None:
            branches.append(Branch(float(dp(self.high, density)), Keep()))
        return Behaviour(Axis.X, tuple(branches))


@dataclass(frozen=True, eq=False)
class ShownSetting:
    """One setting that a gesture gave to one part."""

    gesture: Gesture
    part: str
    setting: AnySetting
    widths: Widths

    @property
    def width(self) -> int:
        return self.gesture.fix.size[0]

    def contradicts(self, other: ShownSetting) -> bool:
        is_rival = self.setting.decides == other.setting.decides and self.setting != other.setting
        return is_rival and self.widths(other.width)


class PartOnDevice(NamedTuple):
    """The input of a lesson's programs: a part on one device, before any gesture."""

    traits: Traits
    length: float | None
    width: int


class UneditedPage:
    """A layout before any gesture, as lessons see it."""

    def __init__(self, base: Layout) -> None:
        self.base, self.design, self.likeness = base, base.design, Likeness(base)
        self.changes = cache(self._changes)
        self.log_odds = cache(partial(transfer.log_odds, self.likeness))

    def shown(self, gestures: Sequence[Gesture]) -> list[ShownSetting]:
        """In order, without those that a later one has replaced."""
        latest: dict[tuple[str, str, int], tuple[Gesture, AnySetting]] = {}
        for gesture in gestures:
            for each in (a for a in gesture.fix.means or () if a.part in self.likeness.traits):
                key = each.part, each.setting.decides, gesture.fix.size[0]
                latest.pop(key, None)
                latest[key] = gesture, each.setting
        found = []
        for (part, aspect, width), (gesture, setting) in latest.items():
            apart = [k[2] for k, v in latest.items() if k[:2] == (part, aspect) and v[1] != setting]
            widths = Widths(*usual_widths(width, self.design.size[0], self.design.density, apart))
            found.append(ShownSetting(gesture, part, setting, widths))
        return found

    def around(self, part: str) -> list[str]:
        """Its name and those of all the parts around it, from the inside out."""
        parts = self.likeness.parts
        node = parts.nodes[part if part in parts.nodes else self.design.view(part).id]
        return [parts.names[each] for each in reversed(parts.path(node))]

    def subject(self, part: str, width: int) -> Subject:
        return self.likeness.subject(part, (width, self.design.size[1]))

    def sighting(self, part: str, like: ShownSetting) -> PartOnDevice:
        setting = like.setting
        now = setting.now(self.subject(part, like.width)) if isinstance(setting, Resize) else None
        return PartOnDevice(self.likeness.traits[part], now, like.width)

    def _changes(self, part: str, setting: AnySetting, width: int) -> bool:
        own = self.subject(part, width)
        if isinstance(setting, Rearrange):
            return setting.alters(own)
        return any(own.table[node] != props for node, props in setting.edits(own).items())

    def targets(
        self, around: Sequence[str], setting: AnySetting, shown: Layout, size: Size
    ) -> list[str]:
        """The parts that a setting is meant for. `around` begins with the one that was selected."""
        parts = self.likeness.parts
        if around[0] == PAGE and _family(setting) == "maximum width":
            named = [name for node, name in parts.names.items() if node.role == "container"]
            return named or [parts.names[node] for node in parts.tree.children]
        if isinstance(setting, Rearrange):
            groups = [part for part in around if len(parts.nodes[part].children) > 1]
            rows = [part for part in groups if self.likeness.traits[part]["items a line"] != 1]
            is_folded = around[0] in groups and setting.how in ("menu", "no menu")
            return [around[0]] if is_folded else (rows or groups)[:1]
        now = parts.on((shown := lowered(shown)).tree)
        own = subject(shown, now, now.nodes[around[0]], table_at(shown.tree, size), size)
        return [around[0]] if setting.edits(own) else []

    def lessons(self, shown: Sequence[ShownSetting]) -> list[GestureLesson]:
        """In the order in which they were last added to."""
        lessons: list[GestureLesson] = []
        for each in (each for each in shown if not each.gesture.is_exception):
            own = next((lesson for lesson in reversed(lessons) if lesson.admits(each)), None)
            if own:
                lessons.remove(own)
            lessons.append(GestureLesson(self, (*own.examples, each) if own else (each,)))
        return lessons


@dataclass(frozen=True)
class _Proposal:
    """A hypothesis, with the parts that it covers on this page."""

    parts: tuple[str, ...]
    setting: AnySetting
    widths: Widths
    terms: tuple[tuple[str, Any], ...]


@dataclass(frozen=True, eq=False)
class GestureLesson:
    page: UneditedPage
    examples: tuple[ShownSetting, ...]

    @property
    def fixes(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(each.gesture.number for each in self.examples))

    @property
    def last(self) -> ShownSetting:
        return self.examples[-1]

    @cached_property
    def which(self) -> vs.Concept:
        concept = vs.concept(RELEVANCE)
        for each in self.examples:
            concept = concept.including(self.page.likeness.traits[each.part])
        return concept

    @cached_property
    def how(self) -> vs.VersionSpace[PartOnDevice, Any]:
        """The value and the widths that give every example."""
        value: vs.VersionSpace[Any, Any] = vs.constant()
        if isinstance(setting := self.last.setting, Resize) and not setting.is_delta:
            value = vs.union(value, vs.delta(), weights=[1 - _DELTA, _DELTA])
        space: vs.VersionSpace[PartOnDevice, Any] = vs.join(
            value.on(lambda seen: seen.length), self._when().on(lambda seen: seen.width)
        )
        return space.learn_all(
            (self.page.sighting(each.part, each), (_value(each.setting), True))
            for each in self.examples
        )

    def _when(self) -> vs.VersionSpace[int, bool]:
        """All that was shown, and perhaps all that is narrower. Never across the design's width."""
        highs = [each.widths.high for each in self.examples]
        shown = Widths(
            min(each.widths.low for each in self.examples),
            None if None in highs else max(filter(None, highs)),
        )
        narrower = _NARROWER_TOO if self.last.setting not in _ONLY_NARROWER else 1 / _NARROWER_TOO
        home = self.page.design.size[0]
        is_at_home = any(each.width == home for each in self.examples)
        ranges = {Widths(0, shown.high): narrower, shown: 1}
        return vs.one_of({r: prior for r, prior in ranges.items() if is_at_home or not r(home)})

    def admits(self, shown: ShownSetting) -> bool:
        """True if it agrees with this lesson, or is on a part that no rule tells from its own."""
        if _family(shown.setting) != _family(self.last.setting):
            return False
        expected = self.which.probability(self.page.likeness.traits[shown.part], True)
        if expected >= _SAME and shown.part != self.last.part and shown.contradicts(self.last):
            return True
        return (
            expected >= _ALIKE
            and not GestureLesson(self.page, (*self.examples, shown)).how.collapsed
        )

    def conflict(self) -> tuple[ShownSetting, ...]:
        """Two of its examples that no one rule explains."""
        pairs = ((a, b) for at, b in enumerate(self.examples) for a in self.examples[:at])
        if not self.how.collapsed:
            return ()
        return next(
            (pair for pair in pairs if GestureLesson(self.page, pair).how.collapsed), self.examples
        )

    def _proposals(self, refused: Collection[str]) -> Iterator[tuple[_Proposal, float]]:
        likeness, which = self.page.likeness, self.which
        for part in refused:
            # A part that only some accident tells from those shown is just an exception.
            narrower = which.excluding(likeness.traits[part])
            if narrower.log_weight - which.log_weight > math.log(_EXCEPTION):
                which = narrower
        names, selections = list(likeness.traits), which.selections(list(likeness.traits.values()))
        chosen = vs.one_of({_Chosen(each): each.probability for each in selections[:_SELECTIONS]})
        for program, chance in islice(vs.join(chosen, self.how).hypotheses(), _HYPOTHESES):
            selection, (value, widths) = _unpacked(program)
            setting = self.last.setting
            if isinstance(value, Delta) and isinstance(setting, Resize):
                setting = replace(setting, dp=round(value.step, 2), is_delta=True)
            parts = tuple(names[at] for at in selection.chosen if names[at] not in refused)
            yield _Proposal(parts, setting, widths, selection.best.terms), chance

    def suggestions(self, settled: Collection[str], refused: Collection[str]) -> list[Suggestion]:
        """The most probable first. The `settled` parts have this aspect decided already."""

        @cache
        def odds(part: str, setting: AnySetting) -> float:
            is_open = part not in settled and self.page.changes(part, setting, self.last.width)
            return self._log_odds(part) if is_open else -math.inf

        weights: dict[Candidate, float] = {}
        for proposal, chance in self._proposals(refused):
            others = tuple(part for part in proposal.parts if odds(part, proposal.setting) > 0)
            meant = 0.0
            if others:
                meant = 1 / (1 + math.exp(-mean(odds(part, proposal.setting) for part in others)))
                effect = others, proposal.setting, proposal.widths
                weights[Candidate(effect, self._suggestion(proposal, others, 0))] = chance * meant
            weights[Candidate()] = chance * (1 - meant)
        return elect(weights, _FAINT).suggestions

    def _log_odds(self, part: str) -> float:
        """That the setting is right for a part that the rule covers."""
        likeness, found = self.page.likeness, []
        for each in self.examples:
            fix = each.gesture.fix
            odds = self.page.log_odds(each.part, part, each.setting, fix.size)
            # Sections that line up in the design should go on doing so on a wider page.
            widens = fix.size[0] > likeness.design.size[0] and likeness.is_section(part)
            is_sure = likeness.are_instances(each.part, part) or (
                (isinstance(fix, Changed) or widens) and likeness.are_repeats(each.part, part)
            )
            found.append(max(odds, _DELIBERATE) if is_sure else odds)
        return max(found) + _ANOTHER_EXAMPLE * (len({each.part for each in self.examples}) - 1)

    def cautious_rule(self) -> Rule | None:
        """For other pages, where nobody has said how far it goes: parts just like its own."""
        if not (best := self.likeliest()) or not best.rule or self._log_odds(self.last.part) <= 0:
            return None
        if (narrowest := self.which.most_specific) is None:
            return None
        shared = dict(narrowest.terms)
        names = _SORT if shared.keys() & {"component", "module"} else _BUILD
        if isinstance(self.page.subject(self.last.part, self.page.design.size[0]).props.width, Hug):
            shared.pop("drawn width", None)  # That changes with the copy.
        terms = tuple((name, shared[name]) for name in names if name in shared)
        return replace(best.rule, which=cast(Any, terms))

    def likeliest(self) -> Suggestion | None:
        """Its best rule, for its own parts alone."""
        return next((self._suggestion(each, (), p) for each, p in self._proposals(())), None)

    def _suggestion(self, proposal: _Proposal, others: Sequence[str], vote: float) -> Suggestion:
        behaviour = proposal.widths.behaviour(proposal.setting, self.page.design.density)
        own = [each.part for each in self.examples if not _is_delta(proposal.setting)]
        moves = tuple((part, behaviour) for part in dict.fromkeys([*own, *others]))
        views = dict.fromkeys(view for part in others for view in self.page.likeness.views(part))
        rule = Rule(cast(Any, self._portable(proposal.terms)), behaviour)
        return Suggestion(Axis.X, self.fixes, moves, tuple(views), rule, vote, tuple(others))

    def _portable(self, terms: tuple[tuple[str, Any], ...]) -> tuple[tuple[str, Any], ...]:
        """Without the sizes that the selection can spare, since they change with the copy."""
        every = self.page.likeness.traits.values()
        count = sum(map(vs.Conjunction(terms), every))
        for term in [t for t in terms if t[0].startswith("drawn") or t == ("items a line", 1)]:
            rest = tuple(other for other in terms if other != term)
            if sum(map(vs.Conjunction(rest), every)) == count:
                terms = rest
        return terms


@dataclass(frozen=True)
class _Chosen:
    selection: vs.Selection

    def __call__(self, seen: PartOnDevice) -> bool:
        return self.selection.best(seen.traits)


def _unpacked(program: Any) -> tuple[vs.Selection, Any]:
    chosen, how = program.parts
    return chosen.selection, [each.inner for each in how.parts]


def _family(setting: AnySetting) -> str:
    return setting.dimension if isinstance(setting, Resize) else setting.decides


def _is_delta(setting: AnySetting) -> bool:
    return isinstance(setting, Resize) and setting.is_delta


def _value(setting: AnySetting) -> float | AnySetting:
    return setting.dp if isinstance(setting, Resize) and not setting.is_delta else setting
