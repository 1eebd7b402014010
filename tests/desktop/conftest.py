import shutil
import subprocess
from functools import partial

import pytest

from tests.conftest import unavailable
from tests.desktop.person import Person
from tests.desktop.rig import DEBIAN_PYTHON, FOREIGN, NEEDED, PROGRAMS, Rig


@pytest.fixture(scope="session")
def _rig(tmp_path_factory):
    if missing := [program for program in (*NEEDED, DEBIAN_PYTHON) if not shutil.which(program)]:
        unavailable(f"not installed: {', '.join(missing)}")
    toolkits = "import gi, tkinter; gi.require_version('Gtk', '3.0')"
    if subprocess.run([DEBIAN_PYTHON, "-c", toolkits], capture_output=True).returncode:
        unavailable("python3-gi, gir1.2-gtk-3.0 or python3-tk is not installed")
    rig = Rig(tmp_path_factory.mktemp("x"))
    yield rig
    rig.close()


@pytest.fixture
def rig(_rig, monkeypatch, tmp_path):
    for name, value in _rig.variables.items():
        monkeypatch.setenv(name, value)
    for name in FOREIGN:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    yield _rig
    _rig.close_programs()


@pytest.fixture
def surface(rig):
    from pbd.surfaces.desktop import DesktopSurface

    with DesktopSurface() as opened:
        yield opened


@pytest.fixture
def person(rig):
    someone = Person(rig)
    yield someone
    someone.close()


@pytest.fixture
def launch(rig, tmp_path):
    """Starts one of the programs here, and returns a function that reads its log."""

    def start(name, *arguments, **variables):
        log = tmp_path / f"{name}.jsonl"
        rig.start(DEBIAN_PYTHON, PROGRAMS / f"{name}.py", log, *arguments, **variables)
        rig.window(name.title())
        return partial(Person.read, log)

    return start
