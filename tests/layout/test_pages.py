"""What a page of loose layers does by itself."""

import re
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

import layout
import pbd
from layout import Axis, chromium
from layout.write.html import page
from tests.layout.drawn import assert_drawn_as_solved
from tests.layout.pages import COPY, Canvas, dashboard, landing, phone_app

PHONE, TABLET, WIDE = (360, 740), (768, 1024), (1920, 1080)
LINKS = {f"link{n}" for n in range(5)}


@pytest.fixture(scope="module")
def shop():
    return layout.synthesize(landing())


def size(box):
    return box[2] - box[0], box[3] - box[1]


@pytest.mark.parametrize("drawn", [landing, dashboard, phone_app])
def test_it_is_exact_at_its_own_size_and_drawn_as_solved_at_others(browser, drawn):
    design = drawn()
    made = layout.synthesize(design)
    assert made.boxes(*design.size) == design.boxes()
    assert made.problems == ()
    assert_drawn_as_solved(browser, made, [design.size])
    assert_drawn_as_solved(browser, made, [(320, 568), PHONE, TABLET, WIDE], within=2)


def test_content_is_centred_and_backgrounds_run_to_the_edges(shop):
    boxes = shop.boxes(2560, 1400)
    assert boxes["hero"][::2] == boxes["footer"][::2] == (0, 2560)
    assert boxes["card0"][0] == 2560 - boxes["card3"][2] == boxes["logo"][0] > 400


def test_cards_go_to_fewer_columns_in_their_order(shop):
    counts = []
    for width in (320, 412, 600, 768, 1024, 1440):
        boxes = shop.boxes(width, 900)
        cards = [boxes[f"card{n}"] for n in range(8)]
        assert cards == sorted(cards, key=lambda box: box[1::-1])
        assert boxes["offers"][3] <= cards[0][1] < boxes["offers"][3] + 48
        counts.append(len({box[0] for box in cards}))
    assert counts == sorted(counts)
    assert (counts[0], counts[-1]) == (1, 4)


def test_links_go_behind_a_button_and_nothing_else_does(shop):
    assert shop.hidden(*PHONE) == LINKS
    assert shop.hidden(1366, 768) == set()
    assert {size(shop.boxes(*PHONE)[link]) for link in LINKS} == {(0, 0)}
    assert layout.synthesize(dashboard()).hidden(*PHONE) == LINKS | {"sidebar"}


@pytest.mark.parametrize("drawn", [landing, dashboard])
def test_the_menu_opens_by_keyboard_with_no_script(tmp_path, drawn):
    layout.save(layout.synthesize(drawn()), tmp_path / "page.html")
    assert "<script" not in (tmp_path / "page.html").read_text()

    def press(tab):
        tab.set_viewport_size({"width": 360, "height": 740})
        tab.goto((tmp_path / "page.html").as_uri())
        seen = []
        for keys in (["Tab"], ["Enter", "Tab"], ["Escape"]):
            for key in keys:
                tab.keyboard.press(key)
            seen.append((tab.is_visible("#link4"), tab.evaluate("document.activeElement.id")))
        return seen

    assert chromium.with_page(press) == [(False, ""), (True, "link0"), (False, "")]


def test_a_table_stays_a_table_and_scrolls(browser):
    made = layout.synthesize(dashboard())
    boxes = made.boxes(*PHONE)
    for row, column in ((row, column) for row in range(6) for column in range(5)):
        assert boxes[f"cell{row}{column}"][:2] == (
            boxes[f"cell0{column}"][0],
            boxes[f"cell{row}0"][1],
        )
    script = """() => { const table = document.querySelector('table');
        table.scrollLeft = 999;
        return [document.getElementById('cell04').getBoundingClientRect().right <= 360,
            table.scrollLeft > 0, document.documentElement.scrollWidth]; }"""
    assert browser(page(made, "test"), PHONE, script) == [True, True, 360]


def test_pictures_keep_their_ratio_and_overlapping_ones_stay_together(shop):
    for width in (320, 700, 1100, 1920):
        boxes = shop.boxes(width, 900)
        photo, seal = boxes["photo"], boxes["seal"]
        scale = size(photo)[0] / 560
        assert size(photo)[1] == pytest.approx(400 * scale, abs=1.5)
        assert seal[0] - photo[0] == pytest.approx(510 * scale, abs=2)
        assert photo[1] - seal[1] == pytest.approx(20 * scale, abs=2)


def test_large_type_scales_and_body_type_does_not(browser, shop):
    script = "() => ['title', 'lead'].map(id => parseFloat(getComputedStyle(window[id]).fontSize))"
    title, lead = browser(page(shop, "test"), PHONE, script)
    assert (28 < title < 44, lead) == (True, 18)


def test_between_breakpoints_everything_moves_continuously(shop):
    starts = [width for width, _ in shop.bands]
    assert max(starts) < 1366
    widths = range(320, 1920, 7)
    for (narrow, before), (wide, after) in pairwise((w, shop.boxes(w, 900)) for w in widths):
        if shop.band((narrow, 900)) == shop.band((wide, 900)):
            assert max(abs(before[view][0] - after[view][0]) for view in before) <= 8, wide
    assert shop.page(1439, 900)[1] == pytest.approx(shop.page(1440, 900)[1], abs=2)


def test_a_desktop_page_is_checked_from_phones_to_wide_screens(shop):
    assert [device.size[0] for device in shop.devices] == [360, 800, 1024, 1366, 1920]


def test_a_phone_design_keeps_its_bars_at_the_edges_and_scrolls_between(browser):
    made = layout.synthesize(phone_app())
    for width, height in ((800, 1280), (915, 412)):
        boxes = made.boxes(width, height)
        assert (boxes["top"], boxes["tabs"]) == ((0, 0, width, 56), (0, height - 56, width, height))
    script = """() => { row8.scrollIntoView();
        const [last, bar] = [row8, tabs].map(view => view.getBoundingClientRect().bottom);
        return [last <= 356, bar]; }"""
    assert browser(page(made, "test"), (915, 412), script) == [True, 412]


def test_a_label_stays_with_its_field_and_a_heading_with_its_text():
    canvas = Canvas(1280)
    for n in range(3):
        canvas.text(f"heading{n}", 80 + 384 * n, 40, f"Reason {n}", 24)
        canvas.text(f"text{n}", 80 + 384 * n, 84, COPY, width=352)
    for n, label in enumerate(["Name", "Street", "Town", "Country"]):
        canvas.text(f"label{n}", 80, 308 + 56 * n, label)
        canvas.box(f"field{n}", 400, 300 + 56 * n, 800, 40, "input")
    boxes = layout.synthesize(canvas.design()).boxes(*PHONE)
    order = sorted(boxes, key=lambda view: (boxes[view][3], boxes[view][0]))
    pairs = [("heading", "text")] * 3 + [("label", "field")] * 4
    numbers = [*range(3), *range(4)]
    assert order == [f"{name}{n}" for pair, n in zip(pairs, numbers, strict=True) for name in pair]


def test_words_that_lie_on_a_card_get_room_of_their_own():
    canvas = Canvas()
    canvas.box("card", 120, 0, 1200, 400)
    canvas.text("text", 160, 40, COPY * 3, width=480, parent="card")
    canvas.box("note", 720, 60, 520, 200)
    canvas.text("aside", 744, 84, COPY * 2, width=472, parent="note")
    made = layout.synthesize(canvas.design())
    for width in range(360, 1921, 40):
        a, b = (made.boxes(width, 900)[view] for view in ("text", "aside"))
        assert a[2] <= b[0] or a[3] <= b[1], width


def test_what_the_design_covers_stays_covered(browser):
    canvas = Canvas()
    canvas.box("page", 0, 0, 1440, 800)
    canvas.box("old", 300, 100, 200, 120, "image", "page")
    canvas.box("new", 120, 0, 1200, 400, "image", "page")
    script = """() => { const box = old.getBoundingClientRect();
        return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).id; }"""
    html = page(layout.synthesize(canvas.design()), "test")
    assert [browser(html, each, script) for each in (PHONE, WIDE)] == ["new", "new"]


def test_views_at_fault_are_named():
    canvas = Canvas()
    canvas.box("stage", 0, 0, 1440, 200)
    for n in range(2):
        pinned = {"placed": "overlaid", "across": [n, n]}
        canvas.text(
            f"tag{n}",
            20 + 1190 * n,
            20,
            "Pinned to a corner of it",
            20,
            None,
            "stage",
            intent=pinned,
        )
    assert (
        "tag1 runs into tag0 on compact-phone" in layout.synthesize(canvas.design()).problem_lines()
    )


def test_no_style_refers_to_an_id_or_freezes_the_height_of_a_text(shop):
    css = page(shop, "test").partition("<style>")[2].partition("</style>")[0]
    assert not re.search(r"^\s*#|\[id", css, re.MULTILINE)
    assert "min-height" not in css.replace("min-height: 0", "").replace("min-height: 100dvh", "")


def test_explain_names_causes_and_the_report_says_what_z3_did(shop):
    (across, _), (hidden, _) = (layout.explain(shop, view, PHONE) for view in ("card5", "link0"))
    assert re.search(r"stacks.*, since the model gives that \d+%", across.reason)
    assert "goes behind a menu button, since" in hidden.reason
    assert re.fullmatch(r"Z3 settled \d+ disputes? among \d+ choices.*the best\.", str(shop.report))
    assert re.search(r"\| from \d+ dp wide: grid of 4, gap 24", str(shop))


def crowded():
    canvas = Canvas()
    for n in range(4):
        canvas.box(f"tile{n}", 120 + 306 * n, 540, 282, 60)
        canvas.text(
            f"word{n}", 136 + 306 * n, 555, "Donaudampfschifffahrtskapitän", 18, None, f"tile{n}"
        )
    return canvas.design()


@pytest.mark.parametrize("budget", [1, 10_000_000])
def test_contents_fit_whatever_the_prior_and_the_budget(budget):
    made = layout.synthesize(crowded(), budget=budget)
    assert made.budget_exhausted == (budget == 1) == ("budget ran out" in str(made.report))
    for width in range(320, 1441, 16):
        boxes = made.boxes(width, 900)
        assert {size(boxes[f"word{n}"])[1] for n in range(4)} == {27}, width
        for a, b in combinations((boxes[f"tile{n}"] for n in range(4)), 2):
            assert a[2] <= b[0] or a[3] <= b[1]


def test_an_example_decides_its_band_and_is_reproduced(shop):
    narrow = replace(shop.design.with_boxes(shop.boxes(1100, 900)), size=(1100, 900))
    made = layout.synthesize(shop.design, examples=[narrow])
    assert made.boxes(1100, 900) == narrow.boxes()
    assert made.boxes(*shop.design.size) == shop.design.boxes()


@pytest.mark.parametrize("device", [PHONE, (1100, 800), WIDE])
def test_a_fix_gives_exactly_its_box_and_leaves_the_design(browser, device):
    session = pbd.LayoutSession(landing())
    left, top, right, bottom = session.layout.boxes(*device)["blurb5"]
    box = left + 12, top + 6, right - 30, bottom + 40
    session.fix("blurb5", size=device, box=box)
    assert session.layout.boxes(*device)["blurb5"] == box
    assert session.layout.boxes(*session.design.size) == session.design.boxes()
    assert_drawn_as_solved(browser, session.layout, [device, TABLET], within=2)


def test_a_later_change_above_a_fixed_view_moves_it_with_the_flow():
    session = pbd.LayoutSession(landing(), learn=False)
    for view in ("card0", "lead"):
        left, top, right, bottom = session.layout.boxes(*PHONE)[view]
        session.fix(view, size=PHONE, box=(left, top + 30, right, bottom + 30), axes=[Axis.Y])
        boxes = session.layout.boxes(*PHONE)
        assert boxes[view][1] == top + 30
        assert boxes["card0"][1] - boxes["offers"][3] >= 30 + 24


def test_labels_that_are_pinned_to_one_side_do_not_wrap_one_px_below_the_design():
    page = Canvas()
    page.box("header", 0, 0, 1440, 110)
    page.text("brand", 20, 20, "Starter kit", 50, parent="header", intent={"across": (1, 1)})
    page.text("about", 1281, 20, "About", 50, parent="header", intent={"across": (1, 1)})
    made = layout.synthesize(page.design(900))
    assert size(made.boxes(1439, 900)["header"]) == (1439, 110)


def test_words_near_the_top_of_a_tall_sibling_stay_there():
    page = Canvas()
    page.box("content", 160, 0, 1280, 3000)
    page.text("menu", 200, 20, "Products", parent="content")
    page.text("body", 200, 700, COPY * 3, 18, 900, "content")
    page.text("end", 200, 2900, "All rights reserved", parent="content")
    page.text("headline", 85, 300, "Bring your designs along with you", 64, 580)
    boxes = layout.synthesize(page.design()).boxes(375, 812)
    assert boxes["menu"][1] < boxes["headline"][1] < boxes["body"][1]
