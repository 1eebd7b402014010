"""The training loop that all vision models share."""

from __future__ import annotations

import copy
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from layout.base.files import write_files
from layout.training.vision.muon import Muon

Batch = tuple[NDArray[Any] | Tensor, ...]
Batches = Callable[[np.random.Generator], Iterator[Batch]]

_WARM_UP_STEPS = 25
_SETTLING = 0.88
"""From here on, batch statistics are frozen: phone and desktop batches have different ones."""
_REPORT_S = 60


@dataclass(frozen=True)
class Recipe:
    minutes: float
    batch: int = 32
    rate: float = 1.5e-3
    workers: int = 0
    """Processes that prepare pictures."""
    seed: int = 0
    refine: bool = False
    """Go on from the shipped model. Its batch statistics are folded in, and stay frozen."""


class _Stream(IterableDataset[Batch]):
    def __init__(self, batches: Batches, seed: int) -> None:
        self.batches, self.seed = batches, seed

    def __iter__(self) -> Iterator[Batch]:
        cv2.setNumThreads(0)
        worker = get_worker_info()
        return self.batches(np.random.default_rng([self.seed, worker.id if worker else 0]))


def resume(model: nn.Module, checkpoint: Path) -> bool:
    if checkpoint.exists():
        model.load_state_dict(load_file(checkpoint))
    return checkpoint.exists()


def fit(
    model: nn.Module,
    batches: Batches,
    loss_of: Callable[..., Tensor],
    recipe: Recipe,
    checkpoint: Path,
    say: Callable[[str], None],
) -> None:
    """Train for a set time, saving a running average of the weights as it goes.

    `loss_of` takes the model and the parts of a batch.
    """
    cuda = torch.cuda.is_available()
    has_bfloat16 = cuda or torch.cpu.get_capabilities().get("avx512_bf16", False)
    torch.set_flush_denormal(True)  # Tiny gradients would slow a CPU several times over.
    stream = _Stream(batches, recipe.seed)
    loader = iter(DataLoader(stream, None, num_workers=recipe.workers, pin_memory=cuda))
    device = torch.device("cuda" if cuda else "cpu")
    model.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    average = copy.deepcopy(model)
    live, averaged = (
        [each.detach() for each in net.parameters() if each.requires_grad]
        + [each for each in net.buffers() if each.is_floating_point()]
        for net in (model, average)
    )
    # Muon takes the large new weights. Pretrained ones and the last layer are better with AdamW.
    weights = {name: each for name, each in model.named_parameters() if each.requires_grad}
    large = {
        name: each
        for name, each in weights.items()
        if each.ndim > 1 and min(each.shape[:2]) > 14 and not name.startswith(("backbone", "heads"))
    }
    muon = Muon(large.values(), decay=0.03)
    rest = {name: each for name, each in weights.items() if name not in large}
    groups = [
        {"params": [rest[name] for name in rest if name.startswith("backbone")], "share": 0.2},
        {"params": [rest[name] for name in rest if not name.startswith("backbone")], "share": 1},
    ]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.01, fused=True)

    start = reported = time.monotonic()
    losses, settled, waited = [], False, 0.0
    for step in range(1, 1 << 62):
        asked = time.monotonic()
        batch = [part.to(device, non_blocking=True) for part in next(loader)]
        waited += time.monotonic() - asked
        progress = min((time.monotonic() - start) / (60 * recipe.minutes), 1)
        if (recipe.refine or progress > _SETTLING) and not settled:
            settled = True
            model.eval()
        rate = recipe.rate * min(step / _WARM_UP_STEPS, 1, 0.01 + 1.25 * (1 - progress))
        rate *= 0.6 if settled else 1
        for group in adam.param_groups:
            group["lr"] = rate * group["share"]
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16):
            loss = loss_of(model, *batch)
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        muon.step(rate)
        adam.step()
        adam.zero_grad()
        torch._foreach_lerp_(averaged, live, max(0.003, 20 / (19 + step)))
        losses.append(loss.detach())

        if progress == 1 or time.monotonic() - reported > _REPORT_S:
            mean = torch.stack(losses).mean().item()
            if not math.isfinite(mean):
                raise FloatingPointError("Training diverged. Resume it with a lower rate.")
            say(f"{progress:.0%}, step {step}: loss {mean:.3f}, {waited:.0f} s waiting for data")
            _keep(average, checkpoint)
            losses, reported = [], time.monotonic()
        if progress == 1:
            break
    model.load_state_dict(average.state_dict())
    model.cpu().eval()


def _keep(model: nn.Module, checkpoint: Path) -> None:
    # Variances can pass what 16 bits hold, and are few.
    weights = {
        name: (value.half() if value.ndim > 1 else value).cpu().contiguous()
        for name, value in model.state_dict().items()
    }
    write_files({checkpoint: save(weights)})
