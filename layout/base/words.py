"""English for messages."""

from __future__ import annotations

import os
import re
import shlex
import subprocess


def counted(number: int, noun: str) -> str:
    ending = "" if number == 1 else "es" if noun.endswith("x") else "s"
    return f"{number:,} {noun}{ending}"


def command(*words: object) -> str:
    """As it is typed in this system's shell. Double quotes suit both cmd and PowerShell."""
    if os.name != "nt":
        return shlex.join(map(str, words))
    quoted = (subprocess.list2cmdline([str(word)]) for word in words)
    return " ".join(w if re.fullmatch(r'[\w.:/\\=-]+|".*"', w) else f'"{w}"' for w in quoted)
