"""A column that was blank in every demonstration, and a field of the same name that was too."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pbd.controls.masking import takes_secret
from pbd.controls.meanings import letters
from pbd.macros.demonstrations import Ref, Seen
from pbd.surfaces.base import SET, Control


def with_implied_steps(sequences: list[list[Seen]]) -> list[list[Seen]]:
    """Only where the other columns show that a column goes into the field of its name."""
    if not sequences or not all(sequences):
        return sequences
    inputs = [sequence[0].context.inputs for sequence in sequences]
    blank = [name for name in inputs[0] if all(each.get(name) == "" for each in inputs)]
    if not blank or not all(len(_copies(sequence)) > 1 for sequence in sequences):
        return sequences
    for number, name in enumerate(blank):
        found = [_implied(name, number, sequence) for sequence in sequences]
        if all(found):
            for sequence, (place, seen) in zip(sequences, filter(None, found), strict=True):
                sequence.insert(place, seen)
    return sequences


def _is_named(control: Control, name: str) -> bool:
    return letters(name) in map(letters, filter(None, [control.label, control.traits.get("name")]))


def _copies(sequence: Sequence[Seen]) -> list[Seen]:
    inputs = sequence[0].context.inputs.items()
    typed = (seen for seen in sequence if seen.verb == SET and seen.value)
    return [s for s in typed if any(v == s.value and _is_named(s.control, n) for n, v in inputs)]


def _implied(name: str, number: int, sequence: Sequence[Seen]) -> tuple[int, Seen] | None:
    """After the last such copy that had the field beside it."""
    touched = {seen.control.key for seen in sequence}
    for beside in reversed(_copies(sequence)):
        fields = [c for c in beside.context.state.by_type["text"] if _is_named(c, name)]
        if len(fields) == 1 and not (
            fields[0].value or fields[0].key in touched or takes_secret(fields[0])
        ):
            ref, context = (
                Ref(beside.ref.demonstration, -2 - number),
                replace(beside.context, control=fields[0]),
            )
            return sequence.index(beside) + 1, Seen(
                ref, SET, fields[0], "", context, implied_by=name
            )
    return None
