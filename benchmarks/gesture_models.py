"""Fits the two models of gestures to a simulated person's work on training pages.

    python -m benchmarks.gesture_models PAGES.jsonl.gz... -o layout/trained

For each drag, every reading is tried and judged by the page's own CSS. The setting that was chosen
is also tried on all other parts of the same role. The person works with the models in use, so a
second round sees the readings that the first one's models choose.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from benchmarks.gestures import gesture, shown
from benchmarks.pages import verdicts
from layout import Axis, Design, Layout
from layout.synthesis.flow.interpreting import MODEL, meanings
from layout.synthesis.prior.linear import Features
from layout.training.harvest import Record, Truth, load
from pbd import LayoutSession
from pbd.layouts import transfer
from pbd.layouts.learner import Learner
from pbd.layouts.lessons import Teacher
from pbd.layouts.steps import Evidence, Fixed, Suggestion

_GESTURES, _READINGS = 5, 7
_GOOD = 0.95
_MAX_VIEWS = 160
_NO_EFFECT = 0.004
_DRAG_DECAY, _TRANSFER_DECAY = 8.0, 15.0


class Drag(NamedTuple):
    readings: list[Features]
    merits: list[float]
    """The sum over the views, under each reading."""


class Transfer(NamedTuple):
    features: Features
    gain: float


def merits(layout: Layout, truth: Truth) -> dict[str, float]:
    """Half for a view that is right, and up to a half as its sides come near their places."""
    design, boxes = layout.design, shown(layout, truth.size)
    wanted, found = dict(zip(design.index, truth.boxes, strict=True)), {}
    for view, is_right in verdicts(design, truth, boxes).items():
        nearness = float(is_right)
        if view in boxes and not isinstance(want := wanted[view], str):
            left, right = boxes[view][0] - want[0], boxes[view][2] - want[2]
            offs = abs(left), abs(right), abs(left + right) / 2
            off = min(offs) if design.view(view).kind == "text" else max(offs)
            nearness = max(0, 1 - off / (0.25 * truth.size[0]))
        found[view] = (is_right + nearness) / 2
    return found


def observe(record: Record) -> Iterator[Drag | list[Transfer]]:
    design = Design.from_dict(record.design)
    session = LayoutSession(design, learn=False)
    teacher = Teacher(session.layout)
    for truth in record.truth:
        session.restart()
        touched: set[str] = set()
        for _ in range(_GESTURES):
            before = session.layout
            if mean(merits(before, truth).values()) > _GOOD or not gesture(session, truth, touched):
                break
            *earlier, fix = session.steps
            if isinstance(fix, Fixed) and fix.means is not None:
                ranked = meanings(teacher.base, before, fix.view, fix.size, fix.box, fix.axes)
                if len(rivals := ranked[:_READINGS]) > 1:
                    steps = ([*earlier, replace(fix, means=each.assignments)] for each in rivals)
                    results = (Learner(teacher, Evidence.of(each), False).settled for each in steps)
                    totals = [sum(merits(result, truth).values()) for result in results]
                    yield Drag([each.features or {} for each in rivals], totals)
            yield list(_transfers(Learner(teacher, Evidence.of(session.steps), False), truth))


def _transfers(learner: Learner, truth: Truth) -> Iterator[Transfer]:
    if not learner.page:
        return
    page, shown_so_far = learner.teacher.page, learner.page.shown
    likeness, density = page.likeness, page.design.density
    for last in (s for s in shown_so_far if s.gesture.number == max(learner.evidence.fixes)):
        role, settled = likeness.traits[last.part]["role"], {each.part for each in shown_so_far}
        others = [
            part
            for part, traits in likeness.traits.items()
            if traits["role"] == role and part not in settled
            if page.changes(part, last.setting, last.width)
        ]
        if not others:
            continue
        behaviour = last.widths.behaviour(last.setting, density)
        moves = tuple((part, behaviour) for part in others)
        everywhere = learner.solve([], [Suggestion(Axis.X, (), moves, (), None, 1)])
        before, after = merits(learner.settled, truth), merits(everywhere, truth)
        for part in others:
            inside = likeness.parts.nodes[part].walk()
            views = [page.design.views[n.view].id for n in inside if n.view is not None]
            if gains := [after[view] - before[view] for view in views if view in before]:
                features = transfer.features(likeness, last.part, part, last.setting, truth.size)
                yield Transfer(features, mean(gains))


def _matrix(rows: Sequence[Features], names: Sequence[str]) -> NDArray[np.float64]:
    return np.array([[row.get(name, 0) for name in names] for row in rows])


def fit_drags(drags: Sequence[Drag], decay: float = _DRAG_DECAY) -> Features:
    """Of two readings of a drag, the one with more merit should score higher."""
    names = sorted({name for drag in drags for row in drag.readings for name in row})
    differences, weights = [], []
    for drag in drags:
        rows, best = _matrix(drag.readings, names), int(np.argmax(drag.merits))
        for row, merit in zip(rows, drag.merits, strict=True):
            differences += [rows[best] - row, row - rows[best]]
            # The square root keeps a few large sections from deciding everything.
            weights += [(drag.merits[best] - merit) ** 0.5 / len(rows)] * 2
    labels = [True, False] * (len(weights) // 2)
    return _fitted(names, np.array(differences), labels, weights, decay)


def fit_transfers(groups: Sequence[Sequence[Transfer]], decay: float = _TRANSFER_DECAY) -> Features:
    """Log-odds that a part gains and does not lose. A gesture's parts share one weight."""
    kept = [[each for each in group if abs(each.gain) > _NO_EFFECT] for group in groups]
    every = [each for group in kept for each in group]
    names = sorted({name for each in every for name in each.features})
    rows = _matrix([each.features for each in every], names)
    weights = [len(group) ** -0.5 for group in kept for _ in group]
    return _fitted(names, rows, [each.gain > 0 for each in every], weights, decay)


def _fitted(
    names: Sequence[str],
    rows: NDArray[np.float64],
    labels: Sequence[bool],
    weights: Sequence[float],
    decay: float,
) -> Features:
    model = LogisticRegression(C=1 / decay, fit_intercept=False, max_iter=1000)
    fitted = model.fit(rows, labels, weights).coef_[0].round(3).tolist()
    return dict(zip(names, fitted, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="+", type=Path)
    parser.add_argument("-o", "--output", required=True, type=Path)
    options = parser.parse_args()
    records = (r for path in options.pages for r in load(path))
    seen = [each for r in records if len(r.design["views"]) <= _MAX_VIEWS for each in observe(r)]
    models = {
        MODEL: fit_drags([each for each in seen if isinstance(each, Drag)]),
        transfer.MODEL: fit_transfers([each for each in seen if isinstance(each, list)]),
    }
    for name, weights in models.items():
        (options.output / name).write_text(json.dumps(weights, indent=0) + "\n")


if __name__ == "__main__":
    main()
