"""Whether a port shows what its original does."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from layout.android.config import Config
from layout.android.nodes import WRAP, Node
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.devices import PRESETS
from layout.geometry import Box

TOLERANCE = 1
"""In dp."""

_SIZES = [(360, 640), (640, 360), (341, 516), *(s for n, s in PRESETS.items() if n != "desktop")]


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


def must_hide_alike(root: Node) -> Iterator[Node]:
    """The views whose hiding closes a gap, and those that the file shows to be hidden at times."""
    for parent in root.walk():
        for child in parent.children:
            if not child.is_helper and (child.toggled or (parent.kind == Kind.LINEAR and child.id)):
                yield child


class Comparison:
    def __init__(self, original: Screen) -> None:
        self._original = original
        self._boxes: dict[Config, dict[str, Box]] = {}

    def difference(
        self, ported: Screen, names: Mapping[str, str], devices: Iterable[Config]
    ) -> str | None:
        """The first one found, in words. `names` gives the port's name for each view."""
        for device in devices:
            if device not in self._boxes:
                self._boxes[device] = self._original.boxes(device)
            before = self._boxes[device]
            after = ported.boxes(
                device._replace(
                    hidden=frozenset(names[name] for name in device.hidden),
                    shown=frozenset(names[name] for name in device.shown),
                )
            )
            for name, new_name in names.items():
                if not _alike(before.get(name), after.get(new_name), device):
                    return f"{name} would differ on {device}"
        return None


def _alike(a: Box | None, b: Box | None, device: Config) -> bool:
    if a is None or b is None:
        return a == b
    close = all(abs(one - other) <= TOLERANCE for one, other in zip(a, b, strict=True))
    return close or (_is_unseen(a, device) and _is_unseen(b, device))


def _is_unseen(box: Box, device: Config) -> bool:
    return box[2] <= box[0] or box[3] <= box[1]
