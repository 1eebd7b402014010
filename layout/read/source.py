"""A file that several readers may look at before one takes it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from layout.base.files import parse_json, read_bytes


@dataclass
class Source:
    """It is read, and parsed, at most once."""

    path: Path

    @cached_property
    def data(self) -> bytes:
        return read_bytes(self.path)

    @cached_property
    def json(self) -> Any:
        return parse_json(self.data)
