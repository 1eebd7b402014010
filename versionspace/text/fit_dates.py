"""The pieces that write a date, a time or a period computed from one in an input."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from versionspace.text.anchors import counted
from versionspace.text.bundles import Fit, Options, Stage, Steps, grouped, only
from versionspace.text.fit_numbers import DASH
from versionspace.text.language import (
    Match,
    MoveMonth,
    ReadClock,
    ReadDate,
    ReadMonth,
    ReadTime,
    RoundTime,
    Shift,
    Step,
    TimeBucket,
    WriteDate,
    WritePeriod,
)
from versionspace.text.language.dates import DAY, FIELDS, HOUR, WEEK
from versionspace.text.language.moments import Moment
from versionspace.text.language.numerals import Direction
from versionspace.text.language.tokens import find
from versionspace.text.templates import TIME_FIELDS, Template, templates

_Priors = list[tuple[Step | None, float]]

_MAX_DATES = 4
_READINGS: _Priors = [(ReadDate("mdy"), 0.5), (ReadDate("dmy"), 0.4), (ReadDate("ymd"), 0.1)]
_DIRECTIONS: dict[Direction, float] = {"down": 1, "nearest": 0.8, "up": 0.4}
_PERIODS = {HOUR: 1, 30: 0.9, 15: 0.6, 2 * HOUR: 0.5, 10: 0.3, 5: 0.3, 20: 0.1}
_PERIODS |= {hours * HOUR: 0.1 for hours in (3, 4, 6, 8, 12)}
_ROUNDINGS: _Priors = [
    (RoundTime(minutes, direction), 0.04 * prior * share)
    for minutes, prior in (_PERIODS | {1: 0.5}).items()
    for direction, share in _DIRECTIONS.items()
    if minutes <= 2 * HOUR
]
_BUCKETS: _Priors = [
    (TimeBucket(minutes, origin, inclusive), prior * (0.05 if origin else 0.5) / rarity)
    for minutes, prior in _PERIODS.items()
    for origin in sorted({*range(0, minutes, HOUR), *(o for o in (15, 30) if o < minutes <= 120)})
    for inclusive, rarity in ((False, 1), (True, 3))
]
_WEEKS: _Priors = [(TimeBucket(WEEK, 0, True), 0.1), (TimeBucket(WEEK, 6 * DAY, True), 0.05)]
_CALENDAR: _Priors = [
    (RoundTime(WEEK, "down"), 0.01),
    (MoveMonth(0, "last"), 0.02),
    (MoveMonth(0, "first"), 0.02),
    *((MoveMonth(months, "same"), 0.004) for months in (1, -1, 3, 6, 12, -12)),
    (MoveMonth(1, "first"), 0.004),
    (MoveMonth(-1, "last"), 0.004),
]


class DateFitter:
    """Relates each input's dates and times to one output."""

    def __init__(self, output: str) -> None:
        self._output = output
        self._has_digits = any(map(str.isdigit, output))

    def fits(self, cell: str) -> Iterator[Fit]:
        for moment, source, source_prior in _sources(cell):
            for start, end, stages, prior in (*self._moments(moment), *self._periods(moment)):
                # Where the text was simply copied, nothing says that it is a date.
                idle = 0.1 if self._output[start:end] in cell else 1
                yield Fit(start, end, (*source, *stages), source_prior * prior * idle)

    def _moments(self, moment: Moment) -> Iterator[Fit]:
        for start, end, found in templates(moment, self._output):
            yield Fit(start, end, (_writers(found),))
        if self._has_digits:
            yield from self._rounded(moment) if "time" in moment.known else ()
            yield from self._shifted(moment)

    def _rounded(self, moment: Moment) -> Iterator[Fit]:
        # Rounding can pass midnight, so a date that stands with the time must follow it.
        names = FIELDS if self._shows("day") and self._shows("time") else TIME_FIELDS
        for rounded, steps in grouped(_ROUNDINGS, moment).items():
            prior = 0.2 if rounded == moment else 1
            for start, end, found in templates(rounded, self._output, names):
                if clocks := [each for each in found if "hour" in each.units]:
                    yield Fit(start, end, (steps, _writers(clocks)), prior)

    def _shifted(self, moment: Moment) -> Iterator[Fit]:
        for shifted, steps in grouped(self._shifts(moment), moment).items():
            if any(_agree(shifted, shown) for shown in self._readings):
                for start, end, found in templates(shifted, self._output):
                    if (start, end) in self._shown:
                        yield Fit(start, end, (steps, _writers(found)))

    def _shows(self, unit: str) -> bool:
        return any(unit in shown.known for shown in self._readings)

    @cached_property
    def _readings(self) -> list[Moment]:
        return [moment for readings in self._shown.values() for moment in readings]

    @cached_property
    def _shown(self) -> dict[tuple[int, int], list[Moment]]:
        """The readings of the dates and times that the output itself spells out."""
        return {
            (start, end): list(grouped(_READINGS, self._output[start:end]))
            for token in ("<date>", "<time>")
            for start, end in list(zip(*find(token, self._output), strict=True))[:_MAX_DATES]
        }

    def _shifts(self, moment: Moment) -> _Priors:
        shifts = dict(_CALENDAR if self._shows("day") else [])
        for shown in self._readings:
            days = (shown.at.date() - moment.at.date()).days
            if "day" in shown.known and 0 < abs(days) <= 366:
                shifts[Shift(days * DAY)] = 0.003 if abs(days) in (1, 7, 14, 30, 60, 90) else 0.0003
            minutes = (shown.at.hour - moment.at.hour) * HOUR + shown.at.minute - moment.at.minute
            minutes = (minutes + DAY // 2) % DAY - DAY // 2
            if "time" in shown.known and minutes and minutes % 30 == 0:
                shifts[Shift(minutes)] = 0.002
        return list(shifts.items())

    def _periods(self, moment: Moment) -> Iterator[Fit]:
        if not (self._has_digits and DASH.search(self._output)):
            return
        for buckets, names in ((_BUCKETS, TIME_FIELDS), (_WEEKS, tuple(FIELDS))):
            openings: dict[Moment, list[tuple[int, int, list[Template]]]] = {}
            for ends, steps in grouped(buckets, moment).items():
                if ends[0] not in openings:
                    openings[ends[0]] = list(templates(ends[0], self._output, names))
                for start, middle, found in openings[ends[0]]:
                    for end, writers in self._closings(ends[1], middle, found).items():
                        yield Fit(start, end, (steps, Options(writers)))

    def _closings(self, last: Moment, middle: int, openings: list[Template]) -> dict[int, _Priors]:
        """The end is written like the start, except that it alone may say AM or PM."""
        closings: dict[int, _Priors] = {}
        if dash := DASH.match(self._output, middle):
            for prior, opening, _, units in openings:
                if units[0] != "hour" and not {"day", "month"} <= set(units):
                    continue
                extras = ("{AM/PM}", " {AM/PM}", "{am/pm}", " {am/pm}") if "12" in opening else ()
                for closing in (WriteDate(opening + extra) for extra in ("", *extras)):
                    text = closing(last)
                    if text and self._output.startswith(text, dash.end()):
                        writer = WritePeriod(WriteDate(opening), dash[0], closing)
                        closings.setdefault(dash.end() + len(text), []).append((writer, prior))
        return closings


def _agree(moment: Moment, shown: Moment) -> bool:
    units = ("month", "day") if "day" in shown.known else ("hour", "minute")
    return all(getattr(moment.at, unit) == getattr(shown.at, unit) for unit in units)


def _writers(found: list[Template]) -> Steps:
    return Options((WriteDate(template.text), template.prior) for template in found)


def _sources(cell: str) -> Iterator[tuple[Moment, tuple[Stage, ...], float]]:
    places: _Priors = [(None, 0.5)]
    for token in ("<date>", "<time>"):
        total = len(find(token, cell).starts)
        for index in range(min(total, _MAX_DATES)):
            places += [(Match(token, i), 0.1 * share) for i, share in counted(index, total)]
    for text, place in grouped(places, cell).items():
        for moment, reading in grouped(_READINGS, text).items():
            read = only(ReadTime()) if moment.known == {"time"} else reading
            yield moment, (place, read), 0.05 if text.isdigit() else 1
    if len(cell) >= 3 and (clock := ReadClock()(cell)):
        yield clock, (only(ReadClock()),), 0.03
    if month := ReadMonth()(cell):
        yield month, (only(ReadMonth()),), 0.03
