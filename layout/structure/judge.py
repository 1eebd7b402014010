"""The structure model's opinion of each view, from boxes alone."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from layout import trained
from layout.design.scene import Scene
from layout.structure.features import Placed, Widens, families

FILE = "structure.onnx"


class Judgement(NamedTuple):
    """Probabilities, by view."""

    placed: NDArray[np.float64]
    widens: NDArray[np.float64]


@lru_cache(maxsize=4)
def judge(scene: Scene) -> Judgement:
    placed, widens = np.zeros((len(scene), len(Placed))), np.zeros((len(scene), len(Widens)))
    for views, features, boxes, links in families(scene):
        shares = trained.run(FILE, {"features": features, "boxes": boxes, "links": links})[0][:-1]
        placed[views], widens[views] = np.split(shares, [len(Placed)], axis=1)
    return Judgement(placed, widens)
