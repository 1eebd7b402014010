"""Whether a port shows what its original does."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from layout.android.config import Config
from layout.android.nodes import MATCH, WRAP, Node, Shown
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.base.devices import PRESETS
from layout.base.geometry import Axis, Box, Size

TOLERANCE = 1
"""In dp."""

_SIZES = [(360, 640), (640, 360), (341, 516), *(s for n, s in PRESETS.items() if n != "desktop")]
_SIZES_BETWEEN = [(384, 690), (393, 851), (480, 800), (720, 1100), (568, 320), (1024, 600)]
_SHUFFLES = 3

Views = dict[str, Shown]


@dataclass(frozen=True)
class Ported:
    screen: Screen
    names: Mapping[str, str]
    """The port's name for each of the original's views, or for the Space over a container."""
    groups: Mapping[str, str]
    """The Group that hides what a container did, if one does."""
    marks: frozenset[str]
    """The containers of which only a Space is left."""
    _views: dict[Config, Views] = field(default_factory=dict)

    def compared_on(self, device: Config) -> Mapping[str, str]:
        """A Space draws nothing, and need not follow its container into every state."""
        if device == Config(device.width, device.height):
            return self.names
        return {old: new for old, new in self.names.items() if old not in self.marks}

    def views(self, device: Config) -> Views:
        """By the port's names, with gone views at the points that they have shrunk to."""
        if device not in self._views:
            names = {**self.names, **self.groups}
            hidden, shown = (frozenset(names[n] for n in s) for s in (device.hidden, device.shown))
            views = self.screen.show(device._replace(hidden=hidden, shown=shown), with_gone=True)
            self._views[device] = {view.node.name: view for view in views}
        return self._views[device]


class Original:
    """The layout before its port, on the devices and in the states that a port must agree on."""

    def __init__(self, screen: Screen, may_hide: Container[str]) -> None:
        self.screen, self._may_hide = screen, may_hide
        self._views: dict[Config, Views] = {}
        self._sound: dict[Config, bool] = {}
        sizes = [Config(*size) for size in dict.fromkeys(_SIZES + _SIZES_BETWEEN)]
        self.devices = list(filter(screen.used_on, sizes)) or sizes
        self.home = self.devices[0]
        self.root = screen.tree(self.home).root
        self.nodes = list(self.root.walk())
        self.parents = {child: node for node in self.nodes for child in node.children}
        if any(node.text for node in self.nodes):
            narrowest = min(self.devices)
            self.devices += [
                narrowest._replace(font_scale=1.3),
                narrowest._replace(text_growth=1.3),
            ]
        self.devices += filter(self._is_sound, self._other_contents())
        self.devices += (self.home._replace(root=size) for size in self._sizes_as_included())

    def _sizes_as_included(self) -> list[Size]:
        """Any size but wrap_content stands for one that is set from outside."""
        sizes = set()
        for include in self.screen.project.includes_of(self.screen.path.stem):
            written = [include.attributes.get(f"android:layout_{a.dimension}") for a in Axis]
            width, height = (WRAP if each == "wrap_content" else MATCH for each in written)
            if all(written):
                sizes.add((width, height))
        return sorted(sizes - {self.root.size})

    def _other_contents(self) -> Iterator[Config]:
        references = (n.attributes[name][:1] in "@?" for n in self.nodes for name in n.lengths)
        if any(node.assumptions for node in self.nodes):
            yield from (self.home._replace(doubt=doubt) for doubt in (0.5, 2))
        if any(node.text or node.assumptions for node in self.nodes) or any(references):
            yield from (self.home._replace(shuffle=1 + seed) for seed in range(_SHUFFLES))
        if self.root.size[1] == WRAP:
            yield self.home._replace(endless=True)

    def _is_sound(self, state: Config) -> bool:
        """A state that we made up shows nothing if it breaks the original itself."""
        if state not in self._sound:
            self._sound[state] = _broken(self.views(state)) <= _broken(self.views(self.home))
        return self._sound[state]

    def views(self, device: Config) -> Views:
        if device not in self._views:
            self._views[device] = {view.node.name: view for view in self.screen.show(device)}
        return self._views[device]

    def toggles(self, port: Ported) -> dict[Node, Config]:
        """For each view that the port can hide: the state with it hidden, or shown if gone."""
        states = {}
        for node in self.nodes[1:]:
            kept = node.name in port.groups or node.name in port.names.keys() - port.marks
            if kept and not node.is_helper:
                name = frozenset([node.name])
                states[node] = (
                    self.home._replace(shown=name) if node.gone else self.home._replace(hidden=name)
                )
        return {node: state for node, state in states.items() if self._is_sound(state)}

    def required(self, port: Ported) -> list[Config]:
        """The devices, and the state of each view that the app is known to hide or show."""
        states = [
            state
            for node, state in self.toggles(port).items()
            if (node.toggled and node.visibility != "invisible")
            or (node.id and node.id in self._may_hide)
        ]
        return self.devices + states

    def difference(self, port: Ported, devices: Iterable[Config]) -> str | None:
        """The first one found, in words."""
        for device in devices:
            before, after = self.views(device), port.views(device)
            for old, new in port.compared_on(device).items():
                if not alike(box_in(before, old), box_in(after, new), device):
                    return f"{old} would move or change size on {device}"
        return None

    def keeps_gaps(self, port: Ported, node: Node, state: Config) -> bool:
        """Whether the views of a LinearLayout follow at the same distances with one toggled."""
        line, before, after = self.parents[node], self.views(state), port.views(state)
        if line.kind != Kind.LINEAR:
            return True
        axis, shown = int(line.vertical), [c.name for c in line.children if c.name in before]
        if not shown or not all(box_in(after, port.names.get(n, "")) for n in (line.name, *shown)):
            return not self.difference(port, [state])

        def gaps(boxes: Mapping[str, Box]) -> list[int]:
            between = [boxes[b][axis] - boxes[a][axis + 2] for a, b in pairwise(shown)]
            leading = boxes[shown[0]][axis] - boxes[line.name][axis]
            return between if line.gravity[axis] else [leading, *between]

        was = gaps({name: before[name].box for name in (line.name, *shown)})
        now = gaps({name: after[port.names[name]].box for name in (line.name, *shown)})
        return all(abs(a - b) <= TOLERANCE for a, b in zip(was, now, strict=True))


def box_in(views: Views, name: str) -> Box | None:
    return views[name].box if name in views and not views[name].node.gone else None


def alike(a: Box | None, b: Box | None, device: Config) -> bool:
    if a is None or b is None:
        return a == b
    close = all(abs(one - other) <= TOLERANCE for one, other in zip(a, b, strict=True))
    return close or are_unseen(a, b, device)


def are_unseen(a: Box, b: Box, device: Config) -> bool:
    """Where landscape or a setting leaves a view no area, its place makes no difference."""
    return bool(device.settings) and is_empty(a) and is_empty(b)


def is_empty(box: Box) -> bool:
    return box[2] <= box[0] or box[3] <= box[1]


def _broken(views: Views) -> set[str]:
    """The views that have no area, or stick out of a container that does not scroll."""
    found = set()
    for name, (node, box, _, parent) in views.items():
        outer = parent.box if parent and parent.node.kind != Kind.SCROLL else box
        sticks_out = any(box[a] < outer[a] or box[a + 2] > outer[a + 2] for a in (0, 1))
        draws = not node.children and not node.is_helper and node.kind != Kind.SPACE
        if draws and (is_empty(box) or sticks_out):
            found.add(name)
    return found
