import re

import pytest

from benchmarks import golden
from layout.android.check import check
from layout.android.config import Config
from layout.android.port import port
from layout.android.screen import Screen
from tests.layout.android.apps import block, boxes, column, link, row, text, values, view, write

CONTACT = column(
    "<!-- Who it is. -->",
    row(
        view("ImageView", "avatar", 40, 40, marginEnd="@dimen/gap", contentDescription="@null"),
        column(
            text("name", "Ada Lovelace", textSize="18sp"),
            text("role", "Analyst", marginTop=4),
            name="words",
            width=0,
            height="wrap",
            weight=1,
        ),
        padding=16,
    ),
    block("a", "match", 20, marginTop=8, marginBottom=12),
    block("b", "match", 20, marginTop=6, marginBottom=10),
    block("c", "match", 20, marginTop=4),
)


@pytest.fixture
def contact(res):
    values(res, '<dimen name="gap">12dp</dimen>')
    return write(res, CONTACT, "contact")


def test_a_port_keeps_what_the_developer_wrote(res, contact, pbd):
    before = {size: boxes(contact, *size) for size in [(333, 600), (777, 500)]}
    result = pbd("layout", "port", contact, "-o", res / "layout/ported.xml")
    assert "3 containers ported, depth 3 to 1" in result.stderr
    xml = (res / "layout/ported.xml").read_text()
    assert "LinearLayout" not in xml
    for kept in ("<!-- Who it is. -->", "@dimen/gap", 'textSize="18sp"', "@+id/words"):
        assert kept in xml
    assert not re.search("Left|Right", xml)
    for size, was in before.items():
        now = boxes(res / "layout/ported.xml", *size)
        assert all(now[name] == was[name] for name in ("avatar", "name", "role", "words", "c"))
    assert check(Screen.open(res / "layout/ported.xml")) == []
    link(res)


@pytest.mark.parametrize("hidden", ["a", "b", "avatar", "name"])
def test_hiding_a_view_leaves_the_same_gaps(contact, hidden):
    screen = Screen.open(contact)
    state = Config(hidden=frozenset([hidden]))
    was, now = screen.boxes(state), screen.edited(port(screen).document).boxes(state)
    assert all(now[name] == was[name] for name in {"a", "b", "c", "name", "role"} - {hidden})


@pytest.mark.parametrize(
    "attributes", [{"background": "#fff"}, {"onClick": "open"}, {"elevation": 2}]
)
def test_a_container_that_does_more_than_place_stays(res, attributes):
    made = port(Screen.open(write(res, column(row(block("a", 9, 9), name="bar", **attributes)))))
    assert made.stayed == {"bar": f"its {next(iter(attributes))} would be lost"}
    assert "<LinearLayout" in made.document.text


def test_a_container_that_the_code_uses_stays(res, contact, pbd, tmp_path):
    source = res.parent / "kotlin/org/example/Contact.kt"
    source.parent.mkdir(parents=True)
    source.write_text("fun add(binding: ContactBinding) = binding.words.addView(extra)")
    result = pbd("layout", "port", res, "-o", tmp_path / "out")
    assert "words stays: the app's code uses its id" in result.stderr


def test_a_hidden_container_becomes_a_group(res):
    inner = column(
        block("a", 9, 9), block("b", 9, 9), name="more", height="wrap", visibility="gone"
    )
    screen = Screen.open(write(res, column(inner, block("c", 9, 9))))
    made = port(screen)
    assert made.is_flat
    for state, top in ((Config(), 0), (Config(shown=frozenset(["more"])), 18)):
        assert screen.edited(made.document).boxes(state)["c"][1] == top


def test_it_holds_at_the_size_that_an_include_gives_it(res):
    part = write(res, column(block("a", 40, 40), height="wrap", gravity="bottom"), "part")
    whole = write(res, column(view("include", None, "match", 300, layout="@layout/part")))
    before = boxes(whole)["a"]
    part.write_bytes(port(Screen.open(part)).document.data)
    assert boxes(whole)["a"] == before == (0, 260, 40, 300)


def test_an_id_that_only_a_rule_declared(res):
    below = block("b", 9, 9, layout_below="@+id/a")
    xml = view("RelativeLayout", None, "match", "match", below, block(None, 9, 9, id="@id/a"))
    file = write(res, xml)
    file.write_bytes(port(Screen.open(file)).document.data)
    assert "RelativeLayout" not in file.read_text()
    link(res)


def test_a_folder_keeps_its_names_and_a_bad_file_stops_nothing(res, contact, pbd, tmp_path):
    plain = write(res, text("a", "Hello"), "plain", "layout-land")
    write(res, "<View>", "broken")
    original = contact.read_bytes()
    result = pbd("layout", "port", res, "-o", tmp_path / "out")
    assert result.exit_code == 2
    written = sorted(
        file.relative_to(tmp_path / "out").as_posix() for file in tmp_path.glob("out/*/*")
    )
    assert written == ["layout-land/plain.xml", "layout/contact.xml"]
    assert (tmp_path / "out/layout-land/plain.xml").read_bytes() == plain.read_bytes()
    assert contact.read_bytes() == original


def test_ports_agree_with_the_frameworks_boxes(data, res):
    """Also those that overflow, where a container may stay but nothing may move."""
    cases, flat = golden.cases(data, "legacy-golden")[::30], 0
    (res / "layout").mkdir(parents=True)
    for case in cases:
        made = port(screen := golden.screen_of(case))
        assert max(golden.errors(case, screen.edited(made.document))) <= 1
        flat += made.is_flat
        assert not made.is_flat or not re.search(
            "(Linear|Relative|Frame)Layout", made.document.text
        )
        (res / f"layout/l{case['id']}.xml").write_bytes(made.document.data)
    assert flat >= 0.75 * len(cases)
    link(res)
