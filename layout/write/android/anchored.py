"""An anchored screen as ConstraintLayouts, whose vocabulary it shares."""

from __future__ import annotations

import re
from fractions import Fraction

from layout.base.geometry import END, START, Axis, Size
from layout.base.names import unique
from layout.design import View
from layout.design.scene import SCREEN
from layout.model import Layout
from layout.tree.anchors import (
    Anchor,
    Baseline,
    Between,
    CirclePin,
    Constraint,
    Link,
    Pin,
    Stretch,
    anchors_of,
)
from layout.write.android.growth import hung_from_text, leans_on, wordy
from layout.write.android.nesting import Tree
from layout.write.android.widgets import (
    DIRECTIONS,
    EDGES,
    LAYOUT,
    NESTED_SCROLLER,
    PACKAGE,
    Widgets,
    number,
)
from layout.write.xml import Element


class AnchoredWriter:
    def __init__(self, layout: Layout, band: Size, widgets: Widgets) -> None:
        anchored = layout.anchored(band)
        assert anchored
        self._wordy = wordy(layout)
        anchored = hung_from_text(layout, anchored, band)
        self.layout, self.anchored, self.widgets = layout, anchored, widgets
        self.tree, self.views = Tree(layout, anchored), layout.design.views
        guides = {
            (self.tree.host[view], axis, anchor.target, anchor.at): None
            for axis in Axis
            for view, constraint in enumerate(anchored.constraints[axis])
            for _, anchor in anchors_of(constraint)
            if anchor.is_guideline
        }
        names = [f"guide_{'xy'[axis]}_{round(at * 100)}" for _, axis, _, at in guides]
        self.ids = unique([*widgets.ids, *names])
        self.guides = dict(zip(guides, self.ids[len(self.views) :], strict=True))

    def root(self) -> Element:
        filling = {"android:layout_width": "match_parent", "android:layout_height": "match_parent"}
        root = Element(LAYOUT, dict(filling), self._contents(SCREEN))
        if self.anchored.min_height:
            root.attributes["android:layout_height"] = "wrap_content"
            root.attributes["android:minHeight"] = self.widgets.dp(self.anchored.min_height)
            root = Element("ScrollView", filling | {"android:fillViewport": "true"}, [root])
        return root

    def _contents(self, host: int) -> list[Element]:
        children = self.tree.children[host]
        guides = [self._guide(*key) for key in self.guides if key[0] == host] if children else []
        return guides + [self._element(view) for view in children]

    def _guide(self, host: int, axis: Axis, target: int, at: float) -> Element:
        attributes = {
            "android:id": f"@+id/{self.guides[host, axis, target, at]}",
            "android:layout_width": "wrap_content",
            "android:layout_height": "wrap_content",
        }
        if target == host:
            attributes["android:orientation"] = DIRECTIONS[axis.other].lower()
            attributes["app:layout_constraintGuide_percent"] = number(at)
            return Element(f"{PACKAGE}.Guideline", attributes)
        # A guideline can only divide its parent. A biased point divides a sibling in the same way.
        for edge in (edge for edges in EDGES for edge in edges):
            attributes[f"app:layout_constraint{edge}_to{edge}Of"] = f"@id/{self.ids[target]}"
        attributes[f"app:layout_constraint{DIRECTIONS[axis]}_bias"] = number(at)
        return Element("Space", attributes)

    def _element(self, index: int) -> Element:
        contents, tables = self._contents(index), self.anchored.constraints
        element = self.widgets.element(index, holds_views=bool(contents))
        element.children = contents
        for axis in Axis:
            element.attributes |= self._constraint(index, axis, tables[axis][index])
        self.widgets.hug(element, index, [_fixed_size(table[index]) for table in tables])
        height = _fixed_size(tables[Axis.Y][index])
        if height and index in self._wordy and (contents or element.has_words):
            element.attributes["android:layout_height"] = "wrap_content"
            element.attributes["android:minHeight"] = self.widgets.dp(height)
        if element.has_words and element.attributes["android:layout_width"] == "wrap_content":
            element.attributes |= self._room_to_grow(index)
        if contents and height is None and _scrolls_down(self.views[index]):
            inner = {"android:id": f"@+id/{self.widgets.unused(f'{self.ids[index]}_content')}"}
            inner |= {
                "android:layout_width": "match_parent",
                "android:layout_height": "wrap_content",
            }
            element.tag, element.children = NESTED_SCROLLER, [Element(LAYOUT, inner, contents)]
            element.attributes["android:fillViewport"] = "true"
        return element

    def _room_to_grow(self, view: int) -> dict[str, str]:
        """A text that is held at its start wraps before it runs into what comes after it."""
        across, after = (
            self.anchored.constraints[Axis.X],
            self.layout.scene.beside[Axis.X][END][view],
        )
        if not isinstance(own := across[view], Pin) or own.side != START:
            return {}
        host, sizes = self.tree.host, [device.size for device in self.layout.devices]
        if after is not None and (host[after] != host[view] or leans_on(across, after, view)):
            return {}
        target, side = (host[view], END) if after is None else (after, START)
        spans = [self.layout.spans(size)[Axis.X] for size in (self.layout.design.size, *sizes)]
        if any(each[view][END] > each[target][side] for each in spans):
            return {}
        return {
            f"app:layout_constraintEnd_to{EDGES[Axis.X][side]}Of": self._reference(view, target),
            "app:layout_constraintHorizontal_bias": "0",
            "app:layout_constrainedWidth": "true",
        }

    def _constraint(self, view: int, axis: Axis, constraint: Constraint) -> dict[str, str]:
        prefix, direction = "app:layout_constraint", DIRECTIONS[axis]
        attributes: dict[str, str] = {}
        anchors, size = anchors_of(constraint), _fixed_size(constraint)
        match constraint:
            case Pin(ratio=ratio) if ratio:
                a, b = Fraction(ratio).limit_denominator(10_000).as_integer_ratio()
                attributes[f"{prefix}DimensionRatio"] = f"H,{a}:{b}"
            case Stretch(max=maximum) if maximum:
                attributes[f"{prefix}{axis.dimension.title()}_max"] = self.widgets.dp(maximum)
            case Baseline(target):
                attributes[f"{prefix}Baseline_toBaselineOf"] = self._reference(view, target)
            case CirclePin(target, radius, angle):
                attributes[f"{prefix}Circle"] = self._reference(view, target)
                attributes[f"{prefix}CircleRadius"] = self.widgets.dp(radius)
                attributes[f"{prefix}CircleAngle"] = number(angle % 360)
            case Link(chain, position):
                anchors = _chain_anchors(constraint)
                if chain.style != "weighted":
                    if position == 0:
                        attributes[f"{prefix}{direction}_chainStyle"] = chain.style
                elif len(set(chain.sizes)) > 1:
                    attributes[f"{prefix}{direction}_weight"] = str(chain.sizes[position])
        if isinstance(constraint, Between | Stretch) and constraint.bias != 0.5:
            attributes[f"{prefix}{direction}_bias"] = number(constraint.bias)
        for side, anchor in anchors:
            own = EDGES[axis][side]
            if anchor.is_guideline:
                key = self.tree.host[view], axis, anchor.target, anchor.at
                attributes[f"{prefix}{own}_to{own}Of"] = f"@id/{self.guides[key]}"
            else:
                theirs = EDGES[axis][int(anchor.at)]
                attributes[f"{prefix}{own}_to{theirs}Of"] = self._reference(view, anchor.target)
            # On a dense screen, one px beside a centred view is only how the source rounded.
            rounding = isinstance(constraint, Between) and self.layout.design.density >= 2
            if abs(anchor.margin) > rounding:
                attributes[f"android:layout_margin{own}"] = self.widgets.dp(anchor.margin)
        # 0dp means "stretch", so an empty view is a Space that wraps nothing.
        written = "0dp" if size is None else self.widgets.dp(size) if size else "wrap_content"
        return attributes | {f"android:layout_{axis.dimension}": written}

    def _reference(self, view: int, target: int) -> str:
        if target == self.tree.host[view]:
            return "parent"
        declared = self.tree.position[target] < self.tree.position[view]
        return f"@{'' if declared else '+'}id/{self.ids[target]}"


def _scrolls_down(view: View) -> bool:
    is_sideways = re.search("Horizontal|Pager", view.widget or "")
    left, top, right, bottom = view.box
    return view.kind == "list" and not is_sideways and 2 * (bottom - top) > right - left


def _fixed_size(constraint: Constraint) -> int | None:
    match constraint:
        case Link(chain, position):
            return None if chain.style == "weighted" else chain.sizes[position]
        case Stretch() | Pin(ratio=float()):
            return None
    return constraint.size


def _chain_anchors(link: Link) -> list[tuple[int, Anchor]]:
    chain, position = link
    first, last = position == 0, position == len(chain.members) - 1
    before = (chain.container, START) if first else (chain.members[position - 1], END)
    after = (
        (chain.container, END, chain.margins[-1])
        if last
        else (chain.members[position + 1], START, 0)
    )
    return [(START, Anchor(*before, chain.margins[position])), (END, Anchor(*after))]
