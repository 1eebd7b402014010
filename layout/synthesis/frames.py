"""A designer's other frames of a page as demonstrations. They may have other layers and ids."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from layout.base.devices import usual_widths
from layout.base.errors import InputError
from layout.base.geometry import Axis, dp
from layout.base.words import counted
from layout.changes import AnySetting, Rearrange, Resize, Show
from layout.design import Design, View
from layout.design.matching import matched_frames
from layout.model import Layout
from layout.synthesis.demands import Fix, Preference
from layout.synthesis.flow.page import Draft
from layout.synthesis.revise import revise
from layout.tree.parts import Parts

_LEAST_SHARE = 0.25
"""A frame with less than this of its views in the design shows another page."""
_MOST_NAMED = 5


def with_frames(
    layout: Layout, frames: Sequence[Design], fixes: Sequence[Fix], budget: int
) -> Layout:
    """At a frame's width, each view that it shares has the frame's box, and the rest are hidden."""
    design, fixes = layout.design, list(fixes)
    wishes: list[Preference] = []
    notes: list[str] = []
    for frame in frames:
        name = f"the frame of {dp(frame.size[0], design.density)} dp"
        twins = {own: frame.view(other) for own, other in matched_frames(design, frame).items()}
        if len(twins) < _LEAST_SHARE * len(frame.views):
            raise InputError(f"{name} has few of the design's views. Give frames of one page.")
        others = (each.size[0] for each in frames)
        widths = usual_widths(frame.size[0], design.size[0], design.density, others)
        wishes += [
            Preference(part, Axis.X, setting, 1, name, widths, frame.size[0])
            for part, setting in _settings(layout, twins)
        ]
        fixes += [Fix(view, frame.size, twin.box, label=name) for view, twin in twins.items()]
        notes += _left_out(frame, twins, name)
    return replace(revise(layout, fixes, wishes, budget=budget), notes=tuple(notes))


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
        if own and theirs and twin.text:
            yield view, Resize("type size", theirs / layout.design.density)


def _left_out(frame: Design, twins: Mapping[str, View], name: str) -> Iterator[str]:
    shared = {twin.id for twin in twins.values()}
    drawn = (view for view in frame.views if view.text or (view.style and view.style.paints))
    if extra := [view.id for view in drawn if view.id not in shared]:
        listed = ", ".join(extra[:_MOST_NAMED]) + (" and more" if len(extra) > _MOST_NAMED else "")
        yield (
            f"Left out: {counted(len(extra), 'layer')} that only {name} has ({listed}). "
            "Add them to the design to keep them."
        )
