"""What differs on Windows and macOS. `make test-windows` runs the Windows ones under Wine."""

import ctypes
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from layout import InputError
from layout.base.words import command
from pbd.exchange.runtime.command import find_browser
from pbd.forms.spec import Spec
from pbd.surfaces.base import PRESS, SET, Action
from pbd.surfaces.desktop.permissions import need_permissions
from pbd.surfaces.desktop.portable_keys import KeyReader
from pbd.surfaces.form import FormSurface
from tests.conftest import ROOT
from tests.forms import Desk, node


@pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows")
@pytest.mark.parametrize(
    ("codes", "heard"),
    [
        ([0x67], ("7", "7", ())),
        ([0xA2, 0x31], ("1", "", ("Ctrl",))),
        ([0xA2, 0xBC], (",", "", ("Ctrl",))),
        ([0xA2, 0x53], ("s", "", ("Ctrl",))),
        ([0xA0, 0x31], ("!", "!", ("Shift",))),
        ([0x14, 0x41], ("A", "A", ())),
    ],
    ids=["keypad", "ctrl+digit", "ctrl+comma", "ctrl+letter", "shift", "caps lock"],
)
def test_a_key_is_heard_as_what_it_types(codes, heard):
    from pynput import keyboard

    reader, keys, user = KeyReader(), queue.Queue(), ctypes.windll.user32
    listening = threading.Event()

    def hear(key):
        listening.set() if key == keyboard.Key.f12 else keys.put(reader.pressed(key))

    with keyboard.Listener(hear):
        while not listening.wait(0.1):  # It says that it is ready before its hook is in place.
            keyboard.Controller().tap(keyboard.Key.f12)
        for code, flags in [*((c, 0) for c in codes), *((c, 2) for c in reversed(codes))]:
            user.keybd_event(code, user.MapVirtualKeyW(code, 0), flags, 0)
        assert [keys.get(timeout=5) for _ in codes][-1][:3] == heard


def test_a_printed_command_reaches_the_program_as_it_was_meant():
    words = ["two words", "a&b", "it's", "C:\\My files\\a.csv", "plain"]
    line = command(sys.executable, "-c", "import sys; print(sys.argv[1:])", *words)
    assert subprocess.check_output(line, shell=True, text=True).strip() == str(words)


def test_redirected_output_is_utf_8_whatever_the_code_page():
    Desk().show(("customer", "José 李"), "save")
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    show = [sys.executable, "-m", "tui", "show", "invoice"]
    assert "“José 李”".encode() in subprocess.check_output(show, env=legacy, cwd=ROOT)


@pytest.mark.parametrize("writing", ["print(name)", "sys.stdout.buffer.write(name.encode())"])
def test_a_forms_command_answers_with_accents(writing, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    script = f"import json, sys; name = json.load(sys.stdin)['name']; {writing}"
    greet = node("action", "Greet", command=["{python}", "-c", script])
    form = FormSurface(Spec(controls=[node("text", "Name"), greet]))
    form.perform(Action(SET, "name", "José"))
    form.perform(Action(PRESS, "greet"))
    assert form.said == "José"


def test_a_mac_that_lacks_a_permission_is_refused_by_its_name(monkeypatch):
    graphics = {
        "CGPreflightListenEventAccess": lambda: False,
        "CGRequestListenEventAccess": lambda: False,
        "CGPreflightScreenCaptureAccess": lambda: True,
    }
    monkeypatch.setattr(ctypes, "CDLL", lambda _: graphics)
    with pytest.raises(InputError, match=r"this terminal Input Monitoring\. Turn that on"):
        need_permissions()


def test_an_exported_script_finds_edge_where_windows_keeps_it(tmp_path, monkeypatch):
    edge = tmp_path / "Microsoft/Edge/Application/msedge.exe"
    edge.parent.mkdir(parents=True)
    edge.touch(0o755)
    for name in ("PATH", "PBD_BROWSER", "PROGRAMFILES", "LOCALAPPDATA"):
        monkeypatch.setenv(name, "")
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
    assert Path(find_browser()) == edge
