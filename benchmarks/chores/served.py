"""A Python application in a process of its own, whose records are read from its SQLite file."""

from __future__ import annotations

import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from benchmarks.chores import packages
from benchmarks.chores.kit import Place, Records


@contextmanager
def serving(place: Place, pins: Sequence[str], *arguments: str) -> Iterator[tuple[str, Path]]:
    """Its address and its folder. `arguments` are Python's, and the program prints its port."""
    folder = Path(tempfile.mkdtemp(dir=place.folder))
    paths = [packages.from_pip(place.packages, pins), Path(__file__).resolve().parent]
    command = [sys.executable, *arguments, str(folder), str(next(place.ports))]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
    with (
        (folder / "log.txt").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log) as server,
    ):
        try:
            if not server.stdout or not (port := server.stdout.readline()):
                raise RuntimeError((folder / "log.txt").read_text())
            yield f"http://127.0.0.1:{int(port)}", folder
        finally:
            server.terminate()


def sql(path: Path, statement: str, *values: object) -> list[dict[str, Any]]:
    with closing(sqlite3.connect(path)) as database, database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(statement, values)]


def by_key(rows: list[dict[str, Any]]) -> Records:
    return {r.pop("key"): {k: "" if v is None else str(v) for k, v in r.items()} for r in rows}
