"""What the person is told of the next step, while they demonstrate."""

from __future__ import annotations

from collections.abc import Callable

from textual.content import Content

from layout.base.words import counted
from pbd.controls.masking import HIDDEN
from pbd.controls.values import quoted
from pbd.macros.phrases import UNLIKELY
from pbd.macros.proposals import Proposal
from pbd.macros.spaces import SETTLED
from tui.widgets.panels import confidence, keys

_DOUBTFUL = 0.4


def advice(proposal: Proposal | None, is_first: bool, aside: str, items_left: int) -> Content:
    """`aside` is what the surface has to say."""
    if proposal is None:
        words = "That was the last step."
        if is_first:
            words = "Recording. Do the job once, as you always would."
        hints = [("Ctrl+S", "finish this demonstration"), ("Ctrl+R", "have runs report a value")]
        return Content.assemble(f"{words} {aside}\n", keys(*hints))
    step = proposal.step
    if proposal.confidence < UNLIKELY:
        why = f"no rule gives “{step.name}” yet" if step.value.is_open else proposal.doubt
        words = f"Step {step.number} is up to you: {why or 'it may not be needed'}.\n"
        return Content.assemble(words, keys(("Ctrl+T", "skip")))
    hints = [("Ctrl+N", "do it"), ("Ctrl+O", "others"), ("Ctrl+T", "skip")]
    if proposal.is_confident:
        rest = (
            f"go on with the {counted(items_left, 'item')} left" if items_left else "all confident"
        )
        hints.insert(1, ("Ctrl+G", rest))
    words = f" Step {step.number}: {proposal.choices[0].words}\n"
    return Content.assemble(confidence(proposal.confidence), words, keys(*hints), f"\n{aside}")


def pointer(
    proposal: Proposal | None, redacted: Callable[[str], str]
) -> tuple[str | None, Content, str]:
    """For a form: the key of the step's control, a note to put beside it, and its style."""
    if proposal is None or proposal.control is None:
        return None, Content(), ""
    share, note = proposal.confidence, Content()
    if share >= UNLIKELY:
        action, control, *_ = proposal.choices[0]
        words = HIDDEN if control.type == "secret" else redacted(quoted(action.value))
        note = Content.assemble("← " if action.value is None else f"← {words} ", confidence(share))
    style = "sure" if share >= SETTLED else "unsure" if share >= _DOUBTFUL else "doubtful"
    return proposal.control.key, note, style
