"""Whether a port shows what its original does, whatever the app does to its views."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from layout.android.config import Config
from layout.android.nodes import UNBOUNDED, WRAP, Shown, ViewNode, Window, exactly
from layout.android.read.library import Kind
from layout.android.read.usage import Role, Usage, size_given_by
from layout.android.screen import Screen
from layout.android.solve import measurer, solve
from layout.base.devices import PRESETS
from layout.base.geometry import Box

TOLERANCE = 1
"""In dp."""

_SIZES = [(360, 640), (640, 360), (341, 516), (480, 800), (1024, 600), *PRESETS.values()]
_SEEDS = range(1, 13)
_MAX_COMBINATIONS = 64
_GROWTHS = (0.3, 1, 1, 2, 3, 12)
"""The last is only for text that comes at run time."""
_SIDES = (1, 9, 20, 35, 70, 130, 5000)


class State(NamedTuple):
    device: Config
    window: Window
    seed: int = 0
    """If not 0, each size that is not known takes another value by it."""
    toggled: tuple[int, ...] = ()
    """The views that are hidden, or shown if the file has them gone, by their places."""


class Original:
    """The layout before its port. A view is known by its place in the order of the file."""

    def __init__(self, screen: Screen, usage: Usage) -> None:
        self.screen, self.home = screen, screen.home
        self.nodes = [node for node in screen.tree(self.home).root.walk() if not node.is_helper]
        windows = [usage.window._replace(inset=0), Window()]
        windows += [Window(size=size_given_by(each)) for each in usage.includes]
        if usage.role == Role.PART and usage.inflaters:
            windows.append(Window(endless=True, size=(None, WRAP)))
        self.windows = list(dict.fromkeys(windows))
        self._optional = [at for at, node in enumerate(self.nodes) if at and usage.is_toggled(node)]
        self._screens = {each: screen.within(each) for each in windows}
        self._boxes: dict[State, tuple[dict[int, Box], set[int]]] = {}

    def difference(
        self,
        port: Screen,
        flat: Container[ViewNode],
        axes: Sequence[int],
        among: Container[ViewNode],
    ) -> str | None:
        """The first that is found, in words. Only views `among` these are hidden."""
        screens = {each: port.within(each) for each in self.windows}
        gone = {at for at, node in enumerate(self.nodes) if node in flat}
        for state in self._states([at for at, n in enumerate(self.nodes) if n in among], gone):
            before, broken = self._original(state)
            # A state that we made up shows nothing if it breaks the original itself.
            if not broken <= self._original(State(self.home, state.window))[1]:
                continue
            after = _shown(screens[state.window], state, gone)
            for at in sorted((before.keys() | after.keys()) - gone):
                if at not in before or at not in after or _differ(before[at], after[at].box, axes):
                    return f"{self.nodes[at].name} would move or change size {self._said(state)}"
        return None

    def _states(self, among: list[int], gone: set[int]) -> Iterator[State]:
        """Those that are likeliest to differ come first."""
        devices = [each for size in _SIZES if self.screen.used_on(each := Config(*size))]
        devices += [self.home._replace(font_scale=scale) for scale in (1.3, 2)]
        if self.screen.project.supports_rtl is not False:
            devices += filter(self.screen.used_on, [self.home._replace(rtl=True)])
        singles = [(at,) for at in among if at and at not in gone]
        sizes = range(2, len(self._optional) + 1)
        several = (each for size in sizes for each in combinations(self._optional, size))
        toggles = [*singles, *islice(several, _MAX_COMBINATIONS), tuple(self._optional)]
        for window in self.windows:
            yield from (State(self.home, window, 0, each) for each in [(), *toggles])
            yield from (State(self.home._replace(shuffle=n % 3), window, n) for n in _SEEDS)
            yield from (State(device, window) for device in devices)
        roomy = max(devices, key=lambda each: each.height)
        yield from (State(roomy, self.windows[0], seed) for seed in _SEEDS)
        yield from (State(roomy, self.windows[0], n, each) for n in _SEEDS[:2] for each in toggles)

    def _original(self, state: State) -> tuple[dict[int, Box], set[int]]:
        if state not in self._boxes:
            views = _shown(self._screens[state.window], state, set())
            broken = {at for at, view in views.items() if _is_broken(view)}
            self._boxes[state] = {at: view.box for at, view in views.items()}, broken
        return self._boxes[state]

    def _said(self, state: State) -> str:
        toggled = (self.nodes[at] for at in state.toggled)
        changes = [f"{node.name} {'shown' if node.gone else 'hidden'}" for node in toggled]
        changes = changes or ["other contents"] * bool(state.seed)
        return f"with {' and '.join(changes)}" if changes else f"on {state.device}"


def _shown(screen: Screen, state: State, gone: set[int]) -> Mapping[int, Shown]:
    """The views by their places in the original, which had containers at those that are `gone`."""
    places: dict[ViewNode, int] = {}
    unused = (at for at in range(1 << 30) if at not in gone)

    def changed(node: ViewNode) -> ViewNode:
        if node.is_helper:
            return node
        at, copy = next(unused), replace(node, plan=None)
        if at in state.toggled:
            copy.visibility = "visible" if node.gone else "gone"
        if state.seed:
            _resize(copy, state.seed, at)
        places[copy], copy.children = at, list(map(changed, node.children))
        return copy

    room = state.window.room(state.device.width, state.device.height)
    views = solve(changed(screen.tree(state.device).root), room, state.window.endless)
    return {places[view.node]: view for view in views if view.node in places}


def _resize(node: ViewNode, seed: int, at: int) -> None:
    """Give it other contents. Half the views keep theirs, so that fewer states overflow."""
    lot = Random(f"{seed} {at}")
    if text := node.text:
        # The theme sets the type of all the views of one class and style alike.
        look = node.tag, node.element.attributes.get("style"), text.font
        rise = Random(f"{seed} {look}").randint(0, 5)
        text = text._replace(extent=(text.extent[0] + rise, text.extent[1]))
        node.text = text.saying(text.words, lot.choice(_GROWTHS[: -1 if text.source else None]))
    elif lot.random() < 0.5:
        return
    elif node.children and not node.exact:
        node.min = lot.choice(_SIDES), lot.choice(_SIDES)
    elif node.assumptions or node.kind == Kind.CONTROL:
        node.content, node.min = (lot.choice(_SIDES), lot.choice(_SIDES)), (0, 0)


def _differ(a: Box, b: Box, axes: Sequence[int]) -> bool:
    return any(abs(a[at] - b[at]) > TOLERANCE for axis in axes for at in (axis, axis + 2))


def _is_broken(view: Shown) -> bool:
    """Whether it has no area, sticks out of a container that does not scroll, or loses text."""
    node, box, _, parent = view
    outer = parent.box if parent and parent.node.kind != Kind.SCROLL else box
    if any(box[a] < outer[a] or box[a + 2] > outer[a + 2] for a in (0, 1)):
        return True
    if node.text and node.size[1] == WRAP:
        wanted = measurer()(node, exactly(box[2] - box[0]), UNBOUNDED).size[1]
        if wanted > box[3] - box[1]:
            return True
    return node.kind != Kind.SPACE and not node.children and (box[2] <= box[0] or box[3] <= box[1])
