"""A damaged file is read or refused by name, and what is read can be written in every format.

PBD_FUZZ=N tries N mutants of each sample.
"""

import json
import os
import zipfile
from random import Random

import pytest
from lxml import etree

import layout
from layout.android.check import check
from layout.android.edit.mend import mend
from layout.android.port import port
from layout.android.screen import Screen
from layout.base.errors import blaming
from layout.write import FORMATS
from tests.layout import figma, mutations, test_read, test_sketch
from tests.layout.android import apps

ROUNDS = int(os.environ.get("PBD_FUZZ", 16))

PICTURE = "data:image/png;base64,AAAA"
STYLE = {
    "background": "#eee",
    "gradient": {"stops": [[0, "#000"], [1, "#fff"]], "angle": 90},
    "border_color": "#111",
    "border_width": [1, 0, 2, 0],
    "radius": 8,
    "shadows": [{"color": "#0003", "y": 1, "blur": 3, "spread": 1}],
    "opacity": 0.9,
}
TYPE = {"font_family": "Inter", "font_size": 26, "line_height": 30, "letter_spacing": 1}
DESIGN = {
    "size": [800, 640],
    "density": 1,
    "flows": True,
    "views": [
        {"id": "card", "box": [16, 16, 784, 300], "style": STYLE, "intent": {"most": 900}},
        {
            "id": "title",
            "box": [32, 32, 400, 92],
            "parent": "card",
            "text": "A title that is long enough to wrap",
            "baseline": 20,
            "style": TYPE | {"padding": 2},
            "marks": [{"start": 2, "end": 7, "style": {"font_size": 30}, "link": "https://a.b"}],
            "intent": {"across": [0, 1], "least": 100},
        },
        {"id": "a", "box": [420, 32, 760, 280], "kind": "image", "style": {"picture": PICTURE}},
        {"id": "b", "box": [16, 320, 384, 376], "kind": "input", "text": "Name", "module": "Row"},
        {"id": "c", "box": [416, 320, 784, 376], "kind": "button", "text": "Go", "module": "Go"},
    ],
}


def design_json(folder, random):
    mutant = mutations.json_mutant(DESIGN | {"flows": random.random() < 0.7}, random)
    (folder / "design.json").write_text(json.dumps(mutant))
    return folder / "design.json"


def figma_response(folder, random):
    black = {"r": 0, "g": 0, "b": 0, "a": 0.5}
    graded = {
        "type": "GRADIENT_LINEAR",
        "gradientHandlePositions": [{"x": 0, "y": 0}, {"x": 1, "y": 1}],
        "gradientStops": [{"position": 0, "color": black}, {"position": 1, "color": black}],
    }
    shadow = {"type": "DROP_SHADOW", "color": black, "offset": {"x": 0, "y": 1}, "radius": 3}
    marked = {"characterStyleOverrides": [0, 1, 1], "styleOverrideTable": {"1": {"fontSize": 9}}}
    drawn = {"fillGeometry": [{"path": "M0 0L9 9Z"}], "relativeTransform": [[1, 0, 0], [0, 1, 0]]}
    items = (
        figma.label("Title", "Hello there", 16, 16, 90, 20, **marked),
        figma.shape("Bar", 120, 16, 400, 40, layoutGrow=1, minWidth=50, maxWidth=500),
        figma.node("VECTOR", "Icon", 540, 16, 24, 24, fills=figma.GREY, **drawn),
    )
    looks = {"strokes": figma.GREY, "strokeWeight": 1, "cornerRadius": 4, "effects": [shadow]}
    row = figma.node("FRAME", "Row", 0, 0, 600, 72, *items, layoutMode="HORIZONTAL", **looks)
    scaled = figma.shape("Hero", 16, 90, 560, 200, constraints={"horizontal": "SCALE"})
    frame = figma.node("FRAME", "Screen", 0, 0, 600, 640, row, scaled, fills=[graded])
    return figma.saved(folder, mutations.json_mutant(frame, random))


def sketch_document(folder, random):
    layer, instance = test_sketch.layer, test_sketch.instance
    points = [{"point": f"{{{x}, {y}}}", "cornerRadius": 2} for x, y in ((0, 0), (1, 0), (1, 1))]
    style = test_sketch.FILLED | {"borders": [{"thickness": 2}], "shadows": [{"blurRadius": 3}]}
    parts = (
        layer("rectangle", "Bg", 0, 0, 200, 60, style=style),
        test_sketch.text("Label", "Hi", 16, 8, 16, 22, holds=test_sketch.RIGHT),
        layer("shapePath", "Arrow", 160, 8, 20, 20, points=points, style=style, rotation=90),
    )
    uses = instance("One", "chip", 16, 16, 343, 60, Label_stringValue="Longer")
    layers = [
        layer("artboard", "Home", 0, 0, 375, 812, uses, instance("Two", "chip", 16, 90, 200, 60)),
        layer("symbolMaster", "Chip", 0, 0, 200, 60, *parts, symbolID="chip"),
    ]
    with zipfile.ZipFile(folder / "app.sketch", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("document.json", json.dumps({"pages": [{"_ref": "page"}]}))
        file.writestr("page.json", json.dumps(mutations.json_mutant({"layers": layers}, random)))
    return folder / "app.sketch"


def screen_dump(folder, random):
    (folder / "dump.xml").write_text(mutations.xml_mutant(test_read.DUMP, random), "utf-8")
    return folder / "dump.xml"


VALUES = """<resources>
  <dimen name="gap">8dp</dimen>
  <string name="hi">Hello there</string>
  <style name="Big" parent="Base"><item name="android:textSize">20sp</item></style>
  <style name="Base"><item name="android:padding">@dimen/gap</item></style>
</resources>"""


def android_layout(folder, random):
    view, text, block = apps.view, apps.text, apps.block
    between = {"Start_toEndOf": "a", "End_toEndOf": "parent", "Top_toTopOf": "parent"}
    anchored = apps.constraints(
        block("a", 0, 0, DimensionRatio="1:1", Width_percent="0.2", **apps.CORNER),
        text("b", "@string/hi", 0, maxLines=2, Horizontal_bias="0.3", Width_max=200, **between),
        view("Barrier", "e", 0, 0, app_barrierDirection="end", app_constraint_referenced_ids="a,b"),
        height="wrap",
    )
    row = apps.row(
        text("c", "Name", 0, weight=1, style="@style/Big", letterSpacing="0.1", lines=1),
        view("ImageView", "d", "wrap", 40, marginLeft="@dimen/gap", adjustViewBounds="true"),
        weightSum="2",
    )
    related = view(
        "RelativeLayout", None, "match", 60, block("f", 9, 9), block("g", 9, 9, below="f")
    )
    sources = {
        apps.write(folder, apps.column(row, anchored, '<include layout="@layout/part" />')): 4,
        apps.write(folder, related, "part"): 1,
        folder / "values/values.xml": 1,
    }
    screen, _, values = sources
    values.parent.mkdir()
    values.write_text(VALUES)
    [damaged] = random.choices(list(sources), list(sources.values()))
    damaged.write_text(mutations.xml_mutant(damaged.read_text(), random))
    return screen


SAMPLES = [design_json, figma_response, sketch_document, screen_dump, android_layout]


def try_mutant(sample, folder, seed):
    """Whether it was read."""
    random = Random(seed)
    path = sample(folder, random)
    if random.random() < 0.1:
        path.write_bytes(mutations.byte_mutant(path.read_bytes(), random))
    try:
        design = layout.load(path)
        if sample is android_layout:
            check(Screen.open(path), pictures=True)
            if seed % 10 == 0:
                port(mend(Screen.open(path)).screen)
        with blaming(path):
            made = layout.synthesize(design)
    except layout.InputError as error:
        message = str(error)
    else:
        for name in FORMATS.keys() - ({"png"} if seed % 8 else set()):  # It is the slow one.
            layout.save(made, folder / "out" / name, name)
        etree.parse(folder / "out" / "android")
        return True
    assert message.startswith(str(folder))
    assert ". " in message, "It names no next step."
    return False


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.__name__)
def test_a_damaged_file_is_read_or_refused(tmp_path, sample):
    outcomes = set()
    for seed in range(ROUNDS):
        (folder := tmp_path / str(seed)).mkdir()
        outcomes.add(try_mutant(sample, folder, seed))
    assert outcomes == {True, False}
