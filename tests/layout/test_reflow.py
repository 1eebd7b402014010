"""Rows that wrap or stack: by themselves, and as a person shows."""

from dataclasses import replace
from itertools import combinations

import pytest

import layout
import pbd
from layout.write.html import page
from pbd.layouts import rules
from tests.designs import PHONE, SMALL, TABLET, design
from tests.layout.drawn import assert_drawn_as_solved


def cards(rows=2, columns=2, width=800, footer=True):
    """Rows of cards under a heading each."""
    views, pitch = [], (width - 16) // columns
    for row in range(rows):
        top = 16 + 200 * row
        views.append((f"heading{row}", (16, top, 136, top + 24), "text", "Offers"))
        for column in range(columns):
            left, name = 16 + pitch * column, f"{row}{column}"
            views += [
                (f"card{name}", (left, top + 40, left + pitch - 16, top + 180), "card"),
                (f"title{name}", (left + 16, top + 56, left + 96, top + 80), "text", "Shoes"),
            ]
    bottom = 16 + 200 * rows
    views += [("more", (16, bottom, 136, bottom + 40), "button", "More")] * footer
    return design(*views, size=(width, 1280))


def assert_apart(boxes, names):
    for a, b in combinations([boxes[name] for name in boxes if name.startswith(names)], 2):
        assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1]), (a, b)


def move_under(session, view, head, size=PHONE, fill=False, gap=12):
    boxes = session.settled.boxes(*size)
    own, (left, _, _, bottom) = boxes[view], boxes[head]
    right = size[0] - left if fill else left + own[2] - own[0]
    box = left, bottom + gap, right, bottom + gap + own[3] - own[1]
    session.fix(view, size=size, box=box, shown=session.settled)
    return box


def test_a_wide_row_wraps_and_then_stacks(browser):
    made = layout.synthesize(replace(cards(rows=1, columns=4, width=1280), flows=True))
    lines = {}
    for width in (320, 412, 600, 900, 1280, 1920):
        boxes = made.boxes(width, 900)
        assert all(0 <= box[0] <= box[2] <= width for box in boxes.values())
        assert_apart(boxes, ("card", "more", "heading"))
        lines[width] = len({boxes[f"card0{n}"][1] for n in range(4)})
    assert lines[1920] == lines[1280] == 1 < lines[412]
    assert sorted(lines.values(), reverse=True) == list(lines.values())
    assert_drawn_as_solved(browser, made, [(w, 900) for w in lines])


def test_a_plain_design_does_not_reflow_by_itself():
    boxes = layout.synthesize(cards()).boxes(*SMALL)
    assert boxes["card00"][1] == boxes["card01"][1]


@pytest.mark.parametrize("fill", [False, True])
def test_one_card_moved_under_its_neighbour_stacks_its_like(browser, fill):
    session = pbd.LayoutSession(cards(rows=3))
    wide = session.layout.boxes(*TABLET)
    box = move_under(session, "card01", "card00", fill=fill)
    alone = session.settled.boxes(*PHONE)
    assert alone["card01"] == box
    assert alone["card10"][1] == alone["card11"][1]
    assert session.suggestions[0].views == ("card11", "card21")
    assert "stack" in str(session.suggestions[0])
    for size in (PHONE, SMALL):
        boxes = session.layout.boxes(*size)
        assert_apart(boxes, ("card", "more", "heading"))
        for row in range(3):
            first, second = boxes[f"card{row}0"], boxes[f"card{row}1"]
            assert (second[0], second[1]) == (first[0], first[3] + 12)
            assert second[1] < boxes[f"title{row}1"][1] < second[3]
            assert not fill or first[2] == second[2] == size[0] - first[0]
    assert session.layout.boxes(*PHONE)["card01"] == box
    assert session.layout.boxes(*TABLET) == wide
    assert_drawn_as_solved(browser, session.layout, [SMALL, PHONE, (600, 960), TABLET])
    assert "absolute" not in page(session.layout, "test")


def test_a_third_card_moved_under_the_first_wraps_the_row():
    session = pbd.LayoutSession(cards(rows=1, columns=4))
    move_under(session, "card02", "card00")
    boxes = session.layout.boxes(*PHONE)
    assert boxes["card03"][:2] == (boxes["card01"][0], boxes["card02"][1])


def test_rows_above_the_fix_follow_only_when_accepted():
    session = pbd.LayoutSession(cards())
    box = move_under(session, "card11", "card10")
    assert session.layout.boxes(*PHONE)["card11"] == box
    session.accept()
    boxes = session.layout.boxes(*PHONE)
    assert [boxes[f"card{row}1"][1] - boxes[f"card{row}0"][3] for row in (0, 1)] == [12, 12]
    assert_apart(boxes, ("card", "more", "heading"))


def test_a_rejected_row_stays_a_row():
    session = pbd.LayoutSession(cards())
    move_under(session, "card01", "card00")
    session.reject()
    boxes = session.layout.boxes(*PHONE)
    assert boxes["card10"][1] == boxes["card11"][1]


def test_stacking_is_saved_resumed_and_applied_to_another_screen(tmp_path):
    with pbd.LayoutSession(cards(), trace_path=tmp_path / "work.trace") as session:
        move_under(session, "card01", "card00")
        session.accept()
    replayed = pbd.LayoutSession.replay(tmp_path / "work.trace")
    assert replayed.settled.boxes(*PHONE) == session.settled.boxes(*PHONE)
    saved = rules.load(rules.save(session.rules, "stack"))
    boxes = rules.apply(saved, layout.synthesize(cards(rows=3, footer=False))).boxes(*PHONE)
    assert boxes["card21"][1] == boxes["card20"][3] + 12


def test_android_gets_a_file_for_each_arrangement(tmp_path):
    session = pbd.LayoutSession(cards(rows=1))
    move_under(session, "card01", "card00")
    narrow, wide, *_ = layout.save(session.layout, tmp_path / "layout" / "offers.xml")
    assert wide.parent.name == "layout-w600dp"
    under = 'app:layout_constraintTop_toBottomOf="@id/card00"'
    assert under in narrow.read_text().partition('id="@+id/card01"')[2].partition(">")[0]


def test_fixes_hold_in_a_reflowed_range(browser):
    session = pbd.LayoutSession(replace(cards(columns=4, width=1280), flows=True))
    left, top, right, bottom = session.layout.boxes(*PHONE)["title00"]
    box = left + 40, top + 8, right + 40, bottom + 8
    session.fix("title00", size=PHONE, box=box)
    assert session.layout.boxes(*PHONE)["title00"] == box
    assert session.layout.boxes(1280, 1280) == session.design.boxes()
    assert_drawn_as_solved(browser, session.layout, [SMALL, PHONE, TABLET, (1440, 900)])
