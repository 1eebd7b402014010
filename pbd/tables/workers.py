"""Rows side by side, each worker on a surface of its own."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Hashable, Sequence, Set
from contextlib import AbstractContextManager
from queue import SimpleQueue
from threading import Event, Thread

from pbd.macros.program import Program
from pbd.surfaces.base import Surface
from pbd.tables.attempts import Outcome

Opener = Callable[[], AbstractContextManager[Surface]]

_LOOK_AHEAD = 200


def why_one_at_a_time(program: Program) -> str | None:
    counting = next((step for step in program.steps if step.value.is_counter), None)
    return f"step {counting.number} counts on from the row before" if counting else None


def record_keys(program: Program) -> set[str]:
    """The inputs by which a row finds its record. Rows that share one go in their order."""
    clues = (clue for step in program.steps for clue in step.target.best.clues)
    finding = {clue.variable.input for clue in clues if clue.variable and "row" in clue.kind}
    for place, step in enumerate(program.steps):
        if program.effects.searches(step) and place:
            finding |= {v.input for v in program.steps[place - 1].value.variables}
        if step.verb == "go to":
            finding |= {variable.input for variable in step.value.variables}
    return set(filter(None, finding))


def side_by_side(
    numbers: Sequence[int],
    keys_of: Callable[[int], Set[Hashable]],
    run: Callable[[Surface, int], Outcome],
    opener: Opener,
    count: int,
    stopped: Event,
) -> Generator[Outcome, None, None]:
    """As they finish. Once `stopped` is set, no more begin, and those under way are seen out."""
    jobs: SimpleQueue[int | None] = SimpleQueue()
    results: SimpleQueue[Outcome | BaseException] = SimpleQueue()

    def work() -> None:
        try:
            with opener() as surface:
                while (number := jobs.get()) is not None:
                    results.put(run(surface, number))
        except BaseException as error:
            results.put(error)

    threads = [Thread(target=work, daemon=True) for _ in range(min(count, len(numbers)))]
    waiting, busy = deque(numbers), dict[int, Set[Hashable]]()
    try:
        for thread in threads:
            thread.start()
        while busy or (waiting and not stopped.is_set()):
            while len(busy) < count and not stopped.is_set():
                if (number := _next_free(waiting, busy, keys_of)) is None:
                    break
                busy[number] = keys_of(number)
                jobs.put(number)
            if isinstance(result := results.get(), BaseException):
                raise result
            del busy[result.row]
            yield result
    finally:
        stopped.set()
        for _ in threads:
            jobs.put(None)
        for thread in (thread for thread in threads if thread.is_alive()):
            thread.join()


def _next_free(
    waiting: deque[int], busy: dict[int, Set[Hashable]], keys_of: Callable[[int], Set[Hashable]]
) -> int | None:
    taken = {key for keys in busy.values() for key in keys}
    for place in range(min(len(waiting), _LOOK_AHEAD)):
        number = waiting[place]
        if taken.isdisjoint(keys := keys_of(number)):
            del waiting[place]
            return number
        taken |= keys
    return None
