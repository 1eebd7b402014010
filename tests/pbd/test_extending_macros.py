"""A kind of value, or a surface, is one class or module and one entry."""

import runpy
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

from click.testing import CliRunner

import versionspace as vs
from pbd import Macro, surfaces
from pbd.macros import kinds
from pbd.macros.conditions import Test as Condition
from pbd.macros.context import Variable
from pbd.macros.kinds.base import fitted, weighted
from pbd.macros.records import RECORD, Ruled, dumped
from pbd.surfaces.base import SET, Action, Control, State, Surface
from tests.forms import Desk
from tui import app


@dataclass(frozen=True)
class Backwards(kinds.ValueProgram):
    variable: Variable

    op = "backwards"

    def __call__(self, context):
        text = context.get(self.variable)
        return vs.MISSING if text is None else fitted(context, text[::-1])

    def __str__(self):
        return f"{self.variable} backwards"

    def reads(self):
        return [self.variable]

    @classmethod
    def learn(cls, values):
        given = values.examples[0][0].given
        return weighted({cls(variable): 0.1 for variable in given}).learn_all(values.examples)


def test_a_new_kind_of_value_is_learned_shown_pinned_and_run(request):
    kinds.KINDS.append(Backwards)
    request.addfinalizer(kinds.KINDS.pop)
    desk = Desk()
    for word in ("stressed", "drawer"):
        desk.show(("customer", word[::-1]), "save", word=word)
    assert desk.macro.summary()[:2] == [
        "invoice, learned from 2 demonstrations. Inputs: word.",
        "1. Set “Customer” to the input “word” backwards.",
    ]
    step = desk.macro.program.steps[0]
    desk.macro.repair(Ruled(step.ref, "pin", step.value.hypotheses[0][0]))
    assert desk.run(word="deliver")["customer"] == "reviled"


def test_programs_inside_others_are_stored():
    who = Variable("input", "who")
    choice = kinds.When(Condition(who, "is", "Ada"), kinds.Copy(who), kinds.Always(True))
    pin = Ruled((1, 0), "pin", kinds.Each((("Sales", choice),)))
    assert RECORD.validate_python(dumped(pin)) == pin


class Board(Surface):
    """This module is also the module of a surface: a board with one line of text."""

    written = ()
    listener = None

    def __init__(self, room):
        self.room = room

    @property
    def address(self):
        return address_of(self.room)

    def state(self):
        return State([Control("line", "text", "Line", "")])

    def perform(self, action):
        Board.written += ((self.room, action.value),)
        if self.listener:
            self.listener(self.state(), action)

    @contextmanager
    def listening(self, listener):
        self.listener = listener
        yield


def address_of(place):
    return {"surface": "board", "room": place}


def opened(address):
    return nullcontext(Board(address["room"]))


def test_a_new_surface_can_be_recorded_on_and_run(monkeypatch, pbd):
    def demonstrate(screen):
        with surfaces.opened(screen.address) as board, screen.macro.record(board, {"word": "hi"}):
            board.perform(Action(SET, "line", "hi"))

    monkeypatch.setitem(
        surfaces.SURFACES, "board", surfaces.SurfaceKind(__name__, "on a board", "ROOM")
    )
    monkeypatch.setattr(app, "need_terminal", lambda _: None)
    monkeypatch.setattr(app, "run", demonstrate)
    record = runpy.run_path(app.__file__.replace("app.py", "commands/macros.py"))["record"]
    assert CliRunner().invoke(record, ["greet", "--board", "12"]).exit_code == 0
    assert Macro("greet").program.needs == ["word"]
    assert pbd("run", "greet", "--set", "word=bye").exit_code == 0
    assert Board.written == (("12", "hi"), ("12", "bye"))
