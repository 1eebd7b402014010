"""What a trace and an export hold."""

import json
import shutil
from pathlib import Path

import pytest

from layout import InputError
from pbd import Macro
from pbd.forms.spec import Spec
from tests.forms import Desk, node

STORED = Path(__file__).parent / "stored"


def on_disk(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).decode("latin")


def test_unused_columns_and_other_rows_are_not_kept(home):
    desk = Desk([{"product": "Tea", "stock": "low"}, {"product": "Insulin", "stock": "for Jo Roe"}])
    desk.show(("lines#0.reorder", True), "save", product="Tea", ssn="078-05-1120", pay="85432")
    stored = on_disk(home)
    assert [text for text in ("Tea", "078-05", "85432", "Insulin", "Jo Roe") if text in stored] == [
        "Tea"
    ]
    assert desk.run(product="Insulin")["lines"][1]["reorder"]


def test_a_sealed_column_can_still_turn_out_to_decide_a_step(home):
    for who, kind in [("Ada", "firm"), ("Bo", "private"), ("Cy", "firm"), ("Di", "private")]:
        desk = Desk()  # As if each were shown on another day.
        desk.show(
            ("customer", who), *[("urgent", True)] * (kind == "firm"), "save", who=who, kind=kind
        )
    assert [desk.run(who="Ed", kind=kind)["urgent"] for kind in ("firm", "private")] == [
        True,
        False,
    ]
    assert "•" not in desk.sentences()[1]


@pytest.mark.parametrize("label", ["API key", "Card number", "cc-number", "Access token"])
def test_a_field_named_like_a_secret_is_one(home, label):
    controls = [node("text", "Customer"), node("text", label, id="it"), node("output", "Receipt")]
    desk = Desk(spec=Spec(controls=[*controls, node("action", "Save")]))
    desk.show(("it", "4111 1111 1111 1234"), "save", given="4111111111111234")
    assert ("1234" in on_disk(home), list(desk.macro.history.secrets)) == (False, ["given"])
    assert desk.run(given="5500")["it"] == "5500"


@pytest.mark.parametrize("name", ["apikey", "key", "sig", "sessionid", "auth", "token", "pin"])
def test_a_secret_in_an_address_is_kept_out_and_put_back(home, tmp_path, pbd, monkeypatch, name):
    url = f"https://a.invalid/new?lang=en&{name}=s3cr3t%2B#top"
    steps = [{"type": "navigate", "url": url}, {"type": "click", "selectors": ["#save"]}]
    (tmp_path / "a.json").write_text(json.dumps({"steps": steps}))
    said = pbd("import", tmp_path / "a.json").output
    said += "".join(pbd("export", "a", "--to", to).output for to in ("chrome", "playwright"))
    assert ("s3cr3t" in said + on_disk(home), "lang=en" in said) == (False, True)
    with pytest.raises(InputError, match=f"needs the secret “{name}”"):
        Macro("a").address()
    monkeypatch.setenv(f"PBD_SECRET_{name.upper()}", "s3cr3t+")
    assert Macro("a").address()["url"] == url.replace("%2B", "+")


def test_an_old_trace_is_scrubbed_and_still_works(home, pbd):
    desk = Desk(
        spec=Spec(
            controls=[
                node("text", "Customer"),
                node("text", "API key"),
                node("output", "Receipt"),
                node("action", "Save"),
            ]
        )
    )
    shutil.copy(STORED / "macro-v1-unscrubbed.trace", desk.macro.path)
    private = ("sk-live-77", "078-05-1120", "Jo Roe owes")
    assert all(text in on_disk(home) for text in private)
    assert "“API key” is now a secret" in pbd("scrub", "invoice").stderr
    assert not [text for text in private if text in on_disk(home)]
    saved = desk.run(**{"name": "Cy", "API key": "new"})
    assert (saved["customer"], saved["api_key"]) == ("Cy", "new")
