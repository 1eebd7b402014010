"""Comparing a written page in Chromium with the solver."""

import io

import pytest
from PIL import Image, ImageColor

import layout
from layout.write.html import page

BOXES = """() => Object.fromEntries([...document.querySelectorAll('[id]')].flatMap(element => {
    const box = element.getBoundingClientRect();
    const edges = [box.left, box.top, box.right, box.bottom];
    return element.checkVisibility() ? [[element.id, edges]] : [];
}))"""


def assert_drawn_as_solved(browser, made, sizes, html=None, within=1):
    density, html = made.design.density, html or page(made, "test")
    for size in sizes:
        drawn = browser(html, size, BOXES)
        px = round(size[0] * density), round(size[1] * density)
        solved = {
            view: box for view, box in made.boxes(*px).items() if view not in made.hidden(*px)
        }
        assert drawn.keys() & made.design.index.keys() == solved.keys()
        for view, box in solved.items():
            assert drawn[view] == pytest.approx([edge / density for edge in box], abs=within), (
                view,
                size,
                drawn[view],
                box,
            )


def assert_colours(browser, design, colours):
    """`colours` are CSS colours, by the point at which each should show at the design's size."""
    html = page(layout.synthesize(design), "test")
    with Image.open(io.BytesIO(browser(html, design.size))) as picture:
        drawn = {point: picture.getpixel(point)[:3] for point in colours}
    for point, colour in colours.items():
        assert drawn[point] == pytest.approx(ImageColor.getrgb(colour), abs=14), point
