"""Modules as layout files of their own, whose texts and pictures `<include>` binds."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from layout.base.errors import blaming
from layout.base.names import slug
from layout.design import View
from layout.design.scene import SCREEN
from layout.model import Layout
from layout.write.components import Names, camel, grouped, part_name
from layout.write.xml import Element

_BOUND = {
    "android:text": "text",
    "android:hint": "hint",
    "android:contentDescription": "description",
    "android:src": "picture",
}
_GUESSED = tuple(
    f"android:{name}" for name in ("textSize", "gravity", "minWidth", "maxWidth", "minHeight")
)
"""What the writer works out from a text and its box, where the design states no type."""
_DRAWABLE = "android.graphics.drawable.Drawable"


class Includes:
    """Takes the modules out of a screen, given as a root element for each of its bands."""

    def __init__(self, layout: Layout, screen: str, roots: Sequence[Element]) -> None:
        self._layout, self._views, self._names = layout, layout.design.views, Names()
        self._screen = slug(screen) or "screen"
        self.modules: dict[str, list[Element]] = {}
        """Each new file's root in each band, by the file's name."""
        self._elements = [{each.view: each for each in root.walk()} for root in roots]
        heights = self._nesting()
        for height in sorted(set(heights.values())):
            ready = [view for view, own in heights.items() if own == height]
            for group in grouped(ready, self._build):
                self._share(group)
        self.roots = [Element("layout", {}, [root]) if self.modules else root for root in roots]

    def _nesting(self) -> dict[int, int]:
        """For each module, how many others nest in it."""
        scene = self._layout.scene
        below = dict.fromkeys([*scene.order, SCREEN], 0)
        for view in reversed(scene.order):
            is_module = bool(self._views[view].module)
            parent = scene.parent[view]
            below[parent] = max(below[parent], below[view] + is_module)
        return {v: below[v] for v in range(len(scene)) if self._views[v].module}

    def _build(self, view: int) -> Hashable:
        parts = [view, *self._layout.scene.descendants(view)]
        places = {part: place for place, part in enumerate(parts)}
        shapes = []
        for elements in self._elements:
            inside = list(elements[view].walk())
            ids = {_id(each): f"@{place}" for place, each in enumerate(inside)}
            for each in inside:
                loose = () if each.view is None else _loose(self._views[each.view])
                attributes = {
                    name: ids.get(value.partition("id/")[2], value)
                    for name, value in each.attributes.items()
                    if name not in (*_BOUND, *loose) and not value.startswith("@{")
                    if each is not inside[0] or not _places(name)
                }
                place = None if each.view is None else places[each.view]
                shapes.append((each.tag, place, len(each.children), *sorted(attributes.items())))
        return self._views[view].module, *shapes

    def _share(self, instances: Sequence[int]) -> None:
        root = self._views[instances[0]]
        name = f"{self._names.new(root.module or '')}_in_{self._screen}"
        variables = _Variables(root, map(_id, self._elements[0][instances[0]].walk()))
        self.modules[name] = []
        for elements in self._elements:
            alike = [elements[view] for view in instances]
            given: list[dict[str, str]] = [{} for _ in instances]
            body = self._general(alike, variables, given)
            body.attributes = {n: v for n, v in body.attributes.items() if not _places(n)} | {
                size: "match_parent" if body.attributes[size] == "0dp" else body.attributes[size]
                for size in ("android:layout_width", "android:layout_height")
            }
            self.modules[name].append(Element("layout", {}, [body]))
            for each, values in zip(alike, given, strict=True):
                placing = {n: v for n, v in each.attributes.items() if _places(n)}
                each.attributes = placing | {"layout": f"@layout/{name}"} | values
                each.tag, each.children = "include", []
        declared = [Element("variable", {"name": n, "type": t}) for n, t in variables.types.items()]
        for document in self.modules[name] if declared else ():
            document.children.insert(0, Element("data", {}, declared))

    def _general(
        self, alike: Sequence[Element], variables: _Variables, given: list[dict[str, str]]
    ) -> Element:
        """The module's element for these, one from each instance. Theirs go into `given`."""
        first = alike[0]
        inner = zip(*(each.children for each in alike), strict=True)
        general = replace(first, attributes=dict(first.attributes), children=[])
        if first.view is not None:
            views = [self._views[each.view] for each in alike if each.view is not None]
            part = part_name(views, variables.root)
            bound = [dict(self._values(each)) for each in alike]
            for attribute in dict.fromkeys(name for each in bound for name in each):
                word = _BOUND.get(attribute) or attribute.partition(":")[2]
                variable = variables.of((first.view, attribute), part, word)
                if attribute == "android:text" and attribute in first.attributes:
                    general.attributes["tools:text"] = first.attributes[attribute]
                general.attributes[attribute] = f"@{{{variable}}}"
                for values, own in zip(given, bound, strict=True):
                    if expression := own.get(attribute):
                        values[f"app:{variable}"] = expression
            _agree(general, alike, views)
        general.children = [self._general(each, variables, given) for each in inner]
        return general

    def _values(self, element: Element) -> Iterator[tuple[str, str | None]]:
        """The attributes that each instance gives for itself, as binding expressions."""
        for name, value in element.attributes.items():
            if name in _BOUND:
                yield name, f"@{{{value}}}"
            elif element.tag == "include" and value.startswith("@{"):
                yield name, value
        if element.tag in ("ImageView", "ImageButton") and "android:src" not in element.attributes:
            yield "android:src", None


class _Variables:
    def __init__(self, root: View, ids: Iterable[str]) -> None:
        self.root = root
        self.types: dict[str, str] = {}
        self._known: dict[Hashable, str] = {}
        self._names = Names()
        for each in ids:  # An expression can name views too.
            self._names.new(each)

    def of(self, key: Hashable, part: str, word: str) -> str:
        if key not in self._known:
            words = word if part == word else f"{part}_{slug(word)}"
            self._known[key] = name = camel(self._names.new(words, "part"))
            is_picture = re.search(r"[Pp]icture\d*$", word)
            self.types[name] = _DRAWABLE if is_picture else "String"
        return self._known[key]


def earlier(path: Path, resources: Path) -> list[Path]:
    """The files of the modules and list items that an earlier version of a screen names."""
    found: dict[Path, None] = {}
    waiting = [path] if path.is_file() else []
    ours = re.compile(rf'"@layout/(\w+_in_{slug(path.stem) or "screen"})"')
    while waiting:
        with blaming(file := waiting.pop()):
            names = ours.findall(file.read_text("utf-8", errors="replace"))
        for name in names:
            files = [path.with_name(f"{name}.xml"), *resources.glob(f"layout-*dp/{name}.xml")]
            fresh = [each for each in files if each.is_file() and each not in found]
            found |= dict.fromkeys(fresh)
            waiting += fresh
    return list(found)


def _loose(view: View) -> tuple[str, ...]:
    """The attributes in which instances may differ and still share a file."""
    if view.style and view.style.font_size:
        return ("android:minWidth",) if view.intent and view.intent.width == "hug" else ()
    return _GUESSED


def _agree(general: Element, alike: Sequence[Element], views: Sequence[View]) -> None:
    """Settle the loose attributes so that every instance's text has room."""
    one_width = len({view.box[2] - view.box[0] for view in views}) == 1
    for name in _loose(views[0]):
        values = [each.attributes[name] for each in alike if name in each.attributes]
        if name == "android:minWidth" and not one_width:
            general.attributes.pop(name, None)
        elif values:
            choose = max if name == "android:maxWidth" else min
            general.attributes[name] = choose(values, key=lambda v: float(_digits(v) or 0))


def _digits(value: str) -> str:
    return re.sub(r"[^\d.]", "", value)


def _places(attribute: str) -> bool:
    """Whether it is for the include to state."""
    return attribute == "android:id" or attribute.partition(":")[2].startswith("layout_")


def _id(element: Element) -> str:
    return element.attributes["android:id"].partition("/")[2]
