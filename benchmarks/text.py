"""Accuracy and speed of `versionspace.text` on the PROSE text transformations.

A task starts with its first example and gains the first row that is still wrong, up to three
examples and never all of its rows. It is solved if every row is then right.
"""

from __future__ import annotations

import argparse
import gzip
import hashlib
import json
import math
import os
import random
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.screens import table
from versionspace import EMPTY, text
from versionspace.text.anchors import Anchors
from versionspace.text.fit_text import copies
from versionspace.text.graph import Space
from versionspace.text.overlaps import overlaps
from versionspace.text.plain import Example, inputs_of
from versionspace.text.seed import assemble

Learner = Callable[[Sequence[Example]], Space]

MAX_EXAMPLES = 3


class Task(NamedTuple):
    id: str
    rows: list[Example]

    @property
    def set_aside(self) -> bool:
        """About a third of the tasks, which only ever appear in totals."""
        return hashlib.sha256(self.id.encode()).digest()[0] % 3 == 0


class Result(NamedTuple):
    task: Task
    solved: bool
    examples: int
    clock: float
    cpu: float


def load(path: Path) -> list[Task]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [
            Task(task["id"], [(row["inputs"], row["output"]) for row in task["examples"]])
            for task in map(json.loads, lines)
        ]


def substrings_only(examples: Sequence[Example]) -> Space:
    """The baseline: substrings in any case, and constants, ranked as in the full space."""
    for row, output in examples:
        if output:
            cells = {column: cell for column, cell in enumerate(row) if cell}
            anchors = {column: Anchors(cell) for column, cell in cells.items()}
            fits = [
                (column, fit)
                for column, source, start, end in dict.fromkeys(overlaps(cells, output))
                for fit in copies(anchors[column], source, start, end, output)
            ]
            return assemble(inputs_of(row, ()), output, fits).learn_all(examples)
    return EMPTY


def attempt(task: Task, learn: Learner) -> Result:
    """The times add up all rounds, each learning from scratch and making one prediction."""
    shown, clock, cpu = task.rows[:1], 0.0, 0.0
    while True:
        clock_before, cpu_before = time.perf_counter(), time.process_time()
        space = learn(shown)
        space.predict(task.rows[-1][0])
        clock += time.perf_counter() - clock_before
        cpu += time.process_time() - cpu_before
        wrong = next((row for row in task.rows if space.predict(row[0]) != row[1]), None)
        if wrong is None or len(shown) >= min(MAX_EXAMPLES, len(task.rows) - 1):
            return Result(task, wrong is None, len(shown), clock, cpu)
        shown.append(wrong)


def summary(results: Sequence[Result], baseline: Sequence[Result]) -> list[str]:
    def share(flags: Iterable[bool]) -> str:
        return f"{statistics.mean(flags):.1%}"

    times = sorted(result.cpu for result in results)
    return [
        share(result.solved for result in results),
        share(result.solved and result.examples == 1 for result in results),
        share(result.solved for result in baseline),
        *(f"{1000 * times[math.ceil(part * len(times)) - 1]:.0f} ms" for part in (0.5, 0.95)),
    ]


def wide_row(chance: random.Random) -> list[str]:
    """Thirty cells: five each of names, dates, amounts, telephone numbers, addresses and prose."""

    def words(count: int) -> str:
        return " ".join("".join(chance.choices("aeioubdlmnrst", k=6)) for _ in range(count))

    number = chance.randint
    return [
        cell
        for _ in range(5)
        for cell in (
            words(2).title(),
            f"{number(1990, 2030)}-{number(1, 12):02}-{number(1, 28):02}",
            f"{number(1, 9999)}.{number(0, 9)}",
            f"({number(200, 999)}) {number(200, 999)}-{number(1000, 9999)}",
            f"{number(1, 999)} {words(2).title()}",
            words(8),
        )
    ]


def time_wide_rows() -> None:
    """As the macro learner calls it: ten examples, and most inputs irrelevant."""
    chance = random.Random(0)
    chores: dict[str, Callable[[list[str]], str]] = {
        "copy": lambda row: row[10],
        "name": lambda row: f"{row[12][0]}. {row[12].split()[1]}",
        "date": lambda row: "/".join(reversed(row[13].split("-"))),
        "amount": lambda row: f"${float(row[14]):,.2f}",
        "sentence": lambda row: f"Dear {row[6]}, your order ships on {row[7]} to {row[22]}.",
        "unrelated": lambda row: wide_row(chance)[0],
    }
    medians = []
    for chore in chores.values():
        times = []
        for _ in range(9):
            examples = [(row, chore(row)) for row in (wide_row(chance) for _ in range(10))]
            start = time.process_time()
            text.learn(examples)
            times.append(time.process_time() - start)
        medians.append(f"{1000 * statistics.median(times):.0f} ms")
    table("Ten examples of 30 inputs", [name.capitalize() for name in chores], [medians])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true", help="skip the set-aside tasks")
    options = parser.parse_args()
    path = Path(os.environ.get("PBD_DATA", ""), "text", "prose-dev.jsonl.gz")
    if not path.is_file():
        parser.error(f"{path} is missing: set PBD_DATA to the data folder")
    tasks = [task for task in load(path) if not (options.development and task.set_aside)]
    rows = []
    for name, is_aside in (("Development", False), ("Set aside", True)):
        if own := [task for task in tasks if task.set_aside == is_aside]:
            results = [attempt(task, text.learn) for task in own]
            baseline = [attempt(task, substrings_only) for task in own]
            rows.append([f"{name}, {len(own)}", *summary(results, baseline)])
            if options.development:
                print("Unsolved:", *(result.task.id for result in results if not result.solved))
    table("Text tasks", ["Tasks", "Solved", "From one example", "Baseline", "Median", "95%"], rows)
    time_wide_rows()


if __name__ == "__main__":
    main()
