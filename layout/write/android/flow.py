"""Rows and columns as nested ConstraintLayouts, for one band of sizes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count

from layout.base.geometry import Axis, Size
from layout.model import Layout
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import (
    MENU_BUTTON_DP,
    Arrange,
    Fill,
    Fixed,
    Flex,
    Hug,
    Node,
    Props,
    Ratio,
    Share,
)
from layout.write.android.lists import Lists
from layout.write.android.room import Room
from layout.write.android.widgets import DIRECTIONS, EDGES, LAYOUT, NESTED_SCROLLER, Widgets, number
from layout.write.grids import as_rows
from layout.write.xml import Element

_APP = "app:layout_constraint"
_LISTS = "androidx.recyclerview.widget"
_LEADS = {"start": 0, "center": 0.5, "end": 1, "between": 0.5}
_NARROWEST_DP = 360


class FlowWriter:
    """XML has no lengths that follow the screen, so each is what it is at one typical size."""

    def __init__(self, layout: Layout, band: Size, widgets: Widgets, lists: Lists) -> None:
        self.layout, self.band, self.widgets, self._lists = layout, band, widgets, lists
        self.items: dict[str, Element] = {}
        """The root of each list's item layout, by the name of its file."""
        narrowest = round(_NARROWEST_DP * layout.design.density)
        sizes = (layout.design.size, *(d.size for d in layout.devices), (narrowest, narrowest))
        self.page = layout.page(*next((s for s in sizes if layout.band(s) == band), band))
        self._numbers = count(1)
        self._room = Room(layout, band, (max(band[0], narrowest), self.page[1]))

    def root(self) -> Element:
        filling = {"android:layout_width": "match_parent", "android:layout_height": "match_parent"}
        root, height = Element(LAYOUT, dict(filling)), self.layout.tree.at(self.band).height
        self._fill(root, self.layout.tree)
        if isinstance(height, Fill):
            return root
        root.attributes["android:layout_height"] = "wrap_content"
        if isinstance(height, Hug) and height.min:
            root.attributes["android:minHeight"] = self._dp(height.min)
        scroller = NESTED_SCROLLER if self.items else "ScrollView"
        return Element(scroller, filling | {"android:fillViewport": "true"}, [root])

    def _dp(self, length: Length | float) -> str:
        return self.widgets.dp(
            round(length.at(self.page) if isinstance(length, Length) else length)
        )

    def _group(self, role: str, tag: str = LAYOUT) -> Element:
        name = f"{role.replace(' ', '_') or 'group'}_{next(self._numbers)}"
        return Element(tag, {"android:id": f"@+id/{self.widgets.unused(name)}"})

    def _element(self, node: Node) -> Element:
        props = node.at(self.band)
        if node.view is None:
            element = self._group(node.role, "Space" if node.is_leaf else LAYOUT)
        else:
            element = self.widgets.element(node.view, holds_views=not node.is_leaf)
            size = props.type_size.at(self.page) if props.type_size else None
            self.widgets.set_type(element, node.view, size, props)
            if node in self._room.cramped and element.has_words:
                element.attributes["android:hyphenationFrequency"] = "normal"
        if node in self._lists:
            self._recycle(element, node)
        elif any(props.scroll) and node.children:
            inner = self._group("scrolled")
            inner.attributes["android:layout_width"] = (
                "wrap_content" if props.scroll[0] else "match_parent"
            )
            inner.attributes["android:layout_height"] = "wrap_content"
            element.tag = "ScrollView" if props.scroll[1] else "HorizontalScrollView"
            element.attributes["android:fillViewport"], element.children = "true", [inner]
            self._fill(inner, node)
            for each in inner.walk() if props.scroll[0] else ():  # There is no end to its room.
                each.attributes.pop("app:layout_constrainedWidth", None)
        else:
            self._fill(element, node)
        return element

    def _recycle(self, element: Element, node: Node) -> None:
        """The gaps between a list's items are the margins of its one item."""
        props, first = node.at(self.band), node.children[0]
        own, item = first.at(self.band), self._element(first)
        is_across = props.arrange is Arrange.ROW and not isinstance(own.width, Fill)
        columns = props.columns if props.arrange is Arrange.GRID else 1
        columns = len(node.children) if props.arrange is Arrange.ROW else columns
        is_grid = columns > 1 and not is_across
        item.attributes["android:id"] = (
            f"@+id/{self.widgets.unused(f'{self._lists.words(node)}_item')}"
        )
        for axis in Axis:
            self._size(item, own, axis)
            if item.attributes[size := f"android:layout_{axis.dimension}"] == "0dp":
                item.attributes[size] = (
                    "match_parent" if axis == Axis.X and not is_across else "wrap_content"
                )
        item.attributes = {
            k: v for k, v in item.attributes.items() if not k.startswith("app:layout_")
        }
        gap, sides = (
            [each.at(self.page) for each in props.gap],
            [(s or ZERO).at(self.page) for s in own.margin],
        )
        padding = [side.at(self.page) for side in props.padding]
        if len(node.children) > 2 and self._lists.has_rules(node):
            rule = node.children[1].at(self.band)
            gap[1] = sum((side or ZERO).at(self.page) for side in rule.margin[1::2])
            item.attributes["android:foreground"] = self.widgets.looks.rule(node.children[1])
        if is_grid:
            sides[0], sides[2] = sides[0] + gap[0] / 2, sides[2] + gap[0] / 2
            padding[0], padding[2] = (max(0, padding[at] - gap[0] / 2) for at in (0, 2))
        far = 2 if is_across else 3
        sides[far], padding[far] = sides[far] + gap[far - 2], max(0, padding[far] - gap[far - 2])
        for axis in Axis:
            self._add_margins(item, axis, *sides[axis::2])
        self.items[name := self._lists.file(node)] = self._lists.as_item(node, item)
        element.tag = f"{_LISTS}.RecyclerView"
        stated = {
            "android:orientation": "horizontal" * is_across,
            "android:clipToPadding": "false" * any(padding),
            "android:nestedScrollingEnabled": "false" * (not any(props.scroll) and not is_across),
            "app:layoutManager": f"{_LISTS}.{'Grid' if is_grid else 'Linear'}LayoutManager",
            "app:spanCount": str(columns) * is_grid,
            "tools:itemCount": str(self._lists.count(node)),
            "tools:listitem": f"@layout/{name}",
        }
        edges = zip(("Start", "Top", "End", "Bottom"), padding, strict=True)
        stated |= {f"android:padding{edge}": self._dp(px) * bool(round(px)) for edge, px in edges}
        element.attributes |= {key: value for key, value in stated.items() if value}

    def _fill(self, element: Element, node: Node) -> None:
        host = element
        if node.overlays and node.children:  # Overlays are measured from outside the padding.
            host = self._group("flow")
        if node.items(self.band):
            self._add_children(host, node)
        if host is not element:
            is_tall = not isinstance(node.at(self.band).height, Hug)
            self._place(host, Props(height=Fill() if is_tall else Hug()), Axis.X, Axis.Y)
        for hidden in (child for child in node.children if not child.at(self.band).visible):
            host.children.append(self._gone(self._element(hidden)))
        layers = {overlay: self._element(overlay) for overlay in node.overlays}
        for overlay, layer in layers.items():
            self._place(layer, overlay.at(self.band), Axis.X, Axis.Y)
            if not overlay.at(self.band).visible:
                self._gone(layer)
        if layers:
            element.attributes["android:clipChildren"] = "false"
            under = [layer for overlay, layer in layers.items() if overlay.layer < 0]
            over = [layer for overlay, layer in layers.items() if overlay.layer >= 0]
            element.children = [*under, *[host] * (host is not element), *over]

    def _gone(self, element: Element) -> Element:
        """It stays in the file, since the app's code finds it by its id at every size."""
        self._place(element, Props(), Axis.X, Axis.Y)
        element.attributes["android:visibility"] = "gone"
        return element

    def _add_children(self, element: Element, node: Node) -> None:
        children, props = node.items(self.band), node.at(self.band)
        if props.arrange is Arrange.GRID:
            children, props = as_rows(node, self.band)
        for edge, side in zip(("Start", "Top", "End", "Bottom"), props.padding, strict=True):
            element.attributes |= {f"android:padding{edge}": self._dp(side)} if side else {}
        items = []
        for child in children:
            item, own = self._element(child), child.at(self.band)
            if child in self._room.outgrown and isinstance(own.width, Fill):
                own = replace(own, width=Hug(own.width.max))
                for label in item.children:
                    if label.has_words and "android:lineHeight" not in label.attributes:
                        label.attributes[f"{_APP}Width_min"] = "wrap"
            if own.arrange is Arrange.MENU:
                element.children.append(self._gone(item))
                item = self._menu_button()
            items.append((item, own))
        if node in self._room.wrapping and props.main is Axis.X:
            element.children += self._wrapped(*_as_wrapping(items, props))
        elif props.main is None:
            element.children += self._wrapped(items, props)
        else:
            element.children += self._chained(items, props, props.main)

    def _menu_button(self) -> Element:
        button = self._group("menu_button", "Button")
        button.attributes |= {
            "android:text": self.widgets.string("\u2630", "menu sign"),
            "android:contentDescription": self.widgets.string("Menu"),
        }
        button.attributes["android:minWidth"] = f"{MENU_BUTTON_DP}dp"
        return button

    def _wrapped(self, items: Sequence[tuple[Element, Props]], props: Props) -> list[Element]:
        flow = self._group("wrap", "androidx.constraintlayout.helper.widget.Flow")
        self._place(flow, Props(), Axis.X, Axis.Y)
        flow.attributes |= {
            "app:constraint_referenced_ids": ",".join(_id(item) for item, _ in items),
            "app:flow_wrapMode": "chain",
            "app:flow_horizontalStyle": "spread_inside" if props.justify == "between" else "packed",
            "app:flow_horizontalBias": number(_LEADS[props.justify]),
            "app:flow_horizontalGap": self._dp(props.gap[0]),
            "app:flow_verticalGap": self._dp(props.gap[1]),
        }
        pulls = [own.align[1] for _, own in items]
        if (pull := max((0, 0.5, 1), key=pulls.count)) != 0.5:
            flow.attributes["app:flow_verticalAlign"] = "bottom" if pull else "top"
        for item, own in items:
            width = own.width
            if isinstance(width, Fill):
                width = Fixed(Length(min(width.max, self.page[0])))
            height = Hug() if isinstance(own.height, Fill) else own.height
            for axis in Axis:
                self._size(item, Props(width, height), axis)
        return [flow, *(item for item, _ in items)]

    def _chained(
        self, items: Sequence[tuple[Element, Props]], props: Props, axis: Axis
    ) -> list[Element]:
        links = list(self._links(items, props, axis))
        (start, end), direction = EDGES[axis], DIRECTIONS[axis]
        for place, (link, own, before, after) in enumerate(links):
            attributes = link.attributes
            self._place(link, own, axis.other)
            self._size(link, own, axis)
            if place:
                attributes[f"{_APP}{start}_to{end}Of"] = f"@id/{_id(links[place - 1][0])}"
            else:
                attributes[f"{_APP}{start}_to{start}Of"] = "parent"
            if place + 1 < len(links):
                attributes[f"{_APP}{end}_to{start}Of"] = f"@+id/{_id(links[place + 1][0])}"
            else:
                attributes[f"{_APP}{end}_to{end}Of"] = "parent"
            self._add_margins(link, axis, before, after)
            if isinstance(size := own.size(axis), Fill) and len(links) > 1:
                attributes[f"{_APP}{direction}_weight"] = number(size.weight)
        head = links[0][0].attributes
        if len(links) > 1:
            is_spread = props.justify == "between"
            head[f"{_APP}{direction}_chainStyle"] = "spread_inside" if is_spread else "packed"
        head[f"{_APP}{direction}_bias"] = number(_LEADS[props.justify])
        return [link for link, *_ in links]

    def _links(
        self, items: Sequence[tuple[Element, Props]], props: Props, axis: Axis
    ) -> Iterator[tuple[Element, Props, float, float]]:
        """Each member of the chain with its margins. A Space takes any spare room."""
        nothing, room = Fixed(ZERO), 0.0
        spring = Props(nothing, nothing).on(axis, size=Fill())
        for place, (item, own) in enumerate(items):
            before, after = own.margin[axis::2]
            room += props.gap[axis].at(self.page) * bool(place)
            if before is None:
                yield self._group("spare", "Space"), spring, 0, 0
            room += before.at(self.page) if before else 0
            rest = after.at(self.page) if after else 0
            is_last = place + 1 == len(items)
            yield item, own, room, rest * is_last
            if after is None:
                yield self._group("spare", "Space"), spring, 0, 0
            room = rest

    def _place(self, element: Element, props: Props, *axes: Axis) -> None:
        """Between the two edges of its parent."""
        for axis in axes:
            self._size(element, props, axis)
            for edge in EDGES[axis]:
                element.attributes[f"{_APP}{edge}_to{edge}Of"] = "parent"
            before, after = ((side or ZERO).at(self.page) for side in props.margin[axis::2])
            self._add_margins(element, axis, before, after)
            if props.size(axis) != Fill() and props.align[axis] != 0.5:
                element.attributes[f"{_APP}{DIRECTIONS[axis]}_bias"] = number(props.align[axis])

    def _add_margins(self, element: Element, axis: Axis, *margins: float) -> None:
        for edge, px in zip(EDGES[axis], margins, strict=True):
            element.attributes |= (
                {f"android:layout_margin{edge}": self._dp(px)} if round(px) else {}
            )

    def _size(self, element: Element, props: Props, axis: Axis) -> None:
        attributes, side, written = element.attributes, axis.dimension.title(), "0dp"
        if props.offset[axis]:
            attributes[f"android:translation{'XY'[axis]}"] = self._dp(props.offset[axis])
        size = props.size(axis)
        if isinstance(size, Fixed) and _must_grow(element, axis):
            size = Hug(size.length.at(self.page))
        match size:
            case Fixed(length):
                # 0dp means "stretch", so an empty view wraps nothing.
                written = self._dp(length) if round(length.at(self.page)) else "wrap_content"
            case Hug(minimum) | Flex(_, _, minimum):
                written = "wrap_content"
                attributes |= {f"android:min{side}": self._dp(minimum)} if minimum else {}
                if axis == Axis.X and any(each.has_words for each in element.walk()):
                    attributes["app:layout_constrainedWidth"] = "true"
            case Share(value):
                attributes[f"{_APP}{side}_percent"] = number(value)
            case Ratio(value):
                a, b = Fraction(value).limit_denominator(10_000).as_integer_ratio()
                attributes[f"{_APP}DimensionRatio"] = f"H,{a}:{b}"
            case Fill(_, minimum, maximum):
                if axis == Axis.Y and element.children and not props.scroll[1]:
                    attributes[f"{_APP}Height_min"] = "wrap"
                    attributes |= {"android:minHeight": self._dp(minimum)} if minimum else {}
                elif minimum:
                    attributes[f"{_APP}{side}_min"] = self._dp(minimum)
                attributes |= {f"{_APP}{side}_max": self._dp(maximum)} if maximum < math.inf else {}
        attributes[f"android:layout_{axis.dimension}"] = written


def _must_grow(element: Element, axis: Axis) -> bool:
    """Whether larger type would be cut off by a fixed size. A paragraph wraps instead."""
    texts = [each for each in element.walk() if each.has_words]
    are_labels = not any("android:lineHeight" in each.attributes for each in texts)
    return bool(texts) and "Scroll" not in element.tag and (axis == Axis.Y or are_labels)


def _as_wrapping(
    items: Sequence[tuple[Element, Props]], props: Props
) -> tuple[list[tuple[Element, Props]], Props]:
    """A row, in the terms of one that wraps."""
    (_, first), (_, second) = items[:2]
    between = first.margin[2], second.margin[0]
    is_spread = None in between or isinstance(first.width, Fill)
    gap = sum((side for side in between if side), props.gap[0])
    hugging = [
        (item, replace(own, width=Hug()) if isinstance(own.width, Fill | Flex) else own)
        for item, own in items
    ]
    return hugging, replace(
        props, gap=(gap, ZERO), justify="between" if is_spread else props.justify
    )


def _id(element: Element) -> str:
    return element.attributes["android:id"].partition("/")[2]
