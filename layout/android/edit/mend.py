"""The smallest edits that take a layout's findings away, and bring no new ones."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from layout.android.check.diagnosis import Diagnosis, Symptom
from layout.android.check.intent import views_on
from layout.android.check.picture import ink, judged
from layout.android.check.survey import Survey
from layout.android.check.wording import SCROLL
from layout.android.config import Config
from layout.android.document import NAMESPACES, Document
from layout.android.edit.remedies import Remedies
from layout.android.edit.spelling import cost, pruned
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.report.findings import Finding, Rule

_ROOMY = [Config(*size) for size in [(411, 731), (412, 915), (600, 960), (800, 1280), (1280, 800)]]
# These views are not where they were meant to be on any device.
_MISPLACED = (Rule.EDITOR_POSITION, Rule.MIXED_DIRECTION, Rule.UNKNOWN_ANCHOR, Rule.CYCLE)
_MOST_SURVEYS = 12
_DRIFT = 2
"""In dp."""


class Mended(NamedTuple):
    screen: Screen
    findings: list[Finding]
    """Those that were mended."""


def mend(screen: Screen) -> Mended:
    """Only the file itself is edited, and not those that it includes."""
    survey = Survey(screen)
    found = survey.diagnoses()
    at_first, tried = list(found), set[Symptom]()
    while waiting := [
        each for each in found if each.finding.is_fault and each.symptom not in tried
    ]:
        # A wrong anchor is often the cause of what is wrong in the picture.
        diagnosis = min(waiting, key=lambda each: bool(each.finding.widths))
        tried.add(diagnosis.symptom)
        survey, found = _Mender(survey, found, diagnosis).best() or (survey, found)
    left = {each.symptom for each in found}
    return Mended(survey.screen, [each.finding for each in at_first if each.symptom not in left])


class _Mender:
    def __init__(self, survey: Survey, found: list[Diagnosis], diagnosis: Diagnosis) -> None:
        self.survey, self.screen, self.diagnosis = survey, survey.screen, diagnosis
        self.symptom, self.known = diagnosis.symptom, {each.symptom for each in found}
        intent = survey.intents.get(self.symptom)
        devices = [intent.phone] if intent else [survey.home, *_ROOMY]
        sound = (d for d in devices if self.symptom not in (survey.seen_on(d) or frozenset()))
        self.sound = next(filter(self.screen.used_on, sound), None)

    def best(self) -> tuple[Survey, list[Diagnosis]] | None:
        for edited in islice(self._promising(), _MOST_SURVEYS):
            survey = Survey(edited, self.survey.intents)
            found = survey.diagnoses()
            if self._is_better(survey, {each.symptom for each in found}):
                return survey, found
        return None

    def _promising(self) -> Iterator[Screen]:
        """Those that pass the quick tests. Those that a designer would frown at come last."""
        clumsy, moving = [], []
        for edited in map(self.screen.edited, self._candidates()):
            if (moved := self._moved_by(edited)) - set(self.symptom.views):
                continue
            survey = Survey(edited, self.survey.intents)
            if self.symptom in (survey.seen_on(self.diagnosis.device) or ()):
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
            width, was, now, least = (
                v[name].box[2] - v[name].box[0] for v in (meant, before, roomy, pressed)
            )
            if width < sound.width / 2 and (now > was + _DRIFT or least < width - _DRIFT):
                return True
            box = ink(meant[name])
            margin, left, right = min(box[0], sound.width - box[2], 8), *ink(pressed[name])[::2]
            if name in self.symptom.views and min(left, tight.width - right) < margin:
                return True
        return False

    def _candidates(self) -> Iterator[Document]:
        """Those that change the fewest attributes first."""
        document, edits = self.screen.document, {}
        for remedy in Remedies(self.survey, self.diagnosis, self.sound or self.survey.home).all():
            changes = {n.site: own for n, edit in remedy.items() if (own := pruned(n, edit))}
            if changes and all(site.document is document for site in changes):
                edits[repr([(site.start, own) for site, own in changes.items()])] = changes
        for changes in sorted(edits.values(), key=lambda each: sum(map(cost, each.values()))):
            if not any(
                str(value).startswith("-") for own in changes.values() for value in own.values()
            ):
                yield document.edited(changes)
        nodes = self.survey.nodes.values()
        scrolls = any(node.kind in (Kind.LIST, Kind.SCROLL) for node in nodes)
        if self.diagnosis.finding.fix == SCROLL and not scrolls and document.top.tag != "merge":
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

    def _is_better(self, survey: Survey, left: set[Symptom]) -> bool:
        """It must be gone on every device, and not just turned into something that looks meant."""
        if self.symptom in left or self.symptom in survey.ever_seen():
            return False
        if self.symptom.rule in _MISPLACED:
            # Putting a view in its place may bring to light what is wrong with that place.
            return left <= self.known | survey.ever_seen()
        return left <= self.known and survey.always_seen() <= self.survey.ever_seen()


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
