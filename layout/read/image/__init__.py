"""Screenshots and photographed sketches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from layout.base.extras import need
from layout.design import Design
from layout.read.frames import Options, chosen

if TYPE_CHECKING:
    from layout.read.image.pipeline import Source

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def source(data: bytes, density: float | None = None, *, sketch: bool = False) -> Source:
    need("vision", "cv2", "rapidocr", "spellchecker")
    from layout.read.image.picture import decode
    from layout.read.image.pipeline import Source

    return Source(decode(data), sketch, density)


def read(
    data: bytes, density: float | None = None, *, sketch: bool = False, frame: str | None = None
) -> Design:
    image = source(data, density, sketch=sketch)
    return chosen(image.frames(), frame).read(Options())
