"""A view's likely behaviours, as pictures to choose from."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from layout import Axis, Layout
from pbd.layouts.questions import Answer, Question
from tui.screens.dialogs import Dialog
from tui.widgets.picture import Palette, Picture


class Thumbnail(Widget):
    def __init__(self, layout: Layout, question: Question, answer: Answer) -> None:
        super().__init__()
        self._shown, self._question, self._answer = layout, question, answer
        self._strips: list[Strip] = []

    def on_resize(self) -> None:
        view, size = self._question.view, self._question.size
        width, height = self._shown.page(*size)
        scale = max(width / max(1, self.size.width), height / max(1, 2 * self.size.height))
        picture = Picture(self._shown, size, scale, Palette(self.app.current_theme))
        box = self._answer.box
        outlines = [(box, picture.palette.ink)]
        self._strips = picture.draw(range(picture.rows), selected=view, at=box, outlines=outlines)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        line = self._strips[y] if y < len(self._strips) else Strip([])
        return line.adjust_cell_length(self.size.width, self.rich_style)

    def on_click(self) -> None:
        self.screen.dismiss(self._answer)


class QuestionDialog(Dialog[Answer | Axis]):
    """Closes with an answer, or with the other axis if the person wants to be asked about that."""

    BUTTONS: ClassVar[Mapping[str, str]] = {"The other direction": "tab", "Cancel": "escape"}
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(place + 1), f"choose({place})") for place in range(3)),
        Binding("tab", "other_axis"),
    ]
    DEFAULT_CSS = """
    QuestionDialog > VerticalScroll { width: 132; height: 40; }
    QuestionDialog Horizontal { height: 1fr; }
    QuestionDialog Vertical { margin: 0 1; }
    QuestionDialog Vertical Static { height: 3; }
    QuestionDialog Thumbnail { height: 1fr; }
    """

    def __init__(self, layout: Layout, question: Question) -> None:
        super().__init__(str(question), "Press a number or click a picture.")
        self._shown, self._question = layout, question

    def body(self) -> ComposeResult:
        with Horizontal():
            for number, answer in enumerate(self._question.answers, start=1):
                now = ", as now" * (number == 1)
                caption = f"{number}  {answer.words.capitalize()}{now} ({answer.probability:.0%})"
                yield Vertical(
                    Static(caption, markup=False), Thumbnail(self._shown, self._question, answer)
                )

    def action_other_axis(self) -> None:
        self.dismiss(self._question.axis.other)

    def action_choose(self, place: int) -> None:
        if place < len(self._question.answers):
            self.dismiss(self._question.answers[place])
