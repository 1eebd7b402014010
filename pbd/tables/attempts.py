"""One row, from the first page to its outcome."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from pbd import home
from pbd.base import write_files
from pbd.controls.values import as_inputs, as_text
from pbd.macros.endings import Ending
from pbd.macros.macro import Ask, Macro, RunCallbacks, RunError
from pbd.surfaces.base import Surface, SurfaceError
from pbd.tables.journal import Past

WAITS_S = (2, 5, 15, 45, 120)
"""After each HTTP 429 for one row, unless the site names a time."""
LONGEST_WAIT_S = 900


class Outcome(NamedTuple):
    row: int
    status: Literal["done", "failed"] | Past
    reads: Mapping[str, str] = {}
    answer: Sequence[str] = ()
    """What the surface newly showed after the row's last press."""
    reason: str = ""
    items: Sequence[Mapping[str, str]] = ()
    """What was read for each item of a loop."""
    ending: Ending | None = None
    screenshot: Path | None = None
    was_run: bool = False

    @property
    def pauses(self) -> bool:
        """Whether the rows after it would fare no better."""
        kind = self.ending.kind if self.ending else None
        return kind == "signed out" or (kind == "throttled" and self.status == "failed")


class Pace:
    """When the next row may begin, whichever worker has it."""

    def __init__(self, rows_a_minute: float | None = None) -> None:
        self._interval = 60 / rows_a_minute if rows_a_minute else 0
        self._due, self._lock = 0.0, threading.Lock()
        self.stopped = threading.Event()

    def wait(self) -> bool:
        """False if the run was stopped meanwhile."""
        while True:
            with self._lock:
                if (left := self._due - time.monotonic()) <= 0:
                    self._due = time.monotonic() + self._interval
                    return not self.stopped.is_set()
            if self.stopped.wait(min(left, 1)):  # Windows hears Ctrl+C only between waits.
                return False

    def hold(self, seconds: float) -> None:
        with self._lock:
            self._due = max(self._due, time.monotonic() + seconds)


@dataclass
class Attempts:
    macro: Macro
    ask: Ask | None = None
    sign_in: Callable[[], bool] = lambda: False
    """Waits for the person to sign in again, and says whether they have."""
    pace: Pace = field(default_factory=Pace)

    def run(
        self, surface: Surface, inputs: Mapping[str, object], callbacks: RunCallbacks, name: str
    ) -> Outcome:
        """It waits out a 429 and a sign-in page. `name` is for the screenshot, if one is kept."""
        waits, outcome = iter(WAITS_S), Outcome(0, "failed", reason="the run was stopped")
        while self.pace.wait():
            outcome = self._once(surface, inputs, callbacks)
            kind, may_repeat = outcome.ending and outcome.ending.kind, outcome.status == "failed"
            if kind == "signed out" and may_repeat and self.sign_in():
                continue
            if (
                kind != "throttled"
                or not self._holds_back(outcome, waits, callbacks)
                or not may_repeat
            ):
                break
        screenshot = self._keep_screenshot(surface, inputs, outcome, name)
        return outcome._replace(screenshot=screenshot, was_run=True)

    def _holds_back(self, outcome: Outcome, waits: Iterator[int], callbacks: RunCallbacks) -> bool:
        """All the workers. False if there is no more patience."""
        usual, asked = next(waits, None), outcome.ending.retry_after if outcome.ending else None
        if usual is None or (seconds := usual if asked is None else asked) > LONGEST_WAIT_S:
            return False
        callbacks.noted(f"The site asks to slow down. Waiting {seconds:.0f} s…")
        self.pace.hold(seconds)
        return True

    def _once(
        self, surface: Surface, inputs: Mapping[str, object], callbacks: RunCallbacks
    ) -> Outcome:
        answer: list[str] = []
        items: list[dict[str, str]] = []
        callbacks = callbacks._replace(answered=answer.extend, itemised=items.extend)
        try:
            surface.reset()
            reads = self.macro.run(surface, inputs, ask=self.ask, callbacks=callbacks)
        except SurfaceError as error:  # No step was begun.
            return Outcome(0, "failed", reason=self.macro.redacted(str(error), inputs))
        except RunError as error:
            reason = (
                error.ending.words if error.ending and error.status == "rejected" else str(error)
            )
            return Outcome(0, error.status, reason=reason, ending=error.ending)
        return Outcome(0, "done", reads, answer, items=items)

    def _keep_screenshot(
        self, surface: Surface, inputs: Mapping[str, object], outcome: Outcome, name: str
    ) -> Path | None:
        path = home.root() / "screenshots" / self.macro.name / f"{name}.png"
        known = self.macro.with_secrets(as_inputs(inputs))
        secrets = [as_text(known[each]) for each in self.macro.history.secrets if known.get(each)]
        if outcome.status == "done" or not (picture := surface.picture(secrets)):
            path.unlink(missing_ok=True)
            return None
        home.folder("screenshots")
        write_files({path: picture}, private=True)
        return path
