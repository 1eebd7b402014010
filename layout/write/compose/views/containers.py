"""The containers that do more than place their children."""

from __future__ import annotations

import re
from dataclasses import replace

from layout.android.lift.frames import drawer_of
from layout.android.lift.lengths import padding_prefix
from layout.android.lift.places import Modes, Views
from layout.android.nodes import Mode
from layout.base.geometry import Axis
from layout.write.compose.kotlin import Call, named, slot
from layout.write.compose.lengths import FILL, joined
from layout.write.compose.views.source import ViewAttributes
from layout.write.compose.views.widgets import Widgets, border


def container(source: ViewAttributes, content: Call, views: Views, widgets: Widgets) -> Call:
    """`content` has the view's children in their places."""
    node = source.node
    source.take_sides(padding_prefix(node))
    if node.tag.endswith("Toolbar") and source.has("navigationIcon", "title", "menu"):
        return toolbar(source, widgets, replace(content, own=[]))
    if node.tag.endswith("Toolbar"):
        source.take("contentInsetStart")
    if "CardView" in node.tag:
        return _card(source, content, views.modes[node])
    if drawer_of(node):
        return _drawer(source, content, views)
    if "SwipeRefreshLayout" in node.tag and content.name == "Box":
        return _refreshed(source, content)
    if content.name == "FlowRow" and source.take("columnCount"):
        content.arguments["maxItemsInEachRow"] = str(max(1, int(node.number("columnCount"))))
    content.own += ["selectableGroup()"] * (node.tag == "RadioGroup")
    return content


def _unboxed(content: Call, filling: list[str]) -> list[Call]:
    """Its one child, if that needs no Box. `filling` makes a Box as large as what holds it."""
    child = content.children[0]
    placed = child.children[0] if child.is_statement and child.children else child
    is_scoped = any(re.match(r"align\(|matchParentSize", each) for each in placed.placing)
    if content.name == "Box" and len(content.children) == 1 and not (is_scoped or content.own):
        return content.children
    return [replace(content, placing=filling)]


def _card(source: ViewAttributes, content: Call, modes: Modes) -> Call:
    arguments = {}
    if source.has("cardCornerRadius"):
        arguments["shape"] = f"RoundedCornerShape({source.length('cardCornerRadius')})"
    if ink := source.colour("cardBackgroundColor"):
        arguments["colors"] = f"CardDefaults.cardColors(containerColor = {ink})"
    if source.has("cardElevation"):
        arguments["elevation"] = f"CardDefaults.cardElevation({source.length('cardElevation')})"
    arguments["border"] = border(source)
    filling = joined([FILL[axis] for axis in (0, 1) if modes[axis] == Mode.EXACTLY])
    # A Card does not hand on its least size.
    for axis in (axis for axis in Axis if modes[axis] != Mode.EXACTLY and source.node.min[axis]):
        least = source.length(f"min{axis.dimension.title()}")
        filling.append(f"{axis.dimension}In(min = {least})")
    return Call("Card", arguments, children=_unboxed(content, filling))


def _drawer(source: ViewAttributes, content: Call, views: Views) -> Call:
    drawer = drawer_of(source.node)
    assert drawer
    sliding = next(
        child
        for child in content.children
        if any(c.node and c.view is not None and views.of(c.node) is drawer for c in child.walk())
    )
    content.children.remove(sliding)
    closed = "rememberDrawerState(DrawerValue.Closed)"
    state = source.function.parameter("drawer state", "DrawerState", default=closed)
    if drawer.layout_gravity[0]:
        source.lose("its drawer opens from the start, and not from the end")
    arguments = {"drawerContent": slot(sliding), "modifier": "", "drawerState": state}
    return Call("ModalNavigationDrawer", arguments, children=_unboxed(content, ["fillMaxSize()"]))


def _refreshed(source: ViewAttributes, content: Call) -> Call:
    state = source.parameter("is refreshing", "Boolean", source.take("refreshing"), default="false")
    refresh = source.function.callback("refresh")
    source.take("onRefreshListener")
    arguments = {"isRefreshing": state, "onRefresh": refresh, "modifier": ""}
    return replace(content, name="PullToRefreshBox", arguments=arguments)


def toolbar(source: ViewAttributes, widgets: Widgets, title: Call | None = None) -> Call:
    node = source.node
    if title is None:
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
        source.length("layout_height") if node.size[1] > 0 else f"{node.min[1]}.dp"
    )
    if colours := named({"containerColor": source.colour("background")}):
        arguments["colors"] = f"TopAppBarDefaults.topAppBarColors({colours[0]})"
    return Call("TopAppBar", arguments)
