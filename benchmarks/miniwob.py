"""MiniWoB++: three noisy demonstrations of each task, then 20 episodes that were never seen.

python -m benchmarks.miniwob [TASK...] [--clumsiness 3] [--first-seed 50] [--verbose]

It needs `pip install --no-deps miniwob==1.1.0`, and the list of tasks under PBD_DATA.
"""

from __future__ import annotations

import argparse
import json
import os
import runpy
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from playwright.sync_api import Error, Page

from benchmarks.miniwob_demonstrations import DEMONSTRATIONS, Fields
from benchmarks.person import Person
from benchmarks.screens import table
from layout.chromium import headless_page
from pbd import Macro, RunError
from pbd.surfaces.browser import BrowserSurface

DEMONSTRATED, EPISODES, FIRST_TEST_SEED = 3, 20, 1000


class Task:
    def __init__(self, name: str, page: Page, package: Path) -> None:
        self.name, self.page = name, page
        self._url = (package / "html" / "miniwob" / f"{name}.html").as_uri()
        self._fields = runpy.run_path(str(package / "fields.py"))["FIELD_EXTRACTORS"][name]

    def start(self, seed: int) -> Fields:
        if self.page.url.partition("#")[0] != self._url:  # A page holds one episode after another.
            self.page.goto(self._url)
        self.page.evaluate(
            f"Math.seedrandom({seed}); core.EPISODE_MAX_TIME = 600000; core.startEpisodeReal()"
        )
        return dict(self._fields(self.page.evaluate("core.getUtterance()")))

    @property
    def is_done(self) -> bool:
        return bool(self.page.evaluate("WOB_DONE_GLOBAL"))

    @property
    def is_won(self) -> bool:
        return bool(self.page.evaluate("WOB_DONE_GLOBAL && WOB_RAW_REWARD_GLOBAL === 1"))


def teach(
    task: Task, macro: Macro, seeds: Iterable[int], clumsiness: float
) -> list[Callable[[], object]]:
    """Returns the first demonstration's literal steps."""
    logs = []
    for seed in seeds:
        fields, person = task.start(seed), Person(task.page, f"{task.name} {seed}", clumsiness)
        with macro.record(BrowserSurface(task.page), fields):
            DEMONSTRATIONS[task.name](person, fields)
        if not task.is_won:
            raise RuntimeError(f"the demonstration of {task.name} with seed {seed} went wrong")
        logs.append(person.log)
    return logs[0]


def outcomes(task: Task, macro: Macro, verbose: bool) -> tuple[int, int]:
    """How many episodes the macro wins, and how many it ends wrongly. In the rest it stops."""
    won = wrong = 0
    for seed in range(FIRST_TEST_SEED, FIRST_TEST_SEED + EPISODES):
        fields, reason = task.start(seed), ""
        try:
            macro.run(BrowserSurface(task.page, patience=0.5), fields)
        except RunError as error:
            reason = str(error)
        won += (is_won := task.is_won)
        wrong += not is_won and (task.is_done or not reason)
        if verbose and not is_won:
            print(f"  {seed} {fields}: {reason or 'wrong'}", file=sys.stderr)
    return won, wrong


def literal_wins(task: Task, steps: list[Callable[[], object]]) -> int:
    won = 0
    for seed in range(FIRST_TEST_SEED, FIRST_TEST_SEED + EPISODES):
        task.start(seed)
        with suppress(Error, LookupError):
            for step in steps:
                step()
        won += task.is_won
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--clumsiness", type=float, default=1, help="scales the noise")
    parser.add_argument("--first-seed", type=int, default=0, help="of the demonstrations")
    parser.add_argument("--no-literal", action="store_true")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    spec, data = find_spec("miniwob"), os.environ.get("PBD_DATA")
    if not spec or not spec.origin or not data:
        sys.exit("This needs `pip install --no-deps miniwob==1.1.0`, and PBD_DATA.")
    listed = json.loads(Path(data, "miniwob", "tasks.json").read_bytes())
    names = options.tasks or [each["task"] for each in listed]
    seeds = range(options.first_seed, options.first_seed + DEMONSTRATED)
    rows: list[tuple[str, int, int, int, int]] = []
    with headless_page((400, 300)) as page, tempfile.TemporaryDirectory() as folder:
        for name in names:
            task = Task(name, page, Path(spec.origin).parent)
            macro = Macro(name, path=Path(folder, f"{name}.trace"))
            steps = teach(task, macro, seeds, options.clumsiness)
            if options.verbose:
                print("\n".join(macro.summary()), file=sys.stderr)
            won, wrong = outcomes(task, macro, options.verbose)
            literal = 0 if options.no_literal else literal_wins(task, steps)
            rows.append((name, won, EPISODES - won - wrong, wrong, literal))
    header = ["Task", "Won", "Stopped", "Wrong", "Literal replay won"]
    solved = sum(won >= 0.95 * EPISODES for _, won, *_ in rows)
    replayed = sum(literal >= 0.95 * EPISODES for *_, literal in rows)
    table("MiniWoB++", header, [*rows, ("Tasks at 95% or more", solved, "", "", replayed)])


if __name__ == "__main__":
    main()
