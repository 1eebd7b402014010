"""The lines of a table that are not its records: totals, units, notes and the like."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple

from pbd.controls.meanings import amounts, days
from pbd.tables.cells import NOT_COMPUTED, Merge, SheetRow
from pbd.tables.header import is_figure
from pbd.tables.totals import Tally, figure_columns, has_summing_formula, has_total_label

_NOTE = re.compile(r"^([*†‡¹²³※#]|\(?\d\)|\w+( \w+)?: )|\s=\s|:$|\w \w+ \w+ .*\w[.!]$")
_UNIT = re.compile(r"[(\[].*[)\]]|(in )?[^\W\d]{0,3}[%$€£°²³/]?[^\W\d]{0,3}\.?|[dmyDMYTJ./-]+")
_USUALLY = 0.8
_SAMPLE = 500


class Stray(NamedTuple):
    why: str
    is_sure: bool = True


def strays(body: Sequence[SheetRow], merges: Sequence[Merge]) -> dict[int, Stray]:
    """By the line's number."""
    if not body:
        return {}
    shape, found = _Shape(body, merges), dict[int, Stray]()
    tail = _tail(body, shape)
    for line in body:
        if shape.is_leftover(line):
            found[line.number] = Stray("it holds only formulas that were filled down")
        elif line is body[0] and shape.is_units(line):
            found[line.number] = Stray("it names the columns' units")
    found |= _totals([line for line in body if line.number not in found], shape)
    for line in (line for line in body if line.number not in found):
        if (
            stray := Stray("it is a note below the table")
            if line.number in tail
            else shape.note(line)
        ):
            found[line.number] = stray
    found |= {line.number: Stray("it is hidden or filtered out") for line in body if line.is_hidden}
    return dict(sorted(found.items()))


class _Shape:
    """What the table's records are like."""

    def __init__(self, body: Sequence[SheetRow], merges: Sequence[Merge]) -> None:
        self.width = len(body[0].cells)
        # The longest stretch without an empty row is the table itself, and no legend.
        stretches = groupby(enumerate(body[:_SAMPLE]), lambda pair: pair[1].number - pair[0])
        main = max(([line for _, line in pairs] for _, pairs in stretches), key=_cell_count)
        main = main if len(main) > 1 else list(body[:_SAMPLE])
        widest = max(len(line.filled) for line in main)
        self.records = [
            line
            for line in main
            if 2 * len(line.filled) > widest
            and not all(map(_is_void, _texts(line)))
            and not (has_total_label(line) and len(line.filled) < widest)
        ]
        self.figures = figure_columns(self.records)
        self._filled = Counter(column for line in self.records for column in line.filled)
        self._numbers = {line.number for line in self.records}
        self._banners = {
            merge.top for merge in merges if merge.right - merge.left + 1 >= self.width
        }
        self._typed = [c for c in self._filled if self._mostly_figures(c)]

    def _mostly_figures(self, column: int) -> bool:
        texts = [text for line in self.records if (text := line.cells[column].text)]
        return sum(map(is_figure, texts)) >= max(1, _USUALLY * (len(texts) - 1))

    def gaps(self, line: SheetRow, share: float = _USUALLY) -> list[int]:
        """The columns that it leaves blank, and that the other records fill."""
        others = len(self.records) - (line.number in self._numbers)
        usual = (c for c, count in self._filled.items() if count >= max(1, share * others))
        return [column for column in usual if not line.cells[column].text]

    def lacks_words(self, line: SheetRow, share: float = _USUALLY) -> bool:
        """Whether it leaves a column blank that totals don't fill, such as a name or a date."""
        return any(column not in self.figures or column == 0 for column in self.gaps(line, share))

    def misfits(self, line: SheetRow) -> list[int]:
        """The columns of numbers or dates in which it has words."""
        cells = line.cells
        return [
            column
            for column in self._typed
            if cells[column].text
            and not is_figure(cells[column].text)
            and not cells[column].is_error
        ]

    def is_leftover(self, line: SheetRow) -> bool:
        cells, gaps = [cell for cell in line.cells if cell.text], self.gaps(line)
        # A record has something that was typed, unless the whole table is worked out.
        lacks_typing = any(not self.records[0].cells[column].formula for column in gaps)
        is_void = (c.is_error or _is_void(c.text) or (c.formula and lacks_typing) for c in cells)
        return bool(gaps) and all(is_void) and not has_summing_formula(line)

    def is_units(self, line: SheetRow) -> bool:
        texts, misfits = _texts(line), self.misfits(line)
        if not misfits or any(map(is_figure, texts)):
            return False
        if all(_UNIT.fullmatch(line.cells[column].text) for column in line.filled):
            return bool(self.gaps(line)) or len(misfits) > 1 or texts[0][0] in "(["
        return len(misfits) > 1 or self.lacks_words(line)

    def note(self, line: SheetRow) -> Stray | None:
        """A heading or a remark between the records, or straight below them."""
        column, *more = line.filled
        text, gaps = line.cells[column].text, self.gaps(line)
        if self.width == 1:
            return Stray("it is a note") if text[0] in "*†‡※" else None
        if not gaps or 2 * len(line.filled) > self.width:
            return None
        usual = median(len(each.cells[column].text) for each in self.records or [line])
        if (
            _NOTE.search(text)
            or line.number in self._banners
            or (not more and len(text) > 3 * usual + 20)
        ):
            return Stray("it is a note")
        if has_total_label(line) and self.lacks_words(line):
            return Stray("it may be a total", is_sure=False)
        if not more and len(gaps) > 1:
            return Stray("it has one cell only, and may be a heading or a note", is_sure=False)
        return None


def _cell_count(lines: Sequence[SheetRow]) -> int:
    return sum(len(line.filled) for line in lines)


def _texts(line: SheetRow) -> list[str]:
    return [cell.text for cell in line.cells if cell.text]


def _is_void(text: str) -> bool:
    """What a formula makes of empty cells."""
    is_day_zero = text in ("1899-12-30", "00.01.1900", "1/0/1900", "00/01/1900", "00:00")
    return is_day_zero or 0 in amounts(text) or text in ("-", "no", "FALSE", NOT_COMPUTED)


def _tail(body: Sequence[SheetRow], shape: _Shape) -> set[int]:
    """The lines of the last blocks, below empty rows, if none of them is shaped like a record."""
    found: set[int] = set()
    block: list[SheetRow] = []
    for place in range(len(body) - 1, 0, -1):
        block.append(line := body[place])
        gaps, misfits = shape.gaps(line), shape.misfits(line)
        is_thin = bool(gaps) and 2 * len(line.filled) <= shape.width + 1
        has_figures = any(amounts(text) or days(text) for text in _texts(line))
        if not (is_thin or (misfits and not has_figures) or _NOTE.search(_texts(line)[0])):
            break
        if line.number > body[place - 1].number + 1:
            # One short line by itself may be a record that is not filled in yet.
            if len(block) > 1 or misfits or _NOTE.search(_texts(line)[0]):
                found |= {each.number for each in block}
            block = []
    return found


def _totals(lines: Sequence[SheetRow], shape: _Shape) -> dict[int, Stray]:
    found = dict(_totals_below(lines, shape))
    if len(lines) > 2 and (shape.lacks_words(lines[0]) or has_total_label(lines[0])):
        rest = Tally(shape.figures)
        for line in (line for line in lines[1:] if line.number not in found):
            rest.add(line)
        if (total := rest.summed_by(lines[0])) and total.terms > 1:
            found[lines[0].number] = Stray("it is a total")
    return found


def _totals_below(lines: Sequence[SheetRow], shape: _Shape) -> Iterator[tuple[int, Stray]]:
    # A total is of its group or of the whole table, with or without the hidden rows.
    whole = [Tally(shape.figures), Tally(shape.figures)]
    group = [Tally(shape.figures), Tally(shape.figures)]
    last = next((line for line in reversed(lines) if len(line.filled) > 1), None)
    for line in lines:
        stray = _total(line, shape, [*whole, *group], is_last=line is last)
        if stray:
            yield line.number, stray
            group = [Tally(shape.figures), Tally(shape.figures)]
            continue
        for with_hidden, visible in (whole, group):
            with_hidden.add(line)
            if not line.is_hidden:
                visible.add(line)


def _total(line: SheetRow, shape: _Shape, tallies: list[Tally], *, is_last: bool) -> Stray | None:
    is_labelled, is_thin = has_total_label(line), shape.lacks_words(line)
    if (
        has_summing_formula(line)
        and sum(map(has_summing_formula, shape.records)) <= len(shape.records) / 2
    ):
        return Stray("it is a total")
    is_thinnish = shape.lacks_words(line, 0.5)  # Many subtotals leave no column quite full.
    if not (is_labelled or is_thinnish or is_last):
        return None
    if total := max(filter(None, (tally.summed_by(line) for tally in tallies)), default=None):
        is_sum = total.terms > 1
        if is_labelled and (is_thinnish or is_sum):
            return Stray("it is a total")
        if is_sum and is_thinnish and (total.is_fine or (is_thin and not line.cells[0].text)):
            return Stray("it is a total")
        if is_labelled or total.is_striking or (is_thin and (is_sum or total.is_fine)):
            return Stray("it may be a total, as it adds up the rows above", is_sure=False)
    if not is_labelled:
        return None
    near = max(filter(None, (t.summed_by(line, roughly=True) for t in tallies)), default=None)
    is_bare = is_thin and all(column in shape.figures for column in line.filled[1:])
    if is_bare or (near and near.terms > 1):
        return Stray("it may be a total, though it does not add up", is_sure=False)
    return None
