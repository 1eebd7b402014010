"""ConstraintLayout XML, with its resources."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from layout.base.errors import InputError
from layout.base.geometry import Size
from layout.design import deep_nesting
from layout.model import Layout
from layout.synthesis.flow.lowering import lowered
from layout.tree.nodes import Fixed, Node
from layout.write.android import includes
from layout.write.android.anchored import AnchoredWriter
from layout.write.android.flow import FlowWriter
from layout.write.android.lists import Lists
from layout.write.android.widgets import Widgets
from layout.write.listing import with_lists
from layout.write.meaning import Meanings
from layout.write.relaxing import relaxed
from layout.write.repeats import Components
from layout.write.resources import Resources, is_untouched, stamped
from layout.write.xml import Element


@deep_nesting()
def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    """The layout, and a file in a qualified folder such as `layout-w600dp` for each breakpoint."""
    res = path.parent.parent if path.parent.name == "layout" else path.parent
    earlier = [f for f in res.glob("layout-[wh][0-9]*dp/*.xml") if f.name == path.name]
    earlier += includes.earlier(path, res)
    planned: dict[Path, bytes | None] = {file: None for file in earlier if is_untouched(file)}
    resources = Resources(res, path.stem)
    bands, documents = _documents(layout, path.stem, resources)
    for name, roots in documents.items():
        file, before = (
            path.with_name(name + path.suffix if name == path.stem else f"{name}.xml"),
            None,
        )
        for band, root in zip(bands, roots, strict=True):
            xml, sizes = root.document(), zip("wh", band, strict=True)
            if xml == before and not any(other[1] for other in bands):
                continue
            qualifiers = [f"-{a}{round(px / layout.design.density)}dp" for a, px in sizes if px]
            own = res / f"layout{''.join(qualifiers)}" / file.name if qualifiers else file
            planned[own], before = xml if own == path else stamped(xml), xml
    used = _named(planned.values())
    return planned | resources.files(used | _named(resources.files(used).values()))


def _documents(
    layout: Layout, screen: str, resources: Resources
) -> tuple[list[Size], dict[str, list[Element]]]:
    """The bands, and each file's root in each of them."""
    flow = lowered(layout)
    flow = relaxed(flow, Meanings(flow))
    meanings = Meanings(flow)
    flow = with_lists(flow, meanings, Components([meanings]), of_modules=False)
    meanings = Meanings(flow)
    lists = Lists(meanings, screen, resources)
    is_anchored = any(layout.anchored(band) for band in layout.bands)
    # Anchors can't reach into a list, and rows and columns in XML can't follow the screen's size.
    if not is_anchored or (lists and not any(map(_follows_screen, flow.tree.walk()))):
        layout = flow
    widgets = Widgets(layout, meanings, resources)
    roots, items = [], dict[str, list[Element]]()
    for band in layout.bands:
        if layout.anchored(band):
            roots.append(AnchoredWriter(layout, band, widgets).root())
        else:
            roots.append((writer := FlowWriter(layout, band, widgets, lists)).root())
            for name, item in writer.items.items():
                items.setdefault(name, []).append(item)
    split = includes.Includes(layout, screen, roots)
    documents = {screen: split.roots} | split.modules | items
    widgets.looks.name_lengths(
        each for roots in documents.values() for root in roots for each in root.walk()
    )
    return layout.bands, documents


def _follows_screen(node: Node) -> bool:
    for _, props in node.props:
        sizes = (size.length for size in (props.width, props.height) if isinstance(size, Fixed))
        lengths = (*props.margin, *props.padding, *props.gap, *props.offset, *sizes)
        if any(each and not each.is_fixed for each in lengths):
            return True
    return False


def _named(documents: Iterable[bytes | None]) -> set[str]:
    found = (
        re.findall(rb"@(?:string|color|dimen|drawable)/(\w+)", each or b"") for each in documents
    )
    return {name.decode() for names in found for name in names}


def check_free(files: Iterable[Path], path: Path) -> None:
    """Refuse to replace a developer's own file with one that nobody named."""
    for file in (each for each in files if each != path and each.suffix == ".xml"):
        if file.exists() and not is_untouched(file):
            part = "breakpoint" if file.name == path.name else "module"
            part = (
                part
                if file.parent.name.startswith("layout") or file.parent == path.parent
                else "resources"
            )
            raise InputError(f"{file}: this layout's {part} would replace it. Move it away first.")
