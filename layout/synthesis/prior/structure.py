"""Opinions on a page: which layers form a group, and what each group does at other widths.

`Model` is the self-attention network. `Rules` is what it is measured against, and groups the views
of anchored screens, which are nothing like the pages that it knows.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from layout import trained
from layout.base.errors import InputError
from layout.base.geometry import Axis
from layout.synthesis.flow.blocks import Block, BlockFacts
from layout.synthesis.flow.cuts import Strips, gaps_between, strips
from layout.synthesis.flow.options import GROWTHS, Option
from layout.synthesis.flow.sizing import Sizer
from layout.synthesis.prior.tokens import Reader, Task, Tokens

FILE = "structure.onnx"

CUTS, PHONE, TABLET = slice(0, 2), slice(2, 2 + len(Option)), slice(10, 10 + len(Option))
HABIT = slice(TABLET.stop, TABLET.stop + len(GROWTHS) + 2)
"""The network's outputs for each token."""

Chances = dict[Option, float]

_RULES = 0.3
_MENU = 2
"""A menu that is wrongly left open also displaces all that is beside it."""


class Rules:
    name = "the rules"

    def __init__(self, survey: BlockFacts) -> None:
        self.survey = survey

    def cuts(self, blocks: Sequence[Block], ways: Sequence[Strips]) -> list[list[float]]:
        """By axis: how likely each boundary between strips is to part two groups."""
        gaps = [gaps_between(parts, axis) for axis, parts in zip(Axis, ways, strict=True)]
        widest = [max(each, default=0) + 4 * self.survey.dp for each in gaps]
        across = [0.6 if 2 * gap + 8 * self.survey.dp >= widest[0] else 0.3 for gap in gaps[0]]
        if not across:  # Strips that could be cut down the middle together stay together.
            pairs = zip(ways[1], ways[1][1:], gaps[1], strict=False)
            apart = [
                len(strips([*a, *b], Axis.X)) == 1 or gap >= 0.8 * widest[1] for a, b, gap in pairs
            ]
            return [[], [0.9 if each else 0.3 for each in apart]]
        are_rows = len({len(part) for part in ways[1]}) == 1 and widest[1] >= 0.6 * widest[0]
        return [across, [0.8 if are_rows or widest[1] > widest[0] else 0.2] * len(gaps[1])]

    def see(self, page: Block, sizer: Sizer) -> None:
        """Told of the page once it is grouped, before it is asked about its groups."""

    def options(self, block: Block, offered: Sequence[Option]) -> tuple[Chances, Chances]:
        """On a phone, and on a tablet."""
        is_low = block.height <= 64 * self.survey.dp
        phone: Chances = {Option.KEEP: 0.6, Option.WRAP: 0.3} if is_low else {Option.STACK: 0.8}
        tablet: Chances = {
            Option.KEEP: 0.6,
            Option.TWO: 0.8 * (block.per_line > 3),
            Option.STACK: 0.2,
        }
        if block.folds:
            phone, tablet = {Option.MENU: 0.9}, {Option.MENU: 0.6, Option.KEEP: 0.4}
        return _among(phone, offered), _among(tablet, offered)

    def habit(self, container: Block) -> list[float]:
        """How likely each of GROWTHS is to be right, and roomy sides on a phone and a tablet."""
        is_fluid = (container.gutter or 0) <= 32 * self.survey.dp
        return [
            *(0.8 if growth == is_fluid else 0.1 for growth in GROWTHS),
            0.3,
            float(not is_fluid),
        ]


class Model(Rules):
    name = "the model"

    def __init__(self, survey: BlockFacts) -> None:
        super().__init__(survey)
        self.reader = Reader(survey)

    def cuts(self, blocks: Sequence[Block], ways: Sequence[Strips]) -> list[list[float]]:
        chances = dict(zip(blocks, _run(self.reader.of_cut(blocks, ways))[:, CUTS], strict=False))
        return [[float(chances[p[0]][axis]) for p in parts[1:]] for axis, parts in enumerate(ways)]

    def see(self, page: Block, sizer: Sizer) -> None:
        self.reader.see(page, sizer)

    def options(self, block: Block, offered: Sequence[Option]) -> tuple[Chances, Chances]:
        said = _run(self.reader.of_block(block, Task.OPTION))[-1]
        own = (dict(zip(Option, said[part].tolist(), strict=True)) for part in (PHONE, TABLET))
        phone, tablet = (
            _among(
                {o: _weighed(_among(ours, offered, 1e-6), theirs, o) for o in offered},
                offered,
                1e-6,
            )
            for ours, theirs in zip(own, super().options(block, offered), strict=True)
        )
        return phone, tablet

    def habit(self, container: Block) -> list[float]:
        return list(map(float, _run(self.reader.of_block(container, Task.HABIT))[-1, HABIT]))


def _weighed(model: Chances, rules: Chances, option: Option) -> float:
    """The network is too sure of itself on unseen pages, so the rules have a say."""

    def mixed(each: Option) -> float:
        return (1 - _RULES) * model.get(each, 0) + _RULES * rules.get(each, 0)

    if option is Option.STACK:  # It is nearly right where centring would be, and is the plainer.
        return mixed(option) + mixed(Option.CENTRE) / 2
    return mixed(option) * (_MENU if option is Option.MENU else 1)


def _run(tokens: Tokens) -> NDArray[np.float32]:
    if {each.name for each in trained.load(FILE, trained.session).get_inputs()} != {
        *Tokens._fields
    }:
        raise InputError(f"{FILE} in PBD_MODELS is of an earlier release. Train it again.")
    return trained.run(FILE, tokens._asdict())[0]


def _among(chances: Chances, offered: Sequence[Option], floor: float = 0.03) -> Chances:
    own = {option: max(floor, chances.get(option, 0)) for option in offered}
    return {option: chance / sum(own.values()) for option, chance in own.items()}
