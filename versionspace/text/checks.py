"""Finding the conditions that tell some rows from others."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from versionspace.text.language import Check, Input, ReadNumber, Row
from versionspace.text.language.conditions import first_number
from versionspace.text.language.numerals import to_multiple
from versionspace.text.language.tokens import find

Condition = tuple[Input, Check, float]

_KINDS = ("<digits>", "<letters>", "<capitals>", "<lowercase>", "<chunk>", "<date>", "<time>")
_MOST_TOKENS = 12
_MOST_REPEATS = 6
_MOST_CONDITIONS = 40


def separating(inputs: Sequence[Input], yes: Sequence[Row], no: Sequence[Row]) -> list[Condition]:
    """The likeliest conditions that hold for all of `yes` and none of `no`, with their priors."""
    found: list[Condition] = []
    for input in inputs:
        held, failed = _distinct(input, yes), _distinct(input, no)
        if not set(held) & set(failed):
            found += [(input, check, p / len(inputs)) for check, p in _separating(held, failed)]
    return sorted(found, key=lambda condition: -condition[2])[:_MOST_CONDITIONS]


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
    tokens = dict.fromkeys(_KINDS, 0.02) | {
        token: 0.002 if token.isdigit() else 0.01 if token.isalpha() else 0.03
        for token in list(exact)[:_MOST_TOKENS]
    }
    tokens.setdefault(text[:1] or " ", 0.002)
    for token, prior in tokens.items():
        if times := min(len(find(token, text).starts), _MOST_REPEATS):
            checks += [(Check("starts with", token), prior), (Check("ends with", token), prior / 2)]
            checks += [(Check("contains", token, n), prior / n) for n in range(1, times + 1)]
    return [(check, prior) for check, prior in checks if check(text)]


def _threshold(
    held: Sequence[str | None], failed: Sequence[str | None]
) -> Iterator[tuple[Check, float]]:
    """The roundest number that lies between the two sides."""
    below, above = _numbers(held), _numbers(failed)
    if below and above and max(below) < min(above):
        for power in range(12, -7, -1):
            for size in (Decimal(1).scaleb(power), Decimal(5).scaleb(power - 1)):
                limit = to_multiple(min(above), size, "down")
                if max(below) < limit and abs(limit) < 10**15:
                    plain = all(
                        text and ReadNumber()(text) is not None for text in (*held, *failed)
                    )
                    yield Check("is below", f"{limit:f}"), 0.4 if plain else 0.005
                    return


def _numbers(texts: Sequence[str | None]) -> list[Decimal]:
    return [number for text in texts if text and (number := first_number(text)) is not None]
