"""Samples as pictures."""

from __future__ import annotations

import base64
import io
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont, ImageOps

from layout.modules.nodes import Subtree
from layout.tree import legibility

_FILLS = {"button": "#4f46b5", "image": "#cfcbe0", "input": "#f1f0f7", "toggle": "#b7dfc9"}
"""For views that have no look of their own."""
_INK, _FAINT, _SHADE = "#1d1b20", "#d9d7e2", "#00000022"
_SMALLEST_TYPE = 4


def draw(image: Image.Image, node: Subtree, left: float, top: float, scale: float) -> None:
    """Paint a subtree with its corner at a point of the image, at `scale` px a dp."""
    look, pen = node.look, ImageDraw.Draw(image, "RGBA")
    width, height = (max(1, round(side * scale)) for side in (node.width, node.height))
    x, y = round(left), round(top)
    box = x, y, x + width - 1, y + height - 1
    radius = min(max(look.radius) * scale, width / 2, height / 2)
    unstyled = look.fill is None and not look.font_size and not look.stroke
    fill = _FILLS.get(look.role) if unstyled else look.fill
    if look.shadow:
        pen.rounded_rectangle((x - 1, y, x + width, y + height + 1), radius, _SHADE)
    if picture := look.picture and _decoded(look.picture):
        fitted = ImageOps.fit(picture, (min(width, image.width), min(height, image.height)))
        image.paste(fitted, (x, y), fitted)
    elif fill or look.shadow:
        pen.rounded_rectangle(box, radius, fill or "white")
    if look.stroke:
        _border(pen, node, box, radius, scale)
    elif look.framed and unstyled and not look.picture:
        pen.rounded_rectangle(box, radius, outline=_FAINT)
    if node.text:
        ink = look.ink or ("white" if look.role == "button" else _INK)
        _words(pen, node, (x, y), scale, ink)
    for child in node.children:
        draw(image, child.node, left + child.x * scale, top + child.y * scale, scale)


def _border(
    pen: ImageDraw.ImageDraw, node: Subtree, box: tuple[int, ...], radius: float, scale: float
) -> None:
    left, top, right, bottom = box
    widths = [max(1, round(each * scale)) if each else 0 for each in node.look.border]
    if all(widths):
        pen.rounded_rectangle(box, radius, outline=node.look.stroke, width=min(widths))
        return
    sides = [
        (left, top, left + widths[0] - 1, bottom),
        (left, top, right, top + widths[1] - 1),
        (right - widths[2] + 1, top, right, bottom),
        (left, bottom - widths[3] + 1, right, bottom),
    ]
    for side, width in zip(sides, widths, strict=True):
        if width:
            pen.rectangle(side, node.look.stroke)


def _words(
    pen: ImageDraw.ImageDraw, node: Subtree, corner: tuple[int, int], scale: float, ink: str
) -> None:
    look = node.look
    room = max(1, node.width - look.padding[0] - look.padding[2])
    fit = legibility.fit(node.text, room, node.height, scale=legibility.TYPICAL)
    size = fit and round(min(fit.font_size, look.font_size or fit.font_size) * scale)
    if fit and size and size >= _SMALLEST_TYPE:
        centred = look.centred or look.role == "button"
        across = node.width / 2 if centred else look.padding[0]
        at = corner[0] + across * scale, corner[1] + node.height * scale / 2
        anchor = "mm" if centred else "lm"
        pen.multiline_text(at, "\n".join(fit.lines), ink, _font(size), anchor, spacing=2)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=256)
def _decoded(picture: str) -> Image.Image | None:
    """None for what Pillow cannot read, such as SVG. That is drawn as a plain box."""
    try:
        with Image.open(io.BytesIO(base64.b64decode(picture.partition(",")[2] + "=="))) as image:
            image.thumbnail((800, 800))
            return image.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
