"""React output, built with Vite, checked by tsc and ESLint, and compared with the HTML."""

from __future__ import annotations

import io
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

import layout
from benchmarks.markup import whole_pages
from benchmarks.screens import table
from layout import chromium
from layout.base.files import write_files
from layout.base.names import unique
from layout.write import html, react
from layout.write.together import Options

if TYPE_CHECKING:
    from playwright.sync_api import Page, Route

TOOLS = Path(__file__).parents[1] / ".ci"
PACKAGES = TOOLS / "node_modules"
WIDTHS = (375, 800, 1280)

_ORIGIN = "http://127.0.0.1:1"
"""Nothing is sent there: the browser's requests are answered from the built files."""
_SEEN = """() => JSON.stringify([...document.body.querySelectorAll("*:not(#root, .sr-only)")]
    .filter((element) => element.checkVisibility())
    .map((element) => {
        const box = element.getBoundingClientRect();
        const words = [...element.childNodes].filter((node) => node.nodeType === node.TEXT_NODE);
        const said = words.map((node) => node.data).join("").trim();
        return [element.localName, said, [box.left, box.top, box.right, box.bottom]];
    }))"""


def _run(tool: str, *words: str | Path, folder: Path) -> str:
    """What it says, if it fails."""
    command = [PACKAGES / ".bin" / tool, *words]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return f"{tool}: {done.stdout}{done.stderr}" if done.returncode else ""


def complaints(folder: Path, apps: Sequence[Path]) -> list[str]:
    """Check and build the apps, which lie in `folder`."""
    (folder / "node_modules").symlink_to(PACKAGES.resolve())
    (folder / "eslint.config.mjs").write_bytes((TOOLS / "eslint.config.js").read_bytes())
    settings = {"extends": str(apps[0] / "tsconfig.json"), "include": ["**/*.tsx"]}
    (folder / "tsconfig.json").write_text(json.dumps(settings))
    said = [
        _run("tsc", "--strict", "--noUnusedLocals", "--noUnusedParameters", folder=folder),
        _run("eslint", "--max-warnings", "0", *apps, folder=folder),
        *(_run("vite", "build", "--configLoader", "runner", folder=app) for app in apps),
    ]
    return list(filter(None, said))


def show(page: Page, app: Path, name: str) -> None:
    def answer(route: Route) -> None:
        file = app / "dist" / route.request.url.removeprefix(f"{_ORIGIN}/")
        route.fulfill(path=file if file.is_file() else app / "dist" / "index.html")

    page.unroute(f"{_ORIGIN}/**")
    page.route(f"{_ORIGIN}/**", answer)
    page.goto(f"{_ORIGIN}/{name.lower()}")
    page.wait_for_selector("#root > *", state="attached")
    page.wait_for_function("[...document.images].every((image) => image.complete)")


def _looks(page: Page) -> Iterator[tuple[list[tuple[str, str, list[float]]], Image.Image]]:
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        picture = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")
        yield chromium.ask(page, _SEEN), picture


def differences(page: Page, plain: Path, apps: Sequence[Path]) -> Iterator[str]:
    """Between an HTML page and the page of its name in each app: elements, boxes and pixels."""
    chromium.show(page, plain)
    wanted = list(_looks(page))
    for app in apps:
        show(page, app, plain.stem)
        for width, (ours, picture), (theirs, other) in zip(
            WIDTHS, wanted, _looks(page), strict=True
        ):
            where = f"{plain.stem} in {app.name} at {width}"
            pairs = zip(ours, theirs, strict=False)
            moved = (
                (a, b) for a, b in pairs if a[:2] != b[:2] or not np.allclose(a[2], b[2], atol=0.5)
            )
            if (first := next(moved, None)) or len(ours) != len(theirs):
                yield f"{where}: {first or 'other elements'}"
            elif (
                picture.size != other.size
                or (
                    np.abs(np.asarray(picture, int) - np.asarray(other, int)).max(axis=2) > 8
                ).mean()
                > 1e-4
            ):
                yield f"{where}: other pixels"


def main(*words: str) -> None:
    names, designs = zip(*whole_pages(words), strict=True)
    stems = [react.page_name(stem) for stem in unique(map(react.page_name, names))]
    layouts = dict(zip(stems, map(layout.synthesize, designs), strict=True))
    with tempfile.TemporaryDirectory() as name, chromium.headless_page() as page:
        folder = Path(name)
        apps = [folder / "modules", folder / "tailwind"]
        for write, at, suffix, options in (
            (html.together, folder / "html", ".html", Options()),
            (react.together, apps[0], ".tsx", Options()),
            (react.together, apps[1], ".tsx", Options(tailwind=True)),
        ):
            files = write(
                {at / (stem + suffix): made for stem, made in layouts.items()}, options
            ).files
            write_files({path: data for path, data in files.items() if data is not None})
        said = complaints(folder, apps)
        wrong = [list(differences(page, folder / "html" / f"{s}.html", apps)) for s in stems]
    print(*said, *(each[0] for each in wrong if each), sep="\n")
    row = [len(stems), sum(not each for each in wrong), len(said)]
    table("React beside HTML", ["Pages", "The same in both", "Tools that complain"], [row])


if __name__ == "__main__":
    main(*sys.argv[1:])
