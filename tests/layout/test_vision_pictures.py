import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from layout import InputError
from layout.read.image import density
from layout.read.image.picture import decode
from tests.pictures import encoded, settings_list

PIXELS = settings_list()[0].pixels
SCREEN = Image.fromarray(PIXELS)


def difference(data, expected=PIXELS):
    return np.abs(decode(data).astype(int) - expected).mean()


@pytest.mark.parametrize(
    ("form", "mode"),
    [("png", "RGB"), ("png", "P"), ("jpeg", "RGB"), ("jpeg", "CMYK"), ("webp", "RGBA")],
)
def test_formats_give_the_same_pixels(form, mode):
    assert difference(encoded(SCREEN.convert(mode), form, quality=95)) < 2


@pytest.mark.parametrize("form", ["png", "jpeg", "webp"])
def test_exif_turns_the_image_upright(form):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert difference(encoded(SCREEN.rotate(90, expand=True), form, exif=exif, quality=95)) < 2


def test_grey_of_8_and_16_bits():
    grey = np.asarray(SCREEN.convert("L"))
    for levels in (grey, grey.astype(np.uint16) * 257):
        assert difference(encoded(Image.fromarray(levels)), grey[..., None]) == 0


@pytest.mark.parametrize(("ink", "ground"), [(0, 255), (255, 32)])
def test_a_transparent_image_lies_on_a_colour_that_shows_it(ink, ground):
    image = Image.new("LA", SCREEN.size, ink)
    image.putalpha(SCREEN.convert("L").point(lambda level: 255 * (level < 128)))
    pixels = decode(encoded(image))
    assert (pixels[0, 0, 0], pixels[82, 28, 0]) == (ground, ink)


def test_a_colour_profile_is_applied():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"xXYZ").replace(b"bXYZ", b"rXYZ").replace(b"xXYZ", b"bXYZ")
    assert difference(encoded(SCREEN, icc_profile=swapped), PIXELS[..., ::-1]) < 0.5
    assert difference(encoded(SCREEN, icc_profile=profile[:200])) == 0


def claiming(width, height):
    data = encoded(SCREEN)
    header = data[12:16] + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (encoded(Image.new("RGB", (400, 400), "teal")), "blank"),
        (encoded(Image.new("RGBA", (400, 400))), "blank"),
        (encoded(SCREEN)[:2000], "damaged"),
        (encoded(SCREEN, "jpeg")[:3000], "damaged"),
        (encoded(SCREEN, "webp")[:1000], "damaged"),
        (b"<html>", "not a PNG, JPEG or WebP"),
        (encoded(SCREEN.resize((8, 8))), "only 8x8"),
        (claiming(9000, 9000), "too large at 9000x9000"),
        (claiming(60_000, 60_000), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_image_gets_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)


@pytest.mark.parametrize(
    ("across", "down", "scale"), [(1, 2, 1), (1, 2, 2), (1, 2, 3), (4, 2, 1), (4, 2, 2), (4, 7, 1)]
)
def test_density_follows_from_the_shape_and_the_letters(across, down, scale):
    page = Image.fromarray(np.tile(PIXELS, (down, across, 1)))
    assert (
        density.guess(np.asarray(page.resize((page.width * scale, page.height * scale)))) == scale
    )
