"""From a trained vision model to ONNX."""

from __future__ import annotations

import io
import warnings

import onnx
import torch

from layout.training.export import halve_weights
from layout.vision.patches import CORNER, STRIP

_ANY_SIZE = {"pixels": {2: "height", 3: "width"}}
_SHAPES: dict[str, dict[str, tuple[int, ...]]] = {
    **{name: {"pixels": (1, 3, 64, 96)} for name in ("screens", "sketches", "backbone")},
    "type": {"strips": (2, 1, *STRIP), "heights": (2,)},
    "corner": {"patches": (2, 3, CORNER, CORNER)},
}


def to_onnx(name: str, model: torch.nn.Module) -> bytes:
    inputs, stream = _SHAPES[name], io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # The tracing exporter announces its successor.
        torch.onnx.export(
            model.eval(),
            tuple(map(torch.ones, inputs.values())),
            stream,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes={each: _ANY_SIZE.get(each, {0: "count"}) for each in inputs},
            dynamo=False,
        )
    proto = onnx.load_from_string(stream.getvalue())
    halve_weights(proto.graph)
    data: bytes = proto.SerializeToString()
    return data
