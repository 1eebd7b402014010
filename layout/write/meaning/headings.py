"""Headings, by their tags or their type. Their levels follow on from each other."""

from __future__ import annotations

import re
from itertools import pairwise

from layout.tree.legibility import BOLD
from layout.tree.nodes import Node
from layout.write.meaning.finder import Finder
from layout.write.meaning.roles import Meaning, Role
from layout.write.meaning.survey import telling

_LESSER = {"subtitle", "subheading", "caption", "description", "tagline"}
_HEADING_LETTERS = 120
_HEADING_SIZE = 1.2
"""Times the size of the body's type."""
_FOLD_DP, _TABLET_DP = 900, 600


class Headings(Finder):
    def add_all(self) -> None:
        survey = self.survey
        cards = [n for n in self.found if self.role(n) is Role.LINK and len(survey.wordy(n)) > 1]
        free = {*self.free(), *(node for card in cards for node in survey.wordy(card))}
        texts = [node for node in survey.wordy(survey.tree) if node in free]
        stated = {
            n: -int(tag[1]) for n in texts if re.fullmatch("h[1-6]", tag := self.tag(n) or "")
        }
        ranks: dict[Node, float] = dict(stated)
        if not stated and not any(map(self.tag, texts)):
            following = dict(pairwise(texts))
            ranks = {n: survey.type_size(n) for n in texts if self._heads_text(n, following.get(n))}
        title = self._title(texts, ranks, is_stated=bool(stated))
        if title := title or self._bar_title(texts):
            self.found[title] = Meaning(Role.HEADING, level=1)
        open_ranks: list[float] = []
        for node in (each for each in texts if each in ranks or each is title):
            if node is title:
                open_ranks = []
                continue
            open_ranks = [rank for rank in open_ranks if rank > ranks[node]] + [ranks[node]]
            self.found[node] = Meaning(Role.HEADING, level=min(6, len(open_ranks) + 1))

    def _title(
        self, texts: list[Node], ranks: dict[Node, float], *, is_stated: bool
    ) -> Node | None:
        """The first of the largest headings on the first screen, unless larger words come first."""
        survey = self.survey
        high = [n for n in ranks if survey.boxes[n][1] < _FOLD_DP and not self._is_aside(n)]
        title = max(high, key=ranks.__getitem__, default=None)
        if title is None or is_stated:
            return title
        earlier = (
            n for n in texts[: texts.index(title)] if Role.HEADER not in self.roles_around(n)
        )
        return title if all(survey.type_size(n) <= ranks[title] for n in earlier) else None

    def _bar_title(self, texts: list[Node]) -> Node | None:
        """On a phone, the only text in the bar at the top."""
        design = self.survey.design
        in_bar = [node for node in texts if Role.HEADER in self.roles_around(node)]
        is_phone = design.size[0] / design.density < _TABLET_DP
        return in_bar[0] if is_phone and len(in_bar) == 1 and self._could_head(in_bar[0]) else None

    def _is_aside(self, node: Node) -> bool:
        return bool(self.roles_around(node) & {Role.NAV, Role.FOOTER, Role.ASIDE})

    def _could_head(self, node: Node) -> bool:
        text = self.survey.text(node)
        is_worded = len(re.findall(r"[^\W\d_]", text)) >= max(2, len(text) / 2)
        is_in_table = self.roles_around(node) & {Role.ROW, Role.HEADER_ROW}
        return is_worded and len(text) <= _HEADING_LETTERS and not is_in_table and "@" not in text

    def _heads_text(self, node: Node, following: Node | None) -> bool:
        survey = self.survey
        if not self._could_head(node) or survey.text(node)[0] in '“"«' or survey.lines(node) > 3:
            return False
        size, view = survey.type_size(node), survey.view(node)
        is_sentence = survey.text(node).endswith(".") and size < 2 * survey.body_size
        if is_sentence or (view and _LESSER.intersection(telling(view.name or view.id))):
            return False
        if Role.HEADER in self.roles_around(node) and size < 1.4 * survey.body_size:
            return False
        if size >= _HEADING_SIZE * survey.body_size:
            return True
        if following is None or len(survey.text(following)) < 60 or size < survey.body_size:
            return False
        is_bold = (survey.style(node).font_weight or 400) >= BOLD or size > survey.body_size
        is_over = 0 <= survey.boxes[following][1] - survey.boxes[node][3] <= 32
        return is_bold and is_over and size >= survey.type_size(following)
