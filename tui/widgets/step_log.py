"""Beside a browser or a desktop: the inputs to enter, and the steps that have been done."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static


class StepLog(Horizontal):
    DEFAULT_CSS = """
    StepLog > VerticalScroll { padding: 1 1 0 1; }
    StepLog #inputs { width: 2fr; max-width: 50; border-right: solid $panel; }
    StepLog #done { width: 3fr; }
    """

    def __init__(self, inputs: Mapping[str, str]) -> None:
        super().__init__()
        self._inputs = inputs
        self._steps = Static("Nothing has been done yet.", markup=False)
        self._done = VerticalScroll(self._steps, id="done")
        self._shown: Sequence[str] = []

    def compose(self) -> ComposeResult:
        if self._inputs:
            width = max(map(len, self._inputs))
            lines = (
                Content.assemble((f"{name:{width}}  ", "$text-muted"), text)
                for name, text in self._inputs.items()
            )
            yield VerticalScroll(Static(Content("\n").join(lines)), id="inputs")
        yield self._done

    def show(self, steps: Sequence[str]) -> None:
        if steps != self._shown:
            self._shown = steps
            self._steps.update("\n".join(f"{n}. {step}" for n, step in enumerate(steps, start=1)))
            self._done.scroll_end(animate=False)
