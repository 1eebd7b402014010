"""The larger parts of a screen: landmarks, tables, forms and lists. Pictures come last."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from layout.tree.nodes import Arrange, Node
from layout.write.meaning.finder import BAR_DP, Finder
from layout.write.meaning.headings import Headings
from layout.write.meaning.links import Links
from layout.write.meaning.roles import CONTROLS, ENTRIES, TOGGLES, Meaning, Role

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
_PICTURE_WORDS = {"image", "picture", "photo", "icon", "pic", "illustration", "thumbnail"}
_BACKDROP_WORDS = {"background", "hero", "section", "placeholder", "arrow", "line", "pattern"}
_ICON_DP = 64


class Outliner(Finder):
    def add_all(self) -> None:
        self._add_tables()
        self._add_landmarks()
        if not self.survey.is_stated:
            Links(self.survey, self.found).add_all()
        Headings(self.survey, self.found).add_all()
        self._add_forms()
        self._add_lists()
        for node in self.survey.nodes:
            self.found.setdefault(node, self._plain(node))

    # Tables.

    def _add_tables(self) -> None:
        for node in self.free():
            rows = [n for n in node.children if n.role == "table row" or self.tag(n) == "tr"]
            if not rows or not all(n in rows or self.survey.is_rule(n) for n in node.children):
                continue
            cells = [cell for row in rows for cell in row.children if self.survey.leaves[cell]]
            keys = [c for c in cells if any(self.role(each) is Role.BUTTON for each in c.walk())]
            if 2 * len(keys) > len(cells):  # A keypad only looks like one.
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
        if any(self.tag(cell) == "th" for cell in head.children):
            return head.role == "table row" or self.tag(head) == "tr"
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
        for node in self.free():
            around = self.roles_around(node)
            role = self._landmark(node)
            is_in_table = bool(around & {Role.ROW, Role.HEADER_ROW})
            if role and not is_in_table and (role not in around or role is Role.SECTION):
                self.found[node] = Meaning(role)
        bands = [node for node in survey.frame.children if not survey.is_rule(node)]
        is_column = survey.frame.at(survey.design.size).arrange is Arrange.COLUMN
        if len(bands) < 2 or survey.is_stated or not is_column:
            return
        roles = set(map(self.role, survey.nodes))
        first, last = bands[0], bands[-1]
        if Role.HEADER not in roles and self._is_bar(first) and survey.boxes[first][1] <= 48:
            self.found.setdefault(first, Meaning(Role.HEADER))
        is_signed = any("©" in survey.text(node) for node in survey.wordy(last))
        is_low = survey.size(last)[1] < 0.5 * survey.size(survey.frame)[1]
        if Role.FOOTER not in roles and is_signed and is_low and not last.is_leaf:
            self.found.setdefault(last, Meaning(Role.FOOTER))

    def _is_bar(self, node: Node) -> bool:
        (width, height), page = self.survey.size(node), self.survey.size(self.survey.frame)
        return not node.is_leaf and height <= BAR_DP and width >= 0.6 * page[0]

    def _landmark(self, node: Node) -> Role | None:
        survey = self.survey
        if node.is_leaf or node is survey.frame or node in survey.around(survey.frame):
            return None
        if tag := self.tag(node):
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

    # Forms and lists.

    def _add_forms(self) -> None:
        """A form is the least that holds a field and a button to send it."""
        survey = self.survey
        holds: dict[Node, set[Role | None]] = {}
        for node in reversed(survey.nodes):
            holds[node] = {self.role(node)}.union(*(holds[part] for part in survey.parts(node)))
            is_whole = holds[node] & ENTRIES and Role.BUTTON in holds[node]
            is_plain = not holds[node] & {Role.FORM, Role.NAV, Role.TABLE, Role.FOOTER, Role.HEADER}
            if is_whole and is_plain and node not in self.found and node.children:
                is_page = node is survey.frame or node in survey.around(survey.frame)
                if not is_page and not self.roles_around(node) & {Role.FORM, Role.ROW, *CONTROLS}:
                    self.found[node] = Meaning(Role.FORM)
                    holds[node].add(Role.FORM)

    def _add_lists(self) -> None:
        survey = self.survey
        for node in self.free():
            items = node.children
            if len(items) < 2 or node.overlays or node is survey.frame:
                continue
            if any(tags := [self.tag(item) for item in items]):
                is_list = all(tag == "li" for tag in tags)
            elif all(survey.style(item).marker for item in items):
                is_list = True
            elif all(self.role(item) is Role.LINK for item in items):
                is_list = len(items) > 2
            else:
                is_list = len(items) > 2 and self._are_entries(node, items)
            is_menu = any(p.arrange is Arrange.MENU for n in (node, *items) for _, p in n.props)
            if is_list and not is_menu and self.role(survey.parents[node]) is not Role.TABLE:
                self.found[node] = Meaning(Role.LIST)

    def _are_entries(self, node: Node, items: Sequence[Node]) -> bool:
        survey = self.survey
        if any(item in self.found or not survey.wordy(item) for item in items):
            return False
        if any(self.role(each) in ENTRIES | TOGGLES for each in node.walk()):
            return False
        is_named = "list" in survey.names(node) or survey.kind(node) == "list"
        is_named |= all("item" in survey.names(item) for item in items)
        is_plain = any(item.is_leaf or item.role == "cell" for item in items)
        return self._are_alike(items) and (is_named or not is_plain)

    def _are_alike(self, items: Sequence[Node]) -> bool:
        """One may lack a badge or a line, if it is of the same component or the same width."""
        survey = self.survey
        families = {
            view and view.instance and view.instance.name for view in map(survey.view, items)
        }
        [(_, usual)] = Counter(survey.shapes[item] for item in items).most_common(1)
        if usual == len(items) or (len(families) == 1 and None not in families):
            return True
        widths = [survey.size(item)[0] for item in items]
        are_views = all(item.view is not None for item in items)
        return are_views and 3 * usual >= 2 * len(items) and max(widths) - min(widths) <= 2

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
        if survey.is_stated or self.roles_around(node) & CONTROLS or min(survey.size(node)) < 16:
            return None
        # A "card image" is no description of what it shows.
        known = _PICTURE_WORDS.union(*map(survey.names, survey.around(node)))
        words = [word for word in survey.names(node) if word not in known]
        is_icon = max(survey.size(node)) <= _ICON_DP and "logo" not in words
        if is_icon or _BACKDROP_WORDS.intersection(words):
            return None
        return " ".join(words).capitalize() or None
