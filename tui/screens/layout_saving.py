"""The dialogs in which a layout is exported and its rules are saved."""

from __future__ import annotations

from collections.abc import Container
from pathlib import Path
from typing import Any

from textual.app import App

from layout.base.names import slug
from layout.write import format_of
from pbd.layouts import rules
from tui.screens.dialogs import Menu, Prompt, may_replace
from tui.widgets.layout_state import State


async def export_paths(app: App[Any], name: str, state: State, ours: Container[Path]) -> list[Path]:
    stem = Path("out", slug(name) or "screen")
    fields = {"Android XML": f"{stem}.xml", "HTML": f"{stem}.html", "Picture": f"{stem}.png"}
    fields["Compose"] = f"{stem}.kt"
    note = "Empty a field to skip that format."
    if state.suggestion:
        note += " The suggestion is left out until you accept it."
    paths = await app.push_screen_wait(Prompt("Export", note, fields, _paths))
    return paths if paths and await may_replace(app, paths, ours) else []


def _paths(values: list[str]) -> list[Path]:
    paths = [Path(value).expanduser() for value in values if value]
    for path in paths:
        format_of(path)
    return paths


async def rules_name(app: App[Any], name: str, state: State) -> tuple[str, bool] | None:
    """The name, and whether to merge with the rules that have it."""
    note = "\n".join(f"• {rule}" for rule in state.rules)
    fields = {"Name": slug(name) or "rules"}
    prompt = Prompt("Save rules", note, fields, lambda values: rules.path_for(values[0]))
    if not (path := await app.push_screen_wait(prompt)):
        return None
    if not path.exists():
        return path.stem, False
    choices = [("Merge: a wizard will ask for lengths that differ", True), ("Replace", False)]
    merge = await app.push_screen_wait(Menu("Already there", str(path), choices))
    return None if merge is None else (path.stem, merge)
