"""Widgets and lists that used to send a wrong value, or too few."""

import pytest

from pbd import Macro, RunError
from pbd.macros.teaching import Teaching
from pbd.surfaces.browser import BrowserSurface

SEND = "<button id=go onclick='say({})'>Send</button>".format


def test_a_mask_an_unseen_editor_a_slider_and_a_fleeting_file_field(job, tmp_path):
    html = """<label>Phone <input id=p></label>
    <div id=code style="height: 30px" onmousedown="keys.focus(); return false">
      <div style="width: 3px; height: 0; overflow: hidden"><textarea id=keys></textarea></div></div>
    <div style="width: 300px; height: 20px; position: relative" id=track><div id=knob role=slider
      aria-label=Score aria-valuenow=0 style="width: 30px; height: 20px"></div></div>
    <button id=pick>Attach</button><script>let digits = '', query = '', file;
    p.onkeydown = (e) => { if (e.key == 'Backspace') digits = ''; else if (!/^\\d$/.test(e.key)) return;
      else digits += e.key; p.value = digits.replace(/^(...)(?=.)/, '$1-'); return false };
    keys.oninput = () => { query += keys.value; keys.value = '' };
    track.onmousemove = track.onmousedown = (e) => { if (e.buttons) knob.ariaValueNow = e.clientX / 31 | 0 };
    pick.onclick = () => Object.assign(document.createElement('input'),
      {type: 'file', onchange: (e) => file = e.target.files[0].name}).click()</script>"""  # noqa: E501
    html += SEND("[digits, query, knob.ariaValueNow, file]")
    for name in "ab":
        (tmp_path / name).write_text(name)
    with job.show(html, phone="555-0122", query="a b", score="4", file=tmp_path / "a") as page:
        for target, keys in (("#p", "5550122"), ("#code", "a b")):
            page.click(target)
            page.keyboard.type(keys)
        page.click("#track", position={"x": 130, "y": 5})
        with page.expect_file_chooser() as chooser:
            page.click("#pick")
        chooser.value.set_files(tmp_path / "a")
        page.click("#go")
    given = {"phone": "555-0199", "query": "c (d)", "score": "7", "file": str(tmp_path / "b")}
    assert job.run(**given) == job.run_exported(**given) == [["5550199", "c (d)", "7", "b"]]


def test_bold_text_is_typed_and_other_formatting_stops_the_run(job):
    html = f"<div contenteditable id=e aria-label=Letter></div>{SEND('e.innerHTML')}"
    html += "<button id=list onclick=\"document.execCommand('insertOrderedList')\">List</button>"
    with job.show(html, fee="12.50") as page:
        page.click("#e")
        page.keyboard.type("Pay:")
        page.keyboard.press("Control+b")
        page.keyboard.type("12.50")
        page.click("#go")
    assert job.run(fee="7.25") == job.run_exported(fee="7.25") == ["Pay:<b>7.25</b>"]
    with job.show(fee="3.75") as page:
        page.fill("#e", "3.75")
        page.click("#list")
        page.click("#go")
    assert "was not recorded, as an editor's text has" in Macro("job").warnings()[0]
    with pytest.raises(RunError):
        job.run(fee="1")
    assert job.site.heard == []


def test_a_drag_that_no_step_can_repeat_stops_the_run(job):
    with job.show(f"<canvas></canvas>{SEND(1)}") as page:
        page.drag_and_drop("canvas", "canvas", source_position={"x": 5, "y": 5})
        page.click("#go")
    assert job.sentences[0] == "Do by hand what could not be recorded: something was dragged."
    with pytest.raises(RunError, match="no run can do that") as stopped:
        job.run()
    assert (stopped.value.status, job.site.heard) == ("failed", [])


def test_a_calendar_on_another_month_sends_nothing(job):
    days = "".join(
        f"<button onclick=\"d.value = '2027-03-{n}'\">{n}</button>" for n in range(10, 20)
    )
    with job.show(
        f"<input id=d aria-label=Due readonly><p>{days}</p>{SEND('d.value')}", due="2027-03-12"
    ) as page:
        page.click("text=12")
        page.click("#go")
    assert job.run(due="2027-03-17") == ["2027-03-17"]
    with pytest.raises(RunError, match="“Due” shows “2027-03-17”, but the input “due” is"):
        job.run(due="2027-04-17", patience=0.2)
    assert job.site.heard == []


def test_edit_or_new_makes_no_duplicate(job):
    html = """<input id=q type=search aria-label=Search><button id=s>Search</button>
    <button id=n>New</button><table id=t></table><div id=f hidden>
    <label>Town <input id=town></label><button id=go>Save</button></div><script>let mode;
    const open = (how) => { mode = how; f.hidden = false; t.innerHTML = '' };
    n.onclick = () => open('new');
    s.onclick = () => t.innerHTML = /^[A-C]/.test(q.value) ?
      `<tr><td>${q.value}<td><button onclick="open('edit')">Edit</button>`.replace('open', 'edit') : '';
    edit = open; go.onclick = () => say([mode, q.value, town.value])</script>"""  # noqa: E501
    for name, town, button in (
        ("Xi", "Ely", "New"),
        ("Ada", "Bath", "Edit"),
        ("Bo", "York", "Edit"),
    ):
        with job.show(html, name=name, town=town) as page:
            page.fill("#q", name)
            page.click("#s")
            page.click(f"button:text-is('{button}')")
            page.fill("#town", town)
            page.click("#go")
    for run in (job.run, job.run_exported):
        assert run(name="Cy", town="Hull") == [["edit", "Cy", "Hull"]]
        assert run(name="Yo", town="Rye") == [["new", "Yo", "Rye"]]


LIST = """<table id=t></table><button id=next>Next</button><script>
let all = [...'{}'], start = 0, end = 2; const how = '{}';
const draw = () => {{ t.innerHTML = all.slice(start, end).map(name =>
  `<tr><td>${{name}}<td>open<td><button onclick="pay('${{name}}')">Pay</button>`).join('');
  next.disabled = end >= all.length }};
const pay = (name) => {{ say(name); if (how == 'shrinks') {{ all.splice(all.indexOf(name), 1); draw() }} }};
next.onclick = () => {{ start += how == 'grows' ? 0 : 2; end += 2; draw() }}; draw()</script>""".format  # noqa: E501


@pytest.mark.parametrize("how", ["pages", "grows", "shrinks"])
def test_a_list_is_gone_through_to_its_end_and_each_item_once(job, how):
    with job.show(LIST("abc", how), state="open") as page:
        for name in "abc":
            if name == "c" and how != "shrinks":
                page.click("#next")
            page.click(f"tr:has(td:text-is('{name}')) button")
    assert job.run(LIST("defgh", how), state="open") == list("defgh")
    assert job.run_exported(state="open") == list("defgh")


def test_a_second_page_that_no_demonstration_had_is_not_taken_for_the_end(job):
    with job.show(LIST("ab", "pages")) as page:
        for name in "ab":
            page.click(f"tr:has(td:text-is('{name}')) button")
    with pytest.raises(RunError, match="the list goes on"):
        job.run(LIST("cde", "pages"))


def test_a_record_on_a_later_page_is_found_and_one_on_none_has_changed_nothing(job):
    for name in "ac":
        with job.show(LIST("abc", "pages"), name=name) as page:
            if name == "c":
                page.click("#next")
            page.click(f"tr:has(td:text-is('{name}')) button")
    assert job.run(LIST("defgh", "pages"), name="h") == ["h"]
    with pytest.raises(RunError) as stopped:
        job.run(name="z", patience=0.2)
    assert (stopped.value.status, job.site.heard) == ("failed", [])


def test_a_screenshot_shows_no_secret(page):
    def picture(secret):
        page.set_content(
            f"<input aria-label='API key' value={secret}><p>Sent {secret}</p><p>Hi</p>"
        )
        return BrowserSurface(page).picture([secret])

    assert picture("hunter2") == picture("letmein") != page.screenshot()


def test_clicks_near_each_other_in_a_canvas_are_one_spot(job):
    html = f"""<canvas id=c width=300 height=100></canvas>{SEND("zone")}
    <script>c.onclick = (e) => zone = Math.floor(e.offsetX / 100)</script>"""
    for x, y in ((250, 50), (243, 57)):
        with job.show(html) as page:
            page.click("canvas", position={"x": x, "y": y})
            page.click("#go")
    assert job.run() == [2]
    assert job.run_exported() == [2]
    with pytest.raises(RunError, match="no longer 300 by 100 px"):
        job.run(html.replace("width=300", "width=600"), patience=0.1)


def test_an_item_is_dragged_to_the_top_of_a_list_that_changes_only_on_the_drop(job):
    items = "".join(f"<li draggable=true>{name}</li>" for name in ("Ash", "Elm", "Fir", "Oak"))
    html = f"""<ul id=l>{items}</ul>{SEND("[...l.children].map(e => e.innerText).join()")}<script>
    l.ondragstart = (e) => held = e.target; l.ondragover = (e) => e.preventDefault();
    l.ondrop = (e) => e.target.before(held)</script>"""
    for name in ("Fir", "Elm"):
        with job.show(html, tree=name) as page:
            page.drag_and_drop(f"text={name}", "li >> nth=0")
            page.click("#go")
    assert job.run(tree="Oak") == ["Oak,Ash,Elm,Fir"]
    assert job.run_exported(tree="Oak") == ["Oak,Ash,Elm,Fir"]


def test_the_suggested_step_is_accepted_in_the_page(job):
    with job.show(f"<input id=n aria-label=Name>{SEND('n.value')}", name="Ada") as page:
        page.fill("#n", "Ada")
        page.click("#go")
    teaching = Teaching(Macro("job"), BrowserSurface(page, url=job.site.url))
    teaching.begin({"name": "Bo"})
    page.keyboard.press("F8")
    assert teaching.glance().done == ["Set “Name” to “Bo”"]
    box = page.locator("pbd-offer").bounding_box()
    page.mouse.click(box["x"] + box["width"] - 30, box["y"] + box["height"] / 2)
    assert len(teaching.glance().done) == 2
    teaching.finish()
    assert (job.site.heard, page.locator("pbd-offer").count()) == (["Ada", "Bo"], 0)
