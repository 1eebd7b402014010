"""A view's style as modifiers and text arguments."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from layout.design.style import Gradient, Style
from layout.tree.nodes import Node
from layout.write.compose.kotlin import block, colour, named, number, string
from layout.write.compose.lengths import Lengths, side_arguments
from layout.write.compose.material import font_weight
from layout.write.compose.theme import Theme
from layout.write.meaning import Meanings
from layout.write.nouns import given_name, noun
from layout.write.resources import Resources
from layout.write.tokens import ColourUse
from layout.write.views import said, shown_kind

SCALES = {"cover": "ContentScale.Crop", "contain": "", "fill": "ContentScale.FillBounds"}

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
_DECORATIONS = {"underline": "Underline", "line-through": "LineThrough"}
_SAFE_LINK = re.compile("https?://|mailto:|tel:", re.IGNORECASE)


class Looks:
    def __init__(
        self, meanings: Meanings, lengths: Lengths, theme: Theme, resources: Resources
    ) -> None:
        self._meanings, self._survey, self._lengths = meanings, meanings.survey, lengths
        self._theme, self._resources = theme, resources

    def colour(self, value: str, use: ColourUse, node: Node | None = None) -> str:
        return self._theme.colour(value, use, node)

    def string(self, text: str, words: str = "") -> str:
        return f"stringResource(R.string.{self._resources.string(text, words)})"

    def painter(self, node: Node) -> str:
        """Empty if it has no picture that Android can draw."""
        picture = self._survey.style(node).picture
        name = picture and self._resources.picture(
            picture, self._name(node), self._survey.size(node)
        )
        return f"painterResource(R.drawable.{name})" if name else ""

    def _name(self, node: Node) -> str:
        return given_name(self._meanings, node) or noun(self._meanings, node)

    def box(self, node: Node, *, draws_picture: bool = False) -> list[str]:
        """With `draws_picture`, the composable shows the picture itself."""
        view = self._survey.view(node)
        kind = view and shown_kind(view)
        if not (style := view and view.style):
            return list(_WIREFRAME.get(kind or "", ()))
        shape, painter = self.shape(style), self.painter(node)
        shaped = f", {shape}" if shape else ""
        found = [f"rotate({number(style.rotation)}f)"] * bool(style.rotation)
        found += ["scale(-1f, 1f)"] * style.mirrored
        found += [f"alpha({number(style.opacity, 2)}f)"] * (style.opacity < 1)
        # Android casts shadows from an elevation, of about half their blur.
        if blurs := [each.blur for each in style.shadows if each.blur and not each.inset]:
            found.append(f"shadow({self._lengths.dp(max(blurs) / 2)}{shaped}, clip = false)")
        if style.clips or (painter and shape):
            found.append(f"clip({shape})" if shape else "clipToBounds()")
        if style.background:
            found.append(f"background({self.colour(style.background, 'background', node)}{shaped})")
        if style.gradient:
            found.append(f"background({_brush(style.gradient)}{shaped})")
        if painter and not draws_picture:
            found.append(_BEHIND[style.picture_fit].format(painter))
        elif kind == "image" and not (painter or style.background or style.gradient):
            found.append(f"background({_PLACEHOLDER}{shaped})")
        return found + list(self._borders(node, shaped))

    def shape(self, style: Style) -> str:
        if style.oval:
            return "CircleShape"
        corners = list(map(self._lengths.dp, style.radius))
        listed = ", ".join(corners[:1] if len(set(corners)) == 1 else corners)
        return f"RoundedCornerShape({listed})" if any(style.radius) else ""

    def border(self, node: Node) -> str:
        style = self._survey.style(node)
        if not (style.border_color and style.border_width[0]):
            return ""
        ink = self.colour(style.border_color, "border_color", node)
        return f"BorderStroke({self._lengths.dp(style.border_width[0])}, {ink})"

    def _borders(self, node: Node, shaped: str) -> Iterator[str]:
        style = self._survey.style(node)
        if style.border_color and any(style.border_width):
            ink = self.colour(style.border_color, "border_color", node)
            widths = list(map(self._lengths.dp, style.border_width))
            if len(set(widths)) == 1:
                yield f"border({widths[0]}, {ink}{shaped})"
            else:
                yield f"sideBorders({ink}, {side_arguments(widths, in_short=False)})"

    def type(self, node: Node) -> dict[str, str]:
        """A Text's arguments."""
        own = self._letters(self._survey.style(node), node) | {"fontSize": "", "fontWeight": ""}
        return own | self._theme.type(node)

    def _letters(self, style: Style, node: Node | None = None) -> dict[str, str]:
        """The arguments that Text, TextStyle and SpanStyle share."""
        sp, generic = self._lengths.sp, _generic_family(style.font_family or "")
        return {
            "color": self.colour(style.color, "color", node) if style.color else "",
            "fontSize": sp(style.font_size) if style.font_size else "",
            "fontStyle": "FontStyle.Italic" * style.italic,
            "fontWeight": font_weight(style.font_weight) if style.font_weight else "",
            "fontFamily": f"FontFamily.{generic}" * bool(generic),
            "letterSpacing": sp(style.letter_spacing) * bool(style.letter_spacing),
            "textDecoration": f"TextDecoration.{_DECORATIONS[style.decoration]}"
            if style.decoration
            else "",
        }

    def words(self, node: Node) -> str:
        view, name = self._survey.view(node), self._name(node)
        stretches = list(view.stretches()) if view else []
        if not any(mark for _, mark in stretches):
            return self.string(said(view), name) if view and view.text else '""'
        marker = self._survey.style(node).marker
        steps = [f"append({string(f'{marker} ')})"] if marker else []
        for words, mark in stretches:
            step = f"append({self.string(words, name)})"
            if mark and (stated := named(self._letters(mark.style))):
                step = f"withStyle(SpanStyle({', '.join(stated)})) {block([step])}"
            if mark and mark.link and _SAFE_LINK.match(mark.link):
                step = f"withLink(LinkAnnotation.Url({string(mark.link)})) {block([step])}"
            steps.append(step)
        return f"buildAnnotatedString {block(steps)}"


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
