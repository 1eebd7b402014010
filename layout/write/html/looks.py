"""How each element looks: the declarations that are the same at every size."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from layout.design.style import MISSING_PICTURE, Mark, Style
from layout.structure.lettering import Face, face_of
from layout.structure.plan import Plans
from layout.write.html import paint
from layout.write.html.paint import Declarations
from layout.write.html.stylesheet import rule
from layout.write.tree import shown_kind

_BODY = {
    "margin": "0",
    "color": "#1d1b20",
    "font-family": "Roboto, Arial, Helvetica, sans-serif",
    "font-size": "14px",
    "line-height": "1.2",
}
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
    def __init__(self, plans: Plans, address: Callable[[str], str]) -> None:
        self.plans, self.address = plans, address
        self.views, self.density = plans.layout.design.views, plans.layout.design.density
        self.faces = {face_of(each.view) for each in plans.typography.texts.values()}
        types = [self._type(index) for index in plans.typography.texts]
        self.body = _BODY | {
            name: counts.most_common(1)[0][0]
            for name in ("color", "font-family", "font-size")
            if (counts := Counter(each.get(name, _BODY[name]) for each in types))
        }
        self.layering = self._layering()

    def of(self, index: int, tag: str) -> Declarations:
        view, style = self.views[index], self.views[index].style
        kind, is_leaf = shown_kind(view), index not in self.plans.structure.contents
        if style is None:
            declared = dict(_WIREFRAME.get(kind, _UNKNOWN))
        else:
            picture = f"url({self.address(style.picture)})" if style.picture else None
            declared = paint.box(style, self.density, None if tag == "img" else picture)
            if tag == "img" and style.picture_fit != "fill":
                declared["object-fit"] = style.picture_fit
            if kind == "image" and not (style.picture or style.background or style.gradient):
                declared["background"] = MISSING_PICTURE
        if view.text and is_leaf:
            declared |= self._text(index, tag)
        return declared | self.layering.get(index, {})

    def of_mark(self, mark: Mark, around: Style | None) -> Declarations:
        style = mark.style
        declared = paint.box(style, self.density) | paint.type_(style, self.density)
        if style.font_family:
            declared["font-family"] = self._family(style.font_family)
        if style.font_size and around and around.font_size:
            declared["font-size"] = f"{paint.number(style.font_size / around.font_size, 3)}em"
        # Other type would make its line higher than the rest.
        return declared | ({"line-height": "0"} if style.font_size or style.font_family else {})

    def preamble(self) -> list[str]:
        """Where a font is missing, Arial stands in, narrowed until the design's labels fit."""
        rules = []
        for family, bold in sorted(self.faces):
            if self._needs_stand_in(family):
                narrowest = self.plans.typography.narrowest((family, bold))
                declared = {
                    "font-family": paint.string(_stand_in(family)),
                    "font-weight": "600 1000" if bold else "1 599",
                    "src": ", ".join(f"local({paint.string(name)})" for name in _STAND_INS[bold]),
                    "size-adjust": f"{int(1000 * narrowest) / 10:g}%",
                }
                rules.append(rule("@font-face", declared))
        return [*rules, rule("body", self.body)]

    def _text(self, index: int, tag: str) -> Declarations:
        view = self.views[index]
        style, kind = view.style or Style(), shown_kind(view)
        declared = paint.padding(style.padding, self.density) | self._type(index)
        if kind == "button" and not style.text_align:
            declared["text-align"] = "center"
        if fit := self.plans.guessed.get(index):
            declared["font-size"] = f"{fit.font_size:g}px"
        is_guess = index not in self.plans.typography.texts
        down = style.vertical_align or ("center" if is_guess or kind == "button" else None)
        if down in ("center", "end") and tag not in ("button", "input", "select", "textarea"):
            declared["align-content"] = down
        return {name: value for name, value in declared.items() if self.body.get(name) != value}

    def _type(self, index: int) -> Declarations:
        style = self.views[index].style or Style()
        declared = paint.type_(style, self.density)
        if lettering := self.plans.typography.texts.get(index):
            declared["line-height"] = paint.px(lettering.line_height, self.density)
        else:
            declared.pop("line-height", None)
        if style.font_family:
            declared["font-family"] = self._family(style.font_family)
        if declared.get("font-weight") == "400":
            del declared["font-weight"]
        return {name: v for name, v in declared.items() if (name, v) != ("text-align", "start")}

    def _family(self, family: str) -> str:
        names = paint.families(family)
        if _ends_in_generic(family):
            return paint.family_list(names)
        if "mono" in family.lower():
            return paint.family_list([*names, "Courier New", "monospace"])
        stand_in = [_stand_in(family)] * self._needs_stand_in(family)
        return paint.family_list(list(dict.fromkeys([*names, *stand_in, "Arial", "sans-serif"])))

    def _needs_stand_in(self, family: str) -> bool:
        faces: list[Face] = [face for face in self.faces if face[0] == family]
        is_narrow = any(self.plans.typography.narrowest(face) < 0.99 for face in faces)
        is_named = bool(paint.families(family)) and "mono" not in family.lower()
        return (
            is_narrow
            and is_named
            and family not in _STAND_INS[False]
            and not _ends_in_generic(family)
        )

    def _layering(self) -> dict[int, Declarations]:
        """Overlays are drawn over the flow, unless the design has them further back."""
        structure, found = self.plans.structure, dict[int, Declarations]()
        overlap = structure.overlap
        for container, (flow, overlays) in structure.contents.items():
            raised: list[int] = []
            for place, overlay in enumerate(overlays):
                crossed = [view for view in (flow.views if flow else ()) if overlap(view, overlay)]
                above = [view for view in crossed if view > overlay]
                under = (v for v in overlays[:place] if overlap(v, overlay))
                at_back = all(found.get(v, {}).get("z-index") == "-1" for v in under)
                if any(view < overlay and overlap(view, overlay) for view in raised):
                    raised.append(overlay)
                elif at_back and above and len(above) == len(crossed):
                    found.setdefault(overlay, {})["z-index"] = "-1"
                    found.setdefault(container, {})["isolation"] = "isolate"
                else:
                    raised += above
            for view in raised:
                found.setdefault(view, {})["z-index"] = "1"
        return found


def _ends_in_generic(family: str) -> bool:
    return any(name in paint.GENERIC_FAMILIES for name in paint.families(family))


def _stand_in(family: str) -> str:
    return f"{paint.families(family)[0]} stand-in"
