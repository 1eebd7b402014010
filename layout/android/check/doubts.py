"""Which symptoms are faults: not those that may be meant, or that rest on a guess."""

from __future__ import annotations

from layout.android.check.diagnosis import OF_ROOM, Symptom
from layout.android.check.picture import is_button
from layout.android.check.survey import LayoutSurvey
from layout.android.check.symptoms import SLACK
from layout.android.config import Config
from layout.android.nodes import WRAP, ViewNode
from layout.android.read.library import Kind
from layout.report.findings import Rule

_GUESSES = (0.25, 2)
"""A finding must also hold with every guessed size at these multiples."""
_FONT_LEEWAY = 12
"""In dp. Any closer, and the device's own font would decide."""


class Doubts:
    def __init__(self, survey: LayoutSurvey) -> None:
        self._survey, self._nodes = survey, survey.nodes
        self._optional = set(filter(survey.usage.is_toggled, survey.nodes.values()))

    def is_never_meant(self, symptom: Symptom) -> bool:
        """Text that is cut off is a fault even if it is so on every device."""
        node = self._nodes.get(symptom.view)
        if not node or symptom.rule not in (Rule.OFF_SCREEN, Rule.PROTRUSION) or not node.text:
            return False
        slides = any("translation" in name for name in node.attributes)
        return not slides and not self._optional_around(node)

    def is_code_placed(self, symptom: Symptom) -> bool:
        """Whether the app's code gives the view its size or its constraints."""
        usage, node = self._survey.usage, self._nodes[symptom.view]
        if symptom.rule == Rule.MISSING_CONSTRAINT and usage.applies_constraint_sets:
            return True
        return usage.is_resized(node)

    def may_be_meant(self, symptom: Symptom, settings: Config) -> bool:
        survey, (rule, _, axis, _) = self._survey, symptom
        if any(name not in self._nodes for name in symptom.views):
            return True
        if self.is_code_placed(symptom):
            return True
        if settings.rtl and rule not in OF_ROOM:
            return True  # What keeps its place is reported as not mirrored, if it should mirror.
        involved = [self._nodes[name] for name in symptom.views]
        if settings.shown and not any(each.gone for n in involved for each in survey.lineage(n)):
            return True  # It takes other views, which may never show together.
        if settings.full:  # What follows a list may be meant for when that is short or empty.
            matters = involved[0].name in settings.full or is_button(involved[0])
            return rule == Rule.OVERLAP or not matters
        if (text := involved[0].text) and (rule, axis) == (Rule.CLIPPED_TEXT, 0):
            # To allow several lines is to have thought of long text at run time.
            return text.max_lines > 1 and (bool(settings.long) or "@" not in (text.source or ""))
        if rule == Rule.OVERLAP:
            return self._may_share_a_place(symptom, settings)
        # A row that is as wide as its contents may be in a list that scrolls sideways.
        is_a_strip = survey.screen.window.endless and survey.tree.root.size[0] == WRAP
        return is_a_strip and bool(survey.usage.inflaters) and not (axis or settings.has_more_text)

    def _may_share_a_place(self, overlap: Symptom, settings: Config) -> bool:
        nodes = [self._nodes[name] for name in overlap.views]
        first, second = map(self._optional_around, nodes)
        if first - second and second - first:
            return True  # Views that come and go may never be there together.
        # One that appears may take the other's place, unless it is small and a text reaches it.
        if any(each.gone and (each.children or not settings.long) for each in first ^ second):
            return True
        home = self._survey.home._replace(shown=settings.shown)
        if first != second and overlap in (self._survey.seen_on(home) or ()):
            return True
        if settings.long or not (nodes[1].text and "background" in nodes[1].attributes):
            return False
        # A label with a background, which lies on the other from the start, is made to cover it.
        a, b = map(self._survey.screen.boxes(home).get, overlap.views)
        return bool(a and b and all(max(a[n], b[n]) < min(a[n + 2], b[n + 2]) for n in (0, 1)))

    def _optional_around(self, node: ViewNode) -> set[ViewNode]:
        return self._optional.intersection(self._survey.lineage(node))

    def is_unsure(self, symptom: Symptom) -> bool:
        """How far a ConstraintLayout grows for its contents is what we know least well."""
        rule, _, axis, other = symptom
        if not (axis and rule == Rule.PROTRUSION and (holder := self._nodes.get(other))):
            return False
        is_free = all(each.size[1] < 0 for each in self._survey.lineage(holder))
        return is_free and holder.kind == Kind.CONSTRAINT

    def confirmed(self, symptom: Symptom, device: Config) -> Config | None:
        """The device, if it has the symptom whatever the guessed sizes really are."""
        survey = self._survey
        involved = (self._nodes[name] for name in (*symptom.views, *device.long, *device.full))
        needed = {each.name for node in involved for each in survey.lineage(node)}
        device = device._replace(shown=device.shown & needed)
        states = [device]
        is_of_words = symptom.rule in (Rule.SQUEEZED, Rule.CLIPPED_TEXT)
        if device.has_more_text or (is_of_words and self._nodes[symptom.view].text):
            wider = device._replace(width=device.width + _FONT_LEEWAY)
            states += filter(survey.screen.used_on, [wider])
        if absent := self._may_be_absent(device) - needed:
            states.append(device._replace(hidden=frozenset(absent)))
        if any(node.assumptions for node in self._nodes.values()):
            states += [device._replace(doubt=guess) for guess in _GUESSES]
        holds = all(symptom in (survey.seen_on(each, SLACK) or ()) for each in states)
        return device if holds else None

    def _may_be_absent(self, device: Config) -> set[str]:
        """Views that come and go, and those whose place a panel that appears may take."""
        # What fits in one language was made to show together.
        absent = set() if device.language else {n.name for n in self._optional if not n.gone}
        for panel in map(self._nodes.__getitem__, device.shown):
            if panel.children and (parent := self._survey.parents.get(panel)):
                absent |= {each.name for each in parent.children if not each.is_helper}
        return absent
