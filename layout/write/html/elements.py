"""HTML elements. All text and every attribute is escaped here, and nowhere else."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from layout.tree.nodes import Node
from layout.write.html.paint import Declarations

VOID = ("br", "img", "input")
FLAGS = ("checked", "popover", "data-menu", "data-hover")
"""Attributes that take no value."""


class Class(NamedTuple):
    owner: str
    """The component or the page in whose style sheet it is."""
    name: str
    """As in `card__title--muted`."""
    local: str
    """Unique within its owner."""
    places: bool = False
    """Whether it only says where a component's instance lies."""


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
    noun: str = ""
    """What to call its class, if it stands for no node."""
    utility: str = ""
    """One of the base style sheet's classes."""
    declarations: Declarations = field(default_factory=dict)
    """How it looks at every size. A state comes before its property, as in `:hover color`."""
    variants: list[Declarations] = field(default_factory=list)
    """All its declarations, for each band."""
    classes: list[Class] = field(default_factory=list)

    def walk(self) -> Iterator[Element]:
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += element.parts[::-1]

    @property
    def parts(self) -> list[Element]:
        return [*(each for each in self.words if isinstance(each, Element)), *self.children]

    def lines(self) -> Iterator[str]:
        waiting: list[tuple[Element | str, str]] = [(self, "")]
        while waiting:
            each, indent = waiting.pop()
            if isinstance(each, str):
                yield indent + each
            elif each._takes_lines():
                yield indent + each._opening()
                waiting.append((f"</{each.tag}>", indent))
                waiting += [(child, indent + "  ") for child in reversed(each.children)]
            else:
                yield indent + each._inline()

    def _takes_lines(self) -> bool:
        """Space beside its words could show, and a bare wrapper is not worth two more lines."""
        if self.words or not self.children:
            return False
        return not self.utility or len(self.children) > 1 or self.children[0]._takes_lines()

    def _opening(self) -> str:
        classes = " ".join(filter(None, [self.utility, *(each.name for each in self.classes)]))
        attributes = self.attributes | ({"class": classes} if classes else {})
        names = sorted(attributes, key=lambda name: (name != "id", name != "class"))
        written = (f" {n}" if n in FLAGS else f' {n}="{escape(attributes[n])}"' for n in names)
        return f"<{self.tag}{''.join(written)}>"

    def _inline(self) -> str:
        if self.tag in VOID:
            return self._opening()
        inside = (*self.words, *self.children)
        parts = (escape(w, quote=False) if isinstance(w, str) else w._inline() for w in inside)
        return f"{self._opening()}{''.join(parts)}</{self.tag}>"


def around(tag: str, children: list[Element]) -> Element:
    """An element that is there for its meaning, and has no box of its own."""
    return Element(tag, children=children, utility="contents")
