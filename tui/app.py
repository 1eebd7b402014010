"""The Textual application. It shows one screen, and ends when that screen does."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import partial
from typing import Any, TypeVar

from rich.traceback import Traceback
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from layout import InputError

Result = TypeVar("Result")


class PbdApp(App[Result]):
    TITLE = "pbd"
    CSS = "ToastRack { margin-bottom: 4; }"  # Clear of the advice above the footer.

    def __init__(self, first: Screen[Result]) -> None:
        super().__init__()
        self._first = first

    def on_mount(self) -> None:
        self.push_screen(self._first, self._finish)

    def _finish(self, result: Result | None) -> None:
        self.exit(result)

    def _fatal_error(self) -> None:
        """Textual's own report lists local variables, and a macro's secrets are among them."""
        self.panic(Traceback(width=None))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if hasattr(screen, "commands"):
            yield from screen.commands()
        else:
            for key in screen.BINDINGS:
                if (
                    isinstance(key, Binding)
                    and key.description
                    and screen.check_action(key.action, ())
                ):
                    yield SystemCommand(
                        key.description, key.tooltip, partial(screen.run_action, key.action)
                    )
        yield from super().get_system_commands(screen)


def has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def need_terminal(instead: str) -> None:
    if not has_terminal():
        raise InputError(f"this command needs a terminal. In a script, use {instead}.")


def run(first: Screen[Result]) -> Result | None:
    app = PbdApp(first)
    result = app.run()
    if app.return_code:
        sys.exit(app.return_code)
    return result
