"""A Jetpack Compose screen, of the same rows and columns as the HTML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from layout.base.geometry import dp
from layout.design import deep_nesting
from layout.model import Layout, Variant
from layout.structure.plan import Plans
from layout.write.compose import composables, kotlin
from layout.write.compose.kotlin import INDENT, Call
from layout.write.compose.lengths import MARGIN, PAGE, Lengths
from layout.write.compose.looks import Looks
from layout.write.compose.module import Module
from layout.write.compose.placing import Placer
from layout.write.compose.widgets import Widgets

_MODIFIER = "(modifier: Modifier = Modifier)"
_SECTION = 8
"""A container of at least this many composables becomes a function of its own."""


@deep_nesting()
def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    """The screen, and its pictures as drawables."""
    module = Module(path)
    name = kotlin.pascal(path.stem, "Screen")
    code = _Screen(layout, name if "Screen" in name else f"{name}Screen", module).code()
    head = [f"package {module.package}"] * bool(module.package)
    head.append("\n".join(sorted([*kotlin.imports(code), *module.imports])))
    return {path: "\n\n".join([*head, code]).encode() + b"\n", **module.pictures}


class _Screen:
    def __init__(self, layout: Layout, name: str, module: Module) -> None:
        self._layout, self._name, self._lengths = layout, name, Lengths(layout.design.density)
        plans = Plans(layout)
        self._widgets = Widgets(plans, self._lengths, Looks(self._lengths, module.painter))
        self._pages = [
            Placer(plans, v, self._lengths, self._widgets).page() for v in layout.variants
        ]
        self._modules = composables.extract(layout.design, self._pages, self._widgets.state)
        self._sections: dict[str, str] = {}
        """The name of each function, by its body."""
        for page in self._pages:
            self._extract(page)

    def code(self) -> str:
        width, height = (
            round(float(dp(side, self._lengths.density))) for side in self._layout.design.size
        )
        state = [self._widgets.state[view] for view in sorted(self._widgets.state)]
        body = "\n".join([*(INDENT + line for line in state), *self._body()])
        parts = [_function(f"fun {self._name}{_MODIFIER}", body)]
        parts += [
            _function(f"private fun {n}{_MODIFIER}", text) for text, n in self._sections.items()
        ]
        parts += [_function(*module) for module in self._modules]
        parts += [MARGIN] * bool(re.search(r"\.margin\(", kotlin.bare("\n".join(parts))))
        preview = [
            f"@Preview(widthDp = {width}, heightDp = {height}, showBackground = true)",
            "@Composable",
            f"private fun {self._name}Preview() {{",
            f"{INDENT}MaterialTheme {{ {self._name}() }}",
            "}",
        ]
        return "\n\n".join([*parts, "\n".join(preview)])

    def _body(self) -> Iterator[str]:
        pages, variants = self._pages, self._layout.variants
        if len(pages) == 1 and not _page_lengths(pages[0]):
            yield from replace(pages[0], receiver="modifier").lines(INDENT)
            return
        yield f"{INDENT}BoxWithConstraints(modifier) {{"
        if len(pages) == 1:
            yield from self._page(pages[0], variants[0], INDENT * 2)
        else:
            yield f"{INDENT * 2}when {{"
            for page, variant in reversed(list(zip(pages, variants, strict=True))):
                sizes = zip(("maxWidth", "maxHeight"), variant.from_size, strict=True)
                reached = " && ".join(
                    f"{name} >= {self._lengths.dp(px)}" for name, px in sizes if px
                )
                yield f"{INDENT * 3}{reached or 'else'} -> {{"
                yield from self._page(page, variant, INDENT * 4)
                yield f"{INDENT * 3}}}"
            yield f"{INDENT * 2}}}"
        yield f"{INDENT}}}"

    def _page(self, page: Call, variant: Variant, indent: str) -> Iterator[str]:
        least = variant.min_height
        height = f"maxOf(maxHeight, {self._lengths.dp(least)})" if least else "maxHeight"
        for name, value in zip(PAGE, ("maxWidth", height), strict=True):
            if name in _page_lengths(page):
                yield f"{indent}val {name} = {value}"
        yield from page.lines(indent)

    def _extract(self, call: Call) -> None:
        """From the inside out. Variants that lay a section out alike share its function."""
        for at, child in enumerate(call.children):
            self._extract(child)
            inside = list(child.walk())
            if child.view is None or len(inside) < _SECTION:
                continue
            section = replace(child, placing=[], receiver="modifier")
            if _page_lengths(section) or any(each.view in self._widgets.state for each in inside):
                continue
            body = "\n".join(section.lines(INDENT))
            if body not in self._sections:
                self._sections[body] = self._new_name(child.view)
            call.children[at] = Call(self._sections[body], placing=child.placing)

    def _new_name(self, view: int) -> str:
        stem = kotlin.pascal(self._layout.design.views[view].id, "Section")
        # The ending keeps it from hiding a name of Kotlin's or Compose's.
        stem += "" if stem.endswith("Section") else "Section"
        names = (f"{stem}{number}" if number > 1 else stem for number in range(1, 1 << 30))
        return next(name for name in names if name not in self._sections.values())


def _page_lengths(call: Call) -> set[str]:
    return set(re.findall(rf"\b({'|'.join(PAGE)})\b", kotlin.bare("\n".join(call.lines()))))


def _function(signature: str, body: str) -> str:
    opt_in = ["@OptIn(ExperimentalLayoutApi::class)"] * ("FlowRow" in kotlin.bare(body))
    head = [*opt_in, "@Composable", f"{signature} {{"]
    return "\n".join([*head, body, "}"])
