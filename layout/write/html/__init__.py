"""A standalone responsive page of flexbox and grid, with no script. One CSS px is one dp.

`document` gives the page as a tree of elements that carry their own declarations. `render` then
moves what like elements have in common into classes, and writes the text.
"""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import NamedTuple

from layout.design import deep_nesting
from layout.model import Layout
from layout.synthesis.flow.lowering import lowered
from layout.write import pictures
from layout.write.html import stylesheet, templates
from layout.write.html.elements import Element
from layout.write.html.looks import Looks
from layout.write.html.markup import Markup
from layout.write.html.placing import Placer

PICTURES = "pictures"
"""The folder beside a page."""

_GENERATOR = b'<meta name="generator" content="pbd">'


class Document(NamedTuple):
    layout: Layout
    main: Element
    preamble: list[str]
    """The rules that come before the elements' own."""


def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    """The page, and its pictures in a folder beside it."""
    planned: dict[Path, bytes | None] = {}

    def beside(picture: str) -> str:
        file = pictures.for_the_web(picture)
        planned[path.parent / PICTURES / file.name] = file.data
        return f"{PICTURES}/{file.name}"

    html = render(document(layout, beside), path.stem)
    return {path: html.encode(errors="replace")} | planned


def is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return _GENERATOR in file.read(512)


def page(layout: Layout, title: str) -> str:
    """With its pictures inside it."""
    return render(document(layout), title)


@deep_nesting()
def document(layout: Layout, address: Callable[[str], str] = str) -> Document:
    """`address` says where the page finds a picture, given as a data URL."""
    layout = lowered(layout)
    looks, placers = Looks(layout, address), [Placer(layout, band) for band in layout.bands]
    main = Markup(layout, looks).main()
    for element in main.walk():
        for placer in placers:
            placing = {} if element.node is None else placer.found[element.node]
            if element.opens:
                placing = placer.buttons.get(element.opens, {"display": "none"})
            elif element.node in placer.buttons:
                placing = placing | looks.of_panel(element.node)
            looks_left = {n: v for n, v in element.declarations.items() if n not in placing}
            element.variants.append(placing | looks_left)
    has_menu = any(placer.buttons for placer in placers)
    return Document(layout, main, looks.preamble(has_menu=has_menu))


@deep_nesting()
def render(document: Document, title: str) -> str:
    rules = list(stylesheet.rules(document.layout, document.main))
    if any("cqw" in rule for rule in rules):
        rules.insert(0, stylesheet.rule("body", {"container-type": "inline-size"}))
    css = "\n\n".join([*document.preamble, *rules])
    template = Path(__file__).with_name("page.html").read_text()
    body = "\n".join(templates.lines(document.layout.design, document.main))
    return template.format(title=escape(title), css=css, body=body)
