"""The action of pictures.toml: write resized, renamed copies of a folder's pictures."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

_SUFFIXES = {"JPEG": ".jpg", "PNG": ".png", "WebP": ".webp"}


def convert(form: dict[str, Any]) -> str:
    folder, goal = Path(form["folder"]).expanduser(), Path(form["save_in"]).expanduser()
    if not form["folder"] or not folder.is_dir():
        sys.exit(f"There is no folder “{form['folder']}”.")
    if not form["longest_side"] or not form["format"]:
        sys.exit("Give the longest side and the format.")
    readable = Image.registered_extensions()
    sources = sorted(file for file in folder.iterdir() if file.suffix.lower() in readable)
    stem = "-".join(filter(None, [form["date"], form["name"] or folder.resolve().name]))
    if "/" in stem or "\\" in stem:
        sys.exit("The name cannot hold a slash.")
    copies = [
        goal / f"{stem}-{n:03}{_SUFFIXES[form['format']]}" for n in range(1, len(sources) + 1)
    ]
    if taken := next((copy for copy in copies if copy.exists()), None):
        sys.exit(f"{taken} already exists. Choose another name.")
    goal.mkdir(parents=True, exist_ok=True)
    for source, copy in zip(sources, copies, strict=True):
        with Image.open(source) as original:
            picture = ImageOps.exif_transpose(original)
            picture.thumbnail((form["longest_side"],) * 2)
            colour = "RGB" if form["format"] == "JPEG" else "RGBA"
            picture.convert("L" if form["black_and_white"] else colour).save(copy)
    return f"Wrote {len(copies)} pictures to {goal}"


if __name__ == "__main__":
    print(json.dumps({"result": convert(json.load(sys.stdin))}))
