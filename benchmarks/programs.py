"""Seeded random macros, and a simulated person who demonstrates them on a form."""

from __future__ import annotations

import random
import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any, NamedTuple

from pbd.forms.spec import ControlSpec, Spec
from pbd.surfaces.base import PRESS, SET, Action, Value

_PLANS = ("basic", "plus", "premium")
_COLOURS = ("Red", "Green", "Blue", "Amber", "Violet", "Grey")


class Occasion(NamedTuple):
    """One time that the job is done."""

    number: int
    inputs: dict[str, str]


class Rule(NamedTuple):
    kind: str
    field: dict[str, Any]
    value: Callable[[Occasion], Value]
    """None leaves the field alone."""


def _word(chance: random.Random) -> str:
    return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(4, 8))).capitalize()


def occasion(number: int, chance: random.Random) -> Occasion:
    inputs = {
        "name": f"{_word(chance)} {_word(chance)}",
        "city": _word(chance),
        "amount": str(chance.randint(10, 9999)),
        "plan": chance.choice(_PLANS),
        "member": chance.choice(["yes", "no"]),
    }
    return Occasion(number, inputs)


def _rules(chance: random.Random) -> list[Rule]:
    word, other, start = _word(chance), _word(chance), chance.randint(90, 990)
    plan, colours = chance.choice(_PLANS), chance.sample(_COLOURS, 2)
    first_day = date(2026, 1, 1) + timedelta(chance.randint(0, 300))
    text, choice = {"type": "text"}, {"type": "choice", "options": _COLOURS}
    return [
        Rule("Constant", text, lambda _: word),
        Rule("Constant", choice, lambda _: colours[0]),
        Rule("Constant", {"type": "boolean"}, lambda _: True),
        Rule("Copy", text, lambda o: o.inputs["city"]),
        Rule("Copy", text, lambda o: o.inputs["name"]),
        Rule("Copy", {"type": "number"}, lambda o: int(o.inputs["amount"])),
        Rule("Delta", text, lambda o: f"INV-{start + o.number:04}"),
        Rule("Delta", {"type": "date"}, lambda o: str(first_day + timedelta(7 * o.number))),
        Rule("Delta", {"type": "number"}, lambda o: start + 5 * o.number),
        Rule("Text", text, lambda o: ", ".join(reversed(o.inputs["name"].split()))),
        Rule("Text", text, lambda o: f"{o.inputs['name'].split()[0].lower()}@example.org"),
        Rule("Text", text, lambda o: f"{o.inputs['city'].upper()}/{o.inputs['amount']}"),
        Rule("Conditional", choice, lambda o: colours[o.inputs["member"] == "yes"]),
        Rule("Conditional", text, lambda o: word if o.inputs["plan"] == plan else other),
        Rule("Optional", text, lambda o: other if o.inputs["member"] == "yes" else None),
    ]


@dataclass(frozen=True)
class Job:
    spec: Spec
    rules: dict[str, Rule]
    """By the ids of the fields that the job fills in."""

    @classmethod
    def drawn(cls, chance: random.Random, steps: int, controls: int) -> Job:
        rules = [chance.choice(_rules(chance)) for _ in range(controls)]
        nodes = [
            ControlSpec(**rule.field, label=f"Field {i}", id=f"f{i}")
            for i, rule in enumerate(rules)
        ]
        used = sorted(chance.sample(range(controls), steps))
        spec = Spec(controls=(*nodes, ControlSpec(type="action", label="Save", id="save")))
        return cls(spec, {f"f{i}": rules[i] for i in used})

    def values(self, now: Occasion) -> dict[str, Value]:
        values = {key: rule.value(now) for key, rule in self.rules.items()}
        return {key: value for key, value in values.items() if value is not None}

    def actions(self, now: Occasion, chance: random.Random) -> Iterator[Action]:
        """As a person would: now and then out of order, or with a typo that is put right."""
        actions = [Action(SET, key, value) for key, value in self.values(now).items()]
        if len(actions) > 1 and chance.random() < 0.3:
            place = chance.randrange(len(actions) - 1)
            actions[place : place + 2] = actions[place + 1], actions[place]
        for action in actions:
            if self.rules[action.key].field["type"] == "text" and chance.random() < 0.1:
                yield action._replace(value=f"{action.value}x")
            yield action
        yield Action(PRESS, "save")

    def with_slip(self, key: str, number: int, chance: random.Random) -> Job:
        """The same job, but with one field wrong or forgotten on one occasion."""
        rule, seed = self.rules[key], chance.random()

        def value(now: Occasion) -> Value:
            right = rule.value(now)
            return _slipped(right, rule, random.Random(seed)) if now.number == number else right

        return replace(self, rules=self.rules | {key: rule._replace(value=value)})


def _slipped(right: Value, rule: Rule, chance: random.Random) -> Value:
    if isinstance(right, bool) or chance.random() < 0.15:
        return None
    if isinstance(right, int):
        return right + chance.choice([-1, 1, 10, 100])
    if rule.field["type"] == "choice":
        return chance.choice([colour for colour in _COLOURS if colour != right])
    if rule.field["type"] == "date":
        return str(date.fromisoformat(str(right)) + timedelta(chance.choice([-1, 1, 30])))
    text = str(right)
    place = chance.randrange(len(text))
    typos = [text[:place] + text[place + 1 :], text[:place] + "q" + text[place:], _word(chance)]
    return chance.choice(typos)
