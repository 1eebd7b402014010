"""The desktop's own verbs, and how their values are spelled."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pbd.surfaces.base import PRESS, Untouched
from pbd.surfaces.desktop.platform import MODIFIERS, Point

TYPE, KEY, SCROLL, DRAG, CLOSE = "type", "key", "scroll", "drag", "close"

CLICKS = {
    "click": ("left", 1),
    "double-click": ("left", 2),
    "triple-click": ("left", 3),
    "right-click": ("right", 1),
    "middle-click": ("middle", 1),
}

_MOVEMENT = re.compile(r"(\d{1,5}) (up|down|left|right)")


def chord(modifiers: Sequence[str], name: str) -> str:
    return "+".join([*modifiers, name.upper() if len(name) == 1 else name])


def parts(text: str) -> tuple[list[str], str]:
    """`Ctrl+S` as its modifiers and its key, or `ctrl+click` as its modifiers and its verb."""
    *modifiers, name = (word.strip() for word in text.split("+"))
    if not name or not {each.title() for each in modifiers} <= set(MODIFIERS):
        raise Untouched(f"“{text}” is not a shortcut. Write one as Ctrl+Shift+S.")
    return [each.title() for each in modifiers], name.lower() if len(name) == 1 else name


def click(button: str, count: int, modifiers: Sequence[str]) -> str:
    name = next(name for name, meaning in CLICKS.items() if meaning == (button, count))
    return PRESS if name == "click" and not modifiers else chord(modifiers, name).lower()


def movement(right: int, down: int) -> str:
    """As `30 right, 5 up`."""
    across = [f"{abs(right)} {'right' if right > 0 else 'left'}"] * bool(right)
    return ", ".join(across + [f"{abs(down)} {'down' if down > 0 else 'up'}"] * bool(down))


def offset(text: str) -> Point | None:
    """The inverse of `movement`. None for any other text."""
    moves = [_MOVEMENT.fullmatch(part.strip()) for part in text.split(",")]
    if not all(moves):
        return None
    by = {move[2]: int(move[1]) for move in moves if move}
    return by.get("right", 0) - by.get("left", 0), by.get("down", 0) - by.get("up", 0)
