"""From a design, or several of one screen, to a layout."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from layout.base.devices import Device, breakpoint_between, defaults, device, named
from layout.base.errors import InputError
from layout.base.geometry import Axis, Box, Size, dp, snap
from layout.design import Design, check_size
from layout.design.scene import Scene
from layout.model import Layout, Report, anchored_tree
from layout.synthesis.anchored.initial import choose_constraints
from layout.synthesis.anchored.revision import Revision
from layout.synthesis.anchored.scrolling import paged, with_min_height
from layout.synthesis.demands import UNBOUNDED, Clash, Fix
from layout.synthesis.flow.page import drafted
from layout.synthesis.frames import with_frames
from layout.synthesis.maxsat import DEFAULT_BUDGET, Chooser
from layout.synthesis.prior.attention import Belief, Beliefs, attention
from layout.synthesis.revise import revise
from layout.tree.anchored import Anchored
from layout.tree.text import Typography


def synthesize(
    design: Design,
    devices: Iterable[Size | str] | None = None,
    *,
    examples: Iterable[Design] = (),
    budget: int = DEFAULT_BUDGET,
) -> Layout:
    """The most natural layout that reproduces `design` exactly.

    Robustness is weighed on `devices`: sizes in the design's px, presets, or `"WxH"` in dp.
    `examples` are designs of the same screen at other sizes, which are reproduced too.
    `budget` limits each of Z3's problems; the best layout found is returned in any case.
    """
    specs = defaults(design.size, design.density) if devices is None else devices
    tried = tuple(dict.fromkeys(_device(spec, design) for spec in specs))
    arranged = _in_rows if design.flows else _on_anchors
    return arranged(design, tried, _scaled(examples, design), budget)


def _in_rows(
    design: Design, devices: Sequence[Device], examples: Sequence[Design], budget: int
) -> Layout:
    same = [_like(each, design) for each in examples if each.index.keys() == design.index.keys()]
    frames = [each for each in examples if each.index.keys() != design.index.keys()]
    scene, typography, chooser = Scene(design), Typography(design), Chooser(budget)
    draft, devices = drafted(scene, typography, chooser, same), _with_sizes(devices, examples)
    layout = Layout(design, scene, devices, draft.tree, typography, chooser.report, draft=draft)
    if frames:
        return with_frames(layout, frames, _as_fixes(same), budget)
    return revise(layout, _as_fixes(same), budget=budget) if same else layout


def _on_anchors(
    design: Design, devices: Sequence[Device], examples: Sequence[Design], budget: int
) -> Layout:
    scene = Scene(paged(design))
    layout = from_beliefs(design, scene, attention(scene).beliefs, devices, budget)
    return _with_examples(layout, [_like(each, design) for each in examples], budget)


def from_beliefs(
    design: Design,
    scene: Scene,
    beliefs: Beliefs,
    devices: Sequence[Device],
    budget: int = DEFAULT_BUDGET,
) -> Layout:
    chooser, sizes = Chooser(budget), [device.size for device in devices]
    anchored = Anchored(choose_constraints(scene, beliefs, sizes, chooser))
    tree = anchored_tree({(0, 0): with_min_height(anchored, design, scene, sizes)})
    return Layout(design, scene, tuple(devices), tree, report=chooser.report)


def redrawn(layout: Layout, boxes: Mapping[str, Box], examples: Iterable[Design] = ()) -> Layout:
    """The layout of an edited design. On an anchored screen, the other views respond as before."""
    design = layout.drawn.with_boxes(boxes)
    others = _scaled(examples, design)
    if not layout.anchored(design.size):
        return _in_rows(design, layout.devices, others, DEFAULT_BUDGET)
    scene = Scene(paged(design))
    beliefs = [list(row) for row in attention(scene).beliefs]
    for axis in Axis:
        for view, response in enumerate(layout.responses(axis)):
            if design.views[view].id not in boxes:
                beliefs[axis][view] = Belief([(response, 1)])
    result = from_beliefs(design, scene, beliefs, layout.devices)
    return _with_examples(result, [_like(each, design) for each in others], DEFAULT_BUDGET)


def _device(spec: Size | str, design: Design) -> Device:
    if isinstance(spec, str):
        return device(spec, design.density)
    size = snap(spec[0]), snap(spec[1])
    check_size(size)
    return named(size, design.density)


def _with_sizes(devices: Sequence[Device], examples: Sequence[Design]) -> tuple[Device, ...]:
    return tuple(dict.fromkeys([*devices, *(named(e.size, e.density) for e in examples)]))


def _as_fixes(examples: Sequence[Design]) -> list[Fix]:
    return [Fix(v.id, d.size, v.box, label="the design") for d in examples for v in d.views]


def _scaled(examples: Iterable[Design], design: Design) -> list[Design]:
    scaled = [_in_px_of(design, example) for example in examples]
    for first, second in pairwise(sorted(each.size for each in (design, *scaled))):
        if first == second:
            size = "x".join(dp(side, design.density) for side in first)
            raise InputError(f"two of the designs are {size} dp. Give each size once.")
    return scaled


def _like(example: Design, design: Design) -> Design:
    """The example with the design's views, in their order."""
    if unmatched := sorted(example.index.keys() ^ design.index.keys()):
        raise InputError(
            f"the designs of one screen need the same views, but only one of them has "
            f"{unmatched[0]!r}. Give both the same ids."
        )
    return replace(design.with_boxes(example.boxes()), size=example.size)


def _in_px_of(design: Design, example: Design) -> Design:
    scale = design.density / example.density
    boxes = {}
    for view in example.views:
        left, top, right, bottom = (snap(edge * scale) for edge in view.box)
        boxes[view.id] = left, top, right, bottom
    size = snap(example.size[0] * scale), snap(example.size[1] * scale)
    return replace(example.with_boxes(boxes), size=size, density=design.density)


def _with_examples(layout: Layout, examples: list[Design], budget: int) -> Layout:
    """Neighbouring sizes share their constraints where they can. Elsewhere a breakpoint falls."""
    if not examples:
        return layout
    designs = sorted([layout.design, *examples], key=lambda each: each.size)

    def alone(design: Design) -> Layout:
        if design is layout.design:
            return layout
        scene = Scene(paged(design), parent=layout.scene.parent)
        return from_beliefs(design, scene, attention(scene).beliefs, layout.devices, budget)

    everywhere = [range(UNBOUNDED)] * 2
    groups: list[tuple[list[Design], Layout]] = []
    for design in designs:
        if groups:
            group, base = groups[-1]
            try:
                if group[-1].size[0] != design.size[0] and (anchored := base.anchored(design.size)):
                    fixes = _as_fixes([*group[1:], design])
                    Revision(base, anchored, everywhere, fixes, (), Chooser(budget)).run()
                group.append(design)
                continue
            except Clash:
                pass
        groups.append(([design], alone(design)))

    parts = [revise(base, _as_fixes(group[1:]), budget=budget) for group, base in groups]
    starts = [0] + [
        breakpoint_between(narrow[-1].size[0], wide[0].size[0], layout.design.density)
        for (narrow, _), (wide, _) in pairwise(groups)
    ]
    inner = {band for part in parts for band in part.bands}
    by_band = {
        (width, height): anchored
        for width in sorted({*starts, *(size[0] for size in inner)})
        for height in sorted({size[1] for size in inner})
        if (anchored := parts[sum(s <= width for s in starts) - 1].anchored((width, height)))
    }
    clashes = tuple(
        f"No one layout meets all the designs, so it changes at a width of "
        f"{dp(start, layout.design.density)} dp."
        for start in starts[1:]
    )
    return replace(
        layout,
        devices=_with_sizes(layout.devices, examples),
        tree=anchored_tree(by_band),
        report=sum((part.report for part in parts), Report()),
        clashes=clashes,
    )
