"""One design as one file's declarations: the screen, its components, its theme and a preview."""

from __future__ import annotations

from layout.base.geometry import dp
from layout.model import Layout
from layout.synthesis.flow.lowering import lowered
from layout.tree.nodes import Node
from layout.write.compose import material
from layout.write.compose.composables import Extractor
from layout.write.compose.data import Lists
from layout.write.compose.functions import Function, Parameter, needed
from layout.write.compose.helpers import HELPERS
from layout.write.compose.kotlin import Call, statement
from layout.write.compose.lengths import PAGE, Lengths
from layout.write.compose.looks import Looks
from layout.write.compose.merging import Merger, can_be_grid
from layout.write.compose.pages import PagePlacer
from layout.write.compose.sections import used
from layout.write.compose.theme import Theme
from layout.write.compose.widgets import Widgets
from layout.write.listing import ITEMS, with_lists
from layout.write.meaning import Meanings, Role
from layout.write.relaxing import relaxed
from layout.write.repeats import Components
from layout.write.resources import Resources

_PHONE_DP = (360, 640)
_WIDEST_PHONE_DP = 480


class Screen:
    def __init__(self, layout: Layout, name: str, resources: Resources) -> None:
        layout = lowered(layout)
        layout = relaxed(layout, Meanings(layout))
        meanings = Meanings(layout)
        self.layout = with_lists(layout, meanings, Components([meanings]))
        self._meanings, self._resources = Meanings(self.layout), resources
        self._components = Components([self._meanings])
        self._stem = name.removesuffix("Screen") or name
        self._name = name if "Screen" in name else f"{name}Screen"
        lists = {n for n in self.layout.tree.walk() if n.role == ITEMS and can_be_grid(n)}
        # Whether a list's items come out as one composable shows only once they are written.
        while failed := self._write(lists):
            lists -= failed

    def _write(self, lists: set[Node]) -> set[Node]:
        """The lists that could not be written as data."""
        meanings, lengths = self._meanings, Lengths(self.layout.design.density)
        self._function, self._theme = Function(self._name), Theme(meanings, self._stem)
        looks = Looks(meanings, lengths, self._theme, self._resources)
        widgets = Widgets(meanings, lengths, looks, self._function)
        placers = {b: PagePlacer(self.layout, b, lengths, looks) for b in self.layout.bands}
        merger = Merger(self.layout.tree, placers, lengths, widgets, lists)
        page = merger.page()
        self._written = {call.view for call in page.walk() if call.view is not None}
        self._extractor = Extractor(meanings, self._function)
        calls = {call.node: call for call in page.walk() if call.node in lists}
        self._extractor.components(page, self._components)
        self._lists = Lists(self._function, page, self._extractor, self._resources.texts)
        for node in (each for each in self.layout.tree.walk() if each in lists):
            count = sum(not meanings.survey.is_rule(child) for child in node.children)
            if not (node in calls and self._lists.fold(calls[node], count)):
                return {node}
        self._lists.make_lazy(page)
        self._extractor.sections(page)
        has_fields = any(meaning.role is Role.FIELD for meaning in meanings.values())
        self._function.body = [material.scaffold(_measured(page, merger), has_fields=has_fields)]
        given = {each.name: each for each in self._function.parameters}
        self._function.parameters = used(given, "\n".join(self._function.body[0].lines()))
        return set()

    @property
    def tags(self) -> dict[int, str]:
        """The test tag of each view that has a composable of its own."""
        like = self._extractor.tagged_as | self._lists.rules
        return {v: self.layout.design.views[_last(v, like)].id for v in self._written}

    def parts(self) -> list[str]:
        design = self.layout.design
        width, height = (round(float(dp(side, design.density))) for side in design.size)
        sizes = [(width, height), *[_PHONE_DP] * (width > _WIDEST_PHONE_DP)]
        parts = [
            self._function.code(),
            *(item.declaration() for item in self._lists.items.values()),
        ]
        parts += (each.code("private") for each in reversed(self._extractor.functions.values()))
        parts += self._theme.declarations()
        preview = self._function.preview(sizes, self._theme.function)
        code = "\n".join([*parts, preview])
        colours = "\n".join(self._theme.colours[name] for name in needed(code, self._theme.colours))
        return [
            *parts,
            *[colours] * bool(colours),
            *(HELPERS[n] for n in needed(code, HELPERS)),
            preview,
        ]


def _last(view: int, like: dict[int, int]) -> int:
    while like.get(view, view) != view:
        view = like[view]
    return view


def _measured(page: Call, merger: Merger) -> Call:
    """With the page's lengths, if its code names any."""
    values = {PAGE[0]: "maxWidth", PAGE[2]: "maxHeight", PAGE[1]: merger.page_height()}
    lengths = {name: Parameter(name, "Dp") for name in values}
    code = "\n".join(page.lines())
    code += values[PAGE[1]] * (lengths[PAGE[1]] in used(lengths, code))
    declared = [statement(f"val {each.name} = {values[each.name]}") for each in used(lengths, code)]
    return Call("BoxWithConstraints", children=[*declared, page]) if declared else page
