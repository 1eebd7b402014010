import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def unavailable(reason):
    """Skip on a developer's machine; CI must have everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PBD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("PBD_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        unavailable("PBD_DATA does not name the data folder")
    return folder
