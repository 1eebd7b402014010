"""The elements of an Android layout file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from layout.android.document import NAMESPACES, quoted

_FIRST = (
    "xmlns",
    "android:id",
    "layout",
    "android:layout_w",
    "android:layout_h",
    "android:layout_",
)
_NAMESPACES = NAMESPACES | {"aapt": "http://schemas.android.com/aapt"}
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass
class Element:
    tag: str
    attributes: dict[str, str]
    children: list[Element] = field(default_factory=list)
    view: int | None = None

    @property
    def has_words(self) -> bool:
        return not self.attributes.keys().isdisjoint(("android:text", "android:hint"))

    def walk(self) -> Iterator[Element]:
        yield self
        for child in self.children:
            yield from child.walk()

    def document(self) -> bytes:
        names = (name for each in self.walk() for name in (each.tag, *each.attributes))
        used = {"android", *(name.partition(":")[0] for name in names)}
        spaces = {f"xmlns:{prefix}": uri for prefix, uri in _NAMESPACES.items() if prefix in used}
        root = replace(self, attributes=self.attributes | spaces)
        return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *root.lines(), ""]).encode()

    def lines(self, indent: str = "") -> Iterator[str]:
        """In Android Studio's style: an attribute a line, in its order."""
        attributes = "".join(
            f"\n{indent}    {name}={quoted(legal(self.attributes[name]))}"
            for name in sorted(self.attributes, key=_rank)
        )
        yield f"{indent}<{self.tag}{attributes}{'>' if self.children else ' />'}"
        for child in self.children:
            yield ""
            yield from child.lines(indent + "    ")
        if self.children:
            yield f"{indent}</{self.tag}>"


def legal(text: str) -> str:
    """Without the characters that an attribute can't hold."""
    return _NOT_IN_XML.sub("", text)


def _rank(name: str) -> tuple[int, str]:
    return next(
        (at for at, start in enumerate(_FIRST) if name.startswith(start)), len(_FIRST)
    ), name
