"""`pbd list`, `show`, `rename` and `delete`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from tui.commands.common import result, saved_names, say

name_argument = click.argument("name", shell_complete=saved_names("macros", "layouts", "rules"))


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each.")
def list_saved(as_json: bool) -> None:
    """List the saved macros, layout sessions and rules."""
    from pbd import shelf

    rows = shelf.everything()
    width = max((len(each.name) for each in rows), default=0)
    for name, sort, path in rows:
        entry = {"name": name, "kind": sort.words, "file": str(path)}
        result(json.dumps(entry) if as_json else f"{name:{width}}  {sort.words:14}  {path}")
    if not rows:
        say("Nothing is saved yet. Try `pbd demo`.")


@click.command()
@name_argument
def show(name: str) -> None:
    """Print a macro, a session or rules in plain words. NAME is from `pbd list`, or a file."""
    from pbd import Macro, shelf, trace
    from pbd.layouts import rules, store

    is_saved = any(each.name == name for each in shelf.everything())
    path = Path(name) if Path(name).is_file() and not is_saved else shelf.find(name).path
    if path.suffix.lower() == ".json":
        lines = [f"{number:3}. {rule}." for number, rule in enumerate(rules.load(path), start=1)]
    elif trace.read(path).header.get("kind") == "macro":
        lines = Macro.existing(str(path)).summary()
    else:
        lines = list(store.narrate(path))
    result("\n".join(lines))


@click.command()
@name_argument
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give a macro or layout rules another name.

    A macro keeps its secrets, and still knows which rows it has done.
    """
    from pbd import shelf

    shelf.rename(name, new_name)
    say(f"{name} is now called {new_name}.")


@click.command()
@name_argument
@click.option("--undo", is_flag=True, help="Bring back the last one of this name that was deleted.")
def delete(name: str, undo: bool) -> None:
    """Delete a macro, a session or rules. It is kept aside, so this can be undone."""
    from layout.base.words import command
    from pbd import shelf

    if undo:
        shelf.restore(name)
        say(f"{name} is back.")
    else:
        _, sort, kept = shelf.delete(name)
        say(f"Deleted the {sort.words} {name}. `pbd delete --undo {command(name)}` undoes that.")
        say(f"Until you remove it from there, it is kept in {kept.parent}.")


COMMANDS = list_saved, show, rename, delete
