"""Train the attention prior and write it as ONNX."""

from __future__ import annotations

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import onnx
import torch
from torch import Tensor

from layout.prior.features import REVEALED, reveal
from layout.training.network import Ensemble, Member, pair_features
from layout.training.samples import Sample, sample, vary
from layout.training.screens import Screen


@dataclass(frozen=True)
class Recipe:
    seed: int = 0
    members: int = 4
    epochs: int = 60
    width: int = 72
    depth: int = 4
    dropout: float = 0.1
    rate: float = 3e-3
    decay: float = 0.1
    batch: int = 32
    copies: int = 20
    """Varied copies of each screen. Each epoch draws one of them."""


class Batch(NamedTuple):
    features: Tensor
    boxes: Tensor
    links: Tensor
    revealed: Tensor
    padding: Tensor
    labels: Tensor
    weights: Tensor


def train(screens: Sequence[Screen], recipe: Recipe, report: Callable[[str], None]) -> Ensemble:
    random = np.random.default_rng(recipe.seed)
    torch.manual_seed(recipe.seed)
    copies = min(recipe.copies, recipe.epochs * recipe.members)
    report(f"Making {copies} varied copies of {len(screens):,} screens")
    pool = [[sample(vary(screen, random)) for _ in range(copies)] for screen in screens]
    members = []
    for number in range(1, recipe.members + 1):
        member = Member(
            pool[0][0].tokens.features.shape[1], recipe.width, recipe.depth, recipe.dropout
        )
        for epoch, loss in enumerate(fit(member, pool, recipe, random), start=1):
            report(f"Network {number}/{recipe.members}, epoch {epoch}/{recipe.epochs}: {loss:.3f}")
        members.append(member)
    return Ensemble(members).cpu().eval()


def fit(
    member: Member, pool: list[list[Sample]], recipe: Recipe, random: np.random.Generator
) -> Iterator[float]:
    """Train one member, yielding the mean loss of each epoch."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    member.to(device).train()
    steps = -(-len(pool) // recipe.batch)
    optimiser = torch.optim.AdamW(member.parameters(), weight_decay=recipe.decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, recipe.rate, total_steps=max(steps * recipe.epochs, 20), pct_start=0.1
    )
    for _ in range(recipe.epochs):
        total = torch.zeros((), device=device)
        for samples in _batches(pool, recipe.batch, random):
            batch = Batch(*(part.to(device) for part in _collate(samples, random)))
            pairs = pair_features(batch.boxes, batch.links)
            guess = member(batch.features, batch.revealed, pairs, batch.padding)
            # Any manner that fits the truth counts as right.
            likelihood = guess.masked_fill(~batch.labels, -1e4).logsumexp(-1)
            loss = -(likelihood * batch.weights).sum() / len(samples)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(member.parameters(), 1)
            optimiser.step()
            schedule.step()
            total += loss.detach()
        yield total.item() / steps


def _batches(
    pool: list[list[Sample]], size: int, random: np.random.Generator
) -> Iterator[list[Sample]]:
    """One copy of each screen, batched with others of about its size to save padding."""
    drawn = [copies[random.integers(len(copies))] for copies in pool]
    drawn.sort(key=lambda each: len(each.labels) * random.uniform(0.7, 1.3))
    for start in random.permutation(range(0, len(drawn), size)):
        yield drawn[start : start + size]


def _collate(samples: list[Sample], random: np.random.Generator) -> Batch:
    shape = len(samples), max(len(each.tokens.boxes) for each in samples)
    features = np.zeros((*shape, samples[0].tokens.features.shape[1]), np.float32)
    boxes = np.zeros((*shape, 4), np.float32)
    links = np.full((*shape, 5), -1)
    padding = np.full(shape, -1e4, np.float32)
    known = np.full((*shape, 2, 2), np.nan)
    labels = np.zeros((*shape, *samples[0].labels.shape[1:]), bool)
    weights = np.zeros((*shape, 2), np.float32)
    for row, each in enumerate(samples):
        views = len(each.labels)
        features[row, : views + 1], boxes[row, : views + 1], links[row, : views + 1] = each.tokens
        padding[row, : views + 1] = 0
        labels[row, :views] = each.labels
        # Views of one screen are far from independent, so a crowded screen counts for less.
        weights[row, :views] = each.labels.any(-1) / (4 * views**0.5)
        if random.random() < 0.5:
            shown = random.permutation(views)[: min(random.geometric(0.45), views - 1)]
            known[row, shown] = each.responses[shown]
            if random.random() < 0.2:
                known[row, :, random.integers(2)] = np.nan
            weights[row] *= np.where(np.isnan(known[row, :, :, 0]), 1, 0.1)
    parts = features, boxes, links, reveal(known), padding[:, None, None], labels, weights
    return Batch(*map(torch.from_numpy, parts))


def to_onnx(model: Ensemble, example: Sample) -> bytes:
    names = ["features", "boxes", "links", "revealed"]
    revealed = torch.zeros(len(example.tokens.boxes), REVEALED)
    stream = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # The tracing exporter announces its successor.
        torch.onnx.export(
            model,
            (*map(torch.from_numpy, example.tokens), revealed),
            stream,  # type: ignore[arg-type]
            input_names=names,
            output_names=["manners"],
            dynamic_axes={name: {0: "views"} for name in [*names, "manners"]},
            dynamo=False,
        )
    proto = onnx.load_from_string(stream.getvalue())
    _halve_weights(proto.graph)
    data: bytes = proto.SerializeToString()
    return data


def _halve_weights(graph: onnx.GraphProto) -> None:
    """Store weights in 16 bits. The runtime widens them once, when it loads the model."""
    for weight in graph.initializer:
        if weight.data_type == onnx.TensorProto.FLOAT:
            name, values = weight.name, onnx.numpy_helper.to_array(weight)
            weight.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            widen = onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, widen)
