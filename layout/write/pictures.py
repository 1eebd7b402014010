"""A style's picture as a file of its own."""

from __future__ import annotations

import base64
import hashlib
from typing import NamedTuple


class PictureFile(NamedTuple):
    stem: str
    """It follows from the contents, so that the file can replace nothing but itself."""
    suffix: str
    data: bytes

    @property
    def name(self) -> str:
        return f"{self.stem}.{self.suffix}"


def for_the_web(data_url: str) -> PictureFile:
    head, _, encoded = data_url.partition(";base64,")
    data = base64.b64decode(encoded + "==")
    suffix = head.partition("/")[2].partition("+")[0]
    return PictureFile(hashlib.sha256(data).hexdigest()[:12], suffix, data)
