"""Cells that hold several items, such as `a; b`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pbd.controls.masking import holds_secret
from pbd.controls.meanings import mean_the_same
from pbd.controls.values import as_list, as_text, has_word, wording
from pbd.macros.demonstrations import Demonstration


def apparent_lists(demonstrations: Sequence[Demonstration]) -> list[str]:
    """The inputs whose items some demonstration entered one at a time."""
    found = (
        name
        for each in demonstrations
        for name, value in each.inputs.items()
        if isinstance(value, str) and not holds_secret(value) and _is_taken_apart(value, each)
    )
    return list(dict.fromkeys(found))


def with_lists(demonstration: Demonstration, names: Sequence[str]) -> Demonstration:
    inputs = demonstration.inputs
    return replace(
        demonstration, inputs=inputs | {n: as_list(inputs[n]) for n in names if n in inputs}
    )


def _is_taken_apart(text: str, demonstration: Demonstration) -> bool:
    if len(items := as_list(text)) < 2:
        return False
    events = demonstration.events
    typed = [as_text(event.action.value) for event in events if event.control.type != "choices"]
    if text in typed:
        return False
    texts = typed + [t for e in events for t in (wording(e.control), *e.control.row.values())]
    entered = (
        any(has_word(t, item) or mean_the_same(t, item) for t in texts if t) for item in items
    )
    return sum(entered) > 1
