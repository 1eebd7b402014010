"""Measures of a colour, given as `#rrggbb` or `#rrggbbaa`. Its opacity is left aside."""

from __future__ import annotations

import colorsys

_HUES = {15: "red", 42: "orange", 68: "yellow", 160: "green", 195: "teal", 250: "blue"}
_HUES |= {290: "purple", 340: "pink", 361: "red"}


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:7])]


def lightness(colour: str) -> float:
    red, green, blue = _channels(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue


def chroma(colour: str) -> float:
    """From 0 for a grey to 1."""
    return max(_channels(colour)) - min(_channels(colour))


def hue_name(colour: str) -> str:
    red, green, blue = _channels(colour)
    hue, _, saturation = colorsys.rgb_to_hls(red, green, blue)
    if chroma(colour) < 0.04 or saturation < 0.18:
        return "gray"
    return next(name for limit, name in _HUES.items() if 360 * hue < limit)


def contrast(one: str, other: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    dark, light = sorted(map(_luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
