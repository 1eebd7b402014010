"""One demonstration in progress."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pbd.base import InputError, unique
from pbd.controls.masking import (
    everywhere,
    masker,
    placeholder,
    readable,
    sounds_secret,
    takes_secret,
)
from pbd.controls.meanings import letters
from pbd.controls.values import Inputs, as_text
from pbd.macros.addresses import concealed, is_url
from pbd.macros.demonstrations import Event
from pbd.macros.folders import neighbours
from pbd.macros.foresight import foreseen
from pbd.macros.history import texts_of
from pbd.macros.program import Program
from pbd.macros.progress import Progress
from pbd.macros.proposals import Proposal
from pbd.macros.records import MAX_CONTROLS, Acted, Change, Ended, Record
from pbd.surfaces.base import SET, UPLOAD, Action, Reply, State, Surface

MAX_EVENTS = 10_000


class Unreviewed(NamedTuple):
    """Text that went into a field of unknown kind."""

    place: int
    text: str
    where: str
    name: str
    """What it would be called as a secret."""
    is_input: bool


class Recording:
    """Writes each action down as it happens, and suggests the next from earlier demonstrations.

    From the first action that is unvetted, they stay in memory until they have been reviewed.
    """

    def __init__(
        self,
        surface: Surface,
        inputs: Inputs,
        program: Program,
        write: Callable[[Record], object],
    ) -> None:
        self.surface, self.inputs, self._write = surface, dict(inputs), write
        self.progress: Progress | None = None
        self.events: list[Event] = []
        self.discarded = False
        self._secrets = {n for n in inputs if n in program.history.secrets or sounds_secret(n)}
        self._mask = self._masker()
        self._last, self._foreseen_at = State(()), 0
        self._held: dict[int, Event] = {}
        self.follow(program)

    def heard(self, state: State, action: Action) -> None:
        if len(self.events) >= MAX_EVENTS or len(state.controls) > MAX_CONTROLS:
            raise InputError(
                f"a demonstration may have {MAX_EVENTS:,} actions on {MAX_CONTROLS:,} controls. "
                "Show a shorter one."
            )
        control = state.by_key[action.key]
        if (control.type == "file" and action.verb == SET) or action.verb == UPLOAD:
            action = action._replace(value=self._as_given(as_text(action.value)))
        stored = action
        if takes_secret(control) and action.verb == SET and (typed := as_text(action.value)):
            stored = action._replace(value=placeholder(self._name_secret(typed, control.title)))
        elif action.verb != SET and is_url(action.value):
            stored = action._replace(value=self.concealed(as_text(action.value)))
        folder = neighbours(as_text(action.value)) if control.type == "file" else None
        if self._held or control.unvetted:
            self._held[len(self.events)] = Event(state, stored, folder)
        else:
            self._store(Event(state, stored, folder))
        self.events.append(Event(state, stored))
        if self.progress:
            self.progress.observe(state, action)

    def concealed(self, url: str) -> str:
        return concealed(url, self._name_secret, self.inputs)

    def _store(self, event: Event) -> None:
        change = Change.between(self._last, event.state).with_texts(self._mask)
        masked = event.action._replace(value=everywhere(self._mask, event.action.value))
        self._write(Acted(change, masked, everywhere(self._mask, event.folder)))
        self._last = event.state

    @property
    def unreviewed(self) -> list[Unreviewed]:
        names = {as_text(value): name for name, value in self.inputs.items()}
        found = []
        for place, event in self._held.items():
            text, where = as_text(event.action.value), event.control.title
            if not text or not event.control.unvetted or event.control.landmark:
                continue
            if text not in names:
                names[text] = unique([*self.inputs, *names.values(), "Secret"])[-1]
            if (name := names[text]) not in self._secrets:
                found.append(Unreviewed(place, text, where, name, name in self.inputs))
        return found

    def review(self, secrets: Mapping[int, str]) -> None:
        """Name the unreviewed texts that are secret, by their places. The others are saved."""
        for place, name in secrets.items():
            text = as_text(self._held[place].action.value)
            taken = self.inputs.get(name, text) != text
            self._name_secret(text, unique([*self.inputs, name])[-1] if taken else name)
        for event in self._held.values():
            vetted = replace(event.control, unvetted=False)
            if event.control.unvetted and self._secrets:
                vetted = replace(vetted, picture="")
            state = State(vetted if each is event.control else each for each in event.state)
            self._store(event._replace(state=state))
        self._held.clear()

    def _as_given(self, path: str) -> str:
        """A surface may know a chosen file by another path than its input does, or by name only."""
        texts = texts_of(self.inputs).values()
        same = {text for text in texts if text and Path(text).name == Path(path).name}
        files = [text for text in same if Path(text).expanduser().is_file()]
        return files[0] if len(files) == 1 else path

    def _name_secret(self, typed: str, title: str) -> str:
        names = [name for name, value in self.inputs.items() if value == typed]
        if (
            not names and typed.strip() and not re.search(r"[^\d -]", typed)
        ):  # As a card's mask has it.
            names = [n for n, v in self.inputs.items() if letters(as_text(v)) == letters(typed)]
        if not names:  # It becomes an input of its own, which runs will ask for.
            is_free = title not in self.inputs or title in self._secrets
            names = [title if is_free else f"{title} (secret)"]
            self.inputs[names[0]] = typed
            self._mask = self._masker()
        known = [name for name in names if name in self._secrets]
        # As with admin and admin, a password may be the same as what was typed in the open.
        is_open = any(e.action.value == typed and not e.control.unvetted for e in self.events)
        self._secrets.update(known if known and is_open else names)
        return (known or names)[0]

    def _masker(self) -> Callable[[str], str]:
        """Of two inputs with one value, the later names it, and that is the harmless one."""
        names = sorted(self.inputs, key=lambda name: name not in self._secrets)
        return masker(texts_of({name: self.inputs[name] for name in names}))

    def redacted(self, text: str) -> str:
        return readable(masker({name: as_text(self.inputs[name]) for name in self._secrets})(text))

    def follow(self, program: Program) -> None:
        """Suggest from this program from now on, as after a repair."""
        self.progress, self._is_first = None, not program.history.finished
        if not self._is_first:
            self._follow(program)

    def _follow(self, program: Program) -> None:
        self.progress = Progress(program, self.inputs)
        for event in self.events:
            self.progress.observe(event.state, event.action)

    def suggestion(self) -> Proposal | None:
        """The next step. The first demonstration has one only once a loop shows in it."""
        state = self.surface.state()
        proposal = self.progress.propose(state) if self.progress else None
        if not proposal and self._is_first and len(self.events) != self._foreseen_at:
            self._foreseen_at = len(self.events)
            if program := foreseen(self.events, state, self.inputs, self._secrets):
                self._follow(program)
                return self.suggestion()
        return proposal

    def accept_confident(self) -> int:
        """Do the suggested steps for as long as they are confident. Returns how many."""
        done = 0
        while (proposal := self.suggestion()) and proposal.is_confident:
            self.accept(proposal)
            done += 1
        return done

    def accept(self, proposal: Proposal, choice: int = 0) -> None:
        self.surface.perform(proposal.choices[choice].action)
        if self.progress:
            self.progress.agenda.go_past(proposal.entry)
            self.progress.tracker.taken.add(proposal.step.ref)

    def skip(self, proposal: Proposal) -> None:
        if self.progress:
            self.progress.skip(proposal)

    def discard(self) -> None:
        """Do not learn from this demonstration."""
        self.discarded = True

    def finish(self) -> None:
        """What has not been reviewed counts as secret."""
        final = self._last if self.discarded else self.surface.state()
        if not self.discarded:
            self.review({each.place: each.name for each in self.unreviewed})
        harmless = {name: value for name, value in self.inputs.items() if name not in self._secrets}
        change = Change.between(self._last, final).with_texts(self._mask)
        # One that was given up may not have got as far as showing which inputs are secret.
        is_void = self.discarded or not self.events
        end = Ended(change, {} if is_void else harmless, tuple(sorted(self._secrets)), is_void)
        if not is_void and (replies := self.surface.replies) is not None:
            stored = tuple(
                replace(reply, fields=frozenset()) for reply in replies if reply.action >= 0
            )
            end = replace(end, replies=stored, carried=self._carried(harmless, replies))
        self._write(end)

    def _carried(self, inputs: Inputs, replies: Sequence[Reply]) -> tuple[str, ...]:
        sent = {field for reply in replies for field in reply.fields}
        names = [
            n
            for n, v in inputs.items()
            if v in sent and as_text(v).lower() not in ("true", "false", "on")
        ]
        if not names:
            return ()
        controls = {id(c): c for event in self.events for c in event.state}.values()
        shown = {text for c in controls for text in (as_text(c.value), *c.codes)}
        return tuple(name for name in names if inputs[name] not in shown)
