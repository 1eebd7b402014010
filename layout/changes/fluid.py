"""Changes in how a view responds to the screen's size. They leave the design as it is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field

from layout.base.geometry import END, START, Axis, Span, length
from layout.changes.kind import DIRECTION, Dp, Family, Kind, Share, Situation, Use, px
from layout.design.scene import SCREEN
from layout.tree.anchors import ChainStyle, Constraint, Pin, Response, Stretch
from layout.tree.fitting import Fitter

Way = Literal["start", "end", "centre", "stretch"]
WAYS: dict[Way, Response] = {
    "start": (0, 0),
    "end": (1, 1),
    "centre": (0.5, 0.5),
    "stretch": (0, 1),
}


@dataclass(frozen=True)
class Keep(Kind):
    """Leave the view's constraint as it is."""

    change: Literal["keep"] = field(default="keep", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return usual

    def words(self, axis: Axis) -> str:
        return "stay as before"


@dataclass(frozen=True)
class Attach(Kind):
    """Follow one edge of the container, its centre, or both edges."""

    way: Way
    change: Literal["attach"] = field(default="attach", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return fitter.responding(WAYS[self.way], fitter.container)

    def words(self, axis: Axis) -> str:
        return _attach_words(self.way, axis, "the container")

    @classmethod
    def common(cls) -> dict[Self, float]:
        return {cls(way): 1.0 for way in WAYS}


@dataclass(frozen=True)
class Respond(Kind):
    """Move each edge by a fraction of the screen's growth."""

    start: Annotated[float, Field(ge=-100, le=100)]
    end: Annotated[float, Field(ge=-100, le=100)]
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

    @classmethod
    def common(cls) -> dict[Self, float]:
        return {cls(*response): 0.3 for response in WAYS.values()}

    @classmethod
    def families(cls) -> list[Family]:
        return [
            Family(_simple_fractions, 0.12, Use.FLUID),
            Family(_any_fractions, 0.0005, Use.UNUSUAL),
        ]


@dataclass(frozen=True)
class Distribute(Kind):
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

    @classmethod
    def common(cls) -> dict[Self, float]:
        return {
            cls("weighted"): 0.6,
            cls("spread"): 0.4,
            cls("spread_inside"): 0.4,
            cls("packed"): 0.2,
        }


@dataclass(frozen=True)
class KeepRatio(Kind):
    change: Literal["keep_ratio"] = field(default="keep_ratio", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        pin = usual if isinstance(usual, Pin) else fitter.pin(START, fitter.container, START)
        return fitter.with_ratio(pin)

    def words(self, axis: Axis) -> str:
        return "keep the aspect ratio"

    @classmethod
    def common(cls) -> dict[Self, float]:
        return {cls(): 0.5}


@dataclass(frozen=True)
class Scale(Kind):
    """Keep the same proportions in the container, resizing or not."""

    resize: bool
    change: Literal["scale"] = field(default="scale", repr=False)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return (fitter.scaled if self.resize else fitter.biased)(fitter.container)

    def words(self, axis: Axis) -> str:
        verb = "scale" if self.resize else "move"
        return f"{verb} in proportion to the container's {axis.dimension}"

    @classmethod
    def common(cls) -> dict[Self, float]:
        return {cls(resize=True): 0.15, cls(resize=False): 0.15}


@dataclass(frozen=True)
class Cap(Kind):
    """Stretch with the container up to a maximum size."""

    most: Dp
    bias: Share
    change: Literal["cap"] = field(default="cap", repr=False)

    lengths = ("most",)

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        start, end = (fitter.anchor(side, fitter.container, side) for side in (START, END))
        return Stretch(start, end, max(1, px(self.most, fitter)), self.bias)

    def words(self, axis: Axis) -> str:
        where = "centred" if self.bias == 0.5 else f"at the {axis.edges[self.bias > 0.5]}"
        return f"stretch up to {self.most:.4g} dp, then stay {where}"

    @classmethod
    def families(cls) -> list[Family]:
        return [Family(_caps, 0.3, Use.FLUID)]


def _slopes(situation: Situation, span: Span) -> tuple[float, float, float] | None:
    """The response that leads to `span`, and the slope that one px amounts to."""
    fitter = situation.fitter
    growth = length(situation.spans[SCREEN]) - length(fitter.spans[SCREEN])
    if not growth:
        return None
    start, end = ((now - drawn) / growth for now, drawn in zip(span, fitter.span, strict=True))
    return start, end, 1 / abs(growth)


def _simple_fractions(situation: Situation, span: Span) -> Iterator[Kind]:
    if slopes := _slopes(situation, span):
        start, end = (float(Fraction(slope).limit_denominator(6)) for slope in slopes[:2])
        if 0 <= start <= end <= 1 and (start, end) not in WAYS.values():
            yield Respond(start, end)


def _any_fractions(situation: Situation, span: Span) -> Iterator[Kind]:
    if slopes := _slopes(situation, span):
        start, end, px = slopes
        if 0 <= start <= end <= 1:
            nudges = (0, -0.4 * px, 0.4 * px)
            tries = (Respond(start + a, end + b) for a in nudges for b in nudges)
            yield from [change for change in tries if situation.under(change) == span][:1]


def _caps(situation: Situation, span: Span) -> Iterator[Kind]:
    uncapped = situation.under(Attach("stretch"))
    if uncapped and situation.fitter.size < length(span) < length(uncapped):
        yield from (Cap(situation.in_dp(length(span)), bias) for bias in (0.5, 0, 1))


def _attach_words(way: Way, axis: Axis, frame: str) -> str:
    if way == "stretch":
        return f"stretch with {frame}'s {axis.dimension}"
    if way == "centre":
        return f"follow {frame}'s centre {DIRECTION[axis]}"
    return f"keep to the {axis.edges[way == 'end']} of {frame}"


def _part(share: float) -> str:
    simple = Fraction(share).limit_denominator(8)
    return str(simple) if abs(simple - share) < 1e-3 else f"{share:.0%}"
