"""A person at work on one screen."""

from __future__ import annotations

import threading
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from types import TracebackType
from typing import Self

from layout import Axis, Box, Design, InputError, Layout, Size
from layout.base.geometry import with_span
from layout.changes import AnySetting, Resize, Show
from layout.design.matching import matched
from layout.synthesis.synthesize import redrawn
from layout.tree.parts import PAGE
from pbd import trace
from pbd.layouts import carrying, corrections, gesturing, questions, recognising
from pbd.layouts.gesturing import checked_box, checked_size
from pbd.layouts.learner import Learner
from pbd.layouts.lessons import Teacher
from pbd.layouts.rules import Rule, wishes
from pbd.layouts.steps import (
    STEP,
    Accepted,
    Changed,
    Conflict,
    Corrected,
    Evidence,
    Fixed,
    Grouped,
    Lost,
    Placed,
    Rejected,
    Repaired,
    Rewound,
    Step,
    Suggestion,
    fixes_made,
    in_effect,
    standing,
)
from pbd.layouts.store import Header, read_trace, same_screens
from pbd.layouts.team_file import TeamFile


class LayoutSession:
    """Fix views on other devices, and the rules behind the fixes are learned.

    `devices` and `examples` are as for `layout.synthesize`. With `trace_path`, every step is
    saved as it is taken, and an existing trace is resumed. With `learn` off, only the fixed views
    and those anchored to them change. `rules` are from other screens, and hold until a fix says
    otherwise. `source` is the design's file, by which a later version of it finds the trace.
    """

    def __init__(
        self,
        design: Design,
        devices: Iterable[Size | str] | None = None,
        *,
        examples: Iterable[Design] = (),
        trace_path: str | PathLike[str] | None = None,
        learn: bool = True,
        rules: Iterable[Rule] = (),
        source: Path | None = None,
    ) -> None:
        self._examples, self._learn, self._given = list(examples), learn, list(rules)
        self._original = self._synthesized(design, devices)
        self._teachers: dict[Hashable, Teacher] = {}
        self._trace: trace.Trace | None = None
        self._is_new = trace_path is not None and not Path(trace_path).exists()
        self.lock = threading.Lock()
        """For a terminal and a live page that work on it at once."""
        self.steps: list[Step] = []
        self._drawn, self._notes = design, design.notes
        self._team: TeamFile | None = None
        if trace_path is not None:
            self._resume(Path(trace_path), source)
        self._relearn()

    def _synthesized(self, design: Design, devices: Iterable[Size | str] | None) -> Layout:
        return recognising.synthesized(design, devices, self._examples)

    @classmethod
    def open(cls, path: str | PathLike[str], frame: str | None = None) -> LayoutSession:
        """The saved session of a file or Figma link. Fixes are carried over if it has changed."""
        from pbd import figma
        from pbd.layouts.opening import Settings, open_session

        return open_session(figma.located(path), Settings(frame=frame))

    def carry_over(self, path: Path) -> None:
        """Begin with the steps of a trace of an earlier version of the design."""
        header, steps = read_trace(path)
        design, *examples = header.drawn()
        old = recognising.synthesized(design, header.devices, examples)
        versions = carrying.Version.of(old), carrying.Version.of(self._original)
        ids = matched(old.design, self._original.design)
        self._begin_with(carrying.carried(standing(steps), *versions, ids))

    def follow(self, path: Path) -> None:
        """Keep in step with a team's file of fixes, from when it exists. It outranks the trace."""
        self._team = team = TeamFile(path, self._drawn)
        own = carrying.renumbered(standing(self.steps), self._original).steps
        if not team.has_screen:
            self._relearn()
        elif not self.steps:
            self._begin_with(team.steps_for(self._original))
        elif own == team.steps_for(self._original).steps:
            self._relearn()
        else:
            theirs = team.steps_for(self._original, fixes_made(self.steps))
            note = f"{path} differs from your last session, whose steps undo brings back."
            self._begin_with(carrying.Carried([Rewound("restart"), *theirs.steps], (note,)))

    def share(self, rules: Iterable[Rule] = ()) -> Path:
        """Write the team's file, with these rules added. Every later step is written to it too."""
        if not self._team:
            raise InputError("this session has no design file to put the fixes beside. Open one.")
        wishes(rules := list(rules), self._original)  # A partial rule is refused.
        self._team.write(self.steps, self._original, rules)
        self._relearn()
        return self._team.path

    def _begin_with(self, carried: carrying.Carried) -> None:
        self.steps, self._notes = self.steps + carried.steps, self._notes + carried.notes
        if self._trace:
            records = [STEP.dump_python(step, mode="json") for step in self.steps]
            self._trace.rewrite(self._trace.header, records)
        self._relearn()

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
    def notes(self) -> tuple[str, ...]:
        """What the reader assumed, and what became of the fixes of an earlier version."""
        lost = (f"Its view is gone, so place this fix again: {each.words}." for each in self.lost)
        return (*self._notes, *lost)

    @property
    def lost(self) -> list[Lost]:
        """The fixes of an earlier version of the design whose views are gone."""
        return self._learner.evidence.lost

    @property
    def trace_path(self) -> Path | None:
        return self._trace.path if self._trace else None

    @property
    def design(self) -> Design:
        """The design, as edited by any fixes at its own size."""
        return self._teacher.base.design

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
        return self._learner.suggestions

    @property
    def conflicts(self) -> list[Conflict]:
        return self._learner.conflicts

    @property
    def rules(self) -> list[Rule]:
        """What has been learned, in a form that applies to other screens."""
        return self._learner.rules

    @property
    def fixes(self) -> dict[int, Fixed | Changed]:
        """The fixes that stand, by number."""
        return self._learner.evidence.fixes

    def preview(self, suggestion: Suggestion) -> Layout:
        """The layout as it would be if the suggestion were accepted."""
        return self._learner.preview(suggestion)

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
        size, box, shown = checked_size(size), checked_box(view, box), shown or self.layout
        self._take(gesturing.fixed(self._teacher.base, shown, view, size, box, tuple(axes)))

    def drag(
        self, view: str, *, size: Sequence[float], box: Sequence[float], shown: Layout | None = None
    ) -> None:
        """Like `fix`, for a hand that is not exact. Where settings explain it, they alone hold."""
        size, box, shown = checked_size(size), checked_box(view, box), shown or self.layout
        if step := gesturing.dragged(self._teacher.base, shown, view, size, box):
            self._take(step)

    def place(self, lost: Lost, view: str | None) -> None:
        """Make a lost fix on another view, or with None, give it up."""
        fix = gesturing.repeated(self._teacher.page, self.layout, lost.fix, view) if view else None
        self._take(Placed(lost.words, fix))

    def parts(self, view: str) -> list[str]:
        """The names of the view and of all the parts around it, from the inside out."""
        return self._teacher.page.around(view)

    def set(self, part: str, setting: AnySetting, *, size: Sequence[float]) -> None:
        """Give a part a property, on screens like one of `size`.

        `part` is a view's id, or a name from `parts`. An arrangement goes to the nearest row.
        """
        page = self._teacher.page
        self._take(gesturing.changed(page, self.layout, part, setting, checked_size(size)))

    def hide(self, view: str, *, size: Sequence[float]) -> None:
        self.set(view, Show(False), size=size)

    def show(self, view: str, *, size: Sequence[float]) -> None:
        """Undo whatever hides the view at this size, be it a menu or a hidden part around it."""
        self._take(gesturing.revealed(self._teacher.page, self.layout, view, checked_size(size)))

    def limit_width(self, width: float, *, size: Sequence[float]) -> None:
        """Give the whole page's content a maximum width, in dp."""
        self.set(PAGE, Resize("maximum width", width), size=size)

    def move_breakpoint(self, old: int, new: int) -> None:
        """Both are widths in the design's px. `layout.bands` has those that there are."""
        self._take(gesturing.moved(self.settled, old, new))

    def correct(self, view: str, *, text: str | None = None, kind: str | None = None) -> None:
        """Put right a view's words, or what kind of view it is."""
        self._edit(Corrected(view, text, kind))

    def group(self, views: Iterable[str]) -> str:
        """Put siblings in a container of their own. Returns its id."""
        step = Grouped(corrections.unused_id(self.design), tuple(dict.fromkeys(views)))
        if len(step.members) < 2:
            raise InputError("a group needs two views or more. Select them first.")
        self._edit(step)
        return step.view

    def ungroup(self, view: str) -> None:
        """Take away a container that draws nothing, so that its contents are grouped afresh."""
        self._edit(Grouped(view))

    def _edit(self, step: Corrected | Grouped) -> None:
        corrections.edited(self._teacher.base.drawn, step)  # If it fails, nothing is stored.
        self._take(step)

    def accept(self, suggestion: Suggestion | None = None) -> None:
        self._take(Accepted(self._chosen(suggestion)))

    def reject(self, suggestion: Suggestion | None = None, *, only: str | None = None) -> None:
        """Make the suggested views negative examples, or `only` one of them."""
        chosen = self._chosen(suggestion)
        views, parts = chosen.views, chosen.parts
        if only is not None:
            views = (self.design.view(only).id,)
            parts = tuple(part for part in parts if part in self.parts(only))
        self._take(Rejected(chosen.axis, chosen.fixes, views, parts, chosen.aspect))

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
        if view is None and not self._original.anchored(self.design.size):
            return None  # The prior that it asks knows phone screens alone.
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
        if self._team and self._team.path.exists():
            self._team.write(self.steps, self._original)
        return True

    def _relearn(self) -> None:
        evidence = Evidence.of(self.steps)
        design = self._drawn
        for edit in evidence.edits:
            with suppress(InputError):  # One that was carried over may no longer be possible.
                design = corrections.edited(design, edit)
        evidence.keep_only(design.index.keys() | self._original.borrowed)
        edits: dict[str, Box] = {}
        for example in evidence.examples:
            if example.fix.size == design.size:
                box = edits.get(example.fix.view, design.view(example.fix.view).box)
                edits[example.fix.view] = with_span(box, example.axis, example.span)
        key = frozenset(edits.items()), tuple(evidence.edits)
        if key not in self._teachers:
            base = self._original
            if evidence.edits:
                sizes = [device.size for device in base.devices]
                base = self._synthesized(design, sizes)
            self._teachers = {key: Teacher(redrawn(base, edits, self._examples) if edits else base)}
        self._teacher, rules = self._teachers[key], self._team.rules if self._team else []
        self._learner = Learner(self._teacher, evidence, self._learn, [*rules, *self._given])

    def _resume(self, path: Path, source: Path | None) -> None:
        drawn = [self._drawn, *self._examples]
        header = Header(
            designs=[design.to_dict() for design in drawn],
            devices=[device.size for device in self._original.devices],
            source=str(source.resolve()) if source else None,
        )
        self._trace = trace.Trace(path, header.model_dump(mode="json"))
        try:
            stored, self.steps = read_trace(path)
            if not same_screens([each.to_dict() for each in stored.drawn()], header.designs):
                raise InputError(f"{path}: it is the trace of another design. Choose another path.")
        except InputError:
            self.close()
            raise
