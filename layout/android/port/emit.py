"""A port as XML, made from the original's own text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from layout.android.document import Changes, Element, quoted
from layout.android.nodes import Node
from layout.android.port.facts import margins
from layout.android.port.sketch import NONE, PARENT, WRAP_CONTENT, Helper, Place, Sketch, in_dp
from layout.android.solve.anchors import DIMENSIONS, DIRECTIONS
from layout.base.geometry import START

PACKAGE = "androidx.constraintlayout.widget"

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_OF_THE_CONTAINER = ("orientation", "gravity", "weightSum", "baselineAligned")
_OF_ITS_CHILDREN = re.compile(
    r"android:layout_(weight|gravity|below|above|to\w+Of|align\w+|center\w+)"
)


class Emitter:
    def __init__(
        self,
        sketches: Mapping[Node, Sketch],
        flat: set[Node],
        ids: Mapping[Node, str],
        root: Node,
        across: tuple[str, str],
    ) -> None:
        self._sketches = {host.element: sketch for host, sketch in sketches.items()}
        self._flat, self._ids, self._edges = flat, ids, (across, ("Top", "Bottom"))
        self._document = root.element.document
        self._nodes = {n.site: n for n in root.walk() if n.site.document is self._document}
        self._references = {
            ids[node]: node.attributes["id"].replace("@+", "@")
            for node in self._nodes.values()
            if node.id and node in ids
        }

    def text(self, element: Element, changes: Changes) -> str:
        """The element at its present indentation, with any containers in it ported."""
        source = self._document.text
        if element not in self._sketches:
            parts, at = [element.start_tag(changes)], element.body
            for child in element.children:
                parts += [source[at : child.start], self.text(child, {})]
                at = child.end
            return "".join([*parts, source[at : element.end]])
        sketch, newline = self._sketches[element], self._document.newline
        own: dict[str, str | None] = {f"android:{name}": None for name in _OF_THE_CONTAINER}
        own |= {f"android:layout_{DIMENSIONS[a].lower()}": size for a, size in sketch.sizes.items()}
        tag = f"{PACKAGE}.ConstraintLayout"
        opening = f"<{tag}" + element.start_tag({**own, **changes})[len(element.tag) + 1 :]
        indent = element.children[0].indent
        indent = indent if len(indent) > len(element.indent) else element.indent + "    "
        helpers = [
            self._helper(name, helper, sketch, indent) for name, helper in sketch.helpers.items()
        ]
        body, gap = "", newline * 2
        for part in (*self._contents(element, sketch, indent), *helpers):
            body += gap + indent + part
            gap = newline * (1 if part.startswith("<!--") else 2)
        return f"{opening}{body}{newline * 2}{element.indent}</{tag}>"

    def _contents(self, container: Element, sketch: Sketch, indent: str) -> Iterator[str]:
        """Its views and comments in their order, through all the containers that go."""
        source, at = self._document.text, container.body
        for child in container.children:
            yield from _COMMENT.findall(source, at, child.start)
            at, node = child.end, self._nodes.get(child)
            if node and node in self._flat:
                yield from self._contents(child, sketch, indent)
                if "visibility" in node.attributes:
                    yield self._group(node, sketch, indent)
            else:
                text = self.text(child, self._changes(node, sketch) if node else {})
                yield re.sub(f"\n{child.indent}(?=.*\\S)", f"\n{indent}", text)
        yield from _COMMENT.findall(source, at, container.close)

    def _changes(self, node: Node, sketch: Sketch) -> Changes:
        written = node.site.attributes
        changes: dict[str, str | None] = dict.fromkeys(filter(_OF_ITS_CHILDREN.fullmatch, written))
        if not node.id and sketch.is_named(self._ids[node]):
            changes["android:id"] = f"@+id/{self._ids[node]}"
        elif f'"@+id/{node.id}"' in self._document.text and "android:id" in written:
            changes["android:id"] = f"@+id/{node.id}"  # What declared it may be a rule that goes.
        # An include takes over all of its root's layout attributes, or none.
        takes_over = node.site is not node.element and not all(
            f"android:layout_{d.lower()}" in written for d in DIMENSIONS
        )
        wanted: dict[str, str] = {}
        differs = takes_over
        for axis in (0, 1):
            place, own = sketch.places[self._ids[node], axis], margins(node, axis)
            name = f"layout_{DIMENSIONS[axis].lower()}"
            size = place.size or node.attributes.get(name, WRAP_CONTENT)
            if takes_over or size != node.attributes.get(name):
                changes[f"android:{name}"] = size
            changes |= self._constraints(place, axis)
            for side, tie in enumerate(place.ties):
                margin = tie.margin if tie else own[side]
                differs |= margin != own[side] and (in_dp(margin), in_dp(own[side])) != (0, 0)
                if in_dp(margin) != 0 or in_dp(own[side]) != 0:
                    wanted[f"android:layout_margin{self._edges[axis][side]}"] = margin
        if differs:
            changes |= {name: None for name in written if name.startswith("android:layout_margin")}
            changes |= wanted
        return changes

    def _reference(self, name: str) -> str:
        return name if name == PARENT else self._references.get(name, f"@id/{name}")

    def _constraints(self, place: Place, axis: int) -> dict[str, str]:
        edges, found = self._edges[axis], {}
        for side, tie in enumerate(place.ties):
            if tie:
                name = f"constraint{edges[side]}_to{edges[tie.line.side]}Of"
                found[name] = self._reference(tie.line.target)
                if tie.gone_margin is not None:
                    found[f"goneMargin{edges[side]}"] = tie.gone_margin
        if place.baseline:
            found["constraintBaseline_toBaselineOf"] = self._reference(place.baseline)
        if all(place.ties) and place.bias != 0.5:
            found[f"constraint{DIRECTIONS[axis]}_bias"] = f"{place.bias:g}"
        for name, value in place.extras.items():
            found[name.format(size=DIMENSIONS[axis], way=DIRECTIONS[axis])] = value
        return {f"app:layout_{name}": value for name, value in found.items()}

    def _helper(self, name: str, helper: Helper, sketch: Sketch, indent: str) -> str:
        attributes = {
            "android:id": f"@+id/{name}",
            "android:layout_width": WRAP_CONTENT,
            "android:layout_height": WRAP_CONTENT,
        }
        place = sketch.places.get((name, helper.axis), Place())
        tie, tag = place.ties[helper.side], "Space"
        if helper.kind == "barrier":
            tag = f"{PACKAGE}.Barrier"
            attributes["app:barrierDirection"] = self._edges[helper.axis][helper.side].lower()
            attributes["app:constraint_referenced_ids"] = ",".join(helper.members)
        elif helper.kind == "guide":
            tag = f"{PACKAGE}.Guideline"
            attributes["android:orientation"] = DIRECTIONS[1 - helper.axis].lower()
            attributes["app:layout_constraintGuide_percent"] = f"{helper.share:g}"
        elif helper.kind == "filler":
            tag = "View"
            attributes[f"android:layout_{DIMENSIONS[1 - helper.axis].lower()}"] = "1px"
            for first, _ in self._edges:
                attributes[f"app:layout_constraint{first}_to{first}Of"] = PARENT
        elif self._is_guideline(name, helper, place, sketch) and tie:
            tag = f"{PACKAGE}.Guideline"
            attributes["android:orientation"] = DIRECTIONS[1 - helper.axis].lower()
            attributes[f"app:layout_constraintGuide_{('begin', 'end')[helper.side]}"] = tie.margin
        else:
            for axis, edges in enumerate(self._edges):
                place = sketch.places.get((name, axis), Place())
                if not any(place.ties):
                    attributes[f"app:layout_constraint{edges[START]}_to{edges[START]}Of"] = PARENT
                size = place.size or WRAP_CONTENT
                attributes[f"android:layout_{DIMENSIONS[axis].lower()}"] = size
                for edge, each in zip(edges, place.ties, strict=True):
                    if each and each.margin != NONE:
                        attributes[f"android:layout_margin{edge}"] = each.margin
                attributes |= self._constraints(place, axis)
        return self._tag(tag, attributes, indent)

    def _group(self, node: Node, sketch: Sketch, indent: str) -> str:
        """It takes over a container's id and visibility."""
        name = self._ids[node]
        members = [member for member, group in sketch.groups.items() if group == name]
        attributes = {
            "android:id": f"@+id/{name}",
            "android:layout_width": WRAP_CONTENT,
            "android:layout_height": WRAP_CONTENT,
            "android:visibility": node.attributes["visibility"],
            **{k: v for k, v in node.element.attributes.items() if k.endswith(":visibility")},
            "app:constraint_referenced_ids": ",".join(members),
        }
        return self._tag(f"{PACKAGE}.Group", attributes, indent)

    def _tag(self, tag: str, attributes: dict[str, str], indent: str) -> str:
        gap = f"{self._document.newline}{indent}    "
        names = sorted(attributes, key=lambda each: not each.startswith("android:"))
        return f"<{tag}{''.join(f'{gap}{each}={quoted(attributes[each])}' for each in names)} />"

    def _is_guideline(self, name: str, helper: Helper, place: Place, sketch: Sketch) -> bool:
        tie = place.ties[helper.side]
        if (
            helper.kind != "point"
            or place.chained
            or not tie
            or name in sketch.kept | sketch.groups.keys()
        ):
            return False
        from_parent = tie.line[:2] == (PARENT, helper.side) and not tie.margin.startswith("-")
        mirrors = helper.axis or self._edges[0][START] == "Start"
        return from_parent and bool(mirrors) and not sketch.in_barrier(name, helper.axis)
