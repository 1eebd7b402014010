import itertools
import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import versionspace as vs

RELEVANCE = {"a": 0.8, "b": 0.3, "c": 0.6, "d": 0.5}
items = st.fixed_dictionaries({feature: st.integers(0, 1) for feature in RELEVANCE})
examples = st.tuples(items, st.lists(st.tuples(items, st.booleans()), max_size=4)).map(
    lambda drawn: [*drawn[1], (drawn[0], True)]
)


def covers(terms, item):
    return all(item[feature] == value for feature, value in terms)


def brute_force(examples):
    """Each consistent conjunction, as a set of terms, with its probability."""
    alive = {}
    for values in itertools.product([None, 0, 1], repeat=len(RELEVANCE)):
        chosen = dict(zip(RELEVANCE, values, strict=True))
        terms = frozenset(term for term in chosen.items() if term[1] is not None)
        if all(covers(terms, item) == label for item, label in examples):
            alive[terms] = math.prod(
                1 - p if chosen[feature] is None else p for feature, p in RELEVANCE.items()
            )
    return {terms: weight / sum(alive.values()) for terms, weight in alive.items()}


@given(examples)
def test_hypotheses_and_boundaries_match_brute_force(examples):
    space, alive = vs.concept(RELEVANCE).learn_all(examples), brute_force(examples)
    found = list(space.hypotheses())
    assert space.count == len(alive) == len(found)
    assert {frozenset(h.program.terms): h.probability for h in found} == pytest.approx(alive)
    assert [h.probability for h in found] == pytest.approx(sorted(alive.values(), reverse=True))
    general = {terms for terms in alive if not any(other < terms for other in alive)}
    assert {frozenset(conjunction.terms) for conjunction in space.most_general} == general
    if alive:
        assert frozenset(space.most_specific.terms) == max(alive, key=len)


@given(examples, st.lists(items, min_size=1, max_size=5))
def test_selections_pool_the_conjunctions_that_pick_the_same_items(examples, collection):
    space, tally = vs.concept(RELEVANCE).learn_all(examples), Counter()
    for terms, share in brute_force(examples).items():
        tally[tuple(i for i, item in enumerate(collection) if covers(terms, item))] += share
    selections = space.selections(collection)
    assert {each.chosen: each.probability for each in selections} == pytest.approx(dict(tally))
    for each in selections:
        assert tuple(i for i, item in enumerate(collection) if each.best(item)) == each.chosen
    first = sum(share for chosen, share in tally.items() if 0 in chosen)
    assert space.probability(collection[0], True) == pytest.approx(first)


def test_many_features_stay_factored():
    item = {f"f{number}": 0 for number in range(80)}
    space = vs.concept().including(item).excluding(item | {"f7": 1})
    assert space.count == 2**79
    assert space.predict(item | {"f7": 2}) is False
    assert ("f7", 0) in space.best(2)[0].program.terms
    assert [str(general) for general in space.most_general] == ["items whose f7 is 0"]
