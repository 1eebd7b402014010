"""Which of a layout's containers the app may rely on. Where that can't be told, it may."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from layout.android.nodes import ViewNode
from layout.android.read.code import AppCode, plain
from layout.android.read.usage import Usage
from layout.android.screen import Screen

_IMPORT = re.compile(r"^\s*import\s+[\w.]+;?\s*$", re.MULTILINE)
_REACHES_IN = re.compile(
    r"[lL]ayoutParams|LayoutParams|RemoteViews|ConstraintSet|[gG]etChildAt|[cC]hildCount"
    r"|\.children\b|getParent\(|\.parent\b|indexOfChild|\b(add|remove|removeAll)Views?(At)?\("
    r"|([rR]oot|getRoot\(\))[?!]*\.(set)?(?i:orientation|gravity|weightSum)"
)
_IN_XML = ("include", "ViewStub")


class Reliance:
    def __init__(self, screen: Screen, usage: Usage) -> None:
        self._screen, self._usage, self._project = screen, usage, screen.project
        self._nodes = list(screen.tree(screen.home).root.walk())

    def on(self, node: ViewNode) -> str | None:
        """Why this container must stay what it is."""
        return next(self._reasons(node), None)

    def _reasons(self, node: ViewNode) -> Iterator[str]:
        project, name = self._project, self._screen.path.stem
        if not project.is_whole:
            if node.id:
                yield "code may use its id, and there is none here to read"
            return
        for each in project.naming(name):
            shown = (k for k, value in each.attributes.items() if value == f"@layout/{name}")
            if each.tag not in _IN_XML and any(not key.startswith("tools:") for key in shown):
                yield f"{each.document.path.name} hands the layout to code that can't be read"
        if not self._usage.sources:
            yield "the code that inflates the layout was not found"
        if node.id:
            for source in project.app.sources:
                bound = source in self._near and plain(node.id) in source.words
                if bound or plain(node.id) in source.ids | source.bound:
                    yield f"{source.path.name} uses its id"
        namesakes = len(list(project.res.glob(f"layout*/{name}.xml")))
        if node is self._nodes[0] and namesakes > 1:
            yield "a layout of the same name has its own root, and a binding gives both one class"
        for source in self._near:
            text = _IMPORT.sub("", source.text)
            if found := _REACHES_IN.search(text) or re.search(
                rf"\b{node.tag}\b(?!\.[A-Z]+\b)", text
            ):
                yield f"{source.path.name} has `{found[0].strip('.(')}`, and may rely on its class"
        expects = re.compile(
            rf"\b{node.tag}(\.LayoutParams|\.class|::class)|\({node.tag}\)|<{node.tag}>"
            rf"|\b(as\??|is|instanceof) +([\w.]+\.)?{node.tag}\b"
        )
        for source in self._general:
            if source.has(node.tag) and expects.search(source.text):
                yield f"{source.path.name} expects a {node.tag}, and may be given this one"

    @cached_property
    def _near(self) -> list[AppCode]:
        """The code that inflates the layout, finds a view of it, or is a view in it."""
        ids = {plain(node.id) for node in self._nodes if node.id}
        classes = {node.tag for node in self._nodes}
        return self._usage.sources + [
            each
            for each in self._project.app.sources
            if not each.is_test
            and (ids & each.ids or (each.path.stem in classes and _meddles(each)))
        ]

    @cached_property
    def _general(self) -> list[AppCode]:
        """Code that may be handed any view: helpers, base classes and the views' own classes."""
        known = {name.rpartition(".")[2] for each in self._near for name in each.parents}
        known |= {node.tag for node in self._nodes}
        sources = (each for each in self._project.app.sources if not each.is_test)
        return [each for each in sources if not each.layouts or each.path.stem in known]


def _meddles(view: AppCode) -> bool:
    """Whether a view's class may look beyond itself."""
    return bool(re.search(r"[lL]ayoutParams|getParent\(|\bparent\b", view.text))
