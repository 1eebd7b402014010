"""Finding repetition in demonstrations, and what it ranges over."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from pbd.controls.values import as_text, has_word, loosely, wording
from pbd.macros import paging
from pbd.macros.clues import relations
from pbd.macros.context import Context, Turn
from pbd.macros.demonstrations import Seen
from pbd.macros.records import Looped
from pbd.macros.targets import Target
from pbd.macros.variables import ITEM
from pbd.surfaces.base import READ, SET, TOUCH, Control

MAX_BODY_STEPS = 200

Pass = list[Seen]


@dataclass(frozen=True, eq=False)
class Repetition:
    """A loop as it was demonstrated."""

    over: str | Target
    """The name of a list input, or the controls on screen that each start a pass."""
    passes: list[Pass]
    """Each action's context says which turn it belongs to."""
    turns: list[Seen] = field(default_factory=list)
    """The presses between them that led to more of the list."""
    shrinks: bool = False
    """Whether an item leaves the list once it is handled."""
    is_nested: bool = False
    """Whether its passes repeat something themselves."""


@dataclass
class _Run:
    """The passes of one sequence."""

    passes: list[Pass] = field(default_factory=list)
    turns: list[Seen] = field(default_factory=list)


def candidates(
    sequences: Sequence[Sequence[Seen]], ends: Sequence[Context], *, is_open_ended: bool
) -> Iterator[Repetition]:
    """Possible loops, outer ones and the best supported first. They may overlap."""
    shapes = [list(map(_shape, sequence)) for sequence in sequences]
    outer = {turn.over for end in ends for turn in end.turns}
    inputs = (each for end in ends for each in end.inputs.items())
    lists = dict.fromkeys(n for n, v in inputs if isinstance(v, tuple) and n not in outer)
    flat: list[list[_Run]] = []
    nested: list[list[_Run]] = []
    for leader, body in dict.fromkeys(_bodies(sequences, shapes)):
        pairs = list(zip(sequences, shapes, strict=True))
        flat.append([_run(*each, body, None) for each in pairs])
        if (runs := [_run(*each, body, leader) for each in pairs]) != flat[-1]:
            nested.append(runs)
    for is_nested, every in ((True, nested), (False, flat)):
        for runs in every:
            over_lists = (_over_list(name, ends, runs) for name in lists)
            if found := next(filter(None, over_lists), None) or _over_screen(runs, is_open_ended):
                yield replace(found, is_nested=is_nested)


def stated(
    sequences: Sequence[Sequence[Seen]], ends: Sequence[Context], rules: Sequence[Looped]
) -> Iterator[Repetition]:
    """The loops that the person has named, though each demonstration may have had one item."""
    for rule in rules:
        inside = (s for each in sequences for s in each if rule.first <= s.ref <= rule.last)
        body = frozenset(map(_shape, inside))
        runs = [_run(each, list(map(_shape, each)), body, None) for each in sequences]
        is_outside = all(turn.over != rule.name for end in ends for turn in end.turns)
        if body and is_outside and (found := _over_list(rule.name, ends, runs, is_stated=True)):
            yield found


def _mentions(seen: Seen, item: str) -> bool:
    context = seen.context.during(Turn(0, 1, item))
    related = any(clue.variable == ITEM for clue in relations(seen.control, context))
    return related or has_word(as_text(seen.value), item)


def _items(context: Context) -> list[str]:
    return [item for value in context.inputs.values() if isinstance(value, tuple) for item in value]


def _shape(seen: Seen) -> Hashable:
    """What an action has in common with its counterparts in other passes."""
    control, items = seen.control, _items(seen.context)
    is_named = control.row and any(
        loosely(control.label) == loosely(as_text(v)) for v in seen.context.given.values()
    )
    is_cell = control.label in control.row.values()
    if is_named or is_cell or any(has_word(control.label, item) for item in items):
        return seen.verb, control.type, control.kin, ""
    is_numbered = items and control.type != "action"  # As “Item 1” and “Item 2” are.
    label = re.sub(r"\d+", "#", control.label) if is_numbered else control.label
    return seen.verb, control.type, control.kin, label


def _bodies(
    sequences: Sequence[Sequence[Seen]], shapes: list[list[Hashable]]
) -> Iterator[tuple[Hashable, frozenset[Hashable]]]:
    """All that lies between a shape's first and last use; then, what mentions a list's item."""
    for row in shapes:
        places = defaultdict(list)
        for place, shape in enumerate(row):
            places[shape].append(place)
        for shape, used in places.items():
            if len(used) > 1 and used[-1] - used[0] <= MAX_BODY_STEPS * (len(used) - 1):
                yield shape, frozenset(row[used[0] : used[-1] + 1])
    for sequence, row in zip(sequences, shapes, strict=True):
        items = _items(sequence[0].context) if sequence else []
        used = [
            i for i, seen in enumerate(sequence) if len(items) == 1 and _mentions(seen, items[0])
        ]
        if used and used[-1] - used[0] < MAX_BODY_STEPS:
            yield row[used[0]], frozenset(row[used[0] : used[-1] + 1])


def _run(
    sequence: Sequence[Seen], shapes: list[Hashable], body: frozenset[Hashable], leader: Hashable
) -> _Run:
    """The longest run of the body's shapes, cut at the leader, or else wherever one comes again."""
    runs = [_Run()]
    current: set[Hashable] = set()
    for seen, shape in zip(sequence, shapes, strict=True):
        passes = runs[-1].passes
        if passes and paging.turns_the_page(seen, passes[0][0].control):
            runs[-1].turns.append(seen)
        elif shape in body:
            if not passes or (shape in current if leader is None else shape == leader):
                passes.append([])
                current = set()
            passes[-1].append(seen)
            current.add(shape)
        elif passes and seen.verb != TOUCH:
            runs.append(_Run())
    longest = max(runs, key=lambda run: sum(map(len, run.passes)))
    if longest.passes:  # The first pages may have had no item that was wanted.
        first = longest.passes[0][0]
        for seen in reversed(sequence[: sequence.index(first)]):
            is_pager = paging.sounds_onward(seen.control) or paging.page_number(seen.control)
            if not (is_pager and paging.turns_the_page(seen, first.control)):
                break
            longest.turns.insert(0, seen)
    return longest


def _during(actions: Pass, turn: Turn) -> Pass:
    turn = replace(turn, outer=actions[0].context.turn)
    return [replace(seen, context=seen.context.during(turn)) for seen in actions]


def _over_list(
    name: str, ends: Sequence[Context], runs: list[_Run], *, is_stated: bool = False
) -> Repetition | None:
    bound: list[Pass] = []
    mentioned = is_stated
    for end, run in zip(ends, runs, strict=True):
        own = run.passes
        items = {n: item for n, item in enumerate(end.inputs.get(name, ())) if item}
        if len(own) > len(items) or run.turns:
            return None
        # People work down the screen rather than down the list, so passes are matched by mention.
        named = _named_items(own, items)
        if named is None and len(own) != len(items):
            return None
        mentioned |= bool(named)
        for index, place in enumerate(items if named is None else named):
            turn = Turn(index, len(own), items[place], over=name, place=place)
            bound.append(_during(own[index], turn))
    counts = {len(run.passes) for run in runs}
    return Repetition(name, bound) if mentioned or len(counts - {0}) > 1 else None


def _named_items(passes: list[Pass], items: dict[int, str]) -> list[int] | None:
    """The place of each pass's item."""
    left, named = dict(items), []
    for actions in passes:
        texts = {loosely(text) for s in actions for text in (wording(s.control), as_text(s.value))}
        exact = [place for place, item in left.items() if loosely(item) in texts]
        found = exact or [n for n, item in left.items() if any(_mentions(s, item) for s in actions)]
        if not found:
            return None
        del left[found[0]]
        named.append(found[0])
    return named


def _over_screen(runs: list[_Run], is_open_ended: bool) -> Repetition | None:
    chosen: list[tuple[Control, Context]] = []
    others: list[tuple[Control, Context]] = []
    bound: list[Pass] = []
    for run in (run for run in runs if run.passes):
        if (screens := _screens(run)) is None:
            return None
        leader = run.passes[0][0]
        handled = paging.signatures(anchor for screen in screens for anchor, _ in screen)
        for screen in screens:
            start = screen[0][1][0].context
            keys = {anchor.key for anchor, _ in screen}
            chosen += [(anchor, start) for anchor, _ in screen]
            family = paging.family_of(leader.control, start.state)
            if is_open_ended and screen is screens[-1]:  # The rest may be still to come.
                family = family[: max(start.state.place(anchor)[0] for anchor, _ in screen)]
            others += [
                (control, start)
                for control in family
                if control.key not in keys
                and not (len(screens) > 1 and paging.signature(control) in handled)
                # One that already has the value may have been passed over for that reason alone.
                and not (leader.verb == SET and control.value == leader.value)
            ]
            for index, (_, actions) in enumerate(screen):
                bound.append(_during(actions, Turn(index, len(screen), anchor=actions[0].control)))
    counts = {len(run.passes) for run in runs} - {0}
    in_rows = all(control.row for control, _ in chosen)
    if not chosen or max(counts) < 2 or not (in_rows or len(counts) > 1):
        return None
    if len({(control.type, control.kin) for control, _ in chosen}) > 1:
        return None
    target = Target(chosen, others, by_content=leader.verb != READ)
    turns = [seen for run in runs for seen in run.turns]
    shrinks = any(_has_left(*pair, run) for run in runs for pair in pairwise(run.passes))
    return None if target.collapsed else Repetition(target, bound, turns, shrinks)


def _screens(run: _Run) -> list[list[tuple[Control, Pass]]] | None:
    """The passes by the list that their items were first seen in, each with its item there."""
    screens: list[list[tuple[Control, Pass]]] = []
    family: list[Control] = []
    for before, actions in pairwise([[], *run.passes]):
        leader = actions[0]
        is_turned = bool(before) and any(before[0].ref < t.ref < leader.ref for t in run.turns)
        anchor = None if is_turned else counterpart(leader.control, family)
        if anchor is None:
            if screens and not (is_turned or leader.control.row):
                return None
            anchor, family = leader.control, paging.family_of(leader.control, leader.context.state)
            screens.append([])
        if any(anchor.key == other.key for other, _ in screens[-1]):
            return None
        screens[-1].append((anchor, actions))
    return (
        screens
        if any(len(screen) > 1 for screen in screens) or len(screens) == 1 or run.turns
        else None
    )


def _has_left(first: Pass, second: Pass, run: _Run) -> bool:
    """Whether the first's item had gone by the second, which had moved up."""
    if any(first[0].ref < turn.ref < second[0].ref for turn in run.turns):
        return False
    before, item, after = first[0].context.state, second[0].control, second[0].context.state
    earlier = counterpart(item, paging.family_of(item, before))
    is_gone = paging.signature(first[0].control) not in paging.signatures(
        paging.family_of(item, after)
    )
    return is_gone and earlier is not None and after.place(item)[0] < before.place(earlier)[0]


def counterpart(control: Control, among: Sequence[Control]) -> Control | None:
    """The same control at another moment, even if the surface has drawn its list afresh."""
    same = next((other for other in among if other.key == control.key), None)
    if same and same.row == control.row:
        return same
    family = [other for other in among if other.kin == control.kin]
    is_known = control.row or (control.label and not same)
    alike = (o for o in family if is_known and (o.label, o.row) == (control.label, control.row))
    if found := next(alike, None):
        return found
    # A list may use its controls again for other items, so the row must still be recognisable.
    shared = control.row.items() & same.row.items() if same else set()
    rivals = [o for o in family if o.row_key != control.row_key and shared <= o.row.items()]
    return same if not control.row or (shared and not rivals) else None
