from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import layout
from layout import Axis, Fix, InputError, Preference
from layout.changes import Attach
from layout.check.robustness import Property
from layout.design.scene import Scene
from layout.synthesis.prior.attention import Belief
from layout.synthesis.synthesize import from_beliefs
from layout.training.screens import read_screens
from layout.tree.anchors import Baseline, CirclePin, Link, Pin, Stretch
from tests.designs import (
    DIAL,
    PHONE,
    SHOWCASE,
    SMALL,
    SMALL_TABLET,
    TABLET,
    any_design,
    contacts,
    design,
    moved,
)


def constraint(made, view, axis, size=None):
    return made.constraint(size or made.design.size, made.design.index[view], axis)


@given(any_design())
def test_any_design_is_reproduced_exactly(drawn):
    assert layout.synthesize(drawn).boxes(*drawn.size) == drawn.boxes()


@settings(max_examples=60)
@given(any_design(maximum=6).filter(lambda drawn: drawn.views), st.data())
def test_any_fixes_hold_together_with_the_design(drawn, data):
    sizes = st.sampled_from([SMALL, PHONE, TABLET, (360, 800), (800, 600), (361, 640)])
    wanted = data.draw(
        st.dictionaries(
            st.tuples(st.sampled_from(list(drawn.index)), sizes),
            st.tuples(*[st.integers(-20, 300)] * 2, *[st.integers(300, 700)] * 2),
            max_size=4,
        )
    )
    made = layout.revise(layout.synthesize(drawn), [Fix(*key, box) for key, box in wanted.items()])
    assert {key: made.boxes(*key[1])[key[0]] for key in wanted} == wanted
    assert made.boxes(*drawn.size) == drawn.boxes()


def test_an_everyday_form_adapts_as_its_author_would_expect():
    made = layout.synthesize(
        design(
            ("bar", (0, 0, 360, 56), "bar"),
            ("menu", (320, 16, 344, 40), "image"),
            ("logo", (132, 88, 228, 184), "image"),
            ("email", (16, 216, 344, 264), "input"),
            ("password", (16, 280, 344, 328), "input"),
            ("submit", (16, 576, 344, 624), "button", "Sign in"),
        )
    )
    boxes = made.boxes(*TABLET)
    assert boxes["bar"] == (0, 0, 800, 56)
    assert boxes["menu"] == (760, 16, 784, 40)
    assert boxes["logo"][::2] == (352, 448)
    assert boxes["email"][::2] == boxes["password"][::2] == (16, 784)
    assert boxes["submit"] == (16, 1216, 784, 1264)
    assert not made.problems


def test_a_view_hangs_from_its_nearest_neighbour():
    made = layout.synthesize(SHOWCASE)
    assert constraint(made, "badge", Axis.X).anchor == (SHOWCASE.index["title"], 1, 8)


def test_labels_on_one_line_share_a_baseline():
    views = [
        {"id": "price", "box": [16, 203, 96, 243], "kind": "text", "baseline": 32},
        {"id": "unit", "box": [104, 221, 144, 239], "kind": "text", "baseline": 14},
    ]
    made = layout.synthesize(layout.Design.from_dict({"size": [360, 640], "views": views}))
    assert constraint(made, "unit", Axis.Y) == Baseline(0, 18, 18)


def test_equal_tabs_become_a_weighted_chain():
    made = layout.synthesize(SHOWCASE)
    assert isinstance(constraint(made, "tab1", Axis.X), Link)
    assert made.boxes(*SMALL_TABLET)["tab1"][::2] == (200, 400)


def test_a_stretched_picture_keeps_its_ratio_and_pushes_what_is_below():
    drawn = design(("hero", (0, 0, 360, 180), "image"), ("title", (16, 196, 136, 220), "text"))
    boxes = layout.synthesize(drawn).boxes(*TABLET)
    assert (boxes["hero"], boxes["title"][1]) == ((0, 0, 800, 400), 416)


def test_views_on_a_circle_are_placed_on_it():
    made = layout.synthesize(DIAL)
    assert constraint(made, "dot1", Axis.Y) == CirclePin(0, 100, 60, 40, Axis.Y)
    assert isinstance(constraint(made, "dot1", Axis.X), CirclePin)


def test_robustness_outweighs_a_lukewarm_prior_and_says_what_it_gives_up():
    drawn = design(("wide", (5, 20, 350, 60)))

    def made(pinned):
        belief = Belief([((0, 0), pinned), ((0, 1), 1 - pinned)])
        return from_beliefs(drawn, Scene(drawn), [[belief]] * 2, layout.synthesize(drawn).devices)

    assert isinstance(constraint(made(0.6), "wide", Axis.X), Stretch)
    assert isinstance(constraint(made(0.999), "wide", Axis.X), Pin)
    assert [str(p) for p in made(0.999).problems] == ["wide runs off the screen on small-phone"]


@pytest.mark.parametrize(
    ("broken", "views", "way"),
    [
        (Property.ORDER, [("a", (100, 0, 150, 40)), ("b", (160, 0, 200, 40))], "end"),
        (Property.CENTRING, [("a", (130, 0, 230, 40))], "start"),
        (Property.MARGINS, [("a", (300, 0, 344, 40))], "start"),
        (Property.RATIO, [("a", (50, 0, 150, 100), "image")], "stretch"),
    ],
)
def test_each_property_is_reported(broken, views, way):
    drawn = design(*views)
    beliefs = [[Belief([((0, 0), 1)])] * len(views)] * 2
    wrong = Belief([({"start": (0, 0), "end": (1, 1), "stretch": (0, 1)}[way], 1)])
    beliefs[0] = [wrong, *beliefs[0][1:]]
    made = from_beliefs(drawn, Scene(drawn), beliefs, ())
    made = replace(made, devices=layout.synthesize(drawn).devices)
    assert broken in {problem.broken for problem in made.problems}


def test_a_short_device_scrolls_instead_of_overlapping():
    made = layout.synthesize(contacts(rows=12))
    assert made.page(*SMALL) == (320, 928)
    assert made.page(*TABLET) == TABLET
    assert made.boxes(*SMALL)["row11"] == (0, 864, 320, 928)


def test_a_spent_budget_is_reported_and_still_reproduces_the_design(data):
    screens = list(read_screens(data / "layout" / "dsplus-valid.jsonl.gz"))[:25]
    starved = [layout.synthesize(screen.design, budget=1) for screen in screens]
    assert all(made.boxes(*made.design.size) == made.design.boxes() for made in starved)
    assert any(made.budget_exhausted for made in starved)
    assert not any(layout.synthesize(screen.design).budget_exhausted for screen in screens)


def test_the_same_input_gives_the_same_output_on_any_thread(data):
    designs = [layout.load(f) for f in sorted(data.glob("designs/uiautomator/*/*.xml"))]
    with ThreadPoolExecutor(2) as pool:
        first = [made.tree.props for made in pool.map(layout.synthesize, designs)]
    assert first == [layout.synthesize(drawn).tree.props for drawn in designs[::-1]][::-1]


def test_the_shipped_prior_beats_the_published_record(data):
    right = []
    for screen in read_screens(data / "layout" / "dsplus-valid.jsonl.gz"):
        made = layout.synthesize(screen.design, [frame.size for frame in screen.frames])
        for frame in screen.frames:
            right += [
                a == b for a, b in zip(made.boxes(*frame.size).values(), frame.boxes, strict=True)
            ]
    assert sum(right) / len(right) >= 0.86


def test_density_changes_nothing_in_dp():
    views = [replace(view, box=tuple(3 * edge for edge in view.box)) for view in SHOWCASE.views]
    dense = layout.synthesize(layout.Design((1080, 1920), tuple(views), 3)).boxes(2400, 3840)
    for view, box in layout.synthesize(SHOWCASE).boxes(*TABLET).items():
        assert [edge / 3 for edge in dense[view]] == pytest.approx(box, abs=1)


def test_the_larger_vote_wins():
    base = layout.synthesize(contacts())
    for end, left in ((0.7, 552), (0.2, 332)):
        wishes = [
            Preference("badge0", Axis.X, Attach("end"), end, "one rule"),
            Preference("badge0", Axis.X, Attach("centre"), 0.3, "another"),
        ]
        assert layout.revise(base, preferences=wishes).boxes(*TABLET)["badge0"][0] == left


def test_fixes_that_clash_are_named_and_get_a_breakpoint():
    drawn = contacts()
    badge = drawn.view("badge0").box
    fixes = [
        Fix("badge0", PHONE, moved(badge, 52), label="fix 1"),
        Fix("name1", PHONE, drawn.view("name1").box, label="fix 2"),
        Fix("badge0", TABLET, moved(badge, 220), label="fix 3"),
    ]
    made = layout.revise(layout.synthesize(drawn), fixes)
    assert made.bands == [(0, 0), (600, 0)]
    assert "fix 1 of badge0 on phone and fix 3 of badge0 on tablet" in made.clashes[0]
    assert "fix 2" not in made.clashes[0]


def test_designs_that_agree_share_one_set_of_constraints():
    narrow = design(("form", (16, 100, 344, 300), "card"), ("note", (16, 320, 116, 340)))
    wide = design(
        ("form", (160, 100, 640, 300), "card"), ("note", (456, 320, 556, 340)), size=TABLET
    )
    made = layout.synthesize(narrow, examples=[wide])
    assert len(made.bands) == 1
    assert constraint(made, "form", Axis.X).max == 480
    assert (made.boxes(360, 640), made.boxes(*TABLET)) == (narrow.boxes(), wide.boxes())


def test_designs_that_differ_get_a_breakpoint():
    stacked = design(("a", (16, 16, 344, 216), "card"), ("b", (16, 232, 344, 432), "card"))
    beside = design(
        ("b", (816, 48, 1552, 448)), ("a", (48, 48, 784, 448)), size=(1600, 2560), density=2
    )
    made = layout.synthesize(stacked, examples=[beside])
    assert made.bands == [(0, 0), (600, 0)]
    assert made.boxes(360, 640) == stacked.boxes()
    assert made.boxes(*TABLET) == {"a": (24, 24, 392, 224), "b": (408, 24, 776, 224)}
    with pytest.raises(InputError, match="only one of them has 'b'"):
        layout.synthesize(stacked, examples=[design(("a", (0, 0, 9, 9)), size=TABLET)])


def test_explanations_give_the_constraint_and_its_cause():
    drawn = design(
        ("label", (16, 16, 96, 40), "text", "Total"), ("icon", (104, 16, 128, 40), "image")
    )
    base = layout.synthesize(drawn)
    across = layout.explain(base, "icon")[0]
    assert across.constraint == "start 8 dp from the end of label"
    assert across.reason.startswith("the prior")
    made = layout.revise(base, [Fix("label", TABLET, (456, 16, 536, 40))])
    assert layout.explain(made, "label")[0].reason == "your fix on tablet"
    assert layout.explain(made, "icon")[0].reason.startswith("it follows label")


def test_every_view_of_real_screens_can_be_explained(data):
    reasons = {
        each.reason.split()[0]
        for file in data.glob("designs/uiautomator/*/*.xml")
        for made in [layout.synthesize(layout.load(file))]
        for view in made.design.index
        for each in layout.explain(made, view)
    }
    assert reasons == {"the", "robustness"}


@pytest.mark.parametrize(
    ("spec", "size"),
    [
        ("phone", (824, 1830)),
        ("Small Tablet", (1200, 1920)),
        ("500 X 700", (1000, 1400)),
        ((9, 8), (9, 8)),
    ],
)
def test_devices(spec, size):
    assert layout.synthesize(design(density=2), [spec]).devices[0].size == size
