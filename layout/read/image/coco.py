"""COCO annotation files."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, FiniteFloat, ValidationError

from layout.base.errors import InputError, blaming, first_fault
from layout.base.files import parse_json, read_bytes
from layout.base.geometry import Size

_OWN_KEYS = {"id", "image_id", "category_id", "bbox", "area", "iscrowd", "segmentation"}


class Entry(NamedTuple):
    file: str
    size: Size
    objects: list[dict[str, Any]]
    """Each has a `label` and a `box` of four edges. Its other keys are kept as they are."""
    group: str | None = None
    """Shared by pictures of one design."""


class _Image(BaseModel):
    id: int | str
    file_name: str
    width: int
    height: int
    group: str | None = None


class _Annotation(BaseModel, extra="allow"):
    image_id: int | str
    category_id: int | str
    bbox: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]


class _Category(BaseModel):
    id: int | str
    name: str


class _File(BaseModel):
    images: list[_Image]
    annotations: list[_Annotation]
    categories: list[_Category]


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
        try:
            return _entries(_File.model_validate(parse_json(read_bytes(path))), path.parent)
        except ValidationError as error:
            raise InputError(
                f"it is not a COCO file ({first_fault(error)}). It needs images, annotations and "
                "categories, as `pbd detect --coco` writes them."
            ) from None


def _entries(data: _File, folder: Path) -> list[Entry]:
    labels = {category.id: category.name for category in data.categories}
    entries = {
        image.id: Entry(str(folder / image.file_name), (image.width, image.height), [], image.group)
        for image in data.images
    }
    for number, annotation in enumerate(data.annotations):
        if annotation.image_id not in entries or annotation.category_id not in labels:
            raise InputError(
                f"annotations[{number}] is of an image or a category that is not listed. "
                "Export the file again."
            )
        left, top, width, height = annotation.bbox
        each = annotation.model_dump(exclude=_OWN_KEYS)
        each["label"] = labels[annotation.category_id]
        each["box"] = [left, top, left + width, top + height]
        entries[annotation.image_id].objects.append(each)
    return list(entries.values())
