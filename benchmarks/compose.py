"""Compose output, compiled by `kotlinc` and run on the tests' model of Compose.

`python -m benchmarks.compose` does this for the Figma and Sketch files and the screen dumps.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import layout
from benchmarks.golden import share
from benchmarks.screens import data_folder, table
from layout import Layout, Size
from layout.read import frame_names

MODEL = Path(__file__).parents[1] / "tests" / "layout" / "android" / "compose_model"

_FRAMES_OF_A_FILE = 2
_QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xss16m"]


class Run(NamedTuple):
    layout: Layout
    size: Size
    boxes: dict[str, list[float]]
    """In dp."""
    texts: list[str]

    def errors(self) -> dict[str, float]:
        """For each view, the dp by which its worst edge is off the solver's."""
        density = self.layout.design.density
        return {
            view: max(abs(a / density - b) for a, b in zip(box, self.boxes[view], strict=True))
            for view, box in self.layout.boxes(*self.size).items()
            if view not in self.layout.hidden(*self.size)
        }


def kotlinc() -> Path | None:
    found = shutil.which(os.environ.get("KOTLINC", "kotlinc"))
    return Path(found).resolve() if found else None


def _hex(text: str) -> str:
    return text.encode("utf-16-be", "surrogatepass").hex()


def _text(digits: str) -> str:
    return bytes.fromhex(digits).decode("utf-16-be", "surrogatepass")


def run(layouts: Sequence[Layout], folder: Path, compiler: Path) -> list[Run]:
    """Each layout at its design's size, and then on each of its devices."""
    source, classes = folder / "src/main/kotlin", folder / "classes"
    for number, each in enumerate(layouts):
        layout.save(each, source / f"page{number}.kt", "compose")
    pictures = (f"const val {file.stem} = 0" for file in folder.glob("src/main/res/*/*"))
    screens = ", ".join(f"{{ Page{number}Screen() }}" for number in range(len(layouts)))
    main = f"object R {{ object drawable {{ {'; '.join(pictures)} }} }}\n"
    (source / "Main.kt").write_text(f"{main}fun main() = model.run(listOf({screens}))\n")
    options = [
        *(f"-J{option}" for option in (*_QUICK_START, "-Xmx3g")),
        "-nowarn",
        "-d",
        str(classes),
    ]
    subprocess.run(["bash", compiler, *options, MODEL, source], check=True)
    jobs = [
        (number, each, size)
        for number, each in enumerate(layouts)
        for size in dict.fromkeys([each.design.size, *(device.size for device in each.devices)])
    ]
    path = os.pathsep.join(map(str, [classes, compiler.parents[1] / "lib/kotlin-stdlib.jar"]))
    command = ["java", *_QUICK_START, "-cp", path, "MainKt"]
    output = subprocess.check_output(
        command, input="\n".join(_job(*job) for job in jobs), text=True
    )
    runs = []
    for (_, each, size), line in zip(jobs, output.splitlines(), strict=True):
        placed, texts = line.split("|")
        found = re.findall(r"(\w+):(\S+)", placed)
        boxes = {_text(tag): list(map(float, box.split(","))) for tag, box in found}
        runs.append(Run(each, size, boxes, list(map(_text, texts.split()))))
    return runs


def _job(number: int, made: Layout, size: Size) -> str:
    """The model has no fonts, so a text is as large as the solver has it."""
    density, boxes = made.design.density, made.boxes(*size)
    words = [f"{number} {size[0] / density} {size[1] / density}"]
    for view in made.design.views:
        left, top, right, bottom = boxes[view.id]
        width = right - left if made.design.flows else min(right - left, view.box[2] - view.box[0])
        words.append(f"{_hex(view.id)}:{width / density},{(bottom - top) / density}")
    return " ".join(words)


def designs() -> Iterator[layout.Design]:
    folder = data_folder() / "designs"
    for pattern in ("uiautomator/*/*.xml", "figma/**/*.json", "sketch/*.sketch"):
        for file in sorted(folder.glob(pattern)):
            frames: Sequence[str | None] = frame_names(file)[:_FRAMES_OF_A_FILE] or [None]
            yield from (layout.load(file, frame=frame) for frame in frames)


def main() -> None:
    if not (compiler := kotlinc()):
        raise SystemExit("Put kotlinc on the PATH, or name it in KOTLINC.")
    layouts = list(map(layout.synthesize, designs()))
    with tempfile.TemporaryDirectory() as folder:
        runs = run(layouts, Path(folder), compiler)
    rows = []
    for name, drawn in (("At the design's size", True), ("On the default devices", False)):
        own = (each for each in runs if (each.size == each.layout.design.size) == drawn)
        rows.append([name, share([error <= 2 for each in own for error in each.errors().values()])])
    table(f"{len(layouts)} screens, which all compile", ["Where", "Views within 2 dp"], rows)


if __name__ == "__main__":
    main()
