"""What all commands share: how unusable input is reported, and the common options."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from types import MappingProxyType
from typing import Any

import click

from tui.terminal import printable

UNUSABLE_INPUT, INTERRUPTED = 2, 130
PATH = click.Path(path_type=Path)


class _Design(click.Path):
    """A file, or a Figma link, which is fetched."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if "figma.com/" not in str(value).lower() or (ctx and ctx.resilient_parsing):
            return super().convert(value, param, ctx)
        from pbd import figma

        return figma.located(value, say)


DESIGN = _Design(path_type=Path)


class Group(click.Group):
    sections: Mapping[str, Sequence[click.Command]] = MappingProxyType({})

    def add_sections(self, sections: Mapping[str, Sequence[click.Command]]) -> None:
        self.sections = sections
        for command in chain.from_iterable(sections.values()):
            self.add_command(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """In the order in which they were added, and with whole sentences: click cuts them."""
        width = max(map(len, self.commands))
        for title, commands in (self.sections or {"Commands": [*self.commands.values()]}).items():
            rows = [(f"{c.name:{width}}", c.get_short_help_str(limit=200)) for c in commands]
            with formatter.section(title):
                formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # Click would exit with 1, which means findings here.
            say("\nStopped.")
            sys.exit(INTERRUPTED)
        except ValueError as error:
            from layout import InputError

            if not isinstance(error, InputError):
                raise
            say(f"pbd: {error}")
            sys.exit(UNUSABLE_INPUT)


def say(message: str) -> None:
    """Tell the person. Standard output is kept for results."""
    click.echo(printable(message), err=True)


def reading(paths: Sequence[Path]) -> None:
    """A picture or a page takes seconds. Only a person at a terminal needs to hear of that."""
    if sys.stderr.isatty():
        say(f"Reading {paths[0] if len(paths) == 1 else f'{len(paths)} files'}…")


def result(line: str) -> None:
    click.echo(printable(line))


def saved_names(*kinds: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Shell completion for what is saved in these folders of the home."""

    def complete(_: click.Context, __: click.Parameter, start: str) -> list[str]:
        from pbd import home

        paths = (path for kind in kinds for path in (home.root() / kind).glob("*"))
        names = {path.stem for path in paths if path.suffix in (".trace", ".json")}
        return sorted(name for name in names if name.startswith(start))

    return complete


def confirm(question: str) -> bool:
    """No, where there is no terminal to ask on."""
    return bool(sys.stdin and sys.stdin.isatty()) and click.confirm(printable(question), err=True)


force_option = click.option(
    "--force", is_flag=True, help="Replace files that pbd did not write, or that were edited since."
)
devices_option = click.option(
    "--device",
    "devices",
    multiple=True,
    metavar="NAME|WxH",
    help="A device to hold on, in dp; repeat it for more. "
    "[default: small-phone, phone, small-tablet, tablet]",
)
density_option = click.option(
    "--density", type=float, help="Px per dp, where the file states none or a wrong one."
)
examples_option = click.option(
    "--example",
    "examples",
    multiple=True,
    type=DESIGN,
    help="A design of the same screen at another size; repeat it for more.",
)
