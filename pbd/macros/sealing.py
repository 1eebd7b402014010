"""Texts that learning has no use for yet are stored sealed: as a salted digest, and not as text.

A seal still tells whether another text is the same, which is all that a later condition needs.
A number's seal also keeps its first digit and its size, for a threshold.
"""

from __future__ import annotations

import hashlib
import re
import secrets
from decimal import ROUND_FLOOR, Decimal
from functools import lru_cache

from pbd.controls.masking import placeholder
from pbd.controls.values import as_text, loosely, number_in

_START = "\ue000#"
_SEAL = re.compile(r"\ue000#(\w{8})(\w{10})(?:x(-?\d+)e(-?\d{1,3}))?\ue001")


def new_salt() -> str:
    return secrets.token_hex(4)


def is_sealed(value: object) -> bool:
    return isinstance(value, str) and value.startswith(_START) and bool(_SEAL.fullmatch(value))


def seal(text: str, salt: str) -> str:
    if not text.strip() or is_sealed(text):
        return text
    size = ""
    if number_in(text) is not None:
        power = Decimal(text).adjusted()
        size = f"x{Decimal(text).scaleb(-power).to_integral_value(ROUND_FLOOR)}e{power}"
    return placeholder(f"#{salt}{_digest(text, salt)}{size}")


def same(first: object, second: object) -> bool:
    """Equality, also between a text and its seal."""
    if first == second or not (isinstance(first, str) and isinstance(second, str)):
        return first == second
    for sealed, text in ((first, second), (second, first)):
        if sealed.startswith(_START) and (match := _SEAL.fullmatch(sealed)):
            return match[2] == _digest(text, match[1])
    return False


def alike(values: list[object]) -> list[str]:
    """The values as texts that are equal where they mean the same, though only some are sealed."""
    texts = list(map(as_text, values))
    if not (match := next(filter(None, map(_SEAL.fullmatch, texts)), None)):
        return list(map(loosely, texts))
    clear = {seal(text, match[1]): loosely(text) for text in texts if not is_sealed(text)}
    return [clear.get(text, text) if is_sealed(text) else loosely(text) for text in texts]


def bounds(value: object) -> tuple[float, float] | None:
    """Between which two a number lies."""
    if isinstance(value, str) and (match := _SEAL.fullmatch(value)) and match[3]:
        return float(f"{match[3]}e{match[4]}"), float(f"{int(match[3]) + 1}e{match[4]}")
    return None if (number := number_in(value)) is None else (number, number)


@lru_cache(maxsize=1 << 14)
def _digest(text: str, salt: str) -> str:
    return hashlib.sha256((salt + loosely(text)).encode(errors="replace")).hexdigest()[:10]
