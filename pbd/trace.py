"""Traces: append-only msgpack logs of what a person did. The format is in docs/formats.md."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import filelock
import msgpack

from layout.base.errors import InputError, blaming
from layout.base.files import MAX_BYTES, read_bytes, write_files
from layout.base.versions import check_format

FORMAT = "pbd-trace"
VERSIONS = {"macro": 2, "journal": 2, "layout": 2}
"""By kind, where it is not 1. Each earlier version is still read."""
SUFFIX = ".trace"

Record = dict[str, Any]


class Contents(NamedTuple):
    header: Record
    steps: list[Record]
    intact: int
    """The number of bytes that hold whole records. A crash may have left part of one more."""


def read(path: Path) -> Contents:
    with blaming(path):
        return _parse(read_bytes(path))


def damaged(path: Path, cause: str) -> InputError:
    """For a step that is whole, but makes no sense."""
    return InputError(f"{path}: it is damaged ({cause}). Restore it from a backup.")


def _parse(data: bytes) -> Contents:
    unpacker = msgpack.Unpacker(max_buffer_size=MAX_BYTES, unicode_errors="surrogatepass")
    unpacker.feed(data)
    records: list[Any] = []
    intact, is_damaged = 0, False
    try:
        for record in unpacker:
            if is_damaged := not isinstance(record, dict):
                break
            records.append(record)
            intact = unpacker.tell()
    except (ValueError, TypeError, msgpack.UnpackException):
        is_damaged = True
    header = next(iter(records), None)
    is_first = isinstance(header, dict) and header.get("version") in (1, "1")
    version = 1 if is_first or not header else _version(header)
    check_format(header, FORMAT, version, "it is not a pbd trace. `pbd list` shows the saved ones.")
    # After a power cut, a file can end in zeros where the last write should be.
    if is_damaged and data[intact:].strip(b"\0"):
        raise InputError(
            f"it is damaged after step {len(records) - 1}. Restore it from a backup, or cut it "
            f"to its first {intact} bytes to keep the steps before that."
        )
    return Contents(records[0], records[1:], intact)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from writing to a trace."""
    lock = filelock.FileLock(f"{path}.lock", blocking=False, mode=0o600, thread_local=False)
    with blaming(path):
        try:
            lock.acquire()
        except filelock.Timeout:
            raise InputError("another pbd has it open. Close that one first.") from None
    try:
        yield
    finally:
        lock.release()


class Trace:
    """A trace that this process alone may append to. A step is on disk once `append` returns."""

    def __init__(self, path: Path, header: Mapping[str, Any]) -> None:
        """Open the trace, first creating it with `header` if it does not exist."""
        self.path = path
        with ExitStack() as opening:
            opening.enter_context(locked(path))
            if not path.exists():
                write_files({path: _packed(_stamped(header))}, private=True)
            self.header, self.steps, self._size = read(path)
            with blaming(path):
                torn = path.read_bytes()[self._size :]
            if torn:  # Usually half a step. But damage can look the same, so it is kept.
                write_files({path.with_suffix(f".torn-at-{self._size}"): torn}, private=True)
            self._held = opening.pop_all()

    def append(self, step: Record) -> None:
        data = _packed(step)
        with blaming(self.path):
            if self._size + len(data) > MAX_BYTES:
                raise InputError(
                    f"it has reached {MAX_BYTES >> 20} MB. Move it away to begin a new one, "
                    "which will know nothing of what was done before."
                )
            with self.path.open("r+b") as file:
                file.truncate(self._size)
                file.seek(self._size)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        self._size += len(data)
        self.steps.append(step)

    def rewrite(self, header: Record, steps: list[Record]) -> None:
        """Replace it all in one step, as the present version."""
        header = _stamped(header)
        data = b"".join(map(_packed, [header, *steps]))
        write_files({self.path: data}, private=True)
        self.header, self.steps, self._size = header, steps, len(data)

    def close(self) -> None:
        self._held.close()


def _version(header: Mapping[str, Any]) -> int:
    return VERSIONS.get(str(header.get("kind")), 1)


def _stamped(header: Mapping[str, Any]) -> Record:
    return {"format": FORMAT, **header, "version": _version(header)}


def _packed(record: Mapping[str, Any]) -> bytes:
    return msgpack.packb(record, unicode_errors="surrogatepass")
