"""RecyclerViews, ListViews and pagers as lazy lists."""

from __future__ import annotations

from typing import NamedTuple

from layout.android.lift.places import Modes
from layout.android.nodes import Mode, ViewNode
from layout.write.compose.functions import instance
from layout.write.compose.items import Item
from layout.write.compose.kotlin import Call, block, statement
from layout.write.compose.lengths import side_arguments
from layout.write.compose.material import each_item
from layout.write.compose.views.source import ViewAttributes

_PREVIEWED_ROWS = 3


class Row(NamedTuple):
    """The layout that `tools:listitem` names."""

    item: Item
    needs_bounds: bool
    """Whether it has to be given the list's own length."""


def is_list(node: ViewNode) -> bool:
    return node.tag.endswith(("RecyclerView", "ListView", "GridView")) and node.exact


def lazy_list(source: ViewAttributes, modes: Modes, row: Row | None) -> Call:
    node = source.node
    manager = source.take("layoutManager") or source.sample("layoutManager")
    axis = int((source.take("orientation") or source.sample("orientation")) != "horizontal")
    source.take("spanCount", "numColumns")
    count = int(node.number("spanCount", node.number("numColumns", 2)))
    is_grid = "Grid" in manager or node.tag == "GridView"
    if manager and not is_grid and "LinearLayoutManager" not in manager:
        source.lose(f'layoutManager="{manager}"')
    # A lazy list throws if it has endless room, as it has within another that scrolls.
    if not (is_lazy := modes[axis] != Mode.ANY):
        name = "FlowRow" if is_grid else ("Row", "Column")[axis]
        call, scope = Call(name, own=source.padding), "@Composable ()"
    else:
        call, scope = Call(("LazyRow", "LazyColumn")[axis]), "LazyListScope.()"
        if is_grid:
            cells = {("rows", "columns")[axis]: f"GridCells.Fixed({max(1, count)})", "modifier": ""}
            call = Call(f"Lazy{('Horizontal', 'Vertical')[axis]}Grid", cells)
            scope = "LazyGridScope.()"
        if source.take("clipToPadding") == "false" and source.padding:
            call.arguments["contentPadding"] = f"PaddingValues({side_arguments(source.paddings)})"
        else:
            call.own = source.padding
        call.arguments["reverseLayout"] = source.flag("reverseLayout", default=False)
    if row is None or (row.needs_bounds and (is_grid or not is_lazy)):
        content = source.function.parameter(
            f"{source.words} items", f"{scope} -> Unit", sample="{}"
        )
        call.children = [statement(f"{content}()")]
        return call
    sample = instance(row.item.type, {each.name: each.sample for each in row.item.fields})
    shown = source.sample("itemCount")
    sample = f"List({int(shown[:2]) if shown.isdecimal() else _PREVIEWED_ROWS}) {block([sample])}"
    items = source.parameter(f"{source.words} items", f"List<{row.item.type}>", sample=sample)
    item = row.item.call(source.function)
    item.placing = [f"fillParentMax{('Width', 'Height')[axis]}()"] * row.needs_bounds
    call.children = [each_item(items, item, is_lazy=is_lazy)]
    return call


def pager(source: ViewAttributes) -> Call:
    words = source.words
    state = source.function.parameter(
        f"{words} state", "PagerState", sample="rememberPagerState { 1 }"
    )
    page = source.function.parameter(f"{words} page", "@Composable (Int) -> Unit", sample="{}")
    name = "VerticalPager" if source.node.vertical else "HorizontalPager"
    arguments = {"state": state, "modifier": ""}
    return Call(name, arguments, own=source.padding, children=[statement(f"{page}(it)")])
