"""The error for input that cannot be used."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

from pydantic import ValidationError


class InputError(ValueError):
    """Input that cannot be used. The message gives the cause and the next step."""


@contextmanager
def blaming(path: str | PathLike[str]) -> Iterator[None]:
    """Report any failure to read, write or understand a file under that file's name."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(
            f"{path}: {error.strerror or error}. Check the path, its permissions and the disk."
        ) from None


def first_fault(error: ValidationError) -> str:
    """The first thing wrong, located as in `views[2].box[0]: input should be a number`."""
    fault = error.errors()[0]
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
    message = fault["msg"][0].lower() + fault["msg"][1:]
    return f"{path.lstrip('.')}: {message}" if path else message
