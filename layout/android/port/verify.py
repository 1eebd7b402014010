"""Whether a port shows what its original does."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from layout.android.config import Config
from layout.android.nodes import WRAP, Node
from layout.android.screen import Screen
from layout.devices import PRESETS
from layout.geometry import Box

TOLERANCE = 1
"""In dp."""

_SIZES = [(360, 640), (640, 360), (341, 516), *(s for n, s in PRESETS.items() if n != "desktop")]


class Ported(NamedTuple):
    screen: Screen
    names: Mapping[str, str]
    """The port's name for each of the original's views that it still has."""
    containers: Mapping[str, str]
    """The Space or Group that has taken the place of a container, if one has."""


def devices_for(screen: Screen) -> list[Config]:
    """Phones and tablets both ways up, with larger and longer text, and other guessed sizes."""
    sizes = [Config(*size) for size in dict.fromkeys(_SIZES)]
    devices = list(filter(screen.used_on, sizes)) or sizes
    nodes = list(screen.tree(devices[0]).root.walk())
    home, narrowest = devices[0], min(devices)
    if any(node.text for node in nodes):
        devices += [narrowest._replace(font_scale=1.3), narrowest._replace(text_growth=1.3)]
    if any(node.assumptions for node in nodes):
        devices += [home._replace(doubt=0.5), home._replace(doubt=2)]
    if nodes[0].size[1] == WRAP:
        devices.append(home._replace(endless=True))
    return devices


def hiding(node: Node, home: Config) -> Config:
    """The device with this view hidden, or shown if it starts out gone."""
    names = frozenset([node.name])
    return home._replace(shown=names) if node.gone else home._replace(hidden=names)


class Comparison:
    def __init__(self, original: Screen) -> None:
        self._original = original
        self._boxes: dict[Config, dict[str, Box]] = {}

    def difference(self, port: Ported, devices: Iterable[Config]) -> str | None:
        """The first one found, in words."""
        for device in devices:
            before, after = self._both(port, device)
            for name in port.names:
                if not _alike(before.get(name), after.get(name)):
                    return f"{name} would differ on {device}"
        return None

    def keeps_gaps(self, port: Ported, line: Node, device: Config) -> bool:
        """Whether the views of a LinearLayout follow each other at the same distances."""
        before, after = self._both(port, device)
        axis, shown = int(line.vertical), [c.name for c in line.children if c.name in before]
        if not all(name in after for name in (line.name, *shown)):
            return not self.difference(port, [device])

        def gaps(boxes: dict[str, Box]) -> list[int]:
            between = [boxes[b][axis] - boxes[a][axis + 2] for a, b in pairwise(shown)]
            leading = shown[:1] if not line.gravity[axis] else []
            return between + [boxes[first][axis] - boxes[line.name][axis] for first in leading]

        return all(abs(a - b) <= TOLERANCE for a, b in zip(gaps(before), gaps(after), strict=True))

    def _both(self, port: Ported, device: Config) -> tuple[dict[str, Box], dict[str, Box]]:
        """The boxes before and after, under the original's names."""
        if device not in self._boxes:
            self._boxes[device] = self._original.boxes(device)
        names = {**port.containers, **port.names}
        hidden, shown = (
            frozenset(names[n] for n in each) for each in (device.hidden, device.shown)
        )
        boxes = port.screen.boxes(device._replace(hidden=hidden, shown=shown))
        after = {old: boxes[new] for old, new in names.items() if new in boxes}
        return self._boxes[device], after | {
            old: boxes[f"{new}_area"]
            for old, new in port.containers.items()
            if f"{new}_area" in boxes
        }


def _alike(a: Box | None, b: Box | None) -> bool:
    if a is None or b is None:
        return a == b
    close = all(abs(one - other) <= TOLERANCE for one, other in zip(a, b, strict=True))
    return close or all(box[2] <= box[0] or box[3] <= box[1] for box in (a, b))
