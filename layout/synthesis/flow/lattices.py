"""Blocks that line up both ways, and so can be read by rows or by columns.

Cuts see only gaps. What the blocks say decides: figures are a table's, a label goes with its field,
and a heading with what is under it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from layout.base.geometry import Axis
from layout.synthesis.flow.blocks import TIGHT_DP, Block, BlockFacts, group
from layout.synthesis.flow.cuts import strips
from layout.tree.nodes import Arrange

_FIGURE = re.compile(r"\W*\d[\d\W]*\w{0,3}")
_LINE_DP = 64


def transpose(block: Block, survey: BlockFacts) -> None:
    """Regroup its items, if they were cut the wrong way."""
    if block.arrange is Arrange.COLUMN:
        block.items = list(_under_headings(block.items, survey))
    elif block.arrange is Arrange.ROW and not any(survey.intent(i).placed for i in block.items):
        block.items = list(_across_columns(block.items, survey))
        if len(block.items) == 1 and block.items[0].is_free:
            block.arrange, block.items = block.items[0].arrange, block.items[0].items


def _loose(block: Block) -> list[Block]:
    """What it holds, out of any groups."""
    return [each for item in block.items for each in _loose(item)] if block.is_free else [block]


def _across_columns(items: Sequence[Block], survey: BlockFacts) -> Iterator[Block]:
    def is_list(item: Block) -> bool:
        parts = _loose(item)
        return len(parts) > 1 and all(part.height <= _LINE_DP * survey.dp for part in parts)

    for are_lists, members in groupby(items, is_list):
        run = list(members)
        while are_lists and len(run) > 1:
            count = 1
            while count < len(run) and _lines(run[: count + 1]):
                count += 1
            lines = _lines(run[:count]) if count > 1 else []
            if _is_table(lines, survey) or _is_form(lines, survey):
                yield group(Arrange.COLUMN, [_row(line) for line in lines])
            else:
                yield from run[:count]
            run = run[count:]
        yield from run


def _lines(columns: Sequence[Block]) -> list[list[Block]]:
    """Their parts line by line, if nearly every line runs through them all."""
    owner = {part: column for column in columns for part in _loose(column)}
    lines = strips(list(owner), Axis.Y)
    is_flat = all(len(strips(line, Axis.X)) == len(line) for line in lines)
    full = sum(len({owner[part] for part in line}) == len(columns) for line in lines)
    return lines if is_flat and full >= max(2, 0.6 * len(lines)) else []


def _row(line: Sequence[Block]) -> Block:
    return group(Arrange.ROW, sorted(line, key=lambda b: b.box[0])) if len(line) > 1 else line[0]


def _is_table(lines: Sequence[Sequence[Block]], survey: BlockFacts) -> bool:
    return len(lines) > 3 and has_figures(lines, survey)


def has_figures(lines: Sequence[Sequence[Block]], survey: BlockFacts) -> bool:
    def has_figure(line: Sequence[Block]) -> bool:
        views = (survey.design.views[view] for part in line for view in survey.words(part))
        return len(line) > 1 and any(_FIGURE.fullmatch(view.text or "") for view in views)

    return sum(map(has_figure, lines)) >= 0.6 * len(lines)


def is_one_table(left: Sequence[Block], right: Sequence[Block], survey: BlockFacts) -> bool:
    """Whether a cut between these would part two columns of figures."""
    cells = [
        [b for b in side if survey.text(b) and b.height <= _LINE_DP * survey.dp]
        for side in (left, right)
    ]
    if min(map(len, cells)) < 5:
        return False
    edge, lines = min(block.box[0] for block in right), []
    for line in strips([*cells[0], *cells[1]], Axis.Y):
        before = max((b for b in line if b.box[0] < edge), key=lambda b: b.box[2], default=None)
        after = min((b for b in line if b.box[0] >= edge), key=lambda b: b.box[0], default=None)
        if before and after and after.box[0] - before.box[2] <= 2.5 * TIGHT_DP * survey.dp:
            lines.append([before, after])
    return len(lines) >= max(5, 0.6 * min(map(len, cells))) and has_figures(lines, survey)


def _is_form(lines: Sequence[Sequence[Block]], survey: BlockFacts) -> bool:
    def is_labelled(line: Sequence[Block]) -> bool:
        label, *fields = sorted(line, key=lambda part: part.box[0])
        is_field = [survey.kind(f) in ("input", "toggle") or survey.is_painted(f) for f in fields]
        return survey.kind(label) == "text" and is_field == [True]

    return bool(lines) and sum(map(is_labelled, lines)) >= 0.7 * len(lines)


def _under_headings(items: Sequence[Block], survey: BlockFacts) -> Iterator[Block]:
    """A row of headings, and the rows that hang from it, become a row of columns."""
    at = 0
    while at < len(items):
        end = at + 1
        while end < len(items) and _hangs_from(items[at], items[end - 1], items[end], survey):
            end += 1
        rows = items[at:end]
        if len(rows) > 1 and not _is_table([row.items for row in rows], survey):
            columns = zip(*(row.items for row in rows), strict=True)
            yield group(Arrange.ROW, [group(Arrange.COLUMN, column) for column in columns])
        else:
            yield from rows
        at = end


def _hangs_from(head: Block, above: Block, row: Block, survey: BlockFacts) -> bool:
    are_rows = all(each.is_free and each.arrange is Arrange.ROW for each in (head, row))
    if not are_rows or len(head.items) != len(row.items):
        return False
    columns = strips([*above.items, *row.items], Axis.X)
    is_near = row.box[1] - above.box[3] <= TIGHT_DP * survey.dp * 0.7
    kinds = [{_kind(item, survey) for item in each.items} for each in (head, row)]
    are_leaves = not any(item.items for item in head.items)
    is_lattice = len(columns) == len(row.items) and all(len(column) == 2 for column in columns)
    return (
        is_near
        and is_lattice
        and are_leaves
        and len(kinds[0]) == 1
        and kinds[0].isdisjoint(kinds[1])
        and _leads(head, row, survey)
    )


def _kind(block: Block, survey: BlockFacts) -> object:
    text = survey.text(block)
    return survey.kind(block), text and (text.font_size, text.style.font_weight)


def _leads(head: Block, row: Block, survey: BlockFacts) -> bool:
    """A picture, a headline or a label does. The header of a table is no larger than its rows."""
    own, theirs = survey.text(head.items[0]), survey.text(row.items[0])
    if survey.kind(head.items[0]) == "text" and own:
        is_larger = theirs and own.font_size > 1.1 * theirs.font_size
        return bool(
            is_larger or survey.kind(row.items[0]) == "input" or (theirs and theirs.drawn_lines > 1)
        )
    return survey.is_picture(head.items[0])
