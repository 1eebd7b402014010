"""Which presses change something in the world, and which only look or move about."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pbd.macros.statements import Step
from pbd.surfaces.base import MISSED, READ, SET, Control, Reply

_SEARCH = re.compile(
    r"q|query|(search|find|look ?up|filter)(box|bar|\b[\w ]{0,20})|such(e|en)|(re)?chercher?|buscar"
    r"|cerca|zoeken|pesquisar",
    re.IGNORECASE,
)
_ALSO_CHANGES = re.compile(r"\b(and|save|replace|delete|add|create)\b", re.IGNORECASE)
_LOOKS = re.compile(r"view|details?|open|show|edit", re.IGNORECASE)
_MOVES = ("go back from", "go on from", "hover over", "save the download from", "drag")


class Effects:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        self._places = {step: place for place, step in enumerate(steps)}
        presses = [step for step in steps if step.verb not in (SET, READ, MISSED, *_MOVES)]
        real = [step for step in presses if not self.searches(step) and not self.signs_in(step)]
        sending = [step for step in real if step.sends]
        self.commits = sending or [step for step in real[-1:] if not self._opens_an_item(step)]
        """The presses that do the job. Where no request shows which, the last one is taken."""
        self._last_sending = self._places[sending[-1]] if sending else -1

    def is_harmless(self, step: Step, replies: Sequence[Reply] | None) -> bool:
        """Whether a run that has got only this far may start again. `replies` are the step's."""
        if step not in self._places or self.searches(step) or self.signs_in(step):
            return True  # Turning a page is no step of the program.
        if replies is None or any(reply.sends and reply.is_own for reply in replies):
            return False
        if any(reply.sends for reply in replies) and step.sends:
            return False
        # A site that saves by sending has saved nothing yet.
        is_early = self._places[step] <= self._last_sending
        return is_early or step.verb in _MOVES or self._opens_an_item(step) or self._finds(step)

    def searches(self, step: Step) -> bool:
        control = step.seen[-1].control
        if _is_for_searching(control):
            return True
        fields = self._fields_before(step)
        is_vague = len(control.label) <= 2  # Such as “Go”, or an icon.
        return is_vague and bool(fields) and all(_is_for_searching(f.control) for f in fields)

    def looks_up(self, step: Step) -> bool:
        return (
            step not in self._places
            or self.searches(step)
            or (not step.sends and self._finds(step))
        )

    def signs_in(self, step: Step) -> bool:
        """A press after a password, with the job still to come."""
        fields = self._fields_before(step)
        has_password = len(fields) <= 3 and any(f.control.type == "secret" for f in fields)
        later = self._steps[self._places.get(step, 0) + 1 :]
        return has_password and any(each.verb == SET or each.sends for each in later)

    def _fields_before(self, step: Step) -> list[Step]:
        place = self._places.get(step, 0)
        start = place
        while start and self._steps[start - 1].verb == SET:
            start -= 1
        return list(self._steps[start:place])

    def _opens_an_item(self, step: Step) -> bool:
        """A link whose text is data, as against one that says “Delete”."""
        is_link = all("link" in seen.control.traits for seen in step.seen)
        is_named = any(clue.kind.startswith("label ") for clue in step.target.clues)
        is_named |= bool(_LOOKS.fullmatch(step.seen[-1].control.label))
        return is_link and (is_named or len({seen.control.label for seen in step.seen}) > 1)

    def _finds(self, step: Step) -> bool:
        """Whether the next step picks out what was typed just before: a search by any name."""
        typed = {v for field in self._fields_before(step) for v in field.value.variables}
        following = self._steps[self._places[step] + 1 :][:1]
        picks = (each for each in following if each.verb != READ)
        return any(clue.variable in typed for each in picks for clue in each.target.best.clues)


def _is_for_searching(control: Control) -> bool:
    traits = (
        control.traits.get(name, "") for name in ("type", "role", "name", "placeholder", "id")
    )
    names = [control.label, *(() if control.type == "action" and control.label else traits)]
    tidy = (name.strip(" :.…") for name in names)
    return any(_SEARCH.fullmatch(name) and not _ALSO_CHANGES.search(name) for name in tidy)
