"""A form made from a functional specification. Its actions run commands."""

from __future__ import annotations

import json
import locale
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import count
from pathlib import Path
from typing import Any

from pbd.base import InputError
from pbd.controls.masking import hidden, masker
from pbd.controls.values import as_text
from pbd.forms.spec import ControlSpec, Spec, load
from pbd.surfaces.base import (
    PRESS,
    READ,
    SET,
    Action,
    Control,
    Listener,
    State,
    Surface,
    SurfaceError,
    Value,
)

MAX_ROWS = 2000

_VERBS = {"action": (PRESS, READ), "output": (READ,)}

Handler = Callable[[dict[str, Any]], Mapping[str, Any] | None]
"""Does an action. Takes the form's values, and returns any that it changes."""


class FormSurface(Surface):
    """Keys are ids. A list has `list#add`, and for each item `list#N.id` and `list#N.#remove`."""

    def __init__(
        self, spec: Spec | str | Path, handlers: Mapping[str, Handler] | None = None
    ) -> None:
        """`handlers` do actions in Python, by id, in place of their commands."""
        self.path = None if isinstance(spec, Spec) else Path(spec).absolute()
        self.spec = spec if isinstance(spec, Spec) else load(Path(spec))
        self._handlers = dict(handlers or {})
        self._nodes = {node.id: node for node in self.spec.walk() if node.type != "group"}
        self._listener: Listener | None = None
        self._rehearsing = False
        self._row_numbers = count(1)
        self.reset()

    @property
    def address(self) -> dict[str, Any]:
        return {"surface": "form", "spec": str(self.path or "")}

    @property
    def said(self) -> str:
        """What the last command printed, if it was not new values."""
        return self._said

    def reset(self) -> None:
        self._values: dict[str, Value] = {}
        self._rows: dict[str, dict[int, dict[str, Value]]] = {}
        self._controls: dict[str, list[Control]] = {}
        self._state: State | None = None
        self._said = ""
        self._update({node.id: node.default for node in self._nodes.values()})

    def values(self) -> dict[str, Any]:
        """By id. A list is a list of such mappings."""
        rows = {name: [dict(row) for row in each.values()] for name, each in self._rows.items()}
        return {
            name: v for name, v in self._values.items() if self._nodes[name].type != "action"
        } | rows

    def state(self) -> State:
        if self._state is None:
            self._state = State(c for name in self._nodes for c in self.controls_of(name))
        return self._state

    def controls_of(self, node_id: str) -> list[Control]:
        """Recursive descent: a leaf is one control, and a list is those of each of its items."""
        if node_id not in self._controls:
            node = self._nodes[node_id]
            if node.type == "list":
                rows = self._rows[node_id].items()
                add = Control(
                    f"{node_id}#add", "action", f"Add to {node.label}", kin=f"{node_id}#add"
                )
                self._controls[node_id] = [
                    *(c for row in rows for c in _row_controls(node, *row)),
                    add,
                ]
            else:
                shown = None if node.type == "secret" else self._values[node_id]
                self._controls[node_id] = [node.control(value=shown, kin=node_id)]
        return self._controls[node_id]

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        self._listener = listener
        try:
            yield
        finally:
            self._listener = None

    def repeatable(self, action: Action) -> bool:
        return action.verb == SET or action.key.endswith(("#add", "#remove"))

    def twins(self) -> Callable[[], AbstractContextManager[Surface]]:
        return lambda: nullcontext(FormSurface(self.path or self.spec, self._handlers))

    def rehearsal(self) -> FormSurface:
        """A copy whose actions do nothing."""
        copy = FormSurface(self.spec)
        copy._rehearsing = True
        return copy

    def perform(self, action: Action) -> None:
        before = self.state()
        control = before.by_key.get(action.key)
        if control is None or action.verb not in _VERBS.get(control.type, (SET, READ)):
            raise SurfaceError(f"the form has nothing called {action.key!r} to {action.verb}")
        name, _, inner = action.key.partition("#")
        number, _, column = inner.partition(".")
        node = self._nodes[name]
        node = next((each for each in node.controls if each.id == column), node)
        row = self._rows[name][int(number)] if column else None
        try:
            if action.verb == SET:
                action = action._replace(value=node.value_of(action.value))
                (self._values if row is None else row)[node.id] = action.value
            elif inner == "add":
                self._add_row(node, {})
            elif column == "#remove":
                del self._rows[name][int(number)]
            elif action.verb == PRESS:
                self._update(self._act(node, row) or {})
        except ValueError as error:
            raise SurfaceError(str(error)) from None
        self._controls.pop(name, None)
        self._state = None
        if self._listener:
            self._listener(before, action)

    def _update(self, values: Mapping[str, Any]) -> None:
        for name, raw in values.items():
            if name not in self._nodes:
                raise ValueError(
                    f"the action gave a value for {name!r}, which the form does not have"
                )
            node = self._nodes[name]
            if node.type == "list":
                rows = raw or []
                if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
                    raise ValueError(f"the action did not give a list of objects for {name!r}")
                self._rows[name] = {}
                for row in rows:
                    self._add_row(node, row)
            else:
                self._values[name] = node.value_of(raw)
            self._controls.pop(name, None)
            self._state = None

    def _add_row(self, node: ControlSpec, given: Mapping[str, Any]) -> None:
        if len(self._rows[node.id]) >= MAX_ROWS:
            raise ValueError(f"“{node.label}” can't have more than {MAX_ROWS:,} items")
        row = {
            c.id: c.value_of(given.get(c.id, c.default))
            for c in node.controls
            if c.type != "action"
        }
        self._rows[node.id][next(self._row_numbers)] = row

    def _act(self, node: ControlSpec, row: dict[str, Value] | None) -> Mapping[str, Any] | None:
        values = self.values() | ({} if row is None else {"row": dict(row)})
        self._said = ""
        if self._rehearsing or not (node.command or node.id in self._handlers):
            return None
        if node.id in self._handlers:
            return self._handlers[node.id](values)
        return self._run(node.command, values)

    def _run(self, words: Sequence[str], values: Mapping[str, Any]) -> Mapping[str, Any] | None:
        here = str(self.path.parent if self.path else ".")
        command = [w.replace("{here}", here).replace("{python}", sys.executable) for w in words]
        try:  # Values go in on standard input, so that no shell or argument list ever sees them.
            done = subprocess.run(
                command,
                input=json.dumps(values).encode(),
                capture_output=True,
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
                check=False,
            )
        except OSError as error:
            raise SurfaceError(f"{command[0]} could not be started: {error.strerror}.") from None
        output = _decoded(done.stdout)
        if done.returncode:
            reason = _decoded(done.stderr) or output or f"it ended with status {done.returncode}."
            raise SurfaceError(self._redacted(reason).splitlines()[-1])
        if output.startswith("{"):
            return dict(json.loads(output))
        self._said = self._redacted(output)
        return None

    def _redacted(self, text: str) -> str:
        secrets = (name for name, node in self._nodes.items() if node.type == "secret")
        return hidden(masker({name: as_text(self._values[name]) for name in secrets})(text))


def _decoded(output: bytes) -> str:
    """Many programs on Windows write in its code page."""
    try:
        text = output.decode()
    except UnicodeDecodeError:
        text = output.decode(locale.getencoding(), errors="replace")
    return text.replace("\r\n", "\n").strip()


def _row_controls(node: ControlSpec, number: int, row: dict[str, Value]) -> Iterator[Control]:
    visible = [each for each in node.controls if each.type not in ("secret", "action")]
    cells = {each.label: as_text(row[each.id]) for each in visible}
    place: dict[str, Any] = {"row_key": f"{node.id}#{number}", "row": cells}
    for each in node.controls:
        value = row[each.id] if each in visible else None
        yield each.control(
            f"{node.id}#{number}.{each.id}", value=value, kin=f"{node.id}.{each.id}", **place
        )
    yield Control(
        f"{node.id}#{number}.#remove", "action", "Remove", kin=f"{node.id}#remove", **place
    )


def _at(address: Mapping[str, Any]) -> FormSurface:
    if not address["spec"]:
        raise InputError("this macro's form was built in Python, so run it with `Macro.run`.")
    return FormSurface(address["spec"])


def address_of(place: str) -> dict[str, Any]:
    return FormSurface(Path(place).expanduser()).address


def is_visible() -> bool:
    """It has no window of its own."""
    return False


def opened(address: Mapping[str, Any]) -> AbstractContextManager[FormSurface]:
    return nullcontext(_at(address))


def stand_in(address: Mapping[str, Any]) -> FormSurface:
    return _at(address).rehearsal()
