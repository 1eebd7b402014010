"""Keeping secrets off the disk.

Which inputs are secret is known only once they have been typed. So while a demonstration goes on,
every input is written as a placeholder, and the values of the harmless ones follow at its end.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from pbd.base import slug
from pbd.controls.model import Control
from pbd.controls.values import RICH_MARKS, as_text

_PLACEHOLDER = re.compile("\ue000([^\ue000\ue001]*)\ue001")
_SECRET_NAME = re.compile(
    r"\b(pass ?(word|phrase|code)|passwd|pwd|secret|\w*token|pin|cv[vc]2?|otp"
    r"|(api|access|private|licen[cs]e|auth) ?key|(cc|card) ?(number|num|no)|credit ?card$"
    r"|(security|verification|one time) code)\b"
)
_NAMING_TRAITS = ("name", "id", "autocomplete")
_SHOWN_MARKS = dict(zip(RICH_MARKS, ("**", "*", "_"), strict=True))
HIDDEN = "•••"


@lru_cache(maxsize=1 << 12)
def sounds_secret(name: str) -> bool:
    """Such an input is secret even if it is never typed into a password field."""
    return bool(_SECRET_NAME.search(slug(name).replace("_", " ")))


def takes_secret(control: Control) -> bool:
    """Whether it is a password field, or a text field that is named like a secret."""
    if control.type != "text":
        return control.type == "secret"
    names = [control.label, *(control.traits.get(name, "") for name in _NAMING_TRAITS)]
    return any(sounds_secret(name) for name in names if len(name) < 40)


def placeholders_in(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def placeholder(name: str) -> str:
    return f"\ue000{name}\ue001"


def holds_secret(value: object) -> bool:
    """Whether a placeholder is in it. Once a demonstration has ended, only secrets and seals do."""
    return "\ue000" in as_text(value)


def masker(values: Mapping[str, str]) -> Callable[[str], str]:
    """Replaces each value by its name's placeholder. A short one only where it stands alone."""
    names = {value: name for name, value in values.items() if value}
    patterns = [
        re.escape(value) if len(value) > 3 else rf"(?<!\w){re.escape(value)}(?!\w)"
        for value in sorted(names, key=len, reverse=True)
    ]
    pattern = re.compile("|".join([_PLACEHOLDER.pattern, *patterns]))
    return lambda text: pattern.sub(
        lambda m: placeholder(names[m[0]]) if m[0] in names else m[0], text
    )


def unmasker(values: Mapping[str, str]) -> Callable[[str], str]:
    return lambda text: (
        _PLACEHOLDER.sub(lambda m: values.get(m[1], m[0]), text) if "\ue000" in text else text
    )


def hidden(text: str) -> str:
    """For showing: what is still a placeholder is a secret."""
    return _PLACEHOLDER.sub(HIDDEN, text)


def readable(text: str) -> str:
    """With an editor's styles as in Markdown, also where a program's text has escaped them."""
    for mark, shown in _SHOWN_MARKS.items():
        text = text.replace(mark, shown).replace(ascii(mark)[1:-1], shown)
    return hidden(text)


def everywhere(change: Callable[[str], str], data: Any) -> Any:
    """Apply a change to every text in nested lists and mappings, keys included."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, list | tuple):
        return tuple(everywhere(change, each) for each in data)
    if isinstance(data, Mapping):
        return {change(key): everywhere(change, each) for key, each in data.items()}
    return data
