"""Learned values and conditions, as Python expressions."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pbd import secrets
from pbd.controls.masking import holds_secret, placeholders_in, unmasker
from pbd.controls.values import number_in
from pbd.exchange.locators import Naming, literal
from pbd.macros.addresses import is_url
from pbd.macros.conditions import Test, category
from pbd.macros.kinds import Always, Copy, Each, LookUp, Table, Transform, ValueProgram, When
from versionspace.text import language
from versionspace.text.language.tokens import KINDS


def with_variables(url: str) -> str:
    """With the environment variable of each secret in its place."""
    return unmasker({name: f"<{secrets.variable(name)}>" for name in placeholders_in(url)})(url)


class NotExpressible(Exception):
    """The value depends on something that only pbd keeps, such as last time's."""


class Expressions:
    def __init__(self, naming: Naming, look_up: Callable[[LookUp], str]) -> None:
        self._naming, self._look_up = naming, look_up

    def value(self, program: ValueProgram) -> str:
        match program:
            case Always(value) if not holds_secret(value):
                return literal(value)
            case Always(str(url)) if is_url(url):
                return f"address({literal(with_variables(url))})"
            case Copy(variable):
                return self._naming(variable)
            case LookUp():
                return self._look_up(program)
            case Table(variable, entries) if not any(holds_secret(key) for key, _ in entries):
                cases = ", ".join(f"{literal(key)}: {literal(value)}" for key, value in entries)
                return f"{{{cases}}}[plain({self._naming(variable)})]"
            case When(test, then, otherwise):
                return f"({self.value(then)} if {self.test(test)} else {self.value(otherwise)})"
            case Each(options):
                verdicts = ", ".join(f"{literal(name)}: {self.value(p)}" for name, p in options)
                return f"[option for option, on in {{{verdicts}}}.items() if is_yes(on)]"
            case Transform():
                return self._text(program, program.compiled)
        raise NotExpressible

    def test(self, test: Test) -> str:
        if holds_secret(test.operand):
            raise NotExpressible
        subject = self._naming(test.variable)
        if test.relation == "includes":
            return f"{literal(test.operand)} in {subject}"
        if test.relation in ("is", "is empty"):
            return f"plain({subject}) == {literal(category(test.operand))}"
        sign = ">" if test.relation == "is above" else ">="
        return f"as_number({subject}) {sign} {number_in(test.operand) or 0:.15g}"

    def _text(self, transform: Transform, program: language.TextProgram) -> str:
        def source(of: language.Input) -> str:
            return self._naming(transform.variables[of.index])

        if isinstance(program, language.If):
            then, otherwise = (self._text(transform, p) for p in (program.then, program.otherwise))
            return f"({then} if {program.check!r}({source(program.input)}) else {otherwise})"
        if not isinstance(program, language.Concat):
            raise NotExpressible
        pieces = [
            literal(piece) if isinstance(piece, str) else _part(source(piece.input), piece.steps)
            for piece in program.pieces
        ]
        return " + ".join(pieces) or '""'


def _part(text: str, steps: Iterable[language.Step]) -> str:
    """Plain Python where there is some for a step, and otherwise the step itself."""
    for step in steps:
        match step:
            case language.Case("upper" | "lower" as style):
                text += f".{style}()"
            case language.Trim():
                text += ".strip()"
            case language.Replace(old, new):
                text += f".replace({literal(old)}, {literal(new)})"
            case language.Pad(width, fill):
                text += f".rjust({width}, {literal(fill)})"
            case language.Field(separator, index):
                text += f".split({literal(separator)})[{index}].strip()"
            case language.Slice(start, stop):
                text += f"[{start or ''}:{'' if stop is None else stop}]"
            case language.Match("<chunk>", index):
                text += f".split()[{index}]"
            case language.Match(token, index) if token in KINDS and _is_short(KINDS[token].pattern):
                text = f're.findall(r"{KINDS[token].pattern}", {text})[{index}]'
            case _:
                text = f"apply({step!r}, {text})"
    return text


def _is_short(pattern: str) -> bool:
    return len(pattern) < 50 and '"' not in pattern
