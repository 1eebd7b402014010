import codecs
import json
from pathlib import Path

import pytest
from PIL import ImageFont

import layout
from layout import InputError
from layout.android.config import Config
from layout.android.read.fonts import Font
from layout.android.screen import Screen
from tests.conftest import unavailable
from tests.layout.android.apps import (
    CORNER,
    block,
    boxes,
    column,
    constraints,
    row,
    text,
    values,
    view,
    write,
)

ROBOTO = Path("/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF")


def test_dimens_styles_and_themes(res):
    values(
        res,
        '<dimen name="gap">@dimen/eight</dimen><dimen name="eight">8dp</dimen>'
        '<style name="App" parent="Theme.Material3.Light"><item name="side">40dp</item></style>'
        '<style name="Tile"><item name="android:layout_height">?attr/side</item>'
        '<item name="android:layout_width">10dp</item></style>'
        '<style name="Tile.Spaced"><item name="android:layout_margin">@dimen/gap</item></style>',
    )
    file = write(res, column(block("a", 50, None, style="@style/Tile.Spaced"), padding=2))
    assert boxes(file)["a"] == (10, 10, 60, 50)


def test_include_merge_and_data_binding(res):
    write(res, f"<merge>{block('m1', 10, 10)}{block('m2', 10, 20)}</merge>", "pair")
    write(res, f"<layout><data/>{block('own', 30, 30, marginTop=5)}</layout>", "tile")
    includes = [
        view("include", None, None, None, layout="@layout/pair"),
        view("include", "kept", None, None, layout="@layout/tile"),
        view("include", "resized", 40, 40, layout="@layout/tile"),
        block("bound", 10, "@{model.height, default=7dp}"),
    ]
    found = boxes(write(res, f"<layout><data/>{column(*includes)}</layout>"))
    assert [found[name][1::2] for name in ("m1", "m2", "kept", "resized", "bound")] == [
        (0, 10),
        (10, 30),
        (35, 65),
        (65, 105),
        (105, 112),
    ]


def test_an_orientation_that_an_integer_gives(res):
    values(res, '<integer name="way">1</integer>')
    file = write(res, row(block("a", 9, 9), block("b", 9, 9), orientation="@integer/way"))
    assert boxes(file)["b"] == (0, 9, 9, 18)


def test_start_mirrors_and_left_does_not(res):
    file = write(
        res,
        column(
            block("a", 10, 10, marginStart=8),
            block("b", 10, 10, marginLeft=8, layout_gravity="left"),
        ),
    )
    found = boxes(file, rtl=True)
    assert (found["a"][0], found["b"][0]) == (342, 8)


def test_scroll_views_and_gone_views(res):
    inside = column(
        block("a", 10, 900),
        block("b", 10, 50, visibility="gone"),
        block("c", 10, 10),
        height="wrap",
    )
    found = boxes(write(res, view("ScrollView", None, "match", "match", inside)))
    assert "b" not in found
    assert found["c"] == (0, 900, 10, 910)


def test_qualified_folders(res, pbd):
    values(res, '<dimen name="side">10dp</dimen>')
    values(res, '<dimen name="side">20dp</dimen>', "values-sw600dp")
    values(res, '<dimen name="side">99dp</dimen>', "values-night")
    file = write(res, column(block("a", "@dimen/side", 10)))
    write(res, column(block("a", "@dimen/side", 77)), folder="layout-land")
    devices = ["--device", "360x640", "--device", "tablet", "--device", "640x360"]
    lines = map(json.loads, pbd("layout", "solve", file, *devices, "--json").stdout.splitlines())
    assert list(lines) == [
        {"file": str(file), "device": [360, 640], "boxes": {"a": [0, 0, 10, 10]}},
        {"file": str(file), "device": [800, 1280], "boxes": {"a": [0, 0, 20, 10]}},
        {"file": str(file), "device": [640, 360], "boxes": {"a": [0, 0, 10, 77]}},
    ]


@pytest.mark.parametrize("weight", ["Regular", "Medium", "Bold"])
def test_text_is_as_wide_as_freetype_sets_roboto(weight):
    if not ROBOTO.is_dir():
        unavailable("fonts-roboto-unhinted is not installed")
    font = ImageFont.truetype(ROBOTO / f"Roboto-{weight}.ttf", 1600)
    for words in ("AVATAR Today", "Größe wählen", "Привет, world 1234"):
        assert Font(16, weight).width(words) == pytest.approx(font.getlength(words) / 100, abs=0.6)


def test_text_wraps_and_scales(res):
    values(res, '<string name="hi">Don\\\'t   <b>panic</b></string>')
    file = write(
        res,
        column(text("a", "@string/hi"), text("b", "Don't panic"), text("c", "one two three", 40)),
    )
    found = boxes(file)
    assert found["a"][2] == found["b"][2]
    assert found["a"][3] == 19  # What Android gives one line of 14sp.
    assert found["c"][3] - found["c"][1] == 19 + 2 * 16
    assert boxes(file, font_scale=1.3)["a"][2] == pytest.approx(1.3 * found["a"][2], abs=2)


def test_what_cannot_be_known_is_said(res, pbd):
    file = write(
        res, row(view("com.example.Chart", "chart", "wrap", "wrap", marginTop="@dimen/gone"))
    )
    result = pbd("layout", "solve", file, "--device", "phone")
    assert result.exit_code == 0
    assert f"{file}:13: warning: @dimen/gone is not defined" in result.stderr
    assert "assumed for chart: its contents are taken to be 48dp square" in result.stderr


@pytest.mark.parametrize(
    "saved",
    [
        lambda xml: codecs.BOM_UTF8 + xml.encode(),
        lambda xml: xml.replace("\n", "\r\n").encode(),
        lambda xml: xml.replace("utf-8", "utf-16").encode("utf-16"),
        lambda xml: xml.replace("android:", "a:").replace("xmlns:android", "xmlns:a").encode(),
        lambda xml: xml.replace('"', "'").replace("dp", "dip").encode(),
    ],
)
def test_files_as_people_save_them(res, saved):
    file = write(res, column(text("a", "Größe", marginTop=8)))
    clean = boxes(file)
    file.write_bytes(saved(file.read_text("utf-8")))
    assert boxes(file) == clean


def test_bad_files_are_named_with_their_lines_and_the_rest_are_done(res, pbd):
    good = write(res, column(block("a", 10, 10)), "good")
    write(res, "<LinearLayout>\n<View>\n</LinearLayout>", "broken")
    write(res, column(view("include", None, None, None, layout="@layout/loop")), "loop")
    write(res, column(block("a", "12", 10)), "unitless")
    result = pbd("layout", "solve", res, res / "absent.xml", "--device", "phone", "--json")
    assert result.exit_code == 2
    assert [json.loads(line)["file"] for line in result.stdout.splitlines()] == [str(good)]
    for words in (
        "broken.xml:7: it is not well-formed XML",
        "loop.xml:10: the includes form a cycle, loop.xml -> loop.xml",
        "unitless.xml:10: layout_width is '12'",
        "absent.xml: No such file",
    ):
        assert words in result.stderr


def test_includes_that_multiply_are_refused(res):
    write(res, f"<merge>{block('a', 1, 1)}</merge>", "l0")
    for level in range(1, 12):
        write(
            res,
            f"""<merge>{f'<include layout="@layout/l{level - 1}"/>' * 9}</merge>""",
            f"l{level}",
        )
    with pytest.raises(InputError, match="more than 5,000 views"):
        Screen.open(res / "layout/l11.xml").show(Config())


def test_a_layout_is_a_design_too(res):
    design = layout.load(write(res, column(text("title", "Hello", marginTop=8))))
    assert [(v.id, v.kind, v.text, v.box[1]) for v in design.views] == [
        ("title", "text", "Hello", 8)
    ]


def test_includes_that_multiply_are_refused_even_if_they_hold_no_view(res):
    write(res, "<merge></merge>", "l0")
    for level in range(1, 40):
        write(
            res,
            f"""<merge>{f'<include layout="@layout/l{level - 1}"/>' * 2}</merge>""",
            f"l{level}",
        )
    with pytest.raises(InputError, match="more than 5,000 views"):
        Screen.open(res / "layout/l39.xml").show(Config())


@pytest.mark.parametrize("uses", [{"style": "@style/A"}, {"marginTop": "@dimen/a"}])
def test_a_cycle_of_resources_is_named(res, uses):
    values(
        res,
        '<style name="A" parent="B"/><style name="B" parent="A"/>'
        '<dimen name="a">@dimen/b</dimen><dimen name="b">@dimen/a</dimen>',
    )
    with pytest.raises(InputError, match=r"screen.xml:\d+: its resources form a cycle, .* -> "):
        boxes(write(res, column(block("a", 9, 9, **uses))))


def test_a_style_inherits_through_any_number_of_parents(res):
    chain = "".join(f'<style name="S{n}" parent="S{n + 1}"/>' for n in range(30))
    values(res, chain + '<style name="S30"><item name="android:layout_margin">7dp</item></style>')
    assert boxes(write(res, column(block("a", 9, 9, style="@style/S0"))))["a"] == (7, 7, 16, 16)


def test_no_design_is_made_with_its_values_unread(res):
    values(res, '<dimen name="gap">8dp')
    with pytest.raises(InputError, match=r"values.*not well-formed"):
        layout.load(write(res, column(block("a", 9, 9, marginTop="@dimen/gap"))))


@pytest.mark.parametrize(
    ("best", "other"),
    [
        ("sw320dp", "w800dp"),
        ("h900dp", "w700dp"),
        ("w400dp-h400dp", "w700dp"),
        ("w480dp", "xlarge"),
        ("large", "port"),
    ],
)
def test_folders_rank_as_in_android(res, best, other):
    values(res, '<dimen name="side">1dp</dimen>', f"values-{best}")
    values(res, '<dimen name="side">2dp</dimen>', f"values-{other}")
    assert boxes(write(res, column(block("a", "@dimen/side", 9))), 800, 1280)["a"][2] == 1


def test_the_columns_of_a_table_line_up(res):
    def cell(name, width, **attributes):
        return view("ImageView", name, None, None, minWidth=width, minHeight=10, **attributes)

    rows = [
        [cell("a", 50), cell("b", 20), cell("c", 30)],
        [cell("d", 80, marginEnd=5), cell("e", 10, layout_column="2", layout_gravity="right")],
        [cell("f", 10, layout_span="2")],
    ]
    rows = (view("TableRow", None, None, None, *cells) for cells in rows)
    found = boxes(
        write(
            res,
            view(
                "TableLayout",
                None,
                "match",
                "wrap",
                *rows,
                stretchColumns="1",
                orientation="horizontal",
            ),
        )
    )
    spans = [(0, 85), (85, 330), (330, 360), (0, 80), (350, 360), (0, 330)]
    assert [found[name][::2] for name in "abcdef"] == spans


def test_what_constraint_layout_2_1_added(res):
    start = {"Start_toStartOf": "parent"}
    sized = block("a", 9, 40, Width="match_constraint", End_toEndOf="parent", **CORNER)
    hung = text("b", "Hi", Baseline_toBottomOf="a", app_layout_marginBaseline=20, **start)
    guide = view(
        "Guideline", "g", 0, 0, orientation="vertical", Guide_begin=30, app_guidelineUseRtl="false"
    )
    found = boxes(write(res, constraints(sized, hung, guide)), rtl=True)
    # The baseline of 14sp is 15 px below the top.
    assert (found["a"], found["b"][1], found["g"][0]) == ((0, 0, 360, 40), 45, 30)


@pytest.mark.parametrize(("constrained", "left"), [("true", 40), ("false", 0)])
def test_a_constrained_match_parent_keeps_to_its_anchors(res, constrained, left):
    sides = {"Start_toEndOf": "icon", "End_toEndOf": "parent", "Top_toTopOf": "parent"}
    rest = block("rest", "match_parent", 9, app_layout_constrainedWidth=constrained, **sides)
    found = boxes(write(res, constraints(block("icon", 40, 40, **CORNER), rest)))
    assert found["rest"] == (left, 0, 360, 9)


def test_a_scroll_view_ignores_its_orientation(res):
    strip = view("LinearLayout", "strip", "wrap_content", 9, block("a", 500, 9))
    xml = view("HorizontalScrollView", None, "match_parent", 9, strip, orientation="vertical")
    assert boxes(write(res, xml))["strip"] == (0, 0, 500, 9)


@pytest.mark.parametrize(
    ("xml", "words"),
    [
        (constraints(view("Flow", "f", 0, 0, **CORNER)), "Flow is taken to move no view"),
        (view("GridLayout", None, 99, 99, block("a", 9, 9)), "GridLayout is taken to measure like"),
        (
            constraints(block("a", 9, 9, app_layout_wrapBehaviorInParent="skipped")),
            "layout_wrapBehaviorInParent is taken to",
        ),
    ],
)
def test_what_is_not_solved_is_said(res, pbd, xml, words):
    assert words in pbd("layout", "solve", write(res, xml), "--device", "phone").stderr
