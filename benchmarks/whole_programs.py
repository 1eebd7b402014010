"""Seeded programs with loops and branches, learned from three demonstrations and two answers."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from benchmarks.macros import scratch_macro
from benchmarks.programs import Job, Occasion, occasion
from benchmarks.screens import table
from pbd import Macro, RunError
from pbd.forms.spec import Node, Spec
from pbd.macros.proposals import Proposal
from pbd.macros.records import Ignored
from pbd.surfaces.base import PRESS, SET, Action
from pbd.surfaces.form import FormSurface

PROGRAMS, DEMONSTRATIONS, QUESTIONS, ROWS = 100, 3, 2, 8
SHAPES = ("Flat", "Loop", "Nested loops", "Branch")
_GOODS, _SIZES = ("Desk", "Lamp", "Chair", "Toner", "Binder"), ("small", "medium", "large")
_MORE = (
    Node(
        type="list",
        label="Lines",
        controls=(Node(type="text", label="Product"), Node(type="text", label="Detail")),
    ),
    Node(type="text", label="Group"),
    Node(type="action", label="Add card"),
    Node(type="text", label="Card holder"),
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


def verdict(office: Office, macro: Macro) -> str:
    """On new rows, with a person who answers what is asked."""
    for number in range(DEMONSTRATIONS):
        form, now = office.form(), office.occasion(number)
        with macro.record(form, now.inputs):
            office.do(form, now)
    asked: list[object] = []
    for number in range(DEMONSTRATIONS, DEMONSTRATIONS + ROWS):
        office.do(office.form(), now := office.occasion(number))
        wanted = office.saved[-1]

        def answer(proposal: Proposal, wanted: dict[str, Any] = wanted) -> Action | None:
            asked.append(proposal)
            key = proposal.control.key if proposal.control else ""
            if proposal.step.verb == PRESS:
                return (
                    Action(PRESS, key)
                    if key and (key != "add_card" or wanted["card_holder"])
                    else None
                )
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
        if len(asked) > QUESTIONS:
            return "More questions"
        if office.saved[-1] != wanted:
            return "Wrong"
    return "Learned"


def main() -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for seed in range(PROGRAMS):
        chance, shape = random.Random(seed), SHAPES[seed % len(SHAPES)]
        office = Office(Job.drawn(chance, steps=chance.randint(3, 8), controls=12), shape, chance)
        with scratch_macro() as macro:
            result = verdict(office, macro)
        for name in (shape, "All"):
            counts[name][result] += 1
    columns = ["Learned", "More questions", "Stopped", "Wrong"]
    rows = ([name, *(counts[name][each] for each in columns)] for name in (*SHAPES, "All"))
    table("Three demonstrations and two answers", ["Programs", *columns], rows)


if __name__ == "__main__":
    main()
