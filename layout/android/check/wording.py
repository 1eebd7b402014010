"""A symptom in words, with what usually mends it."""

from __future__ import annotations

from layout.android.check.diagnosis import Symptom
from layout.android.config import Config
from layout.android.nodes import MATCH, WRAP, Shown, ViewNode
from layout.android.read.library import Kind
from layout.report.findings import Rule

SCROLL = "Put the content in a ScrollView."
MIRROR = "Use start and end in place of left and right, here and in what it is anchored to."

_LARGE_MARGIN = 96


def described(symptom: Symptom, view: Shown, device: Config) -> tuple[str, str]:
    message, fix = _described(symptom, view)
    if device.long and not symptom.axis and symptom.rule != Rule.CLIPPED_TEXT:
        fix = f"Make {min(device.long)} give way: a width of 0dp, with a weight or both sides held."
    if device.full:
        fix = f"Make {min(device.full)} give way: a height of 0dp, with a weight or both ends held."
    return message, fix


def _described(symptom: Symptom, view: Shown) -> tuple[str, str]:
    rule, name, axis, other = symptom
    node, parent = view.node, view.parent.node if view.parent else None
    match rule:
        case Rule.OFF_SCREEN | Rule.PROTRUSION:
            what = f"is cut off by {other}" if other else "runs off the screen"
            fix = _more_height(view.parent) if axis else _less_width(node, parent)
            return f"{name} {what}{' vertically' * axis}", fix
        case Rule.SQUEEZED:
            fix = _more_height(view.parent) if axis else _room_in_row(parent)
            if node.text and not axis and view.box[2] - view.box[0] > 3 * node.text.font.size:
                return f"{name} is squeezed so narrow that a word breaks", fix
            return f"{name} is squeezed to almost no {'height' if axis else 'width'}", fix
        case Rule.OVERLAP:
            fix = "Anchor one to the facing edge of the other, and let it shrink or scroll."
            return f"{name} overlaps {other}", fix
        case Rule.CLIPPED_TEXT if axis:
            return f"the text of {name} is taller than its view", _more_height(view)
        case Rule.CLIPPED_TEXT:
            fix = 'Allow more lines, or add android:ellipsize="end".'
            return f"the text of {name} is cut short with no ellipsis", fix
        case Rule.ORDER:
            return f"{name} and {other} change places", f"Anchor {other} to the end of {name}."
        case Rule.CENTRING:
            fix = "Centre it with constraints or gravity, and drop the margin."
            return f"{name} is no longer centred in {other}", fix
        case Rule.MARGIN if other:
            fix = "Stretch it between equal margins, in place of its fixed width."
            return f"{name} no longer has equal margins in {other}", fix
        case Rule.MARGIN:
            return f"{name} runs into its margin", _less_width(node, parent)
    fix = (
        f'In a ConstraintLayout, use a height of 0dp and layout_constraintDimensionRatio="{other}".'
    )
    return f"{name} loses its {other} shape", fix


def _less_width(node: ViewNode, parent: ViewNode | None) -> str:
    if max(node.margin[0]) >= _LARGE_MARGIN:
        return "Hold it from the nearer edge or the centre, in place of its large margin."
    if parent and parent.kind == Kind.CONSTRAINT:
        if node.size[0] > 0:
            return "Constrain both sides, and use a width of 0dp with layout_constraintWidth_max."
        return 'Constrain both sides, and add app:layout_constrainedWidth="true".'
    if parent and parent.kind == Kind.LINEAR and not parent.vertical:
        return _room_in_row(parent)
    return "Use match_parent in place of a fixed width, or smaller margins."


def _room_in_row(parent: ViewNode | None) -> str:
    if parent and parent.kind == Kind.LINEAR:
        return "Give the widest view in the row a layout_weight, so that it gives way."
    return "Let a neighbour shrink, or make the margins smaller."


def _more_height(holder: Shown | None) -> str:
    while holder:
        if holder.node.size[1] > 0:
            return f"Give {holder.node.name} a height of wrap_content, and a minHeight."
        parent = holder.parent
        if holder.node.size[1] == MATCH and parent and parent.node.size[1] == WRAP:
            return f"Give {holder.node.name} a height of wrap_content."
        holder = parent
    return "Let its container grow with it, and anchor the views below it to its bottom."
