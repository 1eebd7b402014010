"""The steps that are still to be done, with loops unrolled as they come near."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pbd.macros.context import Context, Turn
from pbd.macros.demonstrations import Seen
from pbd.macros.evidence import Evidence
from pbd.macros.loops import counterpart
from pbd.macros.paging import family_of
from pbd.macros.statements import (
    NEXT_PAGE,
    SCROLL,
    Block,
    Do,
    ForEach,
    ProgramLine,
    Repeat,
    Step,
    each_pass,
    lines,
    steps_in,
)
from pbd.macros.sweeps import Items, LoopProgress, Scroll, TurnPage
from pbd.macros.targets import Target
from pbd.macros.valuation import Valuation
from pbd.surfaces.base import PRESS, SET, Control, State


@dataclass(eq=False)
class AgendaEntry:
    line: ProgramLine
    turn: Turn | None = None
    wanted: float = 1
    """In a loop over the screen, how probably this pass belongs to it."""
    sweep: LoopProgress = field(default_factory=LoopProgress)
    """Of such a loop itself."""

    @property
    def part(self) -> Step | ForEach | Repeat:
        return self.line.statement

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
    def __init__(self, tree: Block, *, may_scroll: bool = False) -> None:
        self._entries = deque(map(AgendaEntry, lines(tree)))
        self._may_scroll = may_scroll
        self._rolled_up: deque[AgendaEntry] | None = None
        """As it was before a loop over the screen was unrolled, until a step is done."""

    @property
    def first(self) -> AgendaEntry:
        return self._entries[0]

    @property
    def turns(self) -> list[Turn]:
        """The passes that have been unrolled, and are not done yet."""
        return list({id(entry.turn): entry.turn for entry in self._entries if entry.turn}.values())

    def upcoming(
        self, context: Context, *, ahead: bool = False
    ) -> Iterator[tuple[AgendaEntry, Step]]:
        """To go on is to say that a step is not needed, unless one only looks `ahead`.

        A list that lies beyond a press is then passed over, as it is not on the screen yet.
        """
        place, is_far = 0, False
        while place < len(self._entries):
            entry = self._entries[place]
            if isinstance(entry.part, Step):
                yield entry, entry.part
                is_far |= ahead and (entry.part.verb != SET or entry.turn is not None)
            elif not (is_far and isinstance(entry.part, Repeat)) and (
                entries := self._opened(entry, entry.part, entry.within(context))
            ):
                self._unroll(place, entry.part, entries)
                continue
            place += 1

    def _opened(
        self, entry: AgendaEntry, loop: ForEach | Repeat, context: Context
    ) -> list[AgendaEntry]:
        body = list(lines(each_pass(loop).body))
        if isinstance(loop, ForEach):
            name = str(loop.source)
            items = [(n, item) for n, item in enumerate(context.inputs.get(name, ())) if item]
            turns = (
                Turn(index, len(items), item, over=name, place=place, outer=entry.turn)
                for index, (place, item) in enumerate(items)
            )
            return [AgendaEntry(line, turn, entry.wanted) for turn in turns for line in body]
        found = entry.sweep.next(loop, context, may_scroll=self._may_scroll)
        if found is None:
            return []
        rest = replace(entry, sweep=found[1])
        match found[0]:
            case Items(shares):
                passes = [
                    (Turn(index, len(shares), anchor=item, outer=entry.turn), share)
                    for index, (item, share) in enumerate(shares)
                ]
                return [*(AgendaEntry(line, *each) for each in passes for line in body), rest]
            case Scroll(family):
                return [AgendaEntry(_aside(loop, SCROLL, family[-1], context), entry.turn), rest]
            case TurnPage(control, is_shown):
                is_safe = is_shown or loop.only_reads
                line = _aside(
                    loop, PRESS if control.type == "action" else "click", control, context
                )
                return [AgendaEntry(line, entry.turn, 1 if is_safe else 0.5), rest]

    def _unroll(self, place: int, loop: ForEach | Repeat, entries: list[AgendaEntry]) -> None:
        if isinstance(loop, Repeat) and self._rolled_up is None:
            self._rolled_up = self._entries.copy()
        self._entries.rotate(-place)
        self._entries.popleft()
        self._entries.extendleft(reversed(entries))
        self._entries.rotate(place)

    def adopt(self, relearned: Mapping[str, ProgramLine]) -> None:
        """Go on with a program that has the same steps, and has learned more about them."""
        for entry in (*self._entries, *(self._rolled_up or ())):
            line = relearned.get(entry.part.number)
            if line and type(line.statement) is type(entry.part):
                entry.line = line

    def reconsider(self) -> None:
        """The screen has changed, and a list on it may have too."""
        if self._rolled_up is not None:
            self._entries, self._rolled_up = self._rolled_up, None

    def strike(self, entry: AgendaEntry) -> None:
        """Take it off, and leave those before it."""
        self._rolled_up = None
        self._entries.remove(entry)

    def go_past(self, entry: AgendaEntry) -> None:
        """Take it off, with all those before it."""
        self._rolled_up = None
        if entry in self._entries:
            while self._entries.popleft() is not entry:
                pass

    def lacks_a_list(self, state: State, before: AgendaEntry | None) -> bool:
        """Whether a loop was passed over for want of a list, which may be still to come."""
        for entry in self._entries:
            if entry is before:
                break
            if isinstance(entry.part, Repeat):
                is_due = not entry.sweep.passed or bool(entry.sweep.barren)
                if is_due and not family_of(entry.part.items.chosen[0][0], state):
                    return True
        return False


def _aside(loop: Repeat, verb: str, control: Control, context: Context) -> ProgramLine:
    """A step that gets to the rest of a loop's list, made for this one time."""
    ref = steps_in(loop.body.body)[0].ref._replace(event=-1)
    value = Valuation(Evidence((Seen(ref, verb, control, None, context),)))
    target = Target([(control, context)], by_content=True, only=control.key)
    return ProgramLine(Do(ref, loop.number, NEXT_PAGE, target, value))
