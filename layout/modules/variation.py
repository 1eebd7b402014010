"""What a person says about how one element of an example may differ."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError

from layout.base.errors import InputError, first_fault
from layout.design.style import Record

_RANGES = ("text", "repeat", "size")


def _rising(pair: tuple[float, float]) -> tuple[float, float]:
    if pair[0] > pair[1]:
        raise ValueError("the least must come first")
    return pair


_Length = Annotated[int, Field(ge=1, le=2000)]
_Count = Annotated[int, Field(ge=0, le=100)]
_Factor = Annotated[float, Field(ge=0.1, le=10)]


class Variation(Record):
    """What is not stated is guessed."""

    optional: bool | None = None
    """Whether it may be hidden."""
    text: Annotated[tuple[_Length, _Length], AfterValidator(_rising)] | None = None
    """The least and most characters."""
    repeat: Annotated[tuple[_Count, _Count], AfterValidator(_rising)] | None = None
    """The least and most copies of it, in place of it and its like siblings."""
    size: Annotated[tuple[_Factor, _Factor], AfterValidator(_rising)] | None = None
    """The least and greatest multiple of its size."""
    slot: bool | None = None
    """Whether it may hold anything at all."""

    @classmethod
    def typed(cls, fields: Mapping[str, str]) -> Variation:
        """From answers such as `yes`, `3` and `5-40`. An empty one states nothing."""
        values: dict[str, Any] = {}
        for name, answer in fields.items():
            if answer.strip() and name in _RANGES:
                ends = re.split(r"\s*(?:-|\N{EN DASH}|\.\.)\s*", answer.strip(), maxsplit=1)
                values[name] = ends[0], ends[-1]
            elif answer.strip():
                values[name] = answer.strip()
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise InputError(
                f"{first_fault(error)}. Give yes or no, or for {', '.join(_RANGES)} a range such "
                "as 1-6."
            ) from None

    def spelt(self) -> dict[str, str]:
        """What is stated, as `typed` takes it."""
        return {
            name: "{:g}-{:g}".format(*value) if name in _RANGES else "yes" if value else "no"
            for name, value in self.to_dict().items()
        }

    def __str__(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.spelt().items()) or "guessed"
