"""From each element's declarations to rules: shared classes, and media queries."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from layout.base.geometry import Axis, Size, dp
from layout.base.names import unique
from layout.model import Layout
from layout.write.html.elements import Element
from layout.write.html.paint import Declarations

Styles = Sequence[Declarations]
"""By band."""

_SIZE = ("width", "height")
_PERSONAL = (
    *(*_SIZE, "min-width", "min-height", "max-width", "margin", "z-index"),
    *("align-self", "justify-self", "aspect-ratio", "translate", "letter-spacing"),
    *("left", "top", "right", "bottom", "flex", "white-space", "overflow", "text-overflow"),
)
"""Like elements may differ in these."""
_RESETS = {"flex": "none", "min-width": "0", "min-height": "0", "margin": "0", "padding": "0"}
_RESETS |= {"width": "auto", "height": "auto", "gap": "0", "flex-direction": "row"}
_RESETS |= {"white-space": "normal", "align-items": "stretch", "align-self": "auto"}
_RESETS |= {"justify-content": "start", "flex-wrap": "nowrap", "order": "0"}


def rule(selector: str, declared: Declarations, indent: str = "") -> str:
    lines = [f"{name}: {value};" for name, value in declared.items()]
    if len(lines) == 1:
        return f"{indent}{selector} {{ {lines[0]} }}"
    return f"\n{indent}".join([f"{indent}{selector} {{", *(f"  {line}" for line in lines), "}"])


def rules(layout: Layout, main: Element) -> Iterator[str]:
    """The design's own size comes first. This gives the elements their classes."""
    styles = _by_selector(list(main.walk()))
    home = layout.bands.index(layout.band(layout.design.size))
    yield from (rule(selector, each[home]) for selector, each in styles.items() if each[home])
    for query, band, before in _queries(layout, home):
        changes: dict[Hashable, tuple[list[str], Declarations]] = {}
        for selector, each in styles.items():
            if changed := _changes(each[before], each[band]):
                changes.setdefault(_key(changed), ([], changed))[0].append(selector)
        if changes:
            inner = (rule(",\n  ".join(names), each, "  ") for names, each in changes.values())
            yield "\n".join([f"@media {query} {{", *inner, "}"])


def _by_selector(elements: list[Element]) -> dict[str, Styles]:
    likes: dict[Hashable, list[Element]] = defaultdict(list)
    for element in elements[1:]:
        if any(element.variants):
            is_shape = not (element.children or element.words)
            personal = [name for name in _PERSONAL if not (is_shape and name in _SIZE)]
            shared = (_key(each, without=personal) for each in element.variants)
            likes[element.role, *shared].append(element)
    planned: list[tuple[list[Element], Styles]] = []
    for group in likes.values():
        common = _common(group)
        if len(group) > 1 and any(common):
            planned.append((group, common))
        else:
            common = [{}] * len(common)
        rest: dict[Hashable, tuple[list[Element], Styles]] = {}
        taken = {name for each in common for name in each}
        for element in group:
            own = [{n: v for n, v in each.items() if n not in taken} for each in element.variants]
            if any(own):
                rest.setdefault(tuple(map(_key, own)), ([], own))[0].append(element)
        planned += rest.values()
    names = iter(unique(_class_name(group) for group, _ in planned))
    found: dict[str, Styles] = {"main": elements[0].variants}
    for group, styles in planned:
        name = next(names).replace("_", "-")
        found[f".{name}"] = styles
        for element in group:
            element.add_class(name)
    return found


def _common(group: list[Element]) -> Styles:
    """A property is shared at all sizes or at none, so that no rule has to undo another's."""
    first = group[0].variants
    differing = {
        name
        for element in group[1:]
        for ours, theirs in zip(first, element.variants, strict=True)
        for name, _ in ours.items() ^ theirs.items()
    }
    return [{n: v for n, v in each.items() if n not in differing} for each in first]


def _class_name(group: list[Element]) -> str:
    stems = Counter(re.sub(r"(_copy|_?\d+)+$", "", element.name or "") for element in group)
    stem, count = stems.most_common(1)[0]
    fitting = re.fullmatch(r"[a-z][a-z0-9_]{1,23}", stem) and stem not in ("frame", "group")
    name = stem if fitting and 2 * count > len(group) else group[0].role
    return re.sub(r"[^a-z0-9]+", "_", name.lower()).lstrip("_0123456789").rstrip("_") or "box"


def _key(declared: Declarations, without: Sequence[str] = ()) -> Hashable:
    return frozenset(each for each in declared.items() if each[0] not in without)


def _changes(before: Declarations, after: Declarations) -> Declarations:
    undone = {name: _RESETS.get(name, "unset") for name in before if name not in after}
    undone.pop("grid-template-columns", None)  # It does nothing once `display` has changed.
    return {name: value for name, value in after.items() if before.get(name) != value} | undone


def _queries(layout: Layout, home: int) -> Iterator[tuple[str, int, int]]:
    """Each query, with its band and the one whose rules are in force when it is reached."""
    bands, density = layout.bands, layout.design.density
    if any(height for _, height in bands):
        yield from ((_only(layout, b), at, home) for at, b in enumerate(bands) if at != home)
        return
    for place in reversed(range(home)):
        yield f"(width < {dp(bands[place + 1][0], density)}px)", place, place + 1
    for place in range(home + 1, len(bands)):
        yield f"(min-width: {dp(bands[place][0], density)}px)", place, place - 1


def _only(layout: Layout, band: Size) -> str:
    conditions = []
    for axis in Axis:
        higher = [other[axis] for other in layout.bands if other[axis] > band[axis]]
        if band[axis]:
            conditions.append(f"(min-{axis.dimension}: {dp(band[axis], layout.design.density)}px)")
        if higher:
            conditions.append(f"({axis.dimension} < {dp(min(higher), layout.design.density)}px)")
    return " and ".join(conditions)
