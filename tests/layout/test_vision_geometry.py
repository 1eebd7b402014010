"""The parts of vision that need no model."""

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from layout.base.notes import Notes
from layout.read.image import backdrops, boxes, ink, paper, screens
from layout.read.image.align import aligned
from layout.read.image.classes import SKETCH_CLASSES
from layout.read.image.detection import Detection
from layout.read.image.handwriting import Drawn
from layout.read.image.snapping import snapped
from layout.read.image.wireframe import tidy


def test_near_alignments_become_alignments_and_exact_boxes_stay():
    rough = [
        (16, 0, 344, 40),
        (17, 50, 100, 70),
        (15, 80, 60, 100),
        (141, 110, 221, 130),
        (30, 140, 90, 160),
    ]
    moved = aligned(rough, [True, False, False, False, False], (0, 0, 360, 640), 1.5)
    assert [box[0] for box in moved] == [16, 16, 16, 140, 30]


def test_a_rough_box_moves_to_the_edges_of_its_picture():
    pixels = np.full((100, 100, 3), 255, np.uint8)
    pixels[20:60, 30:80] = 90
    assert ink.tightened(pixels, (27, 22, 83, 57), 5) == (30, 20, 80, 60)


def test_a_box_that_cuts_a_shape_off_grows_to_hold_it_but_not_its_neighbour():
    pixels = np.full((300, 300, 3), 255, np.uint8)
    pixels[50:200, 80:220] = pixels[205:215, 100:200] = 30
    assert ink.uncut(pixels, (80, 50, 220, 180)) == (80, 50, 220, 200)


def test_text_is_split_into_lines_without_its_neighbours():
    image = Image.new("RGB", (200, 100), "#203040")
    draw = ImageDraw.Draw(image)
    draw.multiline_text((20, 10), "jiggly quip\nthin little", "#ffd000", font_size=24, spacing=3)
    draw.line((16, 0, 16, 100), "white")
    lifted = ink.lift(np.asarray(image), (18, 12, 140, 62), 1)
    assert len(lifted.lines) == 2
    assert lifted.box[0] > 17
    assert np.abs(lifted.colour - (255, 208, 0)).max() < 4


def test_a_backdrop_is_the_simplest_paint_that_fits():
    flat = np.full((80, 120, 3), (10, 20, 30), np.uint8)
    ramp = flat + np.arange(80, dtype=np.uint8)[:, None, None] * 2
    noise = np.random.default_rng(0).integers(0, 255, flat.shape, dtype=np.uint8)
    flat[10:70, 10:100] = 255
    paints = [
        backdrops.backdrop(each, (0, 0, 120, 80), [(10, 10, 100, 70)])
        for each in (flat, ramp, noise)
    ]
    assert (paints[0].background, paints[0].picture) == ("#0a141e", None)
    assert (paints[1].gradient.angle, paints[1].gradient.stops[0][1]) == (180, "#0a141e")
    assert paints[2].picture


def test_windows_of_a_tall_page_are_joined_again(monkeypatch):
    """A perfect detector, which sees each red or green rectangle as far as its window goes."""

    def look(pixels, threshold, sketch):
        return [
            Detection((x, y, x + w, y + h), label, 0.9)
            for channel, label in enumerate(["Text", "Card"])
            for x, y, w, h, _ in cv2.connectedComponentsWithStats(pixels[..., channel].copy())[2][
                1:
            ]
        ]

    truth = [(20, y, 200, y + 30) for y in range(10, 3900, 70)] + [
        (10, 300, 350, 2500),
        (10, 2600, 350, 2900),
    ]
    pixels = np.zeros((4000, 360, 3), np.uint8)
    for left, top, right, bottom in truth:
        pixels[top:bottom, left:right, int(left == 10)] = 255
    monkeypatch.setattr(screens, "look", look)
    assert sorted(each.px for each in screens.detect(pixels, 1)) == sorted(truth)


def photographed(corners):
    """Three ruled boxes on a sheet that lies on a desk, under uneven light."""
    sheet = np.full((600, 800, 3), 235, np.uint8)
    for top in (100, 250, 400):
        cv2.rectangle(sheet, (100, top), (700, top + 80), (60, 60, 120), 3)
    upright = np.float32([[0, 0], [800, 0], [800, 600], [0, 600]])
    matrix = cv2.getPerspectiveTransform(upright, np.float32(corners))
    photo = cv2.warpPerspective(sheet, matrix, (1000, 800), borderValue=(90, 70, 50))
    grain = np.random.default_rng(0).normal(0, 3, photo.shape)
    return (photo * np.linspace(0.7, 1, 1000)[:, None] + grain).clip(0, 255).astype(
        np.uint8
    ), matrix


@pytest.mark.parametrize(
    "corners",
    [
        [(160, 90), (880, 140), (950, 720), (60, 690)],
        [(12, -69), (1084, 63), (988, 869), (-84, 737)],
    ],
    ids=["on a desk", "filling the picture"],
)
def test_a_photographed_sheet_comes_out_level_and_clean(corners):
    photo, matrix = photographed(corners)
    page = paper.flatten(photo)
    found = cv2.connectedComponentsWithStats((page.ink > 0).view(np.uint8))[2][1:]
    assert len(found) == 3
    left, top, width, height, _ = found[1]
    expected = boxes.transformed((100, 250, 700, 330), page.from_photo @ matrix)
    assert boxes.iou((left, top, left + width, top + height), expected)[0, 0] > 0.85
    assert height / width < 0.19


def test_a_wobbly_form_is_lined_up():
    design = tidy(
        [
            Drawn("Label", (22, 106, 118, 134), "Name", 28),
            Drawn("TextBox", (205, 96, 520, 148), "", 0),
            Drawn("Label", (31, 178, 150, 207), "Street", 29),
            Drawn("TextBox", (193, 175, 497, 219), "", 0),
        ],
        Notes(),
    )
    name, first, street, second = (view.box for view in design.views[1:])
    assert (name[0], first[::2]) == (street[0], second[::2])
    assert first[3] - first[1] == second[3] - second[1]
    assert name[1] + name[3] == first[1] + first[3]


CORNERS, SIDES = st.integers(0, 600), st.integers(5, 300)


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from(list(SKETCH_CLASSES)), CORNERS, CORNERS, SIDES, SIDES),
        min_size=1,
        max_size=10,
    )
)
def test_nothing_overlaps_on_a_tidy_page(parts):
    drawn = [Drawn(label, (x, y, x + w, y + h), "Some words", 20) for label, x, y, w, h in parts]
    page, *placed = (view.box for view in tidy(drawn, Notes()).views)
    assert len(placed) == len(parts)
    assert not np.triu(boxes.shared(placed, placed), 1).any()
    assert (boxes.within(placed, page) == 1).all()


def test_a_box_survives_the_way_to_a_slanted_photograph_and_back():
    _, matrix = photographed([(260, 40), (930, 240), (760, 760), (60, 560)])
    box = [(100, 250, 700, 290)]
    assert np.allclose(boxes.untransformed(boxes.transformed(box, matrix), matrix), box, atol=0.1)


def test_detections_snap_to_shapes_and_those_that_the_pixels_contradict_go():
    image = Image.new("RGB", (360, 200), "white")
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((24, 20, 335, 67), 8, "#1a6b4a")
    draw.text((24, 120), "A rather long line of words", "black", font_size=18)
    found = [
        Detection((40, 22, 290, 62), "TextButton", 0.6),
        Detection((50, 121, 130, 141), "Text", 0.6),
        Detection((120, 121, 200, 141), "Text", 0.6),
        Detection((0, 90, 140, 190), "Card", 0.5),
        Detection((250, 90, 340, 190), "Card"),
    ]
    words, button, drawn = snapped(np.asarray(image), found, 1)
    assert (
        boxes.iou(words.box, draw.textbbox((24, 120), "A rather long line of words", font_size=18))
        > 0.75
    )
    assert (button.px, drawn) == ((24, 20, 336, 68), found[-1])
