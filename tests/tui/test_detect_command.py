import json
import subprocess
import sys

import pytest
from PIL import Image
from pycocotools.coco import COCO

from pbd.detections.session import Corrections
from tests.pictures import TRACES, settings_list


@pytest.fixture
def screen(tmp_path):
    Image.fromarray(settings_list()[0].pixels).save(path := tmp_path / "Settings.PNG")
    return path


def test_json_has_a_line_for_each_image_and_a_bad_one_stops_nothing(pbd, screen, tmp_path):
    (broken := tmp_path / "broken.jpg").write_bytes(b"\xff\xd8\xff")
    done = pbd("detect", screen, broken, screen, "--json")
    assert done.exit_code == 2
    assert str(broken) in done.stderr
    first, second = map(json.loads, done.stdout.splitlines())
    assert first == second
    assert (list(first), first["file"]) == (["file", "views"], str(screen))
    assert list(first["views"][0]) == ["box", "kind", "label", "score"]
    assert {(view["kind"], view["label"]) for view in first["views"]} >= {("text", "Text")}


def test_a_picture_and_coco_are_written(pbd, screen, tmp_path):
    picture, labels = tmp_path / "out" / "boxes.png", tmp_path / "out" / "labels.json"
    views = json.loads(pbd("detect", screen, "-o", picture, "--coco", labels, "--json").stdout)[
        "views"
    ]
    left, top, right, bottom = views[0]["box"]
    written = COCO(labels)
    assert written.anns[1]["bbox"] == [left, top, right - left, bottom - top]
    assert (labels.parent / written.imgs[1]["file_name"]).samefile(screen)
    drawn, plain = (Image.open(each).crop((left, top, right, bottom)) for each in (picture, screen))
    assert drawn.tobytes() != plain.tobytes()


def test_the_image_itself_is_never_replaced(pbd, screen):
    before = screen.read_bytes()
    for words in (
        ["detect", screen, "-o"],
        ["detect", screen, "--coco"],
        ["layout", "preview", screen, "-o"],
    ):
        assert "would be replaced" in pbd(*words, screen).stderr
    assert screen.read_bytes() == before


def test_corrections_reach_the_layout_and_pictures_become_files(pbd, screen, tmp_path):
    session = Corrections(*settings_list())
    session.delete(session.found[0])
    assert len(json.loads(pbd("detect", screen, "--json").stdout)["views"]) == 10
    done = pbd("layout", "synth", screen, "-o", page := tmp_path / "out" / "page.html")
    assert "corrections" in done.stderr
    assert "Bluetooth" in page.read_text()
    assert ">Settings<" not in page.read_text()
    assert len(list(page.parent.glob("*/*.png"))) >= 5


def test_a_sketch_becomes_a_page_without_torch(tmp_path):
    program = "import sys; sys.modules['torch'] = None; from tui.commands import main; main()"
    words = [
        "layout",
        "synth",
        TRACES / "sketch.jpg",
        "--sketch",
        "-o",
        page := tmp_path / "a.html",
    ]
    subprocess.run([sys.executable, "-c", program, *words], check=True, timeout=300)
    assert "<button" in page.read_text()


def test_a_missing_extra_gives_the_command_that_installs_it(pbd, screen, tmp_path, monkeypatch):
    monkeypatch.setattr("layout.base.extras.find_spec", lambda name: name != "rapidocr")
    for words in (["detect", screen], ["layout", "synth", screen, "-o", tmp_path / "a.html"]):
        assert "pbd-assistant[vision]" in pbd(*words).stderr
