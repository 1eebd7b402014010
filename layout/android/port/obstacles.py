"""What in a layout's XML keeps a container there, whatever its geometry."""

from __future__ import annotations

import re

from layout.android.nodes import ViewNode
from layout.android.read.project import Project

_GEOMETRY = re.compile(
    r"id|layout_(?!behavior|anchor)\w+|padding\w*|orientation|gravity|weightSum|baselineAligned"
)
_NOT_IN_CONSTRAINT_LAYOUT = (
    "showDividers",
    "measureWithLargestChild",
    "ignoreGravity",
    "measureAllChildren",
    "foregroundGravity",
    "baselineAlignedChildIndex",
)
_PLACES = re.compile(r"android:(id|layout_(below|above|to\w+Of|align\w+))")


def why_untouchable(node: ViewNode) -> str | None:
    """What keeps it from even becoming a ConstraintLayout."""
    if unknown := [name for name in _NOT_IN_CONSTRAINT_LAYOUT if name in node.attributes]:
        return f"ConstraintLayout has no {unknown[0]}"
    if _has_unknown_style(node):
        return "its style is not known"
    for name, value in node.element.attributes.items():
        if value.startswith("@{") and re.fullmatch(r"app:\w+|\w+|.*:(orientation|gravity)", name):
            return f"the binding of {name} may rely on its class"
    for child in node.children:
        if child.site.document is not node.element.document or child.element.tag == "include":
            return "it includes a <merge> or a layout that is missing"
        if child.tag == "ViewStub":
            return "what its ViewStub inflates is not known"
        if child.is_helper:
            return f"{child.name} has no effect there, and would have one"
        if child.flag("duplicateParentState"):
            return f"{child.name} shares its state"
        for name, value in child.site.attributes.items():
            if ":layout_" in name and value.startswith("@{"):
                return f"a binding sets the layout of {child.name}"
    return None


def why_seen(node: ViewNode, project: Project) -> str | None:
    """What makes it more than geometry."""
    document = node.element.document
    for key, value in node.element.attributes.items():
        if value.startswith(("@{", "@={")):
            return f"a binding sets its {key.partition(':')[2]}"
    if extra := [name for name in node.attributes if not _GEOMETRY.fullmatch(name)]:
        return f"its {extra[0]} would be lost"
    if any(child.tag in ("requestFocus", "tag") for child in node.element.children):
        return "it holds more than views"
    if not node.id:
        return None
    name = re.compile(rf"(?i)(id/|@=?{{.*\b){node.id.replace('_', '_?')}\b")
    for element in document.root.walk():
        for key, value in element.attributes.items():
            if name.search(value) and not _PLACES.fullmatch(key):
                return f"{key} names it"
    others = (
        f for f in project.mentions(f"id/{node.id}") if not f.parent.name.startswith("layout")
    )
    return next((f"{file.name} names it" for file in others), None)


def _has_unknown_style(node: ViewNode) -> bool:
    return any(words.endswith("no sizes") for words in node.assumptions)
