"""A view's looks as colour, dimen and drawable resources."""

from __future__ import annotations

import re
from collections.abc import Iterable

from layout.design.style import Gradient, Style
from layout.tree.nodes import Node
from layout.write.meaning import PRESSED, Meanings
from layout.write.nouns import given_name, noun
from layout.write.resources import Resources
from layout.write.tokens import ColourUse, Tokens
from layout.write.xml import Element

_SCALE_TYPES = {"cover": "centerCrop", "contain": "fitCenter", "fill": "fitXY"}
_CORNERS = ("topLeft", "topRight", "bottomRight", "bottomLeft")
_SIDES = ("left", "top", "right", "bottom")
_RULE_INK = "#0000001f"
_SPACING = re.compile(r"android:(layout_margin|padding)\w*|app:flow_\w+Gap")


class Looks:
    def __init__(self, meanings: Meanings, resources: Resources) -> None:
        self._meanings, self._survey, self._resources = meanings, meanings.survey, resources
        self._tokens = Tokens([meanings])

    def name(self, node: Node) -> str:
        return given_name(self._meanings, node) or noun(self._meanings, node)

    def colour(self, value: str, use: ColourUse, node: Node | None = None) -> str:
        return f"@color/{self._resources.colour(value, self._tokens.colour(value, use, node))}"

    def of(self, node: Node, tag: str) -> dict[str, str]:
        style, found = self._survey.style(node), {}
        picture = style.picture and self._resources.picture(
            style.picture, self.name(node), self._survey.size(node)
        )
        shows_picture = tag in ("ImageView", "ImageButton")
        if shows_picture:
            found["android:scaleType"] = _SCALE_TYPES[style.picture_fit]
            found["android:src"] = f"@drawable/{picture}" if picture else ""
        behind = f"@drawable/{picture}" if picture and not shows_picture else ""
        found["android:background"] = behind or self._background(node, style)
        if tag == "Button" and found["android:background"]:
            found["app:backgroundTint"] = "@null"  # Material would paint over it.
        if (any(style.radius) or style.oval) and (style.clips or picture) and not behind:
            found["android:clipToOutline"] = "true"
        # Android casts shadows from an elevation, of about half their blur.
        if blurs := [each.blur for each in style.shadows if each.blur and not each.inset]:
            found["android:elevation"] = self._dp(max(blurs) / 2)
        found["android:alpha"] = f"{style.opacity:.3g}" * (style.opacity < 1)
        found["android:rotation"] = f"{style.rotation:.4g}" * bool(style.rotation)
        found["android:scaleX"] = "-1" * style.mirrored
        return {name: value for name, value in found.items() if value}

    def _background(self, node: Node, style: Style) -> str:
        is_pressed = self._meanings[node].role in PRESSED
        is_bordered = bool(style.border_color and any(style.border_width))
        is_shaped = (any(style.radius) or style.oval) and (style.paints or style.clips)
        if not (is_bordered or is_shaped or style.gradient or (is_pressed and style.background)):
            return self.colour(style.background, "background", node) if style.background else ""
        drawable = self._shape(node, style)
        if is_bordered:
            width = max(style.border_width)
            ink = self.colour(style.border_color or "", "border_color", node)
            drawable.children.append(_element("stroke", width=self._dp(width), color=ink))
            # A side that has no border is pushed out of sight.
            hidden = (side for side, own in zip(_SIDES, style.border_width, strict=True) if not own)
            if insets := dict.fromkeys(hidden, self._dp(-width)):
                drawable = Element("layer-list", {}, [_element("item", drawable, **insets)])
        if is_pressed:
            drawable = _element(
                "ripple", _element("item", drawable), color="?android:colorControlHighlight"
            )
        return f"@drawable/{self._resources.drawable(drawable, f'bg {self.name(node)}')}"

    def rule(self, node: Node) -> str:
        """A drawable that has the line along its bottom."""
        style = self._survey.style(node)
        ink = self.colour(style.background or style.border_color or _RULE_INK, "background", node)
        line = _element(
            "item", _element("shape", _element("solid", color=ink)), gravity="bottom", height="1dp"
        )
        return f"@drawable/{self._resources.drawable(Element('layer-list', {}, [line]), 'divider')}"

    def _shape(self, node: Node, style: Style) -> Element:
        shape = _element("shape", shape="oval" if style.oval else "rectangle")
        if style.gradient:
            shape.children.append(self._gradient(style.gradient))
        else:
            ink = (
                self.colour(style.background, "background", node)
                if style.background
                else "@android:color/transparent"
            )
            shape.children.append(_element("solid", color=ink))
        if len(set(style.radius)) > 1:
            radii = {
                f"{corner}Radius": self._dp(px)
                for corner, px in zip(_CORNERS, style.radius, strict=True)
            }
            shape.children.append(_element("corners", **radii))
        elif style.radius[0]:
            px = min(style.radius[0], 1000 * self._survey.design.density)
            name = self._tokens.radius(round(px / self._survey.design.density, 2), node)
            shape.children.append(
                _element(
                    "corners",
                    radius=f"@dimen/{self._resources.dimen(self._dp(px), f'radius {name}')}",
                )
            )
        return shape

    def _gradient(self, gradient: Gradient) -> Element:
        """A shape has three colours at most, and angles in eighths of a turn."""
        inks = [self.colour(ink, "background") for _, ink in gradient.stops]
        stated = {"startColor": inks[0], "endColor": inks[-1]}
        stated |= {"centerColor": inks[len(inks) // 2]} if len(inks) > 2 else {}
        if gradient.sweeps:
            return _element("gradient", type="sweep", **stated)
        if gradient.angle is None:
            return _element("gradient", type="radial", gradientRadius="70%p", **stated)
        return _element("gradient", angle=str(round((90 - gradient.angle) / 45) % 8 * 45), **stated)

    def name_lengths(self, elements: Iterable[Element]) -> None:
        """Type sizes, and spacing that is on the design's scale, become dimens."""
        nodes = {node.view: node for node in self._meanings if node.view is not None}
        for element in elements:
            for name, value in element.attributes.items():
                words = None
                if name == "android:textSize" and element.view is not None:
                    drawn = self._survey.style(node := nodes[element.view]).font_size
                    is_stated = drawn and self._dp(drawn)[:-2] == value[:-2]
                    words = f"text {self._tokens.type_name(node) if is_stated else value[:-2]}"
                elif _SPACING.fullmatch(name) and (space := self._tokens.space(float(value[:-2]))):
                    words = f"space {space}"
                if words:
                    element.attributes[name] = f"@dimen/{self._resources.dimen(value, words)}"

    def _dp(self, px: float) -> str:
        return f"{round(px / self._survey.design.density, 1):g}dp"


def _element(tag: str, *children: Element, **stated: str) -> Element:
    return Element(
        tag, {f"android:{name}": value for name, value in stated.items()}, list(children)
    )
