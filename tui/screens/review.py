"""Reviewing text that was typed where it might have been a password."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import SelectionList, Static

from layout import InputError
from pbd.macros.masking import HIDDEN
from pbd.macros.recording import Unreviewed
from tui.screens.dialogs import Dialog, Prompt
from tui.widgets.panels import keys

_NOTE = (
    "These were typed where pbd can't tell a password from other text, and are not on disk yet. "
    "Tick what may be saved. The rest become secrets, which runs ask for."
)


class Review(Dialog[list[int]]):
    """Gives the places of the texts that may be saved. They are hidden until asked for."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "reveal", "Show"),
        Binding("a", "all", "All"),
        Binding("enter", "done", "Done", priority=True),
    ]
    DEFAULT_CSS = "Review SelectionList { margin-bottom: 1; }"

    def __init__(self, texts: Sequence[Unreviewed]) -> None:
        super().__init__("Is any of this secret?", _NOTE)
        self._texts, self._revealed = texts, False

    def body(self) -> ComposeResult:
        yield SelectionList[int](
            *((self._line(each), each.place, each.is_input) for each in self._texts)
        )
        yield Static(
            keys(("Space", "tick"), ("A", "tick all"), ("V", "show the text"), ("Enter", "done"))
        )

    def _line(self, each: Unreviewed) -> Content:
        count = f"{len(each.text)} character{'s' * (len(each.text) != 1)}"
        text = repr(each.text) if self._revealed or each.is_input else f"{HIDDEN} ({count})"
        return Content.assemble(text, (f"  in {each.where}", "$text-muted"))

    def action_reveal(self) -> None:
        self._revealed = not self._revealed
        for index, each in enumerate(self._texts):
            self.query_one(SelectionList).replace_option_prompt_at_index(index, self._line(each))

    def action_all(self) -> None:
        self.query_one(SelectionList).select_all()

    def action_done(self) -> None:
        self.dismiss(self.query_one(SelectionList).selected)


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
