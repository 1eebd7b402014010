import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import layout
from layout import Axis, InputError
from layout.changes import Fit, Position, Rearrange, Reorder, Reshape, Resize, Show
from layout.tree.nodes import table_at
from layout.tree.parts import Parts
from layout.tree.solver import solve_across
from pbd import LayoutSession
from pbd.layouts import rules, store
from pbd.layouts.asking import asked
from tests.designs import contacts
from tests.layout.drawn import assert_drawn_as_solved
from tests.layout.pages import COPY, Canvas, landing

PHONE, TABLET, WIDE = (375, 812), (768, 1024), (1920, 1080)


@pytest.fixture
def session():
    return LayoutSession(landing())


def columns(made, size, prefix="card", count=8):
    boxes = made.boxes(*size)
    return len({boxes[f"{prefix}{n}"][0] for n in range(count)})


def sections(words=COPY, count=3):
    page = Canvas()
    for section in range(count):
        top = 40 + 400 * section
        page.text(f"heading{section}", 120, top, f"Part {section}", 28)
        for n in range(3):
            x, card = 120 + 408 * n, f"tile{section}_{n}"
            page.box(card, x, top + 70, 384, 260)
            page.text(f"words{section}_{n}", x + 16, top + 86, words, 14, 352, card)
    return page.design()


def test_a_hidden_view_takes_no_room_and_comes_back(session, browser):
    before = session.settled.boxes(*PHONE)
    session.hide("photo", size=PHONE)
    session.hide("seal", size=PHONE)
    made = session.settled
    assert "photo" in made.hidden(*PHONE) - made.hidden(*TABLET)
    assert made.boxes(*PHONE)["offers"][1] < before["offers"][1] - 200
    assert made.boxes(*made.design.size) == made.design.boxes()
    assert "fix 2" in str(layout.explain(made, "seal", PHONE)[0])
    assert_drawn_as_solved(browser, made, [PHONE, TABLET], within=2)
    session.show("photo", size=PHONE)
    session.show("seal", size=PHONE)
    assert session.settled.boxes(*PHONE) == before


def test_showing_a_link_takes_its_row_out_of_the_menu(session):
    assert "link2" in session.settled.hidden(*PHONE)
    session.show("link2", size=PHONE)
    assert not session.settled.hidden(*PHONE)
    assert not session.settled.problems
    session.set("link0", Rearrange("menu"), size=TABLET)
    assert "link2" in session.settled.hidden(*TABLET)


def test_a_phone_screen_hides_a_view_in_every_format(browser, tmp_path):
    session = LayoutSession(contacts())
    session.hide("badge1", size=(800, 1280))
    made = session.settled
    assert (made.hidden(800, 1280), made.hidden(360, 640)) == ({"badge1"}, set())
    assert_drawn_as_solved(browser, made, [(360, 640), (800, 1280)])
    assert set(session.suggestions[0].views) == {"badge0", "badge2", "badge3"}
    layout.save(made, tmp_path / "a.xml")
    gone = etree.parse(tmp_path / "layout-w600dp/a.xml").xpath("//*[@*='gone']/@*")
    assert "@+id/badge1" in gone
    layout.save(made, tmp_path / "A.kt")
    assert (tmp_path / "A.kt").read_text().count('testTag("badge1")') == 1


def test_widening_the_first_card_means_fewer_columns(session):
    boxes = session.layout.boxes(*TABLET)
    assert columns(session.layout, TABLET) > 1
    right = max(boxes[f"card{n}"][2] for n in range(8))
    box = boxes["card0"][0], 0, right, 0
    session.fix("card0", size=TABLET, box=box, axes=[Axis.X])
    assert session.settled.boxes(*TABLET)["card0"][::2] == box[::2]
    assert (columns(session.settled, TABLET), columns(session.settled, WIDE)) == (1, 4)


def test_a_rough_drag_leaves_nothing_but_the_setting(session):
    boxes = session.layout.boxes(*TABLET)
    left, top, _, bottom = boxes["card0"]
    session.drag("card0", size=TABLET, box=(left + 5, top, 768 - left - 9, bottom))
    after = session.settled.boxes(*TABLET)
    assert len({after[f"card{n}"][::2] for n in range(8)}) == 1


def test_widening_a_section_on_a_wide_screen_suggests_it_for_the_others(session):
    boxes = session.layout.boxes(*WIDE)
    left, top, right, bottom = boxes["offers"]
    session.fix("offers", size=WIDE, box=(160, top, 160 + right - left, bottom), axes=[Axis.X])
    voted = session.layout.boxes(*WIDE)
    assert voted["logo"][0] == voted["card0"][0] == 1920 - voted["card3"][2] == 160


def test_one_section_that_stacks_is_offered_for_the_others_and_other_pages(tmp_path):
    session = LayoutSession(sections(), trace_path=tmp_path / "a.trace")
    session.set("tile0_0", Rearrange("stack"), size=(900, 1200))
    question = asked(session.suggestions[0], session.design)
    assert question == "Should 2 other rows stack on phones and tablets?"
    assert columns(session.settled, (900, 1200), "tile2_", 3) > 1
    session.accept()
    assert columns(session.settled, (900, 1200), "tile2_", 3) == 1
    session.close()
    with LayoutSession.resume(tmp_path / "a.trace") as again:
        assert again.settled.boxes(900, 1200) == session.settled.boxes(900, 1200)
    assert "to stack on 900x1200" in "\n".join(store.narrate(tmp_path / "a.trace"))
    other = layout.synthesize(sections("Other words, and more of them. " * 4, count=2))
    ruled = rules.apply(rules.load(rules.save(session.rules, "site")), other)
    assert columns(ruled, (900, 1200), "tile1_", 3) == 1 < columns(other, (900, 1200), "tile1_", 3)


def test_a_part_that_is_left_out_stays_as_it_is(session):
    session.hide("picture0", size=PHONE)
    assert {f"picture{n}" for n in range(8)} <= session.layout.hidden(*PHONE)
    session.reject(only="picture3")
    session.accept()
    hidden = session.settled.hidden(*PHONE)
    assert "picture2" in hidden
    assert not {"picture3", "photo"} & hidden


def test_a_suggestion_that_adds_problems_does_not_rank_first():
    page = Canvas()
    for n, words in enumerate(["Go", "Wolfeschlegelstein"]):
        page.box(f"band{n}", 0, 200 * n, 1440, 200)
        page.text(f"words{n}", 120, 200 * n + 80, words, parent=f"band{n}")
    session = LayoutSession(page.design())
    session.set("words0", Resize("start margin", 60), size=PHONE)
    assert session.suggestions[0].views == ("words1",)
    session.set("words0", Resize("start margin", -300), size=PHONE)
    assert not session.suggestions


def test_like_views_that_are_told_to_differ_conflict_until_one_is_dropped(session):
    session.set("name1", Resize("type size", 24), size=PHONE)
    session.set("name2", Resize("type size", 14), size=PHONE)
    assert [conflict.fixes for conflict in session.conflicts] == [(1, 2)]
    session.drop(2)
    assert not session.conflicts
    assert session.undo()
    session.keep_as_exception(1)
    assert not session.conflicts


@pytest.mark.parametrize(
    ("view", "setting", "holds"),
    [
        ("name0", Reorder("first"), lambda b: b["name0"][3] <= b["picture0"][1]),
        ("picture0", Reorder("last"), lambda b: b["blurb0"][3] <= b["picture0"][1]),
        ("card0", Rearrange("scroll"), lambda b: b["card7"][1] == b["card0"][1]),
        ("card0", Rearrange("columns", 2), lambda b: b["card1"][0] > b["card0"][2]),
        ("offers", Position("end"), lambda b: b["offers"][0] > 250),
        ("offers", Fit("fill"), lambda b: b["offers"][2] > 330),
        ("offers", Resize("type size", 56), lambda b: b["offers"][3] - b["offers"][1] == 84),
        ("card0", Resize("side padding", 30), lambda b: b["picture0"][0] - b["card0"][0] == 30),
        ("picture0", Reshape(1), lambda b: b["picture0"][3] - b["picture0"][1] > 270),
    ],
)
def test_each_setting_has_its_effect_in_a_browser_too(session, browser, view, setting, holds):
    assert not holds(session.settled.boxes(*PHONE))
    session.set(view, setting, size=PHONE)
    assert holds(session.settled.boxes(*PHONE))
    assert session.settled.boxes(*session.design.size) == session.design.boxes()
    assert_drawn_as_solved(browser, session.settled, [PHONE], within=2)


def test_the_whole_page_takes_a_maximum_width(session):
    session.limit_width(1500, size=WIDE)
    boxes = session.settled.boxes(*WIDE)
    assert boxes["logo"][0] == boxes["card0"][0] == 210


def test_a_breakpoint_moves_but_not_past_another(session):
    session.hide("photo", size=PHONE)
    session.move_breakpoint(600, 700)
    assert "photo" in session.settled.hidden(699, 900) - session.settled.hidden(700, 900)
    with pytest.raises(InputError, match="can move between"):
        session.move_breakpoint(700, 1300)
    with pytest.raises(InputError, match="600 dp is no breakpoint"):
        session.move_breakpoint(600, 650)


def test_words_and_groups_are_corrected(session):
    session.correct("offers", text="Sale")
    group = session.group(["name0", "blurb0"])
    session.hide(group, size=PHONE)
    assert session.design.view("offers").text == "Sale"
    assert {"name0", "blurb0"} <= session.settled.hidden(*PHONE)
    session.ungroup(group)
    assert "name0" not in session.settled.hidden(*PHONE)
    with pytest.raises(InputError, match="would be lost"):
        session.ungroup("card0")
    with pytest.raises(InputError, match="siblings"):
        session.group(["name0", "name1"])


def test_a_setting_that_cannot_apply_is_refused(session):
    with pytest.raises(InputError, match="can't have a type size"):
        session.set("photo", Resize("type size", 20), size=PHONE)
    with pytest.raises(InputError, match="no size"):
        session.set("photo", Show(False), size=(375,))
    assert not session.steps


def test_solving_across_agrees_with_the_whole_solver():
    made = layout.synthesize(landing())
    parts = Parts.of(made.tree, made.design)
    for size in PHONE, TABLET, WIDE:
        table = table_at(made.tree, size)
        for node, frame in made.solved(size).frames.items():
            quick = solve_across(parts.path(node), size, made.texts, table)[-1]
            assert quick.span(0) == frame.span(0)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(
    view=st.sampled_from(["card1", "title", "photo", "name2", "hero", "logo"]),
    size=st.sampled_from([PHONE, TABLET, WIDE]),
    moves=st.tuples(*[st.integers(-40, 300)] * 4),
)
def test_whatever_a_fix_is_taken_to_mean_it_gives_exactly_its_box(view, size, moves):
    session = LayoutSession(landing())
    left, top, right, bottom = session.layout.boxes(*size)[view]
    x, y = left + moves[0], top + moves[1]
    box = x, y, x + right - left + moves[2], y + bottom - top + max(0, moves[3])
    session.fix(view, size=size, box=box)
    assert session.layout.boxes(*size)[view] == box
    assert session.layout.boxes(*session.design.size) == session.design.boxes()


def test_longer_words_get_the_lines_that_they_need():
    session = LayoutSession(landing())
    before = session.layout.boxes(1440, 900)
    session.correct("name0", text="A shoe with a name that is far too long for one line")
    after = session.layout.boxes(1440, 900)
    assert after["name0"][3] - after["name0"][1] == 60
    assert after["name0"][2] <= after["card0"][2]
    assert after["blurb0"][1] - after["name0"][3] == before["blurb0"][1] - before["name0"][3]
    assert "cut" not in str(session.layout)


@pytest.mark.parametrize("how", ["fix", "drag"])
@pytest.mark.parametrize(("width", "count"), [(375, 2), (768, 1), (768, 3), (1024, 1), (1024, 2)])
def test_the_first_cards_width_says_how_many_columns(how, width, count):
    session, size = LayoutSession(landing()), (width, 800)
    left, top, _, bottom = session.layout.boxes(*size)["card0"]
    wanted = (width - 2 * left - 24 * (count - 1)) // count + 11 * (how == "drag")
    getattr(session, how)("card0", size=size, box=(left, top, left + wanted, bottom))
    assert columns(session.settled, size, "card", 8) == count
