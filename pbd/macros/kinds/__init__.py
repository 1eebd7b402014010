"""The kinds of program that may give a step its value. Each is one file, and an entry here."""

from pbd.macros.kinds.advance import Advance
from pbd.macros.kinds.base import KINDS, Stored, ValueProgram
from pbd.macros.kinds.conditional import Table, When
from pbd.macros.kinds.each import Each
from pbd.macros.kinds.look_up import LookUp
from pbd.macros.kinds.plain import Always, Copy
from pbd.macros.kinds.transform import Transform

KINDS += [Always, Copy, Advance, LookUp, Transform, Each, When, Table]

__all__ = [
    "KINDS", "Advance", "Always", "Copy", "Each", "LookUp", "Stored", "Table", "Transform",
    "ValueProgram", "When",
]  # fmt: skip
