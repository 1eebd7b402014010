"""The operators, checked against the standard library, and programs as stored data."""

import math
import shutil
import subprocess
import sys
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from versionspace import text
from versionspace.text import language
from versionspace.text.language import (
    ReadDate,
    ReadNumber,
    Round,
    TimeBucket,
    WriteDate,
    WriteNumber,
)

moments = st.datetimes(datetime(1400, 1, 1), datetime(2999, 1, 1)).map(
    lambda at: at.replace(microsecond=0)
)
numbers = st.decimals(-(10**9), 10**9, places=4)


@given(moments)
def test_dates_are_written_as_strftime_does(at):
    fields = {
        "year": "Y",
        "short year": "y",
        "0month": "m",
        "month name": "B",
        "short month": "b",
        "0day": "d",
        "weekday": "A",
        "short weekday": "a",
        "0week": "V",
        "0day of year": "j",
        "0hour": "H",
        "0hour12": "I",
        "0minute": "M",
        "0second": "S",
        "AM/PM": "p",
    }
    write = WriteDate(" ".join(f"{{{name}}}" for name in fields))
    assert write(ReadDate()(at.isoformat())) == at.strftime("%" + " %".join(fields.values()))


@pytest.mark.parametrize(
    ("order", "spelling"),
    [
        ("mdy", "%m/%d/%Y %I:%M:%S %p"),
        ("dmy", "%d.%m.%Y %H:%M:%S"),
        ("dmy", "%A, %B %d, %Y at %I:%M%p"),
        ("mdy", "%d-%b-%Y"),
        ("mdy", "%m%d%Y"),
        ("mdy", "%Y%m%dT%H%M%S"),
        ("mdy", "%Y-%j"),
        ("mdy", "%B %Y"),
        ("ymd", "%y/%m/%d"),
    ],
)
@given(at=moments)
def test_dates_are_read_as_strptime_does(order, spelling, at):
    written = at.replace(day=min(at.day, 28)).strftime(spelling)
    assert ReadDate(order)(written).at == datetime.strptime(written, spelling)


@pytest.mark.parametrize("written", ["", "3.14", "1234", "13/13/2020", "30 Feb 2021", "25:00", "x"])
def test_other_text_is_not_a_date(written):
    assert ReadDate()(written) is None


@given(moments, st.sampled_from([15, 60, 180]))
def test_a_period_holds_its_moment(at, minutes):
    low, high = TimeBucket(minutes)(ReadDate()(at.isoformat()))
    assert low.at <= at < high.at == low.at + timedelta(minutes=minutes)
    assert (low.at.hour * 60 + low.at.minute) % minutes == low.at.second == 0


@given(numbers, st.integers(0, 5))
def test_numbers_are_written_as_decimal_does(value, places):
    with localcontext(rounding=ROUND_HALF_UP):
        expected = f"{value:z,.{places}f}"
    assert WriteNumber(places, places, thousands=",")(value) == expected
    assert ReadNumber()(expected) == Decimal(expected.replace(",", ""))


@given(numbers, st.sampled_from(["0.05", "1", "25"]))
def test_rounding_is_exact(value, multiple):
    steps = Fraction(value) / Fraction(multiple)
    nearest = math.floor(abs(steps) + Fraction(1, 2)) * (1 if steps > 0 else -1)
    wholes = {"down": math.floor(steps), "up": math.ceil(steps), "nearest": nearest}
    wholes |= {"towards zero": math.trunc(steps), "next": math.floor(steps) + 1}
    for direction, whole in wholes.items():
        assert Fraction(Round(multiple, direction)(value)) == whole * Fraction(multiple)


def with_steps(*steps):
    part = {"op": "Part", "input": {"op": "Input", "index": 0, "name": "x"}, "steps": list(steps)}
    return {"op": "Concat", "pieces": [part]}


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ("text", "expected Concat"),
        ({"op": "Trim"}, "expected Concat"),
        ({"op": "print"}, "not an operator"),
        ({"op": "Concat"}, "pieces"),
        ({"op": "Concat", "pieces": [3]}, r"program\.pieces"),
        ({"op": "Nothing", "more": 1}, "no field 'more'"),
        (with_steps({"op": "Case", "style": "odd"}), r"steps\[0\]\.style"),
        (with_steps({"op": "Match", "token": "a", "index": True}), "index"),
        (with_steps({"op": "ReadNumber"}), "from text to text"),
        (with_steps({"op": "Round", "multiple": "0"}), "positive"),
        (with_steps({"op": "WriteDate", "template": "{era}"}), "'era'"),
    ],
)
def test_bad_data_is_refused_with_its_place(data, problem):
    with pytest.raises(ValueError, match=problem):
        text.from_data(data)


def test_a_copy_of_the_language_runs_a_program_with_nothing_else_installed(tmp_path):
    shutil.copytree(Path(language.__file__).parent, tmp_path / "copied")
    program = text.learn([(["2024-03-05", "7.5"], "5 March: $7.50")]).best(1)[0].program
    script = f"from copied import *; print({program!r}(['2021-12-22', '3']))"
    result = subprocess.run(
        [sys.executable, "-S", "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.stdout == "22 December: $3.00\n", result.stderr
