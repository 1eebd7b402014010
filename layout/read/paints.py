"""How a layer of a design tool is painted, in terms that Figma and Sketch share."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageColor

from layout.base.notes import Notes
from layout.design.style import MISSING_PICTURE, Blend, Gradient, Shadow, colour
from layout.read import pictures
from layout.read.matrices import Matrix, Point

_RASTER_PX = 192


class Solid(NamedTuple):
    colour: str
    blend: Blend | None = None


class GradientPaint(NamedTuple):
    """A gradient. Its points are shares of the layer's box."""

    shape: Literal["linear", "radial", "angular", "diamond"]
    stops: tuple[tuple[float, str], ...]
    start: Point
    end: Point
    side: Point
    """With the other two, it spans the gradient's own axes."""
    blend: Blend | None = None

    @property
    def colour(self) -> str:
        return max((each for _, each in self.stops), key=alpha)

    def axes(self, size: Point) -> Matrix:
        """From the gradient's own space, where it runs from 0 to 1, to px."""
        (x, y), end, side = self.start, self.end, self.side
        own = Matrix(end[0] - x, end[1] - y, side[0] - x, side[1] - y, x, y)
        return Matrix(size[0], 0, 0, size[1]) @ own


class Bitmap(NamedTuple):
    picture: str
    fit: Literal["cover", "contain", "fill"] = "cover"
    tile: Point | None = None
    blend: Blend | None = None

    @property
    def colour(self) -> str:
        return MISSING_PICTURE


Fill = Solid | GradientPaint | Bitmap
Cap = Literal["arrow", "triangle", "bar", "circle", "ring", "square", "frame", "diamond"]


class Stroke(NamedTuple):
    fill: Fill
    widths: tuple[float, float, float, float]
    """Left, top, right and bottom."""
    align: Literal["inside", "center", "outside"] = "center"
    dashes: tuple[float, ...] = ()
    cap: Literal["round", "square"] | None = None
    join: Literal["round", "bevel"] | None = None
    ends: tuple[Cap | None, Cap | None] = (None, None)

    @property
    def overhang(self) -> float:
        """How far it reaches past the outline."""
        share = {"inside": 0, "center": 0.5, "outside": 1}[self.align]
        return max(self.widths) * (3 if any(self.ends) else share)


class Look(NamedTuple):
    """Fills and strokes are from back to front, and shadows from front to back."""

    fills: tuple[Fill, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    shadows: tuple[Shadow, ...] = ()
    opacity: float = 1
    blend: Blend | None = None
    blur: float = 0
    backdrop_blur: float = 0

    @property
    def is_symmetric(self) -> bool:
        """Whether it is the same when it is mirrored or turned."""
        even = all(len(set(stroke.widths)) == 1 for stroke in self.strokes)
        return even and all(isinstance(fill, Solid) for fill in self.fills)


def lost(notes: Notes, what: str, name: str) -> None:
    plain = re.sub("[{}]", "", what)  # It may quote the file.
    notes.add(f"pbd does not draw {plain}: {{}}.", name)


def alpha(hex_colour: str) -> float:
    return int(hex_colour[7:] or "ff", 16) / 255


def over(top: str, bottom: str | None) -> str:
    """The colour that two give, one on the other."""
    if bottom is None:
        return top
    upper, lower = alpha(top), alpha(bottom) * (1 - alpha(top))
    pairs = zip(bytes.fromhex(top[1:7]), bytes.fromhex(bottom[1:7]), strict=True)
    red, green, blue = ((a * upper + b * lower) / 255 / (upper + lower or 1) for a, b in pairs)
    return colour(red, green, blue, upper + lower) or top


def stops(listed: Iterable[tuple[float, str | None]]) -> tuple[tuple[float, str], ...]:
    """In order, and at least two unless there is none."""
    found = sorted(((place, each or "#00000000") for place, each in listed), key=lambda s: s[0])
    return tuple(found * (2 if len(found) == 1 else 1))


def square_to(start: Point, end: Point, size: Point, length: float = 1) -> Point:
    """The `side` of a gradient whose axes are at a right angle in px."""
    width, height = (side or 1 for side in size)
    x, y = (end[0] - start[0]) * width * length, (end[1] - start[1]) * height * length
    return start[0] - y / width, start[1] + x / height


def showing(fills: Iterable[Fill]) -> tuple[Fill, ...]:
    """Without those that an opaque one covers, and with colours that meet mixed into one."""
    kept: list[Fill] = []
    for fill in fills:
        if _is_opaque(fill):
            kept.clear()
        match kept[-1:], fill:
            case [Solid(below, None)], Solid(above, None):
                kept[-1] = Solid(over(above, below))
            case _:
                kept.append(fill)
    return tuple(kept)


def _is_opaque(fill: Fill) -> bool:
    if isinstance(fill, Bitmap):
        covers = fill.fit != "contain" and fill.picture.startswith("data:image/jpeg")
    else:
        colours = (
            [each for _, each in fill.stops] if isinstance(fill, GradientPaint) else [fill.colour]
        )
        covers = min(map(alpha, colours)) == 1
    return covers and not fill.blend


def gradient(ramp: GradientPaint, size: Point) -> Gradient | None:
    """None if CSS has no such gradient."""
    axes, (width, height) = ramp.axes(size), size
    centre = round(ramp.start[0], 3), round(ramp.start[1], 3)
    if ramp.shape == "linear":
        return _linear(ramp, axes, size)
    if ramp.shape == "angular":
        angle = round(math.degrees(math.atan2(axes.a, -axes.b)) % 360, 1)
        return Gradient(stops=_closed(ramp.stops), angle=angle, centre=centre, sweeps=True)
    across, down = math.hypot(axes.a, axes.c), math.hypot(axes.b, axes.d)
    is_slanted = abs(axes.a * axes.b + axes.c * axes.d) > 0.02 * across * down
    if ramp.shape == "diamond" or is_slanted:
        return None
    reach = round(across / (width or 1), 3), round(down / (height or 1), 3)
    return Gradient(stops=ramp.stops, centre=centre, reach=reach)


def _linear(ramp: GradientPaint, axes: Matrix, size: Point) -> Gradient:
    # Its colours run at a right angle to its second axis, which may be slanted to the first.
    x, y = (axes.d, -axes.c) if axes.c or axes.d else (axes.a, axes.b)
    sign = -1 if x * axes.a + y * axes.b < 0 else 1
    turn = math.atan2(sign * x, -sign * y)
    across, down = size[0] * math.sin(turn), -size[1] * math.cos(turn)
    # CSS measures the stops along a line through the centre that just spans the box.
    line = abs(across) + abs(down) or 1
    start, end = (
        0.5 + ((x - 0.5) * across + (y - 0.5) * down) / line for x, y in (ramp.start, ramp.end)
    )
    placed = tuple((round(start + place * (end - start), 3), each) for place, each in ramp.stops)
    return Gradient(stops=placed, angle=round(math.degrees(turn) % 360, 1))


def _closed(ring: tuple[tuple[float, str], ...]) -> tuple[tuple[float, str], ...]:
    """Design tools blend the last colour of an angular gradient back into the first."""
    (first, start), (last, end) = ring[0], ring[-1]
    return ring if last - first > 0.999 else ((last - 1, end), *ring, (first + 1, start))


def rastered(ramp: GradientPaint) -> Bitmap:
    """For the gradients that SVG lacks."""
    shares = (np.arange(_RASTER_PX) + 0.5) / _RASTER_PX
    x, y = np.meshgrid(shares - ramp.start[0], shares - ramp.start[1])
    back = ramp.axes((1, 1)).undone
    along, aside = back.a * x + back.c * y, back.b * x + back.d * y
    if ramp.shape == "angular":
        place, listed = np.arctan2(aside, along) / math.tau % 1, _closed(ramp.stops)
    else:
        place, listed = np.abs(along) + np.abs(aside), ramp.stops
    colours = np.array([ImageColor.getcolor(each, "RGBA") for _, each in listed])
    channels = [np.interp(place, [at for at, _ in listed], each) for each in colours.T]
    image = Image.fromarray(np.stack(channels, axis=-1).round().astype(np.uint8))
    return Bitmap(pictures.from_pixels(image), "fill", blend=ramp.blend)
