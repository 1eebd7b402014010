"""What `pbd` opens on: the saved work, and ways to start."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import ClassVar, TypeVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from layout import InputError
from layout.android.files import is_layout
from layout.base.errors import blaming
from layout.base.files import read_bytes
from layout.read import frame_names
from pbd import Macro, surfaces, trace
from pbd.detections.images import is_image
from pbd.layouts import rules, store
from pbd.layouts.opening import Settings, open_session, screen_name
from pbd.layouts.xml_session import XmlSession
from pbd.macros import macro
from pbd.wizards import MacroWizard, RulesWizard
from tui.screens.dialogs import Menu, Prompt
from tui.screens.layout_fix import LayoutScreen, frame_menu
from tui.screens.macro_repair import RepairScreen
from tui.screens.teach import TeachScreen
from tui.screens.wizard import WizardScreen
from tui.screens.xml_fix import XmlScreen
from tui.tours import TOURS, Tour

Result = TypeVar("Result")

_EXAMPLES = {"form": {"Name": "pictures", "File": str(files("traces") / "pictures.toml")}}


def tour_menu() -> Menu[Tour]:
    return Menu("Which tour?", "", [(tour.title, tour) for tour in TOURS.values()])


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
            ("Fix a layout", "from a design, a page or a picture", self._open_design),
            ("Teach a macro", "in a browser, on the desktop or on a form", self._new_macro),
            ("Take a tour", "a guided example", self._tour),
        ]
        entries += [(name, "macro", partial(self._macro, name)) for name in macro.saved()]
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
        def readable(values: list[str]) -> Path:
            with blaming(path := Path(values[0]).expanduser()):
                read_bytes(path)
            return path

        note = "Figma or design JSON, Sketch, HTML, an Android layout or dump, or a picture."
        prompt = Prompt("Fix a layout", note, {"File": ""}, readable)
        if not (path := await self.app.push_screen_wait(prompt)):
            return
        if is_layout(path):
            if session := await self._waiting_for(partial(XmlSession, path, resumable=True)):
                with session:
                    await self.app.push_screen_wait(XmlScreen(session))
        elif settings := await self._settings_for(path):
            await self._fix(path, settings)

    async def _settings_for(self, path: Path) -> Settings | None:
        """Ask what the file alone does not settle."""
        if path.suffix == trace.SUFFIX:
            return Settings()
        settings: Settings | None = Settings()
        if is_image(path):
            sorts = [("A screenshot", Settings()), ("A drawing on paper", Settings(sketch=True))]
            settings = await self.app.push_screen_wait(Menu("What is it?", "", sorts))
        if settings is None:
            return None
        listing = partial(frame_names, path, sketch=settings.sketch)
        if (frames := await self._waiting_for(listing)) is None:
            return None
        if not frames:
            return settings
        frame = await self.app.push_screen_wait(frame_menu(frames))
        return Settings(frame=frame, sketch=settings.sketch) if frame else None

    @work
    async def _resume(self, path: Path) -> None:
        await self._fix(path, Settings())

    @work
    async def _tour(self) -> None:
        tour = await self.app.push_screen_wait(tour_menu())
        if tour and (screen := await self._waiting_for(tour.screen)):
            await self.app.push_screen_wait(screen)

    async def _fix(self, path: Path, settings: Settings) -> None:
        if session := await self._waiting_for(partial(open_session, path, settings)):
            with session:
                name = screen_name(path, settings.frame)
                await self.app.push_screen_wait(LayoutScreen(session, name))

    async def _waiting_for(self, job: Callable[[], Result]) -> Result | None:
        """The result of slow work, or None once its failure has been shown."""
        options = self.query_one(OptionList)
        options.loading = True
        try:
            return await asyncio.to_thread(job)
        except InputError as error:
            self.notify(str(error), severity="error", markup=False, timeout=12)
            return None
        finally:
            options.loading = False
            options.focus()

    @property
    def busy(self) -> bool:
        return self.query_one(OptionList).loading

    @work
    async def _new_macro(self) -> None:
        def start(values: list[str]) -> TeachScreen:
            address = surfaces.address_of(surface, *values[1:])
            surfaces.need_window(address)
            return TeachScreen(Macro(values[0]), address)

        choices = [(entry.where.capitalize(), name) for name, entry in surfaces.SURFACES.items()]
        surface = await self.app.push_screen_wait(Menu("Teach a macro", "", choices)) or ""
        if not surface:
            return
        place = surfaces.SURFACES[surface].place
        fields = _EXAMPLES.get(surface) or dict.fromkeys(filter(None, ["Name", place]), "")
        prompt = Prompt("Teach a macro", "", fields, start, all_needed=True)
        if screen := await self.app.push_screen_wait(prompt):
            self.app.push_screen(screen)

    @work
    async def _macro(self, name: str) -> None:
        def menu() -> Menu[Callable[[], Screen[None]]]:
            chosen = Macro.existing(name)
            choices: list[tuple[str, Callable[[], Screen[None]]]] = [
                ("Run it, with a wizard", lambda: WizardScreen(MacroWizard(chosen, {}))),
                ("Demonstrate it again", lambda: TeachScreen(chosen, chosen.history.address)),
                ("Repair it", lambda: RepairScreen(chosen)),
            ]
            return Menu(name, "\n".join(chosen.summary()[:15]), choices)

        await self._choose(menu)

    @work
    async def _show_rules(self, name: str) -> None:
        def menu() -> Menu[Callable[[], Screen[None]]]:
            listed = "\n".join(f"• {rule}" for rule in rules.load(name))
            return Menu(
                name,
                listed,
                [("Apply them to a design", lambda: WizardScreen(RulesWizard(name, {})))],
            )

        await self._choose(menu)

    async def _choose(self, menu: Callable[[], Menu[Callable[[], Screen[None]]]]) -> None:
        try:
            if screen := await self.app.push_screen_wait(await asyncio.to_thread(menu)):
                self.app.push_screen(screen())
        except InputError as error:
            self.notify(str(error), severity="error", markup=False, timeout=12)
