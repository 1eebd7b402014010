"""Designs whose views know which of a team's modules they are."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from layout import Axis, Layout, Preference, Size, revise, synthesize
from layout.changes import WAYS, Attach, Way
from layout.design import Design, Intent
from layout.design.scene import Scene
from layout.tree.text import Typography
from layout.write.components import grouped


def check(library: Path) -> None:
    """Stop on an unusable library once, and not for each design."""
    from layout.modules import stored

    stored.load(library)


def labelled(design: Design, library: Path) -> Design:
    """The design with each match's `module` set. One that the design states itself is kept."""
    from layout.modules import stored

    recogniser = stored.load(library)
    found = {match.view: match.module for match in recogniser.find(design)}
    views = tuple(replace(view, module=view.module or found.get(view.id)) for view in design.views)
    counts = Counter(view.module for view in views if view.module)
    listed = ", ".join(f"{module} ({count})" for module, count in counts.items())
    notes = (f"Modules: {listed or 'none here'}.", *stored.reminders(recogniser, library))
    return _with_hugging_labels(replace(design, views=views, notes=design.notes + notes))


def synthesized(
    design: Design, devices: Iterable[Size | str] | None, examples: Sequence[Design]
) -> Layout:
    """`layout.synthesize`, with a module's instances alike unless examples say otherwise."""
    made = synthesize(design, devices, examples=examples)
    return made if examples else consistent(made)


def consistent(made: Layout) -> Layout:
    """The layout in which a part of a module widens as it does in most instances.

    The prior judges each view alone, and may stretch the one title that happens to be long.
    """
    scene, views = made.scene, made.design.views
    # On a page, like blocks already share their decisions.
    if not (made.anchored(made.design.size) and any(view.module for view in views)):
        return made
    home, responses = made.band(made.design.size), made.responses(Axis.X)
    widths = home[0], min((band[0] for band in made.bands if band[0] > home[0]), default=None)

    def build(parts: list[int]) -> Hashable:
        shape = ((views[part].kind, len(scene.children[part])) for part in parts)
        return views[parts[0]].module, *shape

    def way(part: int) -> Way | None:
        low, high = responses[scene.parent[part]]
        own = [(edge - low) / (high - low) for edge in responses[part]] if high > low else None
        return next(
            (name for name, each in WAYS.items() if own and math.dist(own, each) < 0.01), None
        )

    instances = ([v, *scene.descendants(v)] for v in range(len(scene)) if views[v].module)
    preferences = []
    for group in grouped(instances, build):
        for alike in list(zip(*group, strict=True))[1:]:
            if usual := Counter(map(way, alike)).most_common(1)[0][0]:
                reason = f"the other instances of {views[group[0][0]].module}"
                odd = (views[part].id for part in alike if way(part) not in (usual, None))
                preferences += [
                    Preference(v, Axis.X, Attach(usual), 0, reason, widths) for v in odd
                ]
    return revise(made, preferences=preferences) if preferences else made


def _with_hugging_labels(design: Design) -> Design:
    """A module's texts are parameters, so a box that just fits its words is no limit."""
    scene, views = Scene(design), list(design.views)
    for index, metrics in Typography(design).texts.items():
        view, intent = views[index], views[index].intent or Intent()
        is_stated = view.style and view.style.font_size and metrics.drawn_lines == 1
        tight = is_stated and 0.75 < metrics.unbroken() / max(1, metrics.drawn_width) < 1.4
        if tight and not intent.width and any(views[v].module for v in scene.ancestors(index)):
            views[index] = replace(view, intent=intent.model_copy(update={"width": "hug"}))
    return replace(design, views=tuple(views))
