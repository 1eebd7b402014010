"""A window's nodes as the typed controls that the learner knows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from pbd.base import Box
from pbd.controls.masking import sounds_secret
from pbd.controls.values import as_text, typed
from pbd.surfaces.base import Control, ControlType, Value
from pbd.surfaces.desktop.platform import Accessible, Point, Window, centre, inside, size_of

LINES = ("field", "secret", "number")
"""The roles whose text is one value. In an editor, what counts is what was typed."""
SETTABLE = (*LINES, "slider", "check", "radio", "choice")

_TYPES: dict[str, ControlType] = {
    "field": "text", "editor": "text", "secret": "secret", "number": "number", "slider": "number",
    "check": "boolean", "choice": "choice", "radio": "choice", "text": "output",
    "button": "action", "menu": "action", "item": "action", "cell": "action", "pane": "action",
}  # fmt: skip
_CAPTIONED = (*LINES, "editor", "slider", "choice", "radio")
_NAMELESS = {"pane": "scrolling area", "editor": "text area"}
_CAPTION_REACH, _LONGEST_CAPTION = 40, 60


class View:
    """One window at one moment."""

    def __init__(self, window: Window, nodes: Sequence[Accessible]) -> None:
        self.window, self.nodes = window, {node.id: node for node in nodes}

    def changed(self, *nodes: Accessible) -> View:
        return View(self.window, list((self.nodes | {node.id: node for node in nodes}).values()))

    @cached_property
    def is_opaque(self) -> bool:
        return not any(node.role in _TYPES and node.role != "pane" for node in self.nodes.values())

    @property
    def needs_pictures(self) -> bool:
        return self.is_opaque or any(
            node.role in ("canvas", "editor") for node in self.nodes.values()
        )

    @property
    def focus(self) -> Accessible | None:
        return next((node for node in reversed(self.nodes.values()) if node.focused), None)

    @property
    def has_open_menu(self) -> bool:
        return any(node.role == "item" and node.box for node in self.nodes.values())

    def at(self, point: Point, *, items: bool = True) -> Accessible | None:
        """Menus lie above the rest. Otherwise it is the smallest."""
        hits = [node for node in self.nodes.values() if inside(point, node.box)]
        hits = [node for node in hits if items or node.role not in ("item", "menu")]
        return min(reversed(hits), key=_depth_order, default=None)

    def ancestors(self, node: Accessible) -> Iterator[Accessible]:
        while parent := self.nodes.get(node.parent):
            yield (node := parent)

    def pane_of(self, node: Accessible) -> Accessible | None:
        return next((each for each in (node, *self.ancestors(node)) if each.role == "pane"), None)

    def radios(self, family: str) -> list[Accessible]:
        return [n for n in self.nodes.values() if n.role == "radio" and n.family == family]

    def key_of(self, node: Accessible) -> str:
        return f"{node.family} choice" if node.role == "radio" else node.id

    def node_of(self, key: str) -> Accessible | None:
        return self.nodes.get(key) or next(iter(self.radios(key.removesuffix(" choice"))), None)

    def value_of(self, key: str) -> Value:
        """Unlike a control's, this may be a secret, or a password's dots."""
        control = self.controls.get(key)
        if control and control.type != "secret":
            return control.value
        return self.nodes[key].value if key in self.nodes else None

    @property
    def own(self) -> Control:
        """The window as a whole, which takes shortcuts and whatever no control does."""
        window = self.window
        label = f"{window.program} window"
        traits = {"title": window.title}
        return Control(str(window.id), "action", label, None, label, traits, scope=window.program)

    @cached_property
    def controls(self) -> dict[str, Control]:
        found = {str(self.window.id): self.own}
        for node in self._in_reading_order():
            is_listed = node.role in _TYPES and self.key_of(node) not in found
            if is_listed and (control := self._control(node)):
                found[control.key] = control
        return found

    def _in_reading_order(self) -> list[Accessible]:
        """A toolkit's own order may be the reverse, as in a GTK grid."""
        children: dict[str, list[Accessible]] = defaultdict(list)
        for node in self.nodes.values():
            children[node.parent].append(node)
        ordered, stack = [], children[""][::-1]
        while stack:
            ordered.append(node := stack.pop())
            inner = children[node.id]
            if all(each.box for each in inner):
                inner.sort(key=lambda each: (each.box[1], each.box[0]) if each.box else ())
            stack += reversed(inner)
        return ordered

    def _control(self, node: Accessible) -> Control | None:
        kind = "action" if node.role == "text" and node.family else _TYPES[node.role]
        label = node.name or (self._caption(node) if node.role in _CAPTIONED else "")
        if node.role == "text" and not node.family:
            label = self._caption(node, beside_only=True)
        if node.role == "cell" and node.id not in self._parents:
            label = label or node.column  # A tick or an icon.
        if node.role in ("cell", "menu") and not label:
            return None
        label = label or _NAMELESS.get(node.role, "")
        if node.role == "field" and sounds_secret(label):  # As when “Show password” is on.
            kind = "secret"
        if kind == "action" and not node.enabled:
            return None
        traits = {"window": self.window.title}
        if group := self._group(node):
            traits["group"] = group
        control = Control(
            self.key_of(node),
            kind if node.enabled else "output",
            label.rstrip(":： \xa0"),  # noqa: RUF001
            None if kind == "secret" else node.value,
            f"{self.window.program} {node.column or node.role}",
            traits if kind != "output" else {},
            scope=self.window.program,
            options=node.options,
        )
        if node.role == "radio":
            return self._choice(control, self.radios(node.family))
        if node.family:
            control = replace(control, row_key=node.family, row=self._rows[node.family])
        return _numeric(control, node) if kind == "number" else control

    def _choice(self, control: Control, radios: list[Accessible]) -> Control:
        return replace(
            control,
            label=(self._caption(radios[0]) or self._group(radios[0])).rstrip(": "),
            value=next((radio.name for radio in radios if radio.value), None),
            options=tuple(radio.name for radio in radios),
        )

    def _group(self, node: Accessible) -> str:
        named = (each for each in self.ancestors(node) if each.name and each.parent)
        return next((each.name for each in named if not each.family), "")

    @cached_property
    def _parents(self) -> set[str]:
        return {node.parent for node in self.nodes.values()}

    @cached_property
    def _rows(self) -> dict[str, dict[str, str]]:
        rows: dict[str, dict[str, str]] = defaultdict(dict)
        for node in self.nodes.values():
            if node.family and node.role in ("cell", "text") and as_text(node.value):
                row = rows[node.family]
                row.setdefault(node.column or f"column {len(row) + 1}", as_text(node.value))
        return rows

    @cached_property
    def _captions(self) -> list[tuple[Box, str]]:
        """A field is here with no text, as what lies beyond it is its own caption."""
        found = []
        for node in self.nodes.values():
            text = as_text(node.value).strip()
            if node.box and node.role in (*LINES, "choice"):
                found.append((node.box, ""))
            elif node.box and node.role == "text" and not node.family:
                found += [(node.box, text)] if 0 < len(text) <= _LONGEST_CAPTION else []
        return found

    def _caption(self, node: Accessible, *, beside_only: bool = False) -> str:
        """The text to its left, or else just above it. Many programs say no more than that."""
        if node.box is None:
            return ""
        left, top, right, bottom = node.box
        beside, above = [], []
        for box, text in self._captions:
            if top <= centre(box)[1] < bottom and box[2] <= left + 2:
                beside.append((left - box[2], text))
            elif box[0] < right and left < box[2] and -2 <= top - box[3] < _CAPTION_REACH:
                above.append((top - box[3], text))
        nearest = min(beside, default=(0, ""))[1]
        if beside_only:
            return nearest if nearest.endswith(":") else ""
        return nearest or min(above, default=(0, ""))[1]


def _depth_order(node: Accessible) -> tuple[bool, bool, int]:
    width, height = size_of(node.box or (0, 0, 0, 0))
    return node.role not in ("item", "menu"), node.role in ("group", "pane"), width * height


def _numeric(control: Control, node: Accessible) -> Control:
    with suppress(ValueError):  # It may have a unit, or be half typed.
        control = replace(control, value=typed(replace(control, type="number"), node.value))
    minimum, maximum = node.limits or (None, None)
    return replace(control, least=minimum, most=maximum)
