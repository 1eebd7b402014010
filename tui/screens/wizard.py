"""A wizard: it asks for what is unknown, shows what will be done, and does it."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Footer, Static

from layout import InputError
from pbd.forms.arrange import arrange
from pbd.forms.habits import habits
from pbd.forms.spec import Node, Spec
from pbd.macros.progress import Proposal
from pbd.macros.questions import offers
from pbd.macros.running import Answer, Retry
from pbd.macros.values import as_text, typed
from pbd.surfaces.base import PRESS, Action
from pbd.surfaces.form import FormSurface
from pbd.wizards import Wizard
from tui.screens.dialogs import Dialog, Menu, Prompt
from tui.screens.worker import WorkerScreen
from tui.widgets.form import Field, FormView

_CONTINUE = Node(type="action", label="Continue", id="continue")


class WizardScreen(WorkerScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "continue", "Continue", priority=True),
        Binding("escape", "dismiss", "Quit"),
    ]
    DEFAULT_CSS = (
        "WizardScreen #title { height: 1; padding: 0 1; margin-bottom: 1; background: $panel; }"
    )

    def __init__(self, wizard: Wizard) -> None:
        super().__init__()
        self._wizard = wizard
        self._form = FormSurface(Spec(controls=(*wizard.questions, _CONTINUE)))
        self._touched: dict[str, None] = {}
        self._reply: Future[Answer] = Future()
        self.result: list[str] | None = None

    def compose(self) -> ComposeResult:
        note = "" if self._wizard.questions else "  Nothing is unknown."
        yield Static(Content.assemble((self._wizard.name, "bold"), note), id="title")
        used = habits([node.id for node in self._wizard.questions], self._wizard.visits)
        room = self.app.size.width, self.app.size.height - 3
        yield FormView(arrange(self._form.spec, room, used), self._form.state())
        yield Footer(compact=True)

    def on_field_acted(self, event: Field.Acted) -> None:
        if event.action.verb == PRESS:
            self.action_continue()
        else:
            self._form.perform(event.action)
            self._touched[event.action.key] = None

    @work
    async def action_continue(self) -> None:
        if self.busy:
            return
        try:
            for action in self.query_one(FormView).typed_actions():
                self.on_field_acted(Field.Acted(action))
        except ValueError as error:
            self.notify(str(error), severity="error", markup=False)
            return
        values, wizard = self._form.values(), self._wizard
        if blank := next(
            (
                n
                for n in wizard.questions
                if n.type in ("number", "date", "choice", "secret") and not as_text(values[n.id])
            ),
            None,
        ):
            self.notify(f"“{blank.label}” needs a value.", severity="error", markup=False)
            return
        answers = {node.label: values[node.id] for node in wizard.questions}
        if not (plan := await self.call(partial(wizard.plan, answers))):
            return
        lines = [*plan.lines, *[f"\nIt will stop to ask at {plan.doubt}"] * bool(plan.doubt)]
        menu = Menu("This will be done", "\n".join(lines), [("Do it", True), ("Go back", False)])
        if await self.app.push_screen_wait(menu):
            title = self.query_one("#title", Static)
            title.update(Content.assemble((wizard.name, "bold"), f"  Running… {wizard.hint}"))
            self.result = await self.call(
                partial(wizard.run, answers, list(self._touched), self._ask)
            )
            title.update(Content.assemble((wizard.name, "bold")))
            if self.result is not None:
                await self.app.push_screen_wait(
                    Dialog[None]("Done", "\n".join(self.result) or "All done.")
                )
                self.dismiss()

    def _ask(self, proposal: Proposal) -> Answer:
        def wait_for(dialog: Dialog[Answer]) -> Answer:
            """Called on the worker's thread, which waits for the person."""
            self._reply = Future()
            self.app.call_from_thread(self.app.push_screen, dialog, self._reply.set_result)
            if (answer := self._reply.result()) is None:
                raise InputError(f"Stopped before step {proposal.step.number}.")
            return answer

        def demonstrate() -> None:
            wait_for(Menu("Do that one step yourself", "", [("I have done it", Retry())]))

        has_window = proposal.step.seen[0].control.scope != ""
        return wait_for(_doubt_dialog(proposal, demonstrate if has_window else None))

    async def on_unmount(self) -> None:
        if not self._reply.done():
            self._reply.set_result(None)


def _doubt_dialog(proposal: Proposal, demonstrate: Callable[[], object] | None) -> Dialog[Answer]:
    step, control = proposal.step, proposal.control
    title, note = f"Step {step.number}: {step.name}", f"{(proposal.doubt or '').capitalize()}."
    if proposal.about != "value" or control is None or control.type == "secret":
        return Menu(
            title, note, [offer for offer in offers(proposal, demonstrate) if offer[1] is not None]
        )

    def parse(texts: list[str]) -> Action:
        try:
            return Action(step.verb, control.key, typed(step.control, texts[0]))
        except ValueError as error:
            raise InputError(f"It {error}.") from None

    guess = as_text(proposal.choices[0].action.value) if proposal.choices else ""
    return Prompt(title, note, {"Value": guess}, parse)
