"""`pbd run -o` and `pbd export -o` lose no file."""

import json

from tests.ledger import teach


def test_a_second_batch_does_not_replace_the_first_ones_receipts(ledger, tmp_path, pbd):
    teach(("Ada", "a"), ("Bo", "a"))
    out = tmp_path / "out.csv"
    for rows in ("Cy", "Cy\nDi"):
        (tmp_path / "jan.csv").write_text(f"name\n{rows}\n")
        assert pbd("run", "ledger", "--data", "jan.csv", "-o", out).exit_code == 0
    (tmp_path / "feb.csv").write_text("name\nEd\n")
    refused = pbd("run", "ledger", "--data", "feb.csv", "-o", out)
    assert (refused.exit_code, len(ledger()), "another run" in refused.stderr) == (2, 4, True)
    assert all(name in out.read_text("utf-8") for name in ("Cy", "Di"))
    assert pbd("run", "ledger", "--data", "feb.csv", "-o", out, "--force").exit_code == 0
    assert "Ed" in out.read_text("utf-8")


def test_an_output_that_can_not_be_written_is_found_before_the_run(ledger, tmp_path, pbd):
    teach(("Ada", "a"), ("Bo", "a"))
    refused = pbd("run", "ledger", "--set", "name=Cy", "-o", "form.toml/out.csv")
    assert (refused.exit_code, len(ledger())) == (2, 2)


def test_an_export_that_was_edited_is_kept(tmp_path, pbd):
    steps = [
        {"type": "navigate", "url": "https://a.invalid"},
        {"type": "click", "selectors": ["#a"]},
    ]
    (tmp_path / "a.json").write_text(json.dumps({"steps": steps}))
    pbd("import", tmp_path / "a.json")
    script = tmp_path / "a.py"
    assert [pbd("export", "a", "-o", script).exit_code for _ in range(2)] == [0, 0]
    script.write_text("mine")
    assert (pbd("export", "a", "-o", script).exit_code, script.read_text()) == (2, "mine")
    assert pbd("export", "a", "-o", script, "--force").exit_code == 0
