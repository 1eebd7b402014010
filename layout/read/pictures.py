"""Pictures from design files, as a style holds them."""

from __future__ import annotations

import base64
import io
import re

from PIL import Image

_LONGEST_SIDE = 2560
_HEAVY = 300_000
"""In bytes. A lighter picture is kept as it is."""
_FOR_THE_WEB = ("PNG", "JPEG", "GIF", "WEBP", "AVIF")
_SVG = re.compile(rb"<svg[\s>]")


def data_url(data: bytes, subtype: str) -> str:
    return f"data:image/{subtype};base64,{base64.b64encode(data).decode()}"


def embedded(data: bytes) -> str | None:
    """A data URL that any browser can draw, or None if this is no picture."""
    if _SVG.search(data[:4096]):
        return data_url(data, "svg+xml")
    try:
        with Image.open(io.BytesIO(data), formats=(*_FOR_THE_WEB, "TIFF", "BMP", "ICO")) as image:
            if image.format in _FOR_THE_WEB and len(data) <= _HEAVY:
                return data_url(data, image.format.lower())
            image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            stream = io.BytesIO()
            image.convert("RGBA").save(stream, "WEBP", quality=85, method=1)
            return data_url(stream.getvalue(), "webp")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
