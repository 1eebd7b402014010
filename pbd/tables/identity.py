"""Knowing a row again by its values, though the sheet has been sorted or formatted anew."""

from __future__ import annotations

import hashlib
import hmac
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

from pbd.controls.meanings import amounts, days

Marks = Mapping[str, set[str]]
"""By input, the digests of its spellings. Rows are equal if each input has one in common."""

Ours = TypeVar("Ours")
Theirs = TypeVar("Theirs")

_MAX_DECIMALS, _WIDEST = 4, 12


def digest(text: str, salt: str) -> str:
    return salted(hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16], salt)


def salted(bare: str, salt: str) -> str:
    """A journal of version 1 has bare digests, so salting them is all that it needs."""
    return hmac.new(salt.encode(), bare.encode(errors="replace"), "sha256").hexdigest()[:16]


def meanings(*texts: str) -> set[str]:
    """The plainest spellings of a number or a date."""
    found = {f"{amount.normalize():f}" for text in texts for amount in amounts(text)}
    return found | {f"{day}" for text in texts if len(days(text)) == 1 for day in days(text)}


def other_spellings(text: str) -> Iterator[str]:
    """Those that a journal of version 1 may have, as it knows a value only by its spelling."""
    for amount in amounts(text):
        for value, sign in ((amount, ""), (amount * 100, "%")):
            fixed = (f"{value:.{decimals}f}" for decimals in range(_MAX_DECIMALS + 1))
            for each in (each for each in fixed if Decimal(each) == value):
                yield from (each + sign, each.replace(".", ",") + sign)
        yield from (f"{amount.normalize():f}".zfill(width) for width in range(2, _WIDEST))


def roundings(text: str) -> set[str]:
    """What a coarser number format would have saved."""
    units = (Decimal(1).scaleb(-decimals) for decimals in range(_MAX_DECIMALS))
    fine = [amount for amount in amounts(text) if abs(amount) < 10**15 and amount % 1]
    return {f"{a.quantize(unit, ROUND_HALF_UP).normalize():f}" for unit in units for a in fine}


def paired(
    ours: list[Ours],
    theirs: list[Theirs],
    our_marks: Callable[[Ours], Marks],
    their_marks: Callable[[Theirs], Marks],
) -> Iterator[tuple[Ours, Theirs]]:
    """Each with the first equal one that is still free. Equal rows take equal ones in turn.

    Only the inputs that both have are compared, since a repair or a new demonstration may change
    which inputs the macro takes.
    """
    if not (ours and theirs):
        return
    marks, present = list(map(their_marks, theirs)), list(our_marks(ours[0]))
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for place, each in enumerate(marks):
        if (shared := tuple(name for name in present if name in each)) or not present:
            groups[shared].append(place)
    for shared in sorted(groups, key=len, reverse=True):
        free = dict.fromkeys(groups[shared])
        index: dict[tuple[str, str], dict[int, None]] = defaultdict(dict)
        for place in free:
            for key in _keys(marks[place], shared):
                index[key][place] = None
        unpaired = []
        for row in ours:
            own = our_marks(row)
            options = ([index.get((name, mark), {}) for mark in own[name]] for name in shared)
            fewest = min(options, key=lambda each: sum(map(len, each)), default=[free])
            candidates = (place for each in fewest for place in each)
            equal = (p for p in candidates if all(own[name] & marks[p][name] for name in shared))
            if (found := next(equal, None)) is None:
                unpaired.append(row)
                continue
            del free[found]
            for key in _keys(marks[found], shared):
                del index[key][found]
            yield row, theirs[found]
        ours = unpaired


def _keys(marks: Marks, names: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    return ((name, mark) for name in names for mark in marks[name])
