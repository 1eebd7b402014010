"""Labelled, varied copies of screens for the attention model to learn from."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout.base.geometry import Axis, snap
from layout.design import Design, View
from layout.design.scene import Scene
from layout.synthesis.prior.features import Tokens, tokens
from layout.synthesis.prior.responses import PLAIN, ResponseClass, responses
from layout.training.screens import Screen, TrueFrame
from layout.tree.legibility import fullness

MAX_VIEWS = 47


class Sample(NamedTuple):
    tokens: Tokens
    labels: NDArray[np.bool_]
    """The classes that fit the truth, as `[view, axis, class]`. None where it is unknown."""
    responses: NDArray[np.float64]


def sample(screen: Screen) -> Sample:
    scene = Scene(screen.design)
    labels = np.stack([_labels(screen, scene, axis) for axis in Axis], axis=1)
    return Sample(tokens(scene), labels, screen.responses())


def _labels(screen: Screen, scene: Scene, axis: Axis) -> NDArray[np.bool_]:
    growth, moved = screen.growth(axis), screen.movement(axis)
    if not growth.any():
        return np.zeros((len(scene), len(ResponseClass)), dtype=bool)
    table = responses(scene, axis)
    error = np.abs(table[..., None] * growth - moved[:, None]).max(axis=(2, 3)) / scene.density
    error = np.nan_to_num(error, nan=np.inf)
    labels: NDArray[np.bool_] = error <= np.minimum(error.min(axis=1, keepdims=True) + 0.25, 1)
    # Over a few dp of growth many classes look alike. A plain one that fits is taken as meant.
    plain = error[:, : len(PLAIN)] <= 0.5
    labels[plain.any(axis=1)] = False
    labels[:, : len(PLAIN)] |= plain
    rigid = np.abs(moved[:, 0] - moved[:, 1]).max(axis=1) <= scene.density
    unexplained = ~labels.any(axis=1)
    labels[:, ResponseClass.OTHER_RIGID] = unexplained & rigid
    labels[:, ResponseClass.OTHER_ELASTIC] = unexplained & ~rigid
    return labels


def vary(screen: Screen, random: np.random.Generator) -> Screen:
    """The same layout as another design might show it."""
    if random.random() < 0.5 or len(screen.design.views) > MAX_VIEWS:
        screen = _thinned(screen, random)
    if random.random() < 0.2:
        screen = _without_bars(screen)
    if random.random() < 0.3:
        screen = _resized(screen, random)
    if random.random() < 0.15:
        screen = _mirrored(screen)
    return _relabelled(screen, random)


def _rebuilt(screen: Screen, frames: list[TrueFrame], views: tuple[View, ...]) -> Screen:
    drawn, *others = frames
    views = tuple(replace(view, box=box) for view, box in zip(views, drawn.boxes, strict=True))
    return Screen(Design(drawn.size, views, screen.design.density), tuple(others), screen.record)


def _all_frames(screen: Screen) -> list[TrueFrame]:
    return [TrueFrame(screen.design.size, tuple(screen.design.boxes().values())), *screen.frames]


def _only(screen: Screen, kept: list[int]) -> Screen:
    frames = [TrueFrame(f.size, tuple(f.boxes[view] for view in kept)) for f in _all_frames(screen)]
    return _rebuilt(screen, frames, tuple(screen.design.views[view] for view in kept))


def _thinned(screen: Screen, random: np.random.Generator) -> Screen:
    count = len(screen.design.views)
    kept = min(MAX_VIEWS, max(1, round(count * random.uniform(0.65, 1))))
    if count > MAX_VIEWS:
        # A band of the screen keeps more of its structure than a scatter would.
        boxes = np.array([view.box for view in screen.design.views])
        y = random.uniform(0, screen.design.size[1])
        distance = np.maximum(boxes[:, 1] - y, y - boxes[:, 3])
        return _only(screen, sorted(distance.argsort()[:kept].tolist()))
    return _only(screen, sorted(random.permutation(count)[:kept].tolist()))


def _without_bars(screen: Screen) -> Screen:
    """Cut off thin full-width strips at the top and bottom, as designs leave out system bars."""
    (width, height), density = screen.design.size, screen.design.density
    boxes = [view.box for view in screen.design.views]
    strips = [b for b in boxes if (b[0], b[2]) == (0, width) and b[3] - b[1] <= 48 * density]
    top = min((b[3] for b in strips if b[1] == 0), default=0)
    bottom = min((height - b[1] for b in strips if b[3] == height), default=0)
    kept = [i for i, b in enumerate(boxes) if b[1] >= top and b[3] <= height - bottom]
    if not kept or min(frame.size[1] for frame in _all_frames(screen)) <= top + bottom:
        return screen
    screen = _only(screen, kept)
    frames = [
        TrueFrame(
            (frame.size[0], frame.size[1] - top - bottom),
            tuple((a, b - top, c, d - top) for a, b, c, d in frame.boxes),
        )
        for frame in _all_frames(screen)
    ]
    return _rebuilt(screen, frames, screen.design.views)


def _resized(screen: Screen, random: np.random.Generator) -> Screen:
    """Draw the design on a larger screen, by carrying on each edge's response."""
    widest = 60 if random.random() < 0.8 else 900
    slopes = screen.responses()
    extra = random.integers(0, [widest // 2, 160]) * 2 * screen.design.density
    extra = np.where(np.isnan(slopes[0, :, 0]), 0, extra).round()
    shift = (np.nan_to_num(slopes) * extra[:, None]).transpose(0, 2, 1).reshape(-1, 4).round()
    frames = []
    for frame in _all_frames(screen):
        boxes = (np.array(frame.boxes) + shift).astype(int)
        if (boxes[:, 2:] < boxes[:, :2]).any():
            return screen
        size = (frame.size[0] + int(extra[0]), frame.size[1] + int(extra[1]))
        frames.append(TrueFrame(size, tuple(map(tuple, boxes.tolist()))))
    return _rebuilt(screen, frames, screen.design.views)


def _mirrored(screen: Screen) -> Screen:
    frames = [
        TrueFrame(f.size, tuple((f.size[0] - c, b, f.size[0] - a, d) for a, b, c, d in f.boxes))
        for f in _all_frames(screen)
    ]
    return _rebuilt(screen, frames, screen.design.views)


def _relabelled(screen: Screen, random: np.random.Generator) -> Screen:
    """Hide or supply kinds and text, so that the model works with and without them."""
    design = screen.design
    has_kinds = any(view.kind for view in design.views)
    if random.random() < (0.3 if has_kinds else 0.75):
        views = [replace(view, kind=None, text=None) for view in design.views]
    else:
        views = list(design.views) if has_kinds else _kinds_from_shapes(design)
        if not any(view.text for view in views) and random.random() < 0.5:
            slopes = screen.responses()[:, Axis.X]
            views = [
                _with_filler(view, design.density, end - start > 0.1, random)
                for view, (start, end) in zip(views, slopes, strict=True)
            ]
    return replace(screen, design=replace(design, views=tuple(views)))


def _kinds_from_shapes(design: Design) -> list[View]:
    scene = Scene(design)
    views = []
    for index, view in enumerate(design.views):
        left, top, right, bottom = (edge / design.density for edge in view.box)
        width, height = right - left, bottom - top
        if scene.children[index]:
            kind = "container"
        elif abs(width - height) <= 0.2 * height or height > 80:
            kind = "image"
        else:
            kind = "text" if height < 36 else "button"
        views.append(replace(view, kind=kind))
    return views


def _with_filler(view: View, density: float, stretches: bool, random: np.random.Generator) -> View:
    """Stand-in text. A label of fixed width usually hugs its text; a stretched one need not."""
    if view.kind not in ("text", "button", "input"):
        return view
    hugs = view.kind == "text" and not stretches and random.random() < 0.85
    wanted = random.uniform(0.8, 1.2) if hugs else random.uniform(0.1, 1.0)
    if stretches and random.random() < 0.2:
        wanted = 1.5
    left, top, right, bottom = (edge / density for edge in view.box)
    each = fullness("n", right - left, max(bottom - top, 8))
    return replace(view, text="n" * max(1, snap(wanted / each)))
