"""Self-attention over a screen's views, steered by the geometry of each pair."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from layout.synthesis.prior.features import REVEALED
from layout.synthesis.prior.responses import ResponseClass

PAIR_FEATURES = 59
PAIR_WIDTH = 24
_HEADS = 4


def pair_features(boxes: Tensor, links: Tensor) -> Tensor:
    """How each view lies to each other one, as `[batch, view, other, feature]`."""
    low, high = boxes[:, :, None, :2], boxes[:, :, None, 2:]
    other_low, other_high = boxes[:, None, :, :2], boxes[:, None, :, 2:]
    starts, ends = other_low - low, other_high - high
    before, after = low - other_high, other_low - high
    offsets = torch.cat([starts, ends, (starts + ends) / 2, ends - starts, before, after], dim=-1)
    holds = ((starts <= 0) & (ends >= 0)).float()
    held = ((starts >= 0) & (ends <= 0)).float()
    overlaps = ((before < 0) & (after < 0)).float()
    flags = [holds, held, overlaps]
    rows = torch.arange(boxes.shape[1], device=boxes.device)
    linked = (links[:, :, None, :] == rows[None, None, :, None]).float()
    siblings = (links[:, :, None, :1] == links[:, None, :, :1]).float()
    same_size = ((ends - starts).abs() < 0.75).float()
    return torch.cat(
        [
            (offsets.abs() < 0.75).float(),
            torch.tanh(offsets / 16),
            torch.tanh(offsets / 128),
            *flags,
            *(flag[..., :1] * flag[..., 1:] for flag in [*flags, same_size]),
            linked,
            linked.transpose(1, 2),
            siblings,
            torch.exp(-torch.maximum(before, after).clamp(min=0) / 32),
        ],
        dim=-1,
    )


class Layer(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.before = nn.LayerNorm(width)
        self.project = nn.Linear(width, 3 * width)
        self.bias = nn.Linear(PAIR_WIDTH, _HEADS)
        self.merge = nn.Linear(width + _HEADS * PAIR_WIDTH, width)
        self.think = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )
        self.drop = nn.Dropout(dropout)
        self.head_width = width // _HEADS

    def forward(self, views: Tensor, pairs: Tensor, padding: Tensor) -> Tensor:
        projected = self.project(self.before(views)).unflatten(-1, (3, _HEADS, self.head_width))
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind(0)
        scores = query @ key.transpose(-1, -2) / self.head_width**0.5
        attention = (scores + self.bias(pairs).permute(0, 3, 1, 2) + padding).softmax(-1)
        # A view learns both what it attends to, and how that lies relative to itself.
        what = (attention @ value).transpose(1, 2).flatten(2)
        where = (attention.transpose(1, 2) @ pairs).flatten(2)
        views = views + self.drop(self.merge(torch.cat([what, where], dim=-1)))
        return torch.add(views, self.drop(self.think(views)))


class Member(nn.Module):
    """Gives log-probabilities as `[batch, view, axis, class]`."""

    def __init__(self, features: int, width: int, depth: int, dropout: float) -> None:
        super().__init__()
        self.embed = nn.Sequential(
            nn.Dropout(dropout), nn.Linear(features, width), nn.ReLU(), nn.Linear(width, width)
        )
        self.embed_revealed = nn.Linear(REVEALED, width, bias=False)
        self.embed_pairs = nn.Sequential(nn.Linear(PAIR_FEATURES, PAIR_WIDTH), nn.ReLU())
        self.layers = nn.ModuleList(Layer(width, dropout) for _ in range(depth))
        self.classify = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 2 * len(ResponseClass)))

    def forward(self, features: Tensor, revealed: Tensor, pairs: Tensor, padding: Tensor) -> Tensor:
        views = self.embed(features) + 3 * self.embed_revealed(revealed)
        pairs = self.embed_pairs(pairs)
        for layer in self.layers:
            views = layer(views, pairs, padding)
        return torch.unflatten(self.classify(views), -1, (2, len(ResponseClass))).log_softmax(-1)


class Ensemble(nn.Module):
    """The shipped model: the mean probabilities of its members, for one screen."""

    def __init__(self, members: list[Member]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, features: Tensor, boxes: Tensor, links: Tensor, revealed: Tensor) -> Tensor:
        pairs = pair_features(boxes[None], links[None])
        no_padding = features.new_zeros(1)
        votes = [
            member(features[None], revealed[None], pairs, no_padding) for member in self.members
        ]
        return torch.cat(votes).exp().mean(0)
