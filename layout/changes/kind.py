"""What every kind of change has to say: its constraint, its words, and when to guess it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field

from layout.base.geometry import Axis, Span, snap
from layout.tree.anchors import Constraint
from layout.tree.fitting import Fitter

Dp = Annotated[float, Field(ge=-1e8, le=1e8)]
Share = Annotated[float, Field(ge=0, le=1)]

DIRECTION = ("horizontally", "vertically")


class Kind(ABC):
    """Subclasses are frozen dataclasses, with a `change` field that names them in stored rules."""

    lengths: ClassVar[tuple[str, ...]] = ()
    """The fields that are lengths in dp. A wizard may ask for these."""

    @abstractmethod
    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        """For the fitter's view, which has `usual` so far. None where the change can't apply."""

    @abstractmethod
    def words(self, axis: Axis) -> str:
        """What views do under it, as in `keep to the end of the container`."""

    @classmethod
    def common(cls) -> dict[Self, float]:
        """Those to try on every fix, with their priors. They must leave the design as it is."""
        return {}

    @classmethod
    def families(cls) -> list[Family]:
        """Those whose parameters are fitted to a fix."""
        return []


class Situation(NamedTuple):
    """One view on one axis of one device, among views that are already placed."""

    fitter: Fitter
    usual: Constraint
    spans: Mapping[int, Span] | Sequence[Span]
    width: int
    screen_width: int = 0

    def place(self, constraint: Constraint) -> Span:
        first, second = constraint.targets
        return constraint.place(self.spans[first], self.spans[second], self.width)

    def under(self, change: Kind) -> Span | None:
        constraint = change.constraint(self.fitter, self.usual)
        return None if constraint is None else self.place(constraint)

    def in_dp(self, px: int) -> float:
        """Whole dp where they give back the same px, as they then suit other densities."""
        exact = px / self.fitter.scene.density
        return (
            round(exact) if abs(round(exact) - exact) * self.fitter.scene.density < 0.5 else exact
        )


class Use(Enum):
    """Where a family's changes are considered."""

    FLUID = auto()
    """Anywhere, since they leave the design as it is."""
    UNUSUAL = auto()
    """Only without a breakpoint. They fit almost any one fix, so it takes a second to believe."""
    ADJUSTMENT = auto()
    """Only past a breakpoint, since they would alter the design."""


class Family(NamedTuple):
    fit: Callable[[Situation, Span], Iterator[Kind]]
    """The changes that may put the view at this span."""
    prior: float
    use: Use


def px(in_dp: float, fitter: Fitter) -> int:
    return snap(in_dp * fitter.scene.density)
