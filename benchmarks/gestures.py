"""A simulated person puts pages right at each width, starting with the largest wrong view.

Boxes are the solver's. `benchmarks.pages` says when a view is right.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from statistics import mean, median
from typing import NamedTuple

from benchmarks.pages import neighbour, relation, share_right, verdicts
from benchmarks.screens import data_folder, table
from layout import Axis, Box, Design, Layout, Size
from layout.synthesis.flow.blocks import area
from layout.training import harvest
from layout.training.harvest import Record, Truth
from pbd import LayoutSession
from pbd.layouts.rules import Rule

_GESTURES, _MAX_GESTURES = 5, 12
_GOOD = 0.9


class Turn(NamedTuple):
    share: float
    seconds: float = 0
    gain: float | None = None
    """What the top suggestion on this gesture would add to the share."""


def shown(layout: Layout, size: Size) -> dict[str, Box]:
    hidden = layout.hidden(*size)
    return {view: box for view, box in layout.boxes(*size).items() if view not in hidden}


def gesture(session: LayoutSession, truth: Truth, touched: set[str]) -> bool:
    design, size, now = session.design, truth.size, shown(session.layout, truth.size)
    wanted = dict(zip(design.index, truth.boxes, strict=True))
    wrong = {view for view, ok in verdicts(design, truth, now).items() if not ok} - touched
    outermost = [view for view in design.views if view.id in wrong and view.parent not in wrong]
    if not outermost:
        return False
    view = max(outermost, key=lambda view: round(area(view.box) ** 0.5 / 8))
    want, other = wanted[view.id], neighbour(view, design)
    if not isinstance(want, str) and view.id not in now:
        session.show(view.id, size=size)
        return True
    touched.add(view.id)
    theirs = wanted[other.id] if other and other.id in now else ""
    if isinstance(want, str):
        session.hide(view.id, size=size)
    elif (
        other
        and not isinstance(theirs, str)
        and relation(now[view.id], now[other.id]) != relation(want, theirs)
    ):
        edge = 3 if relation(want, theirs) == "below" else 1
        top = max(0, now[other.id][edge] + want[1] - theirs[edge])
        session.fix(view.id, size=size, box=(want[0], top, want[2], top + want[3] - want[1]))
    else:
        box = want[0], now[view.id][1], want[2], now[view.id][3]
        session.fix(view.id, size=size, box=box, axes=[Axis.X])
    return True


def turns(session: LayoutSession, truth: Truth) -> Iterator[Turn]:
    """Before any gesture, and after each."""

    def share(layout: Layout) -> float:
        return share_right(session.design, truth, shown(layout, truth.size))

    yield Turn(share(session.layout))
    touched: set[str] = set()
    while gesture(session, truth, touched):
        start = time.process_time()
        after = share(session.layout)
        seconds, gain = time.process_time() - start, None
        if (top := next(iter(session.suggestions), None)) and top.fixes[-1] == max(session.fixes):
            gain = share(session.preview(top)) - share(session.settled)
        yield Turn(after, seconds, gain)


def needed(record: Record, *, learn: bool, rules: Sequence[Rule] = ()) -> tuple[int, list[Rule]]:
    """The gestures that bring each width to 90%, up to a limit, and the rules that they teach."""
    session = LayoutSession(Design.from_dict(record.design), learn=learn, rules=rules)
    total = 0
    for truth in record.truth:
        made = enumerate(turns(session, truth))
        ends = (count for count, turn in made if turn.share >= _GOOD or count == _MAX_GESTURES)
        total += next(ends, _MAX_GESTURES)
    return total, session.rules


def main() -> None:
    records = harvest.load(data_folder() / "responsive" / "valid.jsonl.gz")
    taken, shares = list[Turn](), []
    for record in records:
        session = LayoutSession(Design.from_dict(record.design))
        for truth in record.truth:
            taken += [t for _, t in zip(range(_GESTURES + 1), turns(session, truth), strict=False)]
        shares += [
            share_right(session.design, truth, shown(session.layout, truth.size))
            for truth in record.truth
        ]
    gains = [turn.gain for turn in taken if turn.gain is not None]
    learned = [needed(record, learn=True) for record in records]
    unlearned = sum(needed(record, learn=False)[0] for record in records)
    firsts: dict[str, list[Rule]] = {}
    alone = helped = 0
    for record, (count, rules) in zip(records, learned, strict=True):
        if (template := record.name.split("/")[0]) in firsts:
            alone += count
            helped += needed(record, learn=True, rules=firsts[template])[0]
        firsts.setdefault(template, rules)
    better, worse = (mean(sign * gain > 0 for gain in gains) for sign in (1, -1))
    rows = [
        [f"Views right after {_GESTURES} gestures at each width", f"{mean(shares):.1%}"],
        [
            "Gestures to 90%, with and without learning",
            f"{sum(n for n, _ in learned)}, {unlearned}",
        ],
        ["On other pages, with and without the first page's rules", f"{helped}, {alone}"],
        ["Top suggestions that make it better, and worse", f"{better:.0%}, {worse:.0%}"],
        [
            "Median CPU time to the new layout",
            f"{median(t.seconds for t in taken if t.seconds):.2f} s",
        ],
    ]
    table("Gestures on responsive/valid", ["Measure", "Result"], rows)


if __name__ == "__main__":
    main()
