"""What Material 3 defines, as far as the written code relies on it."""

from __future__ import annotations

from typing import NamedTuple

from layout.write.compose.kotlin import Call, statement

TOUCH_TARGET_DP = 48
FIELD_HEIGHT_DP = 56
"""A Material text field cuts off its text at any height below this."""
BUTTON_DP = (58, 40)


class Type(NamedTuple):
    size: float
    line_height: float
    weight: int
    tracking: float
    """In sp, like the size and the line height."""


TYPE_SCALE = {
    "displayLarge": Type(57, 64, 400, -0.2),
    "displayMedium": Type(45, 52, 400, 0),
    "displaySmall": Type(36, 44, 400, 0),
    "headlineLarge": Type(32, 40, 400, 0),
    "headlineMedium": Type(28, 36, 400, 0),
    "headlineSmall": Type(24, 32, 400, 0),
    "titleLarge": Type(22, 28, 400, 0),
    "titleMedium": Type(16, 24, 500, 0.2),
    "titleSmall": Type(14, 20, 500, 0.1),
    "bodyLarge": Type(16, 24, 400, 0.5),
    "bodyMedium": Type(14, 20, 400, 0.2),
    "bodySmall": Type(12, 16, 400, 0.4),
    "labelLarge": Type(14, 20, 500, 0.1),
    "labelMedium": Type(12, 16, 500, 0.5),
    "labelSmall": Type(11, 16, 500, 0.5),
}
_ACCENTS = [
    role
    for name in ("Primary", "Secondary", "Tertiary", "Error")
    for role in (name.lower(), f"on{name}", f"{name.lower()}Container", f"on{name}Container")
]
COLOUR_ROLES = (
    *_ACCENTS,
    *("background", "onBackground", "surface", "onSurface", "surfaceVariant", "onSurfaceVariant"),
    *(f"surfaceContainer{level}" for level in ("", "Lowest", "Low", "High", "Highest")),
    *("outline", "outlineVariant", "inverseSurface", "inverseOnSurface", "inversePrimary"),
)
_WEIGHTS = (
    "Thin",
    "ExtraLight",
    "Light",
    "Normal",
    "Medium",
    "SemiBold",
    "Bold",
    "ExtraBold",
    "Black",
)


def font_weight(weight: float) -> str:
    return f"FontWeight.{_WEIGHTS[min(8, max(0, round(weight / 100) - 1))]}"


def scaffold(content: Call, *, has_fields: bool) -> Call:
    """Keeps the content clear of the system's bars, and of the keyboard."""
    insets = ["padding(innerPadding)", "consumeWindowInsets(innerPadding)"]
    content.placing[:0] = [*insets, *["imePadding()"] * has_fields]
    return Call("Scaffold", children=[content], receiver="modifier", takes="innerPadding")


def toggle(kind: str, state: str, callback: str, label: Call | None, enabled: str = "") -> Call:
    """A Checkbox, Switch or RadioButton. Its whole row takes the tap, as one control."""
    is_radio = kind == "RadioButton"
    names = ("selected", "onClick") if is_radio else ("checked", "onCheckedChange")
    control = Call(kind, {names[0]: state, names[1]: "null", "modifier": "", "enabled": enabled})
    action = f"onClick = {callback}" if is_radio else f"onValueChange = {callback}"
    arguments = [state, *[f"enabled = {enabled}"] * bool(enabled), f"role = Role.{kind}", action]
    parts = [control, label] if kind != "Switch" else [label, control]
    return Call(
        "Row",
        {"verticalAlignment": "Alignment.CenterVertically"},
        own=[f"{'selectable' if is_radio else 'toggleable'}({', '.join(arguments)})"],
        children=[part for part in parts if part],
    )


def each_item(items: str, item: Call, *, is_lazy: bool) -> Call:
    return statement(f"items({items})" if is_lazy else f"{items}.forEach", item, takes="item")
