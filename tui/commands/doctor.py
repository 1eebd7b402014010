"""`pbd doctor`."""

from __future__ import annotations

import json
import sys

import click

from tui.commands.common import result, say

_PARTS = ("core", "secrets", "browser", "desktop", "vision", "modules", "train")


@click.command()
@click.argument(
    "parts", nargs=-1, type=click.Choice(_PARTS, case_sensitive=False), metavar="[PART]..."
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each check.")
def doctor(parts: tuple[str, ...], as_json: bool) -> None:
    """Say what this machine lacks, and how to get it.

    The parts are core, secrets, browser, desktop, vision, modules and train. The exit status is 1
    if one that you name lacks something, or with none named, if the core does.
    """
    from pbd.doctor import PURPOSES, examine

    lacking: dict[str, None] = {}
    for part in parts or _PARTS:
        if not as_json:
            result(f"{part}: {PURPOSES[part]}")
        for _, subject, is_fine, detail in examine(part):
            entry = {"part": part, "check": subject, "ok": is_fine, "detail": detail}
            line = f"  {'ok' if is_fine else 'MISSING':8}{subject}: {detail}"
            result(json.dumps(entry) if as_json else line)
            lacking |= {} if is_fine else {part: None}
    say(f"Not ready: {', '.join(lacking)}." if lacking else "Nothing is missing.")
    if lacking.keys() & set(parts or ["core"]):
        sys.exit(1)
