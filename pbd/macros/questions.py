"""What a run can offer the person at a step that is in doubt."""

from __future__ import annotations

from collections.abc import Callable

from pbd.base import InputError
from pbd.controls.values import as_text, typed
from pbd.macros.proposals import Proposal
from pbd.macros.running import Answer, ByHand, Point, Retry, Show
from pbd.surfaces.base import Action, Control, Value


def offers(
    proposal: Proposal, demonstrate: Callable[[], object] | None
) -> list[tuple[str, Answer]]:
    """`demonstrate` waits while the person does the step. Without it, the surface has no window."""
    found: list[tuple[str, Answer]] = []
    if proposal.about == "by hand":
        found += [("Let me do it now", ByHand(demonstrate))] if demonstrate else []
    elif proposal.about != "target":
        if proposal.about == "form" and demonstrate:
            found.append(("Look again, as I have put the screen right", Retry()))
        found += [(choice.words, choice.action) for choice in proposal.choices]
    elif demonstrate:
        found.append(("Let me show this step again", Show(demonstrate)))
        found.append(("Look again, as I have put the screen right", Retry()))
    found += proposal.rules.items()
    found += [(f"Use {words} from now on", Point(key)) for key, words in proposal.near.items()]
    return [*found, ("Leave this step out", None)]


def typed_action(proposal: Proposal, control: Control, text: str) -> Action:
    """The step, with a value that the person has typed."""
    return Action(proposal.step.verb, control.key, value_for(proposal.step.control, text))


def value_for(control: Control, text: str) -> Value:
    try:
        return typed(control, text)
    except ValueError as error:
        raise InputError(f"It {error}.") from None


def guess(proposal: Proposal) -> str:
    """What to fill in for the person, when they are asked for a step's value."""
    is_secret = proposal.step.control.type == "secret"
    return as_text(proposal.choices[0].action.value) if proposal.choices and not is_secret else ""
