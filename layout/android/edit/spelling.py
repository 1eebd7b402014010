"""Changes to one view on one axis, in the attributes that it already uses."""

from __future__ import annotations

import re

from layout.android.check.structure import anchor_names, axis_of
from layout.android.document import Changes
from layout.android.nodes import ViewNode
from layout.android.read.attributes import side_source
from layout.android.solve.anchors import DIMENSIONS, DIRECTIONS

Edit = dict[str, str | None]

WRAP_CONTENT, MATCH_PARENT, MATCH_CONSTRAINT = "wrap_content", "match_parent", "0dp"

_ODD = re.compile(r"-.*|0\.\d\d+")
_PULLS = (
    {"start", "end", "left", "right", "center_horizontal", "fill_horizontal"},
    {"top", "bottom", "center_vertical", "fill_vertical"},
)
_PULL_NAMES = (
    {0: "start", 0.5: "center_horizontal", 1: "end"},
    {0: "top", 0.5: "center_vertical", 1: "bottom"},
)


class Spelling:
    def __init__(self, node: ViewNode, axis: int) -> None:
        self.node, self.axis = node, axis
        self.dimension, self.direction = DIMENSIONS[axis], DIRECTIONS[axis]

    def edges(self, prefix: str) -> tuple[str, str]:
        """Start and End, unless its attributes of this family all say Left and Right."""
        if self.axis:
            return "Top", "Bottom"
        names = " ".join(name for name in self.node.attributes if name.startswith(prefix))
        absolute = re.search("Left|Right", names) and not re.search("Start|End", names)
        return ("Left", "Right") if absolute else ("Start", "End")

    def size(self, size: str | int) -> Edit:
        written = size if isinstance(size, str) else f"{size}dp"
        return {f"android:layout_{self.dimension.lower()}": written}

    def margins(self, before: int | None, after: int | None) -> Edit:
        """None leaves a side as it is. A margin for several sides is split if it has to be."""
        node, axis, own = self.node, self.axis, self.node.margin[self.axis]
        wanted = [own[side] if new is None else new for side, new in enumerate((before, after))]
        if tuple(wanted) == own:
            return {}
        sources = [side_source(node.lengths, "layout_margin", axis, side, False) for side in (0, 1)]
        both = f"layout_margin{self.direction}"
        if sources[0] == both and wanted[0] == wanted[1]:
            return {f"android:{both}": f"{wanted[0]}dp" if wanted[0] else None}
        edit: Edit = {}
        if sources[0] == "layout_margin":
            edit[f"android:layout_margin{DIRECTIONS[1 - axis]}"] = node.attributes["layout_margin"]
        for source, edge, was, now in zip(
            sources, self.edges("layout_margin"), own, wanted, strict=True
        ):
            name = f"android:layout_margin{edge}"
            shared = source in ("layout_margin", both)
            if shared:
                edit[f"android:{source}"] = None
            if source and shared and now == was:
                edit[name] = node.attributes[source]
            elif now != was:
                from_style = not shared and name not in node.site.attributes
                edit[name] = f"{now}dp" if now or from_style else None
        return edit

    def margin(self, side: int, length: int) -> Edit:
        return self.margins(None, length) if side else self.margins(length, None)

    def gravity(self, pull: float, default: float) -> Edit:
        words = self.node.attributes.get("layout_gravity", "").replace(" ", "").split("|")
        if "center" in words:
            words += ["center_horizontal", "center_vertical"]
        kept = [word for word in words if word in _PULLS[1 - self.axis]]
        own = self.node.layout_gravity[self.axis]
        if pull == (default if own is None else own):
            return {}
        words = [*kept, _PULL_NAMES[self.axis][pull]]
        centred = {*words} == {"center_horizontal", "center_vertical"}
        return {"android:layout_gravity": "center" if centred else "|".join(words)}

    def unanchored(self, parent: ViewNode) -> Edit:
        """Without its anchors on this axis, in a ConstraintLayout or a RelativeLayout."""
        names = [name for name in anchor_names(parent, self.node) if axis_of(name) == self.axis]
        return {self.written_as(name): None for name in names}

    def written_as(self, name: str) -> str:
        return f"app:{name}" if name.startswith("layout_constraint") else f"android:{name}"


def pruned(node: ViewNode, edit: Changes) -> Edit:
    """Only what differs. An include that is to set one layout attribute must set them all."""
    site, effective = node.site.attributes, node.attributes

    def differs(name: str, value: str | None) -> bool:
        if value is None:
            return name in site
        return effective.get(name.partition(":")[2], "").replace("@+", "@") != value

    changes = {name: value for name, value in edit.items() if differs(name, value)}
    inherits = "android:layout_width" not in site or "android:layout_height" not in site
    if node.site is node.element or not inherits or not any(":layout_" in name for name in edit):
        return changes
    roots = {name: value for name, value in node.element.attributes.items() if ":layout_" in name}
    return {name: value for name, value in {**roots, **edit}.items() if value is not None}


def cost(changes: Changes) -> int:
    """How many attributes change. Values that a reviewer would ask about count for more."""
    return sum(3 if _ODD.fullmatch(value or "") else 1 for value in changes.values())
