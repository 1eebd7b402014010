import json

import pytest
from hypothesis import given

import layout
from tests.designs import any_design

DUMP = """<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
 <node class="android.widget.FrameLayout" bounds="[0,0][1080,1920]">
  <node class="android.widget.LinearLayout" clickable="true" bounds="[0,72][1080,216]">
   <node class="android.widget.TextView" resource-id="app:id/title" text="Café"
     bounds="[48,96][300,168]"/>
   <node class="android.widget.TextView" resource-id="app:id/title" text="Tea"
     bounds="[348,96][600,168]"/>
  </node>
  <node class="android.widget.EditText" password="true" text="hunter2" bounds="[48,264][1032,408]"/>
  <node class="android.widget.ImageButton" content-desc="Add an item"
    bounds="[864,1704][1032,1872]"/>
 </node>
</hierarchy>"""


def test_a_dump_gets_readable_unique_ids_and_keeps_no_password(tmp_path):
    (tmp_path / "a.xml").write_text(DUMP, "utf-8")
    drawn = layout.load(tmp_path / "a.xml")
    assert [(view.id, view.kind, view.text, view.parent) for view in drawn.views] == [
        ("item", "container", None, None),
        ("title", "text", "Café", "item"),
        ("title_2", "text", "Tea", "item"),
        ("input", "input", None, None),
        ("add_an_item", "image", None, None),
    ]
    assert (drawn.size, drawn.density) == ((1080, 1920), 3)
    assert "Assuming 3 px per dp" in drawn.notes[0]
    assert layout.load(tmp_path / "a.xml", density=2).notes == ()


@pytest.mark.parametrize(
    "saved",
    [
        DUMP.encode("utf-8-sig"),
        DUMP.replace("\n", "\r\n").encode(),
        ("\n" + DUMP + "UI hierchary dumped to: /dev/tty\n").encode(),
        DUMP.encode("utf-16"),  # What PowerShell's > writes, leaving the declaration as it was.
    ],
    ids=["bom", "crlf", "adb", "powershell"],
)
def test_a_dump_as_people_save_it(tmp_path, saved):
    (tmp_path / "clean.xml").write_text(DUMP, "utf-8")
    (tmp_path / "SAVED.XML").write_bytes(saved)
    assert layout.load(tmp_path / "SAVED.XML") == layout.load(tmp_path / "clean.xml")


def test_the_densities_of_real_dumps(dumps):
    """Known from their 24 dp status bars and 16 dp margins."""
    found = {file.stem: layout.load(file).density for file in dumps}
    others = {"launcher": 1.5, "launcher_api27": 2.625, "page": 2}
    assert found == dict.fromkeys(found, 2.75) | others


def test_design_json_as_people_type_it(tmp_path):
    view = {"id": 7, "box": [15.6, "24", 343.5, 72], "kind": " Text", "text": 42, "colour": "red"}
    (tmp_path / "a.json").write_text(
        json.dumps({"size": [360.0, 640], "views": [view]}), "utf-8-sig"
    )
    assert layout.load(tmp_path / "a.json").views == (
        layout.View("7", (16, 24, 344, 72), "text", "42"),
    )


@given(any_design())
def test_a_design_survives_its_own_format(drawn):
    assert layout.Design.from_dict(json.loads(json.dumps(drawn.to_dict()))) == drawn
