"""What turns noisy boxes into a clean design. The boxes are given, so no detector runs."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

import layout
from layout.read.image import boxes, framing, ocr, outlines, paper, repetition, toggles
from layout.read.image.detection import Detection, boxes_of
from layout.read.image.pipeline import Source
from layout.write.html import page
from tests.pictures import TRACES, encoded, settings_list


def smooth(size, paint, ground="white"):
    """Drawn at four times the size, and scaled down."""
    image = Image.new("RGB", (4 * size[0], 4 * size[1]), ground)
    paint(ImageDraw.Draw(image), lambda *edges: [4 * edge for edge in edges])
    return np.asarray(image.reduce(4))


def test_rows_vote_on_a_class_and_a_missing_box_is_found_again():
    source, found = settings_list()
    icons = [each for each in found if each.label == "Image"]
    captions = [each for each in found if each.label == "Text"]
    seen = [
        *icons[:3],
        Detection(icons[3].box, "CheckedTextView", 0.6),
        *captions[:3],
        Detection(captions[3].box, "Text", 0.15),
        *captions[4:],
        Detection((200, 200, 220, 220), "Icon", 0.2),
    ]
    sure = [each for each in repetition.voted(source.pixels, seen, 1) if each.score >= 0.4]
    overlap = boxes.iou(boxes_of(found), boxes_of(sure))
    assert len(sure) == len(found)
    assert overlap.max(1).min() > 0.6
    assert [sure[at].label for at in overlap.argmax(1)] == [each.label for each in found]


def test_a_row_that_really_lacks_its_icon_gets_none():
    source, found = settings_list()
    pixels = source.pixels.copy()
    pixels[245:280, :50] = 255
    seen = [each for each in found if each.px != (16, 250, 40, 274)]
    assert repetition.voted(pixels, seen, 1) == seen


@pytest.fixture(scope="module")
def inbox():
    """Each title and the line under it share a box, and JPEG blurs their colours."""
    image, found = Image.new("RGB", (720, 900), "white"), []
    draw = ImageDraw.Draw(image)
    for row, name in enumerate(["Holidays", "Invoice", "Meeting notes", "Hello", "Weekly report"]):
        y = 60 + 160 * row
        draw.rounded_rectangle((24, y - 24, 696, y + 110), 24, "#f9f9fc")
        draw.text((56, y), name, "#15181e", font_size=36)
        draw.text((56, y + 42), f"Sent {row + 2} days ago by post", "#70757f", font_size=26)
        found.append(Detection((52, y + 4, 380, y + 74), "Text", 0.9))
    found.append(Detection((52, 104, 380, 134), "Text", 0.5))
    pixels = np.asarray(Image.open(io.BytesIO(encoded(image, "jpeg", quality=92))))
    return Source(pixels, stated_density=2).design(found)


def test_a_title_and_the_line_under_it_are_two_texts_that_do_not_overlap(inbox):
    texts = [view for view in inbox.views if view.text]
    assert [view.text for view in texts[:2]] == ["Holidays", "Sent 2 days ago by post"]
    assert len(texts) == 10
    edges = [view.box for view in texts]
    assert np.count_nonzero(boxes.shared(edges, edges)) == len(texts)


def test_a_screen_has_one_family_and_only_the_sizes_and_colours_that_were_used(inbox):
    styles = [view.style for view in inbox.views if view.text]
    assert len({style.font_family for style in styles}) == 1
    assert len({(style.font_size, style.color) for style in styles}) == 2


def test_faint_cards_are_found_and_are_alike(inbox):
    cards = [inbox.view(view.parent) for view in inbox.views if view.text][::2]
    assert len({card.id for card in cards}) == 5
    assert len({card.style for card in cards}) == 1
    assert cards[0].style.background not in (None, inbox.views[0].style.background)


def tick(draw, at, colour):
    draw.line(at(15, 20, 19, 24, 26, 15), colour, 8)


MARKS = {
    ("checkbox", False): lambda d, at: d.rounded_rectangle(at(11, 11, 29, 29), 8, None, "#555", 8),
    ("checkbox", True): lambda d, at: (
        d.rounded_rectangle(at(11, 11, 29, 29), 8, "#1565c0"),
        tick(d, at, "white"),
    ),
    ("radio", False): lambda d, at: d.ellipse(at(11, 11, 29, 29), None, "#555", 8),
    ("radio", True): lambda d, at: (
        d.ellipse(at(11, 11, 29, 29), None, "#1565c0", 8),
        d.ellipse(at(15.5, 15.5, 24.5, 24.5), "#1565c0"),
    ),
    "clock": lambda d, at: (
        d.ellipse(at(11, 11, 29, 29), None, "#555", 8),
        d.line(at(20, 14, 20, 20, 25, 23), "#555", 8),
    ),
    "calendar": lambda d, at: (
        d.rectangle(at(11, 11, 29, 29), None, "#555", 8),
        d.rectangle(at(11, 11, 29, 18), "#555"),
    ),
    "star": lambda d, at: d.regular_polygon(at(20, 20, 9), 5, fill="#555"),
    "menu": lambda d, at: [d.line(at(11, y, 29, y), "#555", 8) for y in (12, 20, 28)],
}


@pytest.mark.parametrize("mark", MARKS, ids=str)
def test_a_choice_is_told_from_an_icon(mark):
    toggle = toggles.choice(smooth((40, 40), MARKS[mark]), (11, 11, 29, 29))
    assert (toggle and toggle[:2]) == (mark if isinstance(mark, tuple) else None)


@pytest.mark.parametrize("on", [False, True])
@pytest.mark.parametrize("style", ["inside", "outlined", "over"])
def test_a_switch_is_on_if_its_thumb_is_at_the_right(style, on):
    def paint(draw, at):
        x, accent = (46, "#6750a4") if on else (26, "#79747e")
        track, thumb, radius = {
            "inside": (at(10, 10, 62, 42), "white", 13),
            "outlined": (at(10, 10, 62, 42), "white" if on else accent, 12 if on else 8),
            "over": (at(14, 16, 58, 36), accent, 16),
        }[style]
        is_pale = style == "over" or (style == "outlined" and not on)
        draw.rounded_rectangle(track, 64, "#d8d2e0" if is_pale else accent)
        draw.ellipse(at(x - radius, 26 - radius, x + radius, 26 + radius), thumb)

    assert toggles.switch(smooth((72, 52), paint), (10, 10, 62, 42)).on == on


def test_a_switch_keeps_its_state_and_its_colour_in_the_page():
    source, found = settings_list()
    design = source.design([*found, Detection((300, 70, 344, 94), "Switch", 0.8)])
    html = page(layout.synthesize(design), "settings")
    [switch] = [line for line in html.splitlines() if "<input" in line]
    assert 'role="switch"' in switch
    assert " checked" in switch
    assert "#2f6fed" in html


def test_icons_that_were_taken_for_text_or_choices_are_pictures():
    def paint(draw, at):
        for y in (22, 29, 36):
            draw.line(at(20, y, 40, y), "#333", 8)
        draw.regular_polygon(at(110, 30, 11), 5, fill="#333")
        draw.text(at(20, 70), "Recent files", "#333", font_size=72)

    found = [
        Detection((18, 18, 42, 40), "Text", 0.6),
        Detection((97, 17, 123, 43), "CheckedTextView", 0.6),
        Detection((18, 72, 120, 92), "Text", 0.9),
    ]
    views = Source(smooth((360, 200), paint)).design(found).views[1:]
    assert sorted(view.text or view.kind for view in views) == ["Recent files", "image", "image"]


def test_a_large_heading_that_was_missed_is_one_text():
    def paint(draw, at):
        for x, word in ((20, "A"), (64, "warm"), (184, "welcome")):
            draw.text(at(x, 20), word, "#222", font_size=168)
        draw.text(at(20, 120), "Sign in below", "#222", font_size=64)

    found = [Detection((18, 120, 120, 140), "Text", 0.9)]
    views = Source(smooth((420, 200), paint), stated_density=1).design(found).views[1:]
    assert sorted(view.text or view.kind for view in views) == ["A warm welcome", "Sign in below"]


def test_a_box_that_cuts_a_paragraphs_last_line_takes_all_of_it():
    lines = [
        "Orders placed before noon",
        "leave on the same day and",
        "reach you before the weekend",
    ]

    def paint(draw, at):
        for number, line in enumerate(lines):
            draw.text(at(20, 20 + 28 * number), line, "#222", font_size=80)

    found = [Detection((18, 20, 300, 87), "Text", 0.7)]
    views = Source(smooth((360, 160), paint), stated_density=1).design(found).views[1:]
    assert [view.text.split() for view in views] == [" ".join(lines).split()]


def test_a_device_is_cut_away_but_a_dark_card_is_not():
    screen = Image.open(TRACES / "screen.png").convert("RGB").resize((400, 860))
    poster = Image.new("RGB", (700, 1100), "#9cc7f0")
    draw = ImageDraw.Draw(poster)
    draw.rounded_rectangle((136, 146, 564, 1034), 50, "#16181c")
    card = np.array(poster.resize((700, 700)))
    mask = Image.new("L", screen.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 399, 859), 36, 255)
    poster.paste(screen, (150, 160), mask)

    window = framing.inside_device(np.asarray(poster))
    assert np.abs(np.subtract(window.box, (150, 160, 550, 1020))).max() <= 3
    assert window.pixels[[0, 0, -1, -1], [0, -1, 0, -1]].min() > 40
    assert framing.inside_device(card) is None
    assert framing.inside_device(np.asarray(screen)) is None


@pytest.mark.parametrize(
    ("label", "box", "is_kept"),
    [
        ("PageIndicator", (160, 600, 200, 612), True),
        ("TextButton", (250, 590, 350, 630), True),
        ("UpperTaskBar", (0, 0, 360, 24), True),
        ("Text", (40, 60, 320, 100), False),
        ("TextButton", (120, 400, 240, 440), False),
        ("ImageButton", (165, 505, 195, 535), False),
    ],
)
def test_a_device_stays_a_picture_on_a_screen_with_controls_of_its_own(label, box, is_kept):
    device = framing.Window((100, 200, 260, 500), np.zeros((300, 160, 3), np.uint8))
    assert framing.is_illustration(device, [Detection(box, label, 0.9)]) == is_kept


@pytest.mark.parametrize(
    ("words", "top"), [("example.org/shop/cart", 87), ("Search or jump to a page", 0)]
)
def test_a_browsers_bars_are_cut_away_but_a_pages_search_bar_is_not(words, top):
    image = Image.new("RGB", (1280, 500), "#fafaf5")
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 1280, 40), "#d3e3fd")
    draw.rectangle((0, 40, 1280, 86), "white")
    draw.line((0, 86, 1280, 86), "#dadce0")
    draw.rounded_rectangle((120, 46, 1160, 80), 17, "#edf2fa")
    draw.text((160, 54), words, "#1f1f1f", font_size=15)
    assert Source(np.asarray(image), stated_density=1).window.box == (0, top, 1280, 500)


def test_a_box_on_what_was_cut_away_brings_it_back():
    source, found = settings_list()
    framed = Source(source.pixels)
    framed.__dict__["window"] = framing.Window((0, 60, 360, 400), source.pixels[60:], "A frame")
    assert framed.design(found[1:]).size == (360, 340)
    assert framed.design(found).size == (360, 400)


def sheet_of_screens():
    sheet = np.full((800, 1200, 3), 240, np.uint8)
    for left, title in (80, "Log in"), (700, "Welcome"):
        cv2.rectangle(sheet, (left, 90), (left + 340, 720), (40,) * 3, 3)
        cv2.putText(sheet, title, (left + 70, 170), 0, 1.5, (40,) * 3, 1)
        cv2.rectangle(sheet, (left + 50, 300), (left + 290, 360), (40,) * 3, 2)
    cv2.arrowedLine(sheet, (420, 330), (700, 330), (40,) * 3, 2)
    cv2.putText(sheet, "then go", (490, 300), 0, 0.9, (40,) * 3, 2)
    return sheet


def test_the_screens_on_a_sheet_are_frames_and_the_notes_between_them_are_left_out(tmp_path):
    Image.fromarray(sheet_of_screens()).save(path := tmp_path / "sheet.png")
    assert layout.read.frame_names(path, sketch=True) == ["screen_1", "screen_2"]
    design = layout.load(path, sketch=True, frame="2")
    assert [view.text for view in design.views if view.text] == ["Welcome"]
    with pytest.raises(layout.InputError, match="it has 2 frames"):
        layout.load(path, sketch=True)


def test_cards_above_a_button_are_not_screens():
    sheet = sheet_of_screens()
    cv2.rectangle(sheet, (470, 640), (650, 700), (40,) * 3, 2)
    assert outlines.find(paper.flatten(sheet).ink) == []


@pytest.mark.parametrize("clutter", ["lines", "squares", "pen"])
def test_printed_lines_and_a_pen_are_not_ink(clutter):
    clean = sheet_of_screens()
    under = np.full_like(clean, 240)
    if clutter == "pen":
        cv2.line(under, (1090, 200), (1150, 650), (30, 40, 120), 22)
    else:
        under[7::29] = under[8::29] = (150, 170, 210)
        if clutter == "squares":
            under[:, 7::29] = under[:, 8::29] = (150, 170, 210)
    wanted, found = (paper.flatten(each).ink > 60 for each in (clean, np.minimum(clean, under)))
    assert np.abs(np.subtract(wanted.shape, found.shape)).max() <= 4
    assert found.sum() == pytest.approx(wanted.sum(), rel=0.2)


def test_a_few_marks_of_another_script_are_stray_but_a_drawing_in_it_is_not():
    assert ocr.main_scripts(["Sign in", "口", "Password"]) == {"LATIN"}
    assert "CJK" in ocr.main_scripts(["登录", "密码", "OK"])
