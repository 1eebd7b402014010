"""A macro as a Chrome Recorder flow. That has no logic, so it is one run, for given inputs."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from pbd.base import InputError
from pbd.controls.masking import hidden, holds_secret
from pbd.controls.values import Inputs, as_inputs, as_list, as_text, ordinal_in, typed
from pbd.exchange.locators import attribute_selector, tag_of
from pbd.exchange.playwright_writer import Export
from pbd.macros import presence
from pbd.macros.clues import TEXT
from pbd.macros.context import Context, Turn
from pbd.macros.macro import Macro
from pbd.macros.presence import Condition
from pbd.macros.program import Program
from pbd.macros.spaces import SETTLED
from pbd.macros.statements import Block, Step, each_pass, lines, steps_in
from pbd.surfaces import web
from pbd.surfaces.base import PRESS, SET, TOUCH, Control, Value

Json = dict[str, Any]

_CLICK = {"type": "click", "offsetX": 5, "offsetY": 5}
_POINTING: dict[str, Json] = {
    PRESS: _CLICK,
    TOUCH: _CLICK,
    web.CLICK: _CLICK,
    web.RIGHT_CLICK: _CLICK | {"button": "secondary"},
    web.MIDDLE_CLICK: _CLICK | {"button": "auxiliary"},
    web.DOUBLE_CLICK: _CLICK | {"type": "doubleClick"},
    web.HOVER: {"type": "hover"},
}


class _Unwritable(Exception):
    pass


def write(macro: Macro, given: Mapping[str, object] = {}) -> Export:
    """Inputs that are not given are those of the last demonstration."""
    secrets, program = macro.history.secrets, macro.program
    if secret := next((name for name in given if name in secrets), None):
        raise InputError(f"“{secret}” is a secret, and is never written to a file. Leave it out.")
    inputs = macro.history.finished[-1].inputs | as_inputs(given)
    inputs |= {name: as_list(inputs.get(name, ())) for name in program.lists}
    steps: list[Json] = [{"type": "navigate", "url": macro.history.address["url"]}]
    notes: dict[str, None] = {}
    done: dict[tuple[int, int], bool] = {}
    if holds_secret(steps[0]["url"]):
        notes["The first address needs a secret, which is left out."] = None
    for step, guard, context in _unrolled(program.tree, inputs, notes):
        try:
            done[step.ref] = _is_done(guard, context, done)
            if done[step.ref]:
                steps += _steps(program, step, context, notes)
        except _Unwritable as error:
            notes[hidden(f"Step {step.number} ({step.sentence()}) is left out: {error}.")] = None
    if steps[1:2] and steps[1]["type"] == "navigate":
        del steps[0]
    flow = {"title": macro.name, "steps": steps}
    return Export(hidden(json.dumps(flow, indent=2, ensure_ascii=False)) + "\n", list(notes))


def _unrolled(
    block: Block, inputs: Inputs, notes: dict[str, None], outer: Turn | None = None
) -> Iterator[tuple[Step, Condition, Context]]:
    """Each step, with the screen that it was last shown on."""
    for part, guard, _ in lines(block):
        if isinstance(part, Step):
            yield part, guard, replace(part.seen[-1].context, inputs=inputs, turn=outer)
            continue
        if isinstance(over := each_pass(part).source, str):
            items = inputs[over]
            turns: list[Turn | None] = [
                Turn(i, len(items), item, over=over, place=i, outer=outer)
                for i, item in enumerate(items)
            ]
        else:
            notes[f"Step {part.number} does only the rows that were last demonstrated."] = None
            shown = steps_in((part,))[0].seen
            last = shown[-1].ref.demonstration
            turns = [seen.context.turn for seen in shown if seen.ref.demonstration == last]
        for turn in turns:
            yield from _unrolled(each_pass(part).body, inputs, notes, turn)


def _is_done(guard: Condition, context: Context, done: Mapping[tuple[int, int], bool]) -> bool:
    """`done` has the earlier steps for which that is known."""
    if isinstance(rule := guard.rule, presence.Follows) and rule.fork in done:
        return done[rule.fork] == rule.along
    if guard.is_undecided or isinstance(rule, presence.OnScreen | presence.Follows):
        raise _Unwritable("it is done only sometimes")
    return bool(rule(context))


def _value(program: Program, step: Step, context: Context, notes: dict[str, None]) -> Value:
    if step.name in context.inputs and step.value.is_open and step.control.type != "secret":
        try:
            return typed(step.control, context.inputs[step.name])
        except ValueError as error:
            raise InputError(f"“{step.name}” {error}.") from None
    votes = step.value.vote(step.value.typed_context(context, program.last_value(step)))
    is_settled = bool(votes) and votes[0].probability >= SETTLED
    if not is_settled and not step.value.is_open:
        raise InputError(f"these inputs leave step {step.number} without a value. Give others.")
    value = votes[0].output if is_settled else step.seen[-1].value
    if holds_secret(value) or step.control.type == "secret":
        notes[f"Step {step.number} types a secret, which is left empty."] = None
        return ""
    if program.looks_at_screen(step) or not is_settled:
        notes[f"Step {step.number} has the value that the last demonstration led to."] = None
    return value


def _steps(program: Program, step: Step, context: Context, notes: dict[str, None]) -> list[Json]:
    control, verb = step.seen[-1].control, step.verb
    if control.window:
        raise _Unwritable(f"it is in {control.window}")
    if verb not in (*_POINTING, SET, web.HIT, web.GO_TO) or control.type in ("file", "choices"):
        raise _Unwritable("the format has no such step")
    value = _value(program, step, context, notes) if step.takes_value else None
    if verb == web.GO_TO:
        return [{"type": "navigate", "url": value}]
    if verb == web.HIT:
        keys = as_text(value).replace("ControlOrMeta", "Control").split("+")
        downs = [{"type": "keyDown", "key": key} for key in keys]
        return downs + [{"type": "keyUp", "key": key} for key in reversed(keys)]
    where: Json = {"selectors": _selectors(step, context)}
    if frames := web.Landmark.of(control).frames:
        where["frame"] = list(frames)
    if verb != SET:
        return [_POINTING[verb] | where]
    if control.type == "boolean":
        return [_CLICK | where] if value != bool(control.value) else []
    code = dict(zip(control.options, control.codes, strict=False)).get(as_text(value))
    return [{"type": "change", "value": as_text(value) if code is None else code, **where}]


def _selectors(step: Step, context: Context) -> list[list[str]]:
    target, control = step.target, step.target.chosen[-1][0]
    clues = {clue.kind: clue for clue in target.best.clues}

    def text(*kinds: Any) -> str | None:
        for clue in (clues[kind] for kind in kinds if kind in clues):
            return as_text(context.get(clue.variable) if clue.variable else clue.value)
        return None

    label = text("label is", "label is like", "label has", "label")
    if not control.kin and not target.best.depends_on_input:
        return web.selectors_of(control)
    cells = [text("row holds", "row mentions", "cell")]
    if "this row" in clues and context.turn and context.turn.anchor:
        cells = [*islice(context.turn.anchor.row.values(), 3)]
    if any(cells):
        return [[_in_row(control, label, list(filter(None, cells)))]]
    if position := ordinal_in(text("position is", "position") or ""):
        return [[f"xpath/(//{_path(control.kin)})[{position}]"]]
    found, named = [], web.Landmark.of(control).named
    if label and any(clue.name == TEXT for clue in clues.values()):
        found.append(f"xpath///{_path(control.kin)}[normalize-space()={_quoted(label)}]")
    elif label and (named in ("label", "text", "placeholder", "title") or not control.kin):
        role = control.traits.get("role") or _role(control)
        found.append(f"aria/{label}" + (f'[role="{role}"]' if role else ""))
    if not target.best.depends_on_input and (css := attribute_selector(target)):
        found.append(css)
    if not found and label and named == "before":
        own = _path(tag_of(control))
        found.append(f"xpath///text()[normalize-space()={_quoted(label)}]/following::{own}[1]")
    if not found and target.best.depends_on_input:
        raise _Unwritable("no selector says which control the input names")
    return [[each] for each in found or [control.kin if control.kin != web.PAGE else "html"]]


def _role(control: Control) -> str | None:
    roles = {"a": "link", "button": "button", "textarea": "textbox"}
    roles |= {f"input[type={kind}]": kind for kind in ("checkbox", "radio")}
    return roles.get(tag_of(control))


def _in_row(control: Control, label: str | None, cells: list[str]) -> str:
    landmark = web.Landmark.of(control)
    holds = "".join(f"[.//*[normalize-space()={_quoted(cell)}]]" for cell in cells)
    path = f"xpath///{_path(landmark.row)}{holds}"
    path += f"/*[{landmark.cell}]" if landmark.cell else ""
    path += f"/descendant-or-self::{_path(tag_of(control))}"
    if label and landmark.named == "text":
        return f"{path}[normalize-space()={_quoted(label)} or @value={_quoted(label)}]"
    if label and control.type == "action":
        word = _quoted(label.lower().split()[-1] if landmark.named == "icon" else label)
        return f"{path}[descendant-or-self::*/@*[contains(., {word})]]"
    return path


def _path(css: str) -> str:
    """A kin, which is tags with at most a class each, as XPath."""
    steps = (step.replace("[type=", "[@type='").replace("]", "']") for step in css.split(" > "))
    parts = (step.partition(".") for step in steps)
    return "/".join(tag + f"[contains(@class, '{name}')]" * bool(name) for tag, _, name in parts)


def _quoted(text: str) -> str:
    if '"' not in text:
        return f'"{text}"'
    return "concat(" + ", '\"', ".join(f'"{part}"' for part in text.split('"')) + ")"
