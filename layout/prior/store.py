"""The one way in which models are loaded."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from layout.errors import InputError, blaming

Model = TypeVar("Model")

SHIPPED = Path(__file__).parent / "models"


def load(name: str, parse: Callable[[bytes], Model]) -> Model:
    """A model from the folder that PBD_MODELS names if it is there, or else the shipped one."""
    return cast(Model, _load(name, parse, os.environ.get("PBD_MODELS")))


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
