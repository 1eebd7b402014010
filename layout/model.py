"""A layout: constraints that give a design's views their boxes at any size."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from layout.base.devices import Device
from layout.base.geometry import Axis, Box, Size, box_of, length
from layout.check.robustness import Property, checks, keeps_ratio, usual_ratio
from layout.design import Design
from layout.design.scene import SCREEN, Scene
from layout.synthesis.prior.responses import Response
from layout.tree.anchored import Solver, Spans
from layout.tree.anchors import Constraint

FAR = 120_000
"""A growth in px so large that rounding no longer shows in the responses that it gives."""

_MATTERS_OF_TASTE = (Property.MARGINS, Property.CENTRING)


@dataclass(frozen=True)
class Variant:
    """The constraints for devices of at least a certain size."""

    constraints: tuple[tuple[Constraint, ...], ...]
    """By axis and view."""
    from_size: Size = (0, 0)
    min_height: int = 0
    """On a shorter device the page keeps this height, and scrolls."""
    reasons: Mapping[tuple[int, Axis], str] = field(default_factory=dict)
    """Why a view has its constraint, where that is not just the prior."""
    scene: Scene | None = None
    """Where rows have wrapped or stacked: the screen as if it had been drawn that way."""
    type_scales: Mapping[int, float] = field(default_factory=dict)
    """For each headline that is set smaller than it was drawn, by what factor."""

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.constraints)

    def page(self, size: Size) -> Size:
        return size[0], max(size[1], self.min_height)

    def spans(self, size: Size) -> Spans:
        return self.solver.solve(self.page(size))

    def responses(self, size: Size, axis: Axis) -> list[Response]:
        """How each view answers a screen that grows from `size` along one axis."""
        page = self.page(size)
        here = self.solver.solve(page)
        there = self.solver.solve_axis(axis, page[axis] + FAR, list(map(length, here[Axis.X])))
        pairs = zip(here[axis][:-1], there[:-1], strict=True)
        return [((b[0] - a[0]) / FAR, (b[1] - a[1]) / FAR) for a, b in pairs]


class Problem(NamedTuple):
    """A robustness property that the layout gives up on one device."""

    broken: Property
    view: str
    device: Device
    failure: str

    @property
    def visible(self) -> bool:
        """Whether it would show in a picture."""
        return self.broken != Property.PIXELS

    def __str__(self) -> str:
        return f"{self.view} {self.failure} on {self.device.name}"


@dataclass(frozen=True)
class Layout:
    design: Design
    scene: Scene
    devices: tuple[Device, ...]
    variants: tuple[Variant, ...]
    """A full grid of width and height thresholds, in rising order."""
    budget_exhausted: bool = False
    """Whether Z3 was stopped before it had proved each of its choices the best."""
    clashes: tuple[str, ...] = ()
    """The demands that one set of constraints could not meet together, and what was done."""

    def variant(self, width: int, height: int) -> Variant:
        fits = (
            v for v in self.variants[::-1] if v.from_size[0] <= width and v.from_size[1] <= height
        )
        return next(fits, self.variants[0])

    def scene_at(self, size: Size) -> Scene:
        """The drawing that the constraints for this size reproduce."""
        return self.variant(*size).scene or self.scene

    def spans(self, size: Size) -> Spans:
        return self.variant(*size).spans(size)

    def page(self, width: int, height: int) -> Size:
        """The device's size, or a taller one where the content scrolls."""
        return self.variant(width, height).page((width, height))

    def boxes(self, width: int, height: int) -> dict[str, Box]:
        """Each view's box on a screen of this size, in unscrolled page coordinates."""
        across, down = self.spans((width, height))
        return {view.id: box_of(across[i], down[i]) for i, view in enumerate(self.design.views)}

    def name(self, view: int) -> str:
        return "the screen" if view == SCREEN else self.design.views[view].id

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """What had to be given up on the layout's devices, the gravest first."""
        found: dict[Problem, None] = {}
        for device in self.devices:
            spans, chosen = self.spans(device.size), self.variant(*device.size).reasons
            scene = self.scene_at(device.size)
            for axis in Axis:
                for kind, view, other, holds, failure in checks(scene, axis):
                    # A margin that a fix or a rule gave up is no fault.
                    meant = (
                        kind in _MATTERS_OF_TASTE and {(view, axis), (other, axis)} & chosen.keys()
                    )
                    if not meant and not holds(spans[axis][view], spans[axis][other]):
                        words = failure.format(self.name(other))
                        found[Problem(kind, self.name(view), device, words)] = None
            for view in range(len(self.scene)):
                ratio = usual_ratio(scene, view)
                if ratio and not keeps_ratio(ratio, *(length(spans[a][view]) for a in Axis)):
                    words = f"loses its {ratio[0]}:{ratio[1]} shape"
                    found[Problem(Property.RATIO, self.name(view), device, words)] = None
        return tuple(sorted(found, key=lambda problem: list(Property).index(problem.broken)))

    def problem_lines(self, *, only_visible: bool = False) -> list[str]:
        """The problems in words, each once, however many devices have it."""
        devices: dict[str, list[str]] = {}
        for problem in (each for each in self.problems if each.visible or not only_visible):
            devices.setdefault(f"{problem.view} {problem.failure}", []).append(problem.device.name)
        return [f"{what} on {', '.join(where)}" for what, where in devices.items()]
