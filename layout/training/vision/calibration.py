"""Making one threshold right for all classes. Training leaves the rare ones too modest."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from layout.read.image import boxes
from layout.read.image.boxes import Array
from layout.read.image.detection import THRESHOLD, Detection

_PICTURES = 400
_SHIFTS = np.linspace(-0.5, 2, 26)


def shifts(seen: Iterable[tuple[Array, list[Detection]]], names: Sequence[str]) -> list[float]:
    """For each class, what to add to its logit for the best F1 on training pictures."""
    verdicts: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    totals: Counter[str] = Counter()
    for truth, found in islice(seen, _PICTURES):
        labels = np.array([*names, ""])[truth[:, 4].astype(int)]
        totals.update(labels.tolist())
        for each in found:
            overlap = boxes.iou(each.box, truth[:, :4])[0] * (labels == each.label)
            verdicts[each.label].append((each.score, overlap.max() >= 0.5))
            labels[overlap.argmax()] = "" if overlap.max() >= 0.5 else labels[overlap.argmax()]
    return [_best(np.reshape(verdicts[name], (-1, 2)), totals[name]) for name in names]


def _best(verdicts: Array, total: int) -> float:
    scores, right = verdicts.T
    thresholds = 1 / (1 + (1 / THRESHOLD - 1) * np.exp(_SHIFTS))
    kept = scores >= thresholds[:, None]
    f1 = 2 * (kept @ right) / (kept.sum(1) + total + 1)
    # With few examples the peak is a matter of chance, so the middle of the plateau is taken.
    return float(_SHIFTS[f1 >= 0.95 * f1.max()].mean())
