"""Rewriting a macro's records so that they hold no secret, and only what learning needs."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from pbd.controls.masking import (
    everywhere,
    holds_secret,
    masker,
    sounds_secret,
    takes_secret,
    unmasker,
)
from pbd.controls.values import Inputs, as_text, gathered
from pbd.macros.addresses import concealed
from pbd.macros.demonstrations import Demonstration
from pbd.macros.history import History, texts_of
from pbd.macros.program import Program
from pbd.macros.records import (
    Acted,
    Answered,
    Began,
    Bound,
    Change,
    Corrected,
    Ended,
    Record,
    Reshown,
)
from pbd.macros.relevance import Relevance, unrelated_to
from pbd.macros.sealing import new_salt, seal
from pbd.surfaces.base import SET

Rewrite = Callable[[str], str]


def without_secrets(records: Sequence[Record], history: History) -> list[Record]:
    """Earlier releases took fewer fields, inputs and parts of addresses for secrets."""
    parts = list(_by_demonstration(records, history))
    found = [_secrets_in(shown, own[0]) if shown else {} for shown, own in parts]
    names = {name for secrets in found for name in secrets}
    rewritten: list[Record] = []
    for (shown, own), secrets in zip(parts, found, strict=True):
        mask = _after_unmasking(masker(secrets), shown.inputs if shown else {})
        for record in own:
            match record:
                case Began():
                    record = replace(record, address=everywhere(mask, record.address))
                case Ended():
                    record = replace(record, secrets=tuple({*record.secrets, *secrets}))
                case Corrected():
                    record = replace(record, value=everywhere(mask, record.value))
            if isinstance(record, Ended | Bound | Reshown):
                harmless: Any = {n: v for n, v in record.inputs.items() if n not in names}
                record = replace(record, inputs=harmless)
            rewritten.append(_with_texts(record, mask) if secrets or names else record)
    return rewritten


def lean(records: Sequence[Record], program: Program, numbers: Collection[int]) -> list[Record]:
    """With the unrelated texts of these demonstrations sealed, and the inputs that are not used.

    An input that was sealed before, and has since turned out to matter, is unsealed if it can be.
    """
    history, relevance = program.history, Relevance(program)
    ends = (record for record in records if isinstance(record, Ended))
    salt = next((end.salt for end in ends if end.salt), "") or new_salt()
    ended = {each.number: each for each in history.ended}

    def sealed(inputs: Mapping[str, Any]) -> Any:
        def hide(text: str) -> str:
            return text if holds_secret(text) else seal(text, salt)

        kept = {name for name in inputs if relevance.needs(next(iter(gathered({name: "x"}))), name)}
        return {n: v if n in kept else everywhere(hide, v) for n, v in inputs.items()}

    rewritten: list[Record] = []
    for shown, own in _by_demonstration(records, history):
        number = shown.number if shown else 0
        is_cut_short = number == len(history.demonstrations) and bool(history.unfinished)
        is_void = number not in ended and not is_cut_short
        rewrite = None
        if shown and number in numbers and number in ended:
            sealer = _sealer(relevance.unrelated_texts(ended[number]), salt)
            rewrite = _after_unmasking(sealer, shown.inputs)
        for record in own:
            match record:
                case Acted() if is_void:
                    continue
                case Ended() if is_void:
                    record = replace(record, change=Change())
                case Ended() if rewrite or record.salt:
                    inputs = {name: ended[number].inputs[name] for name in record.inputs}
                    record = replace(record, inputs=sealed(inputs), salt=salt)
                case Bound() | Answered():
                    record = replace(record, inputs=sealed(record.inputs))
                case Reshown():
                    record = lean_screen(replace(record, inputs=sealed(record.inputs)), salt)
            is_shown = rewrite and isinstance(record, Acted | Ended)
            rewritten.append(_with_texts(record, rewrite) if rewrite and is_shown else record)
    return rewritten


def lean_screen(shown: Reshown, salt: str) -> Reshown:
    context = shown.context
    target = [control for control in context.state if control.key == shown.key]
    sealer = _sealer(unrelated_to(target, [context.state], texts_of(shown.inputs).values()), salt)
    return replace(shown, change=shown.change.with_texts(sealer))


def _by_demonstration(
    records: Sequence[Record], history: History
) -> Iterator[tuple[Demonstration | None, list[Record]]]:
    """Each with all the records from its beginning to the next one's."""
    starts = [place for place, record in enumerate(records) if isinstance(record, Began)]
    bounds = zip([0, *starts], [*starts, len(records)], strict=True)
    for demonstration, (start, end) in zip([None, *history.demonstrations], bounds, strict=True):
        yield demonstration, list(records[start:end])


def _sealer(texts: Collection[str], salt: str) -> Rewrite:
    return lambda text: seal(text, salt) if text in texts else text


def _after_unmasking(rewrite: Rewrite, inputs: Inputs) -> Rewrite:
    """While a demonstration goes on, its records have placeholders for all the inputs."""
    unmask = unmasker(texts_of(inputs))
    return cache(lambda text: rewrite(unmask(text)))


def _with_texts(record: Record, rewrite: Rewrite) -> Record:
    if isinstance(record, Acted):
        action = record.action._replace(value=everywhere(rewrite, record.action.value))
        record = replace(record, action=action, folder=everywhere(rewrite, record.folder))
    if isinstance(record, Acted | Ended | Reshown):
        return replace(record, change=record.change.with_texts(rewrite))
    return record


def _secrets_in(demonstration: Demonstration, start: Record) -> dict[str, str]:
    """Those that are still in clear, by the names that they get."""
    texts = {n: v for n, v in demonstration.inputs.items() if isinstance(v, str) and v}
    found = {n: text for n, text in texts.items() if sounds_secret(n) and not holds_secret(text)}

    def name_secret(value: str, title: str) -> str:
        name = next((name for name, text in texts.items() if text == value), title)
        found[name] = value
        return name

    for url in (as_text(start.address.get("url")),) if isinstance(start, Began) else ():
        concealed(url, name_secret, texts)
    for event in demonstration.events:
        value = as_text(event.action.value)
        if event.action.verb != SET:
            concealed(value, name_secret, texts)
        elif takes_secret(event.control) and value and not holds_secret(value):
            name_secret(value, event.control.title)
    return found
