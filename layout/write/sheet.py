"""A picture of the layout on all its devices, with robustness problems outlined."""

from __future__ import annotations

import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from layout.base.devices import Device
from layout.design.style import MISSING_PICTURE
from layout.model import Layout
from layout.tree import legibility
from layout.tree.nodes import Arrange
from layout.write.views import shown_kind

_FILLS = {
    "button": "#4f46b5",
    "image": MISSING_PICTURE,
    "input": "#f1f0f7",
    "toggle": "#b7dfc9",
    "card": "#f4f2fa",
    "bar": "#eceaf6",
}
_INK, _FAINT, _WARNING, _PAPER = "#1d1b20", "#d9d7e2", "#d93025", "#e9e8ee"
_GAP, _LONGEST_SIDE = 32, 2400


def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    stream = io.BytesIO()
    sheet(layout).save(stream, "PNG")
    return {path: stream.getvalue()}


def sheet(layout: Layout) -> Image.Image:
    devices = [Device("design", layout.design.size), *layout.devices]
    longest = max(max(layout.page(*device.size)) for device in devices)
    scale = min(1 / layout.design.density, _LONGEST_SIDE / longest)
    pictures = [_screen(layout, device, scale) for device in devices]
    width = sum(picture.width + _GAP for picture in pictures) + _GAP
    image = Image.new(
        "RGB", (width, max(picture.height for picture in pictures) + 3 * _GAP), _PAPER
    )
    draw, left = ImageDraw.Draw(image), _GAP
    for device, picture in zip(devices, pictures, strict=True):
        size = "x".join(str(round(side / layout.design.density)) for side in device.size)
        caption = size if device.name == size else f"{device.name}  {size}"
        draw.text((left, _GAP), caption, _INK, ImageFont.load_default(16))
        image.paste(picture, (left, 2 * _GAP))
        left += picture.width + _GAP
    return image


def _screen(layout: Layout, device: Device, scale: float) -> Image.Image:
    width, height = (max(1, round(side * scale)) for side in layout.page(*device.size))
    image = Image.new("RGB", (width, height), "white")
    draw, boxes = ImageDraw.Draw(image, "RGBA"), layout.boxes(*device.size)
    troubled = {
        problem.view for problem in layout.problems if problem.device == device and problem.visible
    }
    per_dp = scale * layout.design.density
    hidden = layout.hidden(*device.size)
    for view in (layout.design.views[index] for index in layout.scene.order):
        if view.id in hidden:
            continue
        left, top, right, bottom = (
            min(max(edge * scale, -_LONGEST_SIDE), 2 * _LONGEST_SIDE) for edge in boxes[view.id]
        )
        kind, outline = shown_kind(view), _WARNING if view.id in troubled else _FAINT
        style, fill = view.style, _FILLS.get(kind or "")
        if style:
            graded = style.gradient and style.gradient.stops[0][1]
            fill = style.background or graded or (_FILLS["image"] if kind == "image" else None)
        draw.rectangle((left, top, right, bottom), fill, outline)
        fit = view.text and legibility.fit(
            view.text, (right - left) / per_dp, (bottom - top) / per_dp, scale=0.9
        )
        if fit and fit.font_size * per_dp >= 4:
            centred = kind == "button"
            draw.multiline_text(
                ((left + right) / 2 if centred else left + 1, (top + bottom) / 2),
                "\n".join(fit.lines),
                (style and style.color) or ("white" if centred else _INK),
                ImageFont.load_default(fit.font_size * per_dp),
                anchor="mm" if centred else "lm",
                spacing=1,
            )
    for frame in layout.solved(device.size).frames.values():
        if frame.props.arrange is Arrange.MENU:
            (left, right), (top, bottom) = frame.span(0), frame.span(1)
            for share in (0.35, 0.5, 0.65):
                y, inset = (top + share * (bottom - top)) * scale, (right - left) / 4
                draw.line(((left + inset) * scale, y, (right - inset) * scale, y), _INK)
    if height > (fold := round(device.size[1] * scale)):  # Below this line, the page scrolls.
        for x in range(0, width, 12):
            draw.line((x, fold, x + 6, fold), _INK)
    return image
