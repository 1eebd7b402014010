"""The team's own features: regular expressions that texts such as prices match."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from layout.base.errors import InputError
from layout.base.extras import need

if TYPE_CHECKING:
    from regex import Pattern

MAX_PATTERNS = 100
MAX_CHARACTERS = 1000

_SECONDS = 2


class Patterns:
    def __init__(self, expressions: Mapping[str, str] | None = None) -> None:
        self.expressions = dict(expressions or {})
        if len(self.expressions) > MAX_PATTERNS:
            raise InputError(f"it has more than {MAX_PATTERNS} patterns. Remove some.")
        self._compiled = {name: _compiled(name, each) for name, each in self.expressions.items()}

    def found_in(self, text: str) -> list[bool]:
        """For each pattern, whether it occurs in the text."""
        return [bool(text) and self._occurs(name, text) for name in self._compiled]

    def _occurs(self, name: str, text: str) -> bool:
        try:
            return bool(self._compiled[name].search(text[:MAX_CHARACTERS], timeout=_SECONDS))
        except TimeoutError:
            raise InputError(
                f"the pattern {name!r} takes more than {_SECONDS} s on the text {text[:40]!r}. "
                "Rewrite it without a repeat inside a repeat."
            ) from None


def _compiled(name: str, expression: str) -> Pattern[str]:
    need("modules", "regex")
    import regex  # Unlike `re`, it can give up on a search that would never end.

    try:
        pattern = regex.compile(expression)
    except (regex.error, RecursionError) as error:
        raise InputError(
            f"the pattern {name!r}, {expression}, is not a regular expression ({error}). "
            "Put a backslash before each of ( ) [ ] $ . + * ? that stands for itself."
        ) from None
    if pattern.search("") and pattern.search("a"):
        raise InputError(
            f"the pattern {name!r}, {expression}, occurs in every text. Make it need a character."
        )
    return pattern
