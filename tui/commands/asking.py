"""The questions that a command asks on the terminal."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from tui.commands.common import printable, say

if TYPE_CHECKING:
    from pbd.macros.proposals import Proposal
    from pbd.macros.running import Answer
    from pbd.surfaces.base import Action, Control


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def ask_secret(name: str, *, twice: bool = False) -> str:
    return str(click.prompt(printable(name), hide_input=True, confirmation_prompt=twice, err=True))


def ask_about(proposal: Proposal, *, has_window: bool) -> Answer:
    """Decide a step that the vote does not settle."""
    from pbd.macros.masking import hidden
    from pbd.macros.questions import offers

    def await_step() -> None:
        say(f"Do this step yourself: {proposal.task}.")
        message = "Then come back here, and press Enter"
        click.prompt(message, default="", show_default=False, hide_input=True, err=True)

    step = proposal.step
    say(f"Step {step.number} ({hidden(step.sentence())}): {proposal.doubt}.")
    if proposal.about == "value" and proposal.control:
        return _ask_for_value(proposal, proposal.control)
    options = offers(proposal, await_step if has_window else None)
    for number, (words, _) in enumerate(options, start=1):
        say(f"  {number}. {words}")
    numbers = click.IntRange(1, len(options))
    return options[int(click.prompt("Which (Ctrl+C stops)", type=numbers, err=True)) - 1][1]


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
