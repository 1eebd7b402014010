"""The element for each view, with its text and its looks."""

from __future__ import annotations

import re
from collections.abc import Sequence

from layout.base.geometry import Axis, dp
from layout.base.names import slug, unique
from layout.design import View
from layout.design.style import Style
from layout.model import Layout
from layout.tree import legibility
from layout.tree.nodes import Props
from layout.tree.text import Typography
from layout.write.pictures import as_drawable
from layout.write.views import is_empty, shown_kind
from layout.write.xml import Element, legal

PACKAGE = "androidx.constraintlayout.widget"
LAYOUT = f"{PACKAGE}.ConstraintLayout"
EDGES = (("Start", "End"), ("Top", "Bottom"))
DIRECTIONS = ("Horizontal", "Vertical")

_TAGS = {
    "text": "TextView",
    "button": "Button",
    "image": "ImageView",
    "input": "EditText",
    "toggle": "CheckBox",
}
_FRAMEWORK_WIDGETS = {
    *_TAGS.values(),
    *("CheckedTextView", "ImageButton", "ProgressBar", "RadioButton", "RatingBar", "SeekBar"),
    *("Spinner", "Switch", "ToggleButton"),
}
_GRAVITIES: tuple[dict[str | None, str], ...] = (
    {"center": "center_horizontal", "end": "end"},
    {"center": "center_vertical", "end": "bottom"},
)
_SCALE_TYPES = {"cover": "centerCrop", "contain": "fitCenter", "fill": "fitXY"}
_JAVA_WORDS = re.compile(
    "abstract|assert|boolean|break|byte|case|catch|char|class|const|continue|default|do|double|"
    "else|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof|int|"
    "interface|long|native|new|null|package|parent|private|protected|public|return|short|static|"
    "strictfp|super|switch|synchronized|this|throw|throws|transient|true|try|void|volatile|while"
)
_TIGHT = 0.7
"""Glyphs are taken as narrow, since wrap_content mends a wrong guess."""


class Widgets:
    def __init__(self, layout: Layout) -> None:
        self.views, self.density = layout.design.views, layout.design.density
        self.texts = (layout.typography or Typography(layout.design)).texts
        self.ids = unique(map(_resource_id, self.views))
        self.pictures: dict[str, bytes] = {}
        """The drawables that have been named."""
        self._taken = set(self.ids)

    def dp(self, px: int) -> str:
        return f"{dp(px, self.density)}dp"

    def unused(self, name: str) -> str:
        """An id that no view has."""
        while name in self._taken:
            name += "_"
        return name

    def element(self, index: int, *, holds_views: bool) -> Element:
        view = self.views[index]
        element = Element(
            _tag(view, holds_views), {"android:id": f"@+id/{self.ids[index]}"}, [], index
        )
        attributes = element.attributes
        if view.description:
            attributes["android:contentDescription"] = _string(view.description)
        if view.text and element.tag.endswith(("TextView", "Button", "Text", "CheckBox", "Switch")):
            attributes["android:hint" if view.kind == "input" else "android:text"] = _string(
                view.text
            )
        if view.style and element.tag in ("ImageView", "ImageButton"):
            self._add_picture(attributes, view.style)
        if view.style and view.style.background:
            tinted = element.tag.endswith("Button")  # Its background is a shape with a ripple.
            name = "android:backgroundTint" if tinted else "android:background"
            attributes[name] = _colour(view.style.background)
        if view.style and view.style.opacity < 1:
            attributes["android:alpha"] = number(view.style.opacity)
        if view.kind == "button" and holds_views:
            attributes |= {"android:clickable": "true", "android:focusable": "true"}
        return element

    def _add_picture(self, attributes: dict[str, str], style: Style) -> None:
        attributes["android:scaleType"] = _SCALE_TYPES[style.picture_fit]
        if file := style.picture and as_drawable(style.picture):
            self.pictures[file.name] = file.data
            attributes["android:src"] = f"@drawable/{file.stem}"

    def set_type(self, element: Element, index: int, size: float | None, props: Props) -> None:
        """`size` is that of its type, where that is not the design's."""
        if not (_has_words(element) and (text := self.texts.get(index))):
            return
        style, size = text.style, size or text.font_size
        bold = (style.font_weight or 0) >= legibility.BOLD
        across = "center" if props.centres_text else style.text_align
        gravity = _GRAVITIES[0].get(across), _GRAVITIES[1].get(style.vertical_align)
        line_height = text.line_height * size / text.font_size
        found = {
            "textSize": f"{round(size / self.density, 1):g}sp",
            "textColor": style.color and _colour(style.color),
            "textStyle": "|".join(["bold"] * bold + ["italic"] * style.italic),
            "gravity": "|".join(filter(None, gravity)),
            "includeFontPadding": "false",
            "lineHeight": f"{round(line_height / self.density, 1):g}sp" * (text.drawn_lines > 1),
        }
        if text.drawn_lines == 1 and element.tag == "TextView":  # Android leads only between lines.
            found["minHeight"] = self.dp(round(text.padding[1] + line_height))
        if props.lines == "cut":
            found |= {"maxLines": "1", "ellipsize": "end"}
        for edge, px in zip(("Start", "Top", "End", "Bottom"), style.padding, strict=True):
            found[f"padding{edge}"] = self.dp(round(px)) if round(px) else None
        element.attributes |= {f"android:{name}": value for name, value in found.items() if value}

    def hug(self, element: Element, index: int, sizes: Sequence[int | None]) -> None:
        """Set an anchored view's text, and hug it. Its fixed `sizes` become minimums."""
        view, attributes = self.views[index], element.attributes
        if not _has_words(element):
            return
        if view.style and view.style.font_size and (text := self.texts.get(index)):
            self.set_type(element, index, None, Props())
            attributes.pop("android:minHeight", None)
            for axis, size in zip(Axis, sizes, strict=True):
                if size and (axis == Axis.Y or not (sizes[1] and text.drawn_lines > 1)):
                    attributes[f"android:layout_{axis.dimension}"] = "wrap_content"
                    attributes[f"android:min{axis.dimension.title()}"] = self.dp(size)
            return
        kind, words, density = shown_kind(view), view.text or "", self.density
        width, height = (view.box[axis + 2] - view.box[axis] for axis in Axis)
        fit = legibility.fit(words, width / density, height / density, scale=_TIGHT)
        if kind == "text" and fit:
            attributes["android:textSize"] = f"{fit.font_size:g}sp"
            if height / density > 2 * fit.font_size * len(fit.lines):
                attributes["android:gravity"] = "center_vertical"
        if kind not in ("text", "button") or not fit:
            return
        needed = legibility.ems(words) * legibility.TYPICAL, 1.35 * len(fit.lines)
        for axis, size in zip(Axis, sizes, strict=True):
            if size:
                attributes[f"android:layout_{axis.dimension}"] = "wrap_content"
                if fit.wraps and axis == Axis.X:
                    attributes["android:maxWidth"] = self.dp(size)
                elif kind == "button" or needed[axis] * fit.font_size < 0.85 * size / density:
                    attributes[f"android:min{axis.dimension.title()}"] = self.dp(size)


def _has_words(element: Element) -> bool:
    return bool(element.attributes.keys() & {"android:text", "android:hint"})


def _colour(css: str) -> str:
    """Android puts the alpha first."""
    return f"#{css[7:]}{css[1:7]}".upper()


def _tag(view: View, has_children: bool) -> str:
    if has_children:
        return LAYOUT
    if is_empty(view):
        return "Space"
    widget = (view.widget or "").removeprefix("android.widget.")
    return widget if widget in _FRAMEWORK_WIDGETS else _TAGS.get(shown_kind(view) or "", "View")


def _resource_id(view: View) -> str:
    name = view.id if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", view.id) else slug(view.id)
    if name.strip("_") and not name[0].isdigit() and not _JAVA_WORDS.fullmatch(name):
        return name
    return f"{slug(shown_kind(view) or '') or 'view'}_{name}".strip("_").lstrip("0123456789")


def number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def _string(value: str) -> str:
    """Text that aapt2 reads as itself, and never as a reference or a binding expression."""
    value = value.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t")
    return re.sub(r"^(\s*)([@?])", r"\1\\\2", legal(value))
