"""Finding repetition in demonstrations, and what it ranges over."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from pbd.macros.clues import relations, wording
from pbd.macros.context import ITEM, Context, Turn
from pbd.macros.demonstrations import Demonstration, Seen
from pbd.macros.targets import Target
from pbd.macros.values import as_text, has_word, loosely
from pbd.surfaces.base import READ, SET, TOUCH, Control

MOST_BODY_STEPS = 200

Pass = list[Seen]


@dataclass(frozen=True, eq=False)
class Repetition:
    """A loop as it was demonstrated."""

    over: str | Target
    """The name of a list input, or the controls on screen that each start a pass."""
    passes: dict[int, list[Pass]]
    """By the demonstration's place. Each action's context says which turn it belongs to."""


def candidates(
    demonstrations: Sequence[Demonstration], sequences: Sequence[Sequence[Seen]]
) -> Iterator[Repetition]:
    """Possible loops, the best supported first. They may overlap."""
    shapes = [list(map(_shape, sequence)) for sequence in sequences]
    lists = dict.fromkeys(
        name for each in demonstrations for name, v in each.inputs.items() if isinstance(v, tuple)
    )
    for body in dict.fromkeys(_bodies(sequences, shapes)):
        passes = {
            place: _passes(sequence, shapes[place], body)
            for place, sequence in enumerate(sequences)
        }
        over_lists = (_over_list(name, demonstrations, passes) for name in lists)
        if found := next(filter(None, over_lists), None) or _over_screen(passes):
            yield found


def _mentions(seen: Seen, item: str) -> bool:
    context = seen.context.during(Turn(0, 1, item))
    related = any(clue.variable == ITEM for clue in relations(seen.control, context))
    return related or has_word(as_text(seen.value), item)


def _items(context: Context) -> list[str]:
    return [item for value in context.inputs.values() if isinstance(value, tuple) for item in value]


def _shape(seen: Seen) -> Hashable:
    """What an action has in common with its counterparts in other passes."""
    control = seen.control
    is_named = loosely(control.label) in (loosely(as_text(v)) for v in seen.context.given.values())
    varies = (
        (is_named and control.row)
        or control.label in control.row.values()
        or any(has_word(control.label, item) for item in _items(seen.context))
    )
    return seen.verb, control.type, control.kin, "" if varies else control.label


def _bodies(
    sequences: Sequence[Sequence[Seen]], shapes: list[list[Hashable]]
) -> Iterator[frozenset[Hashable]]:
    """All that lies between a shape's first and last use; then, what mentions a list's item."""
    for row in shapes:
        places = defaultdict(list)
        for place, shape in enumerate(row):
            places[shape].append(place)
        for used in places.values():
            if len(used) > 1 and used[-1] - used[0] <= MOST_BODY_STEPS * (len(used) - 1):
                yield frozenset(row[used[0] : used[-1] + 1])
    for sequence, row in zip(sequences, shapes, strict=True):
        items = _items(sequence[0].context) if sequence else []
        used = [
            i for i, seen in enumerate(sequence) if len(items) == 1 and _mentions(seen, items[0])
        ]
        if used and used[-1] - used[0] < MOST_BODY_STEPS:
            yield frozenset(row[used[0] : used[-1] + 1])


def _passes(
    sequence: Sequence[Seen], shapes: list[Hashable], body: frozenset[Hashable]
) -> list[Pass]:
    """The longest run of the body's shapes, cut wherever one comes round again."""
    runs: list[list[Pass]] = [[]]
    current: set[Hashable] = set()
    for seen, shape in zip(sequence, shapes, strict=True):
        if shape not in body and seen.verb == TOUCH:
            continue
        if shape not in body:
            runs += [[]] if runs[-1] else []
            continue
        if not runs[-1] or shape in current:
            runs[-1].append([])
            current = set()
        runs[-1][-1].append(seen)
        current.add(shape)
    return max(runs, key=lambda run: sum(map(len, run)))


def _during(actions: Pass, turn: Turn) -> Pass:
    return [replace(seen, context=seen.context.during(turn)) for seen in actions]


def _over_list(
    name: str, demonstrations: Sequence[Demonstration], passes: dict[int, list[Pass]]
) -> Repetition | None:
    bound: dict[int, list[Pass]] = {}
    mentioned = False
    for place, own in passes.items():
        items = list(demonstrations[place].inputs.get(name, ()))
        if len(own) > len(items):
            return None
        # People work down the screen rather than down the list, so passes are matched by mention.
        named = _named_items(own, items)
        if named is None and len(own) != len(items):
            return None
        mentioned |= bool(named)
        turns = (
            Turn(i, len(own), item) for i, item in enumerate(items if named is None else named)
        )
        bound[place] = list(map(_during, own, turns))
    counts = {len(own) for own in passes.values()}
    return Repetition(name, bound) if mentioned or len(counts - {0}) > 1 else None


def _named_items(passes: list[Pass], items: list[str]) -> list[str] | None:
    left, named = list(items), []
    for actions in passes:
        texts = {loosely(text) for s in actions for text in (wording(s.control), as_text(s.value))}
        exact = (item for item in left if loosely(item) in texts)
        partial = (item for item in left if any(_mentions(seen, item) for seen in actions))
        if (item := next(exact, None) or next(partial, None)) is None:
            return None
        left.remove(item)
        named.append(item)
    return named


def _over_screen(passes: dict[int, list[Pass]]) -> Repetition | None:
    chosen: list[tuple[Control, Context]] = []
    others: list[tuple[Control, Context]] = []
    bound: dict[int, list[Pass]] = {}
    for place, own in passes.items():
        if not own:
            continue
        leader, start = own[0][0], own[0][0].context
        family = [
            c for c in start.state.by_type[leader.control.type] if c.kin == leader.control.kin
        ]
        anchors = [counterpart(actions[0].control, family) for actions in own]
        keys = {anchor.key for anchor in anchors if anchor}
        if len(keys) < len(own):
            return None
        chosen += [(anchor, start) for anchor in anchors if anchor]
        # One that already has the value may have been passed over for that reason alone.
        unneeded = {c.key for c in family if leader.verb == SET and c.value == leader.value}
        others += [(control, start) for control in family if control.key not in keys | unneeded]
        bound[place] = [
            _during(p, Turn(i, len(own), anchor=p[0].control)) for i, p in enumerate(own)
        ]
    counts = {len(own) for own in bound.values()}
    in_rows = all(control.row for control, _ in chosen)
    if not chosen or max(counts) < 2 or not (in_rows or len(counts) > 1):
        return None
    if len({control.type for control, _ in chosen}) > 1:
        return None
    target = Target(chosen, others, by_content=leader.verb != READ)
    return None if target.collapsed else Repetition(target, bound)


def counterpart(control: Control, among: Sequence[Control]) -> Control | None:
    """The same control at another moment, even if the surface has drawn its list afresh."""
    same = next((other for other in among if other.key == control.key), None)
    if same and same.row == control.row:
        return same
    family = [other for other in among if other.kin == control.kin]
    alike = (o for o in family if control.row and (o.label, o.row) == (control.label, control.row))
    if found := next(alike, None):
        return found
    # A list may use its controls again for other items, so the row must still be recognisable.
    shared = control.row.items() & same.row.items() if same else set()
    rivals = [o for o in family if o.row_key != control.row_key and shared <= o.row.items()]
    return same if not control.row or (shared and not rivals) else None
