"""Lifting clicks, drags and turns of the wheel to steps."""

from __future__ import annotations

import math

from pbd.controls.values import as_text
from pbd.surfaces.base import PRESS, SET
from pbd.surfaces.desktop import verbs
from pbd.surfaces.desktop.controls import LINES, SETTABLE, View
from pbd.surfaces.desktop.draft import DOUBLE_CLICK, Draft, Gesture
from pbd.surfaces.desktop.platform import Accessible, Button, Point, Wheel, Window, inside
from pbd.surfaces.desktop.scene import Scene

_TREMOR = 8
"""The px by which the pointer may move during a click."""
_NOTCHES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Pointer:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._eyes = draft, draft.eyes
        self._clicks = 0
        self._menus: set[str] = set()
        """Those that were opened by a click, on the way to an item."""

    def lift(self, event: Button | Wheel) -> None:
        if isinstance(event, Wheel):
            self._wheel(event)
        elif not event.down:
            self._release(event)
        elif not self._repeats(event):
            self._press(event)

    def _repeats(self, event: Button) -> bool:
        gesture = self._draft.open
        if not gesture or event.name != "left" or self._clicks == 3:
            return False
        if gesture.node and gesture.node.role in ("button", "menu", "item"):
            return False
        is_quick = event.time - gesture.time < DOUBLE_CLICK
        is_click = gesture.verb == verbs.click("left", max(1, self._clicks), event.modifiers)
        if not (is_click and is_quick and math.dist(event.point, gesture.point) <= _TREMOR):
            return False
        self._clicks += 1
        gesture.verb, gesture.time = verbs.click("left", self._clicks, event.modifiers), event.time
        return True

    def _view_at(self, event: Button | Wheel) -> View | None:
        """A popup counts as part of the window that has the focus."""
        draft, now = self._draft, Scene(self._eyes.platform.windows())
        was, top = draft.scene.at(event.point), now.at(event.point)
        gone = was and all(each.id != was.id for each in now.windows)
        # What the click has closed can't be read again.
        if not (was and gone and (was.kind == "popup" or was.id == event.window)):
            has_changed = (was and (was.id, was.box)) != (top and (top.id, top.box))
            is_unread = top and self._eyes.is_fair(top) and top.id not in draft.scene.views
            view = draft.scene.views.get(event.window)
            # The picture from before a click is better than one of the control held down.
            is_stale = draft.is_stale and not (view and view.is_opaque)
            if has_changed or is_unread or is_stale:
                draft.look_again(event.window, top.id if top else 0)
        window = draft.scene.at(event.point)
        if window is None or draft.scene.is_locked:
            return None
        return draft.scene.views.get(event.window if window.kind == "popup" else window.id)

    def _is_in_list(self, point: Point) -> bool:
        window = self._draft.scene.at(point)
        return bool(window and window.kind == "popup" and self._draft.has_open_list)

    def _hit(self, view: View, event: Button) -> tuple[Accessible | None, bool]:
        """The node, and whether a list or a menu that this press opened is already over it."""
        node, beneath = view.at(event.point), view.at(event.point, items=False)
        gesture = self._draft.open
        in_use = gesture.node.options if gesture and gesture.node else ()
        if node and beneath and node.name in beneath.options and node.name not in in_use:
            return beneath, True
        return beneath if event.name == "right" else node, False

    def _press(self, event: Button) -> None:
        draft, view = self._draft, self._view_at(event)
        self._clicks = 1
        if view is None:
            draft.close()
            return
        (node, opens_list), top = self._hit(view, event), draft.scene.at(event.point)
        if self._is_in_list(event.point) and not opens_list:
            draft.use_list(closes=True)
        elif top and top.kind != "popup" and not inside(event.point, top.box):
            self._title_bar(view)
        elif view.window.blocked:
            draft.close()
        elif node and node.role in SETTABLE and node.enabled:
            draft.edit(view, node).is_held = True
            if node.role in LINES:
                draft.move_focus(view, node)
        elif self._is_idle(view, node, event):
            draft.close()
        else:
            self._click(view, node, event)

    def _is_idle(self, view: View, node: Accessible | None, event: Button) -> bool:
        if view.is_opaque or event.name != "left" or not node:
            return False
        is_empty_editor = node.role == "editor" and node.value == ""
        return is_empty_editor or node.role in ("group", "pane") or not node.enabled

    def _title_bar(self, view: View) -> None:
        """Moving or resizing a window is no step, but closing it is."""

        def has_closed() -> bool:
            windows = self._eyes.platform.windows()
            return all(each.id != view.window.id or each.blocked for each in windows)

        gesture = self._draft.begin(view, verbs.CLOSE, view.own.key)
        gesture.is_held = True
        gesture.wanted = lambda: not view.window.blocked and has_closed()

    def _click(self, view: View, node: Accessible | None, event: Button) -> None:
        if node and node.role in ("menu", "item"):
            self._open_menus_above(view, node)
        else:
            self._menus.clear()
        verb = verbs.click(event.name, 1, event.modifiers)
        gesture = self._begin(view, node, verb, event.point)
        gesture.time, gesture.is_held = event.time, True
        if node and node.role == "scrollbar":
            gesture.pane = node.parent

    def _open_menus_above(self, view: View, node: Accessible) -> None:
        """A submenu opens when the pointer rests on it, but a run has to click it."""
        menus = [each for each in view.ancestors(node) if each.role == "menu"]
        for menu in reversed(menus):
            if menu.id not in self._menus and menu.id in view.controls:
                self._draft.begin(view, PRESS, menu.id, node=menu)
        self._menus = {each.id for each in (node, *menus)} if node.role == "menu" else set()

    def _begin(self, view: View, node: Accessible | None, verb: str, point: Point) -> Gesture:
        if node and node.id in view.controls and (node.role != "editor" or verb == verbs.SCROLL):
            gesture = self._draft.begin(view, verb, node.id, node=node)
        else:
            scene, window = self._draft.scene, view.window
            shot = scene.shots.get(window.id) or self._eyes.shoot(scene, window)
            landmarks = self._eyes.landmarks
            control = landmarks.in_full(landmarks.at(window, shot, point).listed_in(window))
            gesture = self._draft.begin(view, verb, control, node=node)
        gesture.point = point
        return gesture

    def _release(self, event: Button) -> None:
        draft, gesture = self._draft, self._draft.open
        view = gesture and draft.scene.views.get(gesture.window.id)
        if not gesture or not gesture.is_held:
            draft.is_stale = True
            return
        gesture.is_held, gesture.time, node = False, event.time, gesture.node
        if gesture.verb == SET and view and node:
            if node.role in ("check", "radio") and inside(event.point, node.box):
                if event.name == "left":
                    draft.toggle(view, node)
            else:
                draft.is_stale |= node.role not in ("field", "secret")
            return
        has_moved = math.dist(event.point, gesture.point) > _TREMOR
        has_moved &= not (node and node.id == gesture.key and inside(event.point, node.box))
        if view and has_moved and gesture.verb != verbs.CLOSE and event.name == "left":
            self._dragged(view, gesture, event)
        draft.is_stale = True

    def _dragged(self, view: View, gesture: Gesture, event: Button) -> None:
        node, goal = gesture.node, view.at(event.point)
        if node and node.role == "menu":
            if goal and goal.role == "item" and goal.id in view.controls:
                self._click(view, goal, event)
                self._draft.close()
            return
        is_named = goal and goal.name and goal.role in ("cell", "button", "text")
        by = event.point[0] - gesture.point[0], event.point[1] - gesture.point[1]
        gesture.verb = verbs.chord(event.modifiers, verbs.DRAG).lower()
        gesture.value = goal.name if goal and is_named else verbs.movement(*by)
        has_stayed = self._has_stayed(gesture.window)
        gesture.wanted = lambda: has_stayed

    def _has_stayed(self, window: Window) -> bool:
        """A window that draws its own title bar is moved by a drag inside it."""
        return all(w.box == window.box for w in self._eyes.platform.windows() if w.id == window.id)

    def _wheel(self, event: Wheel) -> None:
        draft, gesture = self._draft, self._draft.open
        verb = verbs.chord(event.modifiers, verbs.SCROLL).lower()
        if not (gesture and gesture.verb == verb and math.dist(gesture.point, event.point) < 40):
            view = self._view_at(event)
            if not view or self._is_in_list(event.point):
                return
            node = view.at(event.point)
            pane = view.pane_of(node) if node else None
            if node and node.role in ("number", "choice", "slider") and not pane:
                draft.edit(view, node)
                draft.is_stale = True
                return
            if not (pane or view.is_opaque or (node and node.role in ("canvas", "editor"))):
                return
            is_own = node and node.role in ("canvas", "editor")
            gesture = self._begin(view, node if is_own else pane, verb, event.point)
            gesture.pane = pane.id if pane and not event.modifiers else ""
        right, down = verbs.offset(as_text(gesture.value)) or (0, 0)
        step = _NOTCHES[event.direction]
        gesture.value, gesture.time = verbs.movement(right + step[0], down + step[1]), event.time
        draft.is_stale = True
