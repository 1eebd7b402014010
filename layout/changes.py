"""What a person may want a view to do on one axis, in terms that carry over to other views.

Lengths are in dp. Each change builds a constraint for a view, or None where it can't apply.
Its `change` field names it in stored rules.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from layout.constraints import Anchor, Between, ChainStyle, Constraint, Pin, Stretch, shifted
from layout.fitting import Fitter
from layout.geometry import END, START, Axis, snap
from layout.prior.responses import PLAIN, Manner, Response
from layout.scene import SCREEN

Way = Literal["start", "end", "centre", "stretch"]
WAYS: dict[Way, Response] = {
    "start": PLAIN[Manner.START],
    "end": PLAIN[Manner.END],
    "centre": PLAIN[Manner.CENTRE],
    "stretch": PLAIN[Manner.STRETCH],
}


@dataclass(frozen=True)
class Keep:
    """Leave the view's constraint as it is."""

    change: Literal["keep"] = field(default="keep", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return usual

    def words(self, axis: Axis) -> str:
        return "stay as before"


@dataclass(frozen=True)
class Attach:
    """Follow one edge of the container, its centre, or both edges."""

    way: Way
    change: Literal["attach"] = field(default="attach", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return fitter.responding(WAYS[self.way], fitter.container)

    def words(self, axis: Axis) -> str:
        return _attach_words(self.way, axis, "the container")


@dataclass(frozen=True)
class Respond:
    """Move each edge by a fraction of the screen's growth."""

    start: float
    end: float
    change: Literal["respond"] = field(default="respond", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return fitter.responding((self.start, self.end), SCREEN)

    def words(self, axis: Axis) -> str:
        for way, (start, end) in WAYS.items():
            if max(abs(start - self.start), abs(end - self.end)) < 1e-3:
                return _attach_words(way, axis, "the screen")
        extra = f"the extra {axis.dimension}"
        if self.end - self.start < 1e-3:
            return f"move by {_part(self.start)} of {extra}"
        moving = f" and move by {_part(self.start)} of it" if self.start > 1e-3 else ""
        return f"grow by {_part(self.end - self.start)} of {extra}{moving}"


@dataclass(frozen=True)
class Distribute:
    """Form a chain with the rest of the row."""

    style: ChainStyle
    change: Literal["distribute"] = field(default="distribute", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return fitter.link(self.style)

    def words(self, axis: Axis) -> str:
        row = "column" if axis else "row"
        return {
            "weighted": f"share the {row}'s {axis.dimension}",
            "spread": f"spread evenly along the {row}",
            "spread_inside": f"spread from end to end of the {row}",
            "packed": f"stay together in the middle of the {row}",
        }[self.style]


@dataclass(frozen=True)
class Scale:
    """Keep the same proportions in the container, resizing or not."""

    resize: bool
    change: Literal["scale"] = field(default="scale", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return (fitter.scaled if self.resize else fitter.biased)(fitter.container)

    def words(self, axis: Axis) -> str:
        verb = "scale" if self.resize else "move"
        return f"{verb} in proportion to the container's {axis.dimension}"


@dataclass(frozen=True)
class KeepRatio:
    change: Literal["keep_ratio"] = field(default="keep_ratio", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        pin = usual if isinstance(usual, Pin) else fitter.pin(START, fitter.container, START)
        return fitter.with_ratio(pin)

    def words(self, axis: Axis) -> str:
        return "keep the aspect ratio"


@dataclass(frozen=True)
class Cap:
    """Stretch with the container up to a maximum size."""

    most: float
    bias: float
    change: Literal["cap"] = field(default="cap", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        start, end = (fitter.anchor(side, fitter.container, side) for side in (START, END))
        return Stretch(start, end, max(1, _px(self.most, fitter)), self.bias)

    def words(self, axis: Axis) -> str:
        where = "centred" if self.bias == 0.5 else f"at the {axis.edges[self.bias > 0.5]}"
        return f"stretch up to {self.most:.4g} dp, then stay {where}"


@dataclass(frozen=True)
class Shift:
    """Move the two edges by fixed amounts."""

    start: float
    end: float
    change: Literal["shift"] = field(default="shift", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return shifted(usual, _px(self.start, fitter), _px(self.end, fitter))

    def words(self, axis: Axis) -> str:
        def by(amount: float) -> str:
            return f"{abs(amount):.4g} dp {(('left', 'right'), ('up', 'down'))[axis][amount > 0]}"

        if self.start == self.end:
            return f"move {by(self.start)}"
        moves = zip(axis.edges, (self.start, self.end), strict=True)
        return " and ".join(
            f"move the {edge} edge {by(amount)}" for edge, amount in moves if amount
        )


@dataclass(frozen=True)
class Place:
    """Set margins in the container, and a size. With no margins, the view is centred."""

    start: float | None = None
    end: float | None = None
    size: float | None = None
    change: Literal["place"] = field(default="place", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        start = Anchor(fitter.container, START, _px(self.start or 0, fitter))
        end = Anchor(fitter.container, END, _px(self.end or 0, fitter))
        size = fitter.size if self.size is None else max(0, _px(self.size, fitter))
        if self.start is None:
            return Between(start, end, size) if self.end is None else Pin(END, end, size)
        return Pin(START, start, size) if self.end is None else Stretch(start, end)

    def words(self, axis: Axis) -> str:
        margins = zip(axis.edges, (self.start, self.end), strict=True)
        parts = [f"a {m:.4g} dp {edge} margin" for edge, m in margins if m is not None]
        where = f"have {' and '.join(parts)}" if parts else f"sit centred {_DIRECTION[axis]}"
        return (
            where
            if self.size is None
            else f"{where}, with a {axis.dimension} of {self.size:.4g} dp"
        )


@dataclass(frozen=True)
class Align:
    """Line one edge up with the same edge of a sibling."""

    side: int
    target: str
    change: Literal["align"] = field(default="align", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        other = fitter.scene.design.index.get(self.target)
        if other is None or other == fitter.view or fitter.scene.parent[other] != fitter.container:
            return None
        return Pin(self.side, Anchor(other, self.side), fitter.size)

    def words(self, axis: Axis) -> str:
        return f"line up with the {axis.edges[self.side]} of {self.target}"


@dataclass(frozen=True)
class Stack:
    """Wrap the view's row. This moves all that is below, so it is no one view's constraint."""

    columns: Annotated[int, Field(ge=1)]
    gap: Annotated[float, Field(ge=0)]
    fills: bool
    """Whether the items widen to fill each line."""
    change: Literal["stack"] = field(default="stack", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return None

    def words(self, axis: Axis) -> str:
        how = "stack" if self.columns == 1 else f"wrap to {self.columns} a line"
        return f"{how}{' at full width' * self.fills}, {self.gap:.4g} dp apart,"


Change = (
    Keep | Attach | Respond | Distribute | Scale | KeepRatio | Cap | Shift | Place | Align | Stack
)

_DIRECTION = ("horizontally", "vertically")


def _px(in_dp: float, fitter: Fitter) -> int:
    return snap(in_dp * fitter.scene.density)


def _attach_words(way: Way, axis: Axis, frame: str) -> str:
    if way == "stretch":
        return f"stretch with {frame}'s {axis.dimension}"
    if way == "centre":
        return f"follow {frame}'s centre {_DIRECTION[axis]}"
    return f"keep to the {axis.edges[way == 'end']} of {frame}"


def _part(share: float) -> str:
    simple = Fraction(share).limit_denominator(8)
    return str(simple) if abs(simple - share) < 1e-3 else f"{share:.0%}"
