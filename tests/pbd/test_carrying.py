import json

import pytest

from layout import Axis, Design
from layout.changes import Rearrange
from layout.design.matching import matched
from pbd import LayoutSession
from pbd.layouts.opening import Settings, layout_of
from tests.designs import TABLET, contacts
from tests.layout.pages import dashboard, landing

PHONE = 375, 812


def reworded(views):
    next(view for view in views if view["id"] == "title")["text"] = "Walk further than before"


def renamed(views):
    for view in views:
        view["id"] = f"x_{view['id']}"
        view |= {"parent": f"x_{view['parent']}"} if "parent" in view else {}


def with_a_banner(views):
    for view in views:
        view["box"] = [edge + 60 * (side % 2) for side, edge in enumerate(view["box"])]
    views.insert(0, {"id": "banner", "box": [0, 0, 1440, 60], "kind": "card"})


def without_the_seal(views):
    views[:] = [view for view in views if view["id"] != "seal"]


def saved(path, design, *edits):
    data = design.to_dict()
    for edit in edits:
        edit(data["views"])
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(data))
    return path


@pytest.fixture
def source(tmp_path):
    with LayoutSession.open(saved(tmp_path / "shop.json", landing())) as session:
        session.hide("seal", size=PHONE)
        session.set("card0", Rearrange("columns", 2), size=PHONE)
        session.hide("picture0", size=PHONE)
        session.accept()
    return tmp_path / "shop.json"


@pytest.mark.parametrize("edit", [reworded, renamed, with_a_banner, without_the_seal])
def test_fixes_survive_a_change_of_the_design(source, edit):
    saved(source, landing(), edit)
    prefix = "x_" if edit is renamed else ""
    written = layout_of(source, Settings())
    with LayoutSession.open(source) as session:
        boxes = session.settled.boxes(*PHONE)
        assert boxes[f"{prefix}card1"][0] > boxes[f"{prefix}card0"][2]
        assert {f"{prefix}picture{n}" for n in range(8)} <= session.settled.hidden(*PHONE)
        assert written.layout.boxes(*PHONE) == boxes
        lost = [note for note in session.notes if "is gone" in note]
        assert ["seal" in note for note in lost] == [True] * (edit is without_the_seal)
    with LayoutSession.open(source) as again:
        assert again.settled.boxes(*PHONE) == boxes


def test_another_screen_or_another_file_of_that_name_starts_afresh(source, tmp_path):
    with LayoutSession.open(saved(tmp_path / "other/shop.json", landing(), reworded)) as session:
        assert not session.fixes
    with LayoutSession.open(saved(source, dashboard())) as session:
        assert not session.fixes


def test_a_phone_screen_keeps_its_fix_and_its_rule(tmp_path):
    with LayoutSession.open(source := saved(tmp_path / "list.json", contacts())) as session:
        session.fix("badge0", size=TABLET, box=(552, 92, 576, 116), axes=[Axis.X])
        session.accept()
    with LayoutSession.open(saved(source, contacts(top=100), renamed)) as session:
        boxes = session.settled.boxes(*TABLET)
        assert (boxes["x_badge0"], boxes["x_badge3"][0]) == ((552, 120, 576, 144), 552)


def test_views_are_matched_with_no_help_from_their_ids():
    data = landing().to_dict()
    for edit in reworded, without_the_seal, with_a_banner, renamed:
        edit(data["views"])
    expected = {view: f"x_{view}" for view in landing().index if view != "seal"}
    assert matched(landing(), Design.from_dict(data)) == expected


def test_a_lost_fix_waits_until_it_is_placed_on_another_view(source):
    with LayoutSession.open(saved(source, landing(), without_the_seal)):
        pass
    with LayoutSession.open(source) as session:
        (lost,) = session.lost
        session.place(lost, "title")
        assert "title" in session.settled.hidden(*PHONE)
        assert not session.lost
        session.undo()
        assert "title" not in session.settled.hidden(*PHONE)
        session.place(session.lost[0], None)
        assert not any("is gone" in note for note in session.notes)


def test_a_lost_drag_on_a_phone_screen_moves_another_view_as_far(tmp_path):
    def without_the_badge(views):
        views[:] = [view for view in views if view["id"] != "badge0"]

    with LayoutSession.open(source := saved(tmp_path / "list.json", contacts())) as session:
        left, top, right, bottom = session.layout.boxes(*TABLET)["badge0"]
        session.fix("badge0", size=TABLET, box=(left - 40, top, right - 40, bottom), axes=[Axis.X])
    with LayoutSession.open(saved(source, contacts(), without_the_badge)) as session:
        before = session.settled.boxes(*TABLET)["badge1"]
        session.place(session.lost[0], "badge1")
        assert session.settled.boxes(*TABLET)["badge1"][0] == before[0] - 40
