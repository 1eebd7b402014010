"""The readable file beside a design, in which a team keeps its fixes and rules."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from layout import Box, Design, InputError, Layout, Size, View
from layout.base.errors import blaming, first_fault
from layout.base.files import parse_json, read_bytes, write_files
from layout.base.versions import check_format
from layout.design.matching import matched
from pbd import figma
from pbd.layouts import carrying
from pbd.layouts.narration import sentence
from pbd.layouts.rules import Rule
from pbd.layouts.steps import STEP, Fixed, Numbered, Step, standing

FORMAT, VERSION = "pbd-fixes", 1
SUFFIX = ".fixes.json"

_RULE = TypeAdapter(Rule)
_LINE = 140
_OUTLINED_LETTERS = 60


class _Screen(BaseModel):
    frame: str = ""
    frame_id: str = ""
    steps: list[dict[str, Any]]
    design: dict[str, Any]
    """An outline, by which the steps find their views once the design has changed."""
    unfixed: list[tuple[Size, dict[str, Box]]] = []
    """Where the fixed views lay before any step."""

    def numbered(self) -> list[Numbered]:
        return [Numbered(step.get("number", 0), STEP.validate_python(step)) for step in self.steps]


class _Contents(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    rules: list[Rule] = []
    screens: list[_Screen] = []

    def screen_of(self, design: Design) -> _Screen | None:
        name, source_id = _frame(design)
        by_id = (each for each in self.screens if source_id and each.frame_id == source_id)
        return next(by_id, next((each for each in self.screens if each.frame == name), None))


def beside(source: Path) -> Path:
    """For a Figma link, in the working folder."""
    if key := figma.file_key(source):
        return Path(f"figma-{key}{SUFFIX}")
    return source.with_name(source.name + SUFFIX)


class TeamFile:
    """One screen's part of the file, which need not exist yet."""

    def __init__(self, path: Path, design: Design) -> None:
        self.path, self._design = path, design
        contents = self._read()
        self.rules, self._screen = contents.rules, contents.screen_of(design)

    @property
    def has_screen(self) -> bool:
        return self._screen is not None

    def steps_for(self, base: Layout, fixes_made: int = 0) -> carrying.Carried:
        """The file's steps, for the design as it is now. Their fixes follow `fixes_made` others."""
        assert self._screen
        old, unfixed = Design.from_dict(self._screen.design), dict(self._screen.unfixed)
        if old.density != self._design.density:
            raise InputError(
                f"{self.path}: its fixes are for a density of {old.density:g}. "
                f"Give --density {old.density:g}."
            )
        steps, now = self._screen.numbered(), _outline(base.design)
        if old == now:
            return carrying.renumbered(steps, base, fixes_made)
        before = carrying.Version(old, lambda size: unfixed.get(size, {}))
        after = carrying.Version(now, lambda size: base.boxes(*size))
        return carrying.carried(steps, before, after, matched(old, now), fixes_made)

    def write(self, steps: Sequence[Step], base: Layout, rules: Iterable[Rule] = ()) -> None:
        """Other screens stay as they are, and `rules` are added."""
        contents = self._read()
        if (old := contents.screen_of(self._design)) != self._screen:
            raise InputError(
                f"{self.path}: it has changed since it was opened, so it is left alone. "
                "Open the design again."
            )
        new = _screen(carrying.renumbered(standing(steps), base).steps, base, self._design)
        screens = [new if each is old else each for each in contents.screens] + [new] * (not old)
        self.rules = list(dict.fromkeys([*contents.rules, *rules]))
        data = {
            "format": FORMAT,
            "version": VERSION,
            "rules": [{"says": str(r), **_RULE.dump_python(r, mode="json")} for r in self.rules],
            "screens": [each.model_dump(mode="json", exclude_defaults=True) for each in screens],
        }
        write_files({self.path: (_printed(data) + "\n").encode(errors="backslashreplace")})
        self._screen = new

    def _read(self) -> _Contents:
        if not self.path.exists():
            return _Contents()
        with blaming(self.path):
            data = parse_json(read_bytes(self.path))
            check_format(data, FORMAT, VERSION, "it is not a file of fixes. Move it away.")
            try:
                contents = _Contents.model_validate(data)
                for screen in contents.screens:
                    screen.numbered(), Design.from_dict(screen.design)
            except ValidationError as error:
                raise InputError(f"{first_fault(error)}. Correct it, or restore it.") from None
        return contents


def _screen(steps: Sequence[Step], base: Layout, design: Design) -> _Screen:
    listed = []
    unfixed: dict[Size, dict[str, Box]] = {}
    for number, step in standing(steps):
        stated = STEP.dump_python(step, mode="json")
        head = {"says": sentence(step, base.design, number)} | (
            {"number": number} if number else {}
        )
        listed.append(head | {"step": step.step} | stated)
        if isinstance(step, Fixed):
            boxes = base.boxes(*step.size)
            own = {view: boxes[view] for view in (step.view, *step.around) if view in boxes}
            unfixed.setdefault(step.size, {}).update(own)
    name, source_id = _frame(design)
    return _Screen(
        frame=name,
        frame_id=source_id,
        steps=listed,
        design=_outline(base.design).to_dict(),
        unfixed=list(unfixed.items()),
    )


def _frame(design: Design) -> tuple[str, str]:
    """The name and the id of a design tool's frame. Other files hold one screen."""
    outermost = [view for view in design.views if view.parent is None]
    if len(outermost) == 1 and outermost[0].source_id:
        return outermost[0].name or outermost[0].id, outermost[0].source_id
    return "", ""


def _outline(design: Design) -> Design:
    def outlined(view: View) -> View:
        bare = View(view.id, view.box, view.kind, parent=view.parent, source_id=view.source_id)
        return replace(bare, text=view.text and view.text[:_OUTLINED_LETTERS])

    return Design(design.size, tuple(map(outlined, design.views)), design.density)


def _printed(value: Any, indent: str = "") -> str:
    """As JSON, with all that fits on one line, so that a small change is a small diff."""
    line, inner = json.dumps(value, ensure_ascii=False), indent + "  "
    if len(indent + line) <= _LINE or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _printed(each, inner) for each in value) + f"\n{indent}]"
    lines = (f"{inner}{json.dumps(key)}: {_printed(each, inner)}" for key, each in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
