"""The larger parts of a screen: landmarks, lists, tables, rows of links, headings and pictures."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from layout.tree.legibility import BOLD
from layout.tree.nodes import Arrange, Node
from layout.write.meaning.roles import CONTROLS, ENTRIES, PRESSED, TOGGLES, Meaning, Role
from layout.write.meaning.survey import Survey, telling

_TAGS = {
    **{role.value: role for role in (Role.HEADER, Role.FOOTER, Role.NAV, Role.ASIDE, Role.FORM)},
    "section": Role.SECTION,
}
_NAMED = _TAGS | {
    **dict.fromkeys(("navbar", "navigation", "menu", "tabbar", "breadcrumbs"), Role.NAV),
    **dict.fromkeys(("topbar", "masthead"), Role.HEADER),
    "sidebar": Role.ASIDE,
    "hero": Role.SECTION,
}
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|[\w.+-]+@[\w-]+\.[\w.]+")
_LEADS_ON = re.compile(
    r"((learn|read|see|view|show|find out) (more|all)|forgot\b.*|(sign|log) ?(in|up|out)"
    r"|privacy( policy)?|terms( of \w+| (&|and) conditions)?)\W*|.{3,30} ?[\u2192\u203a»]",
    re.IGNORECASE,
)
_PICTURE_WORDS = {"image", "picture", "photo", "icon", "pic", "illustration", "thumbnail"}
_BACKDROP_WORDS = {"background", "hero", "section", "placeholder", "arrow", "line", "pattern"}
_LESSER = {"subtitle", "subheading", "caption", "description", "tagline"}
_BAR_DP, _LINK_LETTERS, _HEADING_LETTERS = 140, 28, 120
_HEADING_SIZE = 1.2
_ICON_DP, _FOLD_DP = 64, 900


class Outliner:
    """Adds to the controls that have been found."""

    def __init__(self, survey: Survey, found: dict[Node, Meaning]) -> None:
        self.survey, self.found = survey, found

    def add_all(self) -> None:
        self._add_tables()
        self._add_landmarks()
        if not self.survey.is_stated:
            self._add_links()
        self._add_headings()
        self._add_forms()
        self._add_lists()
        for node in self.survey.nodes:
            self.found.setdefault(node, self._plain(node))

    def _role(self, node: Node) -> Role | None:
        return self.found[node].role if node in self.found else None

    def _roles_around(self, node: Node) -> set[Role | None]:
        return set(map(self._role, self.survey.around(node)))

    def _free(self) -> Iterator[Node]:
        """The nodes that mean nothing yet and lie in no control, the outer ones first."""
        waiting = [self.survey.tree]
        while waiting:
            node = waiting.pop()
            if node not in self.found and node is not self.survey.tree:
                yield node
            if self._role(node) not in CONTROLS:
                waiting += self.survey.parts(node)[::-1]

    def _tag(self, node: Node) -> str | None:
        view = self.survey.view(node)
        return view.tag if view else None

    # Tables.

    def _add_tables(self) -> None:
        for node in self._free():
            rows = [n for n in node.children if n.role == "table row" or self._tag(n) == "tr"]
            if not rows or not all(n in rows or self.survey.is_rule(n) for n in node.children):
                continue
            self.found |= {node: Meaning(Role.TABLE)} | dict.fromkeys(rows, Meaning(Role.ROW))
            siblings = self.survey.parents[node].children
            is_next = node in siblings and not node.overlays
            before = siblings[: siblings.index(node)] if is_next else ()
            above = [each for each in before if not self.survey.is_rule(each)][-1:]
            for head in (rows[0], *above):
                if self._heads(head, [row for row in rows if row is not head]):
                    self.found[head] = Meaning(Role.HEADER_ROW)
                    break

    def _heads(self, head: Node, rows: Sequence[Node]) -> bool:
        survey = self.survey
        if any(self._tag(cell) == "th" for cell in head.children):
            return head.role == "table row" or self._tag(head) == "tr"
        titles, cells = survey.wordy(head), [n for row in rows for n in survey.wordy(row)]
        if len(titles) < 2 or not cells or any(survey.text(n)[0].isdigit() for n in titles):
            return False
        if any(len(survey.leaves[cell]) > 1 for cell in head.children) or head.overlays:
            return False
        spans = [survey.boxes[cell][::2] for cell in survey.wordy(rows[0])]
        for left, top, right, _ in (survey.boxes[title] for title in titles):
            is_over = any(left < end and start < right for start, end in spans)
            if not is_over or top > survey.boxes[titles[0]][3]:
                return False
        looks = [
            {(survey.style(n).color, survey.style(n).font_weight) for n in each}
            for each in (titles, cells)
        ]
        has_figures = any(survey.text(cell).lstrip("$€£+-")[:1].isdigit() for cell in cells)
        return has_figures or looks[0].isdisjoint(looks[1])

    # Landmarks.

    def _add_landmarks(self) -> None:
        survey = self.survey
        for node in self._free():
            around = self._roles_around(node)
            role = self._landmark(node)
            is_in_table = bool(around & {Role.ROW, Role.HEADER_ROW})
            if role and not is_in_table and (role not in around or role is Role.SECTION):
                self.found[node] = Meaning(role)
        bands = [node for node in survey.frame.children if not survey.is_rule(node)]
        is_column = survey.frame.at(survey.design.size).arrange is Arrange.COLUMN
        if len(bands) < 2 or survey.is_stated or not is_column:
            return
        roles = set(map(self._role, survey.nodes))
        first, last = bands[0], bands[-1]
        if Role.HEADER not in roles and self._is_bar(first) and survey.boxes[first][1] <= 48:
            self.found.setdefault(first, Meaning(Role.HEADER))
        is_signed = any("©" in survey.text(node) for node in survey.wordy(last))
        is_low = survey.size(last)[1] < 0.5 * survey.size(survey.frame)[1]
        if Role.FOOTER not in roles and is_signed and is_low and not last.is_leaf:
            self.found.setdefault(last, Meaning(Role.FOOTER))

    def _is_bar(self, node: Node) -> bool:
        (width, height), page = self.survey.size(node), self.survey.size(self.survey.frame)
        return not node.is_leaf and height <= _BAR_DP and width >= 0.6 * page[0]

    def _landmark(self, node: Node) -> Role | None:
        survey = self.survey
        if node.is_leaf or node is survey.frame or node in survey.around(survey.frame):
            return None
        if tag := self._tag(node):
            return _TAGS.get(tag)
        if node.role in ("nav", "sidebar"):
            return Role.NAV if node.role == "nav" else Role.ASIDE
        role = next((_NAMED[w] for w in reversed(survey.names(node)) if w in _NAMED), None)
        if role is Role.NAV and len(survey.leaves[node]) < 2:
            return None
        if role in (Role.HEADER, Role.FOOTER):  # A card has them too.
            is_wide = survey.size(node)[0] >= 0.6 * survey.size(survey.frame)[0]
            return role if is_wide else None
        return role

    # Links.

    def _add_links(self) -> None:
        survey = self.survey
        for node in self._free():
            around = self._roles_around(node)
            if self._is_link(node):
                self._link(node)
            elif not node.is_leaf and (items := self._menu_items(node, around)):
                for item in items:
                    self._link(item)
                if len(items) > 2 and Role.NAV not in around and Role.FOOTER not in around:
                    self.found.setdefault(node, Meaning(Role.NAV))
        for node in [each for each in survey.nodes if self._role(each) is Role.NAV]:
            if items := self._menu_items(node, {Role.NAV}):
                for item in items:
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
        for inner in node.walk():
            self.found.pop(inner, None)
        self.found[node] = Meaning(Role.LINK, words=words, address=address)

    def _is_label(self, node: Node) -> bool:
        """Whether it is a few words, with an icon at most."""
        survey = self.survey
        words = survey.wordy(node)
        if len(words) != 1 or len(survey.leaves[node]) > 3 or survey.size(node)[1] > 72:
            return False
        text = survey.text(words[0])
        is_free = all(self._role(each) in (None, *PRESSED) for each in node.walk())
        is_short = len(text) <= _LINK_LETTERS and survey.type_size(words[0]) <= 24
        is_worded = re.search(r"[^\W\d]{2}", text) and not re.search(r"[©@]|:$|^[$€£\d]", text)
        return is_free and is_short and bool(is_worded)

    def _is_link(self, node: Node) -> bool:
        survey = self.survey
        if node.view is None or self._tag(node) or len(words := survey.wordy(node)) != 1:
            return False
        if {"link", "hyperlink"} & {*survey.names(node)} and self._is_label(node):
            return True
        if words != [node] or self._role(node):
            return False
        text = survey.text(node)
        is_address = _ADDRESS.fullmatch(text) and not self._roles_around(node) & {Role.HEADER}
        is_underlined = survey.style(node).decoration == "underline" and len(text) <= 60
        return bool(is_address or is_underlined or _LEADS_ON.fullmatch(text))

    def _menu_items(self, node: Node, around: set[Role | None]) -> list[Node]:
        """Like labels, in a place where such labels lead somewhere."""
        survey = self.survey
        items = [child for child in node.children if self._is_label(child)]
        if len(items) < 2 or {*around, self._role(node)} & {Role.ROW, Role.HEADER_ROW}:
            return []
        looks = [survey.type_size(survey.wordy(item)[0]) for item in items]
        usual = max(looks, key=looks.count)
        items = [item for item, look in zip(items, looks, strict=True) if abs(look - usual) <= 1]
        is_row = node.at(survey.design.size).arrange is not Arrange.COLUMN
        if not is_row and len(items) > 2 and self._is_bolder(items[0], items[1]):
            items = items[1:]
        items = [i for i in items if not any(self._role(n) in PRESSED for n in i.walk())]
        is_top = survey.boxes[node][3] <= 1.2 * _BAR_DP and is_row and len(items) > 2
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
            return is_own and Role.FOOTER in self._roles_around(node)
        siblings = survey.parents[node].children
        is_inferred = survey.kind(node) != "button"
        return (
            is_inferred
            and any(self._role(each) is Role.LINK for each in siblings)
            and (survey.shapes[node] in {survey.shapes[n] for n in siblings if n is not node})
        )

    # Headings.

    def _add_headings(self) -> None:
        survey = self.survey
        texts = [node for node in self._free() if survey.text(node)]
        stated = {
            n: -int(tag[1]) for n in texts if re.fullmatch("h[1-6]", tag := self._tag(n) or "")
        }
        ranks: dict[Node, float] = dict(stated)
        if not stated and not any(map(self._tag, texts)):
            following = dict(pairwise(texts))
            ranks = {n: survey.type_size(n) for n in texts if self._heads_text(n, following.get(n))}
        title = self._title(texts, ranks, is_stated=bool(stated))
        if title:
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
            n for n in texts[: texts.index(title)] if Role.HEADER not in self._roles_around(n)
        )
        return title if all(survey.type_size(n) <= ranks[title] for n in earlier) else None

    def _is_aside(self, node: Node) -> bool:
        return bool(self._roles_around(node) & {Role.NAV, Role.FOOTER, Role.ASIDE})

    def _could_head(self, node: Node) -> bool:
        text = self.survey.text(node)
        is_worded = len(re.findall(r"[^\W\d_]", text)) >= max(2, len(text) / 2)
        is_in_table = self._roles_around(node) & {Role.ROW, Role.HEADER_ROW}
        return is_worded and len(text) <= _HEADING_LETTERS and not is_in_table and "@" not in text

    def _heads_text(self, node: Node, following: Node | None) -> bool:
        survey = self.survey
        if not self._could_head(node) or survey.text(node)[0] in '“"«' or survey.lines(node) > 3:
            return False
        size, view = survey.type_size(node), survey.view(node)
        is_sentence = survey.text(node).endswith(".") and size < 2 * survey.body_size
        if is_sentence or (view and _LESSER.intersection(telling(view.name or view.id))):
            return False
        if Role.HEADER in self._roles_around(node) and size < 1.4 * survey.body_size:
            return False
        if size >= _HEADING_SIZE * survey.body_size:
            return True
        if following is None or len(survey.text(following)) < 60 or size < survey.body_size:
            return False
        is_bold = (survey.style(node).font_weight or 400) >= BOLD or size > survey.body_size
        is_over = 0 <= survey.boxes[following][1] - survey.boxes[node][3] <= 32
        return is_bold and is_over and size >= survey.type_size(following)

    # Forms and lists.

    def _add_forms(self) -> None:
        """A form is the least that holds a field and a button to send it."""
        survey = self.survey
        holds: dict[Node, set[Role | None]] = {}
        for node in reversed(survey.nodes):
            holds[node] = {self._role(node)}.union(*(holds[part] for part in survey.parts(node)))
            is_whole = holds[node] & ENTRIES and Role.BUTTON in holds[node]
            is_plain = not holds[node] & {Role.FORM, Role.NAV, Role.TABLE, Role.FOOTER, Role.HEADER}
            if is_whole and is_plain and node not in self.found and node.children:
                is_page = node is survey.frame or node in survey.around(survey.frame)
                if not is_page and not self._roles_around(node) & {Role.FORM, Role.ROW, *CONTROLS}:
                    self.found[node] = Meaning(Role.FORM)
                    holds[node].add(Role.FORM)

    def _add_lists(self) -> None:
        survey = self.survey
        for node in self._free():
            items = node.children
            if len(items) < 2 or node.overlays or node is survey.frame:
                continue
            if any(tags := [self._tag(item) for item in items]):
                is_list = all(tag == "li" for tag in tags)
            elif all(self._role(item) is Role.LINK for item in items):
                is_list = len(items) > 2
            else:
                is_list = len(items) > 2 and self._are_entries(node, items)
            is_menu = any(p.arrange is Arrange.MENU for n in (node, *items) for _, p in n.props)
            if is_list and not is_menu and self._role(survey.parents[node]) is not Role.TABLE:
                self.found[node] = Meaning(Role.LIST)

    def _are_entries(self, node: Node, items: Sequence[Node]) -> bool:
        survey = self.survey
        if any(item in self.found or not survey.wordy(item) for item in items):
            return False
        if any(self._role(each) in ENTRIES | TOGGLES for each in node.walk()):
            return False
        is_named = "list" in survey.names(node) or survey.kind(node) == "list"
        is_named |= all("item" in survey.names(item) for item in items)
        is_plain = any(item.is_leaf or item.role == "cell" for item in items)
        return len({survey.shapes[item] for item in items}) == 1 and (is_named or not is_plain)

    # The rest.

    def _plain(self, node: Node) -> Meaning:
        survey, view = self.survey, self.survey.view(node)
        if survey.text(node):
            return Meaning(Role.TEXT)
        if not view or not node.is_leaf:
            return Meaning(Role.GROUP, view.description if view else None)
        if view.kind != "image":
            return Meaning(Role.PICTURE if view.description else Role.DECORATION, view.description)
        name = view.description or self._picture_name(node)
        return Meaning(Role.PICTURE if name else Role.DECORATION, name)

    def _picture_name(self, node: Node) -> str | None:
        """From its layer's name. A control speaks for its icon, and so does a text beside it."""
        survey = self.survey
        if survey.is_stated or self._roles_around(node) & CONTROLS or min(survey.size(node)) < 16:
            return None
        # A "card image" is no description of what it shows.
        known = _PICTURE_WORDS.union(*map(survey.names, survey.around(node)))
        words = [word for word in survey.names(node) if word not in known]
        is_icon = max(survey.size(node)) <= _ICON_DP and "logo" not in words
        if is_icon or _BACKDROP_WORDS.intersection(words):
            return None
        return " ".join(words).capitalize() or None
