"""RecyclerViews, ListViews and pagers as lazy lists."""

from __future__ import annotations

import re
from typing import NamedTuple

from layout.android.nodes import Mode, Node
from layout.write.compose.functions import Function, Parameter, declaration, instance
from layout.write.compose.kotlin import Call, block, statement
from layout.write.compose.lengths import side_arguments
from layout.write.compose.material import each_item
from layout.write.compose.views.places import Modes
from layout.write.compose.views.source import Source

_PREVIEWED_ROWS = 3


class Row(NamedTuple):
    """The composable of the layout that `tools:listitem` names."""

    function: Function
    needs_bounds: bool
    """Whether it has to be given the list's own length."""

    @property
    def type(self) -> str:
        return f"{self.function.name}Data"

    @property
    def fields(self) -> list[Parameter]:
        # A default that reads a resource can't be one of a class.
        return [
            each._replace(default="", sample=each.sample or each.default)
            if re.search(r"Resource\(|remember|MaterialTheme", each.default)
            else each
            for each in self.function.parameters
            if not _is_event(each)
        ]

    def declaration(self) -> str:
        fields = [each._replace(remark="") for each in self.fields]
        return (
            declaration(f"data class {self.type}", fields, "val ")
            if fields
            else f"class {self.type}"
        )


def is_list(node: Node) -> bool:
    return node.tag.endswith(("RecyclerView", "ListView", "GridView")) and node.exact


def lazy_list(source: Source, modes: Modes, row: Row | None) -> Call:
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
    sample = instance(row.type, {each.name: each.sample for each in row.fields})
    shown = source.sample("itemCount")
    sample = f"List({int(shown[:2]) if shown.isdecimal() else _PREVIEWED_ROWS}) {block([sample])}"
    items = source.parameter(f"{source.words} items", f"List<{row.type}>", sample=sample)
    given = {each.name: f"item.{each.name}" for each in row.fields}
    for event in filter(_is_event, row.function.parameters):
        value = event.type[1:].partition(")")[0]
        type = ", ".join(filter(None, [row.type, value]))
        callback = source.function.callback(f"item {event.name[2:]}", type)
        given[event.name] = f"{{ {callback}(item{', it' * bool(value)}) }}"
    item = row.function.call(given)
    item.placing = [f"fillParentMax{('Width', 'Height')[axis]}()"] * row.needs_bounds
    call.children = [each_item(items, item, is_lazy=is_lazy)]
    return call


def pager(source: Source) -> Call:
    words = source.words
    state = source.function.parameter(
        f"{words} state", "PagerState", sample="rememberPagerState { 1 }"
    )
    page = source.function.parameter(f"{words} page", "@Composable (Int) -> Unit", sample="{}")
    name = "VerticalPager" if source.node.vertical else "HorizontalPager"
    arguments = {"state": state, "modifier": ""}
    return Call(name, arguments, own=source.padding, children=[statement(f"{page}(it)")])


def _is_event(parameter: Parameter) -> bool:
    return bool(re.match("on[A-Z]", parameter.name)) and parameter.type.endswith("-> Unit")
