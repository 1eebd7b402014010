"""The error for input that cannot be used."""

from __future__ import annotations

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

from pydantic import ValidationError

_NEXT_STEPS = {
    errno.ENOENT: "Check the path.",
    errno.ENOTDIR: "Check the path.",
    errno.EISDIR: "Give the name of a file.",
    errno.EACCES: "Check its permissions, and its folder's.",
    errno.ENOSPC: "Free some space, and try again.",
}


class InputError(ValueError):
    """Input that cannot be used. The message gives the cause and the next step."""


@contextmanager
def blaming(path: str | PathLike[str]) -> Iterator[None]:
    """Report any failure to read, write or understand a file under that file's name."""
    try:
        yield
    except InputError as error:
        if str(error).startswith(f"{path}:"):
            raise
        raise InputError(f"{path}: {error}") from None
    except OSError as error:
        step = _NEXT_STEPS.get(error.errno or 0, "Check the path, its permissions and the disk.")
        raise InputError(f"{path}: {error.strerror or error}. {step}") from None


def first_fault(error: ValidationError) -> str:
    """The first thing wrong, located as in `views[2].box[0]: input should be a number`."""
    fault = error.errors()[0]
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
    message = fault["msg"][0].lower() + fault["msg"][1:]
    return f"{path.lstrip('.')}: {message}" if path else message
