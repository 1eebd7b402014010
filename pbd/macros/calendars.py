"""Calendars, by what they all have: a run of days, a month above it, and buttons that change it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date

from pbd.controls.meanings import days, letters
from pbd.controls.values import as_text
from pbd.surfaces.base import Control, State

_MONTHS = (
    "jan ene gen", "feb fev", "mar maa mrz", "apr avr abr", "may mai mag mei", "jun juin giu",
    "jul juil lug", "aug aou ago", "sep set", "oct okt ott out", "nov", "dec dez dic",
)  # fmt: skip
"""How each begins in the languages of western Europe."""
_YEAR = re.compile(r"(?<!\d)(19|20)\d\d(?!\d)")
_NUMERIC = re.compile(r"(\d{4})\s?[-/.年]\s?(\d\d?)月?|(\d\d?)[-/.](\d{4})")
_BACK = re.compile(r"prev|earlier|left|^[<‹«←]$", re.IGNORECASE)  # noqa: RUF001
_FORTH = re.compile(r"next|later|right|^[>›»→]$", re.IGNORECASE)  # noqa: RUF001
_FAR = re.compile(r"year|super|double", re.IGNORECASE)
_HEADER = 30
"""How many controls may lie between a month's name and its first day."""
_SHORTEST_MONTH = 28


def text_of(control: Control) -> str:
    return as_text(control.value) or control.label


def month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


def is_day(control: Control, state: State, wanted: date) -> bool:
    """Whether it is that day of the month on show, and not one of the months on either side."""
    if full := days(control.label):
        return wanted in full
    if text_of(control).lstrip("0") != str(wanted.day):
        return False
    numbers = [c for c in _cells(control, state) if text_of(c).isdecimal()]
    firsts = [place for place, c in enumerate(numbers) if int(text_of(c)) == 1]
    place = numbers.index(control)
    return not firsts or (firsts[0] <= place and not any(each <= place for each in firsts[1:]))


def month_shown(like: Control, state: State) -> int | None:
    """Of the calendar whose days are like this control."""
    is_day_like = text_of(like).isdecimal() or days(like.label)
    cells = _cells(like, state) if is_day_like else []
    if len(cells) < _SHORTEST_MONTH:
        return None
    if len(full := days(cells[len(cells) // 2].label)) == 1:
        return month_number(full.pop())
    year = month = None
    for text in (text_of(control) for control in reversed(_header(cells, state))):
        if numeric := _NUMERIC.fullmatch(text):
            return int(numeric[1] or numeric[4]) * 12 + int(numeric[2] or numeric[3]) - 1
        if len(text) < 20 and not days(text):
            year = year or ((found := _YEAR.search(text)) and int(found[0]))
            month = month or _month_in(text)
        if year and month:
            return year * 12 + month - 1
    return None


def parts(like: Control, state: State) -> list[Control]:
    cells = _cells(like, state)
    return [*_header(cells, state), *cells]


def pager(
    like: Control, state: State, months: int, shown: Sequence[tuple[Control, int]]
) -> Control | None:
    """The button that goes furthest toward a month. `shown` say how far some have gone."""
    buttons = [c for c in state.by_type.get("action", []) if c.look != "disabled"]
    fitting = sorted(
        (each for each in shown if 0 < each[1] / months <= 1), key=lambda e: -abs(e[1])
    )
    for known, _ in fitting:
        if same := [c for c in buttons if _looks(c) == _looks(known)]:
            return same[0]
    near = [control for control in _header(_cells(like, state), state) if control in buttons]
    wording = _FORTH if months > 0 else _BACK
    named = (
        (c, [c.label, c.traits.get("class", ""), c.traits.get("title", ""), *c.kin.split()[-3:-1]])
        for c in near
    )
    found = [
        c
        for c, names in named
        if any(map(wording.search, names)) and not _FAR.search(" ".join(names))
    ]
    return found[0 if months > 0 else -1] if found else None


def _looks(control: Control) -> tuple[str, str, str | None]:
    return control.kin, control.label, control.traits.get("class")


def _cells(like: Control, state: State) -> list[Control]:
    """Today and the weekend may have a class of their own, so only the tags are compared."""
    tags = re.sub(r"\.\S+", "", like.kin)
    same = (c for c in state.by_type.get(like.type, []) if re.sub(r"\.\S+", "", c.kin) == tags)
    return [c for c in same if re.fullmatch(r"\d\d?", text_of(c)) or days(c.label)]


def _header(cells: Sequence[Control], state: State) -> Sequence[Control]:
    start = state.controls.index(cells[0]) if cells else 0
    return state.controls[max(0, start - _HEADER) : start]


def _month_in(text: str) -> int | None:
    words = [letters(word) for word in re.findall(r"[^\W\d]{3,10}", text)]
    starts = (tuple(each.split()) for each in _MONTHS)
    found = (
        n
        for n, each in enumerate(starts, start=1)
        if len(words) < 3 and words[:1] and words[0].startswith(each)
    )
    return next(found, None)
