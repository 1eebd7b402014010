from dataclasses import replace

import numpy as np
import pytest

import layout
from layout import Design, InputError, View, modules
from layout.design.scene import Scene
from layout.modules import Library, Match, Variation, trees
from layout.modules.features import Extractor
from layout.modules.nodes import nodes_of
from layout.modules.patterns import Patterns
from layout.modules.recogniser import unnested
from tests import shops
from tests.designs import design
from tests.layout.modules.conftest import teach


def found(folder, drawn):
    return {match.view: match.module for match in modules.load(folder).find(drawn)}


def table(drawn, **patterns):
    return Extractor(Patterns(patterns)).table(nodes_of(Scene(drawn)))


def test_one_example_of_each_finds_the_rest_on_another_screen(trained):
    assert found(trained, shops.sale()) == shops.SALE


@pytest.mark.parametrize("learner", trees.LEARNERS)
def test_boxes_alone_are_enough_at_any_density(tmp_path, learner):
    teach(tmp_path, shops.home(styled=False))
    assert modules.train(tmp_path, learner).learner == modules.train(tmp_path).learner == learner
    assert found(tmp_path, shops.sale(styled=False, density=3)) == shops.SALE


def test_a_library_with_one_module_drawn_on_its_own(tmp_path):
    alone = shops.screen(shops.card("only", 16, 16, "Kettle", "$30.00"))
    with Library.editing(tmp_path, create=True) as library:
        library.add("card", alone, "only")
    modules.train(tmp_path)
    assert found(tmp_path, shops.sale()) == {f"card{n}": "card" for n in range(4)}


def test_other_apps_screens_have_none_of_them(trained, dumps):
    assert [found(trained, layout.load(file)) for file in dumps] == [{}] * len(dumps)
    assert found(trained, Design((360, 640), ())) == {}


def test_a_module_at_a_very_different_size_is_not_one(trained):
    huge = replace(shops.screen(shops.cards(shops.GOODS[:1]), density=12), density=1)
    assert modules.load(trained).find(huge, threshold=0) == []


def test_no_module_holds_itself_but_it_may_hold_another():
    scene = Scene(design(*((name, (n, n, 99, 99)) for n, name in enumerate("abcd"))))
    matches = [Match("a", "card", 0.7), Match("b", "card", 0.9), Match("d", "card", 0.8)]
    matches += [Match("b", "row", 0.8), Match("c", "row", 0.7)]
    assert unnested(scene, matches) == [matches[1], matches[4]]


def test_features_know_nothing_of_names_or_of_what_a_class_makes_a_button():
    drawn = shops.home()
    views = [
        replace(view, id=f"v{n}", name="card", kind="button" if view.kind == "text" else view.kind)
        for n, view in enumerate(drawn.views)
    ]
    assert table(drawn).shape[1] >= 40
    assert np.array_equal(table(drawn), table(replace(drawn, views=tuple(views))))


def test_features_say_what_their_names_say():
    drawn = shops.home()
    card = nodes_of(Scene(drawn))[drawn.index["card0"]]
    said = Extractor(Patterns({"price": r"\p{Sc}\d"})).describe(card)
    expected = {"width": 156, "height": 196, "views": 4, "texts": 2, "images": 1, "radius": 8}
    expected |= {"is column": 1, "inset bottom": 14, "least gap": 10, "pattern price": 1}
    assert said.items() >= expected.items()


def test_a_pattern_tells_apart_what_looks_the_same(tmp_path):
    def pair(price, date):
        return shops.screen(
            shops.card("a", 16, 16, "Teapot", price), shops.card("b", 188, 16, "Teapot", date)
        )

    shown = pair("$24.00", "#24.00")
    with Library.editing(tmp_path, create=True) as library:
        library.add("product", shown, "a")
    with pytest.raises(InputError, match=r"looks just like .* pattern"):
        modules.feedback(tmp_path, shown, ["b"])
    assert Library.open(tmp_path).contents.rejected == []
    with Library.editing(tmp_path) as library:
        library.set_pattern("price", r"\$\d")
    modules.feedback(tmp_path, shown, ["b"])
    assert found(tmp_path, pair("$5.00", "#5.00")) == {"a": "product"}


def test_feedback_silences_a_wrong_match_and_its_like_but_keeps_the_right_ones(lib):
    def with_reviews(*names):
        parts = [
            shops.card(f"review{n}", 16 + 172 * n, 900, name, "Loved it")
            for n, name in enumerate(names)
        ]
        return shops.screen(shops.cards(shops.GOODS[2:]), *parts)

    shown, later = with_reviews("Ada"), with_reviews("Kurt", "Emmy")
    assert {"review0", "review1"} <= found(lib, later).keys()
    modules.feedback(lib, shown, ["review0"])
    assert found(lib, later) == {f"card{n}": "product card" for n in range(4)}


def test_examples_with_unlike_contents_teach_that_only_the_frame_counts(tmp_path):
    def panel(name, top, contents):
        bottom = max(each["box"][3] for each in contents) + 16
        edged = {"background": "#fff", "border_color": "#ccc", "border_width": 1, "radius": 4}
        return [shops.view(name, (0, top, 360, bottom), "container", **edged), *contents]

    shown = shops.screen(
        panel("a", 0, shops.form(16)),
        panel("b", 200, shops.cards(shops.GOODS[:4], 216)),
        shops.contacts(shops.PEOPLE, 700),
    )
    with Library.editing(tmp_path, create=True) as library:
        library.add("panel", shown, "a")
        library.add("panel", shown, "b")
    modules.train(tmp_path)
    other = shops.screen(shops.toolbar("Us"), panel("c", 80, shops.contacts(shops.PEOPLE[:3], 81)))
    assert found(tmp_path, other) == {"c": "panel"}


def learned(folder, drawn, view):
    with Library.editing(folder, create=True) as library:
        library.add("it", drawn, view)
    return modules.train(folder)


def test_a_gauge_is_known_at_another_length_and_standing(tmp_path):
    def gauge(name, track, filled):
        return [
            shops.view(name, track, "container", background="#eee", radius=4),
            shops.view(f"{name}_level", filled, "shape", background="#3949ab"),
        ]

    short = gauge("short", (16, 200, 116, 210), (16, 200, 76, 210))
    recogniser = learned(tmp_path, shops.screen(shops.form(0), short), "short")
    long = gauge("long", (16, 200, 344, 210), (16, 200, 200, 210))
    tall = gauge("tall", (16, 240, 26, 360), (16, 300, 26, 360))
    matches = recogniser.find(shops.screen(shops.form(0), long, tall))
    assert [match.view for match in matches] == ["long", "tall"]


def test_a_single_view_can_be_a_module(tmp_path):
    recogniser = learned(tmp_path, shops.home(), "join")
    send = shops.view("send", (16, 900, 116, 944), "button", "Send it", background="#3949ab")
    assert [match.view for match in recogniser.find(shops.screen(shops.form(0), [send]))] == [
        *("join", "send")
    ]


def test_an_unpicked_instance_beside_the_example_is_never_learned_as_a_negative(tmp_path):
    with Library.editing(tmp_path, create=True) as library:
        library.add("card", shops.home(), "card0", {"card0_photo": Variation(optional=True)})
    assert [match.view for match in modules.train(tmp_path).find(shops.home())] == [
        "card0",
        "card1",
    ]


def test_a_table_is_one_with_or_without_its_head():
    box = 0, 0, 99, 99
    views = [View("whole", box, tag="table"), View("body", box, parent="whole", tag="tbody")]
    nodes = nodes_of(Scene(Design((99, 99), (*views, View("headless", box, tag="tbody")))))
    assert [node.look.tag for node in nodes] == ["table", "tbody", "table"]


def test_a_card_may_be_outlined_but_may_not_lose_its_picture(trained):
    outlined = shops.card("outlined", 16, 16, "Jug", "$7.25")
    outlined[0]["style"] |= {"shadows": [], "border_color": "#ddd", "border_width": 1}
    worded = shops.card("worded", 188, 16, "Jug", "$7.25")
    worded[1] = shops.view("words", worded[1]["box"], "text", "Sold out for now", font_size=16)
    assert found(trained, shops.screen(outlined, worded)) == {"outlined": "product card"}


def test_stored_trees_vote_as_their_libraries_do():
    import xgboost
    from sklearn.ensemble import RandomForestClassifier

    chance = np.random.default_rng(0)
    # Few distinct values, so that many rows lie exactly on a threshold.
    seen, unseen = chance.integers(0, 9, (2, 300, 6)).astype(np.float32) / 2
    labels = (seen[:, 0] + seen[:, 1] * seen[:, 2]).astype(int) % 3
    forest = RandomForestClassifier(10, random_state=0).fit(seen, labels)
    ours = trees.from_forest(forest).probabilities(unseen + 0.25)
    assert ours == pytest.approx(forest.predict_proba(unseen + 0.25), abs=1e-5)
    settings = {"objective": "multi:softprob", "num_class": 3, "base_score": 0.5, "nthread": 1}
    booster = xgboost.train(settings, xgboost.DMatrix(seen, labels, nthread=1), 10)
    theirs = booster.predict(xgboost.DMatrix(unseen, nthread=1))
    assert trees.from_booster(booster).probabilities(unseen) == pytest.approx(theirs, abs=1e-5)
