"""What a check finds, whatever kind of file it looked at. Lengths are dp, or CSS px."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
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
        return _TEXTS[self][0]

    @property
    def help(self) -> str:
        """What usually mends it."""
        return _TEXTS[self][1]


EVERY_RULE = frozenset(Rule)

_WARNINGS = (Rule.CENTRING, Rule.MARGIN, Rule.RATIO, Rule.NOT_MIRRORED, Rule.MISSING_RESOURCE)
_TEXTS = {
    Rule.OFF_SCREEN: (
        "A view runs off the screen.",
        "Hold it on both sides and let it shrink, in place of a fixed width or a large margin. "
        "Let content that is too tall scroll.",
    ),
    Rule.PROTRUSION: (
        "A view reaches out of its container.",
        "Let the container grow with its contents, or let the widest view in it give way.",
    ),
    Rule.OVERLAP: (
        "Two views that are apart on some devices run into each other.",
        "Anchor one to the facing edge of the other, and let it shrink or wrap.",
    ),
    Rule.SQUEEZED: (
        "A view is left with little or no room.",
        "A view before it takes all the room. Give that one a width of 0dp and a weight.",
    ),
    Rule.CLIPPED_TEXT: (
        "Text does not fit its view, and nothing shows that there is more.",
        "Use wrap_content with a minHeight in place of a fixed height. Where the lines are "
        "limited, add an ellipsis.",
    ),
    Rule.ORDER: (
        "Two views change places.",
        "They are held from opposite edges. Anchor the second to the end of the first.",
    ),
    Rule.CENTRING: (
        "A margin centres a view at one size only.",
        "Centre it with constraints or gravity, and drop the margin.",
    ),
    Rule.MARGIN: (
        "A view loses the margin that it has on a usual phone.",
        "Stretch it between its margins, with a maximum width if it needs one.",
    ),
    Rule.RATIO: (
        "A picture has a usual aspect ratio at one width only.",
        "In a ConstraintLayout, use a height of 0dp and layout_constraintDimensionRatio.",
    ),
    Rule.NOT_MIRRORED: (
        "Left and right attributes keep a view from mirroring in RTL.",
        "Use start and end in place of left and right, also in the views that are anchored to it.",
    ),
    Rule.MIXED_DIRECTION: (
        "A view mixes left or right anchors with start or end ones.",
        "ConstraintLayout then ignores the left and right ones. Use start and end throughout.",
    ),
    Rule.MISSING_CONSTRAINT: (
        "A view in a ConstraintLayout has no constraint on one axis.",
        "It sits at the top or the left, and its margins are ignored. Anchor it on that axis.",
    ),
    Rule.EDITOR_POSITION: (
        "A view is placed only in the editor.",
        "layout_editor_absoluteX and Y have no effect at run time. Add a constraint and a margin.",
    ),
    Rule.UNKNOWN_ANCHOR: (
        "A view is anchored to an id that is not its sibling's.",
        "Android ignores the anchor. Name a view in the same container, or remove it.",
    ),
    Rule.CYCLE: (
        "Views are anchored to each other in a circle.",
        "Anchor one of them to the parent, or to a view outside the circle.",
    ),
    Rule.MISSING_RESOURCE: (
        "A resource that affects the layout is not defined.",
        "Its value had to be guessed. Define it, or check the file in its whole project.",
    ),
}


class DrawnText(NamedTuple):
    lines: tuple[str, ...]
    box: Box
    """What the lines take up."""
    size: float


class Shape(NamedTuple):
    name: str
    box: Box
    role: Literal["container", "view", "culprit"]
    text: DrawnText | None = None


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
    included_by: tuple[tuple[Path, int], ...] = ()
    """The files and lines that include its file."""
    other_lines: tuple[int, ...] = ()
    """Of the other views in its file that have the same cause."""
    shared_cause: str | None = None
    """What other files may have too, such as a style. It is reported once."""

    @property
    def is_fault(self) -> bool:
        """A missing resource limits what can be checked, and is no fault of the layout."""
        return self.rule != Rule.MISSING_RESOURCE

    @property
    def inclusion(self) -> str:
        """Empty if nothing includes its file."""
        hosts = [f"{path}:{line}" for path, line in self.included_by]
        more = f" and {len(hosts) - 3} more" * (len(hosts) > 3)
        return f"Included by {', '.join(hosts[:3])}{more}." * bool(hosts)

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
    is_unused: bool = False
    """Whether it was left out because nothing in its app uses it."""


def chosen_rules(select: Sequence[str], ignore: Sequence[str]) -> frozenset[Rule]:
    """Each of these is a rule's name, or several with commas between them."""

    def named(lists: Sequence[str]) -> set[Rule]:
        names = {name for each in lists for name in each.lower().replace(",", " ").split()}
        if unknown := sorted(names - EVERY_RULE):
            raise InputError(f"{unknown[0]!r} is not a rule. Give one of {', '.join(Rule)}.")
        return set(map(Rule, names))

    return frozenset((named(select) or EVERY_RULE) - named(ignore))


def unread(path: Path, error: InputError) -> Checked:
    return Checked(path, errors=[error], was_read=False)


def findings_in(results: Sequence[Checked]) -> list[Finding]:
    """Each cause once: a file that others include is checked through them too."""
    listed = [(result.path, each) for result in results for each in result.findings]
    covered = {
        (each.path.resolve(), line)
        for path, each in listed
        if each.path == path and each.is_fault
        for line in (each.line, *each.other_lines)
    }
    found: dict[object, Finding] = {}
    for path, each in listed:
        place = each.path.resolve(), each.line
        if each.path == path or place not in covered or not each.is_fault:
            key = each.shared_cause or (place, each.rule, each.path == path and each.message)
            first = found.get(key, each)
            hosts = each.included_by if first.path == each.path else ()
            found[key] = replace(first, included_by=(*dict.fromkeys(first.included_by + hosts),))
    return sorted(found.values(), key=lambda finding: (finding.path, finding.line))


def errors_in(results: Sequence[Checked]) -> list[InputError]:
    return list({str(error): error for result in results for error in result.errors}.values())


def summary(results: Sequence[Checked]) -> str:
    levels = [finding.rule.level for finding in findings_in(results)]
    counts = (counted(levels.count(level), level) for level in ("error", "warning"))
    errors = errors_in(results)
    checked = sum(1 for result in results if result.was_read and not result.is_unused)
    sentences = []
    if checked or not errors:
        found = " and ".join(counts) if levels else "No findings"
        sentences.append(f"{found} in {counted(checked, 'file')}.")
    if unused := sum(result.is_unused for result in results):
        sentences.append(f"Left out {counted(unused, 'layout')} that nothing uses.")
    if errors:
        sentences.append(f"{counted(len(errors), 'file')} could not be read.")
    return " ".join(sentences)
