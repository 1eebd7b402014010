"""From torch to ONNX."""

from __future__ import annotations

import io
import warnings
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray

from layout.synthesis.prior.features import REVEALED, Tokens
from layout.training.network import Ensemble


def to_onnx(model: Ensemble, example: Tokens) -> bytes:
    revealed = np.zeros((len(example.boxes), REVEALED), np.float32)
    names = ["features", "boxes", "links", "revealed"]
    return exported(model, dict(zip(names, (*example, revealed), strict=True)), "manners")


def exported(model: torch.nn.Module, inputs: dict[str, NDArray[Any]], output: str) -> bytes:
    """Each input, and the output, has one row for each view."""
    free = {name: {0: "views"} for name in [*inputs, output]}
    return traced(model, {name: torch.from_numpy(a) for name, a in inputs.items()}, free, [output])


def traced(
    model: torch.nn.Module,
    inputs: dict[str, torch.Tensor],
    free_axes: dict[str, dict[int, str]],
    outputs: list[str] | None = None,
) -> bytes:
    stream = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # The tracing exporter announces its successor.
        torch.onnx.export(
            model,
            tuple(inputs.values()),
            stream,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=free_axes,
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
