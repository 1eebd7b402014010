"""A picture with its detections drawn on it."""

from __future__ import annotations

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from layout.read.image.detection import Detection
from layout.read.image.pipeline import Source

COLOURS = {
    "text": "#1565c0",
    "image": "#c2185b",
    "button": "#2e7d32",
    "input": "#e65100",
    "toggle": "#6a1b9a",
    "card": "#00838f",
    "bar": "#795548",
    "container": "#827717",
}
"""By kind."""


def annotated(source: Source, found: Sequence[Detection]) -> bytes:
    """A PNG."""
    image = Image.fromarray(source.pixels)
    draw, unit = ImageDraw.Draw(image), max(round(source.density), 1)
    font = ImageFont.load_default(9 * unit)
    for each in found:
        draw.rectangle(each.px, outline=COLOURS[each.kind], width=unit)
    for each in found:
        if each.label != "Text":  # Half of all boxes: their colour says enough.
            corner, caption = (
                (each.px[0], max(each.px[1] - 11 * unit, 0)),
                f"{each.label} {each.score:.0%}",
            )
            draw.rectangle(draw.textbbox(corner, f" {caption} |", font), COLOURS[each.kind])
            draw.text(corner, f" {caption}", "white", font)
    stream = io.BytesIO()
    image.save(stream, "png", compress_level=3)
    return stream.getvalue()
