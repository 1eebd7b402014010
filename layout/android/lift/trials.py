"""Tied views as rows and columns, if these put each where Android does, whatever its contents."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from layout.android.lift.places import BARE, Modes, Views, group, has_own_size, with_props
from layout.android.lift.untying import Guesser, Room, can_be_untied, gives_way_to_container
from layout.android.nodes import ENDLESS, UNBOUNDED, Measured, Mode, Spec, ViewNode, exactly
from layout.android.read.library import Kind
from layout.android.solve import constraint, relative
from layout.base.geometry import Axis, Box, Size
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import ANY_SIZE, Fill, Fixed, Flex, Hug, Node, Props, Share, Sizing
from layout.tree.solver import solve

_MAX_CHILDREN = 100
_TRIALS, _MIN_TRIALS, _TRIALS_TO_GUESS_FROM = 60, 12, 3
_LARGEST_CONTENTS = ((30, 16), (90, 40), (240, 120), (900, 40), (90, 900))
_ROOM, _ROOM_FOR_A_VIEW = (360, 1000), 60
_SLACK_DP = 1.5


class _Trial(NamedTuple):
    contents: Mapping[int | None, Size]
    """The size that each view asks for, by its place in the file. One that is gone has none."""
    specs: tuple[Spec, Spec]
    size: Size
    boxes: Mapping[int | None, Box]


def simplest(view: ViewNode, tied: Node, own: Props, modes: Modes, views: Views) -> Node:
    """`tied` itself, unless a guess agrees with it in every trial. `own` is the container's."""
    props = [child.at(ANY_SIZE) for child in tied.children]
    if not 0 < len(props) <= _MAX_CHILDREN or not all(map(can_be_untied, props)):
        return tied
    wanted = tied.at(ANY_SIZE)
    offers = [_offers(own.size(axis), modes[axis]) for axis in Axis]

    @cache
    def trial(number: int) -> _Trial | None:
        return _trial(number, view, tied, own, offers, views)

    def trials() -> Iterator[_Trial]:
        """Most guesses fail within a few, so each is made only when it is needed."""
        return filter(None, map(trial, range(_TRIALS)))

    whole = (each for each in trials() if len(each.boxes) == len(props))
    rooms = [
        Room(Mode.EXACTLY in offer or bool(view.min[axis]), Mode.ANY not in offer)
        for axis, offer in enumerate(offers)
    ]
    for state in islice(whole, _TRIALS_TO_GUESS_FROM):
        boxes = [state.boxes[child.view] for child in tied.children]
        for guess in Guesser(tied, boxes, rooms).guesses():
            inside = guess.at(ANY_SIZE)
            made = with_props(guess, replace(own, arrange=inside.arrange, justify=inside.justify))
            if _can_be_written(made, view) and all(_agrees(made, each) for each in trials()):
                if sum(1 for _ in trials()) < _MIN_TRIALS:
                    return tied
                return with_props(guess, replace(inside, width=wanted.width, height=wanted.height))
    return tied


def _offers(size: Sizing, mode: Mode) -> list[Mode]:
    if isinstance(size, Flex) and size.grow:
        return [Mode.EXACTLY, Mode.ANY]
    return [Mode.EXACTLY] if isinstance(size, Share) else [mode]


def _can_be_written(guess: Node, view: ViewNode) -> bool:
    for node in guess.walk():
        props, items = node.at(ANY_SIZE), [child.at(ANY_SIZE) for child in node.children]
        for axis in Axis:
            sizes = [item.size(axis) for item in items]
            weighted = [size for size in sizes if isinstance(size, Fill | Flex)]
            # One that shrinks would be kept to its share even while the others need none.
            if props.main == axis and Flex() in weighted and len(weighted) > 1:
                return False
            asks = any(isinstance(size, Fill) for size in sizes)
            asks |= props.main == axis and props.justify == "between"
            if asks and isinstance(props.size(axis), Hug | Flex) and not has_own_size(view):
                return False
    return True


def _trial(
    number: int, view: ViewNode, tied: Node, own: Props, offers: list[list[Mode]], views: Views
) -> _Trial | None:
    """A seeded state of the container, or None if Android has no room for a view in it.

    The first has the file's own contents. A view that these make stick out is meant to.
    """
    chance, largest = random.Random(number), _LARGEST_CONTENTS[number % len(_LARGEST_CONTENTS)]
    hides, contents = number % 3 == 2, dict[int | None, Size]()
    for child in tied.children:
        if (inner := views.of(child)).kind in (Kind.PLAIN, Kind.SPACE):
            size = 0, 0
        elif number:
            size = chance.randint(8, largest[0]), chance.randint(8, largest[1])
        else:
            size = views.measure(inner, Spec(Mode.AT_MOST, _ROOM[0]), UNBOUNDED).size
        if not (hides and views.may_go(inner) and chance.random() < 0.5):
            contents[child.view] = size
    rooms = chance.randint(*_ROOM), chance.randint(*_ROOM) + _ROOM_FOR_A_VIEW * len(contents)
    across, down = (_spec(own.size(a), chance.choice(offers[a]), rooms[a]) for a in Axis)
    trial = _in_android(view, tied, contents, (across, down), views)
    is_cramped = _is_squeezed(trial, tied) or (number and _overflows(trial, view))
    return None if is_cramped else trial


def _spec(size: Sizing, mode: Mode, room: int) -> Spec:
    if isinstance(size, Fixed):
        return exactly(round(size.length.px))
    return Spec(mode, room) if mode else UNBOUNDED


def _in_android(
    view: ViewNode,
    tied: Node,
    contents: Mapping[int | None, Size],
    specs: tuple[Spec, Spec],
    views: Views,
) -> _Trial:
    places = {views.of(child): child.view for child in tied.children}
    twins = {
        replace(child, visibility="visible" if places[child] in contents else "gone")
        if child in places
        else child: places.get(child)
        for child in view.children
    }

    def measure(child: ViewNode, across: Spec, down: Spec) -> Measured:
        width, height = contents.get(twins[child], (0, 0))
        return Measured(child, (across.resolve(width), down.resolve(height)))

    algorithm = relative.measure if view.kind == Kind.RELATIVE else constraint.measure
    whole = algorithm(replace(view, children=list(twins), plan=None), specs, measure)
    boxes = {
        twins[child.node]: (x, y, x + child.size[0], y + child.size[1])
        for x, y, child in whole.children
        if not child.node.is_helper
    }
    return _Trial(contents, specs, whole.size, boxes)


def _overflows(trial: _Trial, view: ViewNode) -> bool:
    return any(
        box[axis] < before or box[axis + 2] > trial.size[axis] - after
        for box in trial.boxes.values()
        for axis, (before, after) in enumerate(view.padding)
    )


def _is_squeezed(trial: _Trial, tied: Node) -> bool:
    for child in (each for each in tied.children if each.view in trial.boxes):
        props, box = child.at(ANY_SIZE), trial.boxes[child.view]
        for axis in Axis:
            size, (start, end) = props.size(axis), box[axis::2]
            if isinstance(size, Fixed):
                needed = round(size.length.px) - 1
            elif isinstance(size, Hug) or gives_way_to_container(props, axis):
                needed = trial.contents[child.view][axis]
            else:
                needed = 1
            if end - start < needed:
                return True
    return False


def _agrees(guess: Node, trial: _Trial) -> bool:
    props = guess.at(ANY_SIZE)
    for axis, (mode, room) in zip(Axis, trial.specs, strict=True):
        own = props.size(axis)
        size: Sizing = Fixed(Length(room))
        if mode != Mode.EXACTLY and isinstance(own, Hug | Flex):
            size = Hug(own.min, min(own.max, room if mode else math.inf))
        props = props.on(axis, size=size, margin=(ZERO, ZERO), align=0, offset=ZERO)
    stand_ins: dict[int | None, Node] = {}
    container = _filled(with_props(guess, props), trial, stand_ins)
    frames = solve(group([container], Props()), (ENDLESS, 0), {}, 0).frames
    expected = {stand_ins[view]: box for view, box in trial.boxes.items()}
    return all(
        abs(edge - other) <= _SLACK_DP
        for node, box in (expected | {container: (0, 0, *trial.size)}).items()
        for axis in Axis
        for edge, other in zip(frames[node].span(axis), box[axis::2], strict=True)
    )


def _filled(node: Node, trial: _Trial, stand_ins: dict[int | None, Node]) -> Node:
    """A group with the trial's contents in place of its views."""
    around = node.at(ANY_SIZE)

    def filled(part: Node) -> Node:
        if part.view is None:
            return _filled(part, trial, stand_ins)
        props, contents = part.at(ANY_SIZE), BARE
        for axis, px in zip(Axis, trial.contents.get(part.view, (0, 0)), strict=True):
            size, is_hugged = props.size(axis), isinstance(around.size(axis), Hug)
            if isinstance(size, Hug):
                props = props.on(axis, size=Fixed(Length(px)))
            elif not (isinstance(size, Fill) and around.main == axis and not is_hugged):
                contents = contents.on(axis, size=Fixed(Length(px)))
        props = replace(props, visible=part.view in trial.contents)
        stand_ins[part.view] = group([group([], contents)], props)
        return stand_ins[part.view]

    children, overlays = (tuple(map(filled, each)) for each in (node.children, node.overlays))
    return replace(node, children=children, overlays=overlays)
