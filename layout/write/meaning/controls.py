"""Which views are buttons, fields and toggles: by what the source states, by name, and by looks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from layout.base.names import slug
from layout.design.style import Style
from layout.tree.nodes import Node
from layout.write.colours import chroma, contrast
from layout.write.meaning.roles import ENTRIES, PRESSED, TOGGLES, Input, Meaning, Role
from layout.write.meaning.survey import Survey, telling

_NAMED = {
    **dict.fromkeys(("button", "btn", "cta", "fab"), Role.BUTTON),
    **dict.fromkeys(("input", "field", "textfield", "textbox", "textarea", "search"), Role.FIELD),
    **dict.fromkeys(("select", "dropdown", "combobox", "picker"), Role.SELECT),
    **dict.fromkeys(("checkbox", "tickbox"), Role.CHECKBOX),
    **dict.fromkeys(("switch", "toggle"), Role.SWITCH),
    "radio": Role.RADIO,
}
_SEVERAL = {"list", "group", "buttons", "row", "set", "stack", "results"}
_NO_CONTROL = {"badge", "tag", "status", "avatar", "tooltip", "toast", "alert", "code", "logo"}
_ARROWS = {"chevron", "caret", "down", "expand", "dropdown"}
_TICKED = {"checked", "on", "selected", "active", "check", "tick"}
_UNTICKED = {"unchecked", "off", "false", "no"}
_PROMPT = re.compile(
    r"^(your|enter|type|search|write|e\.g\.|e-?mail|password|user ?name|(first|last|full) name)\b"
    r"|^(name|message|subject|phone|address|city|company)\b|\S@\S+\.|(\.\.\.|…)$|^[•●*·]{4,}$",
    re.IGNORECASE,
)
_CHOICE = re.compile(r"^(select|choose)\b", re.IGNORECASE)
_INPUTS: dict[Input, str] = {
    "password": r"pass(word|code)|[•●*·]{4}|пароль|密码",
    "email": r"\be-?mail\b|\S@\S+\.|почта|邮箱",
    "search": r"\bsearch|поиск|搜索",
    "tel": r"\b(tele)?phone\b|\bmobile\b|\(\d{3}\) ?\d|телефон|手机",
    "url": r"\bwebsite\b|\burl\b|https?://",
}
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_HEIGHTS = (24, 84)
"""Of a control of one line."""
_TALLEST_BUTTON, _TALLEST_FIELD = 64, 320
_COLOURED = 0.15
_TOGGLE_SIDES = (11, 26)
_CAPTION_LETTERS = 40
_LABEL_ABOVE, _LABEL_BEFORE, _LABEL_AFTER = 24, 160, 24


def controls(survey: Survey) -> dict[Node, Meaning]:
    found = dict(_Finder(survey).outermost(survey.tree))
    texts = [n for n in survey.wordy(survey.tree) if found.keys().isdisjoint(_path(survey, n))]
    for node, meaning in list(found.items()):
        if meaning.role in ENTRIES | TOGGLES:
            if not (meaning.role in TOGGLES and meaning.words):
                label = _label(survey, node, meaning.role, found, texts)
                meaning = replace(meaning, label=label)
                found |= {label: Meaning(Role.LABEL)} if label else {}
            meaning = replace(meaning, input=_input(survey, node, meaning))
        found[node] = replace(meaning, name=_spoken(survey, node, meaning))
    return found


def _path(survey: Survey, node: Node) -> Iterator[Node]:
    yield node
    yield from survey.around(node)


class _Finder:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey

    def outermost(self, node: Node) -> Iterator[tuple[Node, Meaning]]:
        inside = [found for part in self.survey.parts(node) for found in self.outermost(part)]
        stated = self._stated(node)
        # A search box may hold a button, and a group of buttons is often called one.
        holds_others = len(inside) > 1 or any(m.role is not Role.BUTTON for _, m in inside)
        if stated and not holds_others:
            yield node, self._meaning(node, stated)
        elif inside or node.view is None or self.survey.is_stated or self._is_settled(node):
            yield from inside
        elif role := self._inferred(node):
            yield node, self._meaning(node, role)
        elif self._holds_icon_buttons(node):
            yield from ((icon, Meaning(Role.BUTTON)) for icon in node.children)

    def _is_settled(self, node: Node) -> bool:
        view = self.survey.view(node)
        return bool(view and (view.tag or view.widget))

    def _stated(self, node: Node) -> Role | None:
        if not (view := self.survey.view(node)):
            return None
        widget = (view.widget or "").lower()
        if view.kind == "toggle":
            if widget.endswith("radiobutton") or view.tag == "radio":
                return Role.RADIO
            is_switch = "switch" in widget or self._named(node) is Role.SWITCH
            return Role.SWITCH if is_switch else Role.CHECKBOX
        if view.kind == "input":
            is_select = widget.endswith("spinner") or view.tag == "select"
            return Role.SELECT if is_select else Role.FIELD
        if view.link or (view.target and node is not self.survey.frame):
            return Role.LINK
        if view.kind == "button" and not self._holds_icon_buttons(node):
            return Role.BUTTON
        return None

    def _holds_icon_buttons(self, node: Node) -> bool:
        survey = self.survey
        names = survey.names(node)
        if not {"button", "buttons", "social", "socials"} & set(names) or survey.wordy(node):
            return False
        are_icons = all(max(survey.size(child)) <= 56 for child in node.children)
        return len(node.children) > 1 and are_icons and not survey.style(node).paints

    def _named(self, node: Node) -> Role | None:
        names = self.survey.names(node)
        if _SEVERAL.intersection(names):
            return None
        roles = [_NAMED[word] for word in names if word in _NAMED]
        # A "radio button" is no button, and a "select field" no field. A "search button" is one.
        ranks = Role.RADIO, Role.CHECKBOX, Role.BUTTON, Role.SWITCH, Role.SELECT, Role.FIELD
        return min(roles, key=ranks.index, default=None)

    def _inferred(self, node: Node) -> Role | None:
        survey = self.survey
        named, words = self._named(node), survey.wordy(node)
        if _NO_CONTROL.intersection(survey.names(node)) and not named:
            return None
        if len(survey.leaves[node]) > 4 or len(words) > 2:
            return None
        if not words:
            return self._wordless(node, named)
        if words == [node]:
            return self._boxed_text(node, named)
        if not survey.style(node).paints:
            is_small = survey.size(node)[1] <= _HEIGHTS[1]
            return named if named is Role.BUTTON and is_small else None
        return self._entry(node, named, words) or self._button(node, named, words)

    def _wordless(self, node: Node, named: Role | None) -> Role | None:
        survey = self.survey
        (width, height), style = survey.size(node), survey.style(node)
        if named in TOGGLES and height <= 40 and width <= 2.5 * height:
            return named
        if named is Role.BUTTON and height <= _HEIGHTS[1]:
            return named
        if not node.is_leaf or style.picture or survey.kind(node) == "image":
            return None
        is_square = abs(width - height) <= 1 and _TOGGLE_SIDES[0] <= width <= _TOGGLE_SIDES[1]
        if is_square and (_is_outlined(style) or not style.paints) and self._starts_a_line(node):
            is_round = 2 * style.radius[0] >= width * survey.design.density - 1
            return Role.RADIO if is_round else Role.CHECKBOX
        if not (width >= 1.5 * height >= 1.5 * _HEIGHTS[0] and width >= 72 and style.paints):
            return None
        if named in ENTRIES and height <= _TALLEST_FIELD:
            return named
        is_plain = _is_outlined(style) and chroma(style.background or "#ffffff") < _COLOURED
        is_low = height <= _TALLEST_BUTTON or (height <= _TALLEST_FIELD and self._is_labelled(node))
        return Role.FIELD if is_plain and is_low else None

    def _is_labelled(self, node: Node) -> bool:
        texts = self.survey.wordy(self.survey.tree)
        return _label(self.survey, node, Role.FIELD, {}, texts) is not None

    def _starts_a_line(self, node: Node) -> bool:
        survey = self.survey
        holder = next((n for n in survey.around(node) if survey.wordy(n)), node)
        return any(_gap_after(survey, node, text) is not None for text in survey.wordy(holder))

    def _boxed_text(self, node: Node, named: Role | None) -> Role | None:
        """A text that has a box of its own."""
        survey = self.survey
        height, style = survey.size(node)[1], survey.style(node)
        if not (style.paints or any(style.radius)):
            return None
        if entry := self._entry(node, named, [node]):
            return entry
        is_caption = len(survey.text(node)) <= _CAPTION_LETTERS and survey.lines(node) <= 2
        return Role.BUTTON if is_caption and _HEIGHTS[0] <= height <= _HEIGHTS[1] else None

    def _entry(self, node: Node, named: Role | None, words: list[Node]) -> Role | None:
        """A box with light type at its start."""
        survey, first = self.survey, words[0]
        (width, height), style, text = survey.size(node), survey.style(node), survey.text(first)
        before, after = self._room_beside(node, first)
        is_at_start = before <= 64 and after > before + 8 and width >= 72
        if not (is_at_start and _HEIGHTS[0] <= height <= _TALLEST_FIELD) or survey.lines(first) > 1:
            return None
        role = Role.SELECT if named is Role.SELECT or self._opens(node, text) else Role.FIELD
        if named in ENTRIES:
            return role
        is_bar = width > max(400, 0.9 * self._page_width)
        if len(words) > 1 or is_bar or (survey.style(first).font_weight or 400) >= 500:
            return None
        if chroma(style.background or "#ffffff") >= _COLOURED and len(style.background or "") == 7:
            return None
        if first is node:
            is_plain = chroma(style.color or "#000000") < 0.3 and survey.type_size(node) < 20
            is_boxed = any(style.border_width) or self._is_faint(node, node)
            return role if _PROMPT.search(text) or (is_plain and is_boxed) else None
        is_hint = _PROMPT.search(text) or (_is_outlined(style) and self._is_faint(node, first))
        return role if is_hint and (height <= _HEIGHTS[1] or _is_outlined(style)) else None

    def _button(self, node: Node, named: Role | None, words: list[Node]) -> Role | None:
        """A small box, filled or outlined, with a caption in its middle."""
        survey, first = self.survey, words[0]
        (width, height), style, text = survey.size(node), survey.style(node), survey.text(first)
        if len(text) > _CAPTION_LETTERS or survey.lines(first) > 1 or style.picture:
            return None
        if named is Role.BUTTON:
            return named if height <= _HEIGHTS[1] else None
        before, after = self._room_beside(node, first)
        has_icon = len(survey.leaves[node]) > 1
        is_centred = abs(before - after) <= max(6, 0.08 * width) + 40 * has_icon
        is_filled = style.gradient or style.background not in (None, self._ground(node))
        is_shaped = _is_outlined(style) or (
            is_filled and (any(style.radius) or width <= 5 * height)
        )
        is_initials = len(text) <= 2 and abs(width - height) <= 2 and 2 * style.radius[0] >= width
        is_small = 28 <= height <= _TALLEST_BUTTON and width <= min(480, self._page_width - 16)
        is_caption = len(words) == 1 and survey.type_size(first) <= 24 and not is_initials
        return Role.BUTTON if is_centred and is_shaped and is_small and is_caption else None

    def _ground(self, node: Node) -> str:
        grounds = (self.survey.style(each).background for each in self.survey.around(node))
        return next(filter(None, grounds), "#ffffff")

    @property
    def _page_width(self) -> float:
        return self.survey.design.size[0] / self.survey.design.density

    def _room_beside(self, node: Node, words: Node) -> tuple[float, float]:
        """Between the control's edges and its letters."""
        survey = self.survey
        assert words.view is not None
        left, _, right, _ = survey.boxes[words]
        if text := survey.texts.get(words.view):
            spare = max(0, right - left - text.unbroken() / survey.design.density)
            lead = {"center": 0.5, "end": 1}.get(text.style.text_align or "", 0)
            left, right = left + lead * spare, right - (1 - lead) * spare
        return left - survey.boxes[node][0], survey.boxes[node][2] - right

    def _is_faint(self, node: Node, words: Node) -> bool:
        ground, ink = self.survey.style(node).background, self.survey.style(words).color
        return bool(ink) and contrast(ink or "", ground or "#ffffff") < 5.5

    def _opens(self, node: Node, text: str) -> bool:
        survey = self.survey
        icons = (leaf for leaf in survey.leaves[node] if not survey.text(leaf))
        return bool(_CHOICE.match(text)) or any(_ARROWS & {*survey.names(i)} for i in icons)

    def _meaning(self, node: Node, role: Role) -> Meaning:
        survey, view = self.survey, self.survey.view(node)
        assert view
        names = {word for each in node.walk() for word in survey.names(each)}
        names -= {"check", "tick"} if node.is_leaf else set()  # As in "check box".
        is_off = bool(names & _UNTICKED)
        has_mark = role is not Role.SWITCH and not node.is_leaf and not survey.wordy(node)
        checked = role in TOGGLES and not is_off and (has_mark or bool(names & _TICKED))
        for name, value in view.instance.variant if view.instance and role in TOGGLES else ():
            said = {*telling(name), *telling(value)}
            if said & _TICKED:
                checked = checked if "default" in value.lower() else said.isdisjoint(_UNTICKED)
        words = next(iter(survey.wordy(node)), None)
        return Meaning(role, words=words, checked=checked, address=view.link, screen=view.target)


def _is_outlined(style: Style) -> bool:
    return bool(style.border_color) and all(style.border_width)


def _gap_after(survey: Survey, node: Node, text: Node) -> float | None:
    box, other = survey.boxes[node], survey.boxes[text]
    gap = other[0] - box[2]
    is_level = other[1] - 4 <= (box[1] + box[3]) / 2 <= other[3] + 4
    return gap if is_level and -2 <= gap <= _LABEL_AFTER else None


def _label(
    survey: Survey, node: Node, role: Role, found: dict[Node, Meaning], texts: list[Node]
) -> Node | None:
    """The nearest short text above a field or before it. A toggle's is on its line."""
    box, distances = survey.boxes[node], {}
    for text in texts:
        other = survey.boxes[text]
        if text in found or other[3] < box[1] - _LABEL_ABOVE or other[1] > box[3]:
            continue
        is_level = box[1] <= (other[1] + other[3]) / 2 <= box[3]
        if role in TOGGLES:
            if (gap := _gap_after(survey, node, text)) is not None:
                distances[text] = gap
            elif is_level and other[2] <= box[0] + 2 and role is Role.SWITCH:
                distances[text] = box[0] - other[2] + _LABEL_AFTER
        elif len(survey.text(text)) > _CAPTION_LETTERS or survey.type_size(text) > 20:
            continue
        elif abs(other[0] - box[0]) <= 16 and other[3] <= box[1] + 2:
            distances[text] = box[1] - other[3]
        elif is_level and -2 <= box[0] - other[2] <= _LABEL_BEFORE:
            distances[text] = box[0] - other[2] + _LABEL_ABOVE
    return min(distances, key=distances.__getitem__, default=None)


def _input(survey: Survey, node: Node, meaning: Meaning) -> Input:
    view = survey.view(node)
    if meaning.role is not Role.FIELD or not view:
        return "text"
    if view.tag == "textarea" or (survey.size(node)[1] > _HEIGHTS[1] and not view.tag):
        return "multiline"
    hint = survey.text(meaning.words) if meaning.words else ""
    label = survey.text(meaning.label) if meaning.label else ""
    for said in (label, hint, " ".join([view.description or "", *survey.names(node)])):
        for kind, pattern in _INPUTS.items():
            if re.search(pattern, said, re.IGNORECASE):
                return kind
    return "number" if _NUMBER.fullmatch(hint) else "text"


def _spoken(survey: Survey, node: Node, meaning: Meaning) -> str | None:
    view = survey.view(node)
    if (view and view.description) or meaning.label or meaning.role is Role.LABEL:
        return view.description if view else None
    if meaning.words and meaning.role not in ENTRIES:
        return None
    hint = survey.text(meaning.words) if meaning.words else ""
    if meaning.input in _INPUTS:
        return {"tel": "Phone", "url": "Website"}.get(meaning.input, meaning.input.title())
    if re.search(r"[^\W\d]{2}", hint):
        return hint.rstrip(".… ")
    inner = (survey.view(each) for each in node.walk())
    if described := next((each.description for each in inner if each and each.description), None):
        return described
    for each in reversed(list(node.walk())):
        if words := [w for w in survey.names(each) if w not in {*_NAMED, "icon", "logo", "value"}]:
            return " ".join(words).capitalize()
    if view and (name := slug(view.name or "").replace("_", " ")) and meaning.role in PRESSED:
        return name.capitalize()
    return meaning.role.capitalize()
