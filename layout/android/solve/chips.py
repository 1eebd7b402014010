"""ChipGroup, which starts a new line where a chip does not fit."""

from __future__ import annotations

from layout.android.nodes import Measure, Measured, Spec, ViewNode


def spacing_attribute(node: ViewNode, axis: int) -> str:
    own = f"chipSpacing{('Horizontal', 'Vertical')[axis]}"
    return own if own in node.lengths else "chipSpacing"


def measure(node: ViewNode, specs: tuple[Spec, Spec], measure: Measure) -> Measured:
    """Margins above and below a chip count for nothing, and a line's last chip gives its height."""
    gaps = [node.lengths.get(spacing_attribute(node, axis), 0) for axis in (0, 1)]
    step = -1 if node.rtl else 1
    (start, end), (top, bottom) = node.padding[0][::step], node.padding[1]
    wraps = specs[0].mode and not node.flag("singleLine")
    x, y, reached, widest, placed = start, top, top, 0, []
    for child in (each for each in node.children if not each.gone):
        view = measure(
            child, *(specs[a].child(sum(node.padding[a]), child.size[a]) for a in (0, 1))
        )
        before, after = child.margin[0][::step]
        if wraps and x + before + view.size[0] > specs[0].size - end:
            x, y = start, reached + gaps[1]
        placed.append((x + before, y, view))
        reached, widest = y + view.size[1], max(widest, x + before + view.size[0])
        x += before + view.size[0] + after + gaps[0]
    width, height = specs[0].resolve(widest + end), specs[1].resolve(reached + bottom)
    if node.rtl:
        placed = [(width - left - view.size[0], y, view) for left, y, view in placed]
    return Measured(node, (width, height), None, tuple(placed))
