"""The tree of statements, and the open cases that a rule or a better row settles."""

from dataclasses import FrozenInstanceError

import pytest

from pbd import RunError
from pbd.macros.coverage import more_telling
from pbd.macros.statements import Do, Emit, Expect, ForEach, If, Repeat
from tests.forms import Desk
from tests.pbd.test_macro_programs import stock


def test_steps_that_come_and_go_together_are_one_branch():
    desk = Desk()
    for who, gift in [("Ada", "no"), ("Bo", "yes"), ("Cy", "no"), ("Di", "yes")]:
        wrapping = ["lines#add", ("lines#-1.product", "Ribbon")]
        steps = wrapping if gift == "yes" else [("post", "Standard")]
        desk.show(("customer", who), *steps, "save", "?receipt", who=who, gift=gift)
    program = desk.macro.program
    assert list(map(type, program.tree)) == [Do, If, Do, Expect, Emit]
    assert desk.sentences()[1:6] == [
        "If the input “gift” is “yes”:",
        "   2. Press “Add to Lines”.",
        "   3. Set “Product” to “Ribbon”.",
        "Otherwise:",
        "   4. Set “Post” to “Standard”.",
    ]
    assert [len(desk.run(who="Ed", gift=gift)["lines"]) for gift in ("yes", "no")] == [1, 0]
    with pytest.raises(FrozenInstanceError):
        program.steps[0].name = "another"


def test_a_loop_over_the_screen_repeats_to_the_end_of_its_list():
    desk = Desk(stock("low", "ok", "low"))
    desk.show(("lines#0.reorder", True), ("lines#2.reorder", True), "save")
    repeat = desk.macro.program.tree[0]
    assert (type(repeat), type(repeat.body), type(repeat.body.body[0])) == (Repeat, ForEach, Do)


@pytest.fixture
def confounded():
    """Either column would explain the demonstrations."""
    desk = Desk()
    for who, zone, member in [("Ada", "north", "yes"), ("Bo", "south", "no"), ("Cy", "east", "no")]:
        post = "Express" if zone == "north" else "Courier"
        desk.show(("customer", who), ("post", post), "save", who=who, zone=zone, member=member)
    return desk


def test_a_rule_that_is_picked_settles_every_later_row(confounded):
    def pick(proposal):
        wanted = "From now on, “Express” if the input “zone” is “north”, otherwise “Courier”"
        return proposal.rules[wanted]

    row = {"who": "Di", "zone": "north", "member": "no"}
    with pytest.raises(RunError):
        confounded.run(**row)
    confounded.macro.run(confounded.fresh(), row, ask=pick)
    assert confounded.saved[-1]["post"] == "Express"
    assert confounded.run(who="Ed", zone="east", member="yes")["post"] == "Courier"


def test_several_items_are_not_typed_as_one_line():
    desk = Desk()
    for items in (["Tea", "Jam"], ["Oil", "Rice", "Salt"]):
        size = str(len(items) * 7) + "kg"
        lines = [s for i in items for s in ("lines#add", ("lines#-1.product", f"{i} {size}"))]
        desk.show(*lines, "save", items=items, size=size)
    with pytest.raises(RunError, match="“size” has several items"):
        desk.run(items=["a"], size="1kg; 2kg")


def test_several_items_are_held_back_though_every_demonstration_had_one_line():
    desk = Desk()
    for who, item in (("Ann", "Tea"), ("Bo", "Jam")):
        line = "lines#add", ("lines#-1.product", item)
        desk.show(("customer", who), *line, "save", who=who, item=item)
    with pytest.raises(RunError, match="“item” has several items"):
        desk.run(who="Cy", item="Oil; Rice")
    assert desk.run(who="Cy; or Di", item="Oil")["customer"] == "Cy; or Di"


def test_the_row_with_most_new_cases_is_suggested():
    cells = ["a,x,", "b,x,", "c,x,", "d,y,", "e,y,gift", "f,x,", "g,y,"]
    rows = [dict(zip(("who", "kind", "note"), row.split(","), strict=True)) for row in cells]
    assert more_telling(rows[1:], rows[:1]) == (3, "“y” for “kind” and “note” filled in")
    assert more_telling(rows[1:4], [rows[0], rows[4]]) is None
