import json

import pytest

from tests.ledger import LEDGER, SAVE


@pytest.fixture
def ledger(tmp_path, monkeypatch):
    """Writes the form, and gives a function that reads what it has saved."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "form.toml").write_text(LEDGER)
    (tmp_path / "save.py").write_text(SAVE)
    return lambda: list(map(json.loads, (tmp_path / "ledger.jsonl").read_text().splitlines()))
