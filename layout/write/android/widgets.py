"""The element for each view, with its text and its looks."""

from __future__ import annotations

import re
from collections.abc import Sequence

from layout.base.geometry import Axis, dp
from layout.base.names import slug, unique
from layout.design import View
from layout.model import Layout
from layout.tree import legibility
from layout.tree.nodes import Props
from layout.tree.text import Typography
from layout.write.android.looks import Looks
from layout.write.meaning import PRESSED, Meanings, Role
from layout.write.resources import Resources
from layout.write.type_roles import SIZES_AND_LINES, guessed_role
from layout.write.views import is_empty, said, shown_kind
from layout.write.xml import Element

PACKAGE = "androidx.constraintlayout.widget"
LAYOUT = f"{PACKAGE}.ConstraintLayout"
NESTED_SCROLLER = "androidx.core.widget.NestedScrollView"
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
_TOGGLES = {Role.CHECKBOX: "CheckBox", Role.SWITCH: "Switch", Role.RADIO: "RadioButton"}
_INPUT_TYPES = {"email": "textEmailAddress", "password": "textPassword", "tel": "phone"}
_INPUT_TYPES |= {"url": "textUri", "number": "number", "multiline": "textMultiLine"}
_JAVA_WORDS = re.compile(
    "abstract|assert|boolean|break|byte|case|catch|char|class|const|continue|default|do|double|"
    "else|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof|int|"
    "interface|long|native|new|null|package|parent|private|protected|public|return|short|static|"
    "strictfp|super|switch|synchronized|this|throw|throws|transient|true|try|void|volatile|while"
)
_TIGHT = 0.7
"""Glyphs are taken as narrow, since wrap_content mends a wrong guess."""


class Widgets:
    def __init__(self, layout: Layout, meanings: Meanings, resources: Resources) -> None:
        """`meanings` are those of the same design as rows and columns."""
        self.views, self.density = layout.design.views, layout.design.density
        self.texts = (layout.typography or Typography(layout.design)).texts
        self.ids = unique(map(_resource_id, self.views))
        self._meanings, self._resources = meanings, resources
        self._nodes = {node.view: node for node in meanings if node.view is not None}
        self._fields = {m.words or node: m for node, m in meanings.items() if m.role is Role.FIELD}
        self.looks = Looks(meanings, resources)
        self._taken = set(self.ids)

    def dp(self, px: int) -> str:
        return f"{dp(px, self.density)}dp"

    def unused(self, name: str) -> str:
        """An id that no view has."""
        while name in self._taken:
            name += "_"
        return name

    def string(self, text: str, words: str = "") -> str:
        return f"@string/{self._resources.string(text, words)}"

    def element(self, index: int, *, holds_views: bool) -> Element:
        view, node = self.views[index], self._nodes[index]
        meaning, field = self._meanings[node], self._fields.get(node)
        tag = _tag(view, holds_views, Role.FIELD if field else meaning.role)
        element = Element(tag, {"android:id": f"@+id/{self.ids[index]}"}, [], index)
        attributes, name = element.attributes, self.looks.name(node)
        if description := view.description or meaning.name:
            attributes["android:contentDescription"] = self.string(
                description, f"{name} description"
            )
        elif tag == "ImageView":
            attributes["android:importantForAccessibility"] = "no"
        if view.text and tag.endswith(("TextView", "Button", "Text", "CheckBox", "Switch")):
            attributes["android:hint" if tag == "EditText" else "android:text"] = self.string(
                said(view), name
            )
        if tag == "EditText":
            attributes["android:inputType"] = _INPUT_TYPES.get(field.input if field else "", "text")
            if field is not meaning or view.style:  # The design draws its frame.
                attributes["android:background"] = "@null"
        if meaning.checked and tag in _TOGGLES.values():
            attributes["android:checked"] = "true"
        if meaning.role is Role.HEADING:
            attributes["android:accessibilityHeading"] = "true"
        if meaning.role in PRESSED and not tag.endswith("Button"):
            attributes |= {"android:clickable": "true", "android:focusable": "true"}
        if view.style and tag not in ("Space", *_TOGGLES.values()):
            attributes |= self.looks.of(node, tag)
        return element

    def set_type(self, element: Element, index: int, size: float | None, props: Props) -> None:
        """`size` is that of its type, where that is not the design's."""
        if not (element.has_words and (text := self.texts.get(index))):
            return
        style, size = text.style, size or text.font_size
        line_height = text.line_height * size / text.font_size
        if not style.font_size:
            role = SIZES_AND_LINES[guessed_role(self._meanings, self._nodes[index])]
            size, line_height = (each * self.density for each in role)
        bold = (style.font_weight or 0) >= legibility.BOLD
        across = "center" if props.centres_text else style.text_align
        gravity = _GRAVITIES[0].get(across), _GRAVITIES[1].get(style.vertical_align)
        found = {
            "textSize": f"{round(size / self.density, 1):g}sp",
            "textColor": style.color
            and self.looks.colour(style.color, "color", self._nodes[index]),
            "textStyle": "|".join(["bold"] * bold + ["italic"] * style.italic),
            "gravity": "|".join(filter(None, gravity)),
            "includeFontPadding": "false",
            "lineHeight": f"{round(line_height / self.density, 1):g}sp" * (text.drawn_lines > 1),
        }
        if text.drawn_lines == 1 and element.tag == "TextView":  # Android leads only between lines.
            found["minHeight"] = self.dp(round(text.padding[1] + line_height))
        if maximum := 1 if props.lines == "cut" else style.max_lines:
            found |= {"maxLines": str(maximum), "ellipsize": "end"}
        for edge, px in zip(("Start", "Top", "End", "Bottom"), style.padding, strict=True):
            found[f"padding{edge}"] = self.dp(round(px)) if round(px) else None
        element.attributes |= {f"android:{name}": value for name, value in found.items() if value}

    def hug(self, element: Element, index: int, sizes: Sequence[int | None]) -> None:
        """Set an anchored view's text, and hug it. Its fixed `sizes` become minimums."""
        view, attributes = self.views[index], element.attributes
        if not element.has_words:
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


def _tag(view: View, has_children: bool, role: Role) -> str:
    if has_children:
        return LAYOUT
    if is_empty(view):
        return "Space"
    widget = (view.widget or "").removeprefix("android.widget.")
    if widget in _FRAMEWORK_WIDGETS:
        return widget
    if role in _TOGGLES or role is Role.FIELD:
        return _TOGGLES.get(role, "EditText")
    return _TAGS.get(shown_kind(view) or "", "View")


def _resource_id(view: View) -> str:
    name = view.id if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", view.id) else slug(view.id)
    if name.strip("_") and not name[0].isdigit() and not _JAVA_WORDS.fullmatch(name):
        return name
    return f"{slug(shown_kind(view) or '') or 'view'}_{name}".strip("_").lstrip("0123456789")


def number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")
