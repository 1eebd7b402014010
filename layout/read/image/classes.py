"""What the detectors tell apart, and what each class is in a design."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple


class Plane(IntEnum):
    """Classes of different planes may share a centre, so each plane has boxes of its own."""

    TEXT = 0
    GRAPHIC = 1
    CONTROL = 2
    PANEL = 3


class Class(NamedTuple):
    kind: str
    plane: Plane


SCREEN_CLASSES = {
    "BackgroundImage": Class("image", Plane.GRAPHIC),
    "Bottom_Navigation": Class("bar", Plane.PANEL),
    "Card": Class("card", Plane.PANEL),
    "CheckedTextView": Class("toggle", Plane.CONTROL),
    "Drawer": Class("container", Plane.PANEL),
    "EditText": Class("input", Plane.CONTROL),
    "Icon": Class("image", Plane.GRAPHIC),
    "Image": Class("image", Plane.GRAPHIC),
    "ImageButton": Class("button", Plane.CONTROL),
    "List": Class("container", Plane.CONTROL),  # It often fills a drawer or a dialog.
    "Modal": Class("card", Plane.PANEL),
    "Multi_Tab": Class("bar", Plane.PANEL),
    "PageIndicator": Class("image", Plane.GRAPHIC),
    "Switch": Class("toggle", Plane.CONTROL),
    "Text": Class("text", Plane.TEXT),
    "TextButton": Class("button", Plane.CONTROL),
    "TextImageButton": Class("button", Plane.CONTROL),
    "Toolbar": Class("bar", Plane.PANEL),
    "UpperTaskBar": Class("bar", Plane.PANEL),
}

SKETCH_CLASSES = {
    "Button": Class("button", Plane.CONTROL),
    "CheckBox": Class("toggle", Plane.CONTROL),
    "ComboBox": Class("input", Plane.CONTROL),
    "Heading": Class("text", Plane.TEXT),
    "Image": Class("image", Plane.GRAPHIC),
    "Label": Class("text", Plane.TEXT),
    "Link": Class("text", Plane.TEXT),
    "Paragraph": Class("text", Plane.PANEL),
    "RadioButton": Class("toggle", Plane.CONTROL),
    "TextBox": Class("input", Plane.CONTROL),
}


def classes(sketch: bool) -> dict[str, Class]:
    """In the order of the model's outputs."""
    return SKETCH_CLASSES if sketch else SCREEN_CLASSES
