"""A wizard's questions for partial layout rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from layout.base.names import unique
from layout.changes import Resize, Shift
from pbd.controls.values import number_in
from pbd.forms.spec import ControlSpec
from pbd.layouts.rules import Rule
from pbd.macros.wizard import question
from pbd.surfaces.base import Control

_LONGEST_DP = 10_000


def questions(rules: Sequence[Rule]) -> list[ControlSpec]:
    """A node for each unknown length, with its last value as the guess."""
    asked = [(rule, key) for rule in rules for key in rule.unknown]
    names = unique(f"{rule.length_name(*key).capitalize()} (dp)" for rule, key in asked)
    nodes = []
    for name, (rule, key) in zip(names, asked, strict=True):
        change = rule.behaviour.branches[key[0]].change
        signed = isinstance(change, Shift) or (isinstance(change, Resize) and change.is_delta)
        control = Control("", "number", least=-_LONGEST_DP * signed, most=_LONGEST_DP)
        nodes.append(question(name, control, rule.lengths[key]))
    return nodes


def completed(rules: Sequence[Rule], answers: Mapping[str, object]) -> list[Rule]:
    values = (number_in(node.value_of(answers[node.label])) or 0 for node in questions(rules))
    return [rule.with_lengths({key: next(values) for key in rule.unknown}) for rule in rules]
