"""Which devices are in sight, and at what scale."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Size as Room

from layout import Box, Layout
from layout.base.devices import Device
from tui.widgets.picture import Palette, Picture

_GAP = 2
_PHONE_DP = 412
_COARSEST_DP = 13
"""Per column of a phone. Any coarser and a list's rows would merge, so it scrolls instead."""


class Panel(NamedTuple):
    device: int
    left: int
    picture: Picture


class Shelf:
    def __init__(self) -> None:
        self.panels: list[Panel] = []
        self.rows = 0
        self.zoom = 1.0
        self.pan = 0.0
        """From 0 at the top of the pages to 1 at their bottom."""
        self._arranged_for: tuple[Room, float] | None = None

    def arrange(
        self, layout: Layout, devices: Sequence[Device], current: int, room: Room, palette: Palette
    ) -> None:
        self.rows = room.height - 1
        # Larger devices are drawn at a smaller scale, but still look larger.
        bigness = [(device.size[0] / layout.design.size[0]) ** 0.5 for device in devices]
        widths = [device.size[0] / big for device, big in zip(devices, bigness, strict=True)]
        drawn_dp = layout.design.size[0] / layout.design.density
        coarsest = _COARSEST_DP * max(1, drawn_dp / _PHONE_DP) ** 0.5
        coarsest *= layout.design.density / self.zoom

        def filling(shown: Sequence[int]) -> float:
            """The scale at which these devices just fit side by side."""
            spare = room.width - (_GAP + 0.5) * len(shown)
            return sum(widths[place] for place in shown) / max(spare, 1e-3)

        shown = [panel.device for panel in self.panels]
        # Clicking on a device that is in sight must not rearrange the others.
        if current not in shown or self._arranged_for != (room, self.zoom):
            self._arranged_for, shown = (room, self.zoom), [current]
            for place in dict.fromkeys([0, len(devices) - 1, *range(len(devices))]):
                if place != current and filling([*shown, place]) <= coarsest:
                    shown.append(place)
        tallest = max(devices[place].size[1] / bigness[place] for place in shown)
        scale = max(filling(shown), min(tallest / (2 * self.rows) / self.zoom, coarsest))
        self.panels, left = [], 1
        for place in sorted(shown):
            picture = Picture(layout, devices[place].size, scale * bigness[place], palette)
            self.panels.append(Panel(place, left, picture))
            left += picture.columns + _GAP

    def top(self, picture: Picture) -> int:
        """The picture's first row that is in sight."""
        return round(self.pan * max(0, picture.rows - self.rows))

    def reveal(self, picture: Picture, box: Box) -> None:
        if picture.rows > self.rows:
            _, top, _, bottom = picture.cells(box)
            wanted = min(max(self.top(picture), bottom - self.rows), top)
            self.pan = min(1, max(0, wanted / (picture.rows - self.rows)))
