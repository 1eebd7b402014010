"""The edits that may mend each kind of finding. Whether one does is found out by checking it."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator
from itertools import chain, permutations

from layout.android.check.diagnosis import Diagnosis, Symptom
from layout.android.check.mirroring import absolute_attributes, need_not_mirror
from layout.android.check.structure import anchor_names, axis_of
from layout.android.check.survey import LayoutSurvey
from layout.android.config import Config
from layout.android.document import mirrored_name
from layout.android.edit.spelling import MATCH_PARENT, WRAP_CONTENT, Edit, Spelling
from layout.android.edit.ways import DeviceLayout, ways
from layout.android.nodes import WRAP, ViewNode, id_in
from layout.android.read.library import Kind
from layout.base.geometry import START, Axis
from layout.report.findings import Rule

Remedy = dict[ViewNode, Edit]

_MAX_SUSPECTS = 8


class Remedies:
    def __init__(self, survey: LayoutSurvey, diagnosis: Diagnosis, sound: Config) -> None:
        """`sound` is a device on which the layout looks as it was meant to, and must go on to."""
        self._survey, self._symptom, self._sound = survey, diagnosis.symptom, sound
        self._device = diagnosis.device
        self._exempt = need_not_mirror(survey.tree.root)
        self._node = survey.nodes[self._symptom.view]
        self._parents = survey.parents
        names = dict.fromkeys(
            [*diagnosis.device.long, *diagnosis.device.full, *self._symptom.views]
        )
        self._involved = [survey.nodes[name] for name in names if name in survey.nodes]

    def all(self) -> Iterator[Remedy]:
        if self._device.rtl:
            return self._mirrored()
        match self._symptom.rule:
            case Rule.MIXED_DIRECTION:
                return self._mirrored()
            case Rule.MISSING_CONSTRAINT | Rule.EDITOR_POSITION:
                return self._constrained()
            case Rule.UNKNOWN_ANCHOR | Rule.CYCLE:
                return self._anchored_elsewhere()
        return chain(self._giving_way(), self._rearranged())

    def together(self) -> Iterator[Remedy]:
        """For all the views that have the cause: left and right, or rows of one fixed height."""
        document = self._survey.screen.document
        own = [each for each in self._survey.nodes.values() if each.site.document is document]
        holder = next((n for n in self._survey.lineage(self._node) if n.size[1] > 0), None)
        if self._device.rtl:
            yield {each: _with_start_and_end(each) for each in own if each.name not in self._exempt}
        elif holder and self._symptom.axis:
            rows = [
                each for each in own if (each.tag, each.size[1]) == (holder.tag, holder.size[1])
            ]
            yield {row: _growing(row, 1) for row in rows if any(each.text for each in row.walk())}

    def _mirrored(self) -> Iterator[Remedy]:
        node, exempt = self._node, self._exempt
        yield {node: _with_start_and_end(node)}
        if parent := self._parents.get(node):  # Views that are anchored to each other go together.
            yield {
                child: _with_start_and_end(child)
                for child in parent.children
                if child.name not in exempt
            }

    def _constrained(self) -> Iterator[Remedy]:
        """Where the editor shows it, or else where it is."""
        node, axis = self._node, self._symptom.axis
        spell, name = Spelling(node, axis), f"layout_editor_absolute{'XY'[axis]}"
        edge = spell.edges("layout_constraint")[START]
        drawn = re.match(
            r"-?\d+", node.site.attributes.get(f"tools:{name}") or node.attributes.get(name, "")
        )
        margin = int(drawn[0]) - self._parents[node].padding[axis][START] if drawn else 0
        edit: Edit = {f"tools:{name}": None, f"app:{name}": None}
        edit[f"app:layout_constraint{edge}_to{edge}Of"] = "parent"
        yield {node: edit | spell.margins(max(0, margin), None)}
        if after := self._after_previous(node, axis):
            yield {node: edit | {f"app:layout_constraint{edge}_to{edge}Of": None} | after}

    def _after_previous(self, node: ViewNode, axis: int) -> Edit:
        """The anchor that has it follow the view before it in the file, if there is one."""
        siblings = self._parents[node].children
        before = [c for c in siblings[: siblings.index(node)] if c.id and not c.is_helper]
        start, end = Spelling(node, axis).edges("layout_constraint")
        return {f"app:layout_constraint{start}_to{end}Of": f"@id/{c.id}" for c in before[-1:]}

    def _giving_way(self) -> Iterator[Remedy]:
        """A text stops at the view that it runs into, and stays where it starts."""
        for node, other in permutations(self._involved, 2):
            parent = self._parents.get(node)
            if parent and parent.kind == Kind.CONSTRAINT and other in parent.children:
                start, end = Spelling(node, 0).edges("layout_constraint")
                stop = f"app:layout_constraint{end}_to{start}Of"
                if node.text and node.size[0] == WRAP and other.id:
                    edit: Edit = {f"app:layout_constraint{end}_to{end}Of": None}
                    edit |= {stop: f"@id/{other.id}", "app:layout_constrainedWidth": "true"}
                    yield {node: edit | {"app:layout_constraintHorizontal_bias": "0"}}

    def _anchored_elsewhere(self) -> Iterator[Remedy]:
        parent, axis = self._parents[self._node], self._symptom.axis
        ids = [child.id for child in parent.children if child.id]
        in_cycle = {node.id for node in self._involved}
        for node in self._involved:
            spell = Spelling(node, axis)
            for name in anchor_names(parent, node):
                target, key = id_in(node.attributes[name]), spell.written_as(name)
                if name != self._symptom.other and (
                    axis_of(name) != axis or target not in in_cycle
                ):
                    continue
                misspelt = [] if target in ids else difflib.get_close_matches(target, ids, 1, 0.8)
                if misspelt and misspelt != [node.id]:
                    yield {node: {key: f"@id/{misspelt[0]}"}}
                    continue
                yield {node: {key: None}}
                if side := re.match(r"layout_constraint(Start|End|Left|Right|Top|Bottom)_", name):
                    yield {node: {key: None, f"app:{side[0]}to{side[1]}Of": "parent"}}
                    yield {node: {key: None} | self._after_previous(node, axis)}

    def _rearranged(self) -> Iterator[Remedy]:
        rule, _, axis, _ = self._symptom
        screen, sound = self._survey.screen, self._sound
        views = {view.node.name: view for view in screen.show(sound, with_gone=True)}
        axes = (0, 1) if rule in (Rule.OVERLAP, Rule.CLIPPED_TEXT) else (axis,)
        for node in self._suspects():
            if node.name not in views or node.gone:
                continue
            sight = DeviceLayout(views, (sound.width, sound.height), views[node.name].box)
            for along in axes:
                yield from (
                    {node: edit} for edit in _loosened(node, along, self._symptom, self._device)
                )
                # The root is placed by whatever shows it, and heights are for contents to set.
                may_move = node in self._involved or not (along or rule == Rule.CENTRING)
                if may_move and node in self._parents:
                    edits = ways(node.name, Axis(along), [sight])
                    yield from ({node: edit} for edit in edits if self._is_sound(node, edit))

    def _is_sound(self, node: ViewNode, edit: Edit) -> bool:
        """Not if it rests on how large some text, or a view of unknown size, happened to be."""
        if node.kind in (Kind.LIST, Kind.CUSTOM) and WRAP_CONTENT in edit.values():
            return False
        if not any(each.text or each.assumptions for each in self._parents[node].walk()):
            return True
        written = {"0dp", *node.attributes.values(), *(f"{dp}dp" for dp in node.lengths.values())}
        new = {name: value for name, value in edit.items() if value and value not in written}
        lengths = [name for name, value in new.items() if re.search(r"\ddp$|^0\.\d\d", value)]
        if self._device.has_more_text:
            return not lengths
        return not (node.text and any(re.search("(?i)width|height", name) for name in lengths))

    def _suspects(self) -> list[ViewNode]:
        """The views themselves, what holds them, and the siblings that may take their room."""
        found = dict.fromkeys(self._involved)
        for node in self._involved:
            while parent := self._parents.get(node):
                found[node := parent] = None
        for node in self._involved:
            if parent := self._parents.get(node):
                place = parent.children.index(node)
                nearest = sorted(enumerate(parent.children), key=lambda each: abs(each[0] - place))
                found |= {child: None for _, child in nearest if not child.is_helper}
        return list(found)[:_MAX_SUSPECTS]


def _growing(node: ViewNode, axis: int) -> Edit:
    spell = Spelling(node, axis)
    written = node.attributes[f"layout_{spell.dimension.lower()}"]
    return {**spell.size(WRAP_CONTENT), f"android:min{spell.dimension}": written}


def _loosened(node: ViewNode, axis: int, symptom: Symptom, device: Config) -> Iterator[Edit]:
    """What lets a view grow with its contents, or show that it has more."""
    spell, rule = Spelling(node, axis), symptom.rule
    cramped = axis or rule in (Rule.CLIPPED_TEXT, Rule.SQUEEZED, Rule.PROTRUSION)
    if node.size[axis] > 0 and cramped and (node.text or node.children):
        yield _growing(node, axis)
    if node.size[axis] > 0 and not axis and not device.has_more_text:
        yield spell.size(MATCH_PARENT)
    # An ellipsis hides words, so it is only for text that is already cut short or has no bound.
    is_cut_short = symptom[:3] == (Rule.CLIPPED_TEXT, node.name, 0)
    if node.text and not axis and (is_cut_short or node.name in device.long):
        yield {"android:ellipsize": "end"}
        if node.size[1] != WRAP:
            yield {"android:ellipsize": "end", "android:maxLines": "1"}


def _with_start_and_end(node: ViewNode) -> Edit:
    edit: Edit = {}
    written, spell = node.site.attributes | node.element.attributes, Spelling(node, 0)
    names = absolute_attributes(node)
    for family in ("layout_margin", "padding"):
        # One side in start or end changes the meaning of the other, so both go.
        if any(name.startswith(family) for name in names):
            names += [
                name for side in ("Left", "Right") if (name := family + side) in node.attributes
            ]
    for name in dict.fromkeys(names):
        key, value = spell.written_as(name), node.attributes[name]
        if "gravity" in name:
            edit[key] = value.replace("left", "start").replace("right", "end")
            continue
        edit[key] = None
        if mirrored_name(name) not in node.attributes:
            edit[mirrored_name(key)] = value
        if name in ("paddingLeft", "paddingRight") and key not in written:
            # The style's value would stay on that side in RTL.
            other = "paddingEnd" if name == "paddingLeft" else "paddingStart"
            if other not in node.attributes:
                edit.setdefault(f"android:{other}", f"{node.padding[0][name == 'paddingLeft']}dp")
    return edit
