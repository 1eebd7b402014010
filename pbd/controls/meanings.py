"""The number or the day that a text stands for, however it is spelled."""

from __future__ import annotations

import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

DECIMAL = {
    ".": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}([,' \xa0\u202f]\d{3})+)(\.\d+)?"),
    ",": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}([. \xa0\u202f]\d{3})+)(,\d+)?"),
}
"""Numbers, by their decimal mark."""

_NUMERIC_DATE = re.compile(r"(\d{1,4})([-/.])(\d{1,2})\2(\d{2}|\d{4}|\d)(?:[ T]00:00(?::00)?)?")
_SPELLED_DATES = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y", "%d-%b-%y")
_CURRENCY = re.compile(r"\s*(?:(?:US|R|A|C)?[$€£¥₹₽₩₺₪]|\b(?:EUR|USD|GBP|CHF|kr|zł|Kč)\b)\s*")
_LONGEST = 40


class DateStyle(NamedTuple):
    pattern: str
    padded: bool = True

    def write(self, day: date) -> str:
        text = day.strftime(self.pattern)
        return text if self.padded else re.sub(r"(?<!\d)0(?=\d[-/. ,])", "", text)


@lru_cache(maxsize=1 << 12)
def date_readings(text: str) -> dict[str, tuple[date, DateStyle]]:
    """By the order of its parts, or "" if that is plain from the text: the date, and its style."""
    may_be_spelled = re.fullmatch(r"(?=.*[a-zA-Z])[\w ,-]{6,18}\d\d", text)
    patterns = dict.fromkeys(_SPELLED_DATES, "") if may_be_spelled else {}
    if match := _NUMERIC_DATE.fullmatch(text):
        mark, year = match[2], "%Y" if len(match[4]) == 4 else "%y"
        text = text[: match.end(4)]
        if len(match[1]) == 4:
            patterns = {f"%Y{mark}%m{mark}%d": ""}
        elif mark == "." and year == "%y" and len(match[1] + match[3]) < 4:
            patterns = {}  # 1.2.10 is a version.
        else:
            patterns = {f"%d{mark}%m{mark}{year}": "dmy", f"%m{mark}%d{mark}{year}": "mdy"}
    found: dict[str, tuple[date, DateStyle]] = {}
    for pattern, order in patterns.items():
        try:
            day = datetime.strptime(text, pattern).date()
        except ValueError:
            continue
        is_padded = not re.search(r"(?<!\d)\d(?!\d)", text)
        found.setdefault(order, (day, DateStyle(pattern, is_padded)))
    return found


def days(text: str) -> set[date]:
    """Two, if the day may come first or the month."""
    return {day for day, _ in date_readings(text.strip()).values()}


def without_currency(text: str) -> str:
    """`-5.00` for `($5.00)`."""
    return re.sub(r"^\((.*\d)\)$", r"-\1", _CURRENCY.sub("", text.strip())).replace("\u2212", "-")


@lru_cache(maxsize=1 << 14)
def amounts(text: str) -> tuple[Decimal, ...]:
    """Two for `1,234`, and none for what is no number. A percentage is a fraction of 1."""
    if len(text) > _LONGEST:
        return ()
    text = without_currency(text)
    digits, shift = text.removesuffix("%").strip(), -2 if text.endswith("%") else 0
    marks = (mark for mark, pattern in DECIMAL.items() if pattern.fullmatch(digits))
    plain = (re.sub(rf"[^-\d{mark}]", "", digits).replace(mark, ".") for mark in marks)
    return tuple(dict.fromkeys(Decimal(f"{each}E{shift}") for each in plain))


@lru_cache(maxsize=1 << 14)
def letters(text: str) -> str:
    """Its letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def mean_the_same(first: str, second: str) -> bool:
    """As `5550122` and `555-0122` do, or `40` and `$40.00`, but not `1.5` and `15`."""
    if first == second:
        return True
    if (ours := amounts(first)) and (theirs := amounts(second)):
        return not set(ours).isdisjoint(theirs)
    return letters(first) == letters(second) or not days(first).isdisjoint(days(second))
