import itertools

import numpy as np
import pytest

from layout.read.image.ocr import _Steps
from layout.read.image.spelling import mended

ALPHABET = ["", *" abcdefghijklmnopqrstuvwxyz口"]


def steps(text, doubt):
    """As the recogniser would give them, with a share of `doubt` left for every other letter."""
    spelt = [ALPHABET.index(each) for letter in text.lower() for each in (letter, "")]
    chances = np.eye(len(ALPHABET))[spelt] + doubt
    return _Steps(chances / chances.sum(1, keepdims=True), ALPHABET)


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("Rogister", "Register"),
        ("Forgot PASSWORO", "Forgot PASSWORD"),
        ("Usernane", "Username"),
        ("Log in", "Log in"),
        ("Okonkwo", "Okonkwo"),
    ],
)
def test_a_doubtful_word_becomes_the_known_one_that_is_near(read, meant):
    assert mended(read, steps(read, 3e-3).log_likelihood) == meant


def test_an_unknown_word_that_is_written_clearly_stays():
    assert mended("Lyft", steps("Lyft", 1e-7).log_likelihood) == "Lyft"


def test_a_stray_glyph_is_left_out():
    assert steps("name口", 1e-3).only({"LATIN"}).best().text == "name"


@pytest.mark.parametrize("text", ["a", "ab", "aa", "bab"])
def test_the_likelihood_is_the_sum_over_all_paths(text):
    chances = np.random.default_rng(0).dirichlet(np.ones(3), 5)
    total = sum(
        chances[range(5), path].prod()
        for path in itertools.product(range(3), repeat=5)
        if "".join(" ab"[each] for each, _ in itertools.groupby(path)).replace(" ", "") == text
    )
    found = _Steps(chances, ["", "a", "b"]).log_likelihood(text)
    assert found == pytest.approx(np.log(total), abs=1e-4)
