"""Material's type for texts that state none, as in a wireframe or a dump."""

from __future__ import annotations

from layout.tree.nodes import Node
from layout.write.meaning import ENTRIES, Meanings, Role

SIZES_AND_LINES = {
    "displaySmall": (36, 44),
    "headlineMedium": (28, 36),
    "headlineSmall": (24, 32),
    "titleLarge": (22, 28),
    "bodyLarge": (16, 24),
    "bodyMedium": (14, 20),
    "bodySmall": (12, 16),
    "labelLarge": (14, 20),
}
_DRAWN_LOOSELY, _MEASURED = 1.3, 1.08
"""How much larger type may be than what just fits, in a box that was drawn and in a widget's."""


def guessed_role(meanings: Meanings, node: Node) -> str:
    """The largest whose lines fit. Unlike the size that fits, it is the same for like views."""
    survey = meanings.survey
    roles = {meanings[each].role for each in (node, *survey.around(node))}
    if meanings[node].role is Role.BUTTON:
        return "labelLarge"
    if roles & ENTRIES or not (text := survey.texts.get(node.view or 0)):
        return "bodyLarge"
    maximum = (
        text.font_size / survey.design.density * (_MEASURED if text.view.widget else _DRAWN_LOOSELY)
    )
    room = survey.size(node)[1] / survey.lines(node) + 1
    fitting = (
        role for role, (size, line) in SIZES_AND_LINES.items() if size <= maximum and line <= room
    )
    return next(fitting, "bodySmall")
