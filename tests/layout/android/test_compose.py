import re

import pytest

import layout
from benchmarks import compose
from layout import Axis, Design, Preference
from layout.changes import Reorder, Resize, Show
from tests.conftest import unavailable
from tests.designs import SHOWCASE, design, every_kind_of_constraint
from tests.layout.pages import landing, phone_app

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
    ]
    return compose.run(layouts, tmp_path_factory.mktemp("app"), compiler)


def test_it_compiles_and_puts_views_where_the_solver_does(runs):
    wrong = [(run.size, view) for run in runs for view, error in run.errors().items() if error > 2]
    assert (wrong, len(runs) > 50) == ([], True)


def test_text_stays_text(runs):
    assert runs[0].texts == TEXTS


def test_it_reads_as_a_developer_would_write_it(tmp_path):
    (file,) = layout.save(layout.synthesize(SHOWCASE), tmp_path / "trail-shoes.kt")
    code = file.read_text()
    assert "fun TrailShoesScreen(modifier: Modifier = Modifier) {" in code
    assert code.count("weight(1f)") >= 3
    assert "offset(x" not in code
    for name in re.findall(r"^import .*\.(\w+)$", code, re.MULTILINE):
        assert name.endswith("etValue") or len(re.findall(rf"\b{name}\b", code)) > 1


def test_in_an_app_it_has_its_package_and_drawables(tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/build.gradle.kts").write_text('android { namespace = "org.example" }')
    path = tmp_path / "app/src/main/java/org/example/in/Home.kt"
    code, picture = layout.save(layout.synthesize(styled()), path)
    assert code.read_text().startswith("package org.example.`in`\n")
    assert "import org.example.R\n" in code.read_text()
    assert f"R.drawable.{picture.stem}" in code.read_text()
    assert picture.parent == tmp_path / "app/src/main/res/drawable-nodpi"


def test_each_view_is_written_once_whatever_the_breakpoints(tmp_path):
    made = layout.synthesize(landing())
    (file,) = layout.save(made, tmp_path / "shop.kt")
    assert len(made.bands) > 2
    assert sorted(re.findall(r'testTag\("(\w+)"\)', file.read_text())) == sorted(made.design.index)
