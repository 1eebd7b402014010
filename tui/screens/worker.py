"""A screen whose slow work happens on one thread of its own."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from textual.screen import Screen

from layout import InputError
from pbd import RunError
from pbd.surfaces.base import SurfaceError

Result = TypeVar("Result")


class WorkerScreen(Screen[None]):
    """Jobs run in the order given, and always on the same thread, as a browser's driver needs."""

    def __init__(self) -> None:
        super().__init__()
        self.resources = ExitStack()
        """Entered on the thread, and closed there when the screen goes."""
        self._thread = ThreadPoolExecutor(1)
        self._jobs = 0
        self.released = asyncio.Event()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    async def call(self, job: Callable[[], Result]) -> Result | None:
        """The job's result. If it fails for a reason that the person can mend, they are told."""
        self._jobs += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(job))
        except (InputError, RunError, SurfaceError) as error:
            self.notify(str(error), severity="error", markup=False, timeout=15)
            return None
        finally:
            self._jobs -= 1

    def release(self) -> None:
        self.resources.close()

    async def on_unmount(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self.release))
        self._thread.shutdown()
        self.released.set()
