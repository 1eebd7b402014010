"""What each node of a layout is to its user, for any format to say in its own elements."""

from __future__ import annotations

from layout.design import deep_nesting
from layout.model import Layout
from layout.tree.nodes import Node
from layout.write.meaning.controls import controls
from layout.write.meaning.outline import Outliner
from layout.write.meaning.roles import CONTROLS, ENTRIES, PRESSED, TOGGLES, Meaning, Role
from layout.write.meaning.survey import Survey

__all__ = ["CONTROLS", "ENTRIES", "PRESSED", "TOGGLES", "Meaning", "Meanings", "Role"]


class Meanings(dict[Node, Meaning]):
    """Of every node in a tree of rows and columns."""

    def __init__(self, layout: Layout) -> None:
        with deep_nesting():
            self.survey = Survey(layout)
            super().__init__(controls(self.survey))
            Outliner(self.survey, self).add_all()

    def by_view(self) -> dict[int, Meaning]:
        return {node.view: meaning for node, meaning in self.items() if node.view is not None}
