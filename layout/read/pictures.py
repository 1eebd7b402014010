"""Pictures from design files, as a style holds them."""

from __future__ import annotations

import base64
import io
import math
import re

from PIL import Image, ImageColor, ImageEnhance, ImageOps

_LONGEST_SIDE = 2560
_HEAVY = 300_000
"""In bytes. A lighter picture is kept as it is."""
_FOR_THE_WEB = ("PNG", "JPEG", "GIF", "WEBP", "AVIF")
_READ = (*_FOR_THE_WEB, "TIFF", "BMP", "ICO")
_UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)
_SVG = re.compile(rb"<svg[\s>]")


def data_url(data: bytes, subtype: str) -> str:
    return f"data:image/{subtype};base64,{base64.b64encode(data).decode()}"


def from_svg(source: str) -> str:
    return data_url(source.encode(errors="replace"), "svg+xml")


def embedded(data: bytes) -> str | None:
    """A data URL that any browser can draw, or None if this is no picture."""
    if _SVG.search(data[:4096]):
        return data_url(data, "svg+xml")
    try:
        with Image.open(io.BytesIO(data), formats=_READ) as image:
            if image.format in _FOR_THE_WEB and len(data) <= _HEAVY:
                return data_url(data, image.format.lower())
            return _as_webp(_pixels(image))
    except _UNREADABLE:
        return None


def tinted(picture: str, colour: str) -> str:
    """With the colour over it, where it is not transparent."""
    if (image := _decoded(picture)) is None:
        return picture
    red, green, blue, *alpha = ImageColor.getrgb(colour)
    paint = Image.new("RGBA", image.size, (red, green, blue))
    mixed = Image.blend(image, paint, alpha[0] / 255 if alpha else 1)
    mixed.putalpha(image.getchannel("A"))
    return _as_webp(mixed)


def edited(
    picture: str,
    *,
    crop: tuple[float, ...] | None = None,
    rotation: float = 0,
    opacity: float = 1,
    saturation: float = 1,
) -> str:
    """`crop` is a matrix from shares of the result to shares of the picture, as in SVG."""
    is_whole = crop is None or all(map(_is_near, crop, (1, 0, 0, 1, 0, 0)))
    if (is_whole and not rotation and opacity == saturation == 1) or not (
        image := _decoded(picture)
    ):
        return picture
    if rotation:
        image = image.rotate(-rotation, expand=True)
    if crop and not is_whole:
        image = _cropped(image, crop)
    if saturation != 1:
        image = ImageEnhance.Color(image).enhance(max(0, saturation))
    if opacity < 1:
        image.putalpha(image.getchannel("A").point(lambda alpha: round(alpha * opacity)))
    return _as_webp(image)


def _is_near(a: float, b: float) -> bool:
    return abs(a - b) < 0.002


def _cropped(image: Image.Image, crop: tuple[float, ...]) -> Image.Image:
    a, b, c, d, e, f = (n * side for n, side in zip(crop, image.size * 3, strict=True))
    width, height = (min(_LONGEST_SIDE, max(1, round(math.hypot(*v)))) for v in ((a, b), (c, d)))
    matrix = a / width, c / height, e, b / width, d / height, f
    return image.transform(
        (width, height), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
    )


def size_of(data: bytes) -> tuple[int, int] | None:
    try:
        with Image.open(io.BytesIO(data), formats=_READ) as image:
            return image.size
    except _UNREADABLE:
        return None


def from_pixels(image: Image.Image) -> str:
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return data_url(stream.getvalue(), "png")


def cut_out_ratio(picture: str) -> float | None:
    """Width over height, if it has an outline of its own, as an icon or a logo does."""
    if picture.startswith("data:image/jpeg") or (image := _decoded(picture)) is None:
        return None
    alpha = image.getchannel("A")
    corners = [alpha.getpixel((x, y)) for x in (0, -1) for y in (0, -1)]
    return None if any(corners) else image.width / image.height


def _decoded(picture: str) -> Image.Image | None:
    try:
        data = base64.b64decode(picture.partition(",")[2])
        with Image.open(io.BytesIO(data), formats=_FOR_THE_WEB) as image:
            return _pixels(image)
    except _UNREADABLE:
        return None


def _pixels(image: Image.Image) -> Image.Image:
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return ImageOps.exif_transpose(image).convert("RGBA")


def _as_webp(image: Image.Image) -> str:
    stream = io.BytesIO()
    image.save(stream, "WEBP", quality=85, method=1)
    return data_url(stream.getvalue(), "webp")
