"""From a trained vision model to ONNX, and back."""

from __future__ import annotations

import onnx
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


def weights_of(model: bytes) -> dict[str, torch.Tensor]:
    """An export's weights, by their names in torch."""
    graph = onnx.load_from_string(model).graph
    weights = {
        each.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(each)).float()
        for each in graph.initializer
    }
    for node in graph.node:
        if node.op_type == "Identity":  # Equal weights are stored once.
            weights[node.output[0]] = weights[node.input[0]]
        # Folding renames a weight, but its node is named like /down8/down8.0/down8.0.0/Conv.
        if node.op_type == "Conv" and node.input[1].startswith("onnx::"):
            path: list[str] = []
            for scope in node.name.split("/")[1:-1]:
                if path and scope.startswith(f"{path[-1]}."):
                    path.pop()
                path.append(scope)
            for part, stored in zip(("weight", "bias"), node.input[1:], strict=True):
                weights[".".join([*path, part])] = weights[stored]
    return weights


def averaged(first: bytes, second: bytes) -> bytes:
    """Halfway between a model and one that was refined from it. It forgets less."""
    one, other = map(onnx.load_from_string, (first, second))
    theirs = {each.name: onnx.numpy_helper.to_array(each) for each in other.graph.initializer}
    for weight in one.graph.initializer:
        own = onnx.numpy_helper.to_array(weight)
        mean = (own.astype(float) + theirs[weight.name]) / 2
        weight.CopyFrom(onnx.numpy_helper.from_array(mean.astype(own.dtype), weight.name))
    data: bytes = one.SerializeToString()
    return data
