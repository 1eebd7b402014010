"""Comparing a written page in Chromium with the solver."""

import pytest

from layout.write.html import page

BOXES = """() => Object.fromEntries([...document.querySelectorAll('[id]')].map(element => {
    const box = element.getBoundingClientRect();
    return [element.id, [box.left, box.top, box.right, box.bottom]];
}))"""


def assert_drawn_as_solved(browser, made, sizes, html=None, within=1):
    density, html = made.design.density, html or page(made, "test")
    for size in sizes:
        drawn = browser(html, size, BOXES)
        solved = made.boxes(round(size[0] * density), round(size[1] * density))
        assert drawn.keys() == solved.keys()
        for view, box in solved.items():
            assert drawn[view] == pytest.approx([edge / density for edge in box], abs=within), (
                view,
                size,
            )
