"""A browser forgets session cookies when it closes, and most logins are one. So pbd keeps them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from pbd.base import write_files

FILE = "pbd-session-cookies.json"


class _Jar(BaseModel):
    version: Literal[1]
    cookies: list[dict[str, Any]]


def load(profile: Path) -> list[Any]:
    """None at all if they can't be read, which only means signing in again."""
    try:
        return _Jar.model_validate_json((profile / FILE).read_bytes()).cookies
    except (OSError, ValidationError):
        return []


def save(profile: Path, cookies: Iterable[Mapping[str, Any]]) -> None:
    passing = [dict(cookie) for cookie in cookies if cookie.get("expires") == -1]
    data = _Jar(version=1, cookies=passing).model_dump_json()
    write_files({profile / FILE: data.encode()}, private=True)
