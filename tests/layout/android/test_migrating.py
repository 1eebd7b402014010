import re

import pytest

from benchmarks import kotlin, migration
from tests.conftest import unavailable
from tests.layout.android.apps import (
    block,
    code,
    column,
    constraints,
    row,
    text,
    values,
    view,
    write,
)

MATERIAL = "com.google.android.material"
LIST = "androidx.recyclerview.widget.RecyclerView"
ODD = "$name ${1 + 1} /* &quot;); //"
VALUES = """<string name="title">Sign in</string><string name="pw">Password</string>
<dimen name="pad">16dp</dimen><dimen name="pull">-4dp</dimen><color name="ink">#123456</color>
<style name="Note" parent=""><item name="android:textSize">18sp</item>
<item name="android:textColor">@color/ink</item><item name="android:maxLines">2</item></style>"""


def login():
    secret = view(
        f"{MATERIAL}.textfield.TextInputEditText",
        "password",
        "match",
        "wrap",
        inputType="textPassword",
        tools_text="hunter2",
    )
    return column(
        text("title", "@string/title", "match", maxLines=1, ellipsize="end"),
        view(
            f"{MATERIAL}.textfield.TextInputLayout",
            "box",
            "match",
            "wrap",
            secret,
            hint="@string/pw",
        ),
        text("error", "Wrong password", visibility="gone", tools_visibility="visible"),
        view("TextView", "name", "wrap", "wrap", tools_text="Ada", style="@style/Note"),
        view("CheckBox", "keep", "wrap", "wrap", text="Remember me", checked="true"),
        view(LIST, "people", "match", 0, weight=1, tools_listitem="@layout/item_person"),
        view("Button", "go", "match", "wrap", text="@string/title"),
        padding="@dimen/pad",
    )


def person():
    return row(
        view(
            "ImageView",
            "photo",
            40,
            40,
            contentDescription="@string/title",
            marginTop="@dimen/pull",
        ),
        view("TextView", "name", 0, "wrap", weight=1, tools_text="Grace"),
        view("ImageButton", "remove", "wrap", "wrap", src="@drawable/cross"),
    )


def between(axis, start="parent", end="parent"):
    first, last = (("Start", "End"), ("Top", "Bottom"))[axis]
    return {
        f"{first}_to{first if start == 'parent' else last}Of": start,
        f"{last}_to{last if end == 'parent' else first}Of": end,
    }


def anchors():
    top, start = {"Top_toTopOf": "parent"}, {"Start_toStartOf": "parent"}
    helper = "androidx.constraintlayout.widget"
    return constraints(
        view(f"{helper}.Guideline", "half", 0, 0, orientation="vertical", Guide_percent="0.4"),
        block("cover", 0, 0, DimensionRatio="H,16:9", **top, **between(0)),
        block(
            "a",
            50,
            20,
            Top_toBottomOf="cover",
            marginEnd=8,
            Horizontal_chainStyle="packed",
            **between(0, end="b"),
        ),
        block("b", 70, 30, Top_toBottomOf="cover", **between(0, start="a")),
        view(
            f"{helper}.Barrier",
            "under",
            0,
            0,
            app_barrierDirection="bottom",
            app_constraint_referenced_ids="a,b",
        ),
        text("hidden", "Not yet", visibility="gone", Top_toBottomOf="under", marginTop=30, **start),
        text("top", "Large", textSize="30sp", Top_toBottomOf="hidden", marginTop=12, **start),
        text("parent_", ODD, Baseline_toBaselineOf="top", Start_toStartOf="half"),
        block("biased", 20, 20, Vertical_bias="0.8", Width_percent="0.5", **between(1), **start),
    )


def older():
    tied = view(
        "RelativeLayout",
        None,
        "match",
        120,
        block("icon", 24, 24, alignParentEnd="true", margin=8),
        text("label", "A label that is long enough to wrap on a phone, at least", toStartOf="icon"),
        block("rule", "match", 1, below="label", marginTop=4),
        block("dot", 8, 8, centerInParent="true"),
    )
    shared = row(text("yes", "Yes", weight=1), text("no", "No, thank you", weight=2))
    lined = row(text("big", "12", textSize="32sp"), text("unit", "km"), block("bar", 2, "match"))
    layers = view(
        "FrameLayout",
        None,
        "match",
        90,
        block("badge", 10, 10, layout_gravity="center", marginTop=10),
    )
    inner = view("ScrollView", "inner", "match", "wrap", view(LIST, "rows", "match", "wrap"))
    included = view("include", "first", None, None, layout="@layout/item_person")
    chart = view("org.example.Chart", "chart", "match", 100, app_lineWidth="2dp")
    field = view("EditText", "pin", "match", "wrap", inputType="numberPassword", text="1234")
    return view(
        "ScrollView",
        None,
        "match",
        "match",
        column(tied, shared, lined, layers, inner, included, chart, field, height="wrap"),
    )


def material():
    icon = "@style/Widget.Material3.Button.IconButton"
    chips = (view(f"{MATERIAL}.chip.Chip", f"chip{n}", 100, "wrap", text="Tag") for n in range(5))
    centred = view(
        "RelativeLayout",
        None,
        "match",
        120,
        block("logo", 40, 40, centerInParent="true", marginBottom=10),
        text("slogan", "Notes", below="logo", alignStart="logo"),
    )
    card = view(
        "androidx.cardview.widget.CardView",
        "card",
        "wrap",
        "wrap",
        block("dot", 10, 10, layout_gravity="center"),
        minHeight=48,
    )
    return column(
        view(f"{MATERIAL}.chip.ChipGroup", "tags", "match", "wrap", *chips),
        row(
            text("label", "Name", 0, weight=1, layout_gravity="center_vertical"),
            view("Button", "edit", "wrap", "wrap", style=icon, app_icon="@drawable/pen"),
            view(f"{MATERIAL}.materialswitch.MaterialSwitch", "on", "wrap", "wrap"),
        ),
        view(f"{MATERIAL}.slider.Slider", "volume", "match", "wrap"),
        row(block("wide", "match", 8, weight=1), block("narrow", "match", 8, weight=3)),
        row(block("speck", 0, 8, weight="0.00001"), block("rest", 0, 8, weight=1)),
        view(
            "HorizontalScrollView",
            "tabs",
            "match",
            "wrap",
            row(text("first", "One", weight=1), text("second", "Second", weight=1), width="wrap"),
            fillViewport="true",
        ),
        row(text("near", "A"), block("spring", 0, 1, weight=1), text("far", "B"), width="wrap"),
        row(view("ImageView", "art", 0, "match", weight=1, adjustViewBounds="true"), width=40),
        centred,
        card,
        view("Button", "copy", "wrap", "wrap", text="Copy", drawableStart="@drawable/pen"),
        column(block("code", "match", 30, weight=1), height="wrap"),
        view(LIST, "choices", "match", "match", tools_listitem="@layout/item_choice"),
    )


def choice():
    tags = column(
        text("title", "Title"),
        view(LIST, "tags", "match", "wrap"),
        width=0,
        height="wrap",
        weight=1,
    )
    flat = view("Button", "flat", "wrap", "wrap", text="Go", background="@null", insetTop=9)
    more = constraints(
        view("ScrollView", "more", 20, 0, text("long", "Text"), **between(1)), height="wrap"
    )
    return row(tags, view("CheckBox", "chosen", "wrap", "wrap"), flat, more, width="wrap")


def app(res):
    values(res, VALUES)
    made = {"fragment_login": login, "item_person": person, "anchors": anchors, "older": older}
    made |= {"material": material, "item_choice": choice}
    return {name: write(res, each(), name) for name, each in made.items()}


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    if not (compiler := kotlin.kotlinc()):
        unavailable("kotlinc is not installed")
    folder = tmp_path_factory.mktemp("migrated")
    app(folder / "res")
    found = migration.migrate([folder / "res"], folder / "out", compiler)
    return {each.file.stem: each for each in found}


def test_every_layout_compiles_and_runs(migrated):
    assert [each.failure for each in migrated.values()] == [""] * 6


@pytest.mark.parametrize("name", ["item_person", "anchors", "older", "material"])
def test_views_are_where_the_xml_has_them(migrated, name):
    errors = migrated[name].errors
    assert ([each for each in errors if each[2] > 2], len(errors) > 15) == ([], True)


def test_the_preview_shows_samples_and_ticks_but_no_password(migrated):
    rows = ["Grace"] * 3
    assert migrated["fragment_login"].said == [
        *(
            "Sign in",
            "Password",
            "•" * 7,
            "Wrong password",
            "Ada",
            "[x]",
            "Remember me",
            *rows,
            "SIGN IN",
        )
    ]
    assert "•" * 4 in migrated["older"].said
    assert '$name ${1 + 1} /* "); //' in migrated["anchors"].said


def test_what_changes_at_run_time_is_a_parameter(pbd, res, tmp_path):
    assert (
        pbd("layout", "synth", app(res)["fragment_login"], "-o", tmp_path / "Login.kt").exit_code
        == 0
    )
    screen, preview = (tmp_path / "Login.kt").read_text().split("@Preview")
    declared = re.search(r"fun LoginScreen\((.*?)\) \{", screen, re.DOTALL)[1]
    assert [line.strip(" ,") for line in declared.strip().splitlines()] == [
        "password: String",
        "onPasswordChange: (String) -> Unit",
        "name: String",
        "onKeepChange: (Boolean) -> Unit",
        "peopleItems: List<ItemPersonData>",
        "onItemRemoveClick: (ItemPersonData) -> Unit",
        "onGoClick: () -> Unit",
        "modifier: Modifier = Modifier",
        "isErrorVisible: Boolean = false",
        "isKeepChecked: Boolean = true",
    ]
    for kept in (
        "R.string.title",
        "R.dimen.pad",
        "R.color.ink",
        "noteTextStyle",
        "TextOverflow.Ellipsis",
        "LazyColumn",
        "Scaffold",
    ):
        assert kept in screen
    for sample in ("hunter2", "Ada", "Grace"):
        assert (sample in screen, sample in preview) == (False, True)


def test_the_code_says_what_else_changes(pbd, res, tmp_path):
    file = write(res, row(text("total", "0"), text("hint", "Tap"), text("fixed", "Sum")), "bar")
    code(
        res,
        "Bar.kt",
        "R.layout.bar; total.text = sum; hint.isVisible = false; hint.setOnClickListener {}",
    )
    pbd("layout", "synth", file, "-o", tmp_path / "Bar.kt")
    written = (tmp_path / "Bar.kt").read_text()
    assert re.findall(r"(\w+): ", written.split("fun Bar")[1].split(") {")[0]) == [
        *("onHintClick", "modifier", "isHintVisible", "total")
    ]


def test_what_is_lost_is_listed_and_marked(pbd, res, tmp_path):
    file = write(res, column(text("link", "a.org", autoLink="web")))
    write(res, column(text("link", "a.org")), folder="layout-land")
    ran = pbd("layout", "synth", file, "-o", tmp_path / "Link.kt")
    assert re.search(r'Not converted: screen.xml:\d+: link: autoLink="web"', ran.stderr)
    assert "layout-land/screen.xml" in ran.stderr
    assert '// TODO: not converted: autoLink="web"' in (tmp_path / "Link.kt").read_text()


def test_a_res_folder_converts_in_one_command_and_again(pbd, res):
    app(res)
    (res / "layout/broken.xml").write_text("<LinearLayout")
    (res.parents[2] / "build.gradle").write_text("android { namespace 'org.example' }")
    out = res.parent / "java/org/example/ui"
    for _ in range(2):
        ran = pbd("layout", "synth", res, "--to", "compose", "-o", out)
        assert (ran.exit_code, ran.stderr.count("broken.xml:1")) == (2, 1)
        assert sorted(file.stem for file in out.iterdir()) == [
            *("Anchors", "ItemChoice", "ItemPerson", "LayoutStyles", "LoginScreen"),
            *("Material", "Older"),
        ]
    older = (out / "Older.kt").read_text()
    for used in (
        "import org.example.R\n",
        "import org.example.Chart\n",
        "AndroidView(",
        "ItemPerson(",
    ):
        assert used in older
    assert 'app:lineWidth="2dp"' in (res / "layout/older_chart_view.xml").read_text()


def test_an_edited_file_is_not_replaced(pbd, res, tmp_path):
    app(res)
    command = "layout", "synth", res, "--to", "compose", "-o", tmp_path / "ui"
    pbd(*command)
    (tmp_path / "ui/Older.kt").write_text("// mine")
    assert "it was edited" in pbd(*command).stderr
    assert (tmp_path / "ui/Older.kt").read_text() == "// mine"


def converted(pbd, res, xml):
    pbd("layout", "synth", write(res, xml), "-o", res.parent / "Made.kt")
    return (res.parent / "Made.kt").read_text()


def test_a_view_that_the_app_fades_in_has_its_alpha_as_a_parameter(pbd, res):
    written = converted(pbd, res, column(text("done", "Saved", alpha="0")))
    for kept in ("doneAlpha: Float = 0f", ".alpha(doneAlpha)", "doneAlpha = 1f"):
        assert kept in written


def test_a_long_id_keeps_the_word_that_says_what_its_parameter_is(pbd, res):
    hidden = text("week_view_days_count_divider", "-", visibility="gone")
    assert "isViewDaysCountDividerVisible: Boolean" in converted(pbd, res, column(hidden))


def test_a_share_that_differs_on_tablets_is_listed(pbd, res):
    for folder, share in (("values", 1), ("values-sw600dp", 0.5)):
        values(res, f'<item name="part" type="dimen" format="float">{share}</item>', folder)
    body = block("body", 0, 20, Width_percent="@dimen/part", **between(0))
    lost = "on a tablet, its layout_constraintWidth_percent is 0.5"
    assert lost in converted(pbd, res, constraints(body))


def test_a_large_container_is_a_composable_with_only_its_own_state(pbd, res):
    def part(name):
        fields = (view("TextView", f"{name}{n}", "wrap", "wrap") for n in range(10))
        return column(*fields, name=name, height="wrap")

    written = converted(pbd, res, column(part("home"), part("work"), part("other")))
    declared = re.search(r"private fun MadeWorkSection\((.*?)\) \{", written, re.DOTALL)[1]
    assert re.findall(r"(\w+): ", declared) == [*(f"work{n}" for n in range(10)), "modifier"]


def test_anchors_that_make_a_column_need_no_constraint_layout(pbd, res):
    first = text("a", "A", Top_toTopOf="parent", **between(0))
    second = text("b", "B", Top_toBottomOf="a")
    written = converted(pbd, res, constraints(first, second, height="wrap"))
    assert ("Column(" in written, "Constraint" in written) == (True, False)


@pytest.mark.parametrize(
    ("xml", "lost"),
    [
        (constraints(text("a", "A", Baseline_toTopOf="parent")), "Baseline_toTopOf"),
        (
            constraints(
                text("a", "A"), text("b", "B", Baseline_toBaselineOf="a", marginBaseline=4)
            ),
            "marginBaseline",
        ),
        (row(text("a", "A", 0, weight=1), text("b", "Long", 0, weight=1), width="wrap"), "weights"),
    ],
)
def test_a_place_that_compose_cannot_give_is_listed(pbd, res, xml, lost):
    assert re.search(f"not converted: .*{lost}", converted(pbd, res, xml))
