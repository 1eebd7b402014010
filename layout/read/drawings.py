"""From the layers of a design tool to a design.

Designers stack things where developers nest them: a label lies on a rectangle, and a mask lies
under a photo. Here those become containers, so that little is left to place absolutely.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from statistics import median

from layout.design import Design, Intent, View
from layout.errors import InputError
from layout.names import slug
from layout.read import pictures
from layout.read.layers import Layer, Notes, Rect, common, holds, hull, overlap, snapped, to_design
from layout.structure.lettering import Lettering
from layout.style import MISSING_PICTURE, Gradient, Style
from layout.text import BOLD, advance

UNKNOWN_LAYER = "Layers of a type that pbd does not know are drawn as plain boxes: {}."

_NO_FONTS = (
    "The file names fonts but does not hold them: {}. Where they are not installed, another stands "
    "in; add them to your site or app."
)
_EVERYWHERE = ("arial", "helvetica", "georgia", "verdana", "times new roman", "courier new")
_SCALES = {640: 2, 720: 2, 750: 2, 828: 2, 1080: 3, 1125: 3, 1170: 3, 1179: 3, 1242: 3, 1284: 3}
_BUTTON_WORDS = {"button", "btn", "cta"}
_BUTTON_DP = 72
_NEAR = 1.01
_WIDE_FONT = 1.1
_LEADS = {"center": 0.5, "end": 1}
_SEARCHED = 64
"""How many layers back to look for the one on which a layer lies."""


def design_of(root: Layer, density: float | None, notes: Notes) -> Design:
    if not common(root.rect, root.rect):
        raise InputError(f"the frame {root.name!r} has no size. Choose another with --frame.")
    root.is_group, root.intent = False, Intent()
    root.children = _tidied(root, root.rect)
    root.style = root.style.but(radius=0, clips=False, shadows=())
    root.kind = "container"
    texts = [layer for layer in root.walk() if layer.text and layer.style.font_size]
    for layer in texts:
        if (family := layer.style.font_family) and family.lower() not in _EVERYWHERE:
            notes.add(_NO_FONTS, family)
    density = density or _likely_density(root, texts, notes)
    cut_out_ratio = cache(pictures.cut_out_ratio)
    for layer in list(root.walk())[1:]:
        if _is_button(layer, density):
            layer.kind = "button"
        is_cropped = layer.kind == "image" and layer.style.picture_fit == "cover"
        picture = layer.style.picture if is_cropped else None
        # A photograph may be cropped as its box widens, but an icon may not.
        if picture and (ratio := cut_out_ratio(picture)) and _has_ratio(layer.rect, ratio):
            layer.style = layer.style.but(picture_fit="contain")
    return to_design(root, density, notes)


def _has_ratio(rect: Rect, ratio: float) -> bool:
    return math.isclose(rect[2] - rect[0], ratio * (rect[3] - rect[1]), rel_tol=0.05)


def _likely_density(root: Layer, texts: Sequence[Layer], notes: Notes) -> float:
    width = round(root.rect[2] - root.rect[0])
    scale = _SCALES.get(width, 1)
    if scale == 1 or not texts or median(t.style.font_size or 0 for t in texts) < 11 * scale:
        return 1
    notes.add("{}; give --density if that is wrong.", f"It seems drawn at {scale} px per dp")
    return scale


def _is_button(layer: Layer, density: float) -> bool:
    inner = list(layer.walk())[1:]
    labels = [each for each in inner if each.text]
    small = layer.rect[3] - layer.rect[1] <= _BUTTON_DP * density
    named = not _BUTTON_WORDS.isdisjoint(slug(layer.name).split("_"))
    return named and small and len(labels) <= 1 and 0 < len(inner) <= 4 and layer.kind is None


def _tidied(parent: Layer, window: Rect) -> list[Layer]:
    """The children that can be seen in `window`, nested as they appear to be."""
    children: list[Layer] = []
    for child in _masked(parent.children):
        seen = common(child.rect, window)
        if child.style.clips and not seen:
            continue
        child.children = _tidied(child, seen if seen and child.style.clips else window)
        shows = seen and (child.style.paints or child.text or child.kind)
        if child.children or shows:
            children.append(_simplified(child))
    arranged = any(child.intent.placed in ("row", "column") for child in children)
    while children and _absorb(parent, children[0]):
        children[:1] = children[0].children
    if arranged:
        return children
    children = _without_tangled_groups(children)
    for layer in children if len(children) <= 10 * _SEARCHED else ():
        if layer.text:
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
    view = View(
        "", snapped(layer.rect, (0, 0, 0, 0)), text=layer.text, style=style, marks=layer.marks
    )
    lettering = Lettering(view, 1, style.font_size, _WIDE_FONT)
    spare = max(0, right - left - lettering.unbroken), bottom - top
    spare = spare[0], max(0, spare[1] - lettering.lines(right - left) * lettering.line_height)
    x, y = (_LEADS.get(each or "", 0) for each in (style.text_align, style.vertical_align))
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
    if layer.is_group and rects and not layer.style.paints:
        layer.rect = hull(rects)
        if len(rects) == 1 and layer.style.opacity == 1:
            only = layer.children[0]
            if layer.intent != Intent():
                only.intent = layer.intent.but(width=only.intent.width)
            return only
    rounded = any(layer.style.radius) and any(c.style.paints for c in layer.children)
    if layer.style.clips and not rounded and (not rects or holds(layer.rect, hull(rects))):
        layer.style = layer.style.but(clips=False)
    if not layer.children and layer.style.picture:
        layer.kind = "image"
    return layer


def _absorb(parent: Layer, first: Layer) -> bool:
    """Make a shape that fills its container that container's own background, if it can be."""
    own, theirs = parent.style, first.style
    exact = holds(parent.rect, first.rect, _NEAR) and holds(first.rect, parent.rect, _NEAR)
    covers = exact or (own.clips and holds(first.rect, parent.rect, _NEAR))
    is_paint = (theirs.paints or first.kind == "image") and first.text is None
    if not (covers and is_paint and theirs.opacity == 1) or (first.children and not exact):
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
    if first.kind == "image" and not theirs.paints:
        parent.style = parent.style.but(background=MISSING_PICTURE)
    return True


def _without_tangled_groups(layers: list[Layer]) -> list[Layer]:
    """A group whose box runs into other layers says nothing about the layout, so it is undone."""
    if len(layers) > 10 * _SEARCHED:
        return layers

    def tangled(group: Layer) -> bool:
        others = (o.rect for o in layers if o is not group and not holds(o.rect, group.rect))
        return any(overlap(group.rect, rect) > 2 for rect in others)

    result = []
    for layer in layers:
        bare = layer.is_group and not layer.style.paints and layer.style.opacity == 1
        result += layer.children if bare and tangled(layer) else [layer]
    return layers if result == layers else _without_tangled_groups(result)


def _nested(layers: list[Layer]) -> list[Layer]:
    """A layer that lies wholly on a painted one moves into it."""
    kept: list[Layer] = []
    guests: dict[Layer, list[Layer]] = {}
    for layer in layers:
        under = (o for o in kept[: -_SEARCHED - 1 : -1] if holds(o.rect, layer.rect, _NEAR))
        host = next(under, None)
        if host and _can_host(host) and layer.intent.placed != "overlaid":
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
    arranged = any(child.intent.placed in ("row", "column") for child in layer.children)
    shows = layer.style.paints or layer.kind == "image"
    return shows and layer.text is None and layer.style.opacity == 1 and not arranged


def icon(rect: Rect, paths: Iterable[str], margin: float = 0) -> str | None:
    """An SVG picture of paths in page coordinates. `margin` leaves room for their strokes."""
    left, top = rect[0] - margin, rect[1] - margin
    view = f"{left:.7g} {top:.7g} {rect[2] + margin - left:g} {rect[3] + margin - top:g}"
    body = "".join(paths)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" preserveAspectRatio="none">'
        f"{body}</svg>"
    )
    return pictures.data_url(svg.encode(errors="replace"), "svg+xml") if body else None


def path(data: str, **attributes: object) -> str:
    listed = (f' {n.replace("_", "-")}="{escape(str(v))}"' for n, v in attributes.items() if v)
    return f'<path d="{escape(data)}"{"".join(listed)}/>'


def gradient(
    stops: Iterable[tuple[float, str | None]], ends: Sequence[float] | None, rect: Rect
) -> Gradient | None:
    """`ends` are where a linear one starts and stops, as fractions of the box: x, y, x, y."""
    listed = sorted((place, colour or "#00000000") for place, colour in stops)
    if len(listed) < 2:
        return None
    if ends is None:
        return Gradient(stops=tuple(listed))
    width, height = rect[2] - rect[0], rect[3] - rect[1]
    turn = math.atan2((ends[2] - ends[0]) * width, (ends[1] - ends[3]) * height)
    # CSS measures the stops along a line through the centre that just spans the box.
    line = abs(width * math.sin(turn)) + abs(height * math.cos(turn)) or 1
    start, end = (
        0.5 + ((x - 0.5) * width * math.sin(turn) - (y - 0.5) * height * math.cos(turn)) / line
        for x, y in (ends[:2], ends[2:])
    )
    placed = tuple((round(start + place * (end - start), 3), colour) for place, colour in listed)
    return Gradient(stops=placed, angle=round(math.degrees(turn) % 360, 1))


def plain_text(text: str) -> str:
    """With each kind of line break as a newline, and as many characters as before."""
    spaced = text.replace("\r\n", " \n").replace("\t", " ")
    return re.sub("[\r\u2028\u2029\x0b]", "\n", spaced).rstrip()


def refitted(rect: Rect, before: str, after: str, style: Style) -> Rect:
    """The box of a label that hugs its text, once that text has changed."""
    bold, size = (style.font_weight or 0) >= BOLD, style.font_size or 0

    def width(words: str) -> float:
        lines = plain_text(words).split("\n")
        return max(
            sum(size * advance(c, bold) + style.letter_spacing for c in each) for each in lines
        )

    drawn = rect[2] - rect[0]
    growth = width(after) * min(1.2, max(0.8, drawn / max(1, width(before)))) - drawn
    left = rect[0] - growth * _LEADS.get(style.text_align or "", 0)
    return left, rect[1], left + max(0, drawn + growth), rect[3]


def differences(own: Style, usual: Style) -> Style:
    return Style(**{name: value for name, value in own if value != getattr(usual, name)})


def code_points(text: str) -> list[int]:
    """For each UTF-16 offset, which both tools count in, the offset in characters."""
    wide = (place for place, each in enumerate(text) for _ in range(1 + (ord(each) > 0xFFFF)))
    return [*wide, len(text)]
