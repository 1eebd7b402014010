"""A program must replay its own demonstrations. One that does not, does not run unasked.

Values and conditions do so by construction, as a version space holds nothing else. What is left
to check is that each target is found again, and that the steps came in the program's order.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pbd.macros.spaces import SETTLED
from pbd.macros.statements import Block, Step, lines, steps_in
from pbd.macros.targets import Revised
from pbd.surfaces.base import MISSED, READ, TOUCH


def misfits(tree: Block, commits: Sequence[Step]) -> dict[Step, str]:
    """How each step fails to do what was shown, unless the person has ruled on it."""
    found = {step: _wrong_target(step) for step in steps_in(tree)} | _out_of_order(tree, commits)
    return {
        step: f"the program does not replay its demonstrations: {why}. See `pbd repair`"
        for step, why in found.items()
        if why and not step.evidence.presence_ruling and step.verb != MISSED
    }


def _wrong_target(step: Step) -> str | None:
    target = step.target
    if isinstance(target, Revised) or not (target.collapsed or target.best.depends_on_input):
        return None
    for seen in step.seen:
        for (control,), share in target.find(seen.context)[:1]:
            if share >= SETTLED and target.sameness(control) != target.sameness(seen.control):
                return (
                    f"in demonstration {seen.ref.demonstration} it would have taken another control"
                )
    return None


def _out_of_order(tree: Block, commits: Sequence[Step]) -> dict[Step, str]:
    """Fields may be filled in any order, but each on its own side of the press that saves."""
    parts = (line.statement for line in lines(tree))
    steps = [part for part in parts if isinstance(part, Step) and part.verb not in (READ, TOUCH)]
    return dict(pair for commit in commits if commit in steps for pair in _crossing(steps, commit))


def _crossing(steps: list[Step], commit: Step) -> Iterator[tuple[Step, str]]:
    times, middle = {seen.ref.demonstration: seen.ref for seen in commit.seen}, steps.index(commit)
    for place, step in enumerate(steps):
        for ref in (
            seen.ref
            for seen in step.seen
            if seen.ref.demonstration in times and not seen.implied_by
        ):
            if (ref < times[ref.demonstration]) != (place < middle):
                side = "after" if place < middle else "before"
                yield (
                    step,
                    f"in demonstration {ref.demonstration} it came {side} step {commit.number}",
                )
