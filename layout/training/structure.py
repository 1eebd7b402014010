"""Training the structure model: self-attention over the views of one container."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from layout.base.errors import InputError
from layout.design.scene import Scene
from layout.structure.features import Family, Placed, Widens, families, widening
from layout.training.export import exported
from layout.training.harvest import Record
from layout.training.network import PAIR_FEATURES, PAIR_WIDTH, Layer, pair_features

_WIDTH, _DEPTH, _DROPOUT = 48, 2, 0.1
_TOKENS_IN_A_BATCH = 384
_UNKNOWN = -100
_NO_ATTENTION = -1e4
_LEAST_GROWTH = 12
_DECORATED = 0.06


class Network(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.embed = nn.Sequential(
            nn.Dropout(_DROPOUT), nn.Linear(features, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, _WIDTH)
        )
        self.embed_pairs = nn.Sequential(nn.Linear(PAIR_FEATURES, PAIR_WIDTH), nn.ReLU())
        self.layers = nn.ModuleList(Layer(_WIDTH, _DROPOUT) for _ in range(_DEPTH))
        self.classify = nn.Sequential(
            nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, len(Placed) + len(Widens))
        )

    def forward(self, features: Tensor, pairs: Tensor, padding: Tensor) -> Tensor:
        """Log-probabilities of each way to be placed, and then of each way to widen."""
        views, pairs = self.embed(features), self.embed_pairs(pairs)
        for layer in self.layers:
            views = layer(views, pairs, padding)
        heads = self.classify(views).split([len(Placed), len(Widens)], dim=-1)
        return torch.cat([head.log_softmax(-1) for head in heads], dim=-1)


class Ensemble(nn.Module):
    """The shipped model: the mean probabilities of its members, for one family."""

    def __init__(self, members: list[Network]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, features: Tensor, boxes: Tensor, links: Tensor) -> Tensor:
        pairs, no_padding = pair_features(boxes[None], links[None]), features.new_zeros(1)
        votes = [member(features[None], pairs, no_padding) for member in self.members]
        return torch.cat(votes).exp().mean(0)


class Sample(NamedTuple):
    family: Family
    labels: NDArray[np.int64]
    """By view: how it is placed, and how it widens."""
    template: str


def train(
    records: Sequence[Record],
    report: Callable[[str], None],
    *,
    epochs: int,
    members: int,
    seed: int,
) -> bytes:
    samples = list(_samples(records))
    samples += _samples(
        [_varied(record, np.random.default_rng([seed, n])) for n, record in enumerate(records)],
        seen=samples,
    )
    if not samples:
        raise InputError("the harvest has no pages to train on. Harvest some more.")
    # A large template must not drown the small ones, nor a small one be learned by heart.
    sizes = Counter(sample.template for sample in samples)
    odds = np.array([sizes[sample.template] ** -0.5 for sample in samples])
    networks = []
    for number in range(members):
        torch.manual_seed(seed + number)
        random = np.random.default_rng(seed + number)
        network = Network(samples[0].family.features.shape[1])
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
        for epoch in range(epochs):
            drawn = random.choice(len(samples), len(samples), p=odds / odds.sum())
            batches = _batches([samples[place] for place in drawn], random)
            losses = []
            for step, batch in enumerate(batches):
                done = (epoch + (step + 1) / len(batches)) / epochs
                optimiser.param_groups[0]["lr"] = 4e-3 * min(done / 0.08, 1 - done)
                loss = _loss(network, batch)
                optimiser.zero_grad()
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
                optimiser.step()
                losses.append(loss.item())
            progress = f"Network {number + 1}/{members}, epoch {epoch + 1}/{epochs}"
            report(f"{progress}: loss {np.mean(losses):.3f}")
        networks.append(network)
    example = max((sample.family for sample in samples), key=lambda family: len(family.views))
    inputs = {name: getattr(example, name) for name in ("features", "boxes", "links")}
    return exported(Ensemble(networks).eval(), inputs, "shares")


def _samples(records: Sequence[Record], seen: Sequence[Sample] = ()) -> Iterator[Sample]:
    """Each distinct family once: a template's pages repeat their menus, and a table its rows."""
    known = {_key(sample) for sample in seen}
    for record in records:
        labels = np.array([_labels(record, view) for view in range(len(record.boxes))])
        for family in families(Scene(record.design())):
            sample = Sample(family, labels[family.views], record.template)
            if _key(sample) not in known and (sample.labels != _UNKNOWN).any():
                known.add(_key(sample))
                yield sample


def _key(sample: Sample) -> tuple[bytes, bytes]:
    return sample.family.boxes.tobytes(), sample.labels.tobytes()


def _varied(record: Record, random: np.random.Generator) -> Record:
    """The page with badges and captions added, since real ones are few."""
    boxes, parents, placed = list(record.boxes), list(record.parents), list(record.placed)
    for view in np.flatnonzero(random.random(len(boxes)) < _DECORATED).tolist():
        (left, top, right, bottom), parent = boxes[view], parents[view]
        if parent < 0 or min(right - left, bottom - top) < 16 or placed[view] == Placed.OVERLAID:
            continue
        side = int(random.integers(8, max(9, min(56, right - left, bottom - top) * 2 // 3)))
        inset = int(random.choice([-side // 2, -side // 4, 0, 4, 8]))
        x = random.choice([left + inset, right - inset - side, (left + right - side) // 2])
        y = random.choice([top + inset, bottom - inset - side, (top + bottom - side) // 2])
        x, y = int(x), int(y)
        badge, caption = (x, y, x + side, y + side), (left, y, right, y + side)
        boxes.append([badge, badge, caption][random.integers(3)])
        parents.append(parent)
        placed.append(Placed.OVERLAID)
        placed[view] = Placed.COLUMN if placed[view] is None else placed[view]
    wider = [*record.wider, *[(0, 0, 0, 0)] * (len(boxes) - len(record.boxes))]
    changed = {"boxes": boxes, "parents": parents, "placed": placed, "wider": wider}
    return record.model_copy(update=changed)


def _labels(record: Record, view: int) -> tuple[int, int]:
    parent, placed = record.parents[view], record.placed[view]
    here, there = record.boxes[view], record.wider[view]
    outer, wider = record.boxes[parent], record.wider[parent]
    growth = (wider[2] - wider[0]) - (outer[2] - outer[0])
    widens = _UNKNOWN
    if parent >= 0 and growth >= _LEAST_GROWTH and there[2] > there[0]:
        start, end = ((there[e] - wider[0] - here[e] + outer[0]) / growth for e in (0, 2))
        slack = 1.6 / growth
        if -slack <= start <= end + slack <= 1 + 2 * slack:
            widens = widening((start, end), slack)
    return _UNKNOWN if placed is None else placed, widens


def _batches(samples: list[Sample], random: np.random.Generator) -> list[list[Sample]]:
    """Families of about one size go together, to save padding."""
    batches: list[list[Sample]] = [[]]
    for sample in sorted(samples, key=lambda each: len(each.labels) * random.uniform(0.7, 1.3)):
        if len(batches[-1]) * (len(sample.labels) + 1) > _TOKENS_IN_A_BATCH:
            batches.append([])
        batches[-1].append(sample)
    return [batches[place] for place in random.permutation(len(batches))]


def _loss(network: Network, batch: list[Sample]) -> Tensor:
    shape = len(batch), max(len(sample.family.boxes) for sample in batch)
    features = np.zeros((*shape, batch[0].family.features.shape[1]), np.float32)
    boxes, links = np.zeros((*shape, 4), np.float32), np.full((*shape, 5), -1)
    padding, labels = np.full(shape, _NO_ATTENTION, np.float32), np.full((*shape, 2), _UNKNOWN)
    for row, sample in enumerate(batch):
        tokens = slice(len(sample.family.boxes))
        _, features[row, tokens], boxes[row, tokens], links[row, tokens] = sample.family
        padding[row, tokens], labels[row, : len(sample.labels)] = 0, sample.labels
    pairs = pair_features(torch.from_numpy(boxes), torch.from_numpy(links))
    guess = network(torch.from_numpy(features), pairs, torch.from_numpy(padding)[:, None, None])
    placed, widens = guess.flatten(0, 1).split([len(Placed), len(Widens)], dim=-1)
    truth = torch.from_numpy(labels).flatten(0, 1)
    total = nn.functional.nll_loss(placed, truth[:, 0], reduction="sum")
    total = total + nn.functional.nll_loss(widens, truth[:, 1], reduction="sum")
    return total / _TOKENS_IN_A_BATCH
