"""`pbd secrets`."""

from __future__ import annotations

import json
import os
import sys
from typing import TYPE_CHECKING

import click

from tui.commands.asking import ask_secret, can_ask
from tui.commands.common import result, saved_names, say

if TYPE_CHECKING:
    from pbd import Macro

_macro_argument = click.argument("name", metavar="MACRO", shell_complete=saved_names("macros"))


@click.group("secrets")
def group() -> None:
    """Keep a macro's passwords, or your Figma token, in the system's keyring."""


@group.command("list")
@_macro_argument
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each.")
def list_secrets(name: str, as_json: bool) -> None:
    """Say where each of a macro's secrets would come from. No value is shown."""
    from pbd import Macro, secrets

    macro = Macro.existing(name)
    for secret in macro.history.secrets:
        variable = secrets.variable(secret)
        if os.environ.get(variable):
            source, words = "environment", f"from {variable}"
        elif secrets.find(macro.name, secret) is not None:
            source, words = "keyring", "from the keyring"
        else:
            source, words = "asked", f"asked for, as it is neither in the keyring nor in {variable}"
        entry = {"secret": secret, "source": source, "variable": variable}
        result(json.dumps(entry) if as_json else f"{secret}: {words}")
    if not macro.history.secrets:
        say(f"{macro.name} has no secrets.")


@group.command("set")
@_macro_argument
@click.argument("secret", required=False)
def set_secret(name: str, secret: str | None) -> None:
    """Put a secret in the keyring. It is asked for, or read as one line of standard input."""
    from pbd import Macro

    macro = Macro.existing(name)
    _store(macro.name, secret := _named(macro, secret), twice=True)
    say(f"“{secret}” of {macro.name} is in the keyring.")


@group.command("figma")
@click.option("--forget", "forgets", is_flag=True, help="Take it out instead.")
def figma_token(forgets: bool) -> None:
    """Put your Figma token in the keyring. It is asked for, or read from standard input."""
    from pbd import figma, secrets

    if forgets:
        was_there = secrets.forget(*figma.KEYRING_ENTRY)
        say(f"The Figma token {'is no longer' if was_there else 'was not'} in the keyring.")
    else:
        _store(*figma.KEYRING_ENTRY, twice=False)
        say("The Figma token is in the keyring.")


def _store(owner: str, secret: str, *, twice: bool) -> None:
    from layout import InputError
    from pbd import secrets

    secrets.in_keyring(owner, secret)  # If it can't be used, say so before asking.
    if can_ask():
        value = ask_secret(secret, twice=twice)
    elif not (value := sys.stdin.readline().rstrip("\r\n") if sys.stdin else ""):
        raise InputError("standard input is empty. Give the secret as its first line.")
    secrets.store(owner, secret, value)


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
    if wanted and wanted in names:
        return wanted
    fitting = [name for name in names if wanted is None or name.casefold() == wanted.casefold()]
    if len(fitting) == 1:
        return fitting[0]
    if not names:
        raise InputError(f"{macro.name}: it has no secrets. See `pbd show {macro.name}`.")
    raise InputError(f"{macro.name}: name one of its secrets: {', '.join(names)}.")
