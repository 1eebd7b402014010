"""The text space obeys the algebra's laws. Brute force says what the answers should be."""

import decimal
import itertools
import math
from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import versionspace as vs
from versionspace import text
from versionspace.text.bundles import Cuts, Fixed, Options, Pipelines
from versionspace.text.graph import Graph
from versionspace.text.language import Between, Case, Concat, Input, Part, Position

INPUT = Input(0, "x")
STARTS = [(Position("", "", 0), 0.5), (Position("-", "", 0), 0.3), (Position("", "", -2), 0.1)]
ENDS = [(Position("", "", -1), 0.4), (Position("", "-", -1), 0.2), (Position("", "", 1), 0.15)]
CASES = [(None, 0.7), (Case("upper"), 0.2)]

short_rows = st.lists(st.text("aB-", max_size=4), min_size=1, max_size=1)


def small_language():
    """One or two pieces, each a dash or a substring: as a graph, and as a plain list."""
    copy = Pipelines(INPUT, (Cuts(Options(STARTS), Options(ENDS)), Options(CASES)), 1)
    dash = Fixed("-", math.log(0.1))
    graph = Graph((((1, copy), (1, dash), (2, copy)), ((2, copy), (2, dash))))
    parts = [
        (Part(INPUT, (Between(start, end), case) if case else (Between(start, end),)), p * q * r)
        for (start, p), (end, q), (case, r) in itertools.product(STARTS, ENDS, CASES)
    ]
    pairs = itertools.product([*parts, ("-", 0.1)], repeat=2)
    listed = [(Concat((part,)), prior) for part, prior in parts]
    return graph, listed + [(Concat((a, b)), p * q) for (a, p), (b, q) in pairs]


def assert_votes(space, listed, row, *, optional):
    total, tally = sum(prior for _, prior in listed), Counter()
    for program, prior in listed:
        if (output := program(row)) is not None or optional:
            tally[output] += prior / total
    votes = list(space.votes(row))
    assert len(votes) == len(tally)
    assert {vote.output: vote.probability for vote in votes} == pytest.approx(tally)
    assert {output: space.probability(row, output) for output in tally} == pytest.approx(tally)
    assert all(a.probability >= b.probability - 1e-9 for a, b in itertools.pairwise(votes))


@given(st.lists(short_rows, max_size=3), st.integers(0, 378), short_rows)
def test_a_graph_agrees_with_the_list_of_its_programs(rows, choice, unseen):
    graph, listed = small_language()
    examples = [(row, listed[choice][0](row)) for row in rows]
    space = graph.learn_all(examples)
    left = [each for each in listed if all(each[0](row) == output for row, output in examples)]
    total = sum(prior for _, prior in left)
    assert space.count == len(left)
    assert space.log_weight == pytest.approx(math.log(total))
    assert [share for _, share in space.hypotheses()] == pytest.approx(
        sorted((prior / total for _, prior in left), reverse=True)
    )
    assert_votes(space, left, unseen, optional=any(output is None for _, output in examples))


@pytest.mark.parametrize(
    "examples",
    [
        [(["ab-c"], "c"), (["d-ef"], "ef")],
        [(["17"], "10-19"), (["123"], "120-129"), (["4"], "0-9")],
        [(["1/2/2024"], "2024"), (["3 May 1999"], "1999"), (["x"], None)],
        [(["a"], "yes"), (["7"], "no"), (["b c"], "yes")],
    ],
)
def test_a_learned_space_agrees_with_its_own_programs(examples):
    space = text.learn(examples)
    listed = list(space.hypotheses())
    assert len({program for program, _ in listed}) == len(listed) == space.count
    assert sum(share for _, share in listed) == pytest.approx(1)
    assert all(program(row) == output for program, _ in listed for row, output in examples)
    for row in (["25"], ["x-y-z"], ["4/5/2006 7"]):
        assert_votes(space, listed, row, optional=examples[-1][1] is None)


NUMBERS = ["0", "12", "-3.5", "1,000", "9" * 30, "1-2", "²", "٣"]
DATES = ["pm", "May", "1/2/03", "9999-12-31 23:59", "0001-01-01 0:00", "12:30"]
fragments = st.sampled_from([*NUMBERS, *DATES, *" -/:{}\nßİ", "Ada", "<word>"])
texts = st.none() | st.lists(fragments, max_size=4).map("".join) | st.text(max_size=6)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.tuples(texts, texts), texts), min_size=1, max_size=3), texts)
def test_whatever_is_learned_reproduces_the_examples(examples, unseen):
    space = text.learn(examples)
    assume(not space.collapsed)
    for row, output in examples:
        assert space.probability(row, output) == pytest.approx(1)
        assert all(program(row) == output for program, _ in space.best(3))
    assert sum(vote.probability for vote in itertools.islice(space.votes([unseen]), 5)) < 1 + 1e-9


@pytest.mark.parametrize(
    ("cell", "output"),
    [("1234567.89", "1234560-1234570"), (f"{'9' * 19}.{1:021}", f"{'9' * 19}.{2:021}")],
)
def test_arithmetic_is_exact_whatever_the_callers_decimal_context(cell, output):
    with decimal.localcontext(prec=4):
        programs = [each.program for each in text.learn([([cell], output)]).best(20)]
        assert {program([cell]) for program in programs} == {output}


def test_the_open_space_waits():
    space = text.learn([])
    assert (space.count, space.log_weight, space.predict(["a"])) == (math.inf, 0, None)
    assert not space.collapsed


def test_learning_one_at_a_time_changes_nothing_and_leaves_the_old_space_alone():
    examples = [(["a b"], "b"), ([""], "none"), (["c d e"], "e")]
    first = text.learn(examples[:1])
    before = first.count
    stepwise = first.learn(*examples[1]).learn(*examples[2])
    assert stepwise.best() == text.learn(examples).best()
    assert first.count == before
    assert first.learn(["x"], vs.MISSING) is first


def test_a_copy_outweighs_a_coincidence():
    assert 0.3 < math.exp(text.learn([(["Ada King"], "Ada King")]).log_weight) <= 1
    assert math.exp(text.learn([(["Ada King"], "Kind 4d")]).log_weight) < 1e-6


def test_it_takes_part_in_unions_and_joins():
    either = text.learn([]) | vs.constant(chance=0.01)
    space = vs.join(either, either).learn(["ada"], ("ADA", 7))
    assert space.predict(["alan"]) == ("ALAN", 7)


def test_missing_values():
    space = text.learn([(["none here"], None), (["room 12"], "12")])
    assert [space.predict([cell]) for cell in ("hall 7", "attic", None)] == ["7", None, None]
    assert space.probability(["attic"], None) > 0.5
    filled = text.learn([(["Oslo"], "Oslo"), ([None], "unknown")])
    assert [filled.predict([cell]) for cell in ("Rome", None)] == ["Rome", "unknown"]


def test_programs_abstain_until_a_missing_output_has_been_shown():
    space = text.learn([(["a 1"], "1"), (["b 2"], "2")])
    assert list(space.votes([None])) == list(space.votes([])) == []


def test_when_it_collapses():
    cases = [([letter], word) for letter, word in zip("abcdefg", "TUVWXYZ", strict=True)]
    assert not text.learn(cases[: text.MAX_CASES]).collapsed
    assert text.learn(cases[: text.MAX_CASES + 1]).collapsed
    assert text.learn(cases[:2], conditionals=False).collapsed
    assert text.learn([(["a"], "x"), (["a"], "y")]).collapsed


def test_a_long_text_is_searched_and_a_longer_one_only_copied():
    filler = "some words " * 1000
    assert text.learn([([f"{filler}Total: 55"], "55")]).predict([f"{filler}Total: 7"]) == "7"
    huge = "x" * text.MAX_LENGTH + " 55"
    assert text.learn([([huge], f"<{huge}>")]).predict(["a"]) == "<a>"
    assert text.learn([([huge], "55")]).predict(["a 7"]) == "55"


def test_a_vote_spread_over_countless_outputs_still_has_a_winner():
    space = text.learn([(["1 1 1 1 1 1"], "1." * 40)])
    row = ["1 2 3 4 5 6"]
    winner = next(space.votes(row))
    assert len(winner.output) >= 80
    assert winner.probability == space.probability(row, winner.output) > 0


@pytest.mark.parametrize(("row", "problem"), [("Ada", "put it in a list"), (["a", 3], "input 2")])
def test_a_malformed_row_is_explained(row, problem):
    with pytest.raises(TypeError, match=problem):
        text.learn([(row, "A")])
