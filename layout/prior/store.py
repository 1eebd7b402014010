"""The one place that model files come from."""

from __future__ import annotations

import os
from importlib.resources import files
from pathlib import Path


def model_bytes(name: str) -> bytes:
    """A file from the folder that PBD_MODELS names, if it has one; otherwise the shipped one."""
    own = os.environ.get("PBD_MODELS")
    if own and (Path(own) / name).exists():
        return (Path(own) / name).read_bytes()
    return (files("layout.prior") / "models" / name).read_bytes()
