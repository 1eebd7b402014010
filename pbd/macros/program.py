"""From demonstrations to a program of steps and loops."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby

from layout.base.names import unique
from pbd.macros import loops
from pbd.macros.addresses import is_url
from pbd.macros.align import Slot, align
from pbd.macros.blanks import with_implied_steps
from pbd.macros.clues import relations
from pbd.macros.context import Context
from pbd.macros.demonstrations import Demonstration, Ref, Seen, meant
from pbd.macros.detours import without_detours
from pbd.macros.echoes import Echoes
from pbd.macros.effects import Effects
from pbd.macros.history import History
from pbd.macros.lists import apparent_lists, with_lists
from pbd.macros.masking import placeholders_in
from pbd.macros.records import Looped, Named
from pbd.macros.replay import misfits
from pbd.macros.steps import Loop, Step, steps_in
from pbd.macros.targets import Target
from pbd.macros.unused import Unused
from pbd.macros.values import as_text, loosely
from pbd.surfaces.base import READ, SET, TOUCH, State

_MOST_NESTED, _NEAR = 3, 40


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
    def __init__(self, history: History, *, is_open_ended: bool = False) -> None:
        """`is_open_ended` if the demonstration is still going on."""
        self.history, self._is_open_ended = history, is_open_ended
        self.lists = {
            n for d in history.finished for n, v in d.inputs.items() if isinstance(v, tuple)
        }
        """The inputs that are lists, whether they were given as such or in one cell."""
        stated = [each.name for each in history.repairs_of(Looped)]
        apparent = [*apparent_lists(history.finished), *stated]
        self.demonstrations = [with_lists(each, apparent) for each in history.finished]
        self.parts = self._learned(self.demonstrations)
        if apparent and not any(isinstance(loop.over, str) for loop in _loops_in(self.parts)):
            self.demonstrations, apparent = history.finished, []  # “Lovelace, Ada” is no list.
            self.parts = self._learned(self.demonstrations)
        self.lists |= {*apparent}
        _number(self.parts, "")
        self.steps = steps_in(self.parts)
        self.loops = list(_loops_in(self.parts))
        names = unique(map(self._name_of, self.steps))
        for step, name in zip(self.steps, names, strict=True):
            step.name = name
        self._echoes: dict[Step, Echoes] = {}

    @cached_property
    def needs(self) -> list[str]:
        """The inputs that it uses."""
        used = {variable.input for step in self.steps for variable in step.variables}
        for over in (loop.over for loop in self.loops):
            if isinstance(over, str):
                used.add(over)
            else:
                used.update(clue.variable.input for clue in over.best.clues if clue.variable)
        addresses = (s.seen[-1].value for s in self.steps if is_url(s.seen[-1].value))
        for url in (self.history.address.get("url"), *addresses):
            used.update(placeholders_in(as_text(url)))
        return [name for name in self.history.input_names if name in used]

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.steps)

    def echoes(self, commit: Step) -> Echoes:
        if commit not in self._echoes:
            self._echoes[commit] = Echoes(commit, self.steps)
        return self._echoes[commit]

    @cached_property
    def echoed(self) -> set[str]:
        """The inputs that a run finds on the screen before it saves."""
        checked = (v.input for step in self.effects.commits for v in self.echoes(step).places)
        return set(filter(None, checked))

    @cached_property
    def misfits(self) -> dict[Step, str]:
        return misfits(self.parts, self.effects.commits)

    @cached_property
    def unused(self) -> Unused:
        return Unused(self)

    def sentences(self) -> Iterator[str]:
        return sentences(self.parts)

    def expectations(self) -> Iterator[str]:
        for step in self.effects.commits:
            if message := step.expectation.main:
                yield f"After step {step.number}, it expects an answer like “{message.example}”."

    def _name_of(self, step: Step) -> str:
        given = (
            each.name
            for each in reversed(self.history.repairs_of(Named))
            if each.about in step.refs
        )
        return next(given, step.seen[-1].control.title)

    def _learned(self, demonstrations: list[Demonstration]) -> list[Step | Loop]:
        sequences = _without_stray_touches(list(map(meant, demonstrations)))
        sequences = with_implied_steps(list(map(without_detours, sequences)))
        return self._block(sequences, list(map(_end_of, demonstrations, sequences)), _MOST_NESTED)

    def _block(
        self, sequences: list[list[Seen]], ends: list[tuple[int, Context]], depth: int
    ) -> list[Step | Loop]:
        """The sequences are demonstrations or a loop's passes, with loops this deep in them."""
        owner: dict[Ref, loops.Repetition] = {}
        made: dict[loops.Repetition, Loop] = {}
        contexts = [end for _, end in ends]
        stated = loops.stated(sequences, contexts, self.history.repairs_of(Looped))
        found = loops.candidates(sequences, contexts, is_open_ended=self._is_open_ended)
        for repetition in chain(stated, found) if depth else ():
            refs = [seen.ref for each in (*repetition.passes, repetition.turns) for seen in each]
            if owner.keys().isdisjoint(refs) and (loop := self._loop(repetition, sequences, depth)):
                made[repetition] = loop
                owner |= dict.fromkeys(refs, repetition)
        folded = []
        for sequence in sequences:
            nodes = (_Node(seen, owner.get(seen.ref)) for seen in sequence)
            folded.append([next(run) for _, run in groupby(nodes, lambda node: node.loop or node)])
        parts: list[Step | Loop] = []
        for slot, absences in _aligned(folded, ends):
            members = list(slot.members.values())
            if repeated := members[0].loop:
                parts.append(made[repeated])
            else:
                parts.append(Step([node.seen for node in members], absences, self.history))
        parts = _without_incidental(parts)
        _branch(parts)
        return parts

    def _loop(
        self, repetition: loops.Repetition, sequences: list[list[Seen]], depth: int
    ) -> Loop | None:
        passes = repetition.passes
        ends = [(actions[-1].ref.demonstration, _after(actions[-1])) for actions in passes]
        body = self._block(passes, ends, depth - 1 if repetition.is_nested else 0)
        if not body or (repetition.is_nested and not any(_loops_in(body))):
            return None
        if isinstance(repetition.over, Target):
            # Like controls that were each given a value of their own are just separate steps.
            if any(step.takes_value and step.values.certainty < 0.5 for step in steps_in(body)):
                return None
            _always_come_back(body, passes, sequences)
        return Loop(repetition.over, body, repetition.turns, repetition.shrinks)


def _loops_in(parts: Sequence[Step | Loop]) -> Iterator[Loop]:
    for part in parts:
        if isinstance(part, Loop):
            yield from (part, *_loops_in(part.body))


def _number(parts: Sequence[Step | Loop], prefix: str) -> None:
    for number, part in enumerate(parts, start=1):
        part.number = f"{prefix}{number}"
        if isinstance(part, Loop):
            _number(part.body, f"{part.number}.")


def sentences(parts: Sequence[Step | Loop], indent: str = "") -> Iterator[str]:
    for part in parts:
        yield f"{indent}{part.number}. {part}{':' if isinstance(part, Loop) else '.'}"
        if isinstance(part, Loop):
            yield from sentences(part.body, f"{indent}   ")


def _always_come_back(
    body: list[Step | Loop], passes: list[loops.Pass], sequences: list[list[Seen]]
) -> None:
    """Nobody goes back to the list after the very last item. A run must, to see if it goes on."""
    finals = {sequence[-1].ref for sequence in sequences if sequence}
    last_turns = [actions[0].context.turn for actions in passes if actions[-1].ref in finals]
    step = body[-1]
    if isinstance(step, Step) and step.verb != SET and not step.sends:
        step.absences = [
            (number, context)
            for number, context in step.absences
            if not any(context.turn is turn for turn in last_turns)
        ]


def _after(seen: Seen) -> Context:
    return replace(seen.context, state=seen.after or seen.context.state, control=None)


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


def _without_incidental(parts: list[Step | Loop]) -> list[Step | Loop]:
    """If that would leave nothing, then those clicks were the job."""
    return [p for p in parts if not (isinstance(p, Step) and p.is_incidental)] or parts


def _branch(parts: Sequence[Step | Loop]) -> None:
    """Tie each step that is sometimes left out to those that come and go with it."""
    optional = [part for part in parts if isinstance(part, Step) and part.absences]
    # A pass is known by its demonstration and its turn.
    done = {s: {(e.ref.demonstration, id(e.context.turn)) for e in s.seen} for s in optional}
    for place, step in enumerate(optional):
        for other in optional[max(0, place - _NEAR) : place + _NEAR]:
            is_opposite = len(other.seen) == len(step.absences) and not done[other] & done[step]
            is_earlier = optional.index(other) < place
            if other is step or not (is_opposite or done[other] == done[step]):
                continue
            if is_opposite:
                step.rivals.append(other)
            if is_earlier and other.verb not in (SET, READ) and not step.fork:
                step.fork = other, not is_opposite
