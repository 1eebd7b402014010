"""A wizard: it asks for what is unknown, shows what will be done, and does it."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import Footer, RichLog, Static

from layout import InputError
from pbd import RunError
from pbd.controls.values import as_text
from pbd.forms.arrange import arrange
from pbd.forms.habits import habits
from pbd.forms.spec import ControlSpec, Spec
from pbd.macros import questions
from pbd.macros.proposals import Proposal
from pbd.macros.running import Answer
from pbd.surfaces.base import PRESS, SurfaceError
from pbd.surfaces.form import FormSurface
from pbd.wizards import Answers, Wizard
from tui.screens.dialogs import Dialog, FilePicker, Menu, Prompt
from tui.screens.worker import WorkerScreen
from tui.terminal import printable
from tui.widgets.form import Field, FormView

_CONTINUE = ControlSpec(type="action", label="Continue", id="continue")
_ASKING = "Fill these in. Nothing is done until you have seen the plan."
_NEVER_BLANK = ("number", "date", "choice", "secret")
_OWN_ACTIONS = ("continue", "stop", "dismiss")


class Chosen(NamedTuple):
    """Leaving a step out is None, which must not be mistaken for closing the dialog."""

    answer: Answer


class _Failed(Exception):
    pass


class WizardScreen(WorkerScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "continue", "Continue", priority=True),
        Binding("escape", "stop", "Stop"),
        Binding("escape", "dismiss", "Quit"),
    ]
    DEFAULT_CSS = """
    WizardScreen #title { height: auto; padding: 0 1; margin-bottom: 1; background: $panel; }
    WizardScreen RichLog { display: none; padding: 0 2; background: transparent; overflow-y: auto; }
    WizardScreen.running RichLog { display: block; }
    WizardScreen.running FormView { display: none; }
    """

    class Told(Message):
        def __init__(self, line: str) -> None:
            super().__init__()
            self.line = line

    def __init__(self, wizard: Wizard) -> None:
        super().__init__()
        self._wizard = wizard
        self._form = FormSurface(Spec(controls=(*wizard.questions, _CONTINUE)))
        self._touched: dict[str, None] = {}
        self._reply: Future[Any] = Future()
        self._is_stopping = False
        self.result: list[str] = []
        """What came of each run."""
        self.failure = ""
        """Why the last run stopped, if it did."""

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        used = habits([node.id for node in self._wizard.questions], self._wizard.visits)
        room = self.app.size.width, self.app.size.height - 3
        yield FormView(arrange(self._form.spec, room, used), self._form.state())
        yield RichLog(wrap=True, min_width=20)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._set_running(False)
        if not self._wizard.questions:
            self.action_continue()

    def _entitle(self, note: str) -> None:
        title = Content.assemble((self._wizard.name, "bold"), f"  {note}")
        self.query_one("#title", Static).update(title)

    def _set_running(self, is_running: bool) -> None:
        note = _ASKING if self._wizard.questions else "It needs no answers."
        self._entitle(f"Running… {self._wizard.hint}" if is_running else note)
        self.set_class(is_running, "running")
        self.refresh_bindings()
        if not is_running:
            self.query(Field).first().input.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.has_class("running") == (action == "stop") or action not in _OWN_ACTIONS

    def on_field_browsing(self, event: Field.Browsing) -> None:
        self.app.push_screen(FilePicker(event.typed), event.field.choose)

    def on_field_acted(self, event: Field.Acted) -> None:
        if event.action.verb == PRESS:
            self.action_continue()
        else:
            self._form.perform(event.action)
            self._touched[event.action.key] = None

    def _answers(self) -> Answers:
        """Raises ValueError if one can't be used."""
        for action in self.query_one(FormView).typed_actions():
            self.on_field_acted(Field.Acted(action))
        values = self._form.values()
        for node in self._wizard.questions:
            if node.type in _NEVER_BLANK and not as_text(values[node.id]):
                raise ValueError(f"“{node.label}” needs a value.")
        return {node.label: values[node.id] for node in self._wizard.questions}

    @work
    async def action_continue(self) -> None:
        if self.busy:
            return
        try:
            answers = self._answers()
        except ValueError as error:
            self.notify(str(error), severity="error", markup=False)
            return
        if not (plan := await self.call(partial(self._wizard.plan, answers))):
            return
        lines = [*plan.lines, f"\nIt will stop to ask {plan.doubt}"] if plan.doubt else plan.lines
        menu = Menu("This will be done", "\n".join(lines), [("Do it", True), ("Go back", False)])
        if await self.app.push_screen_wait(menu):
            await self._run(answers)

    async def _run(self, answers: Answers) -> None:
        def run() -> list[str]:
            try:
                return self._wizard.run(answers, list(self._touched), self._ask, self._tell)
            except RunError as error:
                warning = " The steps before that may have taken effect." if error.acted else ""
                raise _Failed(f"It stopped at {error}{warning}") from None
            except (InputError, SurfaceError) as error:
                raise _Failed(str(error)) from None

        self._is_stopping, self.failure = False, ""
        self.query_one(RichLog).clear()
        self._set_running(True)
        try:
            said = await self.call(run) or []
            self.result += said
            choices = [("Quit", False), ("Do another", True)]
            ending = Menu("Done", "\n".join(said) or "Every step was done.", choices)
        except _Failed as error:
            self.failure = str(error)
            ending = Menu("Stopped", self.failure, [("Go back", True), ("Quit", False)])
        self._entitle("")
        if await self.app.push_screen_wait(ending):
            self._set_running(False)
        else:
            self.dismiss()

    def action_stop(self) -> None:
        self._is_stopping = True
        self.query_one(RichLog).write("Stopping after this step…")

    def on_wizard_screen_told(self, event: Told) -> None:
        self.query_one(RichLog).write(Text(printable(event.line)))

    async def on_unmount(self) -> None:
        self._is_stopping = True
        if not self._reply.done():
            self._reply.set_result(None)

    # The rest is called on the worker's thread.

    def _tell(self, line: str) -> None:
        self.post_message(self.Told(line))
        if self._is_stopping:
            raise _Failed(f"You stopped it after this: {line}")

    def _ask(self, proposal: Proposal) -> Answer:
        def wait_for(dialog: Dialog[Chosen]) -> Answer:
            self._reply = Future()
            if not self._is_stopping:
                self.app.call_from_thread(self.app.push_screen, dialog, self._reply.set_result)
            chosen: Chosen | None = None if self._is_stopping else self._reply.result()
            if chosen is None:
                raise _Failed(f"You stopped it at step {proposal.step.number}.")
            return chosen.answer

        def demonstrate() -> None:
            note = f"{proposal.task}.\nThen come back here, and the run goes on."
            wait_for(Menu("Do this step yourself", note, [("I have done it", Chosen(None))]))

        if proposal.about == "value" and proposal.rules:
            choices = [*proposal.rules.items(), ("Give the value for this row", None)]
            title = f"Step {proposal.step.number}: {proposal.step.name}"
            menu = Menu(title, f"{proposal.doubt}.", [(words, Chosen(a)) for words, a in choices])
            if rule := wait_for(menu):
                return rule
        return wait_for(_doubt_dialog(proposal, demonstrate if self._wizard.has_window else None))


def _doubt_dialog(proposal: Proposal, demonstrate: Callable[[], object] | None) -> Dialog[Chosen]:
    step, control, doubt = proposal.step, proposal.control, proposal.doubt or ""
    title, note = f"Step {step.number}: {step.name}", f"{doubt[:1].upper()}{doubt[1:]}."
    if proposal.about != "value" or control is None or control.type == "secret":
        offered = questions.offers(proposal, demonstrate)
        return Menu(title, note, [(words, Chosen(answer)) for words, answer in offered])

    def parse(texts: list[str]) -> Chosen:
        return Chosen(questions.typed_action(proposal, control, texts[0]))

    return Prompt(title, note, {"Value": questions.guess(proposal)}, parse)
