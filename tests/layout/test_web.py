"""Web pages as designs, and as training data."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import layout
from layout import chromium
from layout.read import web
from layout.training import harvest
from layout.write.html import page
from tests.layout.drawn import assert_drawn_as_solved

PAGE = """<!doctype html>
<style>
body { margin: 0; font: 16px/24px Arial }
header { display: flex; justify-content: space-between; padding: 16px; background: #ccc }
.cards { display: flex; flex-wrap: wrap; margin: 0 -8px; padding: 16px }
.cell { box-sizing: border-box; width: 50%; padding: 8px }
.card { position: relative; height: 120px; border: 1px solid red; border-radius: 6px }
#badge { position: absolute; right: 4px; top: 4px; width: 12px; height: 12px; background: blue }
</style>
<header><h1 id="title" style="margin: 0; font-size: 16px">Shop</h1>
<a id="cart" href="javascript:alert(1)" style="text-transform: uppercase">Cart</a></header>
<div class="cards">
<div class="cell"><div class="card" id="one">
  <div id="words">Some   <b>bold</b> words</div><i id="badge"></i></div></div>
<div class="cell"><div class="card" id="two">
  <img id="photo" src="gone.png" width="80" height="60"></div></div>
<div class="cell"><div class="card" id="three">
  <input id="secret" type="password" value="hunter2"></div></div>
</div>
<p style="display: none">Hidden</p><p style="opacity: 0">Hidden</p>
<p style="position: absolute; clip: rect(0, 0, 0, 0)">Hidden</p>
<script>var Range, Node = Range = 0; Array.prototype.toJSON = () => "[]"</script>
"""


@pytest.fixture(scope="module")
def seen(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("site") / "shop.html"
    path.write_text(PAGE)
    return chromium.with_page(lambda page: web.capture(page, path, also=[1440]))


def test_what_shows_is_kept_and_the_rest_is_not(seen):
    design = seen.design
    assert [view.text for view in design.views if view.text] == ["Shop", "CART", "Some bold words"]
    assert design.view("one").box == (16, 80, 632, 202)
    style = design.view("one").style
    assert (style.border_color, style.border_width[0], style.radius[0]) == ("#ff0000", 1, 6)
    (mark,) = design.view("words").marks
    assert (mark.start, mark.end, mark.style.font_weight) == (5, 9, 700)
    assert "gone.png" in design.notes[0]
    assert "hunter2" not in str(design.to_dict())
    assert seen.elements["one"].wrappers[0].classes == ("cell",)


def test_it_responds_as_the_page_does(browser, seen):
    made = layout.synthesize(seen.design)
    assert made.boxes(1440, 800) == seen.boxes[1440]
    assert_drawn_as_solved(browser, made, [(360, 640), (1280, 800), (1440, 800)])


def test_tags_are_kept_and_script_links_are_not(seen):
    html = page(layout.synthesize(seen.design), "test")
    assert all(part in html for part in ("<header", '<h1 id="title"', "<strong", 'href="#"'))
    assert "javascript" not in html


def test_a_harvest_holds_what_the_page_does_at_other_widths(tmp_path):
    cells = "".join(f"<div><h2>Cell {n}</h2><p>Words</p></div>" for n in range(6))
    style = """main { display: grid; grid-template-columns: 1fr 1fr }
    @media (width < 600px) { main { display: block } nav { display: none } }"""
    (tmp_path / "a.html").write_text(f"<style>{style}</style><nav>Links</nav><main>{cells}</main>")
    planned = harvest.visits([harvest.site_in(tmp_path)])
    with ThreadPoolExecutor(1) as thread:
        (record,) = thread.submit(list, harvest.harvest(planned)).result()
    phone, tablet, _ = record.truth
    assert (phone.boxes[0], phone.boxes[3][0], tablet.boxes[3][0]) == ("hidden", 8, 384)
    assert (1, 2) in record.groups
