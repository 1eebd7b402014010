"""How a picture is laid out for a detector, in training and in use."""

from __future__ import annotations

import numpy as np

from layout.read.image.boxes import Array

STRIDES = (8, 16, 32)
PADDING = 114
"""The grey that fills a screenshot up to a multiple of the largest stride."""


def cells(height: int, width: int) -> tuple[Array, Array]:
    """Each cell's centre and stride, in the order of the detector's outputs."""
    centres, strides = [], []
    for stride in STRIDES:
        ys, xs = np.mgrid[stride // 2 : height : stride, stride // 2 : width : stride]
        centres.append(np.column_stack([xs.ravel(), ys.ravel()]))
        strides.append(np.full(xs.size, stride))
    return np.concatenate(centres, dtype=np.float32), np.concatenate(strides, dtype=np.float32)
