"""Nesting a design tool's layers as a developer would.

Designers stack things where developers nest them: a label lies on a rectangle, and a mask lies
under a photo. Here those become containers, so that little is left to place absolutely.
"""

from __future__ import annotations

from layout.design import Intent, View
from layout.design.style import MISSING_PICTURE
from layout.read.layers import Layer, Rect, common, holds, hull, overlap, snapped
from layout.read.texts import LEADS
from layout.tree.fonts import SANS
from layout.tree.text import TextMetrics

_NEAR = 1.01
_WIDE_FONT = 1.1
_SEARCHED = 64
"""How many layers back to look for the one on which a layer lies."""
_MAX_COMPARED = 640
"""Among more siblings than this, none is compared with all the others."""


def tidied(parent: Layer, window: Rect) -> list[Layer]:
    """The children that can be seen in `window`, nested as they appear to be."""
    children: list[Layer] = []
    for child in _masked(parent.children):
        seen = common(child.rect, window)
        if child.style.clips and not seen:
            continue
        inner = seen if seen and child.style.clips else window
        is_turned = child.style.rotation or child.style.mirrored
        child.children = tidied(child, child.rect if is_turned else inner)
        shows = seen and (child.style.paints or child.text or child.kind)
        if child.children or shows:
            children.append(_simplified(child))
    arranged = any(child.intent.placed in ("row", "column", "wrap") for child in children)
    while children and _absorb(parent, children[0]):
        children[:1] = children[0].children
    if arranged:
        return children
    children = _without_tangled_groups(children)
    for layer in children if len(children) <= _MAX_COMPARED else ():
        if layer.text and not layer.style.rotation:
            _trim(layer, [other.rect for other in children if other is not layer], parent.rect)
    return _nested(children)


def _trim(layer: Layer, others: list[Rect], outer: Rect) -> None:
    """A text's box is often dragged far past its words. Cut off what alone runs into things."""

    def clashes(rect: Rect) -> int:
        crossed = (o for o in others if overlap(rect, o) > 2 and not holds(o, rect, _NEAR))
        return sum(1 for _ in crossed) + (not holds(outer, rect, _NEAR))

    style, (left, top, right, bottom) = layer.style, layer.rect
    if not style.font_size or not clashes(layer.rect):
        return
    wide = style.but(font_family=SANS)
    view = View(
        "", snapped(layer.rect, (0, 0, 0, 0)), text=layer.text, style=wide, marks=layer.marks
    )
    metrics = TextMetrics(view, style.font_size, scale=_WIDE_FONT)
    needed = metrics.unbroken(), metrics.lines(right - left) * metrics.line_height
    spare = max(0, right - left - needed[0]), max(0, bottom - top - needed[1])
    x, y = (LEADS.get(each or "", 0) for each in (style.text_align, style.vertical_align))
    across, down = (
        (left + x * spare[0], right - (1 - x) * spare[0]),
        (top + y * spare[1], bottom - (1 - y) * spare[1]),
    )
    choices = [
        (a[0], d[0], a[1], d[1]) for a in ((left, right), across) for d in ((top, bottom), down)
    ]
    layer.rect = min(choices, key=clashes)


def _masked(layers: list[Layer]) -> list[Layer]:
    """A mask becomes a container for the layers that it cuts."""
    result: list[Layer] = []
    mask = None
    for layer in layers:
        if layer.masks:
            mask, layer.masks, layer.kind = layer, False, None
            layer.style, layer.children = layer.style.but(clips=True), []
            result.append(layer)
        else:
            (mask.children if mask else result).append(layer)
    return result


def _simplified(layer: Layer) -> Layer:
    rects = [child.rect for child in layer.children]
    is_turned = layer.style.rotation or layer.style.mirrored
    if layer.is_group and rects and not (layer.style.paints or is_turned):
        layer.rect = hull(rects)
        if len(rects) == 1 and not layer.style.affects_contents:
            only = layer.children[0]
            only.lead_like(layer)
            if layer.intent != Intent():
                only.intent = layer.intent.but(width=only.intent.width)
            return only
    rounded = any(layer.style.radius) and any(c.style.paints for c in layer.children)
    if layer.style.clips and not rounded and (not rects or holds(layer.rect, hull(rects))):
        layer.style = layer.style.but(clips=False)
    if not layer.children and layer.style.picture and not layer.style.tile:
        layer.kind = "image"
    return layer


def _absorb(parent: Layer, first: Layer) -> bool:
    """Make a shape that fills its container that container's own background, if it can be."""
    own, theirs = parent.style, first.style
    exact = holds(parent.rect, first.rect, _NEAR) and holds(first.rect, parent.rect, _NEAR)
    covers = exact or (own.clips and holds(first.rect, parent.rect, _NEAR))
    is_paint = (theirs.paints or first.kind == "image") and first.text is None
    if not (covers and is_paint) or theirs.affects_contents or (first.children and not exact):
        return False
    shortest = min(first.rect[2] - first.rect[0], first.rect[3] - first.rect[1])
    if parent.is_screen and 4 * max(theirs.radius) > shortest:  # A screen has square corners.
        return False
    if first.intent.stays or (own.border_color and theirs.border_color):
        return False
    if theirs.picture_fit == "contain" or (theirs.clips and first.children):
        return False
    # CSS paints a colour, then a picture, then a gradient.
    if own.gradient or (own.picture and (theirs.picture or theirs.background)):
        return False
    if own.background and len(theirs.background or "") > 7:
        return False
    if own.paints and not own.clips and own.radius != theirs.radius:
        return False
    fields = theirs.model_dump(exclude_defaults=True) | {"clips": own.clips}
    if own.clips and any(own.radius):
        fields["radius"] = own.radius
    parent.style, parent.is_group = own.but(**fields), False
    parent.tokens = (*first.tokens, *(each for each in parent.tokens if each.use not in fields))
    parent.hover = parent.hover or first.hover
    if not parent.is_screen:
        parent.lead_like(first)
    if first.kind == "image" and not theirs.paints:
        parent.style = parent.style.but(background=MISSING_PICTURE)
    return True


def _without_tangled_groups(layers: list[Layer]) -> list[Layer]:
    """A group whose box runs into other layers says nothing about the layout, so it is undone."""
    if len(layers) > _MAX_COMPARED:
        return layers

    def tangled(group: Layer) -> bool:
        others = (o.rect for o in layers if o is not group and not holds(o.rect, group.rect))
        return any(overlap(group.rect, rect) > 2 for rect in others)

    result = []
    for layer in layers:
        bare = layer.is_group and not (layer.style.paints or layer.style.affects_contents)
        bare &= not layer.intent.stays
        parts = layer.children if bare and tangled(layer) else [layer]
        for part in parts:
            part.lead_like(layer)
        result += parts
    return layers if result == layers else _without_tangled_groups(result)


def _nested(layers: list[Layer]) -> list[Layer]:
    """A layer that lies wholly on a painted one moves into it."""
    kept: list[Layer] = []
    guests: dict[Layer, list[Layer]] = {}
    for layer in layers:
        under = (o for o in kept[: -_SEARCHED - 1 : -1] if holds(o.rect, layer.rect, _NEAR))
        host = next(under, None)
        if (
            host
            and _can_host(host)
            and layer.intent.placed != "overlaid"
            and not layer.intent.stays
        ):
            between = kept[kept.index(host) + 1 :]
            if not any(overlap(other.rect, layer.rect) > 2 for other in between):
                guests.setdefault(host, []).append(layer)
                continue
        kept.append(layer)
    for host, moved in guests.items():
        host.children += moved
        while host.children and _absorb(host, host.children[0]):
            host.children[:1] = host.children[0].children
        host.children = _nested(host.children)
        host.kind = None if host.children else host.kind
    return kept


def _can_host(layer: Layer) -> bool:
    arranged = any(child.intent.placed in ("row", "column", "wrap") for child in layer.children)
    shows = layer.style.paints or layer.kind == "image"
    return shows and layer.text is None and not (layer.style.affects_contents or arranged)
