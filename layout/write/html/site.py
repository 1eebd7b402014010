"""Screens as trees of elements that share tokens, components and classes. One CSS px is one dp."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from layout.design import deep_nesting
from layout.model import Layout
from layout.synthesis.flow.lowering import lowered
from layout.write.html import base
from layout.write.html.classes import Classes
from layout.write.html.elements import Element
from layout.write.html.looks import GROUP_HOVER, HOVER, Looks
from layout.write.html.markup import Markup
from layout.write.html.paint import Declarations
from layout.write.html.placing import Placer
from layout.write.html.staying import staying
from layout.write.html.stylesheet import Band, rule
from layout.write.html.values import LABEL_WIDTH, logical
from layout.write.html.variables import Variables
from layout.write.meaning import PRESSED, Meanings
from layout.write.meaning.language import language
from layout.write.meaning.survey import telling
from layout.write.repeats import Component, Components
from layout.write.tokens import Tokens

_INHERITED = ("color", "font")
_TEXT = "var(--color-text)"
_IDLE = {
    "flex": ("grid-template-columns", "justify-items"),
    "grid": ("flex-direction", "flex-wrap"),
}
_SAYS_NOTHING = re.compile(
    r"(?:(?:desktop|laptop|tablet|mobile|phone|iphone|ipad|macbook|android|pixel|platform|artboard"
    r"|screen|page|full|hd|pro|max|air|se|xs|xr|large|small|untitled|wireframe|test) ?)*"
)


class Page(NamedTuple):
    name: str
    """The stem of its file."""
    title: str
    language: str
    root: Element


class Site:
    def __init__(
        self,
        layouts: Mapping[str, Layout],
        picture_at: Callable[[str], str],
        screen_at: Callable[[str], str],
        is_theirs: Callable[[Component], bool] = lambda _: False,
    ) -> None:
        """The first two callables give the address of a picture's data URL, and of a screen.

        `is_theirs` says whether a team has that component already.
        """
        self.pages: list[Page] = []
        self._faces: list[Declarations] = []
        with deep_nesting():
            flowing = {name: lowered(layout) for name, layout in layouts.items()}
            self.bands = _bands(list(flowing.values()))
            screens = [Meanings(layout) for layout in flowing.values()]
            self._labels: dict[Element, list[bool]] = {}
            for (name, layout), meanings in zip(flowing.items(), screens, strict=True):
                looks, title = Looks(layout, meanings, picture_at), _title(name, meanings)
                root = Markup(meanings, looks, screen_at).page(title)
                self._place(root, layout, looks)
                self.pages.append(Page(name, title, language(layout.design), root))
                self._faces += [face for face in looks.font_faces() if face not in self._faces]
            self.components = Components(screens)
            self.elements = [element for page in self.pages for element in page.root.walk()]
            self.variables = Variables(Tokens(screens))
            self.variables.replace_in(self.elements)
            self.body = self._usual_type()
            for page in self.pages:
                self._hoist(page.root)
                self._inherit(page.root, [self.body] * len(self.bands))
            self._round_like_labels()
            roots = {page.name: page.root for page in self.pages}
            self.rules = Classes(roots, self.components, is_theirs).rules

    @cached_property
    def needs(self) -> set[str]:
        return base.needs(self.elements)

    def font_faces(self) -> Iterator[str]:
        return (rule("@font-face", face) for face in self._faces)

    def body_rule(self, type_: Declarations) -> Iterator[str]:
        container = {"container-type": "inline-size"} if "cqw" in self.needs else {}
        if declared := container | type_:
            yield rule("body", declared)

    def _place(self, root: Element, layout: Layout, looks: Looks) -> None:
        density = layout.design.density
        own = [layout.band((round(w * density), round(h * density))) for w, h in self.bands]
        placers = {band: Placer(layout, looks.meanings, band) for band in dict.fromkeys(own)}
        for element in root.walk():
            by_band = {
                band: _declared(element, each, placers.values(), looks)
                for band, each in placers.items()
            }
            element.variants = [dict(by_band[band]) for band in own]
            _keep_idle(element.variants)
            if element.tag not in ("input", "select", "textarea"):
                self._labels[element] = [element.node in placers[band].labels for band in own]

    def _usual_type(self) -> Declarations:
        letters: dict[str, Counter[str]] = {name: Counter() for name in _INHERITED}
        for element in self.elements:
            count = sum(len(words) for words in element.words if isinstance(words, str))
            for name in letters.keys() & element.variants[-1].keys():
                letters[name][element.variants[-1][name]] += count
        usual = {name: each.most_common(1)[0][0] for name, each in letters.items() if each}
        return usual | ({"color": _TEXT} if _TEXT in letters["color"] else {})

    def _hoist(self, root: Element) -> None:
        """A button or link sets its caption's type and colour, so that one class gives its look."""
        elements = {element.node: element for element in root.walk() if element.node}
        by_id = {e.attributes["id"]: e for e in elements.values() if "id" in e.attributes}
        for node, element in elements.items():
            meanings = self.components.screen[node]
            words = meanings.survey.wordy(node) if meanings[node].role in PRESSED else []
            if len(words) == 1 and words[0] is not node:
                view = meanings.survey.view(words[0])
                moved = {name: name for name in (*_INHERITED, "text-align")}
                if view and view.hover and by_id.get(view.hover.over) is element:
                    moved[f"{GROUP_HOVER} color"] = f"{HOVER} color"
                for ours, theirs in zip(element.variants, elements[words[0]].variants, strict=True):
                    ours |= {to: theirs.pop(name) for name, to in moved.items() if name in theirs}
        for node, element in elements.items():
            view = self.components.screen[node].survey.view(node)
            follows = any(name.startswith(f"{GROUP_HOVER} ") for name in element.variants[0])
            if follows and view and view.hover and view.hover.over in by_id:
                by_id[view.hover.over].attributes["data-hover"] = ""

    def _inherit(self, element: Element, around: list[Declarations]) -> None:
        """Leave out what it would inherit anyway."""
        pairs = list(zip(element.variants, around, strict=True))
        for name in _INHERITED:
            if all(own.get(name) == theirs.get(name) for own, theirs in pairs):
                for own in element.variants:
                    own.pop(name, None)
        inner = [theirs | {n: own[n] for n in _INHERITED if n in own} for own, theirs in pairs]
        for part in element.parts:
            self._inherit(part, inner)

    def _round_like_labels(self) -> None:
        """If one use of a component needs a label's width rounded up, all round it."""
        elements = {element.node: element for element in self._labels}
        for component in self.components.all:
            for nodes in (component.instances, *(nodes for _, nodes in component.parts)):
                alike = [elements[node] for node in nodes if node in elements]
                if any(v.get("width") == LABEL_WIDTH for e in alike for v in e.variants):
                    for element in alike:
                        for own, is_label in zip(
                            element.variants, self._labels[element], strict=True
                        ):
                            own |= {"width": LABEL_WIDTH} if is_label else {}


def _declared(
    element: Element, placer: Placer, placers: Iterable[Placer], looks: Looks
) -> Declarations:
    placing = {} if element.node is None else placer.found[element.node]
    if element.opens:
        shown = (each.buttons[element.opens] for each in placers if element.opens in each.buttons)
        placing = placer.buttons.get(element.opens) or next(shown, {}) | {"display": "none"}
    elif element.node in placer.buttons:
        placing = placing | looks.of_panel(element.node)
    if element.node and not element.opens:
        placing = staying(element.node, placing, looks)
    return logical(element.declarations | placing)


def _keep_idle(variants: list[Declarations]) -> None:
    """What does nothing once `display` has changed need not be undone."""
    for before, after in pairwise(variants):
        after |= {n: before[n] for n in _IDLE.get(after.get("display", ""), ()) if n in before}


def _bands(layouts: list[Layout]) -> list[Band]:
    starts = [(w / e.design.density, h / e.design.density) for e in layouts for w, h in e.bands]
    widths, heights = (sorted({round(start[axis], 2) for start in starts}) for axis in (0, 1))
    return [(width, height) for width in widths for height in heights]


def _title(name: str, meanings: Meanings) -> str:
    """The page's own or its frame's name, unless that only names a device. Else its heading."""
    stated = (meanings.survey.design.title or "").strip()
    is_latin = not re.search(r"[^\W\x00-\x7f]", stated)
    if stated and not (is_latin and _SAYS_NOTHING.fullmatch(" ".join(telling(stated)))):
        return stated
    heading = next((node for node, meaning in meanings.items() if meaning.level == 1), None)
    return " ".join(meanings.survey.text(heading).split()) if heading else name
