"""What `check` makes of how an app uses a layout, and of what it puts in it."""

import pytest

from layout.android.check import check
from layout.android.screen import Screen
from tests.layout.android.apps import (
    CORNER,
    block,
    boxes,
    code,
    column,
    constraints,
    row,
    text,
    values,
    view,
    write,
)

FAR_CORNER = {"End_toEndOf": "parent", "Top_toTopOf": "parent"}
TALL = [text(f"t{n}", "Line", height=60) for n in range(8)]


def found(res, xml, name="screen"):
    return [(f.rule, f.view, *f.settings) for f in check(Screen.open(write(res, xml, name)))]


@pytest.mark.parametrize(
    ("source", "words", "is_cut"),
    [
        ("MainActivity.java", "setContentView(R.layout.post);", True),
        ("MainActivity.java", "setContentView(R.layout.main); inflate(R.layout.post);", False),
        ("PostFragment.kt", "PostBinding.inflate(inflater)", True),
        ("PostAdapter.kt", "PostBinding.inflate(inflater, parent, false)", False),
        ("Clock.java", "new RemoteViews(name, R.layout.post)", False),
        ("PostDialog.kt", "builder.setView(R.layout.post)", True),
        ("PostDialog.kt", "dialog.customView(R.layout.post, scrollable = true)", False),
    ],
)
def test_the_code_shows_whether_the_screen_limits_its_height(res, source, words, is_cut):
    code(res, source, words)
    assert bool(found(res, column(*TALL), "post")) == is_cut


def test_a_row_that_wraps_its_content_may_be_taller_than_the_screen(res):
    below = {"Start_toStartOf": "parent", "Top_toBottomOf": "photo", "Bottom_toBottomOf": "parent"}
    photo = block("photo", "match", 600, Top_toTopOf="parent")
    reply = view("Button", "reply", 96, 48, text="Reply", **below)
    assert not found(res, constraints(photo, reply, height="wrap"), "item_post")


def test_a_part_may_be_of_any_height(res):
    assert not found(res, column(block("a", 9, 50_000), text("b", "End"), height="wrap"))


def test_what_a_list_or_an_include_shows_may_scroll(res):
    assert found(res, column(*TALL), "post")
    write(res, view("ListView", None, "match", "match", tools_listitem="@layout/post"))
    assert not found(res, column(*TALL), "post")
    write(
        res,
        view("ScrollView", None, 99, 99, view("include", None, None, None, layout="@layout/post")),
    )
    assert not found(res, column(*TALL), "post")


def test_a_header_that_collapses_may_be_taller_than_the_screen(res):
    def page(**flags):
        bar = view("AppBarLayout", None, "match", "wrap", column(*TALL, height="wrap", **flags))
        return view("CoordinatorLayout", None, "match", "match", bar)

    assert found(res, page())
    assert not found(res, page(app_layout_scrollFlags="scroll|exitUntilCollapsed"))


def test_a_dialog_is_narrower_than_the_screen(res):
    xml = column(block("a", 310, 40), height="wrap")
    assert found(res, xml, "dialog_ask") == [("off-screen", "a", "in a dialog")]
    assert not found(res, xml, "sheet_ask")


def test_a_layout_that_the_code_chooses_for_tablets(res):
    xml = row(block("list", 450, 40), block("details", 0, 40, weight=1))
    assert found(res, xml)
    assert not found(res, xml, "activity_two_pane")


def test_an_activity_that_stays_upright(res):
    code(res, "MainActivity.kt", "setContentView(R.layout.screen)")
    (res.parent / "AndroidManifest.xml").write_text(
        '<manifest xmlns:a="http://schemas.android.com/apk/res/android"><application>'
        '<activity a:name=".MainActivity" a:screenOrientation="portrait"/></application></manifest>'
    )
    assert not found(res, column(*TALL))


def test_a_fragment_of_an_activity_that_is_always_in_landscape(res):
    code(res, "DialsFragment.kt", "inflate(R.layout.screen)")
    code(res, "ScopeActivity.kt", "show(DialsFragment())")
    assert found(res, column(block("a", 500, 40)))
    (res.parent / "AndroidManifest.xml").write_text(
        '<manifest xmlns:a="http://schemas.android.com/apk/res/android"><application><activity '
        'a:name=".ScopeActivity" a:screenOrientation="userLandscape"/></application></manifest>'
    )
    assert not found(res, column(block("a", 500, 40)))


@pytest.mark.parametrize(("says", "mirrors"), [("", False), ('a:supportsRtl="true"', True)])
def test_an_app_mirrors_only_if_it_says_so(res, says, mirrors):
    xml = column(text("a", "Hello", layout_gravity="left"))
    write(res, xml)
    (res.parent / "AndroidManifest.xml").write_text(
        f'<manifest xmlns:a="http://schemas.android.com/apk/res/android"><application {says}>'
        "<activity><intent-filter><category/></intent-filter></activity></application></manifest>"
    )
    assert bool(found(res, xml)) == mirrors


def test_a_layout_that_nothing_uses_is_checked_only_by_name(res, pbd, tmp_path):
    (tmp_path / "settings.gradle.kts").touch()
    code(res, "MainActivity.kt", "setContentView(R.layout.main)")
    file = write(res, column(block("a", 400, 40)))
    result = pbd("layout", "check", tmp_path)
    assert (result.exit_code, "Left out 1 layout that nothing uses" in result.stderr) == (0, True)
    assert pbd("layout", "check", file).exit_code == 1


@pytest.mark.parametrize(
    ("name", "attributes", "source", "is_long"),
    [
        ("display_name", {"tools_text": "Ada King"}, "", True),
        ("line", {"ellipsize": "end"}, "", True),
        ("title", {"text": "Title"}, "binding.title.text = post.title", True),
        ("title", {"text": "Title"}, "", False),
        ("title", {}, "binding.title.setText(R.string.title)", False),
        ("reply_count", {"ellipsize": "end"}, "", False),
        ("author", {"tools_text": "12:30"}, "", False),
    ],
)
def test_text_that_comes_at_run_time_is_made_long(res, name, attributes, source, is_long):
    code(res, "Adapter.kt", f"ScreenBinding.inflate(inflater)\n{source}")
    words = view("TextView", name, "wrap", "wrap", **attributes, **CORNER)
    xml = constraints(words, block("accept", 48, 48, **FAR_CORNER), height="wrap")
    assert found(res, xml) == [("overlap", name, f"a long text in {name}")] * is_long


def test_the_apps_own_translations(res):
    xml = column(text("a", "@string/save", 200, maxLines=1))
    values(res, '<string name="save">Save</string>')
    values(res, '<string name="save">Sauver</string>', "values-fr")
    values(res, '<string name="save">The label of the button that saves it</string>', "values-qq")
    values(res, '<string name="save">tr1234567:0 tr1234567:0 tr1234567:0</string>', "values-lol")
    assert not found(res, xml)
    values(res, '<string name="save">Alle Änderungen dauerhaft speichern</string>', "values-de")
    assert found(res, xml) == [("clipped-text", "a", "the strings of values-de")]


def test_a_list_that_wraps_its_rows_may_have_many(res):
    def page(height, **anchors):
        below = {"Start_toStartOf": "parent", "Top_toBottomOf": "bar", **anchors}
        return constraints(
            block("bar", 99, 56, **CORNER), view("ListView", "a", 99, height, **below)
        )

    assert found(res, page("wrap")) == [("off-screen", "a", "many rows in a")]
    assert not found(res, page(0, Bottom_toBottomOf="parent"))


def test_a_strip_at_the_top_needs_no_anchor(res):
    assert not found(res, constraints(block("shadow", "match", 40), text("a", "Hi", **CORNER)))
    assert found(res, constraints(block("shadow", "match", 40, marginTop=8)))


def test_a_container_that_wraps_its_children_into_lines(res):
    tags = [block(f"b{n}", 120, 40) for n in range(3)]
    assert found(res, view("com.example.FancyLinearLayout", None, "match", "wrap", *tags))
    assert not found(res, view("com.example.AutoLinearLayout", None, "match", "wrap", *tags))


@pytest.mark.parametrize("tag", ["ScrollView", "TableLayout"])
def test_views_that_their_container_leaves_out(res, tag):
    rows = [view("TableRow", None, None, None, text(f"t{n}", "Hi")) for n in range(2)]
    assert not found(res, view(tag, None, "match", "match", *rows, collapseColumns="0"))


def test_what_the_code_sizes_or_constrains_is_not_judged(res):
    xml = constraints(block("photo", 400, 40, **CORNER), block("loose", 9, 9))
    assert len(found(res, xml)) == 2
    code(res, "Row.kt", "ScreenBinding.photo.updateLayoutParams {}; ConstraintSet().applyTo(root)")
    assert not found(res, xml)


def test_a_rule_that_names_no_sibling_counts_if_that_shows(res):
    def page(*children):
        return view("RelativeLayout", None, "match", "match", *children)

    assert not found(res, page(text("a", "Hi", below="removed")))
    stray = [text(name, "Hi", below="titel") for name in "ab"]
    assert found(res, page(text("title", "Title"), *stray)) == [("unknown-anchor", "a")]


def test_a_word_that_is_broken_in_two(res):
    xml = row(block("b", 270, 40), text("a", "Unsubscribe"))
    assert found(res, xml) == [("squeezed", "a")]


def test_the_largest_font_scale(res):
    xml = column(text("a", "Post", "match", 30, textSize="16sp"))
    assert found(res, xml) == [("clipped-text", "a", "text 100% larger")]
    # Android 14 makes 26 dp of 14 sp, and only 38 dp of 30 sp.
    file = write(res, column(block("a", "14sp", "30sp")))
    assert boxes(file, font_scale=2)["a"] == (0, 0, 26, 38)


def test_a_view_that_is_gone_at_first_is_checked_too(res):
    xml = column(column(block("a", 340, 40), name="content", visibility="gone"))
    assert found(res, xml) == [("protrusion", "a", "content shown")]


def test_a_panel_that_appears_may_take_the_place_of_others(res):
    form = column(block("a", 200, 40), name="form", weight=1, visibility="gone")
    assert not found(res, row(text("loading", "Loading", "match", weight=1), form))


def test_an_indent_that_does_not_mirror_counts_if_it_shows(res):
    assert not found(res, column(text("a", "Hello", marginLeft=8), padding=16))
    assert found(res, row(block("icon", 9, 9), text("a", "Hello", marginLeft=8), padding=16))


def test_views_that_the_code_swaps_need_no_room_together(res):
    xml = row(block("wait", 200, 40), block("done", 150, 40))
    assert found(res, xml)
    code(res, "Row.java", "R.layout.screen; w = find(R.id.wait); w.setVisibility(GONE);")
    assert not found(res, xml)


def test_one_finding_for_each_cause(res):
    rows = [row(text(f"t{n}", "Typing"), height=20) for n in range(3)]
    sided = [block(f"b{n}", 9, 9, marginLeft=16, layout_gravity="left") for n in range(2)]
    clipped, unmirrored = check(Screen.open(write(res, column(*rows, *sided))))
    assert clipped.message.endswith("the same cause affects t1, t2")
    assert (unmirrored.rule, unmirrored.message[-10:]) == ("not-mirrored", "affects b1")


def test_a_style_is_one_cause_in_all_files(res, pbd):
    values(res, '<style name="Icon"><item name="android:layout_marginRight">16dp</item></style>')
    for name in ("first", "second"):
        write(res, row(block("a", 9, 9, style="@style/Icon"), block("b", 9, 9)), name)
    assert pbd("layout", "check", res).stdout.count("[not-mirrored]") == 1


@pytest.mark.parametrize(
    ("children", "mirrors"),
    [
        ([view("ImageView", "leaf", 40, 40, layout_gravity="right")], False),
        ([view("ImageButton", "close", 40, 40, layout_gravity="right")], True),
        ([view("ImageView", "a", 40, 40, layout_gravity="right", contentDescription="Mail")], True),
        (
            [
                view("ImageButton", "previous", 40, 40, layout_gravity="left"),
                view("ImageButton", "play_pause", 40, 40, layout_gravity="center"),
                view("ImageButton", "next", 40, 40, layout_gravity="right"),
            ],
            False,
        ),
    ],
)
def test_media_controls_and_decorations_need_not_mirror(res, children, mirrors):
    assert bool(found(res, view("FrameLayout", None, "match", "match", *children))) == mirrors


def test_library_resources_are_no_findings(res, tmp_path):
    assert not found(res, column(block("a", 9, "@dimen/abc_action_bar_default_height_material")))
    assert found(res, column(block("a", 9, "@dimen/picker_height")))
    (tmp_path / "settings.gradle").touch()
    assert not found(res, column(block("a", 9, "@dimen/picker_height")))
