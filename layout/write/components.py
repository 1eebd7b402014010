"""What the writers share for modules: which instances make one component, and names for parts."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from layout.base.names import slug
from layout.design import View
from layout.write.views import shown_kind

Instance = TypeVar("Instance")

_SAY_NOTHING = {"copy", "frame", "group", "rectangle", "v"}
_KINDS = {"image": "picture", "container": "box"}


def grouped(
    instances: Iterable[Instance], build: Callable[[Instance], Hashable]
) -> list[list[Instance]]:
    """Those of one build together. The commonest comes first, and so gets the plainest name."""
    groups: dict[Hashable, list[Instance]] = {}
    for instance in instances:
        groups.setdefault(build(instance), []).append(instance)
    return sorted(groups.values(), key=len, reverse=True)


class Names:
    """Hands out `product_card`, and then `product_card_2`."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, words: str, otherwise: str = "module") -> str:
        stem = slug(words, max_words=6)
        stem = stem if stem[:1].isalpha() else f"{otherwise}_{stem}".rstrip("_")
        name, number = stem, 1
        while name.replace("_", "") in self._taken:  # Some languages drop the underscores.
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(name.replace("_", ""))
        return name


def part_name(parts: Sequence[View], root: View) -> str:
    """What all instances call a part, as `price` for `card2_price`, or else its kind."""
    own = [_words(part) for part in parts]
    named_by_text = all(slug(part.text or "").startswith(part.name or part.id) for part in parts)
    shared = [word for word in own[0] if all(word in others for others in own)]
    beyond_root = [word for word in shared if word not in _words(root)]
    kind = shown_kind(parts[0]) or "box"
    if beyond_root and not named_by_text:
        return "_".join(beyond_root[-3:])
    return _KINDS.get(kind) or slug(kind) or "box"


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def _words(view: View) -> list[str]:
    words = re.findall("[a-z]+", slug(view.name or view.id))
    return [word for word in words if word not in _SAY_NOTHING and len(word) > 1]
