"""How many px a screenshot has for each dp, judged from its shape and its letters."""

from __future__ import annotations

import math

import cv2
import numpy as np

from layout.read.image.boxes import Array

PHONE_DP = 480
"""No phone is wider."""

_LETTER_DP = 7.7
"""The usual height of the smaller letters on a screen."""
_DESKTOPS = {1: 0, 1.25: 2.5, 1.5: 1.8, 2: 0.4, 3: 4}
"""Each density, with the log of how much rarer it is."""
_PHONES = (1.5, 2, 3, 2.625, 3.5, 4)
_PHONE_WIDTHS = (720, 750, 828, 1080, 1125, 1170, 1179, 1206, 1242, 1284, 1290, 1320)
"""In px. A browser's window seldom has one of them."""


def guess(pixels: Array) -> float:
    height, width = pixels.shape[:2]
    if width <= PHONE_DP:
        return max(width / 360, 0.25) if width < 320 and height > 1.5 * width else 1
    costs = {
        density: rarity + 4 * math.log(max(900 * density / width, width / density / 1920, 1))
        for density, rarity in _DESKTOPS.items()
    }
    if height > 1.3 * width:
        phone = next((d for d in _PHONES if 355 <= width / d <= 442), width / 390)
        costs[phone] = -2 if 1.6 < height / width < 2.3 and width <= 1500 else 0.5
        costs[phone] -= 8 * (width in _PHONE_WIDTHS)
    if letters := _letter_heights(pixels):
        # A few may be the texture of a photograph.
        letter, trust = float(np.percentile(letters, 40)), min(len(letters) / 200, 1)
        for density in costs:
            # A welcome screen has only large letters, but none has only tiny ones.
            error = math.log(letter / density / _LETTER_DP)
            costs[density] += trust * (error / (0.27 if error > 0 else 0.16)) ** 2 / 2
    return min(costs, key=costs.__getitem__)


def of_scaled(pixels: Array) -> float:
    """For a screen that was scaled freely, as in a picture of a device."""
    height, width = pixels.shape[:2]
    letters = _letter_heights(pixels)
    by_letters = float(np.percentile(letters, 40)) / _LETTER_DP if letters else width / 390
    is_phone = height > width and width / by_letters < 1.4 * PHONE_DP
    return max(round(width / 390 if is_phone else by_letters, 2), 0.25)


def _letter_heights(pixels: Array) -> list[int]:
    """Letters are the marks that have the same top and bottom as several others."""
    step = 1 + pixels.shape[1] // 2000
    grey = np.ascontiguousarray(pixels[: 2400 * step : step, ::step, 1])
    around = cv2.blur(grey, (25, 25))
    heights = []
    for contrast in (cv2.subtract(around, grey), cv2.subtract(grey, around)):
        outlines, _ = cv2.findContours(
            (contrast > 45).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        marks = np.array([cv2.boundingRect(each) for each in outlines]).reshape(-1, 4)
        _, top, width, height = marks.T
        lettered = (height >= 5) & (height < 120) & (width < 2 * height) & (width > 0.45 * height)
        rows, counts = np.unique(top[lettered] * 128 + height[lettered], return_counts=True)
        heights += np.repeat(rows % 128, counts * (counts >= 4)).tolist()
    return [step * each for each in heights]
