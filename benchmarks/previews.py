"""Sketch documents as Chromium draws their HTML, against the picture that Sketch saved in each.

python -m benchmarks.previews [FILE...] [--pictures DIR]
"""

from __future__ import annotations

import argparse
import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

import layout
from benchmarks.screens import data_folder, table
from layout import chromium
from layout.read import frame_names
from layout.read.layers import Rect, hull
from layout.write.html import page as html_of

if TYPE_CHECKING:
    from playwright.sync_api import Page

_CELL_PX = 4
"""Pictures are compared in cells of this size, since fonts and smoothing differ."""
_SHADES = 24


def _rect(layer: dict[str, Any]) -> Rect:
    frame = layer["frame"]
    return frame["x"], frame["y"], frame["x"] + frame["width"], frame["y"] + frame["height"]


def _views(path: Path) -> Iterator[tuple[Rect, list[dict[str, Any]]]]:
    """What a preview may show: a whole page, or one layer of it. The open page comes first."""
    with zipfile.ZipFile(path) as archive:
        document = json.loads(archive.read("document.json"))
        pages = [json.loads(archive.read(f"{each['_ref']}.json")) for each in document["pages"]]
    current = min(document.get("currentPageIndex", 0), len(pages) - 1)
    for page in (pages[current], *pages):
        if layers := page["layers"]:
            yield hull([_rect(layer) for layer in layers]), layers
            yield from ((_rect(layer), [layer]) for layer in layers)


def _drawn(page: Page, design: layout.Design) -> Image.Image:
    width, height = (round(side / design.density) for side in design.size)
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(html_of(layout.synthesize(design), "preview"))
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def _alike(theirs: Image.Image, ours: Image.Image) -> tuple[float, float]:
    """The share of cells that agree: of all, and of those where either is not the usual colour."""
    size = max(1, theirs.width // _CELL_PX), max(1, theirs.height // _CELL_PX)
    a, b = (np.array(each.resize(size, Image.Resampling.BOX), int) for each in (theirs, ours))
    agrees = np.abs(a - b).max(axis=2) <= _SHADES
    ground = np.median(a.reshape(-1, 3), axis=0)
    inked = np.maximum(np.abs(a - ground), np.abs(b - ground)).max(axis=2) > _SHADES
    return agrees.mean(), agrees[inked].mean() if inked.any() else 1.0


def pairs(page: Page, path: Path) -> Iterator[tuple[Image.Image, Image.Image]]:
    """For each frame that the preview shows, that part of it and our own picture."""
    with zipfile.ZipFile(path) as archive:
        if "previews/preview.png" not in archive.namelist():
            return
        saved = Image.open(io.BytesIO(archive.read("previews/preview.png"))).convert("RGBA")
    preview = Image.alpha_composite(Image.new("RGBA", saved.size, "white"), saved).convert("RGB")
    frames: Sequence[str | None] = frame_names(path) or [None]
    designs = [layout.load(path, frame=frame, density=1) for frame in frames]
    by_id = {design.views[0].source_id: design for design in designs}
    for (left, top, right, bottom), layers in _views(path):
        scale = preview.width / (right - left)
        shown = [layer for layer in layers if layer["do_objectID"] in by_id]
        if shown and abs((bottom - top) * scale - preview.height) <= 2:
            for layer in shown:
                edges = zip(_rect(layer), (left, top) * 2, strict=True)
                x0, y0, x1, y1 = (round((edge - origin) * scale) for edge, origin in edges)
                theirs = preview.crop((x0, y0, x1, y1))
                ours = _drawn(page, by_id[layer["do_objectID"]])
                yield theirs, ours.resize(theirs.size, Image.Resampling.LANCZOS)
            return


def main(files: Sequence[Path] = (), pictures: Path | None = None) -> None:
    rows: list[list[object]] = []
    with chromium.headless_page() as page:
        for path in files or sorted((data_folder() / "designs").glob("*/*.sketch")):
            with zipfile.ZipFile(path) as archive:
                version = json.loads(archive.read("meta.json"))["appVersion"]
            found = list(pairs(page, path))
            shares = np.mean([_alike(*pair) for pair in found], axis=0) if found else []
            rows.append([path.stem, version, len(found), *(f"{s:.1%}" for s in shares), "", ""][:5])
            for number, (theirs, ours) in enumerate(found if pictures else ()):
                both = Image.fromarray(np.hstack([np.array(theirs), np.array(ours)]))
                both.save(Path(pictures or "") / f"{path.stem}-{version}-{number}.png")
    table("Against Sketch's previews", ["File", "Sketch", "Frames", "Alike", "Inked alike"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--pictures", type=Path, help="a folder for each pair, side by side")
    main(**vars(parser.parse_args()))
