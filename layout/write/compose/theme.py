"""A design's colours and type as a MaterialTheme, and the expressions that read them from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from layout.design.style import Style
from layout.tree.nodes import Node
from layout.tree.text import TextMetrics
from layout.write.colours import lightness
from layout.write.components import camel
from layout.write.compose.kotlin import colour, listed, measure, named, pascal
from layout.write.compose.material import COLOUR_ROLES, TYPE_SCALE, Type, font_weight
from layout.write.meaning import CONTROLS, Meanings
from layout.write.tokens import ColourUse, Tokens
from layout.write.type_roles import guessed_role

_ROLES = {"text": "onSurface", "text_muted": "onSurfaceVariant", "text_inverse": "onPrimary"}
_ROLES |= {"border": "outline"}
_DARK = 0.4
_TYPE = """\
private fun type(size: TextUnit, lineHeight: TextUnit, weight: FontWeight = FontWeight.Normal) =
    Typography().bodyLarge
        .copy(fontSize = size, fontWeight = weight, letterSpacing = 0.sp, lineHeight = lineHeight)\
"""


class Theme:
    def __init__(self, meanings: Meanings, name: str) -> None:
        self._meanings, self._survey, self._tokens = meanings, meanings.survey, Tokens([meanings])
        self._name = name
        self._scheme: dict[str, str] = {}
        """Each colour that has a role, by that."""
        self.colours: dict[str, str] = {}
        """The declarations of the others, by name."""
        self._types = _in_order(dict(self._type_roles()))

    def colour(self, value: str, use: ColourUse = "background", node: Node | None = None) -> str:
        name = self._tokens.colour(value, use, node)
        role = _ROLES.get(name, camel(name))
        if role in COLOUR_ROLES and self._scheme.setdefault(role, value) == value:
            return f"MaterialTheme.colorScheme.{role}"
        if not (literal := colour(value)).startswith("Color("):
            return literal
        name = pascal(name, "The", max_words=None) + "Color"
        declared = f"private val {name} = {literal}"
        is_free = name not in ("SolidColor", "LocalContentColor")
        return name if is_free and self.colours.setdefault(name, declared) == declared else literal

    def type(self, node: Node) -> dict[str, str]:
        """A Text's style, and the arguments for whatever it has that the style has not."""
        if not (own := self._stated(node)):
            role = guessed_role(self._meanings, node)
            return {"style": f"MaterialTheme.typography.{role}"}
        role = min(self._types, key=lambda role: _distance(self._types[role], own))
        base = self._types[role]
        found = {
            "fontSize": measure(own.size, "sp") * (own.size != base.size),
            "fontWeight": font_weight(own.weight) * (own.weight != base.weight),
            "lineHeight": measure(own.line_height, "sp") * (own.line_height != base.line_height),
        }
        return found | {"style": f"MaterialTheme.typography.{role}"}

    def _stated(self, node: Node) -> Type | None:
        view, density = self._survey.view(node), self._survey.design.density
        style = (view and view.style) or Style()
        if not (view and style.font_size):
            return None
        text = self._survey.texts.get(node.view or 0) or TextMetrics(view, style.font_size)
        weight = min(900, max(100, round((style.font_weight or 400) / 100) * 100))
        return Type(
            round(style.font_size / density, 1), round(text.line_height / density, 1), weight, 0
        )

    def _type_roles(self) -> Iterator[tuple[str, Type]]:
        """The commonest types first, each in the free role that is most like it."""
        counts: Counter[Type] = Counter()
        labels = set()
        for node in self._survey.wordy(self._survey.tree):
            if own := self._stated(node):
                counts[own] += 10 + len(self._survey.text(node))
                around = (node, *self._survey.around(node))
                labels |= (
                    {own} if any(self._meanings[n].role in CONTROLS for n in around) else set()
                )
        free, seen = dict(TYPE_SCALE), set()
        for own, _ in counts.most_common():
            if free and (own.size, own.weight) not in seen:
                seen.add((own.size, own.weight))
                kind = "body" if own.weight < 500 else "label" if own in labels else "title"
                role = min(
                    free,
                    key=lambda r: (
                        abs(TYPE_SCALE[r].size / own.size - 1) + 0.2 * (not r.startswith(kind))
                    ),
                )
                del free[role]
                yield role, own

    @property
    def function(self) -> str:
        """The name of what a preview wraps the screen in."""
        return f"{self._name}Theme" if self._scheme or self._types else "MaterialTheme"

    def declarations(self) -> list[str]:
        if self.function == "MaterialTheme":
            return []
        scheme = self._scheme | (
            {"onBackground": ink} if (ink := self._scheme.get("onSurface")) else {}
        )
        colours = {role: colour(scheme[role]) for role in COLOUR_ROLES if role in scheme}
        shade = "dark" if lightness(scheme.get("background", "#ffffff")) < _DARK else "light"
        types = {role: _type(self._types[role]) for role in TYPE_SCALE if role in self._types}
        arguments = {
            "colorScheme": listed(f"{shade}ColorScheme", named(colours)) * bool(colours),
            "typography": listed("Typography", named(types)) * bool(types),
            "content": "content",
        }
        head = f"@Composable\nfun {self.function}(content: @Composable () -> Unit) = "
        return [head + listed("MaterialTheme", named(arguments), 0), *[_TYPE] * bool(types)]


def _in_order(types: dict[str, Type]) -> dict[str, Type]:
    """So that `bodyLarge` is larger than `bodyMedium`, and so on."""
    found: dict[str, Type] = {}
    for _, family in groupby(TYPE_SCALE, key=lambda role: role[:4]):
        roles = [role for role in family if role in types]
        found |= dict(zip(roles, sorted(map(types.__getitem__, roles), reverse=True), strict=True))
    return found


def _distance(role: Type, own: Type) -> tuple[float, ...]:
    return tuple(abs(role[at] - own[at]) for at in (0, 2, 1))


def _type(own: Type) -> str:
    weight = [font_weight(own.weight)] * (own.weight != 400)
    return f"type({', '.join([measure(own.size, 'sp'), measure(own.line_height, 'sp'), *weight])})"
