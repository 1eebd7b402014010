"""Views that Compose has nothing for, kept as they are in an AndroidView."""

from __future__ import annotations

import re

from layout.base.names import slug
from layout.write.components import Names
from layout.write.compose.functions import handler
from layout.write.compose.imports import SYMBOLS
from layout.write.compose.kotlin import INDENT, KEYWORDS, Call, block
from layout.write.compose.views.source import ViewAttributes, is_bound
from layout.write.xml import Element

MARK = "Inflated by an AndroidView that pbd wrote."

_PACKAGES = {
    "WebView": "android.webkit",
    "SurfaceView": "android.view",
    "TextureView": "android.view",
}
_COMPOSE_SETS = re.compile(r"android:(id|visibility|onClick)|\w+:layout_\w+|layout|class|tools:.*")


class Hosts:
    def __init__(self, taken: set[str]) -> None:
        self.imports: dict[str, str] = {}
        """By the name that the code has for each class."""
        self.layouts: dict[str, bytes] = {}
        """A view's attributes can only reach it from XML, so each keeps a small file."""
        self._taken, self._files = taken, Names()
        self._known: dict[object, str] = {}

    def call(self, source: ViewAttributes) -> Call:
        element = source.node.element
        written = element.attributes.get("class", element.tag)
        if not re.fullmatch(r"\w+([.$]\w+)*", written):
            raise element.error(f"{written!r} is not the name of a class. Correct it.")
        type = self._imported(written)
        kept = {k: v for k, v in element.attributes.items() if not _COMPOSE_SETS.fullmatch(k)}
        bound = {name: kept.pop(name) for name, value in [*kept.items()] if is_bound(value)}
        source.take_all("(?!visibility|onClick).*")
        update = source.function.parameter(f"update {source.words}", handler(type), default="{}")
        if bound:
            listed = ", ".join(
                f'{name.partition(":")[2]}="{value}"' for name, value in bound.items()
            )
            source.lose(f"set in {update}: {listed}")
        made = f"{type}(context)"
        if kept or ("." in written and not written.startswith(("android", "com.google.android."))):
            if element not in self._known:
                words = f"{slug(element.document.path.stem, 3)} {slug(source.words, 2)} view"
                self._known[element] = name = self._files.new(words)
                self.layouts[name] = _layout(element.tag, written, kept)
            made = f"LayoutInflater.from(context)\n{INDENT}.inflate(R.layout.{self._known[element]}"
            made += f", null) as {type}"
        return Call(
            "AndroidView", {"factory": block([made], "context"), "modifier": "", "update": update}
        )

    def _imported(self, written: str) -> str:
        path = (
            written if "." in written else f"{_PACKAGES.get(written, 'android.widget')}.{written}"
        )
        words = [f"`{word}`" if word in KEYWORDS else word for word in re.split(r"[.$]", path)]
        path = ".".join(words)
        for name, known in self.imports.items():
            if known.partition(" as ")[0] == path:
                return name
        name = words[-1]
        while name in self.imports or name in SYMBOLS or name in self._taken:
            name += "View"
        self.imports[name] = path if name == words[-1] else f"{path} as {name}"
        return name


def _layout(tag: str, type: str, attributes: dict[str, str]) -> bytes:
    sizes = dict.fromkeys(("android:layout_width", "android:layout_height"), "wrap_content")
    named = {"class": type} if tag == "view" else {}
    return Element(tag, attributes | sizes | named).document() + f"<!-- {MARK} -->\n".encode()
