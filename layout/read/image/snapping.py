"""Moving a screenshot's detections onto the shapes in its px. Wide boxes are often far off."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.detection import Detection, boxes_of
from layout.read.image.ink import around, rim
from layout.read.image.plates import commonest

_CALM = 5
_SURE_BAR = 0.6
_LINE_DP = 28
_PLATED = ("button", "input", "card", "bar", "container")


def snapped(pixels: Array, found: Sequence[Detection], density: float) -> list[Detection]:
    """Without those that the px contradict. Boxes that a person drew score 1, and stay."""
    step = max(round(density), 1)
    small = np.ascontiguousarray(pixels[::step, ::step])
    shapes = np.vstack([rectangles(small, _CALM), _notched(small)])
    flats = (shapes * step).clip(0, pixels.shape[1::-1] * 2)
    texts = _joined([each for each in found if each.label == "Text"], density)
    marks = boxes_of([*texts, *(each for each in found if each.label == "Icon")])
    result = [
        each if each.is_stated else each.at(_whole_lines(pixels, each, marks, density))
        for each in texts
    ]
    result = [each if each.is_stated else _uncut(pixels, each, marks, density) for each in result]
    words = boxes_of(result)
    for each in (each for each in found if each.label != "Text"):
        overlap = boxes.iou(each.box, flats)[0]
        on_shape = each.kind in _PLATED and overlap.max(initial=0) > 0.45
        if each.score < 1 and on_shape:
            result.append(each.at(flats[overlap.argmax()]))
        elif each.score == 1 or _is_plausible(pixels, each, words):
            result.append(each)
    return result


def _joined(texts: list[Detection], density: float) -> list[Detection]:
    """A long text is often found in overlapping pieces."""
    joined: list[Detection] = []
    for each in texts:
        while not each.is_stated:
            core = np.array(each.box) + np.array([0, 4, 0, -4]) * density
            touched = np.flatnonzero(boxes.shared(core, boxes_of(joined))[0] > 12 * density**2)
            piece = next((number for number in touched if not joined[number].is_stated), None)
            if piece is None:
                break
            each = each.at(boxes.hull([each.box, joined.pop(piece).box]))
        joined.append(each)
    return joined


def _is_plausible(pixels: Array, found: Detection, words: Array) -> bool:
    """For one that lies on no plain shape. A false panel would paint over what it cuts through."""
    inside = boxes.within(words, found.box)[:, 0]
    if ((inside > 0.25) & (inside < 0.75)).any():
        return False
    if found.label == "UpperTaskBar":
        return (
            found.box[2] - found.box[0] > 0.9 * pixels.shape[1] and found.box[1] < found.box[3] / 3
        )
    if found.kind in ("card", "bar", "container"):
        spans_screen = found.box[2] - found.box[0] > 0.95 * pixels.shape[1]
        return found.kind == "bar" and spans_screen and found.score > _SURE_BAR
    crop, _ = around(pixels, found.px, 0)
    sample = crop[:: len(crop) // 50 + 1, :: crop.shape[1] // 50 + 1]
    is_plain = (np.abs(sample - commonest(sample)).max(2) <= _CALM).mean() > 0.5
    if found.kind == "image":
        return not (is_plain and (inside > 0.5).sum() > 1)
    return bool((inside > 0.5).sum() <= 2)


def rectangles(pixels: Array, calm: int) -> Array:
    """Areas with no step above `calm` between their px, which reach their box's sides."""
    steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    even = cv2.inRange(steps, (0, 0, 0), (calm,) * 3)
    _, parts, stats, _ = cv2.connectedComponentsWithStats(even, connectivity=4)
    found = []
    for part in np.flatnonzero((stats[:, 2] >= 20) & (stats[:, 3] >= 13) & (stats[:, 4] > 120)):
        left, top, width, height, _ = stats[part].tolist()
        own = parts[top : top + height, left : left + width] == part
        sides = [own[:3].any(0), own[-3:].any(0), own[:, :3].any(1), own[:, -3:].any(1)]
        if part and np.mean([side.mean() for side in sides]) >= 0.68:
            found.append((max(left - 1, 0), max(top - 1, 0), left + width, top + height))
    return boxes.as_boxes(found)


def _notched(pixels: Array) -> Array:
    """Outlines with a gap in the top, where a field's label sits. No plain area ends at them."""
    steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(2)
    _, parts, stats, _ = cv2.connectedComponentsWithStats((steps > 3 * _CALM).view(np.uint8))
    found = []
    for part in np.flatnonzero((stats[:, 2] >= 60) & (stats[:, 3] >= 28) & (stats[:, 3] < 200)):
        left, top, width, height, _ = stats[part].tolist()
        own = parts[top : top + height, left : left + width] == part
        lid = int(own[: height // 3].sum(1).argmax())  # The label may touch it, and rise above.
        sides = [own[-3:].any(0), own[lid:, :3].any(1), own[lid:, -3:].any(1)]
        if part and min(side.mean() for side in sides) > 0.7 and 0.15 < own[lid].mean() < 0.92:
            found.append((left, top + lid, left + width - 1, top + height - 1))
    return boxes.as_boxes(found)


def _uncut(pixels: Array, text: Detection, others: Array, density: float) -> Detection:
    """With the rest of a last line that its box cuts through."""
    left, top, right, bottom = text.px
    band = pixels[top : bottom + round(_LINE_DP * density), left:right].astype(np.int16)
    if min(right - left, bottom - top) < 4 or len(band) <= bottom - top:
        return text
    contrast = np.abs(band - commonest(band[: bottom - top : 2, ::4])).max(2)
    inked = (contrast > 0.4 * contrast[: bottom - top].max()).mean(1)[bottom - top - 1 :]
    depth = int(np.argmin(inked > 0))  # Also 0 if no blank row follows.
    rest = (left, bottom, right, bottom + depth)
    is_taken = (boxes.shared(rest, others)[0] > 0) & (boxes.iou(text.box, others)[0] < 0.05)
    if depth < 4 * density or inked[:depth].max() > 0.8 or is_taken.any():
        return text
    return text.at((*text.box[:3], bottom + depth))


def _whole_lines(pixels: Array, text: Detection, others: Array, density: float) -> list[float]:
    """A text's box, carried on sideways over the letters that follow without a break."""
    left, top, right, bottom = text.px
    if min(right - left, bottom - top) < 4:
        return list(text.box)
    band = pixels[top:bottom].astype(np.int16)
    edge = rim(band[:, left:right])
    ground = np.median(edge, axis=0).astype(np.int16)
    if np.percentile(np.abs(edge - ground).max(1), 60) > 12:
        return list(text.box)
    start, end = max(2 * left - right, 0), 2 * right - left
    contrast = np.abs(band[:, start:end] - ground).max(2)
    inked = (contrast > 0.4 * contrast[:, left - start : right - start].max()).mean(0)
    walls = inked > 0.9
    beside = (boxes.shared((0, top + 2, 1e9, bottom - 2), others)[0] > 0) & (
        boxes.iou(text.box, others)[0] < 0.05
    )
    for x0, _, x1, _ in (others[beside] - start).clip(0).astype(int):
        walls[x0:x1] = True

    def reach(columns: range) -> int:
        last = -2
        for taken, column in enumerate(columns):
            if walls[column] or taken - last > min(0.45 * (bottom - top), 10 * density):
                break
            last = taken if inked[column] else last
        return last + 2

    before, after = range(left - start - 1, -1, -1), range(right - start, len(inked))
    return [text.box[0] - reach(before), text.box[1], text.box[2] + reach(after), text.box[3]]
