"""The macro learner on seeded random programs: demonstrations, calibration, repair and speed."""

from __future__ import annotations

import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from benchmarks.programs import Job, occasion
from benchmarks.screens import table
from pbd import Macro
from pbd.macros.program import Program
from pbd.macros.progress import Progress
from pbd.macros.repair import suspects
from pbd.macros.spaces import SETTLED
from pbd.surfaces.base import SET, Value
from pbd.surfaces.form import FormSurface

PROGRAMS, MAX_DEMONSTRATIONS, TRIALS = 100, 8, 8


@contextmanager
def scratch_macro() -> Iterator[Macro]:
    with tempfile.TemporaryDirectory() as folder:
        yield Macro("benchmark", path=Path(folder, "benchmark.trace"))


def demonstrate(macro: Macro, job: Job, number: int, chance: random.Random) -> None:
    form, now = FormSurface(job.spec), occasion(number, chance)
    with macro.record(form, now.inputs):
        for action in job.actions(now, chance):
            form.perform(action)


def trial(
    macro: Macro, job: Job, chance: random.Random
) -> tuple[set[str], list[tuple[float, bool]]]:
    """On new inputs: the fields that a run would get wrong or ask about, and each suggestion's
    confidence with whether it was right."""
    now = occasion(len(macro.history.finished), chance)
    form, progress = FormSurface(job.spec), Progress(macro.program, dict(now.inputs))
    wanted, suggestions = job.values(now), []
    unaided: dict[str, Value] = {}
    while (proposal := progress.propose(state := form.state())) is not None:
        if not proposal.choices or (action := proposal.choices[0].action).verb != SET:
            progress.skip(proposal)
            continue
        suggestions.append((proposal.confidence, wanted.get(action.key) == action.value))
        unaided[action.key] = "a question" if proposal.doubt else action.value
        if action.key in wanted:  # The person puts it right, so that errors do not spread.
            form.perform(action := action._replace(value=wanted[action.key]))
            progress.done(proposal, state, action)
        else:
            progress.skip(proposal)
    return {key for key in job.rules if unaided.get(key) != wanted.get(key)}, suggestions


def learning() -> None:
    needed: dict[str, list[int]] = defaultdict(list)
    suggestions: list[tuple[int, float, bool]] = []
    for seed in range(PROGRAMS):
        chance = random.Random(seed)
        job = Job.drawn(chance, steps=chance.randint(3, 8), controls=12)
        enough = dict.fromkeys(job.rules, 1)
        with scratch_macro() as macro:
            for count in range(1, MAX_DEMONSTRATIONS + 1):
                demonstrate(macro, job, count - 1, chance)
                for _ in range(TRIALS):
                    missed, made = trial(macro, job, chance)
                    enough |= dict.fromkeys(missed, count + 1)
                    suggestions += [(count, *each) for each in made]
        for key, count in enough.items():
            needed[job.rules[key].kind].append(count)
        needed["Whole programs"].append(max(enough.values()))
    limits = (1, 2, 3, 5, MAX_DEMONSTRATIONS)
    table(
        "Demonstrations after which it is always right, with no question",
        ["Step", "Count", *(f"≤ {maximum}" for maximum in limits)],
        (
            [
                kind,
                len(counts),
                *(f"{np.mean(np.array(counts) <= maximum):.0%}" for maximum in limits),
            ]
            for kind, counts in sorted(needed.items())
        ),
    )
    columns = ["Confidence", "Suggestions", "Mean confidence", "Right"]
    every = np.array(suggestions)
    table("Calibration after one demonstration", columns, _calibration(every[every[:, 0] == 1, 1:]))
    table("Calibration after more", columns, _calibration(every[every[:, 0] > 1, 1:]))


def _calibration(suggestions: np.ndarray) -> Iterator[list[object]]:
    for low, high in ((0, 0.4), (0.4, SETTLED), (SETTLED, 0.9), (0.9, 1.0001)):
        within = suggestions[(low <= suggestions[:, 0]) & (suggestions[:, 0] < high)]
        if len(within):
            yield [
                f"{low:.0%} to {high:.0%}",
                len(within),
                *(f"{m:.1%}" for m in within.mean(axis=0)),
            ]


def slip_rank(seed: int, demonstrations: int) -> tuple[bool, bool]:
    """Whether repair ranks an injected slip first, and whether a blind pick would have."""
    chance = random.Random(1000 + seed)
    job = Job.drawn(chance, steps=chance.randint(3, 8), controls=12)
    always = [key for key, rule in job.rules.items() if rule.kind != "Optional"]
    key, number = chance.choice(always), chance.randrange(demonstrations)
    slipping = job.with_slip(key, number, chance)
    with scratch_macro() as macro:
        for count in range(demonstrations):
            demonstrate(macro, slipping, count, chance)
        ranked = [(s.step.control.key, s.demonstration - 1) for s in suspects(macro.program)]
    blind = chance.choice(list(job.rules)), chance.randrange(demonstrations)
    return ranked[:1] == [(key, number)], blind == (key, number)


def _repair() -> Iterator[list[object]]:
    for count in (3, 4, 5, 8):
        shares = np.mean([slip_rank(seed, count) for seed in range(2 * PROGRAMS)], axis=0)
        yield [count, *(f"{share:.1%}" for share in shares)]


def _suggestion_times(program: Program, job: Job, chance: random.Random) -> list[float]:
    form, times = FormSurface(job.spec), list[float]()
    progress = Progress(program, dict(occasion(10, chance).inputs))
    while True:
        start = time.process_time()
        if (proposal := progress.propose(state := form.state())) is None:
            return times
        times.append(time.process_time() - start)
        form.perform(proposal.choices[0].action)
        progress.done(proposal, state, proposal.choices[0].action)


def _speed() -> Iterator[list[object]]:
    """A step is learned when it is first suggested, so the first pass pays for all learning."""
    for steps in (20, 200):
        chance = random.Random(0)
        job = Job.drawn(chance, steps, controls=200)
        with scratch_macro() as macro:
            for count in range(10):
                demonstrate(macro, job, count, chance)
        start = time.process_time()
        program = Program(macro.history)
        aligning = time.process_time() - start
        for label in ("first", "later"):
            times = _suggestion_times(program, job, chance)
            figures = *np.percentile(times, [50, 95]), sum(times) + aligning * (label == "first")
            yield [f"{steps} steps, {label} pass", *(f"{1000 * each:.1f} ms" for each in figures)]


def main() -> None:
    learning()
    table("An injected slip is ranked first", ["Demonstrations", "pbd", "A blind pick"], _repair())
    columns = ["Macro", "Median suggestion", "95%", "Whole pass"]
    table("CPU time, 200 controls and 10 demonstrations", columns, _speed())


if __name__ == "__main__":
    main()
