"""From a screenshot's detections to a design that looks like it."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from layout.base.geometry import Box
from layout.base.notes import Notes
from layout.design import Design, Intent
from layout.design.style import Style
from layout.read.image import (
    backdrops,
    boxes,
    captions,
    ink,
    plates,
    scales,
    texts,
    toggles,
    typeface,
)
from layout.read.image.align import aligned
from layout.read.image.boxes import Array
from layout.read.image.density import PHONE_DP
from layout.read.image.detection import Detection, boxes_of
from layout.read.image.leftovers import leftovers
from layout.read.image.nesting import keep_inside, nest
from layout.read.image.snapping import snapped
from layout.read.layers import Layer, to_design

_NAMES = {
    "BackgroundImage": "backdrop",
    "Bottom_Navigation": "bottom navigation",
    "CheckedTextView": "option",
    "EditText": "field",
    "ImageButton": "button",
    "Modal": "dialog",
    "Multi_Tab": "tabs",
    "TextButton": "button",
    "TextImageButton": "button",
    "UpperTaskBar": "status bar",
}
_PICTURES = ("Image", "BackgroundImage")
_SOLID = ("Text", "Icon", "PageIndicator", "Switch")
_LEAVES = ("text", "image", "toggle", "shape")
_CLOCK = re.compile(r"\d?\d:\d\d\b.{0,12}")
_AREA = "Section"
_ILLEGIBLE = "Text that could not be read is kept as a picture, at {}."


def rebuild(
    pixels: Array, found: Sequence[Detection], erased: Sequence[Box], density: float, notes: Notes
) -> Design:
    return to_design(_Screen(pixels, density, notes).page(found, erased), density, notes)


def _box(layer: Layer) -> Box:
    return boxes.hull(layer.rect)


class _Screen:
    def __init__(self, pixels: Array, density: float, notes: Notes) -> None:
        self.pixels, self.density, self.notes = pixels, density, notes
        self.label: dict[Layer, str] = {}
        self.read: dict[Layer, texts.Text] = {}
        self.stated: set[Layer] = set()
        """Those that a person drew or named, whatever the px say."""

    def page(self, found: Sequence[Detection], erased: Sequence[Box]) -> Layer:
        found = _without_repeats(snapped(self.pixels, found, self.density))
        layers = self._texts([each for each in found if each.label == "Text"])
        layers += [self._component(each, found) for each in found if each.label != "Text"]
        layers += self._areas(found)
        layers += self._status_bar(layers)
        page = self._layer(_AREA, (0, 0, self.pixels.shape[1], self.pixels.shape[0]), "container")
        page.name = "page"
        nest(page, layers, lambda outer, _: self.label[outer] not in _SOLID)
        keep_inside(page)
        taken = [*erased, *(_box(each) for each in layers if self.label[each] in _SOLID)]
        for layer in list(page.walk()):
            if layer.kind not in _LEAVES and self.label[layer] != "UpperTaskBar":
                self._add_leftovers(layer, taken)
        keep_inside(page)
        self._paint(page, None)
        self._set_type(page)
        keep_inside(page)
        for layer in list(page.walk()):
            if layer.kind in ("button", "input") and self.label.get(layer) != "Text":
                captions.absorb(layer, self.density)
        scales.palette(page)
        scales.corners(page, self.density)
        scales.spacing(page, self.density)
        for layer in page.walk():
            self._align(layer)
        keep_inside(page)
        return page

    def _layer(self, label: str, box: Box, kind: str, style: Style | None = None) -> Layer:
        layer = Layer(_NAMES.get(label, label), box, kind, style or Style())
        self.label[layer] = label
        return layer

    def _texts(self, found: Sequence[Detection]) -> list[Layer]:
        read = texts.read(self.pixels, found, self.density)
        for left, top, _, _ in read.illegible:
            self.notes.add(_ILLEGIBLE, f"({left}, {top})")
        layers = [self._layer("Icon", box, "image") for box in (*read.icons, *read.illegible)]
        for text in read.texts:
            block, lines, (baselines, style) = text
            layer = self._layer("Text", typeface.placed(block, baselines, style), "text", style)
            widths = [len(line.coverage.T) for line in block.lines]
            layer.name = layer.text = captions.paragraph(lines, widths)
            if len(block.lines) == 1:
                layer.intent = Intent(width="hug")
            self.read[layer] = text
            layers.append(layer)
        return layers

    def _inked(self, layer: Layer) -> Box:
        """A text's letters lie within the box of its lines."""
        return self.read[layer].ink.box if layer in self.read else _box(layer)

    def _set_type(self, page: Layer) -> None:
        """Give the texts few sizes, and then their boxes, which must not lie on each other."""
        layers = list(page.walk())[1:]
        scales.vote_in_rows(layers, boxes.as_boxes(list(map(self._inked, layers))), self.density)
        worded = [each for each in layers if each in self.read]
        scales.type_scale(worded)
        for layer in worded:
            block, lines, (baselines, _) = self.read[layer]
            layer.style = typeface.fitted(layer.style, block, lines, self.density)
            layer.rect = typeface.placed(block, baselines, layer.style)
        for layer in page.walk():
            captions.separate([each for each in layer.children if each in self.read])
            captions.lift_labels(layer.children)

    def _component(self, found: Detection, others: Sequence[Detection]) -> Layer:
        if found.kind in ("image", "toggle"):
            is_guessed_picture = found.label == "Image" and found.score < 1
            box = ink.uncut(self.pixels, found.px) if is_guessed_picture else found.px
            box = ink.tightened(self.pixels, box, round(5 * self.density))
            layer = self._layer(found.label, box, found.kind)
            self.stated |= {layer} if found.score == 1 else set()
            return layer
        box, style = plates.measure(self.pixels, found.px, self.density)
        marks = boxes_of(each for each in others if each.label in ("Text", "Icon"))
        before, after = boxes.within(marks, [found.box, box]).T
        if (after < before - 0.12).any():  # It has no edges, and its contents were taken for them.
            box, style = found.px, Style(background=style.background)
        return self._layer(found.label, box, found.kind, style)

    def _add_leftovers(self, layer: Layer, taken: Sequence[Box]) -> None:
        covered = [*map(_box, layer.children), *taken]
        words = []
        for sort, box in leftovers(self.pixels, _box(layer), covered, self.density):
            if sort == "Text":
                words.append(Detection(box, sort, 0))
            elif sort == "Image":
                layer.children.append(self._layer(sort, box, "image"))
            elif layer.kind not in ("button", "input"):
                colour = plates.hex_of(plates.commonest(ink.around(self.pixels, box, 0)[0]))
                layer.children.append(self._layer(sort, box, "shape", Style(background=colour)))
        layer.children += self._texts(words)
        layer.children.sort(key=lambda child: (child.rect[1], child.rect[0]))

    def _areas(self, found: Sequence[Detection]) -> list[Layer]:
        closed = [e for e in found if e.kind in ("button", "input", "toggle", "image", "text")]
        layers = []
        for area in backdrops.areas(self.pixels, boxes_of(found), self.density):
            if not (boxes.within(area, boxes_of(closed)) > 0.9).any():
                box, style = plates.measure(self.pixels, area, self.density)
                beyond = ink.rim(ink.around(self.pixels, box, round(4 * self.density))[0])
                # The row of a list is only cut off from its like by a line.
                is_row = _alike(style, plates.hex_of(np.median(beyond, axis=0)))
                if not is_row or style.shadows or all(style.border_width):
                    layers.append(self._layer(_AREA, box, "container", style))
        return layers

    def _status_bar(self, layers: Sequence[Layer]) -> list[Layer]:
        """One that the detector missed shows by the clock at the very top of a phone's screen."""
        width, found = self.pixels.shape[1], {self.label[each] for each in layers}
        if "UpperTaskBar" in found or width > PHONE_DP * self.density:
            return []
        for layer, text in self.read.items():
            _, top, _, bottom = text.ink.box
            if _CLOCK.fullmatch(layer.text or "") and top + bottom < 56 * self.density:
                box = 0, 0, width, top + bottom + round(2 * self.density)
                colour = plates.hex_of(plates.commonest(self.pixels[: box[3]]))
                return [self._layer("UpperTaskBar", box, "bar", Style(background=colour))]
        return []

    def _paint(self, layer: Layer, behind: str | None) -> None:
        """Give a layer and its contents their looks. `behind` is its container's flat colour."""
        label, box = self.label[layer], _box(layer)
        if label == "UpperTaskBar":  # The clock and the battery are the system's, not the app's.
            layer.children, layer.style = [], Style(background=layer.style.background)
            return
        if label == "Image":  # What seems to be a picture in a picture is a part of it.
            layer.children = [each for each in layer.children if self.label[each] != "Image"]
        covered = list(map(self._inked, layer.children))
        if label == "CheckedTextView":
            self._option(layer)
            return
        if label == "Switch":
            self._switch(layer)
        elif label in _PICTURES:
            layer.style = Style(picture=backdrops.picture(self.pixels, box, covered))
            layer.kind = "container" if layer.children else "image"
        elif label in ("Icon", "PageIndicator"):
            self._cut_out(layer)
        elif layer.kind not in _LEAVES:
            self._fill(layer, covered, behind)
        uneven = layer.style.picture or layer.style.gradient
        for child in layer.children:
            self._paint(child, None if uneven else layer.style.background or behind)

    def _fill(self, layer: Layer, covered: list[Box], behind: str | None) -> None:
        style, box = layer.style, _box(layer)
        thickest = max(*style.border_width, self.density)
        inset = int(min(thickest, (box[2] - box[0]) / 3, (box[3] - box[1]) / 3))
        inner = box[0] + inset, box[1] + inset, box[2] - inset, box[3] - inset
        paint = backdrops.backdrop(self.pixels, inner, covered)
        bare = layer.kind == "button" and not layer.children
        if bare:  # Whatever is on it was not found, so the whole is kept as it looks.
            paint = Style(picture=backdrops.picture(self.pixels, box), picture_fit="fill")
        elif paint.picture and layer.kind in ("button", "input", "bar"):
            paint = Style(background=paint.background)
        layer.style = style.but(
            background=paint.background, gradient=paint.gradient, picture=paint.picture
        )
        if not (style.shadows or any(style.border_width)) and _alike(paint, behind):
            layer.style = Style()

    def _cut_out(self, layer: Layer) -> None:
        box = _box(layer)
        edge = ink.rim(ink.around(self.pixels, box, 2)[0])
        ground = np.median(edge, axis=0)
        flat = np.percentile(np.abs(edge - ground).max(1), 80) < 12
        if flat:
            picture = backdrops.icon(self.pixels, box, ground)
        else:
            picture = backdrops.picture(self.pixels, box)
        layer.style = Style(picture=picture, picture_fit="contain")

    def _option(self, layer: Layer) -> None:
        """A check box's detection takes in its caption. The box is on the caption's freer side."""
        texts = [child for child in layer.children if child.kind == "text"]
        _, room = ink.around(self.pixels, _box(layer), round(4 * self.density))
        leads = True
        if texts:
            (left, top, right, bottom), words = room, boxes.hull(list(map(self._inked, texts)))
            leads = words[0] - left >= right - words[2]
            room = (
                (left, top, words[0] - 1, bottom) if leads else (words[2] + 1, top, right, bottom)
            )
        box = ink.mark_in(self.pixels, room)
        mark = self._mark(box or _box(layer), layer in self.stated) if box or not texts else None
        if mark and not texts:
            self.label[layer], layer.children = self.label[mark], []
            layer.name, layer.rect, layer.kind = mark.name, mark.rect, mark.kind
            layer.widget, layer.style = mark.widget, mark.style
            return
        layer.kind, layer.children = "container", texts
        if mark:
            mark.description = texts[0].text if mark.kind == "toggle" else None
            layer.children = [mark, *texts] if leads else [*texts, mark]
        layer.name = "option" if mark and mark.kind == "toggle" else "item"
        layer.rect = boxes.hull([child.rect for child in layer.children])

    def _mark(self, box: Box, stated: bool) -> Layer:
        """A check box or a radio button, or else the icon that was taken for one."""
        toggle = toggles.choice(self.pixels, box)
        if toggle or stated:
            layer = self._layer("Mark", box, "toggle")
            _make_toggle(layer, toggle or toggles.Toggle("checkbox", False, "#000000"))
        else:
            self._cut_out(layer := self._layer("Icon", box, "image"))
        return layer

    def _switch(self, layer: Layer) -> None:
        toggle = toggles.switch(self.pixels, _box(layer))
        if toggle or layer in self.stated:
            _make_toggle(layer, toggle or toggles.Toggle("switch", False, "#000000"))
        else:
            layer.name, layer.kind = "icon", "image"
            self._cut_out(layer)

    def _align(self, layer: Layer) -> None:
        children = layer.children
        exact = [bool(c.children) or c.kind not in ("text", "image") for c in children]
        moved = aligned(list(map(_box, children)), exact, _box(layer), 1.5 * self.density)
        for child, box in zip(children, moved, strict=True):
            child.rect = box
            off_centre = abs(box[0] + box[2] - layer.rect[0] - layer.rect[2])
            if child.kind == "text" and not child.style.text_align and off_centre <= 1:
                child.style = child.style.but(text_align="center")


def _make_toggle(layer: Layer, toggle: toggles.Toggle) -> None:
    """Writers take its state from its name, as they do for a designer's layer."""
    layer.name = f"{toggle.sort} {'on' if toggle.on else 'off'}"
    layer.widget = {"switch": "Switch", "radio": "RadioButton"}.get(toggle.sort)
    layer.style = Style(background=toggle.colour) if toggle.on else Style()


def _without_repeats(found: Sequence[Detection]) -> list[Detection]:
    """Nested texts would be read twice, and several boxes may have snapped to one shape."""
    kept: list[Detection] = []
    for each in sorted(found, key=lambda each: (not each.is_stated, -each.score)):
        if each.label in _SOLID:
            rivals = boxes_of(other for other in kept if other.label == each.label)
            repeats = (
                np.maximum(boxes.within(each.box, rivals), boxes.within(rivals, each.box).T) > 0.7
            )
        else:
            rivals = boxes_of(other for other in kept if other.kind not in ("text", "image"))
            repeats = boxes.iou(each.box, rivals) > 0.9
        if each.is_stated or not repeats.any():
            kept.append(each)
    return kept


def _alike(paint: Style, behind: str | None) -> bool:
    if not (paint.background and behind) or paint.picture:
        return False
    channels = zip(bytes.fromhex(paint.background[1:]), bytes.fromhex(behind[1:]), strict=True)
    return all(abs(own - other) <= 2 for own, other in channels)
