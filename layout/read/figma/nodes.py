"""The parts of Figma's REST API that bear on a design, with the defaults that it leaves out."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from layout.base.errors import InputError, first_fault
from layout.design.style import Length, Number, colour
from layout.read.layers import check_extent


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _as_the_api_writes_it(cls, data: Any) -> Any:
        """Libraries that save a response add nulls, and give some keys a capital."""
        if not isinstance(data, dict):
            return data
        given = {key: value for key, value in data.items() if value is not None}
        if cls in (Color, Rectangle):
            return {key.lower(): value for key, value in given.items()}
        return given


class Color(_Part):
    r: Number = 0
    g: Number = 0
    b: Number = 0
    a: Number = 1

    def hex(self, opacity: float = 1) -> str | None:
        return colour(self.r, self.g, self.b, self.a * opacity)


class Rectangle(_Part):
    x: Number = 0
    y: Number = 0
    width: Length = 0
    height: Length = 0


class ColorStop(_Part):
    position: Number = 0
    color: Color | None = None


class Paint(_Part):
    type: str = "SOLID"
    visible: bool = True
    opacity: float = 1
    color: Color | None = None
    gradient_handle_positions: list[Rectangle] = []
    gradient_stops: list[ColorStop] = []
    scale_mode: str = "FILL"
    image_ref: str = ""

    def hex(self) -> str | None:
        """For a gradient, its first colour."""
        first = self.color or next((stop.color for stop in self.gradient_stops), None)
        return first.hex(self.opacity) if first else None


class Effect(_Part):
    type: str = ""
    visible: bool = True
    color: Color = Color()
    offset: Rectangle = Rectangle()
    radius: Length = 0
    spread: Number = 0


class Constraints(_Part):
    horizontal: str = "LEFT"
    vertical: str = "TOP"


class Path(_Part):
    path: str = ""
    winding_rule: str = "NONZERO"


class Hyperlink(_Part):
    url: str | None = None
    node_id: str | None = Field(default=None, alias="nodeID")


class Trigger(_Part):
    type: str = ""


class Action(_Part):
    type: str = ""
    url: str | None = None
    destination_id: str | None = None
    navigation: str = "NAVIGATE"


class Interaction(_Part):
    trigger: Trigger = Trigger()
    actions: list[Action | None] = []


class Property(_Part):
    type: str = ""
    value: Any = None


class TypeStyle(_Part):
    font_family: str | None = None
    font_weight: Number | None = None
    font_size: Number | None = None
    italic: bool = False
    letter_spacing: Number = 0
    line_height_px: Number | None = None
    text_case: str = "ORIGINAL"
    text_decoration: str = "NONE"
    text_align_horizontal: str = "LEFT"
    text_align_vertical: str = "TOP"
    text_auto_resize: str = "NONE"
    text_truncation: str = "DISABLED"
    max_lines: Length = 0
    fills: list[Paint] = []
    hyperlink: Hyperlink = Hyperlink()


class Sides(_Part):
    left: Number = 0
    top: Number = 0
    right: Number = 0
    bottom: Number = 0


class Node(_Part):
    id: str = ""
    name: str = ""
    type: str
    component_id: str | None = None
    component_properties: dict[str, Property] = {}
    component_property_references: dict[str, str] = {}
    bound_variables: dict[str, Any] = {}
    styles: dict[str, str] = {}
    interactions: list[Interaction] = []
    transition_node_id: str | None = Field(default=None, alias="transitionNodeID")
    scroll_behavior: str = "SCROLLS"
    is_fixed: bool = False
    visible: bool = True
    children: list[Node] = []
    absolute_bounding_box: Rectangle | None = None
    size: Rectangle | None = None
    relative_transform: (
        tuple[tuple[Number, Number, Number], tuple[Number, Number, Number]] | None
    ) = None
    opacity: float = Field(default=1, ge=0, le=1)
    is_mask: bool = False
    clips_content: bool = False
    overflow_direction: str = "NONE"

    fills: list[Paint] | None = None
    background: list[Paint] | None = None
    background_color: Color | None = None
    strokes: list[Paint] = []
    stroke_weight: Length = 0
    individual_stroke_weights: Sides | None = None
    corner_radius: float = 0
    rectangle_corner_radii: tuple[float, float, float, float] | None = None
    effects: list[Effect] = []
    fill_geometry: list[Path] = []
    stroke_geometry: list[Path] = []

    characters: str = ""
    style: TypeStyle = TypeStyle()
    character_style_overrides: list[int] = []
    style_override_table: dict[str, TypeStyle] = {}

    constraints: Constraints = Constraints()
    layout_mode: str = "NONE"
    layout_wrap: str = "NO_WRAP"
    primary_axis_align_items: str = "MIN"
    counter_axis_align_items: str = "MIN"
    primary_axis_sizing_mode: str = "AUTO"
    counter_axis_sizing_mode: str = "AUTO"
    layout_align: str = "INHERIT"
    layout_grow: Number = 0
    layout_positioning: str = "AUTO"
    layout_sizing_horizontal: str | None = None
    layout_sizing_vertical: str | None = None
    item_spacing: Number = 0
    counter_axis_spacing: Number = 0
    padding_left: Number = 0
    padding_top: Number = 0
    padding_right: Number = 0
    padding_bottom: Number = 0
    min_width: Length = 0
    max_width: float = 0
    grid_columns_sizing: str = Field(default="", max_length=10_000)
    grid_column_anchor_index: int = 0
    grid_column_span: int = 1
    grid_child_horizontal_align: str = "AUTO"

    def actions(self, *triggers: str) -> list[Action]:
        started = (each for each in self.interactions if each.trigger.type in triggers)
        return [action for each in started for action in each.actions if action]

    @property
    def rect(self) -> tuple[float, float, float, float]:
        box = self.absolute_bounding_box or Rectangle()
        return box.x, box.y, box.x + box.width, box.y + box.height

    @property
    def shown(self) -> list[Node]:
        return [
            child
            for child in self.children
            if child.visible and child.opacity and child.absolute_bounding_box
            if child.type != "SLICE"
        ]

    @property
    def paints(self) -> list[Paint]:
        """Frames in older files have only a background."""
        fills = self.fills if self.fills is not None else self.background
        if fills is None:
            fills = [Paint(color=self.background_color)] if self.background_color else []
        return [paint for paint in fills if paint.visible and paint.opacity]

    @property
    def stroke(self) -> str | None:
        colours = (paint.hex() for paint in reversed(self.strokes) if paint.visible)
        return next(filter(None, colours), None)


def validated(raw: dict[str, Any]) -> Node:
    check_extent(raw, "children")
    try:
        return Node.model_validate(raw)
    except ValidationError as error:
        raise InputError(
            f"the frame {raw.get('name')!r} is damaged ({first_fault(error)}). Download it again."
        ) from None
