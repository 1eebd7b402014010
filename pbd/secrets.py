"""Where a macro's secrets come from when they are not given: the environment, then the keyring.

A keyring entry belongs to one macro, so a macro from elsewhere can't ask for another's password.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from layout import InputError
from layout.base.names import slug

SERVICE = "pbd"


def variable(name: str) -> str:
    return f"PBD_SECRET_{(slug(name) or name).upper()}"


def find(macro: str, name: str) -> str | None:
    """None if it will have to be asked for, as on a machine with no keyring."""
    if value := os.environ.get(variable(name)):
        return value
    with suppress(InputError):
        return in_keyring(macro, name)
    return None


def in_keyring(macro: str, name: str) -> str | None:
    import keyring

    with _explained(name):
        return keyring.get_password(SERVICE, f"{macro}/{name}")


def store(macro: str, name: str, value: str) -> None:
    import keyring

    with _explained(name):
        keyring.set_password(SERVICE, f"{macro}/{name}", value)
    if in_keyring(macro, name) != value:
        raise InputError(f"the keyring is turned off. Set {variable(name)} instead.")


def forget(macro: str, name: str) -> bool:
    """False if the keyring did not have it."""
    import keyring

    if in_keyring(macro, name) is None:
        return False
    with _explained(name):
        keyring.delete_password(SERVICE, f"{macro}/{name}")
    return True


@contextmanager
def _explained(name: str) -> Iterator[None]:
    from keyring.errors import KeyringLocked, NoKeyringError

    instead = f"or set {variable(name)} instead."
    try:
        yield
    except NoKeyringError:
        raise InputError(f"this machine has no keyring. See `pbd doctor`, {instead}") from None
    except KeyringLocked:
        raise InputError(f"the keyring is locked. Unlock it, {instead}") from None
    except Exception as error:  # Backends are plug-ins, and each has errors of its own.
        raise InputError(
            f"the keyring failed with {type(error).__name__}. See `pbd doctor`, {instead}"
        ) from None
