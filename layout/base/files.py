"""Reading and writing whole files safely."""

from __future__ import annotations

import json
import os
import re
import shutil
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from layout.base.errors import InputError, blaming

MAX_BYTES = 64 << 20


def from_here(path: Path) -> Path:
    """Relative to the working folder if it lies in that, and otherwise absolute."""
    full, here = path.resolve(), Path.cwd()
    return full.relative_to(here) if full.is_relative_to(here) else full


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is larger than {MAX_BYTES >> 20} MB. Split it up.")
    if not data.strip():
        raise InputError("the file is empty. Save or export it again.")
    return data


def parse_json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"it is not valid JSON at {where}. {_diagnosis(error)}") from None
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text. Save it as UTF-8.") from None
    except MemoryError:
        raise InputError("its JSON does not fit in memory. Split it up.") from None
    except (RecursionError, ValueError):
        raise InputError(
            "its JSON nests too deeply or has a vast number. Export it again."
        ) from None


def _diagnosis(error: json.JSONDecodeError) -> str:
    last = error.doc[: error.pos].rstrip()[-1:]
    rest = error.doc[error.pos : error.pos + 200].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "It seems cut off; export it again."
    if re.match(r",\s*[]}]", last + rest) or "trailing comma" in error.msg:
        return "Remove the comma before the closing bracket."
    if rest.startswith(("//", "/*", "#")):
        return "Remove the comment."
    return f"{error.msg.removesuffix(' at')}, but found {rest.splitlines()[0][:20]!r}. Correct it."


def write_files(files: Mapping[Path, bytes], *, private: bool = False) -> None:
    """Replace each file in one step, and none before all are safely on the disk."""
    staged: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            with blaming(path):
                target = path.resolve()
                if target.exists() and not target.is_file():
                    raise InputError("it is a folder or a device. Give the name of a file.")
                target.parent.mkdir(parents=True, exist_ok=True)
                staged[path] = target.with_name(f".{uuid.uuid4().hex}.tmp")
                staged[path].touch(0o600 if private else 0o666, exist_ok=False)
                with staged[path].open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                if target.is_file():
                    shutil.copymode(target, staged[path])
        for path, temporary in staged.items():
            with blaming(path):
                temporary.replace(path.resolve())
    finally:
        for temporary in staged.values():
            temporary.unlink(missing_ok=True)
