"""One layout file as one composable."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Protocol

from layout.android.nodes import MATCH, WRAP, Mode, ViewNode
from layout.android.read.attributes import TOGGLES
from layout.android.read.inflate import referenced
from layout.android.read.library import Kind
from layout.android.read.usage import Role, Usage
from layout.android.screen import Screen
from layout.write.compose import material
from layout.write.compose.functions import Function
from layout.write.compose.items import Item
from layout.write.compose.kotlin import Call, number, statement, string
from layout.write.compose.lengths import joined
from layout.write.compose.views import containers, fields, lists
from layout.write.compose.views.hosted import Hosts
from layout.write.compose.views.places import DIMENSIONS, ChildPlace, Modes, is_slot
from layout.write.compose.views.source import Values, ViewAttributes, is_bound
from layout.write.compose.views.type import Styles
from layout.write.compose.views.widgets import Widgets, is_field

_HAVE_THEIR_OWN_SIZE = re.compile("Circular|FloatingActionButton|Chip|Slider|Divider|TopAppBar")


class Converter(Protocol):
    """What the layouts of one conversion share."""

    styles: Styles
    hosts: Hosts
    tags_all: bool

    def named(self, screen: Screen, reference: str) -> Translation | None:
        """Of the layout that a reference names. None if there is none, or it leads back here."""


class Translation:
    def __init__(self, screen: Screen, name: str, converter: Converter) -> None:
        self.screen, self._converter = screen, converter
        self.function, self.usage = Function(name), Usage(screen.document, screen.project)
        self.root = screen.tree(screen.home).root
        self.needs: dict[Translation, None] = {}
        """The layouts that it includes or lists."""
        self.rows: dict[Translation, lists.Row] = {}
        self.losses: list[str] = []
        self.hosted: set[str] = set()
        """The names of the views that stay Views."""
        self.is_screen = self.usage.role == Role.SCREEN and self.root.size == (MATCH, MATCH)
        is_part = self.usage.role == Role.PART and not containers.scrolls(self.root, 1)
        self.is_endless = self.root.size[1] == WRAP and (is_part or self.usage.is_row)
        """Whether it is written for any height, as a list or a scroller would give it."""
        self._values = Values(screen.project.resources(screen.home))
        self._widgets = Widgets(self.usage, converter.styles)
        self._parents = {child: node for node in self.root.walk() for child in node.children}
        self._sources: dict[ViewNode, ViewAttributes] = {}
        self._switches: dict[ViewNode, tuple[str, bool]] = {}
        self.function.body = [self._whole()]

    def _whole(self) -> Call:
        place = ChildPlace.of(self.source(self.root), (0, 0))
        offered = Mode.EXACTLY, Mode.ANY if self.is_endless else Mode.EXACTLY
        placing, modes = place.placing(offered)
        call = self.view(self.root, modes, placing)
        if self.is_screen:
            call = material.scaffold(call, has_fields=any(map(is_field, self.root.walk())))
        call.receiver = "modifier"
        condition = self.condition(self.root)
        return statement(f"if ({condition})", call) if condition else call

    def source(self, node: ViewNode) -> ViewAttributes:
        if node not in self._sources:
            self._sources[node] = ViewAttributes(
                node, self.function, self._values, is_root=node is self.root
            )
        return self._sources[node]

    def parent(self, node: ViewNode) -> ViewNode | None:
        return self._parents.get(node)

    # Whether a view shows.

    def condition(self, node: ViewNode) -> str:
        return self._shows(node, keeping_room=False)

    def _shows(self, node: ViewNode, *, keeping_room: bool) -> str:
        """With `keeping_room`, when it is not invisible. Its Groups have a say too."""
        siblings = self._parents[node].children if node in self._parents else []
        deciding = [*(g for g in siblings if g.tag == "Group" and node.id in referenced(g)), node]
        for each in deciding:
            if each not in self._switches:
                self._switches[each] = self._switch(each)
        switches = (self._switches[each] for each in deciding)
        return " && ".join(name for name, keeps in switches if name and keeps == keeping_room)

    def _switch(self, node: ViewNode) -> tuple[str, bool]:
        """The parameter that shows it, if it needs one, and whether it keeps its room."""
        source = self.source(node)
        written = source.written.get("visibility", "")
        stated = self._values.resources.value(written) if not is_bound(written) else None
        toggles = [n for n in source.written if TOGGLES.search(n) and is_bound(source.written[n])]
        is_invisible = stated == "invisible" or any("invisible" in n.lower() for n in toggles)
        was, sample = source.take(*toggles, "visibility"), source.sample("visibility")
        is_hidden = stated in ("gone", "invisible") or node.tag == "ViewStub"
        is_changed = toggles or sample or node.tag == "Group" or self.usage.is_set_visible(node)
        if not (is_hidden or is_changed):
            return "", False
        name = self.function.parameter(
            f"is {source.words} visible",
            "Boolean",
            default=str(not is_hidden).lower(),
            sample=sample and str(sample == "visible").lower(),
            remark=f'was {toggles[0]}="{was}"' if toggles else "",
            view=node.name,
        )
        return name, is_invisible

    def shown(self, node: ViewNode, modes: Modes, placing: list[str]) -> Call:
        condition, call = self.condition(node), self.view(node, modes, placing)
        return statement(f"if ({condition})", call) if condition else call

    # A view's composable.

    def view(self, node: ViewNode, modes: Modes, placing: list[str]) -> Call:
        source = self.source(node)
        self.condition(node)
        call, looks = self._included(source, modes), []
        if call is None:
            call = self._own(source, modes)
            if call.name == "AndroidView":
                self.hosted.add(node.name)
            else:
                placing = [*placing, *joined(list(self._limits(source, call)))]
                looks = list(self._looks(source))
            is_clickable = "onClick" in call.arguments or any("able(" in m for m in call.own)
            if not is_clickable and (click := self._widgets.click(source)):
                looks.append(self._widgets.clickable(click, source))
        if shows := self._shows(node, keeping_room=True):
            placing = [*placing, f"visibleIf({shows})"]
        tag = node.id or node.tag * self._converter.tags_all
        if call.name == "AndroidView" or not self._is_called(call):
            looks[:0] = [f"testTag({string(tag)})"] * bool(tag)
        elif "android:id" in node.site.attributes:
            looks[:0] = [f"testTag({string(tag)})"]
        call.placing, call.own = [*placing, *call.placing], [*looks, *call.own]
        self._report(source, call)
        return call

    def _is_called(self, call: Call) -> bool:
        return any(call.name == each.function.name for each in self.needs)

    def _report(self, source: ViewAttributes, call: Call) -> None:
        element = source.node.site
        for loss in source.losses():
            call.remarks.append(f"TODO: not converted: {loss}")
            self.losses.append(
                f"{element.document.path.name}:{element.line}: {source.node.name}: {loss}"
            )

    def _own(self, source: ViewAttributes, modes: Modes) -> Call:
        node, widgets = source.node, self._widgets
        if node.tag == "TextInputLayout" and len(node.children) == 1 and is_field(node.children[0]):
            inner = self.source(node.children[0])
            call = fields.material_field(source, inner, widgets)
            self._report(inner, call)
            return call
        if node.children:
            return containers.container(source, modes, self, widgets)
        if node.tag in ("ViewStub", "include") or is_slot(node):
            return self._filled(source, modes)
        if not node.exact:
            return self._converter.hosts.call(source)
        if lists.is_list(node):
            return lists.lazy_list(source, modes, self._row(source))
        if node.tag in ("ViewPager", "ViewPager2"):
            return lists.pager(source)
        if node.tag.endswith("Toolbar"):
            return containers.toolbar(source, self, widgets)
        if is_field(node):
            return fields.plain_field(source, widgets, self._converter.styles)
        if (
            node.kind in (Kind.FRAME, Kind.LINEAR, Kind.RELATIVE, Kind.CONSTRAINT, Kind.SCROLL)
            or node.is_helper
        ):
            return Call("Box", own=source.padding, needs_modifier=True)
        return widgets.of(source, modes) or self._converter.hosts.call(source)

    def _filled(self, source: ViewAttributes, modes: Modes) -> Call:
        """A place that is filled at run time."""
        node = source.node
        stubbed = self._converter.named(self.screen, source.written.get("layout", ""))
        if (stubbed and min(modes) != Mode.ANY) or (
            stubbed and not containers.scrolls(stubbed.root, 1)
        ):
            source.take("inflatedId")
            content = self._forwarded(stubbed, source)
        else:
            name = self.function.parameter(
                f"{source.words} content", "@Composable () -> Unit", sample="{}"
            )
            content = statement(f"{name}()")
        holder = ("Row", "Column")[node.vertical] if node.kind == Kind.LINEAR else "Box"
        return Call(holder, own=source.padding, children=[content])

    def _row(self, source: ViewAttributes) -> lists.Row | None:
        if not (item := self._converter.named(self.screen, source.sample("listitem"))):
            return None
        axis = int(source.written.get("orientation") != "horizontal")
        is_bounded = item.root.size[axis] >= 0
        is_endless = axis and item.is_endless
        needs_bounds = not (is_bounded or is_endless) and containers.scrolls(item.root, axis)
        self.needs[item] = None
        self.rows[item] = lists.Row(
            Item(item.function), needs_bounds or (not axis and item.root.size[0] == MATCH)
        )
        return self.rows[item]

    def _included(self, source: ViewAttributes, modes: Modes) -> Call | None:
        """A call of the included layout's composable, if that would come out the same."""
        node = source.node
        if node.site is node.element or "android:visibility" in node.element.attributes:
            return None
        other = self._converter.named(self.screen, node.site.attributes.get("layout", ""))
        if not other or other.is_screen or any(map(any, other.root.margin)):
            return None
        for axis, size in enumerate(other.root.size):
            if size != WRAP and modes[axis] != Mode.EXACTLY:
                return None
            if modes[axis] == Mode.ANY and containers.scrolls(node, axis):
                return None
        own = {key.partition(":")[2] for key in node.site.attributes}
        source.take(*(source.written.keys() - own))
        twins = zip(node.walk(), other.root.walk(), strict=False)
        self.hosted |= {here.name for here, there in twins if there.name in other.hosted}
        return self._forwarded(other, source)

    def _forwarded(self, other: Translation, source: ViewAttributes) -> Call:
        self.needs[other], given = None, {}
        self.rows |= other.rows
        for each in other.function.parameters:
            taken = {own.name for own in self.function.parameters}
            lead, rest = re.match("((?:on|is)(?=[A-Z])|)(.*)", each.name).groups()  # type: ignore[union-attr]
            words = f"{lead} {source.words} {rest}" if each.name in taken else each.name
            stated = each._asdict() | {"view": f"{source.node.name}/{each.view}"}
            del stated["name"]
            given[each.name] = self.function.parameter(words, **stated)
        return other.function.call(given)

    def _limits(self, source: ViewAttributes, call: Call) -> Iterator[str]:
        node = source.node
        for axis, name in enumerate(DIMENSIONS):
            limits = {limit: f"{limit}{name.title()}" for limit in ("min", "max")}
            source.take(*limits.values())
            if node.text and node.size[axis] == WRAP and name in node.lengths:
                yield f"{name}({source.length(name)})"
                continue
            if node.size[axis] > 0 or _HAVE_THEIR_OWN_SIZE.search(call.name):
                continue
            usual = material.TOUCH_TARGET_DP if call.name.endswith("Button") else 0
            stated = [
                f"{limit} = {source.length(attribute)}"
                for limit, attribute in limits.items()
                if node.lengths.get(attribute, 0) > usual * (limit == "min")
            ]
            yield from [f"{name}In({', '.join(stated)})"] * bool(stated)

    def _looks(self, source: ViewAttributes) -> Iterator[str]:
        values = self._values
        shifts = [
            f"{way.lower()} = {source.length(f'translation{way}')}"
            for way in "XY"
            if source.has(f"translation{way}")
        ]
        yield from [f"offset({', '.join(shifts)})"] * bool(shifts)
        for name, modifier in (("rotation", "rotate"), ("alpha", "alpha")):
            if re.fullmatch(
                r"-?\d*\.?\d+", value := values.resources.value(source.written.get(name, "")) or ""
            ):
                source.take(name)
                yield f"{modifier}({number(float(value), 3)}f)"
        is_raised = source.has("elevation") and source.has("background")
        if is_raised and (height := source.length("elevation")) != "0.dp":
            yield f"shadow({height})"
        source.take("elevation")
        for name, modifier in (("background", "paintBehind"), ("foreground", "paintInFront")):
            value = source.written.get(name, "")
            if source.is_taken(name) or "selectableItem" in value:  # `clickable` draws the ripple.
                source.take(name)
            elif name == "background" and (ink := source.colour(name)):
                yield from [f"background({ink})"] * (ink != "Color.Transparent")
            elif painter := values.painter(value):
                source.take(name)
                yield f"{modifier}({painter})"
        if source.take("importantForAccessibility") == "noHideDescendants":
            yield "clearAndSetSemantics {}"
        if not source.is_taken("contentDescription") and (
            text := source.text("contentDescription")
        ):
            yield f"described({text})"
        if source.take("accessibilityHeading") == "true":
            yield "semantics { heading() }"
