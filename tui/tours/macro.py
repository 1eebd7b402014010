"""The tour that teaches a macro on a practice page, repairs it, runs it and opens its wizard."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from textual import work
from textual.app import ComposeResult
from textual.widgets import Log, Static

from layout.base.words import command
from pbd import Macro, surfaces
from pbd.macros.repair import likely_slips
from pbd.macros.teaching import Teaching
from pbd.surfaces.base import PRESS, SET, Action
from pbd.tables import batch, columns
from pbd.tables.read import read_table
from pbd.wizards import MacroWizard
from tui.screens.dialogs import Menu
from tui.screens.macro_repair import RepairScreen
from tui.screens.teach import TeachScreen
from tui.screens.wizard import WizardScreen
from tui.screens.worker import WorkerScreen

_PAGE, _SHEET = (Path(str(files("traces") / name)) for name in ("enrol.html", "people.csv"))
_TYPO = {"Grace Hopper": "Grace Hoper"}
_SHOWN = 3

_TEACH = (
    "Tour 1 of 4: the tour enters two rows of a sheet, one with a typo. Enter the third in the "
    "browser, or press Ctrl+N for each suggested step. Then press Ctrl+S."
)
_REPAIR = "Tour 2 of 4: pbd has found the typo. Press y to mend it, and then q."
_RUN = "Tour 3 of 4: pbd does the other rows, and checks how the page answers each."
_WIZARD = (
    "Tour 4 of 4: a wizard does the job once, with no sheet. Type a new name and address, "
    "and press Ctrl+S."
)


class _Guide(Static):
    DEFAULT_CSS = "_Guide { height: auto; padding: 0 1; text-style: bold; }"


class _Teach(TeachScreen):
    def __init__(self, macro: Macro) -> None:
        super().__init__(macro, surfaces.address_of("browser", str(_PAGE)))
        self._rows = list(columns.plain_rows(read_table(_SHEET)).values())

    async def begin(self, *, resume: bool = False) -> None:
        if len(self.macro.history.finished) == _SHOWN:
            self.dismiss()
            return
        if (teaching := self.teaching) and not self.macro.history.finished:
            for row in self._rows[: _SHOWN - 1]:
                await self.call(partial(_enter, teaching, row))
        await super().begin()

    async def next_inputs(self) -> Mapping[str, object]:
        return self._rows[_SHOWN - 1]


def _enter(teaching: Teaching, row: Mapping[str, Any]) -> None:
    keys = {control.label: control.key for control in teaching.begin(row).state}
    for column, cell in row.items():
        teaching.surface.perform(Action(SET, keys[column.title()], _TYPO.get(cell, cell)))
    teaching.surface.perform(Action(PRESS, keys["Enrol"]))
    teaching.finish()


class TourScreen(WorkerScreen):
    DEFAULT_CSS = "TourScreen Log { padding: 1 2; background: transparent; overflow: hidden; }"

    def __init__(self) -> None:
        super().__init__()
        folder = self.resources.enter_context(TemporaryDirectory())
        self.macro = Macro("tour", path=Path(folder, "tour.trace"))
        self._log = Log()

    def compose(self) -> ComposeResult:
        yield _Guide(_RUN)
        yield self._log

    @work
    async def on_mount(self) -> None:
        await self._visit(_Teach(self.macro), _TEACH)
        if len(self.macro.history.finished) == _SHOWN and await self._repaired():
            lines = await self.call(self._run_rows) or []
            note = "\n".join([*lines, "", "A rejected row is tried again once it is edited."])
            if await self.app.push_screen_wait(Menu("The run has ended", note, [("Go on", True)])):
                await self._visit(WizardScreen(MacroWizard(self.macro, {})), _WIZARD)
        self.dismiss()

    async def _repaired(self) -> bool:
        while True:
            await self._visit(RepairScreen(self.macro), _REPAIR)
            if not likely_slips(self.macro.program):
                return True
            choices = [("Go back and mend it", True), ("End the tour", False)]
            menu = Menu("The typo is still there", "A run would stop for it.", choices)
            if not await self.app.push_screen_wait(menu):
                return False

    async def _visit(self, screen: WorkerScreen, words: str) -> None:
        closed = asyncio.Event()
        self.app.clear_notifications()
        await self.app.push_screen(screen, lambda _: closed.set())
        await screen.mount(_Guide(words), before=0)
        await closed.wait()
        await screen.released.wait()  # It may still hold the browser and the macro.

    def _run_rows(self) -> list[str]:
        lines, feed = [], columns.feed(self.macro, read_table(_SHEET))
        with surfaces.opened(self.macro.address()) as surface:
            for outcome in batch.run_rows(self.macro, surface, feed):
                said = outcome.reason or "".join(outcome.answer[:1])
                lines.append(f"row {outcome.row}: {outcome.status}" + f" ({said})" * bool(said))
                self.app.call_from_thread(self._log.write_line, lines[-1])
        return lines


def screen() -> TourScreen:
    return TourScreen()


def afterwards() -> str:
    words = command("pbd", "record", "enrol", "--browser", _PAGE, "--data", _SHEET)
    return f"Next, teach the same job from the start, or one on a site of your own:\n  {words}"
