"""The detector: MobileNetV3-large, attention at its coarsest level, and a three-level pyramid."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from layout.read.image.classes import Plane
from layout.read.image.grid import STRIDES

BACKBONE = "timm/mobilenetv3_large_100.ra_in1k"
_USUAL_WEIGHT = 0.08

# Each block's kernel, inner width, output width, stride and squeeze width (Howard et al., 2019).
_STAGES = [
    [(3, 16, 16, 1, 0)],
    [(3, 64, 24, 2, 0), (3, 72, 24, 1, 0)],
    [(5, 72, 40, 2, 24), (5, 120, 40, 1, 32), (5, 120, 40, 1, 32)],
    [(3, 240, 80, 2, 0), (3, 200, 80, 1, 0), (3, 184, 80, 1, 0), (3, 184, 80, 1, 0)],
    [(3, 480, 112, 1, 120), (3, 672, 112, 1, 168)],
    [(5, 672, 160, 2, 168), (5, 960, 160, 1, 240), (5, 960, 160, 1, 240)],
]


def conv(
    inputs: int, outputs: int, kernel: int = 3, stride: int = 1, reach: int = 1
) -> nn.Sequential:
    """`reach` spreads the kernel sideways, because most components are wider than high."""
    padding = (kernel // 2, kernel // 2 * reach)
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, reach), bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Sequential):
    def forward(self, x: Tensor) -> Tensor:
        change: Tensor = super().forward(x)  # type: ignore[no-untyped-call,unused-ignore]
        return x + change


class _Squeeze(nn.Module):
    def __init__(self, width: int, narrow: int) -> None:
        super().__init__()
        self.conv_reduce = nn.Conv2d(width, narrow, 1)
        self.conv_expand = nn.Conv2d(narrow, width, 1)

    def forward(self, x: Tensor) -> Tensor:
        summary = self.conv_reduce(functional.adaptive_avg_pool2d(x, 1)).relu()
        return x * functional.hardsigmoid(self.conv_expand(summary))


class _Block(nn.Module):
    """Its parts have the names that the pretrained weights use."""

    def __init__(self, inputs: int, shape: tuple[int, int, int, int, int], hard: bool) -> None:
        super().__init__()
        kernel, inner, outputs, stride, narrow = shape
        act = nn.Hardswish() if hard else nn.ReLU(inplace=True)
        depthwise = nn.Conv2d(inner, inner, kernel, stride, kernel // 2, groups=inner, bias=False)
        project = nn.Conv2d(inner, outputs, 1, bias=False)
        parts: dict[str, nn.Module]
        if inner == inputs:
            parts = {"conv_dw": depthwise, "bn1": nn.BatchNorm2d(inner), "act1": act}
            parts |= {"conv_pw": project, "bn2": nn.BatchNorm2d(outputs)}
        else:
            expand = nn.Conv2d(inputs, inner, 1, bias=False)
            parts = {"conv_pw": expand, "bn1": nn.BatchNorm2d(inner), "act1": act}
            parts |= {"conv_dw": depthwise, "bn2": nn.BatchNorm2d(inner), "act2": act}
            parts |= {"se": _Squeeze(inner, narrow)} if narrow else {}
            parts |= {"conv_pwl": project, "bn3": nn.BatchNorm2d(outputs)}
        for name, part in parts.items():
            self.add_module(name, part)
        self.order = list(parts.values())
        self.skips = stride == 1 and inputs == outputs

    def forward(self, x: Tensor) -> Tensor:
        y = x
        for part in self.order:
            y = part(y)
        return x + y if self.skips else y


class Backbone(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv_stem = nn.Conv2d(3, 16, 3, 2, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(16)
        self.blocks = nn.ModuleList()
        width = 16
        for number, shapes in enumerate(_STAGES):
            stage = nn.Sequential()
            for shape in shapes:
                stage.append(_Block(width, shape, hard=number >= 3))
                width = shape[2]
            self.blocks.append(stage)

    def forward(self, pixels: Tensor) -> list[Tensor]:
        """Features at strides 4, 8, 16 and 32."""
        return self.deep(*self.shallow(pixels))

    def shallow(self, pixels: Tensor) -> list[Tensor]:
        """The first two of them. They are edges and textures, which need no tuning."""
        stem = functional.hardswish(self.bn1(self.conv_stem((pixels - 115) / 58)))
        at4 = self.blocks[1](self.blocks[0](stem))
        return [at4, self.blocks[2](at4)]

    def deep(self, at4: Tensor, at8: Tensor) -> list[Tensor]:
        at16 = self.blocks[4](self.blocks[3](at8))
        return [at4, at8, at16, self.blocks[5](at16)]

    def load_pretrained(self, weights: Path) -> None:
        from safetensors.torch import load_file

        given = load_file(weights)
        self.load_state_dict({name: given[name] for name in self.state_dict()})


class Frozen(nn.Module):
    """What training leaves as it is: the backbone, or its shallow half if the rest is tuned."""

    def __init__(self, backbone: Backbone, tune: bool) -> None:
        super().__init__()
        self.backbone, self.tune = backbone, tune
        backbone.requires_grad_(False)
        backbone.blocks[3:].requires_grad_(tune)

    def forward(self, pixels: Tensor) -> list[Tensor]:
        features = self.backbone.shallow(pixels)
        return features if self.tune else self.backbone.deep(*features)

    def finish(self, features: Sequence[Tensor]) -> Sequence[Tensor]:
        """All four levels, from what `forward` gave."""
        return self.backbone.deep(*features) if self.tune else features


class _Attention(nn.Module):
    """Lets a drawer or a list be judged from the whole screen."""

    def __init__(self, width: int, heads: int = 4) -> None:
        super().__init__()
        self.heads, self.depth = heads, width // heads
        self.place = nn.Conv2d(width, width, 7, padding=3, groups=width)
        self.norm = nn.BatchNorm2d(width)
        self.split = nn.Conv2d(width, 3 * width, 1)
        self.join = nn.Conv2d(width, width, 1)
        self.mix = Residual(conv(width, 2 * width, 1), nn.Conv2d(2 * width, width, 1))

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.place(x)
        parts = self.split(self.norm(x)).reshape(x.shape[0], self.heads, 3 * self.depth, -1)
        query, key, value = parts.split(self.depth, dim=2)
        weights = (query.transpose(2, 3) @ key / math.sqrt(self.depth)).softmax(-1)
        mixed: Tensor = self.mix(x + self.join((value @ weights.transpose(2, 3)).reshape(x.shape)))
        return mixed


def _fuse(inputs: int, width: int, *reaches: int) -> nn.Sequential:
    blocks = (Residual(conv(width, width, reach=reach)) for reach in reaches)
    return nn.Sequential(conv(inputs, width, 1), *blocks)


def _doubled(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2.0)


class Detector(nn.Module):
    """Every cell of every level gives a logit per class, and a box per plane."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.classes = classes
        self.backbone = Backbone()
        self.context = nn.Sequential(conv(160, 96, 1), _Attention(96))
        self.detail = conv(24, 24, stride=2)
        self.down16 = _fuse(112 + 96, 48, 2)
        self.down8 = _fuse(24 + 40 + 48, 48, 1, 3)
        self.from8, self.from16 = conv(48, 32, stride=2), conv(64, 48, stride=2)
        self.up16 = _fuse(32 + 48 + 112, 64, 1, 3)
        self.up32 = _fuse(48 + 96, 96, 1, 2)
        self.heads = nn.ModuleList()
        for width in (48, 64, 96):
            head = nn.Conv2d(width, classes + 4 * len(Plane), 1)
            nn.init.normal_(head.weight, std=0.005)
            assert head.bias is not None
            head.bias.data[:classes], head.bias.data[classes:] = -6.0, 0.8
            self.heads.append(head)
        for part in self.modules():
            if isinstance(part, nn.BatchNorm2d):
                part.momentum = 0.03

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """From RGB in 0..255 to `[batch, cell, class]` and `[batch, cell, plane, edge]`.

        An edge is its distance outwards from the cell's centre, in px. It may be negative, as
        a line of small text can lie between two rows of centres.
        """
        return self.read(*self.backbone(pixels))

    def load_exported(self, weights: Mapping[str, Tensor]) -> None:
        """Take the weights of an ONNX export, which folds each batch norm into its convolution."""
        state = {name: weights.get(name, own) for name, own in self.state_dict().items()}
        for (name, part), (norm, _) in pairwise(self.named_modules()):
            if isinstance(part, nn.Conv2d) and part.bias is None:
                # At one size, the weights of all layers learn equally fast.
                folded = weights[f"{name}.weight"]
                scale = folded.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / _USUAL_WEIGHT
                state[f"{name}.weight"] = folded / scale[:, None, None, None]
                state[f"{norm}.weight"], state[f"{norm}.bias"] = scale, weights[f"{name}.bias"]
        self.load_state_dict(state)

    def shift_logits(self, shifts: Sequence[float]) -> None:
        for name, each in self.heads.named_parameters():
            if name.endswith("bias"):
                each.data[: self.classes] += torch.tensor(shifts)

    def read(self, at4: Tensor, at8: Tensor, at16: Tensor, at32: Tensor) -> tuple[Tensor, Tensor]:
        """The same from the backbone's features."""
        at32 = self.context(at32)
        passed = self.down16(torch.cat([at16, _doubled(at32)], 1))
        at8 = self.down8(torch.cat([self.detail(at4), at8, _doubled(passed)], 1))
        at16 = self.up16(torch.cat([self.from8(at8), passed, at16], 1))
        at32 = self.up32(torch.cat([self.from16(at16), at32], 1))
        logits, edges = [], []
        with torch.autocast(at4.device.type, enabled=False):  # 16 bits would cost whole px.
            for head, level, stride in zip(self.heads, (at8, at16, at32), STRIDES, strict=True):
                cells = head(level.float()).flatten(2).transpose(1, 2)
                logits.append(cells[..., : self.classes])
                raw = cells[..., self.classes :].clamp(-6, 6)
                edges.append((raw.exp() - (-raw).exp()) * stride)
        return torch.cat(logits, 1), torch.cat(edges, 1).reshape(len(at4), -1, len(Plane), 4)
