"""Names for a tree's nodes, so that a change can be about a group as well as a view."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from layout.design import Design
from layout.tree.nodes import Arrange, Node, parents

PAGE = "^page"
_UP = "^"


def members(node: Node) -> list[int]:
    """Its own view, or else the outermost in it."""
    if node.view is not None:
        return [node.view]
    return [view for part in (*node.children, *node.overlays) for view in members(part)]


def noun(node: Node) -> str:
    """What a group is called. Its widest arrangement is the one that was drawn, or like it."""
    return node.role or ("column" if node.props[-1][1].arrange is Arrange.COLUMN else "row")


def view_of(part: str, design: Design) -> str:
    """The id in a part's name. Empty for the page."""
    return part if part in design.index or _UP not in part else part.rpartition(_UP)[0]


def renamed(part: str, ids: Mapping[str, str]) -> str | None:
    """The name in another design, if `ids` has its view."""
    if part in ids or part == PAGE:
        return ids.get(part, PAGE)
    view, _, group = part.rpartition(_UP)
    return f"{ids[view]}{_UP}{group}" if view in ids else None


def in_words(part: str, design: Design) -> str:
    if part in design.index:
        return part
    view, _, group = part.rpartition(_UP)
    return f"the {group.rstrip('0123456789')} around {view}" if view else "the page"


class Parts:
    """A view goes by its id, and a group by its first view, as in `card0^row`.

    Revising a layout makes new nodes in the same order, and `on` carries the names over to them.
    """

    def __init__(self, tree: Node, names: list[str]) -> None:
        self.tree, self.parents = tree, parents(tree)
        self.names = dict(zip(tree.walk(), names, strict=True))
        self.nodes = {name: node for node, name in self.names.items()}

    @classmethod
    def of(cls, tree: Node, design: Design) -> Parts:
        firsts: dict[Node, str] = {}
        names, taken = [], Counter[str]()
        for node in reversed(list(tree.walk())[1:]):
            if node.view is not None:
                name = firsts[node] = design.views[node.view].id
            else:
                firsts[node] = next((firsts[p] for p in (*node.children, *node.overlays)), "")
                name = f"{firsts[node]}{_UP}{noun(node)}"
                taken[name] += 1
                if taken[name] > 1:
                    name += str(taken[name])
            names.append(name)
        return cls(tree, [PAGE, *reversed(names)])

    def on(self, tree: Node) -> Parts:
        return self if tree is self.tree else Parts(tree, list(self.names.values()))

    def path(self, node: Node) -> list[Node]:
        """From the page down to the node."""
        found = [node]
        while found[-1] in self.parents:
            found.append(self.parents[found[-1]])
        return found[::-1]
