"""Walking through a program: what comes next, given what has been done."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from datetime import date

from pbd.controls.masking import everywhere, holds_secret, masker, readable, takes_secret
from pbd.controls.values import YES_OR_NO, Inputs, as_list, as_text, quoted, typed
from pbd.macros import phrases, refusals
from pbd.macros.addresses import filled, is_url
from pbd.macros.agenda import Agenda, AgendaEntry
from pbd.macros.cases import rules_for
from pbd.macros.context import Context, Tracker
from pbd.macros.demonstrations import Ref, Seen
from pbd.macros.detours import suggested
from pbd.macros.folding import identity
from pbd.macros.history import texts_of
from pbd.macros.kinds import Always
from pbd.macros.presence import ALWAYS, OnScreen, Provided
from pbd.macros.program import Program
from pbd.macros.proposals import About, Choice, Proposal
from pbd.macros.records import Answered, Change, Reshown, Ruled, with_texts
from pbd.macros.spaces import SETTLED
from pbd.macros.statements import NEXT_PAGE, SCROLL, Step, lines
from pbd.macros.targets import Pick
from pbd.surfaces.base import MISSED, PRESS, SET, Action, Control, State, Value
from versionspace import Vote

_NEAR, _LOOK_AHEAD = 12, 400
"""How many steps ahead an action is recognised: by any rule for the target, and by its name."""
_RIVAL_TARGETS = 3


class Progress:
    """One pass through a program, in a run or beside a demonstration."""

    def __init__(self, program: Program, inputs: Inputs, *, may_scroll: bool = False) -> None:
        self.program, self.agenda = program, Agenda(program.tree, may_scroll=may_scroll)
        lists = {name: as_list(inputs.get(name, ())) for name in program.lists}
        self.tracker = Tracker({**inputs, **lists}, date.today().isoformat())
        self.values: dict[Step, Value] = {}
        """What each step was last set to on the way."""
        self._filled: dict[str, tuple[Step, Value]] = {}
        """By the control's key, since the last press that saved."""
        self.unseen: list[tuple[AgendaEntry, Step]] = []
        """The steps whose absence from the screen decided the latest proposal."""
        self.inputs, self._last_verb = inputs, ""
        self._tried: set[tuple[Step, AgendaEntry]] = set()
        secrets = {n: as_text(inputs[n]) for n in program.history.secrets if n in inputs}
        self._mask, self._secrets = masker(secrets), {n: v for n, v in secrets.items() if v}

    @property
    def has_filled_in(self) -> bool:
        """Whether the last step set a field."""
        return self._last_verb == SET

    def redacted(self, text: str) -> str:
        return readable(self._mask(text))

    def words(self, action: Action, control: Control) -> str:
        return self.redacted(phrases.describe(action, control))

    def propose(self, state: State) -> Proposal | None:
        """None once nothing is left to do."""
        context = self.tracker.context(state)
        self.unseen = []
        for entry, step in self.agenda.upcoming(context):
            if isinstance(test := entry.line.guard.rule, OnScreen):
                tested = (each for each in self.program.steps if each.target is test.target)
                self.unseen += [
                    (entry, s) for s in tested if not s.target.find(entry.within(context))
                ]
            if proposal := self._consider(entry, step, context):
                return replace(proposal, is_next=entry is self.agenda.first)
            self.tracker.taken.discard(step.ref)
        return None

    def obstacle(self, blocked: Proposal, state: State) -> Proposal | None:
        """A step that is done only if it is there, such as closing a pop-up, may come at any time.

        Each is tried once for each step that is in its way.
        """
        context = self.tracker.context(state)
        for line in lines(self.program.tree):
            if not isinstance(step := line.statement, Step):
                continue
            condition = line.guard.rule
            is_optional = isinstance(condition, OnScreen) and condition.own and not step.takes_value
            if not is_optional or step == blocked.step or (step, blocked.entry) in self._tried:
                continue
            proposal = self._consider(AgendaEntry(line), step, context)
            if proposal and not proposal.doubt:
                self._tried.add((step, blocked.entry))
                return proposal
        return None

    def adopt(self, relearned: Program) -> None:
        """What an answer has taught counts for the rest of this pass too."""
        self.program = relearned
        self.agenda.adopt(relearned.lines)

    def rules(self, proposal: Proposal, state: State) -> dict[str, Ruled]:
        context = proposal.entry.within(self.tracker.context(state))
        if proposal.step in self.program.misfits:
            return {}
        return {self.redacted(words): rule for words, rule in rules_for(proposal, context)}

    def near(self, proposal: Proposal, state: State) -> dict[str, str]:
        context = proposal.entry.within(self.tracker.context(state))
        controls = proposal.step.target.nearest(context)[: phrases.MAX_NAMED]
        return {c.key: self.redacted(phrases.whereabouts(c, context)) for c in controls}

    def task(self, proposal: Proposal, state: State) -> str:
        """The step in words, with its value for this pass where that is settled."""
        step, context = proposal.step, proposal.entry.within(self.tracker.context(state))
        value = None
        with suppress(ValueError):
            votes = self._votes(step, context, step.control)
            if votes and votes[0].probability >= SETTLED:
                value = quoted(votes[0].output)
        return self.redacted(step.sentence(None if step.control.type == "secret" else value))

    def reshown(self, proposal: Proposal, state: State, key: str) -> Reshown:
        """The record of a step that was shown again, without any secret."""
        context = proposal.entry.within(self.tracker.context(state))
        secrets = self.program.history.secrets
        inputs = {n: v for n, v in context.inputs.items() if n not in secrets}
        turn = context.turn
        if turn and turn.anchor:
            turn = replace(turn, anchor=with_texts(turn.anchor, self._mask))
        if secrets:  # A picture taken after typing may show one.
            state = State(replace(c, picture="") if c.unvetted else c for c in state)
        change = Change.between(State(()), state).with_texts(self._mask)
        reads = everywhere(self._mask, context.reads)
        needs = self.program.needs
        inputs = {name: value for name, value in inputs.items() if name in needs}
        return Reshown(proposal.step.ref, change, key, inputs, reads, turn)

    def answered(self, proposal: Proposal, action: Action | None) -> Answered | None:
        """What an answer teaches, if the inputs may decide the step and it is no secret."""
        step, history = proposal.step, self.program.history
        if proposal.entry.turn or step.name == NEXT_PAGE or takes_secret(step.control):
            return None
        inputs = {n: v for n, v in self.tracker.inputs.items() if n in history.input_names}
        inputs = {n: v for n, v in inputs.items() if n not in history.secrets}
        if not inputs or step in self.program.misfits:
            return None
        if proposal.about == "whether" and step.value.skipped:
            return Answered(step.ref, inputs, action is not None)
        # Free text that no rule explains is no case to learn.
        value = step.value
        is_case = step.verb == SET and bool(value.hypotheses) and not value.slip
        is_case = is_case and (not value.counts_on or isinstance(value.parts[0], Always))
        if proposal.about == "value" and action and is_case and not step.value.ruling:
            is_harmless = self.redacted(text := as_text(action.value)) == text
            return Answered(step.ref, inputs, True, action.value) if is_harmless else None
        return None

    def done(self, proposal: Proposal, state: State, action: Action) -> None:
        self.values[proposal.step] = action.value
        self._last_verb = action.verb
        if action.verb == SET:
            self._filled[action.key] = proposal.step, action.value
        elif proposal.step in self.program.effects.commits:
            self._filled.clear()
        self.tracker.note(state, action)
        self.tracker.taken.add(proposal.step.ref)
        self.agenda.go_past(proposal.entry)

    def skip(self, proposal: Proposal) -> None:
        self.tracker.taken.discard(proposal.step.ref)
        self.agenda.go_past(proposal.entry)

    def observe(self, state: State, action: Action) -> None:
        """Follow an action of the person's, which may be any step or none."""
        context, control = self.tracker.context(state), state.by_key[action.key]
        seen = Seen(Ref(0, 0), action.verb, control, action.value, context)
        # Correcting a field that is already filled is no leap to its next use.
        is_refilling = action.verb == SET and control.label in context.changed[-1:]
        passed_a_press = False
        for count, (entry, step) in enumerate(self.agenda.upcoming(context, ahead=True)):
            if _is_step(entry, step, seen, near=count < _NEAR):
                self.values[step] = action.value
                self.tracker.taken.add(step.ref)
                if step.verb == SET and not passed_a_press:  # Fields may be filled in any order.
                    self.agenda.strike(entry)
                else:
                    self.agenda.go_past(entry)
                break
            passed_a_press |= step.verb != SET and not step.evidence.absences
            if count >= _LOOK_AHEAD or (passed_a_press and is_refilling):
                break
        self.tracker.note(state, action)

    def _consider(self, entry: AgendaEntry, step: Step, context: Context) -> Proposal | None:
        """None if the step is not needed this time."""
        context = entry.within(context)

        def doubting(about: About, doubt: str, control: Control | None = None) -> Proposal:
            looks = self.program.looks_at_screen(step)
            return Proposal(step, (), control, self.redacted(doubt) or None, about, entry, looks)

        try:
            if (wanted := self._wanted(entry, step, context)) is None:
                return None
        except ValueError as error:
            return doubting("whether", f"“{step.switch}” {error}")
        if step.verb == MISSED:
            return doubting("by hand", refusals.BY_HAND)
        if not (picks := step.target.find(context)):
            return doubting("target", phrases.why_no_target(step, context, self.redacted))
        control = picks[0].controls[0]
        try:
            votes = self._votes(step, context, control)
        except ValueError as error:
            return doubting("value", f"“{step.name}” {error}", control)
        about, doubt = _doubt(step, context, picks, votes)
        may_have_it = not doubt and step.verb == SET and control.type != "secret"
        if may_have_it and as_text(votes[0].output) == as_text(control.value):
            self.values[step] = control.value
            return None
        choices, scopes = (
            self._choices(step, picks, votes, wanted, context.state),
            step.target.scopes,
        )
        if control.scope not in scopes and any(map(self._is_secret, choices)):
            shown = " or ".join(sorted(scopes))
            doubt = f"it would type a secret at {control.scope}, but was shown at {shown}"
            return doubting("target", doubt)
        if wanted < SETTLED:
            about = "whether"
            doubt = refusals.whether(step)
        elif not doubt and step.name != NEXT_PAGE:
            about, doubt = self._objection(step, context)
        return replace(doubting(about, doubt, control), choices=choices)

    def _objection(self, step: Step, context: Context) -> tuple[About, str]:
        """To a step whose target and value are settled."""
        if step.switch not in self.tracker.inputs and (why := self.program.misfits.get(step)):
            return "whether", why
        # An answer within a loop teaches nothing, so it would be asked for again and again.
        if not context.turn and (why := self.program.unused.new_case(step, context)):
            return "value", why
        is_commit = step in self.program.effects.commits
        if is_commit and (why := self.program.echoes(step).fault(context, self._filled)):
            return "form", why
        return "", ""

    def _wanted(self, entry: AgendaEntry, step: Step, context: Context) -> float | None:
        """How probably it is to be done. None if that it is not to be is settled."""
        if step.switch in self.tracker.inputs and step.verb != SCROLL:
            return 1 if typed(YES_OR_NO, self.tracker.inputs[step.switch]) else None
        if (guard := entry.line.guard) is ALWAYS:
            return entry.wanted
        chances = {each: guard.probability(context, each) for each in (True, False)}
        # Many small coincidences must not outvote the rule that the person was shown.
        if isinstance(guard.rule, Provided) and chances[not guard.rule(context)] >= SETTLED:
            return entry.wanted / 2
        return None if chances[False] >= SETTLED else entry.wanted * chances[True]

    def _votes(self, step: Step, context: Context, control: Control) -> list[Vote[Value]]:
        if not step.takes_value:
            return [Vote(None, 1)]
        previous = self.values.get(step, self.program.last_value(step))
        context = step.value.typed_context(context.at(control, None), previous)
        if self._is_answered(step):
            return [Vote(typed(context.control or control, self.tracker.inputs[step.name]), 1)]
        # A constant may hold a secret's placeholder, which is nothing to type.
        votes = step.value.vote(context)
        if step.verb != SET:
            votes = [self._with_secrets(vote) for vote in votes]
        return [vote for vote in votes if not holds_secret(vote.output)]

    def _with_secrets(self, vote: Vote[Value]) -> Vote[Value]:
        is_address = is_url(vote.output)
        return (
            replace(vote, output=filled(as_text(vote.output), self._secrets))
            if is_address
            else vote
        )

    def _is_answered(self, step: Step) -> bool:
        """An input that the demonstrations had is already accounted for by the hypotheses."""
        return step.name in self.tracker.inputs and (
            step.value.is_open or step.name not in self.program.history.input_names
        )

    def _is_secret(self, choice: Choice) -> bool:
        text = as_text(choice.action.value)
        return takes_secret(choice.control) or any(each in text for each in self._secrets.values())

    def _choices(
        self, step: Step, picks: list[Pick], votes: list[Vote[Value]], wanted: float, state: State
    ) -> tuple[Choice, ...]:
        choices = []
        for (control,), share in picks[:_RIVAL_TARGETS]:
            for vote in votes:
                action = Action(step.verb, control.key, vote.output)
                sureness = (
                    vote.probability if self._is_answered(step) else step.value.confidence(vote)
                )
                acted_on = control
                # Enter takes the first suggestion, which need not be the one that was typed.
                if vote.output == "Enter" and (exact := _exact_suggestion(step, control, state)):
                    action, acted_on = Action(PRESS, exact.key), exact
                words = self.words(action, acted_on)
                choices.append(Choice(action, acted_on, wanted * share * sureness, words))
        return tuple(sorted(choices, key=lambda choice: -choice.probability))


def _exact_suggestion(step: Step, field: Control, state: State) -> Control | None:
    def had_one(seen: Seen) -> bool:
        texts = texts_of(seen.context.inputs).values()
        return any(suggested(seen.context.state, text) for text in texts)

    takes_one = step.verb != SET and not step.sends and all(map(had_one, step.seen))
    return suggested(state, as_text(field.value)) if takes_one else None


def _doubt(
    step: Step, context: Context, picks: list[Pick], votes: list[Vote[Value]]
) -> tuple[About, str]:
    if picks[0].probability < SETTLED:
        rivals = (phrases.whereabouts(p.controls[0], context) for p in picks[:_RIVAL_TARGETS])
        return "target", f"it could mean {' or '.join(rivals)}"
    if not votes or votes[0].probability < SETTLED:
        return "value", phrases.why_no_value(step, context, votes)
    return "", ""


def _is_step(entry: AgendaEntry, step: Step, seen: Seen, *, near: bool) -> bool:
    if (step.verb, step.seen[0].control.type) != (seen.verb, seen.control.type):
        return False
    context = entry.within(seen.context)
    if not entry.turn and identity(replace(seen, context=context)) == identity(step.seen[-1]):
        return True
    picks = step.target.find(context) if near or entry.turn else []
    likely = (pick for pick in picks if pick.probability > phrases.UNLIKELY)
    return any(pick.controls[0].key == seen.control.key for pick in likely)
