"""The parts of Figma's REST API that bear on a design, with the defaults that it leaves out."""

from __future__ import annotations

import math
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator
from pydantic.alias_generators import to_camel

from layout.base.errors import InputError, first_fault
from layout.design.style import Length, Number, colour
from layout.read.layers import Rect, check_extent
from layout.read.matrices import Matrix, Point, size_of

FRAMES = ("FRAME", "GROUP", "COMPONENT", "COMPONENT_SET", "INSTANCE", "SECTION", "SLOT")
GROUPS = ("GROUP", "TRANSFORM_GROUP")
BOXES = ("RECTANGLE", "ELLIPSE", "LINE")
VECTORS = ("VECTOR", "BOOLEAN_OPERATION", "BOOLEAN", "STAR", "REGULAR_POLYGON")
TEXTS = ("TEXT", "TEXT_PATH")

_TO_FRAMES = ("NAVIGATE", "SWAP", "OVERLAY")
_NAMED = ("blendMode", "strokeAlign", "strokeCap", "strokeJoin", "maskType", "scrollBehavior")
_Row = tuple[Number | None, Number | None, Number | None]
"""Figma writes null for what is not a number."""


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _as_the_api_writes_it(cls, data: Any) -> Any:
        """Libraries that save a response add nulls and capitals, and write names as numbers."""
        if not isinstance(data, dict):
            return data
        given = {key: value for key, value in data.items() if value is not None}
        for key in given.keys() & _NAMED:
            if isinstance(given[key], int):
                del given[key]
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
    gif_ref: str = ""
    image_transform: tuple[_Row, _Row] | None = None
    scaling_factor: Length = 1
    rotation: Number = 0
    filters: dict[str, Number] = {}
    blend_mode: str = "NORMAL"

    @property
    def crop(self) -> Matrix | None:
        is_cropped = self.scale_mode == "STRETCH" and self.image_transform
        return _matrix(self.image_transform) if is_cropped and self.image_transform else None

    @property
    def covers(self) -> bool:
        is_opaque = self.type == "SOLID" and self.color and self.color.a * self.opacity >= 1
        return bool(is_opaque) and self.blend_mode == "NORMAL"


def _matrix(rows: tuple[_Row, _Row]) -> Matrix:
    (a, c, x), (b, d, y) = rows
    return Matrix(*(each or 0 for each in (a, b, c, d, x, y)))


class PaintOverride(_Part):
    fills: list[Paint] = []


class Arc(_Part):
    starting_angle: Number = 0
    ending_angle: Number = math.tau
    inner_radius: Length = 0


class Effect(_Part):
    type: str = ""
    visible: bool = True
    color: Color = Color()
    offset: Rectangle = Rectangle()
    radius: Length = 0
    spread: Number = 0
    blend_mode: str = "NORMAL"
    blur_type: str = "NORMAL"


class Constraints(_Part):
    horizontal: str = "LEFT"
    vertical: str = "TOP"


class Path(_Part):
    path: str = ""
    winding_rule: str = "NONZERO"
    override_id: int | None = Field(default=None, alias="overrideID")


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
    paragraph_spacing: Number = 0
    paragraph_indent: Number = 0
    list_spacing: Number = 0
    font_variant_position: str = "NORMAL"
    opentype_flags: dict[str, int] = {}
    fills: list[Paint] = []
    hyperlink: Hyperlink = Hyperlink()


class Sides(_Part):
    left: Number = 0
    top: Number = 0
    right: Number = 0
    bottom: Number = 0


class FigmaNode(_Part):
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
    children: list[FigmaNode] = []
    absolute_bounding_box: Rectangle | None = None
    size: Rectangle | None = None
    relative_transform: tuple[_Row, _Row] | None = None
    rotation: Number = 0
    """In radians, clockwise. Unlike the transform, it is there without `geometry=paths`."""
    transform_modifiers: list[Any] = []
    blend_mode: str = "NORMAL"
    opacity: float = Field(default=1, ge=0, le=1)
    is_mask: bool = False
    is_mask_outline: bool = False
    mask_type: str = "ALPHA"
    clips_content: bool = False
    overflow_direction: str = "NONE"

    fills: list[Paint] | None = None
    background: list[Paint] | None = None
    background_color: Color | None = None
    strokes: list[Paint] = []
    stroke_weight: Length = 0
    individual_stroke_weights: Sides | None = None
    stroke_align: str = "INSIDE"
    stroke_dashes: list[Length] = []
    stroke_cap: str = "NONE"
    stroke_join: str = "MITER"
    complex_stroke_properties: dict[str, Any] = {}
    arc_data: Arc = Arc()
    fill_override_table: dict[str, PaintOverride | None] = {}
    corner_smoothing: Number = 0
    corner_radius: float = 0
    rectangle_corner_radii: tuple[float, float, float, float] | None = None
    effects: list[Effect] = []
    fill_geometry: list[Path] = []
    stroke_geometry: list[Path] = []

    characters: str = ""
    style: TypeStyle = TypeStyle()
    line_types: list[str] = []
    line_indentations: list[Annotated[int, Field(le=100)]] = []
    character_style_overrides: list[int] = []
    style_override_table: dict[str, TypeStyle] = {}

    constraints: Constraints = Constraints()
    layout_mode: str = "NONE"
    item_reverse_z_index: bool = False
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

    @field_validator("children", mode="before")
    @classmethod
    def _without_hidden(cls, children: Any) -> Any:
        """Whatever is wrong with those does not matter."""
        if not isinstance(children, list):
            return children
        return [c for c in children if not (isinstance(c, dict) and c.get("visible") is False)]

    def at(self, rect: Rect, size: Point, children: list[FigmaNode]) -> FigmaNode:
        """A copy with this bounding box."""
        width, height = size_of(rect)
        box = Rectangle.model_construct(x=rect[0], y=rect[1], width=width, height=height)
        own = Rectangle.model_construct(x=size[0], y=size[1])
        return self.model_copy(
            update={"absolute_bounding_box": box, "size": own, "children": children}
        )

    @property
    def turn(self) -> Matrix:
        """Within its parent."""
        if self.relative_transform:
            return _matrix(self.relative_transform).linear
        return Matrix.turning(self.rotation)

    def size_under(self, turn: Matrix) -> Point:
        """Its own width and height, if `turn` gives it its bounding box."""
        width, height = size_of(self.rect)
        if self.size:
            return max(0, self.size.x), max(0, self.size.y)
        if self.type == "LINE":
            return math.hypot(width, height), 0
        spread = Matrix(*map(abs, turn))
        if abs(spread.a * spread.d - spread.b * spread.c) < 0.05:  # At 45°, any shape would do.
            side = width / (spread.a + spread.c or 1)
            line = min(side, self.style.line_height_px or side)
            return 2 * side - line, line
        own = spread.undone((width, height))
        return max(0, own[0]), max(0, own[1])

    @property
    def radii(self) -> tuple[float, ...]:
        corners = self.rectangle_corner_radii or (self.corner_radius,) * 4
        return tuple(max(0, corner) for corner in corners)

    @property
    def is_arc(self) -> bool:
        arc = self.arc_data
        is_part = abs(arc.ending_angle - arc.starting_angle) < math.tau - 1e-3
        return self.type == "ELLIPSE" and (is_part or arc.inner_radius > 0)

    @property
    def has_picture(self) -> bool:
        last = max((at for at, paint in enumerate(self.paints) if paint.covers), default=0)
        return any(paint.type in ("IMAGE", "PATTERN", "VIDEO") for paint in self.paints[last:])

    @property
    def presses(self) -> list[Action]:
        return self.actions("ON_CLICK", "ON_PRESS", "MOUSE_DOWN", "MOUSE_UP")

    @property
    def destination(self) -> str | None:
        """The id of the frame that it leads to."""
        frames = (a.destination_id for a in self.presses if a.navigation in _TO_FRAMES)
        older = None if self.interactions else self.transition_node_id
        return next(filter(None, frames), older) or self.style.hyperlink.node_id

    def actions(self, *triggers: str) -> list[Action]:
        started = (each for each in self.interactions if each.trigger.type in triggers)
        return [action for each in started for action in each.actions if action]

    @property
    def rect(self) -> Rect:
        box = self.absolute_bounding_box or Rectangle()
        return box.x, box.y, box.x + box.width, box.y + box.height

    @property
    def shown(self) -> list[FigmaNode]:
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


def validated(raw: dict[str, Any]) -> FigmaNode:
    check_extent(raw, "children")
    try:
        return FigmaNode.model_validate(raw)
    except ValidationError as error:
        raise InputError(
            f"the frame {raw.get('name')!r} is damaged ({first_fault(error)}). Download it again."
        ) from None
