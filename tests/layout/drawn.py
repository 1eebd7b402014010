"""Comparing a written page in Chromium with the solver."""

import pytest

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
