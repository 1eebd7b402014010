"""The devices, settings and contents that a layout is tried with."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from layout.android.config import Config
from layout.android.nodes import ViewNode
from layout.android.read.fonts import Font
from layout.android.read.inflate import translations
from layout.android.read.project import Project
from layout.android.read.usage import Usage
from layout.base.geometry import Size

Answer = TypeVar("Answer")

_MAX_LANGUAGES, _MAX_LONG_TEXTS = 5, 12


class DeviceRange(NamedTuple):
    """Devices of every width from one size to another, with the height in step."""

    smallest: Size
    largest: Size
    settings: Config = Config()

    @property
    def widths(self) -> range:
        return range(self.smallest[0], self.largest[0] + 1)

    def device(self, width: int) -> Config:
        (narrow, low), (wide, high) = self.smallest, self.largest
        height = low + math.floor((width - narrow) * ((high - low) / (wide - narrow)) + 1e-6)
        return self.settings._replace(width=width, height=height)

    def having(self, **settings: object) -> DeviceRange:
        return self._replace(settings=self.settings._replace(**settings))  # type: ignore[arg-type]


PORTRAIT = DeviceRange((320, 568), (800, 1280))
LANDSCAPE = DeviceRange((568, 320), (1280, 800))


def bisected(
    widths: range, known: Sequence[int], answer: Callable[[int], Answer]
) -> Iterator[tuple[range, Answer]]:
    """Runs of widths with one answer, taking it to change only between two that differ."""

    def starts(low: int, high: int) -> list[int]:
        if answer(low) == answer(high):
            return []
        middle = (low + high) // 2
        return [high] if middle == low else starts(low, middle) + starts(middle, high)

    marks = sorted({widths[0], *known, widths[-1]})
    edges = [widths[0], *(at for pair in pairwise(marks) for at in starts(*pair)), widths.stop]
    return ((range(start, stop), answer(start)) for start, stop in pairwise(edges))


def text_trials(
    plain: DeviceRange, nodes: Sequence[ViewNode], usage: Usage, project: Project
) -> Iterator[DeviceRange]:
    """The likeliest first. The smallest phones are spared all but slightly larger text."""
    usual = plain._replace(
        smallest=(360, 640) if plain.smallest == PORTRAIT.smallest else (640, 360)
    )
    lists = filter(usage.may_have_many_rows, nodes)
    yield from (usual.having(full=frozenset([node.name])) for node in lists)
    if not (texts := [node for node in nodes if node.text]):
        return
    for node in list(filter(usage.may_be_long, texts))[:_MAX_LONG_TEXTS]:
        yield usual.having(long=frozenset([node.name]))
    yield from (usual.having(language=each) for each in _widest_languages(texts, project))
    yield plain.having(font_scale=1.3)
    yield usual.having(font_scale=2)


def _widest_languages(texts: Sequence[ViewNode], project: Project) -> list[str]:
    """The one that lengthens the texts most in all, and those that lengthen any one most."""
    overall, single = Counter[str](), Counter[str]()
    for node in texts:
        assert node.text
        own = Font(1).width(node.text.words)
        for rank, (language, words) in enumerate([*translations(node, project).items()][:8]):
            if (growth := round(100 * Font(1).width(words) / max(1, own)) - 100) > 0:
                overall[language] += growth
                single[language] = max(single[language], 0 if rank else growth)
    ranked = [*overall.most_common(1), *(+single).most_common()]
    return list(dict(ranked))[:_MAX_LANGUAGES]
