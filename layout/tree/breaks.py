"""Where a line of text may break (UAX #14)."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

_CHUNK = re.compile(r"[^ ]+")
# Between ASCII characters, browsers keep fewer of the standard's chances: none after a slash.
_IN_ASCII = re.compile(r"-(?=[A-Za-z(\[])|(?<=[A-Za-z0-9])-(?=\d)|\?(?=[A-Za-z0-9])")
_SAMPLES: dict[object, str] = {}


def words(paragraph: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch that can't be broken. Only spaces lie between them."""
    for chunk in _CHUNK.finditer(paragraph):
        start, text = chunk.start(), chunk[0]
        cuts = {match.end() for match in _IN_ASCII.finditer(text)}
        if not text.isascii():
            cuts.update(at for at in range(1, len(text)) if _may_break(text[at - 1], text[at]))
        for end in (*(chunk.start() + cut for cut in sorted(cuts)), chunk.end()):
            yield start, end
            start = end


def _may_break(before: str, after: str) -> bool:
    is_ascii = before.isascii() and after.isascii()
    return not is_ascii and _breaks(_sample(before) + _sample(after))


@cache
def _sample(character: str) -> str:
    """One character stands for its whole class, since the library is slow."""
    from uniseg.linebreak import line_break

    return _SAMPLES.setdefault(line_break(character), character)


@cache
def _breaks(pair: str) -> bool:
    from uniseg.linebreak import line_break_units

    return len(list(line_break_units(pair))) > 1
