"""The screen on which a macro is demonstrated."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib.resources import files
from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Footer, Static

from pbd import Macro, surfaces
from pbd.forms.arrange import arrange
from pbd.forms.habits import habits, visits_of
from pbd.macros.masking import HIDDEN, hidden, sounds_secret
from pbd.macros.records import Ruled
from pbd.macros.repair import is_collapsed
from pbd.macros.steps import SETTLED, Step
from pbd.macros.teaching import Glance, Teaching
from pbd.macros.values import as_text, quoted
from pbd.surfaces.base import READ, Action
from pbd.surfaces.form import FormSurface
from tui.screens.dialogs import Help, Menu, Prompt
from tui.screens.macro_repair import RepairScreen
from tui.screens.review import review
from tui.screens.worker import WorkerScreen
from tui.widgets.form import Field, FormView
from tui.widgets.panels import confidence, keys

Job = Callable[[Teaching], object]


class TeachScreen(WorkerScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+n", "accept", "Next", priority=True, tooltip="Do the suggested step"),
        Binding("ctrl+g", "go", "Go on", priority=True, tooltip="Do all the confident steps"),
        Binding(
            "ctrl+o",
            "others",
            "Others",
            show=False,
            priority=True,
            tooltip="Choose another hypothesis",
        ),
        Binding(
            "ctrl+t",
            "skip",
            "Skip",
            show=False,
            priority=True,
            tooltip="Leave the suggested step out",
        ),
        Binding(
            "ctrl+r",
            "read",
            "Read",
            show=False,
            priority=True,
            tooltip="Have runs report the focused value",
        ),
        Binding(
            "ctrl+s",
            "finish",
            "Finish",
            priority=True,
            tooltip="End this demonstration, and begin another",
        ),
        Binding("f2", "repair", "Repair", tooltip="Steps by demonstrations"),
        Binding("f1", "help", "Help", tooltip="All the keys"),
        Binding("escape", "close", "Quit", tooltip="Stop teaching"),
    ]
    DEFAULT_CSS = """
    TeachScreen #title { height: auto; max-height: 3; padding: 0 1; background: $panel; }
    TeachScreen #surface { height: 1fr; }
    TeachScreen #steps { padding: 1 2; }
    TeachScreen #advice { height: 3; padding: 0 1; background: $panel; }
    """

    def __init__(
        self,
        macro: Macro,
        address: Mapping[str, Any],
        inputs: Iterable[Mapping[str, object]] = (),
    ) -> None:
        """`inputs` are for each demonstration in turn. When they run out, the person is asked."""
        super().__init__()
        self.macro, self._address, self._inputs = macro, address, iter(inputs)
        self.teaching: Teaching | None = None
        self.glance: Glance | None = None
        self._given: Mapping[str, object] = {}

    def compose(self) -> ComposeResult:
        yield Static("Opening…", id="title")
        yield Container(id="surface")
        yield Static(id="advice")
        yield Footer(compact=True)

    @work
    async def on_mount(self) -> None:
        def open_surface() -> Teaching:
            self.resources.enter_context(self.macro.locked())
            return Teaching(
                self.macro, self.resources.enter_context(surfaces.opened(self._address))
            )

        self.teaching = await self.call(open_surface)
        if not self.teaching:
            self.query_one("#title", Static).update("It could not be opened. Press Esc.")
            return
        await self._begin(resume=bool(self.macro.history.unfinished))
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
        if not await self._finish():
            await self.action_close().wait()
        elif await self.app.push_screen_wait(Menu("Recording has stopped", "", choices)):
            await self._begin()
        else:
            self.dismiss()
        self._polling.resume()

    def release(self) -> None:
        if self.teaching:
            self.teaching.pause()
        super().release()

    async def _begin(self, *, resume: bool = False) -> None:
        self.glance, teaching = None, self.teaching
        given = next(self._inputs, None)
        names = [
            n
            for n in dict.fromkeys([*self._given, *self.macro.history.input_names])
            if not self._is_secret(n)
        ]
        if given is None and names:
            prompt = Prompt("Inputs", "For the next demonstration.", dict.fromkeys(names, ""), list)
            if (values := await self.app.push_screen_wait(prompt)) is None:
                self.dismiss()
                return
            given = {n: v for n, v in self._given.items() if self._is_secret(n)} | dict(
                zip(names, values, strict=True)
            )
        self._given = given or {}
        if teaching and (
            glance := await self.call(partial(teaching.begin, self._given, resume=resume))
        ):
            holder = self.query_one("#surface")
            await holder.remove_children()
            await holder.mount(await self._view(teaching, glance))
            await self._show(glance)

    async def _view(self, teaching: Teaching, glance: Glance) -> FormView | VerticalScroll:
        if isinstance(form := teaching.surface, FormSurface):
            used = habits([node.id for node in form.spec.walk()], visits_of(self.macro.history))
            room = self.app.size.width, self.app.size.height - 6
            if arrangement := await self.call(partial(arrange, form.spec, room, used)):
                return FormView(arrangement, glance.state)
        return VerticalScroll(Static(id="steps", markup=False))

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
        if (
            self.glance
            and (glance := await self.call(teaching.glance))
            and self.glance
            and not self.busy
        ):
            await self._show(glance)
        return True

    async def _show(self, glance: Glance) -> None:
        self.glance, proposal = glance, glance.proposal
        number = len(self.macro.history.finished) + 1
        given = (
            f"{n} = {HIDDEN if self._is_secret(n) else as_text(v)}" for n, v in self._given.items()
        )
        title = Content.assemble(
            (self.macro.name, "bold"),
            f"  demonstration {number}  ",
            (" · ".join(given), "$text-muted"),
        )
        self.query_one("#title", Static).update(title)
        self.query_one("#advice", Static).update(self._advice(glance, number))
        for steps in self.query("#steps").results(Static):
            lines = (f"{place}. {line}" for place, line in enumerate(glance.done, start=1))
            steps.update("\n".join(lines) or "Nothing has been done yet.")
        for form in self.query(FormView):
            await form.show(glance.state)
            note, share = Content(), proposal.confidence if proposal else 0
            if proposal and proposal.choices and self.teaching:
                value = proposal.choices[0].action.value
                secret = proposal.choices[0].control.type == "secret"
                words = (
                    ""
                    if value is None
                    else f"{HIDDEN if secret else self.teaching.recording.redacted(quoted(value))} "
                )
                note = Content.assemble(f"← {words}", confidence(share))
            style = "sure" if share >= SETTLED else "unsure" if share >= 0.4 else "doubtful"
            form.point_at(
                proposal.control.key if proposal and proposal.control else None, note, style
            )
        self.refresh_bindings()

    def _advice(self, glance: Glance, number: int) -> Content:
        proposal, message = (
            glance.proposal,
            getattr(self.teaching and self.teaching.surface, "message", ""),
        )
        if number == 1 or not proposal:
            first = (
                "Recording. Do the job once, as you always would."
                if number == 1
                else "That was the last step."
            )
            return Content.assemble(
                f"{first} {message}\n", keys(("Ctrl+S", "finish this demonstration"))
            )
        if not proposal.choices:
            return Content.assemble(
                f"Step {proposal.step.number} is up to you: {proposal.doubt}.\n",
                keys(("Ctrl+T", "skip")),
            )
        return Content.assemble(
            confidence(proposal.confidence),
            f" Step {proposal.step.number}: {proposal.choices[0].words}\n",
            keys(
                ("Ctrl+N", "do it"),
                ("Ctrl+G", "all confident"),
                ("Ctrl+O", "others"),
                ("Ctrl+T", "skip"),
            ),
        )

    def on_field_acted(self, event: Field.Acted) -> None:
        self._do(lambda teaching: teaching.surface.perform(event.action))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("accept", "go", "others", "skip"):
            return bool(self.glance and self.glance.proposal)
        return action in ("close", "help") or self.glance is not None

    def action_accept(self) -> None:
        def accept(teaching: Teaching) -> None:
            if (proposal := teaching.recording.suggestion()) and proposal.choices:
                teaching.recording.accept(proposal)

        self._do(accept)

    def action_go(self) -> None:
        self._do(lambda teaching: teaching.recording.accept_confident())

    def action_skip(self) -> None:
        if self.glance and (proposal := self.glance.proposal):
            self._do(lambda teaching: teaching.recording.skip(proposal))

    @work
    async def action_others(self) -> None:
        if self.glance and (proposal := self.glance.proposal) and proposal.choices:
            choices = [
                (f"{c.probability:.0%} {c.words}", place)
                for place, c in enumerate(proposal.choices)
            ]
            place = await self.app.push_screen_wait(Menu("Hypotheses", str(proposal.step), choices))
            if place is not None:
                self._do(lambda teaching: teaching.recording.accept(proposal, place))

    @work
    async def action_read(self) -> None:
        focused = self.focused.ancestors if self.focused else []
        key = next((each.control.key for each in focused if isinstance(each, Field)), None)
        if key is None and self.glance:
            shown = [
                (f"{c.title}: {as_text(c.value)}", c.key)
                for c in self.glance.state
                if as_text(c.value)
            ]
            key = await self.app.push_screen_wait(
                Menu("Read a value", "Runs will report it.", shown[:500])
            )
        if key and await self._done(lambda teaching: teaching.surface.perform(Action(READ, key))):
            self.notify("Runs will report this value.")

    @work
    async def action_finish(self) -> None:
        if await self._finish():
            await self._begin()

    async def _finish(self, *, keep: bool = True) -> bool:
        if not self.teaching or (keep and not await self._done(lambda _: None)):
            return False
        if keep and (texts := self.teaching.recording.unreviewed):
            if (secrets := await review(self.app, texts)) is None:
                return False
            await self.call(partial(self.teaching.recording.review, secrets))
        self.glance = None
        for step in await self.call(partial(self.teaching.finish, keep=keep)) or []:
            if ruling := await self.app.push_screen_wait(_insertion_menu(step)):
                await self.call(partial(self.macro.repair, ruling))
        collapsed = await self.call(
            lambda: [s.number for s in self.macro.program.steps if is_collapsed(s)]
        )
        if collapsed and keep:
            self.notify(
                f"No rule explains step {', '.join(collapsed)}, so it will be asked for.",
                severity="warning",
            )
        return True

    def action_repair(self) -> None:
        self.app.push_screen(RepairScreen(self.macro))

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
    if step.takes_value:
        choices.insert(
            2,
            ("It always belongs: the earlier ones wanted the default", Ruled(step.ref, "default")),
        )
    return Menu("A new step", hidden(step.sentence()), choices)
