"""Finding the templates that write a given moment as part of an output."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from versionspace.text.language.dates import FIELDS
from versionspace.text.language.moments import Moment
from versionspace.text.overlaps import word_edges

TIME_FIELDS = tuple(name for name, field in FIELDS.items() if "time" in field.needs)

_BEAM = 12
"""11/11/11 11:11:11 has thousands of readings. Keep the best so many for each stretch."""
_MAX_STARTS = 40

_PRIORS = {
    **dict.fromkeys(["year", "month name", "short month", "weekday", "short weekday"], 0.8),
    **dict.fromkeys(["0minute", "0second", "AM/PM", "am/pm", "ordinal day"], 0.8),
    **dict.fromkeys(["month", "day", "hour", "hour12"], 0.5),
    **dict.fromkeys(["0month", "0day", "0hour"], 0.45),
    **dict.fromkeys(["short year", "0hour12", "a.m./p.m.", "0millisecond"], 0.2),
    **dict.fromkeys(["minute", "second", "A/P", "a/p", "weekday number", "week of month"], 0.02),
    **dict.fromkeys(["quarter", "week", "0week", "day of year", "0day of year"], 0.03),
}
_OTHER_PRIOR = 0.1
_ANNOUNCED = {"quarter": r"q(uarter|tr)?\W?\Z", "week": r"w(eek|k)?\W?\Z"}
_USUALLY_NEXT = {
    "year": {"month", "hour", "quarter", "week"},
    "month": {"day", "year"},
    "day": {"month", "year", "hour", "weekday"},
    "weekday": {"month", "day", "year", "hour"},
    "quarter": {"year"},
    "week": {"year"},
    "hour": {"minute", "meridiem"},
    "minute": {"second", "meridiem"},
    "second": {"meridiem", "millisecond"},
}
_SEPARATOR = re.compile(r" at | of |[Th\u5e74\u6708]|[^\w{}]{1,3}[QW]?|_")


class Template(NamedTuple):
    prior: float
    text: str
    names: tuple[str, ...]
    units: tuple[str, ...]


def templates(
    moment: Moment, output: str, names: Iterable[str] = FIELDS
) -> Iterator[tuple[int, int, list[Template]]]:
    """Each stretch of whole words in the output that some templates write, and those templates."""
    texts: dict[str, list[tuple[str, str]]] = {}
    for name in names:
        if FIELDS[name].needs <= moment.known and (text := FIELDS[name].write(moment.at)) in output:
            texts.setdefault(text[0], []).append((name, text))
    cuts = word_edges(output)
    for start in [cut for cut in cuts[:-1] if output[cut] in texts][:_MAX_STARTS]:
        growing = {start: [Template(1, "", (), ())]}
        while growing:
            place = min(growing)
            best = sorted(growing.pop(place), reverse=True)[:_BEAM]
            if place > start and place in cuts:
                finished = [each._replace(prior=each.prior * _sense(each)) for each in best]
                yield start, place, finished
            gap = _SEPARATOR.match(output, place) if place > start else None
            for separator in ("", gap[0]) if gap else ("",):
                at = place + len(separator)
                for name, text in texts.get(output[at : at + 1], ()):
                    if output.startswith(text, at):
                        longer = _extended(best, separator, name, output[:at], at not in cuts)
                        growing.setdefault(at + len(text), []).extend(longer)
            growing = {end: partial for end, partial in growing.items() if partial}


def _extended(
    shorter: list[Template], separator: str, name: str, before: str, joined: bool
) -> Iterator[Template]:
    unit, field_prior = FIELDS[name].unit, _PRIORS.get(name, _OTHER_PRIOR)
    if unit in _ANNOUNCED and "of" not in name and re.search(_ANNOUNCED[unit], before[-9:], re.I):
        field_prior = 0.8
    if joined and not _has_fixed_width(name):
        return  # Its digits could not be told from those before them.
    for prior, text, names, units in shorter:
        if unit not in units:
            usual = not units or unit in _USUALLY_NEXT.get(units[-1], ())
            if joined and not _has_fixed_width(names[-1]):
                usual = False
            prior *= field_prior * (1 if usual else 0.1)
            yield Template(prior, f"{text}{separator}{{{name}}}", (*names, name), (*units, unit))


def _has_fixed_width(name: str) -> bool:
    return name.startswith("0") or FIELDS[name].unit == "year"


def _sense(template: Template) -> float:
    """Lowers the prior of combinations that people seldom write."""
    names, units = set(template.names), set(template.units)
    twelve_hours = bool(names & {"hour12", "0hour12"})
    oddities = [
        "hour" in units and twelve_hours != ("meridiem" in units),
        names >= {"month", "0day"} or names >= {"0month", "day"},
        names >= {"0month", "hour"},
        template.names[:2] == ("year", "month") and "-" in template.text,
        bool(units & {"minute", "second", "millisecond"}) and "hour" not in units,
        len(names) == 1 and not units & {"weekday", "quarter", "week", "month", "year"},
    ]
    return 0.15 ** sum(oddities)
