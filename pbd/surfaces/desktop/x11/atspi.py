"""Accessibility on Linux: matching X windows to AT-SPI's, and changing their controls."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from pbd.base import Box
from pbd.controls.values import as_text
from pbd.surfaces.base import Value
from pbd.surfaces.desktop.platform import Accessible, Point, Window, size_of
from pbd.surfaces.desktop.x11.bus import DESKTOP, Bus, call, get, request
from pbd.surfaces.desktop.x11.tree import ROLES, Reader, States, ids, states_of

_POPUP_ROLES = (33, 41, 69)
_ANYWHERE_IN_VIEW = 6


class Atspi:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._pids: dict[str, int | None] = {}
        self._frames: dict[int, str] = {}

    def nodes(self, window: Window, shadow: Point) -> list[Accessible]:
        with suppress(TimeoutError):
            frame, popups = self._tops(window)
            if extents := frame and self._bus.ask(call(frame, "Component.GetExtents", "u", 0)):
                self._frames[window.id] = frame
                reader = Reader(self._bus, _Placing(window, extents, shadow))
                return reader.read([frame, *(popups if window.focused else ())])
        return []

    def collect_echoes(self, window: Window) -> bool:
        if frame := self._frames.get(window.id):
            with suppress(TimeoutError):  # Its reports come before its reply.
                self._bus.ask(call(frame, "Accessible.GetRole"))
        return bool(frame)

    def focus(self, node: Accessible) -> None:
        with suppress(TimeoutError):
            if node.box is None:
                self._bus.ask(call(node.id, "Component.ScrollTo", "u", _ANYWHERE_IN_VIEW))
            else:
                self._bus.ask(call(node.id, "Component.GrabFocus"))

    def assign(self, node: Accessible, value: Value) -> None:
        with suppress(TimeoutError):
            if node.role == "choice":
                place = node.options.index(as_text(value))
                self._bus.ask(call(node.id, "Selection.SelectChild", "i", place))
            elif node.role == "pane" and isinstance(value, float):
                self._scroll(node, value)
            elif node.role in ("number", "slider") and isinstance(value, int | float):
                self._set_amount(node.id, value)
            else:
                self._bus.ask(request(node.id, "EditableText.SetTextContents", "s", as_text(value)))

    def _set_amount(self, target: str, amount: float) -> None:
        value = "org.a11y.atspi.Value", "CurrentValue", ("d", float(amount))
        self._bus.ask(request(target, "Properties.Set", "ssv", *value))

    def _scroll(self, pane: Accessible, share: float) -> None:
        for child in self._children(pane.id):
            role, states, minimum, maximum = self._values(
                call(child, "Accessible.GetRole"),
                call(child, "Accessible.GetState"),
                get(child, "Value.MinimumValue"),
                get(child, "Value.MaximumValue"),
            )
            if ROLES.get(role) == "scrollbar" and States.VERTICAL in states_of(states) and maximum:
                self._set_amount(child, minimum + share * (maximum - minimum))

    def _tops(self, window: Window) -> tuple[str, list[str]]:
        """The window's own object, and its program's open popups."""
        programs = self._children(DESKTOP)
        self._pids = {each: self._pids.get(each) or self._bus.pid(each) for each in programs}
        own = [each for each in programs if self._pids[each] == window.pid]
        # A sandboxed program's pid is not the one on its window, so its title has to do.
        ranked, popups = [], []
        for top in (top for program in own or programs for top in self._children(program)):
            role, states, name, extents = self._values(
                call(top, "Accessible.GetRole"),
                call(top, "Accessible.GetState"),
                get(top, "Accessible.Name"),
                call(top, "Component.GetExtents", "u", 0),
            )
            if States.SHOWING not in states_of(states) or not extents:
                continue
            distance = abs(extents[0] - window.box[0]) + abs(extents[1] - window.box[1])
            if role in _POPUP_ROLES and name != window.title:
                popups += [top] if own else []
            elif own or (name == window.title and distance < 100):
                is_active = States.ACTIVE in states_of(states)
                ranked.append((name != window.title, distance, is_active != window.focused, top))
        return min(ranked)[-1] if ranked else "", popups

    def _children(self, target: str) -> list[str]:
        return ids(self._bus.ask(call(target, "Accessible.GetChildren")))

    def _values(self, *messages: bytes) -> list[Any]:
        return [reply.value for reply in self._bus.ask_all(messages)]


class _Placing:
    """Converts extents, which are in a toolkit's own px and in GTK 4 relative to the window."""

    def __init__(self, window: Window, frame: Any, shadow: Point) -> None:
        self._scale = max(1, round(size_of(window.box)[0] / max(1, frame[2]) - 0.2))
        self._origin = (0, 0)
        if tuple(frame[:2]) == (0, 0) and window.frame[:2] != (0, 0):
            border = max(0, size_of(window.box)[0] - frame[2] * self._scale) // 2
            left, top = shadow if any(shadow) else (border, border)
            self._origin = window.box[0] + left, window.box[1] + top

    def __call__(self, extents: Any) -> Box:
        x, y, width, height = (each * self._scale for each in extents)
        x, y = x + self._origin[0], y + self._origin[1]
        return x, y, x + width, y + height
