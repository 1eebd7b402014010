"""Finding the conditions that tell some rows from others."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from versionspace.text.language import Check, Input, ReadNumber, Row
from versionspace.text.language.conditions import first_number
from versionspace.text.language.numerals import to_multiple
from versionspace.text.language.tokens import find

_KINDS = ("<digits>", "<letters>", "<capitals>", "<lowercase>", "<chunk>", "<date>", "<time>")
_MAX_TOKENS = 12
_MAX_REPEATS = 6
_MAX_CONDITIONS = 40


class Guard(NamedTuple):
    """A condition on a row."""

    input: Input
    check: Check
    prior: float

    def holds(self, row: Row) -> bool:
        return self.check(self.input(row))


def separating(inputs: Sequence[Input], yes: Sequence[Row], no: Sequence[Row]) -> list[Guard]:
    """The likeliest conditions that hold for all of `yes` and none of `no`."""
    found: list[Guard] = []
    for input in inputs:
        held, failed = _distinct(input, yes), _distinct(input, no)
        if not set(held) & set(failed):
            checks = _separating(held, failed)
            found += [Guard(input, check, prior / len(inputs)) for check, prior in checks]
    return sorted(found, key=lambda guard: -guard.prior)[:_MAX_CONDITIONS]


def _distinct(input: Input, rows: Sequence[Row]) -> tuple[str | None, ...]:
    return tuple(dict.fromkeys(map(input, rows)))


@lru_cache(maxsize=1024)
def _separating(
    held: tuple[str | None, ...], failed: tuple[str | None, ...]
) -> list[tuple[Check, float]]:
    return [
        (check, prior)
        for check, prior in (*_true_of(held[0]), *_threshold(held, failed))
        if all(map(check, held)) and not any(map(check, failed))
    ]


@lru_cache(maxsize=1024)
def _true_of(text: str | None) -> list[tuple[Check, float]]:
    if text is None:
        return [(Check("is missing"), 0.5), (Check("is blank"), 0.3)]
    checks = [(Check("is blank"), 0.5), (Check("is", text), 0.3 * 0.8 ** min(len(text), 40))]
    checks.append((Check("has length", amount=len(text)), 0.005))
    exact = dict.fromkeys(re.findall(r"[^\W\d_]+|\d+|[^\w\s]|_", text[:500]))
    tokens = dict.fromkeys(_KINDS, 0.02)
    tokens |= {token: _exact_prior(token) for token in list(exact)[:_MAX_TOKENS]}
    tokens.setdefault(text[:1] or " ", 0.002)
    for token, prior in tokens.items():
        if times := min(len(find(token, text).starts), _MAX_REPEATS):
            checks += [(Check("starts with", token), prior), (Check("ends with", token), prior / 2)]
            checks += [(Check("contains", token, n), prior / n) for n in range(1, times + 1)]
    return [(check, prior) for check, prior in checks if check(text)]


def _exact_prior(token: str) -> float:
    """People test for marks more than for words, and for words more than for numbers."""
    if token.isdigit():
        return 0.002
    return 0.01 if token.isalpha() else 0.03


def _threshold(
    held: Sequence[str | None], failed: Sequence[str | None]
) -> Iterator[tuple[Check, float]]:
    below, above = _numbers(held), _numbers(failed)
    if below and above and (limit := _roundest(max(below), min(above))) is not None:
        only_numbers = all(text and ReadNumber()(text) is not None for text in (*held, *failed))
        yield Check("is below", f"{limit:f}"), 0.4 if only_numbers else 0.005


def _roundest(over: Decimal, up_to: Decimal) -> Decimal | None:
    for power in range(12, -7, -1) if over < up_to else ():
        for size in (Decimal(1).scaleb(power), Decimal(5).scaleb(power - 1)):
            limit = to_multiple(up_to, size, "down")
            if over < limit and abs(limit) < 10**15:
                return limit
    return None


def _numbers(texts: Sequence[str | None]) -> list[Decimal]:
    return [number for text in texts if text and (number := first_number(text)) is not None]
