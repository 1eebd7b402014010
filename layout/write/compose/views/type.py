"""Text appearances and styles as named TextStyles, built on the theme's type."""

from __future__ import annotations

import re
from collections.abc import Mapping

from layout.android.nodes import id_in
from layout.android.read.library import widget_of
from layout.base.names import slug
from layout.write.components import Names, camel
from layout.write.compose.kotlin import indented, listed, measure, named
from layout.write.compose.material import TYPE_SCALE, font_weight
from layout.write.compose.views.source import Values, ViewAttributes, is_bound, resource

_OLDER_ROLES = {
    "displayLarge": "Headline1 Display4 Headline2 Display3",
    "displayMedium": "Headline3 Display2",
    "displaySmall": "Headline4 Display1",
    "headlineSmall": "Headline5 Headline",
    "titleLarge": "Headline6 Title Large",
    "titleMedium": "Subtitle1 Subhead",
    "titleSmall": "Subtitle2",
    "bodyLarge": "Body1 Medium ListItem ListItemSmall",
    "bodyMedium": "Body2 Small ListItemSecondary",
    "bodySmall": "Caption",
    "labelLarge": "Button",
    "labelSmall": "Overline",
}
_ROLES = {name: role for role, names in _OLDER_ROLES.items() for name in names.split()}
_ROLES |= {role[0].upper() + role[1:]: role for role in TYPE_SCALE}
_FAMILY_WEIGHTS = {"thin": 100, "light": 300, "medium": 500, "black": 900, "bold": 700}
_ATTRIBUTES = (
    *("textSize", "textStyle", "textFontWeight", "fontFamily", "typeface", "letterSpacing"),
    *("textAppearance", "includeFontPadding", "lineHeight", "lineSpacingExtra"),
    *("lineSpacingMultiplier", "textAllCaps", "elegantTextHeight"),
)


class Styles:
    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}
        self._known: dict[tuple[str, str], str] = {}
        self._names = Names()

    def arguments(self, source: ViewAttributes) -> dict[str, str]:
        """Those of a Text: its style, and what the view itself sets otherwise."""
        node, resources = source.node, source.values.resources
        styled = node.element.attributes.get("style", "")
        appearance = node.attributes.get("textAppearance", "")
        inherited = widget_of(node.tag, False).defaults | resources.style(styled)[0]
        inherited = resources.style(appearance)[0] | inherited
        base = _properties(inherited, source.values)
        own = _properties(node.attributes, source.values)
        own = {name: value for name, value in own.items() if base.get(name) != value}
        ink = source.colour("textColor")
        own["color"] = ink * (ink != base.get("color"))
        if node.text and node.text.pitch != node.text.font.line and node.text.max_lines > 1:
            own["lineHeight"] = measure(node.text.pitch, "sp")
        if not node.flag("includeFontPadding", default=True):
            base["platformStyle"] = "PlatformTextStyle(includeFontPadding = false)"
        for name in _ATTRIBUTES:
            if not is_bound(source.written.get(name, "")):
                source.take(name)
        words = [re.split(r"\.|textAppearance", n)[-1] for n in resources.lineage(appearance)]
        role = next((_ROLES[word] for word in words if word in _ROLES), "bodyMedium")
        sets_type = resources.own_style(styled).keys() & {*_ATTRIBUTES, "textColor"}
        name = id_in(styled if sets_type else appearance).rpartition(":")[2]
        return own | {"style": self._named(name, role, base)}

    def _named(self, reference: str, role: str, properties: Mapping[str, str]) -> str:
        size, _, weight, tracking = TYPE_SCALE[role]
        usual = {"fontSize": measure(size, "sp"), "fontWeight": font_weight(weight)}
        usual |= {"letterSpacing": measure(tracking, "sp"), "fontStyle": "FontStyle.Normal"}
        changes = named({k: v for k, v in properties.items() if usual.get(k) != v})
        value = f"MaterialTheme.typography.{role}.asInViews()"
        value = listed(f"{value}.copy", changes, 85) if changes else value
        noise = r"(?i)text_?appearance|MaterialComponents|Material3?\b|AppCompat|Widget\."
        words = "_".join(slug(re.sub(noise, "", reference)).split("_")[-4:]) or "plain"
        if (words, value) not in self._known:
            self._known[words, value] = name = camel(
                self._names.new(f"{words.removesuffix('_text')} text style", "the")
            )
            getter = indented(f"@Composable get() = {value}")
            self.declarations[name] = f"private val {name}: TextStyle\n{getter}"
        return self._known[words, value]


def _properties(look: Mapping[str, str], values: Values) -> dict[str, str]:
    def plain(name: str) -> str:
        return (values.resources.value(look.get(name, "")) or "").strip()

    stated = re.match(r"[\d.]+", plain("textSize"))
    size = _number(stated[0] if stated else "") or 14
    dimen = values.dimen(look.get("textSize", ""))
    font = resource(values.resources.themed(look.get("fontFamily", "")) or "", "font")
    family, style = f"{plain('fontFamily')} {plain('typeface')}", plain("textStyle")
    weights = (weight for word, weight in _FAMILY_WEIGHTS.items() if word in family)
    weight = 700 if "bold" in style else _number(plain("textFontWeight")) or next(weights, 400)
    generic = "Monospace" if "mono" in family else "Serif" * ("serif" in family.split())
    found = {
        "color": values.colour(look.get("textColor", "")),
        "fontSize": f"textSizeResource({dimen})" if dimen else measure(size, "sp"),
        "fontStyle": f"FontStyle.{'Italic' if 'italic' in style else 'Normal'}",
        "fontWeight": font_weight(weight),
        "fontFamily": f"FontFamily(Font({font}))" if font else generic and f"FontFamily.{generic}",
        "letterSpacing": measure(_number(plain("letterSpacing")) * size, "sp", 2),
    }
    return {name: value for name, value in found.items() if value}


def _number(text: str) -> float:
    return float(text) if re.fullmatch(r"-?\d{0,6}\.?\d+", text) else 0
