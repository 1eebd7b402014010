"""What each field of a Sketch layer does to the picture, from version 43 to 2025."""

import base64
import json
import plistlib
import zipfile

import pytest
from PIL import ImageColor

import layout
from layout.read import frame_names
from tests.layout.drawn import assert_colours
from tests.layout.test_sketch import document, instance, layer, text

BOX = 40, 40, 200, 100
SQUARE = (0, 0), (1, 0), (1, 1), (0, 1)
TRIANGLE = (0, 0), (1, 0), (0, 1)


def rgba(name, **fields):
    channels = (n / 255 for n in ImageColor.getrgb(name))
    return dict(zip(("red", "green", "blue"), channels, strict=True), alpha=1, **fields)


def filled(name, **fields):
    return {"fills": [{"color": rgba(name)}]} | fields


def points(corners, **fields):
    return [{"point": f"{{{x}, {y}}}"} | fields for x, y in corners]


def path(corners, *box, name="Path", **fields):
    return layer("shapePath", name, *box, points=points(corners), **fields)


def combined(operation, style):
    """Two squares that overlap from 120 to 160 px."""
    parts = path(SQUARE, 0, 0, 120, 100), path(SQUARE, 80, 0, 120, 100, booleanOperation=operation)
    return layer("shapeGroup", "Both", *BOX, *parts, style=style)


def thirds(*colours):
    return dict(zip([(60, 90), (140, 90), (220, 90)], colours, strict=True))


RAMP = {
    "from": "{0, 0.5}",
    "to": "{1, 0.5}",
    "stops": [{"position": 0, "color": rgba("red")}, {"position": 1, "color": rgba("blue")}],
}
BORDER = {"color": rgba("red"), "thickness": 8, "position": 0}
RED_BOX = layer("rectangle", "Red", *BOX, style=filled("red"))
CASES = {
    "union": ([combined(0, filled("red"))], thirds("red", "red", "red")),
    "a union whose parts barely overlap": (
        [
            layer(
                "shapeGroup",
                "U",
                *BOX,
                path(SQUARE, 0, 0, 200, 50),
                path(SQUARE, 99, 47, 4, 53, booleanOperation=0),
                style=filled("red"),
            )
        ],
        {(141, 88): "red"},
    ),
    "subtract": ([combined(1, filled("red"))], thirds("red", "white", "white")),
    "intersect": ([combined(2, filled("red"))], thirds("white", "red", "white")),
    "difference": ([combined(3, filled("red"))], thirds("red", "white", "red")),
    "the border of a union": (
        [combined(0, {"borders": [BORDER]})],
        {(40, 90): "red", (120, 90): "white", (160, 90): "white", (240, 90): "red"},
    ),
    "a vector's gradient": (
        [path(TRIANGLE, *BOX, style={"fills": [{"fillType": 1, "gradient": RAMP}]})],
        {(42, 90): "red", (140, 50): "#800080"},
    ),
    "a vector's rounded corners": (
        [
            layer(
                "shapePath",
                "P",
                *BOX,
                points=points(TRIANGLE, cornerRadius=15),
                style=filled("red"),
            )
        ],
        {(41, 41): "white", (48, 48): "red"},
    ),
    "outside": (
        [layer("rectangle", "R", *BOX, style=filled("blue", borders=[BORDER | {"position": 2}]))],
        {(140, 36): "red", (140, 44): "blue"},
    ),
    "an outline in the old format": (
        [layer("shapePath", "P", *BOX, path={"points": points(TRIANGLE)}, style=filled("red"))],
        {(50, 50): "red", (230, 130): "white"},
    ),
    "a flipped group": (
        [
            layer(
                "group",
                "G",
                *BOX,
                layer("rectangle", "R", 0, 0, 40, 100, style=filled("red")),
                text("T", "Hi", 160, 0, 40, 20),
                isFlippedHorizontal=True,
            )
        ],
        thirds("white", "white", "red"),
    ),
    "a turned box": (
        [layer("rectangle", "R", 40, 100, 200, 20, style=filled("red"), rotation=45)],
        {(190, 60): "red", (190, 160): "white"},
    ),
    "a vector as a mask": (
        [path(TRIANGLE, *BOX, hasClippingMask=True), RED_BOX],
        {(50, 50): "red", (230, 130): "white"},
    ),
    "a group's tint": (
        [layer("group", "G", 0, 0, 300, 200, RED_BOX, style=filled("blue"))],
        {(140, 90): "blue", (10, 10): "white"},
    ),
    "a frame's fill and corners": (
        [layer("group", "F", *BOX, groupBehavior=1, style=filled("red", corners={"radii": [30]}))],
        {(42, 42): "white", (60, 60): "red"},
    ),
    "a frame clips": (
        [layer("group", "F", 0, 0, 100, 200, RED_BOX, groupBehavior=1)],
        thirds("red", "white", "white"),
    ),
    "an inner shadow in the new format": (
        [
            layer(
                "rectangle",
                "R",
                *BOX,
                style=filled(
                    "blue", shadows=[{"color": rgba("red"), "spread": 9, "isInnerShadow": True}]
                ),
            )
        ],
        {(44, 90): "red", (36, 90): "white"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_field_is_drawn(browser, tmp_path, name):
    layers, colours = CASES[name]
    assert_colours(browser, layout.load(document(tmp_path, *layers)), colours)


def with_tables(file, **tables):
    with zipfile.ZipFile(file) as old:
        page = old.read("pages/1.json")
    with zipfile.ZipFile(file, "w") as new:
        new.writestr("document.json", json.dumps({"pages": [{"_ref": "pages/1"}]} | tables))
        new.writestr("pages/1.json", page)
    return file


def test_an_icons_colour_may_be_overridden_in_each_way(browser, tmp_path):
    glyph = path(TRIANGLE, 0, 0, 40, 40, name="Glyph", style=filled("black"))
    master = layer("symbolMaster", "Icon", 0, 0, 40, 40, glyph, symbolID="icon")
    uses = [
        instance("A", "icon", 0, 0, 40, 40, Glyph_layerStyle="alert"),
        instance("B", "icon", 50, 0, 40, 40, **{"Glyph_color:fill-0": rgba("lime")}),
        instance("C", "icon", 100, 0, 40, 40) | {"style": filled("blue")},
        instance("D", "icon", 150, 0, 40, 40, Glyph_isVisible=False),
    ]
    styles = {"objects": [{"do_objectID": "alert", "name": "Alert", "value": filled("red")}]}
    file = with_tables(document(tmp_path, *uses, masters=[master]), layerStyles=styles)
    colours = {(8, 8): "red", (58, 8): "lime", (108, 8): "blue", (158, 8): "white"}
    assert_colours(browser, layout.load(file), colours)


def test_a_master_is_found_inside_a_frame_and_may_be_scaled(tmp_path):
    master = layer(
        "symbolMaster", "Tag", 0, 0, 30, 22, text("Word", "Hi", 0, 0, 16, 22), symbolID="t"
    )
    holder = layer("group", "Parts", 900, 0, 99, 99, master, groupBehavior=4)
    use = instance("Big", "t", 0, 0, 60, 44) | {"scale": 2}
    word = layout.load(document(tmp_path, use, masters=[holder])).view("word")
    assert (word.style.font_size, word.box) == (32, (0, 0, 32, 44))


def test_a_longer_override_pushes_its_neighbour_in_a_smart_layout(tmp_path):
    parts = (
        text("Word", "Tag", 0, 0, 28, 22),
        layer("oval", "Dot", 36, 0, 22, 22, style=filled("red")),
    )
    smart = {"_class": "MSImmutableInferredGroupLayout", "axis": 0}
    master = layer("symbolMaster", "Tag", 0, 0, 58, 22, *parts, symbolID="t", groupLayout=smart)
    use = instance("Use", "t", 0, 0, 114, 22, Word_stringValue="TagTagTag")
    boxes = layout.load(document(tmp_path, use, masters=[master])).boxes()
    assert boxes["dot"][0] - boxes["word"][2] == pytest.approx(8, abs=1)
    assert boxes["dot"][2] == 114


@pytest.mark.parametrize(
    ("pins", "sizing", "span"),
    [(1, 0, (20, 60)), (4, 0, (120, 160)), (5, 0, (20, 160)), (0, 3, (40, 120)), (0, 2, (20, 160))],
)
def test_pins_and_sizing_say_how_a_layer_follows_its_frame(tmp_path, pins, sizing, span):
    held = {"horizontalPins": pins, "horizontalSizing": sizing, "resizingConstraint": 0}
    part = layer("rectangle", "Part", 20, 0, 40, 10, style=filled("red"), **held)
    master = layer("symbolMaster", "M", 0, 0, 100, 20, part, symbolID="m")
    design = layout.load(document(tmp_path, instance("Use", "m", 0, 0, 200, 20), masters=[master]))
    assert design.view("part").box[::2] == span


def archived(root):
    """As `NSKeyedArchiver` writes it. A tuple stands for a dictionary's keys and values."""
    objects = ["$null"]

    def stored(value):
        objects.append(None)
        at = len(objects) - 1
        if isinstance(value, tuple):
            value = {
                "NS.keys": list(map(stored, value[::2])),
                "NS.objects": list(map(stored, value[1::2])),
            }
        elif isinstance(value, list):
            value = {"NS.objects": list(map(stored, value))}
        elif isinstance(value, dict):
            value = {key: stored(each) for key, each in value.items()}
        objects[at] = value
        return plistlib.UID(at)

    data = plistlib.dumps(
        {"$top": {"root": stored(root)}, "$objects": objects}, fmt=plistlib.FMT_BINARY
    )
    return {"_archive": base64.b64encode(data).decode()}


def test_text_and_overrides_in_the_old_format_are_read(tmp_path):
    def looks(face, colour):
        font = {
            "NSFontDescriptorAttributes": ("NSFontNameAttribute", face, "NSFontSizeAttribute", 12)
        }
        centred = {"NSAlignment": 2, "NSMaxLineHeight": 20}
        return (
            "MSAttributedStringFontAttribute",
            font,
            "NSColor",
            colour,
            "NSParagraphStyle",
            centred,
        )

    string = {
        "NSString": {"NS.string": "Hello you"},
        "NSAttributes": [
            looks("Roboto", {"NSRGB": b"1 0 0\0"}),
            looks("Roboto-Bold", {"NSWhite": b"0\0"}),
        ],
        "NSAttributeInfo": {"NS.data": bytes([6, 0, 3, 1])},
    }
    written = {"archivedAttributedString": archived(string)}
    words = layer("text", "Words", 0, 0, 90, 20, attributedString=written, textBehaviour=1)
    master = layer("symbolMaster", "M", 0, 0, 90, 20, words | {"name": "Inner"}, symbolID="m")
    use = instance("Use", "m", 0, 50, 90, 20) | {"overrides": {"0": {"Words": "Bye"}}}
    design = layout.load(document(tmp_path, words, use, masters=[master]))
    view = design.view("words")
    assert (view.style.color, view.style.text_align, view.style.line_height) == (
        "#ff0000",
        "center",
        20,
    )
    assert [(part, mark and mark.style.font_weight) for part, mark in view.stretches()] == [
        ("Hello ", None),
        ("you", 700),
    ]
    assert design.view("inner").text == "Bye"


def test_swatches_links_and_hover_symbols_are_read(tmp_path):
    def button(name, colour):
        ground = layer("rectangle", "Bg", 0, 0, 90, 40, style={"fills": [{"color": colour}]})
        return layer("symbolMaster", name, 0, 0, 90, 40, ground, symbolID=name)

    masters = (
        button("Button/Default", rgba("red", swatchID="s")),
        button("Button/Hover", rgba("blue")),
    )
    cart = layer("artboard", "Your Cart", 0, 0, 375, 812)
    hotspot = layer(
        "MSImmutableHotspotLayer", "Spot", 0, 0, 99, 49, flow={"destinationArtboardID": "Your Cart"}
    )
    file = document(
        tmp_path, instance("Buy", "Button/Default", 4, 4, 90, 40), hotspot, masters=[*masters, cart]
    )
    swatches = {"objects": [{"do_objectID": "s", "name": "Brand"}]}
    view = layout.load(with_tables(file, sharedSwatches=swatches), frame="Home").view("buy")
    assert [(token.use, token.name) for token in view.tokens] == [("background", "Brand")]
    assert (view.target, view.hover.style.background) == ("your_cart", "#0000ff")


def test_a_document_of_version_48_has_its_words_and_outlines(data):
    path = data / "designs/loose/notebook.sketch"
    design = layout.load(path, frame=(frame_names(path) or [None])[0])
    assert "Learning About Display Updates" in [view.text for view in design.views]
    assert sum(bool(view.style.picture) for view in design.views) > 20
