"""Lengths as Kotlin, and the modifiers and arguments that size and align."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence

from layout.tree.lengths import Length, Named
from layout.write.compose.kotlin import measure, number

PAGE = ("pageWidth", "pageHeight", "screenHeight")
"""A page may be taller than the screen."""

NOTHING = "0.dp"
_NAMED: tuple[dict[float, str], ...] = (
    {0: "Start", 0.5: "CenterHorizontally", 1: "End"},
    {0: "Top", 0.5: "CenterVertically", 1: "Bottom"},
)
_CORNERS: tuple[dict[float, str], ...] = (
    {0: "Start", 0.5: "Center", 1: "End"},
    {0: "Top", 0.5: "Center", 1: "Bottom"},
)
WAYS = ("horizontal", "vertical")
FILL = ("fillMaxWidth()", "fillMaxHeight()")
INTRINSIC = ("width(IntrinsicSize.Max)", "height(IntrinsicSize.Min)")
SCROLL = tuple(f"{way}Scroll(rememberScrollState())" for way in WAYS)
_SIDES = ("start", "top", "end", "bottom")


class Lengths:
    def __init__(self, density: float, named: Callable[[Hashable], str] = str) -> None:
        """`named` gives the Kotlin for a name in a length."""
        self.density, self._named = density, named

    def dp(self, px: float) -> str:
        if isinstance(px, Named):
            terms = (self.dp(t) if isinstance(t, int | float) else self._named(t) for t in px.terms)
            return " + ".join(term for term in terms if term != NOTHING) or NOTHING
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
        if math.isfinite(length.min):
            return f"({total}).coerceIn({self.dp(length.min)}, {self.dp(length.max)})"
        return total

    def type_size(self, length: Length) -> str:
        return self.sp(length.px) if length.is_fixed else f"{self.of(length)}.value.sp"

    def around(self, sides: Sequence[Length]) -> list[str]:
        is_negative = any((side.px if side.is_fixed else side.min) < -0.05 for side in sides)
        return padding(list(map(self.of, sides)), is_negative=is_negative)


def side_arguments(sides: Sequence[str], *, in_short: bool = True) -> str:
    """From start, top, end and bottom, for `padding` or `PaddingValues`."""
    names: Sequence[str] = _SIDES
    if in_short and len(set(sides)) == 1:
        return sides[0]
    if in_short and sides[:2] == sides[2:]:
        names = ("horizontal", "vertical")
    return ", ".join(
        f"{n} = {side}" for n, side in zip(names, sides, strict=False) if side != NOTHING
    )


def padding(sides: Sequence[str], *, is_negative: bool = False) -> list[str]:
    """Compose's own throws if a side is negative."""
    written = side_arguments(sides, in_short=not is_negative)
    return [f"{'margin' if is_negative else 'padding'}({written})"] * (set(sides) != {NOTHING})


def alignment(axis: int, bias: float) -> str:
    if bias in _NAMED[axis]:
        return f"Alignment.{_NAMED[axis][bias]}"
    return f"BiasAlignment.{WAYS[axis].title()}({number(2 * bias - 1, 4)}f)"


def corner(align: Sequence[float]) -> str:
    if all(bias in _CORNERS[0] for bias in align):
        name = _CORNERS[1][align[1]] + _CORNERS[0][align[0]]
        return f"Alignment.{name.replace('CenterCenter', 'Center')}"
    return f"BiasAlignment({', '.join(f'{number(2 * bias - 1, 4)}f' for bias in align)})"


def arrangement(axis: int, lead: float, gap: str = NOTHING) -> str:
    """`lead` is the share of the spare room that comes first."""
    if gap != NOTHING:
        return f"Arrangement.spacedBy({gap}{f', {alignment(axis, lead)}' * bool(lead)})"
    return f"Arrangement.{'Center' if lead == 0.5 else _NAMED[axis][1]}" if lead else ""


def joined(sizes: list[str]) -> list[str]:
    """`size` for a width and a height, and so on."""
    if sizes == list(FILL):
        return ["fillMaxSize()"]
    if len(sizes) != 2 or "IntrinsicSize" in "".join(sizes):
        return sizes
    (first, _, width), (second, _, height) = (each[:-1].partition("(") for each in sizes)
    if (first, second) == ("width", "height"):
        return [f"size({width})" if width == height else f"size({width}, {height})"]
    if (
        (first, second) == ("widthIn", "heightIn")
        and width.startswith("min")
        and "max" not in height
    ):
        return [f"sizeIn(minWidth{width[3:]}, minHeight{height[3:]})"]
    return sizes
