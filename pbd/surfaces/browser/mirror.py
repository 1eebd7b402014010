"""The controls of one frame's document, kept up to date from the changes that it tells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from pbd.controls.values import as_text
from pbd.surfaces.base import Control
from pbd.surfaces.browser.messages import Change, Described
from pbd.surfaces.web import TAB_OR_FRAME

_numbers = count(1)


class Mirror:
    def __init__(self, document: str, scope: str, traits: dict[str, str], places: str) -> None:
        """`traits` and `places` are those of the frame, which all its controls share."""
        self._places = places
        self.document, self.scope, self.version = document, scope, 0
        self.is_restless = False
        """Whether its timers never end, so that there is no point in waiting for them."""
        self._number, self._traits, self._window = next(_numbers), traits, ""
        self._controls: dict[str, Control] = {}
        self._found: list[tuple[Control, int]] = []
        self._listed: dict[str, Control] | None = None

    def key(self, number: int) -> str:
        return f"{self._number}:{number}"

    def number(self, key: str) -> int | None:
        """The page script's number for a key, if the key is from this document."""
        document, _, rest = key.partition(":")
        return int(rest.partition(":")[0]) if document == str(self._number) else None

    def apply(self, change: Change) -> None:
        if change.since == 0:
            self._controls = {}
        elif change.since != self.version:
            self.version = -1  # One was missed. The next look starts afresh.
            return
        order = list(self._controls) if change.splice else []
        described = (self._control(each, change) for each in change.controls)
        controls = self._controls | {control.key: control for control in described}
        if change.splice:
            start, removed, added = change.splice
            order[start : start + removed] = map(self.key, added)
            controls = {key: controls[key] for key in order if key in controls}
        self.version, self._controls, self._listed = change.version, controls, None

    def identify(self, imported: Sequence[Control], found: list[list[int]]) -> None:
        """Note which elements the selectors of imported controls have found."""
        pairs = [(c, n) for c, numbers in zip(imported, found, strict=False) for n in numbers]
        if pairs != self._found:
            self._found, self._listed = pairs, None

    def controls(self, window: str) -> dict[str, Control]:
        """By key, in reading order. It is the same object for as long as nothing changes."""
        if window != self._window:
            self._controls = {k: replace(c, window=window) for k, c in self._controls.items()}
            self._window, self._listed = window, None
        if self._listed is None:
            self._listed = self._with_imported() if self._found else self._controls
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
            is_time=described["traits"].get("type") == "time",
            landmark=f"{described['landmark']}|{self._places}",
            window=self._window,
            codes=described.get("codes", ()),
            look=described["look"],
        )

    def _with_imported(self) -> dict[str, Control]:
        """A recording can only guess a control's type and name. Where it differs from the page,
        the element is listed a second time, as the recording knows it."""
        controls = dict(self._controls)
        for imported, number in self._found:
            key = self.key(number)
            real = controls.get(key)
            is_elsewhere = imported.window == TAB_OR_FRAME and bool(self._window or self._traits)
            is_same = real and real.type == imported.type and imported.label in ("", real.label)
            if is_elsewhere or not is_same:
                key = f"{key}:{imported.type}:{hash(imported.label)}"
                value = as_text(real.value) if real and real.value is not None else None
                controls.setdefault(
                    key,
                    replace(
                        imported,
                        key=key,
                        value=None if imported.type in ("action", "secret") else value,
                        scope=self.scope,
                        window=TAB_OR_FRAME if is_elsewhere else self._window,
                    ),
                )
            controls[key] = replace(
                controls[key], traits={**controls[key].traits, **imported.traits}
            )
        return controls
