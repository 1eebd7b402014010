"""What is learned of one step's value. Each part is learned when it is first needed."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from pbd.controls.values import as_text
from pbd.macros.context import Context
from pbd.macros.demonstrations import Ref
from pbd.macros.evidence import Absence, Evidence
from pbd.macros.kinds import Copy, ValueProgram
from pbd.macros.kinds.base import Example
from pbd.macros.records import Corrected, Ruled
from pbd.macros.sealing import same
from pbd.macros.slips import Slip, slips
from pbd.macros.spaces import SETTLED, Values
from pbd.macros.variables import Variable
from pbd.surfaces.base import READ, SET, Value
from versionspace import MISSING, Vote

_BEYOND_SLIPS = math.log(5e-4)
"""A rule with this weight is likelier than any slip could be."""


@dataclass(frozen=True, eq=False)
class Valuation:
    evidence: Evidence

    def __str__(self) -> str:
        return "a value that is asked for" if self.is_open else str(self.hypotheses[0][0])

    @cached_property
    def ruling(self) -> Ruled | None:
        """The person's latest decision about it."""
        name = self.evidence.seen[0].implied_by
        implied = Ruled(self.evidence.ref, "pin", Copy(Variable("input", name))) if name else None
        return self.evidence.ruling("pin", "ask") or implied

    @cached_property
    def shown(self) -> list[tuple[Ref | None, Example]]:
        """The examples in their order, as repairs have left them. A default has no event."""
        evidence, ruling = self.evidence, self.evidence.presence_ruling
        if not ruling and evidence.absences and evidence.verb == SET:
            # A box that was left unticked where the input said no is evidence for copying it.
            every = self._timeline(with_defaults=True)
            if Values(evidence.control, [example for _, example in every]).plain():
                return every
        return self._timeline(with_defaults=bool(ruling and ruling.ruling == "default"))

    def _timeline(self, *, with_defaults: bool) -> list[tuple[Ref | None, Example]]:
        evidence = self.evidence
        corrected = {
            c.about: MISSING if c.remove else c.value for c in evidence.repairs_of(Corrected)
        }
        timeline: list[tuple[int, Ref | None, Context, Value]] = [
            (s.ref.demonstration, s.ref, s.context, corrected.get(s.ref, s.value))
            for s in evidence.seen
        ]
        for number, context in evidence.absences if with_defaults else ():
            for (control,), _ in evidence.target.find(context)[:1]:
                timeline.append((number, None, replace(context, control=control), control.value))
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
        control = context.control if self.evidence.verb == SET else self.evidence.control
        return context.at(control, previous)

    def _run_value(self, since: int, until: float, otherwise: Value) -> Value:
        """The value that it last had in a run between two demonstrations."""
        values = (v for after, v in reversed(self.evidence.run_values) if since <= after < until)
        return next(values, otherwise)

    @cached_property
    def last(self) -> Value:
        """Its latest value, by the time that it was learned."""
        latest = self.shown[-1][1][1] if self.shown else None
        return self._run_value(self.evidence.seen[-1].ref.demonstration, math.inf, latest)

    @cached_property
    def values(self) -> Values:
        answered = [(c, a.value) for c, a in self.evidence.answers if a.value is not None]
        return Values(self.evidence.control, [*(example for _, example in self.shown), *answered])

    @cached_property
    def hypotheses(self) -> list[tuple[ValueProgram, float]]:
        """The best few programs. There is none if it is to be asked each time."""
        if (ruling := self.ruling) or not self.evidence.takes_value:
            return [(ruling.program, 1)] if ruling and ruling.program else []
        return list(islice(self.values.hypotheses(), 5))

    @property
    def _is_learned(self) -> bool:
        return self.evidence.takes_value and not self.ruling

    @cached_property
    def is_open(self) -> bool:
        """True if it is unknown, whatever the inputs."""
        if not self._is_learned:
            return self.evidence.takes_value and not self.hypotheses
        return self.values.certainty < SETTLED or self.slip is not None

    @cached_property
    def slips(self) -> list[Slip]:
        found = slips(self.values) if self._is_learned else []
        return [slip for slip in found if slip.place < len(self.shown)]

    @cached_property
    def slip(self) -> Slip | None:
        """An example that is probably a slip. A rule that explains it too is a coincidence."""
        if not self._is_learned or self.values.plain() or self.values.is_corroborated:
            return None
        if self.values.explained.log_weight > _BEYOND_SLIPS:
            return None
        shown = (slip for slip in self.slips if self.shown[slip.place][0] is not None)
        return next((slip for slip in shown if slip.probability > 0.5), None)

    @cached_property
    def counts_on(self) -> bool:
        """True if runs have to remember it."""
        return any(part.counts_on for program, _ in self.hypotheses for part in program.walk())

    @property
    def is_counter(self) -> bool:
        """True if the best program counts on. A rival may too, where a column is numbered."""
        return any(part.counts_on for part in self.parts)

    @property
    def parts(self) -> list[ValueProgram]:
        """The best program, and those inside it."""
        return list(self.hypotheses[0][0].walk()) if self.hypotheses else []

    @cached_property
    def variables(self) -> set[Variable]:
        parts = [] if self.is_open else self.parts
        for program, _ in islice(self.slip.mended.hypotheses() if self.slip else (), 1):
            parts = list(program.walk())
        return {variable for part in parts for variable in part.reads()}

    def vote(self, context: Context) -> list[Vote[Value]]:
        if self.slip:  # The best guess, but nothing to act on until the slip is mended.
            return [Vote(v.output, v.probability / 2) for v in self.slip.mended.vote(context)]
        if not self.ruling:
            return self.values.wary_vote(context)
        outputs = (program(context) for program, _ in self.hypotheses)
        return [Vote(output, 1) for output in outputs if output is not MISSING]

    def confidence(self, vote: Vote[Value]) -> float:
        """How likely a value is to be what the person would enter.

        A run takes a value that was shown once for a constant, but nothing has yet shown that it
        stays the same. By Laplace's rule of succession, the odds of that are even.
        """
        if self.evidence.verb != SET or self.ruling:
            return vote.probability
        return vote.probability - self.values.untried(vote.output) / 2

    @cached_property
    def skipped(self) -> list[Absence]:
        """The absences that were choices, and not just a control that already had its value."""
        return [each for each in self.evidence.absences if not self._was_unneeded(each[1])]

    def _was_unneeded(self, context: Context) -> bool:
        verb = self.evidence.verb
        if not (picks := self.evidence.target.find(context) if verb in (SET, READ) else []):
            return False
        if verb == READ:  # It does no harm, and is often thought of only later.
            return True
        control = picks[0].controls[0]
        votes = self.vote(context.at(control, None))
        return any(same(as_text(vote.output), as_text(control.value)) for vote in votes[:1])
