"""A view's lengths, with the names that its file gives them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from layout.android.nodes import ViewNode
from layout.android.read.attributes import side_source
from layout.tree.lengths import ZERO, Length, Named
from layout.tree.nodes import Sides

_WHOLE_DP = re.compile(r"\s*(-?\d+(\.0*)?\s*di?p|0\s*[a-z]*)\s*")


@dataclass(frozen=True)
class Attribute:
    """A named length, and where it is written. Two that say the same are the same."""

    value: str
    view: ViewNode = field(compare=False)
    name: str = field(compare=False)


def stated(view: ViewNode, name: str | None) -> Length:
    if name is None or name not in view.attributes:
        return ZERO
    px, value = view.lengths.get(name, 0), view.attributes[name]
    return Length(px if _WHOLE_DP.fullmatch(value) else Named(px, Attribute(value, view, name)))


def sides_of(view: ViewNode, prefix: str) -> Sides:
    left, top, right, bottom = (
        stated(view, side_source(view.lengths, prefix, axis, side, rtl=False))
        for side in (0, 1)
        for axis in (0, 1)
    )
    return left, top, right, bottom


def margins_of(view: ViewNode) -> Sides:
    return sides_of(view, "layout_margin")


def padding_prefix(view: ViewNode) -> str:
    return "contentPadding" if view.tag.endswith("CardView") else "padding"


def padding_of(view: ViewNode) -> Sides:
    """With what the widget's own background adds."""
    whole = (view.padding[axis][side] for side in (0, 1) for axis in (0, 1))
    own = zip(sides_of(view, padding_prefix(view)), whole, strict=True)
    left, top, right, bottom = (length or Length(px) for length, px in own)
    return left, top, right, bottom
