"""An edit, as `git apply` and `patch -p1` read it in the working folder."""

from __future__ import annotations

import difflib
import re
from pathlib import Path

from layout.base.files import from_here


def diff(path: Path, before: str, after: str) -> str:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    name = from_here(path).as_posix().lstrip("/")
    tab = "\t" if " " in name else ""  # It tells `patch` where the name ends.
    lines = difflib.unified_diff(
        old, new, f"a/{name}{tab}" if before else "/dev/null", f"b/{name}{tab}"
    )
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
