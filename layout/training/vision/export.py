"""From a trained vision model to ONNX."""

from __future__ import annotations

import torch

from layout.read.image.patches import CORNER, STRIP
from layout.training.export import traced

_ANY_SIZE = {"pixels": {2: "height", 3: "width"}}
_SHAPES: dict[str, dict[str, tuple[int, ...]]] = {
    **{name: {"pixels": (1, 3, 64, 96)} for name in ("screens", "sketches", "backbone")},
    "type": {"strips": (2, 1, *STRIP), "heights": (2,)},
    "corner": {"patches": (2, 3, CORNER, CORNER)},
}


def to_onnx(name: str, model: torch.nn.Module) -> bytes:
    inputs = {each: torch.ones(shape) for each, shape in _SHAPES[name].items()}
    free = {each: _ANY_SIZE.get(each, {0: "count"}) for each in inputs}
    return traced(model.eval(), inputs, free)
