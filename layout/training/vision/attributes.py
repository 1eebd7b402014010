"""The attribute models, which learn from synthetic renders alone.

`type` reads a line of text. `corner` reads one corner of a button, a field or a card.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from layout.read.image.patches import CORNER, FAMILIES, STRIP
from layout.training.vision import renders
from layout.training.vision.fonts import check_fonts
from layout.training.vision.loop import Recipe, fit, resume
from layout.training.vision.network import Residual, conv


class TypeReader(nn.Module):
    """Gives the log of size over ink height, the baseline, weight, slant and family logits."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            conv(1, 16, 5, 2),
            conv(16, 32),
            conv(32, 48, stride=2),
            Residual(conv(48, 48)),
            conv(48, 64, stride=2),
            nn.Conv2d(64, 160, (STRIP[0] // 8, 3), padding=(0, 1)),
            nn.ReLU(),
            Residual(conv(160, 160, 1)),
        )
        self.head = nn.Sequential(nn.Linear(321, 192), nn.ReLU(), nn.Linear(192, 4 + len(FAMILIES)))

    def forward(self, strips: Tensor, heights: Tensor) -> Tensor:
        columns = self.features(strips).flatten(2).float()
        pooled = torch.cat([columns.mean(2), columns.amax(2), heights.log()[:, None] - 2.5], 1)
        with torch.autocast(strips.device.type, enabled=False):
            answer: Tensor = self.head(pooled)
        return answer


class CornerReader(nn.Module):
    """Gives the corner's offset, radius, border, the shadow's blur, and two logits.

    They say whether there is a box to be seen, and whether it has a shadow.
    """

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            conv(6, 24),
            conv(24, 32, stride=2),
            Residual(conv(32, 32)),
            conv(32, 64, stride=2),
            Residual(conv(64, 64)),
            conv(64, 64, stride=2),
            conv(64, 64, stride=2),
            nn.Flatten(),
        )
        cells = (CORNER // 16) ** 2
        self.head = nn.Sequential(nn.Linear(64 * cells, 192), nn.ReLU(), nn.Linear(192, 7))

    def forward(self, patches: Tensor) -> Tensor:
        # A white card on a grey page differs by a few levels, so small steps are magnified.
        steps = patches - functional.avg_pool2d(patches, 5, 1, 2, count_include_pad=False)
        features = self.features(torch.cat([patches / 128 - 1, (steps / 6).tanh()], 1)).float()
        with torch.autocast(patches.device.type, enabled=False):
            answer: Tensor = self.head(features) * features.new_tensor([2, 2, 8, 1, 8, 3, 3])
        return answer


def _type_loss(model: nn.Module, strips: Tensor, heights: Tensor, truth: Tensor) -> Tensor:
    answer = model(strips, heights)
    misses = (answer[:, :3] - truth[:, :3]).abs().mean(0)
    slant = functional.binary_cross_entropy_with_logits(answer[:, 3], truth[:, 3])
    family = functional.cross_entropy(answer[:, 4:], truth[:, 4].long(), label_smoothing=0.05)
    loss: Tensor = 12 * misses[0] + 4 * misses[1] + misses[2] + slant + 0.5 * family
    return loss


def _corner_loss(model: nn.Module, patches: Tensor, truth: Tensor) -> Tensor:
    answer = model(patches.permute(0, 3, 1, 2).float())
    misses = ((answer[:, :5] - truth[:, :5]).abs() * truth[:, 5:6]).mean(0)
    presence = functional.binary_cross_entropy_with_logits(answer[:, 5:], truth[:, 5:])
    loss: Tensor = misses[:2].sum() + 0.4 * misses[2] + 1.5 * misses[3] + 0.1 * misses[4]
    return loss + 2 * presence


def train(
    name: str, recipe: Recipe, checkpoint: Path, say: Callable[[str], None] = print
) -> nn.Module:
    check_fonts()
    torch.manual_seed(recipe.seed)
    model = TypeReader() if name == "type" else CornerReader()
    resume(model, checkpoint)
    render = renders.line if name == "type" else renders.corner
    loss_of: Callable[..., Tensor] = _type_loss if name == "type" else _corner_loss
    fit(model, partial(renders.batches, render, recipe.batch), loss_of, recipe, checkpoint, say)
    return model
