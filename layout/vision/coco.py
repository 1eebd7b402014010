"""COCO annotation files."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from layout.errors import InputError, blaming
from layout.files import read_bytes
from layout.geometry import Size

_OWN_KEYS = {"id", "image_id", "category_id", "bbox", "area", "iscrowd", "segmentation"}


class Entry(NamedTuple):
    file: str
    size: Size
    objects: list[dict[str, Any]]
    """Each has a `label` and a `box` of four edges. Its other keys are kept as they are."""
    group: str | None = None
    """Shared by pictures of one design."""


def dump(entries: Sequence[Entry], labels: Iterable[str]) -> dict[str, Any]:
    category = {label: number for number, label in enumerate(labels, start=1)}
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    for number, (file, (width, height), objects, group) in enumerate(entries, start=1):
        image = {"id": number, "file_name": file, "width": width, "height": height}
        images.append(image | ({"group": group} if group else {}))
        for each in objects:
            left, top, right, bottom = each["box"]
            annotation = {
                "id": len(annotations) + 1,
                "image_id": number,
                "category_id": category[each["label"]],
                "bbox": [left, top, right - left, bottom - top],
                "area": (right - left) * (bottom - top),
                "iscrowd": 0,
            }
            others = each.keys() - {"box", "label"}
            annotations.append(annotation | {key: each[key] for key in sorted(others)})
    categories = [{"id": number, "name": label} for label, number in category.items()]
    return {"images": images, "annotations": annotations, "categories": categories}


def read(path: Path) -> list[Entry]:
    """The entries of a file, each with the path of its picture."""
    with blaming(path):
        data = read_bytes(path)
        try:
            return _entries(json.loads(data), path.parent)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"it is not a COCO file ({error!r}). It needs images, annotations and categories, "
                "as `pbd detect --coco` writes them."
            ) from None


def _entries(data: dict[str, Any], folder: Path) -> list[Entry]:
    labels = {category["id"]: category["name"] for category in data["categories"]}
    entries = {
        image["id"]: Entry(
            str(folder / image["file_name"]),
            (image["width"], image["height"]),
            [],
            image.get("group"),
        )
        for image in data["images"]
    }
    for annotation in data["annotations"]:
        left, top, width, height = annotation["bbox"]
        each = {key: value for key, value in annotation.items() if key not in _OWN_KEYS}
        each["label"] = labels[annotation["category_id"]]
        each["box"] = [left, top, left + width, top + height]
        entries[annotation["image_id"]].objects.append(each)
    return list(entries.values())
