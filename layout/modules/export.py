"""A library's samples for other tools: a table of features, or pictures with labelled boxes."""

from __future__ import annotations

import csv
import io
import json
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from PIL import Image

from layout.base.errors import InputError, blaming
from layout.base.files import write_files
from layout.base.geometry import Axis, Box, Size
from layout.design import deep_nesting
from layout.modules.drawing import draw
from layout.modules.library import NONE, Library
from layout.modules.nodes import Placed, Subtree
from layout.modules.recogniser import Recogniser
from layout.modules.samples import SAMPLES, Sampler

_MARGIN, _ROW_DP, _LONGEST_SIDE = 24, 1000, 1600
_SAMPLES_A_PICTURE = 3
_PAPERS = ("#ffffff", "#f4f6f9", "#eceff1")


class Picture(NamedTuple):
    name: str
    size: Size
    png: bytes
    objects: list[tuple[str, Box]]


def write_table(library: Library, path: Path, count: int = SAMPLES) -> int:
    """CSV, with a row for each sample that the trees learn from. Returns how many."""
    sampler = Sampler(library, count)
    with deep_nesting():
        tables = sampler.tables()
    rows = [
        [label, *(f"{value:.6g}" for value in row)]
        for label, table in (*tables.modules.items(), (NONE, tables.negatives))
        for row in table.tolist()
    ]
    stream = io.StringIO()
    csv.writer(stream).writerows([["module", *sampler.extractor.names], *rows])
    write_files({path: stream.getvalue().encode()})
    return len(rows)


def write_pictures(library: Library, folder: Path, to: str, count: int = SAMPLES) -> int:
    """Pictures of samples among other views, labelled in one of `LABELS`. Returns how many."""
    with blaming(folder):
        if folder.exists() and any(folder.iterdir()):
            raise InputError("the folder is not empty. Give a new one, so that no sets are mixed.")
    with deep_nesting():
        pictures = list(_pictures(library, count))
    files = LABELS[to](list(library.modules), pictures)
    write_files({folder / name: data for name, data in files.items()})
    return len(pictures)


def _pictures(library: Library, count: int) -> Iterator[Picture]:
    sampler, recogniser = Sampler(library, count), Recogniser.trained(library)
    chance = random.Random(0)
    samples = [(name, node) for name, each in sampler.modules.items() for node in each.varied]
    chance.shuffle(samples)
    others = [node for node in sampler.surroundings if node.count <= 20 and node.height <= 400]
    for number, start in enumerate(range(0, len(samples), _SAMPLES_A_PICTURE), start=1):
        shown: list[tuple[str | None, Subtree]] = list(samples[start : start + _SAMPLES_A_PICTURE])
        shown += [(None, node) for node in chance.sample(others, min(2, len(others)))]
        chance.shuffle(shown)
        placed = _in_rows([node for _, node in shown])
        width = max(each.x + each.node.width for each in placed) + _MARGIN
        height = max(each.y + each.node.height for each in placed) + _MARGIN
        scale = min(1, _LONGEST_SIDE / max(width, height))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        image, objects = Image.new("RGB", size, chance.choice(_PAPERS)), []
        for (module, _), each in zip(shown, placed, strict=True):
            draw(image, each.node, each.x * scale, each.y * scale, scale)
            objects += [(m, _box(p, scale, size)) for m, p in _labels(recogniser, module, each)]
        stream = io.BytesIO()
        image.save(stream, "PNG", compress_level=3)
        yield Picture(f"{number:06}", size, stream.getvalue(), objects)


def _in_rows(nodes: Sequence[Subtree]) -> list[Placed]:
    placed: list[Placed] = []
    x = y = float(_MARGIN)
    for node in nodes:
        if placed and x + node.width > _ROW_DP:
            x, y = _MARGIN, max(each.y + each.node.height for each in placed) + _MARGIN
        placed.append(Placed(x, y, node))
        x += node.width + _MARGIN
    return placed


def _labels(
    recogniser: Recogniser, module: str | None, top: Placed
) -> Iterator[tuple[str, Placed]]:
    """A sample, and the modules that are found in it, which a detector would see too."""
    nodes = list(top.node.walk())
    likely = sorted(recogniser.scored(nodes), key=lambda each: each[2])
    found = {nodes[place]: name for place, name, _ in likely}
    waiting = [(top, frozenset[str | None]())]
    while waiting:
        each, around = waiting.pop()
        name = module if module and each is top else found.get(each.node)
        if name and name not in around:
            yield name, each
        for x, y, child in each.node.children:
            waiting.append((Placed(each.x + x, each.y + y, child), around | {name}))


def _box(placed: Placed, scale: float, size: Size) -> Box:
    left, top = (min(max(0, round(placed.start(a) * scale)), size[a] - 1) for a in Axis)
    right = min(size[0], left + max(1, round(placed.node.width * scale)))
    bottom = min(size[1], top + max(1, round(placed.node.height * scale)))
    return left, top, right, bottom


def _coco(modules: Sequence[str], pictures: Sequence[Picture]) -> dict[str, bytes]:
    images = []
    annotations: list[dict[str, object]] = []
    for number, (name, (width, height), _, objects) in enumerate(pictures, start=1):
        images.append({"id": number, "file_name": f"{name}.png", "width": width, "height": height})
        for module, (left, top, right, bottom) in objects:
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": number,
                    "category_id": modules.index(module) + 1,
                    "bbox": [left, top, right - left, bottom - top],
                    "area": (right - left) * (bottom - top),
                    "iscrowd": 0,
                }
            )
    categories = [{"id": number, "name": name} for number, name in enumerate(modules, start=1)]
    labels = {"info": {}, "images": images, "annotations": annotations, "categories": categories}
    files = {f"images/{picture.name}.png": picture.png for picture in pictures}
    return files | {"annotations.json": json.dumps(labels).encode()}


def _voc(_: Sequence[str], pictures: Sequence[Picture]) -> dict[str, bytes]:
    def add(parent: etree._Element, **fields: object) -> None:
        for tag, value in fields.items():
            etree.SubElement(parent, tag).text = str(value)

    files = {"ImageSets/Main/train.txt": "".join(f"{p.name}\n" for p in pictures).encode()}
    for name, (width, height), png, objects in pictures:
        root = etree.Element("annotation")
        add(root, folder="JPEGImages", filename=f"{name}.jpg")
        add(etree.SubElement(root, "size"), width=width, height=height, depth=3)
        for module, (left, top, right, bottom) in objects:
            entry = etree.SubElement(root, "object")
            add(entry, name=module, pose="Unspecified", truncated=0, difficult=0)
            # VOC counts px from 1, and includes both ends.
            corners = {"xmin": left + 1, "ymin": top + 1, "xmax": right, "ymax": bottom}
            add(etree.SubElement(entry, "bndbox"), **corners)
        stream = io.BytesIO()
        Image.open(io.BytesIO(png)).save(stream, "JPEG", quality=92)
        files[f"JPEGImages/{name}.jpg"] = stream.getvalue()
        files[f"Annotations/{name}.xml"] = etree.tostring(root, encoding="utf-8", pretty_print=True)
    return files


LABELS: dict[str, Callable[[Sequence[str], Sequence[Picture]], dict[str, bytes]]] = {
    "coco": _coco,
    "voc": _voc,
}
