"""What each field of a Figma layer does to the picture, in Chromium."""

import json
import math

import pytest
from PIL import Image, ImageColor

import layout
from layout.design.system import BACK, Instance
from layout.write.html import page
from tests.layout.drawn import BOXES, assert_colours
from tests.layout.figma import GREY, label, loaded, node, saved, shape

SIZE = 400, 300
BOX = 40, 40, 200, 100
RING = "M0 0H200V100H0Z"


def rgba(name, alpha=1):
    return dict(zip("rgb", (n / 255 for n in ImageColor.getrgb(name)), strict=True), a=alpha)


def solid(name, alpha=1, **fields):
    return {"type": "SOLID", "color": rgba(name), "opacity": alpha} | fields


def ramp(kind, *handles, colours=("red", "blue")):
    return {
        "type": f"GRADIENT_{kind}",
        "gradientHandlePositions": [{"x": x, "y": y} for x, y in handles],
        "gradientStops": [{"position": n, "color": rgba(c)} for n, c in enumerate(colours)],
    }


def photo(**fields):
    """Its thirds are red, lime and blue."""
    return {"type": "IMAGE", "imageRef": "thirds"} | fields


def box(*fills, kind="RECTANGLE", **fields):
    return node(kind, "Box", *BOX, fills=fills, **fields)


def stroked(align, **fields):
    strokes = {"strokes": [solid("red")], "strokeWeight": 8, "strokeAlign": align}
    return box(solid("blue"), **strokes, **fields)


def vector(*fills, path=RING, **fields):
    return box(*fills, kind="VECTOR", fillGeometry=[{"path": path}], **fields)


def turn(degrees):
    """Clockwise."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return {"relativeTransform": [[cos, -sin, 0], [sin, cos, 0]]}


ACROSS = (0, 0.5), (1, 0.5), (0, 1)
OUTWARD = (0.5, 0.5), (1, 0.5), (0.5, 1)
TRIANGLE = "M0 0H200L0 100Z"
SHADOW = {"type": "DROP_SHADOW", "color": rgba("red"), "offset": {"x": 0, "y": 110}, "radius": 0}
CASES = {
    "an opaque fill covers": (
        [box(photo(), ramp("LINEAR", *ACROSS), solid("lime"))],
        {(50, 90): "lime"},
    ),
    "colours mix": ([box(solid("red"), solid("blue", 0.5))], {(50, 90): "#800080"}),
    "fills blend": ([box(photo(), solid("black", blendMode="SCREEN"))], {(140, 90): "lime"}),
    "layers blend": (
        [box(solid("yellow")), box(solid("cyan"), blendMode="MULTIPLY")],
        {(50, 90): "lime"},
    ),
    "radial": ([box(ramp("RADIAL", *OUTWARD))], {(140, 90): "red", (140, 40): "blue"}),
    "diamond": ([box(ramp("DIAMOND", *OUTWARD))], {(140, 90): "red", (190, 115): "blue"}),
    "angular": ([box(ramp("ANGULAR", *OUTWARD))], {(230, 93): "red", (50, 90): "#800080"}),
    "slanted linear": (
        [box(ramp("LINEAR", (0, 0), (1, 1), (-0.5, 0.5)))],
        {(238, 41): "#800080", (41, 138): "#800080"},
    ),
    "crop": (
        [box(photo(scaleMode="STRETCH", imageTransform=[[1 / 3, 0, 2 / 3], [0, 1, 0]]))],
        {(60, 90): "blue"},
    ),
    "tile": (
        [box(photo(scaleMode="TILE", scalingFactor=0.5))],
        {(47, 90): "red", (77, 90): "blue", (92, 90): "red"},
    ),
    "turned picture": ([box(photo(rotation=180))], {(45, 90): "blue"}),
    "faint picture": ([box(photo(opacity=0.5))], {(140, 90): "#80ff80"}),
    "grey picture": ([box(photo(filters={"saturation": -1}))], {(140, 90): "#969696"}),
    "picture with a border": (
        [box(photo(), strokes=[solid("black")], strokeWeight=4)],
        {(140, 42): "black"},
    ),
    "outside": ([stroked("OUTSIDE")], {(140, 36): "red", (140, 44): "blue"}),
    "centred": ([stroked("CENTER")], {(140, 34): "white", (140, 38): "red", (140, 46): "blue"}),
    "oval": ([box(solid("red"), kind="ELLIPSE")], {(140, 42): "red", (80, 44): "white"}),
    "arc": (
        [box(solid("red"), kind="ELLIPSE", arcData={"endingAngle": math.pi, "innerRadius": 0.5})],
        {(140, 130): "red", (140, 100): "white", (140, 50): "white"},
    ),
    "slanted line": (
        [node("LINE", "L", 40, 40, 99, 99, rotation=math.pi / 4, strokes=GREY, strokeWeight=4)],
        {(60, 60): "grey", (120, 60): "white"},
    ),
    "a vector's gradient": (
        [vector(ramp("LINEAR", *ACROSS), path=TRIANGLE)],
        {(42, 90): "red", (140, 50): "#800080", (230, 130): "white"},
    ),
    "a vector's inner stroke": (
        [
            vector(
                strokes=[solid("red")],
                strokeWeight=8,
                strokeGeometry=[{"path": "M-8-8H208V8H-8Z"}],
                path=TRIANGLE,
            )
        ],
        {(60, 44): "red", (236, 46): "white"},
    ),
    "a vector's shadow": (
        [vector(solid("blue"), path=TRIANGLE, effects=[SHADOW])],
        {(50, 160): "red", (230, 240): "white"},
    ),
    "blur": (
        [box(solid("black"), effects=[{"type": "LAYER_BLUR", "radius": 20}])],
        {(140, 30): "#d7d7d7"},
    ),
    "a vector as a mask": (
        [vector(solid("black"), path=TRIANGLE, isMask=True), box(solid("red"))],
        {(50, 50): "red", (230, 130): "white"},
    ),
    "a mask that fades": (
        [
            box(
                ramp("LINEAR", *ACROSS, colours=("white", "black")),
                isMask=True,
                maskType="LUMINANCE",
            ),
            box(solid("red")),
        ],
        {(41, 90): "red", (238, 90): "white"},
    ),
    "first on top": (
        [
            node(
                "FRAME",
                "Row",
                *BOX,
                shape("A", 40, 40, 120, 100, fills=[solid("red")]),
                shape("B", 120, 40, 120, 100),
                layoutMode="HORIZONTAL",
                itemReverseZIndex=True,
            )
        ],
        {(140, 90): "red"},
    ),
    "a turned frame": (
        [
            node(
                "FRAME",
                "Card",
                *(100, 50, 100, 200),
                node("RECTANGLE", "End", 100, 50, 100, 40, fills=[solid("red")]),
                label("Words", "Hi", 140, 150, 20, 18),
                fills=[photo(scaleMode="STRETCH")],
                **turn(90),
            )
        ],
        {(150, 60): "red", (110, 150): "lime", (150, 240): "blue", (80, 150): "white"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_field_is_drawn(browser, tmp_path, name):
    thirds = Image.new("RGB", (90, 30), "lime")
    thirds.paste("red", (0, 0, 30, 30))
    thirds.paste("blue", (60, 0, 90, 30))
    (tmp_path / "images").mkdir()
    thirds.save(tmp_path / "images" / "thirds.png")
    layers, colours = CASES[name]
    design = loaded(tmp_path, *layers, size=SIZE)
    assert not design.notes
    assert_colours(browser, design, colours)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"fills": [{"type": "PATTERN"}]}, "pattern fills"),
        ({"effects": [{"type": "NOISE"}]}, "noise effects"),
        ({"effects": [{"type": "LAYER_BLUR", "blurType": "PROGRESSIVE"}]}, "progressive"),
        ({"cornerRadius": 9, "cornerSmoothing": 0.6}, "smoothing"),
        ({"strokes": [ramp("LINEAR", *ACROSS)], "strokeWeight": 2}, "one colour"),
    ],
)
def test_what_is_not_drawn_is_named(tmp_path, fields, words):
    [note] = loaded(tmp_path, shape("Hero", *BOX, **fields)).notes
    assert words in note
    assert "Hero" in note


def test_a_border_is_dashed(browser, tmp_path):
    design = loaded(tmp_path, stroked("INSIDE", strokeDashes=[12, 12]), size=SIZE)
    assert "outline: 8px dashed" in page(layout.synthesize(design), "test")


def test_a_hidden_layer_may_hold_anything(tmp_path):
    hidden = {"type": "GROUP", "visible": False, "size": {"x": "?"}, "absoluteBoundingBox": None}
    shown = shape("Box", *BOX, relativeTransform=[[1, 0, None], [0, 1, None]])
    assert list(loaded(tmp_path, hidden, shown).index) == ["screen", "box"]


def text(words, *box, style=(), **fields):
    made = label("Story", words, *box, hugs=False, **fields)
    return made | {"style": made["style"] | dict(style)}


def drawn(browser, design, script=BOXES):
    return browser(page(layout.synthesize(design), "test"), (design.size[0], 300), script)


def test_a_run_may_change_case_and_take_away_italic_and_underline(tmp_path):
    runs = {"1": {"textCase": "UPPER"}, "2": {"italic": False, "textDecoration": "NONE"}}
    story = text(
        "große offer today",
        *BOX,
        style={"italic": True, "textDecoration": "UNDERLINE"},
        characterStyleOverrides=[1] * 5 + [0] * 7 + [2] * 5,
        styleOverrideTable=runs,
    )
    view = loaded(tmp_path, story).view("story")
    assert (view.style.italic, view.style.decoration) == (False, None)
    (first, mark), last = view.stretches()
    assert (first, mark.style.italic, mark.style.decoration) == ("GROSSE offer ", True, "underline")
    assert last == ("today", None)


def test_paragraphs_are_spaced_and_a_line_break_is_not(browser, tmp_path):
    story = text("One\u2028two\nThree", 40, 40, 200, 84, style={"paragraphSpacing": 24})
    design = loaded(tmp_path, story, shape("Next", 40, 130, 50, 50), size=SIZE)
    script = """() => { const all = new Range(); all.selectNodeContents(story.lastChild);
        return [all.getBoundingClientRect().top, next.getBoundingClientRect().top]; }"""
    assert drawn(browser, design, script) == pytest.approx([40 + 64 + 1, 130], abs=1)


def test_a_list_has_markers_and_indents(tmp_path):
    kinds = {
        "lineTypes": ["NONE", "ORDERED", "UNORDERED", "ORDERED"],
        "lineIndentations": [0, 1, 2, 1],
    }
    design = loaded(tmp_path, text("To do\nWash\nTwice\nDry", 40, 40, 200, 80, **kinds))
    assert [(v.text, v.style.marker, *v.box[:2]) for v in design.views if v.text] == [
        ("To do", None, 40, 40),
        ("Wash", "1.", 64, 60),
        ("Twice", "\N{BULLET}", 88, 80),
        ("Dry", "2.", 64, 100),
    ]


def test_a_truncated_text_keeps_its_lines(browser, tmp_path):
    cut = {"textTruncation": "ENDING", "maxLines": 2}
    layers = text("word " * 60, 40, 40, 200, 40, style=cut), shape("Next", 40, 90, 50, 50)
    made = layout.synthesize(loaded(tmp_path, *layers, size=SIZE, layoutMode="VERTICAL"))
    for width in (320, 400):
        assert made.boxes(width, 300)["next"][1] == 90
        assert browser(page(made, "test"), (width, 300), BOXES)["next"][1] == 90


def test_a_turned_label_takes_its_turned_room(browser, tmp_path):
    axis = label("Axis", "Visitors per week", 40, 40, 20, 124, **turn(-90))
    boxes = drawn(browser, loaded(tmp_path, axis, shape("Chart", 80, 40, 200, 124), size=SIZE))
    assert boxes.pop("chart") == [80, 40, 280, 164]
    assert all(boxes[id] == pytest.approx([40, 40, 60, 164], abs=1) for id in boxes if "axis" in id)


@pytest.mark.parametrize(("box", "top"), [((0, 0, 600, 60), 0), ((520, 1920, 56, 56), 220)])
def test_a_fixed_layer_stays_as_the_page_scrolls(browser, tmp_path, box, top):
    layers = shape("Body", 0, 60, 600, 1900), shape("Bar", *box, scrollBehavior="FIXED")
    script = "() => { scrollTo(0, 700); return bar.getBoundingClientRect().top; }"
    assert drawn(browser, loaded(tmp_path, *layers, size=(600, 2000)), script) == top


def test_a_stretched_child_fills_even_if_it_is_called_fixed(tmp_path):
    header = shape("Header", 0, 0, 800, 60, layoutAlign="STRETCH", layoutSizingHorizontal="FIXED")
    made = layout.synthesize(loaded(tmp_path, header, size=(800, 600), layoutMode="VERTICAL"))
    assert made.boxes(1200, 600)["header"] == (0, 0, 1200, 60)


def test_components_styles_and_links_are_named(tmp_path):
    def button(kind, x, colour, **fields):
        caption = label("Text", "Buy", x + 8, 8, 28, 20, styles={"text": "s1"})
        return node(kind, "Button 3", x, 0, 90, 40, caption, fills=[solid(colour)], **fields)

    def pressing(**action):
        return [{"trigger": {"type": "ON_CLICK"}, "actions": [action]}]

    properties = {"Label#2:0": {"type": "TEXT", "value": "Buy"}}
    layers = (
        button("INSTANCE", 0, "red", componentId="c1", componentProperties=properties),
        shape("Away", 0, 50, 9, 9, interactions=pressing(type="URL", url="https://example.com")),
        shape("Next", 0, 70, 9, 9, interactions=pressing(type="NODE", destinationId="f2")),
        shape("Back", 0, 90, 9, 9, interactions=pressing(type="BACK")),
    )
    hovered = button("COMPONENT", 900, "blue", id="c2")
    path = saved(
        tmp_path,
        node("FRAME", "Home", 0, 0, 400, 300, *layers),
        node("FRAME", "Your Cart", 500, 0, 400, 300, hovered, id="f2"),
    )
    tables = {
        "styles": {"s1": {"name": "Body/Strong"}},
        "componentSets": {"set": {"name": "Button"}},
        "components": {
            "c1": {"name": "Size=Small, State=Default", "componentSetId": "set"},
            "c2": {"name": "Size=Small, State=Hover", "componentSetId": "set"},
        },
    }
    path.write_text(json.dumps(json.loads(path.read_text()) | tables))
    design = layout.load(path, frame="Home")
    used, caption = design.view("button_3"), design.view("text")
    variant = ("Size", "Small"), ("State", "Default")
    assert used.instance == Instance(name="Button", variant=variant, properties=[("Label", "Buy")])
    assert (used.hover.over, used.hover.style.background) == ("button_3", "#0000ff")
    assert (caption.parameter, [t.name for t in caption.tokens]) == ("Label", ["Body/Strong"])
    assert design.view("away").link == "https://example.com"
    assert [design.view(id).target for id in ("next", "back")] == ["your_cart", BACK]
    assert layout.Design.from_dict(design.to_dict()) == design
