"""Correcting one image."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from layout import Box, Design, InputError
from layout.read.image import boxes
from layout.read.image.classes import classes
from layout.read.image.detection import Detection, boxes_of, in_reading_order
from layout.read.image.pipeline import Source
from pbd.detections import store
from pbd.detections.lesson import DetectionLesson, Edit, Retyping, Suggestion

MAX_LETTERS = 5000


@dataclass(frozen=True)
class _State:
    found: tuple[Detection, ...]
    lesson: DetectionLesson | Retyping | None = None

    @cached_property
    def suggestion(self) -> Suggestion | None:
        return self.lesson.suggestion(self.found) if self.lesson else None


class Corrections:
    """Each step is saved at once, and opening the same image again goes on from there."""

    def __init__(self, source: Source, detected: Sequence[Detection] | None = None) -> None:
        """`detected` stands in for the detector's own findings."""
        self.source = source
        found = source.detect() if detected is None else detected
        self._detected = tuple(each.at(each.px) for each in found)
        saved = store.corrected(source)
        self._done = [_State(self._detected if saved is None else tuple(saved.found))]
        self._undone: list[_State] = []
        self._read: dict[tuple[Box, str], str] = {}
        self.version = 0
        """It rises with each step, so that a page and a terminal can follow each other."""
        self.lock, self.finished = threading.RLock(), threading.Event()

    @property
    def found(self) -> tuple[Detection, ...]:
        return self._done[-1].found

    @property
    def suggestion(self) -> Suggestion | None:
        """The latest correction, for the boxes that are like it."""
        return self._done[-1].suggestion

    @property
    def changed(self) -> bool:
        return self.found != self._detected

    def design(self, frame: str | None = None) -> Design:
        """`frame` picks one of the screens on a sheet."""
        state = self._done[-1]
        return self.source.design(state.found, self._erased(state), frame)

    def has_words(self, found: Detection) -> bool:
        """In a screenshot, a control's caption has a box of its own."""
        return found.kind != "image" if self.source.sketch else found.kind == "text"

    def words(self) -> dict[Detection, str]:
        """Of each box that can have some: as they were typed, or else as they are read."""
        worded = list(filter(self.has_words, self.found))
        if new := [each for each in worded if (each.px, each.label) not in self._read]:
            # The boxes of a sketch share out its strokes, so they are read together.
            asked = list(self.found) if self.source.sketch else new
            read = self.source.words([replace(each, text=None) for each in asked])
            self._read |= {(e.px, e.label): text for e, text in zip(asked, read, strict=True)}
        return {each: each.text or self._read[each.px, each.label] for each in worded}

    def retype(self, found: Detection, text: str) -> Detection:
        """With no text, its words are read from the image again."""
        words, text = self.words(), " ".join(text.split())
        if found not in words:
            raise InputError(f"there is no box with words at {list(found.px)} now.")
        if len(text) > MAX_LETTERS or not text.isprintable():
            raise InputError(f"the words must be at most {MAX_LETTERS:,} printable characters.")
        if text == words[found] or not (text or found.text):
            return found
        after = replace(found, text=text or None)
        lesson = Retyping.of(words[found], text, words, found) if text else None
        self._go(_State(self._edited([Edit(found, after)]), lesson))
        return after

    def check_box(self, box: Box) -> None:
        (width, height), (left, top, right, bottom) = self.source.size, box
        if not (0 <= left < right <= width and 0 <= top < bottom <= height):
            raise InputError(
                f"the box {list(box)} is empty or not inside the {width}x{height} image."
            )

    def add(self, box: Box, label: str) -> Detection:
        return self._put(None, box, label)

    def resize(self, found: Detection, box: Box) -> Detection:
        return self._put(found, box, found.label)

    def relabel(self, found: Detection, label: str) -> Detection:
        return self._put(found, found.px, label)

    def delete(self, found: Detection) -> None:
        self._demonstrate(Edit(found, None))

    def accept(self) -> None:
        if self.suggestion:
            self._go(_State(self._edited(self.suggestion.edits)))

    def reject(self, only: Detection | None = None) -> None:
        """Refuse the suggestion, or `only` its part for one box. The rest is voted on again."""
        state = self._done[-1]
        if state.lesson and state.suggestion:
            self._go(replace(state, lesson=state.lesson.sparing(only) if only else None))

    def restart(self) -> None:
        self._go(_State(self._detected))

    def undo(self) -> None:
        if len(self._done) > 1:
            self._save(self._done[-2])
            self._undone.append(self._done.pop())
            self.version += 1

    def redo(self) -> None:
        if self._undone:
            self._save(self._undone[-1])
            self._done.append(self._undone.pop())
            self.version += 1

    def _put(self, before: Detection | None, box: Box, label: str) -> Detection:
        self.check_box(box)
        if label not in (known := classes(self.source.sketch)):
            raise InputError(f"{label!r} is not a class. Choose from {', '.join(known)}.")
        if before and (before.px, before.label) == (box, label):
            return before
        after = Detection(box, label)
        if before and self.has_words(after):
            after = replace(after, text=before.text)
        self._demonstrate(Edit(before, after))
        return after

    def _demonstrate(self, edit: Edit) -> None:
        if edit.before and edit.before not in self.found:
            raise InputError(f"there is no {edit.before.label} at {list(edit.before.px)} now.")
        earlier = self._done[-1].lesson
        lesson = earlier.continued(edit) if isinstance(earlier, DetectionLesson) else None
        lesson = lesson or DetectionLesson.begin(self.source, edit)
        self._go(_State(self._edited([edit]), lesson))

    def _edited(self, edits: Iterable[Edit]) -> tuple[Detection, ...]:
        gone, new = zip(*edits, strict=True)
        kept = {*self.found} - {*gone} | {*filter(None, new)}
        return tuple(in_reading_order(kept))

    def _erased(self, state: _State) -> list[Box]:
        """Deleted texts and pictures, which must not come back as something that was missed."""
        marks = [
            each for each in self._detected if each.kind in ("text", "image") or self.source.sketch
        ]
        kept = boxes.iou(boxes_of(marks), boxes_of(state.found)).max(1, initial=0) > 0.3
        return [each.px for each, stays in zip(marks, kept, strict=True) if not stays]

    def _go(self, state: _State) -> None:
        self._save(state)
        self._done.append(state)
        self._undone.clear()
        self.version += 1

    def _save(self, state: _State) -> None:
        if state.found == self._detected:
            store.forget(self.source)
        else:
            store.save(self.source, state.found, self._erased(state))
