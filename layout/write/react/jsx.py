"""The text of TSX, laid out much as Prettier would. A design's words are quoted here alone."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count

from layout.base.names import slug

LINE = 100
INDENT = "  "

_RESERVED = frozenset(
    """arguments await break case catch class const continue debugger default delete do else enum
    eval export extends false finally for function if implements import in instanceof interface let
    new null package private protected public return static super switch this throw true try typeof
    undefined var void while with yield
    cx index item key look props ref styles variants""".split()  # noqa: SIM905
)
_PLAIN_TEXT = re.compile(r"[^\s{}<>&]+(?: [^\s{}<>&]+)*")
_IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)


@dataclass
class Tag:
    name: str
    """Empty for a fragment."""
    props: list[str] = field(default_factory=list)
    children: list[Child] = field(default_factory=list)


@dataclass
class Code:
    """An expression among a tag's children. A tag may stand between its two ends."""

    start: str
    inside: Tag | None = None
    end: str = ""


Child = Tag | Code | str


def camel(words: str, otherwise: str = "part") -> str:
    first, *rest = slug(words).split("_")
    name = first + "".join(word.title() for word in rest)
    return name if name[:1].isalpha() else otherwise + name


def pascal(words: str, otherwise: str) -> str:
    name = camel(words, otherwise)
    return name[0].upper() + name[1:]


def variable(words: str) -> str:
    name = camel(words)
    return f"{name}Value" if name in _RESERVED else name


def free(wanted: Sequence[str], taken: Collection[str]) -> str:
    """The first that is not taken, or else the last with a number."""
    numbered = (f"{wanted[-1]}{number}" for number in count(2))
    return next(name for name in chain(wanted, numbered) if name not in taken)


def string(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in quoted)


def key(name: str) -> str:
    return name if _IDENTIFIER.fullmatch(name) else string(name)


def prop(name: str, code: str) -> str:
    """`code` is an expression."""
    if code == "true":
        return name
    is_plain = re.fullmatch(r'"[^"\\&]*"', code)
    return f"{name}={code}" if is_plain else f"{name}={{{code}}}"


def bracketed(start: str, items: Sequence[str], end: str, *, indent: int = 0) -> str:
    """On one line if it fits, or else with a line for each item."""
    space = " " * start.endswith("{")
    line = f"{start}{space}{', '.join(items)}{space}{end}" if items else start + end
    if "\n" not in line and indent + len(line) <= LINE:
        return line
    return "\n".join([start, *(textwrap.indent(f"{item},", INDENT) for item in items), end])


def lines(child: Child, indent: int = 0) -> Iterator[str]:
    pad = " " * indent
    if "\n" not in (line := inline(child)) and indent + len(line) <= LINE and _is_flat(child):
        yield pad + line
    elif isinstance(child, str):
        is_plain = _PLAIN_TEXT.fullmatch(child)
        wrapped = textwrap.wrap(
            line, max(40, LINE - indent), break_long_words=False, break_on_hyphens=False
        )
        yield from (pad + each for each in (wrapped if is_plain else [line]))
    elif isinstance(child, Code):
        if child.inside is None:
            yield from (pad + each for each in line.split("\n"))
        else:
            yield f"{pad}{{{child.start}("
            yield from lines(child.inside, indent + len(INDENT))
            yield f"{pad}){child.end}}}"
    else:
        yield from _opening(child, indent)
        for each in child.children:
            yield from lines(each, indent + len(INDENT))
        yield from [f"{pad}</{child.name}>"] * bool(child.children)


def inline(child: Child) -> str:
    if isinstance(child, str):
        if (
            _PLAIN_TEXT.fullmatch(child)
            and child.isprintable()
            and not child.startswith(("//", "/*"))
        ):
            return child.replace("'", "&apos;").replace('"', "&quot;")
        return f"{{{string(child)}}}"
    if isinstance(child, Code):
        return f"{{{child.start}{inline(child.inside) if child.inside else ''}{child.end}}}"
    if not _is_flat(child):
        return "\n"
    head = " ".join([child.name, *child.props])
    inside = "".join(map(inline, child.children))
    return f"<{head}>{inside}</{child.name}>" if child.children else f"<{head} />"


def _is_flat(child: Child) -> bool:
    """Whether it could be on one line: a tag that holds only tags gives each its own."""
    if not isinstance(child, Tag):
        return True
    has_words = any(isinstance(each, str) for each in child.children)
    is_simple = all(isinstance(each, Code) and not each.inside for each in child.children)
    return has_words or (is_simple and len(child.children) < 2)


def _opening(tag: Tag, indent: int) -> Iterator[str]:
    pad, end = " " * indent, ">" if tag.children else "/>"
    line = f"{pad}<{' '.join([tag.name, *tag.props])}{' ' * (not tag.children)}{end}"
    if not tag.props or ("\n" not in line and len(line) <= LINE):
        yield line
        return
    yield f"{pad}<{tag.name}"
    yield from (pad + INDENT + part for each in tag.props for part in each.split("\n"))
    yield pad + end
