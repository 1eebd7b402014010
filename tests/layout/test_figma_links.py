"""Figma links, against a local server. Figma itself is never called."""

import io
import time

import keyring
import pytest
from PIL import Image

import layout
from layout.read.figma.links import Link
from pbd import LayoutSession, figma
from tests.layout.figma import GREY, label, node, shape
from tests.layout.figma_server import KEY, TOKEN, Figma

LINK = f"https://www.figma.com/design/{KEY}/Shop?node-id=1-2&t=Xy-0"


def png(colour):
    Image.new("RGB", (2, 1), colour).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def home_frame(*more, name="Home"):
    photo = shape("Photo", 0, 60, 300, 150, id="1:4", fills=[{"type": "IMAGE", "imageRef": "a1"}])
    outline = {"fills": GREY, "fillGeometry": [{"path": "M0 0L8 8L0 8Z"}]}
    icon = node("VECTOR", "Icon", 700, 10, 8, 8, id="1:5", **outline)
    title = label("Title", "Shoes", 10, 10, 46, 20, id="1:3")
    return node("FRAME", name, 0, 0, 1280, 800, title, photo, icon, *more, id="1:2")


@pytest.fixture
def server(monkeypatch, tmp_path):
    server = Figma()
    server.frames, server.pictures = [home_frame()], {"a1": png("red"), "unused": png("blue")}
    server.waits = []
    monkeypatch.setattr("layout.read.figma.api.time", type(time)("time"))
    monkeypatch.setattr("layout.read.figma.api.time.sleep", server.waits.append, raising=False)
    monkeypatch.setenv("PBD_FIGMA_API", server.url)
    monkeypatch.setenv("FIGMA_TOKEN", TOKEN)
    monkeypatch.chdir(tmp_path)
    yield server
    server.close()


def paths(server):
    return [path for path, _ in server.asked]


@pytest.mark.parametrize(
    ("text", "link"),
    [
        (LINK, Link(KEY, "1:2")),
        (f"figma.com/file/{KEY}/Shop?node-id=1%3A2", Link(KEY, "1:2")),
        (f"https://www.figma.com/proto/{KEY}/Shop\\?node-id\\=1-2\\&t\\=3", Link(KEY, "1:2")),
        (f"https://www.figma.com/design/{KEY}/branch/Br4/Shop", Link("Br4")),
        (
            f"https://www.figma.com/design/{KEY}?node-id=I1-2;3-4&version-id=7",
            Link(KEY, "I1:2;3:4", "7"),
        ),
    ],
)
def test_links_are_understood(text, link):
    assert Link.parse(text) == link


def test_a_link_becomes_a_page_and_the_token_goes_to_the_api_alone(pbd, server, tmp_path):
    run = pbd("layout", "synth", LINK, "--to", "html", "-o", "out")
    assert run.exit_code == 0
    assert "Pictures: 1 of 1" in run.stderr
    assert "grey boxes" not in run.stderr
    assert "Shoes" in (tmp_path / "out/home.html").read_text()
    written = [file.read_bytes() for file in (tmp_path / "out/pictures").iterdir()]
    assert png("red") in written
    assert any(b"M0 0L8 8L0 8Z" in data for data in written)
    [(name, headers)] = server.downloads
    assert name == "a1"
    everything = (file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert not any(TOKEN.encode() in each for each in (headers.encode(), *everything))


def test_a_redirect_does_not_get_the_token(pbd, server):
    server.troubles["/nodes"] = [(302, b"", {"Location": f"{server.picture_url}/elsewhere"})]
    assert pbd("layout", "synth", LINK, "-o", "a.html").exit_code == 2
    [(_, headers)] = server.downloads
    assert TOKEN not in headers


def test_a_file_is_fetched_again_only_when_its_version_changes(server):
    first = figma.located(LINK)
    server.asked.clear()
    assert figma.located(LINK.replace("Shop?", "Renamed?").replace("Xy", "Z")) == first
    assert paths(server) == ["files/meta"]
    server.version, server.frames = "2", [home_frame(shape("New", 0, 300, 50, 50))]
    assert "new" in layout.load(figma.located(LINK)).index
    assert len(server.downloads) == 1


def test_a_picture_that_failed_is_tried_again(server):
    server.pictures["a1"], said = None, []
    assert layout.load(figma.located(LINK, said.append)).view("photo").style.picture is None
    assert "1 of them could not be downloaded" in said[-1]
    server.pictures["a1"] = png("red")
    assert layout.load(figma.located(LINK)).view("photo").style.picture


def test_fixes_are_found_again_even_after_the_frame_has_changed(pbd, server, tmp_path):
    with LayoutSession.open(LINK) as session:
        session.hide("photo", size=(375, 812))
    server.version = "2"
    server.frames = [home_frame(shape("New", 0, 300, 50, 50, id="1:9"), name="Start")]
    with LayoutSession.open(LINK) as session:
        assert "photo" in session.layout.hidden(375, 812)
    assert "Your fixes" in pbd("layout", "synth", LINK, "-o", "a.html").stderr
    assert pbd("layout", "share", LINK).exit_code == 0
    assert (tmp_path / f"figma-{KEY}.fixes.json").exists()


def test_variables_hover_variants_and_linked_frames_are_fetched(server):
    def to(trigger, id, navigation):
        action = {"type": "NODE", "destinationId": id, "navigation": navigation}
        return {"trigger": {"type": trigger}, "actions": [action]}

    bound = {"boundVariables": {"fills": [{"type": "VARIABLE_ALIAS", "id": "VariableID:1"}]}}
    links = [to("ON_HOVER", "5:2", "CHANGE_TO"), to("ON_CLICK", "7:1", "NAVIGATE")]
    buy = node("INSTANCE", "Buy", 0, 300, 90, 40, fills=GREY, interactions=links, **bound)
    black = [{"type": "SOLID", "color": {"r": 0, "g": 0, "b": 0, "a": 1}}]
    server.frames = [
        home_frame(buy),
        node("COMPONENT", "State=Hover", 0, 900, 90, 40, id="5:2", fills=black),
        node("FRAME", "Check out", 2000, 0, 1280, 800, id="7:1"),
    ]
    said = []
    assert layout.load(figma.located(LINK, said.append)).view("buy").tokens == ()
    assert any("Enterprise" in line for line in said)
    server.version, server.variables = "2", {"VariableID:1": {"name": "Brand/Main"}}
    view = layout.load(figma.located(LINK)).view("buy")
    assert [(token.name, token.value) for token in view.tokens] == [("Brand/Main", "#808080")]
    assert (view.target, view.hover.style.background) == ("check_out", "#000000")


def test_what_only_figma_can_draw_is_rendered_in_batches(server):
    stickers = [node("WASHI_TAPE", "Tape", 20 * n, 400, 9, 9, id=f"9:{n}") for n in range(60)]
    server.frames = [home_frame(*stickers)]
    design = layout.load(figma.located(LINK))
    assert [len(q["ids"].split(",")) for path, q in server.asked if path == "images"] == [50, 10]
    assert all(view.style.picture for view in design.views if view.name == "tape")
    assert not design.notes


def test_a_rate_limit_is_waited_out_unless_it_is_long(pbd, server):
    def limit(seconds):
        return 429, {"status": 429, "err": "Rate limit exceeded"}, {"Retry-After": seconds}

    server.troubles["/nodes"] = [limit(7), (503, b"", {})]
    assert pbd("layout", "synth", LINK, "-o", "a.html").exit_code == 0
    assert server.waits == [7, 2]
    server.version, server.troubles["/nodes"] = "2", [limit(396_749)]
    run = pbd("layout", "synth", LINK, "-o", "a.html")
    assert run.exit_code == 2
    assert "Try again in 5 days" in run.stderr
    assert pbd("layout", "synth", run.stderr.split(": ")[-1].strip(), "-o", "a.html").exit_code == 0


@pytest.mark.parametrize(
    ("link", "variables", "words"),
    [
        (LINK, {"FIGMA_TOKEN": ""}, "needs a personal access token"),
        (LINK, {"FIGMA_TOKEN": "old"}, "403 (Invalid token). Check that the token"),
        (LINK, {"FIGMA_TOKEN": "two\nlines"}, "odd character"),
        (LINK.replace(KEY, "Gone"), {}, "404 (Not found)"),
        (LINK.replace("1-2", "9-9"), {}, "the node 9:9 does not exist"),
        ("https://www.figma.com/community/plugin/1", {}, "not the link of a design"),
    ],
)
def test_a_failure_is_explained(pbd, server, monkeypatch, tmp_path, link, variables, words):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    run = pbd("layout", "synth", link, "-o", "a.html")
    assert run.exit_code == 2
    assert f"pbd: {link}: " in run.stderr
    assert words in run.stderr
    assert not list(tmp_path.rglob("*.json"))


def test_the_token_is_never_sent_unencrypted_to_another_machine():
    with pytest.raises(layout.InputError, match="unencrypted"):
        figma.Api(TOKEN, "http://figma.invalid", print)


def test_an_answer_that_is_cut_off_or_no_json_is_explained(pbd, server):
    server.troubles["/nodes"] = [(200, b"<html>", {}), (200, b"{}" * 999, {"Content-Length": 9})]
    for words in ("did not answer in JSON", "could not be reached"):
        assert words in pbd("layout", "synth", LINK, "-o", "a.html").stderr


def test_a_link_with_no_node_offers_the_files_frames(pbd, server):
    server.frames.append(node("FRAME", "Cart", 2000, 0, 375, 812, id="7:1"))
    run = pbd("layout", "synth", LINK.partition("?")[0], "-o", "a.html")
    assert "2  Cart  (375x812)" in run.stderr


def test_the_token_may_be_in_the_keyring(server, monkeypatch):
    from click.testing import CliRunner

    from tui.commands import main

    kept = {}
    monkeypatch.setattr(keyring, "set_password", lambda *key: kept.update({key[:2]: key[2]}))
    monkeypatch.setattr(keyring, "get_password", lambda *key: kept.get(key))
    monkeypatch.delenv("FIGMA_TOKEN")
    assert CliRunner().invoke(main, ["secrets", "figma"], input=f"{TOKEN}\n").exit_code == 0
    assert figma.located(LINK).name == "home.json"
