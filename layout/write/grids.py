"""A grid as a column of rows, for the formats whose grids can't sit in a page that scrolls."""

from __future__ import annotations

import math
from dataclasses import replace

from layout.base.geometry import Axis, Size
from layout.tree.nodes import ANY_SIZE, Arrange, Fill, Hug, Node, Props


def as_rows(grid: Node, band: Size) -> tuple[tuple[Node, ...], Props]:
    """The rows, and the properties of the column that holds them."""
    props, rows = grid.at(band), []
    count, items = props.columns, grid.items(band)
    line = Props(arrange=Arrange.ROW, gap=props.gap)
    # In a bare column, an item that fills its line's height would share out the column's.
    has_lines = count > 1 or any(isinstance(item.at(band).height, Fill) for item in items)
    for first in range(0, len(items) if has_lines else 0, count):
        cells = [_cell(child, child.at(band)) for child in items[first : first + count]]
        cells += [Node(role="blank") for _ in range(count - len(cells))]
        rows.append(Node(role="line", children=tuple(cells), props=((ANY_SIZE, line),)))
    column = replace(props, arrange=Arrange.COLUMN, columns=1)
    if len(rows) == 1:
        return rows[0].children, replace(column, arrange=Arrange.ROW)
    return tuple(rows) or items, column


def _cell(item: Node, props: Props) -> Node:
    if props.width == Fill(1, 0, math.inf) and not any(props.margin[::2]):
        return item
    height = Fill() if isinstance(props.height, Fill) else Hug()
    own = Props().on(Axis.Y, size=height, align=props.align[1])
    return Node(role="track", children=(item,), props=((ANY_SIZE, own),))
