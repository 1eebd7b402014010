"""A list's items as one call and their data, in a lazy list wherever they scroll."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from layout.write.compose.composables import Extractor
from layout.write.compose.functions import Function, Parameter, instance
from layout.write.compose.items import Item
from layout.write.compose.kotlin import STRING, Call, listed, statement, string
from layout.write.compose.lengths import INTRINSIC, PAGE, SCROLL
from layout.write.compose.merging import GRID

_LAZY = {"Row": "LazyRow", "Column": "LazyColumn"}


class Lists:
    def __init__(
        self, screen: Function, page: Call, extractor: Extractor, texts: Mapping[str, str]
    ) -> None:
        """`texts` are the string resources."""
        self._screen, self._extractor, self._texts = screen, extractor, texts
        bodies = (page, *(each.body[0] for each in extractor.functions.values()))
        self._uses = Counter(call.name for body in bodies for call in body.walk())
        self.items: dict[str, Item] = {}
        self.rules: dict[int, int] = {}
        """For each rule between two items, the view of the first rule, whose code draws it."""
        self._loops: dict[Call, tuple[str, Call]] = {}
        """By the call that holds it: each list's name, and its loop."""

    def fold(self, call: Call, count: int) -> bool:
        """Write the call's `count` items as data. False if they are not all one composable."""
        name = call.children[0].name if call.children else ""
        places = [at for at, child in enumerate(call.children) if child.name == name]
        items = [call.children[at] for at in places]
        is_alike = len({tuple(item.placing) for item in items}) == 1
        if name not in self._extractor.functions or len(items) != count or not is_alike:
            return False
        function = self._extractor.functions[name]
        lengths = {each.name: each.name for each in function.parameters if each.name in PAGE}
        own = replace(function, parameters=[e for e in function.parameters if e.name not in PAGE])
        item = self.items[name] = Item(own, has_id=True)
        samples = [self._sample(item, each, at) for at, each in enumerate(items)]
        words = self._extractor.words[name]
        data = self._screen.parameter(
            _plural(words), f"List<{item.type}>", sample=listed("listOf", samples)
        )
        shown = item.call(self._screen, words)
        shown.arguments |= lengths
        if self._uses[name] == count and name not in self._extractor.modules:
            shown = self._taking_data(function, item, shown, words)
        shown.placing, shown.own = items[0].placing, ["testTag(item.id)"]
        between = call.children[places[0] + 1 : places[1]]
        rules = [
            [e.view for c in call.children[a + 1 : b] for e in c.walk()]
            for a, b in pairwise(places)
        ]
        self.rules |= {
            v: first
            for views in rules
            for v, first in zip(views, rules[0], strict=False)
            if v is not None and first is not None
        }
        if call.name == GRID:
            _grid(call, data, shown)
        else:
            loop = statement(f"{data}.forEach", shown, takes="item")
            if between:
                loop = statement(
                    f"{data}.forEachIndexed",
                    statement("if (index > 0)", *between),
                    shown,
                    takes="index, item",
                )
            call.children = [loop]
            self._loops[call] = data, loop
        return True

    def _taking_data(self, function: Function, item: Item, call: Call, words: str) -> Call:
        """A function that only this list calls takes the item whole."""
        fields = [each.name for each in item.fields[1:]]
        if not fields:
            return call
        name = function.new_name(words)
        field = re.compile(rf"({STRING})|(?<![\w.])({'|'.join(fields)})\b(?! =|\()")

        def read(code: str) -> str:
            return field.sub(lambda found: found[1] or f"{name}.{found[2]}", code)

        for each in function.body[0].walk():
            each.arguments = {key: read(code) for key, code in each.arguments.items()}
            each.placing, each.own = list(map(read, each.placing)), list(map(read, each.own))
        others = [each for each in function.parameters if each.name not in fields]
        function.parameters = [Parameter(name, item.type), *others]
        return function.call(call.arguments | {name: "item"})

    def _sample(self, item: Item, call: Call, place: int) -> str:
        """The design's own texts are examples, and so are not for translating."""
        state = {each.name: each.sample or each.default for each in self._screen.parameters}
        tags = (found[1] for each in call.own if (found := re.fullmatch(r"testTag\((.*)\)", each)))
        given = {"id": next(tags, f'"{place}"')}
        for field in item.fields[1:]:
            value = call.arguments[field.name]
            found = re.fullmatch(r"stringResource\(R\.string\.(\w+)\)", value)
            given[field.name] = string(self._texts[found[1]]) if found else state.get(value, value)
        return instance(item.type, given)

    def make_lazy(self, call: Call, *, is_asked: bool = False) -> None:
        """`is_asked` is true within an intrinsic size, which a lazy list can't give."""
        for axis, name in enumerate(_LAZY):
            if call.name == name and SCROLL[axis] in (*call.placing, *call.own) and not is_asked:
                self._lazily(call, axis)
        is_asked |= any("Intrinsic" in each for each in (*call.placing, *call.own))
        for child in call.children:
            self.make_lazy(child, is_asked=is_asked)

    def _lazily(self, call: Call, axis: int) -> None:
        if call in self._loops:
            parts = [self._lazy_loop(call, [])]
        else:
            holders = [child for child in call.children if child in self._loops]
            if not holders or not all(_can_stand_alone(c, c in holders) for c in call.children):
                return
            gap = call.arguments.get("verticalArrangement", "")
            if any(each.name != call.name for each in holders) or not axis:
                return
            if (
                any(each.arguments.get("verticalArrangement", "") != gap for each in holders)
                and gap
            ):
                return
            parts = [
                self._inlined(c, bool(gap)) if c in holders else statement("item", c)
                for c in call.children
            ]
        chain = [m for m in (*call.placing, *call.own) if m not in (SCROLL[axis], INTRINSIC[axis])]
        if any("Intrinsic" in each or each.startswith("then(") for each in chain):
            return
        if (
            chain
            and chain[-1] in call.own
            and (inside := re.fullmatch(r"padding\((.*)\)", chain[-1]))
        ):
            call.arguments = {
                "modifier": "",
                "contentPadding": f"PaddingValues({inside[1]})",
            } | call.arguments
            chain.pop()
        placed = sum(each in chain for each in call.placing)
        call.name, call.children = _LAZY[call.name], parts
        call.placing, call.own = chain[:placed], chain[placed:]

    def _lazy_loop(self, holder: Call, before: Sequence[Call]) -> Call:
        data, loop = self._loops[holder]
        if not before and loop.takes == "item":
            return statement(f"items({data}, key = {{ it.id }})", *loop.children, takes="item")
        first = [statement("if (index > 0)", *before)] * bool(before)
        head = f"itemsIndexed({data}, key = {{ _, item -> item.id }})"
        return statement(head, *first, *loop.children, takes="index, item")

    def _inlined(self, holder: Call, has_gap: bool) -> Call:
        """The items of a list that lies among other things, which scroll with it."""
        spaced = re.fullmatch(
            r"Arrangement\.spacedBy\(([^,]*)\)", holder.arguments.get("verticalArrangement", "")
        )
        before = (
            [Call("Spacer", placing=[f"height({spaced[1]})"])] if spaced and not has_gap else []
        )
        return self._lazy_loop(holder, before)


def _can_stand_alone(call: Call, is_list: bool) -> bool:
    """As an item of a lazy list, which has no weights and aligns all alike."""
    if is_list:
        return (
            call.placing == ["fillMaxWidth()"]
            and not call.own
            and not call.arguments.get("horizontalAlignment")
        )
    return not call.is_statement and not any(
        re.search(r"(weight|align)\(", m) for m in call.placing
    )


def _grid(call: Call, data: str, item: Call) -> None:
    columns, across = call.arguments.pop("columns"), call.arguments.pop("horizontalArrangement")
    item.placing = ["weight(1f)", "fillMaxHeight()"]
    cells = statement("row.forEach", item, takes="item")
    blanks = statement("repeat(columns - row.size)", Call("Spacer", placing=["weight(1f)"]))
    row = Call("Row", {"horizontalArrangement": across}, [INTRINSIC[1]], children=[cells, blanks])
    call.name = "Column"
    call.children = [
        statement(f"val columns = {columns}"),
        statement(f"{data}.chunked(columns).forEach", row, takes="row"),
    ]


def _plural(name: str) -> str:
    if re.search("[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return f"{name} list" if re.search(r"(s|x|ch|sh|\d)$", name) else f"{name}s"
