"""Mending misread handwriting with pyspellchecker's list of English words."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import cache
from typing import Any

_INTERFACE_WORDS = """
account app avatar cancel cart checkout dashboard delete download dropdown edit email emoji faq
favorites feed filter homepage image inbox info login logo logout menu navbar notifications
password playlist preview profile register reset search settings signin signup submit subscribe
thumbnail title todo upload url user username wifi wishlist lorem ipsum
"""
"""The list is counted in film subtitles, where these are rare or missing."""
_INTERFACE_COUNT = 200_000
_UNLISTED_COUNT = 0.3
"""What a name or a foreign word counts as. If it is written clearly, it stays."""
_TRUST = 0.6
"""In the list, against the recogniser."""
_RARE = 300
_MAX_CANDIDATES = 12
_WORD = re.compile(r"(?<![\w@./'])[A-Za-z0-9]*[A-Za-z]{2}[A-Za-z0-9]*(?![\w@/']|\.\w)")


def mended(text: str, log_likelihood: Callable[[str], float]) -> str:
    """Each unknown word becomes a known one, if the strokes fit that nearly as well."""
    for match in reversed(list(_WORD.finditer(text))):
        word, before, after = match[0], text[: match.start()], text[match.end() :]
        if not 3 <= len(word) <= 16 or is_common(word):
            continue
        scores = {
            each: log_likelihood(before + each + after) + _TRUST * math.log(_count(each))
            for each in (word, *_near(word.lower()))
        }
        if (best := max(scores, key=scores.__getitem__)) != word:
            text = before + _cased_like(word, best) + after
    return text


def is_common(word: str) -> bool:
    return _count(word) >= _RARE


def _count(word: str) -> float:
    return float(_words()[word.lower()] or _UNLISTED_COUNT)


def _near(word: str) -> list[str]:
    """Known words one slip away, and for a long word two slips away from a common one."""
    slips = _words().edit_distance_1(word)
    near = set(_words().known(slips))
    if len(word) >= 5:
        near |= {each for each, own in _common_slips().items() if not own.isdisjoint(slips)}
    return sorted(near - {word}, key=lambda each: (-_count(each), each))[:_MAX_CANDIDATES]


def _cased_like(model: str, word: str) -> str:
    if sum(map(str.isupper, model)) > len(model) / 2:
        return word.upper()
    return word.capitalize() if model[0].isupper() else word


@cache
def _common_slips() -> dict[str, set[str]]:
    return {each: _words().edit_distance_1(each) for each in _INTERFACE_WORDS.split()}


@cache
def _words() -> Any:
    from spellchecker import SpellChecker

    words = SpellChecker()
    words.word_frequency.load_json(dict.fromkeys(_INTERFACE_WORDS.split(), _INTERFACE_COUNT))
    return words
