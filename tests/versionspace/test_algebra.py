"""Every space is built twice: factored, and as a plain list of (function, prior)."""

import itertools
import math
import re
from collections import Counter
from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import versionspace as vs
from tests.conftest import ROOT
from versionspace.text import language

INPUTS = range(4)
small_sets = st.lists(st.integers(0, 3), min_size=1, max_size=3, unique=True)


def constants(values):
    return vs.constant(values), [(lambda x, v=v: v, 1 / len(values)) for v in values]


def deltas(steps):
    return vs.delta(steps), [(lambda x, s=s: x + s, 1 / len(steps)) for s in steps]


def unions(a, b, weight):
    share = weight / (weight + 1)
    listed = [(f, p * share) for f, p in a[1]] + [(f, p * (1 - share)) for f, p in b[1]]
    return vs.union(a[0], b[0], weights=[weight, 1]), listed


def pairs(a, b):
    return [(lambda x, f=f, g=g: (f(x), g(x)), p * q) for f, p in a for g, q in b]


def joins(a, b):
    return vs.join(a[0], b[0]), pairs(a[1], b[1])


def consistent_joins(a, b):
    sides = {"a": a, "b": b}
    allowed = [("a", "a"), ("a", "b"), ("b", "a")]
    spaces = {key: side[0] for key, side in sides.items()}
    listed = [(f, p / 3) for x, y in allowed for f, p in pairs(sides[x][1], sides[y][1])]
    return vs.join_where(spaces, spaces, lambda x, y: (x, y) in allowed), listed


def branches(a, b, limit):
    listed = [
        (lambda x, f=f, g=g: f(x) if x < limit else g(x), p * q) for f, p in a[1] for g, q in b[1]
    ]
    return vs.branch(vs.Condition(f"below {limit}", lambda x: x < limit), a[0], b[0]), listed


def reversed_inputs(a):
    return a[0].on(lambda x: 3 - x), [(lambda x, f=f: f(3 - x), p) for f, p in a[1]]


def lengths(a):
    """A transform that sends many outputs to one."""
    outputs = {f(x) for f, _ in a[1] for x in INPUTS}
    space = vs.transform(
        a[0],
        output=lambda _, y: len(str(y)) % 3,
        inverse=lambda _, z: [y for y in outputs if len(str(y)) % 3 == z],
    )
    return space, [(lambda x, f=f: len(str(f(x))) % 3, p) for f, p in a[1]]


spaces = st.recursive(
    st.builds(constants, small_sets) | st.builds(deltas, small_sets),
    lambda inner: st.one_of(
        st.builds(unions, inner, inner, st.integers(1, 4)),
        st.builds(joins, inner, inner),
        st.builds(consistent_joins, inner, inner),
        st.builds(branches, inner, inner, st.integers(1, 3)),
        st.builds(reversed_inputs, inner),
        st.builds(lengths, inner),
    ),
    max_leaves=3,
)


@st.composite
def taught(draw, maximum=2):
    space, listed = draw(spaces)
    shown = st.tuples(st.sampled_from(INPUTS), st.sampled_from(listed))
    examples = [(x, f(x)) for x, (f, _) in draw(st.lists(shown, max_size=maximum))]
    return space, listed, examples


def survivors(listed, examples):
    return [(f, p) for f, p in listed if all(f(x) == y for x, y in examples)]


@given(taught())
def test_learning_keeps_exactly_the_consistent_programs(case):
    space, listed, examples = case
    learned, alive = space.learn_all(examples), survivors(listed, examples)
    total = sum(p for _, p in alive)
    assert learned.count == len(alive)
    assert (learned.collapsed, learned.converged) == (len(alive) == 0, len(alive) == 1)
    assert math.exp(learned.log_weight) == pytest.approx(total)
    found = list(learned.hypotheses())
    assert Counter(tuple(map(h.program, INPUTS)) for h in found) == Counter(
        tuple(map(f, INPUTS)) for f, _ in alive
    )
    expected = sorted((p / total for _, p in alive), reverse=True)
    assert [h.probability for h in found] == pytest.approx(expected)


@given(taught(), st.sampled_from(INPUTS))
def test_equal_outputs_pool_their_votes(case, x):
    space, listed, examples = case
    alive = survivors(listed, examples)
    tally = Counter()
    for f, p in alive:
        tally[f(x)] += p / sum(p for _, p in alive)
    votes = list(space.learn_all(examples).votes(x))
    assert {vote.output: vote.probability for vote in votes} == pytest.approx(dict(tally))
    assert [v.probability for v in votes] == pytest.approx(sorted(tally.values(), reverse=True))


@given(taught(maximum=5))
def test_the_conflict_is_a_smallest_one(case):
    space, listed, examples = case
    sizes = [
        size
        for size in range(len(examples) + 1)
        for subset in itertools.combinations(examples, size)
        if not survivors(listed, subset)
    ]
    conflict = vs.smallest_conflict(space, examples)
    if sizes:
        assert len(conflict) == min(sizes)
        assert not survivors(listed, [examples[place] for place in conflict])
    else:
        assert conflict is None


def test_vast_joins_are_never_enumerated():
    step = vs.union(vs.constant(range(10)), vs.delta(range(10)), weights=[1, 3])
    space = vs.join(*[step] * 400) | vs.join(*[vs.constant(range(10))] * 400)
    assert space.count == 20**400 + 10**400
    learned = space.learn(2, (5,) * 400)
    assert learned.count == 2**400 + 1
    assert learned.predict(3) == (5,) * 400
    assert learned.learn(3, (6,) * 400).predict(4) == (7,) * 400
    assert [str(h.program)[:13] for h in learned.best(2)] == ["always 5; alw", "add 3; add 3;"]


def test_an_open_family_abstains_until_its_first_example():
    space = vs.constant()
    assert (space.count, space.predict("x"), space.converged) == (math.inf, None, False)
    assert space.learn("x", 7).converged
    assert space.learn("x", 7).learn("y", 8).collapsed


def test_missing_data_teaches_nothing():
    space = vs.join(vs.constant(), vs.delta()).learn(1, (vs.MISSING, 2)).learn(5, ("a", vs.MISSING))
    assert space.predict(9) == ("a", 10)


@pytest.mark.parametrize(
    ("examples", "words"),
    [
        ([(0.1, 0.3), (0.3, 0.5)], "add 0.2"),
        ([(9, 7)], "subtract 2"),
        ([(date(2026, 1, 31), date(2026, 2, 7))], f"add {timedelta(7)}"),
        ([(datetime(2026, 1, 31, 18), datetime(2026, 1, 31, 6))], "subtract 12:00:00"),
    ],
)
def test_deltas(examples, words):
    assert str(vs.delta().learn_all(examples).best(1)[0].program) == words


def test_a_delta_drops_out_on_text():
    assert (vs.constant() | vs.delta()).learn("a", "b").converged


def test_a_delta_abstains_past_the_last_date():
    assert vs.delta([timedelta(1)]).predict(date.max) is None


def test_the_reference_has_every_public_name():
    pages = {vs: "versionspace.md", vs.text: "text.md", language: "text.md"}
    for package, page in pages.items():
        quoted = " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / page).read_text("utf-8")))
        assert set(package.__all__) - set(re.findall(r"\w+", quoted)) == set()


def test_recency_priors_are_chinles():
    priors = vs.by_recency(["a", "b", "c", "d"], changes=["b", "a", "b"])
    assert priors == {"b": 1 / 2, "a": 1 / 4, "c": 1 / 8, "d": 1 / 8}


def test_unconditional_then_recently_changed_programs_rank_first():
    priors = vs.by_recency(["colour", "duplex"], changes=["colour", "duplex"])
    space = vs.maybe_conditional(vs.constant(), {vs.equals(v, True): p for v, p in priors.items()})
    once = space.learn({"colour": True, "duplex": True}, "A4")
    assert str(once.best(1)[0].program) == "always 'A4'"
    twice = once.learn({"colour": False, "duplex": False}, "A5")
    assert str(twice.best(1)[0].program) == "if duplex is True, always 'A4'; otherwise always 'A5'"


@pytest.mark.parametrize(
    "build",
    [
        lambda: vs.union(vs.constant(), weights=[1, 2]),
        lambda: vs.union(vs.constant(), weights=[0]),
        lambda: vs.transform(vs.constant(), output=lambda x, y: y),
        lambda: vs.concept({"kind": 1}),
        lambda: vs.constant(chance=0),
    ],
)
def test_bad_arguments_fail_at_once(build):
    with pytest.raises(ValueError, match=r"needs|must"):
        build()
