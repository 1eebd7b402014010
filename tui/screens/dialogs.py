"""Small modal screens that any part of the app can use."""

from __future__ import annotations

import os
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Input, Label, Markdown, OptionList, Static
from textual.widgets.option_list import Option

from layout import InputError

Result = TypeVar("Result")


class Dialog(ModalScreen[Result | None], Generic[Result]):
    """Escape closes it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)", "Close")]
    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog > VerticalScroll {
        width: 76; max-width: 100%; height: auto; max-height: 100%;
        padding: 0 1; border: round $primary; background: $surface;
    }
    Dialog .note { color: $text-muted; margin-bottom: 1; }
    Dialog .error { color: $text-error; }
    Dialog .field { height: 1; margin-bottom: 1; }
    Dialog .field Label { width: 14; }
    Dialog .field Input { width: 1fr; background: $boost; }
    Dialog OptionList { height: auto; border: none; padding: 0; }
    """

    def __init__(self, title: str, note: str = "") -> None:
        super().__init__()
        self._heading, self._note = title, note

    def body(self) -> ComposeResult:
        yield from ()

    def on_mount(self) -> None:
        # Textual focuses nothing while the person is in another window, nor when they come back.
        if self.focused is None:
            self.focus_next()

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False) as box:
            box.border_title, box.border_subtitle = Content(self._heading), "Esc closes"
            if self._note:
                yield Static(self._note, markup=False, classes="note")
            yield from self.body()


class _Paths(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        folder, start = os.path.split(value)
        with suppress(OSError, RuntimeError, ValueError):  # What is half typed may name nothing.
            for path in sorted(Path(folder).expanduser().iterdir()):
                if path.name.startswith(start) and (start or not path.name.startswith(".")):
                    return value + path.name[len(start) :] + os.sep * path.is_dir()
        return None


class Prompt(Dialog[Result]):
    """Text fields. If `parse` raises InputError, the message is shown and the dialog stays.

    In a field called File, the right arrow completes the path. With `all_needed`, Enter goes on
    to a field that is still empty.
    """

    def __init__(
        self,
        title: str,
        note: str,
        fields: Mapping[str, str],
        parse: Callable[[list[str]], Result],
        *,
        all_needed: bool = False,
    ) -> None:
        super().__init__(title, note)
        self._fields, self._parse, self._all_needed = fields, parse, all_needed

    def body(self) -> ComposeResult:
        for label, value in self._fields.items():
            field = Input(value, compact=True, suggester=_Paths() if label == "File" else None)
            yield Horizontal(Label(Content(label)), field, classes="field")
        yield Static(markup=False, classes="error")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        fields = list(self.query(Input))
        blank = next((each for each in fields if not each.value and each is not event.input), None)
        if self._all_needed and blank:
            blank.focus()
            return
        try:
            self.dismiss(self._parse([field.value.strip() for field in fields]))
        except InputError as error:
            self.query_one(".error", Static).update(str(error))


class Menu(Dialog[Result]):
    def __init__(self, title: str, note: str, choices: Sequence[tuple[str, Result]]) -> None:
        super().__init__(title, note)
        self._choices = choices

    def body(self) -> ComposeResult:
        options = (Option(Content(f"• {label}")) for label, _ in self._choices)
        yield OptionList(*options, compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._choices[event.option_index][1])


async def may_replace(app: App[Any], paths: Iterable[Path], ours: Container[Path]) -> bool:
    """Ask about the files that exist, unless they are `ours`: written a moment ago."""
    taken = [str(path) for path in paths if path.exists() and path not in ours]
    choices = [("Keep what is there", False), ("Replace", True)]
    menu = Menu("Already there", "\n".join(taken), choices)
    return not taken or bool(await app.push_screen_wait(menu))


class Help(Dialog[None]):
    def __init__(self, markdown: str) -> None:
        super().__init__("Help")
        self._markdown = markdown

    def body(self) -> ComposeResult:
        yield Markdown(self._markdown)

    def on_mount(self) -> None:
        box = self.query_one(VerticalScroll)
        box.can_focus = True
        box.focus()
