"""The screen on which an app's own layout file is fixed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pbd.layouts.xml_session import XmlSession
from tui.screens.dialogs import Dialog, Menu
from tui.screens.layout_fix import LayoutScreen

_COLOURS = {"+": "$text-success", "-": "$text-error", "@": "$text-muted"}


class XmlScreen(LayoutScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            each
            for each in LayoutScreen.BINDINGS
            if not isinstance(each, Binding) or each.action not in ("export", "close")
        ),
        Binding("e,ctrl+s", "save", "Save edit", tooltip="See the diff, and write it to the file"),
        Binding("q", "leave", "Quit", tooltip="The fixes are kept for the next time"),
    ]

    def __init__(self, session: XmlSession) -> None:
        super().__init__(session, session.screen.path.stem)
        self._xml = session

    @work
    async def action_save(self) -> None:
        await self._save()

    async def _save(self) -> bool:
        if not (diff := await self._solving(self._xml.diff)):
            self.notify("The file needs no change.")
            return False
        notes = [*self.state.layout.clashes] if self.state else []
        if self.state and self.state.suggestion:
            notes.append("The suggestion is left out until you accept it.")
        if not await self.app.push_screen_wait(DiffDialog(diff, "\n".join(notes))):
            return False
        if written := await self._solving(self._xml.save):
            self.notify("\n".join(map(str, written)), title="Written", markup=False)
        return bool(written)

    @work
    async def action_leave(self) -> None:
        if await self._solving(self._xml.diff):
            choices = [("See the diff and save", "save"), ("Quit, and resume later", "quit")]
            menu = Menu("Not saved", "The file does not have your fixes yet.", choices)
            chosen = await self.app.push_screen_wait(menu)
            if not chosen or (chosen == "save" and not await self._save()):
                return
        self.action_close()


class DiffDialog(Dialog[bool]):
    BUTTONS: ClassVar[Mapping[str, str]] = {"Write this": "enter", "Cancel": "escape"}
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "dismiss(True)", "Write")]
    DEFAULT_CSS = "DiffDialog > VerticalScroll { width: 110; }"

    def __init__(self, diff: str, note: str) -> None:
        super().__init__("Save", note)
        self._diff = diff

    def body(self) -> ComposeResult:
        lines = self._diff.splitlines()
        yield Static(Content("\n").join(Content.styled(x, _COLOURS.get(x[:1], "")) for x in lines))

    def on_mount(self) -> None:
        box = self.query_one(VerticalScroll)
        box.can_focus = True
        box.focus()
