"""Rows, columns and overlays from boxes, and the model behind them."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

import layout
from layout.training.harvest import PHONE, TABLET, WIDE, Record, Truth, load, save
from tests.conftest import unavailable
from tests.designs import any_design, design
from tests.layout.drawn import assert_drawn_as_solved
from tests.layout.pages import landing


def grouped(*views):
    """The screen as nested tuples of arrangements and ids. An overlay comes last, after a plus."""
    drawn = replace(design(*views), flows=True)

    def named(node):
        if node.view is not None:
            return drawn.views[node.view].id
        parts = [*map(named, node.children), *(f"+{named(each)}" for each in node.overlays)]
        return parts[0] if len(parts) == 1 else (node.at(drawn.size).arrange, *parts)

    return named(layout.synthesize(drawn).tree)


def test_a_list_row_is_a_row_around_a_column():
    assert grouped(
        ("icon", (16, 16, 64, 64), "image"),
        ("name", (80, 16, 200, 36), "text"),
        ("mail", (80, 44, 260, 64), "text"),
    ) == ("row", "icon", ("column", "name", "mail"))


def test_pictures_over_their_captions_are_cards():
    photos = [(f"p{n}", (16 + 170 * n, 0, 170 + 170 * n, 90), "image") for n in range(2)]
    words = [(f"t{n}", (16 + 170 * n, 98, 90 + 170 * n, 118), "text") for n in range(2)]
    assert grouped(*photos, *words)[1:] == (("column", "p0", "t0"), ("column", "p1", "t1"))


def test_equal_cells_are_a_grid():
    corners = [(16 + 168 * (n % 2), 100 * (n // 2)) for n in range(5)]
    cells = [(f"c{n}", (x, y, x + 160, y + 92), "card") for n, (x, y) in enumerate(corners)]
    assert grouped(*cells) == ("grid", "c0", "c1", "c2", "c3", "c4")


def test_a_badge_stays_with_what_it_lies_on():
    avatar, badge = ("avatar", (16, 16, 64, 64), "image"), ("badge", (52, 14, 68, 30), "text", "3")
    name = "name", (80, 28, 200, 52), "text", "Inbox"
    assert grouped(avatar, badge, name) == ("row", ("column", "avatar", "+badge"), "name")


def test_neither_the_order_of_the_views_nor_their_ids_matter():
    drawn = landing()
    holders = [view for view in drawn.views if view.parent is None]
    rest = [view for view in drawn.views if view.parent and view.parent != "hero"]
    hero = [view for view in drawn.views if view.parent == "hero"]
    views = (*holders[::-1], *hero, *(replace(v, id=f"x{v.id}") for v in rest[::-1]))
    made, other = map(layout.synthesize, (drawn, replace(drawn, views=views)))
    for size in ((360, 640), (768, 1024), (1920, 1080)):
        assert {v.removeprefix("x"): box for v, box in other.boxes(*size).items()} == made.boxes(
            *size
        )


@settings(max_examples=12)
@given(any_design())
def test_any_design_is_drawn_as_solved_whether_it_flows_or_not(browser, drawn):
    for each in (drawn, replace(drawn, flows=True)):
        made = layout.synthesize(each)
        assert made.boxes(*each.size) == each.boxes()
        assert_drawn_as_solved(browser, made, [(320, 568), (800, 1280)], within=1.5)


def test_a_group_whose_parts_cross_on_a_tablet_is_still_drawn_as_solved(browser):
    drawn = design(
        ("label", (240, 264, 409, 300), "text"),
        ("card", (360, 128, 460, 449), "card"),
        ("speck", (446, 320, 446, 371), "button"),
        ("aside", (673, 0, 716, 328), None),
        ("rule", (169, 264, 269, 264), "image"),
        ("top", (56, -39, 135, 9), "button"),
        ("line", (336, 408, 336, 692), "container"),
        ("far", (633, 312, 657, 360), "text"),
        ("tall", (344, 160, 444, 520), "button"),
    )
    assert_drawn_as_solved(browser, layout.synthesize(drawn), [(800, 1280)], within=1.5)


def test_training_makes_a_model_that_is_then_used(pbd, tmp_path, monkeypatch):
    try:
        import torch  # noqa: F401
    except ImportError:
        unavailable("torch is not installed")
    # This row stays a row on a phone, which the shipped model would not expect.
    tiles = design(
        *((f"t{n}", (40 + 408 * n, 40, 424 + 408 * n, 400), "card") for n in range(3)),
        size=(1280, 800),
    )
    drawn = replace(tiles, flows=True)
    squeezed = [(125 * n, 0, 125 * n + 120, 100) for n in range(3)]
    truth = [
        Truth(size=size, boxes=squeezed, font_sizes=[None] * 3) for size in (PHONE, TABLET, WIDE)
    ]
    record = Record(name="ours/a", design=drawn.to_dict(), truth=truth, groups=[])
    save([record], harvest := tmp_path / "pages.jsonl.gz")
    assert load(harvest) == [record]

    def lines_on_a_phone():
        return len({box[1] for box in layout.synthesize(drawn).boxes(*PHONE).values()})

    assert lines_on_a_phone() == 3
    assert pbd("layout", "train-structure", harvest, "-o", tmp_path, "--members", 1).exit_code == 0
    monkeypatch.setenv("PBD_MODELS", str(tmp_path))
    assert lines_on_a_phone() == 1


def test_a_file_that_is_no_harvest_is_refused(tmp_path):
    (tmp_path / "pages.gz").write_text("Hello")
    with pytest.raises(layout.InputError, match="not a harvest"):
        load(tmp_path / "pages.gz")
