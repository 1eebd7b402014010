"""A standalone page, with a picture of each finding and no script."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from itertools import groupby

from layout.base.geometry import Box
from layout.report.findings import Checked, Picture, errors_in, findings_in, summary

_BORDER = 12


def render(results: Sequence[Checked]) -> str:
    from jinja2 import Environment, PackageLoader

    environment = Environment(
        loader=PackageLoader("layout.report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"base64": lambda data: b64encode(data).decode(), "crop": _crop}
    by_file = groupby(findings_in(results), key=lambda finding: finding.path)
    return environment.get_template("report.html").render(
        summary=summary(results),
        errors=errors_in(results),
        files=[(path, list(findings)) for path, findings in by_file],
    )


def _crop(picture: Picture) -> Box:
    """The screen down to its last view, and as much beside it as shows a culprit leaving it."""
    width, height = picture.size
    culprits = [shape.box for shape in picture.shapes if shape.role == "culprit"]
    lowest = max(
        (shape.box[3] for shape in picture.shapes if shape.role != "container"), default=height
    )
    left = max(-width // 2, min([0, *(box[0] for box in culprits)]))
    top = max(-height // 2, min([0, *(box[1] for box in culprits)]))
    right = min(width * 3 // 2, max([width, *(box[2] for box in culprits)]))
    bottom = max(
        [height if picture.png else min(height, lowest + _BORDER), *(box[3] for box in culprits)]
    )
    return left - _BORDER, top - _BORDER, right + _BORDER, bottom + _BORDER
