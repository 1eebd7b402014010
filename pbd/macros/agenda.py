"""The steps that are still to be done, with loops unrolled as they come near."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pbd.macros.context import Context, Turn
from pbd.macros.loops import counterpart
from pbd.macros.steps import SETTLED, Loop, Step
from pbd.macros.targets import Target
from pbd.surfaces.base import SET, State


@dataclass(eq=False)
class Entry:
    part: Step | Loop
    turn: Turn | None = None
    wanted: float = 1
    """In a loop over the screen, how probably this pass belongs to it."""

    def within(self, context: Context) -> Context:
        """The context during its turn, whose item may have been drawn afresh since."""
        turn = self.turn
        if turn and (anchor := turn.anchor):
            now = counterpart(anchor, context.state.controls)
            if now is None and anchor.key in context.state.by_key:  # It shows another item now.
                now = replace(anchor, key="gone", row_key="")
            turn = replace(turn, anchor=now or anchor)
        return context.during(turn)


class Agenda:
    def __init__(self, parts: Iterable[Step | Loop]) -> None:
        self._entries = deque(map(Entry, parts))
        self._rolled_up: deque[Entry] | None = None
        """As it was before a loop over the screen was unrolled, until a step is done."""

    @property
    def first(self) -> Entry:
        return self._entries[0]

    def upcoming(self, context: Context) -> Iterator[tuple[Entry, Step]]:
        """A loop over the screen is unrolled only once nothing but fields lies before it."""
        place, is_beyond_a_press = 0, False
        while place < len(self._entries):
            entry = self._entries[place]
            if isinstance(entry.part, Step):
                yield entry, entry.part
                is_beyond_a_press |= entry.part.verb != SET
            elif not (is_beyond_a_press and isinstance(entry.part.over, Target)) and (
                passes := _passes(entry.part, context)
            ):
                self._unroll(place, entry.part, passes)
                continue
            place += 1

    def _unroll(self, place: int, loop: Loop, passes: list[Entry]) -> None:
        if isinstance(loop.over, Target) and self._rolled_up is None:
            self._rolled_up = self._entries.copy()
        self._entries.rotate(-place)
        self._entries.popleft()
        self._entries.extendleft(reversed(passes))
        self._entries.rotate(place)

    def reconsider(self) -> None:
        """The screen has changed, and a list on it may have too."""
        if self._rolled_up is not None:
            self._entries, self._rolled_up = self._rolled_up, None

    def strike(self, entry: Entry) -> None:
        """Take it off, and leave those before it."""
        self._rolled_up = None
        self._entries.remove(entry)

    def go_past(self, entry: Entry) -> None:
        """Take it off, with all those before it."""
        self._rolled_up = None
        if entry in self._entries:
            while self._entries.popleft() is not entry:
                pass

    def lacks_a_list(self, state: State, before: Entry | None) -> bool:
        """Whether a loop was passed over for want of a list, which may be still to come."""
        for entry in self._entries:
            if entry is before:
                break
            if isinstance(entry.part, Loop) and isinstance(entry.part.over, Target):
                leader = entry.part.body[0].seen[0].control
                if all(other.kin != leader.kin for other in state.by_type.get(leader.type, [])):
                    return True
        return False


def _passes(loop: Loop, context: Context) -> list[Entry]:
    if isinstance(loop.over, str):
        items = context.inputs.get(loop.over, ())
        turns = [(Turn(i, len(items), item), 1.0) for i, item in enumerate(items)]
    else:
        shares: dict[str, float] = defaultdict(float)
        for controls, probability in loop.over.vote(context):
            for control in controls:
                shares[control.key] += probability
        chosen = [control for control in context.state if shares[control.key] > 1 - SETTLED]
        turns = [(Turn(i, len(chosen), anchor=c), shares[c.key]) for i, c in enumerate(chosen)]
    return [Entry(step, turn, wanted) for turn, wanted in turns for step in loop.body]
