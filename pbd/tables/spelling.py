"""Dates and decimal numbers are respelled as the demonstrations had them, a column at a time."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Literal, NamedTuple

from layout import InputError

DateOrder = Literal["dmy", "mdy"]

_NUMERIC_DATE = re.compile(r"(\d{1,4})([-/.])(\d{1,2})\2(\d{2}|\d{4}|\d)(?:[ T]00:00(?::00)?)?")
_SPELLED_DATES = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y", "%d-%b-%y")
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

    Only a column that is wholly dates or wholly numbers is touched.
    """
    filled, shown = [cell for cell in cells if cell], [each for each in shown if each]
    if filled and all(map(_readings, filled)) and all(map(_readings, shown)):
        return _dates(column, cells, shown, order)
    marks, wanted = _decimal_marks(filled), _decimal_marks(shown)
    if not marks or not wanted or all(re.fullmatch(r"[-+]?\d+", cell) for cell in filled):
        return list(cells)
    if len(marks) > 1:
        example = next(cell for cell in filled if not cell.lstrip("+-").isdigit())
        if (
            len(wanted) > 1
            and shown
            and all(set(cell) & {",", "."} <= set("".join(shown)) for cell in filled)
        ):
            return list(cells)  # Spelled just as in the demonstrations, whatever it means.
        raise InputError(
            f"in the column “{column}”, {example} may be a thousand times larger or smaller. "
            "Save the column without thousands separators, or as .xlsx."
        )
    mark = wanted[0]
    if marks == [mark] and any(
        re.search(r"\d\D\d{3}\D", each + "x") and each.count(",") + each.count(".") > 1
        for each in shown
    ):
        return list(cells)
    return [re.sub(rf"[^-+\d{marks[0]}]", "", cell).replace(marks[0], mark) for cell in cells]


def _decimal_marks(texts: Sequence[str]) -> list[str]:
    return [mark for mark, pattern in _DECIMAL.items() if all(map(pattern.fullmatch, texts))]


def _readings(text: str) -> dict[str, tuple[date, _Style]]:
    """By the order of its parts, or "" if that is plain from the text: the date, and its style."""
    patterns = (
        dict.fromkeys(_SPELLED_DATES, "")
        if re.fullmatch(r"[\w ,-]{8,20}", text) and re.search(r"\d\d$", text)
        else {}
    )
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
    filled = [cell for cell in cells if cell]
    orders = _order(filled, stated)
    if not orders:
        raise InputError(
            f"the column “{column}” mixes day-first and month-first dates. Correct it."
        )
    unclear = (t for t in [*filled, *shown] if len({day for day, _ in _readings(t).values()}) > 1)
    targets = _order(shown, stated) or orders
    # Where the demonstrations leave their order open, it is that of the column, if it has one.
    numeric = any("" not in _readings(cell) for cell in filled)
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
    return [cell and style.write(read(cell, orders[0])[0]) for cell in cells]
