"""From demonstrations to their outline: which actions are one step, and which form loops."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby

from pbd.controls.values import as_text, loosely
from pbd.macros import loops
from pbd.macros.align import Slot, align
from pbd.macros.blanks import with_implied_steps
from pbd.macros.clues import relations
from pbd.macros.context import Context
from pbd.macros.demonstrations import Demonstration, Ref, Seen, meant
from pbd.macros.detours import without_detours
from pbd.macros.evidence import Absence, Evidence
from pbd.macros.history import History
from pbd.macros.records import Looped
from pbd.macros.spots import with_spots_merged
from pbd.macros.targets import Target
from pbd.macros.valuation import Valuation
from pbd.surfaces.base import READ, SET, TOUCH, State

_MAX_NESTED = 3


@dataclass(frozen=True, eq=False)
class Fold:
    """A loop's passes, laid over each other."""

    repetition: loops.Repetition
    body: Outline


Outline = list[Evidence | Fold]


def leaves(outline: Outline) -> Iterator[Evidence]:
    for part in outline:
        yield from leaves(part.body) if isinstance(part, Fold) else [part]


def has_list_loop(outline: Outline) -> bool:
    folds = (part for part in outline if isinstance(part, Fold))
    return any(isinstance(f.repetition.over, str) or has_list_loop(f.body) for f in folds)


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


@dataclass
class Folder:
    history: History
    is_open_ended: bool
    """True if the demonstration is still going on."""

    def outline(self, demonstrations: list[Demonstration]) -> Outline:
        sequences = _without_stray_touches(with_spots_merged(list(map(meant, demonstrations))))
        sequences = with_implied_steps(list(map(without_detours, sequences)))
        return self._block(sequences, list(map(_end_of, demonstrations, sequences)), _MAX_NESTED)

    def _block(
        self, sequences: list[list[Seen]], ends: list[tuple[int, Context]], depth: int
    ) -> Outline:
        """The sequences are demonstrations or a loop's passes, with loops this deep in them."""
        owner: dict[Ref, loops.Repetition] = {}
        made: dict[loops.Repetition, Fold] = {}
        contexts = [end for _, end in ends]
        stated = loops.stated(sequences, contexts, self.history.repairs_of(Looped))
        found = loops.candidates(sequences, contexts, is_open_ended=self.is_open_ended)
        for repetition in chain(stated, found) if depth else ():
            refs = [seen.ref for each in (*repetition.passes, repetition.turns) for seen in each]
            if owner.keys().isdisjoint(refs) and (loop := self._loop(repetition, sequences, depth)):
                made[repetition] = loop
                owner |= dict.fromkeys(refs, repetition)
        folded = []
        for sequence in sequences:
            nodes = (_Node(seen, owner.get(seen.ref)) for seen in sequence)
            folded.append([next(run) for _, run in groupby(nodes, lambda node: node.loop or node)])
        parts: Outline = []
        for slot, absences in _aligned(folded, ends):
            members = list(slot.members.values())
            if repeated := members[0].loop:
                parts.append(made[repeated])
            else:
                parts.append(Evidence.of([node.seen for node in members], absences, self.history))
        # If that would leave nothing, then those clicks were the job.
        return [p for p in parts if not (isinstance(p, Evidence) and p.is_incidental)] or parts

    def _loop(
        self, repetition: loops.Repetition, sequences: list[list[Seen]], depth: int
    ) -> Fold | None:
        passes = repetition.passes
        ends = [(actions[-1].ref.demonstration, _after(actions[-1])) for actions in passes]
        body = self._block(passes, ends, depth - 1 if repetition.is_nested else 0)
        if not body or (repetition.is_nested and not any(isinstance(p, Fold) for p in body)):
            return None
        if isinstance(repetition.over, Target):
            # Like controls that were each given a value of their own are just separate steps.
            if any(e.takes_value and Valuation(e).values.certainty < 0.5 for e in leaves(body)):
                return None
            body[-1] = _always_coming_back(body[-1], passes, sequences)
        return Fold(repetition, body)


def _always_coming_back(
    last: Evidence | Fold, passes: list[loops.Pass], sequences: list[list[Seen]]
) -> Evidence | Fold:
    """Nobody goes back to the list after the very last item. A run must, to see if it goes on."""
    if isinstance(last, Fold) or last.verb == SET or last.sends:
        return last
    finals = {sequence[-1].ref for sequence in sequences if sequence}
    ends = [actions[0].context.turn for actions in passes if actions[-1].ref in finals]
    kept = (each for each in last.absences if not any(each[1].turn is turn for turn in ends))
    return replace(last, absences=tuple(kept))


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
) -> list[tuple[Slot[_Node], list[Absence]]]:
    """Each slot, with the context in which each sequence that lacks it went past it."""
    slots = align(sequences)
    absences: dict[Slot[_Node], list[Absence]] = {slot: [] for slot in slots}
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
