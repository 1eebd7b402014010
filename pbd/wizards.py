"""Wizards: partial programs, of either kind, as forms that ask only for what is unknown."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import layout
from layout.base.files import write_files
from layout.read import frame_names
from pbd import surfaces
from pbd.forms.spec import ControlSpec
from pbd.layouts import rules
from pbd.layouts import wizard as rule_wizard
from pbd.layouts.opening import Settings, layout_of
from pbd.macros import wizard as macro_wizard
from pbd.macros.macro import Ask, Macro, RunCallbacks
from pbd.macros.macro import saved as saved_macros
from pbd.macros.records import Used
from pbd.macros.wizard import Plan, question
from pbd.surfaces.base import Control

Answers = Mapping[str, object]
"""By the questions' labels."""

Tell = Callable[[str], object]


def _untold(line: str) -> None:
    pass


class Wizard(ABC):
    name: str
    path: Path
    questions: list[ControlSpec]
    visits: Sequence[Sequence[str]] = ()
    """For each earlier use, the questions that were answered, in order."""
    hint = ""
    """What to know while it runs."""
    has_window = False
    """Whether the person can do a step themselves, in the middle of a run."""

    @abstractmethod
    def plan(self, answers: Answers) -> Plan: ...

    @abstractmethod
    def run(
        self,
        answers: Answers,
        touched: Sequence[str] = (),
        ask: Ask | None = None,
        tell: Tell = _untold,
    ) -> list[str]:
        """Do it, with `tell` hearing how far it has got, and say what came of it."""

    def save_launcher(self, path: Path) -> None:
        """Write a script that opens this wizard with this Python, from any folder."""
        script = f'''#!{sys.executable}
"""Opens a pbd wizard. Arguments, such as --set NAME=VALUE, are passed on."""

import sys

from tui.commands import main

main(["wizard", {str(self.path.absolute())!r}, *sys.argv[1:]])
'''
        write_files({path: script.encode()})
        path.chmod(path.stat().st_mode | 0o100)


class MacroWizard(Wizard):
    def __init__(self, macro: Macro, given: Answers) -> None:
        self.macro, self.name, self.path, self._given = macro, macro.name, macro.path, given
        macro.need_demonstration()
        macro.check_names(given)
        self.questions = macro_wizard.questions(macro, given)
        self.visits = [use.touched for use in macro.history.uses]
        self.hint = surfaces.hint(macro.history.address)
        self.has_window = surfaces.has_window(macro.history.address)

    def plan(self, answers: Answers) -> Plan:
        return macro_wizard.plan(
            self.macro, surfaces.stand_in(self.macro.history.address), {**self._given, **answers}
        )

    def run(
        self,
        answers: Answers,
        touched: Sequence[str] = (),
        ask: Ask | None = None,
        tell: Tell = _untold,
    ) -> list[str]:
        answer: list[str] = []
        callbacks = RunCallbacks(did=tell, noted=tell, answered=answer.extend)
        address = self.macro.address({**self._given, **answers})
        with self.macro.locked(), surfaces.opened(address) as surface:
            self.macro.write(Used(tuple(touched)))
            surface.reset()
            reads = self.macro.run(
                surface, {**self._given, **answers}, ask=ask, callbacks=callbacks
            )
        unread = [text for text in answer if text not in reads.values()]
        return [*(f"{name}: {value}" for name, value in reads.items()), *unread]


class RulesWizard(Wizard):
    def __init__(self, name: str, given: Answers) -> None:
        self.path = rules.saved().get(name, Path(name))
        self.name, self._rules, self._given = self.path.stem, rules.load(name), given
        files = [question("Design", Control("", "file"), "")]
        if "Design" not in given:
            files.append(question("Frame", Control("", "text"), ""))
        elif frames := frame_names(Path(str(given["Design"])).expanduser()):
            files.append(question("Frame", Control("", "choice", options=tuple(frames)), frames[0]))
        files.append(question("Output", Control("", "file"), "out/screen.html"))
        self.questions = [
            n for n in (*files, *rule_wizard.questions(self._rules)) if n.label not in given
        ]

    def _made(self, answers: Answers) -> tuple[list[rules.Rule], layout.Layout, Path]:
        known = {**self._given, **answers}
        source, output = (Path(str(known[name])).expanduser() for name in ("Design", "Output"))
        if source.resolve() == output.resolve():
            raise layout.InputError(f"{output}: it is the design, and would be replaced.")
        try:
            complete = rule_wizard.completed(self._rules, known)
        except ValueError as error:
            raise layout.InputError(f"{error}.") from None
        settings = Settings(rules=tuple(complete), frame=str(known.get("Frame") or "") or None)
        return complete, layout_of(source, settings).layout, output

    def plan(self, answers: Answers) -> Plan:
        complete, made, output = self._made(answers)
        lines = [f"{rule}: {', '.join(rule.views(made)) or 'no view here'}" for rule in complete]
        return Plan([*lines, f"{'Replace' if output.exists() else 'Write'} {output}"])

    def run(
        self,
        answers: Answers,
        touched: Sequence[str] = (),
        ask: Ask | None = None,
        tell: Tell = _untold,
    ) -> list[str]:
        _, made, output = self._made(answers)
        return [f"Wrote {file}" for file in layout.save(made, output)]


def wizard_for(name: str, given: Answers | None = None) -> Wizard:
    """For a saved macro or saved rules, by name or by file."""
    given = given or {}
    if (name in rules.saved() and name not in saved_macros()) or name.lower().endswith(".json"):
        return RulesWizard(name, given)
    return MacroWizard(Macro.existing(name), given)
