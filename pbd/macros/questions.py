"""What a run can offer the person at a step whose target or need is in doubt."""

from __future__ import annotations

from collections.abc import Callable

from pbd.macros.progress import Proposal
from pbd.macros.running import Answer, Point, Retry, Show


def offers(
    proposal: Proposal, demonstrate: Callable[[], object] | None
) -> list[tuple[str, Answer]]:
    """`demonstrate` waits while the person does the step. Without it, the surface has no window."""
    found: list[tuple[str, Answer]] = []
    if proposal.about != "target":
        found += [(choice.words, choice.action) for choice in proposal.choices]
    elif demonstrate:
        found.append(("Let me show this step again", Show(demonstrate)))
        found.append(("Look again, as I have put the screen right", Retry()))
    found += [(f"Use {words} from now on", Point(key)) for key, words in proposal.near.items()]
    return [*found, ("Leave this step out", None)]
