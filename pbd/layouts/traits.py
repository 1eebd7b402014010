"""What makes views alike. Traits mean the same on any screen, so that rules carry over."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from layout.base.geometry import Axis, length
from layout.design.scene import SCREEN, Scene

Traits = dict[str, Hashable]

_TALL_DP = 96

_ALWAYS = {
    "kind": 0.9,
    "module": 0.9,
    "in module": 0.8,
    "part": 0.6,
    "name": 0.45,
    "height": 0.55,
    "width": 0.35,
    "holds views": 0.45,
    "container": 0.3,
    "container height": 0.2,
    "text": 0.03,
}
RELEVANCE = {
    Axis.X: _ALWAYS | {"across": 0.7, "margin across": 0.35, "down": 0.05, "margin down": 0.03},
    Axis.Y: _ALWAYS | {"across": 0.1, "margin across": 0.03, "down": 0.7, "margin down": 0.45},
}
"""By the axis of a fix: how likely each trait is to be part of what the person means."""


def traits(scene: Scene, index: int) -> Traits:
    view, container = scene.design.views[index], scene.parent[index]

    def rough(px: int) -> int:
        """To 2 dp, since the rows of one list often differ by a px."""
        return 2 * round(px / scene.density / 2 + 0.01)

    found: Traits = {"kind": view.kind, "name": view.name, "text": view.text}
    found |= {"module": view.module, **_in_module(scene, index)}
    found["holds views"] = bool(scene.children[index])
    found["height"] = rough(length(scene.spans[Axis.Y][index]))
    if view.kind != "text":  # A label is as wide as its words happen to be.
        found["width"] = rough(length(scene.spans[Axis.X][index]))
    if container == SCREEN:
        found["container"] = "screen"
    else:
        found["container"] = scene.design.views[container].kind or "view"
        found["container height"] = rough(length(scene.spans[Axis.Y][container]))
    for axis, name in zip(Axis, ("across", "down"), strict=True):
        before, after = scene.gaps(index, axis)
        if abs(before - after) > 1.5 * scene.density:
            found[name] = axis.edges[after < before]
        else:
            found[name] = "full" if rough(before) <= 32 else "centre"
        found[f"margin {name}"] = rough(min(before, after))
    return {name: value for name, value in found.items() if value is not None}


def _in_module(scene: Scene, index: int) -> Traits:
    """The nearest module around a view, and its place there: `2.1` is in the second child."""
    path = [index]
    for around in scene.ancestors(index):
        if module := scene.design.views[around].module:
            places = (scene.children[scene.parent[each]].index(each) + 1 for each in path[::-1])
            return {"in module": module, "part": ".".join(map(str, places))}
        path.append(around)
    return {}


def is_incidental(term: tuple[str, Hashable]) -> bool:
    """A large view is as high as its contents happen to be, which no other screen repeats."""
    name, value = term
    return name in ("height", "container height") and isinstance(value, int) and value > _TALL_DP


def describe(terms: Iterable[tuple[str, Hashable]]) -> str:
    """A conjunction of traits as a noun phrase, such as `images at the end, 24 dp high`."""
    chosen = dict(terms)
    noun = plural(str(chosen.pop("role", None) or chosen.pop("kind", "view")))
    phrases = [_phrase(name, value) for name, value in chosen.items()]
    phrases.sort(key=lambda phrase: phrase[0].isdigit())
    return f"{noun} {', '.join(phrases)}" if phrases else f"all {noun}"


def plural(kind: str) -> str:
    return {"text": "labels", "box": "boxes"}.get(kind, f"{kind}s")


def _phrase(name: str, value: Hashable) -> str:
    match name, value:
        case "across" | "down", "full":
            return f"of full {'width' if name == 'across' else 'height'}"
        case "across" | "down", "centre":
            return f"centred {'horizontally' if name == 'across' else 'vertically'}"
        case "holds views", _:
            return "with contents" if value else "with no contents"
        case "container", "screen":
            return "directly on the screen"
    return {
        "component": "that are a {}",
        "items": "that hold {}",
        "items a line": "with {} to a line",
        "style": "with {}",
        "within": "in a {}",
        "landmark": "of the {}",
        "place": "that come {}",
        "drawn width": "drawn {} dp wide",
        "drawn at": "drawn {} dp from the start",
        "across": "at the {}",
        "down": "at the {}",
        "name": "named {}",
        "module": "that are a {}",
        "in module": "in every {}",
        "part": "as its part {}",
        "text": "saying {!r}",
        "width": "{} dp wide",
        "height": "{} dp high",
        "container": "in a {}",
        "container height": "in a container {} dp high",
        "margin across": "{} dp from the side",
        "margin down": "{} dp from the top or bottom",
    }.get(name, name + " {}").format(value)
