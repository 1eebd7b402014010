import re
from dataclasses import replace

import pytest

import layout
from benchmarks import compose
from layout import Axis, Design, Preference
from layout.changes import Reorder, Resize, Show
from layout.tree.lengths import Length
from layout.tree.nodes import Arrange, Fill, Fixed, Node, Props
from tests.conftest import ROOT, unavailable
from tests.designs import SHOWCASE, design, every_kind_of_constraint
from tests.layout.pages import Canvas, landing, phone_app

TEXTS = [
    '"); evil("',
    "$name ${1 + 1} \\n \\",
    "two\nlines\r\t",
    "/* // */",
    "名前 😀 \u202e\x00",
    "pageWidth FlowRow",
]
PIXEL = "data:image/png;base64,iVBORw0KGgo="


def styled():
    ink = {
        "color": "#123",
        "font_size": 14,
        "font_weight": 700,
        "italic": True,
        "letter_spacing": -0.5,
    }
    gradient = {"stops": [[0, "#fff"], [1, "#00000080"]], "angle": 0}
    card = {
        "radius": [1, 2, 3, 4],
        "shadows": [{"color": "#0003", "blur": 8}],
        "gradient": gradient,
    }
    bordered = {"border_color": "#333", "border_width": [0, 1, 2, 0], "opacity": 0.5, "clips": True}
    marks = [{"start": 0, "end": 4, "style": ink, "link": "https://example.org/$a"}]
    views = [
        ("card", [16, 16, 344, 120], {"style": card | {"picture": PIXEL}}),
        ("when", [32, 32, 328, 52], {"text": "Read this", "style": ink, "marks": marks}),
        ("photo", [16, 130, 116, 230], {"kind": "image", "style": {"picture": PIXEL, "radius": 8}}),
        ("badge", [100, 124, 124, 148], {"description": "New", "style": bordered}),
        ("1 class", [16, 240, 344, 296], {"kind": "input", "text": "Name"}),
        ("class", [16, 300, 344, 340], {"kind": "input", "text": "Mail", "style": ink}),
        ("agree", [16, 350, 200, 398], {"kind": "toggle", "text": "Agree"}),
        ("go", [16, 410, 200, 450], {"kind": "button", "text": "Go", "style": ink | bordered}),
    ]
    listed = [{"id": name, "box": box, **more} for name, box, more in views]
    return Design.from_dict({"size": [360, 640], "views": listed})


def cards():
    views = [
        {
            "id": f"card{n}",
            "box": [
                40 + 300 * (n % 4),
                40 + 220 * (n // 4),
                320 + 300 * (n % 4),
                240 + 220 * (n // 4),
            ],
            "kind": "card",
        }
        for n in range(7)
    ]
    return Design.from_dict({"size": [1260, 800], "views": views, "flows": True})


def with_settings():
    settings = {"card1": Show(False), "card5": Reorder("first")}
    settings |= {"card2": Resize("side margins", 8)}
    wishes = [Preference(v, Axis.X, s, 1, "a test", (0, 1024)) for v, s in settings.items()]
    return layout.revise(layout.synthesize(cards()), preferences=wishes)


def feed():
    """Too much lies above its list for that to scroll alone. Rules lie between the items."""
    page = Canvas(375)
    page.box("cover", 0, 0, 375, 320, "image")
    for n, name in enumerate(["Larch Valley", "Grey Stair", "Heron Marsh", "Long Edge"]):
        top = 336 + 81 * n
        page.box(f"walk{n}", 0, top, 375, 64)
        page.box(f"photo{n}", 16, top + 8, 48, 48, "image", f"walk{n}")
        page.text(f"name{n}", 80, top + 20, name, parent=f"walk{n}")
        if n < 3:
            page.box(f"rule{n}", 0, top + 72, 375, 1, None)
    return page.design(900)


def by_hand(views, *children, **page):
    """`children` are the page's, and name `views` by their places."""
    made = layout.synthesize(Design.from_dict({"size": [360, 640], "views": views, "flows": True}))
    return replace(made, tree=node(None, *children, **page), draft=None)


def node(view, *children, **props):
    return Node(view, children=children, props=(((0, 0), Props(**props)),))


def with_a_track():
    """The cells of a grid of one column are narrower than that, and as high as their rows."""
    views = [{"id": name, "box": [0, 0, 100, 50], "kind": "card"} for name in ("grid", "a", "b")]
    cells = (
        node(at, width=Fixed(Length(100)), height=Fill(1, 50), align=(0.5, 0)) for at in (1, 2)
    )
    return by_hand(views, node(0, *cells, arrange=Arrange.GRID))


def with_scroller_in_scroller():
    views = [{"id": name, "box": [0, 0, 360, 900], "kind": "card"} for name in ("pane", "tall")]
    return by_hand(views, node(0, node(1, height=Fixed(Length(900))), scroll=(False, True)))


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    if not (compiler := compose.kotlinc()):
        unavailable("kotlinc is not installed")
    wordy = design(
        *((f"t{n}", (0, 40 * n, 300, 40 * n + 36), "text", t) for n, t in enumerate(TEXTS))
    )
    layouts = [
        *map(layout.synthesize, (wordy, styled(), cards(), landing(), phone_app())),
        *every_kind_of_constraint().values(),
        with_settings(),
        *(
            layout.synthesize(layout.load(ROOT / f"traces/{n}.json"))
            for n in ("trailhead", "orders")
        ),
        layout.synthesize(feed()),
        with_a_track(),
        with_scroller_in_scroller(),
    ]
    return compose.run(layouts, tmp_path_factory.mktemp("app"), compiler)


def test_it_compiles_and_runs(runs):
    assert ({run.failure for run in runs}, len(runs) > 50) == ({""}, True)


def test_views_are_where_the_solver_has_them(runs):
    wrong = [(run.size, view) for run in runs for view, error in run.errors().items() if error > 2]
    assert wrong == []


def test_the_main_button_below_a_list_stays_on_every_screen(runs):
    orders = [run for run in runs if "shop" in run.boxes]
    assert len(orders) > 3
    for run in orders:
        _, top, _, bottom = run.boxes["shop"]
        assert (bottom - top, bottom) == (48, run.size[1] - 16)


def test_ticks_are_kept_and_passwords_hidden(tmp_path):
    views = [
        {"id": "agree_checked", "box": [16, 16, 200, 64], "kind": "toggle", "text": "Agree"},
        {"id": "secret", "box": [16, 80, 344, 136], "kind": "input", "text": "Password"},
    ]
    made = layout.synthesize(Design.from_dict({"size": [360, 640], "views": views}))
    code = layout.save(made, tmp_path / "Form.kt")[0].read_text()
    assert "isAgreeChecked: Boolean = true" in code
    assert "visualTransformation = PasswordVisualTransformation()" in code


def test_a_list_is_data_in_a_lazy_list_and_like_texts_have_one_type(tmp_path):
    made = layout.synthesize(layout.load(ROOT / "traces/orders.json"))
    screen, preview = layout.save(made, tmp_path / "Orders.kt")[0].read_text().split("@Preview")
    for written in ("Scaffold(", "orders: List<OrderData>", "items(orders", "(OrderData) -> Unit"):
        assert written in screen
    assert re.findall(r"typography\.(\w+)|fontSize", screen) == ["titleLarge", "bodyLarge"]
    assert ("Tea kettle" in screen, "Tea kettle" in preview) == (False, True)


def test_a_long_page_with_a_list_is_one_lazy_list(tmp_path):
    code = layout.save(layout.synthesize(feed()), tmp_path / "Feed.kt")[0].read_text()
    for written in ("LazyColumn(", "item {", "itemsIndexed(walks", "if (index > 0)"):
        assert written in code
    assert "verticalScroll" not in code


def test_a_page_is_short_and_takes_its_looks_from_a_theme(tmp_path):
    made = layout.synthesize(layout.load(ROOT / "traces/trailhead.json"))
    code = layout.save(made, tmp_path / "Trailhead.kt")[0].read_text()
    assert code.count("\n") <= 350
    screen, theme = code.split("fun TrailheadTheme")
    assert not re.search(r'Color\(0x|text = "', screen)
    assert "primary = Color(0xFF1F6B52)" in theme
    assert "displayMedium = type(48.sp, 56.sp, FontWeight.Bold)" in theme


def test_text_stays_text(runs):
    assert runs[0].texts == TEXTS


def test_it_reads_as_a_developer_would_write_it(tmp_path):
    file, *_ = layout.save(layout.synthesize(SHOWCASE), tmp_path / "trail-shoes.kt")
    code = file.read_text()
    assert "fun TrailShoesScreen(" in code
    assert code.count("weight(1f)") >= 3
    assert "offset(x" not in code
    for name in re.findall(r"^import .*\.(\w+)$", code, re.MULTILINE):
        assert name.endswith("etValue") or len(re.findall(rf"\b{name}\b", code)) > 1


def test_in_an_app_it_has_its_package_and_drawables(tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/build.gradle.kts").write_text('android { namespace = "org.example" }')
    path = tmp_path / "app/src/main/java/org/example/in/Home.kt"
    code, picture, strings = layout.save(layout.synthesize(styled()), path)
    assert code.read_text().startswith("package org.example.`in`\n")
    assert "import org.example.R\n" in code.read_text()
    assert f"R.drawable.{picture.stem}" in code.read_text()
    assert strings == tmp_path / "app/src/main/res/values/home.xml"
    assert picture.parent == tmp_path / "app/src/main/res/drawable-nodpi"


def test_each_view_is_written_once_whatever_the_breakpoints(tmp_path):
    made = layout.synthesize(landing())
    file, *_ = layout.save(made, tmp_path / "shop.kt")
    assert len(made.bands) > 2
    tags = re.findall(r'testTag\("(\w+)"\)', file.read_text())
    assert len(tags) == len(set(tags)) > 8
