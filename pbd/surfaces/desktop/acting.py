"""Doing a step with the keyboard and the mouse."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import TypeVar

from pbd.controls.values import as_text, number_in
from pbd.surfaces.base import PRESS, SET, Action, NotReady, SurfaceError, Untouched, Value
from pbd.surfaces.desktop import verbs
from pbd.surfaces.desktop.brake import StopKeys
from pbd.surfaces.desktop.controls import LINES, View
from pbd.surfaces.desktop.landmarks import Landmark
from pbd.surfaces.desktop.platform import Accessible, Point, Window, centre
from pbd.surfaces.desktop.scene import Observer, Scene

Found = TypeVar("Found")

_RESPONSE = 5.0
"""The seconds that a program gets to take the focus, or to show a value."""
_KEY_GAP, _REPEAT_GAP, _DRAG_STEPS = 0.005, 0.15, 12
_NAMED = {"\n": "Return", "\t": "Tab"}


class WindowAction:
    """One action in one window. It looks again before each move, as the window may have changed."""

    def __init__(self, eyes: Observer, brake: StopKeys, window: Window, action: Action) -> None:
        self._eyes, self._platform, self._brake = eyes, eyes.platform, brake
        self._window, self._action = window, action
        self._scene = Scene()
        self._held: list[str] = []
        self._has_begun = False
        """Whether any key or click has been sent."""

    def do(self) -> None:
        modifiers, verb = verbs.parts(self._action.verb)
        text = as_text(self._action.value)
        try:
            self._brake.check()
            self._platform.let_go()
            self._activate()
            if verb == SET:
                self._set(self._action.value)
            elif verb == verbs.TYPE:
                self._type(text, self._focus_target())
            elif verb == verbs.KEY:
                self._shortcut(text)
            elif verb == verbs.CLOSE:
                self._platform.command(self._window, "close")
            elif verb == verbs.SCROLL:
                self._scroll(text, modifiers)
            elif verb == verbs.DRAG:
                self._drag(text, modifiers)
            elif verb == PRESS or verb in verbs.CLICKS:
                self._click(self._target(), *verbs.CLICKS.get(verb, ("left", 1)), modifiers)
            else:
                raise SurfaceError(f"the desktop has no way to {verb}.")
        except SurfaceError as error:
            if self._has_begun:
                raise SurfaceError(f"{str(error).rstrip('.')}.") from None
            raise (error if isinstance(error, Untouched) else Untouched(str(error))) from None
        finally:
            self._platform.let_go()

    def _look(self) -> View:
        self._platform.collect_echoes(self._window)
        self._platform.echoes.clear()
        self._scene = self._eyes.look(self._window.id, only=True)
        if not (view := self._scene.views.get(self._window.id)):
            raise NotReady(f"the window “{self._window.title}” has closed")
        self._window = view.window
        return view

    @property
    def _view(self) -> View:
        return self._scene.views[self._window.id]

    def _node(self) -> Accessible:
        if node := self._view.node_of(self._action.key):
            return node
        raise NotReady("it is no longer there")

    def _until(
        self, found: Callable[[], Found | None], patience: float = _RESPONSE
    ) -> Found | None:
        deadline = time.monotonic() + patience
        pause = 0.0
        while not (result := found()) and (not pause or time.monotonic() < deadline):
            self._brake.sleep(pause)
            self._brake.check()
            self._look()
            pause = 0.03
        return result

    def _activate(self) -> None:
        self._look()
        if not self._window.focused or any(self._scene.covering(self._window)):
            self._platform.command(self._window, "activate")
            if not self._until(lambda: self._window.focused and self._window.visible):
                raise NotReady(f"“{self._window.title}” did not take the focus")
            self._until(lambda: not any(self._scene.covering(self._window)), 0.2)
        if self._scene.is_locked:
            raise NotReady("the screen is locked")

    def _target(self) -> Point:
        if self._view.node_of(self._action.key):
            return self._reach(self._node())
        if self._action.key == self._view.own.key:
            return centre(self._window.box)
        for landmark in self._eyes.landmarks.of(self._window):
            if landmark.listed_in(self._window).key == self._action.key:
                if found := self._until(partial(self._locate, landmark), 1):
                    return found
                raise NotReady("its picture is not in the window, which looks different now")
        raise NotReady("it is no longer there")

    def _locate(self, landmark: Landmark) -> Point | None:
        return landmark.point(self._window, self._eyes.shoot(self._scene, self._window))

    def _reach(self, node: Accessible) -> Point:
        """Where to click it, after scrolling to it and closing any list that is in the way."""

        def point() -> Point | None:
            now = self._view.nodes.get(node.id)
            hit = now and now.box and self._view.at(centre(now.box))
            on_it = hit and now in (hit, *self._view.ancestors(hit))
            return centre(now.box) if on_it and now and now.box else None

        if self._scene.has_popup and node.role not in ("menu", "item"):
            top = node.box and self._scene.at(centre(node.box))
            if not (top and top.kind == "popup" and node.role == "cell"):
                self._strike("Escape")
                self._until(lambda: not self._scene.has_popup, 1)
        if found := point():
            return found
        self._platform.focus(replace(node, box=None))
        pane = self._view.pane_of(node)
        for share in _ever_finer():
            if found := self._until(point, 0.05):
                return found
            if not pane:
                break
            self._platform.assign(pane, share)
        raise NotReady("it is out of view, and scrolling did not bring it back")

    def _point_at(self, point: Point) -> None:
        self._brake.check()
        top = Scene(self._platform.windows()).at(point)
        if not top or (top.id != self._window.id and top.kind != "popup"):
            raise NotReady("another window is in the way")
        self._platform.move(point)

    @contextmanager
    def _holding(self, names: Sequence[str]) -> Iterator[None]:
        self._has_begun |= bool(names)
        for name in names:
            self._platform.hold(name, True)
        self._held += names
        yield
        for _ in names:
            self._platform.hold(self._held.pop(), False)

    def _click(
        self, point: Point, button: str = "left", count: int = 1, modifiers: Sequence[str] = ()
    ) -> None:
        self._point_at(point)
        self._brake.sleep(0.02)  # Some toolkits take a click only once they have seen the pointer.
        self._brake.check()
        with self._holding(modifiers):
            for _ in range(count):
                with self._holding([button]):
                    pass

    def _scroll(self, text: str, modifiers: Sequence[str]) -> None:
        if not (notches := verbs.offset(text)):
            raise SurfaceError(f"“{text}” is not a distance. Write one as “3 down”.")
        self._point_at(self._target())
        right, down = notches
        turns = ["right" if right > 0 else "left"] * abs(right)
        turns += ["down" if down > 0 else "up"] * abs(down)
        for direction in turns:
            self._brake.check()
            self._has_begun = True
            with self._holding(modifiers):
                self._platform.turn_wheel(direction)
            self._brake.sleep(0.02)

    def _drag(self, text: str, modifiers: Sequence[str]) -> None:
        """To the control that the text names, or by the distance that it gives."""
        x, y = self._target()
        if by := verbs.offset(text):
            end = x + by[0], y + by[1]
        else:
            named = [n.box for n in self._view.nodes.values() if n.name == text and n.box]
            if len(named) != 1:
                raise SurfaceError(f"it looked for “{text}” to drop it on, and saw {len(named)}.")
            end = centre(named[0])
        self._point_at((x, y))
        self._brake.sleep(0.02)
        with self._holding([*modifiers, "left"]):
            for step in range(1, _DRAG_STEPS + 1):
                self._brake.sleep(0.025)
                if self._brake.stopped:  # Letting go halfway would drop it on something else.
                    self._platform.move((x, y))
                    self._brake.check()
                share = step / _DRAG_STEPS
                self._platform.move(
                    (round(x + (end[0] - x) * share), round(y + (end[1] - y) * share))
                )
            self._brake.sleep(0.1)

    def _strike(self, key: str) -> None:
        if self._brake.check(self._platform.let_go):
            self._activate()
            for name in self._held:
                self._platform.hold(name, True)
        if not self._platform.strike(self._window, _NAMED.get(key, key)):
            raise SurfaceError(f"“{self._window.title}” has lost the focus, so typing stopped.")
        self._has_begun = True

    def _type(self, text: str, node: Accessible | None) -> None:
        if node is None or node.role != "secret":
            self._eyes.landmarks.note_typing(self._window, self._scene.shots.get(self._window.id))
        text = text.replace("\r\n", "\n")
        if any(c < " " and c not in _NAMED for c in text):
            raise SurfaceError("the text holds a control character, which can't be typed.")
        if set(text) & set(_NAMED) and not (node and node.role == "editor"):
            raise SurfaceError("the text holds a line break or a tab, which would leave the field.")
        for character, following in zip_longest(text, text[1:]):
            self._strike(character)
            # Where keys press buttons, as in a calculator, one that is still down misses its key.
            self._brake.sleep(_REPEAT_GAP if character == following and not node else _KEY_GAP)

    def _press(self, chord: str) -> None:
        modifiers, name = verbs.parts(chord)
        began = self._has_begun
        with self._holding(modifiers):
            self._has_begun = began
            self._strike(name)

    def _shortcut(self, chord: str) -> None:
        node = self._focus_target()
        if node and node.role in LINES and chord == "Ctrl+C":
            self._press("Ctrl+A")
        self._press(chord)

    def _focus_target(self) -> Accessible | None:
        if self._action.key == self._view.own.key:
            return None
        if not self._node().focused:
            if self._node().box is None:
                self._reach(self._node())
            self._platform.focus(self._node())
            if not self._until(lambda: self._node().focused, 0.5):
                if self._node().role in (*LINES, "editor"):
                    self._click(self._reach(self._node()))
                if not self._until(lambda: self._node().focused):
                    raise SurfaceError("it did not take the focus, so nothing was typed.")
        return self._node()

    def _set(self, value: Value) -> None:
        def shown() -> Value:
            return self._view.value_of(self._action.key)

        def holds() -> bool:
            return _agrees(self._node(), shown(), value)

        node, text = self._node(), as_text(value)
        is_secret = any(c.type == "secret" for k, c in self._view.controls.items() if k == node.id)
        if node.role in ("check", "radio"):
            wanted = [r for r in self._view.radios(node.family) if r.name == text] or [node]
            if not holds():
                self._click(self._reach(wanted[0]))
        elif node.role == "choice" and text not in node.options:
            raise SurfaceError(f"it has no option “{text}”.")
        elif node.role in LINES and set(text) & {*_NAMED, "\r", "\0"}:
            raise SurfaceError("the text holds a line break or a tab, and the field has one line.")
        else:
            self._fill(value, holds)
        if not self._until(holds):
            seen = "something else" if is_secret else f"“{as_text(shown())}”"
            raise SurfaceError(f"it shows {seen} instead. The program may not allow that value.")

    def _fill(self, value: Value, holds: Callable[[], bool]) -> None:
        """Through accessibility, which can't miss the field; or else by keys."""
        node = self._node()
        if node.role in LINES:
            self._focus_target()
        if node.role == "secret" and node.value is None:  # Nothing would show that it was set.
            self._retype(as_text(value))
            return
        if node.role == "secret":  # Its dots could be those of another password.
            self._platform.assign(node, "")
            if not self._until(lambda: not self._node().value, 0.5):
                self._retype(as_text(value))
                return
        else:
            self._eyes.landmarks.note_typing(self._window, self._scene.shots.get(self._window.id))
        self._platform.assign(node, value)
        if self._until(holds, 0.5) or self._node().value != node.value:
            return
        if node.role == "choice":
            self._focus_target()
            for key in ["Home", *["Down"] * node.options.index(as_text(value))]:
                self._strike(key)
        elif node.role in LINES:
            self._retype(as_text(value))

    def _retype(self, text: str) -> None:
        node = self._focus_target()
        self._press("Ctrl+A")
        self._press("BackSpace")
        self._type(text, node)


def _agrees(node: Accessible, shown: Value, wanted: Value) -> bool:
    """A field may format what it is given, as with a phone number, but may not lose any of it."""
    if node.role == "secret" or (as_text(shown) and not as_text(shown).strip("●•")):
        return shown is None or len(as_text(shown)) == len(as_text(wanted))
    one, other = number_in(shown), number_in(wanted)
    if one is not None and other is not None:
        span = node.limits[1] - node.limits[0] if node.role == "slider" and node.limits else 0
        return math.isclose(one, other, rel_tol=1e-14, abs_tol=span / 200)
    if node.role not in LINES or not _letters(wanted):
        return as_text(shown) == as_text(wanted)
    return _letters(shown) == _letters(wanted)


def _letters(value: Value) -> str:
    return "".join(filter(str.isalnum, as_text(value))).casefold()


def _ever_finer() -> Iterator[float]:
    yield from (0.0, 1.0)
    for parts in (2, 4, 8, 16, 32, 64):
        yield from (place / parts for place in range(1, parts, 2))
