"""What keeps a container in a layout, whatever its geometry."""

from __future__ import annotations

import re
from collections.abc import Container

from layout.android.nodes import Node

_GEOMETRY = re.compile(
    r"id|layout_(?!behavior|anchor)\w+|padding\w*|orientation|gravity|weightSum|min(Width|Height)"
    r"|baselineAligned|visibility"
)
_NOT_IN_CONSTRAINT_LAYOUT = ("showDividers", "measureWithLargestChild", "ignoreGravity")


def why_untouchable(node: Node, named_in_code: Container[str]) -> str | None:
    """What keeps it from even becoming a ConstraintLayout."""
    if node.id and node.id in named_in_code:
        return "the app's code uses its id, and may rely on its class"
    if unknown := [name for name in _NOT_IN_CONSTRAINT_LAYOUT if name in node.attributes]:
        return f"ConstraintLayout has no {unknown[0]}"
    for child in node.children:
        if child.site.document is not node.element.document or child.element.tag == "include":
            return "it includes a <merge> or a layout that is missing"
        if child.tag == "ViewStub":
            return "what its ViewStub inflates is not known"
        for name, value in child.site.attributes.items():
            if ":layout_" in name and value.startswith("@{"):
                return f"a binding sets the layout of {child.name}"
    ids = [child.id for child in node.children if child.id]
    return "two of its views have the same id" if len(set(ids)) < len(ids) else None


def why_seen(node: Node) -> str | None:
    """What makes it more than geometry."""
    for key, value in node.element.attributes.items():
        if value.startswith(("@{", "@={")) and key != "android:visibility":
            return f"a binding sets its {key.partition(':')[2]}"
    if "visibility" in node.attributes and any(each.toggled for each in [*node.walk()][1:]):
        return "it is hidden apart from a view in it, which a Group can't do"
    if extra := [name for name in node.attributes if not _GEOMETRY.fullmatch(name)]:
        return f"its {extra[0]} would be lost"
    if any(words.endswith("no sizes") for words in node.assumptions):
        return "its style is not known"
    return None
