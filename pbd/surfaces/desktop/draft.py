"""The step that the person is in the middle of, and the desktop as it was before their input."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pbd.controls.values import as_text
from pbd.surfaces.base import SET, Action, Control, Listener, State, Value
from pbd.surfaces.desktop import verbs
from pbd.surfaces.desktop.controls import LINES, View
from pbd.surfaces.desktop.platform import Accessible, Point, Window
from pbd.surfaces.desktop.scene import Observer, Scene

DOUBLE_CLICK = 0.4
_AT_REST = 0.6


@dataclass
class Gesture:
    before: State
    window: Window
    verb: str
    key: str
    value: Value = None
    node: Accessible | None = None
    point: Point = (0, 0)
    time: float = 0
    """That of its latest input."""
    unvetted: bool = False
    unechoed: str = ""
    is_held: bool = False
    """By a mouse button that is still down."""
    pane: str = ""
    """The pane that it only scrolls. Runs scroll to a control by themselves."""
    wanted: Callable[[], bool] = lambda: True


class Draft:
    """Input is heard of only after the program has it, so the scene is read between inputs."""

    def __init__(self, eyes: Observer, report: Listener) -> None:
        self.eyes, self._report = eyes, report
        self.scene = Scene()
        self.open: Gesture | None = None
        self.is_stale = False
        """Whether input since the scene was read may have changed more than is known."""
        self.is_late = False
        """Whether the scene had to be read after input that has not been lifted yet."""
        self._newcomer = ""

    @property
    def has_open_list(self) -> bool:
        """Whether a popup belongs to the control being changed, or may have a moment ago."""
        if not (self.open and self.open.verb == SET and self.open.node):
            return False
        return self.scene.has_popup or (self.is_late and self.open.node.role == "choice")

    def use_list(self, *, closes: bool) -> None:
        self.is_stale = True
        if self.open:
            self.open.time = time.monotonic()
        if closes:
            self.scene.windows = [each for each in self.scene.windows if each.kind != "popup"]

    def see(self, scene: Scene) -> None:
        self.scene, self.is_stale, self.is_late = scene, False, False
        self._follow_value(confirmed=True)
        if (gesture := self.open) and not gesture.is_held and self._is_over(gesture):
            self.close()

    def _is_over(self, gesture: Gesture) -> bool:
        view = self.scene.views.get(gesture.window.id)
        if time.monotonic() - gesture.time < _AT_REST:
            return False
        if not view or not view.window.focused:
            return True
        if gesture.verb == SET and gesture.node and gesture.node.role in LINES:
            return not self.scene.has_popup and view.focus != view.nodes.get(gesture.key)
        if gesture.verb == SET:
            return not self.scene.has_popup and gesture.wanted()
        in_editor = gesture.node and gesture.node.role == "editor"
        return not (gesture.verb in (verbs.TYPE, verbs.SCROLL) or gesture.pane or in_editor)

    def look_again(self, *windows: int) -> None:
        """Unless the first of the windows has gone, as this very input may have closed it."""
        scene = self.eyes.look(*windows)
        was, now = self.scene.views.get(windows[0]), scene.views.get(windows[0])
        if was and (not now or (now.is_opaque and not was.is_opaque)):
            return
        self.scene, self.is_stale, self.is_late = scene, False, True
        self._follow_value()

    def update(self, window: Window, *nodes: Accessible) -> View:
        view = self.scene.views[window.id] = self.scene.views[window.id].changed(*nodes)
        self._follow_value()
        return view

    def move_focus(self, view: View, node: Accessible | None) -> View:
        left = [replace(each, focused=False) for each in view.nodes.values() if each.focused]
        return self.update(view.window, *left, *[replace(node, focused=True)] if node else [])

    def _follow_value(self, *, confirmed: bool = False) -> None:
        gesture = self.open
        view = gesture and self.scene.views.get(gesture.window.id)
        if not (gesture and view and gesture.verb == SET and gesture.key in view.controls):
            return
        if gesture.node and gesture.node.role != "secret":
            shown = view.value_of(gesture.key)
            # A field that shows dots or nothing for what was typed may be a password's.
            is_hidden = gesture.unechoed and not any(map(str.isalnum, as_text(shown)))
            gesture.value = gesture.unechoed if is_hidden else shown
            gesture.unvetted &= bool(is_hidden) or not confirmed

    def edit(self, view: View, node: Accessible) -> Gesture:
        """Begin or go on with a change to a control's value."""
        key, gesture = view.key_of(node), self.open
        if not (gesture and gesture.verb == SET and gesture.key == key):
            original = view.value_of(key) if node.role != "secret" else None
            gesture = edit = self.begin(view, SET, key, original, node)
            gesture.wanted = lambda: edit.value != original
        gesture.time = time.monotonic()
        return gesture

    def toggle(self, view: View, node: Accessible) -> None:
        gesture = self.edit(view, node)
        if self.is_late:
            self._toggle_late(gesture, node)
            return
        radios = view.radios(node.family) if node.role == "radio" else []
        chosen = [replace(radio, value=radio.id == node.id) for radio in radios]
        self.update(view.window, *chosen or [replace(node, value=not node.value)])

    def _toggle_late(self, gesture: Gesture, node: Accessible) -> None:
        """The scene may be from before the click or after it. Only a new one is certain."""
        self.eyes.platform.collect_echoes(gesture.window)
        self.look_again(gesture.window.id)
        was = None if node.role == "radio" else not gesture.value
        gesture.before = _with(gesture.before, gesture.key, value=was)
        gesture.wanted = lambda: gesture.value != was

    def note_typing(self, window: Window) -> None:
        shot = None if self.is_late else self.scene.shots.get(window.id)
        self.eyes.landmarks.note_typing(window, shot)

    def begin(
        self,
        view: View,
        verb: str,
        target: str | Control,
        value: Value = None,
        node: Accessible | None = None,
    ) -> Gesture:
        key, earlier = target if isinstance(target, str) else target.key, self.open
        if earlier and earlier.pane and node and key in earlier.before.by_key:
            is_inside = any(each.id == earlier.pane for each in view.ancestors(node))
            if is_inside and node.role != "editor":
                self.open = None
        if earlier and earlier.verb == verbs.CLOSE and earlier.window.id == view.window.id:
            self.open = None  # The window outlived that click on its title bar.
        self.close()
        if (program := view.window.program) not in self.eyes.programs:
            self.eyes.programs.add(program)
            self._newcomer = program
        before = self.eyes.state(self.scene)
        control = view.controls[key] if isinstance(target, str) else target
        before = State((before.by_key | {key: control}).values())
        self.open = Gesture(before, view.window, verb, key, value, node, time=time.monotonic())
        return self.open

    def close(self) -> None:
        gesture, newcomer, self.open, self._newcomer = self.open, self._newcomer, None, ""
        if gesture is None:
            return
        is_empty = gesture.verb in (verbs.TYPE, verbs.SCROLL) and not as_text(gesture.value)
        if is_empty or not gesture.wanted():
            self.eyes.programs.discard(newcomer)
            return
        before = gesture.before
        if gesture.unvetted and before.by_key[gesture.key].type != "secret":
            before = _with(before, gesture.key, unvetted=True)
        self._report(before, Action(gesture.verb, gesture.key, gesture.value))


def _with(state: State, key: str, **changes: Any) -> State:
    return State(replace(each, **changes) if each.key == key else each for each in state)
