"""Tokens: the stretches of a text that a program can count. One is a kind, or any exact text."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

LETTER = r"[^\W\d_]"
# `re` has no Unicode case classes. These ranges hold Latin, Greek and Cyrillic.
_CASED = [chr(code) for code in (*range(0x530), *range(0x1E00, 0x2000))]
_UPPER = "[" + "".join(filter(str.isupper, _CASED)) + "]"
_LOWER = "[" + "".join(filter(str.islower, _CASED)) + "]"
_WORD = rf"{LETTER}+(?:['\u2019-]{LETTER}+)*"

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?(?![\d:])"
_YEAR = r"(?:\d{4}|'?\d\d(?![\d:]| ?[ap]m\b))"
_GAP = r"[-/., ]{0,3}"
_MERIDIEM = r" ?[ap]\.?m(?![a-z])(?:(?<=\.m)\.)?"
TIME = (
    rf"(?<!\d)(?:\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?!\d)(?:{_MERIDIEM})?"
    rf"|\d\d?(?:\.\d\d)?{_MERIDIEM}|\d\d?h\d\d(?!\d))"
)
_DATE = (
    r"(?<!\d)(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d{8}"
    rf"|\d{{4}}{_GAP}{_MONTH}{_GAP}{_DAY}|{_DAY}(?: of)?{_GAP}{_MONTH}(?:{_GAP}{_YEAR})?"
    rf"|(?<![a-z]){_MONTH}{_GAP}(?:\d{{4}}|{_DAY}(?:{_GAP}{_YEAR})?))(?!\d)"
)


def _number(thousands: str, point: str) -> str:
    # A dash after a letter or digit joins two things; it is not a sign.
    whole = rf"\d{{1,3}}(?:[{thousands}]\d{{3}})+(?!\d)|\d+"
    return rf"(?:(?<![\w-])-)?(?:(?:{whole})(?:[{point}]\d+)?|(?<![\w.,])[{point}]\d+)"


class Kind(NamedTuple):
    noun: str
    pattern: str


KINDS = {
    "<word>": Kind("word", _WORD),
    "<letters>": Kind("run of letters", rf"{LETTER}+"),
    "<digits>": Kind("run of digits", r"\d+"),
    "<digit>": Kind("digit", r"\d"),
    "<code>": Kind("run of letters and digits", r"[^\W_]+"),
    "<chunk>": Kind("space-separated part", r"\S+"),
    "<space>": Kind("gap", r"\s+"),
    "<symbol>": Kind("punctuation mark", r"[^\w\s]|_"),
    "<line>": Kind("line", r"\S(?:[^\r\n]*\S)?"),
    "<capital>": Kind("capital letter", _UPPER),
    "<capitals>": Kind("run of capitals", rf"{_UPPER}+(?!{_LOWER})"),
    "<capitalised>": Kind("capitalised word", rf"{_UPPER}{_LOWER}+"),
    "<lowercase>": Kind("run of small letters", rf"{_LOWER}+"),
    "<hump>": Kind("part of a joined-up name", rf"{_UPPER}?{_LOWER}+|{_UPPER}+(?!{_LOWER})|\d+"),
    "<initial>": Kind("initial", rf"(?<![\w'\u2019]){LETTER}"),
    "<number>": Kind("number", _number(",'", ".")),
    "<comma number>": Kind("number with a decimal comma", _number(".' \u00a0\u202f", ",")),
    "<date>": Kind("date", rf"(?i:{_DATE}(?:(?:[T:]|,? +(?:at |- )?){TIME})?)"),
    "<time>": Kind("time", rf"(?i:{TIME})"),
    "<email>": Kind("e-mail address", r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"),
    "<domain>": Kind("domain name", r"(?<![\w-])(?!www\.)(?>(?:[\w-]+\.){1,8}[a-z]{2,})(?![\w@])"),
    "<url>": Kind("web address", r"(?:https?://|www\.)[^\s<>\"]*[\w/]"),
}

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class Found(NamedTuple):
    starts: tuple[int, ...]
    ends: tuple[int, ...]


@lru_cache(maxsize=1024)
def _pattern(token: str) -> re.Pattern[str]:
    return re.compile(KINDS[token].pattern if token in KINDS else re.escape(token))


@lru_cache(maxsize=8192)
def find(token: str, text: str) -> Found:
    """Where the token occurs in the text, from left to right, without overlaps."""
    spans = [match.span() for match in _pattern(token).finditer(text)]
    return Found(*zip(*spans, strict=True)) if spans else Found((), ())


def noun(token: str) -> str:
    return KINDS[token].noun if token in KINDS else repr(token)


def with_suffix(number: int) -> str:
    """1st, 2nd, 11th, 23rd."""
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else suffix}"


def ordinal(index: int) -> str:
    """A Python index in words: 0 is the first, and -1 the last."""
    if index < 0:
        return "last" if index == -1 else f"{ordinal(-index - 1)}-last"
    return _ORDINALS[index] if index < len(_ORDINALS) else with_suffix(index + 1)
