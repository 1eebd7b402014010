"""Lengths as Kotlin, and the modifiers that take four of them."""

from __future__ import annotations

import math
from collections.abc import Sequence

from layout.tree.lengths import Length
from layout.write.compose.kotlin import measure, number

PAGE = ("pageWidth", "pageHeight", "screenHeight")
"""A page may be taller than the screen."""

MARGIN = """\
/** Like padding, but a side may be negative. */
private fun Modifier.margin(
    start: Dp = 0.dp,
    top: Dp = 0.dp,
    end: Dp = 0.dp,
    bottom: Dp = 0.dp,
): Modifier = layout { measurable, constraints ->
    val across = start.roundToPx() + end.roundToPx()
    val down = top.roundToPx() + bottom.roundToPx()
    val placeable = measurable.measure(constraints.offset(-across, -down))
    layout(maxOf(0, placeable.width + across), maxOf(0, placeable.height + down)) {
        placeable.placeRelative(start.roundToPx(), top.roundToPx())
    }
}"""

NOTHING = "0.dp"
_SIDES = ("start", "top", "end", "bottom")


class Lengths:
    def __init__(self, density: float) -> None:
        self.density = density

    def dp(self, px: float) -> str:
        return measure(px / self.density, "dp")

    def sp(self, px: float) -> str:
        return measure(px / self.density, "sp", 2)

    def of(self, length: Length) -> str:
        if length.is_fixed:
            return self.dp(length.px)
        terms = [(length.vw, PAGE[0]), (length.vh, PAGE[1])]
        signed = [
            (weight < 0, term if factor == "1" else f"{term} * {factor}f")
            for weight, term in terms
            if (factor := number(abs(weight), 5)) != "0"
        ]
        if (rest := self.dp(abs(length.px))) != NOTHING:
            signed.append((length.px < 0, rest))
        (negative, first), *others = sorted(signed, key=lambda each: each[0])
        total = "-" * negative + first + "".join(f" {'+-'[n]} {term}" for n, term in others)
        if math.isfinite(length.least):
            return f"({total}).coerceIn({self.dp(length.least)}, {self.dp(length.most)})"
        return total

    def type_size(self, length: Length) -> str:
        return self.sp(length.px) if length.is_fixed else f"{self.of(length)}.value.sp"

    def around(self, sides: Sequence[Length]) -> list[str]:
        """Padding, from left, top, right and bottom. Compose's own throws if one is negative."""
        written = list(map(self.of, sides))
        stated = {name: text for name, text in zip(_SIDES, written, strict=True) if text != NOTHING}
        name = "padding"
        if not stated:
            return []
        if any((side.px if side.is_fixed else side.least) < -0.05 for side in sides):
            name = "margin"
        elif len(set(written)) == 1:
            return [f"padding({written[0]})"]
        elif written[:2] == written[2:]:
            both = zip(("horizontal", "vertical"), written, strict=False)
            stated = {way: text for way, text in both if text != NOTHING}
        return [f"{name}({', '.join(f'{side} = {text}' for side, text in stated.items())})"]
