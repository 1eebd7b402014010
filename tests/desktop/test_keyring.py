"""Secrets in GNOME's keyring, on the tests' own session bus."""

import os
import shutil
import subprocess
import sys

from pbd import Macro
from pbd.surfaces.base import PRESS, SET, Action
from pbd.surfaces.form import FormSurface
from tests.conftest import ROOT, unavailable
from tests.desktop.rig import until

FORM = """
controls = [
  { type = "secret", label = "Password" },
  { type = "action", label = "Go", command = ["tee", "sent.json"] },
]
"""


def test_a_secret_is_kept_used_and_forgotten(rig, tmp_path, monkeypatch):
    if not shutil.which("gnome-keyring-daemon"):
        unavailable("gnome-keyring is not installed")
    (tmp_path / "form.toml").write_text(FORM)
    form = FormSurface("form.toml")
    with Macro("bank").record(form):
        form.perform(Action(SET, "password", "first"))
        form.perform(Action(PRESS, "go"))
    rig.start("sh", "-c", "printf unlock | gnome-keyring-daemon -f --unlock --components=secrets")
    names = ["dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/"]
    until(lambda: "freedesktop.secrets" in rig.run(*names, "org.freedesktop.DBus.ListNames"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.SecretService.Keyring")

    def pbd(*words, given=""):
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-m", "tui", *words]
        return subprocess.run(command, input=given, env=environment, capture_output=True, text=True)

    assert pbd("secrets", "set", "bank", given="pässword\n").returncode == 0
    done = pbd("run", "bank")
    assert done.returncode == 0
    assert "ssword”" not in done.stderr.replace("“Password”", "")
    assert "p\\u00e4ssword" in (tmp_path / "sent.json").read_text()
    assert "no longer" in pbd("secrets", "forget", "bank").stderr
    assert "needs the input “Password”" in pbd("run", "bank").stderr
