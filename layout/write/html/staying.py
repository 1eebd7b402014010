"""Views that the designer keeps on the screen as the page scrolls."""

from __future__ import annotations

from layout.design import View
from layout.tree.nodes import Node
from layout.write.html import paint
from layout.write.html.looks import Looks
from layout.write.html.paint import Declarations

_IN_FRONT = "100"


def staying(node: Node, placing: Declarations, looks: Looks) -> Declarations:
    """`placing`, changed so that the node stays if it should."""
    parent = looks.parents.get(node)
    if not parent or not (views := _staying(node, looks)) or _staying(parent, looks):
        return placing
    density, page = looks.density, looks.survey.design.size
    left, top = (min(view.box[side] for view in views) for side in (0, 1))
    right, bottom = (page[side] - max(view.box[side + 2] for view in views) for side in (0, 1))
    kept = {name: value for name, value in placing.items() if name not in ("top", "bottom")}
    if all(view.intent and view.intent.stays == "sticky" for view in views):
        edge = {"top": "0"}
    else:
        edge = _nearer(density, top=top, bottom=bottom)
    if placing.get("position") != "absolute":
        return kept | edge | {"position": "sticky", "z-index": _IN_FRONT}
    if parent in looks.parents:  # It was placed on another view, and not on the page.
        kept = {name: value for name, value in kept.items() if name not in ("left", "right")}
        edge |= _nearer(density, left=left, right=right) | {"translate": "none"}
    return kept | edge | {"position": "fixed", "z-index": _IN_FRONT}


def _staying(node: Node, looks: Looks) -> list[View]:
    """Its view if that stays, or else those of a group whose parts all do."""
    if node.view is not None:
        view = looks.views[node.view]
        return [view] if view.intent and view.intent.stays else []
    found = []
    for part in (*node.children, *node.overlays):
        if not (views := _staying(part, looks)):
            return []
        found += views
    return found


def _nearer(density: float, **gaps: int) -> Declarations:
    side = min(gaps, key=gaps.__getitem__)
    return {side: paint.px(max(0, gaps[side]), density)}
