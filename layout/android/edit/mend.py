"""The smallest edits that take a layout's findings away, and bring no new ones."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from layout.android.check.causes import TOO_TALL, grouped
from layout.android.check.diagnosis import Diagnosis, Symptom
from layout.android.check.faults import diagnoses
from layout.android.check.picture import ink, judged, views_on
from layout.android.check.survey import LayoutSurvey
from layout.android.check.symptoms import symptoms
from layout.android.check.wording import SCROLL
from layout.android.config import Config
from layout.android.document import NAMESPACES, Document, Element
from layout.android.edit.overlaps import adds_overlap
from layout.android.edit.remedies import Remedies, Remedy
from layout.android.edit.spelling import Edit, cost, pruned
from layout.android.read.code import AppCode
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.report.findings import Finding, Rule

_ROOMY = [Config(*size) for size in [(411, 731), (412, 915), (600, 960), (800, 1280), (1280, 800)]]
# These views are not where they were meant to be on any device.
_MISPLACED = (Rule.EDITOR_POSITION, Rule.MIXED_DIRECTION, Rule.UNKNOWN_ANCHOR, Rule.CYCLE)
_MAX_EDITS, _MAX_SURVEYS, _MAX_FAILURES = 80, 8, 2
_DRIFT = 2
"""In dp."""

Wanted = Callable[[Finding], bool]


class Mended(NamedTuple):
    screen: Screen
    findings: list[Finding]
    """Those that were mended."""


def mend(screen: Screen, wanted: Wanted = lambda _: True) -> Mended:
    """Only the file itself is edited, and not those that it includes."""
    survey = LayoutSurvey(screen)
    found = diagnoses(survey)
    reported = [each for each in grouped(found) if wanted(each.finding) and each.finding.is_fault]
    causes = frozenset().union(*(each.causes for each in reported))
    tried, failures = set[Symptom](), Counter[object]()
    while waiting := [
        each
        for each in found
        if each.causes & causes
        and each.symptom not in tried
        and (each.finding.path == screen.path or each.causes == TOO_TALL)
        and all(failures[cause] < _MAX_FAILURES for cause in each.causes)
    ]:
        # A wrong anchor is often the cause of what is wrong in the picture.
        diagnosis = min(waiting, key=lambda each: bool(each.finding.widths))
        tried.add(diagnosis.symptom)
        if better := _Mender(survey, found, diagnosis).best():
            survey, found = better
        else:
            failures.update(diagnosis.causes)
    left = {each.symptom for each in found}
    mended = [each.finding for each in reported if each.symptom not in left]
    return Mended(screen.edited(survey.screen.document) if mended else screen, mended)


class _Mender:
    def __init__(self, survey: LayoutSurvey, found: list[Diagnosis], diagnosis: Diagnosis) -> None:
        self.survey, self.screen, self.diagnosis = survey, survey.screen, diagnosis
        self.symptom, self.known = diagnosis.symptom, {each.symptom for each in found}
        intent = survey.intents.get(self.symptom)
        devices = [intent.phone] if intent else [survey.home, *_ROOMY]
        devices = [each._replace(shown=diagnosis.device.shown) for each in devices]
        sound = (d for d in devices if self.symptom not in (survey.seen_on(d) or frozenset()))
        self.sound = next(filter(self.screen.used_on, sound), None)

    def best(self) -> tuple[LayoutSurvey, list[Diagnosis]] | None:
        for edited in islice(self._promising(), _MAX_SURVEYS):
            survey = LayoutSurvey(edited, self.survey)
            found = diagnoses(survey)
            is_better = self._is_better(survey, {each.symptom for each in found})
            if is_better and not adds_overlap(self.survey, edited):
                return survey, found
        return None

    def _promising(self) -> Iterator[Screen]:
        """Those that pass the quick tests. Those that a designer would frown at come last."""
        clumsy, moving = [], []
        device = self.diagnosis.device
        bearable = (self.survey.seen_on(device) or frozenset()) - {self.symptom}
        for edited in map(self.screen.edited, self._candidates()):
            room = edited.window.room(device.width, device.height)
            seen = set(symptoms(views_on(edited, device), room, 0))
            if self.symptom.rule not in _MISPLACED and not device.rtl and not seen <= bearable:
                continue
            if (moved := self._moved_by(edited)) - set(self.symptom.views):
                continue
            if self.symptom in (LayoutSurvey(edited, self.survey).seen_on(device) or ()):
                continue
            if moved and self.sound:
                moving.append(edited)
            elif self._is_clumsy(edited):
                clumsy.append(edited)
            else:
                yield edited
        yield from (*clumsy, *moving)

    def _is_clumsy(self, edited: Screen) -> bool:
        """Whether a small view swells or shrinks, or one is pressed against the screen's edge."""
        if not self.sound:
            return False
        sound, large, tight = self.sound, _ROOMY[-1], self.diagnosis.device
        meant, before = views_on(self.screen, sound), views_on(self.screen, large)
        roomy, pressed = views_on(edited, large), views_on(edited, tight)
        for name in meant.keys() & before.keys() & roomy.keys() & pressed.keys():
            if meant[name].node.children or meant[name].node.is_helper:
                continue
            width, was, now, minimum = (
                v[name].box[2] - v[name].box[0] for v in (meant, before, roomy, pressed)
            )
            if width < sound.width / 2 and (now > was + _DRIFT or minimum < width - _DRIFT):
                return True
            box = ink(meant[name])
            margin, left, right = min(box[0], sound.width - box[2], 8), *ink(pressed[name])[::2]
            if name in self.symptom.views and min(left, tight.width - right) < margin:
                return True
        return False

    def _candidates(self) -> Iterator[Document]:
        """Those that change the fewest attributes first."""
        document = self.screen.document
        remedies = Remedies(self.survey, self.diagnosis, self.sound or self.survey.home)
        single = sorted(map(_changes, remedies.all()), key=lambda e: sum(map(cost, e.values())))
        edits = {
            repr([(site.start, own) for site, own in changes.items()]): changes
            for changes in (*map(_changes, remedies.together()), *single)
        }
        for changes in islice(filter(None, edits.values()), _MAX_EDITS):
            values = (value or "" for own in changes.values() for value in own.values())
            is_own = all(site.document is document for site in changes)
            if is_own and not any(value.startswith("-") for value in values):
                yield document.edited(changes)
        nodes = self.survey.nodes.values()
        scrolls = any(node.kind in (Kind.LIST, Kind.SCROLL) for node in nodes)
        usage = self.survey.usage
        # Code may cast the root, and an include's id and layout attributes go to it.
        is_free = not usage.includes and not any(map(_uses_the_root, usage.sources))
        if self.diagnosis.finding.fix == SCROLL and is_free and not scrolls:
            yield _in_scroll_view(document)

    def _moved_by(self, edited: Screen) -> set[str]:
        """The views that look different on the device where all was well."""
        if self.symptom.rule in _MISPLACED:
            return set()
        device = self.sound or self.survey.home
        before, after = views_on(self.screen, device), views_on(edited, device)

        def drift(name: str) -> int:
            return max(abs(a - b) for a, b in zip(ink(before[name]), ink(after[name]), strict=True))

        return {
            node.name for node in judged(self.screen.tree(device).root) if drift(node.name) > _DRIFT
        }

    def _is_better(self, survey: LayoutSurvey, left: set[Symptom]) -> bool:
        """It must be gone on every device, and not just turned into something that looks meant."""
        if self.symptom in left or self.symptom in survey.ever_seen():
            return False
        if self.symptom.rule in _MISPLACED:
            # Putting a view in its place may bring to light what is wrong with that place.
            return left <= self.known | survey.ever_seen()
        return left <= self.known and survey.always_seen() <= self.survey.ever_seen()


def _changes(remedy: Remedy) -> dict[Element, Edit]:
    return {node.site: own for node, edit in remedy.items() if (own := pruned(node, edit))}


def _uses_the_root(source: AppCode) -> bool:
    casts = r"(\((\w+Layout|ViewGroup)\)|\bas\?? +(\w+Layout|ViewGroup))|RemoteViews"
    calls = r"([rR]oot|getRoot\(\))[?!]*\.(addView|removeView|getChild|child|orient|setOrient)"
    return bool(re.search(f"{casts}|{calls}", source.text))


def _in_scroll_view(document: Document) -> Document:
    top, newline = document.top, document.newline
    spaces = re.findall(r"""\s+xmlns:\w+\s*=\s*["'][^"']*["']""", top.start_tag({}))
    inner = (
        top.start_tag({"android:layout_height": "wrap_content"}) + document.text[top.body : top.end]
    )
    for declaration in spaces:
        inner = inner.replace(declaration, "", 1)
    step = top.children[0].indent.removeprefix(top.indent) or "    "
    gap = newline + top.indent + step
    android = top.prefixes.get("android", "android")
    if top is document.root and not spaces:
        spaces = [f' xmlns:{android}="{NAMESPACES["android"]}"']
    own = ['layout_width="match_parent"', 'layout_height="match_parent"', 'fillViewport="true"']
    opening = f"<ScrollView{''.join(spaces)}{''.join(f'{gap}{android}:{each}' for each in own)}>"
    inner = re.sub(r"\n(?=[^\r\n])", f"\n{step}", inner)
    text = f"{opening}{newline}{gap}{inner}{newline}{top.indent}</ScrollView>"
    return document.spliced({(top.start, top.end): text})
