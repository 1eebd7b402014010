"""All that a macro's history teaches: its tree of statements, and what follows from that."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from pbd.controls.masking import placeholders_in
from pbd.controls.values import as_text
from pbd.macros.addresses import is_url
from pbd.macros.assembling import Assembler, steps_of
from pbd.macros.echoes import Echoes
from pbd.macros.effects import Effects
from pbd.macros.folding import Folder, has_list_loop
from pbd.macros.history import History
from pbd.macros.lists import apparent_lists, with_lists
from pbd.macros.presence import ALWAYS, Condition, Provided
from pbd.macros.records import Looped
from pbd.macros.replay import misfits
from pbd.macros.statements import ForEach, ProgramLine, Step, all_lines, each_pass, sentences
from pbd.macros.unused import Unused
from pbd.macros.variables import Variable
from pbd.surfaces.base import MISSED, READ, Value


class Program:
    def __init__(self, history: History, *, is_open_ended: bool = False) -> None:
        """`is_open_ended` if the demonstration is still going on."""
        self.history, folder = history, Folder(history, is_open_ended)
        self.lists = {
            n for d in history.finished for n, v in d.inputs.items() if isinstance(v, tuple)
        }
        """The inputs that are lists, whether they were given as such or in one cell."""
        stated = [each.name for each in history.repairs_of(Looped)]
        apparent = [*apparent_lists(history.finished), *stated]
        self.demonstrations = [with_lists(each, apparent) for each in history.finished]
        outline = folder.outline(self.demonstrations)
        if apparent and not has_list_loop(outline):
            self.demonstrations, apparent = history.finished, []  # “Lovelace, Ada” is no list.
            outline = folder.outline(self.demonstrations)
        self.lists |= {*apparent}
        self.steps = steps_of(outline)
        self.effects = Effects(self.steps)
        acted = (event.control for each in self.demonstrations for event in each.events)
        pressed = frozenset((control.kin, control.label) for control in acted)
        by_evidence = {step.evidence: step for step in self.steps}
        self.tree = Assembler(by_evidence, self.effects.commits, pressed).block(outline)
        self.lines = {line.statement.number: line for line in all_lines(self.tree)}
        """Each step and loop, by its number."""
        self._echoes: dict[Step, Echoes] = {}
        self._runs_known = len(history.run_values)

    def __str__(self) -> str:
        return "\n".join([*self.sentences(), *self.expectations()])

    def sentences(self) -> Iterator[str]:
        return sentences(self.tree)

    def expectations(self) -> Iterator[str]:
        expects = (line.expect for line in self.lines.values())
        return (f"{expect}." for expect in expects if expect and expect.test.main)

    @cached_property
    def loops(self) -> list[ForEach]:
        statements = (line.statement for line in self.lines.values())
        return [each_pass(each) for each in statements if not isinstance(each, Step)]

    @property
    def missed(self) -> list[Step]:
        """The steps that could not be recorded, and have not been left out."""
        return [s for s in self.steps if s.verb == MISSED and not self.guard(s).is_never]

    def line(self, step: Step) -> ProgramLine:
        """Turning a page is no step of the program, and has a line of its own."""
        line = self.lines.get(step.number)
        return line if line and line.statement == step else ProgramLine(step, ALWAYS)

    def guard(self, step: Step) -> Condition:
        return self.line(step).guard

    def variables(self, step: Step) -> set[Variable]:
        """What its likeliest hypotheses look at."""
        used = {clue.variable for clue in step.target.best.clues if clue.variable}
        if isinstance(rule := self.guard(step).rule, Provided):
            used.add(rule.test.variable)
        return used | step.value.variables

    def looks_at_screen(self, step: Step) -> bool:
        """True if its outcome depends on a value that the surface shows."""
        return (
            step.verb == READ
            or any(part.looks_at_screen for part in step.value.parts)
            or any(variable.source in ("screen", "row") for variable in self.variables(step))
        )

    def last_value(self, step: Step) -> Value:
        """Runs go on counting after the program has been learned."""
        log = self.history.run_values
        since = range(len(log) - 1, self._runs_known - 1, -1) if step.value.counts_on else ()
        own = (log[place][2] for place in since if log[place][1] in step.evidence.refs)
        return next(own, step.value.last)

    @cached_property
    def needs(self) -> list[str]:
        """The inputs that it uses."""
        used = {variable.input for step in self.steps for variable in self.variables(step)}
        for over in (loop.source for loop in self.loops):
            if isinstance(over, str):
                used.add(over)
            else:
                used.update(clue.variable.input for clue in over.best.clues if clue.variable)
        addresses = (s.seen[-1].value for s in self.steps if is_url(s.seen[-1].value))
        for url in (self.history.address.get("url"), *addresses):
            used.update(placeholders_in(as_text(url)))
        return [name for name in self.history.input_names if name in used]

    def echoes(self, commit: Step) -> Echoes:
        if commit not in self._echoes:
            self._echoes[commit] = Echoes(commit, self.steps)
        return self._echoes[commit]

    @cached_property
    def echoed(self) -> set[str]:
        """The inputs that a run finds on the screen before it saves."""
        checked = (v.input for step in self.effects.commits for v in self.echoes(step).places)
        return set(filter(None, checked))

    @cached_property
    def misfits(self) -> dict[Step, str]:
        return misfits(self.tree, self.effects.commits)

    @cached_property
    def unused(self) -> Unused:
        return Unused(self)
