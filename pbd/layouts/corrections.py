"""Corrections of the design itself: a view's words or kind, and what is grouped."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from layout import Design, InputError, View
from layout.design.scene import Scene
from layout.synthesis.flow.blocks import hull
from pbd.layouts.steps import Corrected, Grouped

KINDS = ("text", "button", "input", "toggle", "image", "card", "list", "bar", "container")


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
    return replace(design, views=tuple(view if v.id == view.id else v for v in design.views))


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
