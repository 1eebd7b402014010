"""The errors, files and words that macros share with layouts. It is their only link to `layout`."""

from layout import chromium
from layout.base.errors import InputError, blaming, first_fault
from layout.base.extras import need
from layout.base.files import MAX_BYTES, read_bytes, write_files
from layout.base.geometry import Box, Size
from layout.base.names import slug, unique
from layout.base.outputs import Confirm, check_outputs, objection, write_outputs
from layout.base.words import command, counted

__all__ = [
    "MAX_BYTES", "Box", "Confirm", "InputError", "Size", "blaming", "check_outputs", "chromium",
    "command", "counted", "first_fault", "need", "objection", "read_bytes", "slug", "unique",
    "write_files", "write_outputs",
]  # fmt: skip
