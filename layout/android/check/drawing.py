"""Wireframes of a finding, for the report."""

from __future__ import annotations

import math
from collections.abc import Container

from layout.android.check.diagnosis import Diagnosis
from layout.android.check.picture import text_alignment
from layout.android.check.survey import LayoutSurvey
from layout.android.config import Config
from layout.android.nodes import Shown
from layout.android.solve.leaves import insets
from layout.report.findings import DrawnText, Picture, Shape


def pictures_of(survey: LayoutSurvey, diagnosis: Diagnosis) -> list[Picture]:
    """A device that shows the finding, and beside it one that does not, if there is one."""
    symptom, device, finding, _ = diagnosis
    if not finding.is_fault:
        return []
    shown = [_picture(survey, device, str(device), symptom.views)]
    for other in (survey.home, Config(412, 915), Config(800, 1280), Config(1280, 800)):
        seen = survey.seen_on(other) if finding.widths or device.rtl else None
        if other != device and seen is not None and symptom not in seen:
            return [*shown, _picture(survey, other, f"For comparison: {other}", ())]
    return shown


def _picture(
    survey: LayoutSurvey, device: Config, caption: str, culprits: Container[str]
) -> Picture:
    shapes = []
    for view in survey.screen.show(device):
        name = view.node.name
        if name in culprits:
            shapes.append(Shape(name, view.box, "culprit", _text(view)))
        elif view.node.children:
            shapes.append(Shape(name, view.box, "container"))
        elif view.node.visibility == "visible" and not view.node.is_helper:
            shapes.append(Shape(name, view.box, "view", _text(view)))
    width, height = survey.screen.window.room(device.width, device.height)
    lowest = max((shape.box[3] for shape in shapes if shape.role != "container"), default=0)
    return Picture(caption, (width, min(height, max(device.height, lowest))), shapes)


def _text(view: Shown) -> DrawnText | None:
    if not (text := view.node.text) or not text.words.strip():
        return None
    before, after = insets(view.node, text, 0)
    left, right = view.box[0] + before, view.box[2] - after
    lines = text.paragraphs.broken(right - left if text.wraps else math.inf)[: text.max_lines]
    left += round(max(0, right - left - text.paragraphs.width) * text_alignment(view.node))
    top = view.box[1] + (view.baseline or 0) - round(0.93 * text.font.size)
    return DrawnText(
        tuple(lines), (left, top, right, top + len(lines) * text.pitch), text.font.size
    )
