"""What breaks in a layout between a small phone and a tablet."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from layout.android.check.diagnosis import Diagnosis
from layout.android.check.drawing import pictures_of
from layout.android.check.survey import Survey
from layout.android.check.wording import SCROLL
from layout.android.screen import Library, Screen
from layout.base.errors import InputError
from layout.report.findings import Checked, Finding, Rule, unread

_OUT_OF_ROOM = (Rule.OFF_SCREEN, Rule.PROTRUSION, Rule.SQUEEZED, Rule.CLIPPED_TEXT, Rule.MARGIN)


def check(screen: Screen, *, pictures: bool = False) -> list[Finding]:
    """Its findings in the order of their lines, without those that the file suppresses."""
    survey = Survey(screen)
    return [
        replace(each.finding, pictures=pictures_of(survey, each)) if pictures else each.finding
        for each in _grouped(survey.diagnoses())
    ]


def check_files(files: Sequence[Path], pictures: bool = False) -> Iterator[Checked]:
    library = Library()
    for file in files:
        try:
            screen = library.open(file)
            findings = check(screen, pictures=pictures)
            yield Checked(file, findings, screen.project.errors, screen.assumptions(screen.home))
        except InputError as error:
            yield unread(file, error)


def _grouped(diagnoses: list[Diagnosis]) -> list[Diagnosis]:
    """One for each cause: a view that runs out of room does so in stages."""

    def gravity(each: Diagnosis) -> tuple[int, int]:
        return list(Rule).index(each.symptom.rule), -sum(map(len, each.finding.widths))

    kept: dict[object, Diagnosis] = {}
    more: dict[object, dict[str, None]] = defaultdict(dict)
    for each in sorted(diagnoses, key=gravity):
        rule, view, axis, _ = each.symptom
        cause: object = each.symptom
        if rule in _OUT_OF_ROOM and each.finding.fix == SCROLL:
            cause = "too tall"
        elif rule in _OUT_OF_ROOM:
            cause = view, axis
        if kept.setdefault(cause, each).symptom.view != view:
            more[cause][view] = None
    for cause, views in more.items():
        finding = kept[cause].finding
        message = f"{finding.message}, and there is no room for {', '.join(views)} either"
        kept[cause] = kept[cause]._replace(finding=replace(finding, message=message))
    return sorted(kept.values(), key=lambda each: (each.finding.path, each.finding.line))
