import json
import re
import subprocess

import pytest

from layout import InputError
from layout.android.check import check
from layout.android.edit.mend import mend
from layout.android.screen import Screen
from pbd.layouts import checking
from tests.layout.android.apps import (
    CORNER,
    block,
    boxes,
    column,
    constraints,
    link,
    row,
    text,
    values,
    view,
    write,
)

TOP = {"Top_toTopOf": "parent"}
FAR_CORNER = {"End_toEndOf": "parent", **TOP}
WIDE = constraints(block("a", 328, 40, marginStart=16, **CORNER))
LONG = "Continue with the account you have"

FAULTS = {
    "off-screen": WIDE,
    "protrusion": column(row(block("a", 300, 40), width="match", marginHorizontal=16)),
    "overlap": constraints(block("a", 170, 40, **CORNER), block("b", 170, 40, **FAR_CORNER)),
    "squeezed": row(
        text("words", f"{LONG}, or else with a new one"),
        view("ImageView", "a", "wrap", 40, minWidth=40),
    ),
    "clipped-text": column(text("a", "Title", height=19)),
    "centring": constraints(block("a", 100, 40, marginStart=130, **CORNER)),
    "margin": constraints(block("a", 280, 40, marginStart=40, **CORNER)),
    "ratio": constraints(view("ImageView", "a", 0, 180, End_toEndOf="parent", **CORNER)),
    "not-mirrored": row(block("b", 40, 40), block("a", 40, 40, marginLeft=16)),
    "mixed-direction": constraints(block("a", 0, 40, Left_toLeftOf="parent", **FAR_CORNER)),
    "missing-constraint": constraints(block("a", 40, 40, **TOP)),
    "editor-position": constraints(
        block("a", 40, 40, Start_toStartOf="parent", tools_layout_editor_absoluteY=200)
    ),
    "unknown-anchor": constraints(
        block("title", 40, 40, **CORNER),
        block("a", 40, 40, Start_toStartOf="parent", Top_toBottomOf="titel"),
    ),
    "cycle": constraints(
        block("a", 40, 40, Start_toStartOf="parent", Top_toBottomOf="b"),
        block("b", 40, 40, Start_toStartOf="parent", Top_toBottomOf="a"),
    ),
}
TOO_TALL = column(*(text(f"t{n}", "Line", height=60) for n in range(8)))


def findings(res, xml):
    return check(Screen.open(write(res, xml)))


@pytest.mark.parametrize("rule", FAULTS)
def test_each_fault_is_found_and_mended(res, rule):
    (finding,) = findings(res, FAULTS[rule])
    assert (finding.rule, finding.view) == (rule, "a")
    lines = finding.path.read_text().splitlines()
    assert "@+id/a" in lines[finding.line]
    mended = mend(Screen.open(finding.path))
    assert [each.rule for each in mended.findings if each.rule == rule]
    assert check(mended.screen) == []


def test_mended_files_link(res):
    for number, xml in enumerate([*FAULTS.values(), TOO_TALL]):
        file = write(res, xml, f"l{number}")
        file.write_bytes(mend(Screen.open(file)).screen.document.data)
    link(res)


def test_lost_order(res):
    xml = constraints(
        block("a", 20, 20, marginStart=450, **CORNER),
        block("b", 20, 20, End_toEndOf="parent", marginEnd=300, **TOP),
    )
    (lost,) = check(Screen.open(write(res, xml)), rules={"order"})
    assert lost.starts_at == 790


def test_the_width_at_which_it_starts_is_exact(res):
    (finding,) = findings(res, WIDE)
    assert (finding.widths, finding.starts_at, finding.device) == (
        (range(320, 344),),
        343,
        (320, 568),
    )


def test_a_fault_between_any_usual_devices(res):
    """The two pass each other, and touch only at widths that no phone has."""
    xml = constraints(
        block("a", 10, 10, marginStart=250, **CORNER),
        block("b", 10, 10, marginEnd=250, **FAR_CORNER),
    )
    (overlap,) = check(Screen.open(write(res, xml)), rules={"overlap"})
    assert overlap.widths == (range(501, 520),)


def test_what_only_a_setting_shows(res):
    settings = {
        "landscape": TOO_TALL,
        "text 30% larger": FAULTS["clipped-text"],
        "RTL": FAULTS["not-mirrored"],
    }
    for setting, xml in settings.items():
        assert [each.settings for each in findings(res, xml)] == [(setting,)]


def test_a_view_placed_only_in_the_editor_is_said_to_jump(res):
    (finding,) = findings(res, FAULTS["editor-position"])
    assert "will jump to the top at run time" in finding.message
    finding.path.write_bytes(mend(Screen.open(finding.path)).screen.document.data)
    assert boxes(finding.path)["a"][1] == 200


@pytest.mark.parametrize(
    "xml",
    [
        # A badge over a picture, a list that scrolls, and a label that gives way.
        view("FrameLayout", None, "match", "match", block("a", "match", 200), block("b", 40, 40)),
        view("ScrollView", None, "match", "match", TOO_TALL),
        row(text("a", LONG, 0, weight=1, maxLines=1, ellipsize="end"), block("b", 48, 48)),
        # These would run off the screen only if the guesses about them were right.
        constraints(view("com.example.Dial", "a", "wrap", "wrap", marginStart=290, **CORNER)),
        constraints(view("TextView", "a", "wrap", "wrap", marginStart=290, **CORNER)),
    ],
)
def test_what_is_meant_or_only_guessed_is_no_finding(res, xml):
    assert findings(res, xml) == []


def test_suppression(res):
    assert not findings(res, constraints(block("a", 40, 40, tools_ignore="missing-constraint")))
    assert not findings(res, constraints(block("a", 40, 40), tools_ignore="Foo,MissingConstraints"))
    assert findings(res, constraints(block("a", 40, 40, tools_ignore="overlap")))


def test_an_app_that_opts_out_of_rtl(res):
    write(res, FAULTS["not-mirrored"])
    (res.parent / "AndroidManifest.xml").write_text(
        '<manifest xmlns:a="http://schemas.android.com/apk/res/android">'
        '<application a:supportsRtl="false"/></manifest>'
    )
    assert not findings(res, FAULTS["not-mirrored"])


def test_the_exit_status(res, pbd):
    write(res, column(block("a", 40, 40, marginTop="@dimen/absent")), "fine")
    result = pbd("layout", "check", res)
    assert result.exit_code == 0
    assert "fine.xml:15: warning: @dimen/absent is not defined" in result.stdout
    write(res, WIDE, "wide")
    assert pbd("layout", "check", res.parents[2]).exit_code == 1
    write(res, "<View>", "broken")
    values(res, "<dimen")
    result = pbd("layout", "check", res)
    assert result.exit_code == 2
    assert "a runs off the screen" in result.stdout
    assert "broken.xml:6: it is not well-formed" in result.stderr
    assert "values.xml:1: it is not well-formed" in result.stderr


def test_a_fault_in_an_included_file_is_reported_once_and_there(res, pbd):
    part = write(res, WIDE, "part")
    host = write(res, column(view("include", None, None, None, layout="@layout/part")))
    (finding,) = json.loads(pbd("layout", "check", res, "--json").stdout)["findings"]
    assert (finding["file"], finding["included_by"]) == (
        str(part),
        [{"file": str(host), "line": 10}],
    )
    assert f"Included by {host}:10." in pbd("layout", "check", host).stdout
    assert {"line", "view", "device", "fix", "starts_at"} <= finding.keys()


def test_sarif(res, pbd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(res, WIDE, "a b")
    pbd("layout", "check", res, "-o", "out.sarif")
    log = json.loads((tmp_path / "out.sarif").read_text())
    (run,) = log["runs"]
    (result,) = run["results"]
    assert log["version"] == "2.1.0"
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"]
    assert "--ignore off-screen" in rule["help"]["text"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "app/src/main/res/layout/a%20b.xml"},
        "region": {"startLine": 9},
    }


def test_the_report_draws_each_finding_and_keeps_text_as_text(res, pbd, browser):
    words = "&lt;/text>&lt;img src=x onerror=alert(1)>"
    write(res, constraints(text("a", words, 400, **CORNER)))
    html = pbd("layout", "check", res, "--format", "html").stdout
    script = """[document.images.length, document.querySelector('svg text').textContent,
        ...['.screen', '.culprit'].map(each => document.querySelector(each))
            .map(shape => shape.getBoundingClientRect().right)]"""
    images, shown, screen, culprit = browser(html, (1200, 800), script)
    assert (images, shown) == (0, "</text><img src=x onerror=alert(1)>")
    assert culprit > screen


def test_fix_changes_only_what_it_must_and_its_diff_applies(res, pbd, monkeypatch):
    file = write(res, WIDE.replace("\n\n", "\n\n    <!-- Größe -->\n"))
    before = b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n")
    file.write_bytes(before)
    monkeypatch.chdir(res)
    proposed = pbd("layout", "check", res / "layout", "--diff")
    assert (proposed.exit_code, file.read_bytes()) == (1, before)
    result = pbd("layout", "check", "layout", "--fix")
    assert result.exit_code == 0
    after = file.read_bytes()
    changed = {line.strip(b" />\r") for line in {*before.split(b"\n")} ^ {*after.split(b"\n")}}
    assert changed == {
        b'android:layout_width="328dp"',
        b'android:layout_width="0dp"',
        b'android:layout_marginEnd="16dp"',
        b'app:layout_constraintEnd_toEndOf="parent"',
    }
    file.write_bytes(before)
    subprocess.run(["git", "apply"], input=proposed.stdout_bytes, check=True)
    assert file.read_bytes() == after


def test_fix_puts_what_is_too_tall_in_a_scroll_view(res):
    screen = Screen.open(write(res, TOO_TALL))
    mended = mend(screen).screen
    assert mended.document.root.tag == "ScrollView"
    assert mended.boxes(screen.home)["t7"] == screen.boxes(screen.home)["t7"]


def test_the_real_apps(data, pbd):
    result = pbd("layout", "check", data / "designs/android", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["files"], report["errors"]) == (1, 235, [])
    assert "Checked 235/235" in result.stderr
    found = {(each["file"].rpartition("/")[2], each["rule"]) for each in report["findings"]}
    assert ("fragment_arcore_not_supported.xml", "off-screen") in found
    assert len(report["findings"]) < 50


def test_an_edit_puts_attributes_where_a_reviewer_looks_for_them(res):
    file = write(res, column(text("a", "Hi", marginLeft=8, textSize="14sp", gravity="top")))
    label = Screen.open(file).document.top.children[0]
    changes = {"layout_marginLeft": None, "layout_marginStart": "8dp", "ellipsize": "end"}
    tag = label.start_tag({f"android:{name}": value for name, value in changes.items()})
    assert re.findall(r":(\w+)=", tag) == [
        *("id", "layout_width", "layout_height", "text", "layout_marginStart"),
        *("ellipsize", "textSize", "gravity"),
    ]


def test_fix_writes_nothing_if_a_file_changed_meanwhile(res):
    first, second = write(res, WIDE, "first"), write(res, WIDE, "second")
    before, found = first.read_bytes(), list(checking.repairs([first, second]))
    second.write_bytes(before + b"<!-- Saved in the editor. -->")
    with pytest.raises(InputError, match=r"second\.xml: it changed"):
        checking.save(found)
    assert first.read_bytes() == before


def test_a_file_that_was_not_read_is_not_called_sound(res, pbd):
    result = pbd("layout", "check", write(res, "<LinearLayout>"))
    assert result.stderr.splitlines()[-1] == "1 file could not be read."


def overlaps(file, first, second, **settings):
    a, b = (boxes(file, **settings)[name] for name in (first, second))
    return all(max(a[axis], b[axis]) < min(a[axis + 2], b[axis + 2]) for axis in (0, 1))


@pytest.mark.parametrize("hidden", [{}, {"visibility": "gone"}])
def test_a_fix_puts_no_view_over_another(res, hidden):
    """Held from the far edge, the button would be on the screen, and over a long text."""
    label = view("TextView", "sound", 290, "wrap", **hidden, **CORNER)
    button = view("ImageButton", "play", 48, 48, marginStart=300, **CORNER)
    file = write(res, constraints(label, button, height="wrap"))
    assert check(Screen.open(file))
    file.write_bytes(mend(Screen.open(file)).screen.document.data)
    for width in (320, 360, 800):
        assert not overlaps(file, "sound", "play", width=width, shown=frozenset(["sound"]))


def test_a_fix_puts_no_view_over_one_of_a_layout_that_includes_it(res):
    part = write(res, column(text("a", "Typing", height=19), height="wrap"), "part")
    assert mend(Screen.open(part)).findings
    included = view("include", None, None, None, layout="@layout/part")
    write(
        res, view("FrameLayout", None, "match", "match", included, block("b", 99, 9, marginTop=20))
    )
    assert not mend(Screen.open(part)).findings


def test_fix_mirrors_all_but_the_decorations(res):
    leaf = view("ImageView", "leaf", 40, 40, layout_gravity="right|bottom")
    words = text("a", "Hello", layout_gravity="left")
    mended = mend(Screen.open(write(res, view("FrameLayout", None, "match", "match", leaf, words))))
    assert re.findall('gravity="(.*)"', mended.screen.document.text) == ["right|bottom", "start"]
