"""The written pages, drawn by Chromium."""

import pytest

import layout
from layout.write.html import page
from tests.designs import SHOWCASE, design, every_kind_of_constraint
from tests.layout.drawn import BOXES, assert_drawn_as_solved


@pytest.mark.parametrize(("name", "made"), every_kind_of_constraint().items())
def test_chromium_agrees_with_the_solver(browser, name, made):
    sizes = [(320, 568), (360, 640), (413, 915), (800, 1280), (800, 700), (1281, 799)]
    assert_drawn_as_solved(browser, made, sizes)


def test_chromium_agrees_on_real_screens(browser, dumps):
    for file in dumps:
        made = layout.synthesize(layout.load(file))
        assert_drawn_as_solved(browser, made, [(320, 568), (412, 916), (800, 1280)])


@pytest.mark.parametrize("font", ["DejaVu Sans", "Roboto"])
def test_text_fits_in_wide_and_narrow_fonts(browser, font):
    made = layout.synthesize(SHOWCASE)
    html = page(made, "test").replace("Roboto, Arial", f"'{font}', Arial")
    assert_drawn_as_solved(browser, made, [(320, 568), (800, 1280)], html)


def test_longer_text_pushes_its_neighbour(browser):
    html = page(layout.synthesize(SHOWCASE), "test").replace(
        "Trail shoes", "Zapatillas de trail running"
    )
    drawn = browser(html, (600, 960), BOXES)
    assert drawn["title"][2] > 160
    assert drawn["badge"][0] == pytest.approx(drawn["title"][2] + 8, abs=0.1)


def test_text_and_ids_stay_text(browser):
    nasty = '</style><script>document.title="x"</script> & "{{ 1 }}"'
    drawn = design(
        (nasty, (0, 0, 360, 60), "text", nasty), ("1 b", (0, 80, 360, 120), "input", nasty)
    )
    made = layout.synthesize(drawn)
    script = """() => [document.scripts.length, document.querySelector('p').textContent,
        document.querySelector('input').placeholder]"""
    assert browser(page(made, "test"), (360, 640), script) == [0, nasty, nasty]
    assert_drawn_as_solved(browser, made, [(600, 960)])


def test_a_style_is_stored_and_drawn(browser):
    style = {
        "color": "#FFF",
        "background": "#102030",
        "radius": 12,
        "padding": [16, 8, 16, 8],
        "font_size": 30,
        "font_weight": 700,
        "font_family": 'Odd"; } </style>, serif',
        "text_align": "end",
    }
    view = {"id": "go", "box": [32, 32, 400, 128], "kind": "button", "text": "Go", "style": style}
    drawn = layout.Design.from_dict({"size": [720, 1280], "density": 2, "views": [view]})
    assert layout.Design.from_dict(drawn.to_dict()) == drawn
    script = """() => { const s = getComputedStyle(document.getElementById('go'));
        return [s.color, s.backgroundColor, s.borderRadius, s.padding, s.fontSize, s.textAlign];
    }"""
    seen = browser(page(layout.synthesize(drawn), "test"), (360, 640), script)
    assert seen == ["rgb(255, 255, 255)", "rgb(16, 32, 48)", "6px", "4px 8px", "15px", "end"]
