"""Constraints as CSS positions.

Every position is first a `calc()` over the parent's size, which any browser draws as the solver
does. Where a text's length could move it, CSS anchor positioning then takes over.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from layout.constraints import (
    Anchor,
    Baseline,
    Between,
    Constraint,
    Link,
    Orbit,
    Pin,
    Stretch,
    anchors_of,
)
from layout.geometry import END, START, Axis, length
from layout.model import Layout, Variant
from layout.solver import dependency_order
from layout.write.tree import Tree

Declarations = dict[str, tuple[str, ...]]
"""By property, its values in rising order of the browser support that they need."""

_SIDES = (("left", "right"), ("top", "bottom"))


@dataclass(frozen=True)
class Length:
    """A weighted sum of CSS terms: `px`, `%`, and whole functions such as `min(...)`."""

    terms: dict[str, float] = field(default_factory=dict)

    def __add__(self, other: Length) -> Length:
        terms = self.terms | other.terms
        return Length({t: self.terms.get(t, 0) + other.terms.get(t, 0) for t in terms})

    def __mul__(self, factor: float) -> Length:
        return Length({term: weight * factor for term, weight in self.terms.items()})

    def __sub__(self, other: Length) -> Length:
        return self + other * -1

    @property
    def sum(self) -> str:
        parts = []
        for term, weight in sorted(
            self.terms.items(), key=lambda each: (each[0] == "px", -each[1])
        ):
            number = f"{abs(weight):.{2 if term == 'px' else 5}f}".rstrip("0").rstrip(".")
            if number != "0":
                scaled = term if number == "1" else f"{number} * {term}"
                parts += ["+-"[weight < 0], scaled if "(" in term else number + term]
        if parts[:1] == ["-"]:
            parts[:2] = ["+", ("-" if parts[1][0].isdigit() else "-1 * ") + parts[1]]
        return " ".join(parts[1:]) or "0px"

    def __str__(self) -> str:
        single = sum(abs(weight) > 1e-5 for weight in self.terms.values()) <= 1
        return (
            self.sum if single and " * " not in self.sum.partition("(")[0] else f"calc({self.sum})"
        )


_WHOLE = Length({"%": 100})


def _function(name: str, *arguments: Length) -> Length:
    return Length({f"{name}({', '.join(argument.sum for argument in arguments)})": 1})


class Geometry:
    """The declarations that place each view, for one variant."""

    def __init__(
        self, layout: Layout, variant: Variant, tree: Tree, hugging: dict[int, Axis]
    ) -> None:
        self.variant, self.tree, self.hugging = variant, tree, hugging
        self.density = layout.design.density
        self.declarations: list[Declarations] = [{} for _ in layout.design.views]
        self.spans: dict[tuple[int, Axis], tuple[Length, Length]] = {}
        self.pushed: set[tuple[int, Axis, float]] = set()
        """The edges that a longer text would move."""
        smallest = [max(variant.from_size[axis], round(240 * self.density)) for axis in Axis]
        self.cramped = variant.spans((smallest[0], smallest[1]))
        for axis in Axis:
            for view in dependency_order(variant.constraints[axis]):
                constraint = variant.constraints[axis][view]
                self.spans[view, axis] = self._span(view, axis, constraint)
                self._declare(view, axis, constraint)

    def _px(self, px: float) -> Length:
        return Length({"px": px / self.density})

    def _rounded(self, value: Length) -> Length:
        """Round as the solver does, where a design px is large enough to matter."""
        whole = all(
            weight % (100 if term == "%" else 1) == 0 for term, weight in value.terms.items()
        )
        return value if whole or self.density >= 2 else _function("round", value, self._px(1))

    def _target(self, view: int, axis: Axis, target: int) -> tuple[Length, Length]:
        return (Length(), _WHOLE) if target == self.tree.host[view] else self.spans[target, axis]

    def _limit(self, view: int, axis: Axis, side: int, anchor: Anchor) -> Length:
        low, high = self._target(view, axis, anchor.target)
        line = low * (1 - anchor.at) + high * anchor.at
        line = self._rounded(line) if anchor.is_guideline else line
        return line + self._px(-anchor.margin if side else anchor.margin)

    def _span(self, view: int, axis: Axis, constraint: Constraint) -> tuple[Length, Length]:
        limits = [self._limit(view, axis, *each) for each in anchors_of(constraint)]
        low, high = self._target(view, axis, constraint.targets[0])
        match constraint:
            case Pin(side, _, px, ratio):
                size = self._height_by_ratio(view, ratio) if ratio else self._px(px)
                start = limits[0] - size if side else limits[0]
            case Between(_, _, px, bias):
                size = self._px(px)
                start = self._rounded(limits[0] * (1 - bias) + (limits[1] - size) * bias)
            case Stretch(_, _, most, bias):
                start, size = limits[0], limits[1] - limits[0]
                if not length(self.cramped[axis][view]):
                    size = _function("max", size, Length())
                if most:
                    size = _function("min", size, self._px(most))
                    start = self._rounded(start * (1 - bias) + (limits[1] - size) * bias)
            case Baseline(_, offset, px):
                start, size = low + self._px(offset), self._px(px)
            case Orbit(size=px):
                size = self._px(px)
                start = self._rounded((low + high - size) * 0.5 + self._px(constraint.offset))
            case Link(chain, position):
                full = sum(chain.sizes) + sum(chain.margins)
                here, there = chain.edges(position, full), chain.edges(position, full + 1)
                start, end = (
                    self._rounded(low + self._px(a) + (high - low - self._px(full)) * (b - a))
                    for a, b in zip(here, there, strict=True)
                )
                size = end - start if chain.style == "weighted" else self._px(chain.sizes[position])
        return start, start + size

    def _height_by_ratio(self, view: int, ratio: float) -> Length:
        # In a vertical length, % would mean the parent's height. Its width is `cqw`.
        start, end = self.spans[view, Axis.X]
        width = Length({t.replace("%", "cqw"): w for t, w in (end - start).terms.items()})
        if (host := self.tree.host[view]) >= 0:
            self.declarations[host]["container-type"] = ("inline-size",)
        return self._rounded(width * (1 / ratio))

    def _declare(self, view: int, axis: Axis, constraint: Constraint) -> None:
        declared, (start, end) = self.declarations[view], self.spans[view, axis]
        sides, size = _SIDES[axis], str(end - start)
        insets = str(start), str(_WHOLE - end)
        plain_stretch = isinstance(constraint, Stretch) and not constraint.most
        followed = {
            side: value
            for side, anchor in anchors_of(constraint)
            if (isinstance(constraint, Pin) or plain_stretch)
            and (value := self._following(view, axis, side, anchor))
        }
        held = END if isinstance(constraint, Pin) and constraint.side == END else START
        for side in (START, END) if followed and plain_stretch else (held,):
            declared[sides[side]] = (insets[side], *([followed[side]] if side in followed else []))
        if followed and plain_stretch:
            declared[("justify-self", "align-self")[axis]] = ("stretch",)
            self.pushed |= {(view, axis, side) for side in followed}
            return
        if followed:
            self.pushed |= {(view, axis, START), (view, axis, END)}
        rigid = all(term == "px" or not weight for term, weight in (end - start).terms.items())
        if self.hugging.get(view) == axis and rigid:
            declared[f"min-{axis.dimension}"] = (size,)
            self.pushed.add((view, axis, 1 - held))
            if isinstance(constraint, Between) and axis == Axis.X:  # Grow about the same point.
                declared["translate"] = (str((end - start - _WHOLE) * constraint.bias),)
        else:
            declared[axis.dimension] = (size,)

    def _following(self, view: int, axis: Axis, side: int, anchor: Anchor) -> str | None:
        target = anchor.target
        # CSS can anchor only to an element that comes earlier.
        if (target, axis, anchor.at) not in self.pushed or target == self.tree.host[view]:
            return None
        if self.tree.position[target] > self.tree.position[view]:
            return None
        self.declarations[target]["anchor-name"] = (f"--view-{target}",)
        edge = Length({f"anchor(--view-{target} {_SIDES[axis][int(anchor.at)]})": 1})
        return str(edge + self._px(anchor.margin))
