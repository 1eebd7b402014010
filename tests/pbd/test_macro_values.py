from datetime import date

import pytest

from pbd import RunError
from pbd.macros.context import Context
from pbd.macros.macro import Onlooker
from pbd.macros.spaces import Values
from pbd.surfaces.base import Control, State
from tests.forms import Desk


@pytest.fixture
def desk():
    return Desk()


def test_one_demonstration_teaches_constants_and_copies(desk):
    desk.show(
        ("customer", "Ada"), ("amount", 12.5), ("post", "Express"), "save", who="Ada", sum="12,50"
    )
    saved = desk.run(who="Alan", sum=7)
    assert (saved["customer"], saved["amount"], saved["post"]) == ("Alan", 7, "Express")
    assert desk.sentences() == [
        "1. Set “Customer” to the input “who”.",
        "2. Set “Amount” to the input “sum”.",
        "3. Set “Post” to “Express”.",
        "4. Press “Save”.",
    ]


@pytest.mark.parametrize(
    ("key", "shown", "following"),
    [
        ("number", ["INV-0098", "INV-0099"], ["INV-0100", "INV-0101"]),
        ("number", ["2026/9/a", "2026/10/a"], ["2026/11/a", "2026/12/a"]),
        ("amount", [10, 12.5, 15], [17.5, 20]),
        ("due", ["2026-12-18", "2026-12-25"], ["2027-01-01", "2027-01-08"]),
        ("due", ["2026-11-30", "2026-12-31", "2027-01-31"], ["2027-02-28", "2027-03-31"]),
    ],
)
def test_deltas_count_on_across_runs(desk, key, shown, following):
    for value in shown:
        desk.show((key, value), "save")
    assert [desk.run()[key] for _ in following] == following


def test_the_next_option_of_a_list():
    from pbd.forms.spec import Spec
    from tests.forms import node

    months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
    controls = [
        node("choice", "Customer", options=months),
        node("output", "Receipt"),
        node("action", "Save"),
    ]
    desk = Desk(spec=Spec.model_validate({"controls": controls}))
    desk.fresh = lambda: desk.form.reset() or desk.form
    for month in months[:3]:
        desk.show(("customer", month), "save")
    assert desk.run()["customer"] == "Apr"


def test_the_next_file_until_there_is_none(desk, tmp_path):
    for name in ("beach.pdf", "scan 9.pdf", "scan 10.pdf", "notes.txt", "zoo.pdf"):
        (tmp_path / name).touch()
    for name in ("beach.pdf", "scan 9.pdf"):
        desk.show(("attachment", str(tmp_path / name)), "save")
        (tmp_path / name).unlink()
    assert [desk.run()["attachment"] for _ in "ab"] == [
        str(tmp_path / n) for n in ("scan 10.pdf", "zoo.pdf")
    ]
    with pytest.raises(RunError, match="next file"):
        desk.run()


def test_two_arbitrary_numbers_are_not_taken_for_a_delta(desk):
    desk.show(("amount", 30), "save")
    desk.show(("amount", 74), "save")
    with pytest.raises(RunError, match="give “Amount”") as failure:
        desk.run()
    assert (failure.value.acted, len(desk.saved)) == (False, 2)
    assert desk.run(Amount="5")["amount"] == 5


def test_text_transforms(desk):
    desk.show(
        ("customer", "LOVELACE, A."),
        ("due", "2026-03-25"),
        "save",
        name="Ada Lovelace",
        day="25 March 2026",
    )
    desk.show(
        ("customer", "HOPPER, G."),
        ("due", "2026-12-09"),
        "save",
        name="Grace Hopper",
        day="9 December 2026",
    )
    saved = desk.run(name="Alan Turing", day="1 June 2027")
    assert (saved["customer"], saved["due"]) == ("TURING, A.", "2027-06-01")


def test_an_ambiguous_date_is_named_as_such(desk):
    desk.show(("due", "2026-03-03"), "save", day="03/03/2026")
    with pytest.raises(RunError, match=r"ambiguous: .*2026-0[12]-0[12]"):
        desk.run(day="01/02/2026")
    desk.show(("due", "2026-02-25"), "save", day="25/02/2026")
    assert desk.run(day="01/02/2026")["due"] == "2026-02-01"


def test_a_conditional_on_an_input(desk):
    for who, country, post in [
        ("a", "UK", "Standard"),
        ("b", "FR", "Courier"),
        ("c", "UK", "Standard"),
        ("d", "FR", "Courier"),
        ("e", "DE", "Courier"),
    ]:
        desk.show(("customer", who), ("post", post), "save", who=who, country=country)
    assert [desk.run(who="x", country=c)["post"] for c in ("uk", "DE")] == ["Standard", "Courier"]


def test_a_conditional_on_the_screen_with_a_gap_that_is_asked_about(desk):
    for amount in (20, 900, 35, 1500, 700, 80):
        desk.show(
            ("amount", amount), ("number", "big" if amount > 500 else "small"), "save", sum=amount
        )
    assert [desk.run(sum=amount)["number"] for amount in (5, 5000)] == ["small", "big"]
    with pytest.raises(RunError, match="ambiguous"):
        desk.run(sum=300)


def test_a_conditional_between_transforms(desk):
    for text, case in [("Ada Byron", "upper"), ("Grace Hopper", "lower")]:
        desk.show(("customer", getattr(text, case)()), "save", text=text, case=case)
    assert [desk.run(text="Alan T", case=case)["customer"] for case in ("upper", "lower")] == [
        "ALAN T",
        "alan t",
    ]


def test_a_multiple_choice_descends_to_its_options(desk):
    for kind, big in [
        ("a", "no"),
        ("b", "yes"),
        ("a", "yes"),
        ("b", "no"),
        ("a", "no"),
        ("b", "yes"),
    ]:
        copies = ["Archive"] + ["Legal"] * (big == "yes") + ["Sales"] * (kind == "a")
        desk.show(("copies", copies), "save", kind=kind, big=big)
    assert desk.run(kind="a", big="yes")["copies"] == ("Sales", "Legal", "Archive")
    assert desk.run(kind="b", big="no")["copies"] == ("Archive",)


def test_a_copy_from_the_screen_and_a_look_up_by_row():
    desk = Desk([{"product": "Tea", "stock": "box 417"}, {"product": "Jam", "stock": "box 93"}])
    desk.show("save", ("number", "=R1 for "), ("customer", "box 93"), "save", product="Jam")
    desk.lines = [{"product": "Oil", "stock": "bin 5"}, *desk.lines]
    desk.show("save", ("number", "=R3 for "), ("customer", "box 417"), "save", product="Tea")
    saved = desk.run(product="Oil")
    assert (saved["number"], saved["customer"]) == ("=R5 for ", "bin 5")


def test_today_is_not_mistaken_for_a_constant(desk, monkeypatch):
    from pbd.macros import progress

    desk.show(("due", date.today().isoformat()), "save")
    monkeypatch.setattr(progress, "date", type("Later", (), {"today": lambda: date(2099, 1, 1)}))
    assert desk.run()["due"] == "2099-01-01"


def test_an_input_that_does_not_fit_stops_the_run_before_it_acts(desk):
    desk.show(("amount", 12), "save", sum=12)
    for inputs, cause in [({}, "needs the input “sum”"), ({"sum": "99999"}, "“99999”")]:
        with pytest.raises(RunError, match=cause):
            desk.run(**inputs)
    assert len(desk.saved) == 1


@pytest.mark.parametrize("as_input", [True, False])
def test_a_secret_is_never_stored_or_shown(desk, home, monkeypatch, as_input):
    desk.lines = [{"stock": "your password is tr0ub4dor!"}] * as_input
    desk.show(
        ("customer", "ada"),
        ("password", "tr0ub4dor"),
        "save",
        **{"Password": "tr0ub4dor"} if as_input else {},
    )
    monkeypatch.setenv("PBD_SECRET_PASSWORD", "hunter2")
    said = []
    desk.macro.run(desk.fresh(), onlooker=Onlooker(did=said.append))  # As first released.
    assert desk.saved[-1]["password"] == "hunter2"
    written = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file()).decode(
        "latin-1"
    )
    assert "Customer" in written
    assert not any(
        secret in written + str(said + desk.sentences()) for secret in ("tr0ub4dor", "hunter2")
    )


def test_a_box_left_unticked_counts_as_a_copy_of_no():
    desk = Desk()
    desk.show(("urgent", True), "save", rush="yes")
    desk.show("save", rush="no")
    assert [desk.run(rush=rush)["urgent"] for rush in ("no", "yes")] == [False, True]


def test_a_near_miss_is_not_taken_for_an_exception():
    desk = Desk()
    for typed, member in [("ROME/12", "yes"), ("OSLO/7", "yes"), ("LIMA95", "no")]:
        desk.show(
            ("number", typed), "save", city=typed[:4].title(), n=typed[4:].strip("/"), member=member
        )
    with pytest.raises(RunError):
        desk.run(city="Kyiv", n="3", member="no")


def test_a_time_field_settles_whether_hours_are_padded():
    control = Control("at", "text", "At", is_time=True)

    def context(time):
        return Context({"time": time}, State([control]), control=control)

    shown = [("4:05PM", "16:05"), ("10:30AM", "10:30"), ("11:12PM", "23:12")]
    votes = Values(control, [(context(said), typed) for said, typed in shown]).vote(
        context("6:09AM")
    )
    assert (votes[0].output, 0.9 < votes[0].probability <= 1) == ("06:09", True)
