import itertools
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from layout import InputError
from pbd import RunError
from pbd.macros import repair, wizard
from pbd.macros.align import Slot, _best_in_order, align
from pbd.macros.records import Corrected, Forgot, Ruled
from tests.forms import Desk


@pytest.fixture
def desk():
    return Desk()


def stock(*levels):
    return [{"product": f"P{n}", "stock": level} for n, level in enumerate(levels)]


def reordered(saved):
    return [line["product"] for line in saved["lines"] if line["reorder"]]


def test_order_corrections_and_second_thoughts_make_no_difference(desk):
    desk.show(("customer", "Ada"), ("amount", 5), ("urgent", True), "save", who="Ada")
    desk.show(
        ("urgent", True),
        ("customer", "Graec"),
        ("post", "Express"),
        ("amount", 5),
        ("post", "None"),
        ("customer", "Grace"),
        "save",
        who="Grace",
    )
    assert [len(step.seen) for step in desk.macro.program.steps] == [2, 2, 2, 2]
    assert desk.run(who="Alan")["customer"] == "Alan"


def test_a_stray_step_stops_runs_until_repair_leaves_it_out(desk):
    for who in ("Ada", "Grace", "Edsger", "Barbara"):
        desk.show(("customer", who), *[("post", "Courier")] * (who == "Grace"), "save", who=who)
    with pytest.raises(RunError, match="do not say whether to do it"):
        desk.run(who="Alan")
    first = repair.suspects(desk.macro.program)[0]
    desk.macro.repair(first.remedy)
    assert ("stray" in first.words, desk.run(who="Alan")["post"]) == (True, "None")


def test_an_optional_step_learns_its_condition(desk):
    for who, note in [("Ada", ""), ("Grace", "fragile"), ("Edsger", ""), ("Barbara", "heavy")]:
        desk.show(("customer", who), *[("urgent", True)] * bool(note), "save", who=who, note=note)
    assert [desk.run(who="Alan", note=note)["urgent"] for note in ("", "cold")] == [False, True]
    assert desk.sentences()[1] == "2. Set “Urgent” to yes, unless the input “note” is empty."


def test_a_field_that_already_had_its_value_was_not_skipped(desk):
    for post in ("Express", "None", "Courier"):
        desk.show(*[("post", post)] * (post != "None"), "save", post=post)
    assert desk.sentences()[0] == "1. Set “Post” to the input “post”."


def test_a_step_inserted_later_counts_older_traces_as_missing_or_as_the_default(desk):
    for who in ("Ada", "Grace"):
        desk.show(("customer", who), "save", who=who, fast="no")
    for who in ("Edsger", "Tony"):
        desk.show(("customer", who), ("post", "Express"), "save", who=who, fast="yes")
    step = desk.macro.program.steps[1]
    desk.macro.repair(Ruled(step.ref, "always"))
    assert desk.run(who="Alan", fast="no")["post"] == "Express"
    desk.macro.repair(Ruled(step.ref, "default"))
    assert [example[1] for _, example in desk.macro.program.steps[1].value.shown] == [
        "None"
    ] * 2 + ["Express"] * 2
    assert [desk.run(who="Alan", fast=fast)["post"] for fast in ("no", "yes")] == [
        "None",
        "Express",
    ]


@pytest.mark.parametrize("shown", [["Tea"], ["Tea", "Jam", "Oil"]])
@pytest.mark.parametrize("wanted", [[], ["Rice"], ["a", "b", "a", "c"]])
def test_a_loop_over_a_list_input(desk, shown, wanted):
    steps = [step for item in shown for step in ("lines#add", ("lines#-1.product", item))]
    desk.show(("customer", "Ada"), *steps, "save", items=shown)
    if len(shown) == 1:  # One item can't show that adding a line belongs to the loop.
        desk.show(("customer", "Ada"), *steps * 2, "save", items=shown * 2)
    saved = desk.run(**{f"items {n}": item for n, item in enumerate(wanted)})
    assert [line["product"] for line in saved["lines"]] == wanted


def test_a_list_is_never_cut_short_for_want_of_a_loop(desk):
    for first, second in ("Ada", "Tea"), ("Bo", "Jam"):
        steps = ("customer", first), "lines#add", ("lines#-1.product", second), "save"
        desk.show(*steps, items=[first, second])
    assert desk.run(items=["Cy", "Oil"])["lines"][0]["product"] == "Oil"
    with pytest.raises(RunError, match=r"“items” has 3 items.*only 2"):
        desk.run(items=["Di", "Oil", "Rice"])
    assert len(desk.saved) == 3


def test_a_loop_over_the_matching_items_on_screen():
    desk = Desk(stock("low", "ok", "low", "ok"))
    desk.show(("lines#0.reorder", True), ("lines#2.reorder", True), "save")
    assert "whose Stock is “low”" in desk.sentences()[0]
    for levels, expected in [
        (("ok", "low", "ok", "low", "low"), ["P1", "P3", "P4"]),
        (("ok",), []),
    ]:
        desk.lines = stock(*levels)
        assert reordered(desk.run()) == expected


def test_the_target_in_the_row_that_holds_an_input():
    desk = Desk(stock("a", "b", "c"))
    desk.show(("lines#1.reorder", True), "save", product="P1")
    assert reordered(desk.run(product="P2")) == ["P2"]
    with pytest.raises(
        RunError, match="looked for “Reorder” in the row that holds the input “product”"
    ):
        desk.run(product="P9")


def test_the_nth_target():
    desk = Desk(stock("a", "b", "c"))
    desk.show(("lines#1.reorder", True), "save", which="2nd")
    desk.show(("lines#2.reorder", True), "save", which="third")
    assert reordered(desk.run(which="1")) == ["P0"]


def test_the_target_whose_text_is_an_input(desk):
    desk.show("preview", button="Preview")
    assert desk.run(button="save") is desk.saved[0]


def test_suggestions_start_with_the_second_demonstration_and_follow_the_person(desk):
    with desk.macro.record(desk.fresh(), {"who": "Ada"}) as first:
        assert first.suggestion() is None
        desk.do(("customer", "Ada"), ("amount", 5), ("post", "Express"), "save")
    with desk.macro.record(desk.fresh(), {"who": "Grace"}) as second:
        assert (second.suggestion().choices[0].words, second.suggestion().confidence > 0.9) == (
            "Set “Customer” to “Grace”",
            True,
        )
        desk.do(("amount", 9), ("urgent", True))
        assert second.suggestion().control.label == "Customer"
        assert second.accept_confident() == 1
        once_seen = second.suggestion()
        assert (once_seen.control.label, 0.3 < once_seen.confidence < 0.5) == ("Post", True)
        second.accept(once_seen)
        assert second.accept_confident() == 1
    assert (desk.saved[1]["amount"], desk.saved[1]["post"]) == (9, "Express")


@pytest.fixture
def slipped(desk):
    for who, typed, amount in [("Ada", "Ada", 3), ("Grace", "Garce", 81), ("Edsger", "Edsger", 12)]:
        desk.show(("customer", typed), ("amount", amount), "save", who=who)
    return desk


def test_a_slip_collapses_its_step_and_is_ranked_first(slipped):
    assert [repair.is_collapsed(step) for step in slipped.macro.program.steps] == [
        True,
        True,
        False,
    ]
    first = repair.suspects(slipped.macro.program)[0]
    assert first.words == "Demonstration 2 has “Garce” in step 1, where the others lead to “Grace”"


@pytest.mark.parametrize(
    "mend",
    [
        lambda slip, _: slip.remedy,
        lambda slip, _: Corrected(slip.remedy.about, remove=True),
        lambda slip, _: Forgot(slip.demonstration),
        lambda slip, history: Ruled(slip.step.ref, "pin", repair.pinnable(slip.step, history)[0]),
    ],
    ids=["correct", "remove", "forget", "pin"],
)
def test_each_repair_works_and_can_be_undone(slipped, mend):
    slipped.macro.repair(mend(repair.suspects(slipped.macro.program)[0], slipped.macro.history))
    assert slipped.run(who="Alan", Amount=1)["customer"] == "Alan"
    assert slipped.macro.undo()
    with pytest.raises(RunError):
        slipped.run(who="Alan", Amount=1)
    assert slipped.macro.redo()
    assert slipped.run(who="Tony", Amount=1)["customer"] == "Tony"


def test_a_wizard_asks_only_for_what_is_unknown(desk):
    for who, amount in [("Ada", 30), ("Grace", 81), ("Edsger", 12)]:
        desk.show(
            ("customer", who),
            ("amount", amount),
            ("post", "Express"),
            ("password", "pw"),
            "save",
            who=who,
            unused="x",
        )
    asked = [(q.label, q.type, q.default, q.max) for q in wizard.questions(desk.macro, {})]
    assert asked == [
        ("who", "text", "Edsger", None),
        ("Amount", "number", 12, 10_000),
        ("Password", "secret", None, None),
    ]
    desk.macro.repair(Ruled(desk.macro.program.steps[2].ref, "ask"))
    answers = {"who": "Alan", "Amount": 1, "Password": "s3cret"}
    assert [q.options for q in wizard.questions(desk.macro, answers)] == [
        ("None", "Standard", "Express", "Courier")
    ]
    lines = wizard.plan(desk.macro, desk.form.rehearsal(), answers | {"Post": "Courier"}).lines
    assert lines[2:] == ["Set “Post” to “Courier”", "Set “Password” to •••", "Press “Save”"]
    assert len(desk.saved) == 3


def test_an_interrupted_demonstration_teaches_nothing_until_it_is_resumed(desk):
    def interrupted():
        with desk.macro.record(desk.fresh(), {"who": "Ada"}):
            desk.do(("customer", "Ada"), "lines#add", ("lines#0.product", "Tea"))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    with pytest.raises(InputError, match="nothing has been demonstrated"):
        desk.run(who="Alan")
    desk = Desk()
    with desk.macro.record(desk.form, {"who": "Ada"}, resume=True):
        desk.do("save")
    saved = desk.run(who="Alan")
    assert (saved["customer"], saved["lines"][0]["product"]) == ("Alan", "Tea")


def test_two_processes_cannot_work_on_one_macro(desk):
    desk.show("save")
    with desk.macro.record(desk.fresh()), pytest.raises(InputError, match="another pbd"):
        desk.run()


def test_a_version_1_macro_opens_whole(desk):
    shutil.copy(Path(__file__).parent / "stored/macro-v1.trace", desk.macro.path)
    saved = desk.run(name="Alan Turing", Password="pw")
    assert (saved["customer"], saved["number"], saved["amount"]) == ("TURING", "INV-0101", 5)


@dataclass(frozen=True)
class Letter:
    key: str

    def likeness(self, others):
        return 4 * (self.key == others[0].key)


words = st.text("abc", max_size=7).map(lambda word: list(map(Letter, word)))


@given(words, words)
def test_a_gap_is_aligned_as_well_as_brute_force_can(first, second):
    slots = [Slot({0: letter}) for letter in first]
    matches = _best_in_order(slots, second, list(range(len(second))), list(range(len(first))))
    subsequences = [
        {c for n in range(8) for c in itertools.combinations(w, n)} for w in (first, second)
    ]
    assert len(matches) == max(map(len, subsequences[0] & subsequences[1]))


@given(st.lists(words, max_size=4))
def test_alignment_keeps_every_item_once(sequences):
    slots = align(sequences)
    for number, sequence in enumerate(sequences):
        kept = [slot.members[number].key for slot in slots if number in slot.members]
        assert sorted(kept) == sorted(letter.key for letter in sequence)
    assert all(len({letter.key for letter in slot.members.values()}) == 1 for slot in slots)


def test_a_value_that_is_read_only_in_a_later_demonstration_is_always_read(desk):
    desk.show(("customer", "Ada"), "save", who="Ada")
    desk.show(("customer", "Bo"), "save", "?receipt", who="Bo")
    assert desk.macro.run(desk.fresh(), {"who": "Cy"}) == {"Receipt": "=R3 for Cy"}


def test_the_summary_points_to_a_likely_slip(slipped):
    assert slipped.macro.summary()[-1].endswith("lead to “Grace”. `pbd repair invoice` mends that.")


def test_undo_does_not_bring_back_a_demonstration_that_was_empty_or_thrown_away(slipped):
    with slipped.macro.record(slipped.fresh(), {"who": "Tony"}) as recording:
        slipped.macro.repair(repair.suspects(slipped.macro.program)[0].remedy)
        recording.follow(slipped.macro.program)
        assert recording.suggestion().choices[0].words == "Set “Customer” to “Tony”"
        slipped.do(("customer", "Tony"))
        recording.discard()
    slipped.show()
    assert [slipped.macro.undo(), slipped.macro.undo()] == [True, False]
    assert len(slipped.macro.history.finished) == 3
