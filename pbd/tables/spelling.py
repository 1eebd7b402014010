"""Dates and decimal numbers are respelled as the demonstrations had them, a column at a time."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal

from pbd.base import InputError
from pbd.controls.meanings import DECIMAL, DateStyle, date_readings, without_currency
from pbd.tables.cells import Cell

DateOrder = Literal["dmy", "mdy"]

_DAY_NUMBER = re.compile(r"[2-7]\d{4}")
_EXPONENT = re.compile(r"-?\d[.,]\d{1,15}E[-+]\d\d")
_OF_BIRTH = re.compile(r"birth|born|\bdob\b|geb(urt|\.)|naiss|nacim|nascita", re.IGNORECASE)
_YEARS_AHEAD = 20
"""How far in the future a year of two digits may lie."""


def respelled(
    column: str, cells: Sequence[str], shown: Sequence[str], order: DateOrder | None = None
) -> list[str]:
    """The cells, spelled like the values `shown`. Without those, as ISO dates and decimal points.

    The column must be wholly dates or wholly numbers. Where `shown` are, mostly is enough, so that
    one “to be agreed” does not change how all the other rows are entered.
    """
    shown = [each for each in shown if each]
    if shown:
        _refuse_mangled(column, cells, shown)
    cells = [_without_exponent(cell) or cell for cell in cells]
    if all(_decimal_marks([each]) for each in shown):
        cells = [bare if _decimal_marks([bare := without_currency(c)]) else c for c in cells]
    filled = [cell for cell in cells if cell and not Cell(cell).is_error]

    def of_kind(is_one: Callable[[str], object]) -> list[str]:
        found = list(filter(is_one, filled)) if all(map(is_one, shown)) else []
        is_enough = 2 * len(found) >= len(filled) if shown else len(found) == len(filled)
        return list(dict.fromkeys(found)) if is_enough else []

    if old := of_kind(date_readings):
        new = _dates(column, old, shown, order)
    else:
        old = of_kind(lambda text: _decimal_marks([text]))
        new = _numbers(column, old, shown)
    changes = dict(zip(old, new, strict=True))
    return [changes.get(cell, cell) for cell in cells]


def _refuse_mangled(column: str, cells: Sequence[str], shown: Sequence[str]) -> None:
    """What a spreadsheet has made of a date or a long number must not be entered as it stands."""
    wants_dates, wants_exponents = (
        all(map(date_readings, shown)),
        any(map(_EXPONENT.fullmatch, shown)),
    )
    for cell in cells:
        if wants_dates and _DAY_NUMBER.fullmatch(cell):
            raise InputError(
                f"the column “{column}” has the number {cell} for a date. Format it as dates."
            )
        if _EXPONENT.fullmatch(cell) and not wants_exponents and not _without_exponent(cell):
            raise InputError(
                f"in the column “{column}”, {cell} may have lost digits. Format the column as "
                "text, and enter it again."
            )


def _without_exponent(cell: str) -> str | None:
    """None unless it has one, and all of its digits are known."""
    if not _EXPONENT.fullmatch(cell):
        return None
    number = Decimal(cell.replace(",", "."))
    plain = f"{number:f}".replace(".", "," if "," in cell else ".")
    return plain if int(number.as_tuple().exponent) <= 0 else None


def _numbers(column: str, cells: list[str], shown: Sequence[str]) -> list[str]:
    marks, wanted = _decimal_marks(cells), _decimal_marks(shown)
    fractional = [cell for cell in cells if not cell.lstrip("+-").isdigit()]
    if not (marks and wanted and fractional) or _may_be_codes(fractional, marks, shown):
        return cells
    if len(marks) > 1:
        has_same_marks = {",", "."} & set("".join(cells)) <= set("".join(shown))
        if shown and len(wanted) > 1 and has_same_marks:
            return cells  # Spelled just as in the demonstrations, whatever it means.
        raise InputError(
            f"in the column “{column}”, {fractional[0]} may be a thousand times larger or smaller. "
            "Save the column without thousands separators, or as .xlsx."
        )
    shown_in_groups = any(each.count(",") + each.count(".") > 1 for each in shown)
    if marks == wanted[:1] and shown_in_groups:
        return cells
    return [re.sub(rf"[^-+\d{marks[0]}]", "", cell).replace(marks[0], wanted[0]) for cell in cells]


def _may_be_codes(cells: Sequence[str], marks: Sequence[str], shown: Sequence[str]) -> bool:
    """Dots or spaces also group addresses and phone numbers, such as 192.168.100.101."""
    if any(re.search(r",|^\d+\.\d+$", cell) for cell in cells) or marks == ["."]:
        return False
    return not {re.sub(r"\D", "", cell) for cell in cells} & set(shown)


def _decimal_marks(texts: Sequence[str]) -> list[str]:
    return [mark for mark, pattern in DECIMAL.items() if all(map(pattern.fullmatch, texts))]


def _order(texts: Iterable[str], stated: DateOrder | None) -> list[str]:
    """The orders that suit all the texts. One is enough if they all read the same either way."""
    readings = [each for each in map(date_readings, texts) if "" not in each]
    orders = [order for order in ("dmy", "mdy") if all(order in each for each in readings)]
    if stated in orders:
        return [stated]
    agree = len(orders) == 2 and all(each["dmy"][0] == each["mdy"][0] for each in readings)
    return orders[:1] if agree else orders


def _dates(
    column: str, cells: Sequence[str], shown: Sequence[str], stated: DateOrder | None
) -> list[str]:
    orders = _order(cells, stated)
    if not orders:
        raise InputError(
            f"the column “{column}” mixes day-first and month-first dates. Correct it."
        )
    unclear = (
        t for t in [*cells, *shown] if len({day for day, _ in date_readings(t).values()}) > 1
    )
    targets = _order(shown, stated) or orders
    # Where the demonstrations leave their order open, it is that of the column, if it has one.
    numeric = any("" not in date_readings(cell) for cell in cells)
    if len(targets) > 1 and numeric:
        targets = orders
    if len(orders) > 1 or len(targets) > 1:
        raise InputError(
            f"for the column “{column}”, the date {next(unclear)} is ambiguous: its day may come "
            "first, or its month. Give --date-order dmy or --date-order mdy."
        )

    def read(text: str, order: str) -> tuple[date, DateStyle]:
        readings = date_readings(text)
        return readings.get("") or readings.get(order) or next(iter(readings.values()))

    styles = [read(each, targets[0])[1] for each in shown] or [DateStyle("%Y-%m-%d")]
    style = min(styles, key=lambda each: each.padded)
    known = [read(each, targets[0]) for each in shown]
    found = [read(cell, orders[0]) for cell in cells]
    latest = _latest_day(column, [*known, *found])
    return [style.write(_in_century(*each, latest)) for each in found]


def _latest_day(column: str, dates: Sequence[tuple[date, DateStyle]]) -> date:
    """A column of births, or one that reaches decades back, has no day in the future."""
    today = date.today()
    horizon = date(today.year + _YEARS_AHEAD, 12, 31)
    earliest = min(_in_century(*each, horizon) for each in dates)
    is_past = _OF_BIRTH.search(column) or earliest.year < today.year - _YEARS_AHEAD
    return today if is_past else horizon


def _in_century(day: date, style: DateStyle, latest: date) -> date:
    if "%y" not in style.pattern:
        return day
    recent = day.replace(year=2000 + day.year % 100)
    return recent if recent <= latest else recent.replace(year=recent.year - 100)
