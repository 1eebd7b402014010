import json

import keyring
import pytest
from click.testing import CliRunner
from keyring.backend import KeyringBackend
from keyring.backends import fail, null
from keyring.errors import KeyringLocked

from pbd import Macro, secrets
from pbd.forms.spec import Spec
from pbd.surfaces.base import SET, Action
from pbd.surfaces.form import FormSurface
from tui.commands import main


class Memory(KeyringBackend):
    priority = 0

    def __init__(self):
        self.entries = {}

    def get_password(self, service, name):
        return self.entries.get(name)

    def set_password(self, service, name, value):
        self.entries[name] = value

    def delete_password(self, service, name):
        del self.entries[name]


class Locked(Memory):
    def get_password(self, service, name):
        raise KeyringLocked


@pytest.fixture(autouse=True)
def _macros():
    fields = [{"type": "secret", "label": label} for label in ("Password", "Card PIN")]
    for name in ("bank", "shop"):
        form = FormSurface(Spec(controls=fields))
        with Macro(name).record(form):
            form.perform(Action(SET, "password", "hunter2"))
            form.perform(Action(SET, "card_pin", "1234"))
    keyring.set_keyring(Memory())
    yield
    keyring.set_keyring(null.Keyring())


def store(*words, text="s3cret\r\n"):
    return CliRunner().invoke(main, ["secrets", "set", *words], input=text)


def test_what_is_given_outranks_the_environment_and_that_the_keyring(monkeypatch, pbd):
    assert store("bank", "password").exit_code == 0
    assert Macro("bank").with_secrets({}) == {"Password": "s3cret"}
    assert Macro("shop").with_secrets({}) == {}
    assert pbd("secrets", "list", "bank").stdout.splitlines() == [
        "Card PIN: asked for, as it is neither in the keyring nor in PBD_SECRET_CARD_PIN",
        "Password: from the keyring",
    ]
    monkeypatch.setenv("PBD_SECRET_PASSWORD", "other")
    assert Macro("bank").with_secrets({}) == {"Password": "other"}
    assert Macro("bank").with_secrets({"Password": "given"}) == {"Password": "given"}


def test_a_secret_can_be_forgotten_after_its_macro_is_gone(pbd):
    store("bank", "Password")
    Macro("bank").path.unlink()
    assert pbd("secrets", "forget", "bank", "Password").exit_code == 0
    assert secrets.find("bank", "Password") is None


@pytest.mark.parametrize(
    ("words", "text", "cause"),
    [
        (["bank"], "x\n", "name one of its secrets: Card PIN, Password"),
        (["bank", "s3cret"], "x\n", "name one of its secrets"),
        (["bank", "Password"], "", "standard input is empty"),
        (["bnak", "Password"], "x\n", "Did you mean 'bank'?"),
    ],
)
def test_mistakes_are_named_without_repeating_the_secret(words, text, cause):
    done = store(*words, text=text)
    assert (done.exit_code, cause in done.stderr) == (2, True)
    assert "s3cret" not in done.output


@pytest.mark.parametrize(
    ("backend", "cause"),
    [(fail.Keyring, "no keyring"), (null.Keyring, "turned off"), (Locked, "is locked")],
)
def test_without_a_keyring_storing_fails_and_runs_ask(backend, cause):
    keyring.set_keyring(backend())
    done = store("bank", "Password")
    assert done.exit_code == 2
    assert cause in done.stderr
    assert "PBD_SECRET_PASSWORD" in done.stderr
    assert Macro("bank").with_secrets({}) == {}


def test_secrets_follow_a_macro_to_its_new_name(pbd):
    store("bank", "password")
    pbd("rename", "bank", "savings")
    assert keyring.get_keyring().entries == {"savings/Password": "s3cret"}
    lines = map(json.loads, pbd("secrets", "list", "savings", "--json").stdout.splitlines())
    assert [line["source"] for line in lines] == ["asked", "keyring"]
