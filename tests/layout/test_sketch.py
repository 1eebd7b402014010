"""Sketch documents."""

import json
import re
import zipfile

import pytest
from PIL import Image

import layout
from layout import InputError
from layout.read import frame_names
from layout.read.sketch import archive
from tests.layout.android.apps import link
from tests.layout.drawn import assert_drawn_as_solved

FILLED = {"fills": [{"color": {"red": 1, "green": 0, "blue": 0, "alpha": 1}}]}
RIGHT, FIXED_WIDTH, LEFT = 1, 2, 4


def layer(kind, name, x, y, width, height, *layers, holds=0, **fields):
    frame = {"x": x, "y": y, "width": width, "height": height}
    own = {"_class": kind, "do_objectID": name, "name": name, "frame": frame, "layers": layers}
    return own | {"resizingConstraint": 63 - holds} | fields


def text(name, words, *box, **fields):
    font = {"attributes": {"name": "OpenSans-SemiBoldItalic", "size": 16}}
    run = {
        "location": 0,
        "length": len(words),
        "attributes": {"MSAttributedStringFontAttribute": font},
    }
    return layer(
        "text", name, *box, attributedString={"string": words, "attributes": [run]}, **fields
    )


def instance(name, symbol, *box, **overrides):
    values = [{"overrideName": key, "value": value} for key, value in overrides.items()]
    return layer("symbolInstance", name, *box, symbolID=symbol, overrideValues=values)


def document(folder, *layers, masters=()):
    board = layer("artboard", "Home", 500, 500, 375, 812, *layers)
    with zipfile.ZipFile(folder / "app.sketch", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("document.json", json.dumps({"pages": [{"_ref": "pages/1"}]}))
        file.writestr("pages/1.json", json.dumps({"layers": [board, *masters]}))
    return folder / "app.sketch"


def test_a_stack_that_wraps_keeps_its_items_and_changes_its_lines(tmp_path):
    sized = {"horizontalSizing": 0, "verticalSizing": 0, "resizingConstraint": 0, "style": FILLED}
    corners = [(16 + 88 * (n % 4), 16 + 88 * (n // 4)) for n in range(6)]
    tiles = [layer("rectangle", f"Tile {n}", *at, 79, 79, **sized) for n, at in enumerate(corners)]
    stack = {"_class": "MSImmutableFlexGroupLayout", "wrappingEnabled": True}
    frame = layer("group", "Tiles", 0, 0, 375, 200, *tiles[::-1], groupLayout=stack, style=FILLED)
    frame |= {"horizontalSizing": 2, "hasBackgroundColor": True}
    boxes = layout.synthesize(layout.load(document(tmp_path, frame))).boxes(600, 960)
    assert [boxes[f"tile_{n}"] for n in range(6)] == [
        (16 + 88 * n, 16, 95 + 88 * n, 95) for n in range(6)
    ]


def test_groups_are_relative_and_a_background_becomes_their_own(tmp_path):
    parts = (
        layer("rectangle", "Bg", 0, 0, 343, 80, style=FILLED),
        text("Title", "Hi", 16, 8, 16, 22),
    )
    hidden = layer("oval", "Old", 0, 0, 9, 9, style=FILLED, isVisible=False)
    design = layout.load(
        document(tmp_path, layer("group", "Card", 16, 100, 343, 80, *parts), hidden)
    )
    assert design.boxes() == {
        "home": (0, 0, 375, 812),
        "card": (16, 100, 359, 180),
        "title": (32, 108, 48, 130),
    }
    assert design.view("card").style.background == "#ff0000"
    style = design.view("title").style
    assert (style.font_family, style.font_weight, style.italic) == ("Open Sans", 600, True)


def test_symbols_are_resized_and_overridden_through_nested_ones(tmp_path):
    dot = layer("oval", "Dot", 176, 8, 16, 16, style=FILLED, holds=RIGHT + FIXED_WIDTH)
    masters = [
        layer(
            "symbolMaster",
            "Tag",
            0,
            0,
            60,
            20,
            text("Word", "Tag", 0, 0, 60, 20, textBehaviour=1),
            symbolID="tag",
        ),
        layer(
            "symbolMaster",
            "Row",
            0,
            0,
            200,
            32,
            instance("Inner", "tag", 0, 0, 60, 20, Word_stringValue="Own"),
            dot,
            symbolID="row",
        ),
    ]
    rows = [
        instance("First", "row", 0, 0, 300, 32, **{"Inner/Word_stringValue": "Outer"}),
        instance("Second", "row", 0, 40, 200, 32),
        instance("Third", "row", 0, 80, 200, 32, Inner_symbolID=""),
    ]
    design = layout.load(document(tmp_path, *rows, masters=masters))
    assert [view.text for view in design.views if view.text] == ["Outer", "Own"]
    assert design.view("dot").box == (276, 8, 292, 24)


def test_pinned_edges_outrank_the_model(tmp_path):
    shapes = [
        layer("rectangle", "End", 16, 0, 100, 40, style=FILLED, holds=RIGHT + FIXED_WIDTH),
        layer("rectangle", "Both", 16, 60, 40, 40, style=FILLED, holds=LEFT + RIGHT),
    ]
    boxes = layout.synthesize(layout.load(document(tmp_path, *shapes))).boxes(475, 812)
    assert (boxes["end"][::2], boxes["both"][::2]) == ((116, 216), (16, 156))


def test_what_is_missing_or_unknown_is_told(tmp_path):
    loop = layer(
        "symbolMaster", "Loop", 0, 0, 9, 9, instance("Again", "loop", 0, 0, 9, 9), symbolID="loop"
    )
    layers = [
        layer("bitmap", "Photo", 0, 0, 90, 90, image={"_ref": "images/gone.png"}),
        layer("hologram", "New", 0, 100, 90, 90),
        instance("Outer", "loop", 0, 200, 9, 9),
    ]
    design = layout.load(document(tmp_path, *layers, masters=[loop]))
    assert {"photo", "new", "outer"} <= design.index.keys()
    assert all(words in " ".join(design.notes) for words in ("Photo", "New (hologram)", "Again"))


def test_a_damaged_or_oversized_archive_is_explained(tmp_path, monkeypatch):
    path = document(tmp_path)
    whole = path.read_bytes()
    for damaged in (whole[:-40], whole[:45] + b"\0" * 10 + whole[55:], b""):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=r"app.sketch: .*damaged.*Save it again"):
            layout.load(path)
    path.write_text("version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 9\n")
    with pytest.raises(InputError, match="git lfs pull"):
        layout.load(path)
    path.write_bytes(whole)
    monkeypatch.setattr(archive, "MAX_UNPACKED", 100)
    with pytest.raises(InputError, match="unpacks to more than"):
        layout.load(path)


@pytest.mark.parametrize("name", ["md-components-cards-safari", "picasso-demo", "picasso-features"])
def test_real_files_are_drawn_as_solved(browser, data, name):
    path = data / "designs" / "sketch" / f"{name}.sketch"
    design = layout.load(path, frame=(frame_names(path) or [None])[0])
    made = layout.synthesize(design)
    assert made.boxes(*design.size) == design.boxes()
    assert design.density == (2 if design.size[0] == 750 else 1)
    assert_drawn_as_solved(browser, made, [(375, 812), (320, 568), (800, 1280)], within=2)


def test_an_icon_takes_its_tint_is_never_cropped_and_reaches_android(tmp_path):
    icon = Image.new("RGBA", (20, 20))
    icon.paste("black", (4, 4, 16, 16))
    icon.save(tmp_path / "icon.png")
    Image.new("RGB", (20, 20), "blue").save(tmp_path / "photo.png")
    path = document(
        tmp_path,
        layer("bitmap", "Icon", 10, 10, 200, 200, image={"_ref": "icon.png"}, style=FILLED),
        layer("bitmap", "Photo", 10, 300, 200, 200, image={"_ref": "photo.png"}),
    )
    with zipfile.ZipFile(path, "a") as file:
        for name in ("icon.png", "photo.png"):
            file.write(tmp_path / name, name)
    layout.save(layout.synthesize(layout.load(path)), tmp_path / "res/layout/home.xml")
    xml = (tmp_path / "res/layout/home.xml").read_text()
    assert re.findall(r'scaleType="(\w+)"', xml) == ["fitCenter", "centerCrop"]
    assert "android:background" not in xml
    name = re.search(r"@drawable/(\w+)", xml)[1]
    with Image.open(tmp_path / f"res/drawable-nodpi/{name}.webp") as drawn:
        assert drawn.getpixel((10, 10)) == pytest.approx((255, 0, 0, 255), abs=12)
        assert drawn.getpixel((0, 0))[3] == 0
    link(tmp_path / "res")
