"""From the layers of a design tool to a design."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from statistics import median

from layout.base.errors import InputError
from layout.base.names import slug
from layout.base.notes import Notes
from layout.design import Design, Intent
from layout.read import pictures
from layout.read.layers import Layer, Rect, common, to_design
from layout.read.tidying import tidied

UNKNOWN_LAYER = "Layers of a type that pbd does not know are drawn as plain boxes: {}."

_NO_FONTS = (
    "The file names fonts but does not hold them: {}. Where they are not installed, another stands "
    "in; add them to your site or app."
)
_EVERYWHERE = ("arial", "helvetica", "georgia", "verdana", "times new roman", "courier new")
_SCALES = {640: 2, 720: 2, 750: 2, 828: 2, 1080: 3, 1125: 3, 1170: 3, 1179: 3, 1242: 3, 1284: 3}
_BUTTON_WORDS = {"button", "btn", "cta"}
_BUTTON_DP = 72


def design_of(root: Layer, density: float | None, notes: Notes) -> Design:
    if not common(root.rect, root.rect):
        raise InputError(f"the frame {root.name!r} has no size. Choose another with --frame.")
    root.is_screen, root.is_group, root.intent = True, False, Intent()
    root.link = root.target = None
    root.children = tidied(root, root.rect)
    root.style = root.style.but(radius=0, clips=False, shadows=(), drop_shadows=(), oval=False)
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
    return to_design(root, density, notes, root.name.strip() or None)


def is_oblong(rect: Rect) -> bool:
    return abs((rect[2] - rect[0]) - (rect[3] - rect[1])) > 1


def _has_ratio(rect: Rect, ratio: float) -> bool:
    return math.isclose(rect[2] - rect[0], ratio * (rect[3] - rect[1]), rel_tol=0.15)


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
