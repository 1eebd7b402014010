"""Secrets in GNOME's keyring, on the tests' own session bus."""

import json
import os
import shutil
import signal

import keyring
from click.testing import CliRunner
from keyring.backends import SecretService, null

from pbd import Macro
from pbd.surfaces.base import PRESS, SET, Action
from pbd.surfaces.form import FormSurface
from tests.conftest import unavailable
from tests.desktop.rig import until
from tui.commands import main

FORM = """
controls = [
  { type = "secret", label = "Password" },
  { type = "action", label = "Go", command = ["tee", "sent.json"] },
]
"""


def start_unlocked(rig):
    def owner():
        bus = ["dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/"]
        asked = "org.freedesktop.DBus.GetConnectionUnixProcessID", "string:org.freedesktop.secrets"
        return rig.run(*bus, *asked).split()[-1:]

    # An earlier test's program may have woken a locked one, which would prompt for ever.
    for pid in owner():
        os.kill(int(pid), signal.SIGKILL)
    until(lambda: not owner())
    rig.start("sh", "-c", "printf unlock | gnome-keyring-daemon -f --unlock --components=secrets")
    until(owner)


def test_a_secret_is_kept_used_and_forgotten(rig, pbd, tmp_path):
    if not shutil.which("gnome-keyring-daemon"):
        unavailable("gnome-keyring is not installed")
    (tmp_path / "form.toml").write_text(FORM)
    form = FormSurface("form.toml")
    with Macro("bank").record(form):
        form.perform(Action(SET, "password", "first"))
        form.perform(Action(PRESS, "go"))
    start_unlocked(rig)
    keyring.set_keyring(SecretService.Keyring())
    try:
        stored = CliRunner().invoke(main, ["secrets", "set", "bank"], input="hünter2\n")
        assert stored.exit_code == 0
        done = pbd("run", "bank")
        assert (done.exit_code, "nter2" in done.output) == (0, False)
        assert json.loads((tmp_path / "sent.json").read_text()) == {"password": "hünter2"}
        assert "no longer" in pbd("secrets", "forget", "bank").stderr
        assert "needs the input “Password”" in pbd("run", "bank").stderr
    finally:
        keyring.set_keyring(null.Keyring())
