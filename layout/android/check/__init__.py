"""What breaks in a layout between a small phone and a tablet."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from layout.android.check.causes import grouped
from layout.android.check.drawing import pictures_of
from layout.android.check.faults import diagnoses
from layout.android.check.survey import LayoutSurvey
from layout.android.read.usage import Usage
from layout.android.screen import LayoutLoader, Screen
from layout.base.errors import InputError
from layout.report.findings import EVERY_RULE, Checked, Finding, Rule, unread


def check(
    screen: Screen, *, pictures: bool = False, rules: Container[Rule] = EVERY_RULE
) -> list[Finding]:
    """Its findings in the order of their lines, without those that the file suppresses."""
    survey = LayoutSurvey(screen)
    return [
        replace(each.finding, pictures=pictures_of(survey, each)) if pictures else each.finding
        for each in grouped([each for each in diagnoses(survey) if each.finding.rule in rules])
    ]


def check_files(
    files: Sequence[Path],
    pictures: bool = False,
    rules: Container[Rule] = EVERY_RULE,
    named: Container[Path] = (),
) -> Iterator[Checked]:
    """A layout that its app does not use is left out, unless it is one of those `named`."""
    library = LayoutLoader()
    for file in files:
        try:
            screen = library.open(file)
            if file not in named and Usage(screen.document, screen.project).is_unused:
                yield Checked(file, is_unused=True)
                continue
            findings = check(screen, pictures=pictures, rules=rules)
            yield Checked(file, findings, screen.project.errors, screen.assumptions(screen.home))
        except InputError as error:
            yield unread(file, error)
