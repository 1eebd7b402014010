"""A Jetpack Compose screen, of the same rows and columns as the HTML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from layout.base.geometry import dp
from layout.design import deep_nesting
from layout.model import Layout
from layout.synthesis.flow.lowering import lowered
from layout.write.compose import composables, kotlin
from layout.write.compose.functions import needed, source_file
from layout.write.compose.helpers import HELPERS
from layout.write.compose.kotlin import INDENT, Call
from layout.write.compose.lengths import PAGE, Lengths
from layout.write.compose.looks import Looks
from layout.write.compose.merging import Merger
from layout.write.compose.module import Module
from layout.write.compose.widgets import Widgets

_MODIFIER = "(modifier: Modifier = Modifier)"
_SECTION = 8
"""A container of at least this many composables becomes a function of its own."""


@deep_nesting()
def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    """The screen, and its pictures as drawables."""
    module = Module(path)
    name = kotlin.pascal(path.stem, "Screen")
    code = _Screen(lowered(layout), name if "Screen" in name else f"{name}Screen", module).code()
    return {path: source_file(module.package, [code], module.imports), **module.pictures}


class _Screen:
    def __init__(self, layout: Layout, name: str, module: Module) -> None:
        self._layout, self._name, self._lengths = layout, name, Lengths(layout.design.density)
        self._widgets = Widgets(layout, self._lengths, Looks(self._lengths, module.painter))
        self._merger = Merger(layout, self._lengths, self._widgets)
        self._page = self._merger.page()
        self._modules = composables.extract(layout.design, self._page, self._widgets.state)
        self._sections: dict[str, str] = {}
        """The name of each function, by its body."""
        self._extract(self._page)

    def code(self) -> str:
        width, height = (
            round(float(dp(side, self._lengths.density))) for side in self._layout.design.size
        )
        state = [self._widgets.state[view] for view in sorted(self._widgets.state)]
        body = "\n".join([*(INDENT + line for line in state), *self._body()])
        parts = [_function(f"fun {self._name}{_MODIFIER}", body)]
        for body, name in self._sections.items():
            declared = [*(f"{each}: Dp" for each in _page_lengths(body)), _MODIFIER[1:-1]]
            parts.append(_function(f"private fun {name}({', '.join(declared)})", body))
        parts += [_function(*module) for module in self._modules]
        parts += (HELPERS[name] for name in needed("\n".join(parts), HELPERS))
        preview = [
            f"@Preview(widthDp = {width}, heightDp = {height}, showBackground = true)",
            "@Composable",
            f"private fun {self._name}Preview() {{",
            f"{INDENT}MaterialTheme {{ {self._name}() }}",
            "}",
        ]
        return "\n\n".join([*parts, "\n".join(preview)])

    def _body(self) -> Iterator[str]:
        used = _page_lengths("\n".join([*self._page.lines(), *self._sections]))
        if not used:
            yield from replace(self._page, receiver="modifier").lines(INDENT)
            return
        values = {PAGE[0]: "maxWidth", PAGE[2]: "maxHeight", PAGE[1]: self._merger.page_height()}
        used = _page_lengths(" ".join([*used, values[PAGE[1]] * (PAGE[1] in used)]))
        yield f"{INDENT}BoxWithConstraints(modifier) {{"
        yield from (
            f"{INDENT * 2}val {name} = {value}" for name, value in values.items() if name in used
        )
        yield from self._page.lines(INDENT * 2)
        yield f"{INDENT}}}"

    def _extract(self, call: Call) -> None:
        """From the inside out. Sections that are just alike share a function."""
        for at, child in enumerate(call.children):
            self._extract(child)
            inside = list(child.walk())
            is_stateful = any(each.view in self._widgets.state for each in inside)
            if child.view is None or len(inside) < _SECTION or is_stateful:
                continue
            body = "\n".join(replace(child, placing=[], receiver="modifier").lines(INDENT))
            if body not in self._sections:
                self._sections[body] = self._new_name(child.view)
            arguments = {name: name for name in _page_lengths(body)} | {"modifier": ""}
            call.children[at] = Call(
                self._sections[body], arguments, child.placing, receiver=child.receiver
            )

    def _new_name(self, view: int) -> str:
        stem = kotlin.pascal(self._layout.design.views[view].id, "Section")
        # The ending keeps it from hiding a name of Kotlin's or Compose's.
        stem += "" if stem.endswith("Section") else "Section"
        names = (f"{stem}{number}" if number > 1 else stem for number in range(1, 1 << 30))
        return next(name for name in names if name not in self._sections.values())


def _page_lengths(code: str) -> list[str]:
    return [name for name in PAGE if re.search(rf"\b{name}\b", kotlin.bare(code))]


def _function(signature: str, body: str) -> str:
    opt_in = ["@OptIn(ExperimentalLayoutApi::class)"] * ("FlowRow" in kotlin.bare(body))
    head = [*opt_in, "@Composable", f"{signature} {{"]
    return "\n".join([*head, body, "}"])
