import json

import pytest

from tests.layout.android.apps import CORNER, block, column, constraints, text, write

WIDE = block("wide", 328, 40, marginStart=16, **CORNER)
LOW = text(None, "Typing", height=19, Start_toStartOf="parent", Bottom_toBottomOf="parent")


@pytest.fixture
def known(res, pbd, tmp_path):
    write(res, constraints(WIDE, LOW))
    path = tmp_path / "baseline.json"
    assert pbd("layout", "check", res, "--write-baseline", path).exit_code == 0
    return path


def listed(path):
    return [(each["file"], each["rule"]) for each in json.loads(path.read_text())["findings"]]


def test_only_new_findings_are_reported_wherever_the_old_ones_move(res, pbd, known, monkeypatch):
    first = text(None, "Hi", Start_toStartOf="parent", Top_toBottomOf="wide")
    write(res, constraints("<!-- New lines. -->", first, WIDE, LOW))
    monkeypatch.chdir(res)
    result = pbd("layout", "check", "layout", "--baseline", known)
    assert (result.exit_code, result.stdout) == (0, "")
    write(res, constraints(WIDE), "other")
    result = pbd("layout", "check", "layout", "--baseline", known, "--json")
    assert result.exit_code == 1
    assert [each["file"] for each in json.loads(result.stdout)["findings"]] == ["layout/other.xml"]


def test_writing_it_for_some_files_keeps_the_others(res, pbd, known):
    other = write(res, constraints(WIDE), "other")
    pbd("layout", "check", other, "--write-baseline", known)
    assert len(listed(known)) == 3
    write(res, column(block("a", 9, 9)))
    assert "2 more no longer show" in pbd("layout", "check", res, "--baseline", known).stderr
    pbd("layout", "check", res, "--write-baseline", known)
    assert listed(known) == [("app/src/main/res/layout/other.xml", "off-screen")]


def test_fix_leaves_alone_what_is_known_or_ignored(res, pbd, known):
    before = (file := res / "layout/screen.xml").read_text()
    pbd("layout", "check", res, "--fix", "--baseline", known)
    assert file.read_text() == before
    pbd("layout", "check", res, "--fix", "--ignore", "off-screen")
    assert ('"328dp"' in file.read_text(), "minHeight" in file.read_text()) == (True, True)


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        (["--select", "Off-Screen,cycle"], ["off-screen"]),
        (["--ignore", "off-screen,margin"], ["clipped-text"]),
        (["--ignore", "off-screen", "--ignore", "clipped-text"], ["margin"]),
    ],
)
def test_a_choice_of_rules(res, pbd, known, options, rules):
    result = pbd("layout", "check", res, "--json", *options)
    assert [each["rule"] for each in json.loads(result.stdout)["findings"]] == rules
    assert result.exit_code == bool(rules)


def test_a_rule_that_does_not_exist(res, pbd, known):
    result = pbd("layout", "check", res, "--ignore", "overlaps")
    assert (result.exit_code, "'overlaps' is not a rule" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"name": "package"}', "it is no baseline"),
        ('{"format": "pbd-baseline", "version": 2}', "Upgrade pbd"),
        ('{"format": "pbd-baseline", "version": 1, "findings": [{}]}', "findings[0]"),
        ("<<<<<<< HEAD", "not valid JSON"),
    ],
)
@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
def test_another_file_is_refused_and_kept(res, pbd, known, option, content, words):
    known.write_text(content)
    result = pbd("layout", "check", res, option, known)
    assert (result.exit_code, known.read_text()) == (2, content)
    assert f"{known}: " in result.stderr
    assert words in result.stderr


def test_a_missing_baseline_does_not_pass_for_an_empty_one(res, pbd, known):
    result = pbd("layout", "check", res, "--baseline", known.with_name("absent.json"))
    assert (result.exit_code, "Make it with --write-baseline" in result.stderr) == (2, True)
