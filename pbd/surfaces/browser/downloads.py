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
    path = next(name for name in names if not name.exists())
    download.save_as(path)
    return path
