import json
import tomllib
from importlib import metadata

import pytest

from layout.base.extras import install_command
from pbd import doctor
from tests.conftest import ROOT


@pytest.fixture(autouse=True)
def _no_desktop(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)


def checks(done):
    lines = map(json.loads, done.stdout.splitlines())
    return {(line["part"], line["check"]): (line["ok"], line["detail"]) for line in lines}


def test_it_covers_every_extra():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    assert set(extras) - {"all", "dev"} <= set(doctor.PURPOSES)


def test_a_missing_or_old_package_comes_with_its_command(pbd, monkeypatch):
    declared = [
        "click>=8",
        "not-installed-here; extra == 'vision'",
        "only-elsewhere; sys_platform == 'plan9' and extra == 'vision'",
        "click>=999; extra == 'train'",
        "pbd-assistant[vision]; extra == 'modules'",
    ]
    monkeypatch.setattr(metadata, "requires", lambda _: declared)
    done = pbd("doctor", "--json")
    found = checks(done)
    assert done.exit_code == 0  # The core has all that it needs.
    assert found["core", "packages"][0]
    assert found["vision", "packages"] == (
        False,
        f"not-installed-here is not installed. Run: {install_command('vision')}",
    )
    assert "is not >=999" in found["train", "packages"][1]
    assert "not-installed-here" in found["modules", "packages"][1]
    assert pbd("doctor", "vision").exit_code == 1


def test_what_the_machine_lacks_comes_with_a_next_step(pbd, monkeypatch, tmp_path):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("PBD_HOME", str(tmp_path / "file"))
    monkeypatch.setenv("PBD_BROWSER", str(tmp_path / "no-chrome"))
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    done = pbd("doctor", "core", "secrets", "browser", "desktop", "--json")
    faults = {key: detail for key, (ok, detail) in checks(done).items() if not ok}
    assert done.exit_code == 1
    assert "Check the path" in faults["core", "data folder"]
    assert "PBD_SECRET_" in faults["secrets", "keyring"]
    assert "Set it to the path of Chrome" in faults["browser", "program"]
    assert "Wayland" in faults["desktop", "display"]
