"""Rows and cards that repeat. What most of them have, each of them probably has."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from layout.read.image import boxes, ink
from layout.read.image.align import clusters
from layout.read.image.boxes import Array
from layout.read.image.detection import THRESHOLD, Detection, boxes_of

HINT = 0.1
"""The score from which a box is believed, if the rows around it have its like."""

_FEWEST = 3
_MAJORITY = 0.6
_SLACK_DP = 4
_MAX_SERIES = 40


class Slot(NamedTuple):
    """One place in a run of similar rows, such as that of the title."""

    members: list[int]
    """The boxes that fill it."""
    origins: Array
    """For each member, where its row is."""
    gaps: Array
    """The origins of the rows in which it is empty."""


def slots(edges: Array, worded: Array, density: float) -> Iterator[Slot]:
    """Those that most rows of a run fill. A box is in at most one, and long runs choose first."""
    slack = _SLACK_DP * density
    centres = (edges[:, :2] + edges[:, 2:]) / 2
    sides = edges[:, 2:] - edges[:, :2]
    free = np.ones(len(edges), dtype=bool)
    runs = [(run, axis) for axis in (1, 0) for run in _runs(edges, worded, axis, slack)]
    runs.sort(key=lambda pair: (worded[pair[0][0]], -len(pair[0])))
    for run, axis in runs[:_MAX_SERIES]:
        if free[run].mean() < 0.5:
            continue
        pitch = np.diff(centres[run, axis]).min()
        places = _extended(centres[run, axis].tolist(), edges, worded, axis, slack)
        origins = np.zeros((len(places), 4))
        origins[:, axis::2] = places[:, None]
        distances = np.abs(centres[:, axis, None] - places)
        held = np.flatnonzero(
            free & (distances.min(1) < pitch / 2) & (sides[:, axis] <= pitch + slack)
        )
        rows = distances[held].argmin(1)
        alike = _in_one_place(edges[held] - origins[rows], worded[held], slack)
        for first in np.argsort(-alike.sum(1), kind="stable"):
            chosen = np.flatnonzero(alike[first] & free[held])
            filled, once = np.unique(rows[chosen], return_index=True)
            if free[held[first]] and len(filled) >= max(_MAJORITY * len(places), 2):
                members = held[chosen[once]]
                free[members] = False
                yield Slot(members.tolist(), origins[filled], np.delete(origins, filled, 0))


def _runs(edges: Array, worded: Array, axis: int, slack: float) -> Iterator[Array]:
    """Boxes of one size that follow each other along an axis at about one pitch."""
    sides, along = edges[:, 2:] - edges[:, :2], edges[:, axis::2].mean(1)
    # Words differ in length, so they only mark the rows of a list, by their starts.
    lines = np.where(worded, edges[:, 0], edges[:, 1 - axis :: 2].mean(1))
    for sort in (~worded, worded) if axis else (~worded,):
        own = np.flatnonzero(sort)
        for line in (own[each] for each in clusters(lines[own], slack)):
            sizes = np.log(np.where(worded[line], sides[line, 1], sides[line].max(1)) + 2 * slack)
            for members in (line[each] for each in clusters(sizes, 0.3)):
                members = members[np.argsort(along[members])]
                if len(members) >= _FEWEST:
                    gaps = np.diff(along[members])
                    usual = np.median(gaps)
                    odd = np.abs(gaps - usual) > (slack if worded[members[0]] else 0.35 * usual)
                    parts = np.split(members, np.flatnonzero(odd | (gaps < 2 * slack)) + 1)
                    yield from (part for part in parts if len(part) >= _FEWEST)


def _extended(places: list[float], edges: Array, worded: Array, axis: int, slack: float) -> Array:
    """With the rows at either end that lack the box which marks the run, but have the others."""
    along, pitch = edges[:, axis::2].mean(1), float(np.median(np.diff(places)))
    for step in (pitch, -pitch):
        while True:
            end = max(places) if step > 0 else min(places)
            last, beyond = (np.abs(along - at) < pitch / 2 for at in (end, end + step))
            shift = np.tile(np.eye(2)[axis], 2) * step
            both = np.vstack([edges[last] + shift, edges[beyond]])
            alike = _in_one_place(both, np.r_[worded[last], worded[beyond]], slack)
            if alike[: last.sum(), last.sum() :].any(1).sum() < max(last.sum() / 2, 1):
                break
            places.append(end + step)
    return np.sort(places)


def _in_one_place(edges: Array, worded: Array, slack: float) -> Array:
    """Which boxes would lie on each other, if their rows did."""
    lines = np.column_stack([edges[:, 0], edges[:, ::2].mean(1), edges[:, 2]])
    lined_up = (np.abs(lines[:, None] - lines) <= slack).any(2)
    level = (np.abs(edges[:, None, 1::2] - edges[:, 1::2]) <= slack).all(2)
    texts = worded[:, None] & worded
    # Icons differ in shape, and share a centre.
    centres, lengths = (edges[:, :2] + edges[:, 2:]) / 2, (edges[:, 2:] - edges[:, :2]).max(1)
    centred = (np.abs(centres[:, None] - centres) <= slack).all(2)
    centred &= (np.abs(lengths[:, None] - lengths) <= 2 * slack) & (lengths < 10 * slack)
    return np.asarray(np.where(texts, lined_up & level, centred | (boxes.iou(edges, edges) > 0.45)))


def voted(pixels: Array, seen: Sequence[Detection], density: float) -> list[Detection]:
    """The boxes of a slot take its commonest class, and a row that lacks one is looked at again.

    `seen` goes down to scores of `HINT`, and those that find no support keep theirs.
    """
    found = [each for each in seen if each.score >= THRESHOLD]
    hints = [each for each in seen if each.score < THRESHOLD]
    worded = np.array([each.label == "Text" for each in found], dtype=bool)
    for slot in list(slots(boxes_of(found), worded, density)):
        members = [found[number] for number in slot.members]
        label, count = Counter(each.label for each in members).most_common(1)[0]
        if count < _MAJORITY * (len(members) + len(slot.gaps)):
            continue
        agreeing = np.array([each.label == label for each in members])
        usual = np.median((boxes_of(members) - slot.origins)[agreeing], axis=0)
        score = float(np.median([each.score for each in members])) * 0.9
        for number in slot.members:
            if _is_mistakable(found[number], label, density):
                found[number] = replace(found[number], label=label)
        for origin in slot.gaps:
            expected = Detection((0, 0, 0, 0), label, max(score, THRESHOLD)).at(usual + origin)
            if again := _found_again(pixels, expected, found, hints, density):
                found.append(again)
    overlaps = boxes.iou(boxes_of(hints), boxes_of(found))
    labels = np.array([each.label for each in found], dtype=str)
    pairs = zip(hints, overlaps, strict=True)
    return found + [each for each, row in pairs if not (row[labels == each.label] > 0.5).any()]


def _is_mistakable(found: Detection, label: str, density: float) -> bool:
    """Small marks are taken for each other. A caption is not taken for the button around it."""
    small = max(found.box[2] - found.box[0], found.box[3] - found.box[1]) < 64 * density
    return small or replace(found, label=label).plane == found.plane


def _found_again(
    pixels: Array,
    expected: Detection,
    found: list[Detection],
    hints: list[Detection],
    density: float,
) -> Detection | None:
    is_mark = expected.kind in ("text", "image")
    rivals = boxes_of(
        each
        for each in found
        if each.plane == expected.plane or (is_mark and each.kind in ("text", "image", "toggle"))
    )

    def is_free(box: Sequence[float]) -> bool:
        around = boxes.areas(rivals) > 6 * boxes.areas(box)
        shares = np.maximum(boxes.within(box, rivals)[0], boxes.within(rivals, box)[:, 0])
        return not (shares[~around | (expected.label == "Text")] > 0.3).any()

    candidates = [each for each in hints if each.label == expected.label]
    worded = np.full(len(candidates) + 1, expected.label == "Text")
    near = _in_one_place(boxes_of([expected, *candidates]), worded, _SLACK_DP * density)[0, 1:]
    best = max((candidates[at] for at in np.flatnonzero(near)), key=lambda e: e.score, default=None)
    if best and is_free(best.box):
        return expected.at(best.box)
    if expected.label in ("Icon", "Image", "Switch") and is_free(expected.box):
        mark = _mark_at(pixels, expected, density)
        return expected.at(mark) if mark is not None else None
    return None


def _mark_at(pixels: Array, expected: Detection, density: float) -> Array | None:
    """The box of a lone shape on a plain ground, if it is about where one is expected."""
    if not boxes.shared(expected.px, (0, 0, *pixels.shape[1::-1]))[0, 0]:
        return None
    crop, (left, top, _, _) = ink.around(pixels, expected.px, round(1.5 * _SLACK_DP * density))
    marked = np.abs(crop - np.median(ink.rim(crop), axis=0)).max(2) > 24
    x, y, width, height = cv2.boundingRect(marked.view(np.uint8))
    box = np.array([x - 1, y - 1, x + width + 1, y + height + 1]) + np.array([left, top] * 2)
    lone = not ink.rim(marked).any()
    return box if lone and boxes.iou(box, expected.box)[0, 0] > 0.35 else None
