"""The records of a journal. The format is in docs/formats.md."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from pbd import trace
from pbd.base import first_fault
from pbd.tables.identity import salted

Step = Literal["new", "start", "done", "rejected", "failed", "skipped", "again"]


class JournalEntry(BaseModel):
    step: Step
    row: str
    """An id that all of a row's entries share."""
    batch: int | None = None
    inputs: dict[str, str] = {}
    cells: dict[str, str] = {}
    """Of those inputs that the file spelled otherwise."""
    meanings: dict[str, list[str]] = {}
    """Of numbers and dates, in their plainest spelling."""
    roundings: dict[str, list[str]] = {}
    """All four are left out if they are as before."""
    reads: dict[str, str] = {}
    items: list[dict[str, str]] = []
    """What was read for each item of a loop."""
    reason: str = ""
    demonstration: int | None = None
    """Of a row that was started by a demonstration that was cut short."""


IDENTITY = {"inputs", "cells", "meanings", "roundings"}


class Opened(BaseModel):
    """A file was run. A batch is one file, for as long as most of its rows stay."""

    step: Literal["file"] = "file"
    batch: int
    place: str
    """A digest of its path and its sheet."""
    name: str
    demonstrations: int
    adopted: list[str] = []
    """The rows of version 1, which knew no files, that were found in it."""


class Round(BaseModel):
    """`--again` has begun for these rows, or has been gone through with."""

    step: Literal["round", "round over"]
    batch: int
    rows: list[str] = []


Record = JournalEntry | Opened | Round
_RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="step")])


@dataclass
class Ledger:
    """What a journal's records add up to."""

    entries: dict[str, JournalEntry] = field(default_factory=dict)
    """Each row's latest."""
    files: list[Opened] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    demonstrations: set[int] = field(default_factory=set)
    """Those that were cut short, and whose rows are noted."""

    def add(self, record: Record) -> None:
        match record:
            case Opened():
                self.files.append(record)
                self._update(record.adopted, batch=record.batch)
            case Round():
                self.rounds.append(record)
                self._update(record.rows, step="again", reads={}, items=[])
            case JournalEntry():
                if not record.inputs and (before := self.entries.get(record.row)):
                    record = record.model_copy(update=before.model_dump(include=IDENTITY))
                self.entries[record.row] = record
                self.demonstrations |= {record.demonstration or 0}

    def _update(self, rows: list[str], **changes: Any) -> None:
        for row in (row for row in rows if row in self.entries):
            self.entries[row] = self.entries[row].model_copy(update=changes)


def new_header() -> trace.Record:
    return {"kind": "journal", "salt": secrets.token_hex(16)}


def parsed(path: Path, contents: trace.Contents | trace.Trace) -> tuple[trace.Record, list[Record]]:
    """Its header and records, as the present version has them."""
    if contents.header.get("kind") != "journal":
        raise trace.damaged(path, "it is not a journal")
    try:
        records = [_RECORD.validate_python(step) for step in contents.steps]
    except ValidationError as error:
        raise trace.damaged(path, first_fault(error)) from None
    if isinstance(contents.header.get("salt"), str):
        return contents.header, records
    if contents.header["version"] not in (1, "1"):
        raise trace.damaged(path, "it has lost its salt")
    header = new_header()
    for entry in (record for record in records if isinstance(record, JournalEntry)):
        entry.inputs = {name: salted(bare, header["salt"]) for name, bare in entry.inputs.items()}
        entry.cells = {name: salted(bare, header["salt"]) for name, bare in entry.cells.items()}
    return header, records


def dumped(record: Record, without: set[str] | None = None) -> trace.Record:
    return {**record.model_dump(exclude=without, exclude_defaults=True), "step": record.step}
