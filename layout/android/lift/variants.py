"""What resources make different on a tablet, beyond the lengths that the tree has names for."""

from __future__ import annotations

from collections.abc import Iterator

from layout.android.nodes import MATCH, WRAP, ViewNode
from layout.android.screen import Screen
from layout.base.geometry import Axis

_TABLETS = ((800, 1280), (1280, 800))
_SIZES = {MATCH: "match_parent", WRAP: "wrap_content", 0: "0dp"}


def differences(screen: Screen) -> Iterator[tuple[ViewNode, str]]:
    """Each view that would need another tree there, and why."""
    own = list(screen.tree(screen.home).root.walk())
    for width, height in _TABLETS:
        if not screen.used_on(config := screen.home._replace(width=width, height=height)):
            continue
        others = {(each.site, each.name): each for each in screen.tree(config).root.walk()}
        for view in own:
            if other := others.get((view.site, view.name)):
                here, there = _choices(view), _choices(other)
                changed = (name for name in here if here[name] != there.get(name, here[name]))
                yield from ((view, f"on a tablet, its {name} is {there[name]}") for name in changed)


def _choices(view: ViewNode) -> dict[str, str]:
    sizes = {f"layout_{axis.dimension}": _SIZES.get(view.size[axis], "fixed") for axis in Axis}
    return view.attributes | sizes
