"""A designer's other frames of a page as demonstrations. They may have other layers and ids."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from layout.base.devices import usual_widths
from layout.base.errors import InputError
from layout.base.geometry import Axis, Box, dp, length, span_of
from layout.changes import AnySetting, Rearrange, Reorder, Resize, Show
from layout.design import Design, View
from layout.design.matching import matched_frames
from layout.design.scene import Scene
from layout.model import Layout
from layout.synthesis.demands import UNBOUNDED, Fix, Preference
from layout.synthesis.flow.blocks import hull
from layout.synthesis.flow.borrowing import with_layers_of
from layout.synthesis.flow.page import Draft, drafted
from layout.synthesis.maxsat import Chooser
from layout.synthesis.revise import revise
from layout.tree.nodes import Fixed, Hug, Node, Props, Ratio, table_at, with_tables
from layout.tree.parts import Parts
from layout.tree.text import TextMetrics, Typography

_MIN_SHARE = 0.25
"""A frame with less than this of its views in the design shows another page."""
_FEW_VIEWS = 4


def with_frames(
    layout: Layout, frames: Sequence[Design], fixes: Sequence[Fix], budget: int
) -> Layout:
    """At a frame's width, the page has the frame's views in their boxes, and hides the rest."""
    design, fixes, chooser = layout.design, list(fixes), Chooser(budget)
    wishes: list[Preference] = []
    pairs = []
    for frame in frames:
        twins = {own: frame.view(other) for own, other in matched_frames(design, frame).items()}
        if len(twins) < _MIN_SHARE * (len(frame.views) - _FEW_VIEWS):
            raise InputError(
                f"{_name(frame)} has few of the design's views. Give frames of one page."
            )
        others = (each.size[0] for each in frames)
        widths = usual_widths(frame.size[0], design.size[0], design.density, others)
        wishes += [
            Preference(part, Axis.X, setting, 1, _name(frame), widths, frame.size[0])
            for part, setting in _settings(layout, twins)
        ]
        pairs.append((frame, twins, widths))
    layout = revise(layout, (), wishes, budget=budget)
    for frame, twins, widths in pairs:
        scene, typography = Scene(frame), Typography(frame)
        alone = Layout(frame, scene, (), drafted(scene, typography, chooser).tree, typography)
        layout, added = with_layers_of(layout, alone, twins, widths)
        layout = _prepared(layout, alone, twins | added, widths)
        fixes += _fixes(layout, alone, twins | added, widths[1])
    # A container is sized before its contents have their places, so it may get a fixed height.
    loosened = _loosened(revise(layout, fixes, budget=budget), layout.tree, fixes)
    return replace(revise(loosened, fixes, budget=budget), shown=tuple(wishes))


def _loosened(layout: Layout, before: Node, fixes: Sequence[Fix]) -> Layout:
    """The containers that grew with their contents `before` do so again."""
    tables = {band: table_at(layout.tree, band) for band in layout.bands}
    for band in {layout.band(fix.size) for fix in fixes}:
        for (node, props), old in zip(list(tables[band].items()), before.walk(), strict=True):
            is_new = props.height != old.at(band).height
            if node.children and is_new and not isinstance(old.at(band).height, Fixed):
                tables[band][node] = replace(props, height=Hug())
    return replace(layout, tree=with_tables(layout.tree, tables))


def _fixes(
    layout: Layout, alone: Layout, twins: Mapping[str, View], end: int | None
) -> Iterator[Fix]:
    """At the wide end of its range, the views lie as they would if the frame were the design."""
    frame, label = alone.design, _name(alone.design)
    wide = (end or 0) - 1, frame.size[1]
    if frame.size[0] < wide[0] and alone.band(wide) == alone.band(frame.size):
        boxes = alone.boxes(*wide)
        overlays = (each for node in layout.tree.walk() for each in node.overlays)
        scaled = {node.view for overlay in overlays for node in overlay.walk()}
        for view, twin in twins.items():
            if layout.design.index[view] not in scaled:
                yield Fix(view, wide, boxes[twin.id], (Axis.X,), label, is_hint=True)
    yield from (Fix(view, frame.size, twin.box, label=label) for view, twin in twins.items())


def _prepared(
    layout: Layout, alone: Layout, twins: Mapping[str, View], widths: tuple[int, int | None]
) -> Layout:
    """With one band from the frame's width to the end of its range, in the frame's order."""
    tables = {band: table_at(layout.tree, band) for band in layout.bands}
    table = tables[own := layout.band(alone.design.size)]
    boxes = [twins[view.id].box if view.id in twins else None for view in layout.design.views]
    for node, props in list(table.items()):
        if node.view is not None and (twin := twins.get(layout.design.views[node.view].id)):
            table[node] = _shaped(table[node], twin, alone.texts.get(alone.design.index[twin.id]))
        if props.main is not None and (ordered := _reordered(node, boxes, props.main)):
            table |= {item: replace(table[item], order=at) for at, item in enumerate(ordered)}
    tables |= {band: table for band in tables if own[0] <= band[0] < (widths[1] or UNBOUNDED)}
    return replace(layout, tree=with_tables(layout.tree, tables))


def _shaped(props: Props, twin: View, text: TextMetrics | None) -> Props:
    """A label stays on one line, though the design's letters may run wider than the frame's."""
    width, height = (length(span_of(twin.box, axis)) for axis in Axis)
    if isinstance(props.height, Ratio) and width and height:
        return replace(props, height=Ratio(width / height))
    is_label = text and text.drawn_lines == 1 and text.is_label
    return replace(props, lines="single") if is_label else props


def _reordered(node: Node, boxes: Sequence[Box | None], axis: Axis) -> list[Node]:
    """The items that show, if the frame has them one after another in another order."""
    shown = {}
    for item in node.children:
        if own := [box for n in item.walk() if n.view is not None and (box := boxes[n.view])]:
            shown[item] = span_of(hull(own), axis)
    ordered = sorted(shown, key=shown.__getitem__)
    is_line = all(shown[a][1] <= shown[b][0] + 1 for a, b in pairwise(ordered))
    return ordered if is_line and ordered != list(shown) else []


def _name(frame: Design) -> str:
    return f"the frame of {dp(frame.size[0], frame.density)} dp"


def _settings(layout: Layout, twins: Mapping[str, View]) -> Iterator[tuple[str, AnySetting]]:
    assert isinstance(layout.draft, Draft)
    views, parts = layout.design.views, Parts.of(layout.tree, layout.design)
    boxes = [twins[view.id].box if view.id in twins else None for view in views]
    kept = {layout.tree}.union(*(parts.path(parts.nodes[view]) for view in twins))
    for part, wish in layout.draft.shown_by(boxes):
        node = parts.nodes[part]
        if wish.how != "menu":
            yield part, wish
        elif node in kept:
            yield part, Rearrange("no menu")
        else:
            yield part, wish
            kept.update(node.walk(), parts.path(node))
    for node in parts.names:
        for first in _reordered(node, boxes, Axis.Y)[:1]:
            if first is not node.children[0]:
                yield parts.names[first], Reorder("first")
    for node, parent in parts.parents.items():
        if parent in kept and node not in kept:
            yield parts.names[node], Show(False)
    for view, twin in twins.items():
        own, theirs = (v.style and v.style.font_size for v in (layout.design.view(view), twin))
        if own and theirs and twin.text and (own != theirs or _is_scaled(parts.nodes[view])):
            yield view, Resize("type size", theirs / layout.design.density)


def _is_scaled(node: Node) -> bool:
    return any(props.type_size for _, props in node.props)
