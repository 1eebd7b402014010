"""A design's layout as a Jetpack Compose screen. `views` does the same for an app's own XML."""

from __future__ import annotations

import re
from pathlib import Path

from layout.design import deep_nesting
from layout.model import Layout
from layout.write.compose.functions import source_file
from layout.write.compose.kotlin import bare, pascal
from layout.write.compose.module import Module
from layout.write.compose.screen import Screen
from layout.write.resources import Resources


@deep_nesting()
def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    """The screen, and its strings and pictures as resources."""
    module = Module(path)
    resources = Resources(module.res, path.stem)
    parts = Screen(layout, pascal(path.stem, "Screen"), resources).parts()
    used = set(re.findall(r"\bR\.\w+\.(\w+)", bare("\n".join(parts))))
    return {path: source_file(module.package, parts, module.imports), **resources.files(used)}
