"""The detector's loss, with task-aligned assignment (Feng et al., TOOD, 2021) within each plane."""

from __future__ import annotations

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from layout.read.image import grid
from layout.read.image.classes import Plane

_CELLS_PER_OBJECT = 10


@cache
def _cells(height: int, width: int, device: torch.device) -> tuple[Tensor, Tensor]:
    centres, strides = grid.cells(height, width)
    return torch.tensor(centres, device=device), torch.tensor(strides, device=device)


def _overlap(a: Tensor, b: Tensor) -> tuple[Tensor, Tensor]:
    """IoU, and the union's area."""

    def area(start: Tensor, end: Tensor) -> Tensor:
        sides = (end - start).clamp(min=0)
        return sides[..., 0] * sides[..., 1]

    shared = area(torch.maximum(a[..., :2], b[..., :2]), torch.minimum(a[..., 2:], b[..., 2:]))
    union = area(a[..., :2], a[..., 2:]) + area(b[..., :2], b[..., 2:]) - shared + 1e-3
    return shared / union, union


@torch.no_grad()
def _assign(
    logits: Tensor, boxes: Tensor, truth: Tensor, planes: Tensor, size: tuple[int, int]
) -> tuple[Tensor, Tensor]:
    """For each object, its cells and the score that each should give: `[batch, object, k]`."""
    centres, strides = _cells(*size, logits.device)
    wanted, labels = truth[..., None, :4], truth[..., 4].long()
    pictures = torch.arange(len(truth), device=truth.device)[:, None]
    plane = planes[labels]
    iou, _ = _overlap(boxes.transpose(1, 2)[pictures, plane], wanted)
    reach = torch.maximum((wanted[..., 2:] - wanted[..., :2]) / 2, strides[:, None] * 0.6)
    inside = ((centres - (wanted[..., :2] + wanted[..., 2:]) / 2).abs() <= reach).all(-1)
    score = logits.transpose(1, 2)[pictures, labels].sigmoid()
    fit = score.sqrt() * (iou + 1e-3) ** 6 * (inside & (labels >= 0)[..., None])
    fit, cells = fit.topk(_CELLS_PER_OBJECT)
    iou = iou.gather(2, cells) * (fit > 0)

    # A cell that two objects of one plane want goes to the one that it fits better.
    slots = (cells * len(Plane) + plane[..., None]).flatten(1)
    best = iou.new_zeros(len(truth), len(centres) * len(Plane))
    best.scatter_reduce_(1, slots, iou.flatten(1), "amax")
    kept = iou >= best.gather(1, slots).view_as(iou)
    fit, iou = fit * kept, iou * kept
    return cells, fit / fit.amax(2, True).clamp(min=1e-30) * iou.amax(2, True)


def detection_loss(
    logits: Tensor, edges: Tensor, truth: Tensor, planes: Tensor, size: tuple[int, int]
) -> Tensor:
    """`truth` is `[batch, object, (left, top, right, bottom, class)]`, padded with class -1."""
    centres, _ = _cells(*size, logits.device)
    boxes = torch.cat([centres[:, None] - edges[..., :2], centres[:, None] + edges[..., 2:]], -1)
    cells, weight = _assign(logits, boxes, truth, planes, size)
    labels = truth[..., 4].long().clamp(min=0)[..., None]

    targets = torch.zeros_like(logits).flatten(1)
    targets.scatter_reduce_(
        1, (cells * logits.shape[2] + labels).flatten(1), weight.flatten(1), "amax"
    )
    naming = functional.binary_cross_entropy_with_logits(
        logits.flatten(1), targets, reduction="sum"
    )

    slots = (cells * len(Plane) + planes[labels]).flatten(1)[..., None].expand(-1, -1, 4)
    found = boxes.flatten(1, 2).gather(1, slots).view(*cells.shape, 4)
    wanted = truth[..., None, :4]
    iou, union = _overlap(found, wanted)
    sides = torch.maximum(found[..., 2:], wanted[..., 2:]) - torch.minimum(
        found[..., :2], wanted[..., :2]
    )
    hull = torch.maximum(sides[..., 0] * sides[..., 1], union)
    # IoU hardly notices a few px on a long side, but snapping to edges needs them.
    misses = (found - wanted).abs().log1p().mean(-1)
    # Large objects are few, and would be drowned out by the texts and icons on them.
    emphasis = ((wanted[..., 2:] - wanted[..., :2]).prod(-1).sqrt() / 48).clamp(1, 3)
    placing = ((2 - iou - union / hull) * 4 + misses * 0.4) * weight * emphasis
    return (naming + placing.sum()) / weight.sum().clamp(min=1)
