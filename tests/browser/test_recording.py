"""Real input events become steps, and a run does them again."""

import itertools

import pytest

from pbd import Macro
from pbd.surfaces.browser import BrowserSurface

FORM = """<form method=post action=/done>
<p><label for=n>Name</label> <input id=n name=name></p>
<p><label>Town</label> <input name=town></p>
<p><label><input type=checkbox name=urgent> Urgent</label></p>
<button>Save</button></form>"""


def test_tabs_clicks_typos_labels_and_the_background_are_all_the_same_steps(job):
    with job.show(FORM, name="Ada", town="Bath") as page:
        page.click("#n")
        page.keyboard.type("Ada")
        for keys in ("Bath", " ", "\n"):
            page.keyboard.press("Tab")
            page.keyboard.type(keys)
        page.wait_for_url("**/done")
    with job.show(name="Grace", town="York") as page:
        page.mouse.click(600, 400)
        page.click("text=Urgent")
        page.click("text=Town")
        page.click("[name=town]")
        page.keyboard.type("Yokr")
        page.keyboard.press("Control+a")
        page.keyboard.type("York")
        page.click("text=Name")
        page.keyboard.type("Gracx")
        page.keyboard.press("Backspace")
        page.keyboard.type("e\n")
        page.wait_for_url("**/done")
    assert job.sentences == [
        "Set “Name” to the input “name”.",
        "Set “Town” to the input “town”.",
        "Set “Urgent” to yes.",
        "Press “Save”.",
    ]
    assert job.run(name="Zoë 李 🙂", town="Hull") == [
        {"name": "Zoë 李 🙂", "town": "Hull", "urgent": "on"}
    ]


def test_a_page_that_answers_every_click_does_not_make_stray_ones_steps(job):
    counter = "<p id=c>0</p><script>onclick = () => c.textContent++</script>"
    for name in ("Ada", "Grace"):
        with job.show(f"<h1>Staff</h1>{FORM}{counter}", name=name) as page:
            page.fill("#n", name)
            if name == "Grace":
                page.click("h1")
                page.mouse.click(600, 500)
            page.click("button")
    assert job.sentences == ["Set “Name” to the input “name”.", "Press “Save”."]


def test_ids_that_change_at_every_login(job):
    numbers = itertools.count(1)

    def login(_):
        first, second = (f"f{next(numbers) % 3}" for _ in range(2))
        return f"""<form method=post><label for={first}>From</label><input id={first} name=a>
        <label for={second}>To</label><input id={second} name=b><button>Go</button></form>"""

    with job.show(login, start="Bath", end="York") as page:
        page.get_by_label("From").fill("Bath")
        page.get_by_label("To").fill("York")
        page.click("button")
    for _ in range(2):
        assert job.run(start="Hull", end="Ely") == [{"a": "Hull", "b": "Ely"}]


def test_a_field_in_a_shadow_root_and_an_editor(job):
    html = """<x-box></x-box><div contenteditable aria-label=Note id=note><p>old</p></div>
    <button onclick="say([document.querySelector('x-box').field.value, note.innerText])">Go</button>
    <script>customElements.define('x-box', class extends HTMLElement { connectedCallback() {
      this.attachShadow({mode: 'open'}).innerHTML = '<label>Code <input></label>';
      this.field = this.shadowRoot.querySelector('input') }})</script>"""
    with job.show(html, code="A1", note="first") as page:
        page.click("x-box input")
        page.keyboard.type("A1")
        page.click("#note")
        page.keyboard.press("Control+a")
        page.keyboard.type("first")
        page.click("button")
    assert job.run(code="B2", note="<b>second</b>") == [["B2", "<b>second</b>"]]


def test_every_kind_of_field(job):
    html = """<form method=post>
    <label>Country <select name=country><option value=fr>France<option value=de>Germany
      <option value=it>Italy</select></label>
    <label>Days <select multiple id=days><option>Mon<option>Tue<option>Wed</select></label>
    <label>Due <input type=date name=due></label> <label>Zip <input type=number name=zip></label>
    <label>Level <input type=range name=level></label>
    <label><input type=radio name=size value=s checked>Small</label>
    <label><input type=radio name=size value=m>Medium</label>
    <label><input type=radio name=size value=l style="display: none">Large</label>
    <label><input type=radio name=size value=x>Huge</label>
    <div role=switch aria-checked=false id=sw onclick="this.ariaChecked = 'true'">Gift</div>
    <input type=hidden name=more id=more>
    <button onclick="more.value = [...days.selectedOptions].map(o => o.text) + sw.ariaChecked">
    Go</button></form>"""
    given = {"country": "de", "days": ["Mon", "Wed"], "due": "2027-03-04", "zip": "01234"}
    with job.show(html, **given, level="51", size="Huge") as page:
        page.select_option("[name=country]", "de")
        page.select_option("#days", ["Mon", "Wed"])
        page.fill("[name=due]", "2027-03-04")
        page.fill("[name=zip]", "01234")
        page.press("[name=level]", "ArrowRight")
        page.focus("[value=s]")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("ArrowDown")
        page.click("#sw")
        page.click("button")
    given = {"country": "it", "days": ["Tue"], "due": "2028-01-02", "zip": "00987"}
    assert job.run(**given, level="7", size="Large") == [
        {"country": "it", "due": "2028-01-02", "zip": "00987", "level": "7", "size": "l"}
        | {"more": "Tuetrue"}
    ]


def test_frames_of_two_origins_and_a_new_tab(job, site, elsewhere):
    other = elsewhere.url.replace("127.0.0.1", "localhost")
    elsewhere.pages["/"] = "<input aria-label=Card onchange=say(this.value)>"
    site.pages["/same"] = "<input aria-label=Card onchange=say(this.value)>"
    site.pages["/popup"] = "<button onclick=\"say('new').then(() => window.close())\">Next</button>"
    html = f"""<iframe src=/same></iframe><iframe src={other}></iframe>
    <iframe loading=lazy src=/far style="margin-top: 20000px"></iframe>
    <button onclick="say('old')" style="position: fixed; top: 200px">Next</button>
    <a href=/popup target=_blank rel=opener style="position: fixed; top: 250px">Open</a>"""
    with job.show(html, a="11", b="22") as page:
        page.frame_locator("iframe >> nth=0").locator("input").fill("11")
        page.frame_locator("iframe >> nth=1").locator("input").fill("22")
        with page.expect_popup() as popup:
            page.click("a")
        with popup.value.expect_event("close"):
            popup.value.click("button")
        page.click("button")
    elsewhere.heard.clear()
    assert (job.run(a="33", b="44"), elsewhere.heard) == (["33", "new", "old"], ["44"])


def test_only_the_persons_own_navigation_is_a_step(job, site):
    site.pages["/item/7"] = site.pages["/item/9"] = (
        "<a href=/more>More</a> "
        "<button onclick=\"say(location.pathname); history.pushState(0, '', '/x')\">Tab"
    )
    site.pages["/more"] = "<script>location.replace('/end')</script>"
    site.pages["/end"] = "<button onclick=say(2)>Done</button>"
    with job.show("<p>Start</p>", item="7") as page:
        page.goto(f"{site.url}/item/7")
        page.click("a")
        page.click("text=Done")
        page.go_back()
        page.click("button")
    assert [s.split()[0] for s in job.sentences] == ["Go", "Press", "Press", "Go", "Press"]
    assert job.run(item="9") == [2, "/item/9"]


def test_keys_double_clicks_and_menus_that_open_under_the_pointer(job):
    html = """<style>li ul { display: none } li:hover ul { display: block }</style>
    <input aria-label=Find onkeydown="event.key == 'Enter' && say(this.value)">
    <p ondblclick="say('twice')">Title</p>
    <ul><li>File<ul><li><a href=# onclick="say('css')">Print</a></ul></ul>
    <div onmouseenter="m.hidden = false"><span>Edit</span>
      <button id=m hidden onclick="say('js')">Undo</button></div>
    <script>onkeydown = (event) => event.key == 'Escape' && say('escape')</script>"""
    with job.show(html, text="ada") as page:
        page.fill("input", "ada")
        page.keyboard.press("Enter")
        page.dblclick("p")
        page.hover("text=File")
        page.click("a")
        page.hover("text=Edit")
        page.click("#m")
        page.keyboard.press("Escape")
    job.page.mouse.move(0, 0)
    assert job.run(text="bob") == ["bob", "twice", "css", "js", "escape"]


def test_dialogs_are_answered_as_shown(job):
    html = """<button onclick="say([confirm('Sure?'), prompt('Why?'), confirm('Again?')])">
    Delete</button>"""

    def answer(dialog):
        dialog.dismiss() if dialog.message == "Again?" else dialog.accept("late")

    with job.show(html, reason="late") as page:
        page.on("dialog", answer)
        page.click("button")
        page.remove_listener("dialog", answer)
    assert job.run(reason="broken") == [[True, "broken", False]]


@pytest.mark.parametrize("given", [True, False])
def test_upload_and_download(job, site, tmp_path, given):
    site.pages["/report.csv"] = "a,b"
    html = """<input type=file hidden id=f onchange="this.files[0].text().then(say)">
    <button onclick=f.click()>Attach</button> <a href=/report.csv>Report</a>"""
    for name in ("one", "two"):
        (tmp_path / f"{name}.txt").write_text(name)
    with job.show(html, **{"file": str(tmp_path / "one.txt")} if given else {}) as page:
        with page.expect_file_chooser() as chooser:
            page.click("button")
        chooser.value.set_files(tmp_path / "one.txt")
        with page.expect_download():
            page.click("a")
    assert len(job.sentences) == 3
    assert job.run(file=str(tmp_path / "two.txt")) == ["two" if given else "one"]
    assert [(p.name, p.read_text()) for p in job.surface.downloads] == [("report-2.csv", "a,b")]


def test_text_is_copied_from_an_earlier_page_and_read_from_a_late_one(job, site):
    site.pages["/next"] = """<label>Order <input id=o></label>
    <button onclick="r.textContent = 'Saving'; fetch('/slow').then(() =>
      setTimeout(() => r.textContent = 'R-' + o.value, 200))">Save</button>
    <p>Receipt: <b id=r>none</b>"""
    front = "<p>Number: <b>{}</b></p><a href=/next>Next</a>".format
    with job.show(front("4711")) as page:
        page.click("a")
        page.fill("#o", "4711")
        page.click("button")
        page.click("text=R-4711", modifiers=["Alt"])
    with job.show(front("1234")) as page:
        page.click("a")
        page.fill("#o", "1234")
        page.click("button")
        page.click("text=R-1234", modifiers=["Alt"])
    job.run(front("9001"))
    assert job.reads == {"Receipt:": "R-9001"}


def test_values_are_looked_up_by_each_fields_own_label(job):
    def card(facts, *wanted):
        rows = "".join(f"<tr><td>{key}<td>{value}" for key, value in facts.items())
        fields = "".join(f"<label>{key}: <input name=f{n}></label>" for n, key in enumerate(wanted))
        return f"<table>{rows}</table><form method=post>{fields}<button>Go</button></form>"

    for facts, wanted in (
        ({"Colour": "teal", "Size": "XL", "Maker": "Acme"}, ["Size", "Colour"]),
        ({"Maker": "Zed", "Size": "small", "Colour": "red"}, ["Colour", "Maker"]),
    ):
        with job.show(card(facts, *wanted)) as page:
            for key in wanted:
                page.get_by_label(key).fill(facts[key])
            page.click("button")
    html = card({"Town": "Ely", "Age": "7", "Pet": "cat"}, "Pet", "Town")
    assert job.run(html) == [{"f0": "cat", "f1": "Ely"}]
    assert job.run_exported() == [{"f0": "cat", "f1": "Ely"}]


def test_a_page_whose_libraries_have_patched_the_browser(job):
    patches = """<script>Array.prototype.toJSON = () => 'array';
    const listen = EventTarget.prototype.addEventListener;
    EventTarget.prototype.addEventListener = function (type, handler, options) {
      listen.call(this, type, (event) => handler(event), options) }</script>"""
    job.site.pages["/"] = FORM.replace("name=town", "name=children") + "<p>&#xe000;" + patches
    with job.page.context.browser.new_context() as context:  # So that they come before pbd.
        (page := context.new_page()).goto(job.site.url)
        with Macro("job").record(BrowserSurface(page), {"name": "Ada"}):
            page.fill("#n", "Ada")
            page.click("button")
    assert job.run(name="Bob") == [{"name": "Bob"}]


def test_a_page_that_was_filled_with_set_content(page):
    html = "<input aria-label=Name><button onclick=\"document.title = 'Hi ' + i()\">Go</button>"
    html += "<script>i = () => document.querySelector('input').value</script>"
    macro, surface = Macro("inline"), BrowserSurface(page)
    page.goto("about:blank")
    with macro.record(surface, {"who": "Ada"}):
        page.set_content(html)
        page.fill("input", "Ada")
        page.click("button")
    page.set_content(html)
    macro.run(surface, {"who": "Alan"})
    assert page.title() == "Hi Alan"


def test_the_suggested_step_is_outlined_and_can_be_accepted(job):
    with job.show(FORM, name="Ada") as page:
        page.fill("#n", "Ada")
        page.click("button")
    job.open()
    surface = BrowserSurface(page)
    with Macro("job").record(surface, {"name": "Bob"}) as recording:
        surface.highlight(recording.suggestion().control.key)
        assert page.evaluate("getComputedStyle(n).outlineWidth") == "3px"
        assert recording.accept_confident() == 2
    assert job.site.heard[-1] == {"name": "Bob"}
    assert [len(step.seen) for step in Macro("job").program.steps] == [2, 2]
