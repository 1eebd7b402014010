"""The screen on which a macro is demonstrated."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib.resources import files
from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import Footer, Static

from layout import InputError
from pbd import Macro, surfaces
from pbd.controls.masking import HIDDEN, hidden, sounds_secret
from pbd.controls.values import as_text
from pbd.forms.arrange import arrange
from pbd.forms.habits import habits
from pbd.macros.coverage import InformativeRow, more_telling
from pbd.macros.phrases import UNLIKELY
from pbd.macros.proposals import Proposal
from pbd.macros.records import Ruled
from pbd.macros.statements import Step
from pbd.macros.teaching import Standing, Teaching, visits_of
from pbd.surfaces.base import READ, SET, Action, SurfaceError
from pbd.surfaces.form import FormSurface
from tui.screens.dialogs import Dialog, FilePicker, Help, Menu, Prompt
from tui.screens.macro_repair import RepairScreen
from tui.screens.review import review
from tui.screens.worker import WorkerScreen
from tui.widgets import advice
from tui.widgets.form import Field, FormView
from tui.widgets.step_log import StepLog

Job = Callable[[Teaching], object]

_CARRYING_ON = "This carries on with the demonstration that was cut short."
_NO_SUGGESTION_YET = "Suggestions begin with the second demonstration. Ctrl+S finishes this one."
_NO_STEP_LEFT = "No step is left. Ctrl+S finishes this demonstration."
_PRESSED = " It had pressed something, so see whether that took effect before you press it again."


def _key(key: str, action: str, name: str, tooltip: str, *, show: bool = True) -> Binding:
    """One that works even while a field has the focus."""
    return Binding(key, action, name, show=show, priority=True, tooltip=tooltip)


class TeachScreen(WorkerScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        _key("ctrl+n", "accept", "Next", "Do the suggested step"),
        _key("ctrl+g", "go", "Go on", "Do all the confident steps"),
        _key("ctrl+o", "others", "Others", "Choose another value or control", show=False),
        _key("ctrl+t", "skip", "Skip", "Leave the suggested step out", show=False),
        _key("ctrl+r", "read", "Read", "Have runs report a value", show=False),
        _key("ctrl+s", "finish", "Finish", "End this demonstration, and begin another"),
        Binding("f2", "repair", "Repair", tooltip="Steps by demonstrations"),
        Binding("f3", "other_row", "Other row", tooltip="Show a row that teaches more instead"),
        Binding("f1", "help", "Help", tooltip="All the keys"),
        Binding("escape", "close", "Quit", tooltip="Stop teaching"),
    ]
    DEFAULT_CSS = """
    TeachScreen #title { height: auto; max-height: 5; padding: 0 1; background: $panel; }
    TeachScreen #surface { height: 1fr; }
    TeachScreen #advice { height: auto; min-height: 3; padding: 0 1; background: $panel; }
    """

    def __init__(
        self,
        macro: Macro,
        address: Mapping[str, Any],
        inputs: Iterable[Mapping[str, object]] = (),
    ) -> None:
        """`inputs` are for each demonstration in turn. When they run out, the person is asked."""
        super().__init__()
        self.macro, self.address, self._inputs = macro, address, list(inputs)
        self.teaching: Teaching | None = None
        self.glance: Standing | None = None
        self._given: Mapping[str, object] = {}
        self._telling: InformativeRow | None = None
        # Not looked up each time, as a glance may arrive while the screen is being taken down.
        self._title = Static(f"Opening the {address['surface']}…", id="title")
        self._advice = Static(id="advice")
        self.failure: InputError | None = None
        """Why the surface could not be opened."""

    def compose(self) -> ComposeResult:
        yield self._title
        yield Container(id="surface")
        yield self._advice
        yield Footer(compact=True)

    @work
    async def on_mount(self) -> None:
        def open_surface() -> None:
            try:
                self.resources.enter_context(self.macro.locked())
                address = self.macro.address(place=self.address)
                surface = self.resources.enter_context(surfaces.opened(address))
                self.teaching = Teaching(self.macro, surface)
            except (InputError, SurfaceError) as error:
                self.failure = InputError(str(error))

        await self.call(open_surface)
        if not self.teaching:
            await self.app.push_screen_wait(
                Dialog[None]("It could not be opened", str(self.failure))
            )
            self.dismiss()
            return
        if self.macro.history.unfinished:
            self.notify(
                _CARRYING_ON + _PRESSED * self.macro.history.stopped_after_a_press, timeout=20
            )
        await self.begin(resume=bool(self.macro.history.unfinished))
        if not isinstance(self.teaching.surface, FormSurface):  # The person acts elsewhere.
            self._polling = self.set_interval(0.3, self._poll)

    def _poll(self) -> None:
        if self.busy or not self.glance or not self.teaching or not self.is_active:
            return
        if self.teaching.surface.stopped:
            self._polling.pause()
            self._stop()
        else:
            self._do(lambda _: None)

    @work
    async def _stop(self) -> None:
        choices = [("Show another demonstration", True), ("Quit", False)]
        menu = Menu("Recording has stopped", "The demonstration is saved.", choices)
        if not await self._finish():
            await self.action_close().wait()
        elif await self.app.push_screen_wait(menu):
            await self.begin()
        else:
            self.dismiss()
        self._polling.resume()

    def release(self) -> None:
        if self.teaching:
            self.teaching.pause()
        super().release()
        self.macro.remove_if_empty()

    async def begin(self, *, resume: bool = False) -> None:
        self.glance, teaching = None, self.teaching
        if not teaching or (given := await self.next_inputs()) is None:
            self.dismiss()
            return
        self._given, history = given, self.macro.history
        shown = [each.inputs for each in history.finished]
        self._telling = more_telling([given, *self._inputs], shown, history.secrets)
        if self._telling and not resume:
            words = f"No demonstration has had {self._telling.cases}. F3 takes such a row instead."
            self.notify(words, markup=False, timeout=12)
        self._advice.update("Going back to the start…")
        if glance := await self.call(partial(teaching.begin, given, resume=resume)):
            holder = self.query_one("#surface")
            await holder.remove_children()
            await holder.mount(await self._view(teaching, glance))
            await self._show(glance)
        else:
            self._advice.update("It could not begin. Esc quits.")

    async def next_inputs(self) -> Mapping[str, object] | None:
        """None if the person has had enough."""
        if self._inputs:
            return self._inputs.pop(0)
        known = dict.fromkeys([*self._given, *self.macro.history.input_names])
        secrets = {name: value for name, value in self._given.items() if self._is_secret(name)}
        if not (names := [name for name in known if not self._is_secret(name)]):
            return secrets
        prompt = Prompt("Inputs", "For the next demonstration.", dict.fromkeys(names, ""), list)
        values = await self.app.push_screen_wait(prompt)
        return None if values is None else secrets | dict(zip(names, values, strict=True))

    async def _view(self, teaching: Teaching, glance: Standing) -> FormView | StepLog:
        if isinstance(form := teaching.surface, FormSurface):
            used = habits([node.id for node in form.spec.walk()], visits_of(self.macro.history))
            room = self.app.size.width, self.app.size.height - 6
            if arrangement := await self.call(partial(arrange, form.spec, room, used)):
                return FormView(arrangement, glance.state)
        return StepLog(self._shown_inputs)

    @property
    def _shown_inputs(self) -> dict[str, str]:
        return {n: HIDDEN if self._is_secret(n) else as_text(v) for n, v in self._given.items()}

    def _is_secret(self, name: str) -> bool:
        return name in self.macro.history.secrets or sounds_secret(name)

    @work
    async def _do(self, job: Job) -> None:
        await self._done(job)

    async def _done(self, job: Job) -> bool:
        """Do a job, after what has been typed. False if that can't be used."""
        if not (teaching := self.teaching) or not self.glance:
            return False
        try:
            typed = [action for form in self.query(FormView) for action in form.typed_actions()]
        except ValueError as error:
            self.notify(str(error), severity="error", markup=False)
            return False
        for action in typed:
            await self.call(partial(teaching.surface.perform, action))
        await self.call(partial(job, teaching))
        glance = self.glance and await self.call(teaching.glance)
        if glance and self.glance and not self.busy:  # It may have been finished meanwhile.
            await self._show(glance)
        return True

    async def _show(self, glance: Standing) -> None:
        if not (teaching := self.teaching):
            return
        self.glance, number = glance, len(self.macro.history.finished) + 1
        title = Content.assemble((self.macro.name, "bold"), f"  demonstration {number}")
        for log in self.query(StepLog):
            log.show(glance.done)
        for form in self.query(FormView):
            pairs = " · ".join(f"{name} = {text}" for name, text in self._shown_inputs.items())
            title += Content.styled(f"  {pairs}", "$text-muted")
            await form.show(glance.state)
            form.point_at(*advice.pointer(glance.proposal, teaching.recording.redacted))
        aside = teaching.surface.hint or teaching.surface.said
        self._title.update(title)
        self._advice.update(advice.advice(glance.proposal, number == 1, aside, glance.items_left))
        self.refresh_bindings()

    def on_field_browsing(self, event: Field.Browsing) -> None:
        self.app.push_screen(FilePicker(event.typed), event.field.choose)

    def on_field_acted(self, event: Field.Acted) -> None:
        self._do(lambda teaching: teaching.surface.perform(event.action))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "other_row":
            return bool(self._telling and self.glance and not self.glance.done)
        return action in ("close", "help") or self.glance is not None

    def _suggested(self) -> Proposal | None:
        """If there is no suggestion, the person is told why."""
        proposal = self.glance.proposal if self.glance else None
        if proposal is None:
            is_first = not self.macro.history.finished
            self.notify(_NO_SUGGESTION_YET if is_first else _NO_STEP_LEFT, timeout=5)
        return proposal

    def action_accept(self) -> None:
        if (shown := self._suggested()) and shown.confidence < UNLIKELY:
            self.notify("pbd has no good guess for this step. Do it yourself, or skip it.")

        def accept(teaching: Teaching) -> None:
            if (proposal := teaching.recording.suggestion()) and proposal.confidence >= UNLIKELY:
                teaching.recording.accept(proposal)

        self._do(accept)

    def action_go(self) -> None:
        if (shown := self._suggested()) and not shown.is_confident:
            self.notify("pbd is not sure of this step. Ctrl+N does it all the same.")
        self._do(lambda teaching: teaching.recording.accept_confident())

    def action_skip(self) -> None:
        if proposal := self._suggested():
            self._do(lambda teaching: teaching.recording.skip(proposal))

    @work
    async def action_others(self) -> None:
        if (proposal := self._suggested()) and not proposal.choices:
            self.notify("pbd has no guess for this step. Do it yourself, or skip it.")
        elif proposal:
            choices = [
                (f"{c.probability:.0%} {c.words}", place)
                for place, c in enumerate(proposal.choices)
            ]
            place = await self.app.push_screen_wait(
                Menu("What else it could be", str(proposal.step), choices)
            )
            if place is not None:
                self._do(lambda teaching: teaching.recording.accept(proposal, place))

    @work
    async def action_read(self) -> None:
        focused = self.focused.ancestors if self.focused else []
        key = next((each.control.key for each in focused if isinstance(each, Field)), None)
        if key is None and self.glance:
            controls = sorted(self.glance.state, key=lambda control: control.type != "output")
            shown = [
                (f"{c.title}: {as_text(c.value)}", c.key) for c in controls if as_text(c.value)
            ]
            key = await self.app.push_screen_wait(
                Menu("Read a value", "Runs will report it.", shown[:500])
            )
        if key and await self._done(lambda teaching: teaching.surface.perform(Action(READ, key))):
            self.notify("Runs will report this value.", timeout=3)

    @work
    async def action_other_row(self) -> None:
        if (telling := self._telling) and await self._finish(keep=False):
            self.app.clear_notifications()
            self._inputs.insert(0, self._given)
            self._inputs.insert(0, self._inputs.pop(telling.place))
            await self.begin()

    @work
    async def action_finish(self) -> None:
        if await self._finish():
            await self.begin()

    async def _finish(self, *, keep: bool = True) -> bool:
        if not self.teaching or (keep and not await self._done(lambda _: None)):
            return False
        if keep and (texts := self.teaching.recording.unreviewed):
            if (secrets := await review(self.app, texts)) is None:
                return False
            await self.call(partial(self.teaching.recording.review, secrets))
        self.glance = None
        self._advice.update("")
        for step in await self.call(partial(self.teaching.finish, keep=keep)) or []:
            if ruling := await self.app.push_screen_wait(_insertion_menu(step)):
                await self.call(partial(self.macro.repair, ruling))
        remarks = await self.call(self.teaching.remarks) if keep else None
        for remark in remarks or []:
            self.notify(remark, severity="warning", markup=False, timeout=12)
        return True

    @work
    async def action_repair(self) -> None:
        self.app.clear_notifications()
        await self.app.push_screen_wait(RepairScreen(self.macro))
        await self._done(lambda teaching: teaching.recording.follow(self.macro.program))

    def action_help(self) -> None:
        self.app.push_screen(Help((files("tui.screens") / "teach_help.md").read_text("utf-8")))

    @work
    async def action_close(self) -> None:
        if self.glance and self.glance.done:
            choices = [
                ("Finish it, and quit", "keep"),
                ("Quit, and carry on later", "pause"),
                ("Throw it away", "drop"),
            ]
            choice = await self.app.push_screen_wait(Menu("This demonstration", "", choices))
            if not choice or (choice != "pause" and not await self._finish(keep=choice == "keep")):
                return
        self.dismiss()


def _insertion_menu(step: Step) -> Menu[Ruled | None]:
    choices: list[tuple[str, Ruled | None]] = [
        ("It belongs only sometimes: learn when", None),
        ("It always belongs: the earlier demonstrations are missing it", Ruled(step.ref, "always")),
        ("It was a slip: leave it out", Ruled(step.ref, "never")),
    ]
    if step.verb == SET:
        choices.insert(
            2,
            (
                "It always belongs: earlier, the field already had the right value",
                Ruled(step.ref, "default"),
            ),
        )
    return Menu("A new step", hidden(step.sentence()), choices)
