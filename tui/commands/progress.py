"""How far a command has got through many files."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from tui.commands.common import say

Item = TypeVar("Item")

_FEW = 10
_LINES_IN_A_LOG = 5


def progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """A bar on a terminal, and a few lines anywhere else."""
    if total < _FEW:
        yield from items
    elif sys.stderr.isatty():
        with click.progressbar(items, total, label, show_pos=True, file=sys.stderr) as bar:
            yield from bar
    else:
        for done, item in enumerate(items, start=1):
            yield item
            if done * _LINES_IN_A_LOG % total < _LINES_IN_A_LOG:
                say(f"{label} {done}/{total}")
