"""Signals, full disks, rivals and damaged files leave things whole."""

import json
import random
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from layout import InputError
from pbd import Macro
from pbd.surfaces.form import FormSurface
from tests.conftest import ROOT
from tests.ledger import teach

RUN = "run", "ledger", "--data", "rows.csv"


def command(*words, max_bytes=resource.RLIM_INFINITY):
    """In a process of its own, whose disk is full once a file has `max_bytes`."""

    def prepare():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        resource.setrlimit(resource.RLIMIT_FSIZE, (max_bytes, max_bytes))

    words = [sys.executable, "-B", "-m", "tui", *map(str, words)]
    return subprocess.run(words, capture_output=True, text=True, preexec_fn=prepare)


@pytest.fixture
def names(ledger):
    teach(("P0", "same"), ("P1", "same"))
    Path("rows.csv").write_text("Who\n" + "".join(f"P{n}\n" for n in range(8)))
    return lambda: [row["name"] for row in ledger()]


def test_ctrl_c_in_a_run_leaves_one_row_uncertain(names, pbd, monkeypatch):
    monkeypatch.setenv("CRASH_AT", "P4")
    monkeypatch.setenv("CRASH_WITH", "SIGINT")
    stopped = command(*RUN)
    assert (stopped.returncode, "Traceback" in stopped.stderr) == (130, False)
    assert "=P3" in Path("ledger-results.csv").read_text("utf-8")
    monkeypatch.delenv("CRASH_AT")
    assert "row 6: uncertain" in pbd(*RUN).stderr
    assert names() == [f"P{n}" for n in range(8)]


def test_a_full_disk_stops_a_run_with_no_row_done_twice(names, pbd):
    stopped = command(*RUN, max_bytes=Macro("ledger").path.stat().st_size + 100)
    assert (stopped.returncode, "ledger.trace: File too large" in stopped.stderr) == (2, True)
    assert 2 < len(names()) < 8
    assert pbd(*RUN).exit_code == 0
    assert names() == [f"P{n}" for n in range(8)]


def test_a_full_disk_leaves_the_old_output(tmp_path):
    (output := tmp_path / "out" / "a.html").parent.mkdir()
    output.write_text("old")
    stopped = command("layout", "synth", ROOT / "traces/orders.json", "-o", output, max_bytes=500)
    assert (stopped.returncode, "a.html" in stopped.stderr) == (2, True)
    assert {file.name: file.read_text() for file in output.parent.iterdir()} == {"a.html": "old"}


def test_a_second_process_cannot_run_a_macro_that_is_in_use(names):
    with Macro("ledger").locked():
        assert "another pbd has it open" in command(*RUN).stderr
    assert len(names()) == 2


def test_a_demonstration_that_was_killed_is_carried_on(ledger):
    script = (
        "import os, pbd; from pbd.surfaces import base, form\n"
        "desk = form.FormSurface('form.toml')\n"
        "with pbd.Macro('ledger').record(desk):\n"
        "    desk.perform(base.Action('set', 'name', 'Ada')); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    with Macro("ledger").record(form := FormSurface("form.toml"), resume=True):
        assert form.values()["name"] == "Ada"


def test_a_row_whose_demonstration_was_killed_after_its_press_is_uncertain(names, pbd):
    script = (
        "import os, pbd; from pbd.surfaces import base, form\n"
        "desk = form.FormSurface('form.toml')\n"
        "with pbd.Macro('ledger').record(desk, {'name': 'P2'}):\n"
        "    desk.perform(base.Action('set', 'name', 'P2'))\n"
        "    desk.perform(base.Action('press', 'save')); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert "row 4: uncertain" in pbd(*RUN).stderr
    assert pbd(*RUN, "--uncertain", "skip").exit_code == 0
    assert names() == [f"P{n}" for n in range(8)]


def test_renaming_and_deleting_keep_the_rows_that_were_done(names, pbd):
    lines = [json.loads(line) for line in pbd(*RUN, "--json").stdout.splitlines()]
    assert [lines[2][key] for key in ("row", "status", "reads")] == [4, "done", {"Receipt": "=P2"}]
    stale = Macro("ledger")
    with stale.locked():
        assert "another pbd" in pbd("delete", "ledger").stderr
    assert pbd("rename", "ledger", "old books").exit_code == 0
    with pytest.raises(InputError, match="renamed or deleted"):
        stale.run(FormSurface("form.toml"), {"name": "P9"})
    assert "pbd delete --undo 'old books'" in pbd("delete", "old books").stderr
    assert pbd("list").stdout == ""
    (namesake := Macro("old books").path).write_text("another")
    assert "that name is taken" in pbd("delete", "--undo", "old books").stderr
    namesake.unlink()
    assert pbd("delete", "--undo", "old books").exit_code == 0
    assert pbd("rename", "old books", "ledger").exit_code == 0
    assert "6 done before" in pbd(*RUN).stderr
    assert names() == [f"P{n}" for n in range(8)]


def test_a_damaged_macro_gives_a_message_or_a_readable_one(tmp_path):
    data, dice, refused = (
        (ROOT / "tests/pbd/stored/macro-v1.trace").read_bytes(),
        random.Random(0),
        0,
    )
    for _ in range(300):
        damaged = bytearray(data)
        damaged[dice.randrange(len(data))] = dice.randrange(256)
        (tmp_path / "a.trace").write_bytes(damaged)
        try:
            Macro.existing(str(tmp_path / "a.trace")).summary()
        except InputError:
            refused += 1
    assert refused > 100


def test_saved_names_are_listed_as_json_and_completed(names, pbd, monkeypatch):
    assert json.loads(pbd("list", "--json").stdout)["name"] == "ledger"
    for name, value in {"COMP_WORDS": "pbd show le", "COMP_CWORD": "2"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("_PBD_COMPLETE", "bash_complete")
    assert command().stdout == "plain,ledger\n"
