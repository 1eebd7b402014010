"""From a design, or several of one screen, to a layout."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from layout.base.devices import DEFAULTS, Device, breakpoint_between, device, named
from layout.base.errors import InputError
from layout.base.geometry import Axis, Box, Size, dp, snap
from layout.design import Design, check_size
from layout.design.scene import Scene
from layout.model import Layout, Variant
from layout.reflow.automatic import as_it_responds, flowing
from layout.synthesis.anchored.initial import choose_constraints
from layout.synthesis.anchored.revision import UNBOUNDED, Clash, Revision
from layout.synthesis.anchored.scrolling import paged, with_min_height
from layout.synthesis.demands import Fix
from layout.synthesis.maxsat import DEFAULT_BUDGET, Chooser
from layout.synthesis.prior.attention import Belief, Beliefs, attention
from layout.synthesis.revise import revise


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
    tried = tuple(
        dict.fromkeys(_device(d, design) for d in (DEFAULTS if devices is None else devices))
    )
    if design.flows:
        layout = flowing(design, tried)
    else:
        scene = Scene(paged(design))
        layout = from_beliefs(design, scene, attention(scene).beliefs, tried, budget)
    others = [_matched(example, design) for example in examples]
    return _with_examples(layout, others, budget) if others else layout


def from_beliefs(
    design: Design,
    scene: Scene,
    beliefs: Beliefs,
    devices: Sequence[Device],
    budget: int = DEFAULT_BUDGET,
) -> Layout:
    chooser, sizes = Chooser(budget), [device.size for device in devices]
    variant = Variant(choose_constraints(scene, beliefs, sizes, chooser))
    variant = with_min_height(variant, design, scene, sizes)
    return Layout(design, scene, tuple(devices), (variant,), chooser.exhausted)


def redrawn(layout: Layout, boxes: Mapping[str, Box], examples: Iterable[Design] = ()) -> Layout:
    """The layout of an edited design, in which the other views respond as they did."""
    result = _redrawn(layout, boxes)
    others = [_matched(example, result.design) for example in examples]
    return _with_examples(result, others, DEFAULT_BUDGET) if others else result


def _redrawn(layout: Layout, boxes: Mapping[str, Box]) -> Layout:
    if layout.design.flows:
        return flowing(as_it_responds(layout.design, boxes).with_boxes(boxes), layout.devices)
    design = layout.design.with_boxes(boxes)
    scene = Scene(paged(design))
    beliefs = [list(row) for row in attention(scene).beliefs]
    for axis in Axis:
        for view, response in enumerate(layout.variant(*design.size).responses(design.size, axis)):
            if design.views[view].id not in boxes:
                beliefs[axis][view] = Belief([(response, 1)])
    return from_beliefs(design, scene, beliefs, layout.devices)


def _device(spec: Size | str, design: Design) -> Device:
    if isinstance(spec, str):
        return device(spec, design.density)
    size = snap(spec[0]), snap(spec[1])
    check_size(size)
    return named(size, design.density)


def _matched(example: Design, design: Design) -> Design:
    """The example with the design's views, order and px."""
    if unmatched := sorted(example.index.keys() ^ design.index.keys()):
        raise InputError(
            f"the designs of one screen need the same views, but only one of them has "
            f"{unmatched[0]!r}. Give both the same ids."
        )
    scale = design.density / example.density
    boxes = {}
    for view in example.views:
        left, top, right, bottom = (snap(edge * scale) for edge in view.box)
        boxes[view.id] = left, top, right, bottom
    size = snap(example.size[0] * scale), snap(example.size[1] * scale)
    return replace(design.with_boxes(boxes), size=size)


def _with_examples(layout: Layout, examples: list[Design], budget: int) -> Layout:
    """Neighbouring sizes share their constraints where they can. Elsewhere a breakpoint falls."""
    designs = sorted([layout.design, *examples], key=lambda each: each.size)
    for first, second in pairwise(designs):
        if first.size == second.size:
            size = "x".join(dp(side, first.density) for side in first.size)
            raise InputError(f"two of the designs are {size} dp. Give each size once.")

    def alone(design: Design) -> Layout:
        if design is layout.design:
            return layout
        if design.flows:
            own = flowing(design, layout.devices)
            variants = (replace(each, scene=each.scene or own.scene) for each in own.variants)
            return replace(own, variants=tuple(variants))
        scene = Scene(paged(design), parent=layout.scene.parent)
        return from_beliefs(design, scene, attention(scene).beliefs, layout.devices, budget)

    def fixes(group: list[Design]) -> list[Fix]:
        return [Fix(v.id, d.size, v.box, label="the design") for d in group[1:] for v in d.views]

    everywhere = [range(UNBOUNDED)] * 2
    groups: list[tuple[list[Design], Layout]] = []
    for design in designs:
        if groups and not design.flows:
            group, base = groups[-1]
            try:
                if group[-1].size[0] != design.size[0]:
                    Revision(base, everywhere, fixes([*group, design]), (), Chooser(budget)).run()
                group.append(design)
                continue
            except Clash:
                pass
        groups.append(([design], alone(design)))

    parts = [revise(base, fixes(group), budget=budget) for group, base in groups]
    starts = [0] + [
        breakpoint_between(narrow[-1].size[0], wide[0].size[0], layout.design.density)
        for (narrow, _), (wide, _) in pairwise(groups)
    ]
    inner = {variant.from_size for part in parts for variant in part.variants}
    variants = tuple(
        replace(
            parts[sum(start <= width for start in starts) - 1].variant(width, height),
            from_size=(width, height),
        )
        for width in sorted({*starts, *(size[0] for size in inner)})
        for height in sorted({size[1] for size in inner})
    )
    clashes = tuple(
        f"No one layout meets all the designs, so it changes at a width of "
        f"{dp(start, layout.design.density)} dp."
        for start in starts[1:]
    )
    shown = tuple(named(example.size, example.density) for example in examples)
    return replace(
        layout,
        devices=tuple(dict.fromkeys(layout.devices + shown)),
        variants=variants,
        budget_exhausted=any(part.budget_exhausted for part in parts),
        clashes=clashes,
    )
