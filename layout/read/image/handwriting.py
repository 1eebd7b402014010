"""The strokes of a sketch's components, and what is written in them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from layout.base.geometry import Box
from layout.read.image import boxes, ocr, spelling
from layout.read.image.boxes import Array
from layout.read.image.detection import Detection, boxes_of
from layout.read.image.ink import rows_of
from layout.read.image.paper import Page
from layout.read.image.strokes import fitted, strokes_of, unclaimed_frames, unclaimed_words


class Drawn(NamedTuple):
    label: str
    box: Box
    """Around its strokes, where a detection is loose."""
    text: str
    letters: float
    """The height of a line of its writing, or 0."""
    source: int | None = None
    """The position of its detection, if it had one."""
    typed: bool = False


def read(page: Page, found: Sequence[Detection], erased: Array) -> list[Drawn]:
    found = fitted(found, page.ink)
    places = {each: number for number, each in enumerate(found)}
    taken = [*boxes_of(found), *erased]
    found += unclaimed_frames(page.ink > 60, taken)
    missed = unclaimed_words(_without_rules(page.ink, found), taken)
    found += missed
    paragraphs = boxes_of(each for each in found if each.label == "Paragraph")
    found = [
        each
        for each in found
        if each.label != "Label"
        or each.is_stated
        or not (boxes.within(each.box, paragraphs) > 0.8).any()
    ]
    strokes, extents = strokes_of(_without_rules(page.ink, found))
    # Loose boxes overlap, so a stroke goes to the one that holds most of it, or else the smallest.
    shares = boxes.within(extents, boxes_of(found))
    owner = (shares - 1e-3 * boxes.areas(boxes_of(found)) / page.ink.size).argmax(1)
    owner[shares.max(1) < 0.6] = owner[0] = -1

    kept, hulls, pictures = [], [], []
    for number, each in enumerate(found):
        own = np.flatnonzero(owner == number)
        taken = owner[shares[:, number] >= 0.6] >= 0
        if not len(own) and taken.any() and each.text is None:
            continue  # A second box around what another has taken.
        kept.append(each)
        tight = len(own) and boxes.iou(boxes.hull(extents[own]), each.box)[0, 0] > 0.25
        loose = np.clip(each.box, 0, page.ink.shape[::-1] * 2)
        hulls.append(boxes.hull(extents[own] if tight else loose))
        letters = _letters(each, hulls[-1], own, strokes, extents)
        pictures.append(_lines(page, letters, hulls[-1], single=each.label != "Paragraph"))
    said = iter(ocr.handwritten([line for lines in pictures for line in lines]))

    drawn = []
    for each, hull, lines in zip(kept, hulls, pictures, strict=True):
        text = " ".join(next(said) for _ in lines).strip(" _|[]")
        if each.kind == "input" and sum(map(str.isalnum, text)) < 2:  # Scraps of its frame.
            text = ""
        if each in missed and sum(map(str.isalnum, text)) < 3:
            continue
        height = float(np.median([len(line) for line in lines])) if lines else 0
        label = each.label
        if each.kind == "toggle" and not each.is_stated and (whole := _one_word(page, hull, text)):
            label, text = "Label", whole
        text = text if each.text is None else each.text
        drawn.append(Drawn(label, hull, text, height, places.get(each), bool(each.text)))
    return drawn


def _one_word(page: Page, hull: Box, caption: str) -> str | None:
    """The words with their first letter, if that was taken for a box and the rest is no word."""
    left, top, right, bottom = hull
    if not caption or caption[0].isdigit() or not (ink := page.ink[top:bottom, left:right]).size:
        return None
    [(whole, _)] = ocr.printed([ink / 255])
    first, rest = whole.partition(" ")[0], caption.partition(" ")[0]
    is_letter = len(first) > 3 and first.isalpha() and spelling.is_common(first)
    return (
        whole
        if is_letter
        and first.lower() != rest.lower()
        and len(first) >= len(rest)
        and not spelling.is_common(first[1:])
        else None
    )


def _letters(each: Detection, hull: Box, own: Array, strokes: Array, extents: Array) -> Array:
    """A mask over the hull of its writing: without its frame, its mark, its arrow or its rule."""
    left, top, right, bottom = hull
    if each.label == "Image" or not len(own) or left == right or top == bottom:
        return np.zeros((0, 0), bool)
    if each.kind == "toggle":
        own = _without_mark(own, strokes, extents)
    mask = np.isin(strokes[top:bottom, left:right], own).view(np.uint8)
    # The cells of a tab bar share their lines, so none has a frame of its own.
    is_framed = len(own) and boxes.iou(extents[own], hull).max() > 0.5
    if each.kind in ("button", "input") and is_framed:
        # Letters often touch the frame, so it is cut off by its outline and not stroke by stroke.
        if not mask.any():
            return mask > 0
        inner = np.zeros_like(mask)
        cv2.fillConvexPoly(inner, cv2.convexHull(cv2.findNonZero(mask)), 1)
        depth = cv2.distanceTransform(np.pad(inner, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
        mask &= depth > min(0.16 * len(mask), 14)
        if each.label == "ComboBox":
            mask[:, -round(1.15 * len(mask)) :] = 0
    if each.label == "Link":  # Likewise the line under it.
        thick = cv2.dilate(mask, np.ones((5, 1), np.uint8))
        run = np.ones((1, max(min(len(mask), mask.shape[1] // 2), 24) | 1), np.uint8)
        rule = cv2.morphologyEx(thick, cv2.MORPH_OPEN, run, borderValue=0)
        rule[: len(mask) // 2] = 0
        mask &= rule == 0
    _, parts, stats, _ = cv2.connectedComponentsWithStats(mask)
    width, height = stats[:, 2], stats[:, 3]
    flat = (width > 7 * height) & (width > 0.2 * mask.shape[1])
    flat |= (height < 0.2 * height[1:].max(initial=0)) & (stats[:, 1] > 0.8 * len(mask))
    return np.asarray((mask > 0) & ~flat[parts])


def _without_mark(own: Array, strokes: Array, extents: Array) -> Array:
    """The box or the ring is the first stroke, unless only the last is large and hollow."""

    def is_hollow(stroke: int) -> bool:
        left, top, right, bottom = extents[stroke]
        across, down = (right - left) // 3, (bottom - top) // 3
        middle = strokes[top + down : bottom - down, left + across : right - across]
        return bool(across < 1.5 * down and not middle.any())

    first, last = own[extents[own, 0].argmin()], own[extents[own, 2].argmax()]
    shorter = (extents[:, 2:] - extents[:, :2]).min(1)
    trails = is_hollow(last) and not is_hollow(first) and shorter[last] > 0.75 * shorter[first]
    mark = extents[last if trails else first]
    return np.asarray(own[boxes.within(extents[own], mark)[:, 0] < 0.7])


def _without_rules(ink: Array, found: Sequence[Detection]) -> Array:
    """A long line would tie the letters that touch it into one stroke that fits no box."""
    marks = (ink > 60).view(np.uint8)
    thick, run = cv2.dilate(marks, np.ones((5, 1), np.uint8)), max(ink.shape) // 12 | 1
    rules, words = (
        cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones((rows, run), np.uint8), borderValue=0)
        for rows in (1, 13)
    )
    for each in found:
        if each.kind != "text" or each.label == "Paragraph":
            left, top, right, bottom = (max(edge, 0) for edge in each.px)
            words[top:bottom, left:right] = 1
    return np.asarray(marks & (rules <= words))


def _lines(page: Page, letters: Array, hull: Box, *, single: bool) -> list[Array]:
    if letters.sum() < 25:
        return []
    parts, extents = strokes_of(letters)
    marks = np.arange(1, len(extents))
    left, top, right, bottom = boxes.hull(extents[1:])
    tall = bottom - top > 2.2 * np.percentile(extents[1:, 3] - extents[1:, 1], 80)
    darkness = (255 - page.grey[hull[1] : hull[3], hull[0] : hull[2]]) / 255
    lines = []
    for members in rows_of(extents, marks) if tall or not single else [marks.tolist()]:
        left, top, right, bottom = boxes.hull(extents[members])
        near = cv2.dilate(np.isin(parts, members).view(np.uint8), np.ones((3, 3), np.uint8))
        lines.append((darkness * near)[top:bottom, left:right])
    return lines
