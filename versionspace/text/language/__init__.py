"""The language of text programs: all that is needed to run, describe and store one.

This folder uses only the standard library and relative imports, so a copy of it runs anywhere.
In this namespace, `repr(program)` evaluates to an equal program.
"""

from .conditions import Check
from .dates import MoveMonth, RoundTime, Shift, TimeBucket, WriteDate
from .moments import ReadClock, ReadDate, ReadMonth, ReadTime
from .numerals import Add, Bucket, ReadNumber, Round, Scale, WriteNumber, WriteOrdinal
from .programs import Concat, If, Input, Nothing, Part, Row, TextProgram
from .ranges import WritePeriod, WriteRange
from .step import Step
from .storage import from_data, to_data
from .strings import Between, Case, Every, Field, Match, Pad, Position, Replace, Slice, Trim

__all__ = [
    "Add",
    "Between",
    "Bucket",
    "Case",
    "Check",
    "Concat",
    "Every",
    "Field",
    "If",
    "Input",
    "Match",
    "MoveMonth",
    "Nothing",
    "Pad",
    "Part",
    "Position",
    "ReadClock",
    "ReadDate",
    "ReadMonth",
    "ReadNumber",
    "ReadTime",
    "Replace",
    "Round",
    "RoundTime",
    "Row",
    "Scale",
    "Shift",
    "Slice",
    "Step",
    "TextProgram",
    "TimeBucket",
    "Trim",
    "WriteDate",
    "WriteNumber",
    "WriteOrdinal",
    "WritePeriod",
    "WriteRange",
    "from_data",
    "to_data",
]
