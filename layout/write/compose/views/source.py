"""A view's attributes as Kotlin expressions, and the record of which were used."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import cast

from layout.android.document import parse_xml
from layout.android.lift.lengths import Attribute, padding_of, padding_prefix, sides_of
from layout.android.nodes import ViewNode, id_in
from layout.android.read import library
from layout.android.read.attributes import unescaped
from layout.android.read.resources import Resources
from layout.base.errors import InputError
from layout.base.files import read_bytes
from layout.base.names import slug
from layout.tree.nodes import Sides
from layout.write.compose.functions import Function
from layout.write.compose.kotlin import KEYWORDS, colour, measure, string
from layout.write.compose.lengths import Lengths, padding
from layout.write.compose.material import COLOUR_ROLES

_REFERENCE = re.compile(r"@\+?(android:)?(\w+)/([\w.]+)")
_LITERAL = re.compile(r"([-+]?[\d.]+)\s*(dp|dip|sp|px)")
_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)
_CLASS_PREFIX = re.compile("^(tv|iv|ib|et|cb|rb|pb|rv|ll|rl|fl|cl|btn|txt|img)_(?=[a-z])")
_FRAMEWORK_COLOURS = {"white": "White", "black": "Black", "transparent": "Transparent"}
_THEME_COLOURS = {f"color{role[0].upper()}{role[1:]}": role for role in COLOUR_ROLES} | {
    "colorAccent": "secondary",
    "colorControlActivated": "primary",
    "colorControlNormal": "onSurfaceVariant",
    "textColorPrimary": "onSurface",
    "textColorSecondary": "onSurfaceVariant",
    "textColorTertiary": "onSurfaceVariant",
    "textColorHint": "onSurfaceVariant",
    "textColorPrimaryInverse": "inverseOnSurface",
    "windowBackground": "background",
    "listDivider": "outlineVariant",
    "dividerHorizontal": "outlineVariant",
    "dividerVertical": "outlineVariant",
}
# These place the view, or set what Compose has no need of.
_NEVER_LOST = re.compile(
    r"id|layout|layout_(width|height|weight|gravity|margin\w*|goneMargin\w*|editor_\w+)|orientation"
    r"|layout_(constraint(?!Tag)\w+|constrained\w+|align\w+|center\w+|to\w+Of|below|above)"
    r"|focusable\w*|descendantFocusability|splitMotionEvents|hasFixedSize|nestedScrollingEnabled"
    r"|clipChildren|clipToPadding|scrollbar\w*|overScrollMode|fitsSystemWindows|baselineAligned"
    r"|importantForAutofill|layerType|saveEnabled|cardPreventCornerOverlap|transitionGroup"
)


def is_bound(value: str) -> bool:
    return value.startswith(("@{", "@={"))


def resource(reference: str, *kinds: str) -> str | None:
    """`R.string.title` for `@string/title`, if it is of one of these kinds."""
    if not (found := _REFERENCE.fullmatch(reference)) or found[2] not in kinds:
        return None
    name = found[3].replace(".", "_")
    return f"{'android.' * bool(found[1])}R.{found[2]}.{f'`{name}`' if name in KEYWORDS else name}"


class Values:
    """Expressions for what an attribute may hold. Each is None where there is no such thing."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources

    def text(self, value: str) -> str | None:
        if name := resource(value, "string"):
            return f"stringResource({name})"
        if not value or value.startswith(("@", "?")):
            return None
        return string(unescaped(value, is_resource=False))

    def colour(self, value: str) -> str | None:
        if value.startswith("?"):
            if role := _THEME_COLOURS.get(re.split("[?:/]", value)[-1]):
                return f"MaterialTheme.colorScheme.{role}"
            return self.colour(own) if (own := self.resources.themed(value)) else None
        if found := _HEX.fullmatch(value):
            digits = found[1] if len(found[1]) > 4 else "".join(2 * digit for digit in found[1])
            return colour(f"#{digits[-6:]}{digits[:-6]}".lower())
        if value.startswith("@android:color/") and id_in(value) in _FRAMEWORK_COLOURS:
            return f"Color.{_FRAMEWORK_COLOURS[id_in(value)]}"
        return (name := resource(value, "color")) and f"colorResource({name})"

    def painter(self, value: str) -> str | None:
        if ink := self.colour(value):
            return f"ColorPainter({ink})"
        if value.startswith("?"):
            return self.painter(own) if (own := self.resources.themed(value)) else None
        name = resource(value, "drawable", "mipmap")
        return name and f"{'painter' if self._is_plain(value) else 'drawable'}Resource({name})"

    def _is_plain(self, drawable: str) -> bool:
        """Whether it is known to be a vector or a bitmap."""
        if not (file := self.resources.file(drawable)):
            return self.resources.is_bitmap(drawable)
        with suppress(OSError, InputError):
            return parse_xml(file, read_bytes(file)).tag == "vector"
        return False

    def dimen(self, value: str) -> str | None:
        """The resource. An app's own R does not hold a library's."""
        value = self.resources.themed(value) or value
        is_foreign = library.defines(value) and self.resources.value(value) is None
        return None if is_foreign and "android:" not in value else resource(value, "dimen")


class ViewAttributes:
    """One view. An attribute that nobody takes from it is reported as lost."""

    def __init__(
        self, node: ViewNode, function: Function, values: Values, *, is_root: bool
    ) -> None:
        self.node, self.function, self.values, self._is_root = node, function, values, is_root
        self._taken: set[str] = set()
        self._losses: list[str] = []

    @cached_property
    def written(self) -> dict[str, str]:
        """By local name: what the file and its style say, with no `tools:` value among them."""
        element, site = self.node.element, self.node.site
        own = element.attributes | {k: v for k, v in site.attributes.items() if k != "layout"}
        styled = self.values.resources.own_style(own.get("style", ""))
        stated = (key.partition(":") for key in own)
        return styled | {n: own[f"{p}:{n}"] for p, _, n in stated if p in ("android", "app")}

    @property
    def words(self) -> str:
        """What its parameters are named after."""
        text = self.written.get("text", "")
        said = re.fullmatch(r"@=?\{[\w.]*?(\w+)\}|@(?:android:)?string/(\w+)", text)
        words = slug(self.node.id or (said and (said[1] or said[2])) or self.node.tag, 5)
        return _CLASS_PREFIX.sub("", words) or "view"

    def has(self, *names: str) -> bool:
        return any(self.written.get(name, "@null") != "@null" for name in names)

    def take(self, *names: str) -> str:
        """The value of the first that is set."""
        self._taken.update(names)
        return next((self.written[name] for name in names if self.has(name)), "")

    def is_taken(self, name: str) -> bool:
        return name in self._taken

    def take_all(self, pattern: str) -> list[str]:
        return [self.take(name) for name in self.written if re.fullmatch(pattern, name)]

    def sample(self, *names: str) -> str:
        """The `tools:` value, which is for previews alone."""
        written = self.node.element.attributes | self.node.site.attributes
        return next(filter(None, (written.get(f"tools:{name}") for name in names)), "")

    def lose(self, what: str) -> None:
        self._losses.append(what)

    def losses(self) -> Iterator[str]:
        yield from dict.fromkeys(self._losses)
        left = [n for n in self.written if n not in self._taken and not _NEVER_LOST.fullmatch(n)]
        if left := [f'{name}="{self.written[name]}"' for name in left if self.has(name)]:
            yield ", ".join(left)

    def parameter(self, words: str, type: str, was: str = "", **more: str) -> str:
        remark = f"was {was}" * is_bound(was)
        return self.function.parameter(words, type, remark=remark, view=self.node.name, **more)

    def callback(self, words: str, value: str = "", was: str = "") -> str:
        return self.function.callback(
            words if self._is_root else f"{self.words} {words}",
            value,
            remark=f"was {was}" * bool(was),
        )

    def colour(self, *names: str) -> str:
        name = next((name for name in names if self.has(name)), "")
        if is_bound(value := self.written.get(name, "")):
            return self.parameter(
                f"{self.words} {name}", "Color", self.take(name), sample="Color.Gray"
            )
        if ink := self.values.colour(value):
            self.take(*names)
        return ink or ""

    def text(self, name: str) -> str:
        """Of an attribute that may be left out."""
        if is_bound(value := self.take(name)):
            sample = self.values.text(self.sample(name)) or '""'
            return self.function.parameter(
                f"{self.words} {name}", "String", sample=sample, remark=f"was {value}"
            )
        if (text := self.values.text(value) if value else "") is None:
            self.lose(f'{name}="{value}"')
        return text or ""

    def flag(self, name: str, *, default: bool) -> str:
        """Empty if it has its default."""
        if is_bound(value := self.take(name)):
            return self.parameter(
                f"is {self.words} {name}", "Boolean", value, default=str(default).lower()
            )
        value = self.values.resources.value(value) or ""
        return value if value == str(not default).lower() else ""

    def length(self, name: str) -> str:
        """A dimen keeps its name."""
        self._taken.add(name)
        value, known = self.node.attributes.get(name, ""), self.node.lengths.get(name)
        if dimen := self.values.dimen(value):
            return self.function.value(dimen.rpartition(".")[2], f"dimensionResource({dimen})")
        if is_bound(value):
            words = f"{self.words} {name.removeprefix('layout_')}"
            return self.parameter(words, "Dp", value, sample=measure(known or 0, "dp"))
        found = _LITERAL.fullmatch((self.values.resources.value(value) or "").strip())
        if not found:
            if value.startswith(("@", "?")) and self.values.resources.value(value) is None:
                self.lose(f"{name}, {value}, is not defined, and is taken to be {known or 0}dp")
            return measure(known or 0, "dp")
        amount = float(found[1])
        if found[2] in ("dp", "dip") or not amount:
            return measure(amount, "dp", 2)
        own = f"({amount:g}f)" if found[2] == "px" else measure(amount, "sp", 2)
        return self.function.value(name, f"with(LocalDensity.current) {{ {own}.toDp() }}")

    def take_sides(self, prefix: str) -> None:
        self.take_all(rf"{prefix}(Start|End|Left|Right|Top|Bottom|Horizontal|Vertical)?")

    def sides(self, prefix: str) -> list[str]:
        """Start, top, end and bottom."""
        self.take_sides(prefix)
        return self._written(sides_of(self.node, prefix))

    @cached_property
    def paddings(self) -> list[str]:
        """With what the widget's own background adds."""
        self.take_sides(padding_prefix(self.node))
        return self._written(padding_of(self.node))

    def _written(self, sides: Sides) -> list[str]:
        lengths = Lengths(1, lambda name: self.length(cast(Attribute, name).name))
        return list(map(lengths.of, sides))

    @property
    def padding(self) -> list[str]:
        return padding(self.paddings, is_negative=min(map(min, self.node.padding)) < 0)
