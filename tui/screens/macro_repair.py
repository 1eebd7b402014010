"""A table of steps by demonstrations, in which slips are found and mended."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import DataTable, Footer, Static

from pbd import Macro
from pbd.controls.masking import hidden
from pbd.controls.values import as_text
from pbd.macros import repair
from pbd.macros.demonstrations import Seen
from pbd.macros.questions import value_for
from pbd.macros.records import Corrected, Forgot, Named, Repair, Ruled
from pbd.macros.statements import Step
from pbd.surfaces.base import SET, Value
from tui.screens.dialogs import Help, Menu, Prompt
from tui.screens.worker import WorkerScreen
from tui.widgets.panels import confidence, keys
from versionspace import MISSING

_CELL_WIDTH, _STEP_WIDTH = 18, 30


class RepairScreen(WorkerScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "correct", "Correct"),
        Binding("x", "remove", "Remove"),
        Binding("X", "forget", "Forget", show=False, tooltip="Remove this whole demonstration"),
        Binding("p", "pin", "Pin", tooltip="Choose the rule for the step's value"),
        Binding("a", "ask", "Ask", tooltip="Ask for this value each time"),
        Binding("w", "when", "When", tooltip="Say when this step is done"),
        Binding("l", "loop", "Loop", tooltip="Repeat steps for each item of an input"),
        Binding("n", "name", "Name", show=False, tooltip="Name the step, and the value it reads"),
        Binding("y", "mend", "Mend", show=False, tooltip="Mend the likeliest slip"),
        Binding("u,ctrl+z", "undo", "Undo"),
        Binding("U,ctrl+y", "redo", "Redo", show=False),
        Binding("f1", "help", "Help", tooltip="All the keys"),
        Binding("q,escape", "dismiss", "Close"),
    ]
    DEFAULT_CSS = """
    RepairScreen Static { height: auto; max-height: 7; padding: 0 1; background: $panel; }
    RepairScreen DataTable { height: 1fr; max-height: 100%; }
    """

    def __init__(self, macro: Macro) -> None:
        super().__init__()
        self.macro = macro
        self._steps: list[Step] = []
        self._numbers: list[int] = []
        self._suspects: list[repair.Suspect] = []
        self._table = DataTable[Text](fixed_columns=1)

    def compose(self) -> ComposeResult:
        yield Static("Learning…", id="suspects")
        yield self._table
        yield Static(id="step")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._do(lambda: None)

    @work
    async def _do(self, job: Callable[[], object]) -> None:
        def relearn() -> list[repair.Suspect]:
            job()
            list(self.macro.program.sentences())  # Learned here, rather than while drawing.
            return repair.suspects(self.macro.program)

        if (suspects := await self.call(relearn)) is not None:
            self._suspects, self._steps = suspects, self.macro.program.steps
            self._numbers = [each.number for each in self.macro.history.finished]
            self._draw()
        self.refresh_bindings()

    def _draw(self) -> None:
        table, cursor = self._table, self._table.cursor_coordinate
        table.clear(columns=True).add_columns(
            "Step", *(f"Demonstration {n}" for n in self._numbers)
        )
        for step in self._steps:
            collapsed = repair.is_collapsed(step)
            mark = "!" if collapsed else " "
            words = f"{mark}{step.number}. {step.verb.capitalize()} {step.name}"
            name = self._text(words, _STEP_WIDTH, "text-error" if collapsed else None)
            table.add_row(name, *(self._cell(step, number) for number in self._numbers))
        lines = [
            Content.assemble(confidence(s.probability), f" {s.words}.") for s in self._suspects[:3]
        ]
        if lines:
            first = self._suspects[0]
            lines = [
                Content.assemble(
                    (f"{self.macro.name}: the likeliest slips  ", "bold"),
                    keys(("y", "mend the first")),
                ),
                *lines,
            ]
            table.move_cursor(
                row=self._steps.index(first.step),
                column=1 + self._numbers.index(first.demonstration),
            )
        else:
            lines = [Content.assemble((self.macro.name, "bold"), ": nothing looks like a slip.")]
            table.move_cursor(row=cursor.row, column=max(1, cursor.column))
        self.query_one("#suspects", Static).update(Content("\n").join(lines))
        self.on_data_table_cell_highlighted()

    def _values(self, step: Step, number: int) -> list[tuple[Seen, Value]]:
        corrections = self.macro.history.corrections
        return [
            (s, corrections.get(s.ref, s.value)) for s in step.seen if s.ref.demonstration == number
        ]

    def _cell(self, step: Step, number: int) -> Text:
        texts = [
            "(removed)" if v is MISSING else as_text(v) if step.takes_value else "✓"
            for _, v in self._values(step, number)
        ]
        suspected = any(s.step is step and s.demonstration == number for s in self._suspects)
        words = "? " * suspected + (" | ".join(texts) if texts else "-")
        return self._text(words, _CELL_WIDTH, "text-warning" if suspected else None)

    def _text(self, words: str, width: int, alarm: str | None) -> Text:
        """A table sizes its columns only by Rich's text, which knows no theme colours."""
        text = Text(hidden(words), f"bold {self.app.theme_variables[alarm]}" if alarm else "")
        text.truncate(width, overflow="ellipsis")
        return text

    @property
    def _here(self) -> tuple[Step, int]:
        row, column = self._table.cursor_coordinate
        return self._steps[row], self._numbers[max(0, column - 1)]

    def on_data_table_cell_highlighted(self) -> None:
        if not self._steps:
            return
        step = self._here[0]
        lines = [Content(f"{self.macro.program.line(step)}.")]
        if step.value.is_open and not step.value.ruling:
            lines.append(Content("No rule explains its values. Mend a slip, or p pins a rule."))
        elif len(rules := step.value.hypotheses[:3]) > 1:
            lines.append(Content.styled("Other rules that fit, which p can pin:", "$text-muted"))
            lines += [Content(hidden(f"  {program}")) for program, _ in rules[1:]]
        self.query_one("#step", Static).update(Content("\n").join(lines))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in ("dismiss", "undo", "redo", "help") or (
            bool(self._steps) and not self.busy
        )

    async def _chosen_value(self) -> tuple[Seen, Value] | None:
        step, number = self._here
        values = self._values(step, number) if step.takes_value else []
        if len(values) > 1:
            choices = [(hidden(as_text(seen.value)), (seen, value)) for seen, value in values]
            return await self.app.push_screen_wait(Menu("Which pass of the loop?", "", choices))
        if not values:
            self.notify("There is no value in this cell. Press w to decide when the step is done.")
        return values[0] if values else None

    @work
    async def action_correct(self) -> None:
        step = self._here[0]
        if step.control.type == "secret":
            self.notify("A secret is not stored, so there is nothing to correct.")
        elif chosen := await self._chosen_value():
            seen, value = chosen

            def parse(texts: list[str]) -> Corrected:
                return Corrected(seen.ref, value_for(step.control, texts[0]))

            now = hidden(as_text(seen.value if value is MISSING else value))
            self._repair(
                await self.app.push_screen_wait(Prompt(step.name, "", {"Value": now}, parse))
            )

    @work
    async def action_remove(self) -> None:
        if chosen := await self._chosen_value():
            self._repair(Corrected(chosen[0].ref, remove=True))

    def action_forget(self) -> None:
        number = self._here[1]
        self._repair(Forgot(number))
        self.notify(f"Demonstration {number} is forgotten. u brings it back.")

    @work
    async def action_pin(self) -> None:
        step = self._here[0]
        if not step.takes_value:
            self.notify("This step has no value to pin a rule for.")
        elif programs := await self.call(partial(repair.pinnable, step, self.macro.history)):
            choices = [
                (hidden(str(program)), Ruled(step.ref, "pin", program)) for program in programs
            ]
            self._repair(
                await self.app.push_screen_wait(Menu(f"Always set {step.name} to", "", choices))
            )

    def action_ask(self) -> None:
        if (step := self._here[0]).takes_value:
            self._repair(Ruled(step.ref, "ask"))
        else:
            self.notify("This step has no value to ask for.")

    @work
    async def action_when(self) -> None:
        step = self._here[0]
        choices: list[tuple[str, Ruled | str]] = [
            ("Always", Ruled(step.ref, "always")),
            ("Never", Ruled(step.ref, "never")),
            *((f"Only for some values of “{name}”…", name) for name in self._inputs),
        ]
        if step.verb == SET and step.evidence.absences:
            words = "Always, and where it was left out, the field already had the right value"
            choices.insert(1, (words, Ruled(step.ref, "default")))
        chosen = await self.app.push_screen_wait(Menu(f"Do step {step.number}", "", choices))
        if isinstance(name := chosen, str):
            note = "Such as: > 1000, Business, not Private, empty."
            prompt = Prompt(
                f"Do step {step.number} if",
                note,
                {name: ""},
                lambda texts: repair.stated_condition(step, name, texts[0]),
            )
            self._repair(await self.app.push_screen_wait(prompt))
        else:
            self._repair(name)

    @work
    async def action_loop(self) -> None:
        first = self._here[0]
        inputs = [(name, name) for name in self._inputs]
        if not inputs:
            self.notify("This macro has no input to repeat steps for.")
        elif name := await self.app.push_screen_wait(Menu("For each item of", "", inputs)):
            later = self._steps[self._steps.index(first) :]
            ends = [(f"{step.number}. {step}", step) for step in later]
            menu = Menu(f"Repeat from step {first.number} up to", "", ends)
            if last := await self.app.push_screen_wait(menu):
                self._do(lambda: self.macro.repair(repair.stated_loop(first, last, name)))

    @work
    async def action_name(self) -> None:
        step = self._here[0]
        prompt = Prompt(
            f"Step {step.number}",
            "",
            {"Name": step.name},
            lambda texts: Named(step.ref, texts[0].strip() or step.name),
        )
        self._repair(await self.app.push_screen_wait(prompt))

    @property
    def _inputs(self) -> list[str]:
        history = self.macro.history
        return [name for name in history.input_names if name not in history.secrets]

    def action_mend(self) -> None:
        if self._suspects:
            self._repair(self._suspects[0].remedy)
            self.notify("Mended in the macro. What was entered at the time is yours to correct.")
        else:
            self.notify("Nothing looks like a slip. c corrects the value under the cursor.")

    def _repair(self, change: Repair | None) -> None:
        if change:
            self._do(partial(self.macro.repair, change))

    def action_undo(self) -> None:
        if not self.macro.history.repairs:
            self.notify("There is no repair to undo.")
        self._do(self.macro.undo)

    def action_redo(self) -> None:
        if not self.macro.history.undone:
            self.notify("Nothing has been undone.")
        self._do(self.macro.redo)

    def action_help(self) -> None:
        self.app.push_screen(Help((files("tui.screens") / "repair_help.md").read_text("utf-8")))
