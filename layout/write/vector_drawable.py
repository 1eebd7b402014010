"""An SVG picture as a VectorDrawable, where that can draw it.

A VectorDrawable has paths, clips and gradients. It has no masks, so one that is only an outline
becomes a clip. Shadows, blurs, dashes and arrowheads are left out.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from lxml import etree
from numpy.typing import NDArray
from PIL import ImageColor

from layout.write.xml import Element

Matrix = NDArray[np.floating[Any]]
Svg = etree._Element

_MAX_ELEMENTS = 2_000
_LONGEST_PATH = 32_000
"""aapt2 can't store a longer string."""
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_INHERITED = re.compile("color|(fill|stroke).*")
_UNSEEN = {"defs", "mask", "clipPath", "title", "desc", "metadata", "filter", "marker"}
_UNSEEN |= {"linearGradient", "radialGradient", "pattern"}
_FAR = 1e4
"""A rectangle this large only carries a paint for its mask."""


class _Unsupported(ValueError):
    pass


def vector_drawable(data: bytes, size: tuple[float, float]) -> Element | None:
    """`size` is the one that it is drawn at, in dp."""
    try:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(data, parser)
        box = _numbers(root.get("viewBox", "")) or [
            0,
            0,
            *(_length(root, n) for n in ("width", "height")),
        ]
        left, top, width, height = box
        if min(width, height, *size) <= 0:
            return None
        body = _placed(_shift(-left, -top), _Drawing(root).children(root, {}, 1))
    except (ValueError, etree.XMLSyntaxError, RecursionError):
        return None
    if root.get("preserveAspectRatio") != "none":
        size = size[0], size[0] * height / width
    sizes = {"width": f"{_n(size[0])}dp", "height": f"{_n(size[1])}dp"}
    sizes |= {"viewportWidth": _n(width), "viewportHeight": _n(height)}
    return _element("vector", sizes, body) if body else None


class _Drawing:
    def __init__(self, root: Svg) -> None:
        self._ids = {each.get("id"): each for each in root.iter("*")}
        self._count = 0

    def children(self, parent: Svg, outer: Mapping[str, str], alpha: float) -> list[Element]:
        outer = {k: v for k, v in {**outer, **_stated(parent)}.items() if _INHERITED.fullmatch(k)}
        return [e for child in parent.iterchildren("*") for e in self._drawn(child, outer, alpha)]

    def _drawn(self, element: Svg, outer: Mapping[str, str], alpha: float) -> list[Element]:
        self._count += 1
        if self._count > _MAX_ELEMENTS:
            raise _Unsupported
        look, tag = {**outer, **_stated(element)}, _tag(element)
        if tag in _UNSEEN or look.get("display") == "none":
            return []
        alpha *= float(look.get("opacity", 1))
        mask = self._named(look.get("mask") or look.get("clip-path"))
        if mask is not None and _is_far(element):
            body = self._stencilled(mask, look, alpha)
        else:
            if tag == "g":
                body = self.children(element, outer, alpha)
            else:
                body = [self._path(_outline(element), look, alpha)]
            body = body if mask is None else self._clipped(mask, body)
        return _placed(_matrix(element.get("transform", "")), body)

    def _named(self, reference: str | None) -> Svg | None:
        found = re.match(r"url\(['\"]?#([^'\")]+)", reference or "")
        return self._ids.get(found[1]) if found else None

    def _outlines(self, parent: Svg, outer: Matrix) -> Iterator[tuple[Matrix, Svg]]:
        for child in parent.iterchildren("*"):
            matrix = outer @ _matrix(child.get("transform", ""))
            if _tag(child) == "g" and not child.get("mask"):
                yield from self._outlines(child, matrix)
            elif _is_far(child) and (inner := self._named(child.get("mask"))) is not None:
                if _is_hole(child):
                    raise _Unsupported
                yield from self._outlines(inner, matrix)
            else:
                yield matrix, child

    def _stencilled(self, mask: Svg, look: Mapping[str, str], alpha: float) -> list[Element]:
        """Shapes that are joined, or that have others cut out of them."""
        parts = list(self._outlines(mask, np.eye(3)))
        if not any(_is_hole(shape) for _, shape in parts):
            filled = ((m, s, {**look, "fill-rule": s.get("fill-rule", "")}) for m, s in parts)
            return [
                e for m, s, own in filled for e in _placed(m, [self._path(_outline(s), own, alpha)])
            ]
        matrix, outline = _joined(parts)
        return _placed(matrix, [self._path(outline, {**look, "fill-rule": "evenodd"}, alpha)])

    def _clipped(self, mask: Svg, body: list[Element]) -> list[Element]:
        if len(mask) and _is_far(mask[0]) and not mask[0].get("mask"):
            # All but a shape: the outer half of a stroke that was drawn twice as wide.
            for path in (each for part in body for each in part.walk()):
                if width := path.attributes.get("android:strokeWidth"):
                    path.attributes["android:strokeWidth"] = _n(float(width) / 2)
            return body
        matrix, outline = _joined(
            [
                e
                for e in self._outlines(mask, np.eye(3))
                if not _is_hole(e[1])
                or _tag(mask) == "clipPath"
                or "alpha" in mask.get("style", "")
            ]
        )
        clip = _element("clip-path", {"pathData": outline})
        return _placed(
            matrix, [Element("group", {}, [clip, *_placed(np.linalg.inv(matrix), body)])]
        )

    def _path(self, outline: str, look: Mapping[str, str], alpha: float) -> Element:
        if len(outline) > _LONGEST_PATH or not re.fullmatch(r"[\sA-Za-z\d.,+-]*", outline):
            raise _Unsupported
        path = _element("path", {"pathData": " ".join(outline.split())})
        stated = {"fillType": "evenOdd"} if look.get("fill-rule") == "evenodd" else {}
        for use, usual in (("fill", "#000"), ("stroke", "none")):
            if (paint := look.get(use, usual)) == "none":
                continue
            if (gradient := self._named(paint)) is None:
                stated[f"{use}Color"] = _colour(
                    look.get("color", "#000") if paint == "currentColor" else paint
                )
            else:
                path.children.append(
                    Element("aapt:attr", {"name": f"android:{use}Color"}, [_gradient(gradient)])
                )
            if (opacity := alpha * float(look.get(f"{use}-opacity", 1))) < 1:
                stated[f"{use}Alpha"] = _n(opacity)
            if use == "stroke":
                stated["strokeWidth"] = _n(_numbers(look.get("stroke-width", "1") + " 1")[0])
                for name, key in (("strokeLineCap", "linecap"), ("strokeLineJoin", "linejoin")):
                    if look.get(f"stroke-{key}") in ("round", "square", "bevel"):
                        stated[name] = look[f"stroke-{key}"]
        path.attributes |= _element("path", stated).attributes
        return path


def _gradient(svg: Svg) -> Element:
    if svg.get("gradientUnits") != "userSpaceOnUse" or len(svg) < 2 or "Gradient" not in _tag(svg):
        raise _Unsupported
    matrix = _matrix(svg.get("gradientTransform", ""))
    if _tag(svg) == "linearGradient":
        start, end = (np.array([_length(svg, f"x{n}"), _length(svg, f"y{n}")]) for n in "12")
        # Its lines of one colour must stay square to it, which a skew would undo.
        slope = (
            np.linalg.inv(matrix[:2, :2]).T
            @ (end - start)
            / max(1e-9, (end - start) @ (end - start))
        )
        start = (matrix @ [*start, 1])[:2]
        end = start + slope / max(1e-12, slope @ slope)
        stated = dict(
            zip(("startX", "startY", "endX", "endY"), map(_n, (*start, *end)), strict=True)
        )
    else:
        x, y, _ = matrix @ [_length(svg, "cx"), _length(svg, "cy"), 1]
        radius = _length(svg, "r") * math.sqrt(abs(np.linalg.det(matrix)))
        stated = {
            "type": "radial",
            "centerX": _n(x),
            "centerY": _n(y),
            "gradientRadius": _n(max(radius, 0.01)),
        }
    stops = []
    for stop in svg.iterchildren("*"):
        look, offset = (
            _stated(stop),
            _length(stop, "offset") / (100 if "%" in stop.get("offset", "") else 1),
        )
        colour = _colour(look.get("stop-color", "#000"), float(look.get("stop-opacity", 1)))
        stops.append(_element("item", {"offset": _n(offset), "color": colour}))
    return _element("gradient", stated, stops)


def _outline(shape: Svg) -> str:
    def lengths(names: str) -> list[float]:
        return [_length(shape, name) for name in names.split()]

    match _tag(shape):
        case "path":
            return shape.get("d", "")
        case "polygon" | "polyline" as tag:
            return f"M{shape.get('points', '')}" + "Z" * (tag == "polygon")
        case "line":
            return "M{:g} {:g}L{:g} {:g}".format(*lengths("x1 y1 x2 y2"))
        case "circle" | "ellipse" as tag:
            x, y, a, b = lengths("cx cy r r" if tag == "circle" else "cx cy rx ry")
            return _rounded(x - a, y - b, 2 * a, 2 * b, a, b)
        case "rect":
            x, y, width, height, a, b = lengths("x y width height rx ry")
            return _rounded(x, y, width, height, min(a or b, width / 2), min(b or a, height / 2))
    raise _Unsupported


def _rounded(x: float, y: float, width: float, height: float, a: float, b: float) -> str:
    def corner(across: int, down: int) -> str:
        return f"a{a:g} {b:g} 0 0 1 {across * a:g} {down * b:g}" * bool(a)

    across, down = width - 2 * a, height - 2 * b
    sides = f"h{across:g}{corner(1, 1)}v{down:g}{corner(-1, 1)}h{-across:g}{corner(-1, -1)}"
    return f"M{x + a:g} {y:g}{sides}v{-down:g}{corner(1, -1)}Z"


def _joined(parts: list[tuple[Matrix, Svg]]) -> tuple[Matrix, str]:
    if not parts or not all(np.allclose(matrix, parts[0][0]) for matrix, _ in parts):
        raise _Unsupported
    return parts[0][0], " ".join(_outline(shape) for _, shape in parts)


def _placed(matrix: Matrix, body: list[Element]) -> list[Element]:
    """A group scales, then turns, then moves. Any matrix is two of those."""
    if not body or np.allclose(matrix, np.eye(3), atol=1e-4):
        return body
    outer = matrix[:2, :2]
    if abs(outer[:, 0] @ outer[:, 1]) > 1e-4:
        _, _, inner = np.linalg.svd(outer)
        inner[1] *= np.sign(np.linalg.det(inner))
        body = [_element("group", {"rotation": _n(_angle(inner))}, body)]
        outer = outer @ inner.T
    across = math.hypot(*outer[:, 0])
    stated = {"translateX": matrix[0, 2], "translateY": matrix[1, 2], "rotation": _angle(outer)}
    stated |= {"scaleX": across, "scaleY": np.linalg.det(outer) / across if across else 0}
    changes = {k: _n(v) for k, v in stated.items() if _n(v) != ("1" if "scale" in k else "0")}
    return [_element("group", changes, body)]


def _angle(matrix: Matrix) -> float:
    return math.degrees(math.atan2(matrix[1, 0], matrix[0, 0]))


def _matrix(transform: str) -> Matrix:
    whole = np.eye(3)
    for name, listed in re.findall(r"(\w+)\s*\(([^)]*)\)", transform):
        match name, _numbers(listed):
            case "matrix", [a, b, c, d, x, y]:
                step = np.array([[a, c, x], [b, d, y], [0, 0, 1]])
            case "translate", [x, *rest]:
                step = _shift(x, sum(rest))
            case "scale", [x, *rest]:
                step = np.diag([x, rest[0] if rest else x, 1])
            case "rotate", [degrees, *centre]:
                (x, y), turn = centre or (0, 0), math.radians(degrees)
                cos, sin = math.cos(turn), math.sin(turn)
                step = _shift(x, y) @ [[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]] @ _shift(-x, -y)
            case _:
                raise _Unsupported
        whole = whole @ step
    return whole


def _shift(x: float, y: float) -> Matrix:
    return np.array([[1.0, 0, x], [0, 1, y], [0, 0, 1]])


def _stated(element: Svg) -> dict[str, str]:
    styled = re.findall(r"([\w-]+)\s*:\s*([^;]*[^;\s])", element.get("style", ""))
    return {str(name): str(value) for name, value in element.items()} | dict(styled)


def _is_far(element: Svg) -> bool:
    return _tag(element) == "rect" and _length(element, "width") >= _FAR


def _is_hole(shape: Svg) -> bool:
    return shape.get("fill") in ("#000", "#000000", "black")


def _colour(css: str, opacity: float = 1) -> str:
    *channels, alpha = ImageColor.getcolor(css, "RGBA")  # type: ignore[misc]
    return "#" + bytes([round(alpha * min(1, max(0, opacity))), *channels]).hex().upper()


def _tag(element: Svg) -> str:
    return str(element.tag).rpartition("}")[2]


def _numbers(text: str) -> list[float]:
    return list(map(float, re.findall(_NUMBER, text)))


def _length(element: Svg, name: str) -> float:
    return (*_numbers(element.get(name, "")), 0.0)[0]


def _n(value: float) -> str:
    return f"{round(value, 4) + 0:.4f}".rstrip("0").rstrip(".")


def _element(tag: str, stated: Mapping[str, str], children: list[Element] | None = None) -> Element:
    return Element(
        tag, {f"android:{name}": value for name, value in stated.items()}, children or []
    )
