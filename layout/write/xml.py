"""The elements of an Android layout file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from xml.sax.saxutils import escape


@dataclass
class Element:
    tag: str
    attributes: dict[str, str]
    children: list[Element] = field(default_factory=list)
    view: int | None = None

    def walk(self) -> Iterator[Element]:
        yield self
        for child in self.children:
            yield from child.walk()

    def document(self) -> bytes:
        spaces = {
            "xmlns:android": "http://schemas.android.com/apk/res/android",
            "xmlns:app": "http://schemas.android.com/apk/res-auto",
        }
        root = replace(self, attributes=self.attributes | spaces)
        return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *root.lines(), ""]).encode()

    def lines(self, indent: str = "") -> Iterator[str]:
        """In Android Studio's style: an attribute a line, in its order."""
        first = (
            "xmlns",
            "android:id",
            "layout",
            "android:layout_w",
            "android:layout_h",
            "android:layout_",
        )
        names = sorted(
            self.attributes, key=lambda name: ([not name.startswith(f) for f in first], name)
        )
        quoted = {name: escape(self.attributes[name], {'"': "&quot;"}) for name in names}
        attributes = "".join(f'\n{indent}    {name}="{value}"' for name, value in quoted.items())
        yield f"{indent}<{self.tag}{attributes}{'>' if self.children else ' />'}"
        for child in self.children:
            yield ""
            yield from child.lines(indent + "    ")
        if self.children:
            yield f"{indent}</{self.tag}>"
