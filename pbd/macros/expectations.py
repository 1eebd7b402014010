"""`Expect`: how the screen stood after a press, in all the demonstrations of it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pbd.controls.masking import hidden
from pbd.controls.values import as_text
from pbd.macros.context import Context
from pbd.macros.demonstrations import Seen
from pbd.macros.sealing import is_sealed
from pbd.surfaces.base import Control, State

Place = tuple[str, str, str]

_FEW = 6
"""Where no more texts than these appear, each is taken for a message."""
_HEADING = re.compile(r"\bh[1-3]\b[^>]*$")
_PASSING = re.compile(r"(…|\.\.\.)$|^(\w+ing|please wait)\W*$", re.IGNORECASE)
_STEM = 5


def place_of(control: Control) -> Place:
    """What a control has in common with its like on another occasion."""
    is_data = control.type == "action" and (control.value is not None or bool(control.row))
    return control.type, control.kin, "" if is_data or is_sealed(control.label) else control.label


def stems(text: str) -> frozenset[str]:
    words = re.findall(r"\w+", hidden(text).casefold())
    return frozenset(word.removesuffix("s")[:_STEM] for word in words if word.isalpha())


def data_stems(context: Context) -> frozenset[str]:
    """The words that belong to this occasion, and not to the site."""
    fields = (c.value for c in context.state if c.type not in ("output", "action", "boolean"))
    row = context.control.row.values() if context.control else ()
    return stems(" ".join(map(as_text, [*context.given.values(), *fields, *row])))


def appeared(before: State, after: State) -> list[Control]:
    """The texts that were not there before."""
    known = {c.value for c in before.by_type.get("output", [])}
    texts = after.by_type.get("output", [])
    return [c for c in texts if c.value not in known and as_text(c.value).strip()]


def messages(before: State, after: State) -> list[Control]:
    """Those of the new texts that are likely the answer, and not the rest of a new page."""
    new = [c for c in appeared(before, after) if not (c.row and after.place(c)[1] > 1)]
    return [c for c in new if c.look or len(new) <= _FEW or _HEADING.search(c.kin)]


@dataclass(frozen=True)
class Message:
    """A text that came each time, apart from each occasion's own words and numbers."""

    place: Place
    words: frozenset[str]
    known: frozenset[str] | None
    """All the words that it has had. None if they varied."""
    example: str
    is_notice: bool
    is_strict: bool

    def is_in(self, state: State, data: frozenset[str]) -> bool:
        texts = (as_text(c.value) for c in state if place_of(c) == self.place)
        return any(self._is_said_by(stems(text), data) for text in texts if text.strip())

    def _is_said_by(self, words: frozenset[str], data: frozenset[str]) -> bool:
        lacking = self.words - words
        extra = words - data - self.known if self.known is not None and self.words else frozenset()
        if not lacking:
            return not extra
        return not self.is_strict and len(extra) <= len(lacking) <= len(self.words) / 3


class Expectation:
    def __init__(self, presses: Sequence[Seen]) -> None:
        self._ends = [(seen.context, seen.after) for seen in presses if seen.after is not None]
        self.messages = list(self._messages())
        self.places = self._places()
        """Those of the controls that came."""
        self.words = frozenset[str]().union(
            *(
                stems(as_text(c.value))
                for context, after in self._ends
                for c in messages(context.state, after)
            )
        )
        """All the words of the demonstrations' answers."""
        self.alarms = {place_of(c) for _, after in self._ends for c in after if c.look == "alarm"}
        self.secrets = {place_of(c) for _, after in self._ends for c in after if c.type == "secret"}

    @property
    def is_telling(self) -> bool:
        return bool(self.messages or self.places)

    @property
    def main(self) -> Message | None:
        """The message that says the most."""
        worded = (message for message in self.messages if message.words)
        return max(worded, key=lambda message: message.is_notice, default=None)

    def is_met(self, context: Context, after: State) -> bool:
        """`context` is that of the press."""
        data = data_stems(context)
        lacking = [message for message in self.messages if not message.is_in(after, data)]
        there = self.places & set(map(place_of, after))
        if any(message.is_notice for message in lacking):
            return False
        is_announced = any(message.is_notice and message.words for message in self.messages)
        has_most = 2 * len(lacking) <= len(self.messages) and 2 * len(there) >= len(self.places)
        return is_announced or has_most

    def _places(self) -> set[Place]:
        new = [
            {place_of(c) for c in after if not c.row and not _PASSING.search(as_text(c.value))}
            - set(map(place_of, context.state))
            for context, after in self._ends
        ]
        return set.intersection(*new) if new else set()

    def _messages(self) -> Iterator[Message]:
        # In a loop, the same message may still be there from the pass before.
        found = {
            (place_of(control), stems(as_text(control.value)) - data_stems(context)): control
            for context, after in self._ends[:1]
            for control in messages(context.state, after)
            if not _PASSING.search(as_text(control.value)) and not is_sealed(control.value)
        }
        texts: list[dict[Place, list[frozenset[str]]]] = [defaultdict(list) for _ in self._ends]
        for by_place, (_, after) in zip(texts, self._ends, strict=True):
            for control in after.by_type.get("output", []) if found else ():
                if text := as_text(control.value).strip():
                    by_place[place_of(control)].append(stems(text))
        data = [data_stems(context) for context, _ in self._ends] if found else []
        for (place, first), control in found.items():
            if not all(by_place[place] for by_place in texts):
                continue
            said = [max(each[place], key=lambda words: len(words & first)) for each in texts]
            own = [words - others for words, others in zip(said, data, strict=True)]
            is_once = len(said) == 1
            # What stands behind a caption is a value, until a second demonstration repeats it.
            common = (
                frozenset()
                if is_once and control.label and not control.look
                else frozenset.intersection(*own)
            )
            known = frozenset.union(*said) if len(set(own)) == 1 else None
            is_notice = bool(control.look)
            yield Message(
                place, common, known, as_text(control.value), is_notice, is_notice and not is_once
            )
