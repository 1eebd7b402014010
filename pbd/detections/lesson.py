"""A run of like corrections, as a program: which boxes, and what is done to each."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any, NamedTuple

import versionspace as vs
from layout.base.geometry import Box
from layout.read.image.detection import Detection
from layout.read.image.pipeline import Source
from pbd.detections import likeness

_MIN_VOTE = 0.12
_SAME_WORD = 0.9
"""How likely a word is to be misread again in the same way."""
_TOKEN = re.compile(r"\w+|\W")


class Edit(NamedTuple):
    """A box as it was and as it is. One that was added or deleted has only one of the two."""

    before: Detection | None
    after: Detection | None

    @property
    def subject(self) -> Detection:
        subject = self.before or self.after
        assert subject
        return subject

    @property
    def verb(self) -> str:
        if not self.before or not self.after:
            return "Add" if self.after else "Delete"
        if (self.before.px, self.before.label) == (self.after.px, self.after.label):
            return "Retype"
        return "Resize" if self.before.label == self.after.label else "Relabel"


class Suggestion(NamedTuple):
    edits: tuple[Edit, ...]
    words: str
    probability: float


@dataclass(frozen=True)
class DetectionLesson:
    source: Source
    first: Edit
    which: vs.Concept
    how: vs.VersionSpace[Box, Any]
    """From a box's edges to its new ones, for resizing."""
    settled: frozenset[Detection] = frozenset()
    """The boxes that the person has dealt with, one way or the other."""

    @classmethod
    def begin(cls, source: Source, edit: Edit) -> DetectionLesson:
        # An edge moves by a step or to a line. Sideways, a line is what the rows of a list share.
        edges: Iterable[vs.VersionSpace[Any, Any]] = (
            vs.union(vs.delta(), vs.constant(), weights=(3, 1 if edge % 2 else 2)).on(
                itemgetter(edge)
            )
            for edge in range(4)
        )
        return cls(source, edit, vs.concept(likeness.RELEVANCE), vs.join(*edges))._learn(edit)

    def continued(self, edit: Edit) -> DetectionLesson | None:
        """With one more example, if it can be of the same program."""
        labels = [[box and box.label for box in each] for each in (self.first, edit)]
        if labels[0] != labels[1] or edit.subject in self.settled:
            return None
        lesson = self._learn(edit)
        return None if lesson.which.collapsed or lesson.how.collapsed else lesson

    def sparing(self, box: Detection) -> DetectionLesson:
        """With a negative example. One that no trait tells apart is a mere exception."""
        which = self.which.excluding(self._traits(box))
        return replace(
            self, which=self.which if which.collapsed else which, settled=self.settled | {box}
        )

    def suggestion(self, found: Sequence[Detection]) -> Suggestion | None:
        verb, example = self.first.verb, self.first.subject
        others = likeness.look_alikes(self.source, example, found) if verb == "Add" else found
        edits = [edit for box in others if box not in self.settled and (edit := self._edit(box))]
        selections = self.which.selections([self._traits(edit.subject) for edit in edits])
        best = next((each for each in selections if each.chosen), None)
        if best is None or best.probability < _MIN_VOTE:
            return None
        count = len(best.chosen)
        words = f"{verb} {count} more {'box' if count == 1 else 'boxes'}"
        words += f" {likeness.describe(best.best.terms)}"
        if verb in ("Add", "Relabel") and self.first.after:
            words += f", as {self.first.after.label}"
        return Suggestion(tuple(edits[place] for place in best.chosen), words, best.probability)

    def _traits(self, box: Detection) -> likeness.Traits:
        return likeness.traits(self.source, box, self.first.subject)

    def _learn(self, edit: Edit) -> DetectionLesson:
        how = self.how
        if edit.before and edit.after and edit.verb == "Resize":
            how = how.learn(edit.before.px, edit.after.px)
        which = self.which.including(self._traits(edit.subject))
        return replace(self, which=which, how=how, settled=self.settled | set(filter(None, edit)))

    def _edit(self, box: Detection) -> Edit | None:
        if not self.first.before:
            return Edit(None, box)
        if not self.first.after:
            return Edit(box, None)
        if self.first.verb == "Relabel":
            after = Detection(box.box, self.first.after.label, text=box.text)
        else:
            edges = zip(self.how.predict(box.px) or box.px, self.source.size * 2, strict=True)
            after = replace(box, score=1).at(min(max(edge, 0), limit) for edge, limit in edges)
        left, top, right, bottom = after.px
        changes = (after.px, after.label) != (box.px, box.label)
        return Edit(box, after) if changes and left < right and top < bottom else None


@dataclass(frozen=True)
class Retyping:
    """Words that were put right in one box, for the others in which they were misread too."""

    edits: tuple[Edit, ...]
    change: str

    @classmethod
    def of(cls, read: str, typed: str, words: Mapping[Detection, str], own: Detection) -> Retyping:
        before, after = _TOKEN.findall(read), _TOKEN.findall(typed)
        matcher = difflib.SequenceMatcher(None, before, after, autojunk=False)
        spans = (each[1:] for each in matcher.get_opcodes() if each[0] == "replace")
        swaps = {"".join(before[a:b]): "".join(after[c:d]) for a, b, c, d in spans}
        swaps = {old: new for old, new in swaps.items() if old.strip()}
        misread = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, swaps))})(?!\w)")
        edits = (
            Edit(box, replace(box, text=misread.sub(lambda found: swaps[found[0]], text)))
            for box, text in words.items()
            if swaps and box != own and box.text is None and misread.search(text)
        )
        return cls(tuple(edits), ", ".join(f"“{old}” to “{new}”" for old, new in swaps.items()))

    def sparing(self, box: Detection) -> Retyping:
        return replace(self, edits=tuple(edit for edit in self.edits if edit.before != box))

    def suggestion(self, _: Sequence[Detection]) -> Suggestion | None:
        count = len(self.edits)
        words = f"Change {self.change} in {count} more {'box' if count == 1 else 'boxes'}"
        return Suggestion(self.edits, words, _SAME_WORD) if count else None
