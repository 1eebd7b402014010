"""The controls of one frame's document, kept up to date from the changes that it tells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from pbd.macros.values import as_text
from pbd.surfaces.base import Control
from pbd.surfaces.browser.messages import Change, Described

_numbers = count(1)


class Mirror:
    def __init__(self, document: str, scope: str, traits: dict[str, str], places: str) -> None:
        """`traits` and `places` are those of the frame, which all its controls share."""
        self._places = places
        self.document, self.scope, self.version = document, scope, 0
        self.is_restless = False
        """Whether its timers never end, so that there is no point in waiting for them."""
        self._number, self._traits, self._window = next(_numbers), traits, ""
        self._order: list[int] = []
        self._controls: dict[int, Control] = {}
        self._found: list[tuple[Control, int]] = []
        self._listed: list[Control] | None = None

    def key(self, number: int) -> str:
        return f"{self._number}:{number}"

    def number(self, key: str) -> int | None:
        """The page script's number for a key, if the key is from this document."""
        document, _, rest = key.partition(":")
        return int(rest.partition(":")[0]) if document == str(self._number) else None

    def apply(self, change: Change) -> None:
        if change.since == 0:
            self._order, self._controls = [], {}
        elif change.since != self.version:
            self.version = -1  # One was missed. The next look starts afresh.
            return
        if change.splice:
            start, removed, added = change.splice
            for number in set(self._order[start : start + removed]).difference(added):
                self._controls.pop(number, None)
            self._order[start : start + removed] = added
        for each in change.controls:
            self._controls[each["key"]] = self._control(each, change)
        self.version, self._listed = change.version, None

    def identify(self, imported: Sequence[Control], found: list[list[int]]) -> None:
        """Note which elements the selectors of imported controls have found."""
        pairs = [(c, n) for c, numbers in zip(imported, found, strict=False) for n in numbers]
        if pairs != self._found:
            self._found, self._listed = pairs, None

    def controls(self, window: str) -> list[Control]:
        if window != self._window:
            self._controls = {n: replace(c, window=window) for n, c in self._controls.items()}
            self._window, self._listed = window, None
        if self._listed is None:
            known = self._controls
            listed = [known[number] for number in dict.fromkeys(self._order) if number in known]
            self._listed = self._with_imported(listed) if self._found else listed
        return self._listed

    def _control(self, described: Described, change: Change) -> Control:
        row = described.get("row", 0)
        return Control(
            self.key(described["key"]),
            described["type"],
            described["label"],
            None if described["type"] in ("secret", "file") else described["value"],
            described["kin"],
            described["traits"] | self._traits,
            self.key(row) if row else "",
            change.rows.get(row, {}),
            self.scope,
            described.get("options", ()),
            landmark=f"{described['landmark']}|{self._places}",
            window=self._window,
            codes=described.get("codes", ()),
        )

    def _with_imported(self, listed: list[Control]) -> list[Control]:
        """A recording can only guess a control's type and name. Where it differs from the page,
        the element is listed a second time, as the recording knows it."""
        controls = {control.key: control for control in listed}
        for imported, number in self._found:
            key = self.key(number)
            real = controls.get(key)
            if not real or real.type != imported.type or imported.label not in ("", real.label):
                key = f"{key}:{imported.type}:{hash(imported.label)}"
                value = as_text(real.value) if real and real.value is not None else None
                controls.setdefault(
                    key,
                    replace(
                        imported,
                        key=key,
                        value=None if imported.type in ("action", "secret") else value,
                        scope=self.scope,
                        window=self._window,
                    ),
                )
            controls[key] = replace(
                controls[key], traits={**controls[key].traits, **imported.traits}
            )
        return list(controls.values())
