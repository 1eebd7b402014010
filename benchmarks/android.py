"""`check`, `--fix` and `port` on real apps.

`python -m benchmarks.android [check] [faults] [port]`.
"""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.faults import FAULTS, injected
from benchmarks.golden import share
from benchmarks.screens import data_folder, table
from layout.android.check import check
from layout.android.edit.mend import mend
from layout.android.files import layouts_in
from layout.android.port import port
from layout.android.screen import LayoutLoader, Screen

_EACH_FAULT = 30


def apps() -> Path:
    return data_folder() / "designs" / "android"


def screens() -> list[Screen]:
    return list(map(LayoutLoader().open, layouts_in(apps())))


def _command(*words: str) -> tuple[str, list[str]]:
    """Its output, and its wall time, CPU time and peak memory."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "tui", "layout", *words]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as run:
        assert run.stdout
        output, usage = run.stdout.read(), os.wait4(run.pid, 0)[2]
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return output, [f"{wall:.1f} s", f"{cpu:.1f} s", f"{usage.ru_maxrss / 1024:.0f} MB"]


def checking() -> None:
    _, baseline = _command("solve", str(apps()), "--device", "phone", "--json")
    output, cost = _command("check", str(apps()), "--json")
    rows = [["solve, on one device", *baseline], ["check", *cost]]
    table(f"All {json.loads(output)['files']} layouts", ["Command", "Wall", "CPU", "Memory"], rows)


def faults() -> Iterator[list[str]]:
    """A fault is found if a finding names the view that was changed."""
    sound = [screen for screen in screens() if not check(screen)]
    all_found, all_mended = [], []
    for fault in FAULTS:
        faulty = [each for screen in sound for each in injected(screen, fault)]
        found, mended = [], []
        for name, screen in random.Random(0).sample(faulty, min(len(faulty), _EACH_FAULT)):
            found.append(
                any(name in each.message.replace(",", " ").split() for each in check(screen))
            )
            if found[-1]:
                mended.append(not check(mend(screen).screen))
        all_found += found
        all_mended += mended
        yield [fault.__name__.replace("_", " "), share(found), share(mended) if mended else "-"]
    yield ["all", share(all_found), share(all_mended)]


def porting() -> Iterator[list[str]]:
    nested = [made for made in map(port, screens()) if made.removed or made.stayed]
    levels = sum(made.depths[0] - made.depths[1] for made in nested)
    yield [share([made.removed > 0 for made in nested]), str(levels)]


def main(parts: Sequence[str] = ("check", "faults", "port")) -> None:
    if "check" in parts:
        checking()
    if "faults" in parts:
        table("Injected faults", ["Fault", "Found", "Of those, mended by --fix"], faults())
    if "port" in parts:
        table("Ports", ["Nested layouts that get shallower", "Levels saved"], porting())


if __name__ == "__main__":
    main(sys.argv[1:] or ("check", "faults", "port"))
