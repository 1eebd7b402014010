"""The vision models, ready to run."""

from __future__ import annotations

from typing import Any

from layout.prior.store import load
from layout.vision.boxes import Array


def run(name: str, **inputs: Array) -> list[Array]:
    outputs: list[Array] = load(f"{name}.onnx", _session).run(None, inputs)
    return outputs


def _session(model: bytes) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # Unlike the priors, these are large enough for all cores. Idle ones must not spin.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
