import math

import numpy as np
import pytest

from layout.write.vector_drawable import vector_drawable

SQUARE = '<path d="M0 0H9V9H0Z" fill="#f008"/>'


def drawable(body):
    return vector_drawable(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">{body}</svg>'.encode(),
        (40, 20),
    )


def stated(element):
    return {name.removeprefix("android:"): value for name, value in element.attributes.items()}


@pytest.mark.parametrize("seed", range(5))
def test_groups_move_a_point_as_any_matrix_does(seed):
    a, b, c, d, e, f = np.random.default_rng(seed).uniform(-3, 3, 6)
    groups = list(drawable(f'<g transform="matrix({a} {b} {c} {d} {e} {f})">{SQUARE}</g>').walk())
    x, y = 2, 5
    for own in map(stated, reversed(groups[1:-1])):  # As Android does: scale, turn, move.
        x, y = x * float(own.get("scaleX", 1)), y * float(own.get("scaleY", 1))
        turn = math.radians(float(own.get("rotation", 0)))
        x, y = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
        x, y = x + float(own.get("translateX", 0)), y + float(own.get("translateY", 0))
    assert (x, y) == pytest.approx((2 * a + 5 * c + e, 2 * b + 5 * d + f), abs=0.01)


def test_paints_are_inherited_and_an_outline_mask_is_a_clip():
    mask = '<mask id="m"><circle cx="5" cy="5" r="4" fill="#fff"/></mask>'
    root = drawable(f'{mask}<g mask="url(#m)" stroke="blue" opacity=".5">{SQUARE}</g>')
    _, _, clip, path = root.walk()
    assert (stated(root)["width"], clip.tag) == ("40dp", "clip-path")
    wanted = {"fillColor": "#88FF0000", "strokeColor": "#FF0000FF", "strokeAlpha": "0.5"}
    assert stated(path).items() >= wanted.items()


@pytest.mark.parametrize(
    "body", ["<text>A</text>", '<image href="a.png"/>', "<g", '<path d="&quot;"/>', ""]
)
def test_what_it_cannot_draw_gives_none(body):
    assert drawable(body) is None
