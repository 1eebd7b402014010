"""The text of a style sheet. It is mobile first: each media query builds on the one before."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from layout.write.html.classes import Rule, Values
from layout.write.html.elements import Class
from layout.write.html.looks import GROUP_HOVER
from layout.write.html.paint import Declarations, number
from layout.write.html.values import REM, corners

Band = tuple[float, float]
"""The width and height from which it holds, in dp."""

_ORDER = (
    *("position", "inset", "z-index", "order", "flex ", "align-self", "justify-self", "display"),
    *("grid", "flex-", "justify-", "align-", "gap", "width", "min-width", "max-width", "height"),
    *("min-height", "max-height", "aspect", "margin", "padding", "overflow ", "overflow-x"),
    *("border", "background", "box-shadow", "color", "font ", "font", "l", "text", "white"),
)
_INITIAL = {
    **dict.fromkeys(("width", "height", "min-width", "min-height", "aspect-ratio"), "auto"),
    **dict.fromkeys(("align-self", "justify-self", "z-index"), "auto"),
    **dict.fromkeys(("max-width", "max-height", "background", "box-shadow"), "none"),
    **dict.fromkeys(("translate", "transform", "grid-template-columns"), "none"),
    **dict.fromkeys(("margin-block", "margin-inline", "padding-block", "padding-inline"), "0"),
    **dict.fromkeys(("gap", "order", "border-radius"), "0"),
    **dict.fromkeys(("align-items", "justify-items"), "stretch"),
    **dict.fromkeys(("align-content", "white-space"), "normal"),
    **dict.fromkeys(("color", "font", "text-align", "letter-spacing", "overflow-wrap"), "inherit"),
    "display": "block",
    "flex": "initial",
    "flex-direction": "row",
    "flex-wrap": "nowrap",
    "justify-content": "start",
    "opacity": "1",
    "overflow": "visible",
    "position": "static",
}


class Query(NamedTuple):
    condition: str
    """Empty for the first band."""
    band: int
    before: int | None
    """The band whose rules are in force when it is reached."""


def queries(bands: Sequence[Band]) -> list[Query]:
    """Bands that also go by height form a grid, so there each query holds for one band alone."""
    by_height = any(height for _, height in bands)
    found = [Query("", 0, None)]
    for at, band in list(enumerate(bands))[1:]:
        if by_height:
            found.append(Query(_only(bands, band), at, 0))
        else:
            found.append(Query(f"(min-width: {_em(band[0])})", at, at - 1))
    return found


def _em(dp: float) -> str:
    return f"{number(dp / REM, 4)}em"


def _only(bands: Sequence[Band], band: Band) -> str:
    conditions = []
    for axis, name in enumerate(("width", "height")):
        if band[axis]:
            conditions.append(f"(min-{name}: {_em(band[axis])})")
        if higher := [other[axis] for other in bands if other[axis] > band[axis]]:
            conditions.append(f"({name} < {_em(min(higher))})")
    return " and ".join(conditions)


def changes(styles: dict[str, Values], base: dict[str, Values], query: Query) -> Declarations:
    """What a class must say in a band, where the class that it modifies has just had its say."""
    found = {}
    for name, values in styles.items():
        theirs, value = base.get(name), values[query.band]
        if theirs and (query.before is None or theirs[query.before] != theirs[query.band]):
            current = theirs[query.band]
        else:
            current = None if query.before is None else values[query.before]
        if value != current:
            found[name] = value or _INITIAL.get(name, "unset")
    return dict(sorted(found.items(), key=lambda each: rank(each[0])))


def rank(name: str) -> tuple[int, str]:
    starts = (at for at, start in enumerate(_ORDER) if f"{name} ".startswith(start))
    return next(starts, len(_ORDER)), name


def rule(selector: str, declared: Declarations, indent: str = "") -> str:
    lines = [f"{name}: {value};" for name, value in _tidied(declared).items()]
    if len(lines) == 1:
        return f"{indent}{selector} {{ {lines[0]} }}"
    return f"\n{indent}".join([f"{indent}{selector} {{", *(f"  {line}" for line in lines), "}"])


def rules(
    classes: Sequence[Rule], bands: Sequence[Band], name_of: Callable[[Class], str]
) -> Iterator[str]:
    for query in queries(bands):
        indent = "  " * bool(query.condition)
        found = [
            rule(selector, declared, indent)
            for each in classes
            for selector, declared in _by_state(
                f".{name_of(each.selector)}", changes(each.styles, each.base, query)
            )
        ]
        if not query.condition:
            yield from found
        elif found:
            yield "\n".join([f"@media {query.condition} {{", "\n\n".join(found), "}"])


def _by_state(selector: str, declared: Declarations) -> Iterator[tuple[str, Declarations]]:
    states: dict[str, Declarations] = defaultdict(dict)
    for key, value in declared.items():
        state, _, name = key.rpartition(" ")
        states[state][name] = value
    for state, own in sorted(states.items()):
        yield f"[data-hover]:hover {selector}" if state == GROUP_HOVER else selector + state, own


def _tidied(declared: Declarations) -> Declarations:
    """With shorthands where they are the same in both directions of reading."""
    found = {}
    for name, value in declared.items():
        stem, _, axis = name.partition("-")
        both = [declared.get(f"{stem}-{each}") for each in ("block", "inline")]
        if axis in ("block", "inline") and all(each and " " not in each for each in both):
            found[stem] = " ".join(dict.fromkeys(filter(None, both)))
        else:
            found |= corners(value) if name == "border-radius" else {name: value}
    return found
