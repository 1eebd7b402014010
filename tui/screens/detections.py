"""The screen on which an image's detections are corrected."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Footer, Static

import layout
from layout import Box, InputError
from layout.read.frames import names
from layout.read.image.annotate import COLOURS
from layout.read.image.classes import classes
from layout.read.image.detection import Detection
from layout.write import format_of
from pbd.detections.session import Corrections
from tui.screens.dialogs import Help, Menu, Prompt, may_replace
from tui.screens.worker import WorkerScreen
from tui.widgets.overlay import Overlay

_HINT = "Click a wrong box and delete, relabel or resize it. Drag to draw a missing one."
_EDGES = ("Left", "Top", "Right", "Bottom")


class DetectionsScreen(WorkerScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "accept", "Accept", tooltip="Accept the suggestion"),
        Binding("n", "reject", "Reject", tooltip="Reject the suggestion"),
        Binding(
            "x", "leave_out", "Leave out", tooltip="Take the selected box out of the suggestion"
        ),
        Binding("a", "add", "Add", tooltip="Begin a new box, for the arrow keys to place"),
        Binding("d,delete", "delete", "Delete", tooltip="Delete the selected box"),
        Binding("l", "relabel", "Relabel", tooltip="Give the selected box another class"),
        Binding("t", "retype", "Words", tooltip="Type the selected box's words"),
        Binding("v", "values", "Exact values", show=False, tooltip="Type the selected box's edges"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Undo the last step"),
        Binding("U,ctrl+y", "redo", "Redo", show=False, tooltip="Redo the step last undone"),
        Binding("R", "restart", "Start again", show=False, tooltip="Go back to what was detected"),
        Binding("e", "export", "Export", tooltip="Write a layout"),
        Binding("question_mark,f1", "help", "Help", tooltip="All the keys"),
        Binding("q", "dismiss", "Quit", tooltip="Everything is already saved"),
    ]
    DEFAULT_CSS = """
    DetectionsScreen #title { height: 1; padding: 0 1; background: $panel; }
    DetectionsScreen Horizontal { height: 1fr; }
    DetectionsScreen Overlay { width: 1fr; }
    DetectionsScreen #legend { width: 16; padding: 1; }
    DetectionsScreen #advice { height: 2; padding: 0 1; background: $panel; }
    """
    ALLOW_SELECT = False

    def __init__(self, session: Corrections, path: Path) -> None:
        super().__init__()
        self.session, self._path = session, path
        self.overlay = Overlay(session.source)
        self._exports: set[Path] = set()
        self._seen = session.version

    def compose(self) -> ComposeResult:
        yield Static(id="title", markup=False)
        yield Horizontal(self.overlay, Static(id="legend"))
        yield Static(id="advice", markup=False)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.overlay.focus()
        self._do(lambda: None)
        self.set_interval(0.3, self._follow_page)

    def _follow_page(self) -> None:
        if self.session.finished.is_set() and self.is_active:
            self.dismiss()
        elif self.session.version != self._seen:
            self._do(lambda: None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        selected, suggestion = self.overlay.selected, self.session.suggestion
        if action in ("accept", "reject"):
            return bool(suggestion)
        if action == "leave_out":
            return bool(suggestion and any(edit.subject == selected for edit in suggestion.edits))
        if action == "retype":
            return bool(
                selected in self.session.found and selected and self.session.has_words(selected)
            )
        return action not in ("delete", "relabel", "values") or selected in self.session.found

    def on_overlay_changed(self) -> None:
        found, selected, draft = self.session.found, self.overlay.selected, self.overlay.draft
        title = f"{self._path.name}: {len(found)} boxes" + ", corrected" * self.session.changed
        if selected:
            title += f"  |  {selected.label} {list(draft or selected.px)}, {selected.score:.0%}"
        self.query_one("#title", Static).update(title)
        counts = Counter(each.kind for each in found)
        rows = [
            Content.assemble(("■ ", COLOURS[kind]), f"{counts[kind]} {kind}")
            for kind in COLOURS
            if counts[kind]
        ]
        self.query_one("#legend", Static).update(Content("\n").join(rows))
        advice = _HINT
        if draft:
            advice = "Arrows move it, and with Shift or Alt one edge. Enter keeps it."
        elif suggestion := self.session.suggestion:
            advice = f"{suggestion.words}? ({suggestion.probability:.0%})  y accepts, n rejects."
        self.query_one("#advice", Static).update(advice)
        self.refresh_bindings()

    @work
    async def on_overlay_committed(self, event: Overlay.Committed) -> None:
        if event.found:
            self._do(partial(self.session.resize, event.found, event.box))
        elif label := await self._ask_label("What is it?"):
            self._do(partial(self.session.add, event.box, label))
        else:
            self.overlay.action_cancel()

    def action_add(self) -> None:
        self.overlay.begin_box()

    def action_delete(self) -> None:
        if found := self.overlay.selected:
            self._do(partial(self.session.delete, found))

    @work
    async def action_relabel(self) -> None:
        if (found := self.overlay.selected) and (
            label := await self._ask_label(f"Not {found.label}, but")
        ):
            self._do(partial(self.session.relabel, found, label))

    @work
    async def action_values(self) -> None:
        if found := self.overlay.selected:
            fields = dict(zip(_EDGES, map(str, found.px), strict=True))
            if box := await self.app.push_screen_wait(
                Prompt(found.label, "In the image's px.", fields, _box)
            ):
                self._do(partial(self.session.resize, found, box))

    @work
    async def action_retype(self) -> None:
        if found := self.overlay.selected:
            fields = {"Words": (await self.call(self.session.words) or {}).get(found, "")}
            prompt = Prompt(found.label, "Leave it empty to have it read again.", fields, list)
            if typed := await self.app.push_screen_wait(prompt):
                self._do(partial(self.session.retype, found, typed[0]))

    def action_accept(self) -> None:
        self._do(self.session.accept)

    def action_reject(self) -> None:
        self._do(self.session.reject)

    def action_leave_out(self) -> None:
        self._do(partial(self.session.reject, self.overlay.selected))

    def action_undo(self) -> None:
        self._do(self.session.undo)

    def action_redo(self) -> None:
        self._do(self.session.redo)

    def action_restart(self) -> None:
        self._do(self.session.restart)

    def action_help(self) -> None:
        self.app.push_screen(
            Help(files("tui.screens").joinpath("detections_help.md").read_text("utf-8"))
        )

    @work
    async def action_export(self) -> None:
        fields = {"File": str(self._path.with_suffix(".html"))}
        prompt = Prompt("Write a layout", "Its suffix picks the format.", fields, self._output)
        path = await self.app.push_screen_wait(prompt)
        if not path:
            return
        frames = self.session.source.frames()
        paths: dict[str | None, Path] = {None: path}
        if len(frames) > 1:
            paths = {name: path.with_stem(f"{path.stem}_{name}") for name in names(frames)}
        if not await may_replace(self.app, list(paths.values()), self._exports):
            return
        self.query_one("#advice", Static).update("Reading its text and looks…")
        for frame, own in paths.items():
            if await self.call(partial(self._write, frame, own)):
                self._exports.add(own)
                self.notify(f"Wrote {own}", markup=False)
        self.on_overlay_changed()

    def _write(self, frame: str | None, path: Path) -> object:
        return layout.save(layout.synthesize(self.session.design(frame)), path)

    def _output(self, fields: list[str]) -> Path:
        format_of(path := Path(fields[0]).expanduser())
        if path.resolve() == self._path.resolve():
            raise InputError("That is the image itself. Choose another name.")
        return path

    async def _ask_label(self, title: str) -> str | None:
        known = classes(self.session.source.sketch)
        ordered = sorted(
            known, key=lambda label: (list(COLOURS).index(known[label].kind), len(label))
        )
        choices = [(f"{label} ({known[label].kind})", label) for label in ordered]
        return await self.app.push_screen_wait(Menu(title, "", choices))

    def _do(self, step: Callable[[], Detection | None]) -> None:
        selected = self.overlay.selected
        try:
            with self.session.lock:
                selected = step() or selected
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)
        self._seen, suggestion = self.session.version, self.session.suggestion
        self.overlay.show(self.session.found, suggestion.edits if suggestion else (), selected)


def _box(fields: list[str]) -> Box:
    try:
        left, top, right, bottom = map(int, fields)
    except ValueError:
        raise InputError("Give four whole numbers.") from None
    return left, top, right, bottom
