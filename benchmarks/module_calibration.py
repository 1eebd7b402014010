"""Fit layout/modules/calibration.json on the templates that are not held out."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.module_trials import Trial, trials, usable
from layout.files import write_files
from layout.modules import calibration
from layout.modules.calibration import Calibration
from layout.modules.features import Extractor, Table
from layout.modules.patterns import Patterns
from layout.modules.profile import OVERALL
from layout.modules.recogniser import Recogniser
from layout.modules.samples import Sampler
from layout.modules.trees import LEARNERS

EXAMPLES = (3, 3, 3, 3, 1)

_NAMES = (*Extractor(Patterns()).names, *OVERALL)
_USUAL, _PULL = 0.35, 8.0
"""Each feature's weight is pulled to a usual one, since some seldom differ on these pages."""


def cases(trial: Trial, recogniser: Recogniser) -> Iterator[Table]:
    """Rows of: whether it is right, its weight, the log of the vote, and the differences."""
    table = np.concatenate([page.table for page in trial.unseen])
    labels = [each for page in trial.unseen for each in page.labels]
    for module, rows, votes, differences, fits in recogniser.evidence(table):
        right = [module in labels[row] for row in rows]
        seen = np.column_stack([right, np.log(votes), differences])[fits]
        # A sidebar that is on every page counts for more than one view, but not for thirty.
        distinct, counts = np.unique(seen, axis=0, return_counts=True)
        yield np.insert(distinct, 1, np.sqrt(counts), axis=1)


def fit(rows: Sequence[Table]) -> Calibration:
    table = np.concatenate(rows).astype(np.float64)
    right, weight = table[:, 0], table[:, 1]
    inputs = np.column_stack([np.ones(len(table)), table[:, 2], -table[:, 3:]])
    pull = np.array([0, 0, *[_PULL] * (len(_NAMES) - len(OVERALL)), *[0.003] * len(OVERALL)])

    def loss(weights: NDArray[np.float64]) -> tuple[float, Any]:
        logits, away = inputs @ weights, weights - _USUAL
        value = weight @ (np.logaddexp(0, logits) - right * logits) + pull @ away**2
        return value, (weight * (expit(logits) - right)) @ inputs + 2 * pull * away

    bounds = [(None, None), *[(0, None)] * (len(pull) - 1)]
    best = minimize(loss, np.zeros(len(pull)), jac=True, bounds=bounds, method="L-BFGS-B")
    bias, vote, *weights = best.x.round(2).tolist()
    return Calibration(bias, vote, dict(zip(_NAMES, weights, strict=True)))


def main() -> None:
    rows: dict[str, list[Table]] = {}
    for template in (each for each in usable() if not each.held_out):
        for styled in (True, False):
            for trial in trials(template, EXAMPLES, styled=styled):
                sampler = Sampler(trial.library)
                tables = sampler.tables()
                for learner in LEARNERS:
                    found = cases(trial, Recogniser.fitted(sampler, tables, learner))
                    rows.setdefault(calibration.name_of(learner, styled=styled), []).extend(found)
    fitted = {name: fit(each)._asdict() for name, each in rows.items()}
    write_files({calibration.FILE: json.dumps(fitted, indent=1).encode() + b"\n"})


if __name__ == "__main__":
    main()
