"""Screenshots and photographed sketches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from layout.design import Design
from layout.extras import need

if TYPE_CHECKING:
    from layout.vision.source import Source

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def source(data: bytes, density: float | None = None, *, sketch: bool = False) -> Source:
    need("vision", "cv2", "rapidocr")
    from layout.vision.picture import decode
    from layout.vision.source import Source

    return Source(decode(data), sketch, density)


def read(data: bytes, density: float | None = None, *, sketch: bool = False) -> Design:
    image = source(data, density, sketch=sketch)
    return image.design(image.detect())
