"""`pbd list` and `pbd show`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from tui.commands.common import result, saved_names, say


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each.")
def list_saved(as_json: bool) -> None:
    """List the saved macros, layout sessions and rules."""
    from pbd.layouts import rules, store
    from pbd.macros import macro

    rows = [(name, "macro", path) for name, path in macro.saved().items()]
    rows += [(name, "layout session", path) for name, path in store.saved().items()]
    rows += [(name, "layout rules", path) for name, path in rules.saved().items()]
    for name, what, path in rows:
        entry = {"name": name, "kind": what, "file": str(path)}
        result(json.dumps(entry) if as_json else f"{name:32} {what:15} {path}")
    if not rows:
        say("Nothing is saved yet. Try `pbd demo`.")


@click.command()
@click.argument("name", shell_complete=saved_names("macros", "layouts", "rules"))
def show(name: str) -> None:
    """Print a macro, a session or rules in plain words. NAME is from `pbd list`, or a file."""
    from pbd import home, trace
    from pbd.layouts import rules, store
    from pbd.macros import macro

    known = rules.saved() | store.saved() | macro.saved()
    path = known.get(name, Path(name))
    if not path.exists():
        raise home.unknown(name, list(known), "macro, session or rules")
    if path.suffix.lower() == ".json":
        lines = [f"{number:3}. {rule}." for number, rule in enumerate(rules.load(path), start=1)]
    elif trace.read(path).header.get("kind") == "macro":
        lines = macro.Macro.existing(str(path)).summary()
    else:
        lines = list(store.narrate(path))
    result("\n".join(lines))
