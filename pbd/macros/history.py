"""What a macro's records add up to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from pbd.controls.masking import everywhere, placeholder, unmasker
from pbd.controls.values import Inputs, gathered
from pbd.macros.demonstrations import Demonstration, Event, Ref
from pbd.macros.records import (
    Acted,
    Began,
    Bound,
    Corrected,
    Ended,
    Forgot,
    Grouped,
    Ignored,
    Ran,
    Record,
    Repair,
    Reshown,
    Rewound,
    Ruled,
    Used,
)
from pbd.macros.sealing import is_sealed
from pbd.surfaces.base import READ, SET, Control, State, Value
from versionspace import MISSING

Kind = TypeVar("Kind")


def texts_of(inputs: Mapping[str, str | tuple[str, ...]]) -> dict[str, str]:
    """Each text among the inputs, under a name of its own."""
    texts: dict[str, str] = {}
    for name, value in inputs.items():
        if isinstance(value, str):
            texts[name] = value
        else:
            texts |= {f"{name} #{number}": item for number, item in enumerate(value, start=1)}
    return texts


@dataclass
class History:
    demonstrations: list[Demonstration] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    undone: list[Repair] = field(default_factory=list)
    run_values: list[tuple[int, Ref, Value]] = field(default_factory=list)
    """Each with the number of the demonstration that it followed."""
    uses: list[Used] = field(default_factory=list)
    secrets: dict[str, None] = field(default_factory=dict)
    address: dict[str, Any] = field(default_factory=dict)
    """Of the surface of the latest demonstration."""
    unfinished: list[Acted] = field(default_factory=list)
    """The actions of a demonstration that was cut short, still masked."""
    recalled: dict[int, Inputs] = field(default_factory=dict)
    """The inputs of demonstrations, as far as this process knows more than their seals."""

    @property
    def ended(self) -> list[Demonstration]:
        """With the forgotten ones, which teach nothing, but did have their effect."""
        bound = defaultdict[int, Inputs](dict, self.recalled)
        for repair in (each for each in self.repairs if isinstance(each, Bound)):
            bound[repair.demonstration] = _merged(
                bound[repair.demonstration], gathered(repair.inputs)
            )
        return [
            replace(each, inputs=_merged(each.inputs, bound.get(each.number, {})))
            for each in self.demonstrations
            if each.final is not None
        ]

    @property
    def finished(self) -> list[Demonstration]:
        forgotten = {repair.demonstration for repair in self.repairs if isinstance(repair, Forgot)}
        return [each for each in self.ended if each.number not in forgotten]

    @property
    def stopped_after_a_press(self) -> bool:
        """Whether the demonstration that was cut short may have had its effect."""
        return any(record.action.verb not in (SET, READ) for record in self.unfinished)

    @property
    def rulings(self) -> list[Ruled]:
        return [repair for repair in self.repairs if isinstance(repair, Ruled)]

    def repairs_of(self, kind: type[Kind]) -> list[Kind]:
        return [repair for repair in self.repairs if isinstance(repair, kind)]

    @property
    def key(self) -> str:
        return next((each.key for each in reversed(self.repairs_of(Grouped))), "")

    @property
    def ignored(self) -> set[str]:
        return {repair.name for repair in self.repairs if isinstance(repair, Ignored)}

    @property
    def reshown(self) -> list[Reshown]:
        return [repair for repair in self.repairs if isinstance(repair, Reshown)]

    @property
    def corrections(self) -> dict[Ref, Value]:
        corrected = (repair for repair in self.repairs if isinstance(repair, Corrected))
        return {each.about: MISSING if each.remove else each.value for each in corrected}

    @property
    def input_names(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.finished for name in each.inputs))

    def controls(self) -> Iterator[Control]:
        """Those that were acted on, and those that each demonstration ended with."""
        for each in self.finished:
            yield from (event.control for event in each.events)
            yield from each.final or ()
        for shown in self.reshown:
            yield from shown.change.controls

    def clear(self) -> None:
        """Before rewritten records are added. A run that is under way still holds this object."""
        vars(self).update(vars(History(recalled=self.recalled)))

    def add(self, record: Record) -> None:
        match record:
            case Began(today, address):
                self.demonstrations.append(Demonstration(len(self.demonstrations) + 1, today))
                self.address, self.unfinished = address, []
            case Acted():
                self.unfinished.append(record)
            case Ended():
                self._finish(self.demonstrations[-1], record)
            case Ran(values):
                self.run_values += [(len(self.demonstrations), ref, value) for ref, value in values]
            case Used():
                self.uses.append(record)
            case _ if isinstance(record, Repair):
                self.repairs.append(record)
                self.undone.clear()
            case Rewound("undo") if self.repairs:
                self.undone.append(self.repairs.pop())
            case Rewound("redo") if self.undone:
                self.repairs.append(self.undone.pop())

    def _finish(self, demonstration: Demonstration, end: Ended) -> None:
        self.secrets |= dict.fromkeys(end.secrets)
        actions, self.unfinished = self.unfinished, []
        if end.discarded:
            return
        # To the learner, a secret is an input whose value is its own placeholder.
        demonstration.inputs = end.inputs | {name: placeholder(name) for name in end.secrets}
        demonstration.replies, demonstration.carried = end.replies, end.carried
        demonstration.events = unmasked(actions, end.inputs)
        last = demonstration.events[-1].state if demonstration.events else State(())
        demonstration.final = end.change.with_texts(unmasker(texts_of(end.inputs))).applied_to(last)


def _merged(given: Inputs, bound: Inputs) -> Inputs:
    """A row that was found later adds inputs, and gives the texts of sealed ones."""
    return given | {n: v for n, v in bound.items() if n not in given or is_sealed(given[n])}


def unmasked(actions: Iterable[Acted], inputs: Inputs) -> list[Event]:
    unmask, state, events = unmasker(texts_of(inputs)), State(()), []
    for record in actions:
        state = record.change.with_texts(unmask).applied_to(state)
        action = record.action._replace(value=everywhere(unmask, record.action.value))
        if action.key not in state.by_key:
            raise KeyError(action.key)
        events.append(Event(state, action, everywhere(unmask, record.folder)))
    return events
