"""A person at work on one screen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import Self

from layout import Axis, Box, Design, InputError, Layout, Size
from layout.base.geometry import snap, with_span
from layout.design import check_box, check_size
from layout.synthesis.synthesize import redrawn
from pbd import trace
from pbd.layouts import questions, recognising
from pbd.layouts.learner import Conflict, Learner
from pbd.layouts.lessons import Teacher
from pbd.layouts.rules import Rule
from pbd.layouts.stacking import line_head
from pbd.layouts.steps import (
    SOLVER,
    STEP,
    Accepted,
    Evidence,
    Fixed,
    Rejected,
    Repaired,
    Rewound,
    Step,
    Suggestion,
    in_effect,
)
from pbd.layouts.store import Header, read_trace, same_screens


class LayoutSession:
    """Fix views on other devices, and the rules behind the fixes are learned.

    `devices` and `examples` are as for `layout.synthesize`. With `trace_path`, every step is
    saved as it is taken, and an existing trace is resumed. With `learn` off, only the fixed views
    and those anchored to them change.
    """

    def __init__(
        self,
        design: Design,
        devices: Iterable[Size | str] | None = None,
        *,
        examples: Iterable[Design] = (),
        trace_path: str | PathLike[str] | None = None,
        learn: bool = True,
    ) -> None:
        self._examples, self._learn = list(examples), learn
        self._original = self._synthesized(design, devices)
        self._teachers: dict[frozenset[tuple[str, Box]], Teacher] = {}
        self._trace: trace.Trace | None = None
        self._is_new = trace_path is not None and not Path(trace_path).exists()
        self.steps: list[Step] = []
        if trace_path is not None:
            self._resume(Path(trace_path))
        self._relearn()

    def _synthesized(self, design: Design, devices: Iterable[Size | str] | None) -> Layout:
        return recognising.synthesized(design, devices, self._examples)

    @classmethod
    def resume(cls, path: str | PathLike[str]) -> Self:
        """Carry on with the session that a trace holds."""
        header, _ = read_trace(Path(path))
        design, *examples = header.drawn()
        return cls(design, header.devices, examples=examples, trace_path=path)

    @classmethod
    def replay(
        cls,
        path: str | PathLike[str],
        devices: Iterable[Size | str] | None = None,
        *,
        designs: Sequence[Design] = (),
    ) -> Self:
        """The session that a trace holds. Nothing more is written to the trace.

        `designs` are its design and examples as they read today, in place of the stored ones.
        """
        header, steps = read_trace(Path(path))
        design, *examples = designs or header.drawn()
        session = cls(design, devices or header.devices, examples=examples)
        session.steps = steps
        session._relearn()
        return session

    @property
    def trace_path(self) -> Path | None:
        return self._trace.path if self._trace else None

    @property
    def design(self) -> Design:
        """The design, as edited by any fixes at its own size."""
        return self._learner.teacher.base.design

    @property
    def layout(self) -> Layout:
        """The fixes, the accepted suggestions, and all that the voted rules imply."""
        return self._learner.voted

    @property
    def settled(self) -> Layout:
        """The fixes and the accepted suggestions alone."""
        return self._learner.settled

    @property
    def suggestions(self) -> list[Suggestion]:
        """Ways to carry the latest undecided fixes over to other views, the most probable first."""
        return next((tally.suggestions for tally in self._learner.tallies if tally.suggestions), [])

    @property
    def conflicts(self) -> list[Conflict]:
        return self._learner.conflicts

    @property
    def rules(self) -> list[Rule]:
        """What has been learned, in a form that applies to other screens."""
        return self._learner.rules

    @property
    def fixes(self) -> dict[int, Fixed]:
        """The fixes that stand, by number."""
        return {example.number: example.fix for example in self._learner.evidence.examples}

    def preview(self, suggestion: Suggestion) -> Layout:
        """The layout as it would be if the suggestion were accepted."""
        return self._learner.solve([suggestion])

    def fix(
        self,
        view: str,
        *,
        size: Sequence[float],
        box: Sequence[float],
        axes: Iterable[Axis] = (Axis.X, Axis.Y),
        shown: Layout | None = None,
    ) -> None:
        """Demand that `view` has `box` on a screen of `size`.

        `axes` limits the demand to one direction. `shown` is the layout that the person was
        looking at, if it was not `self.layout`.
        """
        index = self.design.index[self.design.view(view).id]
        try:
            (width, height), (left, top, right, bottom) = map(snap, size), map(snap, box)
        except (ValueError, TypeError, OverflowError):
            raise InputError(
                f"the fix of {view!r} has size {size} and box {box}. "
                "Give (width, height) and (left, top, right, bottom) as finite numbers."
            ) from None
        size, box = (width, height), (left, top, right, bottom)
        check_size(size)
        check_box(view, box)
        base, boxes = self._learner.teacher.base, (shown or self.layout).boxes(*size)
        container, views = base.scene.parent[index], self.design.views
        related = {container}.union(*(base.constraint(size, index, axis).targets for axis in Axis))
        if not base.anchored(size):  # In a flow, it follows the nearest view above it.
            tops = {v: boxes[views[v].id] for v in base.scene.children[container] if v != index}
            above = (v for v, each in tops.items() if each[1] < each[3] <= box[1])
            related.add(max(above, key=lambda other: tops[other][3], default=container))
        for edge in range(4):
            level = (
                v for v in base.scene.children[container] if boxes[views[v].id][edge] == box[edge]
            )
            related.add(next((other for other in level if other != index), container))
        related.update(line_head(base, index, size, box))
        around = {
            views[other].id: boxes[views[other].id] for other in sorted(related) if other >= 0
        }
        self._take(Fixed(view, size, box, boxes[view], tuple(axes), around, SOLVER))

    def accept(self, suggestion: Suggestion | None = None) -> None:
        self._take(Accepted(self._chosen(suggestion)))

    def reject(self, suggestion: Suggestion | None = None, *, only: str | None = None) -> None:
        """Make the suggested views negative examples, or `only` one of them."""
        chosen = self._chosen(suggestion)
        views = chosen.views if only is None else (self.design.view(only).id,)
        self._take(Rejected(chosen.axis, chosen.fixes, views))

    def drop(self, fix: int) -> None:
        self._take(Repaired(self._standing(fix), "drop"))

    def keep_as_exception(self, fix: int) -> None:
        """The fix still holds, but no rule has to explain it."""
        self._take(Repaired(self._standing(fix), "except"))

    def pin(self, conflict: Conflict, hypothesis: Suggestion) -> None:
        """Settle a conflict on one hypothesis. The fixes that disagree become exceptions."""
        others = tuple(number for number in conflict.lesson if number not in hypothesis.fixes)
        self._take(Accepted(hypothesis, others))

    def question(
        self, view: str | None = None, axis: Axis | None = None
    ) -> questions.Question | None:
        """The least certain behaviour on the screen, or of one view, or one axis of it."""
        poll = self._learner.poll
        if view is None:
            return questions.least_certain(poll)
        index = self.design.index[self.design.view(view).id]
        axis = min(
            Axis if axis is None else [axis],
            key=lambda a: ((index, a) in poll.known, poll.beliefs[a][index].likely[0][1]),
        )
        return questions.about(poll, index, axis)

    def answer(self, question: questions.Question, answer: questions.Answer) -> None:
        axes = [question.axis]
        self.fix(question.view, size=question.size, box=answer.box, axes=axes, shown=self.settled)

    def undo(self) -> bool:
        """False if there was nothing to undo."""
        return bool(in_effect(self.steps)[0]) and self._take(Rewound("undo"))

    def redo(self) -> bool:
        return bool(in_effect(self.steps)[1]) and self._take(Rewound("redo"))

    def restart(self) -> None:
        """Set all fixes aside. This too can be undone."""
        self._take(Rewound("restart"))

    def close(self) -> None:
        if self._trace:
            if self._is_new and not self.steps:  # Having only looked leaves nothing behind.
                self._trace.path.unlink(missing_ok=True)
            self._trace.close()
        self._is_new = False

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def _chosen(self, suggestion: Suggestion | None) -> Suggestion:
        if suggestion is None and not self.suggestions:
            raise InputError("there is no suggestion to answer. Fix a view first.")
        return suggestion or self.suggestions[0]

    def _standing(self, fix: int) -> int:
        if fix not in self.fixes:
            raise InputError(f"there is no fix {fix}. The fixes that stand are {list(self.fixes)}.")
        return fix

    def _take(self, step: Step) -> bool:
        if self._trace:
            self._trace.append(STEP.dump_python(step, mode="json"))
        self.steps.append(step)
        self._relearn()
        return True

    def _relearn(self) -> None:
        evidence, design = Evidence.of(self.steps), self._original.design
        edits: dict[str, Box] = {}
        for example in evidence.examples:
            if example.fix.size == design.size:
                box = edits.get(example.fix.view, design.view(example.fix.view).box)
                edits[example.fix.view] = with_span(box, example.axis, example.span)
        key = frozenset(edits.items())
        if key not in self._teachers:
            base = redrawn(self._original, edits, self._examples) if edits else self._original
            self._teachers = {key: Teacher(base)}
        self._learner = Learner(self._teachers[key], evidence, self._learn)

    def _resume(self, path: Path) -> None:
        drawn = [self._original.design, *self._examples]
        header = Header(
            designs=[design.to_dict() for design in drawn],
            devices=[device.size for device in self._original.devices],
        )
        self._trace = trace.Trace(path, header.model_dump(mode="json"))
        try:
            stored, self.steps = read_trace(path)
            if not same_screens([each.to_dict() for each in stored.drawn()], header.designs):
                raise InputError(f"{path}: it is the trace of another design. Choose another path.")
        except InputError:
            self.close()
            raise
