"""Controls that accessibility does not report: found by a picture, or else by a position."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from pbd.base import Box, InputError, Size
from pbd.surfaces.base import Control
from pbd.surfaces.desktop import pictures
from pbd.surfaces.desktop.pictures import Pixels
from pbd.surfaces.desktop.platform import Point, Window, centre, inside, overlap, shifted, size_of

_REACH = 12
"""Where no control's outline can be made out, clicks this near to each other are the same."""
_SAME_SCREEN = 0.8


class Shot(NamedTuple):
    """A screenshot of a window and its open menus."""

    pixels: Pixels
    box: Box
    window: Box

    def crop(self, box: Box) -> Pixels:
        """`box` is measured from the window's corner."""
        return pictures.crop(self.pixels, shifted(box, *self.origin))

    @property
    def origin(self) -> Point:
        return self.window[0] - self.box[0], self.window[1] - self.box[1]

    @property
    def thumbnail(self) -> Pixels:
        return pictures.thumbnail(self.crop((0, 0, *size_of(self.window))))


class Note(BaseModel):
    """Places are measured from the window's corner."""

    point: Point
    outline: Box
    pictured: Box
    size: Size
    title: int
    """A checksum, as a title may show what was typed."""
    thumbnail: str


@dataclass(frozen=True, eq=False)
class Landmark:
    control: Control
    note: Note

    @cached_property
    def _picture(self) -> Pixels | None:
        return pictures.decoded(self.control.picture) if self.control.picture else None

    def was_in(self, window: Window) -> bool:
        return self.note.title == _checksum(window.title)

    def listed_in(self, window: Window) -> Control:
        """Without the picture, which only the step that acts on it needs to store."""
        key = f"{window.id} {self.control.kin}"
        return replace(self.control, key=key, picture="", landmark="", unvetted=False)

    def shift(self, window: Window, shot: Shot) -> Point | None:
        """What to add to the places in its note to get them on screen now."""
        note, picture, unmoved = self.note, self._picture, window.box[:2]
        same_size = size_of(window.box) == note.size
        if picture is not None:
            if same_size and pictures.likeness(shot.crop(note.pictured), picture) > 0.98:
                return unmoved
            corners = (match.corner for match in pictures.matches(shot.pixels, picture))
            left, top = shot.box[0] - note.pictured[0], shot.box[1] - note.pictured[1]
            if len(shifts := [(left + x, top + y) for x, y in corners]) == 1:
                return shifts[0]
        # A position means something only in the same window, still showing the same screen.
        if same_size and self.was_in(window):
            now, then = shot.thumbnail, pictures.decoded(note.thumbnail)
            changed = abs(now.astype(int) - then) > 12
            if changed.mean() < 0.1 or pictures.correlation(now, then) > _SAME_SCREEN:
                return unmoved
        return None

    def point(self, window: Window, shot: Shot) -> Point | None:
        shift = self.shift(window, shot)
        return shift and (self.note.point[0] + shift[0], self.note.point[1] + shift[1])


class Landmarks:
    def __init__(self) -> None:
        self._known: dict[str, Landmark] = {}
        self._untyped: dict[str, Shot | None] = {}
        """For each program that was typed into, how it looked before that."""

    def expect(self, controls: Iterable[Control]) -> None:
        try:
            self._known = {
                each.kin: Landmark(each, Note.model_validate_json(each.landmark))
                for each in controls
                if each.landmark
            }
        except ValidationError:
            raise InputError("the macro is damaged. Restore it from a backup.") from None

    def of(self, window: Window) -> list[Landmark]:
        return [each for each in self._known.values() if each.control.scope == window.program]

    def in_full(self, listed: Control) -> Control:
        """A control as it is stored with a step that acts on it."""
        known = self._known.get(listed.kin)
        return replace(known.control, key=listed.key) if known else listed

    def note_typing(self, window: Window, shot: Shot | None) -> None:
        self._untyped.setdefault(window.program, shot)

    def at(self, window: Window, shot: Shot, point: Point) -> Landmark:
        """The one that a click hit: one that is known, or a new one."""
        for known in self.of(window):
            shift = known.shift(window, shot)
            if shift and inside(point, shifted(known.note.outline, *shift)):
                return known
        made = self._make(window, shot, point)
        self._known[made.control.kin] = made
        return made

    def _make(self, window: Window, shot: Shot, point: Point) -> Landmark:
        x, y = point[0] - shot.box[0], point[1] - shot.box[1]
        outline = pictures.control_at(shot.pixels, (x, y))
        telling = pictures.telling_box(shot.pixels, outline or (x - 24, y - 12, x + 24, y + 12))
        if outline and telling and overlap(outline, telling) == telling:
            x, y = centre(telling)  # Its lettering is on it, whatever size it has.
        outline = outline or (x - _REACH, y - _REACH, x + _REACH, y + _REACH)
        back = -shot.origin[0], -shot.origin[1]
        note = Note(
            point=(x + back[0], y + back[1]),
            outline=shifted(outline, *back),
            pictured=shifted(telling or outline, *back),
            size=size_of(window.box),
            title=_checksum(window.title),
            thumbnail=pictures.encoded(shot.thumbnail),
        )
        picture, is_clean = self._clean_picture(window, shot, note.pictured)
        text = note.model_dump_json()
        control = Control(
            "",
            "action",
            f"the spot at {note.point[0]}, {note.point[1]} in {window.program}",
            kin=f"spot {_checksum(window.program + text):08x}",
            scope=window.program,
            landmark=text,
            picture=pictures.encoded(picture) if telling else "",
            unvetted=bool(telling) and not is_clean,
        )
        return Landmark(control, note)

    def _clean_picture(self, window: Window, shot: Shot, box: Box) -> tuple[Pixels, bool]:
        """A picture from before anything was typed, if there is one. It can't show a secret."""
        picture = shot.crop(box)
        if window.program not in self._untyped:
            return picture, True
        earlier = self._untyped[window.program]
        if earlier and pictures.likeness(earlier.crop(box), picture) >= pictures.ALIKE:
            return earlier.crop(box), True
        return picture, False


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
