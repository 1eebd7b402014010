"""Screen dumps from `uiautomator dump` and from Appium's page source."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from lxml import etree

from layout.base.errors import InputError
from layout.base.geometry import Box, Size
from layout.base.names import slug, unique
from layout.design import MAX_DEPTH, MAX_VIEWS, Design, View, check_view_count
from layout.design.widgets import kind_of
from layout.read.frames import Frame
from layout.read.source import Source

_BOUNDS = re.compile(r"\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]")
# `adb exec-out uiautomator dump /dev/tty` appends this line, misspelling and all.
_TRAILER = re.compile(rb"UI hierchary dumped to: \S*\s*\Z")
_TOO_DEEP = f"its views nest more than {MAX_DEPTH} deep. Dump a simpler screen."
_COMMON = (1, 1.5, 2, 2.625, 2.75, 3, 3.5, 4)
_DENSITIES = (*_COMMON, 1.33125, 1.75, 2.25, 2.5, 2.8125, 3.25, 3.75)


@dataclass
class _Node:
    view: View
    children: list[_Node]


def frames(source: Source) -> list[Frame]:
    return [Frame(lambda options: _read(source.data, options.density))]


def _read(data: bytes, density: float | None) -> Design:
    root = _parse(data)
    check_view_count(sum(1 for _ in islice(root.iterdescendants("*"), MAX_VIEWS + 1)))
    windows = list(_nodes(root, depth=0))
    if not windows:
        raise InputError("the dump has no views. Unlock the device and dump the screen again.")
    size = _screen_size(root, windows)
    views = _flattened(windows, size)
    ids = unique(view.id for view, _ in views)
    named = tuple(
        replace(view, id=ids[place], parent=None if parent is None else ids[parent])
        for place, (view, parent) in enumerate(views)
    )
    if density is not None:
        return Design(size, named, density)
    density = likely_density(size, named)
    note = (
        f"A dump states no density. Assuming {density:g} px per dp ({density * 160:.0f} dpi, "
        f"{size[0] / density:.0f} dp wide); give --density if that is wrong."
    )
    return Design(size, named, density, (note,))


def _parse(data: bytes) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(_TRAILER.sub(b"", data).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise InputError(_TOO_DEEP) from None
        raise InputError(
            f"it is not well-formed XML ({error.msg}). Dump the screen again."
        ) from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise InputError("it has a DOCTYPE, which no screen dump has. Dump the screen again.")
    if root.tag != "hierarchy":
        raise InputError(
            f"its root is <{etree.QName(root).localname}>, where a screen dump has <hierarchy>. "
            "Make one with `adb shell uiautomator dump`."
        )
    return root


def _nodes(element: etree._Element, depth: int) -> Iterator[_Node]:
    if depth > MAX_DEPTH:
        raise InputError(_TOO_DEEP)
    for child in element.iterchildren("*"):
        children = list(_nodes(child, depth + 1))
        if child.get("bounds") is None:  # Windows and displays only group what is in them.
            yield from children
        else:
            yield _Node(_view(child, has_children=bool(children)), children)


def _view(element: etree._Element, *, has_children: bool) -> View:
    bounds = _BOUNDS.fullmatch("".join(element.get("bounds", "").split()))
    if not bounds:
        raise InputError(
            f"line {element.sourceline} has the bounds {element.get('bounds')!r}. "
            "They should be [left,top][right,bottom]."
        )
    left, top, right, bottom = map(int, bounds.groups())
    widget = element.get("class") or str(element.tag)
    name = element.get("resource-id", "").rpartition("/")[2] or None
    description = element.get("content-desc") or None
    text = None if element.get("password") == "true" else element.get("text") or None
    kind = "list" if element.get("scrollable") == "true" else kind_of(widget)
    if kind is None:
        kind = "container" if has_children else "text" if text else None
    if widget.endswith("Switch") and text in ("ON", "OFF"):  # Its state, not a label.
        text = None
    # What has been typed into a field is no name for it.
    label = slug((None if kind == "input" else text) or description or "", max_words=3)
    if kind == "container" and element.get("clickable") == "true":
        label = label or "item"
    fallback = label if label[:1].isalpha() else kind or "view"
    # A view that is scrolled out of sight is clipped until its edges cross.
    box = left, top, max(left, right), max(top, bottom)
    return View(
        name or fallback, box, kind, text, name=name, widget=widget, description=description
    )


def _screen_size(root: etree._Element, windows: list[_Node]) -> Size:
    width, height = root.get("width", ""), root.get("height", "")
    if width.isdecimal() and height.isdecimal() and len(width + height) < 20:
        return int(width), int(height)
    # With no stated size, take a dialog's window to be centred on its screen.
    boxes = [window.view.box for window in windows]
    left, top = (max(0, min(box[edge] for box in boxes)) for edge in (0, 1))
    return max(box[2] for box in boxes) + left, max(box[3] for box in boxes) + top * bool(left)


def _flattened(nodes: list[_Node], size: Size) -> list[tuple[View, int | None]]:
    """Views with their parents' places, leaving out wrappers that add nothing to the geometry."""
    views: list[tuple[View, int | None]] = []

    def add(node: _Node, parent: int | None, outer: Box) -> None:
        view = node.view
        only_child = node.children[0].view if len(node.children) == 1 else None
        wraps_list = only_child and only_child.box == view.box and only_child.kind == "list"
        if not (view.kind == "container" and node.children and (view.box == outer or wraps_list)):
            views.append((view, parent))
            parent, outer = len(views) - 1, view.box
        for child in node.children:
            add(child, parent, outer)

    for node in nodes:
        add(node, None, (0, 0, *size))
    return views


def likely_density(size: Size, views: Sequence[View]) -> float:
    """The density at which the screen is a usual width, and most lengths lie on the 4 dp grid."""
    boxes: dict[str | None, Box] = {None: (0, 0, *size), **{view.id: view.box for view in views}}
    lengths: set[int] = set()
    for view in views:
        lengths |= {abs(a - b) for a, b in zip(view.box, boxes[view.parent], strict=True)}
        lengths |= {view.box[2] - view.box[0], view.box[3] - view.box[1]}
    lengths = {length for length in lengths if 0 < length <= min(size) / 4}

    def log_likelihood(density: float) -> float:
        narrow_side = min(size) / density
        total = 0.0 if 320 <= narrow_side <= 450 else -2 if 450 < narrow_side <= 1000 else -20
        total += 2 * (density in _COMMON)
        for length in lengths:
            # A length is on the 8 dp grid, on the 4 dp grid, or arbitrary.
            grids = [s * density for s in (8, 4)]
            hits = [grid for grid in grids if abs(length - round(length / grid) * grid) < 0.7]
            total += math.log(0.5 + sum(0.25 * grid for grid in hits))
        return total

    return max(_DENSITIES, key=log_likelihood)
