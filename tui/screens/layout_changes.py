"""The dialogs in which a person sets a property instead of dragging."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from textual.app import App

from layout import Box, Design, InputError, Layout, Size
from layout.base.geometry import dp, snap
from layout.changes import AnySetting, Reshape, Resize
from layout.changes.settings import Dimension
from layout.design.style import MAX_PX
from layout.tree.parts import in_words
from pbd import LayoutSession
from pbd.layouts.asking import PLAIN_SETTINGS
from pbd.layouts.corrections import KINDS
from pbd.surfaces.canvas import Draft
from tui.screens.dialogs import Menu, Prompt

Act = Callable[[LayoutSession], object]

_MOST = 10_000


def hidden(layout: Layout, size: Size) -> list[tuple[str, str]]:
    """The outermost hidden views, as a menu's choices."""
    ids, scene = layout.hidden(*size), layout.scene
    return [
        (f"{view.id}  {(view.text or '')[:40]}".strip(), view.id)
        for index, view in enumerate(layout.design.views)
        if view.id in ids and layout.name(scene.parent[index]) not in ids
    ]


async def chosen(app: App[Any], design: Design, parts: Sequence[str], size: Size) -> Act | None:
    """`parts` are the selected view and those around it."""
    part = await _one(app, "Change what?", {in_words(part, design): part for part in parts})
    topics = [
        *PLAIN_SETTINGS,
        "Set a length",
        "Set a ratio",
        *(["Correct"] if part in design.index else []),
    ]
    topic = part and await _one(app, in_words(part, design), {each: each for each in topics})
    if not (part and topic):
        return None
    if topic == "Correct":
        return await _correction(app, design, part)
    setting: AnySetting | None = None
    if topic in PLAIN_SETTINGS:
        setting = await _one(app, topic, PLAIN_SETTINGS[topic])
    elif topic == "Set a ratio":
        fields = {"Width": "16", "Height": "9"}
        setting = await app.push_screen_wait(Prompt("Ratio", "", fields, _ratio))
    elif name := await _one(app, topic, {each.capitalize(): each for each in get_args(Dimension)}):
        note = "In dp. Begin with + or - for that much more or less."
        prompt = Prompt(name.capitalize(), note, {"Length": ""}, partial(_length, name))
        setting = await app.push_screen_wait(prompt)
    return partial(LayoutSession.set, part=part, setting=setting, size=size) if setting else None


async def _correction(app: App[Any], design: Design, view: str) -> Act | None:
    acts: dict[str, Act | str] = {"Its words": "words"}
    acts |= {
        f"It is: {kind}": partial(LayoutSession.correct, view=view, kind=kind) for kind in KINDS
    }
    acts |= {"Group it with…": "group", "Ungroup it": partial(LayoutSession.ungroup, view=view)}
    match act := await _one(app, f"Correct {view}", acts):
        case "words":
            fields = {"Words": design.view(view).text or ""}
            text = await app.push_screen_wait(Prompt(view, "", fields, lambda typed: typed[0]))
            return partial(LayoutSession.correct, view=view, text=text) if text else None
        case "group":
            fields, note = {"Views": view}, "The ids of its siblings, with spaces between."
            prompt = Prompt("Group", note, fields, lambda typed: typed[0].split())
            views = await app.push_screen_wait(prompt)
            return partial(LayoutSession.group, views=views) if views else None
    return None if isinstance(act, str) else act


async def moved_breakpoint(app: App[Any], layout: Layout) -> Act | None:
    density = layout.design.density
    widths = {f"{dp(width, density)} dp": width for width, _ in layout.bands if width}
    if not (old := await _one(app, "Move which breakpoint?", widths)):
        return None
    prompt = Prompt("Breakpoint", "In dp.", {"Width": dp(old, density)}, lambda v: _number(v[0]))
    new = await app.push_screen_wait(prompt)
    return partial(LayoutSession.move_breakpoint, old=old, new=snap(new * density)) if new else None


def box_prompt(draft: Draft, device: str) -> Prompt[Box]:
    density, (left, top, right, bottom) = draft.layout.design.density, draft.box
    now = {"Left": left, "Top": top, "Width": right - left, "Height": bottom - top}
    fields = {label: dp(px, density) for label, px in now.items()}
    note = f"In dp, on {device}. Enter makes the fix."
    return Prompt(draft.view, note, fields, partial(_box, density))


def _box(density: float, values: list[str]) -> Box:
    left, top, width, height = (snap(_number(value, MAX_PX) * density) for value in values)
    if min(width, height) < 0:
        raise InputError("A size cannot be negative.")
    return left, top, left + width, top + height


async def _one(app: App[Any], title: str, choices: dict[str, Any]) -> Any:
    return await app.push_screen_wait(Menu(title, "", list(choices.items())))


def _number(typed: str, limit: int = _MOST) -> float:
    try:
        number = float(typed.lower().removesuffix("dp").removesuffix("px").replace(",", "."))
    except ValueError:
        number = math.nan
    if not abs(number) <= limit:
        raise InputError(f"Type a number up to {limit:,}.")
    return number


def _length(dimension: Dimension, typed: list[str]) -> Resize:
    return Resize(dimension, _number(typed[0]), typed[0].strip().startswith(("+", "-")))


def _ratio(typed: list[str]) -> Reshape:
    width, height = map(_number, typed)
    if min(width, height) <= 0 or not 0.001 <= width / height <= 1000:
        raise InputError("Both sides must be above 0, and at most 1,000 times the other.")
    return Reshape(width / height)
