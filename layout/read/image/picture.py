"""From an image file to upright sRGB pixels."""

from __future__ import annotations

import io
import warnings

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from layout.base.errors import InputError
from layout.read.image.boxes import Array

MAX_PIXELS = 64_000_000
MAX_SIDE = 50_000
MIN_SIDE = 32

_TOO_LARGE = (
    f"the most is {MAX_PIXELS // 10**6} million px, and {MAX_SIDE:,} on a side. "
    "Scale it down, or cut it into screens."
)


def decode(data: bytes) -> Array:
    """`[row, column, channel]`, as a viewer would show the file."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's size limit is above ours.
            image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"])
            _check_size(*image.size)
            pixels = _opaque(_in_srgb(ImageOps.exif_transpose(image)))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"the image is too large: {_TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise InputError("it is not a PNG, JPEG or WebP image. Save it as one.") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"the image is damaged ({error}). Save or export it again.") from None
    if max(high - low for low, high in pixels.getextrema()) < 6:  # type: ignore[misc,unused-ignore]
        raise InputError("the image is blank. Take the screenshot or the photograph again.")
    return np.asarray(pixels)


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise InputError(f"the image is too large at {width}x{height}: {_TOO_LARGE}")
    if min(width, height) < MIN_SIDE:
        raise InputError(
            f"the image is only {width}x{height} px. Give one of at least {MIN_SIDE} px a side."
        )


def _in_srgb(image: Image.Image) -> Image.Image:
    """Screenshots from Apple's devices are in Display P3, and would give other colours."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if profile and profile[16:20] == b"RGB ":
        try:
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), inPlace=True)
        except (OSError, ImageCms.PyCMSError):
            pass  # Viewers, too, show the image without a profile that they can't read.
    return image


def _opaque(image: Image.Image) -> Image.Image:
    """On white, unless all that is drawn is white itself."""
    if image.mode == "RGB":
        return image
    grey, alpha = np.asarray(image.convert("L")), np.asarray(image.getchannel("A"))
    drawn = grey[alpha > 127]
    pale = 0 < drawn.size < grey.size / 2 and np.percentile(drawn, 5) > 200
    ground = Image.new("RGB", image.size, "#202020" if pale else "white")
    ground.paste(image, mask=image)
    return ground
