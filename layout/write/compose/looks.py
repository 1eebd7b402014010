"""A view's style as modifiers and text arguments."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator

from layout.design import View
from layout.design.style import Gradient, Style
from layout.write.compose.kotlin import INDENT, colour, number, string
from layout.write.compose.lengths import Lengths
from layout.write.views import shown_kind

Painters = Callable[[str], str | None]
"""The painter of a picture that is given as a data URL, if Android can draw it."""

SCALES = {"cover": "Crop", "contain": "Fit", "fill": "FillBounds"}

_BEHIND = {
    "cover": "pictureBehind({})",
    "contain": "pictureBehind({}, crops = false)",
    "fill": "paintBehind({})",
}
_PLACEHOLDER = "MaterialTheme.colorScheme.surfaceVariant"
_WIREFRAME = {
    "image": [f"background({_PLACEHOLDER})"],
    "card": [f"background({_PLACEHOLDER}, MaterialTheme.shapes.medium)"],
    "bar": [f"background({_PLACEHOLDER})"],
    "input": ["border(1.dp, MaterialTheme.colorScheme.outline, MaterialTheme.shapes.small)"],
}
"""For views that have no style."""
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
_DECORATIONS = {"underline": "Underline", "line-through": "LineThrough"}
_SAFE_LINK = re.compile("https?://|mailto:|tel:", re.IGNORECASE)


class Looks:
    def __init__(self, lengths: Lengths, painters: Painters) -> None:
        self._lengths, self.painters = lengths, painters

    def box(self, view: View, *, draws_picture: bool = False) -> list[str]:
        """With `draws_picture`, the composable shows the picture itself."""
        kind = shown_kind(view)
        if not (style := view.style):
            return list(_WIREFRAME.get(kind or "", ()))
        shape = self._shape(style)
        shaped = f", {shape}" if shape else ""
        painter = self.painters(style.picture) if style.picture else None
        found = [f"alpha({number(style.opacity, 2)}f)"] * (style.opacity < 1)
        # Android casts shadows from an elevation, of about half their blur.
        if blurs := [each.blur for each in style.shadows if each.blur and not each.inset]:
            found.append(f"shadow({self._lengths.dp(max(blurs) / 2)}{shaped}, clip = false)")
        if style.clips or (painter and shape):
            found.append(f"clip({shape})" if shape else "clipToBounds()")
        if style.background:
            found.append(f"background({colour(style.background)}{shaped})")
        if style.gradient:
            found.append(f"background({_brush(style.gradient)}{shaped})")
        if painter and not draws_picture:
            found.append(_BEHIND[style.picture_fit].format(painter))
        elif kind == "image" and not (painter or style.background or style.gradient):
            found.append(f"background({_PLACEHOLDER}{shaped})")
        return found + list(self._borders(style, shaped))

    def _shape(self, style: Style) -> str:
        corners = list(map(self._lengths.dp, style.radius))
        listed = ", ".join(corners[:1] if len(set(corners)) == 1 else corners)
        return f"RoundedCornerShape({listed})" if any(style.radius) else ""

    def _borders(self, style: Style, shaped: str) -> Iterator[str]:
        widths = style.border_width
        if not style.border_color or not any(widths):
            return
        ink = colour(style.border_color)
        if len(set(widths)) == 1:
            yield f"border({self._lengths.dp(widths[0])}, {ink}{shaped})"
            return
        for side, width in enumerate(widths):
            px = f"{self._lengths.dp(width)}.toPx()"
            size = f"Size(size.width, {px})" if side % 2 else f"Size({px}, size.height)"
            far = (f"Offset(size.width - {px}, 0f)", f"Offset(0f, size.height - {px})")
            if width:
                corner = far[side - 2] if side > 1 else "Offset.Zero"
                yield f"drawBehind {{ drawRect({ink}, {corner}, {size}) }}"

    def type(self, style: Style) -> dict[str, str]:
        """The arguments that Text, TextStyle and SpanStyle share."""
        sp, generic = self._lengths.sp, _generic_family(style.font_family or "")
        weight = style.font_weight and _WEIGHTS[min(8, max(0, round(style.font_weight / 100) - 1))]
        found = {
            "color": style.color and colour(style.color),
            "fontSize": style.font_size and sp(style.font_size),
            "fontStyle": style.italic and "FontStyle.Italic",
            "fontWeight": weight and f"FontWeight.{weight}",
            "fontFamily": generic and f"FontFamily.{generic}",
            "letterSpacing": style.letter_spacing and sp(style.letter_spacing),
            "textDecoration": style.decoration
            and f"TextDecoration.{_DECORATIONS[style.decoration]}",
        }
        return {name: value for name, value in found.items() if value and isinstance(value, str)}

    def words(self, view: View) -> str:
        stretches = list(view.stretches())
        if not any(mark for _, mark in stretches):
            return string(view.text or "")
        steps = []
        for words, mark in stretches:
            step = f"append({string(words)})"
            if mark and (stated := self.type(mark.style)):
                listed = ", ".join(f"{name} = {value}" for name, value in stated.items())
                step = f"withStyle(SpanStyle({listed})) {{ {step} }}"
            if mark and mark.link and _SAFE_LINK.match(mark.link):
                step = f"withLink(LinkAnnotation.Url({string(mark.link)})) {{ {step} }}"
            steps.append(step)
        return "\n".join(["buildAnnotatedString {", *(INDENT + step for step in steps), "}"])


def _generic_family(family: str) -> str | None:
    if "mono" in family.lower():
        return "Monospace"
    return "Serif" if re.search(r"(?<![-\w] )(?<!-)serif$", family.lower()) else None


def _brush(gradient: Gradient) -> str:
    """Compose has no angle for a gradient, so it runs along the nearest axis."""
    stops, name = list(gradient.stops), "radialGradient"
    if gradient.angle is not None:
        turn = math.radians(gradient.angle)
        across, down = math.sin(turn), -math.cos(turn)
        name = "horizontalGradient" if abs(across) > abs(down) else "verticalGradient"
        if max(across, down, key=abs) < 0:
            stops = [(1 - place, ink) for place, ink in reversed(stops)]
    listed = ", ".join(f"{number(place, 3)}f to {colour(ink)}" for place, ink in stops)
    return f"Brush.{name}({listed})"
