"""Classes, named for what elements are: `card`, `card__title`, `card__title--muted`.

Elements that play one part share a class, which holds what most of them have. Each of the rest
also gets a modifier. No name depends on how many others come before it, so that a change to one
element leaves the others as they were.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import compress
from statistics import median
from typing import NamedTuple

from layout.base.names import slug, unique
from layout.tree.nodes import Node
from layout.write.html.elements import Class, Element
from layout.write.html.paint import Declarations
from layout.write.html.values import LABEL_WIDTH
from layout.write.meaning import CONTROLS, Role
from layout.write.nouns import column_title, given_name, noun, within
from layout.write.repeats import Component, Components

Values = tuple[str | None, ...]
"""Of one property, by band."""
Styles = dict[str, Values]

_PLACE = re.compile(r"flex$|order|margin|inset|.*-self|z-index|translate|transform|(m..-)?width")
_SIZE = re.compile(r"(m..-)?height|aspect-ratio")
_LANDMARKS = (Role.HEADER, Role.FOOTER, Role.NAV, Role.ASIDE, Role.SECTION, Role.FORM, Role.TABLE)
_RESERVED = ("contents", "sr_only", "group")
_TELLING = ("background", "font", "color", "box-shadow", "display", "flex-direction", "width")
_SAY_LITTLE = {"default", "true", "false", "yes", "no", "medium", "desktop"}
_SHORT = {"inline": "x", "block": "y", "start": "start", "end": "end"}


class Rule(NamedTuple):
    selector: Class
    styles: Styles
    base: Styles
    """What the class that it modifies has."""


class _Group(NamedTuple):
    block: str
    part: str = ""
    page: str = ""
    """Empty if all pages may share it."""
    places: bool = False


class _Member(NamedTuple):
    element: Element
    styles: Styles


class Classes:
    """Gives the elements their classes."""

    def __init__(
        self,
        pages: dict[str, Element],
        components: Components,
        is_theirs: Callable[[Component], bool],
    ) -> None:
        self._components = components
        self._theirs = {component.kind for component in components.all if is_theirs(component)}
        self._parts = {n: name for c in components.all for name, nodes in c.parts for n in nodes}
        self._owners: dict[str, str] = {}
        """By block. Components that are nearly the same share their classes."""
        for component in sorted(components.all, key=lambda each: each.name != each.kind):
            self._owners.setdefault(component.kind, component.name)
        self._roots: dict[_Group, list[tuple[Element, _Group]]] = defaultdict(list)
        """For each block, its outermost elements, and the part that each is of the block around."""
        self._groups: dict[_Group, list[_Member]] = defaultdict(list)
        for name, page in pages.items():
            self._add(page, _Group("", "page", name), is_root=True)
        self._add_roots()
        self.rules: list[Rule] = []
        names = self._names(is_alone=len(pages) == 1)
        blocks = list(dict.fromkeys((group.block, group.page) for group in self._groups))
        order = {block: at for at, block in enumerate(blocks)}
        for group in sorted(self._groups, key=lambda group: order[group.block, group.page]):
            self.rules += self._rules(group, names[group])
        for members in self._groups.values():
            for member in members:
                member.element.classes.sort(key=lambda each: each.places)

    def _add(self, element: Element, around: _Group, *, is_root: bool = False) -> None:
        node = element.node
        group = around if is_root else around._replace(part=element.noun)
        if node is not None and not is_root:
            group = around._replace(part=within(around.block, self._part(node)))
            if block := self._block(node, around):
                meanings = self._components.screen[node]
                is_unnamed = not given_name(meanings, node)
                is_landmark = is_unnamed and meanings[node].role in _LANDMARKS
                is_shared = node in self._components.of or (
                    block in self._owners and not is_landmark
                )
                page = "" if is_shared else around.page
                if is_unnamed:
                    group = around._replace(part=within(around.block, block))
                self._roots[_Group(block, page=page)].append((element, group))
                self._groups.setdefault(group._replace(places=True), [])
                group = _Group(block, page=page)
        members = self._groups[group]
        if group.part and not element.utility:
            members.append(_Member(element, _styles(element.variants)))
        for part in element.parts:
            self._add(part, group)

    def _add_roots(self) -> None:
        """A block that is used more than once, or is a team's, is placed by the one around it."""
        for block, roots in self._roots.items():
            is_apart = len(roots) > 1 or block.block in self._theirs
            placing = _place([element for element, _ in roots]) if is_apart else set()
            for element, part in roots:
                own = _styles(element.variants)
                place = {name: own.pop(name) for name in list(own) if name in placing}
                self._groups[block].append(_Member(element, own))
                self._groups[part._replace(places=True)].append(_Member(element, place))

    def _part(self, node: Node) -> str:
        meanings = self._components.screen[node]
        if node is meanings.survey.frame:
            return "frame"
        name = self._parts.get(node) or column_title(meanings, node)
        if not name and meanings[node].role not in CONTROLS:
            name = given_name(meanings, node)
        return name if name not in ("", "page") else noun(meanings, node)

    def _block(self, node: Node, around: _Group) -> str | None:
        """The name of the block that it starts: a component, a section, or a namesake of one."""
        meanings = self._components.screen[node]
        if component := self._components.of.get(node):
            return component.kind
        survey, name = meanings.survey, given_name(meanings, node)
        parent, role = survey.parents[node], meanings[node].role
        if role in CONTROLS:
            return role.value if role in self._owners else None
        if node.is_leaf or node is survey.frame:
            return None
        if name and name in self._owners and name != around.block:
            return name
        if not around.page:
            return None
        is_repeat = (
            name and sum(given_name(meanings, each) == name for each in parent.children[:8]) > 1
        )
        is_section = role in _LANDMARKS or (name and parent is survey.frame)
        return name or noun(meanings, node) if is_repeat or is_section else None

    def _names(self, *, is_alone: bool) -> dict[_Group, str]:
        def name(group: _Group) -> str:
            block = group.block or "page" * group.places
            block = block if is_alone else "_".join(filter(None, (slug(group.page), group.block)))
            return "__".join(filter(None, (block, group.part)))

        used = [group for group, members in self._groups.items() if any(m.styles for m in members)]
        used.sort(key=lambda group: (bool(group.page), group.places))
        names = unique([*_RESERVED, *map(name, used)])[len(_RESERVED) :]
        return defaultdict(str, zip(used, names, strict=True))

    def _rules(self, group: _Group, name: str) -> Iterator[Rule]:
        members = self._groups[group]
        if not name:
            return
        owner = f"{group.page} page" if group.page else self._owners[group.block]
        base = _usual([member.styles for member in members])
        alike: dict[Hashable, list[_Member]] = defaultdict(list)
        for element, styles in members:
            names = sorted({*styles, *base})
            own = {n: styles.get(n) or (None,) * len(base[n]) for n in names}
            own = {n: values for n, values in own.items() if values != base.get(n)}
            alike[tuple(own.items())].append(_Member(element, own))
        local = "_".join(filter(None, (group.block, group.part))) if group.page else group.part
        local = (local or group.block) + "_place" * (group.places and not group.block)

        def named(suffix: str) -> Class:
            css = name.replace("__", " ").replace("_", "-").replace(" ", "__")
            css = css if css[0].isalpha() else f"part-{css}"  # No selector starts with a digit.
            css = f"{css}--{suffix.replace('_', '-')}" if suffix else css
            return Class(owner, css, f"{local}_{suffix}".rstrip("_"), group.places)

        if base:
            yield Rule(named(""), base, {})
            for member in members:
                member.element.classes.append(named(""))
        plain = alike.pop((), [])
        ranked = sorted(alike.values(), key=len, reverse=True)
        suffixes = self._suffixes(ranked, plain)
        for suffix, variant in sorted(zip(suffixes, ranked, strict=True), key=lambda pair: pair[0]):
            yield Rule(named(suffix), variant[0].styles, base)
            for member in variant:
                member.element.classes.append(named(suffix))

    def _suffixes(self, variants: list[list[_Member]], plain: list[_Member]) -> list[str]:
        """For each, the first of its descriptions that fits no other."""
        usual = median(self._height(member) for members in (plain, *variants) for member in members)
        candidates = [list(self._descriptions(variant, usual)) for variant in variants]
        counts = Counter(word for words in candidates for word in set(words))
        counts.update(word for member in plain for word in self._chosen(member.element))
        theirs = {"_".join(self._chosen(member.element)) for member in plain}
        found: list[str] = []
        for words in candidates:
            # The commonest form of one of the file's variants gets that variant's own name.
            is_free = (
                counts[w] == 1 or (w.endswith("_") and w[:-1] not in {*found, *theirs})
                for w in words
            )
            found.append(next(compress(words, is_free), words[-1]).rstrip("_"))
        return unique(found)

    def _descriptions(self, members: list[_Member], usual_height: float) -> Iterator[str]:
        styles = members[0].styles
        first, *others = (self._chosen(member.element) for member in members)
        if chosen := [word for word in first if all(word in each for each in others)]:
            yield from chosen
            yield "_".join(chosen) + "_"  # The mark says that it is these and no more.
        ranked = sorted(styles, key=lambda n: _TELLING.index(n) if n in _TELLING else len(_TELLING))
        said = [_said(name, styles[name]) for name in ranked]
        height = self._height(members[0])
        if ranked[0] not in _TELLING and "padding-block" in styles and height != usual_height:
            said.insert(0, "large" if height > usual_height else "small")
        yield from ("_".join([*chosen, word]) for word in said)
        yield from (
            f"{one}_{other}" for at, one in enumerate(said[:3]) for other in said[at + 1 : 4]
        )
        yield said[0]

    def _height(self, member: _Member) -> float:
        node = member.element.node
        return self._components.screen[node].survey.size(node)[1] if node else 0

    def _chosen(self, element: Element) -> list[str]:
        """The variant of the component that it is, or that it is a part of."""
        if element.node is None:
            return []
        survey = self._components.screen[element.node].survey
        views = map(survey.view, (element.node, *survey.around(element.node)))
        instance = next((view.instance for view in views if view and view.instance), None)
        words = []
        for name, value in instance.variant if instance else ():
            word = slug(name if value.lower() in ("true", "yes") else value, 2)
            words += [word] * (bool(word) and word not in _SAY_LITTLE)
        return words


def _styles(variants: Sequence[Declarations]) -> Styles:
    names = dict.fromkeys(name for each in variants for name in each)
    return {name: tuple(each.get(name) for each in variants) for name in names}


def _place(instances: Sequence[Element]) -> set[str]:
    """The properties that a component leaves to the place where it is used."""
    declared = {pair for element in instances for each in element.variants for pair in each.items()}
    names = {name for name, _ in declared}
    if ("position", "absolute") in declared:
        return {n for n in names if n == "position" or _PLACE.match(n) or _SIZE.fullmatch(n)}
    is_picture = not any(each.words for each in instances[0].walk())
    own = {"width"} if is_picture or ("width", LABEL_WIDTH) in declared else set()
    return set(filter(_PLACE.match, names)) - own


def _usual(members: Sequence[Styles]) -> Styles:
    """What most have. Few rules should have to undo another's, and a state can't be undone."""
    counts = Counter(each for styles in members for each in styles.items())
    holders = Counter(name for styles in members for name in styles)

    def is_usual(name: str, count: int) -> bool:
        minimum = 1 if " " in name or name == "position" else 2 / 3
        return 2 * count > len(members) and holders[name] >= minimum * len(members)

    return {name: values for (name, values), count in counts.items() if is_usual(name, count)}


def _said(name: str, values: Values) -> str:
    """A few words for a declaration, as `primary` or `gap_24`."""
    value = next((each for each in reversed(values) if each), "")
    *state, name = name.split()
    if not value:
        return "no_" + name.partition("-")[0].replace("box", "border")
    if token := re.search(r"var\(--(color|font)-([\w-]+)\)", value):
        kind = {"box-shadow": "border"}.get(name, "")
        return slug(" ".join([*state, kind, token[2]]))
    if picture := re.search(r"url\(.*?(\w{6})[\w=]*(\.\w+)?\)", value):
        return f"picture_{picture[1].lower()}"
    value = re.sub(r"([\d.]+)rem", lambda length: f"{16 * float(length[1])}", value)
    numbers = [str(round(float(each))) for each in re.findall(r"\d+(?:\.\d+)?", value)]
    words = [_SHORT.get(word, word) for word in name.split("-") if word not in _UNSAID]
    keyword = value.removeprefix("flex-") if re.fullmatch("[a-z -]+", value) else ""
    if keyword and name in _SELF_EVIDENT:
        return slug(keyword)
    return slug(" ".join([*words, keyword, *numbers[:2]]))


_UNSAID = ("content", "items", "grid", "template", "box")
_SELF_EVIDENT = ("display", "flex-direction", "flex-wrap", "position", "white-space")
