"""Responses of Figma's REST API: `GET /v1/files/KEY`, and `GET /v1/files/KEY/nodes`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from layout.base.errors import InputError
from layout.design import Design
from layout.read.drawings import design_of
from layout.read.figma.layers import Reader
from layout.read.figma.library import FileAssets
from layout.read.figma.nodes import validated
from layout.read.frames import Frame, Options, names
from layout.read.layers import check_depth
from layout.read.source import Source

_SCREENS = ("FRAME", "COMPONENT", "INSTANCE", "GROUP")
_HOLDERS = ("DOCUMENT", "CANVAS", "SECTION", "COMPONENT_SET")


def is_response(source: Source) -> bool:
    data = source.json
    if not isinstance(data, dict) or "views" in data:
        return False
    is_error = "status" in data and ("err" in data or "error" in data)
    return "document" in data or "nodes" in data or is_error


def frames(source: Source) -> list[Frame]:
    """The frames at the top of each page. Pictures are looked for in `images` beside the file."""
    response, images = source.json, source.path.parent / "images"
    found, named = [], dict[str, str]()
    library, ids = FileAssets(response, named), []
    for raw in screens(roots(response)):
        own = validated(raw | {"children": []})
        size = round(own.rect[2] - own.rect[0]), round(own.rect[3] - own.rect[1])
        if min(size) > 0:
            found.append(Frame(partial(_read, raw, images, library), own.name, size))
            ids.append(own.id)
    named |= zip(ids, names(found), strict=True)
    return found


def roots(response: dict[str, Any]) -> list[dict[str, Any]]:
    if response.get("err") or response.get("error"):
        cause = response.get("err") or response.get("message") or response.get("status")
        raise InputError(f"Figma answered with an error ({cause}). Ask for it again.")
    nodes = response.get("nodes")
    if isinstance(nodes, dict) and nodes and not any(nodes.values()):
        raise InputError(
            f"the node {next(iter(nodes))} does not exist in that Figma file. "
            "Select the frame in Figma, and copy its link again."
        )
    holders = nodes.values() if isinstance(nodes, dict) else [response]
    documents = (each.get("document") for each in holders if isinstance(each, dict))
    return [each for each in documents if isinstance(each, dict)]


def screens(nodes: Any, depth: int = 0) -> Iterator[dict[str, Any]]:
    check_depth(depth)
    for node in nodes if isinstance(nodes, list) else ():
        if isinstance(node, dict) and node.get("visible") is not False:
            if node.get("type") in _HOLDERS:
                yield from screens(node.get("children"), depth + 1)
            elif node.get("type") in _SCREENS:
                yield node


def _read(raw: dict[str, Any], images: Path, library: FileAssets, options: Options) -> Design:
    reader = Reader(images, library)
    return design_of(reader.frame(validated(raw)), options.density, reader.notes)
