"""What a reader could not carry over."""

from __future__ import annotations

from collections.abc import Iterator

_MAX_NAMED = 3


class Notes:
    """Each cause is told once, with the first few of its cases."""

    def __init__(self) -> None:
        self._cases: dict[str, dict[str, None]] = {}

    def add(self, sentence: str, case: str) -> None:
        """`sentence` has `{}` where the cases go."""
        self._cases.setdefault(sentence, {})[case] = None

    def __iter__(self) -> Iterator[str]:
        for sentence, cases in self._cases.items():
            named, more = list(cases)[:_MAX_NAMED], len(cases) - _MAX_NAMED
            yield sentence.format(", ".join(named) + f" and {more} more" * (more > 0))
