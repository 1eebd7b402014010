"""Demonstrations one after another, as the TUI gives them."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple

from pbd.controls.values import as_inputs
from pbd.macros.demonstrations import Demonstration, meant
from pbd.macros.history import History
from pbd.macros.loops import counterpart
from pbd.macros.macro import Macro
from pbd.macros.phrases import UNLIKELY, describe
from pbd.macros.presence import OnScreen
from pbd.macros.proposals import Proposal
from pbd.macros.recording import Recording
from pbd.macros.repair import is_collapsed, likely_slips
from pbd.macros.statements import Step
from pbd.surfaces.base import Action, State, Surface


class Standing(NamedTuple):
    """How a demonstration stands."""

    state: State
    proposal: Proposal | None
    done: list[str]
    items_left: int = 0
    """Of the loop that the suggestion is in."""


def visits_of(history: History) -> list[list[str]]:
    """For each demonstration, the ids of the controls that it used, in order."""
    return [
        list(dict.fromkeys(seen.control.key.partition("#")[0] for seen in meant(each)))
        for each in history.finished
    ]


def _offer(proposal: Proposal | None) -> tuple[str | None, str]:
    """A page can read an offer and accept it, so only the step's own site gets one."""
    if not proposal or proposal.confidence < UNLIKELY:
        return None, ""
    choice = proposal.choices[0]
    is_at_home = choice.control.scope in proposal.step.target.scopes
    return (
        (choice.control.key, f"{choice.probability:.0%} {choice.words}")
        if is_at_home
        else (None, "")
    )


class Teaching:
    def __init__(self, macro: Macro, surface: Surface) -> None:
        self.macro, self.surface = macro, surface
        self._open: AbstractContextManager[Recording] | None = None
        self.recording: Recording
        surface.reset()
        self._is_fresh = True
        self._offered = _offer(None)

    def begin(self, inputs: Mapping[str, object], *, resume: bool = False) -> Standing:
        if not self._is_fresh:
            self.surface.reset()
        self._is_fresh = False
        given = self.macro.with_secrets(as_inputs(inputs))
        context = self.macro.record(self.surface, given, resume=resume)
        self.recording, self._open = context.__enter__(), context
        return self.glance()

    def glance(self) -> Standing:
        state, proposal = self.surface.state(), self.recording.suggestion()
        if (wish := self.surface.acceptance()) and proposal and _offer(proposal) == self._offered:
            self.surface.offer(None, "")
            self.recording.accept(proposal)
            if wish == "all":
                self.recording.accept_confident()
            state, proposal = self.surface.state(), self.recording.suggestion()
        self.surface.highlight(proposal.control.key if proposal and proposal.control else None)
        self._offered = _offer(proposal)
        self.surface.offer(*self._offered)
        so_far = Demonstration(0, "", events=self.recording.events)
        done = [
            self.recording.redacted(describe(Action(s.verb, "", s.value), s.control))
            for s in meant(so_far)
        ]
        progress = self.recording.progress
        turns = progress.agenda.turns if progress and proposal and proposal.entry.turn else []
        anchors = (counterpart(turn.anchor, state.controls) for turn in turns if turn.anchor)
        self.surface.outline([anchor.key for anchor in anchors if anchor])
        return Standing(state, proposal, done, len(turns))

    def finish(self, *, keep: bool = True) -> list[Step]:
        """End the demonstration. Returns the steps that it added to earlier ones."""
        if self._open is None:
            return []
        if not keep:
            self.recording.discard()
        context, self._open = self._open, None
        context.__exit__(None, None, None)
        number = len(self.macro.history.demonstrations)
        program = self.macro.program
        added = (step for step in program.steps if step.ref.demonstration == number)
        return [
            step
            for step in added
            if step.value.skipped and not isinstance(program.guard(step).rule, OnScreen)
        ]

    def remarks(self) -> list[str]:
        """What the person should know of the steps that are not learned."""
        slips = likely_slips(self.macro.program)
        remarks = [f"{slip.words}. F2 mends that." for slip in slips]
        latest = len(self.macro.history.demonstrations)
        for step in self.macro.program.missed:
            if step.seen[-1].ref.demonstration == latest:
                what = f"Step {step.number} was not recorded, as {step.seen[-1].value}"
                remarks.append(f"{what}. Runs will stop for it. If it does not matter, see F2.")
        explained = {slip.step for slip in slips}
        steps = [s for s in self.macro.program.steps if is_collapsed(s) and s not in explained]
        if steps:
            names = ", ".join(f"“{step.name}”" for step in steps)
            remarks.append(
                f"No rule explains {names}, so runs will ask. If that is a slip, see F2."
            )
        return remarks

    def pause(self) -> None:
        """Leave the demonstration unfinished, to be resumed."""
        if self._open is not None and self.recording.events:
            context, self._open = self._open, None
            context.__exit__(GeneratorExit, GeneratorExit(), None)
        self.finish()
