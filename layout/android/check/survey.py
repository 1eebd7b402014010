"""One layout on every device, and which of the symptoms seen there are faults."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from layout.android.check import structure
from layout.android.check.causes import TOO_TALL, causes_of
from layout.android.check.diagnosis import Diagnosis, Symptom, suppressed
from layout.android.check.intent import Intent, intents
from layout.android.check.mirroring import absolute_attributes, unmirrored
from layout.android.check.picture import is_button, views_on
from layout.android.check.symptoms import SLACK, symptoms
from layout.android.check.trials import LANDSCAPE, PORTRAIT, Sweep, bisected, text_trials
from layout.android.check.wording import MIRROR, SCROLL, described
from layout.android.config import Config
from layout.android.nodes import Node
from layout.android.read.library import Kind
from layout.android.read.usage import Role, Usage
from layout.android.screen import Screen
from layout.check.sweep import pieces
from layout.report.findings import Finding, Rule

_DOUBTS = (0.25, 2)
"""A finding must also hold with every guessed size at these multiples."""
_FONT_LEEWAY = 12
_OF_ROOM = (Rule.OFF_SCREEN, Rule.PROTRUSION, Rule.OVERLAP, Rule.SQUEEZED, Rule.CLIPPED_TEXT)

Runs = list[tuple[range, frozenset[Symptom]]]


class Survey:
    def __init__(self, screen: Screen, earlier: Survey | None = None) -> None:
        """An `earlier` version of the file shows what its author wants."""
        self.usage: Usage = earlier.usage if earlier else Usage(screen.document, screen.project)
        self.screen = screen.within(self.usage.window)
        self.home = self.screen.home
        self.intents: dict[Symptom, Intent] = intents(self.screen)
        self.intents |= earlier.intents if earlier else {}
        self.mirrors = screen.project.mirrors
        self.tree = self.screen.tree(self.home)
        self.nodes = {node.name: node for node in self.tree.root.walk()}
        self.parents = {child: node for node in self.nodes.values() for child in node.children}
        self._runs: dict[Sweep, Runs] = {}
        self._seen: dict[tuple[Config, int], frozenset[Symptom] | None] = {}

    def diagnoses(self) -> list[Diagnosis]:
        found = [*self._structural(), *self._geometric(frozenset())]
        if gone := frozenset(n.name for n in self.nodes.values() if self.usage.may_appear(n)):
            known = {each.symptom for each in found}
            found += [each for each in self._geometric(gone) if each.symptom not in known]
        return [each for each in found if not self.is_suppressed(each.symptom)]

    def is_suppressed(self, symptom: Symptom) -> bool:
        nodes = [self.nodes[name] for name in symptom.views if name in self.nodes]
        places = {place for node in nodes for place in (node.element, node.site)}
        return any(suppressed(symptom.rule, place) for place in places)

    def seen_on(self, device: Config, slack: int = 0) -> frozenset[Symptom] | None:
        """None where the device takes another folder's file."""
        if (device, slack) not in self._seen:
            self._seen[device, slack] = self._look(device, slack)
        return self._seen[device, slack]

    def _look(self, device: Config, slack: int = 0) -> frozenset[Symptom] | None:
        if not self.screen.used_on(device):
            return None
        views = views_on(self.screen, device)
        seen = set(symptoms(views, self.screen.window.room(device.width, device.height), slack))
        if device.has_more_text or device.shown:
            return frozenset(each for each in seen if each.rule in _OF_ROOM)
        for symptom, holds, _ in self.intents.values():
            if all(name in views for name in symptom.views) and not holds(views):
                seen.add(symptom)
        return frozenset(seen)

    def runs(self, sweep: Sweep) -> Runs:
        if sweep not in self._runs:
            found = pieces(sweep.widths, lambda width: self._look(sweep.device(width)))
            self._runs[sweep] = [(widths, seen) for widths, seen in found if seen is not None]
        return self._runs[sweep]

    def sweeps(self, shown: frozenset[str] = frozenset()) -> Iterator[Sweep]:
        """Those that can show something new. Start and end alone give an exact mirror image."""
        plain = [each.having(shown=shown) for each in self._orientations]
        yield from plain
        nodes, project = list(self.nodes.values()), self.screen.project
        lopsided = any(map(absolute_attributes, nodes)) or any(structure.faults(self.tree.root))
        if self.mirrors and not shown and (lopsided or any(q.direction for q in project.asked)):
            yield plain[0].having(rtl=True)
        if usual := next(filter(self._probes, plain), None):
            visible = [
                n for n in nodes if all(not a.gone or a.name in shown for a in self.lineage(n))
            ]
            yield from text_trials(usual, visible, self.usage, project)

    @cached_property
    def _orientations(self) -> list[Sweep]:
        held = {"portrait": [PORTRAIT], "landscape": [LANDSCAPE]}
        return held.get(self.usage.orientation, [PORTRAIT, LANDSCAPE])

    def ever_seen(self) -> frozenset[Symptom]:
        swept = (seen for runs in self._runs.values() for _, seen in runs)
        probed = (seen for (at, _), seen in self._seen.items() if at.doubt == 1 and not at.hidden)
        return frozenset().union(*swept, *filter(None, probed))

    def always_seen(self, shown: frozenset[str] = frozenset()) -> frozenset[Symptom]:
        plain: list[frozenset[Symptom] | None] = []
        for sweep in (each.having(shown=shown) for each in self._orientations):
            if self._is_basic(sweep):
                plain += [seen for _, seen in self.runs(sweep)]
            else:
                plain += map(self.seen_on, self._probes(sweep))
        used = [seen for seen in plain if seen is not None]
        return frozenset.intersection(*used) if used else frozenset()

    def _is_basic(self, sweep: Sweep) -> bool:
        """Whether it is swept in any case. Others are if a few of their devices show a fault."""
        first = self._orientations[0]
        if sweep in (first, first.having(rtl=True)):
            return True
        return sweep == LANDSCAPE and not (self.screen.window.endless and self.runs(first))

    def _probes(self, sweep: Sweep) -> list[Config]:
        """More text does most harm on the narrowest screen that has each set of resources."""
        widths = (w for w in (sweep.widths[0], 600, 720, sweep.widths[-1]) if w in sweep.widths)
        devices = list(filter(self.screen.used_on, map(sweep.device, widths)))
        if sweep.settings.font_scale == 2:
            return list({self.screen.project.resources(d): d for d in devices[::-1]}.values())
        return devices[:1] if sweep.settings.has_more_text else devices[:1] + devices[1:][-1:]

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
            device.settings + ("in a dialog",) * (self.usage.role == Role.DIALOG),
            included_by=tuple((each.document.path, each.line) for each in includes),
        )
        is_sided = symptom.rule == Rule.MISSING_CONSTRAINT and not symptom.axis
        if device.rtl or is_sided or symptom.rule == Rule.MIXED_DIRECTION:
            causes = [("left and right", site.document.path)]
        return Diagnosis(symptom, device, finding, frozenset(causes))

    def _structural(self) -> Iterator[Diagnosis]:
        # An app that builds gets whatever it does not define from a library.
        for element, reference in () if self.screen.project.app.root else self.tree.missing:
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
        for symptom, message, fix in structure.faults(self.tree.root):
            if symptom.rule == Rule.MIXED_DIRECTION:
                mixed.add(symptom.view)
            if not structure.is_harmless(symptom, self.screen):
                yield self._diagnosis(symptom, (message, fix), self.home, symptom.views)
        for node, names in unmirrored(self.screen) if self.mirrors else ():
            if node.name not in mixed and node.name in self.nodes:
                yield self._unmirrored(node, names)

    def _unmirrored(self, node: Node, names: list[str]) -> Diagnosis:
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
        settled = {each for each in self.always_seen(shown) if not self._is_never_meant(each)}
        for sweep in self.sweeps(shown):
            failing: dict[Symptom, list[range]] = defaultdict(list)
            runs = self.runs(sweep) if self._is_basic(sweep) else self._new_runs(sweep, settled)
            for widths, seen in runs:
                for symptom in sorted(seen - settled):
                    earlier = failing[symptom]
                    joins = earlier and earlier[-1].stop == widths.start
                    earlier.append(range(earlier.pop().start, widths.stop) if joins else widths)
            for symptom, widths_failing in failing.items():
                if self._may_be_meant(symptom, sweep.settings):
                    continue
                if device := self._witness(symptom, sweep, widths_failing):
                    sound = [widths for widths, seen in runs if symptom not in seen]
                    found = self._located(symptom, device, widths_failing, sound)
                    if not self._is_doubtful(found):
                        settled.add(symptom)
                        yield found

    def _is_doubtful(self, found: Diagnosis) -> bool:
        if found.causes == TOO_TALL:
            return bool(found.device.long)  # Such a text is rare on a screen that can't scroll.
        # How far a ConstraintLayout grows for its contents is what we know least well.
        rule, _, axis, other = found.symptom
        holder = self.nodes.get(other) if axis and rule == Rule.PROTRUSION else None
        is_free = holder and all(each.size[1] < 0 for each in self.lineage(holder))
        return bool(holder and is_free and holder.kind == Kind.CONSTRAINT)

    def _new_runs(self, sweep: Sweep, settled: set[Symptom]) -> Runs:
        """Of a sweep that is not basic: where the faults that its probes show begin and end."""
        faults = {
            symptom
            for device in self._probes(sweep)
            for symptom in (self.seen_on(device) or frozenset()) - settled
            if not self._may_be_meant(symptom, sweep.settings) and self._confirmed(symptom, device)
        }

        def seen_at(width: int) -> frozenset[Symptom] | None:
            seen = self.seen_on(sweep.device(width))
            return seen and seen & faults

        probed = [device.width for device in self._probes(sweep)]
        found = bisected(sweep.widths, probed, seen_at) if faults else ()
        return [(widths, seen) for widths, seen in found if seen is not None]

    def _is_never_meant(self, symptom: Symptom) -> bool:
        node = self.nodes.get(symptom.view)
        if not node or symptom.rule not in (Rule.OFF_SCREEN, Rule.PROTRUSION) or not node.text:
            return False
        return not self._optional_around(node) and not any(
            "translation" in n for n in node.attributes
        )

    def _may_be_meant(self, symptom: Symptom, settings: Config) -> bool:
        if any(name not in self.nodes for name in symptom.views):
            return True
        if settings.rtl and symptom.rule not in _OF_ROOM:
            return True  # What keeps its place is reported as not mirrored, if it should mirror.
        involved = [self.nodes[name] for name in symptom.views]
        if settings.shown and not any(each.gone for n in involved for each in self.lineage(n)):
            return True  # It takes other views, which may never show together.
        if settings.full:  # What follows a list may be meant for when that is short or empty.
            return not any(node.name in settings.full or is_button(node) for node in involved)
        if (text := involved[0].text) and symptom[::2] == (Rule.CLIPPED_TEXT, 0):
            # To allow several lines is to have thought of long text at run time.
            return text.most_lines > 1 and (bool(settings.long) or "@" not in (text.source or ""))
        if symptom.rule != Rule.OVERLAP:
            return False
        # Views that come and go often share a place, and are never there together.
        first, second = map(self._optional_around, involved)
        if first - second and second - first:
            return True
        # One that appears may take the other's place, unless it is small and a text reaches it.
        if any(each.gone and (each.children or not settings.long) for each in first ^ second):
            return True
        at_home = self.seen_on(self.home._replace(shown=settings.shown)) or ()
        return first != second and symptom in at_home

    @cached_property
    def _optional(self) -> set[Node]:
        return set(filter(self.usage.is_toggled, self.nodes.values()))

    def _optional_around(self, node: Node) -> set[Node]:
        return self._optional.intersection(self.lineage(node))

    def lineage(self, node: Node) -> Iterator[Node]:
        yield node
        if node in self.parents:
            yield from self.lineage(self.parents[node])

    def _witness(self, symptom: Symptom, sweep: Sweep, failing: list[range]) -> Config | None:
        ends = [failing[0][0], failing[-1][-1]]
        wide_first = ends[0] != sweep.widths[0] or symptom in self.intents
        widths = [*(ends[::-1] if wide_first else ends), *(run[len(run) // 2] for run in failing)]
        return next(filter(None, (self._confirmed(symptom, sweep.device(w)) for w in widths)), None)

    def _confirmed(self, symptom: Symptom, device: Config) -> Config | None:
        """The device, if it has the symptom whatever the guessed sizes really are.

        Views that come and go may take each other's place, so it must not need any that it is
        not about.
        """
        involved = (self.nodes[name] for name in (*symptom.views, *device.long, *device.full))
        needed = {each.name for node in involved for each in self.lineage(node)}
        device = device._replace(shown=device.shown & needed)
        states = [device]
        if device.has_more_text or (
            symptom.rule == Rule.SQUEEZED and self.nodes[symptom.view].text
        ):
            # Nor may it be so close that the device's own font would decide.
            wider = device._replace(width=device.width + _FONT_LEEWAY)
            states += filter(self.screen.used_on, [wider])
        spare = {node.name for node in self._optional if not node.gone} - needed
        if device.language:  # What fits in one language was made to show together.
            spare = set()
        for panel in self.parents.keys() & map(self.nodes.__getitem__, device.shown):
            around = self.parents[panel].children if panel.children else []
            spare |= {each.name for each in around if not each.is_helper} - needed
        if spare:
            states.append(device._replace(hidden=frozenset(spare)))
        if any(node.assumptions for node in self.nodes.values()):
            states += [device._replace(doubt=doubt) for doubt in _DOUBTS]
        holds = all(symptom in (self.seen_on(each, SLACK) or ()) for each in states)
        return device if holds else None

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
        if self.screen.window.endless or symptom.rule not in (*_OF_ROOM, Rule.ORDER):
            return False
        views = views_on(self.screen.within(window), device)
        if symptom.rule == Rule.ORDER:
            return self.intents[symptom].holds(views)
        return symptom not in symptoms(views, window.room(device.width, device.height), 0)
