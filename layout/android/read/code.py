"""What an app's Java and Kotlin show about its layouts. They are searched, and not compiled."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from layout.base.errors import blaming

_GENERATED = ("build", "node_modules")
_TESTS = re.compile(r"/src/(test|androidTest)\w*/")
_LAYOUT = re.compile(r"\.layout\s*\.(\w+)|\.synthetic\.\w+\.(\w+)")
_BINDING = re.compile(r"\b([A-Z]\w*)Binding\b")
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|(//[^\n]*|/\*.*?\*/)', re.DOTALL)
_FOUND_BY_ID = re.compile(r"\b(\w+)(?:: *[\w.?]+)? *(?:=|by )\s*[^;=\n]*?\bR\.id\.(\w+)")
_BOUND_BY_ID = re.compile(r"@BindView\(R2?\.id\.(\w+)\)[^;=]*?(\w+)\s*[;:]")
_VIEW = r"\b(\w+)\)*[?!]*(?:\.root|\.getRoot\(\))?\s*\."
_TOGGLED = re.compile(
    _VIEW + r"(?:setVisibility|visibility *=|is(?:Visible|Gone|Invisible) *="
    r"|(?:be|set|make)?(?i:hide|show|gone|visible|invisible)(?:If)?\()"
)
_CLICKED = re.compile(_VIEW + r"(?:setOnClickListener|onClick|clicks)\b")
_ENABLED = re.compile(_VIEW + r"(?:setEnabled\(|isEnabled *=(?!=))")
_PAINTED = re.compile(_VIEW + r"(?:setImage\w+|load\w*)\(|\.into\((?:\w+\.)*(\w+)\)")
_RESIZED = re.compile(_VIEW + r"(?:[sg]et|update)?[lL]ayoutParams")
_WRITTEN = re.compile(_VIEW + r"(?:setText\(|text *=(?!=))\s*([^\n]*)")


def files_under(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f not in _GENERATED)
        for name in sorted(names):
            if name.lower().endswith(suffixes) and not name.startswith("."):
                yield Path(parent, name)


def plain(name: str) -> str:
    """The same for a resource and for what a binding calls it: `user_name` and `userName`."""
    return name.replace("_", "").lower()


class AppCode:
    def __init__(self, path: Path, is_test: bool) -> None:
        self.path, self.is_test = path, is_test
        with blaming(path):
            self._raw = path.read_text("utf-8", errors="replace")
        names = [a or b for a, b in _LAYOUT.findall(self._raw)]
        names += _BINDING.findall(self._raw) if "Binding" in self._raw else []
        self.layouts = set(map(plain, names))
        """Those that it may inflate."""

    @cached_property
    def text(self) -> str:
        """Without comments."""
        return _STRING_OR_COMMENT.sub(lambda found: " " if found[1] else found[0], self._raw)

    @cached_property
    def words(self) -> set[str]:
        return set(map(plain, set(re.findall(r"\w+", self.text))))

    @cached_property
    def ids(self) -> set[str]:
        return set(map(plain, re.findall(r"\.id\s*\.(\w+)", self._raw)))

    @cached_property
    def bound(self) -> set[str]:
        """The names that it reads from any binding."""
        return set(map(plain, re.findall(r"inding(?:\(\))?[?!]*\s*\.(\w+)", self._raw)))

    def has(self, words: str) -> bool:
        return words in self._raw

    @cached_property
    def parents(self) -> list[str]:
        """The classes that its own extend."""
        found = re.findall(r"\bextends\s+([\w.]+)|[:,]\s*([A-Z][\w.]*)(?:<.*>)?\(", self.text)
        return [java or kotlin for java, kotlin in found]

    @cached_property
    def toggled(self) -> set[str]:
        """The ids of the views that it hides or shows."""
        return {self._id_of(name) for name in _TOGGLED.findall(self.text)}

    @cached_property
    def clicked(self) -> set[str]:
        return {self._id_of(name) for name in _CLICKED.findall(self.text)}

    @cached_property
    def disabled(self) -> set[str]:
        return {self._id_of(name) for name in _ENABLED.findall(self.text)}

    @cached_property
    def painted(self) -> set[str]:
        """The ids of the views to which it gives a picture."""
        return {self._id_of(a or b) for a, b in _PAINTED.findall(self.text)}

    @cached_property
    def resized(self) -> set[str]:
        return {self._id_of(name) for name in _RESIZED.findall(self.text)}

    @cached_property
    def written(self) -> dict[str, list[str]]:
        """By id, the expressions that it makes a view's text."""
        found = defaultdict(list)
        for name, value in _WRITTEN.findall(self.text):
            found[self._id_of(name)].append(value)
        return found

    def _id_of(self, name: str) -> str:
        return plain(self._variables.get(name, name))

    @cached_property
    def _variables(self) -> dict[str, str]:
        if not self.ids:
            return {}
        bound = {name: view_id for view_id, name in _BOUND_BY_ID.findall(self.text)}
        return dict(_FOUND_BY_ID.findall(self.text)) | bound


def sources_in(folders: Iterable[Path]) -> list[AppCode]:
    return [
        AppCode(file, bool(_TESTS.search(f"/{folder.name}/{file.relative_to(folder).as_posix()}")))
        for folder in folders
        for file in files_under(folder, (".java", ".kt"))
    ]
