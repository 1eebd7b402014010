"""What a person may want a view to do on one axis, in terms that carry over to other views.

A new kind is a `Kind` in a file of its own, added to `Change`. It is then learned, stored in rules
and snapped to.
"""

from __future__ import annotations

from typing import get_args

from layout.changes.adjustments import Align, Place, Shift, Stack
from layout.changes.fluid import WAYS, Attach, Cap, Distribute, Keep, KeepRatio, Respond, Scale, Way
from layout.changes.kind import Family, Kind, Situation, Use
from layout.changes.settings import Fit, Position, Rearrange, Reorder, Reshape, Resize, Show

AnySetting = Show | Rearrange | Reorder | Fit | Position | Reshape | Resize
_Fluid = Keep | Attach | Respond | Distribute | KeepRatio | Scale | Cap
Change = _Fluid | Place | Align | Shift | Stack | AnySetting

COMMON: dict[Change, float] = {
    change: prior for kind in get_args(Change) for change, prior in kind.common().items()
}


def families(*uses: Use) -> list[Family]:
    every = [family for kind in get_args(Change) for family in kind.families()]
    return [family for use in uses for family in every if family.use == use]


__all__ = [
    "COMMON",
    "WAYS",
    "Align",
    "AnySetting",
    "Attach",
    "Cap",
    "Change",
    "Distribute",
    "Family",
    "Fit",
    "Keep",
    "KeepRatio",
    "Kind",
    "Place",
    "Position",
    "Rearrange",
    "Reorder",
    "Reshape",
    "Resize",
    "Respond",
    "Scale",
    "Shift",
    "Show",
    "Situation",
    "Stack",
    "Use",
    "Way",
    "families",
]
