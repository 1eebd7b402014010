"""Small modal screens that any part of the app can use."""

from __future__ import annotations

import os
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Button, DirectoryTree, Input, Label, Markdown, OptionList, Static
from textual.widgets.option_list import Option

from layout import InputError

Result = TypeVar("Result")


class Dialog(ModalScreen[Result | None], Generic[Result]):
    """Escape closes it with None. Its buttons are for the mouse, and press keys."""

    BUTTONS: ClassVar[Mapping[str, str]] = {"Close": "escape"}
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
    Dialog .buttons { dock: bottom; height: 2; padding-top: 1; align-horizontal: right; }
    Dialog Button { margin-left: 1; background: $panel; }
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
            box.border_title = Content(self._heading)
            if self._note:
                yield Static(self._note, markup=False, classes="note")
            yield from self.body()
            with HorizontalGroup(classes="buttons"):
                for label, key in self.BUTTONS.items():
                    words = f"{label} ({key.capitalize().removesuffix('ape')})"
                    yield _button(words, f"app.simulate_key({key!r})")


def _button(label: str, action: str) -> Button:
    """It leaves the focus where it is."""
    button = Button(Content(label), action=action, compact=True)
    button.can_focus = False
    return button


class FilePicker(Dialog[Path]):
    BUTTONS: ClassVar[Mapping[str, str]] = {"Up": "backspace", "Cancel": "escape"}
    BINDINGS: ClassVar[list[BindingType]] = [Binding("backspace", "up", "Parent folder")]
    DEFAULT_CSS = "FilePicker DirectoryTree { height: 16; }"

    def __init__(self, typed: str = "") -> None:
        """It begins in the folder of the path that was typed, if there is one."""
        super().__init__("Choose a file")
        path = Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 (that one may raise)
        self._folders = _Unhidden(next(filter(os.path.isdir, (path, *path.parents)), Path.cwd()))

    def body(self) -> ComposeResult:
        yield self._folders

    def action_up(self) -> None:
        self._folders.path = Path(self._folders.path).parent

    def on_directory_tree_file_selected(self, event: DirectoryTree.FileSelected) -> None:
        self.dismiss(event.path)


class _Unhidden(DirectoryTree):
    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        return (path for path in paths if not path.name.startswith("."))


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

    A field called File has a picker, and the right arrow completes its path. With `all_needed`,
    Enter goes on to a field that is still empty.
    """

    BUTTONS: ClassVar[Mapping[str, str]] = {"OK": "enter", "Cancel": "escape"}
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+o", "browse", "Browse")]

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
            browse = [_button("Browse (Ctrl+O)", "screen.browse")] if label == "File" else []
            yield Horizontal(Label(Content(label)), field, *browse, classes="field")
        yield Static(markup=False, classes="error")

    @work
    async def action_browse(self) -> None:
        field = dict(zip(self._fields, self.query(Input), strict=True)).get("File")
        if field and (path := await self.app.push_screen_wait(FilePicker(field.value))):
            field.value = str(path)
            field.focus()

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
    BUTTONS: ClassVar[Mapping[str, str]] = {"Cancel": "escape"}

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
