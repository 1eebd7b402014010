"""The questions that a command asks on the terminal."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

import click

from tui.commands.common import confirm, say
from tui.terminal import printable

if TYPE_CHECKING:
    from pbd import Macro
    from pbd.macros.proposals import Proposal
    from pbd.macros.running import Answer
    from pbd.surfaces.base import Action, Control
    from pbd.tables.batch import Uncertain
    from pbd.tables.columns import Feed
    from pbd.tables.journal import Journal

_ROWS_SHOWN = 10


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def ask_secret(name: str, *, twice: bool = False) -> str:
    return str(click.prompt(printable(name), hide_input=True, confirmation_prompt=twice, err=True))


def ask_secrets(macro: Macro, given: Mapping[str, str]) -> dict[str, str]:
    known = macro.with_secrets(dict(given))
    needed = (name for name in macro.program.needs if name in macro.history.secrets)
    return {name: ask_secret(name) for name in needed if name not in known}


def await_sign_in() -> bool:
    say("The run is paused, as the site asks to sign in. Do that in the browser.")
    return click.confirm("Go on?", default=True, err=True)


def ask_about_columns(macro: Macro, feed: Feed | None, given: Mapping[str, str]) -> None:
    """Once for each column that is not used, and might explain a step."""
    from pbd.controls.values import as_inputs
    from pbd.macros.records import Ignored

    rows = (
        [({**row, **given}, feed.extra(n)) for n, row in feed.rows.items()]
        if feed
        else [(dict(given), {})]
    )
    doubts: dict[str, str] = {}
    for inputs, extra in rows:
        for name, words in macro.program.unused.doubts(as_inputs(inputs), extra):
            doubts.setdefault(name, words)
    for name, words in doubts.items():
        say(f"{macro.redacted(words, given)}.")
        if confirm(f"Has “{name}” nothing to do with the job? If it has, such rows are held back"):
            macro.repair(Ignored(name))


def ask_about_rows(feed: Feed, log: Journal) -> dict[int, Uncertain]:
    """Once for all the rows that are in doubt for one reason. Those left halfway are reported."""
    groups: dict[str, list[int]] = {}
    for number, entry in log.entries.items():
        if log.past(number) == "uncertain" and entry.step != "start":
            groups.setdefault(log.doubt(number), []).append(number)
    answers: dict[str, Uncertain] = {"do": "redo", "skip": "skip", "later": "report"}
    verdicts: dict[int, Uncertain] = {}
    for why, numbers in groups.items():
        for number in numbers[:_ROWS_SHOWN]:
            say(f"  Row {number}: {' · '.join(feed.harmless_cells(number))[:100]}")
        which = "This row" if len(numbers) == 1 else f"Each of {len(numbers)} such rows"
        choice = click.Choice(list(answers))
        answer = click.prompt(
            printable(f"{which} is in doubt: {why}"), "later", type=choice, err=True
        )
        verdicts |= dict.fromkeys(numbers, answers[answer])
    return verdicts


def ask_about(proposal: Proposal, *, has_window: bool) -> Answer:
    """Decide a step that the vote does not settle."""
    from pbd.controls.masking import hidden
    from pbd.macros.questions import offers

    def await_step() -> None:
        say(f"Do this step yourself: {proposal.task}.")
        message = "Then come back here, and press Enter"
        click.prompt(message, default="", show_default=False, hide_input=True, err=True)

    step = proposal.step
    say(f"Step {step.number} ({hidden(step.sentence())}): {proposal.doubt}.")
    options = offers(proposal, await_step if has_window else None)
    control = proposal.control if proposal.about == "value" else None
    if control:
        options = [*proposal.rules.items(), ("Give the value for this row", None)]
        if not proposal.rules:
            return _ask_for_value(proposal, control)
    for number, (words, _) in enumerate(options, start=1):
        say(f"  {number}. {words}")
    numbers = click.IntRange(1, len(options))
    answer = options[int(click.prompt("Which (Ctrl+C stops)", type=numbers, err=True)) - 1][1]
    return _ask_for_value(proposal, control) if control and answer is None else answer


def _ask_for_value(proposal: Proposal, control: Control) -> Action:
    from layout import InputError
    from pbd.macros import questions

    name, guess = printable(proposal.step.name), questions.guess(proposal) or None
    while True:
        text = click.prompt(name, guess, hide_input=control.type == "secret", err=True)
        try:
            return questions.typed_action(proposal, control, text)
        except InputError as error:
            say(str(error))
