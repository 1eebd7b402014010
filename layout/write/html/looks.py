"""How each element looks: the declarations that are the same at every size."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from layout.design.style import MISSING_PICTURE, Mark, Style
from layout.model import Layout
from layout.tree.fonts import MONO, SANS, SERIF, stand_in_for
from layout.tree.nodes import Node
from layout.tree.text import DEFAULT_FAMILY, families
from layout.write.colours import contrast, lightness
from layout.write.html import paint
from layout.write.html.paint import Declarations
from layout.write.meaning import Meanings, Role
from layout.write.views import shown_kind

INK = "#1d1b20"
HOVER, GROUP_HOVER = ":hover", "group"
"""States: the pointer is over the element, or over the one around it that has `data-hover`."""

_BARS = "repeating-linear-gradient(currentColor 0 2px, transparent 2px 7px)"
_CLEAR = 7
"""The contrast of text that nobody takes for a hint."""
_GENERIC = {SANS: "sans-serif", SERIF: "serif", MONO: "monospace"}
_WIREFRAME: dict[str | None, Declarations] = {
    "button": {"border-radius": "8px", "color": "#ffffff", "background": "#4f46b5"},
    "input": {
        "border-radius": "4px",
        "text-indent": "8px",
        "background": "#f1f0f7",
        "box-shadow": "inset 0 -1px #79747e",
    },
    "image": {"border-radius": "4px", "background": MISSING_PICTURE},
    "card": {"border-radius": "12px", "background": "#f4f2fa", "box-shadow": "0 1px 3px #00000033"},
    "bar": {"background": "#eceaf6"},
    **{kind: {} for kind in ("text", "toggle", "container", "list")},
}
"""For views that have no style."""
_UNKNOWN = {"background": "#1d1b2010"}
_STAND_INS = {
    False: ("Arial", "Helvetica", "Liberation Sans"),
    True: ("Arial Bold", "Helvetica Bold", "Liberation Sans Bold"),
}


class Looks:
    def __init__(self, layout: Layout, meanings: Meanings, address: Callable[[str], str]) -> None:
        """`address` says where the page finds a picture, given as a data URL."""
        assert layout.typography
        self.typography, self.address, self.meanings = layout.typography, address, meanings
        self.survey, self.parents = meanings.survey, meanings.survey.parents
        self.views, self.density = layout.design.views, layout.design.density
        self._isolated = {self._around(node)[0] for node in self.parents if node.layer}

    def _around(self, node: Node) -> list[Node]:
        """The views that it lies in, from the inside out, and then the page."""
        found = []
        while node in self.parents:
            node = self.parents[node]
            found += [node] * (node.view is not None or node not in self.parents)
        return found

    def of_group(self, node: Node) -> Declarations:
        declared = {"z-index": str(node.layer)} if node.layer else {}
        return declared | ({"isolation": "isolate"} if node in self._isolated else {})

    def of_menu_button(self, menu: Node) -> Declarations:
        return {"color": self._ink(menu), "background": f"{_BARS} center / 22px 16px no-repeat"}

    def of_panel(self, menu: Node) -> Declarations:
        """An open menu lies over the page, so it needs a ground of its own."""
        ink = lightness(self._ink(menu))
        legible = (g for g in self._grounds(menu) if abs(lightness(g) - ink) > 0.25)
        return {"background": next(legible, INK if ink > 0.6 else "#ffffff")}

    def _grounds(self, node: Node) -> list[str]:
        found = (self.survey.style(each).background or "" for each in (node, *self._around(node)))
        return [colour for colour in found if len(colour) == 7]

    def _ink(self, menu: Node) -> str:
        inks = Counter(self.survey.style(node).color or INK for node in self.survey.wordy(menu))
        return max(inks, key=inks.__getitem__, default=INK)

    def picture(self, node: Node) -> str:
        return self.address(self.survey.style(node).picture or "")

    def is_plain_picture(self, node: Node) -> bool:
        style = self.survey.style(node)
        is_bare = not (style.gradient or any(style.border_width) or self.survey.text(node))
        return bool(style.picture) and is_bare

    def of_icon(self, control: Node) -> Declarations:
        """For the picture in a link or button that is nothing else."""
        style = self.survey.style(control)
        declared = {"display": "block", "contain": "size", "width": "100%", "height": "100%"}
        rounded = {"border-radius": "inherit"} if any(style.radius) else {}
        return declared | rounded | {"object-fit": style.picture_fit}

    def of(self, node: Node, tag: str) -> Declarations:
        assert node.view is not None
        view = self.views[node.view]
        kind, style = shown_kind(view), view.style
        if style is None:
            declared = dict(_WIREFRAME.get(kind, _UNKNOWN))
        else:
            is_shown_inside = (
                node.is_leaf and tag in ("a", "button") and self.is_plain_picture(node)
            )
            is_ground = bool(style.picture) and tag != "img" and not is_shown_inside
            declared = self._box(style, is_ground=is_ground)
            if tag == "img" and style.picture_fit != "fill":
                declared["object-fit"] = style.picture_fit
            if kind == "image" and not (style.picture or style.background or style.gradient):
                declared["background"] = MISSING_PICTURE
            if style.clips and not node.is_leaf:
                declared["overflow"] = "hidden"
            declared |= self._hovered(node, is_ground=is_ground)
        if node.view in self.typography.texts:
            declared = {"color": INK} | declared | self._text(node.view, tag)
        return declared | self.of_group(node)

    def _box(self, style: Style, *, is_ground: bool) -> Declarations:
        picture = f"url({self.address(style.picture)})" if is_ground and style.picture else None
        return paint.box(style, self.density, picture)

    def _hovered(self, node: Node, *, is_ground: bool) -> Declarations:
        """What changes under the pointer. Nothing does that would move anything."""
        view = self.survey.view(node)
        if not (view and view.style and view.hover):
            return {}
        usual, hovered = (
            self._box(style, is_ground=is_ground)
            | {"color": style.color or INK, "text-decoration": style.decoration or "none"}
            for style in (view.style, view.hover.style)
        )
        hovered = {name: "1" if name == "opacity" else "none" for name in usual} | hovered
        hovered |= {"border-radius": "0"} if hovered.get("border-radius") == "none" else {}
        state = HOVER if view.hover.over == view.id else GROUP_HOVER
        return {f"{state} {name}": v for name, v in hovered.items() if usual.get(name) != v}

    def of_entry(self, node: Node, control: Node, tag: str) -> Declarations:
        """What was drawn in a field is its hint. What a person types there is plainer to read."""
        declared = self.of(node, tag)
        if tag != "select" and self.survey.text(node) and (hint := declared.get("color")):
            ground = next(iter(self._grounds(node)), "#ffffff")
            if contrast(hint, ground) < _CLEAR:
                declared["::placeholder color"] = hint
                declared["color"] = max(INK, "#ffffff", key=lambda ink: contrast(ink, ground))
        if node is not control:
            declared["field-sizing"] = "content"
            is_drawn = any(not self.survey.text(leaf) for leaf in self.survey.leaves[control])
            declared |= {"appearance": "none"} if tag == "select" and is_drawn else {}
            if tag != "textarea" and not any(self.survey.style(node).padding):
                declared["height"] = "1lh"
        return declared

    def of_toggle(self, control: Node) -> Declarations:
        """The browser draws it, in the colour that the design gives it when it is on."""
        meaning, grounds = self.meanings[control], self._grounds(control)
        own = self.survey.style(control).background
        if not (meaning.checked and own and contrast(own, (*grounds[1:], "#ffffff")[0]) > 1.5):
            return {}
        return {"color" if meaning.role is Role.SWITCH else "accent-color": own}

    def of_cover(self, control: Node) -> Declarations:
        """For an input that lies over all that was drawn for it."""
        declared = {"position": "absolute", "inset": "0", "width": "100%", "height": "100%"}
        return declared | ({"opacity": "0"} if self.survey.wordy(control) else {})

    def of_mark(self, mark: Mark, around: Style | None) -> Declarations:
        style = mark.style
        declared = paint.box(style, self.density) | paint.type_(style, self.density)
        if style.font_family:
            declared["font-family"] = self._family(style.font_family)
        if style.font_size and around and around.font_size:
            declared["font-size"] = f"{paint.number(style.font_size / around.font_size, 3)}em"
        # Other type would make its line higher than the rest.
        return declared | ({"line-height": "0"} if style.font_size or style.font_family else {})

    def font_faces(self) -> list[Declarations]:
        """Where a font is missing, Arial stands in, narrowed until the design's labels fit."""
        return [
            {
                "font-family": paint.string(_stand_in(family)),
                "font-weight": "501 1000" if bold else "1 500",
                "src": ", ".join(f"local({paint.string(name)})" for name in names),
                "size-adjust": f"{round(100 * scale)}%",
            }
            for family, scale in sorted(self.typography.scales.items())
            for bold, names in _STAND_INS.items()
        ]

    def _text(self, index: int, tag: str) -> Declarations:
        view = self.views[index]
        style, kind = self.typography.texts[index].style, shown_kind(view)
        declared = paint.padding(style.padding, self.density) | self._type(index)
        if kind == "button" and not style.text_align:
            declared["text-align"] = "center"
        is_guess = not style.font_size
        down = style.vertical_align or ("center" if is_guess or kind == "button" else None)
        text = self.typography.texts[index]
        has_room = text.room[1] > text.lines(text.drawn_width) * text.line_height + 0.5
        if (
            down in ("center", "end")
            and (has_room or is_guess)
            and tag not in ("button", "input", "select", "textarea")
        ):
            declared["align-content"] = down
        return declared

    def _type(self, index: int) -> Declarations:
        text = self.typography.texts[index]
        style = text.style.model_copy(
            update={"font_size": text.font_size, "letter_spacing": text.letter_spacing}
        )
        declared = paint.type_(style, self.density)
        declared["line-height"] = f"{paint.number(text.line_height / self.density, 3)}px"
        declared["font-family"] = self._family(style.font_family or DEFAULT_FAMILY, scaled=True)
        return {name: v for name, v in declared.items() if (name, v) != ("text-align", "start")}

    def _family(self, family: str, *, scaled: bool = False) -> str:
        """The design's fonts, and then the one that it was measured in if those are missing."""
        names = families(family)
        measured = self.typography.library.measured_as(names)
        wanted = names[: names.index(measured)] if measured in names else names
        wanted = [name for name in wanted if name not in paint.GENERIC_FAMILIES]
        wanted += [_stand_in(family)] * (scaled and family in self.typography.scales)
        last = stand_in_for(names)
        return paint.family_list(list(dict.fromkeys([*wanted, measured, last, _GENERIC[last]])))


def _stand_in(family: str) -> str:
    return f"{families(family)[0]} stand-in"
