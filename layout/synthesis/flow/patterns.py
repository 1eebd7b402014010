"""Groups that mean something: grids of cards, tables, rows of links and sidebars."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median_low

from layout.base.geometry import Axis
from layout.synthesis.flow.blocks import TIGHT_DP, Block, BlockFacts, group
from layout.synthesis.flow.cuts import gaps_between, strips
from layout.synthesis.flow.lattices import has_figures, transpose
from layout.tree.nodes import Arrange

_CELL_DP = 100
_TABLE_ROW_DP, _TABLE_DP, _TABLE_GAP_DP = 100, 280, 8
_HEADER_DP, _HEADER_HEIGHT_DP = 320, 120
_SIDEBAR_DP = 240
_LINK_LETTERS, _LINK_GAP_DP = 32, 160


def recognise(page: Block, survey: BlockFacts) -> None:
    for block in reversed(list(page.walk())):
        transpose(block, survey)
        block.flatten()
    for block in list(page.walk()):
        if block.arrange is Arrange.COLUMN and len(block.items) > 1:
            block.items = list(_with_grids(_with_tables(block.items, survey), survey))
    if not survey.is_phone:
        _mark_menus(page, survey)


# Tables.


def _with_tables(items: Sequence[Block], survey: BlockFacts) -> list[Block]:
    def is_rule(item: Block) -> bool:
        return item.height <= 2 * survey.dp

    def may_be_row(item: Block) -> bool:
        has_fields = any(survey.kind(each) == "input" for each in item.items)
        is_row = item.arrange is Arrange.ROW and not has_fields and len(survey.words(item)) > 2
        return is_rule(item) or (is_row and item.height <= _TABLE_ROW_DP * survey.dp)

    found = []
    for is_run, members in groupby(items, may_be_row):
        run = list(members)
        rows = [item for item in run if not is_rule(item)] if is_run else []
        # A toolbar above it, or a row of page numbers below, is no part of it.
        trimmed = (rows[a : len(rows) - b] for a, b in ((0, 0), (1, 0), (0, 1), (1, 1)))
        table = max(trimmed, key=lambda rows: len(_columns(rows, survey)) * len(rows))
        is_ruled = len(run) - len(rows) > 1 or any(map(survey.is_painted, table))
        is_data = is_ruled or has_figures([_parts(row) for row in table], survey)
        if is_data and (columns := _columns(table, survey)):
            first, last = run.index(table[0]), run.index(table[-1]) + 1
            _fill_cells(table, columns, round(_TABLE_GAP_DP * survey.dp))
            run[first:last] = [group(Arrange.COLUMN, run[first:last], "table")]
        found += run
    return found


def _parts(row: Block) -> list[Block]:
    """Its items, out of any rows within it."""
    return [
        part
        for item in row.items
        for part in (_parts(item) if item.is_free and item.arrange is Arrange.ROW else [item])
    ]


def _columns(rows: Sequence[Block], survey: BlockFacts) -> list[list[Block]]:
    """The cells by column, or nothing if the rows are not those of a table."""
    if len(rows) < 3 or rows[0].width < _TABLE_DP * survey.dp:
        return []
    columns = strips([part for row in rows for part in _parts(row)], Axis.X)
    full = [c for c in columns if sum(bool(survey.words(p)) for p in c) >= 0.7 * len(rows)]
    return columns if len(full) > 2 else []


def _fill_cells(rows: Sequence[Block], columns: list[list[Block]], gap: int) -> None:
    """Give each row one cell in each column, so that they stay in line at any width."""
    starts = [column[0].box[0] for column in columns]
    ends = [max(part.box[2] for part in column) for column in columns]
    gap = min(gap, *(start - end for start, end in zip(starts[1:], ends, strict=False)))
    ends = [*(start - gap for start in starts[1:]), ends[-1]]
    place = {part: at for at, column in enumerate(columns) for part in column}
    peers: list[list[Block]] = [[] for _ in columns]
    for row in rows:
        parts, top = _parts(row), min(item.box[1] for item in row.items)
        row.items, row.role = [], "table row"
        for at, (start, end) in enumerate(zip(starts, ends, strict=True)):
            own = [part for part in parts if place[part] == at]
            own = [group(Arrange.ROW, own)] if len(own) > 1 else own
            span = own[0].box[1::2] if own else (top, top)
            cell = Block((start, span[0], end, span[1]), items=own, role="cell", peers=peers[at])
            row.items.append(cell)
            peers[at].append(cell)
        if row.is_free:
            row.box = starts[0], row.box[1], ends[-1], row.box[3]


# Grids.


def _with_grids(items: Sequence[Block], survey: BlockFacts) -> Iterator[Block]:
    """Rows of like cards, one under the other, are one grid. The last may be short."""
    at = 0
    while at < len(items):
        first, end = items[at], at + 1
        if _is_row_of_cards(first, survey):
            while end < len(items) and _continues(first, items[end], survey):
                end += 1
                if len(_cells(items[end - 1])) < len(first.items):
                    break
        if end > at + 1:
            cells = [cell for row in items[at:end] for cell in _cells(row)]
            yield group(Arrange.GRID, cells, columns=len(first.items))
        else:
            yield first
        at = end


def _cells(row: Block) -> list[Block]:
    return row.items if row.is_free and row.arrange is Arrange.ROW else [row]


def _is_row_of_cards(row: Block, survey: BlockFacts) -> bool:
    if not (row.is_free and row.arrange is Arrange.ROW and not row.role):
        return False
    pitches = [b.box[0] - a.box[0] for a, b in pairwise(row.items)]
    widths = [item.width for item in row.items]
    is_even = max(pitches) - min(pitches) <= 2 and min(widths) > 0.6 * max(widths)
    return is_even and min(widths) >= 0.5 * min(pitches) >= 0.5 * _CELL_DP * survey.dp


def _continues(first: Block, row: Block, survey: BlockFacts) -> bool:
    cells = _cells(row)
    return len(cells) <= len(first.items) and all(
        abs(above.box[0] - cell.box[0]) <= 2
        and 0.6 * above.width < cell.width <= first.items[1].box[0] - first.items[0].box[0]
        and 0.5 * above.height < cell.height < 2 * above.height
        and survey.kind(above) == survey.kind(cell)
        for above, cell in zip(first.items, cells, strict=False)
    )


# Menus.


def _mark_menus(block: Block, survey: BlockFacts, *, in_row: bool = False) -> None:
    dp = survey.dp
    if block.scales or block.role == "table" or block.box[1] > _HEADER_DP * dp:
        return
    if block.arrange is Arrange.ROW:
        if block.height <= _HEADER_HEIGHT_DP * dp and _mark_links(block, survey):
            return
        for side in () if in_row else dict.fromkeys((block.items[0], block.items[-1])):
            is_narrow = side.width <= 0.3 * block.width and side.height >= _SIDEBAR_DP * dp
            if is_narrow and block.width > survey.design.size[0] / 2 and _is_list(side, survey):
                side.folds, side.role = True, "sidebar"
    for item in (*block.items, *block.overlays):
        if not item.folds:
            _mark_menus(item, survey, in_row=in_row or block.is_line)


def _links(block: Block, survey: BlockFacts) -> int:
    """How many short labels it has. None, if it has much else to say."""
    texts = [survey.design.views[view].text or "" for view in survey.words(block)]
    short = sum(len(t) <= _LINK_LETTERS and any(map(str.isalpha, t)) for t in texts)
    return short if short >= 0.75 * sum(len(text) > 3 for text in texts) else 0


def _is_list(block: Block, survey: BlockFacts) -> bool:
    """Whether it is a list of links: short labels, mostly one to a line."""
    labels = _labels([block], survey)
    return _links(block, survey) > 3 and len(labels) <= 1.5 * len(strips(labels, Axis.Y))


def _labels(blocks: Sequence[Block], survey: BlockFacts) -> list[Block]:
    return [Block(survey.design.views[v].box) for block in blocks for v in survey.words(block)]


def _mark_links(row: Block, survey: BlockFacts) -> bool:
    """The links of a header, from after its logo to the last that has words."""
    while row.items[0].is_free and row.items[0].is_line and len(survey.words(row.items[0])) > 2:
        row.items[:1] = row.items[0].items  # The logo may be in there.
    items = row.items[_has_logo(row, survey) :]
    worded = [place for place, item in enumerate(items) if survey.words(item)]
    links = items[worded[0] : worded[-1] + 1] if worded else []
    lines = (strips(_labels([item], survey), Axis.Y, 0.3) for item in links)
    gaps = gaps_between(strips(_labels(links, survey), Axis.X), Axis.X)
    if sum(_links(item, survey) for item in links) < 3 or any(len(each) > 1 for each in lines):
        return False
    if not gaps or median_low(gaps) > _LINK_GAP_DP * survey.dp:  # They head columns.
        return False
    if len(links) == 1 and survey.is_painted(links[0]) and links[0].width > 0.8 * row.width:
        return False
    menu = row if len(links) == len(row.items) else links[0]
    if 1 < len(links) < len(row.items):
        first = row.items.index(links[0])
        row.items[first : first + len(links)] = [menu := group(Arrange.ROW, links)]
    if menu is row and (not row.is_free or row.role):
        menu = row.wrap_items()  # The bar stays, with the button on it.
    menu.folds, menu.role = True, "nav"
    return True


def _has_logo(row: Block, survey: BlockFacts) -> bool:
    first, rest = row.items[0], row.items[1:]
    own, others = (
        [survey.texts[v].font_size for b in blocks for v in survey.words(b) if v in survey.texts]
        for blocks in ([first], rest)
    )
    if not (own and others) or (len(own) <= 2 and max(own) > max(others)):
        return bool(rest)
    gaps = row.gaps(Axis.X)
    stands_apart = gaps[0] > max(TIGHT_DP * survey.dp, 1.5 * min(gaps[1:], default=0))
    return len(own) <= 2 and stands_apart
