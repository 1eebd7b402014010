"""Finding the components of a drawing, in one pass or several."""

from __future__ import annotations

import math
from dataclasses import replace

import cv2
import numpy as np

from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.conventions import checked
from layout.read.image.detection import THRESHOLD, Detection, boxes_of, look, projected
from layout.read.image.paper import Page

PASSES = 1

_SIDES = (300, 380, 470)
"""Handwriting has no fixed size, so a drawing is looked at with the areas of these squares."""
_LONGEST = 1024
_CONFIDENT = 0.5


def detect(page: Page, threshold: float = THRESHOLD, passes: int = PASSES) -> list[Detection]:
    """In the page's px. Each later pass sees only the ink that no confident box covers."""
    ink = page.ink.copy()
    found = _look(ink, threshold)
    for _ in range(passes - 1):
        sure = boxes_of(each for each in found if each.score >= THRESHOLD)
        for left, top, right, bottom in sure.round().astype(int):
            ink[top:bottom, left:right] = 0
        seen = _look(ink, max(threshold, _CONFIDENT))
        new = [each for each in seen if boxes.within(each.box, sure).sum() < 0.3]
        if not new:
            break
        replaced = boxes.iou(boxes_of(found), boxes_of(new)).max(1) > 0.5
        found = [each for each, gone in zip(found, replaced, strict=True) if not gone] + new
    return checked(found, page.ink)


def _look(ink: Array, threshold: float) -> list[Detection]:
    height, width = ink.shape
    views = []
    for side in _SIDES:
        zoom = min(side / math.sqrt(width * height), _LONGEST / max(width, height))
        size = max(round(width * zoom), 1), max(round(height * zoom), 1)
        small = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
        seen = look(np.dstack([255 - small] * 3), min(threshold, 0.1), sketch=True)
        back = boxes.placement(width / size[0], height / size[1])
        views.append(projected(seen, back, (width, height)))
    return [each for each in _pooled(views) if each.score >= threshold]


def _pooled(views: list[list[Detection]]) -> list[Detection]:
    """One detection for each object. The views vote on its class and its box."""
    ranked = sorted(
        ((e, n) for n, view in enumerate(views) for e in view), key=lambda p: -p[0].score
    )
    edges = boxes_of(each for each, _ in ranked)
    waiting, pooled = np.ones(len(ranked), dtype=bool), []
    for number, (first, _) in enumerate(ranked):
        if not waiting[number]:
            continue
        members = np.flatnonzero(waiting & (boxes.iou(first.box, edges)[0] > 0.55))
        waiting[members] = False
        scores: dict[str, Array] = {}
        for each, view in (ranked[member] for member in members):
            own = scores.setdefault(each.label, np.zeros(len(views)))
            own[view] = max(own[view], each.score)
        label = max(scores, key=lambda name: scores[name].sum())
        weights = np.array([ranked[member][0].score ** 2 for member in members])
        score = float(np.sort(scores[label])[-2:].mean())
        pooled.append(
            replace(first, label=label, score=score).at(weights @ edges[members] / weights.sum())
        )
    # A part of a word or of a frame is often seen as a component of its own, and so is the room
    # between two like ones.
    pooled.sort(key=lambda each: -each.score)
    covered = np.tril(boxes.within(boxes_of(pooled), boxes_of(pooled)), -1)
    labels = np.array([each.label for each in pooled])
    by_its_like = (covered * (labels == labels[:, None])).sum(1)
    inside = (covered.max(1, initial=0) > 0.8) | (by_its_like > 0.5)
    return [
        replace(e, score=e.score / (1 + part))
        for e, part in zip(pooled, inside.tolist(), strict=True)
    ]
