"""Rows, columns and overlays from boxes, and the model behind them."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

import layout
from layout.design.scene import SCREEN, Scene
from layout.structure.features import Placed
from layout.structure.groups import structure
from layout.structure.judge import judge
from layout.training.harvest import Record, load, save
from tests.conftest import unavailable
from tests.designs import any_design, design
from tests.layout.drawn import assert_drawn_as_solved


def grouped(*views):
    """The screen's flow as nested tuples of kinds and ids, and its overlays."""
    drawn = design(*views)

    def named(node):
        is_view = isinstance(node, int)
        return drawn.views[node].id if is_view else (node.kind, *map(named, node.items))

    flow, overlays = structure(Scene(drawn)).contents[SCREEN]
    return named(flow), list(map(named, overlays))


def test_a_list_row_is_a_row_around_a_column():
    assert grouped(
        ("icon", (16, 16, 64, 64), "image"),
        ("name", (80, 16, 200, 36), "text"),
        ("mail", (80, 44, 260, 64), "text"),
    ) == (("row", "icon", ("column", "name", "mail")), [])


def test_pictures_over_their_captions_are_cards():
    photos = [(f"p{n}", (16 + 170 * n, 0, 170 + 170 * n, 90), "image") for n in range(2)]
    words = [(f"t{n}", (16 + 170 * n, 98, 90 + 170 * n, 118), "text") for n in range(2)]
    assert grouped(*photos, *words)[0] == ("row", ("column", "p0", "t0"), ("column", "p1", "t1"))


def test_equal_cells_are_a_grid_and_unequal_chips_a_flow():
    corners = [(16 + 168 * (n % 2), 100 * (n // 2)) for n in range(5)]
    cells = [(f"c{n}", (x, y, x + 160, y + 92), "card") for n, (x, y) in enumerate(corners)]
    assert grouped(*cells)[0] == ("grid", "c0", "c1", "c2", "c3", "c4")
    boxes = [(16, 0, 116, 32), (124, 0, 304, 32), (16, 40, 136, 72), (144, 40, 204, 72)]
    chips = [(f"c{n}", box, "button") for n, box in enumerate(boxes)]
    assert grouped(*chips)[0] == ("flow", "c0", "c1", "c2", "c3")


def test_of_two_that_overlap_the_badge_is_the_overlay():
    views = ("badge", (56, 8, 72, 24)), ("avatar", (16, 16, 64, 64)), ("name", (80, 28, 200, 52))
    assert grouped(*views) == (("row", "avatar", "name"), ["badge"])


@settings(max_examples=12)
@given(any_design())
def test_any_design_is_drawn_as_solved_whether_it_flows_or_not(browser, drawn):
    for each in (drawn, replace(drawn, flows=True)):
        made = layout.synthesize(each)
        assert made.boxes(*each.size) == each.boxes()
        assert_drawn_as_solved(browser, made, [(320, 568), (800, 1280)], within=1.5)


def test_training_makes_a_model_that_is_then_used(pbd, tmp_path, monkeypatch):
    try:
        import torch  # noqa: F401
    except ImportError:
        unavailable("torch is not installed")
    # The labels are upside down, so that the shipped model could not pass.
    boxes = [(0, 0, 400, 400), (0, 0, 400, 100), (0, 120, 400, 200)]
    record = Record(
        template="ours",
        page="a.html",
        held_out=False,
        size=(400, 400),
        parents=[-1, 0, 0],
        boxes=boxes,
        wider=boxes,
        placed=[None, Placed.ROW, Placed.ROW],
    )
    save([record], harvest := tmp_path / "pages.jsonl.gz")
    assert load(harvest) == [record]
    assert pbd("layout", "train-structure", harvest, "-o", tmp_path, "--members", 1).exit_code == 0
    monkeypatch.setenv("PBD_MODELS", str(tmp_path))
    assert judge(Scene(record.design())).placed[1:].argmax(axis=1).tolist() == [Placed.ROW] * 2


def test_a_file_that_is_no_harvest_is_refused(tmp_path):
    (tmp_path / "pages.gz").write_text("Hello")
    with pytest.raises(layout.InputError, match="not a harvest"):
        load(tmp_path / "pages.gz")
