"""A session's steps in words."""

from __future__ import annotations

from layout import Axis, Box, Design
from layout.base.devices import named
from layout.base.geometry import dp
from layout.tree.parts import in_words
from pbd.layouts.steps import (
    Accepted,
    Changed,
    Corrected,
    Fixed,
    Grouped,
    Lost,
    Moved,
    Placed,
    Rejected,
    Repaired,
    Step,
)


def describe_fix(fix: Fixed | Changed, design: Design) -> str:
    density = design.density

    def in_dp(box: Box) -> str:
        return f"[{', '.join(dp(edge, density) for edge in box)}]"

    if isinstance(fix, Changed):
        told = (f"{in_words(a.part, design)} to {a.setting.words(Axis.X)}" for a in fix.means)
        return f"{' and '.join(told)} on {named(fix.size, density).name}"
    where = f"{fix.view} on {named(fix.size, density).name}"
    if fix.box == fix.before:
        return f"{where} stays at {in_dp(fix.box)} dp"
    return f"{where} from {in_dp(fix.before)} to {in_dp(fix.box)} dp"


def sentence(step: Step, design: Design, number: int) -> str:
    """`number` is that of a fix."""
    match step:
        case Fixed() | Changed():
            return f"Fix {number}: {describe_fix(step, design)}."
        case Accepted(suggestion, exceptions):
            views = ", ".join(suggestion.views) or "no other view"
            return f"{'Pinned' if exceptions else 'Accepted'} “{suggestion}”, for {views}."
        case Moved(old, new):
            widths = (dp(width, design.density) for width in (old, new))
            return "Moved the breakpoint at {} dp to {} dp.".format(*widths)
        case Corrected():
            return f"Corrected {step.view} to “{step.text or step.kind}”."
        case Grouped(view, members):
            return f"Grouped {', '.join(members)}." if members else f"Ungrouped {view}."
        case Rejected():
            return f"Rejected the suggestion for {', '.join(step.views)}."
        case Repaired(fix, how):
            return f"Dropped fix {fix}." if how == "drop" else f"Kept fix {fix} as an exception."
        case Lost():
            return f"A fix has lost its view: {step.words}."
        case Placed(lost, again):
            return sentence(again, design, number) if again else f"Gave up the fix of {lost}."
    return {"undo": "Undo.", "redo": "Redo.", "restart": "Started again."}[step.step]
