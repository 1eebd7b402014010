"""Sessions and rules that release 0.1 stored."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import layout
from pbd.layouts import opening, rules, store
from tests.designs import PHONE, SMALL, TABLET

STORED = Path(__file__).parent / "stored"


@pytest.fixture(autouse=True)
def sessions(home):
    (home / "layouts").mkdir(parents=True)
    for trace in [*STORED.glob("dump-*.trace"), *STORED.glob("page-*.trace")]:
        shutil.copy(trace, home / "layouts")


def test_a_dump_keeps_its_fix_and_its_accepted_rule():
    made = opening.layout_of(STORED / "dump.xml", opening.Settings(density=2)).layout
    boxes = made.boxes(1600, 2560)
    assert [boxes[view][0] for view in ("badge", "badge_2", "badge_3")] == [1104] * 3


def test_a_page_keeps_its_fixes_relative_to_what_was_around_them():
    with opening.open_session(STORED / "page.json", opening.Settings()) as session:
        assert len(session.steps) == 3
        boxes = session.settled.boxes(*PHONE)
    assert boxes["more"][1] - boxes["card_11"][3] == 64
    for card in ("00", "01", "10", "11"):
        assert boxes[f"badge_{card}"][0] - boxes[f"card_{card}"][0] == pytest.approx(64, abs=8)
    assert boxes["badge_00"][0] - boxes["card_00"][0] == 64


def test_a_session_is_found_whatever_fields_a_reader_gains():
    design = layout.load(STORED / "page.json")
    richer = replace(design, views=tuple(replace(v, description="New") for v in design.views))
    assert store.fixes_for([richer]).name.startswith("page-")
    assert store.fixes_for([design.with_boxes({"more": (0, 0, 9, 9)})]) is None


@pytest.mark.parametrize("flows", [False, True])
def test_every_kind_of_change_keeps_its_effect(flows):
    design = replace(layout.load(STORED / "every-change-design.json"), flows=flows)
    made = rules.apply(rules.load(STORED / "every-change-v1.json"), layout.synthesize(design))
    assert made.boxes(360, 640) == design.boxes()
    wide, narrow = made.boxes(*TABLET), made.boxes(*SMALL)
    across = {
        "keep": (16, 116),
        "attach": (456, 556),
        "respond": (126, 446),
        "distribute": (376, 424),
        "third": (736, 784),
        "scale": (200, 600),
        "cap": (160, 640),
        "place": (40, 140),
    }
    assert {view: wide[view][::2] for view in across} == across
    assert wide["align"][0] == wide["anchor"][0]
    assert wide["keep_ratio"][3] - wide["keep_ratio"][1] == 200
    assert wide["shift"][1] - wide["align"][3] == 28
    assert narrow["stack"][:3] == (16, narrow["left"][3] + 12, 304)
