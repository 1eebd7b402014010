"""How a view looks. Lengths are in the design's px, and colours are `#rrggbb` or `#rrggbbaa`."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
)

MAX_PX = 100_000_000


def _long_hex(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    value = value.strip().lower()
    return value[0] + "".join(2 * digit for digit in value[1:]) if len(value) in (4, 5) else value


def _for_all_four(value: Any) -> Any:
    return (value,) * 4 if isinstance(value, int | float) else value


Colour = Annotated[
    str, StringConstraints(pattern=r"^#[0-9a-f]{6}([0-9a-f]{2})?$"), BeforeValidator(_long_hex)
]
Number = Annotated[float, Field(ge=-MAX_PX, le=MAX_PX)]
"""Small enough that no sum or product of a few overflows."""
Length = Annotated[float, Field(ge=0, le=MAX_PX)]
_Radius = Annotated[float, Field(ge=0), AfterValidator(lambda px: min(px, float(MAX_PX)))]
"""Tools write any vast number for a corner that is fully round."""
Four = Annotated[tuple[Length, Length, Length, Length], BeforeValidator(_for_all_four)]
_Corners = Annotated[tuple[_Radius, _Radius, _Radius, _Radius], BeforeValidator(_for_all_four)]
NONE = (0.0, 0.0, 0.0, 0.0)
MISSING_PICTURE = "#cfcbe0"
"""The colour of the box that stands for one."""

_BASE64 = "(?:{0}{{4}})*{0}{{2,4}}=*".format("[A-Za-z0-9+/]")
_PICTURE = rf"^data:image/(png|jpeg|gif|webp|avif|svg\+xml);base64,{_BASE64}$"
Picture = Annotated[str, StringConstraints(pattern=_PICTURE)]
"""A `data:` URL, so that a design is whole in one file."""
Blend = Literal[
    "darken",
    "multiply",
    "color-burn",
    "lighten",
    "screen",
    "color-dodge",
    "overlay",
    "soft-light",
    "hard-light",
    "difference",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
    "plus-lighter",
]
_FeatureTag = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{4}$")]


class Record(BaseModel):
    """Checked when it is made, so that a writer can trust every field."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **fields: Any) -> Self:
        return self.model_validate(self.__dict__ | fields)

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Shadow(Record):
    color: Colour
    x: Number = 0
    y: Number = 0
    blur: Length = 0
    spread: Number = 0
    inset: bool = False


class Gradient(Record):
    stops: tuple[tuple[Number, Colour], ...] = Field(min_length=2)
    """Each colour, after its place from 0 to 1."""
    angle: Number | None = None
    """Degrees clockwise from straight up. Without one, it spreads from the centre."""
    centre: tuple[Number, Number] = (0.5, 0.5)
    reach: tuple[Length, Length] | None = None
    """The radii at which one that spreads ends, or else the corners. Both are shares of the box."""
    sweeps: bool = False
    """Whether it goes clockwise around the centre, from its angle."""


class Style(Record):
    background: Colour | None = None
    gradient: Gradient | None = None
    picture: Picture | None = Field(default=None, repr=False)
    picture_fit: Literal["cover", "contain", "fill"] = "cover"
    tile: tuple[Length, Length] | None = None
    """The size at which the picture repeats, if it does."""
    border_color: Colour | None = None
    border_width: Four = NONE
    """Left, top, right and bottom, inside the box unless `border_align` says otherwise."""
    border_align: Literal["inside", "center", "outside"] = "inside"
    border_dash: Literal["dashed", "dotted"] | None = None
    radius: _Corners = NONE
    """Clockwise from the top left corner."""
    oval: bool = False
    """Whether it is an ellipse, which no radius can say."""
    shadows: tuple[Shadow, ...] = ()
    drop_shadows: tuple[Shadow, ...] = ()
    """Those that its letters or contents cast, and not its box."""
    opacity: float = Field(default=1, ge=0, le=1)
    blur: Length = 0
    backdrop_blur: Length = 0
    """Of itself, and of what lies behind it. Each is a standard deviation, as in CSS."""
    blend: Blend | None = None
    mask: Picture | None = Field(default=None, repr=False)
    """Stretched over the box. Only what lies under its opaque parts shows."""
    rotation: Number = 0
    """Degrees clockwise about its centre, after any mirroring. Its box is the unturned one."""
    mirrored: bool = False
    """Left to right."""
    clips: bool = False
    """Whether contents are cut off at its edge."""
    padding: Four = NONE
    """From the box's left, top, right and bottom to its own text, any border included."""
    color: Colour | None = None
    font_family: str | None = None
    """One name, or several with commas between."""
    font_size: Annotated[float, Field(gt=0, le=MAX_PX)] | None = None
    font_weight: Annotated[int, Field(ge=1, le=1000)] | None = None
    italic: bool = False
    line_height: Length | None = None
    letter_spacing: Number = 0
    decoration: Literal["underline", "line-through"] | None = None
    text_align: Literal["start", "center", "end", "justify"] | None = None
    vertical_align: Literal["start", "center", "end"] | None = None
    max_lines: Annotated[int, Field(ge=1, le=MAX_PX)] | None = None
    """Past these, its text is cut off with an ellipsis."""
    indent: Number = 0
    """Of the first line."""
    space_after: Length = 0
    """Of a mark on a line break: the room between the two paragraphs."""
    marker: str | None = None
    """A list item's bullet or number, which hangs before the box."""
    text_gradient: Gradient | None = None
    """Over the letters, in place of their colour."""
    text_outline: tuple[Length, Colour] | None = None
    script: Literal["super", "sub"] | None = None
    small_caps: bool = False
    font_features: tuple[tuple[_FeatureTag, bool], ...] = ()
    """OpenType features that are switched on or off."""

    @property
    def affects_contents(self) -> bool:
        """Whether a layer would look different inside it than on top of it."""
        turned = self.rotation or self.mirrored
        filtered = self.blur or self.blend or self.mask or self.drop_shadows
        return bool(self.opacity < 1 or turned or filtered)

    @property
    def paints(self) -> bool:
        """Whether the box itself can be seen."""
        bordered = self.border_color and any(self.border_width)
        filled = self.background or self.gradient or self.picture
        return bool(filled or bordered or self.shadows or self.backdrop_blur)


class Mark(Record):
    """A stretch of a view's text that looks different from the rest, or is a link."""

    start: int = Field(ge=0)
    end: int = Field(ge=0)
    style: Style = Style()
    link: str | None = None


def colour(red: float, green: float, blue: float, alpha: float = 1) -> str | None:
    """From channels between 0 and 1. None if it can't be seen."""
    channels = [round(255 * min(1, max(0, each))) for each in (red, green, blue, alpha)]
    return "#" + bytes(channels[: 3 if channels[3] == 255 else 4]).hex() if channels[3] else None
