"""Steps from text to text. Indices are Python's: 0 is the first and -1 the last."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeVar

from .step import Step, require
from .tokens import LETTER, find, noun, ordinal

Item = TypeVar("Item")

_NAME_PART = re.compile(rf"(?<!\w){LETTER}+(?:['\u2019]s\b)?")


def _nth(items: Sequence[Item], index: int) -> Item | None:
    return items[index] if -len(items) <= index < len(items) else None


@lru_cache(maxsize=8192)
def boundaries(left: str, right: str, text: str) -> Sequence[int]:
    """The places where one token ends and the other starts. An empty token matches anywhere."""
    if not (left and right):
        return find(left, text).ends if left else find(right, text).starts
    return sorted(set(find(left, text).ends).intersection(find(right, text).starts))


@dataclass(frozen=True)
class Position:
    """One of the places between two tokens; without tokens, between any two characters."""

    left: str
    right: str
    index: int

    def __call__(self, text: str) -> int | None:
        if self.left or self.right:
            return _nth(boundaries(self.left, self.right, text), self.index)
        return _nth(range(len(text) + 1), self.index)

    def __str__(self) -> str:
        which = ordinal(self.index)
        if self.left and self.right:
            return f"the {which} place where {noun(self.left)} meets {noun(self.right)}"
        if self.left:
            return f"the end of the {which} {noun(self.left)}"
        if self.right:
            return f"the start of the {which} {noun(self.right)}"
        if self.index in (0, -1):
            return "the end" if self.index else "the start"
        if self.index > 0:
            return f"the end of the {ordinal(self.index - 1)} character"
        return f"the start of the {ordinal(self.index + 1)} character"


START = Position("", "", 0)
END = Position("", "", -1)


@dataclass(frozen=True)
class Between(Step):
    start: Position
    end: Position

    def __call__(self, text: str) -> str | None:
        start, end = self.start(text), self.end(text)
        return None if start is None or end is None or start > end else text[start:end]

    def describe(self, subject: str) -> str:
        if self.end == END and self.start.left and not self.start.right:
            return (
                f"what follows the {ordinal(self.start.index)} {noun(self.start.left)} in {subject}"
            )
        if self.start == START:
            return f"{subject} up to {self.end}"
        return f"{subject} from {self.start} to {self.end}"


@dataclass(frozen=True)
class Match(Step):
    token: str
    index: int

    def __call__(self, text: str) -> str | None:
        starts, ends = find(self.token, text)
        start = _nth(starts, self.index)
        return None if start is None else text[start : ends[self.index]]

    def describe(self, subject: str) -> str:
        return f"the {ordinal(self.index)} {noun(self.token)} of {subject}"


@dataclass(frozen=True)
class Field(Step):
    """One of the parts between separators, without the spaces around it."""

    separator: str
    index: int

    def __post_init__(self) -> None:
        require(self.separator, "a field needs a separator")

    def __call__(self, text: str) -> str | None:
        field = _nth(text.split(self.separator), self.index)
        return None if field is None else field.strip()

    def describe(self, subject: str) -> str:
        return f"the {ordinal(self.index)} part of {subject} when split at {self.separator!r}"


@dataclass(frozen=True)
class Slice(Step):
    start: int
    stop: int | None

    def __call__(self, text: str) -> str | None:
        return text[self.start : self.stop] or None

    def describe(self, subject: str) -> str:
        start, stop = self.start, self.stop
        if start == 0 and stop == 1:
            return f"the first letter of {subject}"
        if start == 0 and stop is not None and stop > 0:
            return f"the first {stop} characters of {subject}"
        if start < 0 and stop is None:
            amount = "character" if start == -1 else f"{-start} characters"
            return f"the last {amount} of {subject}"
        return f"the {ordinal(start)} to {ordinal((stop or 0) - 1)} characters of {subject}"


@dataclass(frozen=True)
class Every(Step):
    token: str
    separator: str = ""

    def __call__(self, text: str) -> str | None:
        spans = zip(*find(self.token, text), strict=True)
        return self.separator.join(text[start:end] for start, end in spans) or None

    def describe(self, subject: str) -> str:
        joined = f" joined by {self.separator!r}" if self.separator else ""
        return f"every {noun(self.token)} of {subject}{joined}"


@dataclass(frozen=True)
class Replace(Step):
    old: str
    new: str

    def __call__(self, text: str) -> str:
        return text.replace(self.old, self.new)

    def describe(self, subject: str) -> str:
        if not self.new:
            return f"{subject} without any {self.old!r}"
        return f"{subject} with every {self.old!r} changed to {self.new!r}"


@dataclass(frozen=True)
class Trim(Step):
    def __call__(self, text: str) -> str:
        return text.strip()

    def describe(self, subject: str) -> str:
        return f"{subject} (trimmed)"


@dataclass(frozen=True)
class Pad(Step):
    width: int
    fill: str

    def __post_init__(self) -> None:
        require(len(self.fill) == 1 and 0 < self.width <= 100, "pad with one character, up to 100")

    def __call__(self, text: str) -> str:
        return text.rjust(self.width, self.fill)

    def describe(self, subject: str) -> str:
        return f"{subject} padded with {self.fill!r} to {self.width} characters"


@dataclass(frozen=True)
class Case(Step):
    style: Literal["upper", "lower", "title", "sentence"]

    def __call__(self, text: str) -> str:
        if self.style == "title":
            # Unlike str.title, this leaves "2nd" and "Ada's" as people write them.
            return _NAME_PART.sub(lambda word: word[0].capitalize(), text.lower())
        if self.style == "sentence":
            return text.capitalize()
        return text.upper() if self.style == "upper" else text.lower()

    def describe(self, subject: str) -> str:
        return f"{subject} in {self.style} case"
