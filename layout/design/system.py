"""What a design file says about its design system: tokens, components and their states."""

from __future__ import annotations

from typing import Literal

from layout.design.style import Colour, Number, Record, Style

BACK = ".."
"""The target of a view that leads to the screen before."""

TokenUse = Literal[
    "background",
    "gradient",
    "border_color",
    "border_width",
    "radius",
    "shadows",
    "color",
    "type",
    "font_family",
    "font_size",
    "font_weight",
    "line_height",
    "letter_spacing",
    "gap",
    "padding",
]
"""A field of `Style`, or a whole text style (`type`), or a container's spacing."""


class Token(Record):
    """A variable or shared style that one of a view's values is bound to."""

    use: TokenUse
    name: str
    """As the designer wrote it, such as `Text/Brand/Default`."""
    value: Colour | Number | str | None = None
    """None where it stands for several values, as a text style does."""


class Instance(Record):
    """A use of one of the design tool's components or symbols."""

    name: str
    """The component's. For a variant, the name of its set."""
    variant: tuple[tuple[str, str], ...] = ()
    """Which of the set it is, such as `("Size", "Small")`."""
    properties: tuple[tuple[str, str | bool], ...] = ()
    """Its texts, its switches, and the names of the components that are swapped in."""


class Hover(Record):
    """How a view looks while the pointer is over it, or over a view that holds it."""

    over: str
    """That view's id."""
    style: Style
    """Whole, and not only what changes."""
    tokens: tuple[Token, ...] = ()
