"""Reading one window's AT-SPI tree, a level at a time so that calls go in batches."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntFlag
from itertools import islice
from typing import Any

from pbd.base import Box
from pbd.surfaces.base import Value
from pbd.surfaces.desktop.platform import MAX_NODES, MAX_TEXT, Accessible, Role, overlap
from pbd.surfaces.desktop.x11.bus import Bus, Reply, call, get

MAX_CHILDREN = 600
"""Of a longer table, only the rows in view are read."""


class States(IntFlag):
    ACTIVE = 1 << 1
    CHECKED = 1 << 4
    EDITABLE = 1 << 7
    FOCUSED = 1 << 12
    MULTI_LINE = 1 << 17
    SELECTED = 1 << 23
    SENSITIVE = 1 << 24
    SHOWING = 1 << 25
    VERTICAL = 1 << 29
    VISIBLE = 1 << 30


# The numbers of AtspiRole, which stay the same while its names change.
_NUMBERS: dict[Role, tuple[int, ...]] = {
    "field": (61, 73, 77, 79),
    "secret": (40,),
    "number": (52,),
    "slider": (51,),
    "check": (7, 130),
    "radio": (44,),
    "choice": (11,),
    "button": (10, 13, 26, 37, 43, 57, 62, 88, 129),  # A calculator's keys may be toggle buttons.
    "menu": (33,),
    "item": (8, 35, 45),
    "cell": (32, 56, 91),
    "text": (29, 81, 83, 116),
    "pane": (49, 95),
    "scrollbar": (48,),
    "canvas": (5, 6, 18, 60),
}
ROLES = {number: role for role, numbers in _NUMBERS.items() for number in numbers}
_MENU_BAR, _TAB, _TABLES, _BLANK = 34, 37, (55, 66), (20, 31, 34, 50, 54, 55, 63, 66, 68, 85, 98)
_LABELLED_BY, _MEMBER_OF = 2, 5
_TYPED_INTO = ("field", "secret", "number", "editor")
_HOLDERS = ("group", "pane", "menu", "choice")
_CLASS_NAME = re.compile(r"(Gtk|Adw)[A-Z]\w+")
_NOWHERE = -(1 << 30)


def ids(references: Any) -> list[str]:
    return [name + path for name, path in references or () if not path.endswith("/null")]


def states_of(words: Any) -> States:
    return States(words[0] if words else 0)


@dataclass
class _Part:
    id: str
    parent: _Part | None = None
    index: int = 0
    number: int = 0
    role: Role = "group"
    states: States = States.VISIBLE
    facts: dict[str, Any] = field(default_factory=dict)
    box: Box | None = None
    clip: Box | None = None
    """That of the nearest pane around it."""
    family: str = ""
    column: str = ""
    children: list[tuple[int, str]] = field(default_factory=list)

    @property
    def name(self) -> str:
        name = str(self.facts.get("name") or self.facts.get("description") or "").strip()
        return "" if _is_gtk_4(self.id) and _CLASS_NAME.fullmatch(name) else name


class Reader:
    def __init__(self, bus: Bus, on_screen: Callable[[Any], Box]) -> None:
        """`on_screen` converts the program's extents."""
        self._bus, self._on_screen = bus, on_screen

    def read(self, roots: list[str]) -> list[Accessible]:
        nodes: dict[str, Accessible] = {}
        level = [_Part(root) for root in roots]
        while level:
            level = self._present([part for part in level if part.id not in nodes])
            self._learn(level, _questions)
            for part in level:
                self._place(part)
            self._learn(level, _further_questions)
            room = MAX_NODES - len(nodes) - len(level)
            for part in level:
                self._open(part, room)
                room -= len(part.children)
                nodes[part.id] = _node(part)
            level = [_Part(child, part, i) for part in level for i, child in part.children]
        return list(nodes.values())

    def _learn(
        self, parts: list[_Part], questions: Callable[[_Part], Iterator[tuple[str, bytes]]]
    ) -> None:
        asked = [(part, *each) for part in parts for each in questions(part)]
        replies = self._bus.ask_all([message for _, _, message in asked])
        for (part, fact, _), reply in zip(asked, replies, strict=True):
            part.facts[fact] = self._before_echoes(part, reply) if fact == "text" else reply.value

    def _before_echoes(self, part: _Part, reply: Reply) -> str:
        text = str(reply.value or "")
        for echo in reversed(list(islice(self._bus.echoes, reply.echoes))):
            if echo.node == part.id and echo.kind != "focus":
                text = echo.undone_in(text)
        return text

    def _present(self, parts: list[_Part]) -> list[_Part]:
        """What shows, and what would if it were scrolled to."""
        self._learn(parts, _first_questions)
        present = []
        for part in parts:
            part.number, part.states = part.facts["role"], states_of(part.facts["states"])
            if _is_gtk_4(part.id) and States.VISIBLE in part.states:
                part.states |= States.SHOWING  # Early releases say so only of windows.
            part.role = _role(part.number, part.states)
            if parent := part.parent:
                part.clip = (parent.box or (0, 0, 0, 0)) if parent.role == "pane" else parent.clip
                part.family, part.column = parent.family, parent.column
            may_scroll_in = part.clip and part.role not in ("menu", "item", "scrollbar")
            if States.SHOWING in part.states or (may_scroll_in and States.VISIBLE in part.states):
                present.append(part)
        return present

    def _place(self, part: _Part) -> None:
        if part.role == "item" and part.facts["count"]:  # Qt calls a menu's title an item.
            part.role = "menu"
        elif part.role == "item" and part.parent and part.parent.number == _MENU_BAR:
            part.role = "button"
        extents = part.facts["extents"]
        if extents and extents[0] > _NOWHERE and States.SHOWING in part.states:
            part.box = self._on_screen(extents)
            if part.clip and part.role not in ("menu", "item"):
                part.box = overlap(part.box, part.clip)

    def _open(self, part: _Part, room: int) -> None:
        """Find the children that are worth reading, and whatever else needs more calls."""
        facts = part.facts
        part.children = list(enumerate(ids(facts.get("children"))))
        if part.parent and "row" in facts:
            part.family, part.column = f"{part.parent.id} {facts['row']}", self._heading(part)
        elif part.role == "cell" and not part.family:
            part.family = part.id
        if part.role == "choice":
            self._read_choice(part)
        elif part.number in _TABLES and (facts.get("count") or 0) > MAX_CHILDREN:
            part.children = self._cells_in_view(part)
        if len(part.children) > room:
            part.children = []
        is_blank = part.number in _BLANK and not facts.get("count")
        if part.role == "group" and not part.children and not is_blank:
            part.role = "canvas"

    def _heading(self, cell: _Part) -> str:
        table, column = cell.parent or cell, cell.facts["column"] or 0
        if (key := f"heading {column}") not in table.facts:
            heading = self._bus.ask(call(table.id, "Table.GetColumnDescription", "i", column))
            table.facts[key] = heading or f"column {column + 1}"
        return str(table.facts[key])

    def _cells_in_view(self, table: _Part) -> list[tuple[int, str]]:
        if not table.box:
            return []
        x, y, width, height = table.facts["extents"]
        points = [(x + dx, y + dy) for dx in (4, width - 24) for dy in range(2, height, 8)]
        at = (call(table.id, "Component.GetAccessibleAtPoint", "iiu", *p, 0) for p in points)
        hits = set(ids(filter(None, self._values(at))))
        places = self._values(call(each, "Accessible.GetIndexInParent") for each in hits)
        if not (places := [each for each in places if each is not None and each >= 0]):
            return []
        if len(span := range(min(places), max(places) + 1)) > MAX_CHILDREN:
            return []
        found = self._values(call(table.id, "Accessible.GetChildAtIndex", "i", i) for i in span)
        return [(i, "".join(each)) for i, each in zip(span, found, strict=True) if each]

    def _read_choice(self, part: _Part) -> None:
        inner = [child for _, child in part.children]
        roles = self._values(call(each, "Accessible.GetRole") for each in inner)
        if fields := [c for c, r in zip(inner, roles, strict=True) if ROLES.get(r) == "field"]:
            part.role, part.children = "group", list(enumerate(fields))
            return
        part.children = []
        items = ids(inner and self._bus.ask(call(inner[0], "Accessible.GetChildren")))
        chosen = ids(filter(None, [part.facts["chosen"]]))
        names = self._values(get(each, "Accessible.Name") for each in (*chosen, *items))
        part.facts["text"] = names.pop(0) if chosen else part.name
        part.facts["options"] = tuple(name or "" for name in names)

    def _values(self, messages: Iterator[bytes]) -> list[Any]:
        return [reply.value for reply in self._bus.ask_all(list(messages))]


def _is_gtk_4(target: str) -> bool:
    return "/a11y/" in target and "/org/a11y/atspi/" not in target


def _role(number: int, states: States) -> Role:
    role = ROLES.get(number, "group")
    if role == "field" and States.EDITABLE not in states:
        return "text"
    return "editor" if role == "field" and States.MULTI_LINE in states else role


def _first_questions(part: _Part) -> Iterator[tuple[str, bytes]]:
    yield "role", call(part.id, "Accessible.GetRole")
    yield "states", call(part.id, "Accessible.GetState")


def _questions(part: _Part) -> Iterator[tuple[str, bytes]]:
    yield "name", get(part.id, "Accessible.Name")
    if part.role in (*_HOLDERS, "item", "cell") or part.number == _TAB:
        yield "count", get(part.id, "Accessible.ChildCount")
    yield "extents", call(part.id, "Component.GetExtents", "u", 0)
    if part.role in _TYPED_INTO or ROLES.get(part.number) == "field":
        yield "length", get(part.id, "Text.CharacterCount")
    if part.role in (*_TYPED_INTO, "choice", "slider", "radio"):
        yield "relations", call(part.id, "Accessible.GetRelationSet")
    if part.role in ("number", "slider"):
        yield "least", get(part.id, "Value.MinimumValue")
        yield "most", get(part.id, "Value.MaximumValue")
        yield "amount", get(part.id, "Value.CurrentValue")
    if part.role == "choice":
        yield "chosen", call(part.id, "Selection.GetSelectedChild", "i", 0)
    if part.role == "cell" and part.parent and part.parent.number in _TABLES:
        yield "row", call(part.parent.id, "Table.GetRowAtIndex", "i", part.index)
        yield "column", call(part.parent.id, "Table.GetColumnAtIndex", "i", part.index)


def _further_questions(part: _Part) -> Iterator[tuple[str, bytes]]:
    facts = part.facts
    if facts.get("length") is not None and facts["length"] <= MAX_TEXT:
        end = facts["length"] if _is_gtk_4(part.id) else -1
        yield "text", call(part.id, "Text.GetText", "ii", 0, end)
    if part.role == "button" and not part.name:
        yield "description", get(part.id, "Accessible.Description")
    for label in _related(part, _LABELLED_BY)[:1]:
        yield "label", get(label, "Accessible.Name")
    is_open = States.SELECTED in part.states if part.number == _TAB else part.role == "cell"
    holds_more = is_open or part.role in _HOLDERS
    if holds_more and 0 < (facts.get("count") or 0) <= MAX_CHILDREN:
        yield "children", call(part.id, "Accessible.GetChildren")


def _related(part: _Part, relation: int) -> list[str]:
    relations = part.facts.get("relations") or ()
    return [each for kind, targets in relations if kind == relation for each in ids(targets)]


def _node(part: _Part) -> Accessible:
    facts, parent = part.facts, part.parent.id if part.parent else ""
    value: Value = facts.get("text", part.name if part.role in ("text", "cell") else None)
    name, family = facts.get("label") or part.name, part.family
    if part.role in ("check", "radio"):
        value = States.CHECKED in part.states
    if part.role == "slider":
        value = facts["amount"]
    if part.role == "radio":
        name, family = part.name, min(_related(part, _MEMBER_OF), default=parent)
    if part.role == "choice" and name == value:  # Unnamed, it goes by its present option.
        name = ""
    limits = facts.get("least"), facts.get("most")
    return Accessible(
        part.id,
        part.role,
        name,
        part.box,
        value,
        parent,
        States.FOCUSED in part.states,
        States.SENSITIVE in part.states,
        facts.get("options", ()),
        None if limits[0] is None or limits[1] is None else (limits[0], limits[1]),
        family,
        part.column,
    )
