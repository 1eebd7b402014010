"""The screen on which fixes are demonstrated."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NoReturn, TypeVar

from textual import work
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Static

from layout import Axis, InputError, Size, save
from layout.base.words import counted
from pbd import LayoutSession
from pbd.layouts import rules
from pbd.layouts.steps import Suggestion
from tui.screens import layout_changes, layout_saving
from tui.screens.dialogs import Help, Menu
from tui.screens.layout_changes import Act
from tui.screens.layout_repair import lost_menu, repair_menu
from tui.screens.question import QuestionDialog
from tui.widgets.canvas import Canvas
from tui.widgets.layout_state import State
from tui.widgets.panels import Details, advice, keys

if TYPE_CHECKING:
    from pbd.layouts.live.server import LivePage

Result = TypeVar("Result")

_WIDE_ENOUGH_FOR_DETAILS = 130
_LONGEST_NAME = 28
_IN_STEP_SECONDS = 0.3


class LayoutScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "accept", "Accept", show=False, tooltip="Accept the suggestion"),
        Binding("n", "reject", "Reject", show=False, tooltip="Reject the suggestion"),
        Binding("o", "other", "Other suggestion", show=False, tooltip="Show the next best"),
        Binding(
            "x",
            "leave_out",
            "Leave out",
            show=False,
            tooltip="Take the selected view out of the suggestion",
        ),
        Binding("a", "ask", "Ask", show=False, tooltip="Choose a view's behaviour from pictures"),
        Binding("v", "values", "Exact values", show=False, tooltip="Type the selected view's box"),
        Binding(
            "p", "problem", "Next problem", show=False, tooltip="Select the next robustness problem"
        ),
        Binding("h", "hide", "Hide", show=False, tooltip="Hide the selected view on this device"),
        Binding("H", "show", "Show", show=False, tooltip="Bring back a view that is hidden here"),
        Binding("c", "change", "Change", tooltip="Columns, order, spacing, type size and more"),
        Binding("b", "breakpoint", "Breakpoint", show=False, tooltip="Move a breakpoint"),
        Binding("w", "live", "Live page", show=False, tooltip="Open the page in your browser"),
        Binding("r", "repair", "Repair", show=False, tooltip="Settle a conflict, or drop a fix"),
        Binding("l", "lost", "Lost fixes", show=False, tooltip="Place a fix whose view is gone"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Undo the last step"),
        Binding("U,ctrl+y", "redo", "Redo", show=False, tooltip="Redo the step last undone"),
        Binding("d", "details", "Details", tooltip="Hypotheses, explanations, problems and fixes"),
        Binding("e", "export", "Export", tooltip="Write XML, Compose, HTML or a picture"),
        Binding("s", "save_rules", "Save rules", tooltip="Keep the rules for other screens"),
        Binding("S", "share", "Share", show=False, tooltip="Write the fixes beside the design"),
        Binding("question_mark,f1", "help", "Help", tooltip="All the keys"),
        Binding("q", "close", "Quit", tooltip="Everything is already saved"),
    ]
    DEFAULT_CSS = """
    LayoutScreen #title { height: 1; padding: 0 1; background: $panel; }
    LayoutScreen Horizontal { height: 1fr; }
    LayoutScreen Canvas { width: 1fr; }
    LayoutScreen #advice { height: 3; padding: 0 1; background: $panel; }
    """
    ALLOW_SELECT = False

    def __init__(self, session: LayoutSession, name: str) -> None:
        super().__init__()
        self._session, self._source = session, name
        self._turn = asyncio.Lock()
        self._waiting = self._problem = 0
        self._exports: set[Path] = set()
        self.state: State | None = None
        self.live: LivePage | None = None
        self.canvas = Canvas()

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Horizontal(self.canvas, Details())
        yield Static(id="advice")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.query_one(Details).display = self.app.size.width >= _WIDE_ENOUGH_FOR_DETAILS
        self.canvas.focus()
        self._do(lambda _: None)
        if self.live:
            self.set_interval(_IN_STEP_SECONDS, self._keep_in_step)

    def _keep_in_step(self) -> None:
        if self.state and not self.busy and self.state.steps != len(self._session.steps):
            self._do(lambda _: None)

    def action_live(self) -> None:
        if not self.live:
            self.notify("`pbd layout fix DESIGN` has a live page.")
            return
        self.live.open()
        self.app.copy_to_clipboard(self.live.address)
        self.notify(self.live.address, title="Live page (copied)", markup=False, timeout=30)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def commands(self) -> Iterator[SystemCommand]:
        """The palette's entries: every key that applies now, and what has no key."""
        for each in self.BINDINGS:
            if isinstance(each, Binding) and self.check_action(each.action, ()):
                yield SystemCommand(
                    each.description, each.tooltip, partial(self.run_action, each.action)
                )
        restart = partial(self._do, LayoutSession.restart)
        yield SystemCommand("Start again", "Set all fixes aside; this can be undone", restart)

    async def _solving(self, job: Callable[[], Result]) -> Result | None:
        """Run a job on the session in a thread, after those that were asked for earlier."""

        def locked() -> Result:
            with self._session.lock:
                return job()

        self._waiting += 1
        self._update_words()
        try:
            async with self._turn:
                return await asyncio.to_thread(locked)
        except InputError as error:
            self.notify(str(error), severity="error", markup=False, timeout=12)
            return None
        finally:
            self._waiting -= 1
            self._update_words()

    @work
    async def _do(self, act: Act, rank: int = 0) -> None:
        def job() -> State:
            act(self._session)
            return State.of(self._session, rank)

        if state := await self._solving(job):
            self.show(state)

    def show(self, state: State) -> None:
        self.state = state
        asked = state.question.view if state.question and not state.suggestion else None
        self.canvas.show(state.layout, state.preview, asked)

    def hint(self) -> str:
        return "Drag a wrong view to where it belongs, or use Tab and the arrow keys."

    def _update_words(self) -> None:
        if not self.is_attached:
            return
        state, canvas, status = self.state, self.canvas, ["solving…"] * self.busy
        if state:
            problems = len(state.layout.problem_lines())
            status += [counted(len(state.fixes), "fix"), counted(problems, "problem")]
            if notes := state.notes:
                status.append(counted(len(notes), "note"))
            status.append(f"device {canvas.device + 1} of {len(canvas.devices)}  ")
            self.query_one("#advice", Static).update(
                advice(state, canvas.draft, self.hint(), canvas.selected)
            )
            self.query_one(Details).show(state, canvas.selected, canvas.devices[canvas.device].size)
        title = Content.assemble(
            (self._source[-_LONGEST_NAME:], "bold"),
            f" > {canvas.selected}" * bool(canvas.selected),
            ("   " + " · ".join(status), "$text-muted"),
            keys(("[", "previous"), ("]", "next")) if state else "",
        )
        self.query_one("#title", Static).update(title)

    def on_canvas_changed(self) -> None:
        self._update_words()

    def on_canvas_committed(self, event: Canvas.Committed) -> None:
        draft = event.draft
        view, size, box, axes = draft.view, draft.size, draft.box, draft.axes
        if draft.is_exact:
            self._do(lambda s: s.fix(view, size=size, box=box, axes=axes, shown=draft.layout))
        else:
            self._do(lambda s: s.drag(view, size=size, box=box, shown=draft.layout))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.state is not None or action in ("close", "help")

    def _suggestion(self) -> Suggestion | None:
        """The one on show, or else a word on why there is none to answer."""
        if self.busy:
            self.notify("Still solving. The suggestion may change.")
        elif self.state and self.state.suggestion:
            return self.state.suggestion
        else:
            self.notify("There is no suggestion. One may follow your next fix.")
        return None

    def action_accept(self) -> None:
        if suggestion := self._suggestion():
            self._do(lambda session: session.accept(suggestion))

    def action_reject(self) -> None:
        if suggestion := self._suggestion():
            self._do(lambda session: session.reject(suggestion))

    def action_other(self) -> None:
        if self.state and len(self.state.suggestions) == 1:
            self.notify("This is the only suggestion.")
        elif self.state and self._suggestion():
            self._do(lambda _: None, self.state.rank + 1)

    def action_leave_out(self) -> None:
        view = self.canvas.selected
        if (suggestion := self._suggestion()) and view in suggestion.views:
            self._do(lambda session: session.reject(suggestion, only=view))
        elif suggestion:
            self.notify("First select one of the views that the suggestion would change.")

    def action_undo(self) -> None:
        self._do(lambda session: session.undo() or _refuse("There is nothing to undo."))

    def action_redo(self) -> None:
        self._do(lambda session: session.redo() or _refuse("There is nothing to redo."))

    def action_details(self) -> None:
        details = self.query_one(Details)
        details.display = not details.display

    def action_problem(self) -> None:
        if not self.state or not (problems := self.state.layout.problems):
            self.notify("This layout has no robustness problems.")
            return
        problem = problems[self._problem % len(problems)]
        self._problem += 1
        sizes = [device.size for device in self.canvas.devices]
        self.canvas.select(problem.view, sizes.index(problem.device.size))
        self.app.clear_notifications()
        self.notify(
            f"{problem}.", title=problem.broken.capitalize(), severity="warning", markup=False
        )

    @work
    async def action_ask(self) -> None:
        question = await self._solving(partial(self._session.question, self.canvas.selected))
        if not question:
            self.notify("Nothing is in doubt. Select a view to see what else it could do.")
        while question and self.state:
            reply = await self.app.push_screen_wait(QuestionDialog(self.state.layout, question))
            if not isinstance(reply, Axis):
                if reply:
                    self._do(partial(LayoutSession.answer, question=question, answer=reply))
                return
            question = await self._solving(partial(self._session.question, question.view, reply))

    @work
    async def action_values(self) -> None:
        if not (draft := self.canvas.edit()):
            self.notify("First select a view.")
            return
        device = self.canvas.devices[self.canvas.device].name
        if box := await self.app.push_screen_wait(layout_changes.box_prompt(draft, device)):
            draft.box, draft.is_exact = box, True
        self.canvas.action_commit()

    @property
    def _device_size(self) -> Size:
        return self.canvas.devices[self.canvas.device].size

    def action_hide(self) -> None:
        if view := self.canvas.selected:
            self._do(partial(LayoutSession.hide, view=view, size=self._device_size))
        else:
            self.notify("First select a view.")

    @work
    async def action_show(self) -> None:
        if not self.state or not (
            hidden := layout_changes.hidden(self.state.layout, self._device_size)
        ):
            self.notify("Nothing is hidden on this device.")
        elif view := await self.app.push_screen_wait(Menu("Show", "", hidden)):
            self._do(partial(LayoutSession.show, view=view, size=self._device_size))

    @work
    async def action_change(self) -> None:
        if not (self.state and (view := self.canvas.selected)):
            self.notify("First select a view.")
        elif parts := await self._solving(partial(self._session.parts, view)):
            design = self.state.layout.design
            if act := await layout_changes.chosen(self.app, design, parts, self._device_size):
                self._do(act)

    @work
    async def action_breakpoint(self) -> None:
        if not self.state or len({width for width, _ in self.state.layout.bands}) < 2:
            self.notify("This layout has no breakpoint.")
        elif act := await layout_changes.moved_breakpoint(self.app, self.state.layout):
            self._do(act)

    @work
    async def action_repair(self) -> None:
        if not self.state or not self.state.fixes:
            self.notify("There are no fixes to repair yet.")
        elif act := await self.app.push_screen_wait(repair_menu(self.state)):
            self._do(act)

    @work
    async def action_lost(self) -> None:
        if not self.state or not self.state.lost:
            self.notify("No fix has lost its view.")
        elif act := await self.app.push_screen_wait(lost_menu(self.state, self.canvas.selected)):
            self._do(act)

    @work
    async def action_export(self) -> None:
        assert self.state
        if paths := await layout_saving.export_paths(
            self.app, self._source, self.state, self._exports
        ):
            written = await self._solving(
                lambda: [f for p in paths for f in save(self._session.settled, p)]
            )
            if written:
                self._exports |= set(written)
                lines = list(map(str, paths))
                if more := len(written) - len(paths):
                    lines.append(f"and {counted(more, 'file')} beside them")
                self.notify("\n".join(lines), title="Written", markup=False)

    @work
    async def action_save_rules(self) -> None:
        if not self.state or not (learned := self.state.rules):
            self.notify("No rule has been learned yet. Fix a view first.")
            return
        if chosen := await layout_saving.rules_name(self.app, self._source, self.state):
            name, merge = chosen
            if await self._solving(lambda: rules.save(learned, name, merge=merge)):
                self.notify(f"Use them with: pbd layout apply {name} DESIGN", markup=False)

    @work
    async def action_share(self) -> None:
        if path := await self._solving(self._session.share):
            self.notify(f"Commit {path} with the design.", title="Shared", markup=False)

    def action_help(self) -> None:
        self.app.push_screen(Help((files("tui.screens") / "layout_help.md").read_text("utf-8")))

    @work
    async def action_close(self) -> None:
        async with self._turn:  # A step that is under way reaches the trace first.
            self.dismiss()


def _refuse(why: str) -> NoReturn:
    raise InputError(why)


def frame_menu(names: Sequence[str]) -> Menu[str]:
    return Menu("Which frame?", "", [(name, name) for name in names])
