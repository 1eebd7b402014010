"""A layout: a tree that gives a design's views their boxes at any size."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from layout.base.devices import Device
from layout.base.geometry import START, Axis, Box, Size, Span, box_of, length
from layout.base.words import counted
from layout.check import problems
from layout.check.problems import Problem
from layout.check.robustness import Property
from layout.design import Design
from layout.design.scene import Scene
from layout.tree import nodes
from layout.tree.anchored import Anchored, Spans
from layout.tree.anchors import Anchor, Constraint, Pin, Response
from layout.tree.nodes import Node, Props, responsive
from layout.tree.printed import printed
from layout.tree.solver import Solution, solve
from layout.tree.text import TextMetrics, Typography

_SOLUTIONS_KEPT = 16
_NARROWEST_DP = 320


@dataclass(frozen=True)
class Report:
    """What Z3 did."""

    choices: int = 0
    disputes: int = 0
    """The problems that it was given. Choices that nothing disputes need none."""
    misfits: int = 0
    """The arrangements that were ruled out because their contents did not fit."""
    exhausted: bool = False

    def __add__(self, other: Report) -> Report:
        return Report(
            self.choices + other.choices,
            self.disputes + other.disputes,
            self.misfits + other.misfits,
            self.exhausted or other.exhausted,
        )

    def __str__(self) -> str:
        disputes, choices = counted(self.disputes, "dispute"), counted(self.choices, "choice")
        done = f"Z3 settled {disputes} among {choices}"
        if self.misfits:
            done += f", and ruled out {counted(self.misfits, 'arrangement')} that did not fit"
        if self.exhausted:
            return f"{done}. It stopped when its budget ran out, so a better layout may exist."
        return f"{done}. It stopped when it had proved the choices the best."


@dataclass(frozen=True)
class Layout:
    design: Design
    scene: Scene
    devices: tuple[Device, ...]
    tree: Node
    typography: Typography | None = None
    """None where only anchors place the views, since they need no text measured."""
    report: Report = Report()
    clashes: tuple[str, ...] = ()
    """The demands that could not be met together without a breakpoint, and what was done."""
    borrowed: frozenset[str] = frozenset()
    """The views that only an example has. They are hidden at all other widths."""
    shown: tuple[object, ...] = field(default=(), repr=False, compare=False)
    """The settings that the examples show, as preferences."""
    draft: object = field(default=None, repr=False, compare=False)
    """For a page as first synthesized, its groups and options, for Z3 to choose among again."""

    def __str__(self) -> str:
        return printed(self.tree, self.design)

    @property
    def drawn(self) -> Design:
        """The design as it was given."""
        own = tuple(view for view in self.design.views if view.id not in self.borrowed)
        return replace(self.design, views=own) if self.borrowed else self.design

    @property
    def budget_exhausted(self) -> bool:
        """Whether Z3 was stopped before it had proved each of its choices the best."""
        return self.report.exhausted

    @property
    def texts(self) -> Mapping[int, TextMetrics]:
        return self.typography.texts if self.typography else {}

    @cached_property
    def bands(self) -> list[Size]:
        """The sizes from which the layout changes: a full grid of them, in rising order."""
        return nodes.bands(self.tree)

    def band(self, size: Size) -> Size:
        return next(
            b for b in reversed(self.bands) if b[0] <= max(0, size[0]) and b[1] <= max(0, size[1])
        )

    def anchored(self, size: Size) -> Anchored | None:
        """The anchors, if they place the views at this size."""
        arrange = self.tree.at(size).arrange
        return arrange if isinstance(arrange, Anchored) else None

    @cached_property
    def _solutions(self) -> dict[Size, Solution]:
        return {}

    def solved(self, size: Size) -> Solution:
        if (solution := self._solutions.get(size)) is None:
            if len(self._solutions) >= _SOLUTIONS_KEPT:
                self._solutions.clear()
            solution = self._solutions[size] = solve(self.tree, size, self.texts, len(self.scene))
        return solution

    def spans(self, size: Size) -> Spans:
        return [list(spans) for spans in self.solved(size).spans]

    def page(self, width: int, height: int) -> Size:
        """The device's size, or a taller one where the content scrolls."""
        return width, length(self.spans((width, height))[Axis.Y][-1])

    def boxes(self, width: int, height: int) -> dict[str, Box]:
        """Each view's box on a screen of this size, in unscrolled page coordinates."""
        across, down = self.spans((width, height))
        return {view.id: box_of(across[i], down[i]) for i, view in enumerate(self.design.views)}

    def hidden(self, width: int, height: int) -> set[str]:
        """The ids of the views that do not show at this size. Their boxes are empty."""
        return {self.design.views[view].id for view in self.solved((width, height)).hidden}

    def name(self, view: int) -> str:
        return problems.name(self.scene, view)

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """What had to be given up on the layout's devices, the gravest first."""
        found: list[Problem] = []
        for device in self.devices:
            if anchored := self.anchored(device.size):
                found += problems.of_anchors(self.scene, anchored, self.spans(device.size), device)
            else:
                found += problems.of_flow(self.scene, self.solved(device.size), device)
        order = list(Property)
        return tuple(sorted(dict.fromkeys(found), key=lambda problem: order.index(problem.broken)))

    def problem_lines(self, *, only_visible: bool = False) -> list[str]:
        """The problems in words, each once, however many devices have it."""
        devices: dict[str, list[str]] = {}
        for problem in (each for each in self.problems if each.visible or not only_visible):
            devices.setdefault(f"{problem.view} {problem.failure}", []).append(problem.device.name)
        return [f"{what} on {', '.join(where)}" for what, where in devices.items()]

    # A change is stated in anchors, so this is how it sees any layout.

    def constraint(self, size: Size, view: int, axis: Axis) -> Constraint:
        """The view's own, or else one that gives its place at this size."""
        if anchored := self.anchored(size):
            return anchored.constraints[axis][view]
        return pinned(self.solved(size).spans[axis], view, self.scene.parent[view])

    def responses(self, axis: Axis) -> list[Response]:
        """How each view answers a screen that grows from the design's size."""
        width, height = self.design.size
        if anchored := self.anchored(self.design.size):
            return anchored.responses(self.scene.design.size, axis)
        growth = self.design.size[axis] // 4 + 1
        here = self.solved((width, height)).spans[axis]
        there = self.solved((width, height + growth) if axis else (width + growth, height)).spans[
            axis
        ]
        pairs = zip(here[:-1], there[:-1], strict=True)
        return [((b[0] - a[0]) / growth, (b[1] - a[1]) / growth) for a, b in pairs]

    @cached_property
    def _scenes(self) -> dict[Size, Scene]:
        return {self.band(self.design.size): self.scene}

    def scene_at(self, size: Size) -> Scene:
        """The design, or where rows have wrapped, the screen as if it had been drawn that way."""
        band = self.band(size)
        if self.anchored(size):
            return self.scene
        if band not in self._scenes:
            narrow = band[0] or round(_NARROWEST_DP * self.design.density)
            typical = narrow if self.band((narrow, size[1])) == band else size[0], max(band[1], 1)
            drawn = replace(self.design.with_boxes(self.boxes(*typical)), size=self.page(*typical))
            self._scenes[band] = Scene(drawn, self.scene.parent)
        return self._scenes[band]


def anchored_tree(by_band: Mapping[Size, Anchored]) -> Node:
    props = {band: Props(arrange=anchored) for band, anchored in by_band.items()}
    return Node(role="page", props=responsive(props))


def pinned(spans: Sequence[Span], view: int, container: int) -> Pin:
    margin = spans[view][START] - spans[container][START]
    return Pin(START, Anchor(container, START, margin), length(spans[view]))
