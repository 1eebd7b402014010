"""React output, put through the tools that a team would use."""

import json
import shutil

import pytest

from benchmarks import react
from layout import chromium
from tests.conftest import unavailable
from tests.layout.account import account, views

THEIR_BUTTON = """import type { ComponentProps } from "react";

export default function Pill(props: ComponentProps<"button">) {
  return <button data-theirs {...props} />;
}
"""


@pytest.fixture
def designs(tmp_path):
    folder = tmp_path / "designs"
    folder.mkdir()
    (folder / "account.json").write_text(json.dumps(account().to_dict()))
    shutil.copy("traces/trailhead.json", folder / "routes.json")
    return folder


def test_both_styles_build_and_draw_the_html_page(pbd, designs, tmp_path):
    if not (react.PACKAGES / "vite").exists():
        unavailable("the packages of .ci/package.json are not installed")
    apps = modules, tailwind, mapped = [
        tmp_path / name for name in ("modules", "tailwind", "mapped")
    ]
    theirs = {"button": {"from": "../ui/pill", "import": "default"}}
    (tmp_path / "map.json").write_text(json.dumps(theirs))
    for words in (
        ("-o", modules),
        ("-o", tailwind, "--tailwind"),
        ("-o", mapped, "--components", tmp_path / "map.json"),
        ("-o", tmp_path / "html", "--to", "html"),
    ):
        assert pbd("layout", "synth", designs, "--to", "react", *words).exit_code == 0
    (tmp_path / "ui").mkdir()
    (tmp_path / "ui/pill.tsx").write_text(THEIR_BUTTON)
    assert react.complaints(tmp_path, apps) == []

    def look(page):
        pages = sorted(tmp_path.glob("html/*.html"))
        assert len(pages) == 2
        assert [d for plain in pages for d in react.differences(page, plain, apps[:2])] == []
        for app in (modules, tailwind):
            react.show(page, app, "account")
            page.hover("text=Save")
            ground = "button => getComputedStyle(button).backgroundColor"
            assert page.get_by_role("button", name="Save").evaluate(ground) == "rgb(23, 37, 84)"
            page.get_by_text("Password").click()
            assert page.evaluate("document.activeElement.type") == "password"
            page.get_by_role("link", name="Routes").click()
            page.get_by_text("Larch Valley").wait_for()
        react.show(page, mapped, "account")
        script = "buttons => buttons.map(button => [button.textContent, button.type])"
        return page.locator("[data-theirs]").evaluate_all(script)

    assert chromium.with_page(look) == [["Save", "submit"], ["Cancel", "button"]]
    assert not (mapped / "components/Button.tsx").exists()


def test_repeats_are_one_component_and_its_data(pbd, designs, tmp_path):
    pbd("layout", "synth", designs / "routes.json", "--to", "react", "-o", tmp_path / "app")
    page, card = ((tmp_path / "app" / n).read_text() for n in ("Routes.tsx", "components/Card.tsx"))
    assert page.count("<Card ") == 1
    assert 'title: "Heron Marsh"' in page
    assert "  photo: string;\n  title: string;\n  distance: string;\n  summary: string;" in card


def test_a_folder_in_a_project_gets_only_source_files(pbd, designs, tmp_path):
    (tmp_path / "package.json").write_text("{}")
    pbd("layout", "synth", designs, "--to", "react", "-o", tmp_path / "src")
    found = {path.name for path in (tmp_path / "src").iterdir()}
    assert found >= {"Account.tsx", "Routes.tsx", "styles.css"}
    assert found.isdisjoint({"package.json", "main.tsx", "index.html"})


def test_a_component_that_is_gone_is_deleted_unless_it_was_edited(pbd, designs, tmp_path):
    command = "layout", "synth", designs / "account.json", "--to", "react", "-o", tmp_path / "app"
    pbd(*command)
    plan = tmp_path / "app/components/Plan.tsx"
    written = plan.read_text()
    (designs / "account.json").write_text(json.dumps(account(views(plans=())).to_dict()))
    plan.write_text(f"{written}// Mine\n")
    assert "Plan.tsx: it was edited" in pbd(*command).stderr
    plan.write_text(written)
    assert pbd(*command).exit_code == 0
    assert not plan.exists()


@pytest.mark.parametrize(("to", "needy"), [("react", "Account.tsx"), ("html", "account.html")])
def test_pages_that_share_files_are_not_broken_by_a_later_run(pbd, designs, tmp_path, to, needy):
    words = "--to", to, "-o", tmp_path / "out"
    pbd("layout", "synth", designs, *words)
    before = (tmp_path / "out/styles.css").read_text()
    (designs / "account.json").unlink()
    shutil.copy("traces/orders.json", designs)
    refused = pbd("layout", "synth", designs, *words)
    assert (refused.exit_code, f"{needy}: it needs the styles" in refused.stderr) == (2, True)
    assert (tmp_path / "out/styles.css").read_text() == before
    assert pbd("layout", "synth", designs, *words, "--force").exit_code == 0


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"Button": {"form": "ui"}}', 'looks like "Button": "@/ui/button"'),
        ('{"Button": {"from": "ui", "import": "a; alert(1)"}}', "Button.import"),
        ("[]", "map.json"),
        ("{", "map.json"),
    ],
)
def test_a_bad_mapping_is_named_and_nothing_is_written(pbd, designs, tmp_path, text, said):
    (tmp_path / "map.json").write_text(text)
    words = "--to", "react", "-o", tmp_path / "app", "--components", tmp_path / "map.json"
    ran = pbd("layout", "synth", designs / "routes.json", *words)
    assert (ran.exit_code, said in ran.stderr) == (2, True)
    assert not (tmp_path / "app").exists()


def test_a_mapping_renames_props_and_its_strays_are_named(pbd, designs, tmp_path):
    theirs = {
        "Card": {"from": "@/ui", "import": "Tile", "props": {"title": "heading", "photo": None}}
    }
    text = json.dumps(theirs | {"Buton": "@/ui"}, indent=1).replace("\n", "\r\n")
    (tmp_path / "map.json").write_text(text, encoding="utf-8-sig")
    words = "--to", "react", "-o", tmp_path / "app", "--components", tmp_path / "map.json"
    assert "no component here is called Buton" in pbd("layout", "synth", designs, *words).stderr
    page = (tmp_path / "app/Routes.tsx").read_text()
    assert 'import { Tile as Card } from "@/ui";' in page
    assert 'heading: "Heron Marsh"' in page
    assert "photo:" not in page


def test_frames_named_in_another_script_keep_their_names_and_links(pbd, designs, tmp_path):
    linked = views()
    next(view for view in linked if "target" in view)["target"] = "маршруты"
    (designs / "account.json").write_text(json.dumps(account(linked).to_dict()))
    (designs / "routes.json").rename(designs / "маршруты.json")
    pbd("layout", "synth", designs, "--to", "react", "-o", tmp_path / "app")
    assert "function Маршруты()" in (tmp_path / "app/Маршруты.tsx").read_text()
    assert 'href: "/маршруты"' in (tmp_path / "app/Account.tsx").read_text()


def test_react_options_are_refused_for_other_formats(pbd, designs, tmp_path):
    ran = pbd("layout", "synth", designs / "routes.json", "--tailwind", "-o", tmp_path / "a.html")
    assert (ran.exit_code, "Add --to react" in ran.stderr) == (2, True)
