"""The file in which a team says which of a design's components it already has."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from layout.base.errors import InputError, blaming, first_fault
from layout.base.files import parse_json, read_bytes
from layout.base.names import slug
from layout.write.repeats import Component

_Name = Annotated[str, Field(pattern=r"^[A-Za-z_$][A-Za-z0-9_$]*$")]
_Prop = Annotated[str, Field(pattern=r"^[A-Za-z_$][A-Za-z0-9_$-]*$")]
_EXPECTED = (
    'An entry looks like "Button": "@/ui/button", or "Button": {"from": "@/ui", '
    '"import": "Button", "props": {"label": "children"}}.'
)


class Mapped(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    source: str = Field(alias="from", min_length=1)
    export: _Name | None = Field(alias="import", default=None)
    """Its name there, or `default`. Without one, it has the name that the design gives it."""
    props: dict[str, _Prop | None] = {}
    """The team's name for each of our props, or for a property of the design's variants.

    None leaves a prop out.
    """

    def prop(self, name: str) -> str | None:
        """Empty if the file does not list it."""
        return next((to for ours, to in self.props.items() if _key(ours) == _key(name)), "")


def _spelt_out(entry: Any) -> Any:
    return {"from": entry} if isinstance(entry, str) else entry


_Entries = TypeAdapter(dict[str, Annotated[Mapped, BeforeValidator(_spelt_out)]])


class ComponentMap(dict[str, Mapped]):
    def entry(self, component: Component) -> str | None:
        """The one with pbd's name for it, or else the design's, in any letter case."""
        keys = [_key(name) for name in (component.name, component.family) if name]
        return next((name for key in keys for name in self if _key(name) == key), None)


def load(path: Path) -> ComponentMap:
    with blaming(path):
        try:
            return ComponentMap(_Entries.validate_python(parse_json(read_bytes(path))))
        except ValidationError as error:
            raise InputError(f"{first_fault(error)}. {_EXPECTED}") from None


def _key(name: str) -> str:
    return slug(name).replace("_", "") or name.casefold()
