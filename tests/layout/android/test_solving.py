import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import golden
from layout.android.check.survey import LayoutSurvey
from layout.android.files import layouts_in
from layout.android.screen import LayoutLoader
from layout.check.sweep import pieces
from tests.layout.android.apps import boxes, view, write

MATERIAL = "com.google.android.material"


def test_constraint_layout_against_googles_solver(data):
    plain = [c for c in golden.cases(data, "solver-golden") if not {*c["tags"]} & {*golden.HARD}]
    assert len(plain) > 500
    assert [case["id"] for case in plain if max(golden.errors(case)) > 1] == []


def test_linear_relative_and_frame_against_the_framework(data):
    cases = golden.cases(data, "legacy-golden")
    assert [case["id"] for case in cases if max(golden.errors(case)) > 1] == []


def test_real_constraint_layouts(data):
    cases = golden.cases(data, "constraintlayout-valid")[::6]
    near = [error <= 1 for case in cases for error in golden.errors(case)]
    assert sum(near) / len(near) > 0.97


@given(st.integers(-50, 50), st.floats(0.1, 0.9), st.integers(0, 400), st.integers(0, 400))
def test_a_sweep_answers_as_trying_every_width_does(shift, share, cap, limit):
    def answer(width):
        edge = min(math.floor(width * share + 0.5) + shift, cap)
        return edge > limit, width - edge < 200

    swept = [found for widths, found in pieces(range(100, 700), answer) for _ in widths]
    assert swept == list(map(answer, range(100, 700)))


@pytest.mark.parametrize("name", ["email_item_layout", "fragment_arcore_not_supported"])
def test_sweeps_of_real_layouts_miss_no_width(data, name):
    (file,) = (f for f in layouts_in(data / "designs/android") if f.stem == name)
    survey = LayoutSurvey(LayoutLoader().open(file))
    changes = 0
    for sweep in survey.sweeps():
        runs = survey.runs(sweep)
        changes += len(runs) - 1
        for widths, seen in runs:
            for width in {*widths[::16], widths[-1]}:
                assert survey.seen_on(sweep.device(width)) == seen
    assert changes


def chips(count, **attributes):
    each = (view(f"{MATERIAL}.chip.Chip", f"c{n}", 100, "wrap", text="A") for n in range(count))
    return view(f"{MATERIAL}.chip.ChipGroup", "all", "match", "wrap", *each, **attributes)


def test_chips_wrap_with_their_spacing(res):
    found = boxes(write(res, chips(4, app_chipSpacingVertical=4)))
    assert [found[name] for name in ("c2", "c3", "all")] == [
        *((216, 0, 316, 48), (0, 52, 100, 100), (0, 0, 360, 100))
    ]
    assert boxes(write(res, chips(4)), rtl=True)["c1"] == (152, 0, 252, 48)
    assert boxes(write(res, chips(4, app_singleLine="true")))["c3"] == (324, 0, 424, 48)
