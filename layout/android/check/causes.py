"""One finding for each cause. A view that runs out of room does so in stages, and so do others."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from layout.android.check.diagnosis import Diagnosis, Symptom
from layout.android.config import Config
from layout.android.nodes import MATCH, Shown
from layout.android.read.library import Kind
from layout.report.findings import Rule

TOO_TALL = frozenset(["the screen is too low"])

_MAX_NAMED = 4


def causes_of(symptom: Symptom, view: Shown, device: Config) -> frozenset[object]:
    """Symptoms that have one of these in common are one finding."""
    found: set[object] = {*symptom.views, *device.long, *device.full}
    if (
        device.has_more_text
        and view.parent
        and (style := view.node.element.attributes.get("style"))
    ):
        found.add((style, view.parent.node.name))
    if view.parent and symptom.rule == Rule.CLIPPED_TEXT and device.font_scale > 1:
        found.add(("too small for large text", view.parent.node.name))
    if view.parent and symptom.axis and view.node.size[1] == MATCH:
        found.add(("too low", view.parent.node.name))
    if symptom.rule == Rule.PROTRUSION and symptom.axis:
        found.add(("too low", symptom.other))
    holder: Shown | None = view
    while holder and holder.node.kind != Kind.SCROLL:
        node, axis = holder.node, symptom.axis
        if node.size[axis] > 0 and (symptom.rule != Rule.OVERLAP or node is not view.node):
            # Rows that are given the same size have the same cause.
            written = node.attributes.get(("layout_width", "layout_height")[axis])
            return frozenset({*found, (axis, written, node.site.document.path)})
        if not axis and holder is not view and node.kind == Kind.LINEAR and not node.vertical:
            found.add(("row", node.name))
        holder = holder.parent
    return frozenset(found)


def grouped(diagnoses: Sequence[Diagnosis]) -> list[Diagnosis]:
    groups: list[tuple[frozenset[object], list[Diagnosis]]] = []
    for each in diagnoses:
        joined = [group for group in groups if group[0] & each.causes]
        groups = [group for group in groups if not group[0] & each.causes]
        causes = each.causes.union(*(causes for causes, _ in joined))
        groups.append((causes, [*(one for _, members in joined for one in members), each]))
    merged = (_merged(members) for _, members in groups)
    return sorted(merged, key=lambda each: (each.finding.path, each.finding.line))


def _merged(members: list[Diagnosis]) -> Diagnosis:
    def rank(each: Diagnosis) -> tuple[object, ...]:
        """A fault in the attributes explains the others. Then, what most people will see."""
        finding, device = each.finding, each.device
        explains = not finding.widths and finding.rule.level == "error"
        rarity = device.font_scale, len(device.settings)
        extent = -sum(map(len, finding.widths))
        return not explains, finding.rule.level, rarity, list(Rule).index(finding.rule), extent

    first, *others = sorted(members, key=rank)
    finding = first.finding
    names = [
        *dict.fromkeys(e.symptom.view for e in others if e.symptom.view not in first.symptom.views)
    ]
    message = finding.message
    if names:
        more = f" and {len(names) - _MAX_NAMED} more" * (len(names) > _MAX_NAMED)
        message += f"; the same cause affects {', '.join(names[:_MAX_NAMED])}{more}"
    shared = {each.finding.shared_cause for each in members}
    finding = replace(
        finding,
        message=message,
        other_lines=tuple(e.finding.line for e in others if e.finding.path == finding.path),
        shared_cause=shared.pop() if len(shared) == 1 else None,
    )
    return first._replace(finding=finding)
