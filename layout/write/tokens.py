"""Names for colours, type, radii and spacing: the file's own, or else by role. All are snake case.

A name that does not come from the file depends on little but its own value, so that it lasts when
the design changes elsewhere.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Literal

from layout.base.names import slug
from layout.design.style import Style
from layout.design.system import Token
from layout.tree.nodes import Node
from layout.write.colours import chroma, contrast, hue_name, lightness
from layout.write.meaning import CONTROLS, ENTRIES, Meanings, Role

ColourUse = Literal["color", "background", "border_color"]

_COLOUR_USES: tuple[ColourUse, ...] = ("background", "color", "border_color")
_PREFIXES = ("color", "colors", "colour", "colours", "font", "size", "space", "spacing", "radius")
_WEIGHTS = {1: "thin", 2: "light", 3: "light", 5: "medium", 6: "semibold", 7: "bold"}
_VIVID = 0.25
_ROUND_DP = 100


class Tokens:
    def __init__(self, screens: Sequence[Meanings]) -> None:
        self._screen = {node: meanings for meanings in screens for node in meanings.survey.nodes}
        self._bound: dict[tuple[str, Hashable], str] = {}
        """The file's names, by use and value. They also serve views that only have the value."""
        for node in self._screen:
            for token in self._tokens(node):
                value = self._type(node) if token.use == "type" else self._value(node, token)
                if name := _name(token):
                    self._bound.setdefault((token.use, value), name)
        self._used = {use: self._weighed(use) for use in _COLOUR_USES}
        self._roles = dict(reversed(list(self._colour_roles())))
        self._shades: dict[str, str] = {}
        for colour, _ in sum(self._used.values(), Counter()).most_common():
            if any(
                self._named(colour, use) is None for use, c in self._used.items() if colour in c
            ):
                self._shade(colour)
        self._types = self._type_roles()
        self._radii = self._radius_roles()

    @property
    def colours(self) -> dict[str, str]:
        """One name for each colour that a view has."""
        found: dict[str, str] = {}
        for use, used in self._used.items():
            found |= {c: self.colour(c, use) for c in used if c not in found}
        return found

    def colour(self, value: str, use: ColourUse = "background", node: Node | None = None) -> str:
        return self._own(node, (use,), value) or self._named(value, use) or self._shade(value)

    def type_name(self, node: Node) -> str:
        key = self._type(node)
        size, weight, is_italic, _ = key
        words = f"{round(size)}", _WEIGHTS.get(min(7, weight // 100)), "italic" * is_italic
        named = self._own(node, ("type",), None) or self._bound.get(("type", key))
        return named or self._types.get(key) or "_".join(filter(None, words))

    def radius(self, dp: float, node: Node | None = None) -> str:
        named = self._own(node, ("radius",), dp) or self._bound.get(("radius", dp))
        return named or ("full" if dp >= _ROUND_DP else self._radii.get(dp, f"{round(dp)}"))

    def space(self, dp: float, node: Node | None = None) -> str | None:
        """None for a length that is on no scale."""
        uses = "gap", "padding"
        bound = (self._bound.get((use, dp)) for use in uses)
        named = self._own(node, uses, dp) or next(filter(None, bound), None)
        return named or (
            f"{round(dp)}" if 0 < dp <= 160 and dp % (4 if dp < 48 else 8) == 0 else None
        )

    def shadow(self, node: Node) -> str | None:
        return self._own(node, ("shadows",), None)

    # What the file says.

    def _tokens(self, node: Node) -> tuple[Token, ...]:
        view = self._screen[node].survey.view(node)
        return (*view.tokens, *(view.hover.tokens if view.hover else ())) if view else ()

    def _value(self, node: Node, token: Token) -> Hashable:
        is_length = isinstance(token.value, int | float)
        density = self._screen[node].survey.design.density
        return round(float(token.value or 0) / density, 2) if is_length else token.value

    def _own(self, node: Node | None, uses: Sequence[str], value: Hashable) -> str | None:
        if node is None:
            return None
        fitting = (t for t in self._tokens(node) if t.use in uses and self._value(node, t) == value)
        return next(filter(None, map(_name, fitting)), None)

    def _named(self, colour: str, use: ColourUse) -> str | None:
        return self._bound.get((use, colour)) or self._roles.get((use, colour))

    # Roles.

    def _styles(self) -> Iterator[tuple[Node, Style, Meanings]]:
        return ((node, each.survey.style(node), each) for node, each in self._screen.items())

    def _weighed(self, use: ColourUse) -> Counter[str]:
        """Grounds count by area, and the rest by views."""
        found: Counter[str] = Counter()
        for node, style, meanings in self._styles():
            if (colour := getattr(style, use)) and (use != "color" or meanings.survey.text(node)):
                width, height = meanings.survey.size(node)
                found[colour] += 1 + (use == "background") * round(width * height / 1e4)
        return found

    def _colour_roles(self) -> Iterator[tuple[tuple[str, str], str]]:
        """The first role of a colour counts."""
        grounds, inks, borders = (_solid(self._used[use]) for use in _COLOUR_USES)
        frames = (each.survey.style(each.survey.frame).background for each in self._screen.values())
        page = next(filter(None, frames), "#ffffff")
        buttons = Counter(
            style.background
            for node, style, meanings in self._styles()
            if style.background and meanings[node].role in (Role.BUTTON, Role.LINK)
        )
        bold = [c for c in _solid(buttons) if chroma(c) > _VIVID or contrast(c, page) > 3]
        vivid = [colour for colour in (*grounds, *inks) if chroma(colour) > _VIVID]
        bold.sort(key=lambda colour: chroma(colour) <= _VIVID)
        brand = [colour for colour in dict.fromkeys([*bold, *vivid]) if colour != page]
        plain = [colour for colour in inks if chroma(colour) <= _VIVID]
        legible = [colour for colour in plain if contrast(colour, page) > 2]
        text = max(legible[:2], key=lambda colour: contrast(colour, page), default=None)
        muted = [c for c in legible if text and contrast(c, page) < 0.75 * contrast(text, page)]
        roles: list[tuple[str, Sequence[str], Iterable[str | None]]] = [
            ("background", ["background"], [page]),
            ("text", ["color"], [text]),
            ("primary", _COLOUR_USES, brand),
            ("secondary", _COLOUR_USES, [c for c in brand[1:] if c in buttons]),
            ("text_muted", ["color"], muted),
            ("text_inverse", ["color"], [c for c in plain if c not in legible]),
            (
                "surface",
                ["background"],
                [c for c in grounds if c != page and contrast(c, page) < 2],
            ),
            ("border", ["border_color"], [c for c in borders if c not in brand]),
        ]
        for role, uses, colours in roles:
            if (colour := next(iter(colours), None)) and role not in self._bound.values():
                yield from (((use, colour), role) for use in uses)

    def _shade(self, colour: str) -> str:
        """As `blue_600`. Of two that are nearly alike, the rarer gets a finer number."""
        if colour not in self._shades:
            alpha = f"_a{round(int(colour[7:], 16) / 2.55)}" if colour[7:] else ""
            darkness, hue = 1000 * (1 - lightness(colour)), hue_name(colour)
            names = [f"{hue}_{max(50, round(darkness / 100) * 100)}", f"{hue}_{round(darkness)}"]
            plain = {"#ffffff": ["white"], "#000000": ["black"]}.get(colour[:7], [])
            taken = {*self._shades.values(), *self._bound.values()}
            free = (name + alpha for name in (*plain, *names) if name + alpha not in taken)
            self._shades[colour] = next(free, f"{hue}_{colour[1:]}")
        return self._shades[colour]

    def _type(self, node: Node) -> tuple[float, int, bool, str | None]:
        survey = self._screen[node].survey
        text = None if node.view is None else survey.texts.get(node.view)
        size = text.font_size / survey.design.density if text else survey.type_size(node)
        style = survey.style(node)
        return round(size, 1), style.font_weight or 400, style.italic, style.font_family

    def _type_roles(self) -> dict[Hashable, str]:
        uses: dict[str, Counter[Hashable]] = defaultdict(Counter)
        for node, _, meanings in self._styles():
            if words := meanings.survey.text(node):
                path = (meanings[each] for each in (node, *meanings.survey.around(node)))
                control = next((each.role for each in path if each.role in CONTROLS), None)
                role = f"h{meanings[node].level}" if meanings[node].level else control or "body"
                uses[role][self._type(node)] += len(words) if role == "body" else 1
        found: dict[Hashable, str] = {}
        for role in ("body", *(f"h{level}" for level in range(1, 7)), Role.BUTTON, Role.FIELD):
            for key, _ in uses[role].most_common(1):
                is_its_own = role not in CONTROLS or key not in uses["body"]
                if is_its_own and role not in self._bound.values():
                    found.setdefault(key, str(role))
        return found

    def _radius_roles(self) -> dict[float, str]:
        uses: dict[str, Counter[float]] = defaultdict(Counter)
        for node, style, meanings in self._styles():
            if corner := round(max(style.radius) / meanings.survey.design.density, 2):
                role = meanings[node].role
                name = "field" if role in ENTRIES else "card" if node.children else ""
                uses["button" if role is Role.BUTTON else name][corner] += 1
        usual = {role: each.most_common(1)[0][0] for role, each in uses.items() if role}
        shared = Counter(usual.values())
        return {dp: role if shared[dp] == 1 else "base" for role, dp in usual.items()}


def _solid(colours: Counter[str]) -> list[str]:
    return [colour for colour, _ in colours.most_common() if len(colour) == 7]


def _name(token: Token) -> str:
    """`Color/Text/Default` as `text_default`, as each format has its own prefix."""
    words = slug(token.name).split("_")
    while len(words) > 1 and words[0] in _PREFIXES:
        words.pop(0)
    return "_".join(words)
