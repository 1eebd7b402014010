"""Reading lines of text with PaddleOCR's recogniser, as RapidOCR ships it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from layout.read.image.boxes import Array

_SURE = 0.5


def read(lines: Sequence[Array], *, handwritten: bool = False) -> list[str]:
    """What each line's coverage says. It is empty where nothing is legible."""
    # The rows of a table or a list often repeat to the px.
    keys = [(line.shape, line.tobytes()) for line in lines]
    margins = (0.08, 0.3) if handwritten else (0.15,)
    texts = {}
    for key, line in dict(zip(keys, lines, strict=True)).items():
        result = _engine().recognize_txt([_on_white(line, margin) for margin in margins])
        score, text = max(zip(result.scores, result.txts, strict=True))
        texts[key] = " ".join(text.split()) if score >= _SURE else ""
    return [texts[key] for key in keys]


def _on_white(coverage: Array, margin: float) -> Array:
    grey = 255 - (np.pad(coverage, int(len(coverage) * margin) + 1) * 255).astype(np.uint8)
    return np.dstack([grey] * 3)


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    # By default every line is padded to 320 px, and to the longest of its batch.
    settings = {"Rec.rec_img_shape": [3, 48, 64], "Rec.rec_batch_num": 1}
    return RapidOCR(params=settings | {"Global.log_level": "error"})
