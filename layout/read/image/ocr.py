"""Reading lines of text with PaddleOCR's recogniser, as RapidOCR ships it."""

from __future__ import annotations

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import cv2
import numpy as np

from layout import trained
from layout.read.image import spelling
from layout.read.image.boxes import Array

_SURE = 0.5
_HEIGHT, _NARROWEST = 48, 64
_MINORITY = 0.25
"""A script with a smaller share of a drawing's letters is stray marks that look like it."""


class Reading(NamedTuple):
    text: str
    """Empty if nothing is legible."""
    score: float


class _Steps(NamedTuple):
    """The recogniser's output, without the characters that it never considers."""

    chances: Array
    """`[step along the line, character]`"""
    characters: list[str]
    """The first is the blank, which separates letters."""

    def best(self) -> Reading:
        chosen = self.chances.argmax(1)
        kept = (chosen > 0) & (np.diff(chosen, prepend=0) != 0)
        text = " ".join("".join(self.characters[each] for each in chosen[kept]).split())
        score = float(self.chances.max(1)[kept].mean()) if text else 0
        return Reading(text if score >= _SURE else "", score)

    def only(self, scripts: set[str]) -> _Steps:
        allowed = [script(each) in scripts or each.isascii() for each in self.characters]
        chances = self.chances * allowed
        return self._replace(chances=chances / chances.sum(1, keepdims=True).clip(min=0.3))

    def log_likelihood(self, text: str) -> float:
        """Of all the ways to spread the text over the steps (Graves et al., 2006), in any case."""
        folded = np.array([each.lower() for each in self.characters])
        states = [state for letter in text.lower() for state in ("", letter)] + [""]
        emitted = self.chances @ (folded[:, None] == np.array(states)) + 1e-7
        can_skip = np.array([at > 1 and states[at] != states[at - 2] for at in range(len(states))])
        reached, total = np.eye(len(states))[0], 0.0
        for step in emitted:
            padded = np.pad(reached, (2, 0))
            reached = (reached + padded[1:-1] + padded[:-2] * can_skip) * step
            total += math.log(reached.sum())
            reached /= reached.sum()
        return total + math.log(max(reached[-2:].sum(), 1e-300))


def script(character: str) -> str:
    """Such as LATIN or CJK. Empty for a digit or a sign."""
    return unicodedata.name(character, "").partition(" ")[0] if character.isalpha() else ""


def main_scripts(texts: Sequence[str]) -> set[str]:
    counts = Counter(filter(None, (script(letter) for text in texts for letter in text)))
    common = {name for name, count in counts.items() if count >= _MINORITY * counts.total()}
    japanese = {"CJK", "HIRAGANA", "KATAKANA"}
    return {"LATIN"} | common | (japanese if common & japanese else set())


def printed(lines: Sequence[Array]) -> list[Reading]:
    """What each line's coverage says."""
    # The rows of a table or a list often repeat to the px.
    keys = [(line.shape, line.tobytes()) for line in lines]
    distinct = dict(zip(keys, lines, strict=True))
    readings = {key: _recognise(line, 0.15).best() for key, line in distinct.items()}
    return [readings[key] for key in keys]


def handwritten(lines: Sequence[Array]) -> list[str]:
    """The same in the drawing's own script, with misread words mended."""
    tries = [[_recognise(line, margin) for margin in (0.08, 0.3)] for line in lines]
    scripts = main_scripts([own[0].best().text for own in tries])
    texts = []
    for own in tries:
        steps = max((each.only(scripts) for each in own), key=lambda each: each.best().score)
        texts.append(spelling.mended(steps.best().text, steps.log_likelihood))
    return texts


def _recognise(coverage: Array, margin: float) -> _Steps:
    padded = np.pad(coverage, int(len(coverage) * margin) + 1).astype(np.float32)
    width = math.ceil(_HEIGHT * padded.shape[1] / len(padded))
    grey = 1 - 2 * cv2.resize(padded, (width, _HEIGHT))
    grey = np.pad(grey, [(0, 0), (0, max(_NARROWEST - width, 0))])
    model, characters = _recogniser()
    chances = model.run(None, {model.get_inputs()[0].name: np.stack([grey] * 3)[None]})[0][0]
    considered = np.union1d(0, np.flatnonzero(chances.max(0) > 1e-6))
    return _Steps(chances[:, considered], [characters[each] for each in considered])


@cache
def _recogniser() -> tuple[Any, list[str]]:
    # RapidOCR's own interface gives only the likeliest text, and not the chances behind it.
    [file] = (each for each in (files("rapidocr") / "models").iterdir() if "_rec" in each.name)
    model = trained.session(file.read_bytes(), threads=0)
    return model, ["", *model.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
