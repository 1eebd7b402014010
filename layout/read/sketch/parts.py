"""The parts of Sketch's file format that bear on a design."""

from __future__ import annotations

import re
from enum import IntEnum
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from layout.design.style import Length, Number, colour

HOTSPOT = "MSImmutableHotspotLayer"


def _coordinates(value: Any) -> Any:
    return re.findall(r"[^{}, ]+", value) if isinstance(value, str) else value


Point = Annotated[tuple[Number, Number], BeforeValidator(_coordinates)]
"""Written as `{0.5, 1}`, in fractions of the layer's frame."""


class FillType(IntEnum):
    COLOR = 0
    GRADIENT = 1
    PATTERN = 4


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False)


class Color(_Part):
    red: Number = 0
    green: Number = 0
    blue: Number = 0
    alpha: Number = 1
    swatch_id: str = Field(default="", alias="swatchID")

    def hex(self, opacity: float = 1) -> str | None:
        return colour(self.red, self.green, self.blue, self.alpha * opacity)


class Frame(_Part):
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
    stops: list[Stop] = []


class Reference(_Part):
    path: str = Field(default="", alias="_ref")


class Context(_Part):
    opacity: float = Field(default=1, ge=0, le=1)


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

    def hex(self) -> str | None:
        """For a gradient, its first colour."""
        graded = self.fill_type == FillType.GRADIENT and self.gradient.stops
        first = self.gradient.stops[0].color if graded else self.color
        return first.hex(self.context_settings.opacity)


class FontAttributes(_Part):
    name: str = ""
    size: Length = Field(default=12, gt=0)


class Font(_Part):
    attributes: FontAttributes = FontAttributes()


class Paragraph(_Part):
    alignment: int = 0
    maximum_line_height: Length = 0


class TextAttributes(_Part):
    font: Font = Field(default=Font(), alias="MSAttributedStringFontAttribute")
    color: Color = Field(default=Color(), alias="MSAttributedStringColorAttribute")
    transform: int = Field(default=0, alias="MSAttributedStringTextTransformAttribute")
    paragraph_style: Paragraph = Paragraph()
    kerning: Number | None = None
    underline_style: int = 0
    strikethrough_style: int = 0


class Run(_Part):
    location: int = Field(ge=0)
    length: int = Field(ge=0)
    attributes: TextAttributes


class AttributedString(_Part):
    string: str = ""
    attributes: list[Run] = []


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

    @property
    def fill(self) -> str | None:
        return next((paint.hex() for paint in self.fills[::-1] if paint.is_enabled), None)

    @property
    def border(self) -> Paint | None:
        return next((paint for paint in self.borders[::-1] if paint.is_enabled), None)


class CurvePoint(_Part):
    point: Point
    curve_from: Point = (0, 0)
    curve_to: Point = (0, 0)
    has_curve_from: bool = False
    has_curve_to: bool = False
    corner_radius: float = Field(default=0, ge=0)


class Override(_Part):
    override_name: str
    value: Reference | str | float | bool | Color | None = None


class GroupLayout(_Part):
    type: str = Field(default="", alias="_class")
    flex_direction: int = 0
    justify_content: int = 0
    align_items: int = 0
    wrapping_enabled: bool = False


class FlexItem(_Part):
    align_self: int | None = None
    ignore_layout: bool = False


class Flow(_Part):
    destination: str = Field(default="", alias="destinationArtboardID")


class Node(_Part):
    type: str = Field(alias="_class")
    id: str = Field(default="", alias="do_objectID")
    name: str = ""
    is_visible: bool = True
    frame: Frame
    layers: list[Node] = []
    style: Style = Style()
    shared_style_id: str = Field(default="", alias="sharedStyleID")
    flow: Flow | None = None
    is_fixed_to_viewport: bool = False
    resizing_constraint: int = 63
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

    @property
    def shown(self) -> list[Node]:
        return [
            layer
            for layer in self.layers
            if layer.is_visible and layer.style.context_settings.opacity
            if layer.type not in ("slice", HOTSPOT)
        ]
