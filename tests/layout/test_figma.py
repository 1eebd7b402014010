"""Figma responses, down to what Chromium draws of them."""

import io
import json

import pytest
from PIL import Image

import layout
from layout import InputError
from layout.read import frame_names
from layout.write.html import page
from tests.layout.drawn import BOXES, assert_drawn_as_solved
from tests.layout.figma import GREY, label, loaded, node, saved, shape

ABSOLUTE = """() => [...document.querySelectorAll('body *:not(.sr-only)')]
    .filter(element => getComputedStyle(element).position === 'absolute').map(e => e.id)"""


def html_of(design):
    return page(layout.synthesize(design), "test")


def test_without_auto_layout_rows_and_columns_are_inferred(browser, tmp_path):
    cards = [
        layer
        for n, (x, y) in enumerate((40 + 408 * c, 120 + 240 * r) for r in (0, 1) for c in (0, 1, 2))
        for layer in (
            shape("Card", x, y, 384, 216),
            label(f"Title {n}", "Shoes", x + 16, y + 16, 46, 20),
        )
    ]
    badge = node("ELLIPSE", "Badge", 410, 108, 24, 24, fills=GREY)
    design = loaded(tmp_path, label("Heading", "Shop", 40, 40, 38, 20), *cards, badge)
    assert design.view("title_4").parent == "card_5"
    html = html_of(design)
    assert browser(html, (1280, 800), ABSOLUTE) == ["badge"]
    assert "grid-template-columns: repeat(3, minmax(0, 1fr))" in html
    assert html.count('class="card') == 6
    assert_drawn_as_solved(
        browser, layout.synthesize(design), [(1280, 800), (1500, 900), (360, 640)]
    )


@pytest.mark.parametrize("fill", [{"layoutGrow": 1}, {"layoutSizingHorizontal": "FILL"}])
def test_a_fixed_child_keeps_its_width_beside_filling_ones(browser, tmp_path, fill):
    row = [shape("Side", 0, 0, 240, 800)]
    row += [shape(name, x, 0, 520, 800, **fill) for name, x in (("List", 240), ("Detail", 760))]
    html = html_of(loaded(tmp_path, *row, layoutMode="HORIZONTAL"))
    for width in (320, 360, 600, 900, 1280, 1920):
        drawn = browser(html, (width, 800), BOXES)
        assert drawn["side"][2] - drawn["side"][0] == 240
        assert drawn["detail"][2] == width
    assert drawn["list"][2] == 240 + 840


def test_a_longer_translation_pushes_the_neighbours_of_a_hugging_label(browser, tmp_path):
    inner = label("Label", "Save", 16, 10, 37, 20)
    button = node("FRAME", "Button", 0, 0, 69, 40, inner, layoutMode="HORIZONTAL", fills=GREY)
    html = html_of(loaded(tmp_path, button, shape("Next", 77, 0, 40, 40), layoutMode="HORIZONTAL"))
    drawn = browser(html.replace(">Save<", ">Änderungen speichern<"), (1280, 800), BOXES)
    assert drawn["label"][2] > 150
    assert drawn["button"][2] == drawn["label"][2] + 16
    assert drawn["next"][0] == drawn["button"][2] + 8


def test_space_between_ignores_an_old_item_spacing(browser, tmp_path):
    items = [shape(f"Item {n}", 600 * n, 0, 80, 40) for n in range(3)]
    stated = {"primaryAxisAlignItems": "SPACE_BETWEEN", "itemSpacing": 700}
    html = html_of(loaded(tmp_path, *items, layoutMode="HORIZONTAL", **stated))
    assert "justify-content: space-between" in html
    for width in (400, 1600):
        drawn = browser(html, (width, 800), BOXES)
        assert [drawn[f"item_{n}"][0] for n in range(3)] == [0, width / 2 - 40, width - 80]


def test_a_floating_button_stays_round_in_its_corner(browser, tmp_path):
    corner = {"horizontal": "RIGHT", "vertical": "BOTTOM"}
    floating = {"layoutPositioning": "ABSOLUTE", "constraints": corner, "fills": GREY}
    design = loaded(
        tmp_path,
        shape("List", 0, 0, 375, 812, layoutAlign="STRETCH", layoutGrow=1),
        node("ELLIPSE", "Add", 303, 732, 56, 56, **floating),
        size=(375, 812),
        layoutMode="VERTICAL",
    )
    html = html_of(design)
    for width, height in ((320, 568), (412, 915), (1280, 800)):
        drawn = browser(html, (width, height), BOXES)
        assert drawn["add"] == [width - 72, height - 80, width - 16, height - 24]
    assert browser(html, (320, 568), "() => getComputedStyle(add).borderRadius") == "56px"


def test_stated_constraints_outrank_the_model(tmp_path):
    def held(way):
        return {"constraints": {"horizontal": way, "vertical": "TOP"}}

    ways = ("RIGHT", "CENTER", "LEFT_RIGHT", "SCALE")
    shapes = [shape(way, 320, 100 * n, 320, 50, **held(way)) for n, way in enumerate(ways)]
    boxes = layout.synthesize(loaded(tmp_path, *shapes)).boxes(1680, 800)
    spans = [boxes[way.lower()][::2] for way in ways]
    assert spans == [(720, 1040), (520, 840), (320, 1040), (420, 840)]


def test_a_filling_child_stops_at_its_greatest_width(browser, tmp_path):
    child = shape("Article", 0, 0, 375, 200, layoutSizingHorizontal="FILL", maxWidth=600)
    stated = {"layoutMode": "VERTICAL", "counterAxisAlignItems": "CENTER"}
    made = layout.synthesize(loaded(tmp_path, child, size=(375, 812), **stated))
    assert made.boxes(1000, 800)["article"] == (200, 0, 800, 200)
    assert_drawn_as_solved(browser, made, [(320, 568), (500, 800), (1000, 800)])


def test_hidden_layers_go_and_a_vector_group_is_one_icon(tmp_path):
    outline = {"fills": GREY, "fillGeometry": [{"path": "M0 0L8 8L0 8Z"}]}
    strokes = [node("VECTOR", "Path", 10 + 8 * n, 10, 8, 8, **outline) for n in range(2)]
    design = loaded(
        tmp_path,
        node("GROUP", "Search Icon", 10, 10, 16, 8, *strokes),
        shape("Old", 50, 50, 20, 20, visible=False),
        label("Price", "5", 100, 10, 9, 20),
        label("Price", "6", 100, 50, 9, 20),
    )
    assert list(design.index) == ["screen", "search_icon", "price", "price_2"]
    assert design.view("search_icon").style.picture.startswith("data:image/svg+xml")


def test_looks_are_kept(browser, tmp_path):
    shadow = {"type": "DROP_SHADOW", "color": {"a": 1}, "offset": {"x": 0, "y": 2}, "radius": 4}
    red = [{"type": "SOLID", "color": {"r": 1, "g": 0, "b": 0, "a": 1}}]
    looks = {"cornerRadius": 8, "strokes": red, "strokeWeight": 2, "effects": [shadow]}
    bold = {
        "characterStyleOverrides": [0, 0, 0, 1, 1],
        "styleOverrideTable": {"1": {"fontWeight": 700}},
    }
    design = loaded(
        tmp_path, shape("Box", 0, 0, 80, 40, **looks), label("T", "😀 Hi", 0, 60, 60, 20, **bold)
    )
    script = """() => { const box = getComputedStyle(document.getElementById('box'));
        return [box.backgroundColor, box.borderRadius, box.boxShadow,
                document.querySelector('#t strong').textContent]; }"""
    assert browser(html_of(design), (1280, 800), script) == [
        "rgb(128, 128, 128)",
        "8px",
        "rgb(255, 0, 0) 0px 0px 0px 2px inset, rgb(0, 0, 0) 0px 2px 4px 0px",
        "Hi",
    ]


def test_what_is_missing_or_unknown_is_told_and_the_rest_converts(pbd, tmp_path):
    def photo(name, x):
        return shape(name, x, 100, 200, 100, fills=[{"type": "IMAGE", "imageRef": name.lower()}])

    words = label("Title", "Hello", 0, 0, 40, 20)
    words["style"]["fontFamily"] = "Rare Sans"
    children = words, photo("Here", 0), photo("Gone", 300), node("HOLOGRAM", "New", 0, 300, 50, 50)
    source = saved(tmp_path, node("FRAME", "Screen", 0, 0, 800, 600, *children))
    Image.new("RGB", (2, 1), "red").save(stream := io.BytesIO(), "PNG")
    (tmp_path / "images").mkdir()
    (tmp_path / "images" / "here.png").write_bytes(stream.getvalue())
    run = pbd("layout", "synth", source, "-o", tmp_path / "out" / "page.html")
    assert run.exit_code == 0
    assert all(words in run.stderr for words in ("boxes: Gone.", "New (HOLOGRAM)", "Rare Sans"))
    (picture,) = (tmp_path / "out" / "pictures").iterdir()
    assert picture.read_bytes() == stream.getvalue()
    assert f'src="pictures/{picture.name}"' in (tmp_path / "out" / "page.html").read_text()


def test_several_frames_are_listed_and_chosen(pbd, tmp_path):
    names = ("Sign in", "Home", "Home")
    frames = [node("FRAME", name, 0, 0, 360 + n, 640) for n, name in enumerate(names)]
    source = saved(tmp_path, *frames)
    run = pbd("layout", "synth", source, "-o", tmp_path / "a.html")
    assert run.exit_code == 2
    assert "--frame" in run.stderr
    assert "2  Home  (361x640)" in run.stderr
    widths = [layout.load(source, frame=frame).size[0] for frame in ("SIGN IN", "home_2", "2")]
    assert widths == [360, 362, 361]
    with pytest.raises(InputError, match="2 frames named 'Home'"):
        layout.load(source, frame="Home")
    assert (
        pbd(
            "layout", "synth", source, "--all-frames", "--to", "html", "-o", tmp_path / "all"
        ).exit_code
        == 0
    )
    written = sorted(file.name for file in (tmp_path / "all").iterdir())
    assert written == ["home.html", "home_2.html", "sign_in.html", "styles.css"]


def nested(depth):
    inner = label("Leaf", "Hi", depth, depth, 16, 20)
    for level in reversed(range(depth)):
        inner = node(
            "FRAME", "Box", level, level, 900 - 2 * level, 900 - 2 * level, inner, fills=GREY
        )
    return inner


def test_the_deepest_frame_converts(tmp_path):
    assert 'id="leaf"' in html_of(layout.load(saved(tmp_path, nested(199))))


@pytest.mark.parametrize(
    ("response", "words"),
    [
        ({"status": 403, "err": "Invalid token"}, "Invalid token"),
        ({"nodes": {"1:2": None}}, "1:2 does not exist"),
        ({"error": True, "status": 403, "message": "Invalid scope(s)"}, "Invalid scope"),
        ({"document": node("FRAME", "A", 0, 0, 9, 9, {"name": "B"})}, r"children\[0\].type"),
        ({"document": nested(201)}, "more than 200 deep"),
    ],
)
def test_an_unusable_response_is_explained(tmp_path, response, words):
    (tmp_path / "bad.json").write_text(json.dumps(response))
    with pytest.raises(InputError, match=f"bad.json: .*{words}"):
        layout.load(tmp_path / "bad.json")


@pytest.mark.parametrize(
    "name", ["figmaAutoHorizontalAndVertical", "real-node-data", "mobile-shop/data", "document"]
)
def test_real_files_are_drawn_as_solved(browser, data, name):
    (path,) = data.glob(f"designs/figma/**/{name}.json")
    design = layout.load(path, frame=(frame_names(path) or [None])[-1])
    made = layout.synthesize(design)
    assert made.boxes(*design.size) == design.boxes()
    assert layout.Design.from_dict(design.to_dict()).views == design.views
    assert_drawn_as_solved(browser, made, [design.size, (360, 640), (1600, 900)], within=2)


def test_a_grid_keeps_its_tracks(tmp_path):
    spans = ((0, 220), (240, 800), (1060, 220))
    cells = [
        shape(f"Cell {n}", x, 0, width, 300, layoutSizingHorizontal="FILL", gridColumnAnchorIndex=n)
        for n, (x, width) in enumerate(spans)
    ]
    tracks = "minmax(0,1fr) 800px minmax(0,1fr)"
    made = layout.synthesize(loaded(tmp_path, *cells, layoutMode="GRID", gridColumnsSizing=tracks))
    boxes = made.boxes(1920, 800)
    assert [boxes[f"cell_{n}"][2] - boxes[f"cell_{n}"][0] for n in range(3)] == [540, 800, 540]


def test_a_frame_that_wraps_gains_and_loses_columns(browser, tmp_path):
    cards = [shape(f"Card {n}", 300 * (n % 4), 220 * (n // 4), 280, 200) for n in range(8)]
    made = layout.synthesize(loaded(tmp_path, *cards, layoutMode="HORIZONTAL", layoutWrap="WRAP"))
    for width, columns in ((360, 1), (900, 3), (1280, 4), (1920, 6)):
        boxes = [box for view, box in made.boxes(width, 800).items() if "card" in view]
        assert sorted({box[::2] for box in boxes}) == [
            (300 * n, 300 * n + 280) for n in range(columns)
        ]
    assert_drawn_as_solved(browser, made, [(360, 640), (1920, 800)])


def test_instances_and_source_ids_are_kept(tmp_path):
    card = node("INSTANCE", "Card", 0, 0, 300, 200, id="7:1", componentId="2:9", fills=GREY)
    view = loaded(tmp_path, card).view("card")
    assert (view.source_id, view.component) == ("7:1", "2:9")
