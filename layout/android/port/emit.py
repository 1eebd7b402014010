"""A port as XML, made from the original's own text."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping, Sequence

from layout.android.document import Changes, Document, Element, quoted
from layout.android.nodes import ViewNode, id_in
from layout.android.port.translate import NONE, AxisConstraints, Helper, written
from layout.android.read.code import AppCode, plain
from layout.android.screen import Screen
from layout.android.solve.anchors import DIMENSIONS, DIRECTIONS
from layout.base.names import slug

Places = dict[ViewNode, AxisConstraints]

_PACKAGE = "androidx.constraintlayout.widget"
_EDGES = (("Start", "End"), ("Top", "Bottom"))
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_OF_THE_CONTAINER = ("orientation", "gravity", "weightSum", "baselineAligned")
_OF_ITS_CHILDREN = re.compile(
    r"android:layout_(weight|gravity|below|above|to\w+Of|align\w+|center\w+)"
    r"|app:layout_(constrain|goneMargin)\w+"
)


class Emitter:
    def __init__(
        self,
        screen: Screen,
        code: Sequence[AppCode],
        flat: Container[ViewNode],
        hosts: Mapping[ViewNode, tuple[Places, Places]],
    ) -> None:
        """The `flat` containers go, and the `hosts` become ConstraintLayouts."""
        self._document, nodes = screen.document, list(screen.tree(screen.home).root.walk())
        self._nodes = {node.site: node for node in nodes if node.site.document is screen.document}
        self._code, self._flat = code, flat
        self._hosts = {host.element: both for host, both in hosts.items()}
        ids = [*re.findall(r"id/(\w+)", screen.document.text), *(n.id for n in nodes if n.id)]
        self._taken = set(map(plain, ids))
        self._new_ids = {
            target: self._fresh(_name_for(target))
            for both in hosts.values()
            for target in _targets(both)
            if isinstance(target, Helper) or not target.id
        }

    def document(self) -> Document:
        top = self._document.top
        ported = {(top.start, top.end): self._text(top, {})}
        return self._document.spliced(ported) if self._hosts else self._document

    def _fresh(self, stem: str) -> str:
        """A binding makes a field of each id, which must hide no name in the code."""
        name, number = stem, 1
        while plain(name) in self._taken or any(plain(name) in each.words for each in self._code):
            name = f"{stem}_{(number := number + 1)}"
        self._taken.add(plain(name))
        return name

    def _text(self, element: Element, changes: Changes) -> str:
        """The element at its present indentation, with any containers in it ported."""
        source, newline = self._document.text, self._document.newline
        if element not in self._hosts:
            parts, at = [element.start_tag(changes)], element.body
            for child in element.children:
                parts += [source[at : child.start], self._text(child, {})]
                at = child.end
            return "".join([*parts, source[at : element.end]])
        own: dict[str, str | None] = {f"android:{name}": None for name in _OF_THE_CONTAINER}
        tag, places = f"{_PACKAGE}.ConstraintLayout", self._hosts[element]
        opening = f"<{tag}" + element.start_tag({**own, **changes})[len(element.tag) + 1 :]
        indent = element.children[0].indent
        indent = indent if len(indent) > len(element.indent) else element.indent + "    "
        helpers = [self._helper(h, indent) for h in _targets(places) if isinstance(h, Helper)]
        body, gap = "", newline * 2
        for part in (*self._contents(element, places, indent), *helpers):
            body += gap + indent + part
            gap = newline * (1 if part.startswith("<!--") else 2)
        return f"{opening}{body}{newline * 2}{element.indent}</{tag}>"

    def _contents(self, container: Element, places: Sequence[Places], indent: str) -> Iterator[str]:
        """Its views and comments in their order, through all the containers that go."""
        source, at = self._document.text, container.body
        for child in container.children:
            yield from _COMMENT.findall(source, at, child.start)
            at, node = child.end, self._nodes.get(child)
            if node and node in self._flat:
                yield from self._contents(child, places, indent)
            else:
                text = self._text(child, self._changes(node, places) if node else {})
                yield re.sub(f"\n{child.indent}(?=.*\\S)", f"\n{indent}", text)
        yield from _COMMENT.findall(source, at, container.close)

    def _changes(self, node: ViewNode, places: Sequence[Places]) -> Changes:
        given = node.site.attributes
        changes: dict[str, str | None] = dict.fromkeys(filter(_OF_ITS_CHILDREN.fullmatch, given))
        if node in self._new_ids:
            changes["android:id"] = f"@+id/{self._new_ids[node]}"
        elif f'"@+id/{node.id}"' in self._document.text and "android:id" in given:
            changes["android:id"] = f"@+id/{node.id}"  # What declared it may be a rule that goes.
        # An include takes over all of its root's layout attributes, or none.
        sizes = [f"layout_{name.lower()}" for name in DIMENSIONS]
        takes_over = node.site is not node.element and any(
            f"android:{s}" not in given for s in sizes
        )
        margins: dict[str, str] = {}
        differs = takes_over
        for axis, name in enumerate(sizes):
            place, own = places[axis][node], written(node, "layout_margin", axis)
            size = NONE if place.fills else node.attributes.get(name, "wrap_content")
            size = "wrap_content" if size.endswith("_parent") else size
            if takes_over or size != node.attributes.get(name):
                changes[f"android:{name}"] = size
            changes |= self._constraints(place, axis)
            for edge, tie, was in zip(_EDGES[axis], place.ties, own, strict=True):
                margin = tie.gap if tie else was
                differs |= margin != was
                margins |= {f"android:layout_margin{edge}": margin} if margin != NONE else {}
        if differs:
            changes |= {name: None for name in given if name.startswith("android:layout_margin")}
            changes |= margins
        return changes

    def _constraints(self, place: AxisConstraints, axis: int) -> dict[str, str]:
        edges, way, found = _EDGES[axis], DIRECTIONS[axis], {}
        for edge, tie in zip(edges, place.ties, strict=True):
            if tie:
                found[f"constraint{edge}_to{edges[tie.side]}Of"] = self._reference(tie.target)
                found |= {f"goneMargin{edge}": NONE} if tie.goes else {}
        if all(place.ties) and place.bias != 0.5:
            found[f"constraint{way}_bias"] = f"{place.bias:g}"
        optional = {
            f"constraint{way}_weight": place.weight,
            f"constraint{way}_chainStyle": "packed" * place.packed,
            f"constrained{DIMENSIONS[axis]}": "true" * place.shrinks,
        }
        return {f"app:layout_{name}": value for name, value in (found | optional).items() if value}

    def _reference(self, target: ViewNode | Helper | None) -> str:
        if isinstance(target, ViewNode) and target.id:
            return target.attributes["id"].replace("@+", "@")
        return "parent" if target is None else f"@id/{self._new_ids[target]}"

    def _helper(self, helper: Helper, indent: str) -> str:
        _, axis, side, margin, members = helper
        attributes = {"android:id": f"@+id/{self._new_ids[helper]}"}
        attributes |= {f"android:layout_{name.lower()}": "wrap_content" for name in DIMENSIONS}
        if members:
            attributes["app:barrierDirection"] = _EDGES[axis][side].lower()
            attributes |= {"app:barrierMargin": margin} if margin != NONE else {}
            ids = (id_in(self._reference(member)) for member in members)
            attributes["app:constraint_referenced_ids"] = ",".join(ids)
        else:
            attributes["android:orientation"] = DIRECTIONS[1 - axis].lower()
            attributes[f"app:layout_constraintGuide_{('begin', 'end')[side]}"] = margin
        gap = f"{self._document.newline}{indent}    "
        listed = "".join(f"{gap}{name}={quoted(value)}" for name, value in attributes.items())
        return f"<{_PACKAGE}.{'Barrier' if members else 'Guideline'}{listed} />"


def _targets(both: Sequence[Places]) -> list[ViewNode | Helper]:
    """All that something is tied to."""
    ties = (tie for places in both for place in places.values() for tie in place.ties if tie)
    direct = [tie.target for tie in ties if tie.target is not None]
    members = (member for each in direct if isinstance(each, Helper) for member in each.members)
    return list(dict.fromkeys([*direct, *members]))


def _name_for(target: ViewNode | Helper) -> str:
    """After what it shows, where the file says."""
    if isinstance(target, Helper):
        edge = _EDGES[target.axis][target.side].lower()
        return f"{edge}_{'barrier' if target.members else 'guideline'}"
    for name, ending in (("text", "text"), ("src", "image"), ("srcCompat", "image")):
        if re.match(r"@(string|drawable)/[a-z]", value := target.attributes.get(name, "")):
            return f"{slug(id_in(value).removeprefix('ic_'))}_{ending}"
    return slug(target.tag) or "view"
