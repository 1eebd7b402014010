# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated, arg-type"
"""Inputs and values."""

import getpass
import os
import re
import unicodedata
from collections import Counter
from time import strftime
from urllib.parse import quote


def plain(value):
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(value) if isinstance(value, list) else str(value)
    return " ".join(text.casefold().split()).rstrip(": ")


def is_yes(value):
    if plain(value) in ("yes", "y", "true", "on", "1", "x", "✓"):
        return True
    if plain(value) in ("no", "n", "false", "off", "0", ""):
        return False
    raise RuntimeError(f"{value!r} is neither yes nor no")


def as_number(text):
    return float(text) if re.fullmatch(r"\s*[-+]?(\d+\.?\d*|\.\d+)\s*", text) else float("nan")


def as_ordinal(text):
    words = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
    return words.index(plain(text)) + 1 if plain(text) in words else int(re.sub(r"\D+$", "", text))


def todays_date():
    return strftime("%Y-%m-%d")


def apply(step, value):
    if (result := step(value)) is None:
        raise RuntimeError(f"{value!r} is not like the demonstrated values")
    return result


def pattern_for(text):
    return r"\s+".join(re.sub(r"[^\w\s]", escaped, part) for part in text.split())


def escaped(match):
    return f"\\x{ord(match[0]):02x}" if match[0].isascii() else match[0]


def like(text):
    """Matches the whole text, whatever its case and spacing."""
    return re.compile(rf"^\s*{pattern_for(text)}[\s:]*$", re.IGNORECASE)


def mentioning(text):
    return re.compile(rf"(^|\W){pattern_for(text)}(\W|$)", re.IGNORECASE)


def letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", str(text).casefold())))


def items_of(cell):
    if not isinstance(cell, str):
        return items_of(cell[0]) if len(cell) == 1 and ";" in cell[0] else list(cell)
    separator = next((each for each in ";\n|" if each in cell), ",")
    return [item.strip() for item in cell.split(separator) if item.strip()]


def item_at(items, place):
    if place >= len(items):
        raise RuntimeError("lists that belong side by side differ in length")
    return items[place]


def address(url):
    """With its secrets, from the environment or a prompt."""

    def secret(match):
        return quote(os.environ.get(match[1]) or getpass.getpass(f"{match[1]}: "), safe="%+=/:,")

    return re.sub(r"<(PBD_SECRET_\w+)>", secret, url)


class Reads(dict[str, str]):
    """A name that comes again is numbered."""

    def __init__(self):
        self.latest, self.uses = {}, Counter()
        self.passes, self.innermost = [{}], []

    def row_for_each(self, items):
        for item in items:
            self.passes.append(own := {})
            count = len(self.innermost)
            yield item
            if own and len(self.innermost) == count:
                self.innermost.append(list(self.passes))
            self.passes.pop()

    @property
    def table(self):
        """A row for each innermost pass of a loop, with what was read around it."""
        return [{n: text for each in nest for n, text in each.items()} for nest in self.innermost]

    def add(self, name, text):
        self.uses[name] += 1
        self[name if self.uses[name] == 1 else f"{name}_{self.uses[name]}"] = text
        self.latest[name] = self.passes[-1][name] = text
