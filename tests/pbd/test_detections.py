import shutil
from pathlib import Path

import pytest

from layout import InputError
from pbd.detections import store
from pbd.detections.session import Corrections
from tests.pictures import settings_list

STORED = Path(__file__).parent / "stored/detections-v1.json"


@pytest.fixture
def session():
    return Corrections(*settings_list())


def having(session, label):
    return [each for each in session.found if each.label == label]


def test_a_new_label_is_suggested_for_the_rest_of_the_column(session):
    first, *rest = having(session, "Image")
    session.relabel(first, "Icon")
    assert [edit.before for edit in session.suggestion.edits] == rest
    assert session.suggestion.words.startswith("Relabel 4 more boxes with the same label")
    session.accept()
    assert (len(having(session, "Icon")), session.suggestion) == (5, None)


def test_deleting_a_caption_spares_the_title(session):
    title, first, *_ = having(session, "Text")
    session.delete(first)
    session.accept()
    assert having(session, "Text") == [title]


def test_a_box_that_was_added_is_found_again_wherever_the_image_looks_the_same(session):
    session.add((300, 70, 344, 94), "Switch")
    session.accept()
    expected = [(300, y, 344, y + 24) for y in range(70, 370, 60)]
    assert [each.px for each in having(session, "Switch")] == expected


def test_a_second_resize_tells_a_common_edge_from_a_common_step(session):
    _, first, second, *_ = having(session, "Text")
    session.resize(first, (*first.px[:2], 200, first.px[3]))
    moved = {edit.after.px[2] - edit.before.px[2] for edit in session.suggestion.edits}
    assert moved == {200 - first.px[2]}
    session.resize(second, (*second.px[:2], 200, second.px[3]))
    session.accept()
    assert [each.px[2] for each in having(session, "Text")] == [124, *[200] * 5]


def test_a_box_that_is_left_out_stays_as_it_is(session):
    first, *_, last = having(session, "Image")
    session.delete(first)
    session.reject(only=last)
    session.accept()
    assert last in having(session, "Image")
    assert len(having(session, "Image")) < 4


def test_a_rejected_suggestion_changes_nothing_and_can_be_had_back(session):
    session.delete(having(session, "Image")[0])
    found, suggestion = session.found, session.suggestion
    session.reject()
    assert (session.found, session.suggestion) == (found, None)
    session.undo()
    assert session.suggestion == suggestion


def test_each_step_is_saved_and_undoing_all_forgets_the_image(session):
    session.relabel(having(session, "Image")[0], "Icon")
    assert Corrections(*settings_list()).found == session.found
    session.undo()
    assert store.corrected(session.source) is None
    session.redo()
    assert store.corrected(session.source).found == list(session.found)


@pytest.mark.parametrize(
    ("box", "label", "cause"),
    [
        ((0, 0, 400, 20), "Text", "not inside"),
        ((9, 9, 9, 20), "Text", "empty"),
        ((0, 0, 9, 9), "Label", "not a class"),
    ],
)
def test_an_impossible_box_is_refused(session, box, label, cause):
    with pytest.raises(InputError, match=cause):
        session.add(box, label)
    assert not session.changed


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (("}", ""), "not valid JSON"),
        (('"version":1', '"version":2'), "Upgrade pbd"),
        (("40,94", "999,94"), "Delete it"),
    ],
)
def test_damaged_corrections_are_named(session, damage, cause):
    session.delete(session.found[0])
    store.path_of(session.source).write_text(STORED.read_text().replace(*damage))
    with pytest.raises(InputError, match=rf"screen-\w+\.json: .*{cause}"):
        store.corrected(session.source)


def test_version_1_corrections_open_whole(session):
    session.delete(session.found[0])
    shutil.copy(STORED, store.path_of(session.source))
    found, erased = store.corrected(session.source)
    assert [(each.px, each.label, each.score) for each in found] == [((16, 70, 40, 94), "Icon", 1)]
    assert erased == [(16, 16, 124, 46)]


def test_a_retyped_word_is_suggested_wherever_it_was_misread_and_is_kept(session, monkeypatch):
    read = ["Settings", "Wl-Fi", "Wl-Fi calls", "Wlan", "Display", "Guest Wl-Fi"]
    monkeypatch.setattr(type(session.source), "words", lambda _, found: read)
    session.retype(having(session, "Text")[1], " Wi-Fi ")
    assert session.suggestion.words == "Change “Wl” to “Wi” in 2 more boxes"
    session.reject(having(session, "Text")[2])
    session.accept()
    again = Corrections(*settings_list())
    assert [each.text for each in again.found if each.text] == ["Wi-Fi", "Guest Wi-Fi"]
    assert "Guest Wi-Fi" in [view.text for view in again.design().views]
