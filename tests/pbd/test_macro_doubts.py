"""A program that can't be right does not run unasked."""

import pytest

from pbd import Macro, RunError
from pbd.forms.spec import Spec
from pbd.macros import wizard
from pbd.macros.records import Ignored
from pbd.surfaces.base import SET, Action
from tests.forms import Desk, node


@pytest.fixture
def desk():
    return Desk()


def test_a_threshold_is_learned_and_its_gap_is_asked_about(desk):
    for who, amount in [("Ada", 2500), ("Bo", 900), ("Cy", 1200)]:
        ticks = [("urgent", True)] * (amount > 1000)
        desk.show(("customer", who), ("amount", amount), *ticks, "save", who=who, amount=amount)
    assert [desk.run(who="Di", amount=amount)["urgent"] for amount in (400, 5000)] == [False, True]
    with pytest.raises(RunError, match="do not say whether"):
        desk.run(who="Di", amount=1000)


def test_a_step_that_nothing_explains_is_not_taken_for_always(desk):
    for who, code in [("Ada", 25), ("Bo", 9), ("Cy", 12)]:
        desk.show(("customer", who), *[("urgent", True)] * (who != "Bo"), "save", who=who, zip=code)
    with pytest.raises(RunError, match="give “do Urgent”"):
        desk.run(who="Di", zip=30)
    assert len(desk.saved) == 3


def test_a_step_on_both_sides_of_saving_does_not_replay(desk):
    desk.show(("customer", "Ada"), ("urgent", True), "save", who="Ada")
    desk.show(("customer", "Bo"), "save", ("urgent", True), who="Bo")
    with pytest.raises(RunError, match=r"does not replay.*in demonstration 2 it came after step 3"):
        desk.run(who="Cy")


def test_a_column_that_was_blank_is_not_dropped(desk):
    for who in ("Ada", "Bo"):
        desk.show(("customer", who), "save", who=who, ticket="")
    assert desk.run(who="Cy", ticket="")["customer"] == "Cy"
    with pytest.raises(RunError, match="“ticket” is “T-7”, which no demonstration had"):
        desk.run(who="Di", ticket="T-7")
    desk.macro.repair(Ignored("ticket"))
    assert desk.run(who="Di", ticket="T-7")["customer"] == "Di"


def test_a_constant_is_not_sent_where_an_unused_column_may_decide_it(desk):
    desk.show(("customer", "Ada"), ("post", "Express"), "save", who="Ada", speed="X", id="1")
    assert desk.run(who="Bo", speed="X", id="2")["post"] == "Express"
    with pytest.raises(RunError, match=r"“speed” is “S”.* may decide step 2"):
        desk.run(who="Cy", speed="S", id="3")
    assert desk.macro.summary()[0].endswith("Inputs: who. Not used: speed, id.")


@pytest.mark.parametrize("typed", [("Ada Byron", "Grace Hoper"), ("Ada Byorn", "Grace Hopper")])
def test_a_typo_in_one_of_two_demonstrations_is_no_rule(desk, typed):
    for who, text in zip(("Ada Byron", "Grace Hopper"), typed, strict=True):
        desk.show(("customer", text), "save", who=who)
    with pytest.raises(RunError, match="it rests on a slip") as stopped:
        desk.macro.run(desk.fresh(), {"who": "Alan Turing"}, rehearsing=True)
    assert stopped.value.proposal.choices[0].action.value == "Alan Turing"
    assert not {question.default for question in wizard.questions(desk.macro, {})[1:]} & {*typed}


def test_an_option_may_differ_by_a_code_or_an_accent_but_not_by_a_letter():
    options = ["Germany (DE)", "France (FR)", "Côte d'Ivoire (CI)", "Nigeria (NG)", "Bonn, DE #2"]
    controls = [node("text", "Customer"), node("choice", "Country", options=options)]
    desk = Desk(spec=Spec(controls=[*controls, node("output", "Receipt"), node("action", "Save")]))
    for option in options[:2]:
        desk.show(("country", option), "save", country=option[:-5])
    assert desk.macro.warnings() == []
    assert desk.run(country="cote d'ivoire")["country"] == options[2]
    with pytest.raises(RunError):
        desk.run(country="Niger")


def test_a_vote_ends_though_no_text_is_an_option():
    options = ["Germany / Berlin 1", "France / Paris 22", "Spain / Madrid 333"]
    desk = Desk(spec=Spec(controls=[node("choice", "Office", options=options)]))
    for option in options:
        desk.show(("office", option), country=option.split()[0], mail=f"{option[:4]}@example.org")
    assert Macro("invoice").warnings() == []


def show_lines(desk, **inputs):
    pairs = zip(*(inputs[name].split("; ") for name in ("products", "flags")), strict=True)
    lines = [
        step
        for product, flag in pairs
        for step in ("lines#add", ("lines#-1.product", product), ("lines#-1.reorder", flag))
    ]
    desk.show(*lines, "save", **inputs)


def test_lists_side_by_side_in_cells_give_any_number_of_lines(desk):
    show_lines(desk, products="Tea; Jam", flags="yes; no")
    show_lines(desk, products="Oil; Rice; Salt", flags="no; yes; yes")
    lines = desk.run(products="a; b; c; d", flags="no; no; yes; no")["lines"]
    assert [(line["product"], line["reorder"]) for line in lines] == [
        ("a", False), ("b", False), ("c", True), ("d", False),
    ]  # fmt: skip
    with pytest.raises(RunError, match="“products” has 2 items and “flags” has 3"):
        desk.run(products="a; b", flags="no; no; yes")


def test_a_cell_that_fills_two_fields_is_no_loop_and_is_not_cut_short(desk):
    for cell in ("Ada; A-1", "Bo; B-2"):
        desk.show(*zip(("customer", "number"), cell.split("; "), strict=True), "save", both=cell)
    assert (desk.run(both="Cy; C-3")["number"], desk.macro.program.loops) == ("C-3", [])
    with pytest.raises(RunError, match="has 3 items"):
        desk.run(both="Di; D-4; more")


def test_a_third_case_of_an_unused_category_is_held_back(desk):
    for who, speed in (("Ada", "X"), ("Bo", "S"), ("Cy", "S")):
        desk.show(("customer", who), ("post", "Express"), "save", who=who, speed=speed)
    assert desk.run(who="Di", speed="X")["post"] == "Express"
    with pytest.raises(RunError, match=r"“speed” is “M”.* may decide step 2"):
        desk.run(who="Ed", speed="M")


def answering(asked, **values):
    def answer(proposal):
        asked.append(key := proposal.control.key)
        return Action(SET, key, values[key])

    return answer


def test_a_third_case_of_one_step_puts_a_constant_in_doubt_once(desk):
    for who, plan in (("Ada", "basic"), ("Bo", "plus"), ("Cy", "basic"), ("Di", "plus")):
        number = "N-1" if plan == "basic" else "N-2"
        steps = ("customer", who), ("number", number), ("post", "Express"), "save"
        desk.show(*steps, who=who, plan=plan)
    assert desk.run(who="Ed", plan="plus")["post"] == "Express"
    asked = []
    for who in ("Flo", "Gus"):
        ask = answering(asked, number="N-2", post="Express")
        desk.macro.run(desk.fresh(), {"who": who, "plan": "gold"}, ask=ask)
    assert asked.count("post") == 1


def test_an_answer_that_leaves_an_input_unused_stops_the_row(desk):
    for who in ("Ada", "Bo", "Cy"):
        steps = ("post", "Express"), ("urgent", True), ("customer", who), "save"
        desk.show(*steps, who=who, member="yes")
    with pytest.raises(RunError, match=r"after that answer, “member” is “no”.* may decide step 1"):
        desk.macro.run(desk.fresh(), {"who": "Di", "member": "no"}, ask=answering([], urgent=True))
    assert len(desk.saved) == 3


def test_the_order_in_which_fields_were_filled_is_no_condition(desk):
    for who, plan, amount in (("Ada", "gold", 10), ("Bo", "plus", 20), ("Cy", "basic", 30)):
        fields = [("number", "N-2" if plan == "basic" else "N-1"), ("amount", amount)]
        desk.show(*fields[:: -1 if plan == "basic" else 1], "save", plan=plan, code=amount, who=who)
    assert "on screen" not in str(desk.macro.program)
    with pytest.raises(RunError):
        desk.run(plan="basic", code=40, who="Di")
