"""Web pages, as Chromium draws them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from layout import chromium
from layout.base.errors import InputError
from layout.base.files import read_bytes
from layout.base.geometry import Box
from layout.base.traffic import Traffic, file_name
from layout.design import MAX_DEPTH, MAX_VIEWS, Design, Intent
from layout.design.style import Mark, Style
from layout.read import pictures, web_style
from layout.read.frames import Frame, Options
from layout.read.layers import (
    Layer,
    Rect,
    check_depth,
    common,
    hull,
    overlap,
    snapped,
    to_design,
)
from layout.read.source import Source

if TYPE_CHECKING:
    from playwright.sync_api import Page

WIDTH, HEIGHT = 1280, 800

_WIDTHS = (200, 4000)
_MAX_RIVALS = 200
_NUDGE = 96
"""How much wider a page is drawn, to see how its elements respond."""
_MAX_ELEMENTS = 3 * MAX_VIEWS
_LANDMARKS = ("a", "article", "aside", "button", "footer", "form", "header", "nav", "section")
_LOST_PICTURE = "Missing pictures are drawn as grey boxes: {}."
_WEB_FONT = "The page's own fonts are not copied. Add an @font-face rule for {}."


class Element(NamedTuple):
    """What the page's source says about a view."""

    tag: str | None
    """None for loose text between elements, whose style is its parent's."""
    classes: tuple[str, ...]
    style: web_style.Computed
    wrappers: tuple[Element, ...] = ()
    """The elements around it that hold nothing else and show nothing, the outermost first."""


class Capture(NamedTuple):
    design: Design
    elements: dict[str, Element]
    """By view id."""
    boxes: dict[int, dict[str, Box]]
    """By each width that was asked for, and view id. A view that is hidden there is empty."""


def frames(source: Source) -> list[Frame]:
    def read_as_given(options: Options) -> Design:
        read_bytes(source.path)  # To refuse an empty or vast file, which a browser would take.
        design = read(source.path, width=_width_of(options.frame), online=options.online)
        return replace(design, density=options.density) if options.density else design

    return [Frame(read_as_given)]


def _width_of(written: str | None) -> int:
    if written is None:
        return WIDTH
    if not (written.isdecimal() and len(written) < 9 and _WIDTHS[0] <= int(written) <= _WIDTHS[1]):
        raise InputError(
            f"a web page has no frame {written!r}. Give --frame the width to draw it at, "
            f"from {_WIDTHS[0]} to {_WIDTHS[1]} px."
        )
    return int(written)


def read(path: Path, *, width: int = WIDTH, online: bool = False) -> Design:
    return chromium.with_page(lambda page: capture(page, path, width), online=online).design


def capture(
    page: Page, path: Path, width: int = WIDTH, also: Sequence[int] = (), *, embed: bool = True
) -> Capture:
    """Read a file at one width, and measure the same views at the widths in `also`.

    Without `embed`, pictures are left out, which is quicker.
    """
    with Traffic(page) as traffic:
        reader = _Reader(traffic, embed)
        page.set_viewport_size({"width": width, "height": HEIGHT})
        chromium.show(page, path)
        script = Path(__file__).with_suffix(".js").read_text()
        limits = {"maxNodes": _MAX_ELEMENTS, "maxDepth": MAX_DEPTH}
        found = chromium.ask(page, script, {"properties": web_style.PROPERTIES, **limits})
        check_depth(found["deepest"])
        if found["count"] > _MAX_ELEMENTS:
            raise InputError(f"it has more than {_MAX_ELEMENTS:,} elements. Split the page up.")
        for each in (width, width + _NUDGE, *also):
            page.set_viewport_size({"width": each, "height": HEIGHT})
            reader.measured.append(chromium.ask(page, "() => pbdMeasure()"))
        root = reader.page(found["root"], found["page"])
        title = chromium.ask(page, "() => JSON.stringify(String(document.title).trim())")
    design = to_design(root, 1, traffic.notes, title or None)
    layers = dict(zip(design.index, root.walk(), strict=True))
    boxes = {
        each: {id: snapped(reader.rects[layer][place], root.rect) for id, layer in layers.items()}
        for place, each in enumerate(also, start=2)
    }
    return Capture(design, {id: reader.elements[layer] for id, layer in layers.items()}, boxes)


@dataclass
class _Reader:
    traffic: Traffic
    embed: bool
    measured: list[list[Rect]] = field(default_factory=list)
    """By width and node."""
    rects: dict[Layer, list[Rect]] = field(default_factory=dict)
    """At each width."""
    elements: dict[Layer, Element] = field(default_factory=dict)
    pictures: dict[str, str | None] = field(default_factory=dict)

    def page(self, body: dict[str, Any], html: web_style.Computed) -> Layer:
        rects = self._rects(body)
        if body.get("text"):  # Words alone, with no element around them.
            words = body | {"tag": None, "number": len(self.measured[0])}
            for boxes in self.measured:
                boxes.append(body["lines"]["box"])
            body = body | {"text": None, "children": [words]}
        root = self._own(body, rects)
        root.name, root.tag = "page", None
        behind = web_style.solid(html["background-color"])
        root.style = root.style.but(background=root.style.background or behind)
        root.children = self._children(body, rects[0], rects[0])
        if not root.children:
            raise InputError("the page shows nothing. Check that it opens in a browser.")
        for layer in root.walk():
            self._fit_wrappers(layer)
            for child in layer.children:
                child.intent = child.intent.but(across=self._response(child, layer))
            self._note_wrapping(layer)
        return root

    def _note_wrapping(self, layer: Layer) -> None:
        """Columns in per cent wrap too, but only items of their own width change lines."""
        css, items = self.elements[layer].style, layer.children
        is_row = "flex" in css["display"] and css["flex-direction"] == "row"
        boxes = (
            each for item in items for own in [self.elements[item]] for each in (*own.wrappers, own)
        )
        if not (is_row and css["flex-wrap"] == "wrap" and len(items) > 2):
            return
        if any(box.style["position"] in ("absolute", "fixed") for box in boxes):
            return
        spans = (
            [right - left for left, _, right, _ in self.rects[item][:2]] for item in (layer, *items)
        )
        (before, after), *own = spans
        if after > before + 1 and all(abs(a - b) < 1 for a, b in own):
            for item in items:
                item.intent = item.intent.but(
                    placed="wrap", across=None, width=item.intent.width or "fixed"
                )

    def _rects(self, node: dict[str, Any]) -> list[Rect]:
        return [tuple(boxes[node["number"]]) for boxes in self.measured]

    def _children(self, node: dict[str, Any], window: Rect, page: Rect) -> list[Layer]:
        layers = (self._layer(child, window, page) for child in node["children"])
        return sorted(filter(None, layers), key=self._stacking)

    def _stacking(self, layer: Layer) -> float:
        """Floats are painted over plain blocks, and positioned boxes over both."""
        own = self.elements[layer]
        boxes = [each.style for each in (*own.wrappers, own) if each.tag]
        lifted = [css for css in boxes if css["position"] in ("absolute", "fixed", "sticky")]
        if lifted:
            return web_style.length(lifted[0]["z-index"]) + 0.5
        return 0.25 * any(css["float"] != "none" for css in boxes)

    def _layer(self, node: dict[str, Any], window: Rect, page: Rect) -> Layer | None:
        """`window` is the part of the page in which the node can be seen."""
        css, rects = node["style"], self._rects(node)
        if css["clip"] == "rect(0px, 0px, 0px, 0px)" or css["clip-path"] == "inset(50%)":
            return None  # It is there for screen readers alone.
        window = page if css["position"] == "fixed" else window
        seen = common(rects[0], window)
        clips = web_style.clips(css) and css["display"] != "inline" and node["tag"]
        if clips and not seen:
            return None
        children = self._children(node, seen if clips and seen else window, page)
        if not children and not (seen and css["visibility"] == "visible"):
            return None
        layer = self._own(node, rects)
        layer.children = children
        if layer.style.paints or layer.text or layer.kind or layer.style.opacity < 1:
            spills = children and hull([rects[0], *(child.rect for child in children)]) != rects[0]
            if clips and children and (spills or any(layer.style.radius)):
                layer.style = layer.style.but(clips=True)
            return layer
        if len(children) == 1 and not (clips and hull([rects[0], children[0].rect]) != rects[0]):
            return self._unwrapped(layer, children[0])
        if children and clips:
            spills = hull([rects[0], *(child.rect for child in children)]) != rects[0]
            layer.style = layer.style.but(clips=spills)
        return layer if children else None

    def _unwrapped(self, wrapper: Layer, child: Layer) -> Layer:
        """The child takes the place of an element that only positions it."""
        outer, inner = self.elements[wrapper], self.elements[child]
        self.elements[child] = inner._replace(wrappers=(outer, *inner.wrappers))
        child.link = child.link or wrapper.link
        if child.tag in (None, "div", "span") and (
            wrapper.tag in _LANDMARKS or wrapper.tag == "li"
        ):
            child.tag = wrapper.tag
        if not inner.classes and child.children:
            child.name = wrapper.name
        return child

    def _own(self, node: dict[str, Any], rects: list[Rect]) -> Layer:
        css, tag, text = node["style"], node["tag"], node.get("text") or None
        fields = web_style.box_fields(css, rects[0]) if tag else {}
        fields |= self._picture_fields(node) if tag else {}
        if text:
            fields |= self._text_fields(node, rects[0])
        kind = node.get("kind")
        looks_pressable = any(name in ("btn", "button") for name in node["classes"])
        if not kind and (tag == "button" or (tag == "a" and looks_pressable)):
            kind = "button"
        name = node["id"] or (text if len(text or "") > 1 else node["label"])
        layer = Layer(
            name or next(iter(node["classes"]), tag or "text"),
            rects[0],
            kind,
            Style(**fields),
            text,
            tuple(filter(None, (_mark(mark, css, text) for mark in node.get("marks", ())))),
            node.get("control", tag),
            node["href"],
            node["label"] or None,
        )
        if lines := node.get("lines"):
            room = rects[0][2] - rects[0][0] - layer.style.padding[0] - layer.style.padding[2]
            left, top, right, bottom = lines["box"]
            if abs(room - (right - left)) < 1 and bottom - top < 1.5 * lines["height"]:
                layer.intent = Intent(width="hug")
        self.rects[layer] = rects
        self.elements[layer] = Element(tag, tuple(node["classes"]), css)
        return layer

    def _text_fields(self, node: dict[str, Any], rect: Rect) -> dict[str, Any]:
        css = node["style"]
        fields = web_style.type_fields(css)
        padding = [side * node["zoom"] * bool(node["tag"]) for side in web_style.insets(css)]
        fields["font_size"] = round((fields["font_size"] or 0) * node["zoom"], 2) or None
        if lines := node.get("lines"):
            fields |= web_style.text_placement(css, rect, padding, lines["box"])
            fields["line_height"] = round(lines["height"], 2)
        else:
            fields["padding"] = padding
        if font := node["webFont"]:
            fields["font_family"] = font
            self.traffic.notes.add(_WEB_FONT, font)
        return fields

    def _picture_fields(self, node: dict[str, Any]) -> dict[str, Any]:
        css = node["style"]
        if svg := node.get("svg"):
            return {"picture": pictures.from_svg(svg), "picture_fit": "contain"}
        if url := node.get("picture"):
            fit = "contain" if node.get("glyph") or css["object-fit"] == "contain" else "cover"
        elif (url := web_style.picture_url(css)) and not node.get("kind"):
            fit = "cover" if "cover" in css["background-size"] else "contain"
        else:
            return {}
        if not self.embed:
            return {"picture": pictures.from_svg("<svg/>")}
        if url not in self.pictures:
            self.pictures[url] = pictures.embedded(self.traffic.body(url))
            if not self.pictures[url]:
                self.traffic.notes.add(_LOST_PICTURE, file_name(url))
        return {"picture": self.pictures[url], "picture_fit": fit}

    def _fit_wrappers(self, parent: Layer) -> None:
        """An unseen box has no true edges.

        It keeps around its contents and inside its parent, and out of its siblings' way.
        """
        for layer in parent.children:
            if not layer.children or layer.style.paints or layer.style.clips:
                continue
            inner = [self.rects[each] for each in _painted_or_leaves(layer)]
            others = (other.rect for other in parent.children[:_MAX_RIVALS] if other is not layer)
            tight = hull([rects[0] for rects in inner])
            in_the_way = any(overlap(o, layer.rect) > 2 >= overlap(o, tight) for o in others)
            for place, outer in enumerate(self.rects[parent]):
                own = None if in_the_way else common(self.rects[layer][place], outer)
                shown = [rects[place] for rects in inner if common(rects[place], rects[place])]
                if parts := [own, *shown] if own else shown:
                    self.rects[layer][place] = hull(parts)
            layer.rect = self.rects[layer][0]

    def _response(self, layer: Layer, parent: Layer) -> tuple[float, float] | None:
        (here, there), (outer, wider) = self.rects[layer][:2], self.rects[parent][:2]
        growth = (wider[2] - wider[0]) - (outer[2] - outer[0])
        if growth < 8 or not common(there, there):
            return None
        start, end = ((there[e] - wider[0] - here[e] + outer[0]) / growth for e in (0, 2))
        if not -0.02 <= start <= end + 0.02 <= 1.04:  # It crossed a breakpoint.
            return None
        return _tidy(start), _tidy(max(start, end))


def _painted_or_leaves(layer: Layer) -> list[Layer]:
    """The outermost of its contents that have edges of their own."""
    found, waiting = [], list(layer.children)
    while waiting:
        each = waiting.pop()
        if each.children and not (each.style.paints or each.style.clips):
            waiting += each.children
        else:
            found.append(each)
    return found


def _tidy(share: float) -> float:
    simple = min((round(share * n) / n for n in (12, 10, 8)), key=lambda near: abs(near - share))
    return min(1, max(0, round(simple if abs(simple - share) < 0.004 else share, 4)))


def _mark(mark: dict[str, Any], around: web_style.Computed, text: str | None) -> Mark | None:
    own, usual = web_style.type_fields(mark["style"]), web_style.type_fields(around)
    fields = {name: value for name, value in own.items() if value != usual[name]}
    fields["background"] = web_style.solid(mark["style"]["background-color"])
    end = min(mark["end"], len(text or ""))
    if mark["start"] >= end or not (any(fields.values()) or mark["href"]):
        return None
    return Mark(start=mark["start"], end=end, style=Style(**fields), link=mark["href"])
