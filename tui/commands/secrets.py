"""`pbd secrets`."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

import click

from tui.commands.common import printable, result, saved_names, say

if TYPE_CHECKING:
    from pbd import Macro

_macro_argument = click.argument("name", metavar="MACRO", shell_complete=saved_names("macros"))


@click.group("secrets")
def group() -> None:
    """Keep a macro's passwords in the system's keyring, so that runs need not ask."""


@group.command("list")
@_macro_argument
def list_secrets(name: str) -> None:
    """Say where each of a macro's secrets would come from. No value is shown."""
    from pbd import Macro, secrets

    macro = Macro.existing(name)
    for secret in macro.history.secrets:
        variable = secrets.variable(secret)
        if os.environ.get(variable):
            result(f"{secret}: from {variable}")
        elif secrets.find(macro.name, secret) is not None:
            result(f"{secret}: from the keyring")
        else:
            result(f"{secret}: asked for, as it is neither in the keyring nor in {variable}")
    if not macro.history.secrets:
        say(f"{macro.name} has no secrets.")


@group.command("set")
@_macro_argument
@click.argument("secret", required=False)
def set_secret(name: str, secret: str | None) -> None:
    """Put a secret in the keyring. It is asked for, or read as one line of standard input."""
    from layout import InputError
    from pbd import Macro, secrets

    macro = Macro.existing(name)
    secret = _named(macro, secret)
    secrets.in_keyring(macro.name, secret)  # If it can't be used, say so before asking.
    if sys.stdin.isatty():
        value = click.prompt(printable(secret), hide_input=True, confirmation_prompt=True, err=True)
    elif not (value := sys.stdin.readline().rstrip("\r\n")):
        raise InputError("standard input is empty. Give the secret as its first line.")
    secrets.store(macro.name, secret, value)
    say(f"“{secret}” of {macro.name} is in the keyring.")


@group.command()
@_macro_argument
@click.argument("secret", required=False)
def forget(name: str, secret: str | None) -> None:
    """Take a secret out of the keyring. If you name it, its macro need no longer exist."""
    from pbd import Macro, secrets

    if not (secret and secrets.forget(name, secret)):
        macro = Macro.existing(name)
        if not secrets.forget(macro.name, secret := _named(macro, secret)):
            say(f"“{secret}” of {name} was not in the keyring.")
            return
    say(f"“{secret}” of {name} is no longer in the keyring.")


def _named(macro: Macro, wanted: str | None) -> str:
    """A macro's only secret need not be named. What was typed is not repeated: it may be one."""
    from layout import InputError

    names = list(macro.history.secrets)
    fitting = [n for n in names if wanted is None or n.casefold() == wanted.casefold()]
    if len(fitting := [wanted] if wanted and wanted in names else fitting) == 1:
        return fitting[0]
    if not names:
        raise InputError(f"{macro.name}: it has no secrets. See `pbd show {macro.name}`.")
    raise InputError(f"{macro.name}: name one of its secrets: {', '.join(names)}.")
