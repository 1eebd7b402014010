"""Muon (Jordan et al., 2024), for convolutions too: torch's own takes only matrices.

It needs fewer pictures than AdamW to reach the same loss, which matters on a CPU.
"""

from __future__ import annotations

import math
from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.9


class Muon:
    def __init__(self, weights: Iterable[Tensor], decay: float) -> None:
        self.decay = decay
        self.momenta = {weight: torch.zeros_like(weight) for weight in weights}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in self.momenta.items():
            if weight.grad is not None:
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                change = _orthogonal(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
                # Scaled to the size of AdamW's steps, so that one rate serves both.
                size = rate * 0.2 * math.sqrt(max(change.shape))
                weight.mul_(1 - rate * self.decay).sub_(change.reshape(weight.shape), alpha=size)
                weight.grad = None


def _orthogonal(matrix: Tensor) -> Tensor:
    """Nearly the closest orthogonal matrix, by Newton-Schulz iteration."""
    tall = matrix.shape[0] > matrix.shape[1]
    x: Tensor = (matrix.T if tall else matrix) / (matrix.norm() + 1e-9)
    for _ in range(4):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x.T if tall else x
