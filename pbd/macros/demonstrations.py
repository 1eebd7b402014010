"""What a person did, and the same with the noise of doing it taken out."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pbd.controls.values import Inputs, as_text
from pbd.macros.context import Context, Tracker
from pbd.macros.sealing import same
from pbd.surfaces.base import PRESS, READ, SET, TOUCH, Action, Control, Reply, State, Value

_TYPED_INTO = ("text", "secret", "number", "date", "choice", "choices", "file")


class Ref(NamedTuple):
    """Names an event for good: its demonstration's number, and its place in it."""

    demonstration: int
    event: int


class Event(NamedTuple):
    state: State
    action: Action
    folder: tuple[str, ...] | None = None

    @property
    def control(self) -> Control:
        return self.state.by_key[self.action.key]


@dataclass
class Demonstration:
    number: int
    today: str
    inputs: Inputs = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    final: State | None = None
    """None if it is unfinished, or was thrown away."""
    replies: tuple[Reply, ...] | None = None
    carried: tuple[str, ...] = ()
    """The inputs that a request sent, though they were never on the screen."""


@dataclass(frozen=True, eq=False)
class Seen:
    """An action that was meant, in the context in which it was taken."""

    ref: Ref
    verb: str
    control: Control
    value: Value
    context: Context
    after: State | None = None
    """The screen by the time that the person went on."""
    replies: tuple[Reply, ...] | None = None
    implied_by: str = ""
    """The blank input that would have been typed here. Nothing was done."""
    detours: tuple[Seen, ...] = ()
    """The pages or months that were turned to get at its control."""


def meant(demonstration: Demonstration) -> list[Seen]:
    tracker, seen = Tracker(demonstration.inputs, demonstration.today), []
    kept, events = _without_noise(demonstration), demonstration.events
    acting = sorted(place for place in kept if events[place].action.verb != READ)
    for place, original in kept.items():
        state, action, folder = event = demonstration.events[place]
        if event.control.value != original:  # Not what it held halfway through being typed.
            untouched = replace(event.control, value=original)
            state = State(untouched if each is event.control else each for each in state)
            event = event._replace(state=state)
        context = replace(tracker.context(state), control=event.control, folder=folder)
        later = bisect(acting, place)
        end = acting[later] if later < len(acting) else len(events)
        after = events[end].state if end < len(events) else demonstration.final
        if end < len(events) and events[end].action.verb == "hover over":
            after = None  # A hover is heard of only once its menu shows.
        replies = demonstration.replies and tuple(
            reply for reply in demonstration.replies if place <= reply.action < end
        )
        ref = Ref(demonstration.number, place)
        seen.append(Seen(ref, action.verb, event.control, action.value, context, after, replies))
        tracker.note(state, action)
    return seen


def _without_noise(demonstration: Demonstration) -> dict[int, Value]:
    """The places of the events that matter, with the values that their controls began with.

    Corrections give way to the final value. A value put back as it was, a click that only
    entered a field, and a click on the background that changed nothing all go.
    """
    events, kept = demonstration.events, dict[int, Value]()
    following = [*(event.state for event in events[1:]), demonstration.final]
    filled = {event.action.key for event in events if event.action.verb == SET}
    pending: dict[str, int] = {}
    originals: dict[str, Value] = {}

    def flush(now: State | None) -> None:
        for key, place in sorted(pending.items(), key=lambda each: each[1]):
            later = (events[other] for other in pending.values() if other > place)
            is_change = not same(as_text(events[place].action.value), as_text(originals[key]))
            if is_change and not _was_displaced(events[place], later, now):
                kept[place] = originals[key]
        pending.clear()
        originals.clear()

    for place, (event, after) in enumerate(zip(events, following, strict=False)):
        verb, key, _ = event.action
        if verb == SET:
            originals.setdefault(key, event.control.value)
            pending[key] = place
        elif verb not in (PRESS, TOUCH) or not _is_idle(event, after, filled):
            flush(event.state)
            kept[place] = event.control.value
    flush(demonstration.final)
    return kept


def _was_displaced(tick: Event, later: Iterable[Event], now: State | None) -> bool:
    """Whether it is a radio button that gave way to another."""
    control = now and now.by_key.get(tick.action.key)
    if tick.action.value is not True or not control or control.value is not False:
        return False
    return any(event.control.kin == control.kin for event in later)


def _is_idle(press: Event, after: State | None, filled: set[str]) -> bool:
    if press.control.type == "output":
        return (
            press.action.verb == PRESS
            and after is not None
            and press.state.controls == after.controls
        )
    return press.control.type in _TYPED_INTO and press.control.key in filled
