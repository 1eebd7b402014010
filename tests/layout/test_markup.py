"""What the written HTML means, how it is styled, and how it takes change."""

import copy
import difflib
import json
import re
from dataclasses import replace

import pytest
from lxml import html as lxml_html

import layout
from benchmarks import markup
from layout import Design, View, chromium
from layout.write.html import page
from layout.write.meaning.language import language
from tests.conftest import unavailable
from tests.layout import account as drawn
from tests.layout.account import account
from tests.layout.drawn import assert_drawn_as_solved
from tests.layout.figma import label, node, saved, shape


@pytest.fixture(scope="module")
def made():
    return layout.synthesize(account())


@pytest.fixture(scope="module")
def text(made):
    return page(made, "file")


def written(views, **more):
    return page(layout.synthesize(account(views, **more)), "file")


def one(views, name):
    return next(view for view in views if view["id"] == name)


def test_a_browser_finds_the_controls_and_the_outline_in_loose_layers(text):
    def look(tab):
        tab.set_content(text)
        return tab.locator("body").aria_snapshot()

    heard = [line.strip(" -:") for line in chromium.with_page(look).splitlines()]
    wanted = [
        *("banner", 'img "Logo"', "navigation", 'link "Routes"', "/url: routes.html"),
        *("main", 'heading "Your account" [level=1]', "list", 'heading "Walker" [level=2]'),
        *('textbox "Email"', 'textbox "Password"', 'checkbox "Send me offers"'),
        *('button "Save"', 'button "Cancel"', "table", 'columnheader "Placed"', 'cell "$45.00"'),
        *("contentinfo", 'link "terms"'),
    ]
    assert list(dict.fromkeys(line for line in heard if line in wanted)) == wanted


def test_a_form_sends_what_was_typed_and_ticked(text):
    def fill(tab):
        tab.set_content(text)
        tab.evaluate(
            "() => { onsubmit = (e) => { sent = [...new FormData(e.target)]; return false } }"
        )
        tab.click("#mail", position={"x": 340, "y": 4})
        tab.keyboard.type("ada@example.com")
        tab.get_by_label("Password").fill("sesame")
        tab.get_by_text("Send me offers").click()
        tab.get_by_text("Save").click()
        return dict(tab.evaluate("sent"))

    sent = {"email": "ada@example.com", "password": "sesame", "send_me_offers": "on"}
    assert chromium.with_page(fill) == sent


def test_named_layers_become_selects_radio_buttons_and_switches(browser):
    grey = {"background": "#f1f3f6", "radius": 6}
    views = [
        drawn.box("page", 0, 0, 375, 500, None, background="#ffffff"),
        drawn.box("country", 16, 16, 343, 44, more={"name": "select_field"}, **grey),
        drawn.text("chosen", 28, 26, "Norway", parent="country"),
        drawn.box(
            "chevron_down", 330, 30, 16, 16, "country", "image", picture=drawn.picture("red")
        ),
        drawn.box("notes", 16, 80, 343, 120, more={"name": "textarea"}, **grey),
        drawn.text("notes_hint", 28, 90, "Anything else?", parent="notes", width=319),
        drawn.text("dark", 16, 222, "Dark mode"),
        drawn.box("toggle_on", 311, 220, 48, 28, background="#15803d", radius=14),
    ]
    for row, words in enumerate(("By post", "By courier")):
        ring = {"border_color": "#888888", "border_width": 1, "radius": 10}
        views.append(drawn.box(f"ring{row}", 16, 282 + 40 * row, 20, 20, **ring))
        views.append(drawn.text(f"way{row}", 48, 280 + 40 * row, words))
    made = layout.synthesize(Design.from_dict({"size": [375, 500], "flows": True, "views": views}))
    script = """() => { way0.click(); way1.click();
        return [...document.querySelectorAll('input, select, textarea')].map(e => [
            e.role ?? e.type, e.ariaLabel ?? e.labels[0].textContent, e.checked ?? e.value]) }"""
    assert browser(page(made, "a"), (375, 500), script) == [
        ["select-one", "Norway", "Norway"],
        ["textarea", "Anything else?", ""],
        ["switch", "Dark mode", True],
        ["radio", "By post", False],
        ["radio", "By courier", True],
    ]
    assert_drawn_as_solved(browser, made, [(320, 568), (600, 960)], within=2)


def test_it_is_drawn_as_solved_and_passes_axe_and_stress(browser, made, tmp_path):
    assert_drawn_as_solved(browser, made, [(360, 640), (800, 900), (1280, 800)], within=2)
    if not markup.AXE.exists():
        unavailable("the packages of .ci/package.json are not installed")
    path, *_ = layout.save(made, tmp_path / "account.html")
    stiff = tmp_path / "stiff.html"
    stiff.write_text(
        path.read_text().replace("<body>", '<body style="white-space: nowrap"><a href=""></a>')
    )

    def look(tab):
        found = [[markup.violations(tab, each), markup.broken(tab, each)] for each in (path, stiff)]
        return [[bool(axe), any(stresses.values())] for axe, stresses in found], found[0]

    verdicts, details = chromium.with_page(look)
    assert verdicts == [[False, False], [True, True]], details


def test_right_to_left_mirrors_every_box(browser, made, text):
    script = """() => [...document.querySelectorAll('[id]')].map(e => e.getBoundingClientRect())
        .flatMap(box => document.dir ? [1280 - box.right, box.top] : [box.left, box.top])"""
    mirrored = text.replace('lang="en"', 'lang="en" dir="rtl"')
    assert browser(mirrored, (1280, 800), script) == pytest.approx(
        browser(text, (1280, 800), script), abs=0.1
    )


def test_the_styles_are_mobile_first_logical_and_made_of_tokens(text):
    css = text.partition("<style>")[2].partition("</style>")[0]
    tokens, _, rules = css.partition("}")
    assert "--color-primary: #1d4ed8" in tokens
    assert "--font-h1: 700 clamp(" in tokens
    own = rules.partition(".page {")[2]
    assert not re.search(r"#[0-9a-f]{3}|\b(left|right)\b|flex: \d*\.|font-size: [\d.]+px", own)
    queries = re.findall(r"@media (.*) \{", css)
    assert 0 < len(queries) <= 4
    assert all(re.fullmatch(r"\(min-width: [\d.]+em\)", query) for query in queries)
    assert set(re.findall(r"var\((--[\w-]+)", css)) <= set(re.findall(r"(--[\w-]+):", css))


def test_the_files_own_names_for_tokens_and_variants_are_used():
    views = drawn.views()
    one(views, "save")["tokens"] = [
        {"use": "background", "name": "Color/Brand/Default", "value": "#1d4ed8"},
        {"use": "radius", "name": "Radius/200", "value": 6},
    ]
    one(views, "headline")["tokens"] = [{"use": "type", "name": "Title Hero"}]
    for name, variant in (("save", "Primary"), ("cancel", "Subtle")):
        one(views, name)["instance"] = {"name": "Action", "variant": [["Kind", variant]]}
    html = written(views)
    for wanted in ("var(--color-brand-default)", "var(--radius-200)", "var(--font-title-hero)"):
        assert wanted in html
    assert (
        lxml_html.fromstring(html).get_element_by_id("cancel").get("class")
        == "action action--subtle"
    )


@pytest.mark.parametrize(
    ("frame", "heading", "title", "h1"),
    [
        ("Account", "Hello there", "Account", "Hello there"),
        ("Desktop HD Copy 2", "Hello there", "Hello there", "Hello there"),
        ("Frame 12", "12,000", "file", "file"),
    ],
)
def test_there_is_a_title_and_one_first_heading(frame, heading, title, h1):
    root = lxml_html.fromstring(written(drawn.views(heading), title=frame))
    assert (root.findtext(".//title"), [each.text for each in root.iter("h1")]) == (title, [h1])


@pytest.mark.parametrize(
    ("words", "tag"),
    [
        ("Стоимость портфеля, USD", "ru"),
        ("Увійти до облікового запису", "uk"),
        ("アカウントの設定", "ja"),
        ("账户设置 iPhone", "zh"),
        ("تسجيل الدخول", "ar"),
        ("Die Wege, die wir für Sie und mit Ihnen gehen", "de"),
        ("Lorem ipsum dolor est", "en"),
    ],
)
def test_the_language_is_told_from_the_words(words, tag):
    design = Design((360, 640), (View("a", (0, 0, 360, 40), text=words),))
    assert language(design) == tag
    assert f'<html lang="{tag}">' in page(layout.synthesize(design), "a")


def test_an_arabic_sentence_stays_where_it_was_drawn_and_ends_on_its_left(browser):
    made = layout.synthesize(account(drawn.views("مرحبا بكم!")))
    script = """() => { const words = headline.firstChild.firstChild, range = new Range();
        range.setStart(words, words.length - 1); range.setEnd(words, words.length);
        return [headline, range].map(each => Math.round(each.getBoundingClientRect().left)) }"""
    assert browser(page(made, "a"), (1280, 800), script) == [80, 80]


def test_what_the_source_states_is_not_guessed_again():
    design = account()
    views = tuple(replace(view, tag="div") for view in design.views)
    root = lxml_html.fromstring(page(layout.synthesize(replace(design, views=views)), "a"))
    assert root.xpath("//input | //button[not(@popovertarget)]") == []


def test_frames_in_one_folder_share_one_style_sheet(pbd, tmp_path):
    for name in ("account", "routes"):
        design = account(drawn.views(name.title()))
        (tmp_path / f"{name}.json").write_text(json.dumps(design.to_dict()))
    assert pbd("layout", "synth", tmp_path, "--to", "html", "-o", tmp_path / "out").exit_code == 0
    assert (tmp_path / "out/styles.css").read_text().count("\n.button {") == 1
    assert "<style>" not in (tmp_path / "out/routes.html").read_text()

    def follow(tab):
        chromium.show(tab, tmp_path / "out/account.html")
        tab.get_by_role("link", name="Routes").click()
        return tab.inner_text("h1"), tab.evaluate("getComputedStyle(save).backgroundColor")

    assert chromium.with_page(follow) == ("Routes", "rgb(29, 78, 216)")


# A small change is a small diff.

STACK = {"layoutMode": "VERTICAL", "itemSpacing": 12}


def listing(columns):
    """A Figma frame of three lists whose layers all have the same names."""
    lists = []
    for at, items in enumerate(columns):
        left = 40 + 400 * at
        rows = [
            label("Item", words, left + 16, 116 + 32 * row, 320, 20, hugs=False, id=id_, **more)
            for row, (id_, words, more) in enumerate(items)
        ]
        padding = {f"padding{side}": 16 for side in ("Left", "Right", "Top", "Bottom")}
        lists.append(
            shape("Panel", left, 100, 352, 300, id=f"2:{at}", **STACK, **padding)
            | {"type": "FRAME", "children": rows}
        )
    return node("FRAME", "Screen", 0, 0, 1232, 500, *lists, id="1:1")


def added(columns):
    columns[0].insert(0, ("9:1", "Something new", {}))


def removed(columns):
    del columns[0][1]


def reworded(columns):
    columns[0][1] = ("3:1", "Other words, and more of them", {})


def restyled(columns):
    columns[0][1] = ("3:1", columns[0][1][1], {"opacity": 0.5})


def changed_lines(before, after):
    lines = difflib.unified_diff(before.splitlines(), after.splitlines(), n=0)
    return [line for line in list(lines)[2:] if line[0] in "+-"]


@pytest.mark.parametrize("change", [added, removed, reworded, restyled])
@pytest.mark.parametrize(("suffix", "maximum"), [(".html", 6), (".tsx", 20)])
def test_one_changed_layer_changes_few_lines(tmp_path, change, suffix, maximum):
    columns = [[(f"{3 + c}:{r}", f"Entry {c}{r}", {}) for r in range(6)] for c in range(3)]
    edited = copy.deepcopy(columns)
    change(edited)
    texts, ids = [], []
    for name, each in (("before", columns), ("after", edited)):
        design = layout.load(saved(tmp_path, listing(each)))
        files = layout.save(layout.synthesize(design), tmp_path / name / f"Page{suffix}")
        texts.append("".join(file.read_text() for file in sorted(files)))
        ids.append({view.source_id: view.id for view in design.views})
    assert all(ids[1].get(source, name) == name for source, name in ids[0].items())
    assert 0 < len(changed_lines(*texts)) <= maximum, "\n".join(changed_lines(*texts))


def test_a_component_whose_name_starts_with_a_digit_keeps_its_styles(browser):
    views = drawn.views()
    one(views, "save")["instance"] = {"name": "1/Action"}
    script = "() => getComputedStyle(save).backgroundColor"
    assert browser(written(views), (1280, 800), script) == "rgb(29, 78, 216)"


def test_a_label_that_fills_its_tab_stays_on_one_line_in_a_font_not_measured(browser, data):
    design = layout.load(data / "designs/figma/vue-low-code/figmaMissingLink.json", frame="3")
    script = "() => { stage_1.style.letterSpacing = '0.5px'; return stage_1.offsetHeight }"
    height = browser(page(layout.synthesize(design), "a"), design.size, script)
    assert height == pytest.approx(42, abs=1)
