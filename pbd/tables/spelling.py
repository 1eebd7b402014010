"""Dates and decimal numbers are respelled as the demonstrations had them, a column at a time."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from layout import InputError

DateOrder = Literal["dmy", "mdy"]

_NUMERIC_DATE = re.compile(r"(\d{1,4})([-/.])(\d{1,2})\2(\d{2}|\d{4}|\d)(?:[ T]00:00(?::00)?)?")
_SPELLED_DATES = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y", "%d-%b-%y")
_DAY_NUMBER = re.compile(r"[2-7]\d{4}")
_EXPONENT = re.compile(r"-?\d[.,]\d{1,15}E[-+]\d\d")
_DECIMAL = {
    ".": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?"),
    ",": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}([. \xa0\u202f]\d{3})+)(,\d+)?"),
}


class _Style(NamedTuple):
    pattern: str
    padded: bool = True

    def write(self, day: date) -> str:
        text = day.strftime(self.pattern)
        return text if self.padded else re.sub(r"(?<!\d)0(?=\d[-/. ,])", "", text)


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
    filled = [cell for cell in cells if cell]

    def of_kind(is_one: Callable[[str], object]) -> list[str]:
        found = list(filter(is_one, filled)) if all(map(is_one, shown)) else []
        is_enough = 2 * len(found) >= len(filled) if shown else len(found) == len(filled)
        return list(dict.fromkeys(found)) if is_enough else []

    if old := of_kind(_readings):
        new = _dates(column, old, shown, order)
    else:
        old = of_kind(lambda text: _decimal_marks([text]))
        new = _numbers(column, old, shown)
    changes = dict(zip(old, new, strict=True))
    return [changes.get(cell, cell) for cell in cells]


def _refuse_mangled(column: str, cells: Sequence[str], shown: Sequence[str]) -> None:
    """What a spreadsheet has made of a date or a long number must not be entered as it stands."""
    wants_dates, wants_exponents = all(map(_readings, shown)), any(map(_EXPONENT.fullmatch, shown))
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
    if not (marks and wanted and fractional):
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


def _decimal_marks(texts: Sequence[str]) -> list[str]:
    return [mark for mark, pattern in _DECIMAL.items() if all(map(pattern.fullmatch, texts))]


@lru_cache(maxsize=1 << 12)
def _readings(text: str) -> dict[str, tuple[date, _Style]]:
    """By the order of its parts, or "" if that is plain from the text: the date, and its style."""
    may_be_spelled = re.fullmatch(r"[\w ,-]{6,18}\d\d", text)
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
    found: dict[str, tuple[date, _Style]] = {}
    for pattern, order in patterns.items():
        try:
            day = datetime.strptime(text, pattern).date()
        except ValueError:
            continue
        found.setdefault(order, (day, _Style(pattern, not re.search(r"(?<!\d)\d(?!\d)", text))))
    return found


def _order(texts: Iterable[str], stated: DateOrder | None) -> list[str]:
    """The orders that suit all the texts. One is enough if they all read the same either way."""
    readings = [each for each in map(_readings, texts) if "" not in each]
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
    unclear = (t for t in [*cells, *shown] if len({day for day, _ in _readings(t).values()}) > 1)
    targets = _order(shown, stated) or orders
    # Where the demonstrations leave their order open, it is that of the column, if it has one.
    numeric = any("" not in _readings(cell) for cell in cells)
    if len(targets) > 1 and numeric:
        targets = orders
    if len(orders) > 1 or len(targets) > 1:
        raise InputError(
            f"for the column “{column}”, the date {next(unclear)} is ambiguous: its day may come "
            "first, or its month. Give --date-order dmy or --date-order mdy."
        )

    def read(text: str, order: str) -> tuple[date, _Style]:
        readings = _readings(text)
        return readings.get("") or readings.get(order) or next(iter(readings.values()))

    styles = [read(each, targets[0])[1] for each in shown] or [_Style("%Y-%m-%d")]
    style = min(styles, key=lambda each: each.padded)
    return [style.write(read(cell, orders[0])[0]) for cell in cells]
