"""The composable for each view that holds no others."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from layout.android.lift.places import Modes
from layout.android.nodes import Mode, ViewNode
from layout.android.read.attributes import PLACEHOLDER, STAND_IN
from layout.android.read.library import Kind
from layout.android.read.usage import Usage
from layout.write.compose import material
from layout.write.compose.kotlin import Call, listed, measure, named, number, slot, string
from layout.write.compose.lengths import NOTHING, alignment, arrangement, padding, side_arguments
from layout.write.compose.views.source import ViewAttributes
from layout.write.compose.views.type import Styles

PLACEHOLDER_PAINTER = "ColorPainter(Color.LightGray)"

_SCALES = {"centerCrop": "Crop", "centerInside": "Inside", "fitXY": "FillBounds", "center": "None"}
_BUTTONS = {
    "TextButton": "TextButton|[bB]orderless|[bB]uttonBar|IconButton",
    "OutlinedButton": "Outlined",
    "FilledTonalButton": "Tonal",
    "ElevatedButton": r"\.Elevated",
}
_ICON_BUTTONS = {"FilledTonal": "Tonal", "Filled": "Filled", "Outlined": "Outlined"}
_ALIGNMENTS = {"center": 0.5, "viewEnd": 1, "textEnd": 1, "viewStart": 0, "textStart": 0}
_SIDES = {"Start": "Start Left", "Top": "Top", "End": "End Right", "Bottom": "Bottom"}
_SPINNER_SIZES = {"Small": 16, "Large": 76}


class Widgets:
    def __init__(self, usage: Usage, styles: Styles) -> None:
        self._usage, self._styles = usage, styles

    def of(self, source: ViewAttributes, modes: Modes) -> Call | None:
        """None if Compose has nothing like it."""
        node, tag = source.node, source.node.tag
        if node.kind in (Kind.PLAIN, Kind.SPACE):
            return Call("Spacer", needs_modifier=True) if tag in ("View", "Space") else None
        if node.kind == Kind.IMAGE:
            return self._image(source, modes)
        if node.kind == Kind.CONTROL:
            return self._control(source)
        if not node.text:
            return None
        if found := re.search("CheckBox|RadioButton|Switch|ToggleButton", tag):
            kinds = {"CheckBox": "Checkbox", "ToggleButton": "Switch"}
            return self._toggle(source, kinds.get(found[0], found[0]), modes)
        if tag == "Chip":
            return self._chip(source)
        if tag.endswith("Button") and not source.has("background"):
            return self._button(source)
        return self._text_view(source, modes)

    # What the app's code and its users change.

    def click(self, source: ViewAttributes, *, always: bool = False) -> str:
        node, handler = source.node, source.take("onClick")
        has_ripple = any(
            "selectableItem" in source.written.get(n, "") for n in ("background", "foreground")
        )
        # A container is often clickable only so that taps do not fall through it.
        is_marked = source.take("clickable") == "true" and not node.children
        if always or handler or is_marked or has_ripple or self._usage.is_clicked(node):
            return source.callback("click", was=handler)
        return ""

    def enabled(self, source: ViewAttributes) -> str:
        stated = source.flag("enabled", default=True)
        if stated == "false" or (not stated and self._usage.is_disabled(source.node)):
            return source.parameter(
                f"is {source.words} enabled", "Boolean", default=stated or "true"
            )
        return stated

    def words(self, source: ViewAttributes, *, needed: bool = True) -> str:
        """A parameter, unless the text never changes."""
        value, sample = source.take("text"), source.sample("text")
        shown = source.values.resources.value(value) or ""
        stands_in = STAND_IN.match(value) or (value.startswith("@") and PLACEHOLDER.search(shown))
        own = "" if stands_in or not value else source.values.text(value) or ""
        is_set = sample or self._usage.is_filled(source.node)
        if not is_set and (own or not (value or (needed and source.node.id))):
            return own or '""' * needed
        hint = string(source.words.replace("_", " ").capitalize())
        preview = source.values.text(sample) or ("" if own else hint)
        return source.parameter(source.words, "String", value, default=own, sample=preview)

    def _checked(self, source: ViewAttributes, word: str) -> str:
        value, sample = source.take("checked"), source.sample("checked")
        initial = "true" if source.values.resources.value(value) == "true" else "false"
        preview = sample if sample in ("true", "false") else ""
        return source.parameter(
            f"is {source.words} {word}", "Boolean", value, default=initial, sample=preview
        )

    def painter(self, source: ViewAttributes, *names: str) -> str:
        value, sample = source.take(*names), source.sample(*names)
        own = source.values.painter(value) or ""
        if own and not sample and not self._usage.is_filled(source.node):
            return own
        preview = source.values.painter(sample) or ("" if own else PLACEHOLDER_PAINTER)
        words = source.words + " painter"
        return source.parameter(words, "Painter", value, default=own, sample=preview)

    def _description(self, source: ViewAttributes) -> str:
        is_decoration = source.take("importantForAccessibility") == "no"
        return "null" if is_decoration else source.text("contentDescription") or "null"

    # Text.

    def text(self, source: ViewAttributes, words: str) -> Call:
        node = source.node
        assert node.text
        source.take("singleLine", "lines", "minLines", "maxLines", "scrollHorizontally")
        arguments = {"text": words + ".uppercase()" * node.text.capitals, "modifier": ""}
        arguments |= self._styles.arguments(source)
        style, cut = arguments.pop("style"), source.take("ellipsize")
        if cut in ("start", "middle", "marquee"):
            source.lose(f'ellipsize="{cut}" is an ellipsis at the end')
        is_limited = node.text.max_lines < 1 << 20
        if cut != "none" and (cut or node.flag("singleLine")) and is_limited:
            arguments["overflow"] = "TextOverflow.Ellipsis"
        arguments["softWrap"] = "false" * (not node.text.wraps)
        arguments["maxLines"] = str(max(node.text.max_lines, node.text.min_lines)) * is_limited
        arguments["minLines"] = str(node.text.min_lines) * (node.text.min_lines > 1)
        return Call("Text", arguments | {"style": style})

    def _text_view(self, source: ViewAttributes, modes: Modes) -> Call:
        node, is_button = source.node, source.node.tag.endswith("Button")
        icons = dict(self._icons(source, _SIDES))
        call = self.text(source, self.words(source, needed=not is_button))
        call.arguments["text"] = call.arguments["text"].removeprefix(".uppercase()") or '""'
        source.take("gravity")
        across = _ALIGNMENTS.get(source.take("textAlignment"), node.gravity[0] or 0)
        if across:
            call.arguments["textAlign"] = "TextAlign.Center" if across == 0.5 else "TextAlign.End"
        if source.take("textIsSelectable") == "true":
            call = Call("SelectionContainer", children=[call])
        down = node.gravity[1] or 0
        for axis, (before, after) in enumerate((("Start", "End"), ("Top", "Bottom"))):
            if icons.keys() & {before, after}:
                if after in icons:
                    call.placing.append(
                        "weight(1f)"
                        if modes[axis] == Mode.EXACTLY
                        else "weight(1f, fill = false)" * (not axis)
                    )
                    call.placing = list(filter(None, call.placing))
                elif not axis and across and modes[0] == Mode.EXACTLY:
                    call.placing.append("weight(1f)")
                gap = source.length("drawablePadding")
                way, other = ("horizontal", "vertical")[:: -1 if axis else 1]
                arguments = {
                    f"{way}Arrangement": arrangement(axis, 0, gap),
                    f"{other}Alignment": alignment(1 - axis, 0.5),
                }
                parts = [icons.get(before), call, icons.get(after)]
                call = Call(("Row", "Column")[axis], arguments, children=[p for p in parts if p])
        call.own = source.padding
        if down and (modes[1] == Mode.EXACTLY or node.min[1]):
            call.own.append(f"wrapContentHeight({alignment(1, down) * (down != 0.5)})")
        if is_button:
            call.own.insert(0, self.clickable(self.click(source, always=True), source, "Button"))
        return call

    def clickable(self, click: str, source: ViewAttributes, role: str = "") -> str:
        stated = {
            "enabled": self.enabled(source),
            "role": role and f"Role.{role}",
            "onClick": click,
        }
        return f"clickable({', '.join(named(stated))})"

    def _icons(self, source: ViewAttributes, sides: Iterable[str]) -> Iterator[tuple[str, Call]]:
        for side in sides:
            spellings = _SIDES[side].split()
            names = [f"drawable{each}{ending}" for each in spellings for ending in ("", "Compat")]
            if source.has(*names):
                arguments = {"painter": self.painter(source, *names), "contentDescription": "null"}
                arguments["colorFilter"] = _tint(source.colour("drawableTint"))
                yield side, Call("Image", arguments)

    # Material's controls.

    def _button(self, source: ViewAttributes) -> Call:
        node = source.node
        lineage = " ".join(
            source.values.resources.lineage(node.element.attributes.get("style", ""))
        )
        name = next((n for n, sign in _BUTTONS.items() if re.search(sign, lineage)), "Button")
        arguments = {"onClick": self.click(source, always=True), "modifier": ""}
        words = self.words(source, needed=not source.has("icon"))
        parts = [self.text(source, words)] if words else []
        source.take("gravity", "insetTop", "insetBottom", "iconPadding")
        if source.has("icon"):
            size = [f"size({source.length('iconSize')})"] if "iconSize" in node.lengths else []
            gap = [Call("Spacer", placing=[f"width({source.length('iconPadding')})"])] * len(parts)
            parts = [self.icon(source, "icon", "iconTint", size), *gap, *parts]
            parts = parts[::-1] if "end" in source.take("iconGravity").lower() else parts
        else:
            icons = dict(self._icons(source, ("Start", "End")))
            room = "drawablePadding" if source.has("drawablePadding") else "iconPadding"
            gap = [Call("Spacer", placing=[f"width({source.length(room)})"])] if icons else []
            gap *= bool(parts)
            parts = [icons["Start"], *gap, *parts] if "Start" in icons else parts
            parts = [*parts, *gap, icons["End"]] if "End" in icons else parts
        if "IconButton" in lineage and not words:
            return self._icon_button(source, lineage, arguments, parts)
        if node.tag == "ExtendedFloatingActionButton":
            arguments["containerColor"] = source.colour("backgroundTint")
            return Call(node.tag, arguments, children=parts)
        arguments["enabled"] = self.enabled(source)
        if source.has("cornerRadius"):
            arguments["shape"] = f"RoundedCornerShape({source.length('cornerRadius')})"
        if ink := source.colour("backgroundTint"):
            arguments["colors"] = (
                f"ButtonDefaults.{name[0].lower()}{name[1:]}Colors(containerColor = {ink})"
            )
        arguments["border"] = border(source)
        arguments["contentPadding"] = f"PaddingValues({side_arguments(_button_padding(source))})"
        return Call(name, arguments, children=parts or [Call("Text", {"text": '""'})])

    def _icon_button(
        self, source: ViewAttributes, lineage: str, arguments: dict[str, str], parts: list[Call]
    ) -> Call:
        kind = next((kind for kind, sign in _ICON_BUTTONS.items() if sign in lineage), "")
        arguments["enabled"] = self.enabled(source)
        return Call(f"{kind}IconButton", arguments, children=parts)

    def icon(
        self, source: ViewAttributes, name: str, tint: str, own: list[str] | None = None
    ) -> Call:
        names = ("srcCompat", "src") if name == "src" else (name,)
        arguments = {"painter": self.painter(source, *names)}
        arguments |= {"contentDescription": self._description(source), "modifier": ""}
        return Call("Icon", arguments | {"tint": source.colour(tint)}, own=own or [])

    def _toggle(self, source: ViewAttributes, kind: str, modes: Modes) -> Call:
        is_radio = kind == "RadioButton"
        state = self._checked(source, "selected" if is_radio else "checked")
        was = source.take("onCheckedChanged", "onClick")
        callback = source.callback(*(("click", "") if is_radio else ("change", "Boolean")), was=was)
        words = self.words(source, needed=bool(source.node.id and not self._usage.sources))
        label = self.text(source, words) if words else None
        call = material.toggle(kind, state, callback, label, self.enabled(source))
        source.take("gravity", "clickable")
        start, *others = source.sides("padding")
        if kind != "Switch":
            call.children[0].own.append("padding(horizontal = 4.dp)")
            if label and start != NOTHING:
                label.placing.append(f"padding(start = {start})")
            start = NOTHING
        elif label:
            label.placing.append(
                "weight(1f)" if modes[0] == Mode.EXACTLY else "weight(1f, fill = false)"
            )
        if set(sides := [start, *others]) != {NOTHING}:
            call.own.append(f"padding({side_arguments(sides)})")
        return call

    def _chip(self, source: ViewAttributes) -> Call:
        lineage = source.values.resources.lineage(source.node.element.attributes.get("style", ""))
        checks = source.take("checkable") == "true" or re.search("Filter|Choice", " ".join(lineage))
        arguments = {"selected": self._checked(source, "selected")} if checks else {}
        arguments["onClick"] = self.click(source, always=True)
        arguments |= {"label": slot(self.text(source, self.words(source))), "modifier": ""}
        arguments["enabled"] = self.enabled(source)
        if source.has("chipIcon"):
            arguments["leadingIcon"] = slot(
                self.icon(source, "chipIcon", "chipIconTint", ["size(18.dp)"])
            )
        is_compact = source.take("ensureMinTouchTargetSize") == "false"
        own = [f"height({source.node.min[1]}.dp)"] * is_compact
        return Call("FilterChip" if checks else "AssistChip", arguments, own=own)

    def _image(self, source: ViewAttributes, modes: Modes) -> Call:
        is_button = source.node.tag.endswith("Button")
        arguments = {"painter": self.painter(source, "srcCompat", "src")}
        arguments |= {"contentDescription": self._description(source), "modifier": ""}
        fit = source.take("scaleType") or "center" * is_button
        pull = {"fitStart": "Alignment.TopStart", "fitEnd": "Alignment.BottomEnd"}
        arguments["alignment"] = pull.get(fit, "")
        if source.take("adjustViewBounds") == "true" and modes.count(Mode.EXACTLY) == 1:
            given = "Width" if modes[0] == Mode.EXACTLY else "Height"
            arguments["contentScale"] = f"ContentScale.Fill{given}"
        elif fit in _SCALES:
            arguments["contentScale"] = f"ContentScale.{_SCALES[fit]}"
        arguments["colorFilter"] = _tint(source.colour("tint"))
        own = (
            [self.clickable(self.click(source, always=True), source, "Button")] if is_button else []
        )
        return Call("Image", arguments, own=[*own, *source.padding])

    def _control(self, source: ViewAttributes) -> Call | None:
        node, tag = source.node, source.node.tag
        if tag == "FloatingActionButton":
            arguments = {"onClick": self.click(source, always=True), "modifier": ""}
            arguments["containerColor"] = source.colour("backgroundTint")
            name = f"{'Small' * (source.take('fabSize') == 'mini')}{tag}"
            return Call(name, arguments, children=[self.icon(source, "src", "tint")])
        if tag == "MaterialDivider":
            return Call("HorizontalDivider", {"color": source.colour("dividerColor")})
        if "Progress" in tag:
            return self._progress(source)
        if not tag.endswith(("SeekBar", "Slider")) or tag == "RangeSlider":
            return None
        source.take("min", "max", "valueFrom", "valueTo")
        low, high = (
            node.number("valueFrom", node.number("min")),
            node.number("valueTo", node.number("max", 100)),
        )
        was, initial = (
            source.take("value", "progress"),
            node.number("value", node.number("progress", low)),
        )
        value = source.parameter(source.words, "Float", was, default=f"{number(initial, 3)}f")
        arguments = {
            "value": value,
            "onValueChange": source.callback("change", "Float"),
            "modifier": "",
        }
        arguments |= {
            "enabled": self.enabled(source),
            "valueRange": f"{number(low, 3)}f..{number(high, 3)}f",
        }
        # Its touch target is already higher than a SeekBar with its padding.
        start, _, end, _ = source.paddings
        return Call("Slider", arguments, own=padding([start, NOTHING, end, NOTHING]))

    def _progress(self, source: ViewAttributes) -> Call:
        node = source.node
        lineage = " ".join(
            source.values.resources.lineage(node.element.attributes.get("style", ""))
        )
        is_bar = "Linear" in node.tag or "Horizontal" in lineage
        arguments, own = {}, source.padding
        if source.take("indeterminate") != "true" and (is_bar or "Indicator" in node.tag):
            was = source.take("progress", "max")
            share = number(node.number("progress") / (node.number("max") or 100), 3)
            name = source.parameter(f"{source.words} fraction", "Float", was, default=f"{share}f")
            arguments["progress"] = f"{{ {name} }}"
        arguments |= {
            "modifier": "",
            "color": source.colour("indeterminateTint", "progressTint", "indicatorColor"),
        }
        source.take("indeterminateTintMode")
        if is_bar:
            return Call("LinearProgressIndicator", arguments, own=[*own, "wrapContentHeight()"])
        size = next((dp for word, dp in _SPINNER_SIZES.items() if word in lineage), 48)
        own += ["wrapContentSize()"] * (node.size[0] != node.size[1])
        own += [f"size({size}.dp)"] * (min(node.size) < 0)
        return Call("CircularProgressIndicator", arguments, own=own)


def _button_padding(source: ViewAttributes) -> list[str]:
    """The touch target stands for a button's insets, unless the button is higher than that."""
    node, sides, own = source.node, list(source.paddings), source.sides("padding")
    is_tall = node.text and node.text.height(1) + sum(node.padding[1]) > material.TOUCH_TARGET_DP
    for at, name in ((1, "insetTop"), (3, "insetBottom")):
        inset = node.lengths.get(name, 0)
        if own[at] == NOTHING and not is_tall:
            sides[at] = measure(max(0, node.padding[1][at // 2] - inset), "dp")
        elif own[at] != NOTHING and is_tall and inset:
            sides[at] += f" + {inset}.dp"
    return sides


def is_field(node: ViewNode) -> bool:
    return node.tag.endswith(("EditText", "AutoCompleteTextView"))


def border(source: ViewAttributes) -> str:
    if not source.has("strokeWidth") or not (ink := source.colour("strokeColor")):
        return ""
    return listed("BorderStroke", [source.length("strokeWidth"), ink], 80)


def _tint(ink: str) -> str:
    return ink and f"ColorFilter.tint({ink})"
