"""Where a Kotlin file lies in an app: its package, and the resources that it can name."""

from __future__ import annotations

import re
from pathlib import Path

from layout.base.errors import blaming
from layout.write.compose.kotlin import KEYWORDS
from layout.write.pictures import as_drawable

_NAME = r"[A-Za-z_]\w*"


class Module:
    """Outside `src/*/java` and `src/*/kotlin`, a file has no package, and `res` lies beside it."""

    def __init__(self, path: Path) -> None:
        folder = path.resolve().parent
        roots = (p for p in (folder, *folder.parents) if p.name in ("java", "kotlin"))
        root = next((p for p in roots if p.parent.parent.name == "src"), None)
        words = folder.relative_to(root).parts if root else ()
        named = all(re.fullmatch(_NAME, word, re.ASCII) for word in words)
        self.package = ".".join(f"`{w}`" if w in KEYWORDS else w for w in words if named)
        self._res = root.parent / "res" if root else path.parent / "res"
        self._namespace = _namespace(root.parents[2]) if root else None
        self.pictures: dict[Path, bytes] = {}

    def painter(self, picture: str) -> str | None:
        if not (file := as_drawable(picture)):
            return None
        self.pictures[self._res / "drawable-nodpi" / file.name] = file.data
        return f"painterResource(R.drawable.{file.stem})"

    @property
    def imports(self) -> list[str]:
        needed = self.pictures and self._namespace not in (None, self.package)
        return [f"import {self._namespace}.R"] if needed else []


def _namespace(module: Path) -> str | None:
    for script in sorted(module.glob("build.gradle*")):
        with blaming(script):
            source = script.read_text("utf-8", errors="replace")
        if found := re.search(rf"""\bnamespace\s*=?\s*["']({_NAME}(?:\.{_NAME})*)["']""", source):
            return found[1]
    return None
