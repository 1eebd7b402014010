"""Clicks in a canvas. Nobody hits the same pixel twice, so near ones count as one spot."""

from __future__ import annotations

import math
from dataclasses import replace

from pbd.controls.values import as_text
from pbd.macros.demonstrations import Seen
from pbd.surfaces import web

_NEAR_PX = 16


def with_spots_merged(sequences: list[list[Seen]]) -> list[list[Seen]]:
    spots: list[web.Spot] = []

    def merged(seen: Seen) -> Seen:
        if seen.verb != web.CLICK_AT or not (spot := web.Spot.parse(as_text(seen.value))):
            return seen
        near = [s for s in spots if s[2:] == spot[2:] and math.dist(s[:2], spot[:2]) <= _NEAR_PX]
        if not near:
            spots.append(spot)
        return replace(seen, value=str(near[0])) if near else seen

    return [list(map(merged, sequence)) for sequence in sequences]
