"""A step: version spaces for its target, its value, and whether it is done at all."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from pbd.macros import presence
from pbd.macros.context import Context
from pbd.macros.demonstrations import Ref, Seen
from pbd.macros.expectations import Expectation
from pbd.macros.history import History
from pbd.macros.kinds import Copy, ValueProgram
from pbd.macros.kinds.base import Example
from pbd.macros.masking import hidden, readable
from pbd.macros.records import Answered, Ruled
from pbd.macros.sealing import same
from pbd.macros.slips import Slip, slips
from pbd.macros.spaces import Values
from pbd.macros.targets import Revised, Target
from pbd.macros.values import as_text, quoted
from pbd.macros.variables import Variable
from pbd.surfaces.base import (
    MISSED,
    PRESS,
    READ,
    SET,
    TOUCH,
    UPLOAD,
    Action,
    Control,
    ControlType,
    State,
    Value,
)
from versionspace import MISSING, Program, VersionSpace, Vote, one_of

SETTLED = 0.7
"""The share of a vote from which it is acted on without asking."""
SCROLL, NEXT_PAGE = "scroll past", "next page"
"""The verb and the name of the steps that get to the rest of a list."""

_BEYOND_SLIPS = math.log(5e-4)
"""A rule with this weight is likelier than any slip could be."""


@dataclass(eq=False)
class Step:
    seen: list[Seen]
    absences: list[tuple[int, Context]]
    """The demonstrations that left it out, and how things stood where it would have come."""
    history: History
    rivals: list[Step] = field(default_factory=list)
    """The steps that it may be an alternative to."""
    fork: tuple[Step, bool] | None = None
    """An earlier press that it always came with, or always came instead of."""
    number: str = ""
    name: str = ""
    """Unique in the macro. An input of this name answers the step."""

    @property
    def ref(self) -> Ref:
        return self.seen[0].ref

    @property
    def verb(self) -> str:
        return self.seen[0].verb

    @property
    def switch(self) -> str:
        """The name of the input that says whether to do it."""
        return f"do {self.name}"

    @property
    def takes_value(self) -> bool:
        has_value = any(seen.value is not None for seen in self.seen)
        return self.verb == SET or (has_value and self.verb != MISSED)

    @cached_property
    def sends(self) -> bool:
        """Whether it sent a request that changes things, each time that it was shown."""
        known = [seen.replies for seen in self.seen if seen.replies is not None]
        return bool(known) and all(
            any(r.sends and 200 <= r.status < 400 for r in each) for each in known
        )

    @cached_property
    def expectation(self) -> Expectation:
        return Expectation(self.seen)

    @cached_property
    def control(self) -> Control:
        """A typical target, typed for the step's value."""
        control = self.seen[-1].control
        kind: ControlType = "file" if self.verb == UPLOAD else "text"
        return control if self.verb == SET else Control(control.key, kind, control.label)

    @cached_property
    def target(self) -> Target:
        by_content = self.verb != READ
        target = Target([(seen.control, seen.context) for seen in self.seen], by_content=by_content)
        for shown in self.history.reshown:
            if shown.about in self.refs and shown.key in (context := shown.context).state.by_key:
                target = Revised(context.state.by_key[shown.key], context, target)
        return target

    @property
    def is_reshown(self) -> bool:
        return isinstance(self.target, Revised)

    def relearn_target(self) -> None:
        vars(self).pop("target", None)

    def is_like(self, state: State, action: Action) -> bool:
        """Whether the action could be this step, whatever its target."""
        if self.takes_value or self.verb == READ:
            is_secret = state.by_key[action.key].type == "secret"
            return action.verb == self.verb and is_secret == (self.control.type == "secret")
        is_field = state.by_key[action.key].type not in ("action", "output")
        was_field = self.target.type not in ("action", "output")
        in_place = state.by_key[action.key].window in ("", self.seen[-1].control.window)
        is_plain = action.verb not in (SET, READ) and action.value is None
        return is_plain and is_field == was_field and in_place

    @cached_property
    def looks_at_screen(self) -> bool:
        """Whether its outcome depends on a value that the surface shows."""
        return (
            self.verb == READ
            or any(part.looks_at_screen for part in self._likeliest_parts)
            or any(variable.source in ("screen", "row") for variable in self.variables)
        )

    @property
    def _likeliest_parts(self) -> list[ValueProgram]:
        return list(self.hypotheses[0][0].walk()) if self.hypotheses else []

    @cached_property
    def refs(self) -> set[Ref]:
        return {seen.ref for seen in self.seen}

    def _ruling(self, *kinds: str) -> Ruled | None:
        rulings = reversed(self.history.rulings)
        return next((r for r in rulings if r.ruling in kinds and r.about in self.refs), None)

    @cached_property
    def value_ruling(self) -> Ruled | None:
        """The person's latest decision about its value."""
        name = self.seen[0].implied_by
        implied = Ruled(self.ref, "pin", Copy(Variable("input", name))) if name else None
        return self._ruling("pin", "ask") or implied

    @cached_property
    def presence_ruling(self) -> Ruled | None:
        """The person's latest decision about whether it is done."""
        return self._ruling("always", "default", "never", "if", "unless")

    @cached_property
    def shown(self) -> list[tuple[Ref | None, Example]]:
        """The value examples in their order, as repairs have left them. A default has no event."""
        ruling = self.presence_ruling
        if not ruling and self.absences and self.verb == SET:
            # A box that was left unticked where the input said no is evidence for copying it.
            every = self._timeline(with_defaults=True)
            if Values(self.control, [example for _, example in every]).plain():
                return every
        return self._timeline(with_defaults=bool(ruling and ruling.ruling == "default"))

    def _timeline(self, *, with_defaults: bool) -> list[tuple[Ref | None, Example]]:
        timeline: list[tuple[int, Ref | None, Context, Value]] = [
            (s.ref.demonstration, s.ref, s.context, self.history.corrections.get(s.ref, s.value))
            for s in self.seen
        ]
        if with_defaults:
            for number, context in self.absences:
                for (control,), _ in self.target.find(context)[:1]:
                    timeline.append(
                        (number, None, replace(context, control=control), control.value)
                    )
        shown: list[tuple[Ref | None, Example]] = []
        previous: Value = None
        last = 0
        for number, ref, context, value in sorted(timeline, key=lambda each: each[0]):
            previous = self._run_value(last, number, previous)
            if value is not MISSING:
                shown.append((ref, (self.typed_context(context, previous), value)))
            previous, last = None if value is MISSING else value, number
        return shown

    def typed_context(self, context: Context, previous: Value) -> Context:
        return replace(
            context,
            previous=previous,
            control=context.control if self.verb == SET else self.control,
        )

    def _run_value(self, since: int, until: float, otherwise: Value) -> Value:
        """The value that it last had in a run between two demonstrations."""
        values = (
            v
            for after, ref, v in reversed(self.history.run_values)
            if since <= after < until and ref in self.refs
        )
        return next(values, otherwise)

    @property
    def last_value(self) -> Value:
        latest = self.shown[-1][1][1] if self.shown else None
        return self._run_value(self.seen[-1].ref.demonstration, float("inf"), latest)

    @cached_property
    def values(self) -> Values:
        answered = [(c, answer.value) for c, answer in self._answers if answer.value is not None]
        return Values(self.control, [*(example for _, example in self.shown), *answered])

    @cached_property
    def hypotheses(self) -> list[tuple[ValueProgram, float]]:
        """The best few programs for its value. There is none if it is to be asked each time."""
        ruling = self.value_ruling
        if ruling or not self.takes_value:
            return [(ruling.program, 1)] if ruling and ruling.program else []
        return list(islice(self.values.hypotheses(), 5))

    @cached_property
    def is_open(self) -> bool:
        """Whether its value is unknown, whatever the inputs."""
        if not self.takes_value or self.value_ruling:
            return self.takes_value and not self.hypotheses
        return self.values.certainty < SETTLED or self.slip is not None

    @cached_property
    def slips(self) -> list[Slip]:
        found = slips(self.values) if self.takes_value and not self.value_ruling else []
        return [slip for slip in found if slip.place < len(self.shown)]

    @cached_property
    def slip(self) -> Slip | None:
        """A value that is probably a slip. A rule that explains it too is only a coincidence."""
        if not self.takes_value or self.value_ruling or self.values.plain():
            return None
        if self.values.explained.log_weight > _BEYOND_SLIPS:
            return None
        shown = (slip for slip in self.slips if self.shown[slip.place][0] is not None)
        return next((slip for slip in shown if slip.probability > 0.5), None)

    def words_for(self, slip: Slip) -> str:
        ref, (_, value) = self.shown[slip.place]
        words = (
            f"Demonstration {ref and ref.demonstration} has {quoted(value)} in step {self.number}"
        )
        if slip.meant is not MISSING:
            words += f", where the others lead to {quoted(slip.meant)}"
        return hidden(words)

    @cached_property
    def counts_on(self) -> bool:
        """Whether runs have to remember its value."""
        return any(part.counts_on for program, _ in self.hypotheses for part in program.walk())

    @property
    def is_counter(self) -> bool:
        """Whether the best program counts on. A rival may too, where a column is numbered."""
        return any(part.counts_on for program, _ in self.hypotheses[:1] for part in program.walk())

    def vote(self, context: Context) -> list[Vote[Value]]:
        if self.slip:  # The best guess, but nothing to act on until the slip is mended.
            return [Vote(v.output, v.probability / 2) for v in self.slip.mended.vote(context)]
        if not self.value_ruling:
            return self.values.vote(context)
        outputs = (program(context) for program, _ in self.hypotheses)
        return [Vote(output, 1) for output in outputs if output is not MISSING]

    def confidence(self, vote: Vote[Value]) -> float:
        """How likely a value is to be what the person would enter.

        A run takes a value that was shown once for a constant, but nothing has yet shown that it
        stays the same. By Laplace's rule of succession, the odds of that are even.
        """
        if self.verb != SET or self.value_ruling:
            return vote.probability
        return vote.probability - self.values.untried(vote.output) / 2

    @cached_property
    def skipped(self) -> list[tuple[int, Context]]:
        """The absences that were choices, and not just a control that already had its value."""
        return [each for each in self.absences if not self._was_unneeded(each[1])]

    def _was_unneeded(self, context: Context) -> bool:
        picks = self.target.find(context) if self.verb in (SET, READ) else []
        if not picks:
            return False
        if self.verb == READ:  # It does no harm, and is often thought of only later.
            return True
        control = picks[0].controls[0]
        votes = self.vote(replace(context, control=control))
        return any(same(as_text(vote.output), as_text(control.value)) for vote in votes[:1])

    @property
    def is_incidental(self) -> bool:
        """Whether it is a click into a field or on the background that others did without."""
        enters_field = self.verb == PRESS and self.target.type in ("text", "secret")
        did_nothing = self.verb not in (SET, READ, MISSED) and all(map(_did_nothing, self.seen))
        may_be_idle = self.verb == TOUCH or enters_field or (bool(self.absences) and did_nothing)
        return may_be_idle and any(self.target.find(context) for _, context in self.absences)

    @cached_property
    def presence(self) -> presence.Space:
        if ruling := self.presence_ruling:
            if ruling.test:
                return one_of([presence.Provided(ruling.test, ruling.ruling == "if")])
            return presence.NEVER if ruling.ruling == "never" else presence.ALWAYS
        return one_of(self._rules) if self.absences and self.skipped else presence.ALWAYS

    @property
    def presence_with_slips(self) -> VersionSpace[Context, bool]:
        return one_of(self._rules | presence.slips([done for _, done in self._chances]))

    @cached_property
    def _chances(self) -> list[tuple[Context, bool]]:
        """Each time that it could have been done, and whether it was."""
        timeline = [(seen.ref.demonstration, seen.context, True) for seen in self.seen]
        timeline += [(number, context, False) for number, context in self.skipped]
        shown = [each[1:] for each in sorted(timeline, key=lambda each: each[0])]
        return shown + [(context, answer.done) for context, answer in self._answers]

    @property
    def _answers(self) -> list[tuple[Context, Answered]]:
        """Only their inputs are kept, so they say nothing of the screen."""
        own = (each for each in self.history.repairs_of(Answered) if each.about in self.refs)
        return [(Context(each.inputs, State(()), control=self.control), each) for each in own]

    @cached_property
    def _rules(self) -> dict[Program, float]:
        fork = self.fork and presence.Follows(self.fork[0].ref, self.fork[0].number, self.fork[1])
        return presence.rules(self._chances, self.target, [r.target for r in self.rivals], fork)

    @property
    def is_undecided(self) -> bool:
        """Whether nothing is likely to tell if it should be done."""
        condition, probability = self.presence.best(1)[0]
        if isinstance(condition, presence.Settled):
            return probability < SETTLED
        return not isinstance(condition, presence.Provided | presence.OnScreen | presence.Follows)

    @property
    def is_left_out(self) -> bool:
        return self.condition == presence.Settled(False)

    @property
    def condition(self) -> Program:
        """The likeliest rule for whether it is done."""
        return self.presence.best(1)[0].program

    @property
    def value_variables(self) -> set[Variable]:
        parts = [] if self.is_open else self._likeliest_parts
        for program, _ in islice(self.slip.mended.hypotheses() if self.slip else (), 1):
            parts = list(program.walk())
        return {variable for part in parts for variable in part.reads()}

    @property
    def variables(self) -> set[Variable]:
        """What its likeliest hypotheses look at."""
        used = {clue.variable for clue in self.target.best.clues if clue.variable}
        used |= self.value_variables
        if isinstance(condition := self.condition, presence.Provided):
            used.add(condition.test.variable)
        return used

    def sentence(self, value: str | None = None) -> str:
        """What it does. `value` stands in for the description of its value."""
        if self.verb == MISSED:
            return f"Do by hand what could not be recorded: {self.seen[-1].value}"
        target = str(self.target.best)
        if not self.takes_value:
            return f"{self.verb.capitalize()} {target}"
        if not value:
            value = "a value that is asked for" if self.is_open else str(self.hypotheses[0][0])
        if self.verb == SET:
            return f"Set {target} to {value}"
        where = (
            ""
            if self.verb.endswith(" to")
            else f" {'with' if self.verb == UPLOAD else 'on'} {target}"
        )
        return f"{self.verb.capitalize()} {value}{where}"

    def __str__(self) -> str:
        sentence, condition = readable(self.sentence()), self.condition
        if self.is_undecided:
            return f"{sentence}, if you say so"
        if isinstance(condition, presence.Settled):
            return sentence if condition.done else f"(Left out: {sentence})"
        return hidden(f"{sentence}, {condition}")


def _did_nothing(seen: Seen) -> bool:
    is_unchanged = seen.after is not None and seen.after.controls == seen.context.state.controls
    return seen.replies == () and is_unchanged


def steps_in(parts: Sequence[Step | Loop]) -> list[Step]:
    return [step for part in parts for step in (part.steps if isinstance(part, Loop) else [part])]


@dataclass(eq=False)
class Loop:
    over: str | Target
    body: list[Step | Loop]
    turns: list[Seen] = field(default_factory=list)
    """The presses that led to more of a list on screen."""
    shrinks: bool = False
    """Whether an item leaves that list once it is handled."""
    number: str = ""

    @property
    def steps(self) -> list[Step]:
        return steps_in(self.body)

    @property
    def only_reads(self) -> bool:
        changes = any(step.sends or step.verb == SET for step in self.steps)
        return not changes and any(step.verb == READ for step in self.steps)

    def __str__(self) -> str:
        if isinstance(self.over, str):
            return f"For each item of {Variable('input', self.over)}"
        return f"For every match of {self.over.best}" + ", on every page" * bool(self.turns)
