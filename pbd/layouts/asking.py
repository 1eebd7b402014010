"""The words in which a person is offered settings and suggestions."""

from __future__ import annotations

from collections import Counter

from layout import Design
from layout.changes import AnySetting, Fit, Keep, Position, Rearrange, Reorder, Show
from layout.tree.parts import view_of
from pbd.layouts.rules import Behaviour
from pbd.layouts.steps import Suggestion
from pbd.layouts.traits import plural

PLAIN_SETTINGS: dict[str, dict[str, AnySetting]] = {
    "Arrange": {
        "Stack": Rearrange("stack"),
        "Stack and centre": Rearrange("centre"),
        "Side by side": Rearrange("row"),
        **{f"{count} columns": Rearrange("columns", count) for count in range(2, 7)},
        "Wrap": Rearrange("wrap"),
        "Scroll sideways": Rearrange("scroll"),
        "Put into a menu": Rearrange("menu"),
        "Take out of its menu": Rearrange("no menu"),
    },
    "Place": {
        "At the start": Position("start"),
        "In the centre": Position("center"),
        "At the end": Position("end"),
        "Fill the width": Fit("fill"),
        "Hug the contents": Fit("hug"),
        "First among its siblings": Reorder("first"),
        "Last among its siblings": Reorder("last"),
        "Hidden": Show(False),
    },
}
"""Those that need no number, by topic and label."""

_DEVICES: dict[tuple[float, float | None], str] = {
    (0, None): "",
    (0, 600): " on phones",
    (600, 1024): " on tablets",
    (0, 1024): " on phones and tablets",
    (600, None): " on tablets and up",
    (1600, None): " on wide screens",
}


def asked(suggestion: Suggestion, design: Design) -> str:
    """Such as "Should the other 3 rows stack on phones?"."""
    others = suggestion.parts or suggestion.views
    kinds = Counter(_kind(part, design) for part in others)
    kind = next(iter(kinds)) if len(kinds) == 1 else "view"
    subject = f"{len(others)} other {plural(kind)}" if len(others) > 1 else f"one other {kind}"
    moves = dict.fromkeys(how for part, how in suggestion.moves if part in others)
    return f"Should {subject} {' or '.join(map(_words, moves))}?"


def _kind(part: str, design: Design) -> str:
    if part in design.index:
        return design.view(part).kind or "view"
    return part.removeprefix(view_of(part, design))[1:].rstrip("0123456789")


def _words(behaviour: Behaviour) -> str:
    said = []
    for change, low, high in behaviour.ranges():
        limits = f"from {low:g} to {high:g}" if low and high else f"below {high or 0:g}"
        where = f" {limits} dp" if high else f" from {low:g} dp"
        said.append(change.words(behaviour.axis).rstrip(",") + _DEVICES.get((low, high), where))
    return ", and ".join(said) or Keep().words(behaviour.axis)
