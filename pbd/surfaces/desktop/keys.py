"""Lifting key presses to steps."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace

from pbd.controls.values import as_text
from pbd.surfaces.base import PRESS
from pbd.surfaces.desktop import verbs
from pbd.surfaces.desktop.controls import LINES, SETTABLE, View
from pbd.surfaces.desktop.draft import Draft
from pbd.surfaces.desktop.platform import Accessible, Echo, Key
from pbd.surfaces.desktop.scene import Scene

_ECHO_TIME, _MIN_TRIES = 0.25, 4
_BURST = 0.3
_TEXTS = (*LINES, "editor")
_MOVES = {"Left", "Right", "Up", "Down", "Home", "End", "Prior", "Next", "Insert"}
_DELETES = {"BackSpace", "Delete", "Ctrl+BackSpace", "Ctrl+Delete", "Ctrl+X"}
_PASTES = {"Ctrl+V", "Shift+Insert"}
_OTHER_EDITS = {"Ctrl+A", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z", "Ctrl+Shift+U"}
_EDITS = {*_DELETES, *_PASTES, *_OTHER_EDITS, "Ctrl+C"}
_WHITESPACE = {"Return": "\n", "Tab": "\t"}


class Keys:
    """Each key is paired with the program's echo of it, which says where the character went.

    So a field's text is right even if Return has cleared it before it could be read. Text with
    no echo may have gone anywhere, a lock screen included, and is marked as unvetted.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft, self._platform = draft, draft.eyes.platform
        self._passwords: dict[str, str] = {}
        self._last_key, self._is_locked = -_BURST, False

    def lift(self, key: Key) -> None:
        draft = self._draft
        if key.time > self._last_key + _BURST:
            self._is_locked = Scene(self._platform.windows()).is_locked
        self._last_key = key.time
        is_switching = "Super" in key.modifiers or ("Alt" in key.modifiers and key.name == "Tab")
        if key.window not in draft.eyes.ignored and not is_switching:
            known = draft.scene.views.get(key.window)
            # This very key may have closed a popup, so the scene that has it is the better one.
            if not known or (draft.is_stale and not (known.is_opaque or draft.scene.has_popup)):
                draft.look_again(key.window)
        view = draft.scene.views.get(key.window)
        if not view or is_switching or self._is_locked:
            draft.close()
        elif key.text:
            self._character(view, key)
        else:
            self._command(view, key)

    def _character(self, view: View, key: Key) -> None:
        focus = view.focus
        if not view.has_open_menu and self._echoed(view, key, key.text):
            return
        if focus and key.text == " " and self._pressed(view, focus):
            return
        if focus and focus.role == "choice":
            self._draft.edit(view, focus)
            self._draft.is_stale = True
        elif focus and focus.role in LINES and not view.has_open_menu:
            end = len(self._text(focus))
            self._change(view, Echo(focus.id, "insert", end, key.text), key.text, unvetted=True)
        else:
            self._type(view, focus, key.text, unvetted=True)

    def _command(self, view: View, key: Key) -> None:
        draft, focus, name = self._draft, view.focus, key.name.removeprefix("KP_")
        chord, gesture = verbs.chord(key.modifiers, name), draft.open
        if draft.has_open_list and chord in (*_MOVES, "Return", "Escape"):
            draft.use_list(closes=chord not in _MOVES)
        elif view.has_open_menu:
            self._step(view, None, chord)
        elif chord == "BackSpace" and gesture and gesture.verb == verbs.TYPE and gesture.value:
            gesture.value = as_text(gesture.value)[:-1]
        elif not (focus and self._is_absorbed(view, focus, key, chord)) and not (
            chord in ("Tab", "Shift+Tab") and self._tabbed(view, key)
        ):
            self._step(view, focus, chord)

    def _is_absorbed(self, view: View, focus: Accessible, key: Key, chord: str) -> bool:
        """Whether the key is part of what is being done to the focused control."""
        is_move = chord.rpartition("+")[2] in _MOVES and "Alt" not in key.modifiers
        if focus.role == "editor":
            return chord in _WHITESPACE and self._echoed(view, key, _WHITESPACE[chord])
        if focus.role in LINES and chord in (*_DELETES, *_PASTES):
            self._cut_or_paste(view, focus, key, is_paste=chord in _PASTES)
            return True
        if focus.role in LINES and (is_move or chord in _OTHER_EDITS):
            self._draft.edit(view, focus)
            return True
        opens = focus.role == "choice" and chord in ("Return", "Alt+Down")
        if focus.role in ("choice", "slider", "radio") and (is_move or opens):
            self._draft.edit(view, focus)
            self._draft.is_stale = True
            return True
        return chord == "Return" and focus.role == "button" and self._pressed(view, focus)

    def _pressed(self, view: View, focus: Accessible) -> bool:
        if focus.role in ("check", "radio"):
            self._draft.toggle(view, focus)
        elif focus.role == "button" and focus.id in view.controls:
            self._draft.begin(view, PRESS, focus.id, node=focus)
            self._draft.close()
            self._draft.is_stale = True
        else:
            return False
        return True

    def _step(self, view: View, focus: Accessible | None, chord: str) -> None:
        """A shortcut is the window's, unless what it does depends on the focus."""
        is_local = chord.rpartition("+")[2] in (*_MOVES, *_WHITESPACE) or chord in _EDITS
        node = focus if is_local and _can_refocus(view, focus) else None
        self._draft.begin(view, verbs.KEY, _key(view, node), chord, node)
        self._draft.close()
        self._draft.is_stale = True

    def _type(self, view: View, focus: Accessible | None, text: str, *, unvetted: bool) -> None:
        node = focus if focus and focus.role == "editor" and not view.has_open_menu else None
        key, gesture = _key(view, node), self._draft.open
        self._draft.note_typing(view.window)
        if not (gesture and (gesture.verb, gesture.key) == (verbs.TYPE, key)):
            gesture = self._draft.begin(view, verbs.TYPE, key, "", node)
        gesture.value, gesture.time = as_text(gesture.value) + text, time.monotonic()
        gesture.unvetted |= unvetted

    def _tabbed(self, view: View, key: Key) -> bool:
        """Whether the focus went on to a control, where a later step can put it by itself."""
        # A late reading has the focus where the key has already put it.
        origin = view.focus.id if view.focus and not self._draft.is_late else ""
        echoes = self._await(
            view,
            key,
            lambda echo: echo.kind == "focus" and echo.node != origin,
            unless=lambda echo: echo.kind == "insert",
        )
        view = self._apply(view, echoes)
        if not (echoes and _can_refocus(view, view.focus)):
            return False
        self._draft.close()
        return True

    def _echoed(self, view: View, key: Key, text: str) -> bool:
        def is_its_echo(echo: Echo) -> bool:
            node = view.nodes.get(echo.node)
            if echo.kind != "insert" or not node or node.role not in _TEXTS:
                return False
            if node.role == "secret":
                return len(echo.text) == len(text)
            return echo.text.casefold() == text.casefold()

        def has_left(echo: Echo) -> bool:
            return text == "\t" and echo.kind == "focus" and view.focus != view.nodes[echo.node]

        echoes = self._await(view, key, is_its_echo, unless=has_left)
        if not echoes:
            return False
        *earlier, last = echoes
        # A selection is deleted just before the text that replaces it goes in.
        own = earlier[-1:] if earlier and earlier[-1][:2] == (last.node, "delete") else []
        view = self._apply(view, earlier[: len(earlier) - len(own)])
        view = self._draft.move_focus(view, node := view.nodes[last.node])
        if node.role == "editor":
            self._generalise_click(node, last)
            self._type(view, node, text, unvetted=False)
            self._apply(view, [*own, last])
        else:
            for echo in (*own, last):
                view = self._change(view, echo, text)
        return True

    def _generalise_click(self, editor: Accessible, typed: Echo) -> None:
        """A click that put the caret at the end should do so however long the text is."""
        gesture = self._draft.open
        clicked = (
            gesture and gesture.verb == PRESS and gesture.node and gesture.node.id == editor.id
        )
        if gesture and clicked and typed.offset == len(as_text(editor.value)):
            gesture.verb, gesture.key, gesture.value = verbs.KEY, editor.id, "Ctrl+End"

    def _cut_or_paste(self, view: View, focus: Accessible, key: Key, *, is_paste: bool) -> None:
        self._draft.edit(view, focus)
        kind = "insert" if is_paste else "delete"
        echoes = self._await(
            view,
            key,
            lambda echo: echo[:2] == (focus.id, kind),
            unless=lambda echo: echo.kind == "insert",
        )
        for echo in echoes:
            if echo.node == focus.id and echo.kind != "focus":
                view = self._change(view, echo, self._pasted(focus, echo))
            else:
                view = self._apply(view, [echo])
        if key.name == "BackSpace" and not self._platform.collect_echoes(view.window):
            text = self._text(focus)
            self._change(view, Echo(focus.id, "delete", len(text) - 1, text[-1:]), "")

    def _pasted(self, node: Accessible, echo: Echo) -> str:
        """A pasted password has to be known, in order to be kept out of the trace."""
        texts = (
            self._platform.clipboards() if node.role == "secret" and echo.kind == "insert" else []
        )
        return next((text for text in texts if len(text) == len(echo.text)), echo.text)

    def _text(self, node: Accessible) -> str:
        shown, known = as_text(node.value), self._passwords.get(node.id, "")
        is_known = node.role == "secret" and (node.value is None or len(known) == len(shown))
        return known if is_known else shown

    def _change(self, view: View, echo: Echo, typed: str, *, unvetted: bool = False) -> View:
        """The person's own change to a one-line field."""
        node = view.nodes[echo.node]
        gesture = self._draft.edit(view, node)
        gesture.unvetted |= unvetted
        gesture.unechoed = gesture.unechoed + typed if unvetted else gesture.unechoed[:-1]
        if node.role == "secret":
            real = echo._replace(text=typed) if echo.kind == "insert" else echo
            gesture.value = self._passwords[node.id] = real.applied_to(self._text(node))
        else:
            self._draft.note_typing(view.window)
        return self._apply(view, [echo])

    def _apply(self, view: View, echoes: list[Echo]) -> View:
        view = self._draft.scene.views[view.window.id]
        for echo in echoes:
            node = view.nodes.get(echo.node)
            if echo.kind == "focus":
                view = self._draft.move_focus(view, node)
            elif node and isinstance(node.value, str):
                changed = replace(node, value=echo.applied_to(node.value))
                view = self._draft.update(view.window, changed)
        return view

    def _await(
        self,
        view: View,
        key: Key,
        wanted: Callable[[Echo], bool],
        unless: Callable[[Echo], bool] = lambda _: False,
    ) -> list[Echo]:
        """Take the echoes up to the first that is wanted. None are taken if that does not come."""
        echoes, tries = self._platform.echoes, 0
        while not view.is_opaque:
            for place, echo in enumerate(echoes):
                if wanted(echo):
                    return [echoes.popleft() for _ in range(place + 1)]
                if (
                    echo.node in view.nodes
                    and view.nodes[echo.node].role in _TEXTS
                    and unless(echo)
                ):
                    return []
            is_overdue = time.monotonic() > key.time + _ECHO_TIME
            if is_overdue and tries >= _MIN_TRIES:
                break
            time.sleep(0.005 if tries and not is_overdue else 0)
            if not self._platform.collect_echoes(view.window):
                break
            tries += 1
        return []


def _can_refocus(view: View, node: Accessible | None) -> bool:
    """Focusing a cell would select it, so keys in a table are left to the window."""
    roles = (*SETTABLE, "editor", "button")
    return bool(node and node.role in roles and view.key_of(node) in view.controls)


def _key(view: View, node: Accessible | None) -> str:
    return view.key_of(node) if node else view.own.key
