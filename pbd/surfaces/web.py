"""The words that recordings of the web share, whether they were made here or imported."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from pbd.base import InputError
from pbd.surfaces.base import Control

CLICK, DOUBLE_CLICK, HOVER, HIT = "click", "double-click", "hover over", "hit"
RIGHT_CLICK, MIDDLE_CLICK = "right-click", "middle-click"
CTRL_CLICK, SHIFT_CLICK = "ctrl-click", "shift-click"
GO_TO, OPEN_TAB, BACK, FORWARD, RELOAD = "go to", "open", "go back from", "go on from", "reload"
DOWNLOAD = "save the download from"
DRAG = "drag"
DROPS = DROP_ON, DROP_UNDER, DROP_AT = "drop on", "drop under", "drop in place of"
CLICK_AT = "click at"
"""A click in a canvas. Its value is a `Spot`."""

PAGE, DIALOG = "page", "dialog"
"""The kin of the control that stands for a whole page, and of those of a dialog."""

NEW_TAB, EARLIER_TAB, IN_DIALOG = "the new tab", "an earlier tab", "a dialog"
TAB_OR_FRAME = "a tab or a frame"
"""Where an imported step is, if its recording does not tell the two apart."""

MATCHES = "matches "
"""Begins the name of a trait that is a selector, in Chrome Recorder's notation."""
INSIDE = " >>> "
"""Joins a chain of selectors, each of which is looked for inside the one before."""


class Landmark(NamedTuple):
    """How a control sits in its page. Only exports need it, to write selectors."""

    named: str = ""
    """Where its label is from: label, text, placeholder, title, icon, column, before or after."""
    row: str = ""
    """CSS for the rows of its list."""
    cell: int = 0
    """Its column in a table, from 1."""
    frames: tuple[int, ...] = ()
    """The place of each frame around it, from the outside in."""

    @classmethod
    def of(cls, control: Control) -> Landmark:
        """A page wrote the first three parts, so they may be anything."""
        match = re.fullmatch(r"([a-z]*)\|([^|]*)\|(\d{1,4})\|([\d ]*)", control.landmark)
        if not match:
            return cls()
        return cls(match[1], match[2], int(match[3]), tuple(map(int, match[4].split())))


class Spot(NamedTuple):
    """A place in a canvas of some size, in px."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def parse(cls, text: str) -> Spot | None:
        match = re.fullmatch(r"(\d{1,5}), (\d{1,5}) of (\d{1,5})x(\d{1,5})", text)
        return cls(*map(int, match.groups())) if match else None

    def __str__(self) -> str:
        return f"{self.x}, {self.y} of {self.width}x{self.height}"


def page_control(key: str, window: str = "", *, is_frame: bool = False) -> Control:
    return Control(key, "output", "the frame" if is_frame else "the page", kin=PAGE, window=window)


def selectors_of(control: Control) -> list[list[str]]:
    names = (name for name in control.traits if name.startswith(MATCHES))
    return [name.removeprefix(MATCHES).split(INSIDE) for name in names]


def origin_of(url: str) -> str:
    """A `file:` page's origin is its path. Empty for a page that takes its parent's."""
    try:
        parts = urlsplit(url.removeprefix("blob:"))
    except ValueError:
        return ""
    if parts.scheme == "file":
        return f"file://{parts.netloc}{parts.path}"
    if not parts.netloc:
        return "" if parts.scheme in ("", "about") else f"{parts.scheme}:"
    host = parts.netloc.rpartition("@")[2].lower()
    default_port = {"http": ":80", "https": ":443"}.get(parts.scheme, "")
    return f"{parts.scheme}://{host.removesuffix(default_port)}"


def is_address(url: str) -> bool:
    return url == "about:blank" or origin_of(url).startswith(("http://", "https://", "file://"))


def start_url(typed: str) -> str:
    """What a person means by `example.com`, `localhost:8000` or `form.html`."""
    if re.match(r"https?://[^/\s]|file://|data:|about:blank$", typed, re.IGNORECASE):
        return typed
    if Path(typed).is_file():
        return Path(typed).resolve().as_uri()
    if re.match(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?([/?#]|$)", typed):
        return f"http://{typed}"
    if re.match(r"[\w-]+(\.(?!html?$)[\w-]+)+(:\d+)?([/?#]|$)", typed):
        return f"https://{typed}"
    raise InputError(
        f"{typed}: it is neither a web address nor a file. Write it as https://example.com/page."
    )
