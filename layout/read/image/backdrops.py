"""What lies behind the components: areas of one colour, gradients and pictures."""

from __future__ import annotations

import base64
import io
from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from layout.base.geometry import Box
from layout.design.style import Gradient, Style
from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.plates import commonest, hex_of
from layout.read.image.snapping import rectangles

_FLAT = 6
_WORKING_PX = 60_000


def areas(pixels: Array, found: Array, density: float) -> list[Box]:
    """Rectangles of one colour that hold components and are none themselves, such as a footer."""
    step = max(round(density), 1)
    small = np.ascontiguousarray(pixels[::step, ::step])
    kept = []
    for edges in rectangles(small, calm=2):
        box = boxes.hull(np.minimum(edges * step, pixels.shape[1::-1] * 2))
        holds = boxes.within(found, box)[:, 0]
        whole = boxes.areas(box)[0] > 0.97 * pixels.shape[0] * pixels.shape[1]
        if (holds > 0.9).any() and not whole and boxes.iou(box, found).max() < 0.85:
            kept.append(box)
    return kept


def backdrop(pixels: Array, box: Box, covered: Sequence[Box]) -> Style:
    """The simplest paint that explains a box's px, apart from those that its contents cover."""
    crop, hidden = _shrunk(pixels, box, covered, cv2.INTER_NEAREST)
    if hidden.all():
        return Style(background=hex_of(commonest(crop)))
    colour = commonest(crop[~hidden])
    if (np.abs(crop[~hidden] - colour).max(1) <= _FLAT).mean() > 0.7:
        return Style(background=hex_of(colour))

    places = np.argwhere(~hidden)[:, ::-1] / crop.shape[1::-1] - 0.5
    terms = np.column_stack([places, np.ones(len(places))])
    across, down, middle = fit = np.linalg.lstsq(terms, crop[~hidden], rcond=None)[0]
    if (np.abs(terms @ fit - crop[~hidden]).max(1) <= _FLAT).mean() > 0.8:
        main = max(across, down, key=np.linalg.norm)
        right, lower = (each @ main / max(main @ main, 1e-9) for each in (across, down))
        reach = main * (abs(right) + abs(lower)) / 2
        angle = np.degrees(np.arctan2(right / crop.shape[1], -lower / crop.shape[0]))
        stops = (0, hex_of(middle - reach)), (1, hex_of(middle + reach))
        return Style(gradient=Gradient(stops=stops, angle=round(angle / 5) * 5 % 360))

    # A few flat colours are parts that were not found. As a picture, they would stretch.
    calm = np.abs(np.diff(crop.astype(np.int16), axis=1)).max(2)[~hidden[:, 1:]] <= 1
    shades = np.unique(crop[~hidden] // 8 @ np.array([1024, 32, 1]), return_counts=True)[1]
    if calm.size and calm.mean() > 0.8 and np.sort(shades)[-4:].sum() > 0.85 * shades.sum():
        return Style(background=hex_of(colour))
    return Style(background=hex_of(colour), picture=picture(pixels, box, covered))


def picture(pixels: Array, box: Box, covered: Sequence[Box] = ()) -> str:
    """A box's px as a data URL, with its contents painted out, as they become views."""
    crop = pixels[box[1] : box[3], box[0] : box[2]]
    if covered:
        small, hidden = _shrunk(pixels, box, covered, cv2.INTER_AREA)
        mended = cv2.inpaint(small, hidden.view(np.uint8), 2, cv2.INPAINT_TELEA)
        mask = _mask(box, covered, crop.shape[:2], margin=2)
        crop = np.where(mask[..., None], cv2.resize(mended, crop.shape[1::-1]), crop)
    image = Image.fromarray(crop)
    return _address(image, "png" if image.getcolors(1500) or crop.size < 30_000 else "jpeg")


def icon(pixels: Array, box: Box, ground: Array) -> str:
    """With the colour behind it made transparent, so that it can lie on any other."""
    crop = pixels[box[1] : box[3], box[0] : box[2]].astype(np.float32)
    offsets = crop - ground
    alpha = (np.abs(offsets).max(2, keepdims=True) / 40).clip(0, 1)
    colours = (ground + offsets / np.maximum(alpha, 0.05)).clip(0, 255)
    return _address(
        Image.fromarray(np.dstack([colours, alpha * 255]).round().astype(np.uint8)), "png"
    )


def _address(image: Image.Image, form: str) -> str:
    stream = io.BytesIO()
    image.save(stream, form, quality=90)
    return f"data:image/{form};base64,{base64.b64encode(stream.getvalue()).decode()}"


def _shrunk(pixels: Array, box: Box, covered: Sequence[Box], method: int) -> tuple[Array, Array]:
    crop = pixels[box[1] : box[3], box[0] : box[2]]
    scale = min((3 * _WORKING_PX / crop.size) ** 0.5, 1)
    size = max(round(crop.shape[1] * scale), 1), max(round(crop.shape[0] * scale), 1)
    return cv2.resize(crop, size, interpolation=method), _mask(box, covered, size[::-1], margin=1)


def _mask(box: Box, covered: Sequence[Box], shape: tuple[int, ...], margin: int) -> Array:
    mask = np.zeros(shape, dtype=bool)
    scale = np.array(shape[::-1] * 2) / ((box[2] - box[0], box[3] - box[1]) * 2)
    edges = (boxes.as_boxes(covered) - box[:2] * 2) * scale + (
        -margin,
        -margin,
        margin + 1,
        margin + 1,
    )
    for left, top, right, bottom in edges.clip(0).astype(int):
        mask[top:bottom, left:right] = True
    return mask
