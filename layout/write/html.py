"""A standalone responsive page, with no script. One CSS px is one dp."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from layout import text
from layout.geometry import Axis, dp, length
from layout.model import Layout, Variant
from layout.scene import SCREEN
from layout.style import Style
from layout.write import paint
from layout.write.css import Declarations, Geometry
from layout.write.tree import Tree, shown_kind

if TYPE_CHECKING:
    from jinja2 import Template

_STYLED = ("text", "button", "image", "card", "bar")


def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    return {path: page(layout, title=path.stem).encode(errors="replace")}


def page(layout: Layout, title: str) -> str:
    tree, fits = Tree(layout, layout.variants), _fits(layout)

    def element(index: int) -> dict[str, Any]:
        view, fit = layout.design.views[index], fits.get(index)
        kind, wraps = shown_kind(view), fit is not None and fit.wraps
        unstyled = "" if kind in ("container", "list") else "plain"
        return {
            "id": view.id,
            "kind": kind,
            "classes": (kind if kind in _STYLED else unstyled) + " lines" * wraps,
            "text": view.text,
            "lines": (view.text or "").splitlines() if wraps else [view.text or ""],
            "description": view.description,
            "children": list(map(element, tree.children[index])),
        }

    css = "\n".join(_stylesheet(layout, tree, fits))
    return _template().render(title=title, css=css, views=list(map(element, tree.children[SCREEN])))


def _fits(layout: Layout) -> dict[int, text.Fit]:
    """Type that keeps each text inside its box on every device, whatever font is at hand."""
    density, fits = layout.design.density, {}
    frames = [
        layout.spans(size) for size in [layout.design.size, *(d.size for d in layout.devices)]
    ]
    for index, view in enumerate(layout.design.views):
        if view.text and shown_kind(view) in ("text", "button"):
            drawn = [length(frames[0][axis][index]) / density for axis in Axis]
            least = [min(length(f[axis][index]) for f in frames) / density for axis in Axis]
            if fit := text.fit(view.text, *least) or text.fit(view.text, *drawn):
                fits[index] = fit
    return fits


def _stylesheet(layout: Layout, tree: Tree, fits: dict[int, text.Fit]) -> Iterator[str]:
    density = layout.design.density
    hugging = {view: Axis.Y if fit.wraps else Axis.X for view, fit in fits.items()}

    def rules(variant: Variant) -> dict[str, Declarations]:
        placed = Geometry(layout, variant, tree, hugging).declarations
        scrolls = {"min-height": (f"{dp(variant.min_height, density)}px",)}
        found: dict[str, Declarations] = {"main": {**scrolls} if variant.min_height else {}}
        for view in tree.position:
            font = {"font-size": (f"{fits[view].font_size:g}px",)} if view in fits else {}
            style = layout.design.views[view].style or Style()
            looks = paint.box(style, density) | paint.type_(style, density)
            looks |= paint.padding(style.padding, density)
            font |= {name: (value,) for name, value in looks.items()}
            found[f"main #{_identifier(layout.design.views[view].id)}"] = placed[view] | font
        return found

    first = rules(layout.variants[0])
    yield from (_rule(selector, declared) for selector, declared in first.items() if declared)
    for variant in layout.variants[1:]:
        yield f"\n@media {_media(layout, variant)} {{"
        for selector, declared in rules(variant).items():
            changed: Declarations = {
                name: ("unset",) for name in first[selector] if name not in declared
            }
            changed |= {n: v for n, v in declared.items() if first[selector].get(n) != v}
            if changed:
                yield f"  {_rule(selector, changed)}"
        yield "}"


def _rule(selector: str, declarations: Declarations) -> str:
    body = " ".join(f"{name}: {v};" for name, values in declarations.items() for v in values)
    return f"{selector} {{ {body} }}"


def _media(layout: Layout, variant: Variant) -> str:
    conditions = []
    for axis in Axis:
        low = variant.from_size[axis]
        higher = [v.from_size[axis] for v in layout.variants if v.from_size[axis] > low]
        if low:
            conditions.append(f"(min-{axis.dimension}: {dp(low, layout.design.density)}px)")
        if higher:
            conditions.append(f"({axis.dimension} < {dp(min(higher), layout.design.density)}px)")
    return " and ".join(conditions)


def _identifier(view_id: str) -> str:
    """Escaped so that it can end neither the selector nor the style element."""
    return re.sub(r"^[-0-9]|[^-\w]", lambda match: f"\\{ord(match[0]):x} ", view_id, flags=re.ASCII)


@cache
def _template() -> Template:
    import jinja2  # Slow to import, and only this format needs it.

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("layout.write"),
        autoescape=True,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("page.html")
