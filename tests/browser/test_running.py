"""Waiting, stopping, showing a step again, and secrets."""

import pytest

from pbd import Macro, RunError
from pbd.macros.running import Retry, Show
from pbd.surfaces.browser import BrowserSurface

NOTE = "<input aria-label=Note id=n>{}<button onclick=\"say('end')\">End</button>".format
SAVE = "<button onclick=\"say('{0} ' + n.value)\">{0}</button>".format
LOGIN = """<form action=/home><label>User <input name=user></label>
<label>Key <input type=password name=password id=p oninput="echo.textContent = p.value"></label>
<button type=button onclick="p.type = 'text'; say(p.value)">Show</button>
<p>You typed: <b id=echo></b></p><button>Sign in</button></form>"""


def people(*rows):
    cells = (
        f"<tr><td>{name}<td>{state}<td><button onclick=\"say('{name}')\">Remind</button>"
        for name, state in rows
    )
    return f"<table><tr><th>Name<th>State<th>{''.join(cells)}</table>"


@pytest.fixture
def saving(job):
    with job.show(NOTE(SAVE("Save")), note="a1") as page:
        page.fill("#n", "a1")
        page.click("text=Save")
        page.click("text=End")
    return job


def test_a_run_waits_for_what_comes_late_is_disabled_or_is_covered(saving):
    html = NOTE("<span id=s></span>") + (
        """<div id=c style="position: fixed; inset: 0">Loading</div><script>
        setTimeout(() => s.innerHTML = `<button disabled onclick="say(n.value)">Save</button>`, 300)
        setTimeout(() => s.firstChild.disabled = false, 600); setTimeout(() => c.remove(), 900)
        </script>"""
    )
    assert saving.run(html, note="b2") == ["b2", "end"]


@pytest.mark.parametrize(
    ("buttons", "said"),
    [
        (SAVE("Delete"), "it looked for “Save”, and saw only “Delete”, “End”"),
        (SAVE("Save") * 2, "it looked for “Save”, and saw 2 of them"),
        (SAVE("Save").replace(">", " disabled>", 1), "it found “Save”, but it is disabled"),
    ],
)
def test_a_run_stops_before_a_target_that_is_gone_or_ambiguous(saving, buttons, said):
    with pytest.raises(RunError, match=rf"step 2 \(Press “Save”\): {said}") as stopped:
        saving.run(NOTE(buttons), patience=0.2, note="b2")
    assert (saving.site.heard, stopped.value.acted) == ([], False)


def test_a_step_is_shown_again_once_and_the_run_goes_on(saving):
    show = Show(lambda: saving.page.click("text=Store"))
    renamed = NOTE(SAVE("Delete") + SAVE("Store"))
    assert saving.run(renamed, ask=lambda _: show, patience=0.2, note="b") == ["Store b", "end"]
    assert saving.run(note="c") == ["Store c", "end"]
    assert saving.run(NOTE(SAVE("Save")), note="d") == ["Save d", "end"]
    assert Macro("job").undo()
    assert saving.sentences[1] == "Press “Save”."


def test_the_page_can_be_put_right_instead(saving):
    def mend(_):
        saving.page.evaluate("document.querySelector('dialog').close()")
        return Retry()

    html = NOTE(SAVE("Save")) + "<dialog open style='inset: 0; width: 100%'>Offer</dialog>"
    assert saving.run(html, ask=mend, patience=0.2, note="b") == ["Save b", "end"]


def test_a_row_is_found_by_the_input_and_no_other_stands_in(job):
    with job.show(people(("Ada", "due"), ("Bob", "due")), who="Bob") as page:
        page.click("tr:has-text('Bob') button")
    table = people(("Cy", "due"), ("Robert", "paid"), ("Di", "due"))
    assert job.run(table, who="Di") == ["Di"]
    show = Show(lambda: page.click("tr:has-text('Robert') button"))
    assert job.run(who="Rob", ask=lambda _: show, patience=0.2) == ["Robert"]
    with pytest.raises(RunError, match="“who” is “Eve”"):
        job.run(who="Eve", patience=0.2)
    assert job.run(who="Rob") == ["Robert"]
    assert job.run(who="Cy") == ["Cy"]


def test_a_loop_over_a_list_that_loads_late_and_reuses_its_elements(job):
    html = """<table id=t></table><script>let rows = {};
    const draw = () => {{ while (t.rows.length > rows.length) t.deleteRow(-1);
      rows.forEach((row, place) => {{
        const tr = t.rows[place] ?? Object.assign(t.insertRow(), {{innerHTML:
          '<td></td><td></td><td><button>Drop</button></td>'}});
        row.forEach((text, column) => tr.cells[column].textContent = text);
        tr.querySelector('button').onclick = () => {{ say(rows.splice(place, 1)[0][0]); draw() }};
      }}) }};
    fetch('/slow').then(draw)</script>""".format
    for rows in (
        [["A", "old"], ["B", "new"], ["C", "old"]],
        [["D", "new"], ["E", "old"], ["F", "old"], ["G", "old"]],
    ):
        with job.show(html(rows)) as page:
            for name in (name for name, state in rows if state == "old"):
                page.click(f"tr:has(td:text-is('{name}')) button")
    rows = [["H", "old"], ["I", "old"], ["J", "new"], ["K", "old"], ["L", "new"]]
    assert job.run(html(rows)) == ["H", "I", "K"]


def test_a_pop_up_that_was_closed_once_is_closed_whenever_it_is_in_the_way(job):
    offer = """<div id=o hidden style="position: fixed; inset: 0; background: white">
    <button onclick="o.remove()">No thanks</button></div>"""
    for html in (offer.replace(" hidden", ""), ""):
        with job.show(NOTE(SAVE("Save")) + html) as page:
            if html:
                page.click("#o button")
            page.click("text=Save")
            page.click("text=End")
    late = NOTE(SAVE("Save").replace("say(", "o.hidden = false; say(")) + offer
    assert job.run(late) == ["Save ", "end"]


def test_a_page_can_not_ask_for_a_secret_by_its_placeholder(job):
    with job.show(NOTE(SAVE("Save")), password="hunter2") as page:
        page.fill("#n", "\ue000password\ue001")
        page.click("text=Save")
    assert "s3cret" not in job.run(password="s3cret")[0]


def test_closing_the_tab_ends_a_demonstration_and_keeps_it(job):
    page = job.page.context.new_page()
    job.site.pages["/"] = NOTE("")
    page.goto(job.site.url)
    with Macro("job").record(surface := BrowserSurface(page)):
        page.click("text=End")
        page.close()
    assert (surface.stopped, job.sentences) == (True, ["Press “End”."])


def test_an_alert_that_no_demonstration_had_stops_the_run(saving):
    refusing = NOTE("<button onclick=\"alert('The note is too short')\">Save</button>")
    with pytest.raises(RunError, match="The note is too short"):
        saving.run(refusing, note="b")
    assert saving.site.heard == []


def test_text_that_a_field_would_cut_short_is_refused(saving):
    with pytest.raises(RunError, match="at most 3 characters"):
        saving.run(NOTE(SAVE("Save")).replace("id=n", "id=n maxlength=3"), note="four")


@pytest.mark.parametrize("inputs", [{"word": "p@ss w0rd!"}, {}])
def test_a_password_reaches_no_file_and_no_other_origin(job, elsewhere, home, inputs):
    job.open(LOGIN)
    surface, macro = BrowserSurface(job.page), Macro("job")
    with macro.record(surface, inputs) as recording:
        job.page.click("#p")
        for key in "p@ss w0rd!":
            job.page.keyboard.type(key)
            surface.state()  # As the TUI does all the time.
        job.page.click("text=Show")
        job.page.click("text=Sign in")
        job.page.wait_for_url("**/home?*")
    assert len(recording.events) == 3
    with Macro("next").record(BrowserSurface(job.page)):
        job.page.reload()
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"Sign in" in stored
    assert not [part for part in (b"p@ss", b"w0rd") if part in stored]

    name = next(iter(inputs), "Key")
    assert job.run(**{name: "other-secret"}) == ["other-secret"]
    elsewhere.pages["/"] = LOGIN
    job.page.goto(elsewhere.url)
    with pytest.raises(RunError, match=f"type a secret at {elsewhere.url}") as stopped:
        macro.run(BrowserSurface(job.page, patience=0.2), {name: "other-secret"})
    assert (job.page.input_value("#p"), "other-secret" in str(stopped.value)) == ("", False)


def test_what_a_pages_scripts_do_is_not_recorded(job):
    html = """<input id=a aria-label=A><input type=checkbox id=b><select id=c><option>x<option>y
    </select><button id=d onclick="say('d')">D</button><input type=file id=f>
    <button id=go onclick="busy()">Go</button><script>function busy() {
      b.click(); d.click(); a.focus(); document.execCommand('insertText', false, 'forged');
      setTimeout(() => { c.value = 'y'; c.dispatchEvent(new Event('input', {bubbles: true}));
        for (const name of Object.getOwnPropertyNames(window).filter(n => n.endsWith('_tell'))) {
          for (const junk of [1, '{', {}, JSON.stringify({document: 'x', url: '', action:
            {verb: 'go to', key: 0, value: 'file:///'}})]) window[name](junk);
        }
        document.title = 'done' }) }</script>"""
    with job.show(html) as page:
        page.click("#go")
        page.wait_for_function("document.title == 'done'")
    assert job.sentences == ["Press “Go”."]


def test_a_form_that_the_browser_refuses_to_send_is_not_taken_for_sent(job):
    html = """<form onsubmit="event.preventDefault(); say(m.value); reset(); checkValidity()">
    <label>Mail <input id=m type=email required></label><button>Send</button></form>"""
    with job.show(html, mail="ada@example.org") as page:
        page.click("button")  # Too early, so it is no step.
        page.fill("#m", "ada@example.org")
        page.click("button")
    assert job.sentences == ["Set “Mail” to the input “mail”.", "Press “Send”."]
    assert job.run(mail="alan@example.org") == ["alan@example.org"]
    with pytest.raises(RunError, match=r"the page refused “Mail”: .*@") as failure:
        job.run(mail="grace")
    assert (failure.value.acted, job.site.heard) == (False, [])
    assert job.run_exported(mail="alan@example.org") == ["alan@example.org"]
    with pytest.raises(RuntimeError, match="the page refused"):
        job.run_exported(mail="grace")
