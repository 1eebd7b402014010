"""Actions and doubts in plain words. They may quote a secret, so callers redact them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pbd.controls.masking import HIDDEN, hidden, takes_secret
from pbd.controls.values import quoted, wording
from pbd.macros.context import Context
from pbd.macros.slips import Slip
from pbd.macros.statements import Step
from pbd.macros.variables import Variable
from pbd.surfaces.base import MISSED, READ, SET, UPLOAD, Action, Control, Value
from versionspace import MISSING, Vote

UNLIKELY = 0.05
"""The share of a vote below which a choice is not worth a mention."""
MAX_NAMED = 6


def describe(action: Action, control: Control) -> str:
    verb = action.verb
    if verb == MISSED:
        return f"Not recorded: {action.value}"
    value = (
        HIDDEN
        if (takes_secret(control) and verb == SET) or control.unvetted
        else hidden(quoted(action.value))
    )
    target = f"“{control.title if verb == READ else wording(control)}”{_row_of(control)}"
    if verb == SET:
        return f"Set {target} to {value}"
    if action.value is None:
        return f"{verb.capitalize()} {target}"
    return f"{verb.capitalize()} {value} {'with' if verb == UPLOAD else 'on'} {target}"


def whereabouts(control: Control, context: Context) -> str:
    position, count = context.state.place(control)
    return f"“{wording(control)}”{_row_of(control)}" + f" at position {position}" * (count > 1)


def _row_of(control: Control) -> str:
    cells = (c for c in control.row.values() if c and c not in (control.title, control.value))
    return next((f" in the row of “{cell}”" for cell in cells), "")


def why_no_target(step: Step, context: Context, redacted: Callable[[str], str]) -> str:
    """Texts are redacted before they are cut short, as half a secret would not be recognised."""
    wanted = step.target.best
    given = _values(dict.fromkeys(c.variable for c in wanted.clues if c.variable), context)
    looked = f"it looked for {wanted} ({', '.join(given)})" if given else f"it looked for {wanted}"
    if len(matches := wanted(context)) > 1:
        return f"{looked}, and saw {len(matches)} of them"
    texts = (redacted(wording(control))[:40] for control in step.target.nearest(context))
    if not (there := [f"“{text}”" for text in dict.fromkeys(texts)]):
        return f"{looked}, and saw nothing of the kind"
    more = ", and more" if len(there) > MAX_NAMED else ""
    return f"{looked}, and saw only {', '.join(there[:MAX_NAMED])}{more}"


def slip_words(step: Step, slip: Slip) -> str:
    ref, (_, value) = step.value.shown[slip.place]
    words = f"Demonstration {ref and ref.demonstration} has {quoted(value)} in step {step.number}"
    if slip.meant is not MISSING:
        words += f", where the others lead to {quoted(slip.meant)}"
    return hidden(words)


def why_no_value(step: Step, context: Context, votes: list[Vote[Value]]) -> str:
    variables = sorted(step.value.variables)
    if absent := [str(v) for v in variables if v.source == "input" and context.get(v) is None]:
        return f"it needs {' and '.join(absent)}"
    if step.value.slip:
        return f"it rests on a slip. {slip_words(step, step.value.slip)}; `pbd repair` mends that"
    if step.value.is_open:
        return f"its value is not known; give “{step.name}”"
    rivals = [vote for vote in votes if vote.probability > UNLIKELY]
    if len(rivals) > 1:
        values = " or ".join(f"{quoted(v.output)} ({v.probability:.0%})" for v in rivals)
        return f"{'the date' if step.control.type == 'date' else 'it'} is ambiguous: {values}"
    if rivals:
        return f"only {rivals[0].probability:.0%} of the vote is for {quoted(rivals[0].output)}"
    cause = f", as {' and '.join(_values(variables, context))}" if variables else ""
    return f"{step.value.hypotheses[0][0]} gives no value that fits{cause}"


def _values(variables: Iterable[Variable], context: Context) -> list[str]:
    return [f"{variable} is {quoted(context.get(variable))}" for variable in variables]
