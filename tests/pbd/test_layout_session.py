import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import layout
from layout import Axis, InputError
from pbd import LayoutSession
from pbd.layouts import rules
from tests.designs import (
    PHONE,
    SHOWCASE,
    SMALL,
    SMALL_TABLET,
    TABLET,
    any_design,
    contacts,
    design,
    moved,
)

BADGES = [f"badge{row}" for row in range(4)]


def fix(session, view, size, dx):
    session.fix(view, size=size, box=moved(session.design.view(view).box, dx))


def lefts(made, size):
    return [made.boxes(*size)[badge][0] for badge in BADGES]


@pytest.fixture
def session():
    """The first badge has been taken along with the end of the tablet."""
    session = LayoutSession(contacts())
    assert lefts(session.layout, TABLET) == [112] * 4
    fix(session, "badge0", TABLET, 440)
    return session


def test_one_fix_reaches_like_views_on_all_devices(session):
    assert lefts(session.layout, TABLET) == [552] * 4
    assert lefts(session.layout, PHONE) == [164] * 4
    assert session.layout.boxes(360, 640) == contacts().boxes()
    best = session.suggestions[0]
    assert (best.views, best.confidence > 0.5) == (tuple(BADGES[1:]), True)
    assert str(best).startswith("Images")
    assert str(best).endswith("keep to the end of the container")


def test_without_the_voted_hypotheses_the_others_do_not_follow(session):
    unlearned = LayoutSession(contacts(), learn=False)
    fix(unlearned, "badge0", TABLET, 440)
    assert lefts(unlearned.layout, TABLET) == lefts(session.settled, TABLET) == [552, 112, 112, 112]


def test_other_views_stay_put(session):
    before = layout.synthesize(contacts())
    for size in (SMALL, PHONE, TABLET):
        now = session.layout.boxes(*size)
        assert [view for view, box in before.boxes(*size).items() if now[view] != box] == BADGES


def test_accept_undo_and_redo(session):
    session.accept()
    assert (lefts(session.settled, TABLET), session.suggestions) == ([552] * 4, [])
    assert "which you accepted" in layout.explain(session.settled, "badge2")[0].reason
    assert session.undo()
    assert lefts(session.settled, TABLET) == [552, 112, 112, 112]
    assert session.undo()
    assert not session.undo()
    assert lefts(session.layout, TABLET) == [112] * 4
    assert [session.redo(), session.redo(), session.redo()] == [True, True, False]
    session.restart()
    assert not session.fixes
    session.undo()
    assert lefts(session.settled, TABLET) == [552] * 4


def test_a_rejected_suggestion_is_a_negative_example(session):
    session.reject()
    assert lefts(session.layout, TABLET) == [552, 112, 112, 112]
    assert not any(set(each.views) & set(BADGES) for each in session.suggestions)
    assert session.rules == []


def test_leaving_one_view_out_narrows_the_rule():
    session = LayoutSession(contacts().with_boxes({"badge3": (112, 308, 160, 332)}))
    fix(session, "badge0", TABLET, 440)
    session.reject(only="badge3")
    assert lefts(session.layout, TABLET) == [552, 552, 552, 112]
    assert "24 dp wide" in str(session.suggestions[0])


def test_leaving_out_an_identical_view_keeps_the_suggestion_for_the_rest(session):
    session.reject(only="badge3")
    assert lefts(session.layout, TABLET) == [552, 552, 552, 112]


def test_narrow_and_wide_fixes_are_learned_as_a_breakpoint(session):
    fix(session, "badge0", PHONE, 0)
    assert not session.conflicts
    assert lefts(session.layout, (599, 900)) == [112] * 4
    assert lefts(session.layout, SMALL_TABLET) == [352] * 4
    assert "from 600 dp" in str(session.suggestions[0])


def test_a_wider_margin_on_tablets_leaves_phones_alone():
    session = LayoutSession(contacts())
    fix(session, "name0", TABLET, 16)
    assert [session.layout.boxes(*size)["name3"][0] for size in (PHONE, SMALL_TABLET)] == [16, 32]


def test_a_maximum_size_is_learned_from_one_fix():
    session = LayoutSession(design(("form", (16, 24, 344, 224), "card")))
    session.fix("form", size=TABLET, box=(160, 24, 640, 224))
    assert [session.layout.boxes(w, 900)["form"][::2] for w in (412, 1000)] == [
        (16, 396),
        (260, 740),
    ]


def test_a_fix_at_the_designs_own_size_edits_the_design():
    session = LayoutSession(SHOWCASE)
    before = session.layout.boxes(*TABLET)
    session.fix("buy", size=(360, 640), box=(16, 372, 344, 420))
    assert session.layout.boxes(360, 640) == SHOWCASE.boxes() | {"buy": (16, 372, 344, 420)}
    after = session.layout.boxes(*TABLET)
    assert after["buy"][::2] == (16, 784)
    assert after | {"buy": None} == before | {"buy": None}


def test_a_fix_on_one_axis_leaves_the_other_free():
    session = LayoutSession(contacts())
    session.fix("badge0", size=TABLET, box=(552, 92, 576, 116), axes=[Axis.X])
    session.fix("row0", size=TABLET, box=(0, 96, 800, 160), axes=[Axis.Y])
    assert session.layout.boxes(*TABLET)["badge0"] == (552, 116, 576, 140)


@pytest.fixture
def conflicted(session):
    fix(session, "name0", TABLET, 8)
    fix(session, "badge2", TABLET, 440)
    fix(session, "badge1", TABLET, 220)
    return session


def test_contradictory_fixes_are_named_and_still_hold(conflicted):
    (conflict,) = conflicted.conflicts
    assert str(conflict) == "No one rule explains fix 1 (badge0) and fix 4 (badge1)"
    assert lefts(conflicted.settled, TABLET)[:3] == [552, 332, 552]


@pytest.mark.parametrize(
    ("repair", "expected"),
    [
        (lambda s: s.drop(4), [552, 552, 552, 552]),
        (lambda s: s.keep_as_exception(4), [552, 332, 552, 552]),
        (lambda s: s.pin(s.conflicts[0], s.conflicts[0].hypotheses[1]), [552, 332, 552, 332]),
    ],
    ids=["drop", "exception", "pin"],
)
def test_repairs(conflicted, repair, expected):
    repair(conflicted)
    assert not conflicted.conflicts
    assert lefts(conflicted.layout, TABLET) == expected
    conflicted.undo()
    assert conflicted.conflicts


def test_saved_rules_apply_to_another_screen(session):
    session.accept()
    rules.save(session.rules, "badges")
    other = layout.synthesize(contacts(rows=2, prefix="team_", top=200))
    boxes = rules.apply(rules.load("badges"), other).boxes(*TABLET)
    assert (boxes["team_badge1"][0], boxes["team_name1"][0]) == (552, 16)


def test_answering_a_question_settles_it():
    session = LayoutSession(design(("a", (40, 300, 200, 348)), ("b", (230, 420, 300, 470))))
    question = session.question()
    assert 2 <= len({answer.box for answer in question.answers}) <= 3
    session.answer(question, question.answers[1])
    assert session.settled.boxes(*question.size)[question.view] == question.answers[1].box
    assert (session.question() or ())[:2] != question[:2]


@pytest.mark.parametrize(
    ("view", "size", "box", "cause"),
    [
        ("bagde0", TABLET, (0, 0, 9, 9), "Did you mean 'badge0'"),
        ("badge0", TABLET, (9, 0, 0, 9), "inverted"),
        ("badge0", TABLET, (0, 0, float("nan"), 9), "finite numbers"),
        ("badge0", (0, 5), (0, 0, 9, 9), "width and height"),
    ],
)
def test_a_bad_fix_changes_nothing(session, view, size, box, cause):
    with pytest.raises(InputError, match=cause):
        session.fix(view, size=size, box=box)
    assert len(session.steps) == 1


@settings(max_examples=60)
@given(st.just(SHOWCASE) | any_design(maximum=6).filter(lambda drawn: drawn.views), st.data())
def test_whatever_is_done_every_fix_holds(drawn, data):
    session, wanted = LayoutSession(drawn), {}
    for _ in range(data.draw(st.integers(1, 5))):
        view = data.draw(st.sampled_from(list(drawn.index)))
        size = data.draw(st.sampled_from([SMALL, PHONE, TABLET, (360, 640), (360, 800)]))
        shifts = st.sampled_from([0, 8, size[0] - 360, (size[0] - 360) // 2, size[1] - 640])
        box = moved(session.layout.boxes(*size)[view], data.draw(shifts), data.draw(shifts))
        session.fix(view, size=size, box=box)
        wanted[view, size] = box
        if session.suggestions:
            data.draw(st.sampled_from([session.accept, session.reject, session.question]))()
        for made in (session.settled, session.layout):
            assert {key: made.boxes(*key[1])[key[0]] for key in wanted} == wanted
            assert made.boxes(360, 640) == session.design.boxes()
        assert all(conflict.examples for conflict in session.conflicts)
