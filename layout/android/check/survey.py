"""What shows in one layout, on any device."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from layout.android.check import structure
from layout.android.check.diagnosis import OF_ROOM, Symptom
from layout.android.check.intent import Intent, intents
from layout.android.check.mirroring import absolute_attributes
from layout.android.check.picture import views_on
from layout.android.check.symptoms import symptoms
from layout.android.check.trials import LANDSCAPE, PORTRAIT, DeviceRange, text_trials
from layout.android.config import Config
from layout.android.nodes import ViewNode
from layout.android.read.usage import Usage
from layout.android.screen import Screen
from layout.check.sweep import pieces

Runs = list[tuple[range, frozenset[Symptom]]]


class LayoutSurvey:
    def __init__(self, screen: Screen, earlier: LayoutSurvey | None = None) -> None:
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
        self._runs: dict[DeviceRange, Runs] = {}
        self._seen: dict[tuple[Config, int], frozenset[Symptom] | None] = {}

    def lineage(self, node: ViewNode) -> Iterator[ViewNode]:
        yield node
        if node in self.parents:
            yield from self.lineage(self.parents[node])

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
            return frozenset(each for each in seen if each.rule in OF_ROOM)
        for symptom, holds, _ in self.intents.values():
            if all(name in views for name in symptom.views) and not holds(views):
                seen.add(symptom)
        return frozenset(seen)

    def runs(self, sweep: DeviceRange) -> Runs:
        if sweep not in self._runs:
            found = pieces(sweep.widths, lambda width: self._look(sweep.device(width)))
            self._runs[sweep] = [(widths, seen) for widths, seen in found if seen is not None]
        return self._runs[sweep]

    def sweeps(self, shown: frozenset[str] = frozenset()) -> Iterator[DeviceRange]:
        """Those that can show something new. Start and end alone give an exact mirror image."""
        plain = [each.having(shown=shown) for each in self._orientations]
        yield from plain
        nodes, project = list(self.nodes.values()), self.screen.project
        lopsided = any(map(absolute_attributes, nodes)) or any(structure.faults(self.tree.root))
        if self.mirrors and not shown and (lopsided or any(q.direction for q in project.asked)):
            yield plain[0].having(rtl=True)
        if usual := next(filter(self.probes, plain), None):
            visible = [
                n for n in nodes if all(not a.gone or a.name in shown for a in self.lineage(n))
            ]
            yield from text_trials(usual, visible, self.usage, project)

    @cached_property
    def _orientations(self) -> list[DeviceRange]:
        held = {"portrait": [PORTRAIT], "landscape": [LANDSCAPE]}
        return held.get(self.usage.orientation, [PORTRAIT, LANDSCAPE])

    def ever_seen(self) -> frozenset[Symptom]:
        swept = (seen for runs in self._runs.values() for _, seen in runs)
        probed = (seen for (at, _), seen in self._seen.items() if at.doubt == 1 and not at.hidden)
        return frozenset().union(*swept, *filter(None, probed))

    def always_seen(self, shown: frozenset[str] = frozenset()) -> frozenset[Symptom]:
        plain: list[frozenset[Symptom] | None] = []
        for sweep in (each.having(shown=shown) for each in self._orientations):
            if self.is_basic(sweep):
                plain += [seen for _, seen in self.runs(sweep)]
            else:
                plain += map(self.seen_on, self.probes(sweep))
        used = [seen for seen in plain if seen is not None]
        return frozenset.intersection(*used) if used else frozenset()

    def is_basic(self, sweep: DeviceRange) -> bool:
        """Whether it is swept in any case. Others are if a few of their devices show a fault."""
        first = self._orientations[0]
        if sweep in (first, first.having(rtl=True)):
            return True
        return sweep == LANDSCAPE and not (self.screen.window.endless and self.runs(first))

    def probes(self, sweep: DeviceRange) -> list[Config]:
        """More text does most harm on the narrowest screen that has each set of resources."""
        widths = (w for w in (sweep.widths[0], 600, 720, sweep.widths[-1]) if w in sweep.widths)
        devices = list(filter(self.screen.used_on, map(sweep.device, widths)))
        if sweep.settings.font_scale == 2:
            return list({self.screen.project.resources(d): d for d in devices[::-1]}.values())
        return devices[:1] if sweep.settings.has_more_text else devices[:1] + devices[1:][-1:]
