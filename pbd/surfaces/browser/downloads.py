"""Keeping downloads, which Playwright would delete when the browser closes."""

from __future__ import annotations

import os
from itertools import chain, count
from pathlib import Path

import platformdirs
from playwright.sync_api import Download


def default_folder() -> Path:
    return Path(os.environ.get("PBD_DOWNLOADS") or platformdirs.user_downloads_dir()).expanduser()


def save(download: Download, folder: Path) -> Path:
    """Under the name that the site suggests, numbered so that no file is replaced."""
    wanted = folder / (Path(download.suggested_filename).name.lstrip(".") or "download")
    names = chain([wanted], (wanted.with_stem(f"{wanted.stem}-{n}") for n in count(2)))
    folder.mkdir(parents=True, exist_ok=True)
    path = next(filter(_is_claimed, names))
    try:
        download.save_as(path)
    except BaseException:
        path.unlink()
        raise
    return path


def _is_claimed(path: Path) -> bool:
    """Another worker may want the same name at the same time."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
