"""How often synthesis puts views where they belong on devices that it was not shown."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

import layout
from benchmarks.screens import right, screens, table
from layout import Axis, Design, Layout, Size
from layout.base.geometry import START
from layout.design.scene import SCREEN, Scene
from layout.model import anchored_tree
from layout.synthesis.prior.attention import NO_BELIEF
from layout.synthesis.prior.responses import PLAIN
from layout.synthesis.synthesize import from_beliefs
from layout.training.screens import Screen
from layout.tree.anchored import Anchored
from layout.tree.fitting import Fitter
from pbd import LayoutSession

Method = Callable[[Design, list[Size]], Layout]


def no_prior(design: Design, _: list[Size]) -> Layout:
    scene = Scene(design)
    pins = tuple(
        tuple(Fitter(scene, view, axis).pin(START, SCREEN, START) for view in range(len(scene)))
        for axis in Axis
    )
    return Layout(design, scene, (), anchored_tree({(0, 0): Anchored(pins)}))


def feature_model(design: Design, _: list[Size]) -> Layout:
    return from_beliefs(design, Scene(design), [[NO_BELIEF] * len(design.views)] * 2, ())


METHODS: dict[str, Method] = {
    "No prior: fixed positions": no_prior,
    "Feature model": feature_model,
    "+ attention": lambda design, _: layout.synthesize(design, devices=[]),
    "+ robustness on the scored sizes": layout.synthesize,
    "+ robustness on the default devices": lambda design, _: layout.synthesize(design),
}


def generalisation(method: Method, name: str, in_dp: int, *, kinds: bool = True) -> list[str]:
    """The share of (view, frame) pairs that are right: of all views, and of the plain ones."""
    every, plain = [], []
    for screen in screens(name):
        design = screen.design
        if not kinds:
            design = replace(design, views=tuple(replace(v, kind=None) for v in design.views))
        made = method(design, [frame.size for frame in screen.frames])
        scores = right(made, screen, in_dp * design.density)
        every.append(scores.ravel())
        plain.append(scores[:, _plain(screen)].ravel())
    return [f"{np.concatenate(scores).mean():.1%}" for scores in (every, plain)]


def _plain(screen: Screen) -> list[bool]:
    """The views that truly pin, centre or stretch on both axes, to within 1 dp."""
    classes = np.array(list(PLAIN.values()))[:, :, None]
    errors = [
        np.abs(classes * screen.growth(axis) - screen.movement(axis)[:, None]).max(axis=(2, 3))
        for axis in Axis
    ]
    return [bool(worst <= screen.design.density) for worst in np.min(errors, axis=2).max(axis=0)]


def fixes_needed(screen: Screen, *, learn: bool) -> int:
    """A simulated person fixes the first wrong view, until none is left."""
    session = LayoutSession(screen.design, [frame.size for frame in screen.frames], learn=learn)
    while not (scores := right(session.layout, screen)).all():
        view, frame = np.argwhere(~scores.T)[0]
        truth = screen.frames[frame]
        session.fix(screen.design.views[view].id, size=truth.size, box=truth.boxes[view])
    return len(session.steps)


def _ablation() -> Iterator[list[str]]:
    for label, method in METHODS.items():
        yield [
            label,
            generalisation(method, "dsplus-valid", 0)[0],
            *generalisation(method, "constraintlayout-valid", 1),
            *generalisation(method, "constraintlayout-valid", 1, kinds=False),
        ]


def _reproduction() -> Iterator[list[object]]:
    for name in ("dsplus-valid", "constraintlayout-valid", "rico-train"):
        exact = exhausted = 0
        for screen in screens(name):
            made = layout.synthesize(screen.design)
            exact += made.boxes(*screen.design.size) == screen.design.boxes()
            exhausted += made.budget_exhausted
        yield [name, f"{exact} of {len(screens(name))}", exhausted]


def _fixing() -> Iterator[list[object]]:
    for learn in (False, True):
        counts = np.array([fixes_needed(screen, learn=learn) for screen in screens("dsplus-valid")])
        within = [f"{(counts <= maximum).mean():.1%}" for maximum in (0, 1, 2)]
        yield ["On" if learn else "Off", *within, counts.sum()]


def main() -> None:
    columns = ["ConstraintLayout, 1 dp", "its plain views", "without kinds", "its plain views"]
    table("View generalisation", ["Method", "D_S+, exact", *columns], _ablation())
    table("Designs reproduced exactly", ["File", "Screens", "Out of budget"], _reproduction())
    columns = ["Right at once", "Within 1 fix", "Within 2 fixes", "Fixes in all"]
    table("Simulated fixes on dsplus-valid", ["Learning", *columns], _fixing())


if __name__ == "__main__":
    main()
