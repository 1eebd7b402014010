"""Readable, unique identifiers."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable


def slug(text: str, max_words: int | None = None) -> str:
    """`Wi-Fi signalLevel` as `wi_fi_signal_level`. Empty without Latin letters or digits."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    words = re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", plain)
    return "_".join(words[:max_words]).lower()


def unique(names: Iterable[str]) -> list[str]:
    """Number the repeats, as `title`, `title_2`, without taking a name that another has."""
    names = list(names)
    taken, seen, result = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        if seen[name] > 1:
            while f"{name}_{seen[name]}" in taken:
                seen[name] += 1
            name = f"{name}_{seen[name]}"
            taken.add(name)
        result.append(name)
    return result
