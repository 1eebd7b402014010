"""The presses of one run: how the latest has ended, and whether any has changed something."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pbd.controls.values import as_text
from pbd.macros.context import Context
from pbd.macros.endings import Ending, Judge, Press
from pbd.macros.program import Program
from pbd.macros.statements import Expect, Step
from pbd.surfaces.base import UNANSWERED, Reply, State, Surface


class Presses:
    def __init__(self, surface: Surface, program: Program) -> None:
        self._surface, self._program, self._effects = surface, program, program.effects
        self._judge = Judge(program.history)
        start = program.steps[0].seen[-1].context if program.steps else Context({}, State(()))
        self._presses = [Press(None, start, 0)]
        self._is_judged = True
        self._was_handed_over = self._is_in_other_hands = self._is_expected = False

    @property
    def latest(self) -> Press:
        return self._presses[-1]

    def begin(self, step: Step, expect: Expect | None, context: Context) -> None:
        expected = expect.test if expect else step.evidence.expectation
        self._presses.append(Press(step, context, len(self._surface.replies or ()), expected))
        self._is_expected = expect is not None
        self._is_judged = self._is_in_other_hands = False

    def take_back(self) -> None:
        """The latest was never made."""
        self._presses.pop()
        self._is_judged = True

    def hand_over(self) -> None:
        """The person acts, so anything may have been changed, and the screen is theirs to judge."""
        self._was_handed_over = self._is_in_other_hands = True

    def ending(self, state: State) -> Ending | None:
        """What has gone wrong since the latest press, if anything."""
        step, replies = self.latest.step, self._replies(-1)
        if self._is_in_other_hands:
            return None
        matters = step is not None and not self._is_judged and self._matters(step, replies)
        ending = self._judge.after(self.latest, state, replies, matters=matters)
        self._is_judged = ending is None
        return ending

    def cause(self, state: State) -> Ending | None:
        """Why the next step's target is not there, if the screen tells."""
        if self._is_in_other_hands:
            return None
        step = self.latest.step
        ending = self._judge.at_a_stop(self.latest, state, self._replies(-1))
        if step is None or ending is None or ending.kind == "signed out":
            return ending
        if self._effects.signs_in(step):
            return Ending("signed out", f"signing in failed: {ending.words}", is_void=True)
        return None if self._effects.looks_up(step) else ending

    def question(self, state: State, *, is_expected: bool) -> Ending | None:
        """What a dialog says of the latest press."""
        if self.latest.step is None or self._is_judged:
            return None
        replies = self._replies(-1)
        is_waiting = any(reply.status == UNANSWERED for reply in replies or ())
        ending = (
            None if is_waiting else self._judge.after(self.latest, state, replies, matters=True)
        )
        if not is_expected and not any(reply.sends for reply in replies or ()):
            said = " ".join(as_text(control.value) for control in state).strip()
            is_alert = len(state.by_type["action"]) == 1
            return Ending("rejected" if is_alert else "unlike", f"it met with “{said}”", True)
        return ending

    def omitted(self, inputs: Collection[str]) -> Step | None:
        """A press that saves, if the run made none though each demonstration did."""
        sending = [step for step in self._effects.commits if step.sends]
        shown = {seen.ref.demonstration for step in sending for seen in step.seen}
        is_due = len(shown) == len(self._program.demonstrations) and not self._program.loops
        is_told = any(step.switch in inputs or step.evidence.presence_ruling for step in sending)
        is_done = any(press.step in sending for press in self._presses)
        return sending[0] if is_due and not is_told and not is_done else None

    def acted(self, ending: Ending | None = None) -> bool:
        count = len(self._presses) - bool(ending and ending.is_void)
        return self._was_handed_over or any(
            step and not self._effects.is_harmless(step, self._replies(place))
            for place, (step, *_) in enumerate(self._presses[:count])
        )

    def _matters(self, step: Step, replies: Sequence[Reply] | None) -> bool:
        has_sent = any(reply.sends and reply.is_own for reply in replies or ())
        is_unknown = all(seen.replies is None for seen in step.seen)
        is_unseen_commit = has_sent and is_unknown and not self._effects.is_harmless(step, replies)
        return self._is_expected or is_unseen_commit

    def _replies(self, place: int) -> Sequence[Reply] | None:
        if (replies := self._surface.replies) is None:
            return None
        later = self._presses[place + 1 :][:1] if place >= 0 else []
        return replies[self._presses[place].first_reply : later[0].first_reply if later else None]
