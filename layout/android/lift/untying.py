"""Guesses at the rows, columns and stacks that would put tied views in the same places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from layout.android.lift.frames import STACK, stack
from layout.android.lift.lines import JUSTIFIED, LINES
from layout.android.lift.places import BARE, blank, group, with_props
from layout.base.geometry import END, START, Axis, Box
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import ANY_SIZE, Fill, Fixed, Flex, Hug, Justify, Node, Props
from layout.tree.ties import NO_TIES, Guideline, Tie

Members = Sequence[int]
"""Places among the container's children, from back to front."""


class Room(NamedTuple):
    """A container's, on one axis."""

    may_be_spare: bool
    may_lack: bool


def can_be_untied(props: Props) -> bool:
    """Lines have no baselines of neighbours, circles, ratios, percentages or limits."""
    plain = (Hug(), Flex(), Flex(0, 1))
    return not (props.ties.level or props.ties.orbit) and all(
        size in plain
        or isinstance(size, Fixed)
        or (isinstance(size, Fill) and size == Fill(size.weight))
        for size in (props.width, props.height)
    )


def gives_way_to_container(props: Props, axis: Axis) -> bool:
    """Whether it shrinks only where the container ends, which any view in a line does."""
    start, end = props.ties.ends[axis]
    far = [end] * (props.align[axis] < 1) + [start] * (props.align[axis] > 0)
    is_open = all(tie is None or not isinstance(tie.target, int) for tie in far)
    return props.size(axis) == Flex() and is_open and not props.ties.chains[axis]


class Guesser:
    def __init__(self, tied: Node, boxes: Sequence[Box], rooms: Sequence[Room]) -> None:
        """`boxes` are the children's, in any state in which all show."""
        self._children, self._boxes, self._rooms = tied.children, boxes, rooms
        self._is_roomy = [room.may_be_spare for room in rooms]
        self._props = [child.at(ANY_SIZE) for child in tied.children]
        self._ends = [props.ties.ends for props in self._props]

    def guesses(self) -> Iterator[Node]:
        """The simplest first."""
        everyone = range(len(self._children))
        yield self._layered([[at] for at in everyone], Axis.Y)
        yield from (self._whole(everyone, first) for first in (Axis.Y, Axis.X))
        # A backdrop or a floating button lies across the lines of the rest.
        held = {tie.target for ends in self._ends for pair in ends for tie in pair if tie}

        def is_loose(at: int) -> bool:
            ties = (tie for pair in self._ends[at] for tie in pair if tie)
            return at not in held and not any(isinstance(tie.target, int) for tie in ties)

        under = [[at] for at in takewhile(is_loose, everyone)]
        over = [[at] for at in takewhile(is_loose, everyone[len(under) :][::-1])][::-1]
        if (under or over) and (rest := everyone[len(under) : len(everyone) - len(over)]):
            yield from (self._layered([*under, rest, *over], first) for first in (Axis.Y, Axis.X))

    def _whole(self, members: Members, first: Axis) -> Node:
        """A group of the members, cut along the first axis that has a gap."""
        for axis in (first, first.other):
            if len(bands := self._bands(members, axis)) > 1:
                return self._line(bands, axis)
        return self._layered([[at] for at in members], first)

    def _layered(self, layers: Sequence[Members], first: Axis) -> Node:
        nodes = [self._item(members, first) for members in layers]
        backdrops = [
            node
            for node in nodes
            if node.view is not None
            and node.at(ANY_SIZE).width == node.at(ANY_SIZE).height == Fill()
        ]
        takes_room = all(self._is_roomy) or len(backdrops) == len(nodes)
        return stack(nodes, () if takes_room else backdrops, STACK)

    def _bands(self, members: Members, axis: Axis) -> list[list[int]]:
        bands: list[list[int]] = []
        reached = 0
        for at in sorted(members, key=lambda at: self._boxes[at][axis::2]):
            start, end = self._boxes[at][axis::2]
            if not bands or start >= reached:
                bands.append([])
                reached = end
            bands[-1].append(at)
            reached = max(reached, end)
        return [sorted(band) for band in bands]

    def _line(self, bands: Sequence[Members], axis: Axis) -> Node:
        items = [self._item(band, axis.other) for band in bands]
        pulls = [item.at(ANY_SIZE).align[axis] for item in items]
        has_fill = any(isinstance(item.at(ANY_SIZE).size(axis), Fill) for item in items)
        chain = self._props[bands[0][0]].ties.chains[axis]
        justify: Justify = "start"
        if has_fill or not self._is_roomy[axis]:
            pass
        elif chain and len(chain.members) == len(bands):
            justify = JUSTIFIED.get(chain.bias, "start") if chain.style == "packed" else "between"
        elif set(pulls) == {1}:
            justify = "end"
        elif pulls == [0, 1]:
            justify = "between"
        elif any(pulls):
            at, pull = next((at, pull) for at, pull in enumerate(pulls) if pull)
            items[at : at + 1] = [*blank(axis, pull), items[at], *blank(axis, 1 - pull)]
        items = [with_props(item, item.at(ANY_SIZE).on(axis, align=0)) for item in items]
        return group(items, replace(BARE, arrange=LINES[axis], justify=justify))

    def _item(self, members: Members, first: Axis) -> Node:
        """One view or a group of them, with its size and alignment among the rest."""
        if len(members) == 1:
            return self._view(members[0])
        node = self._whole(members, first)
        props = node.at(ANY_SIZE)
        for axis in Axis:
            start, end = (self._is_held(members, axis, side) for side in (START, END))
            if start and end and self._is_roomy[axis]:
                props = props.on(axis, size=Fill())
            elif start and end and (chain := self._props[members[0]].ties.chains[axis]):
                props = props.on(axis, align=chain.bias)
            else:
                props = props.on(axis, align=int(end and not start))
        return with_props(node, props)

    def _is_held(self, members: Members, axis: Axis, side: int) -> bool:
        ties = (self._ends[at][axis][side] for at in members)
        return any(tie and tie.target not in members for tie in ties)

    def _view(self, at: int) -> Node:
        props = self._props[at]
        for axis in Axis:
            start, end = self._ends[at][axis]
            size = Fill() if props.size(axis) == Flex(0, 1) else props.size(axis)
            if gives_way_to_container(props, axis) or (
                size == Flex() and not self._rooms[axis].may_lack
            ):
                size = Hug()
            pull = props.align[axis] if start and end else int(bool(end))
            before, after = (
                (own or ZERO) + self._reach(at, axis, side)
                for side, own in enumerate(props.margin[axis::2])
            )
            pull = 0 if isinstance(size, Fill) else pull
            props = props.on(axis, size=size, margin=(before, after), align=pull)
        return with_props(self._children[at], replace(props, ties=NO_TIES))

    def _reach(self, at: int, axis: Axis, side: int) -> Length:
        """The margins of a tie, and of those that it is lined up with in turn."""
        total, passed = ZERO, {at}
        tie: Tie | None = self._ends[at][axis][side]
        while tie:
            total, target = tie.margin + total, tie.target
            if isinstance(target, Guideline) and target.at == side:
                return target.inset + total
            if not isinstance(target, int) or tie.side != side or target in passed:
                break
            passed.add(target)
            tie = self._ends[target][axis][side]
        return total
