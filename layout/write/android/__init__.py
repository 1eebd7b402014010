"""ConstraintLayout XML."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from pathlib import Path

from layout.base.errors import InputError, blaming
from layout.design import deep_nesting
from layout.model import Layout
from layout.write.android import includes
from layout.write.android.anchored import AnchoredWriter
from layout.write.android.flow import FlowWriter
from layout.write.android.widgets import Widgets

_STAMP = b"<!-- Written by pbd, checksum %08x. -->\n"


@deep_nesting()
def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    """The layout, and a file in a qualified folder such as `layout-w600dp` for each breakpoint."""
    resources = path.parent.parent if path.parent.name == "layout" else path.parent
    earlier = [f for f in resources.glob("layout-[wh][0-9]*dp/*.xml") if f.name == path.name]
    earlier += includes.earlier(path, resources)
    planned: dict[Path, bytes | None] = {file: None for file in earlier if _untouched(file)}
    widgets = Widgets(layout)
    roots = [
        AnchoredWriter(layout, anchored, widgets).root()
        if (anchored := layout.anchored(band))
        else FlowWriter(layout, band, widgets).root()
        for band in layout.bands
    ]
    split = includes.Includes(layout, path.stem, roots)
    documents = {path.name: split.roots} | {f"{n}.xml": each for n, each in split.modules.items()}
    for name, roots in documents.items():
        same = name != path.name and len({root.document() for root in roots}) == 1
        for band, root in zip(layout.bands, roots[:1] if same else roots, strict=False):
            sizes = zip("wh", band, strict=True)
            qualifiers = [f"-{a}{round(px / layout.design.density)}dp" for a, px in sizes if px]
            folder = resources / f"layout{''.join(qualifiers)}" if qualifiers else path.parent
            file, xml = folder / name, root.document()
            planned[file] = xml if file == path else xml + _STAMP % zlib.crc32(xml)
    pictures = widgets.pictures
    return planned | {resources / "drawable-nodpi" / name: data for name, data in pictures.items()}


def check_free(files: Iterable[Path], path: Path) -> None:
    """Refuse to replace a developer's own layout with one that nobody named."""
    for file in (each for each in files if each != path and each.suffix == ".xml"):
        if file.exists() and not _untouched(file):
            part = "breakpoint" if file.name == path.name else "module"
            raise InputError(f"{file}: this layout's {part} would replace it. Move it away first.")


def _untouched(file: Path) -> bool:
    """Nobody named the qualified files, so only those that are still as we wrote them may go."""
    with blaming(file):
        data = file.read_bytes().replace(b"\r\n", b"\n")
    xml = data[: -len(_STAMP % 0)]
    return data == xml + _STAMP % zlib.crc32(xml)
