"""Seeded programs with loops and branches, learned from three demonstrations and two answers."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any, NamedTuple

from benchmarks.macros import scratch_macro
from benchmarks.programs import Job, Occasion, occasion
from benchmarks.screens import table
from pbd import Macro, RunError
from pbd.forms.spec import ControlSpec, Spec
from pbd.macros.context import Context
from pbd.macros.coverage import more_telling
from pbd.macros.proposals import Proposal
from pbd.macros.records import Ignored, Ruled
from pbd.macros.running import Answer
from pbd.macros.statements import Step
from pbd.surfaces.base import PRESS, SET, Action, State
from pbd.surfaces.form import FormSurface

PROGRAMS, DEMONSTRATIONS, QUESTIONS, ROWS = 100, 3, 2, 8
FIRST_SEED = 2000
"""The learner was developed on lower ones."""
SHAPES = ("Flat", "Loop", "Nested loops", "Branch")
_GOODS, _SIZES = ("Desk", "Lamp", "Chair", "Toner", "Binder"), ("small", "medium", "large")
_MORE = (
    ControlSpec(
        type="list",
        label="Lines",
        controls=(
            ControlSpec(type="text", label="Product"),
            ControlSpec(type="text", label="Detail"),
        ),
    ),
    ControlSpec(type="text", label="Group"),
    ControlSpec(type="action", label="Add card"),
    ControlSpec(type="text", label="Card holder"),
)


@dataclass
class Office:
    """A job of flat steps with one more of some shape, and what its form has saved."""

    job: Job
    shape: str
    chance: random.Random
    saved: list[dict[str, Any]] = field(default_factory=list)

    def form(self) -> FormSurface:
        return FormSurface(
            Spec(controls=(*_MORE, *self.job.spec.controls)), {"save": self.saved.append}
        )

    def occasion(self, number: int) -> Occasion:
        now, chance = occasion(number, self.chance), self.chance
        if "oop" in self.shape:
            goods = chance.sample(_GOODS, chance.randint(1, 3))
            details = [str(chance.randint(2, 99)) for _ in goods]
            if self.shape != "Loop":
                details = chance.sample(_SIZES, chance.randint(1, 3))
            now.inputs.update(products="; ".join(goods), details="; ".join(details))
        return now

    def do(self, form: FormSurface, now: Occasion) -> None:
        *flat, save = self.job.actions(now, self.chance)
        for action in flat:
            form.perform(action)
        for action in self._shaped(form, now.inputs):
            form.perform(action)
        form.perform(save)

    def _shaped(self, form: FormSurface, inputs: dict[str, str]) -> Iterator[Action]:
        def line(*texts: str) -> Iterator[Action]:
            yield Action(PRESS, "lines#add")
            for kin, text in zip(("lines.product", "lines.detail"), texts, strict=True):
                yield Action(SET, [c.key for c in form.state() if c.kin == kin][-1], text)

        goods, details = (inputs.get(name, "").split("; ") for name in ("products", "details"))
        if self.shape == "Loop":
            yield from (
                action for pair in zip(goods, details, strict=True) for action in line(*pair)
            )
        elif self.shape == "Nested loops":
            for product in goods:
                yield Action(SET, "group", product)
                yield from (action for size in details for action in line(product, size))
        elif self.shape == "Branch" and inputs["member"] == "yes":
            yield from (Action(PRESS, "add_card"), Action(SET, "card_holder", inputs["name"]))


def _matters(office: Office, now: Occasion, name: str) -> bool:
    others = (occasion(now.number, random.Random(seed)).inputs.get(name, "") for seed in range(20))
    variants = (now._replace(inputs=now.inputs | {name: other}) for other in others)
    is_branch = (office.shape, name) == ("Branch", "member")
    return is_branch or any(office.job.values(each) != office.job.values(now) for each in variants)


class Habit(NamedTuple):
    """How much of what pbd offers the person takes up."""

    words: str
    picks_rules: bool
    takes_rows: bool


HABITS = (
    Habit("Takes rows as they come, and answers with values", False, False),
    Habit("Takes rows as they come, and picks rules", True, False),
    Habit("Takes the rows that pbd points out, and picks rules", True, True),
)


def _is_right(office: Office, step: Step, rule: Ruled) -> bool:
    """The person knows their own rule, and so whether another always does the same."""
    for now in (occasion(0, random.Random(seed)) for seed in range(40)):
        context, wanted = Context(dict(now.inputs), State(())), office.job.values(now)
        key = step.control.key
        if rule.program and rule.program(context) != wanted.get(key):
            return False
        is_done = now.inputs["member"] == "yes" if "card" in key else key in wanted
        if rule.test and (rule.test(context) == (rule.ruling == "if")) != is_done:
            return False
    return True


def verdict(office: Office, macro: Macro, habit: Habit) -> str:
    """On the rest of a sheet, with a person who answers what is asked."""
    sheet = [office.occasion(0).inputs for _ in range(DEMONSTRATIONS + ROWS)]
    for number in range(DEMONSTRATIONS):
        shown = [each.inputs for each in macro.history.finished]
        telling = more_telling(sheet, shown) if habit.takes_rows else None
        form, now = office.form(), Occasion(number, sheet.pop(telling.place if telling else 0))
        with macro.record(form, now.inputs):
            office.do(form, now)
    asked: list[object] = []
    for now in starmap(Occasion, enumerate(sheet, start=DEMONSTRATIONS)):
        office.do(office.form(), now)
        wanted = office.saved[-1]

        def answer(proposal: Proposal, wanted: dict[str, Any] = wanted) -> Answer:
            asked.append(proposal)
            for rule in proposal.rules.values() if habit.picks_rules else ():
                if _is_right(office, proposal.step, rule):
                    return rule
            key = proposal.control.key if proposal.control else ""
            if proposal.step.verb == PRESS:
                is_wanted = key and (key != "add_card" or wanted["card_holder"])
                return Action(PRESS, key) if is_wanted else None
            return Action(SET, key, wanted[key]) if wanted.get(key) else None

        for doubt in macro.program.unused.doubts(now.inputs):
            if _matters(office, now, doubt.name):
                return "Stopped"
            macro.repair(Ignored(doubt.name))
            asked.append(doubt)
        try:
            macro.run(office.form(), now.inputs, ask=answer)
        except RunError:
            return "Stopped"
        if office.saved[-1] != wanted:
            return "Wrong"
    return "More questions" if len(asked) > QUESTIONS else "Learned"


def drawn(seed: int) -> Office:
    chance = random.Random(seed)
    job = Job.drawn(chance, steps=chance.randint(3, 8), controls=12)
    return Office(job, SHAPES[seed % len(SHAPES)], chance)


def main(first_seed: int = FIRST_SEED) -> None:
    columns = ["Learned", "More questions", "Stopped", "Wrong"]

    def row(habit: Habit) -> list[object]:
        counts = Counter[str]()
        for office in map(drawn, range(first_seed, first_seed + PROGRAMS)):
            with scratch_macro() as macro:
                counts[result := verdict(office, macro, habit)] += 1
            counts[office.shape] += result == "Learned"
        shapes = ", ".join(str(counts[shape]) for shape in SHAPES)
        return [habit.words, *(counts[each] for each in columns), shapes]

    header = ["The person", *columns, f"Learned of each {PROGRAMS // len(SHAPES)}, by shape"]
    table("Whole programs", header, map(row, reversed(HABITS)))


if __name__ == "__main__":
    main()
