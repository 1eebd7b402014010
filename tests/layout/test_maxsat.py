import itertools
from graphlib import CycleError, TopologicalSorter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from layout.synthesis.maxsat import Choice, Chooser, Option, Unsatisfiable

costs, tags = st.integers(0, 9), st.integers(0, 1)


@st.composite
def choices(draw):
    variables, choice = range(draw(st.integers(2, 5))), Choice()
    for var in variables:
        others = st.sampled_from([other for other in variables if other != var])
        options = [Option(draw(costs) + 4, (draw(tags),))]
        for other in draw(st.lists(others, max_size=2)):
            options.append(Option(draw(costs), (draw(tags),), ((other, draw(tags)),), (other,)))
        choice.options[var] = options
        if draw(st.booleans()):
            choice.penalties[var, draw(others)] = {(draw(tags), draw(tags)): draw(costs) + 1}
    return choice


def total(choice, picks):
    """The cost of the picks, or None if they are not allowed."""
    picked = {var: choice.options[var][place] for var, place in picks.items()}
    if any(tag not in picked[other].tags for o in picked.values() for other, tag in o.needs):
        return None
    try:
        TopologicalSorter({var: option.after for var, option in picked.items()}).prepare()
    except CycleError:
        return None
    penalties = choice.penalties.items()
    extra = sum(t.get((picked[a].tags[0], picked[b].tags[0]), 0) for (a, b), t in penalties)
    return extra + sum(option.cost for option in picked.values())


@given(choices())
def test_the_picks_are_as_cheap_as_brute_force_finds(choice):
    every = itertools.product(*(range(len(options)) for options in choice.options.values()))
    totals = [total(choice, dict(enumerate(picks))) for picks in every]
    assert total(choice, Chooser().choose(choice)) == min(t for t in totals if t is not None)


@given(choices())
def test_an_exhausted_budget_still_gives_allowed_picks(choice):
    assert total(choice, Chooser(budget=1).choose(choice)) is not None


def test_the_core_names_just_the_demands_that_clash():
    choice = Choice({0: [Option(0), Option(1)], 1: [Option(0), Option(1)]})
    choice.demands = {"a": (0, {0}), "innocent": (1, {1}), "loose": (0, {0, 1}), "b": (0, {1})}
    with pytest.raises(Unsatisfiable) as failure:
        Chooser().choose(choice)
    assert failure.value.core == ["a", "b"]
