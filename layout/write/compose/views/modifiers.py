"""The modifiers that any view may have, inside its margins."""

from __future__ import annotations

import re
from collections.abc import Iterator

from layout.android.nodes import MATCH, WRAP
from layout.base.geometry import Axis
from layout.write.compose import material
from layout.write.compose.kotlin import Call, number
from layout.write.compose.views.source import ViewAttributes

_HAVE_THEIR_OWN_SIZE = re.compile("Circular|FloatingActionButton|Chip|Slider|Divider|TopAppBar")


def limits(source: ViewAttributes, call: Call) -> Iterator[str]:
    """Of a view that holds no others. The tree has those of containers."""
    node = source.node
    for axis in Axis:
        name = axis.dimension
        names = {limit: f"{limit}{name.title()}" for limit in ("min", "max")}
        source.take(*names.values())
        if node.text and node.size[axis] == WRAP and name in node.lengths:
            yield f"{name}({source.length(name)})"
            continue
        # A control's least width is only its touch target.
        is_control = "onClick" in call.arguments or any("able(" in each for each in call.own)
        is_wide = is_control and not axis and node.size[0] == MATCH
        if node.size[axis] > 0 or is_wide or _HAVE_THEIR_OWN_SIZE.search(call.name):
            continue
        usual = material.TOUCH_TARGET_DP if call.name.endswith("Button") else 0
        if "contentPadding" in call.arguments and not axis and node.min[0] < usual:
            yield f"widthIn(min = {max(1, node.min[0])}.dp)"  # 0 would mean Material's own.
            continue
        stated = [
            f"{limit} = {source.length(attribute)}"
            for limit, attribute in names.items()
            if node.lengths.get(attribute, 0) > usual * (limit == "min")
        ]
        yield from [f"{name}In({', '.join(stated)})"] * bool(stated)


def looks(source: ViewAttributes) -> Iterator[str]:
    values = source.values
    shifts = [
        f"{way.lower()} = {source.length(f'translation{way}')}"
        for way in "XY"
        if source.has(f"translation{way}")
    ]
    yield from [f"offset({', '.join(shifts)})"] * bool(shifts)
    for name, modifier in (("rotation", "rotate"), ("alpha", "alpha")):
        if re.fullmatch(
            r"-?\d*\.?\d+", value := values.resources.value(source.written.get(name, "")) or ""
        ):
            amount = f"{number(float(value), 3)}f"
            if name == "alpha" and not float(value):  # The app's code must fade it in.
                amount = source.parameter(
                    f"{source.words} alpha", "Float", default="0f", sample="1f"
                )
            source.take(name)
            yield f"{modifier}({amount})"
    is_raised = source.has("elevation") and source.has("background")
    if is_raised and (height := source.length("elevation")) != "0.dp":
        yield f"shadow({height})"
    source.take("elevation")
    for name, modifier in (("background", "paintBehind"), ("foreground", "paintInFront")):
        value = source.written.get(name, "")
        if source.is_taken(name) or "selectableItem" in value:  # `clickable` draws the ripple.
            source.take(name)
        elif name == "background" and (ink := source.colour(name)):
            yield from [f"background({ink})"] * (ink != "Color.Transparent")
        elif painter := values.painter(value):
            source.take(name)
            yield f"{modifier}({painter})"
    if source.take("importantForAccessibility") == "noHideDescendants":
        yield "clearAndSetSemantics {}"
    if not source.is_taken("contentDescription") and (text := source.text("contentDescription")):
        yield f"described({text})"
    if source.take("accessibilityHeading") == "true":
        yield "semantics { heading() }"
