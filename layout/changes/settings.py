"""Changes that set a property of one part of the tree: a view, or a group of views."""

from __future__ import annotations

import math
from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from layout.base.geometry import Axis
from layout.changes.kind import Dp, Kind
from layout.tree.anchors import Constraint
from layout.tree.fitting import Fitter
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import MENU_BUTTON_DP, Arrange, Fill, Fixed, Hug, Node, Props, Ratio, Table

_USUAL_GAP_DP = 16
_MAX_GAP_DP = 32
_EDGE_DP = 16
_SLIDE_DP = 264
"""The width of an item that scrolls: on any phone, the next one peeps in."""


@dataclass(frozen=True)
class Subject:
    """A node in one band, with what a setting needs to know of it."""

    node: Node
    parent: Node
    table: Table
    page: tuple[int, int]
    """A typical size in the band."""
    density: float
    drawn_type: float = 0
    """The size of its text in the design, if it has one."""

    @property
    def props(self) -> Props:
        return self.table[self.node]

    @property
    def is_in_line(self) -> bool:
        """True if it shares its parent's width with its siblings."""
        is_line = self.table[self.parent].arrange in (Arrange.ROW, Arrange.WRAP)
        return is_line and self.node in self.parent.children

    def px(self, dp: float) -> Length:
        return Length(round(dp * self.density, 2))

    def dp(self, length: Length | None) -> float:
        return (length or ZERO).at(self.page) / self.density


class Setting(Kind):
    aspect: ClassVar[str]
    """Of the settings that one part has for one aspect, only one can hold."""

    def constraint(self, fitter: Fitter, usual: Constraint) -> Constraint | None:
        return None

    @abstractmethod
    def edits(self, subject: Subject) -> Table:
        """The properties that it changes. Empty where it can't apply."""

    @property
    def decides(self) -> str:
        return self.aspect


@dataclass(frozen=True)
class Show(Setting):
    is_shown: bool
    change: Literal["show"] = field(default="show", repr=False)
    aspect = "visibility"

    def edits(self, subject: Subject) -> Table:
        if subject.node is subject.parent:
            return {}
        return {subject.node: replace(subject.props, visible=self.is_shown)}

    def words(self, axis: Axis) -> str:
        return "stay in view" if self.is_shown else "stay hidden"


@dataclass(frozen=True)
class Rearrange(Setting):
    """What a row does with its items."""

    how: Literal["row", "stack", "centre", "columns", "wrap", "scroll", "menu", "no menu"]
    columns: Annotated[int, Field(ge=1, le=100)] = 1
    change: Literal["rearrange"] = field(default="rearrange", repr=False)
    aspect = "arrangement"

    def edits(self, subject: Subject) -> Table:
        props, items = subject.props, subject.node.children
        if not items or (self.how == "no menu" and props.arrange is not Arrange.MENU):
            return {}
        drawn = subject.node.props[-1][1]
        if props.arrange is Arrange.MENU:
            props = replace(props, width=Fill(), height=Hug(), padding=drawn.padding)
        apart = min(_MAX_GAP_DP, max(map(subject.dp, props.gap))) or _USUAL_GAP_DP
        gap = subject.px(apart)
        props = replace(props, gap=(gap, gap), columns=1, justify="start", scroll=(False, False))
        if isinstance(props.width, Hug):
            props = replace(props, width=Fill())
        if self.how == "menu":
            side, inset = Fixed(subject.px(MENU_BUTTON_DP)), subject.px(_USUAL_GAP_DP)
            props = replace(props, width=side, height=side, padding=(inset,) * 4)
        elif self.how == "scroll":
            props = replace(props, scroll=(True, False))
        elif self.how == "columns":
            props = replace(props, columns=self.columns)
        edits = {subject.node: replace(props, arrange=_ARRANGED[self.how])}
        return edits | {item: self._item(item, subject) for item in items}

    def alters(self, subject: Subject) -> bool:
        """True if the part has items, and they are not arranged so already."""
        props = subject.props
        if not subject.node.children or self.how == "no menu":
            return props.arrange is Arrange.MENU
        now = props.arrange, props.columns, props.scroll[0]
        if now == (Arrange.GRID, 1, False):
            now = Arrange.COLUMN, 1, False
        return now != (_ARRANGED[self.how], self.columns, self.how == "scroll")

    def _item(self, item: Node, subject: Subject) -> Props:
        props = replace(subject.table[item], margin=(ZERO,) * 4, offset=(ZERO, ZERO), align=(0, 0))
        if isinstance(props.height, Fill) and _ARRANGED[self.how] is not Arrange.GRID:
            props = replace(props, height=Hug())
        if not isinstance(props.width, Fill):
            return props.on(Axis.X, align=0.5) if self.how == "centre" else props
        if self.how in ("scroll", "wrap"):  # Such a line has no width to share out.
            width = min(props.width.max, subject.px(_SLIDE_DP).px)
            return replace(props, width=Fixed(Length(width)))
        return replace(props, width=Fill())

    def words(self, axis: Axis) -> str:
        return {
            "row": "stay side by side",
            "stack": "stack",
            "centre": "stack and centre",
            "columns": f"go to {self.columns} columns",
            "wrap": "wrap",
            "scroll": "scroll sideways",
            "menu": "go behind a menu button",
            "no menu": "stay out of a menu",
        }[self.how]


_ARRANGED = {
    **dict.fromkeys(("row", "scroll"), Arrange.ROW),
    **dict.fromkeys(("stack", "centre", "no menu"), Arrange.COLUMN),
    "columns": Arrange.GRID,
    "wrap": Arrange.WRAP,
    "menu": Arrange.MENU,
}


@dataclass(frozen=True)
class Reorder(Setting):
    to: Literal["first", "last"]
    change: Literal["reorder"] = field(default="reorder", repr=False)
    aspect = "order"

    def edits(self, subject: Subject) -> Table:
        if subject.node not in subject.parent.children:
            return {}
        return {subject.node: replace(subject.props, order=-1 if self.to == "first" else 1)}

    def words(self, axis: Axis) -> str:
        return f"come {self.to}"


@dataclass(frozen=True)
class Fit(Setting):
    how: Literal["fill", "hug"]
    change: Literal["fit"] = field(default="fit", repr=False)
    aspect = "width"

    def edits(self, subject: Subject) -> Table:
        props = subject.props
        if self.how == "hug":
            has_contents = subject.node.children or subject.drawn_type
            return {subject.node: replace(props, width=Hug())} if has_contents else {}
        margin = None if subject.is_in_line else (ZERO, ZERO)
        return {subject.node: _resized(props, subject).on(Axis.X, size=Fill(), margin=margin)}

    def words(self, axis: Axis) -> str:
        return "fill the width" if self.how == "fill" else "hug their contents"


@dataclass(frozen=True)
class Position(Setting):
    """Where a part lies across its column, or else where a row's items lie along it."""

    at: Literal["start", "center", "end", "between"]
    of_items: bool = False
    change: Literal["position"] = field(default="position", repr=False)
    aspect = "position"

    @property
    def decides(self) -> str:
        return "justification" if self.of_items else self.aspect

    def edits(self, subject: Subject) -> Table:
        props = subject.props
        if self.of_items:
            is_line = props.arrange in (Arrange.ROW, Arrange.WRAP) and subject.node.children
            return {subject.node: replace(props, justify=self.at)} if is_line else {}
        if subject.is_in_line or self.at == "between":
            return {}
        side = min((side or ZERO for side in props.margin[::2]), key=subject.dp)
        share = {"start": 0, "center": 0.5, "end": 1}[self.at]
        props = replace(props, centres_text=self.at == "center" and bool(subject.drawn_type))
        return {subject.node: props.on(Axis.X, align=share, margin=(side, side), offset=ZERO)}

    def words(self, axis: Axis) -> str:
        if self.at == "between":
            return "spread their items"
        where = "in the centre" if self.at == "center" else f"at the {self.at}"
        return f"keep their items {where}" if self.of_items else f"lie {where}"


@dataclass(frozen=True)
class Reshape(Setting):
    ratio: Annotated[float, Field(ge=0.001, le=1000)]
    """Width over height."""
    change: Literal["reshape"] = field(default="reshape", repr=False)
    aspect = "height"

    def edits(self, subject: Subject) -> Table:
        if subject.node.children or subject.drawn_type:
            return {}
        return {subject.node: replace(subject.props, height=Ratio(self.ratio))}

    def words(self, axis: Axis) -> str:
        return f"have a ratio of {self.ratio:.3g} to 1"


Dimension = Literal[
    "width",
    "maximum width",
    "side margins",
    "start margin",
    "top margin",
    "side padding",
    "vertical padding",
    "gap",
    "type size",
]


@dataclass(frozen=True)
class Resize(Setting):
    """A length: this many dp, or with `is_delta`, this many more."""

    dimension: Dimension
    dp: Dp
    is_delta: bool = False
    change: Literal["resize"] = field(default="resize", repr=False)
    lengths = ("dp",)

    @property
    def decides(self) -> str:
        is_width = self.dimension in ("width", "maximum width", "side margins")
        return "width" if is_width else self.dimension

    def now(self, subject: Subject) -> float | None:
        """In dp, if the part has such a length."""
        props, dp = subject.props, subject.dp
        is_open = subject.node.children and props.arrange is not Arrange.MENU
        match self.dimension, props.width:
            case "width", Fixed(length):
                return dp(length)
            case "maximum width", Fill(max=maximum) if math.isfinite(maximum):
                return maximum / subject.density
            case (("side margins" | "start margin" | "top margin") as name, _):
                return dp(props.margin[name == "top margin"])
            case (("side padding" | "vertical padding") as name, _) if is_open:
                return dp(props.padding[name == "vertical padding"])
            case "gap", _ if is_open and len(subject.node.children) > 1:
                return dp(props.gap[props.main or Axis.X])
            case "type size", _ if subject.drawn_type:
                return dp(props.type_size or Length(subject.drawn_type))
        return None

    def edits(self, subject: Subject) -> Table:
        now = self.now(subject)
        if now is None and (self.is_delta or self.decides != "width"):
            return {}
        dp = self.dp + now if now and self.is_delta else self.dp
        if not self.dimension.endswith(("margin", "margins")):
            dp = max(1 if self.dimension == "type size" else 0, dp)
        return {subject.node: self._with(subject.px(dp), subject)}

    def _with(self, length: Length, subject: Subject) -> Props:
        props = subject.props
        (left, top, right, bottom), (after, below) = props.padding, props.margin[2:]
        match self.dimension:
            case "width":
                return replace(_resized(props, subject), width=Fixed(length))
            case "maximum width":
                return _capped(_resized(props, subject), length.px, subject)
            case "side margins":
                props = _resized(props, subject)
                width = props.width if subject.is_in_line else Fill()
                return props.on(Axis.X, size=width, margin=(length, length), offset=ZERO)
            case "start margin":
                return props.on(Axis.X, margin=(length, after))
            case "top margin":
                return props.on(Axis.Y, margin=(length, below))
            case "side padding":
                return replace(props, padding=(length, top, length, bottom))
            case "vertical padding":
                return replace(props, padding=(left, length, right, length))
            case "gap":
                return replace(props, gap=(length, length))
            case "type size":
                return replace(props, type_size=length, height=Hug(), lines="wrap")

    def words(self, axis: Axis) -> str:
        amount = f"{abs(self.dp):.4g} dp"
        if self.is_delta:
            return f"have {amount} {'less' if self.dp < 0 else 'more'} {self.dimension}"
        article = "" if self.dimension.endswith(("margins", "padding")) else "a "
        return f"have {article}{self.dimension} of {'-' if self.dp < 0 else ''}{amount}"


def _resized(props: Props, subject: Subject) -> Props:
    """Words that get another width must be free to wrap."""
    return replace(props, lines="wrap") if subject.drawn_type and props.lines == "single" else props


def _capped(props: Props, maximum: float, subject: Subject) -> Props:
    weight = props.width.weight if isinstance(props.width, Fill) else 1
    capped = replace(props, width=Fill(weight, 0, maximum))
    is_container = subject.node.role == "container" or props.width == Fill()
    if subject.is_in_line or not (is_container and subject.node.children):
        return capped
    side = subject.px(max(0, min(_EDGE_DP, subject.dp(props.margin[0]))))
    return capped.on(Axis.X, align=0.5, margin=(side, side), offset=ZERO)
