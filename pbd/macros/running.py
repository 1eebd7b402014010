"""One run of a macro: wait for each step's target, stop at a doubt, and otherwise act."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Literal, NamedTuple

from pbd.controls.values import as_text
from pbd.macros.agenda import AgendaEntry
from pbd.macros.endings import Ending
from pbd.macros.paging import family_of
from pbd.macros.presses import Presses
from pbd.macros.program import Program
from pbd.macros.progress import Progress
from pbd.macros.proposals import Proposal
from pbd.macros.reads import Reads
from pbd.macros.records import Answered, Reshown, Ruled
from pbd.macros.refusals import unfit_inputs
from pbd.macros.scrubbing import lean_screen
from pbd.macros.sealing import new_salt
from pbd.macros.seeking import Move, Search
from pbd.macros.statements import SCROLL, Emit, Step
from pbd.surfaces.base import READ, SET, Action, NotReady, State, Surface, SurfaceError, Untouched

_MAX_ANSWERS = 5
_LONG_WAIT_S = 1.5


class Show(NamedTuple):
    """The person does the step on the surface while `demonstrate` runs, and the macro learns it."""

    demonstrate: Callable[[], object]


class Point(NamedTuple):
    """The step's target is this control, from now on."""

    key: str


@dataclass(frozen=True)
class Retry:
    """The person has put the surface right, so the step is looked for again."""


class ByHand(NamedTuple):
    """The person does what could not be recorded, while `wait` runs."""

    wait: Callable[[], object]


Answer = Action | Ruled | Show | ByHand | Point | Retry | None
Ask = Callable[[Proposal], Answer]
"""Decides a step that the vote does not settle. None leaves the step out."""


class RunError(Exception):
    """A run stopped at a step, before doing it or because it failed."""

    def __init__(
        self, message: str, proposal: Proposal | None, *, acted: bool, ending: Ending | None = None
    ) -> None:
        super().__init__(message)
        self.proposal = proposal
        self.acted = acted
        """Whether anything may have been changed by then."""
        self.ending = ending
        """How the site answered, if that is why it stopped."""

    @property
    def status(self) -> Literal["failed", "rejected", "uncertain"]:
        if self.acted:
            return "uncertain"
        return "rejected" if self.ending and self.ending.kind == "rejected" else "failed"


def _ignore(*_: object) -> None:
    pass


class RunCallbacks(NamedTuple):
    """Who is told how a run is going. None of the texts holds a secret."""

    did: Callable[[str], object] = _ignore
    noted: Callable[[str], object] = _ignore
    """Anything other than a step, such as a long wait."""
    answered: Callable[[list[str]], object] = _ignore
    """At the end: the first texts that the surface has newly shown since the last press."""
    committing: Callable[[], object] = _ignore
    """The first action that must not be done twice is about to be."""
    itemised: Callable[[list[dict[str, str]]], object] = _ignore
    """At the end, if a loop read values: those of each of its items."""


@dataclass
class Run:
    surface: Surface
    progress: Progress
    ask: Ask | None
    callbacks: RunCallbacks
    remember: Callable[[], None]
    """Is called before anything that can't be done twice, and at the end."""
    learn: Callable[[Reshown | Answered | Ruled], Program]
    """Stores a lesson, and gives the program that has learned from it."""
    is_rehearsal: bool = False
    """A stand-in does not answer as the real thing does."""
    _reads: Reads = field(default_factory=Reads)
    _was_asked: bool = False
    _committed: bool = False
    _doing: tuple[Proposal, State, Action] | None = None
    _last: Proposal | None = None
    _before_press: State | None = None
    _searches: dict[Step, Search] = field(default_factory=dict)
    """Since the last step that was done."""
    _long_at: dict[AgendaEntry, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._presses = Presses(self.surface, self.progress.program)

    def finish(self) -> dict[str, str]:
        try:
            with self.surface.running(self._interrupted):
                while self._advance():
                    pass
        except SurfaceError as error:
            if self._last is None:
                raise
            raise self._error(self._last, f" failed: {error}") from None
        self.remember()
        self.callbacks.itemised(self._reads.items())
        return self._reads.flat

    def _advance(self) -> bool:
        """Do a step, or wait a little. False once nothing is left."""
        state = self.surface.state()
        if not self.is_rehearsal and (ending := self._presses.ending(state)):
            if ending.may_pass and self.surface.wait():
                return True
            raise self._ended(ending)
        proposal = self.progress.propose(state)
        if proposal and proposal.about == "target" and (ending := self._presses.cause(state)):
            raise self._ended(ending)
        if self._has_moved(proposal, state):
            self.progress.agenda.reconsider()
            return True
        if self._has_waited(proposal, state):
            self.progress.agenda.reconsider()
            return True
        if proposal is None:
            if not self._was_asked and (
                step := self._presses.omitted(self.progress.tracker.inputs)
            ):
                message = f"step {step.number} ({step.sentence()}) was never reached."
                raise RunError(self.progress.redacted(message), None, acted=self._presses.acted())
            self.callbacks.answered(self._answer(state))
            return False
        self._last = proposal
        if self.surface.stopped:
            raise self._error(proposal, ": the stop key was pressed, or the window closed.")
        try:
            self._take(proposal, state)
        except NotReady as error:
            self.progress.agenda.reconsider()
            if obstacle := self.progress.obstacle(proposal, state := self.surface.state()):
                with suppress(NotReady):
                    self._take(obstacle, state)
            elif not self._wait(proposal):
                self._take(self._refused(proposal, error), state)
        return True

    def _has_moved(self, proposal: Proposal | None, state: State) -> bool:
        """Toward a target that is not showing yet. A record on a later page is not missing."""
        if self.is_rehearsal or self.surface.stopped:
            return False
        sought = [(entry, step, True) for entry, step in self.progress.unseen]
        if proposal:
            is_lost = proposal.about == "target" and not proposal.choices
            sought.append((proposal.entry, proposal.step, is_lost))
        return any(
            self._has_sought(*each, state)
            for each in sought
            if each[1].target.best.depends_on_input
        )

    def _has_sought(self, entry: AgendaEntry, step: Step, is_lost: bool, state: State) -> bool:
        context = entry.within(self.progress.tracker.context(state))
        search = self._searches.setdefault(step, Search(step))
        move = search.month_move(context)
        if isinstance(move, str):
            if self.surface.wait():
                return True
            raise self._error(step, f": {move}.")
        if move is None and is_lost:
            if self.surface.settle(leaving=False):  # What was typed may still filter the list.
                return True
            move = search.list_move(context, may_leave=not self.progress.has_filled_in)
        if move is None:
            return False
        with suppress(NotReady):
            self._move(move, state)
            search.made(move, context)
            return True
        return self.surface.wait()

    def _move(self, move: Move, state: State) -> None:
        if move.verb == SCROLL:
            self.surface.scroll_on([control.key for control in family_of(move.control, state)])
        else:
            self.surface.perform(action := Action(move.verb, move.control.key))
            self.callbacks.did(self.progress.words(action, move.control))

    def _has_waited(self, proposal: Proposal | None, state: State) -> bool:
        if proposal is None:
            is_early = self.progress.agenda.lacks_a_list(state, before=None)
            return self.surface.settle(leaving=True) or (is_early and self.surface.wait())
        looks = proposal.looks_at_screen
        if (looks or not _is_filling_in(proposal)) and self.surface.settle(leaving=looks):
            return True
        is_early = proposal.may_resolve or self.progress.agenda.lacks_a_list(state, proposal.entry)
        return is_early and self._wait(proposal)

    def _wait(self, proposal: Proposal) -> bool:
        """A wait that has become long is announced, once."""
        due = self._long_at.setdefault(proposal.entry, monotonic() + _LONG_WAIT_S)
        if monotonic() > due:
            self._long_at[proposal.entry] = math.inf
            self.callbacks.noted(
                self.progress.redacted(f"Waiting for {proposal.step.target.best}…")
            )
        return self.surface.wait()

    def _answer(self, state: State) -> list[str]:
        if self._before_press is None:
            return []
        known = {control.value for control in self._before_press}
        shown = [as_text(c.value) for c in state if c.type == "output" and c.value not in known]
        texts = filter(None, map(str.strip, [*self.surface.said.splitlines(), *shown]))
        return [self.progress.redacted(text) for text in dict.fromkeys(texts)][:_MAX_ANSWERS]

    def _refused(self, proposal: Proposal, error: NotReady) -> Proposal:
        doubt = self.progress.redacted(f"it found {proposal.step.target.best}, but {error}")
        return replace(proposal, choices=(), about="target", doubt=doubt)

    def _take(self, proposal: Proposal, state: State) -> None:
        if not proposal.doubt:
            self._do(proposal, state, proposal.choices[0].action)
            return
        if self.ask is None:
            raise self._error(proposal, f": {proposal.doubt}.")
        self._was_asked = True
        if proposal.about == "by hand":
            proposal = replace(proposal, task=proposal.step.sentence())
        elif proposal.about == "target":
            near, task = self.progress.near(proposal, state), self.progress.task(proposal, state)
            proposal = replace(proposal, near=near, task=task)
        else:
            proposal = replace(proposal, rules=self.progress.rules(proposal, state))
        self.surface.step_aside()
        answer = self.ask(proposal)
        is_decided = answer is None or isinstance(answer, Action)
        if is_decided and (
            lesson := self.progress.answered(
                proposal, answer if isinstance(answer, Action) else None
            )
        ):
            self._adopt(lesson, proposal)
        if answer is None:
            self.progress.skip(proposal)
        elif isinstance(answer, Ruled):
            self._adopt(answer, proposal)
        elif isinstance(answer, Show):
            self._watch(proposal, answer)
        elif isinstance(answer, ByHand):
            self._commit()
            self._presses.hand_over()
            answer.wait()
            self.progress.skip(proposal)
        elif isinstance(answer, Point):
            self._learn(proposal, state, answer.key)
        elif isinstance(answer, Action):
            self._do(proposal, state, answer)
        else:
            self.progress.agenda.reconsider()

    def _do(self, proposal: Proposal, state: State, action: Action) -> None:
        if action.verb == SCROLL:
            self._move(Move(SCROLL, state.by_key[action.key]), state)
            self.progress.skip(proposal)
            return
        if action.verb != SET:
            self.remember()
        is_press = action.verb != READ and not self.surface.repeatable(action)
        if is_press:
            self._commit()
            context = proposal.entry.within(self.progress.tracker.context(state))
            context = replace(context, control=state.by_key[action.key])
            self._presses.begin(proposal.step, proposal.entry.line.expect, context)
        self._doing = proposal, state, action
        try:
            if action.verb != READ:
                self.surface.perform(action)
        except Untouched:
            self._doing = None
            if is_press:
                self._presses.take_back()
            raise
        self._note_done()

    def _commit(self) -> None:
        if not self._committed:
            self.callbacks.committing()
        self._committed = True

    def _note_done(self) -> None:
        if self._doing is None:
            return
        (proposal, state, action), self._doing = self._doing, None
        if action.verb not in (SET, READ):
            self._before_press = state
        self.callbacks.did(self.progress.words(action, state.by_key[action.key]))
        if isinstance(proposal.step, Emit):
            text = self.progress.redacted(as_text(state.by_key[action.key].value))
            self._reads.add(proposal.step.name, text, proposal.entry.turn)
        self.progress.done(proposal, state, action)
        self._searches.clear()

    def _interrupted(self) -> None:
        """The surface has put up a question, perhaps before the last action has returned."""
        self._note_done()
        state = self.surface.state()
        proposal = self.progress.propose(state)
        if ending := self._presses.question(state, is_expected=bool(proposal and proposal.control)):
            raise self._ended(ending)
        if proposal and proposal.control:
            self._last = proposal
            self._take(proposal, state)
            return
        said = " ".join(as_text(control.value) for control in state).strip()
        if last := self._last or proposal:
            raise self._error(last, f" met with “{said}”, which no demonstration did.")
        raise SurfaceError(f"it asked “{said}”")

    def _watch(self, proposal: Proposal, show: Show) -> None:
        """Of all that the person does, the last action of the step's kind is the step."""
        heard: list[tuple[State, Action]] = []
        step = proposal.step
        if step.verb != SET:
            self.remember()
        self._commit()
        self._presses.hand_over()
        with self.surface.listening(lambda state, action: heard.append((state, action))):
            show.demonstrate()
        same = [i for i, (state, action) in enumerate(heard) if _is_like(step, state, action)]
        if not same:
            self.callbacks.noted(f"Nothing like step {step.number} was shown.")
            return
        state, action = heard[same[-1]]
        self._learn(proposal, state, action.key)
        self._doing = proposal, state, action
        self._note_done()
        for later in heard[same[-1] + 1 :]:  # They may have gone on, or answered a dialog.
            self.progress.observe(*later)

    def _adopt(self, lesson: Answered | Ruled, proposal: Proposal) -> None:
        """It may show that no step uses an input which had seemed to be used."""
        self.progress.adopt(program := self.learn(lesson))
        if reason := unfit_inputs(program, self.progress.inputs):
            raise self._error(proposal, f": after that answer, {reason}")

    def _learn(self, proposal: Proposal, state: State, key: str) -> None:
        lesson = lean_screen(self.progress.reshown(proposal, state, key), new_salt())
        self.progress.adopt(self.learn(lesson))

    def _error(self, where: Proposal | Step, rest: str) -> RunError:
        proposal, step = (None, where) if isinstance(where, Step) else (where, where.step)
        message = f"step {step.number} ({step.sentence()}){rest}"
        return RunError(self.progress.redacted(message), proposal, acted=self._presses.acted())

    def _ended(self, ending: Ending) -> RunError:
        step = self._presses.latest.step
        where = f"step {step.number} ({step.sentence()})" if step else "the start"
        message = self.progress.redacted(f"{where}: {ending.words}.")
        ending = ending._replace(words=self.progress.redacted(ending.words))
        return RunError(message, self._last, acted=self._presses.acted(ending), ending=ending)


def _is_like(step: Step, state: State, action: Action) -> bool:
    """True if the action could be this step, whatever its target."""
    control = state.by_key[action.key]
    if step.takes_value or step.verb == READ:
        is_secret = control.type == "secret"
        return action.verb == step.verb and is_secret == (step.control.type == "secret")
    is_field = control.type not in ("action", "output")
    was_field = step.target.type not in ("action", "output")
    in_place = control.window in ("", step.seen[-1].control.window)
    is_plain = action.verb not in (SET, READ) and action.value is None
    return is_plain and is_field == was_field and in_place


def _is_filling_in(proposal: Proposal) -> bool:
    """Going from field to field, a person does not wait for anything either."""
    step = proposal.step
    return (
        step.verb == SET and not step.evidence.absences and proposal.is_next and not proposal.doubt
    )
