"""Responsive pages of flexbox and grid, with no script.

A page that is written alone holds its own style sheet. Several share one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from html import escape
from pathlib import Path
from urllib.parse import quote

from layout.design import deep_nesting
from layout.design.system import BACK
from layout.model import Layout
from layout.write import pictures
from layout.write.html import base, stylesheet
from layout.write.html.site import Page, Site
from layout.write.together import Options, Output

PICTURES = "pictures"
"""The folder beside a page."""
STYLES = "styles.css"

_GENERATOR = b'<meta name="generator" content="pbd">'
_LINK = f'<link rel="stylesheet" href="{STYLES}">'


def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    """The page, and its pictures in a folder beside it."""
    return together({path: layout}, Options()).files


def together(layouts: Mapping[Path, Layout], options: Options) -> Output:
    """Pages in one folder, with their style sheet and pictures."""
    folder, planned = next(iter(layouts)).parent, dict[Path, bytes | None]()

    def beside(picture: str) -> str:
        file = pictures.for_the_web(picture)
        planned[folder / PICTURES / file.name] = file.data
        return f"{PICTURES}/{file.name}"

    site = _site({path.stem: layout for path, layout in layouts.items()}, beside)
    css = "\n\n".join(_rules(site)) + "\n"
    style = _LINK if len(layouts) > 1 else f"<style>\n{css}</style>"
    texts = {path: _text(page, style) for path, page in zip(layouts, site.pages, strict=True)}
    texts |= {folder / STYLES: css} if len(layouts) > 1 else {}
    written = {path: text.encode(errors="replace") for path, text in texts.items()}
    others = (each for each in sorted(folder.glob("*.html")) if each not in written)
    dependants = [each for each in others if len(layouts) > 1 and _LINK.encode() in _head(each)]
    return Output(dict(written) | planned, list(filter(is_ours, dependants)))


def is_ours(path: Path) -> bool:
    return _GENERATOR in _head(path)


def page(layout: Layout, title: str) -> str:
    """With its pictures inside it. `title` serves if the design gives none."""
    site = _site({title: layout}, str)
    return _text(site.pages[0], "<style>\n{}\n</style>".format("\n\n".join(_rules(site))))


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(2048)


def _site(layouts: Mapping[str, Layout], picture_at: Callable[[str], str]) -> Site:
    # Without a script, going back is going to the first page.
    first = next(iter(layouts))
    return Site(layouts, picture_at, lambda to: quote(f"{first if to == BACK else to}.html"))


def _rules(site: Site) -> Iterator[str]:
    yield from site.font_faces()
    if site.variables.values:
        yield stylesheet.rule(":root", site.variables.values)
    yield from base.rules(site.needs)
    yield from site.body_rule(site.body)
    yield from stylesheet.rules(site.rules, site.bands, lambda each: each.name)


@deep_nesting()
def _text(page: Page, style: str) -> str:
    template = Path(__file__).with_name("page.html").read_text()
    return template.format(
        lang=page.language,
        title=escape(page.title),
        style=style,
        body="\n".join(page.root.lines()),
    )
