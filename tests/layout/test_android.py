import re
import subprocess

import pytest
from lxml import etree

import layout
from benchmarks.own_xml import findings
from layout import Fix, InputError
from layout.write import android
from tests.conftest import ROOT
from tests.designs import SHOWCASE, TABLET, contacts, design, every_kind_of_constraint
from tests.layout.android.apps import link
from tests.layout.constraintlayout import solve
from tests.layout.pages import dashboard, landing, phone_app


def test_aapt2_links_the_whole_vocabulary_and_real_screens(tmp_path, dumps):
    made = every_kind_of_constraint() | {f.stem: layout.synthesize(layout.load(f)) for f in dumps}
    made["styled"] = layout.synthesize(layout.load(ROOT / "traces/trailhead.json"))
    made |= {each.__name__: layout.synthesize(each()) for each in (landing, dashboard, phone_app)}
    odd = ["class", "1st", "Größe", "a-b", "a_b", "名前", "parent", "_"]
    made["odd"] = layout.synthesize(design(*((name, (0, 9, 9, 9)) for name in odd)))
    for name, each in made.items():
        layout.save(each, tmp_path / f"res/layout/{name.lower()}.xml")
    assert link(tmp_path / "res").exists()
    assert (tmp_path / "res/layout-w600dp/breakpoints.xml").exists()
    ids = re.findall(r'android:id="@\+id/(\w+)"', (tmp_path / "res/layout/odd.xml").read_text())
    assert len(set(ids)) == len(odd)


def test_text_stays_text_for_aapt2(tmp_path):
    texts = ["@string/x", "?attr/y", "@{user.name}", 'It\'s "5" <b> & \\n', "50%", " @home", "a  b"]
    drawn = design(
        *((f"t{n}", (0, 40 * n, 300, 40 * n + 24), "text", t) for n, t in enumerate(texts))
    )
    layout.save(layout.synthesize(drawn), tmp_path / "res/layout/texts.xml")
    dumped = subprocess.check_output(
        ["aapt2", "dump", "resources", link(tmp_path / "res")], text=True
    )
    assert sorted(re.findall(r'string/\w+\n +\(\) "(.*)"', dumped)) == sorted(texts)


def with_values(file, values):
    entries = etree.parse(values).getroot().iterchildren("*") if values.exists() else ()
    known = {f"@{e.tag}/{e.get('name')}": e.text for e in entries}
    root = etree.parse(file).getroot()
    for element in root.iter("*"):
        element.attrib.update({name: known.get(value, value) for name, value in element.items()})
    return root


def boxes_of(parent, size, drawn, origin=(0, 0)):
    """Solve written XML the way the golden vectors are solved, container by container."""
    named = [{etree.QName(k).localname: v for k, v in child.attrib.items()} for child in parent]
    ids = [attributes["id"].split("/")[1] for attributes in named]

    def value(text):
        if "id/" in text:
            return ids.index(text.split("/")[1])
        number = re.fullmatch(r"(-?[\d.]+)(dp)?", text)
        return text if not number else round(float(number[1])) if number[2] else float(number[1])

    views = []
    for child, attributes, view_id in zip(parent, named, ids, strict=True):
        box = drawn.get(view_id, (0, 0, 0, 0))
        attrs = {
            k.replace("Start", "Left").replace("End", "Right"): value(v)
            for k, v in attributes.items()
        }
        intrinsic = [
            attrs.get("minWidth", box[2] - box[0]),
            attrs.get("minHeight", box[3] - box[1]),
        ]
        views.append(
            {
                "kind": child.tag.split(".")[-1],
                "attrs": attrs,
                "intrinsic": intrinsic,
                "baseline": 0,
            }
        )
    found = {}
    for child, view_id, (left, top, right, bottom) in zip(
        parent, ids, solve(views, size), strict=True
    ):
        x, y = origin
        found[view_id] = x + left, y + top, x + right, y + bottom
        found |= boxes_of(child, (right - left, bottom - top), drawn, found[view_id][:2])
    return found


@pytest.mark.parametrize(("name", "made"), every_kind_of_constraint().items())
def test_the_xml_means_what_the_layout_means(tmp_path, monkeypatch, name, made):
    monkeypatch.setattr(android, "with_lists", lambda layout, *_, **__: layout)
    files = layout.save(made, tmp_path / "layout/screen.xml")
    for size in [(320, 568), (412, 915), TABLET, (800, 700)]:
        root = with_values(files[made.bands.index(made.band(size))], tmp_path / "values/screen.xml")
        root = root[0] if root.tag == "ScrollView" else root
        found = boxes_of(root, made.page(*size), made.design.boxes())
        assert {view: found[view] for view in made.design.index} == made.boxes(*size)


def test_it_reads_as_a_developer_would_write_it(tmp_path):
    xml = layout.save(layout.synthesize(SHOWCASE), tmp_path / "a.xml")[0].read_text()
    assert not re.search(r"Left|Right|\dpx|editor_absolute", xml)
    title = re.search(r'<TextView\s+android:id="@\+id/title"[^>]*', xml)[0]
    assert 'layout_width="wrap_content"' in title
    assert 'layout_height="wrap_content"' in title
    tall = layout.save(layout.synthesize(contacts(rows=12)), tmp_path / "b.xml")[0]
    assert etree.parse(tall).getroot().tag == "ScrollView"


def test_our_stale_variants_go_but_a_developers_stay(tmp_path):
    plain = layout.synthesize(SHOWCASE)
    split = layout.revise(plain, [Fix("buy", TABLET, (3, 700, 300, 760))])
    main, variant, _ = layout.save(split, tmp_path / "layout/a.xml")
    layout.save(plain, main)
    assert not variant.exists()
    layout.save(split, main)
    variant.write_text(edited := variant.read_text().replace("wrap_content", "80dp"))
    with pytest.raises(InputError, match="Move it away"):
        layout.save(split, main)
    layout.save(plain, main)
    assert variant.read_text() == edited


@pytest.fixture(scope="module")
def trailhead():
    return layout.synthesize(layout.load(ROOT / "traces/trailhead.json"))


def test_a_page_has_resources_drawables_and_a_list(tmp_path, trailhead):
    main, *_ = layout.save(trailhead, tmp_path / "layout/home.xml")
    xml, item = main.read_text(), (tmp_path / "layout/item_card_in_home.xml").read_text()
    assert not re.search(r'android:(text|textColor|textSize|background)="[^@]', xml + item)
    assert 'tools:listitem="@layout/item_card_in_home"' in xml
    assert 'app:spanCount="3"' in (tmp_path / "layout-w768dp/home.xml").read_text()
    assert ('tools:text="Larch Valley"' in item, "Heron" in xml + item) == (True, False)
    values = (tmp_path / "values/home.xml").read_text()
    for entry in ('"home_primary">#1F6B52<', '"home_text_h1">48sp<', "month\\'s walks<"):
        assert entry in values
    assert "Larch" not in values
    roots = {etree.parse(file).getroot().tag for file in tmp_path.glob("drawable/*")}
    assert roots == {"shape", "ripple", "vector"}


def test_a_list_item_that_was_fixed_by_itself_keeps_its_place(tmp_path):
    made = layout.synthesize(layout.load(ROOT / "traces/orders.json"))
    assert "RecyclerView" in layout.save(made, tmp_path / "layout/a.xml")[0].read_text()
    _, top, _, bottom = made.boxes(*TABLET)["status_3"]
    fixed = layout.revise(made, [Fix("status_3", TABLET, (680, top, 768, bottom))])
    assert "@+id/status_3" in layout.save(fixed, tmp_path / "layout/b.xml")[0].read_text()


def test_check_finds_nothing_in_our_own_xml(tmp_path, trailhead):
    designs = [landing(), dashboard(), phone_app(), layout.load(ROOT / "traces/returns.json")]
    for number, made in enumerate([trailhead, *map(layout.synthesize, designs)]):
        assert [each.message for each in findings(made, tmp_path / f"{number}/res")] == []


def test_a_developers_values_file_is_not_replaced(tmp_path, trailhead):
    (tmp_path / "values").mkdir()
    (tmp_path / "values/strings.xml").write_text("<resources/>")
    with pytest.raises(InputError, match="resources would replace it"):
        layout.save(trailhead, tmp_path / "layout/strings.xml")
