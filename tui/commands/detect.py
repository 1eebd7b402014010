"""`pbd detect`."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui.commands.common import PATH, UNUSABLE_INPUT, density_option, result, say

if TYPE_CHECKING:
    from layout.read.image.detection import Detection
    from layout.read.image.pipeline import Source

sketch_option = click.option(
    "--sketch", is_flag=True, help="Images are photographs of drawings, not screenshots."
)


@click.command()
@click.argument("inputs", metavar="IMAGE...", nargs=-1, required=True, type=PATH)
@sketch_option
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each image.")
@click.option("-o", "--output", type=PATH, help="Draw the boxes: a .png file, or a folder.")
@click.option("--coco", type=PATH, help="Write all the boxes to a COCO file.")
@click.option("--correct", is_flag=True, help="First correct each image's boxes and words.")
@click.option("--serve", is_flag=True, help="Like --correct, but only print the page's address.")
@click.option(
    "--threshold",
    type=click.FloatRange(0.01, 1),
    help="The least score of a box. With it, your corrections are not used.",
)
@click.option("--passes", type=click.IntRange(1, 5), help="How often a sketch is looked at.")
@density_option
def detect(
    inputs: Sequence[Path],
    sketch: bool,
    as_json: bool,
    output: Path | None,
    coco: Path | None,
    correct: bool,
    serve: bool,
    threshold: float | None,
    passes: int | None,
    density: float | None,
) -> None:
    """Find the components in screenshots or sketches. IMAGE may be a folder of them."""
    from layout import InputError
    from layout.base import extras

    extras.need("vision", "cv2", "rapidocr", "spellchecker")

    from layout.base.errors import blaming
    from layout.base.files import write_files
    from layout.read.image.annotate import annotated
    from layout.read.image.classes import classes
    from layout.read.image.coco import Entry, dump
    from pbd.detections import images, store

    paths = images.listed(inputs)
    pictures = images.picture_paths(paths, output) if output else {}
    images.check_outputs(paths, [*pictures.values(), *filter(None, [coco])])
    entries, correct = [], correct or serve
    for path in paths:
        try:
            source = images.open_image(path, density, sketch=sketch)
            with blaming(path):
                saved = None if threshold or passes or correct else store.corrected(source)
                if saved:
                    found = saved.found
                    say(f"{path}: {images.CORRECTED}")
                else:
                    found = source.detect(threshold, passes)
                if correct:
                    found = _corrected(source, found, path, serve)
            if output:
                write_files({pictures[path]: annotated(source, found)})
        except InputError as error:
            say(f"pbd: {error}")
            continue
        views = [each.to_dict() for each in found]
        name = Path(os.path.relpath(path, coco.parent)) if coco else path
        entries.append(Entry(name.as_posix(), source.size, views))
        if as_json:
            result(json.dumps({"file": str(path), "views": views}))
        elif correct or output or coco:
            say(f"{path}: {len(views)} components")
        else:
            rows = [f"  {each.label:<18}{each.score:4.0%}  {list(each.px)}" for each in found]
            result("\n".join([f"{path}: {len(views)} components", *rows]))
    if coco and entries:
        write_files({coco: json.dumps(dump(entries, classes(sketch))).encode()})
    if len(entries) < len(paths):
        sys.exit(UNUSABLE_INPUT)


def _corrected(
    source: Source, detected: list[Detection], path: Path, serve: bool
) -> list[Detection]:
    from pbd.detections.live.server import serving
    from pbd.detections.session import Corrections
    from tui import app
    from tui.screens.detections import DetectionsScreen

    if not serve:
        app.need_terminal("--serve, or `pbd detect` without --correct")
    session = Corrections(source, detected)
    with serving(session, path.stem) as page:
        if serve:
            say(f"{path}: open {page.address}\nEach step is saved. Done, or Ctrl+C, goes on.")
            with suppress(KeyboardInterrupt):
                while not session.finished.wait(1):  # Windows can't interrupt an endless wait.
                    pass
        else:
            page.open()
            app.run(DetectionsScreen(session, path))
    return list(session.found)
