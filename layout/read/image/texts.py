"""A screenshot's texts: their lines, their words and their type."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from layout.base.geometry import Box
from layout.read.image import boxes, ink, ocr, typeface
from layout.read.image.boxes import Array
from layout.read.image.detection import Detection
from layout.read.image.ink import Ink
from layout.read.image.typeface import Type

_OTHER_SIZE = 1.13
_OTHER_WEIGHT = 170
_OTHER_COLOUR = 45
_NARROWEST_LETTER = 0.42
"""As a share of the line's height, on average over a few letters."""


class Text(NamedTuple):
    ink: Ink
    lines: list[str]
    type: Type


class Read(NamedTuple):
    texts: list[Text]
    icons: list[Box]
    illegible: list[Box]


def read(pixels: Array, found: Sequence[Detection], density: float) -> Read:
    """A box that holds a title and the line under it gives two texts, and no line is read twice."""
    lifted: list[tuple[Detection, Ink]] = []
    taken = boxes.as_boxes([])
    # The person's boxes choose first, and then the lowest, as they hold the fewest lines.
    for each in sorted(found, key=lambda each: (not each.is_stated, each.box[3] - each.box[1])):
        block = ink.lift(pixels, each.px, density)
        if each.text is not None:
            lifted.append((each, block or _blank(each.px)))
            taken = np.vstack([taken, each.box])
        elif block:
            new = [line for line in block.lines if boxes.within(line.box, taken).sum() < 0.5]
            if new:
                lifted.append((each, block._replace(lines=new)))
                taken = np.vstack([taken, *(line.box for line in new)])
    lines = [line for _, block in lifted for line in block.lines]
    coverages = [line.coverage for line in lines]
    said = dict(zip((line.box for line in lines), ocr.printed(coverages), strict=True))
    looks = dict(zip((line.box for line in lines), typeface.looks(lines), strict=True))
    scripts = ocr.main_scripts([each.text for each in said.values()])

    result = Read([], [], [])
    blocks: list[tuple[Ink, list[str]]] = []
    for each, block in lifted:
        if each.text is not None:
            blocks.append((block, [each.text]))
            continue
        is_worded = any(said[line.box].text.strip("_-—=一 ") for line in block.lines)
        whole = each.score == 1 or not is_worded
        for part in [block] if whole else _parts(pixels, block, looks, density):
            readings = [said[line.box] for line in part.lines]
            if each.score < 1 and _is_icon(part, readings, scripts, density):
                result.icons.append(part.box)
            elif any(reading.text for reading in readings):
                blocks.append((part, [_trimmed(reading.text, scripts) for reading in readings]))
            else:
                result.illegible.append(part.box)
    types = typeface.measure([block for block, _ in blocks], density, looks)
    result.texts.extend(Text(*own, type_) for own, type_ in zip(blocks, types, strict=True))
    return result


def _blank(box: Box) -> Ink:
    """For typed words where no letters can be made out."""
    coverage = np.ones((min(box[3] - box[1], 64), min(box[2] - box[0], 512)), np.float32)
    return Ink([ink.InkLine(box, coverage)], np.zeros(3), underlined=False)


def _parts(pixels: Array, block: Ink, looks: dict[Box, typeface.Look], density: float) -> list[Ink]:
    """Split where the size, the weight or the colour changes from one line to the next."""
    if len(block.lines) == 1:
        return [block]
    alone = [ink.lift(pixels, line.box, density) or block for line in block.lines]
    parts = [[0]]
    for number in range(1, len(block.lines)):
        upper, lower = (looks[line.box] for line in block.lines[number - 1 : number + 1])
        # A short line, such as a paragraph's last, is measured less well.
        doubt = 1 if min(upper.trust, lower.trust) >= 3 else 1.8
        differences = (
            abs(np.log(upper.size / lower.size)) / np.log(_OTHER_SIZE),
            abs(upper.weight - lower.weight) / _OTHER_WEIGHT,
            np.abs(alone[number].colour - alone[number - 1].colour).max() / _OTHER_COLOUR,
            (lower.baseline - upper.baseline) / (2.1 * upper.size) * doubt,
        )
        if max(differences) > doubt:
            parts.append([])
        parts[-1].append(number)
    if len(parts) == 1:
        return [block]
    return [alone[own[0]]._replace(lines=[block.lines[each] for each in own]) for own in parts]


def _is_icon(block: Ink, readings: list[ocr.Reading], scripts: set[str], density: float) -> bool:
    """The recogniser makes letters of anything: a magnifier is a Q, and a menu is 三."""
    width, height = block.box[2] - block.box[0], block.box[3] - block.box[1]
    if width > 2 * height:
        return False
    letters = "".join(reading.text for reading in readings).replace(" ", "")
    if not any(each.isdecimal() or ocr.script(each) in scripts for each in letters):
        return True
    if height < 9 * density or len(readings) > 1:
        return False
    narrow = sum(each in "1ijlI.,:'" for each in letters)
    crowded = len(letters) > 1 and width < _NARROWEST_LETTER * height * (
        len(letters) - 0.7 * narrow
    )
    return crowded or readings[0].score < 0.8 or (letters in "Q" and height > 13 * density)


def _trimmed(text: str, scripts: set[str]) -> str:
    """Without a lone letter of another script at either end, which is an icon beside the words."""
    for end in (slice(0, 2), slice(-1, -3, -1)):
        foreign = [ocr.script(each) not in {*scripts, ""} for each in text[end]]
        if foreign == [True, False]:
            text = (text[1:] if end.start == 0 else text[:-1]).strip()
    return text
