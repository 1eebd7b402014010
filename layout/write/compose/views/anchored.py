"""Tied views as a Box, a Column or a Row where one says the same, and else as ConstraintLayout."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from layout.android.nodes import MATCH, WRAP, Mode, ViewNode
from layout.android.read.inflate import referenced
from layout.android.read.library import Kind
from layout.android.solve.constraint import ratio_of
from layout.write.compose.kotlin import INDENT, Call, block, listed, named, number, statement
from layout.write.compose.lengths import FILL, NOTHING, WAYS, joined
from layout.write.compose.views.places import (
    DIMENSIONS,
    ChildPlace,
    Modes,
    Writer,
    has_intrinsics,
    line,
    stack,
)
from layout.write.compose.views.ties import (
    EDGES,
    Chain,
    Tie,
    Tied,
    of_constraints,
    of_rules,
    takes_all_room,
)

_REFS_IN_A_LINE = 4
_BARRIERS = {"left": "Start", "right": "End"}
_STYLES = {"spread_inside": "ChainStyle.SpreadInside", "packed": "ChainStyle.Packed"}


def anchored(node: ViewNode, modes: Modes, writer: Writer) -> Call:
    is_relative, fills = node.kind == Kind.RELATIVE, []
    for axis in (axis for axis in (0, 1) if is_relative and modes[axis] == Mode.AT_MOST):
        if takes_all_room(node, axis):
            modes = (modes[0], Mode.EXACTLY) if axis else (Mode.EXACTLY, modes[1])
            fills.append(FILL[axis])
    views = of_rules(node, modes, writer) if is_relative else of_constraints(node, writer)
    for helper in (child for child in node.children if child.kind == Kind.HELPER):
        if helper.tag != "Group":
            writer.source(node).lose(f"its {helper.tag}, and the places that this gives")
    call = _plain(node, views, modes, writer) or _Constraints(node, views, modes, writer).call()
    call.placing[:0] = joined(fills)
    return call


def _plain(node: ViewNode, views: Sequence[Tied], modes: Modes, writer: Writer) -> Call | None:
    if any(view.level or view.hub or _has_rules_of_size(view.node) for view in views):
        return None
    places = [
        ChildPlace(v.source, list(v.size), list(v.padding), [0, 0], 0, v.shifts) for v in views
    ]
    pairs = list(zip(views, places, strict=True))
    alone = [all(_is_alone(view, axis) for view in views) for axis in (0, 1)]
    for axis in (axis for axis in (0, 1) if alone[axis]):
        for view, place in pairs:
            start, end = view.ties[axis]
            place.pulls[axis] = view.biases[axis] if start and end else int(bool(end))
            for side, tie in enumerate(view.ties[axis]):
                if tie:
                    guide = tie.target and _fixed_guide(tie.target, side)
                    inset = (
                        writer.source(tie.target).length(guide) if tie.target and guide else NOTHING
                    )
                    at = axis + 2 * side
                    place.margins[at] = _sum(inset, tie.margin, place.margins[at])
    if all(alone):
        return stack(node, places, modes, writer)
    axis = alone.index(False)
    if not alone[1 - axis] or (lead := _in_line(pairs, axis, modes[axis])) is None:
        return None
    return line(node, places, axis, lead, modes, writer)


def _in_line(pairs: Sequence[tuple[Tied, ChildPlace]], axis: int, mode: Mode) -> float | None:
    """If each view follows the one before, give them their margins, and return their gravity."""
    before, chain = None, pairs[0][0].chains[axis]
    for view, place in pairs:
        start, end = view.ties[axis]
        is_last = view is pairs[-1][0]
        if view.shrinks[axis] and end == Tie(None, 1) and not view.biases[axis] and not chain:
            end = None  # A line gives each view only the room that is left.
        if not start or start[:2] != (before, int(bool(before))) or start.gone_margin:
            return None
        if view.chains[axis] != chain or (end and is_last and end[:2] != (None, 1)):
            return None
        if end and not (chain or is_last):
            return None
        if view.size[axis] == MATCH:
            place.weight = view.node.number(f"layout_constraint{WAYS[axis].title()}_weight", 1)
        elif view.shrinks[axis] and end and not is_last:
            return None
        for at, tie in ((axis, start), (axis + 2, end)):
            place.margins[at] = _sum(tie.margin if tie else NOTHING, place.margins[at])
        before = view.node
    last, has_weights = pairs[-1][0], any(place.weight for _, place in pairs)
    if has_weights or mode != Mode.EXACTLY:
        return 0
    if chain:
        return chain.bias if chain.style == "packed" and chain.bias in (0, 0.5, 1) else None
    return None if last.ties[axis][1] and last.biases[axis] else 0


def _has_rules_of_size(node: ViewNode) -> bool:
    stated = ("layout_constraintWidth_", "layout_constraintHeight_")
    return bool(ratio_of(node)) or any(name.startswith(stated) for name in node.attributes)


def _is_alone(view: Tied, axis: int) -> bool:
    """Whether only the container's edges hold it."""
    return all(
        not tie or (_fixed_guide(tie.target, side) if tie.target else tie.side == side)
        for side, tie in enumerate(view.ties[axis])
    )


def _fixed_guide(node: ViewNode, side: int) -> str | None:
    name = f"layout_constraintGuide_{('begin', 'end')[side]}"
    is_fixed = (
        node.kind == Kind.GUIDELINE and "layout_constraintGuide_percent" not in node.attributes
    )
    return name if is_fixed and name in node.lengths else None


def _sum(*lengths: str) -> str:
    return " + ".join(each for each in lengths if each != NOTHING) or NOTHING


class _Constraints:
    def __init__(self, node: ViewNode, views: Sequence[Tied], modes: Modes, writer: Writer) -> None:
        self._views = {view.node: view for view in views}
        self._node, self._modes, self._writer = node, modes, writer
        self._new_name = writer.source(node).function.new_name
        self._refs = {view.node: self._new_name(f"{view.source.words} ref") for view in views}
        self._declared: list[str] = []

    def call(self) -> Call:
        refs = list(self._refs.values())
        for at in range(0, len(refs), _REFS_IN_A_LINE):
            names = ", ".join(group := refs[at : at + _REFS_IN_A_LINE])
            self._declared.append(
                f"val ({names}) = createRefs()" if group[1:] else f"val {names} = createRef()"
            )
        for axis in (0, 1):
            for chain in dict.fromkeys(view.chains[axis] for view in self._views.values()):
                if chain and all(member in self._views for member in chain.members):
                    self._declare_chain(chain, axis)
        children = list(map(self._child, self._views.values()))
        return Call("ConstraintLayout", children=[*map(statement, self._declared), *children])

    def _child(self, view: Tied) -> Call:
        rules = [rule for axis in (0, 1) for rule in self._links(view, axis)]
        if rules == [f"center{way.title()}lyTo(parent)" for way in WAYS]:
            rules = ["centerTo(parent)"]
        sizes, modes = [], []
        for axis, name in enumerate(DIMENSIONS):
            dimension, mode = self._dimension(view, axis)
            rules += [f"{name} = {dimension}"] * bool(dimension)
            if view.size[axis] >= 0:
                sizes.append(f"{name}({view.source.length(f'layout_{name}')})")
            elif view.node.kind == Kind.PLAIN and not dimension and mode == Mode.AT_MOST:
                sizes.append(FILL[axis])
            modes.append(mode)
        if condition := self._writer.condition(view.node):
            rules.append(f"visibility = if ({condition}) Visibility.Visible else Visibility.Gone")
        placing = [
            f"constrainAs({self._refs[view.node]}) {block(rules)}",
            *ChildPlace(view.source, view.size, view.padding, [0, 0], 0, view.shifts).outside(),
            *joined(sizes),
        ]
        return self._writer.view(view.node, (modes[0], modes[1]), placing)

    def _dimension(self, view: Tied, axis: int) -> tuple[str, Mode]:
        node, prefix = view.node, f"layout_constraint{DIMENSIONS[axis].title()}_"
        loose = min(self._modes[axis], Mode.AT_MOST)
        if view.size[axis] >= 0:
            return "", Mode.EXACTLY
        if node.size[axis] == 0 and (ratio := ratio_of(node)):
            tied = [all(ties) or f"layout_constraint{n.title()}_percent" in node.attributes
                    for ties, n in zip(view.ties, DIMENSIONS, strict=True)]  # fmt: skip
            if (int(bool(tied[0])) if ratio[1] is None else ratio[1]) == axis:
                return f'Dimension.ratio("{number(ratio[0], 4)}:1")', Mode.EXACTLY
        if node.size[axis] == 0 and f"{prefix}percent" in node.attributes:
            return f"Dimension.percent({number(node.number(f'{prefix}percent'), 4)}f)", Mode.EXACTLY
        wraps = node.attributes.get(f"{prefix}default") == "wrap"
        if view.size[axis] == MATCH and not wraps:
            dimension, mode = "Dimension.fillToConstraints", Mode.EXACTLY
            # Its contents may be what gives the RelativeLayout its height.
            is_wrapped = self._node.kind == Kind.RELATIVE and self._node.size[1] == WRAP
            if axis and is_wrapped and (node.children or node.text) and has_intrinsics(node):
                return f"{dimension}.atLeastWrapContent", mode
        elif view.shrinks[axis] or wraps:
            dimension, mode = "Dimension.preferredWrapContent", loose
        else:
            return "", loose
        for limit, word in (("min", "Least"), ("max", "Most")):
            if (known := node.lengths.get(prefix + limit, 0)) == WRAP:
                dimension += f".at{word}WrapContent"
            elif known > 0:
                dimension += f".at{word}({view.source.length(prefix + limit)})"
        return dimension, mode

    def _links(self, view: Tied, axis: int) -> Iterator[str]:
        start, end = ties = view.ties[axis]
        if view.hub in self._views:
            angle = number(view.node.number("layout_constraintCircleAngle"))
            radius = view.source.length("layout_constraintCircleRadius")
            yield from [f"circular({self._refs[view.hub]}, {angle}f, {radius})"] * (not axis)
        elif axis and view.level and view.level[0] in self._views:
            yield f"baseline.linkTo({self._refs[view.level[0]]}.{view.level[1]})"
        elif (chain := view.chains[axis]) and all(each in self._views for each in chain.members):
            return
        elif start and end and _is_centring(start, end) and start.target in (None, *self._views):
            bias = f", bias = {number(view.biases[axis], 4)}f" * (view.biases[axis] != 0.5)
            target = self._refs[start.target] if start.target else "parent"
            yield f"center{WAYS[axis].title()}lyTo({target}{bias})"
        else:
            yield from (self._link(axis, side, tie) for side, tie in enumerate(ties) if tie)
            if start and end and view.biases[axis] != 0.5:
                yield f"{WAYS[axis]}Bias = {number(view.biases[axis], 4)}f"

    def _link(self, axis: int, side: int, tie: Tie) -> str:
        # Compose leaves no margin to a gone view unless it is told to, and Android all of it.
        may_go = tie.target in self._views and tie.target and self._writer.condition(tie.target)
        gone = tie.gone_margin or (tie.margin if may_go else NOTHING)
        margins = [tie.margin] * (tie.margin != NOTHING) + [f"goneMargin = {gone}"] * (
            gone != NOTHING
        )
        return f"{EDGES[axis][side]}.linkTo({', '.join([self._anchor(axis, tie), *margins])})"

    def _anchor(self, axis: int, tie: Tie) -> str:
        target = tie.target
        if target in self._views:
            return f"{self._refs[target]}.{EDGES[axis][tie.side]}"
        if target is None or _axis_of(target) != axis:
            return f"parent.{EDGES[axis][tie.side * (target is None)]}"
        if target not in self._refs:
            self._refs[target] = name = self._new_name(self._writer.source(target).words)
            self._declared.append(f"val {name} = {self._helper(target, axis)}")
        return self._refs[target]

    def _helper(self, node: ViewNode, axis: int) -> str:
        source, prefix = self._writer.source(node), "layout_constraintGuide_"
        if node.kind == Kind.BARRIER:
            side = node.attributes.get("barrierDirection", "left")
            members = [self._refs[each] for each in self._views if each.id in referenced(node)]
            if "barrierMargin" in node.lengths:
                members.append(f"margin = {source.length('barrierMargin')}")
            return listed(f"create{_BARRIERS.get(side, side.title())}Barrier", members)
        side_at, amount = 0, f"{number(node.number(f'{prefix}percent'), 4)}f"
        if f"{prefix}percent" not in node.attributes:
            side_at = int(f"{prefix}begin" not in node.lengths)
            amount = source.length(prefix + ("begin", "end")[side_at])
        return f"createGuidelineFrom{EDGES[axis][side_at].title()}({amount})"

    def _declare_chain(self, chain: Chain, axis: int) -> None:
        way, members = WAYS[axis].title(), []
        for member in chain.members:
            view, stated = self._views[member], dict[str, str]()
            for side, tie in enumerate(view.ties[axis]):
                if tie and member is not chain.members[-side]:
                    gone = tie.gone_margin or tie.margin * bool(
                        tie.target and self._writer.condition(tie.target)
                    )
                    stated |= {
                        f"{EDGES[axis][side]}Margin": tie.margin,
                        f"{EDGES[axis][side]}GoneMargin": gone,
                    }
            if weight := member.number(f"layout_constraint{way}_weight"):
                stated["weight"] = f"{number(weight, 3)}f"
            given = named({name: value for name, value in stated.items() if value != NOTHING})
            members.append(
                self._refs[member] + f".with{way}ChainParams({', '.join(given)})" * bool(given)
            )
        if style := _STYLES.get(chain.style):
            is_biased = chain.style == "packed" and chain.bias != 0.5
            members.append(f"chainStyle = {style}" + f"({number(chain.bias, 4)}f)" * is_biased)
        created = listed(f"create{way}Chain", members)
        ends = [self._views[chain.members[-side]].ties[axis][side] for side in (0, 1)]
        links = [
            self._link(axis, side, tie)
            for side, tie in enumerate(ends)
            if tie and tie != Tie(None, side)
        ]
        if links:
            name = self._new_name("chain")
            inside = "\n".join(INDENT + link for link in links)
            created = f"val {name} = {created}\nconstrain({name}) {{\n{inside}\n}}"
        self._declared.append(created)


def _is_centring(start: Tie, end: Tie) -> bool:
    return start == Tie(start.target, 0) and end == Tie(start.target, 1)


def _axis_of(helper: ViewNode) -> int | None:
    """That on which a guideline or a barrier marks a place."""
    if helper.kind == Kind.GUIDELINE:
        return int(not helper.vertical)
    side = helper.attributes.get("barrierDirection", "left")
    sides = {"left": 0, "right": 0, "start": 0, "end": 0, "top": 1, "bottom": 1}
    return sides.get(side) if helper.kind == Kind.BARRIER else None
