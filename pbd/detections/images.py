"""Image files, read with whatever the person has corrected in them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from layout import Design, InputError
from layout.base.errors import blaming
from layout.base.files import read_bytes
from layout.base.names import unique
from layout.read import image
from layout.read.frames import Options, chosen

if TYPE_CHECKING:
    from layout.read.image.pipeline import Source

CORRECTED = "Your corrections of it were used."


def open_image(path: Path, density: float | None = None, *, sketch: bool = False) -> Source:
    with blaming(path):
        return image.source(read_bytes(path), density, sketch=sketch)


def design(
    path: Path, density: float | None = None, *, sketch: bool = False, frame: str | None = None
) -> Design:
    source = open_image(path, density, sketch=sketch)
    from pbd.detections.store import corrected  # It needs the extra that opening checks for.

    with blaming(path):
        if (saved := corrected(source)) is None:
            return chosen(source.frames(), frame).read(Options())
        made = source.design(*saved, frame)
    return replace(made, notes=(*made.notes, CORRECTED))


def listed(inputs: Sequence[Path]) -> list[Path]:
    """With each folder replaced by the images that lie directly in it."""
    paths = []
    for path in inputs:
        if not path.is_dir():
            paths.append(path)
        elif found := [each for each in sorted(path.glob("[!.]*")) if is_image(each)]:
            paths += found
        else:
            endings = ", ".join(image.SUFFIXES)
            raise InputError(f"{path}: the folder has no images. They end in {endings}.")
    return paths


def is_image(path: Path) -> bool:
    return path.suffix.lower() in image.SUFFIXES


def picture_paths(paths: Sequence[Path], output: Path) -> dict[Path, Path]:
    """Where each annotated picture goes. `output` is a folder if it is one, or has no suffix."""
    if output.is_dir() or not output.suffix:
        stems = unique(path.stem for path in paths)
        return {path: output / f"{stem}.boxes.png" for path, stem in zip(paths, stems, strict=True)}
    if len(paths) > 1:
        raise InputError(f"{output}: {len(paths)} pictures can't go to one file. Give a folder.")
    if output.suffix.lower() != ".png":
        raise InputError(f"{output}: the picture is a PNG, so end its name in .png.")
    return {paths[0]: output}


def check_outputs(paths: Sequence[Path], outputs: Sequence[Path]) -> None:
    read = {path.resolve() for path in paths}
    for output in outputs:
        if output.resolve() in read:
            raise InputError(f"{output}: it is an input, and would be replaced. Choose another.")
