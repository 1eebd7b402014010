"""HTML elements. All text and every attribute is escaped here, and nowhere else."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from layout.tree.nodes import Node
from layout.write.html.paint import Declarations

_VOID = ("br", "img", "input")


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element] = field(default_factory=list)
    words: list[Element | str] = field(default_factory=list)
    """Text and inline elements, which are written with no space between them."""
    node: Node | None = None
    """What it stands for in the tree."""
    opens: Node | None = None
    """For a menu button, what is behind it."""
    role: str = ""
    """What to call its class, if its like have no name in common."""
    name: str | None = None
    """What the design calls it."""
    declarations: Declarations = field(default_factory=dict)
    """How it looks at every size."""
    variants: list[Declarations] = field(default_factory=list)
    """All its declarations, for each of the layout's bands."""

    def walk(self) -> Iterator[Element]:
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            inline = [each for each in element.words if isinstance(each, Element)]
            waiting += [*element.children, *inline][::-1]

    def add_class(self, name: str) -> None:
        self.attributes["class"] = f"{self.attributes.get('class', '')} {name}".lstrip()

    def lines(self) -> Iterator[str]:
        waiting: list[tuple[Element | str, str]] = [(self, "")]
        while waiting:
            each, indent = waiting.pop()
            if isinstance(each, str):
                yield indent + each
            elif each.children:
                yield indent + each._opening()
                waiting.append((f"</{each.tag}>", indent))
                waiting += [(child, indent + "  ") for child in reversed(each.children)]
            else:
                yield indent + each._inline()

    def _opening(self) -> str:
        names = sorted(self.attributes, key=lambda name: (name != "id", name != "class"))
        attributes = "".join(f' {name}="{escape(self.attributes[name])}"' for name in names)
        return f"<{self.tag}{attributes}>"

    def _inline(self) -> str:
        if self.tag in _VOID:
            return self._opening()
        parts = (escape(w, quote=False) if isinstance(w, str) else w._inline() for w in self.words)
        return f"{self._opening()}{''.join(parts)}</{self.tag}>"
