"""Which windows show pbd's own terminal, where nothing may be recorded."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pbd.surfaces.desktop.platform import Window

_EMULATORS = re.compile(
    r"term|konsole|console|kitty|alacritty|rxvt|tilix|ghostty|ptyxis|guake|yakuake|warp|conhost"
    r"|^(st|st-256color|cmd|pwsh|code)$|powershell",
    re.IGNORECASE,
)


def own_windows(windows: Sequence[Window]) -> set[int]:
    """No one sign is enough. Through ssh or screen, all that is left is who had the focus."""
    if not any(map(os.isatty, (0, 1, 2))):
        return set()
    named = os.environ.get("WINDOWID", "")
    emulators = {_emulator(pid) for pid in (os.getpid(), *_tmux_clients())} - {0}
    return {
        window.id
        for window in windows
        if window.pid in emulators
        or str(window.id) == named
        or (window.focused and _EMULATORS.search(window.program))
    }


def _emulator(pid: int) -> int:
    """The nearest ancestor that is not itself inside the process's terminal; or 0."""
    with suppress(OSError):
        parent, terminal = _parent_and_terminal(pid)
        while terminal and parent:
            grandparent, its_terminal = _parent_and_terminal(parent)
            if its_terminal != terminal:
                return parent
            parent = grandparent
    return 0


def _parent_and_terminal(pid: int) -> tuple[int, int]:
    fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    return int(fields[1]), int(fields[4])


def _tmux_clients() -> Iterator[int]:
    if pane := os.environ.get("TMUX") and os.environ.get("TMUX_PANE"):
        with suppress(OSError, subprocess.TimeoutExpired):
            command = ["tmux", "list-clients", "-t", pane, "-F", "#{client_pid}"]
            listed = subprocess.run(command, capture_output=True, timeout=5, check=False)
            yield from map(int, listed.stdout.split())
