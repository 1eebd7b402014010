"""What `check` reports, and how a file says that it knows."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from layout.android.config import Config
from layout.android.document import Element


class Rule(StrEnum):
    OFF_SCREEN = "off-screen"
    OVERLAP = "overlap"
    SQUEEZED = "squeezed"
    CLIPPED_TEXT = "clipped-text"
    ORDER = "order"
    CENTRING = "centring"
    MARGIN = "margin"
    RATIO = "ratio"
    NOT_MIRRORED = "not-mirrored"
    MIXED_DIRECTION = "mixed-direction"
    MISSING_CONSTRAINT = "missing-constraint"
    EDITOR_POSITION = "editor-position"
    UNKNOWN_ANCHOR = "unknown-anchor"
    CYCLE = "cycle"
    MISSING_RESOURCE = "missing-resource"


SUMMARIES = {
    Rule.OFF_SCREEN: "A view is cut off by the screen or by its container.",
    Rule.OVERLAP: "Two views that are apart on some devices run into each other.",
    Rule.SQUEEZED: "A view is left with little or no room.",
    Rule.CLIPPED_TEXT: "Text does not fit its view, and nothing shows that there is more.",
    Rule.ORDER: "Two views change places.",
    Rule.CENTRING: "A margin centres a view at one size only.",
    Rule.MARGIN: "A view loses the margin that it has on a usual phone.",
    Rule.RATIO: "A picture has a usual aspect ratio at one width only.",
    Rule.NOT_MIRRORED: "Left and right attributes keep a view from mirroring in RTL.",
    Rule.MIXED_DIRECTION: "A view mixes left or right anchors with start or end ones.",
    Rule.MISSING_CONSTRAINT: "A view in a ConstraintLayout has no constraint on one axis.",
    Rule.EDITOR_POSITION: "A view is placed only in the editor.",
    Rule.UNKNOWN_ANCHOR: "A view is anchored to an id that is not its sibling's.",
    Rule.CYCLE: "Views are anchored to each other in a circle.",
    Rule.MISSING_RESOURCE: "A resource that affects the layout is not defined.",
}
_WARNINGS = (Rule.CENTRING, Rule.MARGIN, Rule.RATIO, Rule.NOT_MIRRORED, Rule.MISSING_RESOURCE)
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


@dataclass(frozen=True)
class Finding:
    symptom: Symptom
    path: Path
    line: int
    message: str
    fix: str
    device: Config
    """One on which it shows."""
    layout: Path
    """The file that was checked, which may only include `path`."""
    widths: tuple[range, ...] = ()
    """In dp, with the device's orientation and settings. Empty if the width makes no difference."""
    starts_at: int | None = None
    """The failing width that is next to a sound one."""

    @property
    def rule(self) -> Rule:
        return self.symptom.rule

    @property
    def level(self) -> str:
        return level_of(self.rule)

    @property
    def where(self) -> str:
        if not self.widths:
            return "on every device" + " in RTL" * self.device.rtl
        runs = (f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in self.widths)
        turned = ", in landscape" * (self.device.width > self.device.height)
        return f"at {' and '.join(runs)} dp wide{turned}, such as {self.device}"


def level_of(rule: Rule) -> str:
    return "warning" if rule in _WARNINGS else "error"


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
