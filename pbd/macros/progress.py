"""Walking through a program: what comes next, given what has been done."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from pbd.macros.clues import wording
from pbd.macros.context import Context, Tracker, Turn
from pbd.macros.demonstrations import Ref, Seen
from pbd.macros.loops import counterpart
from pbd.macros.masking import HIDDEN, everywhere, hidden, holds_secret, masker
from pbd.macros.presence import OnScreen
from pbd.macros.program import Program, identity
from pbd.macros.records import Change, Reshown, with_texts
from pbd.macros.steps import SETTLED, Loop, Step
from pbd.macros.targets import Pick, Target
from pbd.macros.values import Inputs, as_list, as_text, quoted, typed
from pbd.surfaces.base import READ, SET, Action, Control, State, Value
from versionspace import Vote

_LOOK_AHEAD = 400
_UNLIKELY = 0.05
_OFFERED = 6


class Choice(NamedTuple):
    action: Action
    control: Control
    probability: float
    words: str


@dataclass(eq=False)
class _Entry:
    part: Step | Loop
    turn: Turn | None = None
    wanted: float = 1
    """In a loop over the screen, how probably this pass belongs to it."""


@dataclass(frozen=True)
class Proposal:
    """The next step."""

    step: Step
    choices: tuple[Choice, ...]
    """The most probable first. Empty if its target or its value is unknown."""
    control: Control | None
    doubt: str | None
    """Why the vote does not settle it, if it doesn't."""
    about: str
    """What is in doubt: "whether", "target" or "value"; or "" for nothing."""
    entry: _Entry
    is_next: bool = True
    """Whether no step was passed over on the way to it."""
    near: Mapping[str, str] = field(default_factory=dict)
    """For a run that asks about the target: the controls most like it, in words, by key."""

    @property
    def may_resolve(self) -> bool:
        """Whether the doubt could go if the surface changed."""
        has_options = self.control is not None and self.control.type in ("choice", "choices")
        by_screen = not self.step.is_open and (self.step.looks_at_screen or has_options)
        return self.about == "target" or (self.about == "value" and by_screen and not self.choices)

    @property
    def confidence(self) -> float:
        return self.choices[0].probability if self.choices else 0


class Progress:
    """One pass through a program, in a run or beside a demonstration."""

    def __init__(self, program: Program, inputs: Inputs) -> None:
        self.program = program
        lists = {name: as_list(inputs.get(name, ())) for name in program.lists}
        self.tracker = Tracker({**inputs, **lists}, date.today().isoformat())
        self.values: dict[Step, Value] = {}
        """What each step was last set to on the way."""
        self._agenda = deque(map(_Entry, program.parts))
        self._tried: set[tuple[Step, _Entry]] = set()
        self._rolled_up: deque[_Entry] | None = None
        """The agenda before a loop over the screen was unrolled, until a step is done."""
        secrets = {
            name: as_text(inputs[name]) for name in program.history.secrets if name in inputs
        }
        self._mask, self._secrets = masker(secrets), [value for value in secrets.values() if value]

    def redacted(self, text: str) -> str:
        return hidden(self._mask(text))

    def words(self, state: State, action: Action) -> str:
        return self.redacted(describe(action, state.by_key[action.key]))

    def propose(self, state: State) -> Proposal | None:
        """None once nothing is left to do."""
        context = self.tracker.context(state)
        for entry, step in self._upcoming(context):
            if proposal := self._consider(entry, step, context):
                return replace(proposal, is_next=entry is self._agenda[0])
        return None

    def reconsider(self) -> None:
        """The screen has changed since the last proposal, and a list on it may have too."""
        if self._rolled_up is not None:
            self._agenda, self._rolled_up = self._rolled_up, None

    def lacks_a_list(self, proposal: Proposal | None, state: State) -> bool:
        """Whether a loop was passed over for want of a list, which may be still to come."""
        for entry in self._agenda:
            if proposal and entry is proposal.entry:
                break
            if isinstance(entry.part, Loop) and isinstance(entry.part.over, Target):
                leader = entry.part.body[0].seen[0].control
                if all(other.kin != leader.kin for other in state.by_type.get(leader.type, [])):
                    return True
        return False

    def obstacle(self, blocked: Proposal, state: State) -> Proposal | None:
        """A step that is done only if it is there, such as closing a pop-up, may come at any time.

        Each is tried once for each step that is in its way.
        """
        context = self.tracker.context(state)
        for step in (part for part in self.program.parts if isinstance(part, Step)):
            condition = step.condition
            is_optional = isinstance(condition, OnScreen) and condition.own and not step.takes_value
            if (
                is_optional
                and step is not blocked.step
                and (step, blocked.entry) not in self._tried
            ):
                proposal = self._consider(_Entry(step), step, context)
                if proposal and not proposal.doubt:
                    self._tried.add((step, blocked.entry))
                    return proposal
        return None

    def near(self, proposal: Proposal, state: State) -> dict[str, str]:
        context = self._context(proposal.entry, self.tracker.context(state))
        controls = proposal.step.target.nearest(context)[:_OFFERED]
        return {c.key: self.redacted(_whereabouts(c, context)) for c in controls}

    def reshown(self, proposal: Proposal, state: State, key: str) -> Reshown:
        """The record of a step that was shown again, without any secret."""
        context = self._context(proposal.entry, self.tracker.context(state))
        secrets = self.program.history.secrets
        inputs = {n: v for n, v in context.inputs.items() if n not in secrets}
        turn = context.turn
        if turn and turn.anchor:
            turn = replace(turn, anchor=with_texts(turn.anchor, self._mask))
        if secrets:  # A picture taken after typing may show one.
            state = State(replace(c, picture="") if c.unvetted else c for c in state)
        change = Change.between(State(()), state).with_texts(self._mask)
        reads = everywhere(self._mask, context.reads)
        return Reshown(proposal.step.ref, change, key, inputs, reads, turn)

    def done(self, proposal: Proposal, state: State, action: Action) -> None:
        self._note(proposal.step, state, action)
        self.skip(proposal)

    def skip(self, proposal: Proposal) -> None:
        self._rolled_up = None
        while (
            self._agenda
            and proposal.entry in self._agenda
            and self._agenda.popleft() is not proposal.entry
        ):
            pass

    def observe(self, state: State, action: Action) -> None:
        """Follow an action of the person's, which may be any step or none."""
        context, control = self.tracker.context(state), state.by_key[action.key]
        passed_a_press = False
        for count, (entry, step) in enumerate(self._upcoming(context)):
            if self._is_step(
                entry,
                step,
                Seen(Ref(0, 0), action.verb, control, action.value, context),
                near=count < 12,
            ):
                self._note(step, state, action)
                if step.verb == SET and not passed_a_press:  # Fields may be filled in any order.
                    self._agenda.remove(entry)
                else:
                    while self._agenda.popleft() is not entry:
                        pass
                return
            passed_a_press |= step.verb != SET and not step.absences
            # Correcting a field that is already filled is no leap to its next use.
            refilling = action.verb == SET and control.label in context.changed[-1:]
            if count >= _LOOK_AHEAD or (passed_a_press and refilling):
                break
        self.tracker.note(state, action)

    def _note(self, step: Step, state: State, action: Action) -> None:
        self._rolled_up = None
        self.values[step] = action.value
        self.tracker.note(state, action)

    def _is_step(self, entry: _Entry, step: Step, seen: Seen, *, near: bool) -> bool:
        if (step.verb, step.seen[0].control.type) != (seen.verb, seen.control.type):
            return False
        context = self._context(entry, seen.context)
        if not entry.turn and identity(replace(seen, context=context)) == identity(step.seen[-1]):
            return True
        picks = step.target.find(context) if near or entry.turn else []
        return any(
            pick.controls[0].key == seen.control.key
            for pick in picks
            if pick.probability > _UNLIKELY
        )

    def _upcoming(self, context: Context) -> Iterator[tuple[_Entry, Step]]:
        """The steps ahead. A loop is unrolled only once nothing but fields lies before it."""
        place, blocked = 0, False
        while place < len(self._agenda):
            entry = self._agenda[place]
            if isinstance(entry.part, Step):
                yield entry, entry.part
                blocked |= entry.part.verb != SET
            elif (passes := self._unrolled(entry.part, context)) and not (
                blocked and isinstance(entry.part.over, Target)
            ):
                if isinstance(entry.part.over, Target) and self._rolled_up is None:
                    self._rolled_up = self._agenda.copy()
                self._agenda.rotate(-place)
                self._agenda.popleft()
                self._agenda.extendleft(reversed(passes))
                self._agenda.rotate(place)
                continue
            place += 1

    def _unrolled(self, loop: Loop, context: Context) -> list[_Entry]:
        if isinstance(loop.over, str):
            items = context.inputs.get(loop.over, ())
            turns = [(Turn(i, len(items), item), 1.0) for i, item in enumerate(items)]
        else:
            shares: dict[str, float] = {}
            for controls, probability in loop.over.vote(context):
                for control in controls:
                    shares[control.key] = shares.get(control.key, 0) + probability
            chosen = [
                control for control in context.state if shares.get(control.key, 0) > 1 - SETTLED
            ]
            turns = [(Turn(i, len(chosen), anchor=c), shares[c.key]) for i, c in enumerate(chosen)]
        return [_Entry(step, turn, wanted) for turn, wanted in turns for step in loop.body]

    def _context(self, entry: _Entry, context: Context) -> Context:
        turn = entry.turn
        if turn and (anchor := turn.anchor):
            now = counterpart(anchor, context.state.controls)
            if now is None and anchor.key in context.state.by_key:  # It shows another item now.
                now = replace(anchor, key="gone", row_key="")
            turn = replace(turn, anchor=now or anchor)
        return context.during(turn)

    def _consider(self, entry: _Entry, step: Step, context: Context) -> Proposal | None:
        """None if the step is not needed this time."""
        context = self._context(entry, context)
        told = self._answer(f"do {step.name}", Control("", "boolean"))
        wanted = (
            entry.wanted * step.presence.probability(context, True)
            if told is None
            else float(bool(told.output))
        )
        if not wanted if told else step.presence.probability(context, False) >= SETTLED:
            return None

        def proposal(
            choices: list[Choice], control: Control | None, about: str, doubt: str
        ) -> Proposal:
            return Proposal(
                step, tuple(choices), control, self.redacted(doubt) or None, about, entry
            )

        picks = step.target.find(context)
        if not picks:
            return proposal([], None, "target", self._missing(step, context))
        control = picks[0].controls[0]
        try:
            votes = self._votes(step, context, control)
        except ValueError as error:
            return proposal([], control, "value", f"“{step.name}” {error}")
        if (
            step.verb == SET
            and votes
            and votes[0].probability >= SETTLED <= picks[0].probability
            and control.type != "secret"
        ) and as_text(votes[0].output) == as_text(control.value):
            self.values[step] = control.value
            return None
        choices = self._choices(step, picks, votes, wanted)
        scopes = step.target.scopes
        if control.scope not in scopes and any(self._is_secret(choice) for choice in choices):
            where = " or ".join(sorted(scopes))
            return proposal(
                [],
                None,
                "target",
                f"it would type a secret at {control.scope}, but was shown at {where}",
            )
        if wanted < SETTLED:
            return proposal(
                choices,
                control,
                "whether",
                f"the demonstrations do not say whether to do it; give “do {step.name}”",
            )
        if picks[0].probability < SETTLED:
            rivals = " or ".join(_whereabouts(pick.controls[0], context) for pick in picks[:3])
            return proposal(choices, control, "target", f"it could mean {rivals}")
        if not votes or votes[0].probability < SETTLED:
            return proposal(choices, control, "value", self._unsettled(step, context, votes))
        return proposal(choices, control, "", "")

    def _answer(self, name: str, control: Control) -> Vote[Value] | None:
        inputs = self.tracker.inputs
        return Vote(typed(control, inputs[name]), 1) if name in inputs else None

    def _votes(self, step: Step, context: Context, control: Control) -> list[Vote[Value]]:
        if not step.takes_value:
            return [Vote(None, 1)]
        context = step.typed_context(
            replace(context, control=control), self.values.get(step, step.last_value)
        )
        # An input that the demonstrations had is already accounted for by the hypotheses.
        is_answer = step.is_open or step.name not in self.program.history.input_names
        answer = self._answer(step.name, context.control or control) if is_answer else None
        if answer:
            return [answer]
        # A constant may hold a secret's placeholder, which is nothing to type.
        return [vote for vote in step.vote(context) if not holds_secret(vote.output)]

    def _is_secret(self, choice: Choice) -> bool:
        return choice.control.type == "secret" or any(
            s in as_text(choice.action.value) for s in self._secrets
        )

    def _choices(
        self, step: Step, picks: list[Pick], votes: list[Vote[Value]], wanted: float
    ) -> list[Choice]:
        choices = []
        for (control,), share in picks[:3]:
            for vote in votes:
                action = Action(step.verb, control.key, vote.output)
                words = self.redacted(describe(action, control))
                choices.append(Choice(action, control, wanted * share * vote.probability, words))
        return sorted(choices, key=lambda choice: -choice.probability)

    def _missing(self, step: Step, context: Context) -> str:
        wanted = step.target.best
        given = [
            f"{v} is {quoted(context.get(v))}"
            for v in dict.fromkeys(c.variable for c in wanted.clues)
            if v
        ]
        looked = f"{wanted} ({', '.join(given)})" if given else str(wanted)
        if len(matches := wanted(context)) > 1:
            return f"it looked for {looked}, and saw {len(matches)} of them"
        there = list(
            dict.fromkeys(
                f"“{self.redacted(wording(c))[:40]}”" for c in step.target.nearest(context)
            )
        )
        saw = ", ".join(there[:6]) + (", and more" if len(there) > 6 else "")
        return f"it looked for {looked}, and saw {f'only {saw}' if saw else 'nothing of the kind'}"

    def _unsettled(self, step: Step, context: Context, votes: list[Vote[Value]]) -> str:
        absent = sorted(
            str(v) for v in step.variables if v.source == "input" and context.get(v) is None
        )
        if absent:
            return f"it needs {' and '.join(absent)}"
        if step.is_open:
            return f"its value is not known; give “{step.name}”"
        rivals = [vote for vote in votes if vote.probability > _UNLIKELY]
        if len(rivals) > 1:
            values = " or ".join(f"{quoted(v.output)} ({v.probability:.0%})" for v in rivals)
            return f"{'the date' if step.control.type == 'date' else 'it'} is ambiguous: {values}"
        if rivals:
            return f"only {rivals[0].probability:.0%} of the vote is for {quoted(rivals[0].output)}"
        program = step.hypotheses[0][0]
        given = [f"{v} is {quoted(context.get(v))}" for v in sorted(step.variables)]
        return f"{program} gives no value that fits" + (
            f", as {' and '.join(given)}" if given else ""
        )


def describe(action: Action, control: Control) -> str:
    conceal = control.type == "secret" or control.unvetted
    verb, value = action.verb, HIDDEN if conceal else hidden(quoted(action.value))
    target = f"“{control.title if verb == READ else wording(control)}”{_row_of(control)}"
    if verb == SET:
        return f"Set {target} to {value}"
    return (
        f"{verb.capitalize()} {target}"
        if action.value is None
        else f"{verb.capitalize()} {value} on {target}"
    )


def _whereabouts(control: Control, context: Context) -> str:
    position, count = context.state.place(control)
    return f"“{wording(control)}”{_row_of(control)}" + f" at position {position}" * (count > 1)


def _row_of(control: Control) -> str:
    cells = (c for c in control.row.values() if c and c not in (control.title, control.value))
    return next((f" in the row of “{cell}”" for cell in cells), "")
