"""A finding with what it takes to see it again, and how a file says that it knows of one."""

from __future__ import annotations

from typing import NamedTuple

from layout.android.config import Config
from layout.android.document import Element
from layout.report.findings import Finding, Rule

OF_ROOM = (Rule.OFF_SCREEN, Rule.PROTRUSION, Rule.OVERLAP, Rule.SQUEEZED, Rule.CLIPPED_TEXT)

# A file that has silenced Android Lint has said the same to us.
_LINT_NAMES = {
    Rule.NOT_MIRRORED: "rtlhardcoded",
    Rule.MIXED_DIRECTION: "rtlhardcoded",
    Rule.MISSING_CONSTRAINT: "missingconstraints",
    Rule.EDITOR_POSITION: "missingconstraints",
    Rule.UNKNOWN_ANCHOR: "notsibling",
    Rule.OVERLAP: "relativeoverlap",
}


class Symptom(NamedTuple):
    """What is wrong, in terms that stay the same on every device and after an edit."""

    rule: Rule
    view: str
    axis: int = 0
    other: str = ""

    @property
    def views(self) -> list[str]:
        about_two = self.rule in (Rule.OVERLAP, Rule.ORDER, Rule.CYCLE)
        return [self.view, *self.other.split(",") * about_two]


class Diagnosis(NamedTuple):
    symptom: Symptom
    device: Config
    finding: Finding
    causes: frozenset[object]


def suppressed(rule: Rule, element: Element) -> bool:
    """By `tools:ignore`, on the element or on one around it."""
    name = rule.replace("-", "")
    accepted = {"all", name, f"pbd{name}", _LINT_NAMES.get(rule)}
    holder: Element | None = element.document.root
    while holder:
        listed = holder.attributes.get("tools:ignore", "").lower().replace("-", "").split(",")
        if accepted & set(map(str.strip, listed)):
            return True
        holder = next((c for c in holder.children if c.start <= element.start < c.end), None)
    return False
