"""A layout file and all that it includes, as one tree of views."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from layout.android.config import Config
from layout.android.document import MAX_ELEMENTS, MAX_NESTING, Document, Element
from layout.android.nodes import MATCH, WRAP, ViewNode, Window, id_in
from layout.android.read.attributes import Reader, spoken
from layout.android.read.library import Kind
from layout.android.read.project import Project
from layout.android.read.resources import Circular, Resources
from layout.base.names import unique

_LONG_TEXT = "The quite long name that somebody has given to this one"
_MANY_ROWS = 2000
_NOT_VIEWS = ("requestFocus", "tag", "data")
_VIEWS_IN_LOWER_CASE = ("merge", "view", "fragment", "include", "blink")


class Missing(NamedTuple):
    element: Element
    reference: str


class Tree(NamedTuple):
    root: ViewNode
    missing: tuple[Missing, ...]


def inflate(document: Document, project: Project, config: Config, window: Window) -> Tree:
    top = document.top
    if top.tag.islower() and "." not in top.tag and top.tag not in _VIEWS_IN_LOWER_CASE:
        raise top.error(f"its root is <{top.tag}>, which is no view. Give a file from res/layout.")
    inflater = _Inflater(project, project.resources(config), config)
    root = inflater.view(top, top, config.rtl, (document.path.resolve(),), depth=0)
    if top.tag == "merge" and "layout_width" not in root.lengths:
        root.size = MATCH, WRAP
    width, height = (root.size[a] if size is None else size for a, size in enumerate(window.size))
    root.size = width, height
    nodes = list(root.walk())
    # The file's own ids come first, so that those of included files are the ones to be numbered.
    nodes.sort(key=lambda node: node.site.document is not document)
    names = unique(node.id or node.tag for node in nodes)
    for node, name in zip(nodes, names, strict=True):
        node.name = name
    for node in nodes:
        _apply_groups(node)
    return Tree(root, tuple(inflater.missing))


def at_run_time(node: ViewNode, project: Project, config: Config) -> ViewNode:
    """The tree in the device's language, after the app's code has hidden and filled its views."""
    children = [at_run_time(child, project, config) for child in node.children]
    changed = replace(node, children=children, plan=None)
    if node.name in config.hidden or node.name in config.shown:
        changed.visibility = "gone" if node.name in config.hidden else "visible"
        changed.attributes = node.attributes | {"visibility": changed.visibility}
    if node.name in config.full:
        changed.content = node.content[0], _MANY_ROWS
    elif node.text and node.name in config.long:
        longer = node.text.saying(_LONG_TEXT)
        changed.text = max(node.text, longer, key=lambda t: len(t.words))
    elif node.text and config.language:
        known = translations(node, project)
        if words := known.get(config.language) or known.get(config.language.partition("-")[0]):
            changed.text = node.text.saying(spoken(words))
    _apply_groups(changed)
    return changed


def translations(node: ViewNode, project: Project) -> dict[str, str]:
    source = (node.text and node.text.source) or ""
    return project.translations(id_in(source)) if source.startswith("@string/") else {}


def referenced(helper: ViewNode) -> list[str]:
    names = helper.attributes.get("constraint_referenced_ids", "").split(",")
    return [name.strip() for name in names if name.strip()]


def _anchored_size(child: ViewNode, axis: int) -> int:
    """ConstraintLayout takes a `match_parent` that is constrained as `0dp`."""
    constrained = child.flag(("layout_constrainedWidth", "layout_constrainedHeight")[axis])
    return 0 if constrained and child.size[axis] == MATCH else child.size[axis]


def _apply_groups(parent: ViewNode) -> None:
    for group in parent.children:
        if group.kind == Kind.HELPER and group.tag == "Group":
            members = set(referenced(group))
            for member in parent.children:
                if member.id in members:
                    member.toggled = True
                    if "visibility" in group.attributes:
                        member.visibility = group.visibility


def _impose_table(table: ViewNode) -> None:
    """A TableLayout overrules some of what it and its rows are told."""
    table.attributes["orientation"] = "vertical"
    collapsed = table.attributes.get("collapseColumns", "").replace(" ", "").split(",")
    for row in table.children:
        row.size = MATCH, row.size[1]
        if row.tag != "TableRow":
            continue
        row.size, row.attributes["orientation"] = (MATCH, WRAP), "horizontal"
        for at, cell in enumerate(row.children):
            cell.size = cell.lengths.get("layout_width", MATCH), cell.size[1]
            if cell.attributes.get("layout_column", str(at)) in collapsed:
                cell.visibility = "gone"


class _Inflater:
    def __init__(self, project: Project, resources: Resources, config: Config) -> None:
        self._project, self._resources, self._config = project, resources, config
        self._count = 0
        self.missing: dict[Missing, None] = {}

    def view(
        self, element: Element, site: Element, rtl: bool, files: tuple[Path, ...], depth: int
    ) -> ViewNode:
        self._admit(element, depth)
        reader = Reader(element, site, self._resources, self._config, self._note)
        try:
            node = reader.node(rtl)
        except Circular as error:
            raise element.error(str(error)) from None
        node.children = self._children(element, node.rtl, files, depth + 1)
        if node.tag == "TableLayout":
            _impose_table(node)
        if node.tag.endswith("Toolbar") and node.children:
            self._impose_bar(node)
        if node.tag == "TextInputLayout":
            self._impose_box(node)
        if node.tag.endswith("SwipeRefreshLayout"):
            for child in node.children:
                child.size = MATCH, MATCH
        if node.kind == Kind.CONSTRAINT:
            for child in node.children:
                child.size = _anchored_size(child, 0), _anchored_size(child, 1)
        return node

    def _impose_bar(self, bar: ViewNode) -> None:
        """A Toolbar's views start past its inset or its navigation icon, and are centred in it."""
        density, inset = self._config.density, bar.lengths.get("contentInsetStart")
        inset = round(16 * density) if inset is None else inset
        if "navigationIcon" in bar.attributes:
            stated = bar.lengths.get("contentInsetStartWithNavigation", round(72 * density))
            inset = max(inset, stated, bar.padding[0][bar.rtl] + round(56 * density))
        sides = list(bar.padding[0])
        sides[bar.rtl] = max(sides[bar.rtl], inset)
        bar.padding = (sides[0], sides[1]), bar.padding[1]
        usual = re.match(r"\d+", self._resources.value("?actionBarSize") or "")
        bar.min = bar.min[0], bar.min[1] or round((int(usual[0]) if usual else 56) * density)
        for child in bar.children:
            across, down = child.layout_gravity
            child.layout_gravity = across, 0.5 if down is None else down

    def _impose_box(self, box: ViewNode) -> None:
        """A field is 56 dp high. Notes lie below that, and an outlined one's label half above."""
        if box.flag("errorEnabled") or box.flag("counterEnabled") or "helperText" in box.attributes:
            across, (top, bottom) = box.padding
            box.padding = across, (top, bottom + round(20 * self._config.density))
        styles = self._resources.lineage(box.element.attributes.get("style", "?textInputStyle"))
        if "Widget.Design" in " ".join(styles) or "Dense" in " ".join(styles):
            return
        for field in box.children[:1]:
            field.min = field.min[0], max(field.min[1], round(56 * self._config.density))
            is_labelled = any("hint" in each.attributes for each in (box, field))
            if is_labelled and "Outlined" in " ".join(styles):
                across, (top, bottom) = box.padding
                box.padding = across, (top + round(7 * self._config.density), bottom)

    def _admit(self, element: Element, depth: int) -> None:
        self._count += 1
        if self._count > MAX_ELEMENTS or depth >= MAX_NESTING:
            raise element.error(
                f"with its includes, the layout nests more than {MAX_NESTING} deep or has more "
                f"than {MAX_ELEMENTS:,} views. Split it into several layouts."
            )

    def _note(self, element: Element, reference: str) -> None:
        self.missing[Missing(element, reference)] = None

    def _children(
        self, parent: Element, rtl: bool, files: tuple[Path, ...], depth: int
    ) -> list[ViewNode]:
        nodes = []
        for child in parent.children:
            if child.tag == "include":
                nodes += self._included(child, rtl, files, depth)
            elif child.tag not in _NOT_VIEWS:
                nodes.append(self.view(child, child, rtl, files, depth))
        return nodes

    def _included(
        self, include: Element, rtl: bool, files: tuple[Path, ...], depth: int
    ) -> list[ViewNode]:
        if not (reference := include.attributes.get("layout")):
            raise include.error('this <include> names no layout. Add layout="@layout/NAME".')
        try:
            file = self._resources.file(reference)
        except Circular as error:
            raise include.error(str(error)) from None
        if not file:
            self._note(include, reference)
            return [self.view(include, include, rtl, files, depth)]
        files = (*files, file.resolve())
        if files[-1] in files[:-1]:
            cycle = " -> ".join(each.name for each in files[files.index(files[-1]) :])
            raise include.error(f"the includes form a cycle, {cycle}. Remove one of them.")
        if len(files) > MAX_NESTING:
            raise include.error(f"includes nest more than {MAX_NESTING} deep. Inline some of them.")
        top = self._project.document(file).top
        if top.tag == "merge":
            self._admit(include, depth)
            return self._children(top, rtl, files, depth)
        return [self.view(top, include, rtl, files, depth)]
