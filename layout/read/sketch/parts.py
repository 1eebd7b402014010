"""The parts of Sketch's file format that bear on a design."""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import IntEnum
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from layout.design.style import MAX_PX, Length, Number, colour
from layout.read.sketch import legacy

HOTSPOT = "MSImmutableHotspotLayer"
BOXES = ("rectangle", "oval")
VECTORS = ("shapePath", "shapeGroup", "polygon", "star", "triangle")


def _coordinates(value: Any) -> Any:
    return re.findall(r"[^{}, ]+", value) if isinstance(value, str) else value


Point = Annotated[tuple[Number, Number], BeforeValidator(_coordinates)]
"""Written as `{0.5, 1}`, in fractions of the layer's frame."""


class FillType(IntEnum):
    COLOR = 0
    GRADIENT = 1
    PATTERN = 4


class GroupBehaviour(IntEnum):
    """What a group is, since 2025."""

    GROUP = 0
    FRAME = 1
    GRAPHIC = 2
    VARIANTS = 3
    SECTION = 4


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False)


def _upgrading(upgrade: Callable[[dict[str, Any]], dict[str, Any]]) -> Any:
    def before(cls: type, raw: Any) -> Any:
        return upgrade(raw) if isinstance(raw, dict) else raw

    return model_validator(mode="before")(before)


class Color(_Part):
    red: Number = 0
    green: Number = 0
    blue: Number = 0
    alpha: Number = 1
    swatch_id: str = Field(default="", alias="swatchID")

    def tinted(self, tint: Color | None) -> Color:
        return tint.model_copy(update={"alpha": tint.alpha * self.alpha}) if tint else self

    def hex(self, opacity: float = 1) -> str | None:
        return colour(self.red, self.green, self.blue, self.alpha * opacity)


class SketchRect(_Part):
    x: Number = 0
    y: Number = 0
    width: Length
    height: Length


class Stop(_Part):
    position: Number
    color: Color


class Gradient(_Part):
    gradient_type: int = 0
    start: Point = Field(default=(0.5, 0), alias="from")
    to: Point = (0.5, 1)
    elipse_length: Number = 0
    stops: list[Stop] = []


class Reference(_Part):
    path: str = Field(default="", alias="_ref")
    data: dict[str, str] = {}
    """Libraries keep a picture here, in base 64."""


class Context(_Part):
    opacity: float = Field(default=1, ge=0, le=1)
    blend_mode: int = 0


class Sides(_Part):
    """How much thinner each side of a border is."""

    left_inset: Number = 0
    top_inset: Number = 0
    right_inset: Number = 0
    bottom_inset: Number = 0


class Paint(_Part):
    """A fill, a border or a shadow."""

    is_enabled: bool = True
    color: Color = Color()
    fill_type: int = FillType.COLOR
    gradient: Gradient = Gradient()
    image: Reference | None = None
    pattern_fill_type: int = 1
    context_settings: Context = Context()
    thickness: Length = 1
    offset_x: Number = 0
    offset_y: Number = 0
    blur_radius: Length = 0
    spread: Number = 0
    is_inner_shadow: bool = False
    pattern_tile_scale: Length = 1
    layering_type: int = 0
    """1 for a tint, and 2 for the backdrop of an overlay."""
    position: int = 1
    sides: Sides = Sides()


class BorderOptions(_Part):
    dash_pattern: list[Length] = []
    line_cap_style: int = 0
    line_join_style: int = 0


class Blur(_Part):
    is_enabled: bool = True
    type: int = 0
    radius: Length = 10
    is_progressive: bool = False


class ColorControls(_Part):
    is_enabled: bool = False
    brightness: Number = 0
    contrast: Number = 1
    hue: Number = 0
    saturation: Number = 1


class Corners(_Part):
    radii: list[Annotated[float, Field(ge=0)]] = []
    """They repeat around the shape."""
    style: int = 0


class FontAttributes(_Part):
    name: str = ""
    size: Length = Field(default=12, gt=0)
    variation: dict[str, Number] = {}
    feature_settings: list[Any] = []


class Font(_Part):
    attributes: FontAttributes = FontAttributes()


class Paragraph(_Part):
    alignment: int = 0
    maximum_line_height: Length = 0
    minimum_line_height: Length = 0
    paragraph_spacing: Number = 0


class TextAttributes(_Part):
    font: Font = Field(default=Font(), alias="MSAttributedStringFontAttribute")
    color: Color = Field(default=Color(), alias="MSAttributedStringColorAttribute")
    transform: int = Field(default=0, alias="MSAttributedStringTextTransformAttribute")
    paragraph_style: Paragraph = Paragraph()
    kerning: Number | None = None
    underline_style: int = 0
    strikethrough_style: int = 0
    superscript: int = Field(default=0, alias="NSSuperScript")
    baseline_offset: Number = 0

    _upgraded = _upgrading(legacy.attributes)


class SketchTextRun(_Part):
    location: int = Field(ge=0)
    length: int = Field(ge=0)
    attributes: TextAttributes


class AttributedString(_Part):
    string: str = ""
    attributes: list[SketchTextRun] = []

    _upgraded = _upgrading(legacy.string)


class TextStyle(_Part):
    vertical_alignment: int = 0
    encoded_attributes: TextAttributes = TextAttributes()


class Style(_Part):
    fills: list[Paint] = []
    borders: list[Paint] = []
    shadows: list[Paint] = []
    inner_shadows: list[Paint] = []
    context_settings: Context = Context()
    text_style: TextStyle = TextStyle()
    border_options: BorderOptions = BorderOptions()
    blur: Blur | None = None
    blurs: list[Blur] = []
    color_controls: ColorControls = ColorControls()
    corners: Corners | None = None
    winding_rule: int = 1
    start_marker_type: int = 0
    end_marker_type: int = 0
    start_decoration_type: int = 0
    end_decoration_type: int = 0

    @property
    def spills(self) -> bool:
        """Whether it paints past the layer's outline, other than by a border."""
        return any(each and each.is_enabled for each in (*self.shadows, *self.blurs, self.blur))


class CurvePoint(_Part):
    point: Point
    curve_from: Point = (0, 0)
    curve_to: Point = (0, 0)
    has_curve_from: bool = False
    has_curve_to: bool = False
    corner_radius: float = Field(default=0, ge=0)
    corner_style: int = 0

    @property
    def is_curved(self) -> bool:
        leaves = self.has_curve_from and self.curve_from != self.point
        return leaves or (self.has_curve_to and self.curve_to != self.point)


def _override_value(value: Any) -> Any:
    if not isinstance(value, dict):
        return float(value) if type(value) is int and abs(value) < MAX_PX else value
    kind = Reference if "_ref" in value else Gradient if "stops" in value else Color
    return kind.model_validate(value)


class Override(_Part):
    override_name: str
    value: Annotated[Any, BeforeValidator(_override_value)] = None


class GroupLayout(_Part):
    type: str = Field(default="", alias="_class")
    flex_direction: int = 0
    justify_content: int = 0
    align_items: int = 0
    wrapping_enabled: bool = False
    stacking_order: int = 0
    """1 if the first of the layers is in front."""
    axis: int = 0
    """Of a Smart Layout, which came before stacks."""


class FlexItem(_Part):
    align_self: int | None = None
    ignore_layout: bool = False
    preserve_space_when_hidden: bool = False


class Flow(_Part):
    destination: str = Field(default="", alias="destinationArtboardID")


class SketchLayer(_Part):
    type: str = Field(alias="_class")
    id: str = Field(default="", alias="do_objectID")
    name: str = ""
    is_visible: bool = True
    frame: SketchRect
    layers: list[SketchLayer] = []
    style: Style = Style()
    shared_style_id: str = Field(default="", alias="sharedStyleID")
    flow: Flow | None = None
    is_fixed_to_viewport: bool = False
    resizing_constraint: int | None = None
    resizing_type: int = 0
    """What Sketch 43 had in its place."""
    horizontal_sizing: int | None = None
    """From Sketch 2025 on, this and the pins replace `resizing_constraint`."""
    vertical_sizing: int | None = None
    horizontal_pins: int = 0
    vertical_pins: int = 0
    group_layout: GroupLayout | None = None
    flex_item: FlexItem | None = None
    rotation: Number = 0
    is_flipped_horizontal: bool = False
    is_flipped_vertical: bool = False
    has_clipping_mask: bool = False
    should_break_mask_chain: bool = False
    has_background_color: bool = False
    include_background_color_in_instance: bool = True
    background_color: Color = Color()
    points: list[CurvePoint] = []
    is_closed: bool = True
    edited: bool = False
    image: Reference | None = None
    attributed_string: AttributedString = AttributedString()
    text_behaviour: int = 0
    symbol_id: str = Field(default="", alias="symbolID")
    override_values: list[Override] = []
    scale: float = Field(default=1, gt=0, le=1000)
    preserves_space_when_hidden: bool = False
    content: SketchLayer | None = Field(default=None, alias="(drawn out)")
    """An instance's master, with its overrides."""
    min_size: Point = (0, 0)
    max_size: Point = (0, 0)
    group_behavior: int = GroupBehaviour.GROUP
    clipping_behavior: int = 0
    prototype_scrolling: int = 0
    clipping_mask_mode: int = 0
    clipping_mask: Annotated[
        tuple[Number, Number, Number, Number], BeforeValidator(_coordinates)
    ] = (0, 0, 1, 1)
    """The part of a bitmap that shows."""
    boolean_operation: int = -1
    winding_rule: int | None = None
    fixed_radius: float = Field(default=0, ge=0)
    has_converted_to_new_round_corners: bool = True
    automatically_draw_on_underlying_path: bool = False

    _upgraded = _upgrading(legacy.layer)

    @property
    def is_container(self) -> bool:
        return self.type in ("group", "artboard", "symbolMaster")

    @property
    def is_bundle(self) -> bool:
        """Whether it only holds layers, so that its own fills and borders are not drawn."""
        is_holder = self.is_container or self.type == "symbolInstance"
        return is_holder and self.group_behavior == GroupBehaviour.GROUP

    @property
    def is_stack(self) -> bool:
        return bool(self.group_layout and self.group_layout.type == "MSImmutableFlexGroupLayout")

    @property
    def lays_out(self) -> bool:
        """Whether its layers make room for each other, by a stack or a Smart Layout."""
        return self.is_stack or bool(self.group_layout and "Inferred" in self.group_layout.type)

    @property
    def clips(self) -> bool:
        is_frame = self.group_behavior in (GroupBehaviour.FRAME, GroupBehaviour.GRAPHIC)
        return self.clipping_behavior == 1 or (is_frame and self.clipping_behavior == 0)

    @property
    def is_area(self) -> bool:
        """Whether it has an inside, as a line has not."""
        return self.is_closed and (self.type != "shapeGroup" or all(e.is_area for e in self.shown))

    @property
    def has_shaped_corners(self) -> bool:
        own = self.style.corners
        shaped = (each.corner_radius and each.corner_style for each in self.points)
        return bool(own and own.style and any(own.radii)) or any(shaped)

    @property
    def shown(self) -> list[SketchLayer]:
        return [
            layer
            for layer in self.layers
            if layer.is_visible and layer.style.context_settings.opacity
            if layer.type not in ("slice", HOTSPOT)
        ]
