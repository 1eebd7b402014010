"""Recognising modules on real pages. It needs Chromium and npm, and takes about five minutes."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.module_trials import CLASSES, Page, Trial, pages, trials, usable
from benchmarks.screens import table
from layout import Design
from layout.modules import Library, Match, Recogniser, calibration
from layout.modules.features import Extractor
from layout.modules.library import Contents
from layout.modules.patterns import Patterns
from layout.modules.recogniser import THRESHOLD, unnested
from layout.modules.samples import Sampler
from layout.modules.trees import LEARNERS

DRAWS, FIRST_SEED = 3, 100
"""Other draws than those that the calibration was fitted on."""
NAMED = ("card", "navbar", "pagination", "breadcrumb", "alert")

_FEATURES = Extractor(Patterns()).names
_DEFAULT = "Random forest (the default)"


class Defences(NamedTuple):
    threshold: bool = True
    """Without it, the trees' likeliest class counts as a full vote, and the others as none."""
    distance: bool = True
    """Without it, the trees' vote must reach a half."""
    size: bool = True
    nesting: bool = True


def matches(recogniser: Recogniser, page: Page, on: Defences) -> list[Match]:
    """`Recogniser.find`, with defences that can be switched off."""
    model = calibration.shipped(calibration.name_of(recogniser.learner, styled=recogniser.styled))
    best, found = recogniser.trees.probabilities(page.table).max(axis=1), []
    for module, rows, votes, differences, fits in recogniser.evidence(page.table):
        kept = fits if on.size else np.ones_like(fits)
        if not on.threshold:
            kept, votes = kept & (votes == best[rows]), np.ones_like(votes)
        scores = votes
        if on.distance:
            scores = model.chances(votes, model.distances(_FEATURES, differences))
            scores[differences[:, -1] == 0] = 1
        kept = kept & (scores >= (THRESHOLD if on.distance else 0.5))
        for row, score in zip(rows[kept], scores[kept].tolist(), strict=True):
            found.append(Match(page.design.views[row].id, module, round(score, 3)))
    if on.nesting:
        return unnested(page.scene, found)
    return list({each.view: each for each in sorted(found, key=lambda m: m.score)}.values())


def scored(trial: Trial, recogniser: Recogniser, on: Defences) -> Counter[tuple[str, str]]:
    """Counts, by module and by what they count."""
    counts: Counter[tuple[str, str]] = Counter()
    for page in trial.unseen:
        found = {match.view: match.module for match in matches(recogniser, page, on)}
        for index, (view, labels) in enumerate(zip(page.design.views, page.labels, strict=True)):
            said, true = found.get(view.id), labels & recogniser.profiles.keys()
            if true:
                counts[said if said in true and said else min(true), "instances"] += 1
            elif page.scene.children[index]:
                counts["", "others"] += 1
            if said:
                counts[said, "right" if said in true else "wrong"] += 1
                counts["", "false"] += not true
    return counts


def variants(trial: Trial) -> Iterator[tuple[str, Recogniser, Defences]]:
    sampler = Sampler(trial.library)
    tables = sampler.tables()
    forest = Recogniser.fitted(sampler, tables, "forest")
    page = trial.unseen[0]
    assert forest.find(page.design) == matches(forest, page, Defences())
    yield _DEFAULT, forest, Defences()
    yield "XGBoost", Recogniser.fitted(sampler, tables, "xgboost"), Defences()
    yield "No calibrated vote", forest, Defences(threshold=False)
    yield "No distance", forest, Defences(distance=False)
    yield "No size filter", forest, Defences(size=False)
    yield "A module may nest in itself", forest, Defences(nesting=False)
    nothing = tables.generated[:0]
    fewer = Recogniser.fitted(sampler, replace(tables, generated=nothing), "forest")
    yield "No generated negatives", fewer, Defences()
    alone = Recogniser.fitted(sampler, replace(tables, surroundings=nothing), "forest")
    yield "No negatives from the examples' pages", alone, Defences()
    yield "Negatives from the pages alone", fewer, Defences(False, False, False, False)


def figures(counts: Counter[tuple[str, str]], modules: Sequence[str] = CLASSES) -> list[str]:
    right, wrong, instances = (
        sum(counts[module, what] for module in modules) for what in ("right", "wrong", "instances")
    )
    precision = f"{right / (right + wrong):.3f}" if right + wrong else "-"
    false = f"{counts['', 'false'] / counts['', 'others']:.2%}"
    recall = f"{right / instances:.3f}" if instances else "-"
    return [precision, recall, false, f"{instances:,}"]


def accuracy() -> None:
    by_variant: dict[str, list[Counter[tuple[str, str]]]] = defaultdict(
        lambda: [Counter(), Counter()]
    )
    by_template: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for template in usable():
        for trial in trials(template, [3] * DRAWS, styled=True, first_seed=FIRST_SEED):
            for name, recogniser, on in variants(trial):
                counts = scored(trial, recogniser, on)
                by_variant[name][template.held_out].update(counts)
                if name == _DEFAULT:
                    by_template[template.package + " (held out)" * template.held_out].update(counts)
        harder = {"One example": (1, True), "Only boxes, kinds and texts": (3, False)}
        for name, (most, styled) in harder.items():
            for trial in trials(template, [most] * DRAWS, styled=styled, first_seed=FIRST_SEED):
                counts = scored(trial, Recogniser.trained(trial.library), Defences())
                by_variant[name][template.held_out].update(counts)
    header = "Precision", "Recall", "False matches"
    rows = ([name, *figures(counts)] for name, counts in by_template.items())
    table("By template", ["Template", *header, "Instances"], rows)
    both = [*header, *(f"Held out: {each.lower()}" for each in header)]
    rows = ([name, *figures(a)[:3], *figures(b)[:3]] for name, (a, b) in by_variant.items())
    table("Learners, defences and inputs", ["", *both], rows)
    groups = {", ".join(NAMED): NAMED} | {module: (module,) for module in CLASSES}
    counted = [
        (name, [figures(c, each) for c in by_variant[_DEFAULT]]) for name, each in groups.items()
    ]
    rows = ([name, *a[:2], a[3], *b[:2], b[3]] for name, (a, b) in counted)
    columns = "Precision", "Recall", "Instances"
    table("By module", ["Class", *columns, *(f"Held out: {c.lower()}" for c in columns)], rows)


def speed() -> None:
    """Twenty modules with three examples each, from the templates' pages together."""
    library = Library(Path("unsaved"), Contents())
    for template in usable():
        shown = next(trials(template, [3], styled=True)).library
        for module, examples in shown.modules.items():
            for example in examples if len(examples) == 3 and len(library.modules) < 20 else ():
                name = f"{module} of {template.package}"
                library.add(name, shown.design(example.design), example.view)
    views = []
    for number, page in enumerate(pages(usable()[0], True)):
        for view in page.design.views:
            parent = view.parent and f"{number}{view.parent}"
            views.append(replace(view, id=f"{number}{view.id}", parent=parent))
    design = Design((1280, 800), tuple(views[:1000]))

    def timed(learner: str) -> list[str]:
        library.contents.learner = learner
        start = time.process_time()
        recogniser = Recogniser.trained(library)
        trained = time.process_time()
        recogniser.find(design)
        return [learner, f"{trained - start:.1f} s", f"{time.process_time() - trained:.2f} s"]

    header = "Learner", f"Training {len(library.modules)} modules", "Finding them in 1,000 views"
    table("CPU time", header, map(timed, LEARNERS))


def main() -> None:
    accuracy()
    speed()


if __name__ == "__main__":
    main()
