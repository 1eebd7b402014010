"""Loops and conditions that are seen early, learned from an answer, or simply said."""

import pytest

from pbd import Macro, RunError
from pbd.macros import repair
from pbd.macros.records import Named, Ruled
from tests.forms import Desk
from tests.pbd.test_macro_programs import reordered, stock


@pytest.fixture
def desk():
    return Desk()


def test_an_answer_in_a_thresholds_gap_narrows_it(desk):
    for who, amount in [("Ada", 2500), ("Bo", 500), ("Cy", 1800)]:
        ticks = [("urgent", True)] * (amount > 1000)
        desk.show(("customer", who), ("amount", amount), *ticks, "save", who=who, amount=amount)
    for amount, is_ticked in ((1100, True), (950, False)):
        answer = (lambda proposal: proposal.choices[0].action) if is_ticked else (lambda _: None)
        desk.macro.run(desk.fresh(), {"who": "Di", "amount": amount}, ask=answer)
    assert [desk.run(who="Ed", amount=amount)["urgent"] for amount in (700, 1300)] == [False, True]
    with pytest.raises(RunError):
        desk.run(who="Ed", amount=1000)


def test_an_answer_for_a_new_category_is_remembered(desk):
    for who, zone, post in [
        ("Ada", "A", "Express"),
        ("Bo", "B", "Courier"),
        ("Cy", "A", "Express"),
    ]:
        desk.show(("customer", who), ("post", post), "save", who=who, zone=zone)

    def answer(proposal):
        return proposal.choices[0].action._replace(value="Standard")

    desk.macro.run(desk.fresh(), {"who": "Di", "zone": "C"}, ask=answer)
    assert [desk.run(who="Ed", zone=zone)["post"] for zone in "CB"] == ["Standard", "Courier"]


def test_two_items_of_the_first_demonstration_show_the_loop():
    desk = Desk(stock("low", "low", "low", "low"))
    with desk.macro.record(desk.fresh()) as recording:
        desk.do(("lines#0.reorder", True))
        assert recording.suggestion() is None
        desk.do(("lines#1.reorder", True))
        assert recording.accept_confident() == 2
        desk.do("save")
    desk.lines = stock("low", "low", "low")
    assert reordered(desk.run()) == ["P0", "P1", "P2"]


def test_loops_nest(desk):
    def show(*colours):
        steps = []
        for colour in colours:
            steps.append(("customer", colour))
            for size in ("small", "large"):
                steps += ["lines#add", ("lines#-1.product", f"{colour} {size}")]
        desk.show(*steps, "save", colours=colours, sizes=["small", "large"])

    show("Red", "Blue")
    lines = desk.run(colours=["Tan", "Grey"], sizes=["S", "M", "L"])["lines"]
    assert [line["product"] for line in lines] == [
        f"{c} {s}" for c in ("Tan", "Grey") for s in "SML"
    ]


def test_a_plain_copy_is_not_ambiguous_at_a_name_of_two_words(desk):
    for first, last in (("Ada", "Byron"), ("Alan", "Turing")):
        desk.show(("customer", f"Dear {first} {last},"), "save", first=first, last=last)
    assert desk.run(first="Mary Ann", last="van Dyke")["customer"] == "Dear Mary Ann van Dyke,"


def test_a_blank_column_goes_into_the_field_of_its_name_as_the_others_do(desk):
    for name, due in (("Ada", "2027-03-04"), ("Bo", "2027-05-06")):
        desk.show(("customer", name), ("due", due), "save", customer=name, due=due, number="")
    assert desk.run(customer="Cy", due="2027-07-08", number="N-1")["number"] == "N-1"


def test_a_column_a_test_a_loop_and_a_name_can_be_said(desk):
    lines = "lines#add", ("lines#-1.product", "Tea")
    given = {"who": "Ada", "total": "5", "items": "Tea"}
    desk.show(("customer", "Mrs L"), ("urgent", True), *lines, "save", "?receipt", **given)
    customer, urgent, add, product, _, read = desk.macro.program.steps
    column = next(
        each
        for each in repair.pinnable(customer, desk.macro.history)
        if str(each) == "the input “who”"
    )
    for said in (
        Ruled(customer.ref, "pin", column),
        repair.stated_condition(urgent, "total", "< 10"),
        repair.stated_loop(add, product, "items"),
        Named(read.ref, "Order number"),
    ):
        desk.macro.repair(said)
    reads = Macro("invoice").run(desk.fresh(), {"who": "Bo", "total": "10", "items": "a; b"})
    saved = desk.saved[-1]
    assert (saved["customer"], saved["urgent"], len(saved["lines"])) == ("Bo", False, 2)
    assert list(reads) == ["Order number"]
