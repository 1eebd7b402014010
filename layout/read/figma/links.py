"""From a Figma link to a saved response with its pictures, which is kept until the file changes."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

from layout.base.errors import InputError
from layout.base.files import parse_json, read_bytes, write_files
from layout.base.names import slug
from layout.read import figma
from layout.read.figma import renders
from layout.read.figma.api import Api, RefusalError
from layout.read.figma.library import FileAssets, Raw, objects
from layout.read.figma.nodes import FigmaNode, PaintOverride, TypeStyle, validated

BATCH = 50
"""Ids in one request. Figma states no limit, but a long address is refused."""

_LINK = re.compile(r"(https?://)?([\w-]+\.)?figma\.com/", re.IGNORECASE)
_PATH = re.compile(r"/(?:design|file|proto|board)/([A-Za-z0-9]+)(?:/branch/([A-Za-z0-9]+))?")
_NODE_ID = re.compile(r"I?[0-9]+:[0-9]+(;[0-9]+:[0-9]+)*")
_REFERENCE = re.compile(r"[\w-]{1,100}", re.ASCII)
_DOWNLOADS_AT_ONCE = 6
_WHOLE = "pbdFetchedWhole"
"""Set in a saved response once all that goes with it is there."""


class Link(NamedTuple):
    key: str
    node: str | None = None
    version: str | None = None

    @classmethod
    def parse(cls, text: str) -> Link:
        parts = urlsplit("https://" + text.strip().split("://", 1)[-1])
        # A shell that quotes a pasted link may leave its backslashes in.
        query = parse_qs(parts.query.replace("\\", ""))
        node, version = (query.get(name, [""])[0] for name in ("node-id", "version-id"))
        path, node = _PATH.match(parts.path), node.replace("-", ":")
        if not path or (node and not _NODE_ID.fullmatch(node)) or version.strip("0123456789"):
            raise InputError(
                "it is not the link of a design. Select a frame in Figma, and choose "
                "Copy link to selection."
            )
        return cls(path[2] or path[1], node or None, version or None)

    @property
    def folder(self) -> Path:
        """The same for every spelling of the link."""
        node = re.sub(r"\W", "-", self.node or "file")
        return Path(self.key, f"{node}-at-{self.version}" if self.version else node)


def is_link(text: str) -> bool:
    return bool(_LINK.match(text.strip()))


def saved_in(folder: Path) -> Path | None:
    return next(iter(sorted(folder.glob("*.json"))), None)


def fetch(link: Link, api: Api, folder: Path, say: Callable[[str], None]) -> Path:
    """The response's file in `folder`, named after the frame."""
    earlier, version = saved_in(folder), None
    if earlier:
        with suppress(InputError):
            saved = parse_json(read_bytes(earlier))
            version = (
                saved.get("version") if isinstance(saved, dict) and saved.get(_WHOLE) else None
            )
    if earlier and version and version == (link.version or _present_version(link, api)):
        say("The Figma file has not changed, so the saved copy is used.")
        return earlier
    say("Fetching from Figma…")
    path = f"files/{link.key}/nodes" if link.node else f"files/{link.key}"
    response = api.get(path, ids=link.node, version=link.version, geometry="paths")
    if earlier and version and version == response.get("version"):
        return earlier
    # The thumbnail's address is signed, and would open it to anyone.
    response.pop("thumbnailUrl", None)
    roots = figma.roots(response)
    name = slug(str(roots[0].get("name") if link.node and roots else response.get("name")), 6)
    files = _Extras(link, api, response, say).files(roots, folder / "images")
    target = folder / f"{name or 'frame'}.json"
    write_files(
        files | {target: json.dumps(response, separators=(",", ":")).encode()}, private=True
    )
    if earlier and earlier != target:
        earlier.unlink(missing_ok=True)
    return target


def _present_version(link: Link, api: Api) -> object:
    """This request counts far less against the rate limit, but needs a scope of its own."""
    try:
        return objects(api.get(f"files/{link.key}/meta")).get("file", {}).get("version")
    except RefusalError:
        return None


class _Extras:
    """What a response refers to. A design can do without any of it."""

    def __init__(self, link: Link, api: Api, response: Raw, say: Callable[[str], None]) -> None:
        self._link, self._api, self._response, self._say = link, api, response, say
        self._is_whole = True

    def files(self, roots: Sequence[Raw], images: Path) -> dict[Path, bytes]:
        """The pictures that `images` lacks. Nodes and variables are added to the response."""
        nodes = [node for raw in figma.screens(roots) for node in _shown(validated(raw))]
        self._add_related(nodes)
        if any(node.bound_variables for node in nodes):
            self._add_variables()
        references = {ref for node in nodes for ref in _references(node)}
        for old in (file for file in images.glob("*") if file.stem not in references):
            old.unlink()
        missing = references - {file.stem for file in images.glob("*")}
        urls = self._picture_urls(sorted(missing)) | self._render_urls(nodes)
        found = {images / name: data for name, data in self._downloaded(urls)}
        self._response[_WHOLE] = self._is_whole
        return found

    def _try(self, what: str, path: str, **query: object) -> Raw:
        try:
            return self._api.get(path, **query)
        except InputError as error:
            self._say(f"{what} could not be fetched: {error}")
            self._is_whole = False
            return {}

    def _add_related(self, nodes: Sequence[FigmaNode]) -> None:
        """Hover variants in whole, and the frames that links lead to by name."""
        library, related = FileAssets(self._response, {}), dict[str, Raw]()
        hovers = ((library.hover_variant(node), node.component_id) for node in nodes)
        variants = [each for pair in hovers if pair[0] for each in pair]
        targets = [node.destination for node in nodes]
        for wanted, query in ((variants, {"geometry": "paths"}), (targets, {"depth": 1})):
            ids = [each for each in dict.fromkeys(wanted) if each and not library.node(each)]
            for batch in _batches([each for each in ids if each not in related]):
                path = f"files/{self._link.key}/nodes"
                answer = self._try(
                    "Linked frames", path, ids=",".join(batch), version=self._link.version, **query
                )
                related |= objects(answer.get("nodes"))
        self._response["related"] = related

    def _add_variables(self) -> None:
        try:
            answer = self._api.get(f"files/{self._link.key}/variables/local")
        except InputError as error:
            is_forbidden = isinstance(error, RefusalError) and error.status in (401, 403, 404)
            self._is_whole &= is_forbidden
            self._say(
                "Variables need Figma's Enterprise plan and the scope file_variables:read, "
                "so tokens are named by their role."
                if is_forbidden
                else f"Variables could not be fetched: {error}"
            )
            return
        variables = objects(objects(answer).get("meta", {}).get("variables"))
        self._response["variables"] = {id: {"name": v.get("name")} for id, v in variables.items()}

    def _picture_urls(self, references: Sequence[str]) -> dict[str, object]:
        if not references:
            return {}
        answer = self._try("Pictures", f"files/{self._link.key}/images")
        urls = objects(objects(answer).get("meta")).get("images", {})
        return {each: urls.get(each) for each in references} if answer else {}

    def _render_urls(self, nodes: Sequence[FigmaNode]) -> dict[str, object]:
        urls: dict[str, object] = {}
        for batch in _batches([node.id for node in nodes if renders.is_needed(node)]):
            query: dict[str, Any] = {"format": "svg", "use_absolute_bounds": "true"}
            query |= {"ids": ",".join(batch), "version": self._link.version}
            drawn = objects(self._try("Vectors", f"images/{self._link.key}", **query))
            # Null stands for a layer with nothing to draw.
            urls |= {
                renders.stem(id): url for id in batch if (url := drawn.get("images", {}).get(id))
            }
        return urls

    def _downloaded(self, urls: dict[str, object]) -> Iterator[tuple[str, bytes]]:
        failed = 0
        with ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
            done = zip(urls, pool.map(self._api.download, urls.values()), strict=True)
            for count, (name, data) in enumerate(done, start=1):
                if count % 10 == 0 or count == len(urls):
                    self._say(f"Pictures: {count} of {len(urls)}")
                failed += not data
                yield from [(name, data)] if data else []
        if failed:
            self._is_whole = False
            self._say(f"{failed} of them could not be downloaded. The next run tries again.")


def _shown(node: FigmaNode) -> Iterator[FigmaNode]:
    yield node
    for child in () if renders.is_needed(node) else node.shown:
        yield from _shown(child)


def _references(node: FigmaNode) -> Iterator[str]:
    overrides: tuple[TypeStyle | PaintOverride, ...] = (
        *node.style_override_table.values(),
        *filter(None, node.fill_override_table.values()),
    )
    for paint in (*node.paints, *node.strokes, *(p for each in overrides for p in each.fills)):
        if paint.visible and _REFERENCE.fullmatch(reference := paint.gif_ref or paint.image_ref):
            yield reference


def _batches(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
