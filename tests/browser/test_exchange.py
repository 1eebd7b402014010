"""Imported recordings run, and exports do what a run does."""

import json

import pytest

from pbd import Macro, RunError
from pbd.exchange import chrome_writer, playwright_writer

SHOP = """<button aria-label=Mocha onclick="say('Mocha')">M</button>
<div aria-label=Latte onclick="say('Latte')">L</div>
<button onclick="say('Tea')">Tea</button> <x-box></x-box>
<form method=post><input id=who name=who> <input type=password name=pw>
<select id=size name=size><option value=s>Small<option value=l>Large</select>
<label id=tick><input type=checkbox name=gift> Gift</label><button><i>Pay</i></button></form>
<script>document.querySelector('x-box').attachShadow({mode: 'open'}).innerHTML =
  `<b id=in onclick="say('inside')">In</b>`</script>"""


def flow(url, drink, who):
    def step(kind, *selectors, **more):
        return {"type": kind, "selectors": list(selectors), **more}

    return {
        "title": "Order",
        "steps": [
            {"type": "navigate", "url": url},
            step("click", [f"aria/{drink}"], ["#gone"]),
            step("click", ["x-box", "#in"]),
            step("click", "#who"),
            step("change", ["#who"], value=who[:2]),
            step("change", ["#who"], ["text/partial"], value=who),
            {"type": "keyDown", "key": "Tab"},
            step("change", ["[name=pw]"], value="hunter2"),
            step("change", ["#size"], value="l"),
            step("click", ["#tick"]),
            step("click", ["xpath///form/button/i"]),
        ],
    }


def test_two_imported_recordings_generalise_and_run(job, pbd, tmp_path, home):
    for drink, who in (("Mocha", "Ada"), ("Latte", "Grace")):
        (path := tmp_path / "flow.json").write_text(json.dumps(flow(job.site.url, drink, who)))
        assert pbd("import", "job", path, "--set", f"drink={drink}").exit_code == 0
    assert b"hunter2" not in (home / "macros" / "job.trace").read_bytes()
    given = {"drink": "Tea", "who": "Alan", "pw": "s3cret"}
    order = ["Tea", "inside", {"who": "Alan", "pw": "s3cret", "size": "l", "gift": "on"}]
    assert job.run(SHOP, **given) == order
    assert job.run_exported(**given) == order
    with pytest.raises(RunError, match="looked for the field “who”"):
        job.run(SHOP.replace("id=who", ""), patience=0.2, **given)


ORDER = """<p>Customer: <b>{}</b></p><form method=post>
<p><span>Account</span> <input></p> <label>Mail <input name=mail></label>
<label>Due <input type=date name=due></label>
<label>Post <select name=post><option>Slow<option>Fast</select></label>
<label><input type=checkbox name=red> Red</label>
<label><input type=checkbox name=blue> Blue</label>
<label><input type=checkbox name=green> Green</label>
<table><tr><th>Depot<th>Code<th></tr>{}</table>
<input name=code placeholder=Code>
<button onclick="say(form.elements[0].value); return confirm('Sure?')">Order</button></form>"""


def order(customer, *depots):
    rows = (
        f"<tr><td>{name}<td>{code}<td><button type=button onclick=\"say('{name}')\">Pick</button>"
        for name, code in depots
    )
    return ORDER.format(customer, "".join(rows))


@pytest.fixture
def ordering(job):
    def accept(dialog):
        dialog.accept()

    for customer, name, due, iso, colours, depot, code in (
        ("K-17", "Ada Lovelace", "14 March 2027", "2027-03-14", ["Red", "Blue"], "Bath", "B81"),
        ("X-902", "Grace Hopper", "30 May 2028", "2028-05-30", ["Green"], "York", "Y55"),
    ):
        html = order(customer, ("Ely", "E10"), *sorted([("Bath", "B81"), ("York", "Y55")]))
        with job.show(html, name=name, due=due, colours=colours, depot=depot) as page:
            page.fill("p input", customer)
            page.fill("[name=mail]", name.lower().replace(" ", ".") + "@example.com")
            page.fill("[name=due]", iso)
            page.select_option("select", "Fast")
            for colour in colours:
                page.click(f"text={colour}")
            page.click(f"tr:has-text('{depot}') button")
            page.fill("[name=code]", code)
            page.once("dialog", accept)
            page.click("text=Order")
    return job


def test_exports_do_what_a_run_does(ordering, pbd, tmp_path):
    given = {"name": "Alan Turing", "due": "2 June 2029", "colours": ["Blue", "Green"]}
    given["depot"] = "Hull"
    form = {"mail": "alan.turing@example.com", "due": "2029-06-02", "post": "Fast"}
    form |= {"blue": "on", "green": "on", "code": "H7"}
    html = order("Z-1", ("Hull", "H7"), ("York", "Y55"))
    assert ordering.run(html, **given) == ["Hull", "Z-1", form]
    assert ordering.run_exported(**given) == ["Hull", "Z-1", form]
    assert "pbd" not in "".join(
        line for line in playwright_writer.write(Macro("job")).text.splitlines() if "import" in line
    )

    # A flow can't look at the page or answer a dialog, and says so.
    text, notes = chrome_writer.write(Macro("job"), given | {"depot": "York"})
    assert [note.split()[1] for note in notes] == ["1", "7", "9"]
    (tmp_path / "flow.json").write_text(text)
    Macro("job").path.unlink()
    assert pbd("import", "job", tmp_path / "flow.json").exit_code == 0
    heard = ordering.run(html.replace("return confirm('Sure?')", ""))
    assert heard == ["York", "X-902", form | {"code": "Y55"}]


def test_hostile_text_stays_text_in_a_script(job):
    label = "a\"'); import os #\\ {x} /"
    html = f"<label>{label}<input id=n></label><button onclick=say(n.value)>{label}</button>"
    with job.show(html) as page:
        page.fill("#n", label + '"""')
        page.click("button")
    assert job.run_exported() == [label + '"""']
