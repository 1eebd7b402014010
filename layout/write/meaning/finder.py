"""What the steps that find meanings have in common."""

from __future__ import annotations

from collections.abc import Iterator

from layout.tree.nodes import Node
from layout.write.meaning.roles import CONTROLS, Meaning, Role
from layout.write.meaning.survey import Survey

BAR_DP = 140
"""The height of a bar across the top of a page, at most."""


class Finder:
    """Adds to what earlier steps have found."""

    def __init__(self, survey: Survey, found: dict[Node, Meaning]) -> None:
        self.survey, self.found = survey, found

    def role(self, node: Node) -> Role | None:
        return self.found[node].role if node in self.found else None

    def roles_around(self, node: Node) -> set[Role | None]:
        return set(map(self.role, self.survey.around(node)))

    def free(self) -> Iterator[Node]:
        """The nodes that mean nothing yet and lie in no control, the outer ones first."""
        waiting = [self.survey.tree]
        while waiting:
            node = waiting.pop()
            if node not in self.found and node is not self.survey.tree:
                yield node
            if self.role(node) not in CONTROLS:
                waiting += self.survey.parts(node)[::-1]

    def tag(self, node: Node) -> str | None:
        view = self.survey.view(node)
        return view.tag if view else None
