import pytest

from pbd import Macro
from pbd.forms.spec import Spec
from pbd.macros import wizard
from pbd.surfaces.base import SET, Action, Control
from pbd.surfaces.form import FormSurface


def test_questions_follow_the_steps_and_the_plan_holds_the_answers():
    kinds = {"Name": "text", "Password": "secret", "Gift": "boolean"}
    form = FormSurface(Spec(controls=[{"type": t, "label": name} for name, t in kinds.items()]))
    macro = Macro("order")
    for values in ({"name": "Ada", "gift": True}, {"name": "Tony"}):
        form.reset()
        with macro.record(form):
            for key, value in ({"name": "", "password": "hunter2"} | values).items():
                form.perform(Action(SET, key, value))
    assert [node.label for node in wizard.questions(macro, {})] == ["Name", "Password", "do Gift"]
    answers = {"Name": "Grace", "Password": "swordfish", "do Gift": False}
    assert wizard.plan(macro, None, answers).lines == [
        "1. Set “Name” to “Grace”.",
        "2. Set “Password” to “•••”.",
        "3. (Left out: Set “Gift” to yes).",
    ]


def test_the_plan_works_out_what_the_inputs_decide_but_nothing_from_a_secret():
    form = FormSurface(
        Spec(controls=[{"type": "text", "label": name} for name in ("Name", "Code")])
    )
    macro = Macro("badge")
    with macro.record(form, {"name": "Ada Lovelace", "token": "swordfish"}):
        form.perform(Action(SET, "name", "LOVELACE, Ada"))
        form.perform(Action(SET, "code", "swordfish/Lovelace"))
    lines = wizard.plan(macro, None, {"name": "Alan Turing", "token": "marlin"}).lines
    assert lines[0] == "1. Set “Name” to “TURING, Alan”."
    assert ("the input “token”" in lines[1], "marlin" in str(lines)) == (True, False)


@pytest.mark.parametrize(
    ("first", "offered"), [("-- Choose one --", ()), ("---------", ()), ("All", ("All",))]
)
def test_a_selects_prompt_is_no_option(first, offered):
    select = Control("team", "choice", options=(first, "Sales"), codes=("", "1"))
    assert wizard.question("team", select, None).options == (*offered, "Sales")
