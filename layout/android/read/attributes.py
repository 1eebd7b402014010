"""One element's attributes, resolved into a view's sizes, margins and text."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Container
from functools import cache

from layout.android.config import Config
from layout.android.document import Element, parse_xml
from layout.android.nodes import MATCH, NO_SIDES, WRAP, Gravity, Sides, Text, ViewNode, id_in
from layout.android.read.fonts import Font, paragraphs
from layout.android.read.library import THEMED, Kind, defines, is_unsolved, widget_of
from layout.android.read.resources import Resources
from layout.base.errors import InputError
from layout.base.files import read_bytes
from layout.base.geometry import Size, snap

_DIMENSION = re.compile(r"([-+]?(?:\d{1,7}\.?\d*|\.\d+))\s*(dp|dip|sp|px|pt|in|mm)")
_DP_PER_UNIT = {"dp": 1, "dip": 1, "sp": 1, "pt": 160 / 72, "in": 160, "mm": 160 / 25.4}
_NAMED_SIZES = {"match_parent": MATCH, "fill_parent": MATCH, "wrap_content": WRAP, "wrap": WRAP}
_TAKES_NAMED_SIZE = re.compile(r"layout_(width|height|constraint\w+_m(in|ax))")
_LENGTH = re.compile(
    r"layout_(width|height|(goneM|m)argin\w*|constraint(Guide_(begin|end)|\w+_m(in|ax)|CircleRadius))"
    r"|(backgroundP|contentP|drawableP|iconP|p)adding(Start|End|Left|Right|Top|Bottom|Horizontal"
    r"|Vertical)?|(min|max)(Width|Height)|barrierMargin|baseline|lineSpacingExtra|lineHeight"
    r"|contentInsetStart\w*|iconSize|chipSpacing\w*|inset(Top|Bottom)|width|height"
)
_PLAIN = re.compile(
    r"layout_(weight|gravity|constraint\w*(bias|weight|percent|Ratio|Angle)|(align|center)\w+)"
    r"|orientation|visibility|gravity|weightSum|(max|min)?[lL]ines|singleLine|ellipsize"
)
_ENUMS = {("orientation", "1"): "vertical", ("orientation", "0"): "horizontal"}
_ENUMS |= {("visibility", str(n)): name for n, name in enumerate(["visible", "invisible", "gone"])}
STAND_IN = re.compile(r"@string/\w*(placeholder|sample|example|dummy)")
TOGGLES = re.compile("visib|(^|is)gone|hide(When|If)|show(When|If)", re.IGNORECASE)
_COMPOUND = re.compile("CheckBox|RadioButton|Switch")
_ESCAPE = re.compile(r'\\u[0-9a-fA-F]{4}|\\.|"')
PLACEHOLDER = re.compile(r"%(\d+\$)?[-,.\d]*[sdf]")
_GUESSED_GAP, _GUESSED_ICON, _GUESSED_VIEW = 16, 24, 48
_ICONS = ("icon", "chipIcon")
_CHIP_DP = 32
_GUESSED_TEXT = "Sample"


class Reader:
    """Makes the node of one element. `missing` hears of each resource that is not defined."""

    def __init__(
        self,
        element: Element,
        site: Element,
        resources: Resources,
        config: Config,
        missing: Callable[[Element, str], None],
    ) -> None:
        self._element, self._site, self._resources, self._config = element, site, resources, config
        self._missing = missing
        self._assumptions: list[str] = []

    def node(self, rtl: bool) -> ViewNode:
        element, written = self._element, self._written()
        tag = element.attributes.get("class", element.tag)
        anchored = any("layout_constraint" in a for c in element.children for a in c.attributes)
        if tag == "merge":
            tag = element.attributes.get("tools:parentTag", "ConstraintLayout" if anchored else tag)
        widget = widget_of(tag, any(c.tag not in ("requestFocus", "tag") for c in element.children))
        self._own = self._style(element.attributes.get("style", "")) | written
        self._attributes = attributes = widget.defaults | self._themed(tag) | self._own
        if widget.kind == Kind.SCROLL and widget.exact:
            attributes |= widget.defaults  # Its class says which way it scrolls.
        self._expand_sizes()
        lengths = self._resolve()
        rtl = {"rtl": True, "ltr": False}.get(attributes.get("layoutDirection", ""), rtl)
        view_id = id_in(attributes["id"]) if "id" in attributes else None
        node = ViewNode(element, self._site, widget.kind, view_id, attributes, lengths, rtl)
        node.assumptions, node.exact = self._assumptions, widget.exact
        node.size = lengths.get("layout_width", WRAP), lengths.get("layout_height", WRAP)
        node.margin = _sides(lengths, "layout_margin", rtl)
        node.padding = self._padding(node)
        node.min = lengths.get("minWidth", 0), lengths.get("minHeight", 0)
        if attributes.get("ensureMinTouchTargetSize") == "false" and node.tag == "Chip":
            node.min = 0, snap(_CHIP_DP * self._config.density)
        node.gravity = _gravity(attributes.get("gravity", ""), rtl)
        node.layout_gravity = _gravity(attributes.get("layout_gravity", ""), rtl)
        node.visibility = attributes.get("visibility", "visible")
        node.toggled = any(TOGGLES.search(key.partition(":")[2]) for key in self._all_written())
        if not widget.exact and node.kind != Kind.CUSTOM:
            plain = "a ConstraintLayout" if anchored else "a FrameLayout"
            like = plain if node.kind == Kind.FOREIGN else "the class that it is named for"
            self._assumptions.append(f"{node.tag} is taken to measure like {like}")
        if unsolved := is_unsolved(node.tag, attributes):
            self._assumptions.append(f"{unsolved} is taken to move no view")
        if node.kind == Kind.TEXT:
            node.text = self._text(node)
        elif WRAP in node.size or 0 in node.size or MATCH in node.size:
            node.content = self._content(node)
        return node

    def _themed(self, tag: str) -> dict[str, str]:
        """The style that the theme gives a widget. A button that names one has that alone."""
        if (name := tag.rpartition(".")[2]) in THEMED:
            return self._resources.style(f"?{THEMED[name]}")[0]
        if name not in ("Button", "MaterialButton") or "style" in self._element.attributes:
            return {}
        if not self._resources.has_theme:
            self._assumptions.append("with no theme, it is taken to be a Material 2 button")
            smallest = "@style/Widget.Material3.Button.TextButton"
            return self._resources.style(smallest)[0] if self._config.doubt < 1 else {}
        styles = (
            self._resources.style(f"?{name}Style")[0] for name in ("materialButton", "button")
        )
        return next(filter(None, styles), {})

    def _expand_sizes(self) -> None:
        """ConstraintLayout 2.1 has a short form of some sizes: `layout_constraintWidth`."""
        for name in ("Width", "Height"):
            value = self._attributes.get(f"layout_constraint{name}", "")
            if value == "wrap_content_constrained":
                self._attributes[f"layout_constrained{name}"], value = "true", "wrap_content"
            value = "0dp" if value == "match_constraint" else value
            if value in _NAMED_SIZES or value.startswith("@") or _DIMENSION.fullmatch(value):
                self._attributes[f"layout_{name.lower()}"] = value
            elif value:
                self._assumptions.append(f"layout_constraint{name} is taken to have no effect")

    def _all_written(self) -> dict[str, str]:
        return self._element.attributes | self._site.attributes

    def _written(self) -> dict[str, str]:
        """By local name. A binding gives way to its default, or to the preview's value."""
        given = dict(self._element.attributes)
        if self._site is not self._element:
            site = self._site.attributes
            # An include's layout attributes count only if it gives both sizes.
            if "android:layout_width" in site and "android:layout_height" in site:
                given = {key: value for key, value in given.items() if ":layout_" not in key}
                given |= {key: value for key, value in site.items() if ":layout_" in key}
            given |= {k: site[k] for k in ("android:id", "android:visibility") if k in site}
        found = {}
        for key, value in given.items():
            prefix, _, name = key.partition(":")
            if prefix not in ("android", "app"):
                continue
            if value.startswith(("@{", "@={")):
                default = re.search(r",\s*default\s*=\s*`?(.*?)`?\s*}$", value)
                value = default[1] if default else given.get(f"tools:{name}", value)
            found[name] = value
        if "tools:text" in given:  # The author's word on what it holds at run time.
            found["text"] = given["tools:text"]
        for name in ("src", "srcCompat", "layout_width", "layout_height", "orientation"):
            previewed = "src" in name or self._element.tag == "merge"
            if previewed and f"tools:{name}" in given:
                found.setdefault(name, given[f"tools:{name}"])
        return found

    def _style(self, reference: str) -> dict[str, str]:
        items, unknown = self._resources.style(reference)
        if unknown:
            self._assumptions.append(f"{unknown} is taken to set no sizes")
            if not defines(unknown):
                self._missing(self._element, unknown)
        return items

    def _value(self, text: str) -> str | None:
        if text.startswith(("@{", "@={", "@tools:", "@sample/")):
            return None
        value = self._resources.value(text)
        if value is None and text.startswith("@") and text != "@null" and not defines(text):
            self._missing(self._element, text)
        return value

    def _resolve(self) -> dict[str, int]:
        lengths = {}
        for name, text in list(self._attributes.items()):
            if _LENGTH.fullmatch(name):
                if (length := self._length(name, text)) is not None:
                    if self._config.shuffle and length >= 0 and text.startswith(("@", "?")):
                        length += random.Random(f"{self._config.shuffle} {text}").randint(3, 12)
                    lengths[name] = length
            elif _PLAIN.fullmatch(name) and text.startswith(("@", "?")) and "id/" not in text:
                if (value := self._value(text)) is None:
                    self._assumptions.append(f"{name}, {text}, is taken to be unset")
                    del self._attributes[name]
                else:
                    self._attributes[name] = _ENUMS.get((name, value), value)
        return lengths

    def _length(self, name: str, text: str) -> int | None:
        value = self._value(text)
        if text == "@null":
            return None
        if value is None:
            guess = _GUESSED_GAP if re.search("argin|adding|Extra", name) else _GUESSED_VIEW
            self._assumptions.append(f"{name}, {text}, is taken to be {guess}dp")
            return self._guess(guess)
        value = value.strip()
        if _TAKES_NAMED_SIZE.fullmatch(name) and (value in _NAMED_SIZES or value in ("-1", "-2")):
            return _NAMED_SIZES.get(value) or int(value)
        if (px := self._px(value)) is None:
            if not name.startswith("layout_") and f"android:{name}" not in self._element.attributes:
                return None  # A custom view may give the name another meaning.
            raise self._element.error(f"{name} is {value!r}. Give a length, such as 16dp.")
        # As in Android, a length that is not zero is at least one px.
        whole = max(1, snap(abs(px))) if px else 0
        return -whole if px < 0 else whole

    def _px(self, value: str) -> float | None:
        return _px(value, self._config)

    def _guess(self, size: float) -> int:
        return max(1, snap(size * self._config.density * self._config.doubt))

    def _padding(self, node: ViewNode) -> Sides:
        lengths = node.lengths
        if node.tag.endswith("CardView"):
            return _sides(lengths, "contentPadding", node.rtl)
        if node.kind == Kind.TEXT and _COMPOUND.search(node.tag):  # Its mark is beside its padding.
            own, mark = (_sides(lengths, n, node.rtl) for n in ("padding", "backgroundPadding"))
            return (own[0][0] + mark[0][0], own[0][1] + mark[0][1]), own[1]
        bare = "background" in self._own and node.tag != "Button"
        built_in = _sides({} if bare else lengths, "backgroundPadding", node.rtl)
        across, (above, below) = _sides(lengths, "padding", node.rtl, built_in)
        if "background" not in self._own:  # A button's own background keeps clear of its edges.
            above, below = above + lengths.get("insetTop", 0), below + lengths.get("insetBottom", 0)
        return across, (above, below)

    def _content(self, node: ViewNode) -> Size:
        attributes = self._attributes
        if node.kind == Kind.IMAGE:
            source = attributes.get("srcCompat") or attributes.get("src")
            if size := source and self._drawable(source):
                return size
            # With a minimum size and no picture, it is a placeholder of just that size.
            if not source and any(node.min):
                return 0, 0
            guess = _GUESSED_ICON
        elif node.kind == Kind.CONTROL:
            if attributes.get("fabSize") == "mini":
                node.min = (snap(40 * self._config.density),) * 2
            if any(node.min):
                return 0, 0
            guess = _GUESSED_VIEW
        elif node.kind in (Kind.CUSTOM, Kind.LIST):
            guess = _GUESSED_VIEW
        else:
            return 0, 0
        if WRAP in node.size:
            self._assumptions.append(f"its contents are taken to be {guess}dp square")
        side = self._guess(guess)
        return side, side

    def _drawable(self, reference: str) -> Size | None:
        return drawable_size(reference, self._resources, self._config)

    def _text(self, node: ViewNode) -> Text:
        config, lengths = self._config, node.lengths
        known = len(self._assumptions)
        look = self._style(self._attributes.get("textAppearance", "")) | self._attributes
        size = self._px((self._value(look.get("textSize", "14sp")) or "").strip())
        if size is None:
            self._assumptions.append(f"textSize, {look['textSize']}, is taken to be 14sp")
        unsure = size is None or (len(self._assumptions) > known and "textSize" not in look)
        size = max(1, size or config.scaled(14) * config.density)
        family = self._resources.value(look.get("fontFamily", "")) or look.get("fontFamily", "")
        if family.startswith(("@", "?")):
            self._assumptions.append(f"{family} is taken to be as wide as Roboto")
        weight = "Medium" if "medium" in family else "Regular"
        if "bold" in family + look.get("textStyle", ""):
            weight = "Bold"
        if "mono" in family + look.get("typeface", ""):
            weight = "Mono"
        node.attributes = look
        font = Font(size * config.doubt ** (0.2 * unsure), weight, node.number("letterSpacing"))
        field = node.tag.endswith(("EditText", "AutoCompleteTextView"))
        typed = field and "MultiLine" not in look.get("inputType", "MultiLine")
        single = node.flag("singleLine") or typed
        lines = int(node.number("lines"))
        pitch = font.line * node.number("lineSpacingMultiplier", 1)
        source = look.get("text") or look.get("hint")
        value = None if source is None else self._value(source)
        previewed = "tools:text" in self._element.attributes or STAND_IN.match(source or "")
        text = Text(
            "",
            font,
            paragraphs("", font),
            lengths.get("lineHeight") or snap(pitch) + lengths.get("lineSpacingExtra", 0),
            font.extent(node.flag("includeFontPadding", default=True)),
            1 if single else lines or int(node.number("minLines", 1)),
            1 if single else lines or int(node.number("maxLines")) or 1 << 20,
            not single,
            *self._icons(node),
            look.get("textAllCaps") == "true",
            None if value is None or previewed else source,
        )
        if value is not None:
            return text.saying(spoken(value, is_resource=source != value))
        is_pictured = "background" in look and "Button" in node.tag
        if "icon" in look or (source is None and (is_pictured or _COMPOUND.search(node.tag))):
            # A toggle needs no text, nor does a button with an icon or a picture of its own.
            return text._replace(source="")
        self._assumptions.append("its text is set at run time, and taken to be one word")
        return text.saying(_GUESSED_TEXT, config.doubt)

    def _icons(self, node: ViewNode) -> tuple[Sides, int]:
        room, tallest = {}, 0
        gap = node.lengths.get("drawablePadding", node.lengths.get("iconPadding", 0))
        icon_side = "Top" if "top" in node.attributes.get("iconGravity", "").lower() else "Start"
        for side in ("Start", "End", "Left", "Right", "Top", "Bottom"):
            names = [f"drawable{side}", f"drawable{side}Compat", *_ICONS * (side == icon_side)]
            source = next(filter(None, map(node.attributes.get, names)), "@null")
            if source == "@null":
                continue
            is_icon = source in map(node.attributes.get, _ICONS)
            if is_icon and (stated := node.lengths.get("iconSize")):
                size = stated, stated
            elif drawn := self._drawable(source):
                size = drawn
            else:
                self._assumptions.append(f"{source} is taken to be {_GUESSED_ICON}dp square")
                size = (self._guess(_GUESSED_ICON),) * 2
            room[side] = size[side in ("Top", "Bottom")] + gap
            tallest = max(tallest, size[1])
        return _sides(room, "", node.rtl), tallest


def _px(value: str, config: Config) -> float | None:
    if not (found := _DIMENSION.fullmatch(value)):
        return 0 if value == "0" else None
    if found[2] == "px":
        return float(found[1])
    number = config.scaled(float(found[1])) if found[2] == "sp" else float(found[1])
    return number * _DP_PER_UNIT[found[2]] * config.density


def drawable_size(reference: str, resources: Resources, config: Config) -> Size | None:
    """The size that a vector or a shape states."""
    if not (file := resources.file(reference)):
        return None
    try:
        root = parse_xml(file, read_bytes(file))
    except (OSError, InputError):
        return None
    sized = root.find("size") if root.tag == "shape" else root
    stated = {} if sized is None else {str(k).split("}")[-1]: v for k, v in sized.items()}
    width, height = (
        _px(resources.value(str(stated.get(name, ""))) or "", config)
        for name in ("width", "height")
    )
    return (snap(width), snap(height)) if width and height else None


def spoken(value: str, *, is_resource: bool = True) -> str:
    """A string as it is shown, with a number for each placeholder."""
    return PLACEHOLDER.sub("12", unescaped(value, is_resource=is_resource)).replace("\t", " ")


def unescaped(value: str, *, is_resource: bool = True) -> str:
    if is_resource and not value.startswith('"'):
        value = " ".join(value.split())
    if not is_resource:  # In an attribute, a quotation mark is itself.
        value = re.sub(r'(?<!\\)"', r'\\"', value)
    units = _ESCAPE.sub(_unescaped, value).encode("utf-16", "surrogatepass")
    return units.decode("utf-16", "ignore")


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[0][1:]
    if len(code) == 5:
        return chr(int(code[1:], 16))
    return {"n": "\n", "t": "\t"}.get(code, code)


def side_source(
    lengths: Container[str], prefix: str, axis: int, side: int, rtl: bool
) -> str | None:
    """The attribute that sets one side, by Android's precedence for margins or for padding."""
    absolute = (("Left", "Right"), ("Top", "Bottom"))[axis][side]
    endings = ["", ("Horizontal", "Vertical")[axis], absolute]
    if not axis:
        relative = ("Start", "End")[side != rtl]
        if prefix != "layout_margin":
            endings.insert(0, relative)
        elif f"{prefix}Start" in lengths or f"{prefix}End" in lengths:
            endings = ["", relative]  # Either one makes Android drop both left and right.
    return next((prefix + ending for ending in endings if prefix + ending in lengths), None)


def _sides(lengths: dict[str, int], prefix: str, rtl: bool, default: Sides = NO_SIDES) -> Sides:
    if not any(name.startswith(prefix) for name in lengths):
        return default

    def length(axis: int, side: int) -> int:
        name = side_source(lengths, prefix, axis, side, rtl)
        return default[axis][side] if name is None else lengths[name]

    return (length(0, 0), length(0, 1)), (length(1, 0), length(1, 1))


@cache
def _gravity(text: str, rtl: bool) -> Gravity:
    words = set(text.replace(" ", "").split("|"))
    words |= {"right" if rtl else "left"} if "start" in words else set()
    words |= {"left" if rtl else "right"} if "end" in words else set()

    def along(low: str, high: str, direction: str) -> float | None:
        if words & {low, "fill", f"fill_{direction}"}:
            return 0
        return 1 if high in words else 0.5 if words & {"center", f"center_{direction}"} else None

    return along("left", "right", "horizontal"), along("top", "bottom", "vertical")
