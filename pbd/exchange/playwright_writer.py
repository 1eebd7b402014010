"""A macro as a Python script that needs only Playwright."""

from __future__ import annotations

import keyword
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.resources import files
from typing import NamedTuple

from pbd import secrets
from pbd.base import InputError, slug, unique
from pbd.controls.masking import hidden
from pbd.exchange.embedding import EmbeddedModules
from pbd.exchange.expressions import Expressions, NotExpressible, with_variables
from pbd.exchange.locators import ROW, TURN, Locator, literal
from pbd.macros import paging, presence
from pbd.macros.expectations import stems
from pbd.macros.kinds import LookUp
from pbd.macros.macro import Macro
from pbd.macros.statements import (
    Block,
    Emit,
    Expect,
    ForEach,
    If,
    Repeat,
    Statement,
    Step,
    each_pass,
    steps_in,
)
from pbd.macros.targets import Target
from pbd.macros.variables import Variable
from pbd.surfaces import web
from pbd.surfaces.base import PRESS, READ, SET, TOUCH, UPLOAD

_INDENT = "    "
_CLICKS = {
    PRESS: "", TOUCH: "", web.CLICK: "", web.DOUBLE_CLICK: ", click_count=2",
    web.RIGHT_CLICK: ', button="right"', web.MIDDLE_CLICK: ', button="middle"',
    web.CTRL_CLICK: ', modifiers=["ControlOrMeta"]', web.SHIFT_CLICK: ', modifiers=["Shift"]',
}  # fmt: skip
_MOVES = {web.BACK: "go_back", web.FORWARD: "go_forward", web.RELOAD: "reload"}
_RESERVED = {"page", "do", "row", "item", "turn", "turns", "reads", "url", "headless", "help", "re"}


class Export(NamedTuple):
    text: str
    notes: list[str]
    """Where it does less than the macro."""


class _Parameter(NamedTuple):
    identifier: str
    kind: str
    """`text`, `list`, or the environment variable of a secret."""


def write(macro: Macro) -> Export:
    return _Writer(macro).export()


def _comment(text: str) -> str:
    return "# " + "".join(c if c.isprintable() else " " for c in hidden(text))


def _indented(lines: Sequence[str]) -> list[str]:
    return [_INDENT + line for line in lines]


class _Writer:
    def __init__(self, macro: Macro) -> None:
        self._macro, self._program = macro, macro.program
        language = (f for f in files("versionspace.text.language").iterdir() if f.is_file())
        runtime = [f for f in files("pbd.exchange.runtime").iterdir() if f.name.endswith(".py")]
        self._library = EmbeddedModules({"runtime": runtime, "text": list(language)})
        self._taken = _RESERVED | self._library.names("runtime")
        self._parameters: dict[str, _Parameter] = {}
        self._notes: list[str] = []
        self._noted: dict[Step, list[str]] = {}
        """Values to take from the screen before a step, for it or for a later one."""
        self._tests: dict[Step, str] = {}
        self._actions: dict[Step, list[str]] = defaultdict(list)
        self._followed_later = set(_distant_forks(self._program.tree))
        self._step = self._program.steps[0]
        self._expressions = Expressions(self._variable, self._look_up)

    def export(self) -> Export:
        for missed in self._program.missed:
            raise InputError(
                f"{self._macro.name}: step {missed.number} was not recorded, so no script can do "
                "it. Demonstrate another way, or leave it out in `pbd repair`."
            )
        read = {
            variable.input
            for step in self._program.steps
            for variable in self._program.variables(step)
        }
        for name in self._program.needs:
            if name in read or name not in self._macro.history.secrets:
                self._parameter(name)
        for step in self._program.steps:
            self._step = step
            self._tests[step] = self._test(step)
            if self._tests[step] != "False":
                self._actions[step] = [*self._before(step), self._action(step)]
        lists = (p.identifier for p in self._parameters.values() if p.kind == "list")
        body = ["do, reads = Session(page), Reads()", *(f"{n} = items_of({n})" for n in lists)]
        body += [*self._block(self._program.tree), "do.leave_field()", "return reads"]
        signature = ", ".join(["page", *(p.identifier for p in self._parameters.values())])
        function = "\n".join([f"def run({signature}):", *_indented(body)])
        start = 'if __name__ == "__main__":\n    main(run, URL, INPUTS)'
        helpers = self._library.take("runtime", f"{function}\n{start}")
        transformations = self._library.take("text", function)
        inputs = (f"{literal(p.identifier)}: {literal(p.kind)}" for p in self._parameters.values())
        head = [
            _comment(f"{self._macro.name}, exported by pbd. See --help for its inputs."),
            "# It needs `pip install playwright`, and Chrome, Edge or Chromium.",
            "\nfrom __future__ import annotations\n",
            *self._library.import_lines(),
            f"\nURL = {literal(with_variables(self._macro.history.address['url']))}",
            f"INPUTS = {{{', '.join(inputs)}}}",
        ]
        parts = ["\n".join(head), function, helpers, transformations, start]
        return Export("\n\n\n".join(filter(None, parts)) + "\n", self._notes)

    def _identifier(self, words: str) -> str:
        name = slug(words, 4) or "value"
        if name[0].isdigit() or keyword.iskeyword(name) or name in ("enumerate", "len"):
            name = f"the_{name}"
        name = unique([*self._taken, name])[-1]
        self._taken.add(name)
        return name

    def _parameter(self, name: str, *, secret: bool = False) -> str:
        if name not in self._parameters:
            kind = "list" if name in self._program.lists else "text"
            if secret or name in self._macro.history.secrets:
                kind = secrets.variable(name)
            self._parameters[name] = _Parameter(self._identifier(name), kind)
        return self._parameters[name].identifier

    def _variable(self, variable: Variable) -> str:
        source, name = variable
        match source:
            case "input":
                whole, _, place = name.rpartition(" #")
                if whole in self._program.lists:
                    return f"{self._parameter(whole)}[{int(place) - 1}]"
                return self._parameter(name)
            case "item" if name:
                over = (loop for loop in self._around if isinstance(loop.source, str))
                loop = next((each for each in over if each.source == name), self._innermost(str))
                return f"item_at({self._parameter(name)}, {self._local('turn', loop)})"
            case "item":
                return self._local("item", self._innermost(str))
            case "loop":
                loop = self._around[-1]
                turns = self._local("turns", loop)
                turn = (
                    self._local("turn", loop) if isinstance(loop.source, str) else f"{turns}.place"
                )
                last = f"len({turns}) - 1"
                return (
                    turn
                    if variable == TURN
                    else f"({turn} == {0 if name.endswith('first') else last})"
                )
            case "row":
                row = self._local("row", self._innermost(Target))
                return row if variable == ROW else f"cell({row}, {literal(name)})"
            case "target":
                return f"label_of({Locator(self._step.target, self._variable)})"
            case "today":
                return "todays_date()"
            case "read":
                steps = self._program.steps[: self._program.steps.index(self._step)]
                reading = [s for s in steps if s.verb == READ and s.seen[-1].control.title == name]
                return f"reads.latest[{literal(reading[-1].name if reading else name)}]"
        return self._from_screen(name)

    @property
    def _around(self) -> list[ForEach]:
        """The loops that the present step is in, from the outside in."""
        return [loop for loop in self._program.loops if self._step in steps_in(loop.body)]

    def _innermost(self, over: type) -> ForEach:
        return [loop for loop in self._around if isinstance(loop.source, over)][-1]

    def _local(self, name: str, loop: ForEach) -> str:
        depth = loop.number.count(".")
        return f"{name}_{depth + 1}" if depth else name

    def _from_screen(self, name: str) -> str:
        """It is read at the last step before which it was showing."""
        steps = self._program.steps[: self._program.steps.index(self._step) + 1]
        for step in reversed(steps):
            contexts = [seen.context for seen in step.seen]
            if all(name in context.state.named for context in contexts) and not _is_answer(step):
                target = Target([(context.state.named[name], context) for context in contexts])
                identifier = self._identifier(f"copied {target.chosen[-1][0].label}")
                line = f"{identifier} = do.read({Locator(target, self._variable)})"
                self._noted.setdefault(step, []).append(line)
                return identifier
        raise NotExpressible

    def _look_up(self, program: LookUp) -> str:
        contexts = (seen.context for seen in self._step.seen)
        chosen = [(found[0], c) for c in contexts if (found := program.selector(c))]
        if not chosen:
            raise NotExpressible
        return f"do.read({Locator(Target(chosen), self._variable, program.selector.clues)})"

    def _block(self, block: Block) -> Iterator[str]:
        for statement in _with_answers_first(tuple(self._opened(block))):
            match statement:
                case Step():
                    yield _comment(f"{statement.number}. {self._program.line(statement)}")
                    yield from [*self._noted.get(statement, []), *self._actions[statement]]
                case Expect():
                    yield from _expectation(statement)
                case If():
                    yield from self._branch(statement)
                case ForEach() | Repeat():
                    body = [*self._block(each_pass(statement).body)]
                    yield _comment(f"{statement.number}. {statement}")
                    yield from [self._loop(statement, "\n".join(body)), *_indented(body)]

    def _opened(self, block: Block) -> Iterator[Statement]:
        """A branch whose test always passes, as one for a dialog does, is written as its steps."""
        for statement in block:
            if isinstance(statement, If) and not statement.otherwise:
                fork = steps_in(statement.then)[0]
                if self._tests[fork] == "True" and fork.ref not in self._followed_later:
                    yield from statement.then
                    continue
            yield statement

    def _branch(self, branch: If) -> Iterator[str]:
        fork = steps_in(branch.then)[0]
        test = self._tests[fork]
        yield from self._noted.pop(fork, [])
        left_out = [_comment(f"{fork.number}. {self._program.line(fork)}"), "pass"]
        then = left_out if test == "False" else [*self._block(branch.then)]
        if fork.ref in self._followed_later:
            test = f"{_flag(fork.number)} := {test}"
        yield from [f"if {test}:", *_indented(then)]
        if branch.otherwise:
            yield from ["else:", *_indented([*self._block(branch.otherwise)])]

    def _loop(self, loop: ForEach | Repeat, body: str) -> str:
        self._step = steps_in((loop,))[0]
        names = ("item", "row", "turn", "turns")
        item, row, turn, turns = (self._local(name, each_pass(loop)) for name in names)
        counts = re.search(rf"\b({turn}|{turns})\b[.) ]", re.sub(r"(?m)^\s*#.*", "", body))
        if isinstance(loop, ForEach):
            items = self._parameter(str(loop.source))
            if counts:
                return _for(f"{turn}, {item}", f"enumerate({turns} := {items})", loop)
            return _for(item, items, loop)
        locator, pagers = Locator(loop.items, self._variable), loop.until.pagers
        every = locator.all_rows if locator.landmark.row else str(locator)
        options = [every, (locator.landmark.row and locator.rows) or every]
        labels = {control.label for control in pagers if not paging.page_number(control)}
        options += [f"onward={literal(min(labels))}"] if labels else []
        options += ["shrinks=True"] if loop.until.shrinks else []
        options += ["pages=True"] if pagers or loop.only_reads else []
        rows = f"Rows(do, {', '.join(options)})"
        return _for(row, f"({turns} := {rows})" if counts else rows, loop)

    def _test(self, step: Step) -> str:
        match rule := self._program.guard(step).rule:
            case presence.Settled(done):
                return str(done)
            case presence.Follows(_, number, along):
                return f"{'' if along else 'not '}{_flag(number)}"
            case presence.OnScreen(target, own):
                found = f"do.finds({Locator(target, self._variable)})"
                return "True" if _is_answer(step) else f"{'' if own else 'not '}{found}"
            case presence.Provided():
                with suppress(NotExpressible):
                    test = self._expressions.test(rule.test)
                    return test if rule.passes else f"not ({test})"
        return f"is_yes({self._parameter(step.switch)})"

    def _before(self, step: Step) -> list[str]:
        """A run's checks, and its search for a row that is not showing."""
        program, locator = self._program, Locator(step.target, self._variable)
        if (
            step in program.effects.commits
            and not _is_answer(step)
            and program.echoes(step).is_steady
        ):
            return ["do.check_fields()"]
        is_sought = any(clue.variable and "row" in clue.kind for clue in step.target.best.clues)
        return (
            [f"do.seek({locator}, {locator.all_rows})"]
            if is_sought and locator.landmark.row
            else []
        )

    def _action(self, step: Step) -> str:
        value = self._value(step) if step.takes_value else ""
        if _is_answer(step):
            accepts = step.seen[-1].control.label == "OK"
            return f"do.reply({value})" if step.verb == SET else f"do.answer({accepts})"
        locator = Locator(step.target, self._variable)
        match step.verb:
            case "set" if self._is_secret(step):
                origins = literal(sorted(step.target.scopes))
                return f"do.set_secret({locator}, {value}, origins={origins})"
            case "set":
                return f"do.set({locator}, {value})"
            case "read":
                return f"reads.add({literal(step.name)}, do.read({locator}))"
            case web.DRAG:
                return f"do.drag({locator})"
            case web.DROP_ON | web.DROP_UNDER:
                return f"do.drop({locator}, under={step.verb == web.DROP_UNDER})"
            case web.DROP_AT:
                return f"do.drop_in_place_of({locator})"
            case web.CLICK_AT:
                return f"do.click_at({locator}, {value})"
            case verb if verb == UPLOAD:
                return f"do.upload({locator}, {value})"
            case web.HIT:
                return f"do.hit({locator}, {value})"
            case web.HOVER:
                return f"shown({locator}).hover()"
            case web.GO_TO:
                return f"{locator.scope}.goto({value})"
            case web.OPEN_TAB:
                return f"page.context.new_page().goto({value})"
            case web.DOWNLOAD:
                return "do.save_download()"
            case verb if verb in _MOVES:
                return f"do.move({locator.scope}.{_MOVES[verb]})"
        return f"do.click({locator}{_CLICKS[step.verb]})"

    def _is_secret(self, step: Step) -> bool:
        names = {variable.name for variable in step.value.variables if variable.source == "input"}
        return step.control.type == "secret" or bool(names & self._macro.history.secrets.keys())

    def _value(self, step: Step) -> str:
        if not step.value.is_open:
            try:
                return self._expressions.value(step.value.hypotheses[0][0])
            except NotExpressible:
                self._notes.append(
                    f"Step {step.number} takes its value as an input, "
                    f"since only pbd can work out {hidden(str(step.value.hypotheses[0][0]))}."
                )
        return self._parameter(step.name, secret=step.control.type == "secret")


def _with_answers_first(block: Block) -> list[Statement]:
    """A dialog has to be expected before the click that opens it."""
    ordered: list[Statement] = []
    click = 0
    for statement in block:
        steps = steps_in((statement,))
        if steps and all(map(_is_answer, steps)) and ordered:
            ordered.insert(click, statement)
            click += 1
        else:
            click = len(ordered) if steps else click
            ordered.append(statement)
    return ordered


def _distant_forks(block: Block) -> Iterator[tuple[int, int]]:
    """The forks that a step outside their `If` follows."""
    for statement in block:
        if isinstance(statement, If) and isinstance(statement.test.rule, presence.Follows):
            yield statement.test.rule.fork
        elif isinstance(statement, ForEach | Repeat):
            yield from _distant_forks(each_pass(statement).body)


def _for(names: str, items: str, loop: ForEach | Repeat) -> str:
    emits = any(isinstance(step, Emit) for step in steps_in((loop,)))
    return f"for {names} in {f'reads.row_for_each({items})' if emits else items}:"


def _expectation(expect: Expect) -> list[str]:
    if _is_answer(expect.after) or not (main := expect.test.main) or main.place[1] == web.DIALOG:
        return []
    words = (word for word in re.findall(r"\w+", main.example) if stems(word) & main.words)
    return [f"do.expect({', '.join(map(literal, dict.fromkeys(words)))})"]


def _flag(number: str) -> str:
    return f"did_{number.replace('.', '_')}"


def _is_answer(step: Step) -> bool:
    return step.seen[-1].control.kin == web.DIALOG
