"""The screen on which examples of modules are picked from a design."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Footer, Static, Tree
from textual.widgets.tree import TreeNode

from layout import Design, InputError, modules
from layout.design.scene import SCREEN, Scene
from layout.modules import Library, Match, Variation
from layout.modules.library import Example
from tui.screens.dialogs import Help, Prompt
from tui.widgets.design_map import DesignMap

_SETTINGS = {
    "May be hidden": "optional",
    "Text length": "text",
    "Repeats": "repeat",
    "Size": "size",
    "Any contents": "slot",
}
_SETTINGS_NOTE = "Yes or no, or a range such as 5-40, 1-6 and 0.5-2. What is left empty is guessed."

_AFTER_TRAINING = "n visits them. x marks a wrong one, Enter a missed one."


class ModulePicker(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "train", "Train", tooltip="Train the library, and show its matches"),
        Binding("n", "next_match", "Next match", show=False, tooltip="Select the next match"),
        Binding("x", "reject", "No module", tooltip="This view is none of the modules"),
        Binding("v", "vary", "Vary", tooltip="Say how this element of an example may differ"),
        Binding("u,delete", "forget", "Take back", show=False, tooltip="Unmark this view"),
        Binding("m", "module", "Module", tooltip="Pick examples of another module"),
        Binding("question_mark,f1", "help", "Help", tooltip="All the keys"),
        Binding("q", "dismiss", "Quit", tooltip="Everything is already saved"),
    ]
    DEFAULT_CSS = """
    ModulePicker #title, ModulePicker #status { height: 1; padding: 0 1; background: $panel; }
    ModulePicker #status { height: auto; max-height: 3; background: $surface; }
    ModulePicker Horizontal { height: 1fr; }
    ModulePicker Tree { width: 2fr; scrollbar-size-vertical: 1; }
    ModulePicker DesignMap { width: 3fr; }
    """

    def __init__(self, folder: Path, module: str, design: Design, title: str) -> None:
        super().__init__()
        self.folder, self.module, self.design, self._title = folder, module, design, title
        self.scene, self.busy = Scene(design), False
        self._library = Library.open(folder, create=True)
        self._name_there = self._library.name_of(design)
        self._matches: dict[str, Match] = {}
        self._entries: dict[str, TreeNode[str]] = {}

    def compose(self) -> ComposeResult:
        tree = _Views("")
        tree.show_root, tree.auto_expand, tree.guide_depth = False, False, 2
        yield Static(id="title", markup=False)
        yield Horizontal(tree, DesignMap(self.scene))
        yield Static(id="status", markup=False)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        entries = {SCREEN: self.query_one(_Views).root}
        for index in self.scene.descendants(SCREEN):
            view, holds = self.design.views[index], bool(self.scene.children[index])
            entry = entries[self.scene.parent[index]].add("", view.id, allow_expand=holds)
            entries[index] = self._entries[view.id] = entry.expand()
        # A frame around everything is no module, and as the selection it would tint the whole map.
        one_frame = len(self.scene.children[SCREEN]) == 1 and len(self.scene) > 1
        self.query_one(_Views).cursor_line = 1 if one_frame else 0
        self._show("Select a whole module. Left, or a second click, goes to the container.")

    @property
    def selected(self) -> str | None:
        entry = self.query_one(_Views).cursor_node
        return entry.data if entry else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.busy or action in ("outward", "inward", "help")

    def on_tree_node_highlighted(self) -> None:
        self.query_one(DesignMap).select(self.selected)

    def on_design_map_picked(self, event: DesignMap.Picked) -> None:
        self._select(event.view)

    def action_help(self) -> None:
        self.app.push_screen(Help((files("tui.screens") / "module_help.md").read_text("utf-8")))

    def action_next_match(self) -> None:
        views = list(self._entries)
        after = views.index(self.selected) + 1 if self.selected else 0
        if match := next((v for v in views[after:] + views[:after] if v in self._matches), None):
            self._select(match)
        else:
            self._show("There is no match to go to. Press t to train.")

    def action_outward(self) -> None:
        tree = self.query_one(_Views)
        if tree.cursor_node and tree.cursor_node.parent is not tree.root:
            tree.move_cursor(tree.cursor_node.parent)

    def action_inward(self) -> None:
        tree = self.query_one(_Views)
        if tree.cursor_node and tree.cursor_node.children:
            self._select(tree.cursor_node.children[0].data or "")

    def action_add(self) -> None:
        if view := self.selected:
            done = f"{view} is an example of {self.module}. Pick more, or press t to train."
            self._edit(lambda library: library.add(self.module, self.design, view), done)

    def action_reject(self) -> None:
        if view := self.selected:
            self._edit(lambda library: library.reject(self.design, view), f"{view} is no module.")

    def action_forget(self) -> None:
        if view := self.selected:
            self._edit(lambda library: library.forget(self.design, view), f"{view} is not marked.")

    def action_module(self) -> None:
        def switch(name: str | None) -> None:
            self.module = name or self.module
            self._show(f"Pick examples of {self.module}.")

        known = f"The library has {', '.join(self._library.modules) or 'no module yet'}."
        fields, check = {"Name": self.module}, self._library.module_name
        self.app.push_screen(Prompt("Module", known, fields, lambda typed: check(*typed)), switch)

    def action_vary(self) -> None:
        view = self.selected
        example = self._example_around(view) if view else None
        if view is None or example is None:
            self._show("Settings are for the elements of an example. Add the example first.")
            return

        def parse(typed: list[str]) -> Variation:
            return Variation.typed(dict(zip(_SETTINGS.values(), typed, strict=True)))

        def keep(variation: Variation | None) -> None:
            if variation is not None:
                self._edit(
                    lambda library: library.add(
                        example.module, self.design, example.view, {view: variation}
                    ),
                    f"{view}: {variation}.",
                )

        stated = example.vary.get(view, Variation()).spelt()
        fields = {label: stated.get(name, "") for label, name in _SETTINGS.items()}
        self.app.push_screen(Prompt(view, _SETTINGS_NOTE, fields, parse), keep)

    def action_train(self) -> None:
        self.busy = True
        self._show("Training…")
        self._train()

    @work
    async def _train(self) -> None:
        try:
            matches = await asyncio.to_thread(lambda: modules.train(self.folder).find(self.design))
        except InputError as error:
            said = str(error)
        else:
            self._matches = {match.view: match for match in matches}
            said = f"Matches here: {len(matches)}. {_AFTER_TRAINING}"
        self.busy = False
        self._show(said)

    def _select(self, view: str) -> None:
        for around in self.scene.ancestors(self.design.index[view]):
            self._entries[self.design.views[around].id].expand()
        self.call_after_refresh(self.query_one(_Views).move_cursor, self._entries[view])

    def _edit(self, change: Callable[[Library], None], done: str) -> None:
        try:
            with Library.editing(self.folder, create=True) as library:
                change(library)
        except InputError as error:
            self._show(str(error))
        else:
            self._library = library
            self._matches.pop(self.selected or "", None)
            self._show(done)

    def _examples(self) -> dict[str, Example]:
        return {e.view: e for e in self._library.contents.examples if e.design == self._name_there}

    def _example_around(self, view: str) -> Example | None:
        index, examples = self.design.index[view], self._examples()
        outward = (self.design.views[each].id for each in (index, *self.scene.ancestors(index)))
        return next((examples[each] for each in outward if each in examples), None)

    def _show(self, status: str) -> None:
        examples, rejected = self._examples(), self._library.contents.rejected
        notes = {v: f"≈ {match.module} {match.score:.2f}" for v, match in self._matches.items()}
        notes |= {v: f"~ {how}" for each in examples.values() for v, how in each.vary.items()}
        notes |= {view: f"✓ {example.module}" for view, example in examples.items()}
        notes |= {each.view: "✗ no module" for each in rejected if each.design == self._name_there}
        for view in self.design.views:
            label = Text.assemble(_plain(view.id), (f" {_plain(notes.get(view.id, ''))}", "bold"))
            if view.text or view.id not in notes:
                label.append(f" {_plain(view.text or view.kind or '')}", "dim")
            self._entries[view.id].set_label(label)
        self.query_one(DesignMap).mark({view: note[0] for view, note in notes.items()})
        count = len(self._library.modules.get(self.module, ()))
        title = f"{self._title} · examples of {self.module} in {self.folder}: {count}"
        self.query_one("#title", Static).update(title)
        self.query_one("#status", Static).update(status)
        self.refresh_bindings()


class _Views(Tree[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.add", "Add example"),
        Binding("left", "screen.outward", show=False),
        Binding("right", "screen.inward", show=False),
    ]


def _plain(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text[:60])
