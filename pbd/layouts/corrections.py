"""Corrections of the design itself: a view's words or kind, and what is grouped."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import count

from layout import Axis, Box, Design, InputError, View
from layout.base.geometry import END
from layout.design.scene import Scene
from layout.synthesis.flow.blocks import hull
from layout.tree.fonts import fonts
from layout.tree.text import TextMetrics, sets_text
from pbd.layouts.steps import Corrected, Grouped

KINDS = ("text", "button", "input", "toggle", "image", "card", "list", "bar", "container")

_GAP_DP = 16


def unused_id(design: Design) -> str:
    return next(name for number in count(1) if (name := f"group_{number}") not in design.index)


def edited(design: Design, step: Corrected | Grouped) -> Design:
    if isinstance(step, Corrected):
        return _corrected(design, step)
    return _grouped(design, step) if step.members else _ungrouped(design, step.view)


def _corrected(design: Design, step: Corrected) -> Design:
    view = design.view(step.view)
    if step.kind is not None:
        if step.kind not in KINDS:
            raise InputError(f"{step.kind!r} is no kind of view. Choose from {', '.join(KINDS)}.")
        view = replace(view, kind=step.kind, tag=None)
    if step.text is not None:
        view = replace(view, text=step.text, marks=())
    changed = replace(design, views=tuple(view if v.id == view.id else v for v in design.views))
    return changed if step.text is None else _with_room_for(changed, design.index[view.id])


def _with_room_for(design: Design, index: int) -> Design:
    """Longer words take the free room beside them, and then more lines, as in a design tool."""
    view, scene = design.views[index], Scene(design)
    if not (view.style and view.style.font_size and sets_text(view)):
        return design
    text = TextMetrics(view, view.style.font_size, fonts(design.fonts))
    left, top, right, bottom = view.box
    if text.drawn_lines == 1 and view.style.text_align in (None, "start"):
        after = scene.beside[Axis.X][END][index]
        limit = scene.spans[Axis.X][scene.parent[index]][END]
        limit = limit if after is None else design.views[after].box[0]
        room = limit - round(_GAP_DP * design.density)
        right = max(right, min(room, left + math.ceil(text.unbroken())))
    more = max(0, math.ceil(text.height(text.lines(right - left)) - (bottom - top) - 0.5))
    around = {design.views[each].id for each in scene.ancestors(index)}

    def pushed(other: View) -> Box:
        a, b, c, d = other.box
        return a, b + more * (b >= bottom), c, d + more * (b >= bottom or other.id in around)

    boxes = {each.id: pushed(each) for each in design.views}
    return design.with_boxes(boxes | {view.id: (left, top, right, bottom + more)})


def _grouped(design: Design, step: Grouped) -> Design:
    members = [design.index[design.view(view).id] for view in step.members]
    parents = Scene(design).parent
    if len({parents[view] for view in members}) > 1:
        raise InputError("only views in one container can be grouped. Select siblings.")
    first, views = min(members), list(design.views)
    box = hull(views[view].box for view in members)
    container = View(step.view, box, "container", parent=views[first].parent)
    for view in members:
        views[view] = replace(views[view], parent=container.id)
    return replace(design, views=(*views[:first], container, *views[first:]))


def _ungrouped(design: Design, group: str) -> Design:
    container = design.view(group)
    is_drawn = container.style.paints if container.style else container.kind != "container"
    if is_drawn or container.text or not Scene(design).children[design.index[group]]:
        raise InputError(f"{group!r} is more than a group, and would be lost. Hide it instead.")
    views = (
        replace(view, parent=container.parent, intent=None) if view.parent == group else view
        for view in design.views
        if view is not container
    )
    return replace(design, views=tuple(views))
