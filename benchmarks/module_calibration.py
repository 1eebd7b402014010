"""Fit layout/modules/calibration.json on the templates that are not held out."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.module_trials import DEVELOPMENT, Trial, trials
from layout.base.files import write_files
from layout.modules import calibration
from layout.modules.calibration import AGAINST, FOR, Calibration
from layout.modules.recogniser import Recogniser
from layout.modules.samples import Sampler
from layout.modules.trees import LEARNERS

Cases = NDArray[np.float64]
"""Rows of: whether a candidate is right, its weight in the fit, and then its measures."""

EXAMPLES = (3, 3, 3, 3, 1)
"""Of each module, in each draw."""

_MEASURES = (*FOR, *AGAINST)
_RIDGE = 0.5


def cases(trial: Trial, recogniser: Recogniser) -> Iterator[Cases]:
    labels = [each for page in trial.unseen for each in page.labels]
    distinct, row_of = trial.views
    occurrences = np.bincount(row_of)
    for module, rows, _, evidence, fit in recogniser.candidates(distinct):
        right = np.bincount(row_of, [module in each for each in labels]) / occurrences
        # A sidebar that is on every page counts for more than one view, but not for thirty.
        weight = np.sqrt(occurrences[rows])
        yield np.column_stack([right[rows], weight, *(evidence[name] for name in _MEASURES)])[fit]


def fitted(parts: Sequence[Cases]) -> Calibration:
    """Logistic regression, in which each weight keeps to its measure's sign."""
    table = np.concatenate(parts)
    right, weight, measures = table[:, 0], table[:, 1], table[:, 2:]
    # Without styles there are no elements, and that measure is always zero.
    spread = np.where(measures.std(axis=0) > 0, measures.std(axis=0), 1)
    inputs = np.column_stack([np.ones(len(table)), measures / spread])
    ridge = np.array([0, *[_RIDGE] * len(_MEASURES)])

    def loss(weights: NDArray[np.float64]) -> tuple[float, Any]:
        logits = inputs @ weights
        value = weight @ (np.logaddexp(0, logits) - right * logits) + ridge @ weights**2
        return value, (weight * (expit(logits) - right)) @ inputs + 2 * ridge * weights

    bounds = [(None, None), *[(0, None)] * len(FOR), *[(None, 0)] * len(AGAINST)]
    best = minimize(loss, np.zeros(len(ridge)), jac=True, bounds=bounds, method="L-BFGS-B")
    bias, *weights = (best.x / [1, *spread]).round(2).tolist()
    return Calibration(bias, dict(zip(_MEASURES, weights, strict=True)))


def main() -> None:
    found: dict[str, list[Cases]] = defaultdict(list)
    for template in DEVELOPMENT:
        for styled in (True, False):
            for trial in trials(template, EXAMPLES, styled=styled):
                sampler = Sampler(trial.library)
                tables = sampler.tables()
                for learner in LEARNERS:
                    name = calibration.name_of(learner, styled=styled)
                    found[name] += cases(trial, Recogniser.fitted(sampler, tables, learner))
    models = {name: fitted(parts)._asdict() for name, parts in found.items()}
    write_files({calibration.FILE: json.dumps(models, indent=1).encode() + b"\n"})


if __name__ == "__main__":
    main()
