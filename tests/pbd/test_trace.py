import json
import random
import shutil
import stat
import subprocess
import sys
import time
from pathlib import Path

import msgpack
import pytest

from layout import InputError
from pbd import LayoutSession, trace
from pbd.layouts import rules, store
from tests.designs import TABLET, contacts

STORED = Path(__file__).parent / "stored"


def work(path):
    with LayoutSession(contacts(), trace_path=path) as session:
        session.fix("badge0", size=TABLET, box=(552, 92, 576, 116))
        session.accept()
        session.fix("name0", size=TABLET, box=(32, 92, 92, 116))
        session.reject()
        session.undo()
        return session.layout.boxes(*TABLET)


def test_reopening_resumes_the_work(tmp_path):
    boxes = work(tmp_path / "a.trace")
    with LayoutSession(contacts(), trace_path=tmp_path / "a.trace") as resumed:
        assert resumed.layout.boxes(*TABLET) == boxes
        assert resumed.redo()
    assert len(LayoutSession.replay(tmp_path / "a.trace").steps) == 6


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_only_the_owner_can_read_it(home):
    work(path := store.trace_for("Contacts", [contacts()]))
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, home)] == [0o600, 0o700]


def test_a_cut_at_any_byte_loses_only_the_last_step(tmp_path):
    path, ends = tmp_path / "a.trace", []
    log = trace.Trace(path, {})
    for number in range(4):
        ends.append(path.stat().st_size)
        log.append({"n": number, "text": "é" * 9})
    log.close()
    data = path.read_bytes()
    for size in range(ends[0], len(data)):
        path.write_bytes(data[:size])
        log = trace.Trace(path, {})
        log.append({"n": "next"})
        log.close()
        whole = sum(end <= size for end in ends) - 1
        assert [step["n"] for step in trace.read(path).steps] == [*range(whole), "next"]


def test_kill_9_loses_no_acknowledged_step(tmp_path):
    script = """
import sys, pathlib, pbd.trace
log = pbd.trace.Trace(pathlib.Path(sys.argv[1]), {})
while True:
    log.append({"n": len(log.steps), "padding": "x" * 20000})
    print(len(log.steps), flush=True)
"""
    for delay in (0, 0.003, 0.02):
        command = [sys.executable, "-c", script, tmp_path / "a.trace"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
            first = child.stdout.readline()
            time.sleep(delay)
            child.kill()
            acknowledged = int((first + child.stdout.read()).split()[-1])
        numbers = [step["n"] for step in trace.read(tmp_path / "a.trace").steps]
        assert numbers in (list(range(acknowledged)), list(range(acknowledged + 1)))


def test_two_sessions_cannot_share_a_trace(tmp_path):
    work(path := tmp_path / "a.trace")
    with LayoutSession(contacts(), trace_path=path), pytest.raises(InputError, match="another pbd"):
        LayoutSession(contacts(), trace_path=path)
    with pytest.raises(InputError, match="another design"):
        LayoutSession(contacts(rows=2), trace_path=path)


def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    (path := tmp_path / "a.trace").write_bytes(
        data := msgpack.packb({"format": "pbd-trace", "version": 2})
    )
    with pytest.raises(InputError, match="Upgrade pbd"):
        LayoutSession(contacts(), trace_path=path)
    assert path.read_bytes() == data


def test_damage_gives_a_message_or_a_readable_trace(tmp_path):
    data, dice, refused = (STORED / "layout-v1.trace").read_bytes(), random.Random(0), 0
    for _ in range(400):
        damaged = bytearray(data)
        damaged[dice.randrange(len(data))] = dice.randrange(256)
        (tmp_path / "a.trace").write_bytes(damaged)
        try:
            list(store.narrate(tmp_path / "a.trace"))
        except InputError:
            refused += 1
    assert refused > 100


def test_version_1_files_open_whole(tmp_path):
    with LayoutSession.resume(shutil.copy(STORED / "layout-v1.trace", tmp_path)) as session:
        assert [step.step for step in session.steps] == ["fix", "accept", "fix", "reject", "undo"]
        assert session.settled.boxes(*TABLET)["badge3"][0] == 552
    assert str(rules.load(STORED / "rules-v1.json")[0]).endswith("keep to the end of the container")


@pytest.mark.parametrize(
    ("branch", "cause"),
    [
        ({"from_width": 900, "change": {"change": "keep"}}, "narrowest to the widest"),
        ({"from_width": 0, "change": {"change": "align", "side": 2, "target": "a"}}, "side"),
        ({"from_width": 0, "change": {"change": "cap", "most": 9, "bias": 1e308}}, "bias"),
    ],
)
def test_a_rule_that_was_edited_wrongly_is_refused(tmp_path, branch, cause):
    data = json.loads((STORED / "rules-v1.json").read_text())
    data["rules"][1]["behaviour"]["branches"][0] = branch
    (tmp_path / "a.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match=rf"a\.json: rules\[1\].*{cause}"):
        rules.load(tmp_path / "a.json")
