import json
import re
from dataclasses import replace

import pytest
from lxml import etree

import layout
from benchmarks import compose
from layout import InputError
from layout.android.read.attributes import unescaped
from layout.synthesis.flow.lowering import lowered
from layout.write import android
from layout.write.html import page
from pbd import LayoutSession
from pbd.layouts import recognising, rules
from tests import shops
from tests.conftest import unavailable
from tests.designs import PHONE, SMALL, TABLET, moved
from tests.layout.drawn import assert_drawn_as_solved
from tests.layout.test_android import link

ANDROID = "{http://schemas.android.com/apk/res/android}"
APP = "{http://schemas.android.com/apk/res-auto}"
ODD = ['`) + @{x} "\\n', "</template><b>$x", "Größe 名前"]


def without_modules(made):
    views = tuple(replace(view, module=None) for view in made.design.views)
    return replace(made, design=replace(made.design, views=views))


@pytest.fixture(scope="module")
def sale(trained):
    return recognising.consistent(layout.synthesize(recognising.labelled(shops.sale(), trained)))


@pytest.fixture(scope="module")
def nested():
    """Modules in modules, with fields, a single view, odd names and texts, and a breakpoint."""
    goods = [(text, "$1") for text in ODD]
    shelf = [shops.view("shelf", (0, 60, 360, 500), "container")]
    named = {"shelf": "Box", "card": "2 for 1", "form": "class", "join": "名前", "bar": "Row"}
    drawn = shops.screen(
        shops.toolbar("Odd"), shelf, shops.cards(goods), shops.form(520), modules=named
    )
    made = layout.synthesize(drawn)
    boxes = {size: made.boxes(*size)["card0_price"] for size in (PHONE, TABLET)}
    fixes = [
        layout.Fix("card0_price", s, moved(boxes[s], dx)) for s, dx in ((PHONE, 0), (TABLET, 90))
    ]
    made = layout.revise(made, fixes)
    assert len(made.bands) > 1
    return made


def test_synth_writes_one_component_for_each_module_in_each_format(pbd, trained, tmp_path):
    (tmp_path / "sale.json").write_text(json.dumps(shops.sale().to_dict()))
    uses = {
        "xml": "@layout/product_card_in_sale",
        "html": 'class="product-card ',
    }
    for suffix, use in uses.items():
        out = tmp_path / f"sale.{suffix}"
        ran = pbd("layout", "synth", tmp_path / "sale.json", "--modules", trained, "-o", out)
        assert "Modules: toolbar (1), contact row (3), product card (4)." in ran.stderr
        assert out.read_text().count(use) == 4
    pbd("layout", "synth", tmp_path / "sale.json", "--modules", trained, "-o", tmp_path / "sale.kt")
    declared = re.search(r"fun ProductCard\((.*?)\) \{", (tmp_path / "sale.kt").read_text(), re.S)
    assert re.findall(r"\w+: \w+", declared[1]) == [
        *("photo: Painter", "title: String", "price: String", "modifier: Modifier")
    ]
    ran = pbd("layout", "synth", tmp_path / "sale.json", "--modules", tmp_path, "-o", out)
    assert (ran.exit_code, "the library is empty" in ran.stderr) == (2, True)


@pytest.mark.parametrize("name", ["sale", "nested"])
def test_the_browser_shows_modules_as_solved_with_no_script(browser, request, name):
    made = request.getfixturevalue(name)
    assert "<script" not in page(made, "t")
    assert_drawn_as_solved(browser, lowered(made), [SMALL, TABLET])


def inflated(folder, name, given=None):
    """A layout's root as data binding leaves it: includes put in, and variables replaced."""
    file = folder / name if (folder / name).exists() else folder.with_name("layout") / name
    document = etree.parse(file).getroot()
    assert {each.get("name") for each in document.iter("variable")} >= set(given or ())
    root = document[-1]
    for element in list(root.iter()):
        for name, value in element.items():
            if variable := re.fullmatch(r"@\{(\w+)\}", value):
                element.set(name, given.get(variable[1], ""))
        if element.tag == "include":
            name = element.attrib.pop("layout").removeprefix("@layout/") + ".xml"
            bound = {
                n.removeprefix(APP): element.attrib.pop(n)
                for n, v in element.items()
                if "}layout_" not in n and n != f"{ANDROID}id"
            }
            inner = inflated(folder, name, bound)
            inner.attrib.update(element.attrib)
            element.getparent().replace(element, inner)
    return root


def meaning(root):
    """Each element's tag and constraints, with ids as places among its siblings."""

    def place(element, value):
        ids = [each.get(f"{ANDROID}id", "").partition("/")[2] for each in element.getparent()]
        return ids.index(value.partition("/")[2]) if "id/" in value else value

    return [
        (each.tag, {name: place(each, value) for name, value in each.items() if "}layout_" in name})
        for each in root.iterdescendants()
    ]


@pytest.mark.parametrize("name", ["sale", "nested"])
def test_includes_inflate_to_the_layout_without_modules(tmp_path, request, monkeypatch, name):
    monkeypatch.setattr(android, "with_lists", lambda layout, *_, **__: layout)
    made = request.getfixturevalue(name)
    layout.save(made, tmp_path / "shared/res/layout/s.xml")
    inline = layout.save(without_modules(made), tmp_path / "inline/res/layout/s.xml")
    for file in (each for each in inline if each.parent.name.startswith("layout")):
        root = inflated(tmp_path / "shared/res" / file.parent.name, "s.xml")
        assert meaning(root) == meaning(etree.parse(file).getroot())
        texts = (each.get(f"{ANDROID}text") or each.get(f"{ANDROID}hint") for each in root.iter())
        values = etree.parse(tmp_path / "shared/res/values/s.xml").iter("string")
        strings = {f"@{{@string/{each.get('name')}}}": unescaped(each.text) for each in values}
        shown = set(map(strings.get, texts))
        assert shown >= {v.text for v in made.design.views if v.text and "card" in v.id}
        pictures = [each.get(f"{ANDROID}src")[12:-1] for each in root.iter("ImageView")]
        assert all((tmp_path / f"shared/res/drawable-nodpi/{p}.png").exists() for p in pictures)
    for file in tmp_path.glob("shared/res/layout*/*.xml"):  # As the binding compiler strips them.
        root = etree.parse(file).getroot()[-1]
        for each in root.iter():
            for bound in [name for name, value in each.items() if value.startswith("@{")]:
                del each.attrib[bound]
        file.write_bytes(etree.tostring(root))
    assert link(tmp_path / "shared").exists()


def test_our_stale_module_files_go_but_one_that_was_edited_stays(tmp_path, sale):
    layout.save(sale, tmp_path / "s.xml")
    edited = tmp_path / "toolbar_in_s.xml"
    edited.write_text(edited.read_text().replace("56dp", "64dp"))
    with pytest.raises(InputError, match=r"toolbar_in_s\.xml: this layout's module would replace"):
        layout.save(sale, tmp_path / "s.xml")
    layout.save(without_modules(sale), tmp_path / "s.xml")
    left = {file.name for file in tmp_path.glob("*.xml") if not file.name.startswith("item_")}
    assert left == {"s.xml", edited.name}


def test_composables_compile_and_show_the_same_as_without_modules(tmp_path, sale, nested):
    if not (compiler := compose.kotlinc()):
        unavailable("kotlinc is not installed")
    runs = compose.run([sale, nested, *map(without_modules, (sale, nested))], tmp_path, compiler)
    for shared, inline in zip(runs, runs[len(runs) // 2 :], strict=False):
        assert shared.texts == inline.texts
        for view in ("bar", "form", *(["card0", "card3"] if shared.layout is sale else ["shelf"])):
            assert shared.boxes[view] == inline.boxes[view]


def test_a_fix_in_one_card_is_a_rule_for_every_card_on_any_screen():
    def screen(goods):
        """The offer is just like a card, but for the module."""
        offer = shops.card("offer", 16, 72 + 106 * len(goods), "Ada", "$24.00")
        parts = shops.toolbar("S"), shops.cards(goods), offer
        return shops.screen(*parts, modules={"card": "product card"})

    def margins(made, count):
        boxes = made.boxes(*TABLET)
        return [boxes[f"card{n}"][2] - boxes[f"card{n}_price"][2] for n in range(count)]

    session = LayoutSession(screen(shops.GOODS[:2]))
    price = session.layout.boxes(*TABLET)["card0_price"]
    session.fix("card0_price", size=TABLET, box=moved(price, margins(session.layout, 1)[0] - 102))
    assert "in every product card" in str(session.suggestions[0])
    session.accept()
    later = screen(shops.GOODS[2:])
    made = rules.apply(session.rules, layout.synthesize(later))
    assert [rule.views(made) for rule in session.rules] == [[f"card{n}_price" for n in range(4)]]
    drawn = later.boxes()
    assert margins(made, 4) == [drawn[f"card{n}"][2] - drawn[f"card{n}_price"][2] for n in range(4)]
