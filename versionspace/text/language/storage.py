"""Programs as plain lists, dicts, strings and numbers, for JSON or msgpack."""

from __future__ import annotations

from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, cast, get_args, get_origin, get_type_hints

from .conditions import Check
from .dates import MoveMonth, RoundTime, Shift, TimeBucket, WriteDate
from .moments import ReadClock, ReadDate, ReadMonth, ReadTime
from .numerals import Add, Bucket, ReadNumber, Round, Scale, WriteNumber, WriteOrdinal
from .programs import Concat, If, Input, Nothing, Part, TextProgram
from .ranges import WritePeriod, WriteRange
from .step import require
from .strings import Between, Case, Every, Field, Match, Pad, Position, Replace, Slice, Trim

_MAX_DEPTH = 64
_OPERATORS: dict[str, type] = {
    operator.__name__: operator
    for operator in (
        *(Concat, If, Nothing, Part, Input, Check),
        *(Between, Position, Case, Every, Field, Match, Pad, Replace, Slice, Trim),
        *(ReadNumber, Add, Round, Scale, Bucket, WriteNumber, WriteOrdinal, WriteRange),
        *(ReadDate, ReadTime, ReadClock, ReadMonth),
        *(MoveMonth, RoundTime, Shift, TimeBucket, WriteDate, WritePeriod),
    )
}
_hints = cache(get_type_hints)


def to_data(program: TextProgram) -> dict[str, Any]:
    """Each operator becomes a dict of its fields, with its own name under `op`."""
    require(isinstance(program, TextProgram), f"{program!r} is not a text program")
    return dict(_dump(program))


def from_data(data: object) -> TextProgram:
    """The inverse of `to_data`. Raises ValueError, naming the place, for anything else."""
    program = _load(data, "program", depth=0)
    require(isinstance(program, TextProgram), "program: expected Concat, If or Nothing")
    return cast(TextProgram, program)


def _dump(value: Any) -> Any:
    if is_dataclass(value):
        own = {field.name: _dump(getattr(value, field.name)) for field in fields(value)}
        return {"op": type(value).__name__, **own}
    return [_dump(item) for item in value] if isinstance(value, tuple) else value


def _load(data: object, path: str, depth: int) -> object:
    require(depth < _MAX_DEPTH, f"program: nested more than {_MAX_DEPTH} deep")
    if isinstance(data, list | tuple):
        return tuple(_load(item, f"{path}[{i}]", depth + 1) for i, item in enumerate(data))
    if not isinstance(data, dict):
        return data
    name = data.get("op")
    if not isinstance(name, str) or name not in _OPERATORS:
        raise ValueError(f"{path}: {name!r} is not an operator")
    operator, given = _OPERATORS[name], {}
    own = {field.name: _hints(operator)[field.name] for field in fields(operator)}
    for key, item in data.items():
        if key != "op":
            require(key in own, f"{path}: {name} has no field {key!r}")
            given[key] = _load(item, f"{path}.{key}", depth + 1)
            require(_fits(given[key], own[key]), f"{path}.{key}: {name} cannot take {item!r:.60}")
    try:
        return operator(**given)
    except (TypeError, ValueError) as problem:
        raise ValueError(f"{path}: {problem}") from None


def _fits(value: object, hint: Any) -> bool:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return value in arguments
    if origin is UnionType:
        return any(_fits(value, argument) for argument in arguments)
    if origin is tuple:
        return isinstance(value, tuple) and all(_fits(item, arguments[0]) for item in value)
    return isinstance(value, hint) and (hint is bool or not isinstance(value, bool))
