"""What does not mirror in RTL, though it should."""

from __future__ import annotations

import re
from collections.abc import Iterator

from layout.android.check.picture import Views, ink, is_button, views_on
from layout.android.check.structure import anchor_names, axis_of
from layout.android.config import Config
from layout.android.document import mirrored_name
from layout.android.nodes import ViewNode, id_in
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.base.names import slug

_PHONE = Config(411, 731)
_NOTICEABLE, _GAP = 16, 8
"""In dp: how far a view must stray, or how wide a gap must be that it closes."""
_SIDED = {"left", "right", "hour", "hours", "minute", "minutes", "keypad", "dialpad"}
_PLAYS = {"play", "pause", "rewind", "ffwd", "seek", "seekbar", "playback"}
_BESIDE_PLAY = _PLAYS | {"forward", "ff", "rev", "skip", "next", "prev", "previous", "position"}
_BESIDE_PLAY |= {"duration", "length", "time", "elapsed", "remaining", "speed", "shuffle", "repeat"}


def absolute_attributes(node: ViewNode) -> list[str]:
    """Those that name left or right, and that no start or end attribute overrules."""
    found = []
    for name, value in node.attributes.items():
        if name in ("gravity", "layout_gravity"):
            words = set(value.replace(" ", "").split("|"))
            found += [name] * (bool(words & _SIDED) and not words & {"start", "end"})
        elif name.startswith(("layout_", "padding")) and mirrored_name(name) not in node.attributes:
            opposite = (
                name.replace("Left", "Right") if "Left" in name else name.replace("Right", "Left")
            )
            balanced = name in node.lengths and node.lengths[name] == node.lengths.get(opposite, 0)
            found += [name] * (value != "false" and not balanced)
    return found


def need_not_mirror(root: ViewNode) -> set[str]:
    """Media controls, which follow the tape, clocks, decorations, and views named for a side."""
    found = set()
    for parent in root.walk():
        plays = any(_words(child) & _PLAYS for child in parent.children)
        for child in parent.children:
            words = _words(child)
            if words & {"left", "right"} or (plays and words & _BESIDE_PLAY):
                found |= {each.name for each in child.walk()}
        found |= _decorations(parent)
    return found


def _words(node: ViewNode) -> set[str]:
    pictures = (id_in(node.attributes.get(name, "")) for name in ("src", "srcCompat", "icon"))
    return set(slug(" ".join([node.id or "", *pictures])).split("_")) - {"arrow", "chevron"}


def _decorations(parent: ViewNode) -> set[str]:
    """Pictures that say nothing, take no clicks, and beside which nothing else is placed."""
    if parent.kind == Kind.LINEAR:
        return set()
    mute = {
        child
        for child in parent.children
        if child.kind in (Kind.IMAGE, Kind.PLAIN, Kind.CUSTOM)
        and child.attributes.get("contentDescription", "@null") == "@null"
        and not (is_button(child) or child.flag("clickable") or "onClick" in child.attributes)
    }
    holding = {
        id_in(other.attributes[name])
        for other in parent.children
        for name in anchor_names(parent, other)
        if other not in mute and not axis_of(name) and re.search(r"Of$", name)
    }
    return {child.name for child in mute if child.id not in holding}


def _gaps(views: Views, name: str, width: int) -> tuple[int, int]:
    """To the left and right of a view, as far as a sibling or the screen's edge."""
    box, parent = ink(views[name]), views[name].parent
    siblings = (views.get(each.name) for each in parent.node.children) if parent else ()
    others = [ink(each) for each in siblings if each and each.node.name != name]
    beside = [other for other in others if other[1] < box[3] and box[1] < other[3]]
    left = max([0, *(other[2] for other in beside if other[2] <= box[0])])
    right = min([width, *(other[0] for other in beside if other[0] >= box[2])])
    return box[0] - left, right - box[2]


def unmirrored(screen: Screen) -> Iterator[tuple[ViewNode, list[str]]]:
    """Views whose own left and right attributes keep them, or their contents, from mirroring."""
    if not screen.used_on(_PHONE) or not screen.used_on(_PHONE._replace(rtl=True)):
        return
    root = screen.tree(_PHONE).root
    if not (suspects := {n.name: names for n in root.walk() if (names := absolute_attributes(n))}):
        return
    plain, turned = views_on(screen, _PHONE), views_on(screen, _PHONE._replace(rtl=True))
    exempt, width = need_not_mirror(root), screen.window.room(_PHONE.width, _PHONE.height)[0]

    def strays(name: str) -> bool:
        here, there = plain[name], turned[name]
        before = ink(here)[0] - (here.parent.box[0] if here.parent else 0)
        after = (there.parent.box[2] if there.parent else width) - ink(there)[2]
        if name in exempt or (here.node.text and not here.node.text.words):
            return False
        gaps = zip(_gaps(plain, name, width), _gaps(turned, name, width)[::-1], strict=True)
        return abs(after - before) >= _NOTICEABLE or any(
            was >= _GAP and now <= 2 for was, now in gaps
        )

    for name, names in suspects.items():
        if name in plain and name in turned and turned[name].node.rtl and name not in exempt:
            node = plain[name].node
            inner = any(not each.startswith("layout_") for each in names)
            moved = [name, *(c.name for c in node.children if inner and c.name in turned)]
            if any(map(strays, moved)):
                yield node, names
