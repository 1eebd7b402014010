"""Values as text, and text as the value of a typed control."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from datetime import date
from functools import lru_cache

from pbd.base import InputError
from pbd.controls.meanings import letters
from pbd.controls.model import Control, Value

Inputs = dict[str, str | tuple[str, ...]]

YES_OR_NO = Control("", "boolean")

RICH_MARKS = {"\ue010": "b", "\ue011": "i", "\ue012": "u"}
"""In an editor's text, each switches a style on or off. With the key that does so."""

_YES, _NO = {"yes", "y", "true", "on", "1", "x", "✓"}, {"no", "n", "false", "off", "0", ""}
_NUMBER = re.compile(r"[-+]?(\d{1,300}\.?\d*|\.\d+)")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NUMBERED = re.compile(r"(.+) (\d{1,6})")


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ", ".join(map(as_text, value))
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def wording(control: Control) -> str:
    """What a person who points at it sees: for an output, its text rather than its name."""
    return (control.type == "output" and as_text(control.value)) or control.title


def quoted(value: Value) -> str:
    return as_text(value) if isinstance(value, bool | int | float) else f"“{as_text(value)}”"


@lru_cache(maxsize=1 << 14)
def loosely(text: str) -> str:
    """What remains when case, spacing and a label's colon are ignored."""
    return " ".join(text.casefold().split()).rstrip(": ")


def has_word(text: str, word: str) -> bool:
    text, word = loosely(text), loosely(word)
    return bool(word) and word in text and bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))


def number_in(value: object) -> float | None:
    if isinstance(value, str):
        return float(value) if _NUMBER.fullmatch(value.strip()) else None
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def ordinal_in(text: str) -> int | None:
    """2 for `2`, `2nd` or `second`."""
    if match := re.fullmatch(r"(\d{1,6})(st|nd|rd|th|\.)?", text := loosely(text)):
        return int(match[1])
    return _ORDINALS.index(text) + 1 if text in _ORDINALS else None


def typed(control: Control, raw: object) -> Value:
    """The value that `raw` means for this control. Raises ValueError, saying what is wanted."""
    text = as_text(raw)
    match control.type:
        case "boolean":
            if loosely(text) not in _YES | _NO:
                raise ValueError("needs yes or no")
            return loosely(text) in _YES
        case "number":
            return _number(control, text) if text.strip() else None
        case "date":
            try:
                return date.fromisoformat(text.strip()).isoformat() if text.strip() else None
            except ValueError:
                raise ValueError("needs a date, written as 2026-12-31") from None
        case "text" if control.is_time and text.strip():
            if not (match := re.fullmatch(r"([01]?\d|2[0-3])(:[0-5]\d(:[\d.]+)?)", text.strip())):
                raise ValueError("needs a time, written as 16:05")
            return match[1].zfill(2) + match[2]
        case "choice":
            return _option(control, text) if text.strip() or text in control.options else None
        case "choices":
            if isinstance(raw, tuple | list):
                parts = list(map(as_text, raw))
            else:
                parts = [text] if text in control.options else re.split("[,;]", text)
            chosen = {_option(control, part) for part in parts if part.strip()}
            return tuple(option for option in control.options if option in chosen)
    return text


def spellings(control: Control, value: Value) -> list[str]:
    """The texts that `typed` takes for this value, as far as a text program might write them."""
    text = as_text(value)
    return [text, text[1:]] if control.is_time and text.startswith("0") else [text]


def _number(control: Control, text: str) -> int | float:
    text = text.strip()
    # 1,234 may be either of two numbers, so only other commas count as decimal.
    number = number_in(
        text if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text) else text.replace(",", ".")
    )
    low = -math.inf if control.least is None else control.least
    high = math.inf if control.most is None else control.most
    if number is None or not low <= number <= high or (control.whole and number % 1):
        limits = f" from {low:g}" * (low > -math.inf) + f" up to {high:g}" * (high < math.inf)
        raise ValueError(f"needs a {'whole ' * control.whole}number{limits}")
    if re.fullmatch(r"[-+]?\d+", text):
        return int(text)  # Exact, however long.
    return number if number % 1 else int(number)


def _option(control: Control, text: str) -> str:
    if text in control.options:
        return text
    alike = [option for option in control.options if loosely(option) == loosely(text)]
    if not alike:
        named = zip(control.options, control.codes, strict=False)
        alike = [option for option, code in named if loosely(code) == loosely(text)]
    if not alike and (wanted := _name(text)):
        alike = [option for option in control.options if wanted in _names_of(option)]
    if len(alike) != 1:
        raise ValueError(f"needs one of: {', '.join(control.options[:12])}")
    return alike[0]


def is_called(label: str, text: str) -> bool:
    """Whether they differ at most by case, accents or a code. Nigeria is never Niger."""
    return loosely(label) == loosely(text) or (
        bool(_name(text)) and _name(text) in _names_of(label)
    )


@lru_cache(maxsize=1 << 12)
def _name(text: str) -> str:
    """Without case, accents, marks or an article. Empty for what may be a number or a sign."""
    is_name = not re.search(r"[\d+#<>]", text)
    return letters(re.sub(r"^the ", "", loosely(text))) if is_name else ""


@lru_cache(maxsize=1 << 12)
def _names_of(option: str) -> set[str]:
    """`Germany (DE)` and `DE - Germany` are each also either of their parts."""
    parts = re.fullmatch(r"(.+?) [(\[]([A-Z\d+-]{1,6})[)\]]|([A-Z\d]{1,6})(?: [-–]|:) (.+)", option)  # noqa: RUF001
    return set(map(_name, [option, *filter(None, parts.groups() if parts else ())]))


def as_list(value: str | tuple[str, ...]) -> tuple[str, ...]:
    """A list in one cell has semicolons between its items, or else new lines, bars or commas."""
    if isinstance(value, tuple):
        return value
    separator = next((each for each in ";\n|" if each in value), ",")
    return tuple(filter(None, map(str.strip, value.split(separator))))


def as_inputs(given: Mapping[str, object] | None) -> Inputs:
    inputs = gathered(given)
    if any("\ue000" in as_text(value) for value in inputs.values()):
        raise InputError("an input holds the private character U+E000. Remove it.")
    return inputs


def gathered(given: Mapping[str, object] | None) -> Inputs:
    """Inputs as text, with numbered keys such as `item 0` and `item 1` gathered into one list."""
    inputs: Inputs = {}
    numbered: dict[str, dict[int, str]] = {}
    for name, value in (given or {}).items():
        if isinstance(value, list | tuple):
            inputs[name] = tuple(map(as_text, value))
        elif match := _NUMBERED.fullmatch(name):
            numbered.setdefault(match[1], {})[int(match[2])] = as_text(value)
        else:
            inputs[name] = as_text(value)
    for name, items in numbered.items():
        if name in inputs or min(items) > 1:  # `address`, `address 2` and `Q4 2026` are no lists.
            inputs |= {f"{name} {number}": item for number, item in items.items()}
            continue
        listed = [items[number] for number in sorted(items)]
        while listed and not listed[-1]:
            listed.pop()
        inputs[name] = tuple(listed)
    return inputs
