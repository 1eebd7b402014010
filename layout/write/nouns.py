"""What to call a node in code: by what the designer called it, or else by what it is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import mode

from layout.base.names import slug
from layout.tree.nodes import Arrange, Node
from layout.write.meaning import CONTROLS, ENTRIES, Meanings, Role
from layout.write.meaning.survey import telling

_MAX_WORDS = 3
_ICON_DP = 48
_PROSE_LETTERS = 48
_TEXTS = {
    "price": r"[$€£¥₽] ?\d[\d., ]*k?(/\w+)?|\d[\d., ]* ?[$€£¥₽]",
    "percent": r"[+-]?\d[\d.,]* ?%",
    "date": r"\d{1,4}[./-]\d\d[./-]\d{2,4}|\d\d\.\d\d \d\d:\d\d|[A-Z][a-z]{2,8} \d\d?, \d{4}",
    "time": r"\d\d?:\d\d( ?[APap][Mm])?",
    "value": r"[+-]?\d[\d., ]*",
    "email": r"\S+@\S+\.\w+",
    "handle": r"@\w+",
    "copyright": r".*©.*",
}
_GROUPS = {
    "container": "container",
    "table": "table",
    "table row": "row",
    "cell": "cell",
    "layers": "layers",
    "drawing": "drawing",
    "carousel": "carousel",
    "body": "body",
    "content": "content",
    "main": "content",
}
_ROWS = (Role.ROW, Role.HEADER_ROW)
_ARRANGEMENTS = {Arrange.COLUMN: "stack", Arrange.GRID: "grid"}


def given_name(meanings: Meanings, node: Node) -> str:
    """The designer's, in snake case. Empty if it says nothing."""
    view = meanings.survey.view(node)
    if view is None:
        return ""
    stated = view.module or view.parameter or (view.instance and view.instance.name)
    words = telling(stated.rpartition("/")[2]) or telling(stated) if stated else []
    return "_".join((words or meanings.survey.names(node))[-_MAX_WORDS:])


def noun(meanings: Meanings, node: Node) -> str:
    """What it is, whatever it is called."""
    survey, role = meanings.survey, meanings[node].role
    if role is Role.HEADING:
        return "title"
    if role is Role.TEXT:
        control = next((n for n in survey.around(node) if meanings[n].role in CONTROLS), None)
        if control and meanings[control].words is node:
            return "input" if meanings[control].role in ENTRIES else "label"
        text = survey.text(node)
        known = (name for name, pattern in _TEXTS.items() if re.fullmatch(pattern, text[:80]))
        return next(known, "description" if len(text) > _PROSE_LETTERS else "text")
    if role in (Role.PICTURE, Role.DECORATION):
        if survey.is_rule(node):
            return "divider"
        if survey.kind(node) == "image":
            return "icon" if max(survey.size(node)) <= _ICON_DP else "image"
        return "shape" if node.view is not None else _GROUPS.get(node.role, "space")
    if role is not Role.GROUP:
        return role.replace(" ", "_")
    if node.role in _GROUPS:
        return _GROUPS[node.role]
    if survey.kind(node) == "card":
        return "card"
    if survey.parents.get(node) is survey.frame and survey.style(node).paints:
        return "section"
    if survey.style(node).paints:
        return "panel"
    arrange = node.at(survey.design.size).arrange
    return _ARRANGEMENTS.get(arrange, "row") if isinstance(arrange, Arrange) else "box"


def column_title(meanings: Meanings, node: Node) -> str:
    """For a cell, or a text in one: the header over it. Empty without one in Latin letters."""
    survey, path = meanings.survey, [node, *islice(meanings.survey.around(node), 2)]
    row = next((each for each in path[1:] if meanings[each].role in _ROWS), None)
    if row is None or not survey.wordy(node):
        return ""
    table = survey.parents[row]
    near = (*table.children[:1], *survey.parents.get(table, table).children)
    head = next((each for each in near if meanings[each].role is Role.HEADER_ROW), None)
    left, _, right, _ = survey.boxes[node]
    for title in survey.wordy(head) if head else ():
        if survey.boxes[title][0] < right and left < survey.boxes[title][2]:
            name = slug(survey.text(title), _MAX_WORDS)
            return name if not name or survey.text(node) else f"{name}_cell"
    return ""


def within(whole: str, part: str) -> str:
    """`title` for `card_title` in a `card`."""
    words = part.split("_")
    return "_".join(word for word in words if word not in whole.split("_")) or words[-1]


def shared_name(alike: Sequence[tuple[Meanings, Node]]) -> str:
    """For nodes that play one part. A name counts if most of them have it."""
    names = [given_name(*each) for each in alike]
    [(usual, count)] = Counter(names).most_common(1)
    if usual and 2 * count > len(names):
        return usual
    first, *others = (name.split("_") for name in names)
    if common := [word for word in first if word and all(word in each for each in others)]:
        return "_".join(common)
    return mode(noun(*each) for each in alike)
