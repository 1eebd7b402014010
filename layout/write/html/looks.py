"""How each element looks: the declarations that are the same at every size."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from layout.design.style import MISSING_PICTURE, Mark, Style
from layout.model import Layout
from layout.tree.fonts import MONO, SANS, SERIF, stand_in_for
from layout.tree.nodes import Node, parents
from layout.tree.text import families
from layout.write.html import paint
from layout.write.html.paint import Declarations
from layout.write.html.stylesheet import rule
from layout.write.views import shown_kind

_BODY = {
    "margin": "0",
    "color": "#1d1b20",
    "font-family": "Roboto, Arial, sans-serif",
    "font-size": "14px",
    "line-height": "1.2",
}
_MENUS = {
    ":where([popover])": {
        "position": "static",
        "inset": "auto",
        "width": "auto",
        "height": "auto",
        "overflow": "visible",
    },
    "[popover]:popover-open": {
        "display": "flex",
        "position": "fixed",
        "inset": "8px 8px auto auto",
        "width": "288px",
        "max-height": "calc(100dvh - 16px)",
        "overflow": "auto",
        "border-radius": "8px",
        "box-shadow": "0 4px 24px #0005",
    },
}
_BARS = "repeating-linear-gradient(currentColor 0 2px, transparent 2px 7px)"
_GENERIC = {SANS: "sans-serif", SERIF: "serif", MONO: "monospace"}
_WIREFRAME: dict[str | None, Declarations] = {
    "button": {"border-radius": "8px", "color": "#fff", "background": "#4f46b5"},
    "input": {
        "border-radius": "4px",
        "text-indent": "8px",
        "background": "#f1f0f7",
        "box-shadow": "inset 0 -1px #79747e",
    },
    "image": {"border-radius": "4px", "background": MISSING_PICTURE},
    "card": {"border-radius": "12px", "background": "#f4f2fa", "box-shadow": "0 1px 3px #0003"},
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
    def __init__(self, layout: Layout, address: Callable[[str], str]) -> None:
        assert layout.typography
        self.typography, self.address, self.parents = (
            layout.typography,
            address,
            parents(layout.tree),
        )
        self.views, self.density = layout.design.views, layout.design.density
        types = [self._type(index) for index in self.typography.texts]
        self.body = _BODY | {
            name: counts.most_common(1)[0][0]
            for name in ("color", "font-family", "font-size")
            if (counts := Counter(each.get(name, _BODY[name]) for each in types))
        }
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
        bars = f"{_BARS} center / 22px 16px no-repeat"
        return {"color": self._ink(menu), "background": bars, "cursor": "pointer"}

    def of_panel(self, menu: Node) -> Declarations:
        """An open menu lies over the page, so it needs a ground of its own."""
        ink = self._ink(menu)
        views = (self.views[n.view] for n in (menu, *self._around(menu)) if n.view is not None)
        grounds = (view.style.background or "" for view in views if view.style)
        plain = "#1d1b20" if _lightness(ink) > 0.6 else "#fff"
        legible = (
            g for g in grounds if len(g) == 7 and abs(_lightness(g) - _lightness(ink)) > 0.25
        )
        return {"background": next(legible, plain)}

    def _ink(self, menu: Node) -> str:
        views = (self.views[node.view] for node in menu.walk() if node.view is not None)
        inks = Counter(v.style.color for v in views if v.text and v.style and v.style.color)
        return max(inks, key=inks.__getitem__, default=_BODY["color"])

    def of(self, node: Node, tag: str) -> Declarations:
        assert node.view is not None
        view = self.views[node.view]
        kind, style = shown_kind(view), view.style
        if style is None:
            declared = dict(_WIREFRAME.get(kind, _UNKNOWN))
        else:
            picture = f"url({self.address(style.picture)})" if style.picture else None
            declared = paint.box(style, self.density, None if tag == "img" else picture)
            if tag == "img" and style.picture_fit != "fill":
                declared["object-fit"] = style.picture_fit
            if kind == "image" and not (style.picture or style.background or style.gradient):
                declared["background"] = MISSING_PICTURE
            if style.clips and not node.is_leaf:
                declared["overflow"] = "hidden"
        if node.view in self.typography.texts:
            declared |= self._text(node.view, tag)
        return declared | self.of_group(node)

    def of_mark(self, mark: Mark, around: Style | None) -> Declarations:
        style = mark.style
        declared = paint.box(style, self.density) | paint.type_(style, self.density)
        if style.font_family:
            declared["font-family"] = self._family(style.font_family)
        if style.font_size and around and around.font_size:
            declared["font-size"] = f"{paint.number(style.font_size / around.font_size, 3)}em"
        # Other type would make its line higher than the rest.
        return declared | ({"line-height": "0"} if style.font_size or style.font_family else {})

    def preamble(self, *, has_menu: bool) -> list[str]:
        """Where a font is missing, Arial stands in, narrowed until the design's labels fit."""
        rules = []
        for family, scale in sorted(self.typography.scales.items()):
            for bold, names in _STAND_INS.items():
                declared = {
                    "font-family": paint.string(_stand_in(family)),
                    "font-weight": "501 1000" if bold else "1 500",
                    "src": ", ".join(f"local({paint.string(name)})" for name in names),
                    "size-adjust": f"{round(100 * scale)}%",
                }
                rules.append(rule("@font-face", declared))
        rules.append(rule("body", self.body))
        return rules + [rule(*each) for each in _MENUS.items() if has_menu]

    def _text(self, index: int, tag: str) -> Declarations:
        view = self.views[index]
        style, kind = self.typography.texts[index].style, shown_kind(view)
        declared = paint.padding(style.padding, self.density) | self._type(index)
        if kind == "button" and not style.text_align:
            declared["text-align"] = "center"
        is_guess = not style.font_size
        down = style.vertical_align or ("center" if is_guess or kind == "button" else None)
        if down in ("center", "end") and tag not in ("button", "input", "select", "textarea"):
            declared["align-content"] = down
        return {name: value for name, value in declared.items() if self.body.get(name) != value}

    def _type(self, index: int) -> Declarations:
        text = self.typography.texts[index]
        style = text.style.model_copy(
            update={"font_size": text.font_size, "letter_spacing": text.letter_spacing}
        )
        declared = paint.type_(style, self.density)
        declared["line-height"] = f"{paint.number(text.line_height / self.density, 3)}px"
        if style.font_family:
            declared["font-family"] = self._family(style.font_family, scaled=True)
        if declared.get("font-weight") == "400":
            del declared["font-weight"]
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


def _lightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:7])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def _stand_in(family: str) -> str:
    return f"{families(family)[0]} stand-in"
