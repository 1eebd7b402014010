"""What all formats share: their tables, their limits, and how they refuse a file."""

import json

import pytest

import layout
from layout import InputError, read, write
from layout.base import files
from layout.read.frames import Frame
from tests.conftest import ROOT
from tests.layout import figma, test_read, test_sketch


def toy_frames(source):
    """A screen a line: its name, and the width of its one bar."""

    def frame(name, width):
        bar = layout.View("bar", (0, 0, int(width), 56))
        return Frame(lambda _: layout.Design((360, 640), (bar,)), name, (360, 640))

    return [frame(*line.split()) for line in source.data.decode().splitlines()]


def toy_files(made, path):
    return {path: repr(made.boxes(*made.design.size)).encode()}


def test_a_new_format_takes_one_entry(tmp_path, monkeypatch, pbd):
    monkeypatch.setitem(read.FORMATS, "toy", read.Format((".toy",), toy_frames))
    monkeypatch.setitem(write.FORMATS, "boxes", write.Format((".boxes",), toy_files))
    (tmp_path / "in").mkdir()
    (tmp_path / "in/app.toy").write_text("Home 360\nCart 100")
    pbd("layout", "synth", tmp_path / "in", "--frame", "cart", "-o", tmp_path / "cart.boxes")
    assert (tmp_path / "cart.boxes").read_text() == "{'bar': (0, 0, 100, 56)}"
    pbd("layout", "synth", tmp_path / "in", "--all-frames", "--to", "boxes", "-o", tmp_path / "out")
    assert sorted(file.name for file in tmp_path.glob("out/*")) == ["cart.boxes", "home.boxes"]


def test_a_format_can_share_its_suffix(tmp_path, monkeypatch):
    def toy_json(source):
        return [Frame(lambda _: layout.Design(tuple(source.json["toy"]), ()))]

    entry = read.Format((".json",), toy_json, lambda source: "toy" in source.json)
    monkeypatch.setitem(read.FORMATS, "toy", entry)
    (tmp_path / "toy.json").write_text('{"toy": [1, 2]}')
    (tmp_path / "own.json").write_text('{"size": [3, 4], "views": []}')
    assert [layout.load(tmp_path / f"{n}.json").size for n in ("toy", "own")] == [(1, 2), (3, 4)]


def test_a_file_of_many_frames_is_parsed_once_until_it_changes(tmp_path, monkeypatch):
    parsed = []
    monkeypatch.setattr(
        read.source, "parse_json", lambda data: parsed.append(1) or json.loads(data)
    )
    frames = [figma.node("FRAME", name, 0, 0, 360, 640) for name in ("A", "B", "C")]
    path = figma.saved(tmp_path, *frames)
    assert [layout.load(path, frame=n).views[0].id for n in read.frame_names(path)] == [*"abc"]
    assert len(parsed) == 1
    assert read.frame_names(figma.saved(tmp_path, *frames[:2])) == ["a", "b"]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ('{"a": [1, 2,\n]}', "Remove the comma"),
        ('{"a": 1 // one\n}', "Remove the comment"),
        ("```json\n{}\n```", "found '```json'"),
        ('{"a": [1, ', "cut off"),
    ],
)
def test_bad_json_is_explained(typed, advice):
    with pytest.raises(InputError, match=advice):
        files.parse_json(typed.encode())


@pytest.mark.parametrize(
    ("view", "cause"),
    [
        ({"style": {"font_size": 1e308}}, "font_size"),
        ({"style": {"picture": "data:image/png;base64,AAAAA"}}, "picture"),
        ({"text": "x" * 1_000_001}, "1,000,000 characters"),
    ],
)
def test_what_no_writer_could_use_is_refused(view, cause):
    with pytest.raises(InputError, match=cause):
        layout.Design.from_dict({"size": [9, 9], "views": [{"id": "a", "box": [0] * 4} | view]})


def test_vast_numbers_that_mean_no_limit_are_read(tmp_path):
    pill = figma.shape("Pill", 8, 8, 90, 30, cornerRadius=3.4e38, maxWidth=3.4e38, layoutGrow=1)
    view = figma.loaded(tmp_path, pill, layoutMode="HORIZONTAL").view("pill")
    assert min(view.style.radius) >= 15
    assert view.intent.most is None


def test_a_density_of_nothing_is_refused_in_any_format(tmp_path):
    with pytest.raises(InputError, match="the density is 0"):
        layout.load(figma.saved(tmp_path, figma.node("FRAME", "A", 0, 0, 9, 9)), density=0)


def test_a_view_that_a_dump_has_clipped_away_is_empty(tmp_path):
    dump = test_read.DUMP.replace("[864,1704][1032,1872]", "[864,1950][1032,1920]")
    (tmp_path / "a.xml").write_text(dump, "utf-8")
    assert layout.load(tmp_path / "a.xml").view("add_an_item").box == (864, 1950, 1032, 1950)


def test_symbols_that_multiply_are_refused_before_they_are_drawn(tmp_path):
    def master(level):
        uses = (test_sketch.instance(f"i{n}", f"m{level + 1}", 0, 0, 9, 9) for n in range(4))
        return test_sketch.layer("symbolMaster", "m", 0, 0, 9, 9, *uses, symbolID=f"m{level}")

    top = test_sketch.instance("top", "m0", 0, 0, 9, 9)
    with pytest.raises(InputError, match="more than 100,000 layers"):
        layout.load(test_sketch.document(tmp_path, top, masters=map(master, range(40))))


@pytest.mark.parametrize("suffix", [".html", ".kt", ".xml", ".png"])
def test_synth_replaces_its_own_output_but_not_a_persons_work(pbd, tmp_path, suffix):
    out = tmp_path / f"page{suffix}"
    command = "layout", "synth", ROOT / "traces/trailhead.json", "-o", out
    assert pbd(*command).exit_code == pbd(*command).exit_code == 0
    out.write_bytes(edited := out.read_bytes() + b" ")
    refused = pbd(*command)
    assert (refused.exit_code, out.read_bytes()) == (2, edited)
    assert "it was edited after pbd wrote it" in refused.output
    assert (pbd(*command, "--force").exit_code, out.read_bytes()) == (0, edited[:-1])
