"""One layout on every device, and which of the symptoms seen there are faults."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from layout.android.check import structure
from layout.android.check.diagnosis import Diagnosis, Symptom, suppressed
from layout.android.check.intent import Intent, absolute_attributes, intents, unmirrored, views_on
from layout.android.check.symptoms import SLACK, symptoms
from layout.android.check.wording import MIRROR, described
from layout.android.config import Config
from layout.android.nodes import Node
from layout.android.screen import Screen
from layout.base.geometry import Size
from layout.check.sweep import pieces
from layout.report.findings import Finding, Rule

_DOUBTS = (0.25, 2)
"""A finding must also hold with every guessed size at these multiples."""


class Sweep(NamedTuple):
    """Devices of every width from one size to another, with the height in step."""

    smallest: Size
    largest: Size
    settings: Config = Config()

    @property
    def widths(self) -> range:
        return range(self.smallest[0], self.largest[0] + 1)

    def device(self, width: int) -> Config:
        (narrow, low), (wide, high) = self.smallest, self.largest
        height = low + math.floor((width - narrow) * ((high - low) / (wide - narrow)) + 1e-6)
        return self.settings._replace(width=width, height=height)


PORTRAIT = Sweep((320, 568), (800, 1280))
LANDSCAPE = Sweep((568, 320), (1280, 800))
RTL = PORTRAIT._replace(settings=Config(rtl=True))
LARGER_TEXT = PORTRAIT._replace(settings=Config(font_scale=1.3))
LONGER_TEXT = PORTRAIT._replace(settings=Config(text_growth=1.3))


class Survey:
    def __init__(self, screen: Screen, meant: Mapping[Symptom, Intent] | None = None) -> None:
        """`meant` is what an earlier version of the file showed its author to want."""
        self.screen, self.home = screen, screen.home
        self.intents = {**intents(screen), **(meant or {})}
        self.mirrors = screen.project.supports_rtl is not False
        self.tree = screen.tree(self.home)
        self.nodes = {node.name: node for node in self.tree.root.walk()}

    def diagnoses(self) -> list[Diagnosis]:
        found = [*self._structural(), *self._geometric()]
        return [each for each in found if not self.is_suppressed(each.symptom)]

    def is_suppressed(self, symptom: Symptom) -> bool:
        nodes = [self.nodes[name] for name in symptom.views if name in self.nodes]
        places = {place for node in nodes for place in (node.element, node.site)}
        return any(suppressed(symptom.rule, place) for place in places)

    def seen_on(self, device: Config, slack: int = 0) -> frozenset[Symptom] | None:
        """None where the device takes another folder's file."""
        if not self.screen.used_on(device):
            return None
        views = views_on(self.screen, device)
        seen = set(symptoms(views, (device.width, device.height), slack))
        for symptom, holds, _ in self.intents.values():
            present = symptom.view in views and (
                symptom.rule != Rule.ORDER or symptom.other in views
            )
            if present and not holds(views):
                seen.add(symptom)
        return frozenset(seen)

    def sweeps(self) -> list[Sweep]:
        """Those that can show something new. Start and end alone give an exact mirror image."""
        nodes = self.nodes.values()
        has_text = any(node.text for node in nodes)
        lopsided = (
            any(map(absolute_attributes, nodes))
            or any(asked.direction for asked in self.screen.project.asked)
            or any(structure.faults(self.tree.root))
        )
        return [
            PORTRAIT,
            LANDSCAPE,
            *[RTL] * (lopsided and self.mirrors),
            *[LARGER_TEXT, LONGER_TEXT] * has_text,
        ]

    def runs(self, sweep: Sweep) -> list[tuple[range, frozenset[Symptom]]]:
        found = pieces(sweep.widths, lambda width: self.seen_on(sweep.device(width)))
        return [(widths, seen) for widths, seen in found if seen is not None]

    @cached_property
    def _results(self) -> dict[Sweep, list[tuple[range, frozenset[Symptom]]]]:
        return {sweep: self.runs(sweep) for sweep in self.sweeps()}

    def ever_seen(self) -> frozenset[Symptom]:
        return frozenset().union(*(seen for runs in self._results.values() for _, seen in runs))

    def always_seen(self) -> frozenset[Symptom]:
        plain = [seen for sweep in (PORTRAIT, LANDSCAPE) for _, seen in self._results[sweep]]
        return frozenset.intersection(*plain) if plain else frozenset()

    def _diagnosis(self, symptom: Symptom, message: str, fix: str, device: Config) -> Diagnosis:
        site = self.nodes[symptom.view].site
        place = symptom.rule, site.document.path, site.line, symptom.view
        finding = Finding(*place, message, fix, (device.width, device.height), device.settings)
        return Diagnosis(symptom, device, finding)

    def _structural(self) -> Iterator[Diagnosis]:
        for element, reference in self.tree.missing:
            name = next((n.name for n in self.nodes.values() if n.element is element), element.tag)
            finding = Finding(
                Rule.MISSING_RESOURCE,
                element.document.path,
                element.line_of(reference),
                name,
                f"{reference} is not defined, so what it sets is assumed",
                "Define it. If a library does, there is nothing to mend.",
                (self.home.width, self.home.height),
            )
            yield Diagnosis(Symptom(finding.rule, name, 0, reference), self.home, finding)
        mixed = set()
        for symptom, message, fix in structure.faults(self.tree.root):
            if symptom.rule == Rule.MIXED_DIRECTION:
                mixed.add(symptom.view)
            yield self._diagnosis(symptom, message, fix, self.home)
        for node, names in unmirrored(self.screen) if self.mirrors else ():
            if node.name not in mixed and node.name in self.nodes:
                yield self._diagnosis(
                    Symptom(Rule.NOT_MIRRORED, node.name),
                    f"{node.name} does not mirror, because of {' and '.join(names)}",
                    f"Use start and end in place of left and right{_in_style(node, names)}.",
                    self.home._replace(rtl=True),
                )

    def _geometric(self) -> Iterator[Diagnosis]:
        # What is so on every device is how the layout was meant, or at least how it was seen.
        settled = {symptom for symptom in self.always_seen() if not self._is_never_meant(symptom)}
        for sweep, runs in self._results.items():
            failing: dict[Symptom, list[range]] = defaultdict(list)
            for widths, seen in runs:
                for symptom in sorted(seen - settled):
                    earlier = failing[symptom]
                    joins = earlier and earlier[-1].stop == widths.start
                    earlier.append(range(earlier.pop().start, widths.stop) if joins else widths)
            for symptom, widths_failing in failing.items():
                if symptom.view not in self.nodes or self._may_be_meant(symptom):
                    continue
                if device := self._witness(symptom, sweep, widths_failing):
                    settled.add(symptom)
                    sound = [widths for widths, seen in runs if symptom not in seen]
                    yield self._located(symptom, device, widths_failing, sound)

    def _is_never_meant(self, symptom: Symptom) -> bool:
        node = self.nodes.get(symptom.view)
        if not node or symptom.rule not in (Rule.OFF_SCREEN, Rule.PROTRUSION) or not node.text:
            return False
        return not node.toggled and not any("translation" in name for name in node.attributes)

    def _may_be_meant(self, symptom: Symptom) -> bool:
        """Views that come and go often share a place, and are never there together."""
        if symptom.rule != Rule.OVERLAP:
            return False
        toggled = [self._is_toggled(self.nodes.get(n)) for n in (symptom.view, symptom.other)]
        return any(toggled) and symptom in (self.seen_on(self.home) or ())

    def _is_toggled(self, node: Node | None) -> bool:
        return any(each.toggled and node in list(each.walk()) for each in self.nodes.values())

    def _witness(self, symptom: Symptom, sweep: Sweep, failing: list[range]) -> Config | None:
        """A device that has the symptom whatever the guessed sizes really are.

        A view that comes and goes may take the place of others that do, so it must not need them.
        """
        guessed = any(node.assumptions for node in self.nodes.values())
        involved = [self.nodes.get(symptom.view), self.nodes.get(symptom.other)]
        optional = frozenset(
            name
            for name, node in self.nodes.items()
            if node.toggled and not any(each in involved for each in node.walk())
        )
        ends = [failing[0][0], failing[-1][-1]]
        wide_first = ends[0] != sweep.widths[0] or symptom in self.intents
        middles = [run[len(run) // 2] for run in failing]
        for device in map(sweep.device, [*(ends[::-1] if wide_first else ends), *middles]):
            doubted = [device._replace(doubt=doubt) for doubt in _DOUBTS if guessed]
            if optional and self._is_toggled(involved[0]):
                doubted.append(device._replace(hidden=optional))
            if all(symptom in (self.seen_on(each, SLACK) or ()) for each in (device, *doubted)):
                return device
        return None

    def _located(
        self, symptom: Symptom, device: Config, failing: list[range], sound: list[range]
    ) -> Diagnosis:
        view = views_on(self.screen, device)[symptom.view]
        message, fix = described(symptom, view)
        diagnosis = self._diagnosis(symptom, message, MIRROR if device.rtl else fix, device)
        run = next(run for run in failing if device.width in run)
        edges = [run[-1] for each in sound if each.start == run.stop]
        edges += [run[0] for each in sound if each.stop == run.start]
        involved = (self.nodes[name] for name in symptom.views if name in self.nodes)
        finding = replace(
            diagnosis.finding,
            widths=tuple(failing),
            starts_at=edges[0] if edges else None,
            assumptions=tuple(
                f"for {n.name}, {words}" for n in involved for words in n.assumptions
            ),
        )
        return diagnosis._replace(finding=finding)


def _in_style(node: Node, names: list[str]) -> str:
    written = {key.partition(":")[2] for key in node.element.attributes | node.site.attributes}
    style = node.element.attributes.get("style")
    return f", in {style}" if style and not written.issuperset(names) else ""
