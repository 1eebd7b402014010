"""Every stored file states its format and that format's version."""

from __future__ import annotations

from layout.base.errors import InputError


def check_format(header: object, name: str, version: int, otherwise: str) -> None:
    """`otherwise` is the message for a file of another sort."""
    if not isinstance(header, dict) or header.get("format") != name:
        raise InputError(otherwise)
    if (stated := header.get("version")) not in (version, str(version)):
        raise InputError(
            f"its format has version {stated!r}, and this pbd reads {version}. Upgrade pbd."
        )
