import json

import pytest

from layout import InputError
from layout.changes import Rearrange
from pbd import LayoutSession
from pbd.layouts import rules
from pbd.layouts.opening import Settings, layout_of
from tests.layout.pages import landing
from tests.pbd.test_carrying import PHONE, renamed, saved, with_a_banner, without_the_seal


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Moves to a machine on which pbd has saved nothing."""
    return lambda name: monkeypatch.setenv("PBD_HOME", str(tmp_path / name))


@pytest.fixture
def source(tmp_path, pbd):
    with LayoutSession.open(path := saved(tmp_path / "site/shop.json", landing())) as session:
        session.hide("title", size=PHONE)
        session.restart()
        session.hide("seal", size=PHONE)
        session.set("card0", Rearrange("columns", 2), size=PHONE)
        session.hide("picture0", size=PHONE)
        session.accept()
        left, top, right, bottom = session.settled.boxes(*PHONE)["title"]
        session.fix("title", size=PHONE, box=(left + 9, top, right - 9, bottom))
    assert pbd("layout", "share", path).exit_code == 0
    return path


def team_file(source):
    return source.with_name("shop.json.fixes.json")


def columns(session):
    return len({session.settled.boxes(*PHONE)[f"card{n}"][0] for n in range(4)})


def test_another_machine_writes_the_same_page(source, tmp_path, pbd, elsewhere):
    def written(*options):
        options += ("--force",)
        pbd("layout", "synth", source.parent, "--to", "html", "-o", tmp_path / "out", *options)
        (page,) = (tmp_path / "out").iterdir()
        return page.read_text()

    team_file(source).rename(aside := tmp_path / "aside.json")
    own = written()
    elsewhere("ci")
    assert written() != own
    assert written("--fixes", aside) == own
    aside.rename(team_file(source))
    assert written() == own != written("--no-fixes")


def test_each_step_has_a_sentence_and_can_be_deleted_by_hand(source):
    data = json.loads(team_file(source).read_text())
    steps = data["screens"][0]["steps"]
    assert steps[0]["says"] == "Fix 1: seal to stay hidden on 375x812."
    del steps[1]
    team_file(source).write_text("\ufeff" + json.dumps(data, indent=1).replace("\n", "\r\n"))
    with LayoutSession.open(source) as session:
        assert session.settled.hidden(*PHONE) >= {f"picture{n}" for n in range(8)}
        assert columns(session) == 1


def test_a_colleague_goes_on_from_the_file_and_ones_own_steps_can_come_back(source, elsewhere):
    before = team_file(source).read_text().splitlines()
    elsewhere("colleague")
    with LayoutSession.open(source) as session:
        session.drop(2)
    assert len(set(team_file(source).read_text().splitlines()) - set(before)) <= 2
    elsewhere("home")
    with LayoutSession.open(source) as session:
        assert columns(session) == 1
        assert "differs from your last session" in session.notes[0]
        for _ in range(7):
            session.undo()
        assert columns(session) == 2


def test_the_fixes_follow_a_changed_design_with_no_trace_at_hand(source, elsewhere):
    saved(source, landing(), without_the_seal, with_a_banner, renamed)
    aside = team_file(source).rename(source.with_name("aside"))
    from_the_trace = layout_of(source, Settings()).layout
    aside.rename(team_file(source))
    elsewhere("ci")
    with LayoutSession.open(source) as session:
        assert "x_picture7" in session.settled.hidden(*PHONE)
        assert session.settled.boxes(*PHONE) == from_the_trace.boxes(*PHONE)
        assert ["seal" in lost.words for lost in session.lost] == [True]


def test_a_file_that_changes_under_an_open_session_is_left_alone(source):
    with LayoutSession.open(source) as session:
        theirs = team_file(source).read_text().replace("Fix 1", "Their fix")
        team_file(source).write_text(theirs)
        with pytest.raises(InputError, match="has changed since it was opened"):
            session.hide("card3", size=PHONE)
    assert team_file(source).read_text() == theirs


def test_rules_are_shared_too(source, tmp_path, pbd, elsewhere):
    with LayoutSession.open(source) as session:
        rules.save([rule for rule in session.rules if "Images" in str(rule)], "site")
    other = saved(tmp_path / "about.json", landing(), renamed)
    pbd("layout", "share", other, "--rules", "site")
    elsewhere("ci")
    with LayoutSession.open(other) as session:
        assert "x_picture7" in session.settled.hidden(*PHONE)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"screens"', '<<<<<<< HEAD\n"screens"', "line"),
        ('"version": 1', '"version": 2', "Upgrade pbd"),
        ('"step": "change"', '"step": "chnage"', "chnage"),
    ],
)
def test_a_damaged_file_is_named_and_nothing_is_written(source, tmp_path, pbd, old, new, cause):
    team_file(source).write_text(team_file(source).read_text().replace(old, new))
    done = pbd("layout", "synth", source, "-o", tmp_path / "page.html")
    assert "shop.json.fixes.json" in done.output
    assert cause in done.output
    assert not (tmp_path / "page.html").exists()
