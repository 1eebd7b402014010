"""Modules as `<template>`s. A use is a custom element that holds its own texts and pictures.

A short script puts the two together in the page itself, not in a shadow tree, so that the
stylesheet and the views' ids work just as they do without modules.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from layout.design import Design, View
from layout.write.components import Names, grouped, part_name
from layout.write.html.elements import Element

_CONTENT = ("id", "src", "alt", "href", "placeholder", "aria-label", "popovertarget")
"""These belong to each use, even where all uses agree."""


def lines(design: Design, main: Element) -> Iterator[str]:
    """The page's body. Its elements must have their classes by now."""
    templates = _Templates(design)
    while ready := templates.innermost(main):
        for group in grouped(ready, templates.build):
            templates.share(group)
    yield from main.lines()
    for template in templates.written:
        yield from template.lines()
    if templates.written:
        yield f"<script>\n{Path(__file__).with_suffix('.js').read_text()}</script>"


class _Templates:
    def __init__(self, design: Design) -> None:
        self.design, self.names = design, Names()
        self.written: list[Element] = []
        self.uses: set[Element] = set()

    def innermost(self, element: Element) -> list[Element]:
        """The modules that hold no other that is still to be shared."""
        if element in self.uses:
            return []
        inside = [found for child in element.children for found in self.innermost(child)]
        view = self._view(element)
        return inside or ([element] if view and view.module else [])

    def build(self, root: Element) -> Hashable:
        view = self._view(root)
        return view and view.module, self._shape(root)

    def share(self, roots: Sequence[Element]) -> None:
        """Write their template, and turn each of them into a use of it."""
        view = self._view(roots[0])
        assert view
        name = self.names.new(view.module or "").replace("_", "-")
        tag = name if "-" in name else f"{name}-module"  # A custom element's name needs a dash.
        given: list[list[Element]] = [[] for _ in roots]
        body = self._part(roots, view, Names(), given, is_root=True)
        self.written.append(Element("template", {"data-module": tag}, [body]))
        for root, children in zip(roots, given, strict=True):
            root.attributes = {n: v for n, v in root.attributes.items() if n not in body.attributes}
            root.tag, root.children, root.words = tag, children, []
            self.uses.add(root)

    def _view(self, element: Element) -> View | None:
        view = element.node.view if element.node else None
        return None if view is None else self.design.views[view]

    def _shape(self, element: Element) -> Hashable:
        if element in self.uses:
            return "slot"
        return element.tag, tuple(map(self._shape, element.children))

    def _part(
        self,
        alike: Sequence[Element],
        root: View,
        names: Names,
        given: list[list[Element]],
        *,
        is_root: bool = False,
    ) -> Element:
        """The template's element for these, one from each use. The rest is added to `given`."""
        first, views = alike[0], list(filter(None, map(self._view, alike)))
        common = {
            name: value
            for name, value in first.attributes.items()
            if name not in _CONTENT and all(e.attributes.get(name) == value for e in alike)
        }
        own = [{n: v for n, v in each.attributes.items() if n not in common} for each in alike]
        own = [{} for _ in alike] if is_root else own  # The custom element keeps those.
        part = Element(first.tag, dict(common))
        if any(own) or any(each.words for each in alike):
            slot = names.new(part_name(views, root) if views else first.role, "part")
            slot = slot.replace("_", "-")
            if first in self.uses:
                for each, children in zip(alike, given, strict=True):
                    children.append(replace(each, attributes=each.attributes | {"slot": slot}))
                return Element("slot", {"data-part": slot})
            part.attributes["data-part"] = slot
            tag = "img" if first.tag == "img" else "span"
            for each, attributes, children in zip(alike, own, given, strict=True):
                children.append(Element(tag, {"slot": slot} | attributes, words=each.words))
        inner = zip(*(each.children for each in alike), strict=True)
        part.children = [self._part(each, root, names, given) for each in inner]
        return part
