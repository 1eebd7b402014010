"""What has become of each row that a macro was run on."""

from __future__ import annotations

import hashlib
import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pbd.macros.macro import Macro
from pbd.tables.columns import Feed
from pbd.trace import Record

Digests = Mapping[str, str]
"""Of a row's inputs, by name."""


class Entry(NamedTuple):
    name: str
    inputs: Digests
    latest: Record
    """Empty for a row that is new."""

    @property
    def step(self) -> str | None:
        return self.latest.get("step")

    def record(self, step: str, **more: Any) -> Record:
        return {"step": step, "row": self.name, "inputs": self.inputs, **more}


def path_for(macro: Macro) -> Path:
    return macro.path.with_suffix(".journal")


def entries(
    macro: Macro, feed: Feed, given: Mapping[str, object], records: Sequence[Record]
) -> dict[int, Entry]:
    """Each row's entry. Equal rows take the equal entries in turn.

    Only the inputs that a row and an entry both have are compared, since a repair or a new
    demonstration may change which inputs the macro takes.
    """
    rows = {number: _digests(macro, {**row, **given}) for number, row in feed.rows.items()}
    present = next(iter(rows.values()), {}).keys()
    pools: dict[tuple[str, ...], dict[tuple[str, ...], list[Record]]] = {}
    for record in reversed({record["row"]: record for record in records}.values()):
        shared = tuple(name for name in present if name in record["inputs"])
        if shared or not present:
            pool = pools.setdefault(shared, defaultdict(list))
            pool[tuple(record["inputs"][name] for name in shared)].append(record)
    found: dict[int, Entry] = {}
    for shared in sorted(pools, key=len, reverse=True):
        for number, digests in rows.items():
            equal = pools[shared].get(tuple(digests[name] for name in shared))
            if equal and number not in found:
                record = equal.pop()
                found[number] = Entry(record["row"], digests, record)
    return {n: found.get(n) or Entry(uuid.uuid4().hex, each, {}) for n, each in rows.items()}


def _digests(macro: Macro, inputs: Mapping[str, object]) -> Digests:
    return {
        name: hashlib.sha256(str(value).encode()).hexdigest()[:16]
        for name, value in inputs.items()
        if name not in macro.history.secrets
    }
