"""A learned target, as the source of a Playwright locator."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

from pbd.macros.clues import TEXT, Clue
from pbd.macros.targets import Target
from pbd.macros.variables import Variable
from pbd.surfaces import web
from pbd.surfaces.base import Control

Naming = Callable[[Variable], str]
"""Gives the expression for a variable's value."""

ROW, TURN = Variable("row"), Variable("loop")
"""The row and the number of the present pass."""

LASTING_ATTRIBUTES = ("data-testid", "data-test", "data-cy", "name", "id", "value", "title")
_ROLES = {"a": "link", "button": "button", "input": "button"}
_LISTS = {"choice": "combobox", "choices": "listbox"}


def literal(value: object) -> str:
    """Python source for a text, a number or a list of them."""
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(literal, value))}]"
    text = repr(value)
    return f'"{text[1:-1]}"' if isinstance(value, str) and not {"'", '"'} & set(value) else text


def tag_of(control: Control) -> str:
    """The last step of its kin, which is CSS."""
    return control.kin.rpartition(" ")[2]


def without_classes(kin: str) -> str:
    return re.sub(r"\.\S+", "", kin)


def attribute_selector(target: Target) -> str | None:
    """CSS for an attribute that was the same in every demonstration, and no other control's."""
    stable = {c.name: str(c.value) for c in target.clues if c.kind == "trait"}
    for name in (name for name in LASTING_ATTRIBUTES if name in stable):
        sharing = (
            sum(other.traits.get(name) == stable[name] for other in context.state)
            for _, context in target.chosen
        )
        if max(sharing) == 1:
            if name == "id" and re.fullmatch(r"[A-Za-z_][\w-]*", stable[name]):
                return f"#{stable[name]}"
            return f"[{name}={json.dumps(stable[name], ensure_ascii=False)}]"
    return None


class Locator:
    def __init__(
        self, target: Target, naming: Naming, clues: tuple[Clue, ...] | None = None
    ) -> None:
        """`clues` stand in for those of its likeliest selector."""
        self._target, self._naming = target, naming
        self.control: Control = target.chosen[-1][0]
        self.landmark = web.Landmark.of(self.control)
        self._clues = target.best.clues if clues is None else clues

    def _clue(self, *kinds: str) -> Clue | None:
        return next((c for kind in kinds for c in self._clues if c.kind == kind), None)

    @property
    def scope(self) -> str:
        if self.control.window == web.TAB_OR_FRAME:
            return f"do.elsewhere({literal(self.control.scope)})"
        tab = {"": "page", web.NEW_TAB: "do.new_tab()"}.get(self.control.window, "do.tab(-2)")
        return f"frame({tab}, {literal(self.landmark.frames)})" if self.landmark.frames else tab

    @property
    def all_rows(self) -> str:
        # A page may have other tables, whose rows lack this cell.
        cell = re.search(r"\btr\b\S* > (t[dh]\.[\w-]+)", self.control.kin)
        css = (
            f"{self.landmark.row}:has(> {cell[1]})"
            if cell and self.landmark.cell
            else self.landmark.row
        )
        return f"{self.scope}.locator({literal(css)})"

    @property
    def rows(self) -> str | None:
        """Those that it may be in, if that matters."""
        if not self.landmark.row:
            return None
        if self._clue("this row"):
            return self._naming(ROW)
        texts = [literal(clue.value) for clue in self._clues if clue.kind == "cell"]
        if clue := self._clue("row holds", "row mentions"):
            texts.append(self._wanted(clue))
        return f"holding({self.all_rows}, {', '.join(texts)})" if texts else None

    def __str__(self) -> str:
        if self.control.kin == web.PAGE:
            return f'{self.scope}.locator(":root")'
        if self._clue("this row") and not self.landmark.row:
            return self._naming(ROW)
        if day := next(
            (c.variable for c in self._clues if c.variable and c.variable.source == "day"), None
        ):
            cells = f"{self.scope}.locator({literal(without_classes(self.control.kin))})"
            return f"do.day({cells}, {self._naming(day._replace(source='input'))})"
        if place := self._place():
            return f"shown({self.scope}.locator({literal(self.control.kin)})){place}"
        scope = self.rows or self.scope
        return self._imported(scope) or self._named(scope) or self._unnamed(scope)

    def _place(self) -> str:
        clue = self._clue("position is", "position is the turn", "position", "from the end")
        if clue is None or not self.control.kin:
            return ""
        if clue.variable:
            return f".nth(as_ordinal({self._naming(clue.variable)}) - 1)"
        if clue.kind == "position is the turn":
            return f".nth({self._naming(TURN)})"
        return f".nth({int(clue.value) - 1 if clue.kind == 'position' else -int(clue.value)})"

    def _wanted(self, clue: Clue) -> str:
        if clue.variable is None:
            return literal(clue.value)
        loosely = "mentioning" if clue.kind in ("label has", "row mentions") else "like"
        return f"{loosely}({self._naming(clue.variable)})"

    def _imported(self, scope: str) -> str | None:
        stable = Control("", "action", traits={clue.name: "" for clue in self._target.clues})
        chains = web.selectors_of(stable)
        if not chains or any(clue.variable for clue in self._clues):
            return None
        for selector in min(chains, key=lambda chain: chain[-1].startswith(("aria/", "text/"))):
            kind, _, query = selector.partition("/")
            if kind == "aria":
                scope = f"called({scope}, {literal(self.control.label)})"
            elif kind == "text":
                scope += f".get_by_text({literal(query)})"
            else:
                written = {"xpath": f"xpath={query}", "pierce": query}.get(kind, selector)
                scope += f".locator({literal(written)})"
        return scope

    def _named(self, scope: str) -> str | None:
        clue = self._clue("label is like", "label is", "label has", "label")
        if clue is None:
            return None
        control, named = self.control, self.landmark.named
        name = self._wanted(clue)
        exactly = name if clue.variable else f"{name}, exact=True"
        role = control.traits.get("role") or _LISTS.get(control.type)
        if control.type == "action":
            role = role or _ROLES.get(tag_of(control))
        if not control.kin:
            return f"called({scope}, {name})"
        if clue.name == TEXT:
            own = literal(tag_of(control))
            return f"{scope}.get_by_text({exactly}).and_({self.scope}.locator({own}))"
        if named == "icon":
            return f"icon({scope}, {self._naming(clue.variable) if clue.variable else name})"
        if role == "combobox" and control.type == "action":  # Its name goes on with its value.
            return f'{scope}.get_by_role("combobox", name={name})'
        if named in ("label", "text") and role:
            return f"{scope}.get_by_role({literal(role)}, name={exactly})"
        if named == "text" and "." in (tag := tag_of(control)):  # Its text may show elsewhere too.
            whole = name if clue.variable else f"like({name})"
            return f"{scope}.locator({literal(tag)}).filter(has_text={whole})"
        if named == "column" and self.rows and not self.landmark.cell:
            inside = "" if control.type == "output" else f".locator({literal(tag_of(control))})"
            return f"grid_cell({scope}, {name}){inside}"
        if named in ("label", "text", "placeholder", "title"):
            return f"{scope}.get_by_{named}({exactly})"
        if named == "column" or (not clue.variable and attribute_selector(self._target)):
            return None
        kind = "text" if control.type == "output" else "field"
        return f"{kind}_{'before' if named == 'after' else 'after'}({scope}, {name})"

    def _unnamed(self, scope: str) -> str:
        if (clue := self._clue("trait is like")) and clue.variable:
            attribute = literal("href" if clue.name == "link" else clue.name)
            return f"having({scope}, {attribute}, {self._naming(clue.variable)})"
        if selector := attribute_selector(self._target):
            return f"{scope}.locator({literal(selector)})"
        if not self.rows:
            role = self.control.traits.get("role")
            css = self.control.kin + (f"[role={json.dumps(role)}]" if role else "")
            return f"{scope}.locator({literal(css)})"
        if self.landmark.cell:
            scope += f'.locator(":scope > :nth-child({self.landmark.cell})")'
            if self.control.type == "output":
                return scope
        return f"{scope}.locator({literal(tag_of(self.control))})"
