"""What the formats take and give whose screens share files."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

SHARED = "it needs the styles and components that this would replace."


class Options(NamedTuple):
    tailwind: bool = False
    components: Path | None = None
    """A file that maps the design's components to a team's own."""


class Output(NamedTuple):
    files: dict[Path, bytes | None]
    """None stands for a file of ours that is now obsolete."""
    dependants: Sequence[Path] = ()
    """Screens of an earlier run that are not in this one, and need what it replaces."""
    notes: Sequence[str] = ()
