"""Training the structure model: self-attention over a set of blocks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from layout.base.errors import InputError
from layout.synthesis.prior.structure import CUTS, HABIT, PHONE, TABLET
from layout.training.export import exported
from layout.training.harvest import Record
from layout.training.lessons import LabelledPage, lessons
from layout.training.network import PAIR_FEATURES, PAIR_WIDTH, Layer, pair_features

_WIDTH, _DEPTH, _DROPOUT = 48, 2, 0.2
_TOKENS_IN_A_BATCH = 512
_NO_ATTENTION = -1e4
_VARIATIONS = 3


def _pairs(boxes: Tensor) -> Tensor:
    """Blocks of one set have no links to each other."""
    return pair_features(boxes, torch.zeros_like(boxes[..., :1]).expand(-1, -1, 5).long() - 1)


class Network(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.embed = nn.Sequential(
            nn.Dropout(_DROPOUT / 2),
            nn.Linear(features, _WIDTH),
            nn.ReLU(),
            nn.Linear(_WIDTH, _WIDTH),
        )
        self.embed_pairs = nn.Sequential(nn.Linear(PAIR_FEATURES, PAIR_WIDTH), nn.ReLU())
        self.layers = nn.ModuleList(Layer(_WIDTH, _DROPOUT) for _ in range(_DEPTH))
        self.classify = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, HABIT.stop))

    def forward(self, features: Tensor, pairs: Tensor, padding: Tensor) -> Tensor:
        blocks, pairs = self.embed(features), self.embed_pairs(pairs)
        for layer in self.layers:
            blocks = layer(blocks, pairs, padding)
        logits: Tensor = self.classify(blocks)
        return logits


class Ensemble(nn.Module):
    """The shipped model: probabilities from the mean logits of its members, for one set."""

    def __init__(self, members: list[Network]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, features: Tensor, boxes: Tensor) -> Tensor:
        pairs, no_padding = _pairs(boxes[None]), features.new_zeros(1)
        logits = torch.cat([each(features[None], pairs, no_padding) for each in self.members]).mean(
            0
        )
        options = (logits[:, part].softmax(-1) for part in (PHONE, TABLET))
        return torch.cat([logits[:, CUTS].sigmoid(), *options, logits[:, HABIT].sigmoid()], dim=-1)


def train(
    records: Sequence[Record],
    report: Callable[[str], None],
    *,
    epochs: int,
    members: int,
    seed: int,
) -> bytes:
    random = np.random.default_rng(seed)
    samples = [
        lesson
        for variation in range(1 + _VARIATIONS)
        for lesson in _distinct(records, random, varied=bool(variation))
    ]
    if not samples:
        raise InputError("the harvest has no pages to train on. Harvest some more.")
    # A large template must not drown the small ones, nor a small one be learned by heart.
    sizes = Counter(sample.template for sample in samples)
    odds = np.array([sample.weight * sizes[sample.template] ** -0.5 for sample in samples])
    networks = []
    for number in range(members):
        torch.manual_seed(seed + number)
        network = Network(samples[0].tokens.features.shape[1])
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
        for epoch in range(epochs):
            drawn = random.choice(
                len(samples), len(samples) // (1 + _VARIATIONS), p=odds / odds.sum()
            )
            batches, losses = _batches([samples[place] for place in drawn], random), []
            for step, batch in enumerate(batches):
                done = (epoch + (step + 0.5) / len(batches)) / epochs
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
    return exported(Ensemble(networks).eval(), samples[0].tokens._asdict(), "chances")


def _distinct(
    records: Sequence[Record], random: np.random.Generator, *, varied: bool
) -> list[LabelledPage]:
    """Each once: a template's pages repeat their menus, and a list its rows."""
    found = {}
    for lesson in (each for record in records for each in lessons(record, random, varied=varied)):
        boxes = lesson.tokens.boxes
        shape = np.round(8 * (boxes - np.tile(boxes[-1, :2], 2)) / (1 + np.ptp(boxes[-1, ::2])))
        found[lesson.template, shape.tobytes(), lesson.targets.tobytes()] = lesson
    return list(found.values())


def _batches(samples: list[LabelledPage], random: np.random.Generator) -> list[list[LabelledPage]]:
    """Sets of about one size go together, to save padding."""
    batches: list[list[LabelledPage]] = [[]]
    for sample in sorted(samples, key=lambda each: len(each.targets) * random.uniform(0.7, 1.3)):
        if len(batches[-1]) * len(sample.targets) > _TOKENS_IN_A_BATCH or len(batches[-1]) >= 48:
            batches.append([])
        batches[-1].append(sample)
    return [batches[place] for place in random.permutation(len(batches))]


def _loss(network: Network, batch: list[LabelledPage]) -> Tensor:
    shape = len(batch), max(len(sample.targets) for sample in batch)
    features = np.zeros((*shape, batch[0].tokens.features.shape[1]), np.float32)
    boxes, padding = np.zeros((*shape, 4), np.float32), np.full(shape, _NO_ATTENTION, np.float32)
    wanted = np.full((*shape, HABIT.stop), np.nan, np.float32)
    for row, sample in enumerate(batch):
        own = slice(len(sample.targets))
        features[row, own], boxes[row, own] = sample.tokens
        padding[row, own], wanted[row, own] = 0, sample.targets
    pairs = _pairs(torch.from_numpy(boxes))
    logits = network(torch.from_numpy(features), pairs, torch.from_numpy(padding)[:, None, None])
    known, targets = torch.from_numpy(~np.isnan(wanted)), torch.from_numpy(np.nan_to_num(wanted))
    each = nn.functional.binary_cross_entropy_with_logits(logits, targets, reduction="none") * known
    cuts = each[..., CUTS].sum((1, 2)) / known[..., CUTS].sum((1, 2)).clamp(min=1).sqrt()
    total = cuts.sum() + each[..., HABIT].sum() / 2
    for part in (PHONE, TABLET):
        offered = logits[..., part].masked_fill(~known[..., part], _NO_ATTENTION)
        total = total - (offered.log_softmax(-1) * targets[..., part]).sum()
    loss: Tensor = total / 32
    return loss
