import pytest

import layout
import pbd
from layout import InputError
from tests.conftest import ROOT
from tests.layout.drawn import assert_drawn_as_solved
from tests.layout.pages import COPY, Canvas, dashboard


def frames():
    desktop, phone = Canvas(), Canvas(375)
    desktop.text("title", 120, 40, "Our shoes", 56)
    desktop.text("aside", 1000, 60, "Free delivery until Sunday")
    phone.text("a", 16, 24, "Our shoes", 32)
    for n, name in enumerate(["Trail", "Road", "Track"]):
        desktop.box(f"card{n}", 120 + 408 * n, 160, 384, 200)
        desktop.text(f"words{n}", 136 + 408 * n, 176, f"{name}. {COPY}", 14, 352, f"card{n}")
        phone.box(f"b{n}", 16, 96 + 132 * n, 343, 120)
        phone.text(f"c{n}", 32, 112 + 132 * n, f"{name}. {COPY}", 14, 311, f"b{n}")
    phone.text("only_here", 16, 500, "Swipe up")
    return desktop.design(), phone.design()


def test_a_frame_with_other_ids_and_layers_is_shown_at_its_width(browser):
    desktop, phone = frames()
    made = layout.synthesize(desktop, examples=[phone])
    twins = {"title": "a"} | {
        f"{own}{n}": f"{other}{n}"
        for own, other in (("card", "b"), ("words", "c"))
        for n in range(3)
    }
    boxes = made.boxes(*phone.size)
    assert {view: boxes[view] for view in twins} == {v: phone.view(t).box for v, t in twins.items()}
    assert made.hidden(*phone.size) == {"aside"}
    assert boxes["only_here"] == phone.view("only_here").box
    assert made.boxes(*desktop.size).items() >= desktop.boxes().items()
    assert made.hidden(*desktop.size) == made.hidden(768, 1024) == {"only_here"}
    assert_drawn_as_solved(browser, made, [phone.size, desktop.size], within=2)


def test_a_layer_that_only_the_example_has_moves_with_the_flow():
    desktop, phone = frames()
    session = pbd.LayoutSession(desktop, examples=[phone])
    session.hide("card0", size=phone.size)
    boxes = session.settled.boxes(*phone.size)
    assert boxes["only_here"][1] - 20 == boxes["card2"][3] < phone.view("b2").box[3] - 100


def test_a_frame_stretches_up_to_the_next_breakpoint():
    desktop, phone = frames()
    assert layout.synthesize(desktop, examples=[phone]).boxes(480, 800)["card1"][::2] == (16, 464)


def test_the_differences_are_rules_for_other_pages():
    desktop, phone = frames()
    session = pbd.LayoutSession(desktop, examples=[phone])
    other = Canvas()
    other.text("heading", 120, 40, "Socks", 56)
    other.text("words", 120, 160, COPY, 14, 352)
    ruled = pbd.LayoutSession(other.design(), rules=session.rules).layout
    sizes = {node.view: node.at(phone.size).type_size for node in ruled.tree.walk()}
    assert sizes[0].px == 32
    assert not ruled.hidden(*phone.size)


def test_a_frame_of_another_page_is_refused():
    with pytest.raises(InputError, match="frames of one page"):
        layout.synthesize(frames()[0], examples=[dashboard()])


@pytest.mark.parametrize("name", ["home", "waitlist"])
def test_real_pairs_keep_their_words_where_each_frame_has_them(data, name):
    desktop, phone = (
        layout.load(data / f"designs/pairs/{name}-{kind}.json") for kind in ("desktop", "mobile")
    )
    made = layout.synthesize(desktop, examples=[phone])
    boxes = made.boxes(*phone.size)
    shown = {(view.text, boxes[view.id]) for view in made.design.views}
    assert {(view.text, view.box) for view in phone.views if view.text} <= shown


def test_another_order_and_shape_hold_between_the_frames_widths():
    desktop, phone = (layout.load(ROOT / f"traces/trailhead{n}.json") for n in ("", "-phone"))
    made = layout.synthesize(desktop, examples=[phone])
    boxes = made.boxes(500, 800)
    assert made.borrowed == {"hint"}
    assert boxes["headline"][1] - boxes["hero_picture"][3] == 20
    left, top, right, bottom = boxes["photo"]
    assert (right - left) / (bottom - top) == pytest.approx(311 / 150, abs=0.02)
    assert max(box[3] for box in boxes.values()) == made.page(500, 800)[1]
