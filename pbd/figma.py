"""Figma links: the person's token, and the copies of their frames in the data folder."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from layout import InputError
from layout.base.errors import blaming
from layout.design import deep_nesting
from layout.read.figma import links
from layout.read.figma.api import ADDRESS, Api, RefusalError
from pbd import home, secrets

KEYRING_ENTRY = "(pbd)", "figma token"
"""No macro can have that name, so none can ask for it."""

_FOLDER = "figma"


def located(design: str | os.PathLike[str], say: Callable[[str], None] = lambda _: None) -> Path:
    """The file of a design that is given by its path or by a Figma link."""
    if not (isinstance(design, str) and links.is_link(design)):
        return Path(design)
    with blaming(design), deep_nesting():
        link = links.Link.parse(design)
        api = Api(_token(), os.environ.get("PBD_FIGMA_API") or ADDRESS, say)
        folder = home.folder(_FOLDER) / link.folder
        try:
            return links.fetch(link, api, folder, say)
        except InputError as error:
            is_final = isinstance(error, RefusalError) and error.status in (401, 403, 404)
            if is_final or not (earlier := links.saved_in(folder)):
                raise
            raise InputError(f"{error} The last copy can stand in for it: {earlier}") from None


def file_key(source: Path) -> str | None:
    """Of the Figma file, if this is a copy that was fetched for a link."""
    folder, full = (home.root() / _FOLDER).resolve(), source.resolve()
    return full.relative_to(folder).parts[0] if full.is_relative_to(folder) else None


def _token() -> str:
    if token := os.environ.get("FIGMA_TOKEN") or secrets.find(*KEYRING_ENTRY):
        return token
    raise InputError(
        "a Figma link needs a personal access token. Make one in Figma, under Settings, Security, "
        "and give it in FIGMA_TOKEN or to `pbd secrets figma`."
    )
