"""The shipped models, and the one way in which they are loaded."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

from layout.base.errors import InputError, blaming

Model = TypeVar("Model")

SHIPPED = Path(__file__).parent


def load(name: str, parse: Callable[[bytes], Model]) -> Model:
    """A model from the folder that PBD_MODELS names if it is there, or else the shipped one."""
    return cast(Model, _load(name, parse, os.environ.get("PBD_MODELS")))


def run(
    name: str, inputs: Mapping[str, NDArray[Any]], *, large: bool = False
) -> list[NDArray[Any]]:
    """The outputs of an ONNX network. A `large` one runs on all cores."""
    outputs: list[NDArray[Any]] = load(name, _on_all_cores if large else session).run(None, inputs)
    return outputs


def session(model: bytes, threads: int = 1) -> Any:
    """One thread is as quick for a small network, and always sums in the same order."""
    import onnxruntime  # Slow to import, and not needed to solve a layout.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


_on_all_cores = partial(session, threads=0)


@cache
def _load(name: str, parse: Callable[[bytes], Any], folder: str | None) -> Any:
    if folder and not Path(folder).is_dir():
        raise InputError(f"PBD_MODELS is {folder}, which is not a folder. Correct it or unset it.")
    path = Path(folder, name) if folder and Path(folder, name).exists() else SHIPPED / name
    with blaming(path):
        data = path.read_bytes()
        try:
            return parse(data)
        except Exception as error:  # The runtime's errors share no narrower class.
            raise InputError(f"it is not a usable model ({error}). Train it again.") from None
