"""The containers that do more than place their children."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from layout.android.nodes import MATCH, WRAP, Mode, ViewNode
from layout.android.read.library import Kind
from layout.android.solve.linear import weight_of
from layout.write.compose.kotlin import Call, named, slot
from layout.write.compose.lengths import FILL, INTRINSIC, SCROLL, arrangement, joined
from layout.write.compose.views import places
from layout.write.compose.views.anchored import anchored
from layout.write.compose.views.places import ChildPlace, Modes, Writer
from layout.write.compose.views.source import ViewAttributes
from layout.write.compose.views.widgets import Widgets, border

_WRAPPING = re.compile("ChipGroup|Flexbox|FlowLayout|GridLayout")
_BAR_DP = 56


def container(source: ViewAttributes, modes: Modes, writer: Writer, widgets: Widgets) -> Call:
    node = source.node
    if node.tag.endswith("Toolbar") and source.has("navigationIcon", "title", "menu"):
        return toolbar(source, writer, widgets)
    if node.tag.endswith("Toolbar"):
        source.take("contentInsetStart")
        call = places.frame(node, modes, writer)
        call.placing += [f"heightIn(min = {node.min[1]}.dp)"] * (node.size[1] < 0)
        call.own += source.padding
        return call
    special: dict[str, Callable[[ViewAttributes, Modes, Writer], Call | None]] = {
        "CardView": _card,
        "DrawerLayout": _drawer,
        "SwipeRefreshLayout": _refreshed,
        "CoordinatorLayout": _coordinated,
    }
    write = next((each for ending, each in special.items() if ending in node.tag), None)
    if (not node.exact and not _WRAPPING.search(node.tag)) or re.search(
        "TableLayout|View(Flipper|Switcher|Animator)|Collapsing|GridLayout", node.tag
    ):
        source.lose(f"what {node.tag} does, beyond placing its children")
    call = (write and write(source, modes, writer)) or _placing(source, modes, writer)
    if call.name != "Card":
        call.own += source.padding
    if node.tag == "RadioGroup":
        call.own.append("selectableGroup()")
    return call


def _placing(source: ViewAttributes, modes: Modes, writer: Writer) -> Call:
    node = source.node
    if _WRAPPING.search(node.tag):
        return _wrapped(source, modes, writer)
    if node.kind == Kind.SCROLL:
        return _scrolled(source, modes, writer)
    if node.kind == Kind.LINEAR:
        return places.linear(node, modes, writer)
    if node.has_anchors or node.kind == Kind.RELATIVE:
        return anchored(node, modes, writer)
    return places.frame(node, modes, writer)


def _scrolled(source: ViewAttributes, modes: Modes, writer: Writer) -> Call:
    node, axis = source.node, int(source.node.vertical)
    # Compose throws if a scroller has endless room, in which it could not scroll anyway.
    call = Call("Box", own=[SCROLL[axis]] * (modes[axis] != Mode.ANY))
    fills = source.take("fillViewport") == "true" and modes[axis] == Mode.EXACTLY
    for child in node.children[:1]:
        place, offered = ChildPlace.of(writer.source(child), child.layout_gravity), list(modes)
        place.size[axis], offered[axis] = WRAP, Mode.ANY
        placing, inner = place.placing(offered)
        if fills and (child.size[1 - axis] == MATCH or modes[1 - axis] != Mode.EXACTLY):
            call.arguments["propagateMinConstraints"] = "true"
            shares = child.kind == Kind.LINEAR and any(map(weight_of, child.children))
            if shares and places.has_intrinsics(child):
                placing.append(INTRINSIC[axis].replace("Min", "Max"))
                inner = (inner[0], Mode.EXACTLY) if axis else (Mode.EXACTLY, inner[1])
        call.children.append(writer.shown(child, inner, placing))
    return call


def _wrapped(source: ViewAttributes, modes: Modes, writer: Writer) -> Call:
    node, call = source.node, Call("FlowRow")
    if node.tag == "ChipGroup":
        call.arguments["horizontalArrangement"] = arrangement(0, 0, "8.dp")
    if source.take("columnCount"):
        call.arguments["maxItemsInEachRow"] = str(max(1, int(node.number("columnCount"))))
    source.take("flexWrap")
    for child in node.children:
        placing, inner = ChildPlace.of(writer.source(child), (0, 0)).placing((modes[0], Mode.ANY))
        call.children.append(writer.shown(child, inner, placing))
    return call


def _card(source: ViewAttributes, modes: Modes, writer: Writer) -> Call:
    arguments, content = {}, places.frame(source.node, modes, writer)
    if source.has("cardCornerRadius"):
        arguments["shape"] = f"RoundedCornerShape({source.length('cardCornerRadius')})"
    if ink := source.colour("cardBackgroundColor"):
        arguments["colors"] = f"CardDefaults.cardColors(containerColor = {ink})"
    if source.has("cardElevation"):
        arguments["elevation"] = f"CardDefaults.cardElevation({source.length('cardElevation')})"
    arguments["border"] = border(source)
    is_needed = len(source.node.children) > 1 or any(source.node.children[0].layout_gravity)
    if not (is_needed or source.padding):
        return Call("Card", arguments, children=content.children)
    content.placing[:0] = joined([FILL[axis] for axis in (0, 1) if modes[axis] == Mode.EXACTLY])
    content.own += source.padding
    return Call("Card", arguments, children=[content])


def _drawer(source: ViewAttributes, modes: Modes, writer: Writer) -> Call | None:
    node = source.node
    drawer = next((child for child in node.children if child.layout_gravity[0] is not None), None)
    if drawer is None or len(node.children) < 2:
        return None
    rest = replace(node, children=[child for child in node.children if child is not drawer])
    content = places.frame(rest, modes, writer).children
    closed = "rememberDrawerState(DrawerValue.Closed)"
    state = source.function.parameter("drawer state", "DrawerState", default=closed)
    placing, inner = ChildPlace.of(writer.source(drawer), (0, 0)).placing(modes)
    if drawer.layout_gravity[0]:
        source.lose("its drawer opens from the start, and not from the end")
    arguments = {"drawerContent": slot(writer.shown(drawer, inner, placing)), "modifier": ""}
    if len(rest.children) > 1 or any(rest.children[0].layout_gravity):
        content = [Call("Box", placing=["fillMaxSize()"], children=content)]
    return Call("ModalNavigationDrawer", arguments | {"drawerState": state}, children=content)


def _refreshed(source: ViewAttributes, modes: Modes, writer: Writer) -> Call:
    call = places.frame(source.node, modes, writer)
    state = source.parameter("is refreshing", "Boolean", source.take("refreshing"), default="false")
    refresh = source.function.callback("refresh")
    source.take("onRefreshListener")
    arguments = {"isRefreshing": state, "onRefresh": refresh, "modifier": ""}
    return replace(call, name="PullToRefreshBox", arguments=arguments)


def _coordinated(source: ViewAttributes, modes: Modes, writer: Writer) -> Call | None:
    """The view that scrolls lies below the app bar, and the others over both."""
    node = source.node
    bar = next((child for child in node.children if child.tag == "AppBarLayout"), None)
    below = [
        c for c in node.children if "scrolling" in c.attributes.get("layout_behavior", "").lower()
    ]
    if not bar or not below:
        return None
    for child in below:
        writer.source(child).take("layout_behavior")
    placing, inner = ChildPlace.of(writer.source(bar), (0, 0)).placing(modes)
    content = places.frame(replace(node, children=below), modes, writer)
    is_plain = len(below) == 1 and not any(below[0].layout_gravity)
    if not is_plain:
        content.placing[:0] = ["fillMaxSize()"]
    parts = [writer.shown(bar, inner, placing), *(content.children if is_plain else [content])]
    if not (others := [child for child in node.children if child not in (bar, *below)]):
        return Call("Column", children=parts)
    call = places.frame(replace(node, children=others), modes, writer)
    call.children.insert(0, Call("Column", children=parts))
    return call


def toolbar(source: ViewAttributes, writer: Writer, widgets: Widgets) -> Call:
    node = source.node
    if node.children:
        tall = Mode.EXACTLY if node.size[1] >= 0 else Mode.AT_MOST
        title = places.frame(node, (Mode.EXACTLY, tall), writer)
    else:
        text = source.text("title") or source.parameter("title", "String", sample='"Title"')
        title = Call("Text", {"text": text, "color": source.colour("titleTextColor")})
    arguments = {"title": slot(title), "modifier": ""}
    if source.has("navigationIcon"):
        icon = Call("Icon", {"painter": widgets.painter(source, "navigationIcon")})
        icon.arguments["contentDescription"] = source.text("navigationContentDescription") or "null"
        button = Call(
            "IconButton", {"onClick": source.function.callback("navigate")}, children=[icon]
        )
        arguments["navigationIcon"] = slot(button)
    else:
        arguments["navigationIcon"] = source.function.parameter(
            "navigation icon", "@Composable () -> Unit", default="{}"
        )
    arguments["actions"] = source.function.parameter(
        "actions", "@Composable RowScope.() -> Unit", default="{}"
    )
    arguments["expandedHeight"] = (
        source.length("layout_height") if node.size[1] > 0 else f"{_BAR_DP}.dp"
    )
    if colours := named({"containerColor": source.colour("background")}):
        arguments["colors"] = f"TopAppBarDefaults.topAppBarColors({colours[0]})"
    return Call("TopAppBar", arguments)


def scrolls(node: ViewNode, axis: int) -> bool:
    """Whether anything in it may scroll along the axis."""
    return any(
        (each.kind == Kind.SCROLL and each.vertical == bool(axis)) or each.kind == Kind.LIST
        for each in node.walk()
    )
