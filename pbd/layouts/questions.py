"""Asking about the view whose behaviour is least certain."""

from __future__ import annotations

import math
from typing import NamedTuple

from layout import Axis, Box, Size
from layout.base.geometry import span_of, with_span
from layout.changes import WAYS, Respond
from layout.design.scene import SCREEN
from layout.tree.anchors import Response
from layout.tree.fitting import Fitter
from pbd.layouts.vote import Poll

_SURE = 0.9


class Answer(NamedTuple):
    words: str
    probability: float
    box: Box


class Question(NamedTuple):
    view: str
    axis: Axis
    size: Size
    """The device on which the answers differ most."""
    answers: tuple[Answer, ...]

    def __str__(self) -> str:
        return f"What should {self.view} do on a {('wider', 'taller')[self.axis]} screen?"


def least_certain(poll: Poll) -> Question | None:
    """None once the prior is sure of every view that the person has not settled."""
    doubts = sorted(
        (belief.likely[0][1], poll.layout.scene.rank[view], view, axis)
        for axis in Axis
        for view, belief in enumerate(poll.beliefs[axis])
        if (view, axis) not in poll.known and len(belief.likely) > 1 and belief.likely[0][1] < _SURE
    )
    questions = (about(poll, view, axis) for *_, view, axis in doubts)
    return next((question for question in questions if len(question.answers) > 1), None)


def about(poll: Poll, view: int, axis: Axis) -> Question:
    """The view's two or three likeliest behaviours that look different."""
    layout, belief = poll.layout, poll.beliefs[axis][view]
    sizes = [device.size for device in layout.devices] or [layout.design.size]
    size = max(
        sizes, key=lambda size: abs(layout.page(*size)[axis] - layout.scene.design.size[axis])
    )
    view_id, spans = layout.design.views[view].id, layout.spans(size)[axis]
    now, fitter = layout.boxes(*size)[view_id], Fitter(layout.scene, view, axis)
    candidates: list[Response] = [poll.responses[axis][view], *WAYS.values(), *dict(belief.likely)]
    candidates[1:] = sorted(candidates[1:], key=belief.cost)
    answers: list[Answer] = []
    for response in candidates:
        span = fitter.responding(response).place(spans[SCREEN], spans[SCREEN], 0)
        gaps = (math.dist(span, span_of(answer.box, axis)) for answer in answers)
        if min(gaps, default=math.inf) > 24 * layout.design.density:
            words = Respond(round(response[0], 3), round(response[1], 3)).words(axis)
            box = with_span(now, axis, span) if answers else now
            answers.append(Answer(words, min(1, belief.probability(response)), box))
    likely = [
        each for place, each in enumerate(answers[:3]) if place < 2 or each.probability > 0.02
    ]
    return Question(view_id, axis, size, tuple(likely))
