"""TableLayout: a column of rows, whose cells are as wide as the widest above or below them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from layout.android.nodes import MATCH, UNBOUNDED, Measure, Measured, Mode, Spec, ViewNode
from layout.android.solve import linear


def measure(node: ViewNode, specs: tuple[Spec, Spec], measure: Measure) -> Measured:
    widths = _column_widths(node, specs[0], measure)

    def measure_row(row: ViewNode, across: Spec, down: Spec) -> Measured:
        if row.tag != "TableRow":
            return measure(row, across, down)
        cells, reached = {}, 0
        for cell, columns in _cells(row):
            skipped = sum(widths[at] for at in range(reached, columns.start))
            room, reached = sum(widths[at] for at in columns), columns.stop
            cells[_fitted(cell, room, skipped, measure)] = cell
        view = linear.measure(replace(row, children=list(cells)), (across, down), measure)
        placed = tuple((x, y, each._replace(node=cells[each.node])) for x, y, each in view.children)
        return view._replace(node=row, children=placed)

    return linear.measure(node, specs, measure_row)


def _cells(row: ViewNode) -> Iterator[tuple[ViewNode, range]]:
    at = 0
    for cell in row.children:
        at = max(at, min(int(cell.number("layout_column")), 1000))
        columns = range(at, at := at + min(max(1, int(cell.number("layout_span"))), 1000))
        if not cell.gone:
            yield cell, columns


def _listed(table: ViewNode, name: str, every: Iterable[int]) -> list[int]:
    words = table.attributes.get(name, "").replace(" ", "").split(",")
    return list(every) if words == ["*"] else [int(w[:9]) for w in words if w.isdecimal()]


def _column_widths(table: ViewNode, spec: Spec, measure: Measure) -> dict[int, int]:
    widths: dict[int, int] = defaultdict(int)
    for row in (each for each in table.children if each.tag == "TableRow" and not each.gone):
        for cell, columns in _cells(row):
            offer = UNBOUNDED if cell.size[0] == MATCH else spec.child(0, cell.size[0])
            wanted = measure(cell, offer, offer).size[0] + sum(cell.margin[0])
            for at in columns:
                widths[at] = max(widths[at], wanted if len(columns) == 1 else 0)
    every = range(max(widths, default=-1) + 1)
    spare = spec.size - sum(table.padding[0]) - sum(widths.values()) if spec.mode else 0
    listed = _listed(table, "shrinkColumns" if spare < 0 else "stretchColumns", every)
    giving = [at for at in listed if at in every]
    for at in giving:
        widths[at] += math.trunc(spare / len(giving))
    return widths


def _fitted(cell: ViewNode, room: int, skipped: int, measure: Measure) -> ViewNode:
    """The cell, with the size and margins that make a LinearLayout put it in its columns."""
    if cell.size[0] == 0 and linear.weight_of(cell):
        return cell
    width, margin = max(0, room - sum(cell.margin[0])), list(cell.margin[0])
    if (pull := cell.layout_gravity[0]) is not None:
        spare = width - measure(cell, Spec(Mode.AT_MOST, width), UNBOUNDED).size[0]
        before = math.trunc(spare * pull)
        width, margin = width - spare, [margin[0] + before, margin[1] + spare - before]
    margin[cell.rtl] += skipped
    sides = (margin[0], margin[1]), cell.margin[1]
    return replace(cell, size=(width, cell.size[1]), margin=sides, plan=None)
