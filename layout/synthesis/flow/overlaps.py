"""Layers that overlap: drawings that scale as one, backdrops, and what lies on top."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from layout.base.geometry import Box
from layout.synthesis.flow.blocks import Block, BlockFacts, area, group, hull, shared
from layout.tree.nodes import Arrange

MAX_UNTANGLED = 160
"""A larger tangle is taken for a drawing."""

_COVERED, _TOUCHED = 0.85, 0.1
_SPECK_DP, _REACH_DP = 20, 24
_BADGE_DP = (140, 72)


def crossings(boxes: Sequence[Box]) -> NDArray[np.bool_]:
    """For each pair, whether they overlap by more than rounding."""
    left, top, right, bottom = np.array(boxes, np.int32).T
    found: NDArray[np.bool_] = (left[:, None] + 2 < right) & (top[:, None] + 2 < bottom)
    found &= found.T
    np.fill_diagonal(found, False)
    return found


def as_drawing(block: Block, parts: Sequence[Block]) -> Block:
    """Make the block one picture of these parts, and of all that is in them."""
    views = [v for part in parts for v in ([part] if part.view is not None else part.outermost())]
    block.arrange, block.items, block.scales = Arrange.COLUMN, [], True
    block.overlays = sorted(views, key=lambda part: part.view or 0)
    for part in block.overlays:
        if not part.scales and (inner := part.outermost()):
            as_drawing(part, inner)
    return block


def drawing(parts: Sequence[Block]) -> Block:
    return as_drawing(Block(hull(part.box for part in parts), role="drawing"), parts)


def is_drawing(container: Block, parts: Sequence[Block], survey: BlockFacts) -> bool:
    """A round badge, or wordless parts that fill it, and overlap or are only specks."""
    view, is_square = (
        survey.view(container),
        abs(container.width - container.height) <= container.width / 10,
    )
    if view and view.style and is_square and 2.2 * min(view.style.radius) >= container.width:
        return container.width > _BADGE_DP[0] * survey.dp and bool(parts)
    if len(parts) < 2 or any(map(survey.words, parts)):
        return False
    if area(hull(part.box for part in parts)) < 0.4 * area(container.box):
        return False
    specks = sum(min(p.width, p.height) < _SPECK_DP * survey.dp for p in parts)
    if len(parts) > 6 and 2 * specks > len(parts) and container.height > 3 * _SPECK_DP * survey.dp:
        return True
    return 2 * int(crossings([part.box for part in parts]).any(axis=1).sum()) > len(parts)


def badges(blocks: Sequence[Block], survey: BlockFacts) -> set[Block]:
    """Small blocks that sit on the edge of a much larger one, or just inside its corner."""
    if not 1 < len(blocks) <= 4 * MAX_UNTANGLED:
        return set()
    reach, (width, height) = _REACH_DP * survey.dp, (side * survey.dp for side in _BADGE_DP)
    found = set()
    for place, other in np.argwhere(crossings([block.box for block in blocks])).tolist():
        own, host = blocks[place], blocks[other]
        is_small = (
            own.width <= (width if survey.is_painted(own) else height / 2) and own.height <= height
        )
        if (
            is_small
            and 8 * area(own.box) <= area(host.box)
            and (survey.words(own) or survey.words(host))
        ):
            insets = [
                (a - b) * (-1 if at > 1 else 1)
                for at, (a, b) in enumerate(zip(own.box, host.box, strict=True))
            ]
            in_corner = max(min(insets[::2]), min(insets[1::2])) <= 0.7 * reach
            if min(insets) >= -reach and (min(insets) < 0 or in_corner) and survey.is_painted(host):
                found.add(own)
    return found


def are_badges(blocks: Sequence[Block], survey: BlockFacts) -> bool:
    """Whether all the words that lie on the largest block are few and small."""
    _, *guests = sorted(blocks, key=lambda block: -area(block.box))
    worded = [guest for guest in guests if survey.words(guest)]
    width, height = (side * survey.dp for side in _BADGE_DP)
    return len(worded) < 3 and all(g.width <= width and g.height <= height for g in worded)


def with_drawings(blocks: Sequence[Block], survey: BlockFacts) -> list[Block]:
    """Shapes that overlap each other become one block, with the specks that lie around them."""
    crossed = crossings([block.box for block in blocks])
    if not crossed.any():
        return list(blocks)
    has_words = np.array([bool(survey.words(block)) for block in blocks])
    is_band = np.array([block.width > 0.9 * survey.design.size[0] for block in blocks])
    is_shape = ~has_words & ~is_band & ~(crossed & has_words).any(axis=1)
    waiting, clusters = is_shape.copy(), []
    for first in np.flatnonzero((crossed & is_shape).any(axis=1) & is_shape):
        if waiting[first]:
            members = reached = np.arange(len(blocks)) == first
            while (reached := crossed[reached].any(axis=0) & is_shape & ~members).any():
                members = members | reached
            waiting &= ~members
            clusters.append([blocks[place] for place in np.flatnonzero(members).tolist()])
    clusters.sort(key=lambda cluster: -area(hull(part.box for part in cluster)))
    rest = [blocks[place] for place in np.flatnonzero(~is_shape).tolist()]
    loose = [*clusters, *([blocks[place]] for place in np.flatnonzero(waiting).tolist())]
    if len(loose) <= MAX_UNTANGLED:
        loose = _gathered(loose, len(clusters), [block.box for block in rest], survey.dp)
    return [*rest, *(drawing(parts) if len(parts) > 1 else parts[0] for parts in loose)]


def _gathered(
    clusters: list[list[Block]], cores: int, others: Sequence[Box], dp: float
) -> list[list[Block]]:
    """Each of the first `cores` takes in the smaller ones near it, unless that covers others."""
    for place, core in enumerate(clusters[:cores]):
        for small in clusters[place + 1 :] * 2 if core else ():
            if small:
                own, theirs = (hull(part.box for part in parts) for parts in (core, small))
                reach = round(min(_REACH_DP * dp, 0.15 * (own[2] - own[0])))
                near = own[0] - reach, own[1] - reach, own[2] + reach, own[3] + reach
                both = hull([own, theirs])
                is_part = shared(own, theirs) or (
                    4 * area(theirs) < area(own) and shared(near, theirs)
                )
                if is_part and all(shared(own, box) or not shared(both, box) for box in others):
                    core += small
                    small.clear()
    return [cluster for cluster in clusters if cluster]


def backdrop(blocks: Sequence[Block], survey: BlockFacts) -> tuple[Block, list[Block]] | None:
    """The largest wordless block on which words lie, with all that is on it. None half on it."""
    for under in sorted((b for b in blocks if not survey.words(b)), key=lambda b: -area(b.box)):
        shares = {
            b: shared(b.box, under.box) / max(1, area(b.box)) for b in blocks if b is not under
        }
        on_it = [block for block, share in shares.items() if share >= _COVERED]
        halfway = (block for block, share in shares.items() if _TOUCHED < share < _COVERED)
        if any(map(survey.words, on_it)) and not any(map(survey.words, halfway)):
            return under, on_it
    return None


def is_mostly_picture(blocks: Sequence[Block], survey: BlockFacts) -> bool:
    """Such as an illustration with a few captions or cards floating on it."""
    box, views = hull(block.box for block in blocks), survey.design.views
    written = sum(area(views[view].box) for block in blocks for view in survey.words(block))
    is_part = box[2] - box[0] <= 0.7 * survey.design.size[0] or survey.is_phone
    worded = sum(bool(survey.words(block)) for block in blocks)
    return is_part and 1 < worded < len(blocks) and written < 0.08 * area(box)


def decoration(blocks: Sequence[Block], survey: BlockFacts) -> Block | None:
    """The wordless block that runs behind the most words."""
    crossed, views = crossings([block.box for block in blocks]), survey.design.views

    def words_crossed(place: int) -> int:
        others = (blocks[other] for other in np.flatnonzero(crossed[place]).tolist())
        bare = (other for other in others if not survey.is_painted(other))
        boxes = (views[view].box for other in bare for view in survey.words(other))
        return sum(shared(box, blocks[place].box) > _TOUCHED * area(box) for box in boxes)

    counts = {b: words_crossed(i) for i, b in enumerate(blocks) if not survey.words(b)}
    return max(
        (b for b in counts if counts[b]), key=lambda b: (counts[b], area(b.box)), default=None
    )


def topmost(blocks: Sequence[Block], survey: BlockFacts) -> Block:
    """The one to lift out of a tangle: a shape that crosses several, or else the smallest."""
    counts = crossings([block.box for block in blocks]).sum(axis=1).tolist()

    def rank(place: int) -> tuple[bool, int, int]:
        block = blocks[place]
        hosts = sum(area(b.box) == shared(b.box, block.box) for b in blocks) - 1
        crosses = 0 if survey.words(block) else counts[place] - hosts
        return counts[place] > 0, crosses * (crosses > 1), -area(block.box)

    return blocks[max(range(len(blocks)), key=rank)]


def attach(overlay: Block, container: Block) -> None:
    """Put an overlay on the smallest part that it lies on, so that the two stay together."""
    host = container
    while host is container or (host.view is None and not host.scales):
        best = max(host.items, key=lambda item: shared(item.box, overlay.box), default=None)
        share = shared(best.box, overlay.box) / max(1, area(overlay.box)) if best else 0
        if not best or share < (0.2 if area(overlay.box) < area(best.box) else 0.6):
            break
        if best.view is not None or best.scales:
            host.items[host.items.index(best)] = best = group(Arrange.COLUMN, [best], "layers")
            host = best
            break
        host = best
        if host.role == "layers":
            break
    host.overlays.append(overlay)


def layers(root: Block) -> dict[int, int]:
    """For the views that overlap their siblings, heights that keep the design's order."""
    found: dict[int, int] = {}
    for container in (b for b in root.walk() if (b is root or b.view is not None) and not b.scales):
        parts = container.outermost()
        if not 1 < len(parts) <= 4 * MAX_UNTANGLED:
            continue
        crossed = crossings([part.box for part in parts])
        if not crossed.any():
            continue
        in_flow = set(_in_flow(container))
        heights: dict[int, int] = defaultdict(int)
        for place in np.flatnonzero(crossed.any(axis=1)).tolist():
            under = [heights[other] for other in np.flatnonzero(crossed[place, :place]).tolist()]
            part = parts[place]
            if part in in_flow:
                heights[place] = max(under, default=-1) + 1
            else:
                heights[place] = max(1, max(under) + 1) if under and max(under) >= 0 else -1
            assert part.view is not None
            found[part.view] = heights[place]
    return found


def _in_flow(block: Block) -> list[Block]:
    """The views that take room in it, and those of the drawings that do."""
    found = []
    for item in block.items:
        found += (
            [item] if item.view is not None else item.overlays if item.scales else _in_flow(item)
        )
    return found
