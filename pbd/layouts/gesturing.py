"""From what a person does on a screen to the step that records it."""

from __future__ import annotations

from collections.abc import Sequence

from layout import Axis, Box, InputError, Layout, Size
from layout.base.geometry import dp, snap
from layout.changes import AnySetting, Rearrange, Show
from layout.design import check_box, check_size
from layout.synthesis.flow.interpreting import Assignment, meanings
from layout.synthesis.flow.lowering import lowered
from layout.tree.nodes import Arrange
from layout.tree.parts import view_of
from pbd.layouts.gestures import UneditedPage
from pbd.layouts.stacking import is_plain_stacking, line_head
from pbd.layouts.steps import SOLVER, Changed, Fixed, Moved

_NEAR_DP = 32
"""A drag that ends this near to where some settings would put the view means just those."""


def checked_size(size: Sequence[float]) -> Size:
    try:
        width, height = map(snap, size)
    except (ValueError, TypeError, OverflowError):
        raise InputError(f"{size} is no size. Give (width, height) as finite numbers.") from None
    check_size((width, height))
    return width, height


def checked_box(view: str, box: Sequence[float]) -> Box:
    try:
        left, top, right, bottom = map(snap, box)
    except (ValueError, TypeError, OverflowError):
        raise InputError(
            f"the fix of {view!r} has the box {box}. "
            "Give (left, top, right, bottom) as finite numbers."
        ) from None
    check_box(view, (left, top, right, bottom))
    return left, top, right, bottom


def fixed(
    base: Layout, shown: Layout, view: str, size: Size, box: Box, axes: tuple[Axis, ...]
) -> Fixed:
    """`base` is the layout before any gesture, and `shown` the one that the person saw."""
    index, boxes = base.design.index[base.design.view(view).id], shown.boxes(*size)
    if view in shown.hidden(*size):
        raise InputError(f"{view!r} is hidden at that size. Show it first.")
    related = (base.name(each) for each in sorted(_related(base, shown, index, size, box)))
    around = {each: boxes[each] for each in related if each in boxes}
    means = None
    if _has_settings(base, size):
        means = meanings(base, shown, view, size, box, axes)[0].assignments
        if Axis.Y in axes and is_plain_stacking(shown, index, size, box):
            means = None
    return Fixed(view, size, box, boxes[view], axes, around, SOLVER, means)


def _has_settings(base: Layout, size: Size) -> bool:
    return not (base.anchored(size) or size == base.design.size)


def _related(base: Layout, shown: Layout, index: int, size: Size, box: Box) -> set[int]:
    """The views that the person may have placed it by."""
    boxes, container = list(shown.boxes(*size).values()), base.scene.parent[index]
    siblings = [view for view in base.scene.children[container] if view != index]
    related = {container}.union(*(base.constraint(size, index, axis).targets for axis in Axis))
    if not base.anchored(size):  # In a flow, it follows the nearest view above it.
        above = (view for view in siblings if boxes[view][1] < boxes[view][3] <= box[1])
        related.add(max(above, key=lambda view: boxes[view][3], default=container))
    for edge in range(4):
        related.add(next((v for v in siblings if boxes[v][edge] == box[edge]), container))
    return {view for view in (*related, *line_head(base, index, size, box)) if view >= 0}


def dragged(base: Layout, shown: Layout, view: str, size: Size, box: Box) -> Fixed | Changed | None:
    before = shown.boxes(*size)[base.design.view(view).id]
    axes = tuple(axis for axis in Axis if box[axis::2] != before[axis::2])
    if axes and _has_settings(base, size):
        meant = meanings(base, shown, view, size, box, axes, is_rough=True)[0]
        if meant.assignments and meant.miss <= _NEAR_DP:
            return Changed(view, size, meant.assignments)
    return fixed(base, shown, view, size, box, axes) if axes else None


def changed(
    page: UneditedPage, shown: Layout, part: str, setting: AnySetting, size: Size
) -> Changed:
    if not (targets := page.targets(page.around(part), setting, shown, size)):
        words = setting.words(Axis.X)
        raise InputError(f"{part!r} can't {words}. Select a part around it or inside it.")
    return Changed(part, size, tuple(Assignment(each, setting) for each in targets))


def revealed(page: UneditedPage, shown: Layout, view: str, size: Size) -> Changed:
    parts, means = page.likeness.parts.on(lowered(shown).tree), []
    for part in page.around(view):
        props = parts.nodes[part].at(size)
        if not props.visible:
            means.append(Assignment(part, Show(True)))
        if props.arrange is Arrange.MENU:
            means.append(Assignment(part, Rearrange("no menu")))
    return Changed(view, size, tuple(means) or (Assignment(view, Show(True)),))


def repeated(page: UneditedPage, shown: Layout, fix: Fixed | Changed, view: str) -> Fixed | Changed:
    """The same fix of another view: its settings, or else the same move of its edges."""
    if isinstance(fix, Fixed) and not fix.means:
        before = shown.boxes(*fix.size)[page.design.view(view).id]
        box = [now + to - was for now, to, was in zip(before, fix.box, fix.before, strict=True)]
        return fixed(page.base, shown, view, fix.size, checked_box(view, box), fix.axes)
    around, means = page.around(view), list[Assignment]()
    for each in fix.means or ():
        group = each.part.removeprefix(view_of(each.part, page.design)).rstrip("0123456789")
        like = (part for part in around if group and part.rstrip("0123456789").endswith(group))
        means += changed(page, shown, next(like, view), each.setting, fix.size).means
    return Changed(view, fix.size, tuple(means))


def moved(layout: Layout, old: int, new: int) -> Moved:
    widths, home = sorted({width for width, _ in layout.bands}), layout.design.size[0]
    density = layout.design.density
    if old not in widths[1:]:
        listed = ", ".join(dp(width, density) for width in widths[1:]) or "no width"
        raise InputError(f"{dp(old, density)} dp is no breakpoint. It changes at {listed}.")
    low = max(each for each in (*widths, home) if each < old)
    high = min((each for each in (*widths, home + 1) if each > old), default=10 * old)
    if not low < new < high:
        raise InputError(
            f"that breakpoint can move between {dp(low, density)} and {dp(high, density)} dp, "
            "where it meets another or the design's width."
        )
    return Moved(old, new)
