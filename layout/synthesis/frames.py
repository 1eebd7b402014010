"""A designer's other frames of a page as demonstrations. They may have other layers and ids."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from layout.base.devices import usual_widths
from layout.base.errors import InputError
from layout.base.geometry import Axis, dp
from layout.changes import AnySetting, Rearrange, Resize, Show
from layout.design import Design, View
from layout.design.matching import matched_frames
from layout.design.scene import Scene
from layout.model import Layout
from layout.synthesis.demands import UNBOUNDED, Fix, Preference
from layout.synthesis.flow.borrowing import with_layers_of
from layout.synthesis.flow.page import Draft, drafted
from layout.synthesis.maxsat import Chooser
from layout.synthesis.revise import revise
from layout.tree.nodes import Node, table_at, with_tables
from layout.tree.parts import Parts
from layout.tree.text import Typography

_LEAST_SHARE = 0.25
"""A frame with less than this of its views in the design shows another page."""


def with_frames(
    layout: Layout, frames: Sequence[Design], fixes: Sequence[Fix], budget: int
) -> Layout:
    """At a frame's width, the page has the frame's views in their boxes, and hides the rest."""
    design, fixes, chooser = layout.design, list(fixes), Chooser(budget)
    wishes: list[Preference] = []
    pairs = []
    for frame in frames:
        twins = {own: frame.view(other) for own, other in matched_frames(design, frame).items()}
        if len(twins) < _LEAST_SHARE * len(frame.views):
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
        layout = _prepared(layout, alone, twins, widths)
        fixes += _fixes(alone, twins | added, widths[1])
    return replace(revise(layout, fixes, budget=budget), shown=tuple(wishes))


def _fixes(alone: Layout, twins: Mapping[str, View], end: int | None) -> Iterator[Fix]:
    """At the wide end of its range, the views lie as they would if the frame were the design."""
    frame, label = alone.design, _name(alone.design)
    wide = (end or 0) - 1, frame.size[1]
    if frame.size[0] < wide[0] and alone.band(wide) == alone.band(frame.size):
        boxes = alone.boxes(*wide)
        yield from (Fix(view, wide, boxes[t.id], (Axis.X,), label) for view, t in twins.items())
    yield from (Fix(view, frame.size, twin.box, label=label) for view, twin in twins.items())


def _prepared(
    layout: Layout, alone: Layout, twins: Mapping[str, View], widths: tuple[int, int | None]
) -> Layout:
    """With one band from the frame's width to the end of its range, and its labels on one line.

    The design's letters may run wider than the frame's.
    """
    texts = {view: alone.texts.get(alone.design.index[twin.id]) for view, twin in twins.items()}
    labels = {
        layout.design.index[view]
        for view, text in texts.items()
        if text and text.drawn_lines == 1 and text.is_label
    }
    tables = {band: table_at(layout.tree, band) for band in layout.bands}
    own = layout.band(alone.design.size)
    table = {
        n: replace(p, lines="single") if n.view in labels else p for n, p in tables[own].items()
    }
    tables |= {band: table for band in tables if own[0] <= band[0] < (widths[1] or UNBOUNDED)}
    return replace(layout, tree=with_tables(layout.tree, tables))


def _name(frame: Design) -> str:
    return f"the frame of {dp(frame.size[0], frame.density)} dp"


def _settings(layout: Layout, twins: Mapping[str, View]) -> Iterator[tuple[str, AnySetting]]:
    assert isinstance(layout.draft, Draft)
    views, parts = layout.design.views, Parts.of(layout.tree, layout.design)
    boxes = [twins[view.id].box if view.id in twins else None for view in views]
    kept = {node for view in twins for node in parts.path(parts.nodes[view])}
    for part, wish in layout.draft.shown_by(boxes):
        node = parts.nodes[part]
        if wish.how != "menu":
            yield part, wish
        elif node in kept:
            yield part, Rearrange("no menu")
        else:
            yield part, wish
            kept.update(node.walk(), parts.path(node))
    for node, parent in parts.parents.items():
        if parent in kept and node not in kept:
            yield parts.names[node], Show(False)
    for view, twin in twins.items():
        own, theirs = (v.style and v.style.font_size for v in (layout.design.view(view), twin))
        if own and theirs and twin.text and (own != theirs or _is_scaled(parts.nodes[view])):
            yield view, Resize("type size", theirs / layout.design.density)


def _is_scaled(node: Node) -> bool:
    return any(props.type_size for _, props in node.props)
