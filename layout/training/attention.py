"""Train the attention prior."""

from __future__ import annotations

import math
import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from layout.synthesis.prior.features import reveal
from layout.synthesis.prior.responses import ResponseClass
from layout.training.export import to_onnx
from layout.training.network import Ensemble, Member, pair_features
from layout.training.samples import Sample, sample, vary
from layout.training.screens import Screen

Report = Callable[[str], None]

_BATCH = 32
_NO_ATTENTION = -1e4


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    members: int = 4
    epochs: int = 20
    width: int = 68
    depth: int = 4
    dropout: float = 0.1


class Batch(NamedTuple):
    features: Tensor
    pairs: Tensor
    padding: Tensor
    labels: NDArray[np.bool_]
    responses: NDArray[np.float64]
    """NaN for padding, and where the truth is unknown."""


def train(
    collections: Sequence[Sequence[Screen]],
    background: Sequence[Screen],
    recipe: Recipe,
    report: Report,
) -> bytes:
    """The model file. `background` screens are left out of the last quarter of the epochs.

    Each member trains on one thread, so the result does not depend on the number of cores.
    `report` is called in the worker processes.
    """
    largest = max(map(len, collections))
    # A small collection is repeated, though not so often that it would be learned by heart.
    screens = [s for each in collections for s in [*each] * round(math.sqrt(largest / len(each)))]
    work = partial(_train_member, screens, background, recipe, report)
    with multiprocessing.get_context("spawn").Pool(
        min(recipe.members, os.cpu_count() or 1)
    ) as pool:
        states = pool.map(work, range(recipe.members), chunksize=1)
    example = sample(screens[0]).tokens
    members = [_member(example.features.shape[1], recipe) for _ in states]
    for member, state in zip(members, states, strict=True):
        member.load_state_dict({name: torch.from_numpy(value) for name, value in state.items()})
    return to_onnx(Ensemble(members).eval(), example)


def _member(features: int, recipe: Recipe) -> Member:
    return Member(features, recipe.width, recipe.depth, recipe.dropout)


def _train_member(
    screens: Sequence[Screen],
    background: Sequence[Screen],
    recipe: Recipe,
    report: Report,
    number: int,
) -> dict[str, NDArray[np.float32]]:
    random = np.random.default_rng([recipe.seed, number])
    torch.manual_seed(int(random.integers(1 << 31)))
    torch.set_num_threads(1)
    member = _member(sample(screens[0]).tokens.features.shape[1], recipe)
    epochs = [[*screens, *background]] * (recipe.epochs * 3 // 4)
    epochs += [list(screens)] * (recipe.epochs - len(epochs))
    steps = sum(math.ceil(len(epoch) / _BATCH) for epoch in epochs)
    optimiser = torch.optim.AdamW(member.parameters(), 3e-3, weight_decay=0.1, fused=True)
    # A short warm-up, then a straight line down, which leaves room to learn in the last quarter.
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.08 * steps), 1 - step / steps)
    )
    for count, epoch in enumerate(epochs, start=1):
        losses = []
        for batch in _batches(epoch, random):
            loss = _loss(member, batch, random)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(member.parameters(), 1)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        progress = f"Network {number + 1}/{recipe.members}, epoch {count}/{recipe.epochs}"
        report(f"{progress}: loss {np.mean(losses):.3f}")
    return {name: value.numpy() for name, value in member.state_dict().items()}


def _batches(screens: Sequence[Screen], random: np.random.Generator) -> Iterator[Batch]:
    """A fresh variation of each screen, batched with others of about its size to save padding."""
    samples = [sample(vary(screen, random)) for screen in screens]
    samples.sort(key=lambda each: len(each.labels) * random.uniform(0.7, 1.3))
    for start in random.permutation(range(0, len(samples), _BATCH)):
        yield _collate(samples[start : start + _BATCH])


def _collate(samples: list[Sample]) -> Batch:
    shape = len(samples), max(len(each.tokens.boxes) for each in samples)
    features = np.zeros((*shape, samples[0].tokens.features.shape[1]), np.float32)
    boxes = np.zeros((*shape, 4), np.float32)
    links = np.full((*shape, 5), -1)
    padding = np.full(shape, _NO_ATTENTION, np.float32)
    labels = np.zeros((*shape, 2, len(ResponseClass)), bool)
    responses = np.full((*shape, 2, 2), np.nan)
    for row, each in enumerate(samples):
        tokens, views = slice(len(each.labels) + 1), slice(len(each.labels))
        features[row, tokens], boxes[row, tokens], links[row, tokens] = each.tokens
        padding[row, tokens] = 0
        labels[row, views], responses[row, views] = each.labels, each.responses
    pairs = pair_features(torch.from_numpy(boxes), torch.from_numpy(links))
    return Batch(
        torch.from_numpy(features),
        pairs,
        torch.from_numpy(padding)[:, None, None],
        labels,
        responses,
    )


def _loss(member: Member, batch: Batch, random: np.random.Generator) -> Tensor:
    def log_likelihood(known: NDArray[np.float64]) -> Tensor:
        guess: Tensor = member(
            batch.features, torch.from_numpy(reveal(known)), batch.pairs, batch.padding
        )
        # Any class that fits the truth counts as right.
        return guess.masked_fill(torch.from_numpy(~batch.labels), _NO_ATTENTION).logsumexp(-1)

    known = np.full_like(batch.responses, np.nan)
    labelled = np.asarray(batch.labels.any(-1))
    if random.random() < 0.5:
        with torch.no_grad():
            right = np.where(labelled, log_likelihood(known).exp().numpy(), 1).prod(-1)
        for row in range(len(known)):
            shown = _fixed_views(np.flatnonzero(labelled[row].any(-1)), right[row], random)
            known[row, shown] = batch.responses[row, shown]
            if random.random() < 0.15:  # A drag often settles one axis only.
                known[row, :, random.integers(2)] = np.nan
    # Views of one screen are far from independent, so a crowded screen counts for less.
    views = labelled.any(-1).sum(1).clip(min=1)[:, None, None]
    weights = (
        labelled * np.where(np.isnan(known[..., 0]), 1, 0.1) / (4 * np.sqrt(views) * len(known))
    )
    return -(log_likelihood(known) * torch.from_numpy(weights).float()).sum()


def _fixed_views(
    views: NDArray[np.int64], right: NDArray[np.float32], random: np.random.Generator
) -> list[int]:
    """The few views that a person might fix: mostly those that the model gets wrong."""
    if len(views) < 2:
        return []
    odds = (1.01 - right[views].astype(float)) ** 2
    count = min(random.geometric(0.55), len(views) - 1)
    return list(random.choice(views, count, replace=False, p=odds / odds.sum()))
