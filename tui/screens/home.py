"""What `pbd` opens on: the saved work, and ways to start."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from layout import Design, InputError, load
from pbd import LayoutSession
from pbd.layouts import rules, store
from tui import demo
from tui.screens.dialogs import Dialog, Prompt
from tui.screens.layout_fix import LayoutScreen


class HomeScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "dismiss", "Quit")]
    DEFAULT_CSS = """
    HomeScreen Static { padding: 1 2; }
    HomeScreen OptionList { height: 1fr; max-height: 100%; margin: 0 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._actions: list[Callable[[], object]] = []

    def compose(self) -> ComposeResult:
        yield Static("[b]pbd[/b]  Show it once, and it does the rest.")
        yield OptionList()
        yield Footer(compact=True)

    def on_screen_resume(self) -> None:
        entries: list[tuple[str, str, Callable[[], object]]] = [
            ("Fix a layout", "open a design or a screen dump", self._open_design),
            ("Take the tour", "a guided example", self._tour),
        ]
        entries += [
            (n, "layout in progress", partial(self._resume, p)) for n, p in store.saved().items()
        ]
        entries += [
            (name, "layout rules", partial(self._show_rules, name)) for name in rules.saved()
        ]
        self._actions = [action for _, _, action in entries]
        options = self.query_one(OptionList).clear_options()
        options.add_options(
            Option(Content.assemble((f"{name:28} ", "bold"), (what, "dim")))
            for name, what, _ in entries
        )
        options.highlighted = 0

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._actions[event.option_index]()

    @work
    async def _open_design(self) -> None:
        def read(values: list[str]) -> tuple[Path, Design]:
            path = Path(values[0]).expanduser()
            return path, load(path)

        note = "A design (.json), or a uiautomator or Appium dump (.xml)."
        if chosen := await self.app.push_screen_wait(
            Prompt("Fix a layout", note, {"File": ""}, read)
        ):
            path, design = chosen
            trace = store.trace_for(path.stem, [design])
            await self._fix(lambda: LayoutSession(design, trace_path=trace), path.name)

    @work
    async def _resume(self, path: Path) -> None:
        await self._fix(lambda: LayoutSession.resume(path), path.stem.rpartition("-")[0])

    @work
    async def _tour(self) -> None:
        await self.app.push_screen_wait(await asyncio.to_thread(demo.screen))

    async def _fix(self, start: Callable[[], LayoutSession], name: str) -> None:
        try:
            session = await asyncio.to_thread(start)
        except InputError as error:
            self.notify(str(error), severity="error", markup=False, timeout=12)
            return
        with session:
            await self.app.push_screen_wait(LayoutScreen(session, name))

    def _show_rules(self, name: str) -> None:
        try:
            lines = [f"• {rule}" for rule in rules.load(name)]
        except InputError as error:
            lines = [str(error)]
        usage = f"\nUse them with: pbd layout apply {name} DESIGN -o OUT"
        self.app.push_screen(Dialog(name, "\n".join([*lines, usage])))
