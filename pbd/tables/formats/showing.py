"""A value as Excel shows it under a number format (ECMA-376, part 1, 18.8.31).

Whole dates and times of day are written as ISO has them, which leaves no doubt about their order.
"""

from __future__ import annotations

import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pbd.controls.values import as_text
from pbd.tables.cells import Cell

_TOKEN = re.compile(r'"[^"]*"|\[[^]]*]|[\\_*].|general|e[-+]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+\.?\d*)]")
_RELATIONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "=": operator.eq, "<>": operator.ne,
}  # fmt: skip
_DIGITS = ("0", "#", "?")
_DATE_PARTS = {
    "yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "m": "%m",
    "dddd": "%A", "ddd": "%a", "dd": "%d", "d": "%d",
}  # fmt: skip
_GENERAL_DIGITS = 10
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


class _Section(NamedTuple):
    tokens: tuple[str, ...]
    condition: re.Match[str] | None


def shown(value: object, number_format: str, formula: str = "") -> Cell:
    match value:
        case bool():
            text = as_text(value)
        case int() | float():
            text = _number(Decimal(as_text(value)), number_format)
        case timedelta():
            text = _duration(value, _codes(number_format))
        case date() | time():
            text = _moment(value, _codes(number_format))
        case _:
            return Cell(as_text(value), None, formula)
    return Cell(text, None if text == as_text(value) else as_text(value), formula)


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[_Section]:
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format or "General"):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    return [_Section(tuple(p), next(filter(None, map(_CONDITION.match, p)), None)) for p in parts]


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) == 1:
        return token
    return {'"': token[1:-1], "\\": token[1:]}.get(token[0], "")  # Others are colours or padding.


def _number(value: Decimal, number_format: str) -> str:
    sections, is_signed = _sections(number_format)[:3], value < 0
    if any(section.condition for section in sections):
        section = next((each for each in sections if _admits(each, value)), sections[-1])
    elif value < 0 and len(sections) > 1:
        section, is_signed = sections[1], False
    else:
        section = sections[2 if value == 0 and len(sections) > 2 else 0]
    text = _unsigned(abs(value), list(section.tokens)).strip()
    if not value and not any(map(str.isalnum, text)):  # An accountant's dash.
        return "0"
    return f"-{text}" if is_signed and re.search("[1-9]", text) else text


def _admits(section: _Section, value: Decimal) -> bool:
    test = section.condition
    return test is None or bool(_RELATIONS[test[1]](value, Decimal(test[2])))


def _unsigned(value: Decimal, tokens: list[str]) -> str:
    places = [place for place, token in enumerate(tokens) if token in _DIGITS]
    # An exponent stands for digits that nobody would want to lose.
    if any(token.lower() in ("e+", "e-") for token in tokens):
        return f"{value:f}"
    if not places:
        general = _general(value)
        return "".join(general if t.lower() in ("general", "@") else _literal(t) for t in tokens)
    if "?" in tokens and "/" in tokens:
        return _fraction(value, "".join(tokens))
    value = value.scaleb(2 * tokens.count("%"))
    while tokens[places[-1] + 1 : places[-1] + 2] == [","]:  # It counts in thousands.
        value = value.scaleb(-3)
        del tokens[places[-1] + 1]
    point = tokens.index(".") if "." in tokens else len(tokens)
    before, after = tokens[:point], tokens[point + 1 :]
    decimals = sum(token in _DIGITS for token in after)
    rounded = value.quantize(Decimal(1).scaleb(-decimals), context=_ROUNDING)
    whole, _, fraction = f"{rounded:f}".partition(".")
    # Thousands are set apart only among other signs, so that a plain number stays one.
    is_grouped = "," in before and any(_literal(t).strip("0#?,.%- ") for t in tokens)
    whole = f"{int(whole):,}" if is_grouped else whole
    tail = _fraction_digits(fraction, after)
    return _whole_digits(whole.lstrip("0"), before) + ("." if tail[:1].isdigit() else "") + tail


def _general(value: Decimal) -> str:
    decimals = max(0, _GENERAL_DIGITS - max(1, value.adjusted() + 1))
    rounded = value.quantize(Decimal(1).scaleb(-decimals), context=_ROUNDING)
    return f"{(rounded or value).normalize(_ROUNDING):f}"


def _whole_digits(digits: str, tokens: list[str]) -> str:
    """Placeholders are filled from the right, and the first takes all the digits that are left."""
    first = next((place for place, token in enumerate(tokens) if token in _DIGITS), None)
    text = digits if first is None else ""
    for place, token in reversed(list(enumerate(tokens))):
        if token in _DIGITS:
            taken = digits if place == first else digits[-1:]
            digits = digits.removesuffix(taken)
            text = (taken or token.strip("#?")) + text
        elif token != ",":
            text = _literal(token) + text
    return text


def _fraction_digits(digits: str, tokens: list[str]) -> str:
    text, digits = "", digits.rstrip("0")
    for token in tokens:
        if token in _DIGITS:
            text, digits = text + (digits[:1] or token.strip("#?")), digits[1:]
        else:
            text += _literal(token)
    return text


def _fraction(value: Decimal, number_format: str) -> str:
    below = re.split(r"[^\d?]", number_format.partition("/")[2])[0]
    if below.isdigit() and int(below):
        parts, denominator = round(value * int(below)), int(below)
    else:
        parts, denominator = (
            Fraction(value).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
        )
    whole, rest = divmod(parts, denominator) if " " in number_format.strip() else (0, parts)
    return f"{whole or ''} {rest}/{denominator}" if rest else str(whole)


def _codes(number_format: str) -> str:
    """The letters and separators of a date's or a time's format."""
    tokens = _sections(number_format)[0].tokens
    kept = (t for t in tokens if t[0] not in '"_*[' or re.fullmatch(r"\[[hms]+]", t, re.IGNORECASE))
    return "".join(kept).replace("\\", "").lower().replace("am/pm", "")


def _duration(value: timedelta, codes: str) -> str:
    sign, seconds = "-" * (value < timedelta()), round(abs(value).total_seconds())
    if "[s" in codes:
        return f"{sign}{seconds}"
    tail = f":{seconds % 60:02}" if "s" in codes else ""
    if "[m" in codes:
        return f"{sign}{seconds // 60:0{codes.count('m')}}{tail}"
    minutes = f":{seconds // 60 % 60:02}" if "m" in codes else ""
    return f"{sign}{seconds // 3600:0{codes.count('h')}}{minutes}{tail}"


def _moment(value: date | time, codes: str) -> str:
    if not isinstance(value, datetime | time):
        value = datetime.combine(value, time())
    clock = value.time() if isinstance(value, datetime) else value
    shows_time = "h" in codes or "s" in codes
    if shows_time and "h" not in codes:
        return clock.strftime("%M:%S")
    time_text = clock.isoformat("seconds" if "s" in codes else "minutes")
    if isinstance(value, time) or (shows_time and "d" not in codes and "y" not in codes):
        return time_text
    if not ("m" in codes and re.search(r"(?<!d)dd?(?!d)", codes)):  # A month, or a weekday.
        return re.sub(
            r"y+|m+|d+", lambda part: value.strftime(_DATE_PARTS.get(part[0], "%Y")), codes
        )
    day = value.date().isoformat()
    return f"{day} {time_text}" if shows_time and clock != time() else day
