"""Elements as JSX sees them: their props, and their children with lists folded up."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, Protocol

from layout.write.html.elements import Class, Element
from layout.write.html.site import Site
from layout.write.react.values import (
    ClassNames,
    Definition,
    Inline,
    PictureImport,
    StringLiteral,
    Use,
    Value,
)

_PROPS = {
    "autocomplete": "autoComplete",
    "checked": "defaultChecked",
    "for": "htmlFor",
    "inputmode": "inputMode",
    "popovertarget": "popoverTarget",
    "tabindex": "tabIndex",
}
_CHOICES = ("type", "inputmode", "role", "scope", "aria-hidden")
_REFERENCES = ("aria-labelledby", "for", "popovertarget")
_MIN_RUN = 3


class Styler(Protocol):
    def own(self, element: Element) -> tuple[Class | str, ...]: ...

    def place(self, element: Element) -> tuple[Class | str, ...]:
        """The classes that say where an instance of a component lies."""


class ComponentRun(NamedTuple):
    """Uses of one component in a row, to be written once and given data."""

    of: Definition
    items: list[Element]
    wrapper: str | None
    """The tag of the bare element around each."""
    divider: Element | None


class Shapes:
    def __init__(self, site: Site, styler: Styler) -> None:
        self.styler = styler
        self.uses: dict[Element, Use] = {}
        attributes = [each.attributes for each in site.elements]
        self._wanted_ids = {a[n] for a in attributes for n in _REFERENCES if n in a}
        self._wanted_ids |= {
            meaning.address[1:]
            for node, meanings in site.components.screen.items()
            if (meaning := meanings[node]).address and meaning.address.startswith("#")
        }

    def props(self, element: Element) -> dict[str, Value]:
        """Without its classes, and without an id that nothing refers to."""
        found: dict[str, Value] = {}
        for name, text in element.attributes.items():
            value: Value = StringLiteral(text) if name in _CHOICES else text
            if name == "src":
                value = PictureImport(text)
            elif name == "popover":
                value = StringLiteral("auto")
            elif name == "tabindex":
                value = int(text)
            elif name in ("checked", "data-menu", "data-hover"):
                value = True
            if name != "id" or text in self._wanted_ids:
                found[_PROPS.get(name, name)] = value
        return found

    def classes(self, element: Element, *, is_root: bool = False) -> tuple[Class | str, ...]:
        """A component's outermost element is placed by its user."""
        place = () if is_root else self.styler.place(element)
        return *[element.utility] * bool(element.utility), *self.styler.own(element), *place

    def words(self, element: Element) -> str | Inline | None:
        if not any(isinstance(each, str) for each in element.words):
            return None
        words = self._inline(element).words
        return words[0] if len(words) == 1 and isinstance(words[0], str) else Inline("", (), words)

    def _inline(self, element: Element) -> Inline:
        classes = self.classes(element)
        props = ({"className": ClassNames(classes)} if classes else {}) | self.props(element)
        words = tuple(w if isinstance(w, str) else self._inline(w) for w in element.words if w)
        return Inline(element.tag, tuple(props.items()), words or ("",) * bool(element.words))

    def children(self, element: Element) -> list[Element | ComponentRun]:
        parts = element.children if self.words(element) is not None else element.parts
        minimum = 2 if element.tag in ("ul", "tbody") else _MIN_RUN
        return list(self._folded(parts, minimum))

    def shape(self, element: Element, *, is_root: bool = False) -> Hashable:
        """Equal for elements that one piece of JSX can draw."""
        if element in self.uses and not is_root:
            return self.uses[element].of
        inner = (
            self.shape(each)
            if isinstance(each, Element)
            else (each.of, each.wrapper, each.divider and self._whole(each.divider))
            for each in self.children(element)
        )
        return element.tag, self.words(element) is None, *inner

    def _folded(self, parts: Sequence[Element], minimum: int) -> Iterator[Element | ComponentRun]:
        at = 0
        while at < len(parts):
            run, end = self._run(parts, at)
            is_long = run is not None and len(run.items) >= minimum
            yield run if run and is_long else parts[at]
            at = end if is_long else at + 1

    def _run(self, parts: Sequence[Element], start: int) -> tuple[ComponentRun | None, int]:
        """The longest that starts here, and where it ends."""
        wrapper, first = self._unwrapped(parts[start])
        if first not in self.uses:
            return None, start
        following = parts[start + 1] if start + 1 < len(parts) else None
        is_bare = following and not (following.parts or following.words or following in self.uses)
        run = ComponentRun(self.uses[first].of, [first], wrapper, following if is_bare else None)
        step = 2 if run.divider else 1
        for at in range(start + step, len(parts), step):
            tag, item = self._unwrapped(parts[at])
            if tag != wrapper or item not in self.uses or self.uses[item].of is not run.of:
                break
            if run.divider and self._whole(parts[at - 1]) != self._whole(run.divider):
                break
            run.items.append(item)
        return run, start + step * (len(run.items) - 1) + 1

    def _unwrapped(self, element: Element) -> tuple[str | None, Element]:
        if element.utility == "contents" and len(element.children) == 1 and not element.attributes:
            return element.tag, element.children[0]
        return self.wrapper(element), element

    def wrapper(self, element: Element) -> str | None:
        """A team's component knows nothing of the list or the row that it is used in."""
        is_theirs = element in self.uses and self.uses[element].of.mapped
        return element.tag if is_theirs and element.tag in ("li", "td", "th") else None

    def _whole(self, element: Element) -> Hashable:
        return self._inline(element), len(element.children), element in self.uses
