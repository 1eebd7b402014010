import re

import pytest

from benchmarks import golden
from layout.android.check import check
from layout.android.config import Config
from layout.android.port import port
from layout.android.screen import Screen
from tests.layout.android.apps import (
    block,
    boxes,
    code,
    column,
    link,
    row,
    text,
    values,
    view,
    write,
)


def contact_row(words=None, **attributes):
    return row(
        view("ImageView", "avatar", 40, 40, marginEnd="@dimen/gap", contentDescription="@null"),
        "<!-- Who it is. -->",
        column(
            text("name", "Ada Lovelace", textSize="18sp"),
            text("role", "Analyst", marginTop=4),
            name=words,
            width=0,
            height="wrap",
            weight=1,
            **attributes,
        ),
        padding=16,
        gravity="center_vertical",
    )


INFLATES = "class Rows { void bind() { inflate(R.layout.contact).findViewById(R.id.name); } }"


@pytest.fixture
def contact(res):
    values(res, '<dimen name="gap">12dp</dimen>')
    return write(res, contact_row(), "contact")


def test_a_port_keeps_what_the_developer_wrote(res, contact, pbd):
    before = {size: boxes(contact, *size) for size in [(333, 600), (777, 500)]}
    ported = res / "layout/ported.xml"
    result = pbd("layout", "port", contact, "-o", ported, "--any-hidden")
    assert "1 container removed, depth 2 to 1" in result.stderr
    xml = ported.read_text()
    for kept in ("<!-- Who it is. -->", "@dimen/gap", 'textSize="18sp"'):
        assert kept in xml
    assert not re.search("Left|Right|LinearLayout|Space", xml)
    for size, was in before.items():
        now = boxes(ported, *size)
        assert all(now[name] == was[name] for name in ("avatar", "name", "role"))
    assert check(Screen.open(ported)) == []
    link(res)


@pytest.mark.parametrize("hidden", ["avatar", "name", "role"])
def test_it_holds_with_any_view_hidden(contact, hidden):
    screen = Screen.open(contact)
    state = Config(hidden=frozenset([hidden]))
    was, now = screen.boxes(state), screen.edited(port(screen).document).boxes(state)
    for name in {"avatar", "name", "role"} - {hidden}:
        assert now[name] == pytest.approx(was[name], abs=1)


@pytest.mark.parametrize("tag", ["com.example.Dial", "androidx.appcompat.widget.Toolbar"])
def test_it_holds_for_any_size_of_a_view_that_is_not_known(res, tag):
    def screen(gravity):
        bar = row(view(tag, "dial", 0, "wrap", weight=1), block("b", 30, 30), gravity=gravity)
        return Screen.open(write(res, column(block("a", "match", 20), bar, block("c", 9, 9))))

    assert port(screen("center_vertical")).removed == 0
    original = screen("top")
    made = port(original)
    assert made.removed == 1
    for height in (10, 200):  # The same two files, with the size that the view turns out to have.
        was, now = (
            boxes(write(res, re.sub(f"<{tag}", f'<ImageView android:minHeight="{height}dp"', xml)))
            for xml in map(without_declarations, (original.document, made.document))
        )
        assert now["c"] == was["c"] == (0, 20 + max(30, height), 9, 29 + max(30, height))


def without_declarations(document):
    return re.sub(r'<\?.*\?>\n|\s+xmlns:\w+="[^"]*"', "", document.text)


@pytest.mark.parametrize(
    "xml",
    [
        column(block("a", 9, 9), block("b", 9, 9)),
        # One container could go, and the other would keep the file as deep.
        column(row(block("a", 9, 9)), row(block("b", 9, 9), background="#000")),
        # It would take a helper for each side of the padding.
        column(
            text("t", "Hi"),
            column(text("a", "A"), text("b", "B"), height="wrap", padding=8),
            text("c", "C"),
        ),
        # Every view would need anchors, for the sake of one level.
        column(*(block(f"b{n}", 9, 9) for n in range(12)), row(block("a", 9, 9))),
    ],
)
def test_a_file_that_would_gain_nothing_is_left_alone(res, xml):
    file = write(res, xml)
    assert port(Screen.open(file)).document.data == file.read_bytes()


@pytest.mark.parametrize(
    "attributes", [{"background": "#fff"}, {"onClick": "open"}, {"visibility": "gone"}]
)
def test_a_container_that_does_more_than_place_stays(res, contact, attributes):
    made = port(Screen.open(write(res, contact_row(**attributes))))
    assert made.stayed == {"LinearLayout_2": f"its {next(iter(attributes))} would be lost"}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("Cast.java", "((LinearLayout.LayoutParams) v.findViewById(R.id.role).getLayoutParams())"),
        ("Bound.kt", "val b = ContactBinding.inflate(i); b.role.updateLayoutParams { width = 0 }"),
        ("Parent.kt", "val b = ContactBinding.inflate(i); (b.role.parent as View).alpha = 0f"),
        ("Root.java", "LinearLayout root = (LinearLayout) inflate(R.layout.contact);"),
        ("Turn.kt", "ContactBinding.inflate(i).root.orientation = VERTICAL"),
        ("Walk.java", "((ViewGroup) inflate(R.layout.contact)).getChildAt(1)"),
        ("Finder.java", "while (!(p instanceof LinearLayout)) p = p.getParent();"),
        (
            "Views.kt",
            "fun View.weigh() { (layoutParams as LinearLayout.LayoutParams).weight = 1f }",
        ),
        ("Widget.java", "new RemoteViews(name, R.layout.contact)"),
        ("Id.kt", "fun add(binding: ContactBinding) = with(binding) { words.alpha = 0f }"),
        ("../../androidTest/Test.java", "onView(withId(R.id.words))"),
    ],
)
def test_a_container_that_the_code_may_rely_on_stays(res, contact, name, source):
    write(res, contact_row("words"), "contact")
    code(res, "Rows.java", INFLATES)
    code(res, "Other.java", "// (LinearLayout) R.layout.other\nLinearLayoutManager manager;")
    assert port(Screen.open(contact)).removed == 1
    code(res, name, source)
    made = port(Screen.open(contact))
    assert made.removed == 0
    assert name.rpartition("/")[2] in made.stayed["words"]


def test_the_code_of_other_modules_counts(res, contact, tmp_path):
    (tmp_path / "settings.gradle").touch()
    code(res, "Rows.java", INFLATES)
    code(tmp_path / "feature/src/free/res", "Tabs.kt", "find(R.id.role).layoutParams = mine")
    assert "Tabs.kt has `layoutParams`" in port(Screen.open(contact)).stayed["LinearLayout_2"]


def test_a_container_stays_if_its_code_cannot_be_found(res, contact):
    (res.parent / "AndroidManifest.xml").write_text("<manifest><application/></manifest>")
    assert "was not found" in port(Screen.open(contact)).stayed["LinearLayout_2"]
    code(res, "Rows.java", INFLATES)
    write(res, view("com.library.Drawer", None, 9, 9, app_header="@layout/contact"))
    assert "screen.xml hands" in port(Screen.open(contact)).stayed["LinearLayout_2"]


def test_it_holds_at_the_size_that_an_include_gives_it(res):
    inner = column(block("a", 40, 40), block("b", 40, 40), height="wrap")
    part = write(res, column(inner, height="wrap", gravity="bottom"), "part")
    whole = write(res, column(view("include", None, "match", 300, layout="@layout/part")))
    before = boxes(whole)["b"]
    part.write_bytes(port(Screen.open(part)).document.data)
    assert "LinearLayout" not in part.read_text()
    assert boxes(whole)["b"] == before == (0, 260, 40, 300)


def test_an_id_that_only_a_rule_declared(res):
    below = row(block("b", 9, 9), layout_below="@+id/a")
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


def test_ports_agree_with_the_frameworks_boxes_and_invent_no_length(data, res):
    (res / "layout").mkdir(parents=True)
    for case in (each for each in golden.cases(data, "legacy-golden") if each["depth"] == 2):
        if (made := port(screen := golden.anonymous(case))).removed:
            assert max(golden.errors(case, screen.edited(made.document))) <= 1
            new, old = ({*re.findall(r"-?[\d.]+dp", t)} for t in (made.document.text, case["xml"]))
            assert new <= old | {"0dp"}
            (res / f"layout/l{case['id']}.xml").write_bytes(made.document.data)
    assert len(list(res.glob("layout/*"))) >= 3
    link(res)
