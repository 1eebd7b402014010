"""From demonstrations to a program of steps and loops."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from layout.base.names import unique
from pbd.macros import loops
from pbd.macros.align import Slot, align
from pbd.macros.clues import relations
from pbd.macros.context import Context
from pbd.macros.demonstrations import Demonstration, Ref, Seen, meant
from pbd.macros.history import History
from pbd.macros.steps import Loop, Step
from pbd.macros.targets import Target
from pbd.macros.values import Inputs, as_list, as_text, loosely
from pbd.surfaces.base import READ, SET, TOUCH, State

Part = TypeVar("Part", bound=Step | Loop)


@dataclass(frozen=True, eq=False)
class _Node:
    """An action or a whole loop, as alignment sees it."""

    seen: Seen
    loop: loops.Repetition | None = None

    @cached_property
    def key(self) -> Hashable:
        return self.loop or identity(self.seen)

    def likeness(self, others: Sequence[_Node]) -> float:
        if self.loop or others[0].loop:
            return 9 * (self.loop is others[0].loop)
        own, other = self.seen, others[-1].seen
        if (own.verb, own.control.type) != (other.verb, other.control.type):
            return 0
        if self.key == others[-1].key:
            return 4 + (own.value == other.value)
        # Different controls are one step only if some rule picks each of them.
        chosen = [(node.seen.control, node.seen.context) for node in (*others[-3:], self)]
        target = Target(chosen, by_content=own.verb != READ)
        telling = target.telling
        if not telling or target.collapsed:
            return 0
        strong = any(clue.variable or clue.kind == "label" for clue in telling)
        return 1 + 2 * strong + 0.1 * len(telling) + 0.5 * (own.value == other.value)


def identity(seen: Seen) -> Hashable:
    """A control by its relation to the inputs if it has one, and otherwise by its name."""
    control = seen.control
    ties = frozenset(
        (clue.variable, "row" in clue.kind) for clue in relations(control, seen.context)
    )
    named_by_input = any(not by_row for _, by_row in ties)
    text = as_text(control.value) if control.type == "output" and seen.verb != READ else ""
    name = "" if named_by_input else text or control.label or str(control.traits)
    if _has_its_label_as_data(seen):
        name = str(control.traits or name)
    row = () if ties else tuple(control.row.values())[:1]
    value = None if seen.verb == SET else seen.value
    return seen.verb, control.type, control.kin, control.window, name, ties, row, value


def _has_its_label_as_data(seen: Seen) -> bool:
    """Whether it was given the value that the screen shows under its label, which may vary."""
    label = loosely(seen.control.label)
    outputs = seen.context.state.by_type.get("output", []) if label and seen.verb == SET else []
    return any(each.value == seen.value and loosely(each.label) == label for each in outputs)


class Program:
    def __init__(self, history: History) -> None:
        self.history = history
        demonstrations = history.finished
        sequences = _without_stray_touches(list(map(meant, demonstrations)))
        self.parts: list[Step | Loop] = []
        self._loops: dict[loops.Repetition, Loop] = {}
        folded = self._fold_loops(sequences)
        ends = list(map(_end_of, demonstrations, sequences))
        for slot, absences in _aligned(folded, ends):
            loop = next(iter(slot.members.values())).loop
            self.parts.append(self._loops[loop] if loop else self._step(slot, absences))
        self.parts = _without_incidental(self.parts)
        _introduce(self.parts)
        for number, part in enumerate(self.parts, start=1):
            part.number = str(number)
            for place, step in enumerate(part.body if isinstance(part, Loop) else [], start=1):
                step.number = f"{number}.{place}"
        names = unique(step.seen[-1].control.title for step in self.steps)
        for step, name in zip(self.steps, names, strict=True):
            step.name = name

    @cached_property
    def steps(self) -> list[Step]:
        return [s for part in self.parts for s in (part.body if isinstance(part, Loop) else [part])]

    @cached_property
    def lists(self) -> set[str]:
        inputs = (each.inputs.items() for each in self.history.finished)
        return {name for items in inputs for name, value in items if isinstance(value, tuple)}

    @cached_property
    def needs(self) -> list[str]:
        """The inputs that it uses."""
        used = {
            v.name.partition(" #")[0]
            for s in self.steps
            for v in s.variables
            if v.source == "input"
        }
        for over in (part.over for part in self.parts if isinstance(part, Loop)):
            if isinstance(over, str):
                used.add(over)
            else:
                used.update(clue.variable.name for clue in over.best.clues if clue.variable)
        return [name for name in self.history.input_names if name in used]

    def overlong(self, inputs: Inputs) -> str | None:
        """Why a list input would be cut short, if one would: it is entered without a loop."""
        looped = {part.over for part in self.parts if isinstance(part, Loop)}
        for name in sorted(self.lists - looped):
            shown = max(len(as_list(each.inputs.get(name, ()))) for each in self.history.finished)
            given = inputs.get(name)
            if isinstance(given, tuple) and len(given) > shown and self._items_taken(name) > 1:
                return (
                    f"“{name}” has {len(given)} items, but the macro has learned no loop over it "
                    f"and would enter only {shown}. Demonstrate it with another number of items."
                )
        return None

    def _items_taken(self, name: str) -> int:
        names = {v.name for step in self.steps for v in step.variables if v.source == "input"}
        return sum(each.startswith(f"{name} #") for each in names)

    def sentences(self) -> Iterator[str]:
        for part in self.parts:
            yield f"{part.number}. {part}{':' if isinstance(part, Loop) else '.'}"
            if isinstance(part, Loop):
                yield from (f"   {step.number}. {step}." for step in part.body)

    def _fold_loops(self, sequences: list[list[Seen]]) -> list[list[_Node]]:
        """Each sequence, with one node in the place of all the passes of a loop."""
        owner: dict[Ref, loops.Repetition] = {}
        for repetition in loops.candidates(self.history.finished, sequences):
            passes = [actions for own in repetition.passes.values() for actions in own]
            refs = [seen.ref for actions in passes for seen in actions]
            if owner.keys().isdisjoint(refs) and (loop := self._loop(repetition.over, passes)):
                self._loops[repetition] = loop
                owner |= dict.fromkeys(refs, repetition)
        folded = []
        for sequence in sequences:
            nodes = (_Node(seen, owner.get(seen.ref)) for seen in sequence)
            folded.append([next(run) for _, run in groupby(nodes, lambda node: node.loop or node)])
        return folded

    def _loop(self, over: str | Target, passes: list[loops.Pass]) -> Loop | None:
        ends = [(p[-1].ref.demonstration, replace(p[-1].context, control=None)) for p in passes]
        slots = _aligned([list(map(_Node, actions)) for actions in passes], ends)
        body = _without_incidental([self._step(*each) for each in slots])
        # Like controls that were each given a value of their own are just separate steps.
        is_arbitrary = (step.takes_value and step.values.certainty < 0.5 for step in body)
        if not body or (isinstance(over, Target) and any(is_arbitrary)):
            return None
        _introduce(body)
        return Loop(over, body)

    def _step(self, slot: Slot[_Node], absences: list[tuple[int, Context]]) -> Step:
        return Step([node.seen for node in slot.members.values()], absences, self.history)


def _end_of(demonstration: Demonstration, sequence: list[Seen]) -> tuple[int, Context]:
    final = demonstration.final or State(())
    last = sequence[-1].context if sequence else Context(demonstration.inputs, final)
    return demonstration.number, replace(last, state=final, control=None)


def _without_stray_touches(sequences: list[list[Seen]]) -> list[list[Seen]]:
    """They go before loops are looked for, since one in the middle would break a loop up."""

    def place(seen: Seen) -> Hashable:
        return seen.control.type, seen.control.kin

    touched = [{place(seen) for seen in each if seen.verb == TOUCH} for each in sequences]

    def is_stray(seen: Seen) -> bool:
        return seen.verb == TOUCH and any(
            place(seen) not in places
            and any(c.kin == seen.control.kin for other in each for c in other.context.state)
            for each, places in zip(sequences, touched, strict=True)
        )

    return [[seen for seen in each if not is_stray(seen)] or each for each in sequences]


def _aligned(
    sequences: list[list[_Node]], ends: list[tuple[int, Context]]
) -> list[tuple[Slot[_Node], list[tuple[int, Context]]]]:
    """Each slot, with the context in which each sequence that lacks it went past it."""
    slots = align(sequences)
    absences: dict[Slot[_Node], list[tuple[int, Context]]] = {slot: [] for slot in slots}
    for place, ((number, end), nodes) in enumerate(zip(ends, sequences, strict=True)):
        position = {node: index for index, node in enumerate(nodes)}
        upcoming = 0
        for slot in slots:
            if place in slot.members:
                upcoming = max(upcoming, position[slot.members[place]] + 1)
            else:
                context = nodes[upcoming].seen.context if upcoming < len(nodes) else end
                absences[slot].append((number, context.during(end.turn)))
    return list(absences.items())


def _without_incidental(parts: list[Part]) -> list[Part]:
    """If that would leave nothing, then those clicks were the job."""
    return [p for p in parts if not (isinstance(p, Step) and p.is_incidental)] or parts


def _introduce(parts: Sequence[Step | Loop]) -> None:
    """Neighbouring steps may be alternatives to each other."""
    for place, part in enumerate(parts):
        if isinstance(part, Step):
            near = parts[max(0, place - 1) : place + 2]
            part.rivals = [other for other in near if isinstance(other, Step) and other is not part]
