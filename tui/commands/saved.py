"""`pbd list` and `pbd show`."""

from __future__ import annotations

from pathlib import Path

import click

from tui.commands.common import result, say


@click.command("list")
def list_saved() -> None:
    """List the saved layout sessions and rules."""
    from pbd.layouts import rules, store

    rows = [(name, "layout session", path) for name, path in store.saved().items()]
    rows += [(name, "layout rules", path) for name, path in rules.saved().items()]
    for name, what, path in rows:
        result(f"{name:32} {what:15} {path}")
    if not rows:
        say("Nothing is saved yet. Try `pbd demo`.")


@click.command()
@click.argument("name")
def show(name: str) -> None:
    """Print a trace or rules in plain words. NAME is from `pbd list`, or a file."""
    from pbd import home
    from pbd.layouts import rules, store

    known = rules.saved() | store.saved()
    path = known.get(name, Path(name))
    if not path.exists():
        raise home.unknown(name, list(known), "trace or rules")
    if path.suffix.lower() == ".json":
        lines = [f"{number:3}. {rule}." for number, rule in enumerate(rules.load(path), start=1)]
    else:
        lines = list(store.narrate(path))
    result("\n".join(lines))
