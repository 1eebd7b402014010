"""What a check finds, whatever kind of file it looked at. Lengths are dp, or CSS px."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Literal, NamedTuple

from layout.base.errors import InputError
from layout.base.geometry import Box, Size
from layout.base.words import counted


class Rule(StrEnum):
    """The gravest first."""

    OFF_SCREEN = "off-screen"
    PROTRUSION = "protrusion"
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

    @property
    def level(self) -> Literal["error", "warning"]:
        return "warning" if self in _WARNINGS else "error"

    @property
    def summary(self) -> str:
        return _SUMMARIES[self]


_WARNINGS = (Rule.CENTRING, Rule.MARGIN, Rule.RATIO, Rule.NOT_MIRRORED, Rule.MISSING_RESOURCE)
_SUMMARIES = {
    Rule.OFF_SCREEN: "A view runs off the screen.",
    Rule.PROTRUSION: "A view reaches out of its container.",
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


class Lettering(NamedTuple):
    lines: tuple[str, ...]
    box: Box
    """What the lines take up."""
    size: float


class Shape(NamedTuple):
    name: str
    box: Box
    role: Literal["container", "view", "culprit"]
    lettering: Lettering | None = None


class Picture(NamedTuple):
    """A screen, as a screenshot or a wireframe, or as shapes over a screenshot."""

    caption: str
    size: Size
    shapes: Sequence[Shape] = ()
    png: bytes | None = None


@dataclass(frozen=True)
class Finding:
    rule: Rule
    path: Path
    line: int
    view: str
    message: str
    fix: str
    device: Size
    """One on which it shows."""
    settings: tuple[str, ...] = ()
    """What else it takes, such as `RTL` or `text 30% larger`."""
    widths: tuple[range, ...] = ()
    """All at which it shows with those settings. Empty if the width makes no difference."""
    starts_at: int | None = None
    """The failing width that is next to a sound one, if any is sound."""
    unit: str = "dp"
    assumptions: tuple[str, ...] = ()
    """Guesses about the views involved. It holds for other values of them too."""
    pictures: Sequence[Picture] = ()

    @property
    def is_fault(self) -> bool:
        """A missing resource limits what can be checked, and is no fault of the layout."""
        return self.rule != Rule.MISSING_RESOURCE

    @property
    def where(self) -> str:
        settings = "".join(f", {setting}" for setting in self.settings)
        if not self.widths:
            return f"On every device{settings}"
        runs = (f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in self.widths)
        example = "x".join(map(str, self.device))
        return f"At {' and '.join(runs)} {self.unit} wide{settings}; see it at {example}"


class Checked(NamedTuple):
    """The outcome for one file."""

    path: Path
    findings: Sequence[Finding] = ()
    errors: Sequence[InputError] = ()
    """Why it, or a file that it needs, could not be read."""
    assumptions: Sequence[str] = ()
    """Each with its file and line."""
    was_read: bool = True


def unread(path: Path, error: InputError) -> Checked:
    return Checked(path, errors=[error], was_read=False)


def findings_in(results: Sequence[Checked]) -> list[Finding]:
    """Each once: a file that others include is checked through them too."""
    listed = [(result.path, finding) for result in results for finding in result.findings]
    own = {(each.path.resolve(), each.line) for path, each in listed if each.path == path}
    found = {
        (each.path.resolve(), each.line, each.rule, each.message): each
        for path, each in listed
        if each.path == path or not each.is_fault or (each.path.resolve(), each.line) not in own
    }
    return sorted(found.values(), key=lambda finding: (finding.path, finding.line))


def errors_in(results: Sequence[Checked]) -> list[InputError]:
    return list({str(error): error for result in results for error in result.errors}.values())


def summary(results: Sequence[Checked]) -> str:
    levels = [finding.rule.level for finding in findings_in(results)]
    counts = (counted(levels.count(level), level) for level in ("error", "warning"))
    errors = errors_in(results)
    checked = sum(1 for result in results if result.was_read)
    sentences = []
    if checked or not errors:
        found = " and ".join(counts) if levels else "No findings"
        sentences.append(f"{found} in {counted(checked, 'file')}.")
    if errors:
        sentences.append(f"{counted(len(errors), 'file')} could not be read.")
    return " ".join(sentences)
