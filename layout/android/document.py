"""A layout file, with the place of everything in it, so that an edit touches nothing else."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import escape

from lxml import etree

from layout.base.errors import InputError, blaming
from layout.base.files import read_bytes

MAX_NESTING = 60
MAX_ELEMENTS = 5_000
NAMESPACES = {
    "android": "http://schemas.android.com/apk/res/android",
    "app": "http://schemas.android.com/apk/res-auto",
    "tools": "http://schemas.android.com/tools",
}

Changes = Mapping[str, str | None]
"""New values by attribute, such as `android:id`. None removes the attribute."""

_TOO_LARGE = (
    f"it nests more than {MAX_NESTING} deep or has more than {MAX_ELEMENTS:,} views. "
    "Split it into several layouts."
)
_SIZES = (":layout_width", ":layout_height")
_PREFIXES = {uri: prefix for prefix, uri in NAMESPACES.items()}
_MARKUP = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|<(?:[^>"']+|"[^"]*"|'[^']*')*+>""", re.DOTALL
)
_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)(\s*=\s*)("[^"]*"|'[^']*')""")


class SourceError(InputError):
    """A fault at one line of a file."""

    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(f"{path}:{line}: {cause}")
        self.path, self.line, self.cause = path, line, cause


@dataclass(eq=False)
class Element:
    document: Document
    tag: str
    attributes: dict[str, str]
    """Under the usual prefixes, whatever the file calls its namespaces."""
    prefixes: dict[str, str]
    """What the file calls each of the usual prefixes here."""
    line: int
    start: int
    body: int
    """Where its start tag ends."""
    close: int = 0
    """Where its end tag starts."""
    end: int = 0
    children: list[Element] = field(default_factory=list)

    def walk(self) -> Iterator[Element]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def indent(self) -> str:
        before = self.document.text[self.document.text.rfind("\n", 0, self.start) + 1 : self.start]
        return before[: len(before) - len(before.lstrip(" \t"))]

    def line_of(self, words: str) -> int:
        """The line of its start tag that has these words, or else its first."""
        found = self.document.text.find(words, self.start, self.body)
        return self.line + self.document.text.count("\n", self.start, max(found, self.start))

    def error(self, cause: str) -> SourceError:
        return SourceError(self.document.path, self.line, cause)

    def spelt(self, name: str) -> str:
        prefix, colon, local = name.partition(":")
        return f"{self.prefixes.get(prefix, prefix)}{colon}{local}"

    def start_tag(self, changes: Changes) -> str:
        """Its start tag with these changes, in the spacing that it already has."""
        source = self.document.text[self.start : self.body]
        pending = {self.spelt(name): value for name, value in changes.items()}
        found = list(_ATTRIBUTE.finditer(source))
        tail = found[-1].end() if found else len(self.tag) + 1
        gap = found[-1][1] if found else " "
        names, written = [], []
        present = {each[2] for each in found}
        for each in found:
            before, name, equals, _ = each.groups()
            if name not in pending:
                written.append(each[0])
                names.append(name)
                continue
            if pending[name] is None and mirrored_name(name) in pending.keys() - present:
                name = mirrored_name(name)  # It takes the place of the one that it replaces.
            if (value := pending.pop(name)) is not None:
                written.append(f"{before}{name}{equals}{quoted(value)}")
                names.append(name)
        for name, value in pending.items():
            if value is not None:
                at = _place_for(name, names)
                names.insert(at, name)
                written.insert(at, f"{gap}{name}={quoted(value)}")
        return f"<{self.tag}{''.join(written)}{source[tail:]}"


def mirrored_name(name: str) -> str:
    return name.replace("Left", "Start").replace("Right", "End")


def quoted(value: str) -> str:
    return '"' + escape(value, {'"': "&quot;", "\n": "&#10;"}) + '"'


def _place_for(name: str, names: list[str]) -> int:
    """After the attribute that is most like it, which also keeps a sorted tag sorted."""

    def likeness(other: str) -> int:
        return next((n for n, (a, b) in enumerate(zip(name, other, strict=False)) if a != b), 99)

    if name.endswith(":id"):
        return sum(other.startswith("xmlns") for other in names)
    if name.endswith(_SIZES):
        ahead = ("xmlns", "layout", "android:id", *(["android:layout_width"] * (name[-1] == "t")))
        leads = (
            at
            for at, other in enumerate(names, 1)
            if other.partition(":")[0] in ahead or other in ahead
        )
        return max(leads, default=0)
    closest = max(map(likeness, names), default=0)
    if closest < 4:
        return sum(not other.startswith("tools:") for other in names)
    alike = [at for at, other in enumerate(names) if likeness(other) == closest]
    # The id and the layout attributes lead, whatever their names.
    leading = [at for at in alike if names[at].endswith(":id") or ":layout_" in names[at]]
    after = leading[-1] if leading and ":layout_" not in name else -1
    after = max([after, *(at for at in alike if names[at].endswith(_SIZES))])
    return next((at for at in alike if at > after and names[at] > name), alike[-1] + 1)


def parse_xml(path: Path, data: bytes) -> etree._Element:
    parser = etree.XMLParser(no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise SourceError(path, error.lineno or 1, _TOO_LARGE) from None
        cause = re.sub(r",? line \d+, column \d+$", "", error.msg).strip()
        raise SourceError(
            path, error.lineno or 1, f"it is not well-formed XML ({cause}). Correct it there."
        ) from None


class Document:
    text: str
    newline: str
    root: Element
    _encoding: str

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.data = path, data
        tree = parse_xml(path, data)
        info = tree.getroottree().docinfo
        if info.internalDTD is not None:
            raise SourceError(path, 1, "it has a DOCTYPE, which no layout needs. Remove that.")
        self._encoding = info.encoding or "utf-8"
        try:
            self.text = data.decode(self._encoding)
        except (UnicodeDecodeError, LookupError):
            raise SourceError(path, 1, "its encoding can't be read. Save it as UTF-8.") from None
        self.newline = "\r\n" if "\r\n" in self.text else "\n"
        self.root = self._locate(tree.iter("*"))

    @classmethod
    def read(cls, path: Path) -> Document:
        with blaming(path):
            data = read_bytes(path)
        return cls(path, data)

    @property
    def top(self) -> Element:
        """The outermost view, inside any data-binding wrapper."""
        if self.root.tag != "layout":
            return self.root
        for child in self.root.children:
            if child.tag != "data":
                return child
        raise self.root.error("its <layout> holds no view. Add one.")

    def edited(self, edits: Mapping[Element, Changes]) -> Document:
        tags = {(each.start, each.body): each.start_tag(edits[each]) for each in edits}
        return self.spliced(tags)

    def spliced(self, replacements: Mapping[tuple[int, int], str]) -> Document:
        """With new text between these offsets, and any namespace that it needs."""
        text = self.text
        for (start, end), new in sorted(replacements.items(), reverse=True):
            text = text[:start] + new + text[end:]
        root = _MARKUP.match(text, self.root.start)
        assert root
        declared = list(_ATTRIBUTE.finditer(text, *root.span()))
        spaces = [each for each in declared if each[2].startswith("xmlns")]
        at = spaces[-1].end() if spaces else root.start() + len(root[0].split()[0].rstrip("/>"))
        for prefix, uri in reversed(NAMESPACES.items()):
            used = any(re.search(rf"\s{prefix}:\w+=", new) for new in replacements.values())
            if used and not re.search(rf"xmlns:{prefix}\s*=", root[0]):
                gap = declared[-1][1] if declared else " "
                text = f'{text[:at]}{gap}xmlns:{prefix}="{uri}"{text[at:]}'
        return Document(self.path, text.encode(self._encoding, "xmlcharrefreplace"))

    def _locate(self, parsed: Iterator[etree._Element]) -> Element:
        """Pair the parser's elements with their tags, which come in the same order."""
        elements: list[Element] = []
        open_now: list[Element] = []
        line, counted = 1, 0
        for tag in _MARKUP.finditer(self.text):
            if tag[0][1] in "!?":
                continue
            if tag[0][1] != "/":
                line, counted = line + self.text.count("\n", counted, tag.start()), tag.start()
                element = self._element(next(parsed), line, tag)
                if open_now:
                    open_now[-1].children.append(element)
                open_now.append(element)
                elements.append(element)
                if len(open_now) > MAX_NESTING or len(elements) > MAX_ELEMENTS:
                    raise element.error(_TOO_LARGE)
            if tag[0][1] == "/" or tag[0][-2] == "/":
                closed = open_now.pop()
                closed.close, closed.end = max(tag.start(), closed.body), tag.end()
        return elements[0]

    def _element(self, parsed: etree._Element, line: int, tag: re.Match[str]) -> Element:
        attributes = {}
        for key, value in parsed.attrib.items():
            uri, _, local = str(key).lstrip("{").rpartition("}")
            attributes[f"{_PREFIXES.get(uri, 'app')}:{local}" if uri else local] = str(value)
        prefixes = {
            _PREFIXES[uri]: name for name, uri in parsed.nsmap.items() if name and uri in _PREFIXES
        }
        name = re.split(r"[\s/>]", tag[0][1:], maxsplit=1)[0]
        return Element(self, name, attributes, prefixes, line, tag.start(), tag.end())
