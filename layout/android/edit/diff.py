"""An edit, as `patch` and `git apply` read it."""

from __future__ import annotations

import difflib
import re
from pathlib import Path


def diff(path: Path, before: str, after: str) -> str:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    name = path.as_posix()
    lines = difflib.unified_diff(old, new, name if before else "/dev/null", name)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
