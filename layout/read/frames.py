"""The screens in a file, and how a person picks one of them."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from layout.base.errors import InputError
from layout.base.geometry import Size
from layout.base.names import slug, unique
from layout.design import Design

_MAX_LISTED = 60


class Options(NamedTuple):
    """What `layout.load` was given. A reader takes those that mean something to its format."""

    density: float | None = None
    frame: str | None = None
    online: bool = False


class Frame(NamedTuple):
    """One screen. It needs a name and a size only if its file can hold several."""

    read: Callable[[Options], Design]
    name: str | None = None
    size: Size = (0, 0)


def names(frames: Sequence[Frame]) -> list[str]:
    """Distinct, and fit for a file."""
    slugs = (slug(frame.name or "", max_words=6) for frame in frames)
    return unique(
        name if name.strip("0123456789_") else f"frame_{name}".strip("_") for name in slugs
    )


def chosen(frames: Sequence[Frame], wanted: str | None) -> Frame:
    """By one of `names`, by the designer's own name for it, or by its number."""
    if not frames:
        raise InputError("it has no frame or artboard. Put the screen in one, and save it again.")
    if len(frames) == 1 and (wanted is None or frames[0].name is None):
        return frames[0]
    if wanted is None:
        raise _unclear(f"it has {len(frames)} frames.", frames)
    sought, slugs = wanted.strip(), names(frames)
    titles = [(frame.name or "").strip() for frame in frames]
    matches = [at for at, title in enumerate(titles) if title.casefold() == sought.casefold()]
    numbers = [str(number) for number in range(1, len(frames) + 1)]
    if sought in slugs:
        return frames[slugs.index(sought)]
    if len(matches) == 1:
        return frames[matches[0]]
    if sought in numbers:
        return frames[numbers.index(sought)]
    if matches:
        raise _unclear(f"it has {len(matches)} frames named {wanted!r}.", frames)
    near = difflib.get_close_matches(wanted, titles, n=1)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    raise _unclear(f"it has no frame {wanted!r}.{hint}", frames)


def _unclear(cause: str, frames: Sequence[Frame]) -> InputError:
    lines = [f"{cause} Give --frame with a name or number, or --all-frames."]
    for number, (_, name, (width, height)) in enumerate(frames[:_MAX_LISTED], start=1):
        lines.append(f"  {number:3}  {name}  ({width}x{height})")
    if len(frames) > _MAX_LISTED:
        lines.append(f"  and {len(frames) - _MAX_LISTED} more")
    return InputError("\n".join(lines))
