"""What Sketch 43 to 51 wrote, as later versions write it."""

from __future__ import annotations

import base64
import plistlib
from collections.abc import Iterator
from typing import Any

Raw = dict[str, Any]

_DEPTH = 12
_PARAGRAPH = {
    "NSAlignment": "alignment",
    "NSMaxLineHeight": "maximumLineHeight",
    "NSMinLineHeight": "minimumLineHeight",
    "NSParagraphSpacing": "paragraphSpacing",
}
_RENAMED = {
    "NSKern": "kerning",
    "NSUnderline": "underlineStyle",
    "NSStrikethrough": "strikethroughStyle",
    "MSAttributedStringColorDictionaryAttribute": "MSAttributedStringColorAttribute",
}


def layer(raw: Raw) -> Raw:
    raw = dict(raw)
    if isinstance(path := raw.get("path"), dict):
        raw |= {key: path[key] for key in ("points", "isClosed") if key in path}
    if isinstance(style := raw.get("style"), dict) and "sharedObjectID" in style:
        raw.setdefault("sharedStyleID", style["sharedObjectID"])
    if isinstance(old := raw.get("overrides"), dict) and not raw.get("overrideValues"):
        values = _overrides(old.get("0", old), "", _DEPTH)
        raw["overrideValues"] = [{"overrideName": name, "value": each} for name, each in values]
    return raw


def _overrides(old: Any, path: str, depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in old.items() if isinstance(old, dict) and depth else ():
        if key == "symbolID":
            yield f"{path.removesuffix('/')}_symbolID", value
        elif isinstance(value, str):
            yield f"{path}{key}_stringValue", value
        elif isinstance(value, dict) and "_ref" in value:
            yield f"{path}{key}_image", value
        else:
            yield from _overrides(value, f"{path}{key}/", depth - 1)


def string(raw: Raw) -> Raw:
    """Text was an archive of Apple's `NSAttributedString`."""
    if "archivedAttributedString" not in raw:
        return raw
    archived = _unarchived(raw["archivedAttributedString"])
    words, styles = archived.get("NSString", ""), archived.get("NSAttributes", {})
    if not isinstance(words, str):
        raise ValueError("its archived text is damaged")
    info = archived.get("NSAttributeInfo")
    if isinstance(styles, list) and isinstance(info, bytes):
        numbers = list(_varints(info))
        runs = [
            (n, styles[at])
            for n, at in zip(numbers[::2], numbers[1::2], strict=False)
            if at < len(styles)
        ]
    else:
        runs = [(2 * len(words), styles)]
    listed, start = [], 0
    for length, own in runs:
        listed.append({"location": start, "length": length, "attributes": own})
        start += length
    return {"string": words, "attributes": listed}


def _varints(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number | (byte & 0x7F) << min(shift, 35), shift + 7
        if byte < 0x80:
            yield number
            number = shift = 0


def attributes(raw: Raw) -> Raw:
    found = {_RENAMED.get(key, key): value for key, value in raw.items()}
    font = _unarchived(found.get("MSAttributedStringFontAttribute"))
    if isinstance(own := font.get("NSFontDescriptorAttributes"), dict):
        named = {
            "name": own.get("NSFontNameAttribute", ""),
            "size": own.get("NSFontSizeAttribute", 12),
        }
        found["MSAttributedStringFontAttribute"] = {"attributes": named}
    if paragraph := _unarchived(found.get("NSParagraphStyle")):
        kept = {new: paragraph[old] for old, new in _PARAGRAPH.items() if old in paragraph}
        found["paragraphStyle"] = kept
    if colour := _unarchived(found.get("NSColor")):
        found.setdefault("MSAttributedStringColorAttribute", _colour(colour))
    return found


def _colour(archived: Raw) -> Raw:
    def channels(key: str) -> list[float]:
        written = archived.get(key)
        return list(map(float, written.rstrip(b"\0").split())) if isinstance(written, bytes) else []

    grey = channels("NSWhite")
    listed = grey[:1] * 2 + grey if grey else channels("NSComponents") or channels("NSRGB")
    return dict(zip(("red", "green", "blue", "alpha"), listed, strict=False))


def _unarchived(value: Any) -> Raw:
    """The root object of an `NSKeyedArchiver` archive. What is not one is given as it is."""
    if not isinstance(value, dict) or "_archive" not in value:
        return value if isinstance(value, dict) else {}
    try:
        archive = plistlib.loads(base64.b64decode(value["_archive"]), fmt=plistlib.FMT_BINARY)
        root = _Objects(archive["$objects"]).resolved(archive["$top"]["root"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("its archived text is damaged") from None
    return root if isinstance(root, dict) else {}


class _Objects:
    def __init__(self, listed: list[Any]) -> None:
        self._listed = listed
        self._done: dict[int, Any] = {0: None}

    def resolved(self, value: Any) -> Any:
        if not isinstance(value, plistlib.UID):
            return value
        if value.data not in self._done:
            self._done[value.data] = None  # For one that holds itself.
            self._done[value.data] = self._built(self._listed[value.data])
        return self._done[value.data]

    def _built(self, stored: Any) -> Any:
        if not isinstance(stored, dict):
            return stored
        if "NS.objects" in stored:
            values = list(map(self.resolved, stored["NS.objects"]))
            keys = map(self.resolved, stored.get("NS.keys", ()))
            return dict(zip(keys, values, strict=True)) if "NS.keys" in stored else values
        if wrapped := stored.keys() & {"NS.string", "NS.data"}:
            return self.resolved(stored[wrapped.pop()])
        return {key: self.resolved(each) for key, each in stored.items() if key != "$class"}
