"""Whether what was shown on one part of a page is also right for another."""

from __future__ import annotations

import math
from collections.abc import Iterator

from layout import Size
from layout.changes import AnySetting, Rearrange, Resize, Show
from layout.synthesis.flow.page import Draft
from layout.synthesis.flow.side_effects import family
from layout.synthesis.prior.linear import Features, score
from pbd.layouts.likeness import RELEVANCE, Likeness

MODEL = "transfer.json"

_SAME_DP = 6
_OF_SECTIONS = ("wider page", "same sides here", "repeat", "maximum width", "side margins")


def log_odds(likeness: Likeness, shown: str, other: str, setting: AnySetting, size: Size) -> float:
    return score(MODEL, features(likeness, shown, other, setting, size))


def features(
    likeness: Likeness, shown: str, other: str, setting: AnySetting, size: Size
) -> Features:
    kind = "arrangement" if isinstance(setting, Rearrange) else "length"
    found = {family(setting): 1.0, f"{kind} of a {_noun(likeness, shown)}": 1.0}
    for name, value in _compared(likeness, shown, other, size):
        found |= {name: value, f"{kind}, {name}": value}
    if isinstance(setting, Resize):
        found["negative length"] = setting.dp < 0
        found["wide margin"] = "margin" in setting.dimension and abs(setting.dp) > 64
    draft = likeness.layout.draft
    if isinstance(setting, Rearrange) and isinstance(draft, Draft):
        chances = [max(0.01, draft.chance(part, setting, size[0])) for part in (shown, other)]
        found["unlikely here"] = -math.log(chances[1])
        found["less likely here"] = max(0, math.log(chances[0] / chances[1]))
    found["hides"] = setting == Show(False)
    found["wider page"] = size[0] > likeness.design.size[0]
    if likeness.traits[shown]["role"] == "container":
        found |= {f"section, {name}": found.get(name, 0) for name in _OF_SECTIONS}
    found |= dict(_effects(likeness, shown, other, setting, size))
    return {name: float(value) for name, value in found.items() if value}


def _effects(
    likeness: Likeness, shown: str, other: str, setting: AnySetting, size: Size
) -> Iterator[tuple[str, float]]:
    """How the setting would move the other part's sides, beside what it does to the first."""
    first, second = (likeness.sides(part, setting, size) for part in (shown, other))
    if not (first and second):
        return
    new = second[1]
    moves = [[(b - a) / size[0] for a, b in zip(*sides, strict=True)] for sides in (first, second)]
    yield "moves otherwise", min(1, 5 * math.dist(*moves))
    yield "moves alike", 0 < math.hypot(*moves[0]) > 5 * math.dist(*moves)
    yield "moves far", min(1, 3 * math.hypot(*moves[1]))
    yield "widens", moves[1][1] - moves[1][0] > 0.01
    yield "narrows", moves[1][1] - moves[1][0] < -0.01
    yield "leaves the page", new[0] < 0 or new[1] > size[0]
    yield "ends up centred", abs(sum(new) - size[0]) < 0.02 * size[0]


def _noun(likeness: Likeness, part: str) -> str:
    role = likeness.traits[part]["role"]
    return str(role) if role in ("container", "text", "button", "image", "input") else "part"


def _compared(
    likeness: Likeness, shown: str, other: str, size: Size
) -> Iterator[tuple[str, float]]:
    first, second = likeness.traits[shown], likeness.traits[other]
    for name in RELEVANCE:
        if name in first or name in second:
            is_same = first.get(name) == second.get(name)
            yield f"{'same' if is_same else 'other'} {name}", 1
    yield "repeat", likeness.are_repeats(shown, other)
    parts = likeness.parts
    nodes = parts.nodes[shown], parts.nodes[other]
    paths = [parts.path(node) for node in nodes]
    yield "nested", nodes[0] in paths[1] or nodes[1] in paths[0]
    yield "siblings", paths[0][:-1] == paths[1][:-1]
    yield "same depth", len(paths[0]) == len(paths[1])
    apart = sum(node not in paths[1] for node in paths[0])
    yield "levels apart", math.log(1 + apart)
    shared = paths[0][len(paths[0]) - apart - 1]
    yield "in one row", shared.at(likeness.design.size).main != 1
    yield "in one section", len(paths[0]) - apart > 2
    shapes = [[each.role or each.view is None for each in node.walk()] for node in nodes]
    yield "same shape", shapes[0] == shapes[1] and len(shapes[0]) > 1
    yield "other bulk", abs(math.log(len(shapes[0]) / len(shapes[1])))
    frames = likeness.layout.solved(size).frames
    if all(node in frames for node in nodes):
        (a, b), (c, d) = (frames[node].span(0) for node in nodes)
        near = _SAME_DP * likeness.design.density
        yield "as wide here", abs(b - a - d + c) <= near
        yield "same start here", abs(a - c) <= near
        yield "same sides here", max(abs(a - c), abs(b - d)) <= near
        yield "other width here", min(2, abs(math.log(max(8, b - a) / max(8, d - c))))
