"""Functional specifications, after SUPPLE: what a form asks for, and nothing of how it looks."""

from __future__ import annotations

import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from pbd.base import InputError, blaming, first_fault, read_bytes, slug
from pbd.controls.model import Control, Value
from pbd.controls.values import as_text, typed

MAX_CONTROLS, MAX_DEPTH = 2000, 20

_SYNONYMS = {
    "multiple choice": "choices",
    "multiple_choice": "choices",
    "multiple-choice": "choices",
}


class ControlSpec(BaseModel):
    """A control, a group of them, or a list whose items each have the same ones."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    type: Literal[
        "boolean", "number", "text", "secret", "date", "file", "choice", "choices",
        "output", "action", "list", "group",
    ]  # fmt: skip
    label: str = Field(min_length=1)
    id: str = Field(default="", pattern=r"^[\w-]*$")
    default: Any = None
    options: tuple[str, ...] = ()
    min: float | None = None
    max: float | None = None
    whole: bool = False
    controls: tuple[ControlSpec, ...] = ()
    command: tuple[str, ...] = ()

    @field_validator("type", mode="before")
    @classmethod
    def _spelling(cls, value: Any) -> Any:
        name = value.strip().lower() if isinstance(value, str) else None
        return _SYNONYMS.get(name, name) if name else value

    @model_validator(mode="after")
    def _complete(self) -> Self:
        self.id = self.id or slug(self.label) or self.label.replace(".", " ").replace("#", " ")
        if (self.type in ("choice", "choices")) != bool(self.options):
            raise ValueError(f"“{self.label}”: a choice needs options, and nothing else has them")
        if (self.type in ("group", "list")) != bool(self.controls):
            raise ValueError(
                f"“{self.label}”: a group or list needs controls, and nothing else has them"
            )
        if self.command and self.type != "action":
            raise ValueError(f"“{self.label}”: only an action has a command")
        if self.type == "secret" and self.default is not None:
            raise ValueError(f"“{self.label}”: a secret can't be stored as a default")
        if self.type == "list":
            rows = self.default or []
            if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
                raise ValueError(f"“{self.label}”: a list's default is a list of tables")
            if any(inner.type in ("list", "group") for inner in self.controls):
                raise ValueError(f"“{self.label}”: a list's items can't hold groups or lists")
        elif self.default is not None:
            self.value_of(self.default)
        return self

    def control(self, key: str = "", **state: Any) -> Control:
        kind = "output" if self.type in ("list", "group") else self.type
        limits: dict[str, Any] = {"least": self.min, "most": self.max, "whole": self.whole}
        return Control(key or self.id, kind, self.label, options=self.options, **limits, **state)

    def value_of(self, raw: object) -> Value:
        if self.type == "action":
            return None
        try:
            return typed(self.control(), as_text(raw) if raw is None else raw)
        except ValueError as error:
            raise ValueError(f"“{self.label}” {error}") from None

    def walk(self) -> Iterator[ControlSpec]:
        """Itself and all that its groups hold. A list's items have names of their own."""
        yield self
        for inner in self.controls if self.type == "group" else ():
            yield from inner.walk()


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: str = "Form"
    controls: tuple[ControlSpec, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        nodes = list(self.walk())
        if len(nodes) > MAX_CONTROLS:
            raise ValueError(f"it has more than {MAX_CONTROLS:,} controls")
        for family in [nodes, *(node.controls for node in nodes if node.type == "list")]:
            name, uses = Counter(node.id for node in family).most_common(1)[0]
            if uses > 1:
                raise ValueError(f"two controls have the id {name!r}; give one another `id`")
        return self

    def walk(self) -> Iterator[ControlSpec]:
        return (inner for node in self.controls for inner in node.walk())


def load(path: Path) -> Spec:
    with blaming(path):
        try:
            data = tomllib.loads(read_bytes(path).decode("utf-8-sig"))
            if _depth(data) > MAX_DEPTH:
                raise RecursionError
            return Spec.model_validate(data)
        except UnicodeDecodeError:
            raise InputError("it is not UTF-8 text. Save it as UTF-8.") from None
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"it is not valid TOML: {error}. Correct it there.") from None
        except ValidationError as error:
            fault = first_fault(error).replace("value error, ", "")
            raise InputError(f"{fault}. See docs/forms.md for the format.") from None
        except RecursionError:
            raise InputError(f"its groups nest more than {MAX_DEPTH} deep. Flatten them.") from None


def _depth(data: Any) -> int:
    inner = data.get("controls") if isinstance(data, dict) else None
    return 1 + max(map(_depth, inner), default=0) if isinstance(inner, list) else 0
