import csv

import pytest
from hypothesis import given, settings
from lxml import etree
from PIL import Image

from layout import InputError
from layout.design.scene import Scene
from layout.modules import Library, Variation, export
from layout.modules.augment import Augmenter
from layout.modules.features import Extractor
from layout.modules.nodes import nodes_of
from layout.modules.patterns import Patterns
from tests import shops
from tests.designs import any_design


def samples(view, settings, drawn=None, count=80, **patterns):
    drawn = drawn or shops.home()
    nodes = nodes_of(Scene(drawn))
    augmenter = Augmenter("seed", nodes, Patterns(patterns))
    return augmenter.samples(nodes[drawn.index[view]], settings, count)[1:]


def parts(sample, view):
    return [node for node in sample.walk() if node.id == view]


def test_an_element_is_hidden_only_if_it_may_be_and_its_room_goes_with_it():
    fixed = {"size": (1, 1), "optional": False}
    stated = {f"card0{part}": Variation(**fixed) for part in ("", "_photo", "_title")}
    made = samples("card0", stated | {"card0_price": Variation(optional=True)})
    assert all(parts(each, "card0_title") for each in made)
    assert {(len(each.children), each.height) for each in made} == {(3, 196), (2, 166)}


def test_stated_lengths_counts_and_sizes_are_kept_to():
    stated = {"card0_title": Variation(text=(3, 5)), "card0_price": Variation(repeat=(2, 3))}
    made = samples("card0", stated | {"card0": Variation(size=(2, 3))})
    assert {len(n.text) for each in made for n in parts(each, "card0_title")} == {3, 4, 5}
    assert {len(parts(each, "card0_price")) for each in made} == {2, 3}
    assert all(312 <= each.width <= 468 for each in made)


def test_by_default_texts_and_lists_vary_and_a_price_stays_a_price():
    made = samples("card0", {}, price=r"^\$\d+\.\d\d$")
    assert len({n.text for each in made for n in parts(each, "card0_title")}) > 5
    assert {n.text for each in made for n in parts(each, "card0_price")} == {"$24.00"}
    holder = [shops.view("list", (0, 0, 360, 256), "container")]
    lists = samples("list", {}, shops.screen(holder, shops.contacts(shops.PEOPLE[:4], 0)))
    assert {len(each.children) for each in lists} >= {2, 3, 4, 5, 6}


def test_samples_stay_well_formed():
    for sample in samples("card0", {}) + samples("bar", {}):
        assert max(map(len, sample.bands)) == len(sample.children), "children overlap"
        for x, y, child in sample.children:
            assert -1 <= x <= sample.width - child.width + 1
            assert -1 <= y <= sample.height - child.height + 1


@settings(max_examples=25)
@given(any_design())
def test_any_subtree_can_be_varied_and_described(drawn):
    extractor = Extractor(Patterns())
    for view in drawn.views[:3]:
        table = extractor.table(samples(view.id, {}, drawn, count=8))
        assert ((table >= 0) & (table < 1e9)).all()


@pytest.mark.parametrize("typed", [{"text": "9-3"}, {"repeat": "many"}, {"optional": "maybe"}])
def test_a_bad_setting_is_named(typed):
    with pytest.raises(InputError, match=f"^{next(iter(typed))}"):
        Variation.typed(typed)


def test_the_table_has_a_row_for_each_sample(trained, tmp_path):
    count = export.write_table(Library.open(trained), tmp_path / "t.csv", 20)
    with (tmp_path / "t.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    cards = [row for row in rows if row["module"] == "product card"]
    assert (len(rows), len(cards), cards[0]["height"]) == (count, 20, "196")
    assert {row["module"] for row in rows} == {*shops.SALE.values(), "none"}


def test_coco_and_voc_label_the_same_boxes_and_the_modules_are_in_them(trained, tmp_path):
    from pycocotools.coco import COCO

    for to in export.LABELS:
        export.write_pictures(Library.open(trained), tmp_path / to, to, 6)
    coco, bars = COCO(tmp_path / "coco/annotations.json"), []
    assert len(coco.anns) >= 18
    for entry in coco.imgs.values():
        image = Image.open(tmp_path / "coco/images" / entry["file_name"])
        assert image.size == (entry["width"], entry["height"])
        ours = [
            (coco.cats[a["category_id"]]["name"], *a["bbox"]) for a in coco.imgToAnns[entry["id"]]
        ]
        voc = etree.parse(tmp_path / "voc/Annotations" / entry["file_name"].replace("png", "xml"))
        assert (tmp_path / "voc/JPEGImages" / voc.findtext("filename")).exists()
        theirs = [
            (o.findtext("name"), *(int(n.text) for n in o.find("bndbox")))
            for o in voc.iter("object")
        ]
        assert theirs == [(name, x + 1, y + 1, x + w, y + h) for name, x, y, w, h in ours]
        for name, x, y, w, h in ours:
            if name == "toolbar":
                inside, outside = (x, y), (x - 1, y - 1)
                far_in, far_out = (x + w - 1, y + h - 1), (x + w, y + h)
                bars.append([image.getpixel(at) for at in (inside, far_in, outside, far_out)])
    assert len(bars) >= 6
    assert all(a == b != c == d for a, b, c, d in bars)
    with pytest.raises(InputError, match="not empty"):
        export.write_pictures(Library.open(trained), tmp_path / "coco", "coco", 6)
