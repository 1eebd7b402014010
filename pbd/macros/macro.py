"""A named macro: its demonstrations on disk, and the program that they teach."""

from __future__ import annotations

import difflib
import glob
import os
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from datetime import date
from functools import cache, partial
from pathlib import Path

from pydantic import ValidationError

from pbd import home, secrets, trace
from pbd.base import InputError, command, counted, first_fault
from pbd.controls.masking import hidden, holds_secret, masker, placeholders_in
from pbd.controls.values import Inputs, as_inputs, as_text
from pbd.macros import refusals, scrubbing
from pbd.macros.addresses import filled
from pbd.macros.history import History, unmasked
from pbd.macros.program import Program
from pbd.macros.progress import Progress
from pbd.macros.recording import Recording
from pbd.macros.records import (
    RECORD,
    Answered,
    Began,
    Bound,
    Ran,
    Record,
    Repair,
    Reshown,
    Rewound,
    Ruled,
    dumped,
)
from pbd.macros.repair import likely_slips
from pbd.macros.running import Ask, Run, RunCallbacks, RunError
from pbd.macros.statements import NEXT_PAGE
from pbd.surfaces import Address
from pbd.surfaces.base import Surface, SurfaceError

__all__ = ["Ask", "Macro", "Onlooker", "RunCallbacks", "RunError", "saved"]

JOURNAL_SUFFIX = ".journal"

Onlooker = RunCallbacks  # The name that the first release documents.

_NO_CALLBACKS = RunCallbacks()


class Macro:
    def __init__(self, name: str, *, path: str | os.PathLike[str] | None = None) -> None:
        """The macro of this name, which is empty until something is recorded."""
        self.name = name
        self.path = Path(path) if path else home.path_for("macros", name, trace.SUFFIX)
        self.history = History()
        self._program: Program | None = None
        self._trace: trace.Trace | None = None
        self._records: list[Record] = []
        self._revision: str | None = None
        self._secret = cache(partial(secrets.find, name))
        if self.path.exists():
            self._catch_up(trace.read(self.path))

    @classmethod
    def existing(cls, name: str) -> Macro:
        """A saved macro, by its name or by its file."""
        path = saved().get(name, Path(name))
        if not path.is_file():
            raise home.unknown(name, list(saved()), "macro")
        return cls(path.stem, path=path)

    @property
    def journal_path(self) -> Path:
        """Where the rows that it was run on are noted."""
        return self.path.with_suffix(JOURNAL_SUFFIX)

    @property
    def program(self) -> Program:
        if self._program is None:
            self._program = Program(self.history)
        return self._program

    @contextmanager
    def record(
        self, surface: Surface, inputs: Mapping[str, object] | None = None, *, resume: bool = False
    ) -> Iterator[Recording]:
        """Learn from what is done on the surface meanwhile.

        If the block raises, the demonstration stays unfinished and teaches nothing. `resume` then
        does its harmless actions again, such as filling in fields, for the person to carry on.
        """
        given = as_inputs(inputs)
        with self.locked():
            earlier = unmasked(self.history.unfinished, given) if resume else []
            recording = Recording(surface, given, self.program, self.write)
            address = dict(surface.address)
            if "url" in address:
                address["url"] = recording.concealed(address["url"])
            self.write(Began(date.today().isoformat(), address))
            surface.expect(self.history.controls())
            with surface.listening(recording.heard):
                for action in (event.action for event in earlier):
                    if surface.repeatable(action) and not holds_secret(action.value):
                        with suppress(SurfaceError):
                            surface.perform(action)
                yield recording
            recording.finish()
            latest = self.history.demonstrations[-1]
            self.history.recalled[latest.number] = latest.inputs
            self._rewrite(scrubbing.lean(self._records, self.program, [latest.number]))

    def run(
        self,
        surface: Surface,
        inputs: Mapping[str, object] | None = None,
        *,
        ask: Ask | None = None,
        callbacks: RunCallbacks = _NO_CALLBACKS,
        rehearsing: bool = False,
        onlooker: RunCallbacks | None = None,
    ) -> dict[str, str]:
        """Do the macro, and return the values that it read.

        Raises RunError at a step that the vote does not settle, unless `ask` decides it.
        `onlooker` is the first release's name for `callbacks`.
        """
        callbacks = onlooker or callbacks
        with nullcontext() if rehearsing else self.locked():
            self.need_demonstration()
            given = self.with_secrets(as_inputs(inputs))
            progress = Progress(self.program, given, may_scroll=True)
            if reason := refusals.unfit_inputs(self.program, given):
                raise RunError(progress.redacted(reason), None, acted=False)
            for step in self.program.steps if ask is None and not rehearsing else ():
                if reason := refusals.needs_a_person(self.program, step, given):
                    message = f"step {step.number} ({step.sentence()}): {reason}."
                    raise RunError(progress.redacted(message), None, acted=False)
            surface.expect(self.history.controls())
            remember = partial(self._remember, progress, rehearsing)
            return Run(
                surface, progress, ask, callbacks, remember, self._learn, rehearsing
            ).finish()

    def need_demonstration(self) -> None:
        if not self.history.finished:
            raise InputError(f"{self.name}: nothing has been demonstrated. Use `pbd record`.")

    def check_names(self, inputs: Mapping[str, object]) -> None:
        """A misspelt name must not leave a step to its default unnoticed."""
        answers = (name for step in self.program.steps for name in (step.name, step.switch))
        known = [
            *self.history.input_names,
            *answers,
            *[f"do {NEXT_PAGE}"] * bool(self.program.loops),
        ]
        if unknown := next((name for name in as_inputs(inputs) if name not in known), None):
            near = difflib.get_close_matches(unknown, known, n=1, cutoff=0.4)
            hint = f"Did you mean “{near[0]}”?" if near else f"See `pbd show {self.name}`."
            raise InputError(f"{self.name}: it has no input or step called “{unknown}”. {hint}")

    def with_secrets(self, inputs: Inputs) -> Inputs:
        """Secrets that were not given are taken from the environment or the keyring, if there."""
        found = {name: self._secret(name) for name in self.history.secrets if name not in inputs}
        return {name: value for name, value in found.items() if value is not None} | inputs

    def redacted(self, text: str, inputs: Mapping[str, object]) -> str:
        known = self.with_secrets(as_inputs(inputs))
        return hidden(masker({n: as_text(known.get(n)) for n in self.history.secrets})(text))

    def address(self, inputs: Mapping[str, object] = {}, place: Address | None = None) -> Address:
        """Where it starts, or another place, with the secrets that belong in that."""
        place = place or self.history.address
        if not (names := placeholders_in(url := as_text(place.get("url")))):
            return place
        known = {name: self._secret(name) for name in names} | dict(inputs)
        if missing := next((name for name in names if not known[name]), None):
            raise InputError(
                f"{self.name}: its address needs the secret “{missing}”. Set "
                f"{secrets.variable(missing)}, or use `pbd secrets set {command(self.name)}`."
            )
        return {**place, "url": filled(url, {name: as_text(known[name]) for name in names})}

    def _learn(self, lesson: Reshown | Answered | Ruled) -> Program:
        """An answer comes with all of its row, of which only what matters is written down."""
        if isinstance(lesson, Reshown):
            self.write(lesson)
        else:
            self._add(lesson)
            self._rewrite(scrubbing.lean(self._records, self.program, ()))
        return self.program

    def _remember(self, progress: Progress, rehearsing: bool) -> None:
        """Counters are saved before each press, so that a crash can't hand a number out twice."""
        values = tuple(
            (step.ref, value)
            for step, value in progress.values.items()
            if step.value.counts_on
            and value != progress.program.last_value(step)
            and progress.redacted(as_text(value)) == as_text(value)
        )
        if values and not rehearsing:
            self.write(Ran(values))

    def remove_if_empty(self) -> None:
        """So that a mistyped name, or a browser that would not start, leaves no macro behind."""
        with suppress(InputError), self.locked():
            if not self.history.unfinished and not self.history.ended:
                self.path.unlink()

    def summary(self) -> list[str]:
        """The macro as numbered plain sentences."""
        count, needs = len(self.history.finished), self.program.needs
        heading = f"{self.name}, learned from {counted(count, 'demonstration')}."
        if needs:
            heading += f" Inputs: {', '.join(needs)}."
        if unused := self.program.unused.names:
            heading += f" Not used: {', '.join(unused)}."
        sentences = [*self.program.sentences(), *self.program.expectations()]
        return [heading, *map(hidden, sentences), *self.warnings()]

    def warnings(self) -> list[str]:
        """The slips that seem to keep a step from being learned, and how to mend them."""
        repair = f"`pbd repair {command(self.name)}`"
        missed = self.program.missed
        return [
            *(
                f"Step {s.number} was not recorded, as {s.seen[-1].value}. Runs stop for it."
                for s in missed
            ),
            *(f"{slip.words}. {repair} mends that." for slip in likely_slips(self.program)),
        ]

    def repair(self, repair: Repair, *, keep: bool = True) -> None:
        """Without `keep`, the repair is only tried out, on this object."""
        if keep:
            self.write(repair)
        else:
            self.history.add(repair)
            self._program = None

    def bind(self, rows: Sequence[Bound]) -> None:
        """Take these rows as the inputs of demonstrations, and keep of them only what is used."""
        with self.locked():
            for bound in rows:
                self._add(bound)
                self.history.recalled[bound.demonstration] = as_inputs(bound.inputs)
            self._rewrite(scrubbing.lean(self._records, self.program, ()))

    def recall(self, demonstration: int, inputs: Inputs) -> None:
        """Learn with the texts of inputs that are stored sealed. Nothing is written."""
        self.history.recalled[demonstration] = self.history.recalled.get(demonstration, {}) | inputs
        self._program = None

    def scrub(self) -> None:
        """Take all that learning does not need out of a trace that an earlier release wrote."""
        with self.locked():
            self.hide_secrets()
            numbers = [each.number for each in self.history.ended]
            self._rewrite(scrubbing.lean(self._records, self.program, numbers))
            for torn in self.path.parent.glob(f"{glob.escape(self.path.stem)}.torn-at-*"):
                torn.unlink()

    def hide_secrets(self) -> None:
        """Of such a trace, and only on this object."""
        self._load(scrubbing.without_secrets(self._records, self.history))

    def _rewrite(self, records: list[Record]) -> None:
        with self.locked() as log:
            self._revision = uuid.uuid4().hex
            log.rewrite({"kind": "macro", "revision": self._revision}, list(map(dumped, records)))
            self._load(records)

    def _load(self, records: list[Record]) -> None:
        self.history.clear()
        self._records = []
        for record in records:
            self._add(record)

    def undo(self) -> bool:
        """Take back the last repair. False if there is none."""
        if is_possible := bool(self.history.repairs):
            self.write(Rewound("undo"))
        return is_possible

    def redo(self) -> bool:
        if is_possible := bool(self.history.undone):
            self.write(Rewound("redo"))
        return is_possible

    @contextmanager
    def locked(self) -> Iterator[trace.Trace]:
        """Keep other processes from recording, repairing or running this macro meanwhile."""
        if self._trace:
            yield self._trace
            return
        if self._records and not self.path.exists():
            raise InputError(f"{self.name}: it has just been renamed or deleted. See `pbd list`.")
        log = self._trace = trace.Trace(self.path, {"kind": "macro"})
        try:
            self._catch_up(trace.Contents(log.header, log.steps, 0))
            yield log
        finally:
            self._trace = None
            log.close()

    def write(self, record: Record) -> None:
        with self.locked() as log:
            log.append(dumped(record))
            self._add(record)

    def _add(self, record: Record) -> None:
        self.history.add(record)
        self._records.append(record)
        if record.step not in ("begin", "act", "run", "use"):
            self._program = None

    def _catch_up(self, contents: trace.Contents) -> None:
        if contents.header.get("kind") != "macro":
            raise InputError(f"{self.path}: it is not a macro. `pbd list` shows the saved ones.")
        if contents.header.get("revision") != self._revision:  # Another process has rewritten it.
            self._revision, self._program = contents.header.get("revision"), None
            self._load([])
        try:
            for step in contents.steps[len(self._records) :]:
                self._add(RECORD.validate_python(step))
        except ValidationError as error:
            raise trace.damaged(self.path, first_fault(error)) from None
        except LookupError:
            raise trace.damaged(self.path, "a step is missing") from None


def saved() -> dict[str, Path]:
    return home.saved("macros", trace.SUFFIX)
