"""Options whose choices are the entries of a table of formats."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module

import click


class FormatOf(click.Choice[str]):
    """A name in a module's FORMATS. It is imported when needed, so that `pbd --help` is quick."""

    def __init__(self, module: str) -> None:
        self._module, self.case_sensitive = module, False

    @property
    def choices(self) -> Sequence[str]:  # type: ignore[override]
        return list(import_module(self._module).FORMATS)
