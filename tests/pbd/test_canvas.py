import pytest

import layout
from layout import Axis
from layout.base.geometry import END
from pbd.surfaces.canvas import BOTH, Draft
from tests.designs import TABLET, contacts


@pytest.fixture
def draft():
    return Draft(layout.synthesize(contacts()), "badge0", TABLET)


@pytest.mark.parametrize(
    ("by", "left", "words"),
    [
        (430, 552, "keep to the end of the container"),
        (280, 388, "centred in row0"),
        (646, 760, "16 dp from the end of row0"),
        (101, 212, ""),
    ],
)
def test_a_drag_snaps(draft, by, left, words):
    draft.drag(draft.original, Axis.X, BOTH, by, precision=15)
    assert (draft.box, draft.snapped[Axis.X]) == ((left, 92, left + 24, 116), words)
    assert draft.axes == [Axis.X]


def test_leaps_visit_the_likely_places_and_stop(draft):
    lefts = []
    for _ in range(4):
        draft.step(Axis.X, BOTH, 15, leap=True)
        lefts.append(draft.box[0])
    assert lefts[0] < lefts[1] < lefts[2] == lefts[3] == 552


def test_a_view_cannot_be_resized_inside_out(draft):
    draft.drag(draft.original, Axis.X, (END,), -300, precision=15)
    assert draft.box == (112, 92, 113, 116)
