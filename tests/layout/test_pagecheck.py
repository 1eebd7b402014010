"""`pbd layout check page.html`. The expected widths follow from the pages' own arithmetic."""

import pytest

from layout.check import pages as pagecheck
from layout.report.findings import Rule

BROKEN = """<!doctype html>
<link rel="stylesheet" href="narrow.css"><link rel="stylesheet" href="gone.css">
<style>
body { margin: 0 }
#banner { width: 700px; height: 40px; background: gold }
.bar { position: relative; height: 40px }
.bar a { position: absolute; width: 250px; height: 30px; background: tan }
.card { width: 25%; height: 40px; background: silver }
.card canvas { width: 225px; height: 20px }
</style>
<div id="banner"><p>Sale</p></div>
<div class="bar"><a id="home" style="left: 0">Home</a><a id="help" style="right: 0">Help</a></div>
<div class="card"><canvas></canvas></div><div class="card"><canvas></canvas></div>
<p id="note">Hi</p>
"""

SOUND = """<!doctype html>
<style>
body { margin: 0 }
nav { position: fixed; top: 0; right: 0; width: 200px; height: 90px; background: navy }
#drawer { position: fixed; left: -300px; width: 300px; height: 100%; background: gray }
.avatar { position: relative; width: 40px; height: 40px; background: teal }
.badge { position: absolute; right: -8px; top: -8px; width: 16px; height: 16px; background: red }
.scroller { overflow-x: auto; background: silver }
.elided { width: 30%; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
h1 { font-size: 40px; line-height: 0.9 }
</style>
<nav></nav><div id="drawer">Menu</div>
<h1>A tight headline that takes several lines</h1>
<div class="avatar"><span class="badge"></span></div>
<div class="scroller"><canvas width="900" height="20"></canvas></div>
<p class="elided">A long line that ends in an ellipsis on a phone</p>
"""


@pytest.fixture(scope="module")
def checked(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    (folder / "narrow.css").write_text(
        "@media (min-width: 1001px) and (max-width: 1003px) { #note { margin-left: 1200px } }"
    )
    pages = {"broken": BROKEN, "sound": SOUND, "empty": ""}
    for name, html in pages.items():
        (folder / f"{name}.html").write_text(html)
    results = pagecheck.check_files(pagecheck.pages_in(folder), pictures=True)
    return {result.path.stem: result for result in results}


def test_each_fault_has_its_line_and_the_width_at_which_it_starts(checked):
    found = {
        (each.rule, each.view): (each.line, each.starts_at, each.widths)
        for each in checked["broken"].findings
        if each.is_fault
    }
    protrusion = found.pop((Rule.PROTRUSION, "canvas"))
    assert protrusion[:2] == (13, pytest.approx(899, abs=2))
    assert found == {
        (Rule.OFF_SCREEN, "#banner"): (11, 699, (range(320, 700),)),
        (Rule.OVERLAP, "#home"): (12, 499, (range(320, 500),)),
        (Rule.OFF_SCREEN, "#note"): (14, 1003, (range(1001, 1004),)),
    }


def test_like_faults_are_one_finding_with_a_picture(checked):
    (finding,) = (each for each in checked["broken"].findings if each.rule == Rule.PROTRUSION)
    assert "1 more like it" in finding.message
    assert finding.pictures[0].png.startswith(b"\x89PNG")


def test_a_missing_style_sheet_is_told(checked):
    (warning,) = (each for each in checked["broken"].findings if not each.is_fault)
    assert "gone.css" in warning.message


def test_what_is_meant_is_no_fault(checked):
    assert not checked["sound"].findings
    assert not checked["sound"].errors


def test_a_bad_file_is_named_and_the_rest_are_checked(checked):
    assert "empty.html: the file is empty" in str(checked["empty"].errors[0])
