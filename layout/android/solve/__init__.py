"""Android's measure and layout passes. Each container's algorithm is one module."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from layout.android.nodes import UNBOUNDED, WRAP, Measure, Measured, Shown, Spec, ViewNode, exactly
from layout.android.read.library import Kind
from layout.android.solve import chips, constraint, frame, leaves, linear, relative, table
from layout.base.geometry import Size

MAX_MEASURES = 500

_CONTAINERS: dict[Kind, Callable[[ViewNode, tuple[Spec, Spec], Measure], Measured]] = {
    Kind.CONSTRAINT: constraint.measure,
    Kind.LINEAR: linear.measure,
    Kind.RELATIVE: relative.measure,
    Kind.FRAME: frame.measure,
    Kind.FOREIGN: frame.measure,
    Kind.SCROLL: frame.measure_scrolling,
}
_OWN_RULES = {"TableLayout": table.measure, "ChipGroup": chips.measure}


def measurer() -> Measure:
    """Remembers its answers: containers measure a child several times, and nesting multiplies."""
    known: dict[tuple[ViewNode, Spec, Spec], Measured] = {}
    times = Counter[ViewNode]()

    def measure(node: ViewNode, across: Spec, down: Spec) -> Measured:
        if node.kind not in _CONTAINERS:
            return leaves.measure(node, across, down)
        key = node, across, down
        if key not in known:
            times[node] += 1
            if times[node] > MAX_MEASURES:
                raise node.element.error(
                    f"Android would measure this view more than {MAX_MEASURES} times, because of "
                    "the weights and RelativeLayouts around it. Nest fewer of them."
                )
            algorithm = _OWN_RULES.get(node.tag, _CONTAINERS[node.kind])
            algorithm = constraint.measure if node.has_anchors else algorithm
            known[key] = algorithm(node, (across, down), measure)
        return known[key]

    return measure


def solve(
    root: ViewNode, screen: Size, endless: bool = False, with_gone: bool = False
) -> list[Shown]:
    """The root is the only child of a FrameLayout that fills the screen."""
    shown: list[Shown] = []

    def show(view: Measured, left: int, top: int, parent: Shown | None) -> None:
        box = left, top, left + view.size[0], top + view.size[1]
        shown.append(own := Shown(view.node, box, view.baseline, parent))
        for x, y, child in view.children:
            show(child, left + x, top + y, own)
        for x, y, node in view.collapsed if with_gone else ():
            show(Measured(node, (0, 0)), left + x, top + y, own)

    across, down = (exactly(screen[a]).child(sum(root.margin[a]), root.size[a]) for a in (0, 1))
    whole = measurer()(root, across, UNBOUNDED if endless and root.size[1] == WRAP else down)
    left, top = (frame.offset(whole, axis, screen[axis], (0, 0)) for axis in (0, 1))
    show(whole, left, root.margin[1][0] if endless else top, None)
    return shown
