"""The screens that a layout is tried on."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from layout.base.errors import InputError
from layout.base.geometry import Size, snap

PRESETS: dict[str, Size] = {
    "small-phone": (320, 568),
    "compact-phone": (360, 640),
    "phone": (412, 915),
    "phone-landscape": (915, 412),
    "foldable": (673, 841),
    "small-tablet": (600, 960),
    "tablet": (800, 1280),
    "tablet-landscape": (1280, 800),
    "laptop": (1366, 768),
    "desktop": (1440, 900),
    "wide-desktop": (1920, 1080),
}
"""In dp."""

DEFAULTS = ("small-phone", "phone", "small-tablet", "tablet")
DESKTOP_DEFAULTS = ("compact-phone", "tablet", "1024x768", "laptop", "wide-desktop")
MAX_DP = 10_000

_DESKTOP_DP = 1000
_CLASSES_DP = (600, 1024)
"""Where tablets and laptops begin."""
_BREAKPOINTS = (600, 840, 480, 400, 720, 360, 1200, 1600)


class Device(NamedTuple):
    name: str
    size: Size
    """In the design's px."""


def device(spec: str, density: float = 1) -> Device:
    """A preset, or `WxH` in dp."""
    name = re.sub(r"[\s_]+", "-", spec.strip().lower())
    written = re.fullmatch(r"(\d{1,9})-?[x\N{MULTIPLICATION SIGN}]-?(\d{1,9})-?(?:dp)?", name)
    size = (int(written[1]), int(written[2])) if written else PRESETS.get(name, (0, 0))
    if not all(0 < side <= MAX_DP for side in size):
        raise InputError(
            f"{spec!r} is not a device. Give WxH in dp, up to {MAX_DP:,} a side, "
            f"or one of {', '.join(PRESETS)}."
        )
    return named((max(1, snap(size[0] * density)), max(1, snap(size[1] * density))), density)


def defaults(size: Size, density: float) -> tuple[str, ...]:
    """The devices that suit a design of this size."""
    return DESKTOP_DEFAULTS if size[0] >= _DESKTOP_DP * density else DEFAULTS


def named(size: Size, density: float) -> Device:
    in_dp = snap(size[0] / density), snap(size[1] / density)
    preset = next((name for name, known in PRESETS.items() if known == in_dp), None)
    return Device(preset or f"{in_dp[0]}x{in_dp[1]}", size)


def breakpoint_between(low: int, high: int, density: float) -> int:
    """The most conventional threshold in px that `high` reaches and `low` does not."""
    rounded = (high / density // step * step for step in (100, 50, 10, 1))
    thresholds = (snap(value * density) for value in (*_BREAKPOINTS, *rounded))
    return next((threshold for threshold in thresholds if low < threshold <= high), high)


def usual_widths(
    width: int, drawn: int, density: float, apart: Iterable[int] = ()
) -> tuple[int, int | None]:
    """From and up to: the devices that a width stands for, short of `drawn` and those `apart`."""
    cuts = {snap(cut * density) for cut in _CLASSES_DP}
    if width > drawn:
        cuts = {cut for cut in cuts if cut <= width}
    for other in sorted({drawn, *apart} - {width}, key=lambda each: abs(each - width)):
        low, high = sorted((other, width))
        if not any(low < cut <= high for cut in cuts):
            cuts.add(breakpoint_between(low, high, density))
    start = max((cut for cut in cuts if cut <= width), default=0)
    return start, min((cut for cut in cuts if cut > width), default=None)
