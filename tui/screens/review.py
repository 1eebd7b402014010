"""Reviewing text that was typed where it might have been a password."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click
from textual.widgets import OptionList, Static

from layout import InputError
from layout.base.words import counted
from pbd.controls.masking import HIDDEN
from pbd.macros.recording import Unreviewed
from tui.screens.dialogs import Dialog, Prompt
from tui.widgets.panels import keys

_NOTE = (
    "These were typed where pbd can't tell a password from other text, and are not on disk yet. "
    "A secret is never saved: runs ask for it."
)


class _Texts(OptionList):
    # Not a priority binding of the dialog's, which could overtake the Space before it.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "screen.done", "Done")]


class Review(Dialog[set[int]]):
    """Gives the places of the texts that may be saved. They are hidden until asked for."""

    BUTTONS: ClassVar[Mapping[str, str]] = {"Done": "enter", "Cancel": "escape"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "switch", "Switch"),
        Binding("a,A", "all", "Save all"),
        Binding("v,V", "reveal", "Show"),
    ]
    DEFAULT_CSS = "Review OptionList { margin-bottom: 1; max-height: 12; }"

    def __init__(self, texts: Sequence[Unreviewed]) -> None:
        super().__init__("Is any of this secret?", _NOTE)
        self._texts, self._revealed = texts, False
        self._saved = {each.place for each in texts if each.is_input}

    def body(self) -> ComposeResult:
        yield _Texts(*map(self._line, self._texts))
        hints = ("Space", "secret or saved"), ("A", "save all"), ("V", "show")
        yield Static(keys(*hints))

    def _line(self, each: Unreviewed) -> Content:
        count = counted(len(each.text), "character")
        text = repr(each.text) if self._revealed or each.is_input else f"{HIDDEN} ({count})"
        fate = "saved " if each.place in self._saved else "secret"
        return Content.assemble((fate, "bold"), f"  {text}  in {each.where}")

    def _redraw(self) -> None:
        for index, each in enumerate(self._texts):
            self.query_one(OptionList).replace_option_prompt_at_index(index, self._line(each))

    def action_switch(self) -> None:
        self._saved ^= {self._texts[self.query_one(OptionList).highlighted or 0].place}
        self._redraw()

    def action_all(self) -> None:
        self._saved = {each.place for each in self._texts}
        self._redraw()

    def action_reveal(self) -> None:
        self._revealed = not self._revealed
        self._redraw()

    def on_click(self, event: Click) -> None:
        if isinstance(event.widget, OptionList):
            self.action_switch()

    def action_done(self) -> None:
        self.dismiss(self._saved)


async def review(app: App[Any], texts: Sequence[Unreviewed]) -> dict[int, str] | None:
    """The names of the texts that are secret, by their places. None if the person backs out."""
    if (harmless := await app.push_screen_wait(Review(texts))) is None:
        return None
    secret = [each for each in texts if each.place not in harmless]
    names = {each.place: each.name for each in secret}
    unnamed = [each for each in secret if not each.is_input]
    if not unnamed:
        return names

    def parse(given: list[str]) -> dict[int, str]:
        if not all(given):
            raise InputError("Each needs a name.")
        return names | {each.place: name for each, name in zip(unnamed, given, strict=True)}

    fields = {f"Text {texts.index(each) + 1}": each.name for each in unnamed}
    note = "What runs will call each secret. Give its name, not the secret itself."
    return await app.push_screen_wait(Prompt("Names", note, fields, parse))
