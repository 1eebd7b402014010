"""Recognising modules on real pages. It needs Chromium and npm, and takes about eight minutes."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.module_trials import CLASSES, DEVELOPMENT, HELD_OUT, Page, Trial, pages, trials
from benchmarks.screens import table
from layout import Design
from layout.modules import Library, Match, Recogniser
from layout.modules.calibration import from_votes
from layout.modules.library import Contents
from layout.modules.profile import nearest
from layout.modules.recogniser import THRESHOLD, unnested
from layout.modules.samples import Sampler
from layout.modules.trees import LEARNERS
from layout.training.templates import Template

DRAWS, FIRST_SEED = 3, 100
"""Other draws than those that the calibration was fitted on."""
NAMED = ("card", "navbar", "pagination", "breadcrumb", "alert")

Counts = Counter[tuple[str, str]]
"""By module, or "" for all, and by what is counted."""

_DEFAULT = "Random forest (the default)"
_SCORE_BANDS = ("Under 0.9", "0.9 to 0.99", "0.99 and over")


class Defences(NamedTuple):
    threshold: bool = True
    """Without it, the trees' likeliest class counts as a full vote, and the others as none."""
    distance: bool = True
    """Without it, the trees' vote must reach a half."""
    size: bool = True
    nesting: bool = True


def accepted(
    trial: Trial, recogniser: Recogniser, on: Defences
) -> Iterator[tuple[int, str, float]]:
    """`Recogniser.scored` for the trial's distinct views, with defences that can be left out."""
    distinct, _ = trial.views
    for place, (module, rows, votes, evidence, fit) in enumerate(recogniser.candidates(distinct)):
        kept = fit if on.size else np.ones_like(fit)
        if not on.threshold:
            kept &= recogniser.trees.probabilities(distinct[rows]).argmax(axis=1) == place
            votes = np.ones_like(votes)
            evidence |= from_votes(votes, rival=np.zeros_like(votes))
        if on.distance:
            scores = recogniser.calibration.chances(evidence)
            scores[nearest(distinct[rows], recogniser.profiles[module].examples) == 0] = 1
        else:
            scores = votes
        kept &= scores >= (THRESHOLD if on.distance else 0.5)
        for row, score in zip(rows[kept].tolist(), scores[kept].tolist(), strict=True):
            yield row, module, round(score, 3)


def matches(trial: Trial, recogniser: Recogniser, on: Defences) -> Iterator[list[Match]]:
    """By unseen page."""
    by_row = defaultdict(list)
    for row, module, score in accepted(trial, recogniser, on):
        by_row[row].append((module, score))
    rows = iter(trial.views[1].tolist())
    for page in trial.unseen:
        found = [Match(view.id, *each) for view in page.design.views for each in by_row[next(rows)]]
        best = {match.view: match for match in sorted(found, key=lambda match: match.score)}
        yield unnested(page.scene, found) if on.nesting else list(best.values())


def counted(page: Page, found: Iterable[Match], modules: set[str]) -> Counts:
    counts: Counts = Counter()
    by_view = {match.view: match for match in found}
    for index, (view, labels) in enumerate(zip(page.design.views, page.labels, strict=True)):
        match, true = by_view.get(view.id), labels & modules
        if true:
            counts[match.module if match and match.module in true else min(true), "instances"] += 1
        elif page.scene.children[index]:
            counts["", "others"] += 1
        if match:
            verdict = "right" if match.module in true else "wrong"
            counts[match.module, verdict] += 1
            counts[_SCORE_BANDS[(match.score >= 0.9) + (match.score >= 0.99)], verdict] += 1
            counts["", "false"] += not true
    return counts


def variants(template: Template) -> Iterator[tuple[str, Trial, Recogniser, Defences]]:
    for trial in trials(template, [3] * DRAWS, styled=True, first_seed=FIRST_SEED):
        for name, recogniser, on in _ablations(trial):
            yield name, trial, recogniser, on
    harder = {"One example": (1, True), "Only boxes, kinds and texts": (3, False)}
    for name, (maximum, styled) in harder.items():
        for trial in trials(template, [maximum] * DRAWS, styled=styled, first_seed=FIRST_SEED):
            yield name, trial, Recogniser.trained(trial.library), Defences()


def _ablations(trial: Trial) -> Iterator[tuple[str, Recogniser, Defences]]:
    sampler = Sampler(trial.library)
    tables = sampler.tables()
    forest = Recogniser.fitted(sampler, tables, "forest")
    assert forest.find(trial.unseen[0].design) == next(matches(trial, forest, Defences()))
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


class Figures(NamedTuple):
    precision: str
    recall: str
    false_matches: str
    instances: str
    matches: str

    @classmethod
    def of(cls, counts: Counts, modules: Sequence[str] = CLASSES) -> Figures:
        right, wrong, instances = (
            sum(counts[module, what] for module in modules)
            for what in ("right", "wrong", "instances")
        )
        return cls(
            f"{right / (right + wrong):.3f}" if right + wrong else "-",
            f"{right / instances:.3f}" if instances else "-",
            f"{counts['', 'false'] / counts['', 'others']:.2%}",
            f"{instances:,}",
            f"{right + wrong:,}",
        )


def measured(templates: Sequence[Template], title: str) -> None:
    by_variant: dict[str, Counts] = defaultdict(Counter)
    by_template: dict[str, Counts] = defaultdict(Counter)
    for template in templates:
        for name, trial, recogniser, on in variants(template):
            for page, found in zip(trial.unseen, matches(trial, recogniser, on), strict=True):
                counts = counted(page, found, set(recogniser.profiles))
                by_variant[name].update(counts)
                by_template[template.package].update(counts if name == _DEFAULT else {})
    default = by_variant[_DEFAULT]
    groups = {", ".join(NAMED): NAMED} | {module: (module,) for module in CLASSES}

    def show(heading: str, rows: dict[str, Figures], *fields: str) -> None:
        header = [heading, *(field.replace("_", " ").capitalize() for field in fields)]
        cells = ([name, *(getattr(rows[name], f) for f in fields)] for name in rows)
        table(f"{title}, by {heading.lower()}", header, cells)

    overall = "precision", "recall", "false_matches", "instances"
    show("Template", {name: Figures.of(each) for name, each in by_template.items()}, *overall)
    show("Variant", {name: Figures.of(each) for name, each in by_variant.items()}, *overall)
    by_class = {name: Figures.of(default, modules) for name, modules in groups.items()}
    show("Class", by_class, "precision", "recall", "instances")
    by_score = {band: Figures.of(default, [band]) for band in _SCORE_BANDS}
    show("Score", by_score, "precision", "matches")


def speed() -> None:
    """Twenty modules with three examples each, from the templates' pages together."""
    library = Library(Path("unsaved"), Contents())
    for template in DEVELOPMENT:
        shown = next(trials(template, [3], styled=True)).library
        for module, examples in shown.modules.items():
            for example in examples if len(examples) == 3 and len(library.modules) < 20 else ():
                name = f"{module} of {template.package}"
                library.add(name, shown.design(example.design), example.view)
    views = []
    for number, page in enumerate(pages(DEVELOPMENT[0], True)):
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
    table("CPU time for modules", header, map(timed, LEARNERS))


def main() -> None:
    measured(DEVELOPMENT, "Development templates")
    measured(HELD_OUT, "Held-out templates")
    speed()


if __name__ == "__main__":
    main()
