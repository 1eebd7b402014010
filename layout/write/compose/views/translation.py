"""One layout file as one composable: its tree, with a composable for each of its views."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from typing import Protocol

from layout.android.lift import lift
from layout.android.lift.lengths import Attribute
from layout.android.lift.places import Modes, Views, is_slot, scrolls
from layout.android.lift.variants import differences
from layout.android.nodes import MATCH, WRAP, Mode, ViewNode
from layout.android.read.library import Kind
from layout.android.read.usage import Role, Usage
from layout.android.screen import Screen
from layout.base.geometry import Axis
from layout.tree.nodes import ANY_SIZE, Flex, Node, Props
from layout.write.compose import material
from layout.write.compose.functions import Function
from layout.write.compose.items import Item
from layout.write.compose.kotlin import Call, statement, string
from layout.write.compose.lengths import Lengths, joined
from layout.write.compose.merging import Merger
from layout.write.compose.sections import SECTION, sections, size
from layout.write.compose.views import containers, fields, lists
from layout.write.compose.views.hosted import Hosts
from layout.write.compose.views.modifiers import limits, looks
from layout.write.compose.views.placing import ViewPlacer
from layout.write.compose.views.source import Values, ViewAttributes
from layout.write.compose.views.type import Styles
from layout.write.compose.views.visibility import Switches
from layout.write.compose.views.widgets import Widgets, is_field


class Converter(Protocol):
    """What the layouts of one conversion share."""

    styles: Styles
    hosts: Hosts
    tags_all: bool

    def new_name(self, words: str) -> str:
        """For a composable."""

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
        is_part = self.usage.role == Role.PART and not scrolls(self.root, 1)
        self.is_endless = self.root.size[1] == WRAP and (is_part or self.usage.is_row)
        """Whether it is written for any height, as a list or a scroller would give it."""
        self._values = Values(screen.project.resources(screen.home))
        self._widgets = Widgets(self.usage, converter.styles)
        self._sources: dict[ViewNode, ViewAttributes] = {}
        self._switches = Switches(self.root, self.usage, self.source)
        self._views = Views(self.root, self._switches.may_go)
        for view, difference in dict.fromkeys(differences(screen)):
            self._views.lose(view, difference)
        offered = Mode.EXACTLY, Mode.ANY if self.is_endless else Mode.EXACTLY
        self.tree = lift(self._views, offered, self._is_one_composable)
        self.function.body = [self._body()]
        self._sections = self._take_out_sections()

    def code(self, visibility: str = "") -> list[str]:
        return [self.function.code(visibility), *(e.code("private") for e in self._sections[::-1])]

    def _body(self) -> Call:
        lengths, views = Lengths(1, self._length), self._views
        placer = ViewPlacer(
            self.tree,
            lengths,
            self.function,
            lambda node: self.source(views.of(node)).words,
            lambda node: self._switches.condition(views.of(node)),
        )
        condition = self._switches.condition(self.root)
        call = Merger(self.tree, {ANY_SIZE: placer}, lengths, self).page()
        if self.is_screen:
            call = material.scaffold(call, has_fields=any(map(is_field, self.root.walk())))
        call.receiver = "modifier"
        return statement(f"if ({condition})", call) if condition else call

    def _take_out_sections(self) -> list[Function]:
        body, stem = self.function.body[0], self.function.name.removesuffix("Screen")

        def name(call: Call) -> str:
            """After its id, or else the first in it. Nearly all of the layout is no section."""
            assert call.node
            named = [view for view in self._views.of(call.node).walk() if view.id]
            if not named or size(body) - size(call) < SECTION:
                return ""
            return self._converter.new_name(f"{stem} {self.source(named[0]).words} section")

        found = list(sections(body, {each.name: each for each in self.function.parameters}, name))
        for each in found:
            each.values = self.function.values
        return found

    def needs_bounds(self, axis: int) -> bool:
        """With endless room, a scroller throws, and a view that shrinks gets none."""
        if axis and self.is_endless:
            return False
        sizes = (node.at(ANY_SIZE).size(Axis(axis)) for node in self.tree.walk())
        return scrolls(self.root, axis) or any(isinstance(s, Flex) and s.shrink for s in sizes)

    def source(self, node: ViewNode) -> ViewAttributes:
        if node not in self._sources:
            self._sources[node] = ViewAttributes(
                node, self.function, self._values, is_root=node is self.root
            )
        return self._sources[node]

    def _length(self, name: Hashable) -> str:
        assert isinstance(name, Attribute)
        return self.source(name.view).length(name.name)

    def _is_one_composable(self, node: ViewNode) -> bool:
        return _is_boxed_field(node) or bool(self._included(node))

    # The composables of the tree's views.

    def is_whole(self, node: Node) -> bool:
        return node.is_leaf

    def whole(self, node: Node, props: Props) -> Call:
        source = self.source(view := self._views.of(node))
        if other := self._included(view):
            return self._finished(source, self._call_of(other, source))
        call = self._own(source, self._views.modes[view])
        if call.name == "AndroidView":
            self.hosted.add(view.name)
            return self._finished(source, call, self._click(source, call))
        call.placing[:0] = joined(list(limits(source, call)))
        return self._finished(source, call, [*looks(source), *self._click(source, call)])

    def around(self, node: Node, call: Call) -> Call:
        source = self.source(self._views.of(node))
        call = containers.container(source, call, self._views, self._widgets)
        return self._finished(source, call, [*looks(source), *self._click(source, call)])

    def part_name(self, node: Node) -> str:
        return self.function.new_name(f"{self.source(self._views.of(node)).words} part")

    def _click(self, source: ViewAttributes, call: Call) -> list[str]:
        is_clickable = "onClick" in call.arguments or any("able(" in m for m in call.own)
        click = "" if is_clickable else self._widgets.click(source)
        return [self._widgets.clickable(click, source)] if click else []

    def _finished(self, source: ViewAttributes, call: Call, own: Sequence[str] = ()) -> Call:
        node = source.node
        if shows := self._switches.condition(node, keeping_room=True):
            call.placing.append(f"visibleIf({shows})")
        tag = node.id or node.tag * self._converter.tags_all
        is_tagged = not self._is_called(call) or "android:id" in node.site.attributes
        call.own[:0] = [*[f"testTag({string(tag)})"] * bool(tag and is_tagged), *own]
        self._report(source, call)
        return call

    def _is_called(self, call: Call) -> bool:
        return any(call.name == each.function.name for each in self.needs)

    def _report(self, source: ViewAttributes, call: Call) -> None:
        element = source.node.site
        source.take("visibility", *self._views.used[source.node])
        for loss in (*self._views.losses[source.node], *source.losses()):
            call.remarks.append(f"TODO: not converted: {loss}")
            self.losses.append(
                f"{element.document.path.name}:{element.line}: {source.node.name}: {loss}"
            )

    def _own(self, source: ViewAttributes, modes: Modes) -> Call:
        node, widgets = source.node, self._widgets
        if _is_boxed_field(node):
            inner = self.source(node.children[0])
            call = fields.material_field(source, inner, widgets)
            self._report(inner, call)
            return call
        if node.tag in ("ViewStub", "include") or is_slot(node):
            return self._filled(source, modes)
        if not node.exact:
            return self._converter.hosts.call(source)
        if lists.is_list(node):
            return lists.lazy_list(source, modes, self._row(source))
        if node.tag in ("ViewPager", "ViewPager2"):
            return lists.pager(source)
        if node.tag.endswith("Toolbar"):
            return containers.toolbar(source, widgets)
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
        if stubbed and not any(modes[a] == Mode.ANY and stubbed.needs_bounds(a) for a in Axis):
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
        needs_bounds = not is_bounded and item.needs_bounds(axis)
        self.needs[item] = None
        self.rows[item] = lists.Row(
            Item(item.function), needs_bounds or (not axis and item.root.size[0] == MATCH)
        )
        return self.rows[item]

    def _included(self, node: ViewNode) -> Translation | None:
        """The layout that it includes, if a call of its composable would come out the same."""
        modes = self._views.modes[node]
        if node.site is node.element or "android:visibility" in node.element.attributes:
            return None
        other = self._converter.named(self.screen, node.site.attributes.get("layout", ""))
        if not other or other.is_screen or any(map(any, other.root.margin)):
            return None
        for axis, own in enumerate(other.root.size):
            if own != WRAP and modes[axis] != Mode.EXACTLY:
                return None
            if modes[axis] == Mode.ANY and other.needs_bounds(axis):
                return None
        return other

    def _call_of(self, other: Translation, source: ViewAttributes) -> Call:
        node = source.node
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


def _is_boxed_field(node: ViewNode) -> bool:
    return node.tag == "TextInputLayout" and len(node.children) == 1 and is_field(node.children[0])
