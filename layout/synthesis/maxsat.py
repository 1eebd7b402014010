"""Pick one option per variable at the least total cost, by weighted MaxSAT.

Z3 is given only what is in dispute. Each variable starts on its cheapest option; what those picks
violate is added, and each connected group of variables is solved again. When nothing is violated,
the picks are optimal for the whole problem, since they are optimal for a relaxation of it.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

import z3

from layout.model import Report

DEFAULT_BUDGET = 10_000_000
"""Z3 resource units for one group. Unlike seconds, they run out at the same point every time."""

_BACKSTOP_MS = 20_000
_WEIGHTS_PER_COST = 16
# On problems this small, preprocessing costs more than it saves. So does core-guided search
# on the smallest, where plain branch and bound is twice as fast.
_SETTINGS = {"incremental": True, "elim_01": False, "enable_sat": False, "maxres.hill_climb": False}
_SMALL = 12


class Option(NamedTuple):
    cost: float
    tags: tuple[Hashable, ...] = ()
    needs: tuple[tuple[int, Hashable], ...] = ()
    """Other variables, each with a tag that its pick must carry."""
    after: tuple[int, ...] = ()
    """The variables that it depends on. Picks may not depend on each other in a circle."""
    size: int = 0


Penalties = Mapping[tuple[Hashable, Hashable], float]
Nogood = tuple[tuple[int, int], ...]
"""Variables, each with the place of an option, that may not all be picked."""


@dataclass
class Choice:
    """A problem. Each variable needs one option that has no needs and depends on nothing."""

    options: dict[int, Sequence[Option]] = field(default_factory=dict)
    penalties: dict[tuple[int, int], Penalties] = field(default_factory=dict)
    """For a pair of variables, the extra cost of picks that carry a pair of tags."""
    demands: dict[Hashable, tuple[int, frozenset[int]]] = field(default_factory=dict)
    """Hard constraints by name: a variable, and the options that it is limited to."""
    capacities: dict[Hashable, int] = field(default_factory=dict)
    """For a tag, the most that the sizes of the picks which carry it may add up to."""
    forbids: Callable[[Mapping[int, int]], Iterable[Nogood]] = lambda _: ()
    """What is wrong with some picks, for rules that would take too long to state beforehand."""


class Unsatisfiable(Exception):
    def __init__(self, core: list[Hashable]) -> None:
        super().__init__(f"these demands cannot hold together: {core}")
        self.core = core


class Chooser:
    """One thread's use of Z3. A context of its own also makes ties break the same way each run."""

    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        self.budget = budget
        self.exhausted = False
        self.variables = self.problems = self.nogoods = 0
        """How many it was given, how many groups Z3 solved, and how many picks were forbidden."""

    @cached_property
    def context(self) -> z3.Context:
        return z3.Context()

    @property
    def report(self) -> Report:
        return Report(self.variables, self.problems, self.nogoods, self.exhausted)

    def choose(self, choice: Choice) -> dict[int, int]:
        """The position of each variable's option. Raises Unsatisfiable if the demands clash."""
        self.variables += len(choice.options)
        return _Search(choice, self).run()


class _Search:
    def __init__(self, choice: Choice, chooser: Chooser) -> None:
        self.choice, self.chooser, self.options = choice, chooser, choice.options
        self.allowed = {var: set(range(len(options))) for var, options in self.options.items()}
        for var, permitted in choice.demands.values():
            self.allowed[var] &= permitted
        self.picks = {var: self._cheapest(var) for var in self.options}
        self.group = {var: {var} for var in self.options}
        self.formulas: dict[int, list[str]] = defaultdict(list)
        self.stated: set[Hashable] = set()

    def run(self) -> dict[int, int]:
        disputed = {var for var, allowed in self.allowed.items() if not allowed}
        while disputed := disputed | set(self._state_violations()):
            while disputed:
                group = self.group[min(disputed)]
                disputed -= group
                if not self._solve(sorted(group)):
                    self.chooser.exhausted = True
                    return self._settle_greedily()
        return self.picks

    def _cheapest(self, var: int) -> int:
        costs = [option.cost for option in self.options[var]]
        return min(sorted(self.allowed[var]), key=costs.__getitem__, default=0)

    def _picked(self, var: int) -> Option:
        return self.options[var][self.picks[var]]

    def _state_violations(self) -> Iterator[int]:
        """Add to the formulas what the picks violate, and yield a variable of each addition."""
        for var in self.options:
            if any(tag not in self._picked(other).tags for other, tag in self._picked(var).needs):
                yield var
                self._state_needs(var)
        for pair, penalties in self.choice.penalties.items():
            first, second = (self._picked(var).tags for var in pair)
            if pair not in self.stated and any((a, b) in penalties for a in first for b in second):
                yield pair[0]
                self._state_penalties(*pair)
        for tag, capacity in self.choice.capacities.items():
            if sum(o.size for o in map(self._picked, self.options) if tag in o.tags) > capacity:
                yield self._state_capacity(tag, capacity)
        for nogood in dict.fromkeys(self.choice.forbids(self.picks)):
            yield nogood[0][0]
            self.chooser.nogoods += 1
            picked = " ".join(f"x{var}_{place}" for var, place in nogood)
            self._state([var for var, _ in nogood], f"(assert (not (and {picked})))")
        for cycle in self._cycles():
            yield cycle[0]
            steps = (
                self._any(var, [other in option.after for option in self.options[var]])
                for other, var in zip(cycle, cycle[1:] + cycle[:1], strict=True)
            )
            self._state(cycle, f"(assert (not (and {' '.join(steps)})))")

    def _cycles(self) -> Iterator[list[int]]:
        graph = {var: self._picked(var).after for var in self.options}
        while True:
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as error:
                cycle = error.args[1][:-1]
                graph[cycle[0]] = ()
                yield cycle
            else:
                return

    def _state_needs(self, var: int) -> None:
        if var not in self.stated:
            self.stated.add(var)
            for place, option in enumerate(self.options[var]):
                for other, tag in option.needs:
                    met = self._tagged(other, tag)
                    if met != "true":
                        self._state([var, other], f"(assert (=> x{var}_{place} {met}))")

    def _state_penalties(self, first: int, second: int) -> None:
        self.stated.add((first, second))
        for (a, b), cost in self.choice.penalties[first, second].items():
            both = f"(and {self._tagged(first, a)} {self._tagged(second, b)})"
            self._state([first, second], _soft(f"(not {both})", cost))
        # Whichever of the two gives way would only come back with an unmet need.
        self._state_needs(first)
        self._state_needs(second)

    def _state_capacity(self, tag: Hashable, capacity: int) -> int:
        users = [
            (var, place, option.size)
            for var, options in self.options.items()
            for place, option in enumerate(options)
            if tag in option.tags
        ]
        sizes = " ".join(str(size) for *_, size in users)
        names = " ".join(f"x{var}_{place}" for var, place, _ in users)
        self._state([var for var, *_ in users], f"(assert ((_ pble {capacity} {sizes}) {names}))")
        return users[0][0]

    def _state(self, variables: Sequence[int], formula: str) -> None:
        self.formulas[variables[0]].append(formula)
        merged = self.group[variables[0]]
        for var in variables[1:]:
            if var not in merged:
                merged |= self.group[var]
                self.group.update(dict.fromkeys(merged, merged))

    def _tagged(self, var: int, tag: Hashable) -> str:
        return self._any(var, [tag in option.tags for option in self.options[var]])

    def _any(self, var: int, wanted: Sequence[bool]) -> str:
        if all(wanted):
            return "true"
        return f"(or false {' '.join(f'x{var}_{i}' for i, each in enumerate(wanted) if each)})"

    def _solve(self, group: list[int]) -> bool:
        """Update the group's picks. False if the budget ran out first."""
        declarations, formulas = [], []
        for var in group:
            options = self.options[var]
            names = [f"x{var}_{place}" for place in range(len(options))]
            declarations += [f"(declare-const {name} Bool)" for name in names]
            listed = " ".join(names)
            formulas += [f"(assert (or {listed}))", f"(assert ((_ at-most 1) {listed}))"]
            # As a staircase, each step is paid by all dearer options: Z3's cores stay small.
            costs = sorted({option.cost for option in options})
            for cheaper, dearer in pairwise(costs):
                within = self._any(var, [option.cost <= cheaper for option in options])
                formulas.append(_soft(within, dearer - cheaper))
            formulas += self.formulas[var]
        demands = [each for each in self.choice.demands.items() if each[1][0] in group]
        for number, (_, (var, permitted)) in enumerate(demands):
            met = self._any(var, [place in permitted for place in range(len(self.options[var]))])
            declarations.append(f"(declare-const d{number} Bool)")
            formulas.append(f"(assert (=> d{number} {met}))")

        context = self.chooser.context
        self.chooser.problems += 1
        optimiser = z3.Optimize(ctx=context)
        optimiser.set(rlimit=self.chooser.budget, timeout=_BACKSTOP_MS, **_SETTINGS)
        optimiser.set(maxsat_engine="wmax" if len(group) <= _SMALL else "maxres")
        optimiser.from_string("".join(declarations + formulas))
        verdict = optimiser.check(*(z3.Bool(f"d{n}", context) for n in range(len(demands))))
        if verdict == z3.unsat:
            core = sorted(int(str(literal)[1:]) for literal in optimiser.unsat_core())
            raise Unsatisfiable([demands[number][0] for number in core])
        if verdict == z3.sat:
            # Reading the model as text is many times faster than through Z3's Python objects.
            for name, place in _TRUE.findall(optimiser.model().sexpr()):
                self.picks[int(name)] = int(place)
        return bool(verdict == z3.sat)

    def _settle_greedily(self) -> dict[int, int]:
        """Keep each pick that the earlier ones allow, or else take the cheapest that they do."""
        settled: dict[int, int] = {}
        for var, options in self.options.items():
            feasible = [
                place
                for place in sorted(self.allowed[var])
                if all(other in settled for other in options[place].after)
                and all(
                    other in settled and tag in self.options[other][settled[other]].tags
                    for other, tag in options[place].needs
                )
            ]
            if not feasible:
                raise Unsatisfiable([n for n, (v, _) in self.choice.demands.items() if v == var])
            kept = self.picks[var] in feasible
            settled[var] = self.picks[var] if kept else min(feasible, key=lambda i: options[i].cost)
        return settled


_TRUE = re.compile(r"x(\d+)_(\d+) \(\) Bool\s+true")


def _soft(formula: str, cost: float) -> str:
    return f"(assert-soft {formula} :weight {max(1, round(cost * _WEIGHTS_PER_COST))})"
