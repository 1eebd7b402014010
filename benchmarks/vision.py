"""Screenshots and sketches. Name the parts to run, or none for all."""

from __future__ import annotations

import contextlib
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from benchmarks.screens import data_folder, table
from layout.design.style import Style
from layout.read import image
from layout.read.image import boxes, coco, ink, plates, typeface
from layout.read.image.boxes import Array
from layout.read.image.classes import classes
from layout.read.image.detection import THRESHOLD, Detection, boxes_of
from layout.read.image.pipeline import Source
from layout.read.image.snapping import snapped
from layout.training import templates
from layout.training.vision.harvest import harvest, template_pages

Found = Sequence[Sequence[Detection]]

_ALL = 0.03
"""The threshold for mAP, which ranks all boxes."""
_HEADER = ["", "Precision", "Recall", "F1", "mAP@0.5", "mAP@0.5 at the default threshold"]


def _open(entry: coco.Entry, *, sketch: bool = False) -> Source:
    return image.source(Path(entry.file).read_bytes(), sketch=sketch)


def _valid(name: str) -> list[coco.Entry]:
    return coco.read(data_folder() / "vision" / name / "valid.json")


@cache
def _unseen_pages() -> list[coco.Entry]:
    folder = templates.folder() / "rendered-held-out"
    if not (folder / "labels.json").exists():
        harvest(template_pages(held_out=True), folder, vary=False, say=lambda _: None)
    return coco.read(folder / "labels.json")


def matches(found: Sequence[Detection], truth: Array) -> int:
    """At IoU 0.5, whatever the class. The surest detection chooses first."""
    free = np.ones(len(truth))
    for each in sorted(found, key=lambda each: -each.score):
        overlap = boxes.iou(each.px, truth)[0] * free
        if overlap.max(initial=0) >= 0.5:
            free[overlap.argmax()] = 0
    return int(len(truth) - free.sum())


def average_precisions(
    entries: Sequence[coco.Entry], found: Found, sketch: bool
) -> dict[str, float]:
    """By pycocotools, for the classes that occur."""
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    pairs = zip(entries, found, strict=True)
    ours = [entry._replace(objects=[each.to_dict() for each in own]) for entry, own in pairs]
    with contextlib.redirect_stdout(io.StringIO()):
        truth = COCO()
        truth.dataset = coco.dump(entries, classes(sketch)) | {"info": {}}
        truth.createIndex()
        judge = COCOeval(
            truth, truth.loadRes(coco.dump(ours, classes(sketch))["annotations"]), "bbox"
        )
        judge.params.iouThrs = np.array([0.5])
        judge.params.areaRng, judge.params.areaRngLbl = judge.params.areaRng[:1], ["all"]
        judge.evaluate()
        judge.accumulate()
    means = judge.eval["precision"][0, :, :, 0, -1].mean(0)
    return {label: mean for label, mean in zip(classes(sketch), means, strict=True) if mean >= 0}


def scores(
    entries: Sequence[coco.Entry], found: Found, sketch: bool, threshold: float = THRESHOLD
) -> list[str]:
    sure = [[each for each in own if each.score >= threshold] for own in found]
    truths = [boxes.as_boxes([each["box"] for each in entry.objects]) for entry in entries]
    hits = sum(map(matches, sure, truths))
    said, meant = sum(map(len, sure)), sum(map(len, truths))
    means = (
        statistics.mean(average_precisions(entries, f, sketch).values()) for f in (found, sure)
    )
    return [
        f"{each:.3f}" for each in (hits / said, hits / meant, 2 * hits / (said + meant), *means)
    ]


def _by_class(entries: Sequence[coco.Entry], found: Found, sketch: bool, of: str) -> None:
    each_class = average_precisions(entries, found, sketch)
    table(
        f"AP@0.5 by class, {of}",
        list(each_class),
        [[f"{each:.2f}" for each in each_class.values()]],
    )


def _pixel_scores(entries: Sequence[coco.Entry], found: Found, labels: set[str]) -> list[str]:
    shared = said = meant = 0
    for entry, own in zip(entries, found, strict=True):
        ours, truth = np.zeros((2, *entry.size[::-1]), dtype=bool)
        for mask, objects in (ours, [each.to_dict() for each in own]), (truth, entry.objects):
            for each in objects:
                left, top, right, bottom = (max(round(edge), 0) for edge in each["box"])
                mask[top:bottom, left:right] |= each["label"] in labels
        shared, said, meant = shared + (ours & truth).sum(), said + ours.sum(), meant + truth.sum()
    return [f"{shared / said:.0%}", f"{shared / meant:.0%}"]


def screens() -> None:
    entries = _valid("screens")
    found = [_open(entry).detect(_ALL) for entry in entries]
    table("Phone screens", _HEADER, [["valid.json", *scores(entries, found, False)]])
    _by_class(entries, found, False, "phone screens")
    sure = [[each for each in own if each.score >= THRESHOLD] for own in found]
    groups = {"Text": {"Text"}, "Images": {"Image", "Icon", "BackgroundImage"}}
    rows = ([name, *_pixel_scores(entries, sure, labels)] for name, labels in groups.items())
    table("Pixels of phone screens", ["", "Precision", "Recall"], rows)


def pages() -> None:
    entries = _unseen_pages()
    sources = list(map(_open, entries))
    found = [source.detect(_ALL) for source in sources]
    row = [f"{len(entries)} pages", *scores(entries, found, False)]
    table("Web pages of unseen templates", _HEADER, [row])
    _by_class(entries, found, False, "web pages")


def sketches() -> None:
    entries = _valid("sketches")
    sources = [_open(entry, sketch=True) for entry in entries]
    runs = {passes: [source.detect(_ALL, passes) for source in sources] for passes in (1, 2)}
    rows = ([passes, *scores(entries, found, True)] for passes, found in runs.items())
    table("Sketches, by the number of passes", _HEADER, rows)
    _by_class(entries, runs[1], True, "sketches")


def _colour_difference(found: str | None, truth: Sequence[float]) -> float:
    from skimage.color import deltaE_ciede2000, rgb2lab

    if found is None:
        return 100
    both = rgb2lab(np.array([list(bytes.fromhex(found[1:7])), truth]) / 255)
    return float(deltaE_ciede2000(*both))


def attribute_errors(style: Style, control: dict[str, Any]) -> dict[str, float]:
    truth, (left, top, right, bottom) = control["style"], control["box"]
    maximum = min(right - left, bottom - top) / 2
    radii = [
        maximum if "%" in each else min(float(each.split("px")[0]), maximum)
        for each in truth["radii"]
    ]
    stated, found = max(truth["border_widths"]), max(style.border_width)
    # A border in the colour of what is beside it leaves no trace in the px.
    sides = np.array([truth["background"], truth["behind"]])
    visible = np.abs(sides - truth["border_colour"]).max(1).min() > 3
    errors = {
        "Border width, px, where one that can't be seen counts as 0": abs(found - stated * visible),
        "Border width, px, as the style states it": abs(found - stated),
        "Corner radius, px": float(np.abs(np.array(style.radius) - radii).mean()),
    }
    if truth["plain"]:
        errors["Background colour"] = _colour_difference(style.background, truth["background"])
    if stated and visible:
        errors["Border colour"] = _colour_difference(style.border_color, truth["border_colour"])
    if truth["text"] and style.font_size:
        errors["Font size, px"] = abs(style.font_size - truth["font_size"])
        errors["Font weight"] = abs((style.font_weight or 400) - truth["font_weight"])
        errors["Text colour"] = _colour_difference(style.color, truth["colour"])
    return errors


def _styles(
    source: Source, found: Sequence[Detection], controls: Sequence[Detection]
) -> list[Style]:
    """Of detected controls, each with the type of the first text that was detected in it."""
    texts = [each for each in found if each.label == "Text"]
    blocks = [
        block for each in texts if (block := ink.lift(source.pixels, each.px, source.density))
    ]
    types = typeface.measure(blocks, source.density)
    styles = []
    for control in controls:
        box, style = plates.measure(source.pixels, control.px, source.density)
        pairs = zip(blocks, types, strict=True)
        captions = (each.style for own, each in pairs if boxes.within(own.box, box)[0, 0] > 0.8)
        styles.append(style.but(**next(captions, Style()).model_dump(exclude_defaults=True)))
    return styles


def attributes() -> None:
    errors: dict[str, list[float]] = defaultdict(list)
    total = 0
    for entry in _unseen_pages():
        truths = [e for e in entry.objects if e.get("style") and e["box"][3] < entry.size[1]]
        source = _open(entry)
        found = snapped(source.pixels, source.detect(), source.density) if truths else []
        controls = [each for each in found if each.kind in ("button", "input")]
        overlap = boxes.iou([each["box"] for each in truths], boxes_of(controls))
        hit = np.flatnonzero(overlap.max(1, initial=0) >= 0.5)
        styles = _styles(source, found, [controls[overlap[row].argmax()] for row in hit])
        total += len(truths)
        for row, style in zip(hit, styles, strict=True):
            for name, error in attribute_errors(style, truths[row]).items():
                errors[name].append(error)
    rows = (
        [name, len(own), f"{np.mean(own):.2f}", f"{np.median(own):.2f}"]
        for name, own in errors.items()
    )
    table("Errors in buttons and fields", [f"Of {total}", "Count", "Mean", "Median"], rows)


def _timed(work: Callable[[], object]) -> tuple[float, float]:
    """Median wall and CPU seconds."""
    runs = []
    for _ in range(9):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        runs.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = np.median(runs, axis=0)
    return wall, cpu


def _command(*words: object) -> list[str]:
    start = time.perf_counter()
    command = [sys.executable, "-m", "tui", *map(str, words)]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed.")
    wall, cpu = time.perf_counter() - start, used.ru_utime + used.ru_stime
    return [f"{wall:.1f} s", f"{cpu:.1f} s", f"{used.ru_maxrss >> 10} MB"]


def speed() -> None:
    def middling(entries: Sequence[coco.Entry]) -> Image.Image:
        return Image.open(sorted(entries, key=lambda e: len(e.objects))[len(entries) // 2].file)

    phone, page = middling(_valid("screens")), middling(_unseen_pages())
    pictures = [phone, phone.resize((1080, 1794)), page.crop((0, 0, 1280, 800))]
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for picture in pictures:
            picture.save(path := Path(folder, "screen.png"))
            pixels = image.source(path.read_bytes()).pixels
            wall, cpu = _timed(lambda: Source(pixels).detect())  # noqa: B023
            whole = _command("layout", "synth", path, "-o", Path(folder, "out.html"))
            size = f"{picture.width}x{picture.height}"
            rows.append([size, f"{1000 * wall:.0f} ms", f"{1000 * cpu:.0f} ms", *whole])
        Path(folder, "one.json").write_text(
            '{"size": [360, 640], "views": [{"id": "a", "box": [0, 0, 9, 9]}]}'
        )
        baseline = _command(
            "layout", "synth", Path(folder, "one.json"), "-o", Path(folder, "out.html")
        )
        rows.append(["Baseline: a JSON design of one view", "", "", *baseline[:2], ""])
    table(
        "From an image to HTML",
        ["", "Detection, warm", "CPU", "To HTML, cold", "CPU", "Memory"],
        rows,
    )


def main(parts: Sequence[str] = ()) -> None:
    # Speed is first, since a child process inherits the peak memory of this one.
    for part in (speed, screens, pages, sketches, attributes):
        if not parts or part.__name__ in parts:
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
