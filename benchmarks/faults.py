"""Known faults, to put into sound layouts.

Each is a mistake that developers make, and is a fault by plain arithmetic or by Android's rules,
whatever `check` thinks of it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from layout.android.config import Config
from layout.android.document import Changes
from layout.android.nodes import WRAP, Shown, ViewNode
from layout.android.read.library import Kind
from layout.android.screen import Screen

Fault = Callable[[Shown], Changes | None]

_PHONE = Config(360, 640)
_LONG = "Continue with the account that you already have"


def _in(view: Shown, *kinds: Kind) -> bool:
    return bool(view.parent and view.parent.node.kind in kinds)


def _anchors(node: ViewNode, sides: str) -> list[str]:
    pattern = re.compile(f"app:layout_constraint({sides})_to\\w+Of")
    return list(filter(pattern.fullmatch, node.element.attributes))


def _no_side_margins(node: ViewNode) -> dict[str, str | None]:
    names = ("", "Horizontal", "Start", "End", "Left", "Right")
    return {f"android:layout_margin{name}": None for name in names}


def _pinned(view: Shown, margin: int) -> dict[str, str | None]:
    """Held by one margin from the parent's start."""
    return {
        **dict.fromkeys(_anchors(view.node, "Start|End|Left|Right")),
        **_no_side_margins(view.node),
        "app:layout_constraintStart_toStartOf": "parent",
        "android:layout_marginStart": f"{margin}dp",
    }


def _spans_the_screen(view: Shown) -> bool:
    return bool(view.parent and view.parent.box[2] - view.parent.box[0] == _PHONE.width)


def too_wide(view: Shown) -> Changes | None:
    """A RelativeLayout would cut it down to size, and so would a weight."""
    if not _in(view, Kind.CONSTRAINT, Kind.FRAME, Kind.LINEAR):
        return None
    in_row = view.parent and not view.parent.node.vertical
    return {"android:layout_width": "380dp", **({"android:layout_weight": None} if in_row else {})}


def pushed_out(view: Shown) -> Changes | None:
    small = view.node.size[0] > 0 or (view.node.size[0] == WRAP and view.node.text)
    return _pinned(view, 312) if _in(view, Kind.CONSTRAINT) and small else None


def centred_by_margin(view: Shown) -> Changes | None:
    width = view.node.size[0]
    if not (_in(view, Kind.CONSTRAINT) and _spans_the_screen(view) and 0 < width < 200):
        return None
    assert view.parent
    return _pinned(view, (_PHONE.width - width) // 2 - view.parent.node.padding[0][0])


def fixed_between_margins(view: Shown) -> Changes | None:
    if not (_in(view, Kind.CONSTRAINT) and _spans_the_screen(view) and view.node.size[0] == 0):
        return None
    if view.box[0] != _PHONE.width - view.box[2] or not 8 <= view.box[0] <= 32:
        return None
    width = f"{view.box[2] - view.box[0]}dp"
    return {"android:layout_width": width, **dict.fromkeys(_anchors(view.node, "End|Right"))}


def runs_into_neighbour(view: Shown) -> Changes | None:
    """A text that stopped at the view beside it no longer does, and is long."""
    stop = view.node.element.attributes.get("app:layout_constraintEnd_toStartOf", "parent")
    if not view.node.text or not view.parent or view.node.size[0] != 0 or "guide" in stop.lower():
        return None
    others = [c for c in view.parent.node.children if c.id == stop.partition("/")[2]]
    if not others or others[0].is_helper or others[0].toggled:
        return None
    text = {"android:text": _LONG, "tools:text": None, "android:layout_width": "wrap_content"}
    return {**text, "app:layout_constraintEnd_toStartOf": None}


def too_low_for_text(view: Shown) -> Changes | None:
    """Exactly as high as its text, until the text is larger."""
    if not view.node.text or view.node.size[1] != WRAP or view.node.tag != "TextView":
        return None
    height = view.box[3] - view.box[1]
    return None if height <= view.node.min[1] else {"android:layout_height": f"{height}dp"}


def fixed_picture_height(view: Shown) -> Changes | None:
    width = view.box[2] - view.box[0]
    if view.node.tag != "ImageView" or view.node.size[0] not in (0, -1) or width < 200:
        return None
    return {
        "android:layout_height": f"{round(width * 9 / 16)}dp",
        "app:layout_constraintDimensionRatio": None,
    }


def left_margin(view: Shown) -> Changes | None:
    before, after = view.node.margin[0]
    written = view.node.element.attributes
    if "android:layout_marginStart" not in written or before < 8 or after:
        return None
    return {**_no_side_margins(view.node), "android:layout_marginLeft": f"{before}dp"}


def left_with_end(view: Shown) -> Changes | None:
    written = view.node.element.attributes
    if not (target := written.get("app:layout_constraintStart_toStartOf")):
        return None
    swapped = {
        "app:layout_constraintStart_toStartOf": None,
        "app:layout_constraintLeft_toLeftOf": target,
    }
    return swapped if _anchors(view.node, "End") else None


def unconstrained(view: Shown) -> Changes | None:
    names = _anchors(view.node, "Top|Bottom|Baseline")
    return dict.fromkeys(names) if names and view.node.size[1] != -1 else None


def editor_only(view: Shown) -> Changes | None:
    loose = unconstrained(view)
    return loose and {**loose, "tools:layout_editor_absoluteY": "120dp"}


def misspelt_anchor(view: Shown) -> Changes | None:
    written = view.node.element.attributes
    name = next((n for n in _anchors(view.node, r"\w+") if written[n] != "parent"), None)
    return {name: "@+id/" + written[name].partition("/")[2] + "x"} if name else None


def cycle(view: Shown) -> Changes | None:
    """It goes below a view that is below it."""
    below = (
        other
        for other in (view.parent.node.children if view.parent and view.node.id else ())
        if other.id
        and other.attributes.get("layout_constraintTop_toBottomOf", "").endswith(f"/{view.node.id}")
    )
    if not (other := next(below, None)):
        return None
    loose = dict.fromkeys(_anchors(view.node, "Top|Bottom|Baseline"))
    return {**loose, "app:layout_constraintTop_toBottomOf": f"@id/{other.id}"}


FAULTS: list[Fault] = [
    too_wide,
    pushed_out,
    runs_into_neighbour,
    centred_by_margin,
    fixed_between_margins,
    fixed_picture_height,
    too_low_for_text,
    left_margin,
    left_with_end,
    unconstrained,
    editor_only,
    misspelt_anchor,
    cycle,
]


def _is_visible(view: Shown | None) -> bool:
    return not view or (view.node.visibility == "visible" and _is_visible(view.parent))


def injected(screen: Screen, fault: Fault) -> Iterator[tuple[str, Screen]]:
    """For each visible view of the file that can take the fault: its name, and the faulty file."""
    for view in screen.show(_PHONE):
        node = view.node
        own = node.site is node.element and node.element.document is screen.document
        visible = _is_visible(view) and not node.is_helper and node.kind != Kind.SPACE
        if own and visible and view.parent and not node.children and (changes := fault(view)):
            yield node.name, screen.edited(screen.document.edited({node.element: changes}))
