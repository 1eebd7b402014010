"""The faults that a survey of a layout shows, each with a device that has it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from layout.android.check import structure
from layout.android.check.causes import TOO_TALL, causes_of
from layout.android.check.diagnosis import OF_ROOM, Diagnosis, Symptom, suppressed
from layout.android.check.doubts import Doubts
from layout.android.check.mirroring import unmirrored
from layout.android.check.picture import views_on
from layout.android.check.survey import LayoutSurvey, Runs
from layout.android.check.symptoms import symptoms
from layout.android.check.trials import DeviceRange, bisected
from layout.android.check.wording import MIRROR, SCROLL, described
from layout.android.config import Config
from layout.android.nodes import ViewNode
from layout.android.read.usage import Role
from layout.report.findings import Finding, Rule


def diagnoses(survey: LayoutSurvey) -> list[Diagnosis]:
    """Without those that the file suppresses."""
    return _Faults(survey).all()


class _Faults:
    def __init__(self, survey: LayoutSurvey) -> None:
        self.survey, self.doubts = survey, Doubts(survey)
        self.screen, self.home, self.nodes = survey.screen, survey.home, survey.nodes

    def all(self) -> list[Diagnosis]:
        found = [*self._structural(), *self._geometric(frozenset())]
        if gone := frozenset(
            n.name for n in self.nodes.values() if self.survey.usage.may_appear(n)
        ):
            known = {each.symptom for each in found}
            found += [each for each in self._geometric(gone) if each.symptom not in known]
        return [each for each in found if not self._is_suppressed(each.symptom)]

    def _is_suppressed(self, symptom: Symptom) -> bool:
        nodes = [self.nodes[name] for name in symptom.views if name in self.nodes]
        places = {place for node in nodes for place in (node.element, node.site)}
        return any(suppressed(symptom.rule, place) for place in places)

    def _diagnosis(
        self, symptom: Symptom, words: tuple[str, str], device: Config, causes: Iterable[object]
    ) -> Diagnosis:
        site = self.nodes[symptom.view].site
        includes = self.screen.project.includes_of(site.document.path.stem)
        if site.document is not self.screen.document:
            files = {node.site.document.path for node in self.nodes.values()}
            includes = [each for each in includes if each.document.path in files]
        finding = Finding(
            *(symptom.rule, site.document.path, site.line, symptom.view),
            *words,
            (device.width, device.height),
            device.settings + ("in a dialog",) * (self.survey.usage.role == Role.DIALOG),
            included_by=tuple((each.document.path, each.line) for each in includes),
        )
        is_sided = symptom.rule == Rule.MISSING_CONSTRAINT and not symptom.axis
        if device.rtl or is_sided or symptom.rule == Rule.MIXED_DIRECTION:
            causes = [("left and right", site.document.path), *([] if device.rtl else causes)]
        return Diagnosis(symptom, device, finding, frozenset(causes))

    def _structural(self) -> Iterator[Diagnosis]:
        # An app that builds gets whatever it does not define from a library.
        for element, reference in () if self.screen.project.app.root else self.survey.tree.missing:
            name = next((n.name for n in self.nodes.values() if n.element is element), element.tag)
            finding = Finding(
                Rule.MISSING_RESOURCE,
                element.document.path,
                element.line_of(reference),
                name,
                f"{reference} is not defined, so what it sets is assumed",
                "Define it, or check the layout in its Gradle build.",
                (self.home.width, self.home.height),
                shared_cause=f"{self.screen.project.res} {reference}",
            )
            symptom = Symptom(finding.rule, name, 0, reference)
            yield Diagnosis(symptom, self.home, finding, frozenset([reference]))
        mixed = set()
        for symptom, message, fix in structure.faults(self.survey.tree.root):
            if symptom.rule == Rule.MIXED_DIRECTION:
                mixed.add(symptom.view)
            if structure.is_harmless(symptom, self.screen) or self.doubts.is_code_placed(symptom):
                continue
            # Views that name the same missing id have one cause.
            target = self.nodes[symptom.view].attributes.get(symptom.other, symptom.view)
            yield self._diagnosis(symptom, (message, fix), self.home, [*symptom.views, target])
        for node, names in unmirrored(self.screen) if self.survey.mirrors else ():
            if node.name not in mixed and node.name in self.nodes:
                yield self._unmirrored(node, names)

    def _unmirrored(self, node: ViewNode, names: list[str]) -> Diagnosis:
        written = {key.partition(":")[2] for key in node.element.attributes | node.site.attributes}
        style = None if written.issuperset(names) else node.element.attributes.get("style")
        message = f"{node.name} does not mirror, because of {' and '.join(names)}"
        fix = f"Use start and end in place of left and right{f', in {style}' if style else ''}."
        symptom, device = Symptom(Rule.NOT_MIRRORED, node.name), self.home._replace(rtl=True)
        found = self._diagnosis(symptom, (message, fix), device, ())
        shared = style and f"{self.screen.project.res} {style}"
        return found._replace(finding=replace(found.finding, shared_cause=shared))

    def _geometric(self, shown: frozenset[str]) -> Iterator[Diagnosis]:
        # What is so on every device is how the layout was meant, or at least how it was seen.
        settled = {
            each for each in self.survey.always_seen(shown) if not self.doubts.is_never_meant(each)
        }
        for sweep in self.survey.sweeps(shown):
            failing: dict[Symptom, list[range]] = defaultdict(list)
            runs = (
                self.survey.runs(sweep)
                if self.survey.is_basic(sweep)
                else self._new_runs(sweep, settled)
            )
            for widths, seen in runs:
                for symptom in sorted(seen - settled):
                    earlier = failing[symptom]
                    joins = earlier and earlier[-1].stop == widths.start
                    earlier.append(range(earlier.pop().start, widths.stop) if joins else widths)
            for symptom, widths_failing in failing.items():
                if self.doubts.may_be_meant(symptom, sweep.settings):
                    continue
                if device := self._witness(symptom, sweep, widths_failing):
                    sound = [widths for widths, seen in runs if symptom not in seen]
                    found = self._located(symptom, device, widths_failing, sound)
                    # Text so long that the screen is too low for it is rare.
                    is_tall = found.causes == TOO_TALL
                    if not (device.long if is_tall else self.doubts.is_unsure(symptom)):
                        settled.add(symptom)
                        yield found

    def _new_runs(self, sweep: DeviceRange, settled: set[Symptom]) -> Runs:
        """Of a sweep that is not basic: where the faults that its probes show begin and end."""
        faults = {
            symptom
            for device in self.survey.probes(sweep)
            for symptom in (self.survey.seen_on(device) or frozenset()) - settled
            if not self.doubts.may_be_meant(symptom, sweep.settings)
            and self.doubts.confirmed(symptom, device)
        }

        def seen_at(width: int) -> frozenset[Symptom] | None:
            seen = self.survey.seen_on(sweep.device(width))
            return seen and seen & faults

        probed = [device.width for device in self.survey.probes(sweep)]
        found = bisected(sweep.widths, probed, seen_at) if faults else ()
        return [(widths, seen) for widths, seen in found if seen is not None]

    def _witness(self, symptom: Symptom, sweep: DeviceRange, failing: list[range]) -> Config | None:
        ends = [failing[0][0], failing[-1][-1]]
        wide_first = ends[0] != sweep.widths[0] or symptom in self.survey.intents
        widths = [*(ends[::-1] if wide_first else ends), *(run[len(run) // 2] for run in failing)]
        return next(
            filter(None, (self.doubts.confirmed(symptom, sweep.device(w)) for w in widths)), None
        )

    def _located(
        self, symptom: Symptom, device: Config, failing: list[range], sound: list[range]
    ) -> Diagnosis:
        view = views_on(self.screen, device)[symptom.view]
        (message, fix), causes = described(symptom, view, device), causes_of(symptom, view, device)
        if device.rtl:
            fix = MIRROR
        elif not device.full and self._needs_a_taller_screen(symptom, device):
            fix, causes = SCROLL, TOO_TALL
        diagnosis = self._diagnosis(symptom, (message, fix), device, causes)
        run = next(run for run in failing if device.width in run)
        edges = [run[-1] for each in sound if each.start == run.stop]
        edges += [run[0] for each in sound if each.stop == run.start]
        involved = (self.nodes[name] for name in symptom.views)
        own = view.node.element.attributes
        by_style = symptom.rule == Rule.SQUEEZED and "android:layout_width" not in own
        style = own.get("style") if by_style and device.has_more_text else None
        finding = replace(
            diagnosis.finding,
            shared_cause=style and f"{self.screen.project.res} {style} {symptom.rule}",
            widths=tuple(failing),
            starts_at=edges[0] if edges else None,
            assumptions=tuple(
                f"for {n.name}, {words}" for n in involved for words in n.assumptions
            ),
        )
        return diagnosis._replace(finding=finding)

    def _needs_a_taller_screen(self, symptom: Symptom, device: Config) -> bool:
        window = self.screen.window._replace(endless=True)
        if self.screen.window.endless or symptom.rule not in (*OF_ROOM, Rule.ORDER):
            return False
        views = views_on(self.screen.within(window), device)
        if symptom.rule == Rule.ORDER:
            return self.survey.intents[symptom].holds(views)
        return symptom not in symptoms(views, window.room(device.width, device.height), 0)
