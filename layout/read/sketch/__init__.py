"""Sketch documents: a zip archive of JSON pages and pictures, since Sketch 43."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from layout.design import Design
from layout.read.drawings import design_of
from layout.read.frames import Frame, Options, names
from layout.read.layers import check_depth
from layout.read.sketch.archive import Archive, objects, validated
from layout.read.sketch.layers import Reader
from layout.read.sketch.parts import GroupBehaviour
from layout.read.source import Source


def frames(source: Source) -> list[Frame]:
    """The artboards. A document with none offers its symbols, and its other pages whole."""
    archive = Archive(source.path)
    shown = [layer for page in archive.pages for layer in _tops(page, depth=0)]
    screens = [layer for layer in shown if layer.get("_class") == "artboard" or _is_frame(layer)]
    if not screens:
        screens = [layer for layer in shown if _is_master(layer)]
        loose = (page for page in archive.pages if not any(map(_is_master, _tops(page, depth=0))))
        screens += [_whole(page) for page in loose if page["layers"]]
    found, ids = [], []
    for raw in screens:
        own = validated(raw | {"layers": []})
        size = round(own.frame.width), round(own.frame.height)
        if min(size) > 0:
            found.append(Frame(partial(_read, archive, raw), own.name, size))
            ids.append(own.id)
    archive.screens = dict(zip(ids, names(found), strict=True))
    return found


def _tops(holder: dict[str, Any], depth: int) -> Iterator[dict[str, Any]]:
    """Sections and sets of variants only arrange the canvas."""
    check_depth(depth)
    for layer in objects(holder.get("layers")):
        if layer.get("groupBehavior") in (GroupBehaviour.SECTION, GroupBehaviour.VARIANTS):
            yield from _tops(layer, depth + 1)
        elif layer.get("isVisible") is not False:
            yield layer


def _is_master(layer: dict[str, Any]) -> bool:
    return layer.get("_class") == "symbolMaster"


def _is_frame(layer: dict[str, Any]) -> bool:
    """Since 2025, Sketch saves an artboard as a group that behaves as a frame."""
    return layer.get("_class") == "group" and layer.get("groupBehavior") == GroupBehaviour.FRAME


def _whole(page: dict[str, Any]) -> dict[str, Any]:
    layers = page["layers"]
    if len(layers) == 1 and layers[0].get("layers"):
        return dict(layers[0])
    boxes = [validated(layer | {"layers": []}).frame for layer in layers]
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    width, height = max(b.x + b.width for b in boxes) - x, max(b.y + b.height for b in boxes) - y
    moved = [
        layer | {"frame": box.model_dump() | {"x": box.x - x, "y": box.y - y}}
        for layer, box in zip(layers, boxes, strict=True)
    ]
    frame = {"width": width, "height": height}
    return {"_class": "artboard", "name": page.get("name", ""), "frame": frame, "layers": moved}


def _read(archive: Archive, raw: dict[str, Any], options: Options) -> Design:
    reader = Reader(archive)
    return design_of(reader.artboard(validated(raw)), options.density, reader.notes)
