"""Links that the design does not mark: labels in menus and footers, and words that lead on."""

from __future__ import annotations

import re
from dataclasses import replace
from statistics import mode

from layout.tree.nodes import Arrange, Node
from layout.write.meaning.finder import BAR_DP, Finder
from layout.write.meaning.roles import PRESSED, Meaning, Role

_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|[\w.+-]+@[\w-]+\.[\w.]+")
_LEADS_ON = re.compile(
    r"((learn|read|see|view|show|find out) (more|all)|forgot\b.*|(sign|log) ?(in|up|out)"
    r"|privacy( policy)?|terms( of \w+| (&|and) conditions)?)\W*|.{3,30} ?[\u2192\u203a»]",
    re.IGNORECASE,
)
_PLACES = (Role.NAV, Role.HEADER, Role.FOOTER, Role.ASIDE)
_ELSEWHERE = {"link", "logo", "facebook", "github", "instagram", "linkedin", "twitter", "youtube"}
_LINK_LETTERS = 28


class Links(Finder):
    def add_all(self) -> None:
        survey = self.survey
        for node in self.free():
            around = self.roles_around(node)
            if self._is_link(node):
                self._link(node)
            elif not node.is_leaf and (items := self._menu_items(node, around)):
                for item in items:
                    self._link(item)
                if len(items) > 2 and Role.NAV not in around and Role.FOOTER not in around:
                    self.found.setdefault(node, Meaning(Role.NAV))
        for node in [each for each in survey.nodes if self.role(each) in _PLACES]:
            for item in self._menu_items(node, {self.role(node)}):
                self._link(item)
        for node, meaning in self.found.items():
            if meaning.role is Role.BUTTON and self._goes_elsewhere(node, meaning):
                self.found[node] = replace(meaning, role=Role.LINK)

    def _link(self, node: Node) -> None:
        words = self.survey.wordy(node)[0]
        text, address = self.survey.text(words), None
        if _ADDRESS.fullmatch(text):
            scheme = "" if "://" in text else "mailto:" if "@" in text else "https://"
            address = scheme + text
        for inner in node.walk():  # It may have been taken for a landmark, by its name.
            self.found.pop(inner, None)
        self.found[node] = Meaning(Role.LINK, words=words, address=address)

    def _is_label(self, node: Node) -> bool:
        """Whether it is a few words, with an icon at most."""
        survey = self.survey
        words = survey.wordy(node)
        if len(words) != 1 or len(survey.leaves[node]) > 3 or survey.size(node)[1] > 72:
            return False
        text = survey.text(words[0])
        is_free = all(self.role(each) in (None, *PRESSED) for each in node.walk())
        is_short = len(text) <= _LINK_LETTERS and survey.type_size(words[0]) <= 24
        is_worded = re.search(r"[^\W\d]{2}", text) and not re.search(r"[©@]|:$|^[$€£\d]", text)
        return is_free and is_short and bool(is_worded)

    def _is_link(self, node: Node) -> bool:
        survey = self.survey
        if node.view is None or self.tag(node) or len(words := survey.wordy(node)) != 1:
            return False
        if {"link", "hyperlink"} & {*survey.names(node)} and self._is_label(node):
            return not any(map(self.role, node.walk()))
        if words != [node] or self.role(node):
            return False
        text = survey.text(node)
        is_address = _ADDRESS.fullmatch(text) and not self.roles_around(node) & {Role.HEADER}
        is_underlined = survey.style(node).decoration == "underline" and len(text) <= 60
        return bool(is_address or is_underlined or _LEADS_ON.fullmatch(text))

    def _menu_items(self, node: Node, around: set[Role | None]) -> list[Node]:
        """Like labels, in a place where such labels lead somewhere."""
        survey = self.survey
        items = [child for child in node.children if self._is_label(child)]
        if len(items) < 2 or {*around, self.role(node)} & {Role.ROW, Role.HEADER_ROW}:
            return []
        looks = [survey.type_size(survey.wordy(item)[0]) for item in items]
        usual = mode(looks)
        items = [item for item, look in zip(items, looks, strict=True) if abs(look - usual) <= 1]
        is_row = node.at(survey.design.size).arrange is not Arrange.COLUMN
        if not is_row and len(items) > 2 and self._is_bolder(items[0], items[1]):
            items = items[1:]
        items = [i for i in items if not any(self.role(n) in PRESSED for n in i.walk())]
        is_top = survey.boxes[node][3] <= 1.2 * BAR_DP and is_row and len(items) > 2
        is_placed = around & {Role.NAV, Role.FOOTER, Role.ASIDE} or (
            Role.HEADER in around and is_row
        )
        is_most = 2 * len(items) >= len([n for n in node.children if survey.wordy(n)])
        return items if is_most and (is_placed or is_top) else []

    def _is_bolder(self, one: Node, other: Node) -> bool:
        first, second = (self.survey.style(self.survey.wordy(n)[0]) for n in (one, other))
        return (first.font_weight or 400) > (second.font_weight or 400)

    def _goes_elsewhere(self, node: Node, meaning: Meaning) -> bool:
        survey = self.survey
        if not meaning.words:
            is_own = survey.kind(node) == "image" and "button" not in survey.names(node)
            is_named = bool(_ELSEWHERE.intersection(survey.names(node)))
            return is_own and (is_named or Role.FOOTER in self.roles_around(node))
        siblings = survey.parents[node].children
        is_inferred = survey.kind(node) != "button"
        return (
            is_inferred
            and any(self.role(each) is Role.LINK for each in siblings)
            and (survey.shapes[node] in {survey.shapes[n] for n in siblings if n is not node})
        )
