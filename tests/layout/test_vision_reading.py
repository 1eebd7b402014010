"""Images to designs with the shipped models. Chromium draws the screenshots."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import layout
from layout import chromium
from layout.read import image
from layout.read.image import boxes, coco, ocr, typeface
from layout.read.image.classes import classes
from layout.read.image.detection import Detection, boxes_of
from tests.conftest import unavailable
from tests.pictures import TRACES, encoded, settings_list

PAGE = """
<body style="margin: 0; background: #f3f4f8; font: 16px Roboto; color: #20242c">
<style>body > * { position: absolute; left: 24px; margin: 0; box-sizing: border-box }</style>
<h1 id="title" style="top: 90px; font-size: 30px">Welcome back</h1>
<p style="top: 146px; width: 300px; line-height: 24px">
  Sign in to see your orders, and to follow the parcels that are on their way.</p>
<input id="field" placeholder="Email address" style="top: 240px; width: 312px; height: 48px;
  font: inherit; padding: 0 14px; border: 2px solid #8890a4; border-radius: 4px">
<button id="button" style="top: 320px; width: 312px; height: 48px; font: bold 18px Roboto;
  border: 0; border-radius: 12px; background: #1a6b4a; color: white">Continue</button>
"""
FIELD, BUTTON = (24, 240, 336, 288), (24, 320, 336, 368)


@pytest.fixture(scope="module")
def shots():
    def take(page):
        taken = {}
        for scale in (1, 3):
            page.set_viewport_size({"width": 360 * scale, "height": 640 * scale})
            page.set_content(f'<html style="zoom: {scale}">{PAGE}')
            taken[scale] = page.screenshot()
        return taken

    try:
        chromium.find()
    except layout.InputError:
        unavailable("Chromium is not installed")
    return chromium.with_page(take)


def saying(design, words):
    (view,) = (view for view in design.views if (view.text or "").startswith(words))
    return view


@pytest.mark.parametrize("scale", [1, 3])
def test_a_screenshot_gives_its_components_with_their_text_and_looks(shots, scale):
    design = image.read(shots[scale])
    assert design.density == scale
    assert design.views[0].style.background == "#f3f4f8"

    button, field = saying(design, "Continue"), saying(design, "Email address")
    assert (button.kind, button.box) == ("button", tuple(scale * edge for edge in BUTTON))
    assert (field.kind, field.box) == ("input", tuple(scale * edge for edge in FIELD))
    assert (button.style.background, button.style.color) == ("#1a6b4a", "#ffffff")
    assert (field.style.border_color, field.style.border_width) == ("#8890a4", (2 * scale,) * 4)
    assert not any(button.style.border_width)
    assert button.style.radius[0] / scale == pytest.approx(12, abs=1)
    assert button.style.text_align == "center"
    assert field.style.padding[0] / scale == pytest.approx(16, abs=1.5)

    title, words = saying(design, "Welcome back"), saying(design, "Sign in to see your orders")
    assert title.style.font_size / scale == pytest.approx(30, abs=2)
    assert title.style.font_weight > 500 > words.style.font_weight
    assert words.style.line_height / scale == pytest.approx(24, abs=1)
    assert words.text.endswith("on their way.")


def test_a_tall_screenshot_is_read_to_its_end(shots):
    pixels = image.source(shots[1]).pixels[60:420]
    found = image.source(encoded(Image.fromarray(np.tile(pixels, (8, 1, 1))))).detect()
    buttons = np.array(BUTTON) + np.outer(360 * np.arange(8) - 60, (0, 1, 0, 1))
    assert (boxes.iou(buttons, boxes_of(found)) > 0.6).sum(1).tolist() == [1] * 8


def test_a_photographed_sketch_becomes_a_tidy_form():
    design = image.read((TRACES / "sketch.jpg").read_bytes(), sketch=True)
    fields = [view.box for view in design.views if view.kind == "input"]
    assert len(fields) == 3
    assert len({(left, bottom - top) for left, top, _, bottom in fields}) == 1
    kinds = {view.text.upper(): view.kind for view in design.views if view.text}
    assert {"SIGN UP": "button", "NAME": "text"}.items() <= kinds.items()


def test_a_paragraph_in_a_narrow_font_is_set_smaller_to_keep_its_lines():
    style, said = layout.Style(font_family="Arial, sans-serif", font_size=20), ["n" * 20] * 2
    wide, narrow = (SimpleNamespace(box=(0, 0, width, 48)) for width in (225, 190))
    assert typeface.fitted(style, wide, said, 1) == style
    assert typeface.fitted(style, narrow, said, 1).font_size == 17.5


def test_bare_paper_is_refused():
    grain = np.random.default_rng(0).normal(0, 3, (600, 800)) + np.linspace(150, 220, 800)
    with pytest.raises(layout.InputError, match="nothing is drawn"):
        image.read(encoded(Image.fromarray(grain.astype(np.uint8))), sketch=True)


@pytest.mark.parametrize(
    ("name", "step", "minimum"), [("screens", 16, 0.85), ("sketches", 3, 0.85)]
)
def test_the_detectors_find_most_of_what_people_labelled(data, name, step, minimum):
    hits = total = 0
    for entry in coco.read(data / "vision" / name / "valid.json")[::step]:
        found = image.source(Path(entry.file).read_bytes(), sketch=name == "sketches").detect()
        overlap = boxes.iou([each["box"] for each in entry.objects], boxes_of(found))
        hits += (overlap.max(1, initial=0) >= 0.5).sum()
        total += len(entry.objects) + len(found)
    assert 2 * hits / total > minimum


@pytest.mark.parametrize("sketch", [False, True])
def test_any_boxes_that_a_person_may_draw_give_a_design(sketch, monkeypatch):
    monkeypatch.setattr(ocr, "handwritten", lambda lines: ["Some words"] * len(lines))
    monkeypatch.setattr(ocr, "printed", lambda lines: [ocr.Reading("Some words", 1)] * len(lines))
    photo = image.source((TRACES / "sketch.jpg").read_bytes(), sketch=True)
    source, chance = photo if sketch else settings_list()[0], np.random.default_rng(0)
    for _ in range(5):
        starts = (chance.uniform(-0.1, 1, (8, 2)).clip(0) * source.size).astype(int)
        ends = np.minimum(starts + 2 ** chance.integers(0, 9, (8, 2)), source.size)
        labels = chance.choice(list(classes(sketch)), 8).tolist()
        found = [
            Detection((0, 0, 0, 0), label).at([*a, *b])
            for label, a, b in zip(labels, starts, ends, strict=True)
        ]
        design = source.design(found)
        for view in design.views[1:]:
            assert boxes.within(view.box, design.view(view.parent).box)[0, 0] == 1
