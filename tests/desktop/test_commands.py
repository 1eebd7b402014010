"""The commands, in processes of their own, with the TUI in a real terminal on the same desktop."""

import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from pbd import Macro
from tests.conftest import ROOT
from tests.desktop.rig import until

PBD = [sys.executable, "-m", "tui"]
PEOPLE = [("Ada", "London"), ("Alan", "Leeds"), ("Zoë", "Köln"), ("Grace", "New York")]
PEOPLE += [("Edsger", "Nuenen"), ("Barbara", "Nuenen"), ("Сергей", "Київ")]


@pytest.fixture(autouse=True)
def _this_source(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


class Terminal:
    """pbd in an xterm. `script` keeps a copy of what it draws."""

    def __init__(self, rig, folder, *words):
        self.rig, self._copy, self._read = rig, folder / "terminal.txt", 0
        self._copy.write_text("")
        command = ["script", "-qefc", subprocess.list2cmdline([*PBD, *words]), self._copy]
        place = ["-geometry", "100x30+0+0", "-T", "Terminal"]
        self.process = rig.start("xterm", *place, "-e", *command, COLORTERM="truecolor")
        self.window = rig.window("Terminal")

    def shows(self, text):
        """Waits until this is drawn, later than what was last waited for."""
        found = until(lambda: self.drawn.find(text, self._read) + 1, f"“{text}” being shown")
        self._read = found

    @property
    def drawn(self):
        return self._copy.read_text(errors="replace")

    def key(self, *keys):
        self.rig.do("windowactivate", "--sync", self.window, "key", *keys)


def test_two_rows_are_shown_and_the_rest_arrive_once_across_a_kill(
    launch, rig, person, pbd, tmp_path
):
    rows = "".join(f"{name},{city}\n" for name, city in PEOPLE)
    (tmp_path / "rows.csv").write_text(f"Customer,Town\n{rows}", "utf-8")
    saved = launch("orders")
    person.move_window(700, 100)
    form = person.front().id
    terminal = Terminal(rig, tmp_path, "record", "order", "--desktop", "--data", "rows.csv")
    terminal.shows("F9 stops")
    terminal.key(*"zqzq")
    rig.do("windowactivate", "--sync", form)
    person.type("Ada\tLondon")
    terminal.shows("Set “Name” to “Ada”")
    person.click("Save")
    terminal.shows("Press “Save”")
    terminal.key("ctrl+s")
    terminal.shows("Set “Name” to “Alan”")
    terminal.key("ctrl+n")  # The focus has to come back for the next key.
    terminal.shows("Set “City” to “Leeds”")
    rig.window("Terminal")
    person.key("ctrl+g")
    terminal.shows("That was the last step")
    person.key("F9")
    terminal.shows("Recording has stopped")
    terminal.key("Down", "Return")
    assert terminal.process.wait(60) == 0
    macro = Macro("order")
    assert list(macro.program.sentences()) == [
        "1. Set “Name” to the input “Customer”.",
        "2. Set “City” to the input “Town”.",
        "3. Press “Save”.",
    ]
    assert b"zq" not in macro.path.read_bytes()
    assert b"XTerm" not in macro.path.read_bytes()

    rig.window("Orders")
    person.move_window(120, 300, size=(500, 520))
    run = partial(pbd, "run", "order", "--data", "rows.csv")
    first = rig.start(*PBD, *run.args)
    until(lambda: len(saved()) >= 4, patience=120)
    os.kill(first.pid, signal.SIGKILL)
    first.wait()
    person.move_window(400, 40)

    second = run()
    if second.exit_code:  # It was killed inside a row. The person looks whether that one arrived.
        assert "1 uncertain" in second.stderr
        has_arrived = len(saved()) == len(PEOPLE)
        assert run("--uncertain", "skip" if has_arrived else "redo").exit_code == 0
    assert run().exit_code == 0
    assert sorted((order["name"], order["city"]) for order in saved()) == sorted(PEOPLE)


def test_text_is_reviewed_and_a_wizard_asks_for_the_secret(launch, rig, person, tmp_path, home):
    logged = launch("ledger")
    person.move_window(700, 100)
    program = person.front().id
    terminal = Terminal(rig, tmp_path, "record", "post", "--desktop")
    terminal.shows("F9 stops")
    rig.do("windowactivate", "--sync", program)
    for count, (y, text) in enumerate([(22, "savings"), (62, "swordfish")]):
        person.click(person.place(150, y))
        terminal.shows(f"{2 * count + 1}. Press")
        person.type(text)
    person.click(person.place(345, 275))
    until(logged)
    person.key("F9")
    terminal.shows("Is any of this secret?")
    rig.window("Terminal")
    trace = home / "macros" / "post.trace"
    assert b"savings" not in trace.read_bytes()
    person.key("space", "Return")
    terminal.shows("What runs will call")
    person.key(*"Code", "Return")
    terminal.shows("Recording has stopped")
    person.key("Down", "Return")
    assert terminal.process.wait(60) == 0
    assert b"savings" in trace.read_bytes()
    assert b"swordfish" not in trace.read_bytes()
    assert "swordfish" not in terminal.drawn

    terminal = Terminal(rig, tmp_path, "wizard", "post")
    terminal.shows("Code")
    terminal.key(*"marlin", "ctrl+s")
    terminal.shows("This will be done")
    terminal.key("Return")
    terminal.shows("Do another")
    rig.window("Terminal")
    assert logged() == [["post", "savings", "swordfish"], ["post", "savings", "marlin"]]
    assert "marlin" not in terminal.drawn
    terminal.key("Escape")
    assert terminal.process.wait(60) == 0
