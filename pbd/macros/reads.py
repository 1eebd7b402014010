"""The values that a run reads."""

from __future__ import annotations

from collections import Counter

from pbd.macros.context import Turn


class Reads:
    def __init__(self) -> None:
        self.flat: dict[str, str] = {}
        """All of them. A name that comes again is numbered."""
        self._uses = Counter[str]()
        self._by_turn: dict[int, tuple[Turn | None, dict[str, str]]] = {}

    def add(self, name: str, text: str, turn: Turn | None) -> None:
        self._uses[name] += 1
        self.flat[name if self._uses[name] == 1 else f"{name}_{self._uses[name]}"] = text
        self._by_turn.setdefault(id(turn), (turn, {}))[1][name] = text

    def items(self) -> list[dict[str, str]]:
        """A row for each innermost pass of a loop, with what was read around it."""
        chains = [_chain(turn) for turn, _ in self._by_turn.values() if turn]
        outer = {key for chain in chains for key in chain[:-1]}
        return [
            {
                n: text
                for key in chain
                if key in self._by_turn
                for n, text in self._by_turn[key][1].items()
            }
            for chain in chains
            if chain[-1] not in outer
        ]


def _chain(turn: Turn | None) -> list[int]:
    return [*(_chain(turn.outer) if turn else ()), id(turn)]
