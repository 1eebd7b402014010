"""Training on a frozen backbone's features, each of which is used several times."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from layout.trained import session
from layout.training.vision.export import to_onnx
from layout.training.vision.loop import Batch, Batches

_USES = 3
_KEPT = 900
"""Pictures of one size. The features of each take up to 5 MB."""


def quick(backbone: torch.nn.Module) -> Callable[[Tensor], list[Tensor]]:
    """The backbone in ONNX Runtime, which runs it twice as fast as torch does on a CPU."""
    runner = session(to_onnx("backbone", backbone))

    def features_of(pixels: Tensor) -> list[Tensor]:
        levels = (runner.run(None, {"pixels": each[None].contiguous().numpy()}) for each in pixels)
        return [torch.from_numpy(np.concatenate(level)) for level in zip(*levels, strict=True)]

    return features_of


def replayed(
    batches: Batches, features_of: Callable[[Tensor], list[Tensor]], chance: Generator
) -> Iterator[Batch]:
    """Batches of the truth and the features. After each new one come some of earlier pictures."""
    pools: dict[tuple[int, ...], list[tuple[Tensor, ...]]] = defaultdict(list)
    for truth, pixels in batches(chance):
        features = [
            level.to(dtype=torch.half, memory_format=torch.channels_last)
            for level in features_of(torch.as_tensor(pixels))
        ]
        fresh = (torch.as_tensor(truth), *features)
        yield fresh
        pool = pools[pixels.shape]
        pool += zip(*fresh, strict=True)
        while len(pool) > _KEPT:
            pool.pop(int(chance.integers(len(pool))))
        for _ in range(min(_USES - 1, len(pool) // 100)):
            chosen = [pool[number] for number in chance.integers(len(pool), size=len(pixels))]
            truths, *levels = map(list, zip(*chosen, strict=True))
            stacked = (
                torch.stack(level).contiguous(memory_format=torch.channels_last) for level in levels
            )
            yield pad_sequence(truths, batch_first=True, padding_value=-1), *stacked
