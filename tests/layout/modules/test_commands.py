import json
import os
import random
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from layout import InputError, modules
from layout.modules import Library, Variation, patterns
from tests import shops
from tests.tui.driving import drive, press, settle, shown
from tui.screens.module_picker import ModulePicker
from tui.widgets.design_map import DesignMap

STORED = Path(__file__).parent / "stored/library-v1"


@pytest.fixture(autouse=True)
def designs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("home", "sale"):
        (tmp_path / f"{name}.json").write_text(json.dumps(getattr(shops, name)().to_dict()))


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("[!.]*") if file.is_file()}


def test_add_train_find_and_feedback(pbd, tmp_path):
    settings = "--optional", "card0_price", "--text", "card0-title=3-30"
    assert (
        pbd("modules", "add", "L", "card", "home.json", "--view", "card0", *settings).exit_code == 0
    )
    (tmp_path / "home.json").unlink()
    assert "has not been trained" in pbd("modules", "find", "L", "sale.json").stderr
    assert "Trained 1 module from 1 example" in pbd("modules", "train", "L").stderr
    lines = map(json.loads, pbd("modules", "find", "L", "sale.json", "--json").stdout.splitlines())
    expected = {"module": "card", "score": pytest.approx(0.9, abs=0.2)}
    assert list(lines) == [{"view": f"card{n}"} | expected for n in range(4)]
    pbd("modules", "feedback", "L", "sale.json", "--view", "card1")
    pbd("modules", "feedback", "L", "sale.json", "--view", "bar", "--is", "toolbar")
    listed = pbd("modules", "find", "L", "sale.json").stdout
    assert "toolbar" in listed
    assert "card1" not in listed
    assert pbd("modules", "show", "L").stdout.splitlines() == [
        "card: card0",
        "  card0_price: optional yes",
        "  card0_title: text 3-30",
        "toolbar: bar",
        "No module: card1",
    ]
    pbd("modules", "remove", "L", "Card")
    assert "changed since it was trained" in pbd("modules", "find", "L", "sale.json").stderr
    assert len(list(tmp_path.glob("L/designs/*"))) == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("train nowhere", "nowhere: there is no such library"),
        ("train .", "the library is empty"),
        ("find . sale.json", "the library is empty"),
        ("add home.json x home.json --view bar", "home.json: it is a file"),
        (
            "add lib x home.json --view bar --view crad0",
            "home.json: the design has no view 'crad0'",
        ),
        ("add lib ../x home.json --view bar", "cannot be used as a name"),
        ("add lib None home.json --view bar", "stands for what is no module"),
        ("add lib x home.json --view bar --optional mail", "'mail' is not in 'bar'"),
        ("add lib x home.json --view bar --repeat bar_cart=3-1", "least must come first"),
        ("add lib x home.json --view bar --size 2", "is not ID=LEAST-MOST"),
        ("add lib x home.json", "needs a terminal"),
        ("feedback lib sale.json --view nothing", "sale.json: the design has no view"),
        ("pattern lib price (\\d", "is not a regular expression"),
        ("pattern lib price \\d*", "occurs in every text"),
        ("pattern lib price --remove", "has no pattern 'price'"),
        ("remove lib tolbar", "Did you mean 'toolbar'"),
    ],
)
def test_unusable_input_is_explained_and_changes_nothing(pbd, lib, words, message):
    before, ran = contents(lib), pbd("modules", *words.split())
    assert (ran.exit_code, contents(lib)) == (2, before)
    assert message in ran.stderr


def test_a_name_is_one_module_however_it_is_typed(tmp_path):
    names = ["Café row", " cafe\u0301\u00a0 ROW", "उत्पाद कार्ड"]
    with Library.editing(tmp_path / "L", create=True) as library:
        for name, view in zip(names, ("row0", "row1", "card0"), strict=True):
            library.add(name, shops.home(), view)
    assert list(Library.open(tmp_path / "L").modules) == [names[0], names[2]]


def test_a_pattern_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(patterns, "_SECONDS", 0.05)
    with pytest.raises(InputError, match="'slow' takes more than"):
        patterns.Patterns({"slow": r"^(\d|\d\d)+\1$"}).found_in("1" * 90 + "x")


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_an_interrupted_training_leaves_the_old_library_whole(lib, monkeypatch, step):
    with Library.editing(lib) as library:
        library.add("form", shops.home(), "form")
    before = contents(lib)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(os, step, interrupt)
        with pytest.raises(KeyboardInterrupt):
            modules.train(lib)
    assert contents(lib) == before
    assert len(modules.load(lib).find(shops.sale())) == len(shops.SALE)


def test_the_model_is_plain_arrays_and_the_same_each_time(lib):
    def arrays():
        with np.load(lib / "model.npz", allow_pickle=False) as archive:
            return {name: array.tobytes() for name, array in archive.items()}

    before = arrays()
    modules.train(lib)
    assert arrays() == before


def test_damaged_files_are_named(pbd, lib):
    model = lib / "model.npz"
    model.write_bytes(model.read_bytes()[:-200])
    assert "model.npz: it is damaged" in pbd("modules", "find", lib, "sale.json").stderr
    np.savez(model, header=np.array([zipfile.ZipInfo()], dtype=object))
    assert "model.npz: it is damaged" in pbd("modules", "find", lib, "sale.json").stderr
    index = lib / "library.json"
    index.write_text(index.read_text().replace('"card0"', '"card9"'))
    assert "library.json: the design has no view 'card9'" in pbd("modules", "train", lib).stderr
    index.write_text(index.read_text().replace('"version": 1', '"version": 2'))
    assert "Upgrade pbd" in pbd("modules", "train", lib).stderr


def test_a_library_of_version_1_finds_and_trains(tmp_path):
    lib = shutil.copytree(STORED, tmp_path / "lib")
    kept = Library.open(lib).contents
    assert kept.examples[0].vary == {"card_title": Variation(text=(3, 20), optional=False)}
    assert ([each.view for each in kept.rejected], kept.patterns) == (["row"], {"price": r"\$\d"})
    for recogniser in (modules.load(lib), modules.train(lib)):
        assert [m.view for m in recogniser.find(shops.sale())] == [f"card{n}" for n in range(4)]


@pytest.mark.parametrize("name", ["library.json", "model.npz"])
def test_a_changed_byte_gives_a_message_or_the_same_matches(tmp_path, name):
    lib, sale = (
        shutil.copytree(STORED, tmp_path / "lib"),
        shops.screen(shops.cards(shops.GOODS[:1])),
    )
    data, dice, refused = (lib / name).read_bytes(), random.Random(0), 0
    expected = modules.load(lib).find(sale)
    for _ in range(80):
        damaged = bytearray(data)
        # An archive's directory, at its end, has no checksum.
        damaged[-dice.randrange(min(1000, len(data)))] = dice.randrange(256)
        (lib / name).write_bytes(damaged)
        try:
            assert modules.load(lib).find(sale) == expected
        except InputError:
            refused += 1
    assert refused > 20


def test_examples_added_at_the_same_time_are_all_kept(tmp_path):
    def add(view):
        with Library.editing(tmp_path / "L", create=True) as library:
            library.add(shops.SALE[view], shops.sale(), view)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, shops.SALE))
    assert {each.view for each in Library.open(tmp_path / "L").contents.examples} == {*shops.SALE}


def test_picking_in_the_terminal(tmp_path):
    screen = ModulePicker(tmp_path / "L", "card", shops.home(), "home.json")

    async def click(pilot, view):
        picture = screen.query_one(DesignMap).picture()
        left, top, right, bottom = picture.cells(picture.boxes[view])
        await pilot.click(DesignMap, ((left + right) // 2, (top + bottom) // 2))
        await settle(pilot)

    async def scenario(pilot):
        await click(pilot, "card0_photo")
        await press(pilot, "v")
        assert "Add the example first" in shown(pilot)
        await click(pilot, "card0_photo")
        await press(pilot, "enter", "right", "v", *"maybe", "enter")
        assert "Give yes or no" in shown(pilot)
        await press(pilot, "ctrl+u", *"yes", "enter", "t")
        assert "card1 ≈ card" in shown(pilot)
        await press(pilot, "n")
        assert screen.selected == "card1"
        await press(pilot, "question_mark")
        assert "Go to the next match" in shown(pilot)
        await press(pilot, "escape")
        await click(pilot, "mail")
        await press(pilot, "left", "x")
        assert "form ✗ no module" in shown(pilot)
        await press(pilot, "u", "m", "ctrl+u", *"signup", "enter", "enter")

    drive(screen, scenario, size=(100, 70))
    kept = Library.open(tmp_path / "L").contents
    assert [(e.module, e.view) for e in kept.examples] == [("card", "card0"), ("signup", "form")]
    assert (kept.examples[0].vary, kept.rejected) == ({"card0_photo": Variation(optional=True)}, [])
