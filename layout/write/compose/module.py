"""Where a Kotlin file lies in an app: its package, and the resources that it can name."""

from __future__ import annotations

import re
from pathlib import Path

from layout.base.errors import blaming
from layout.write.compose.kotlin import KEYWORDS

_NAME = r"[A-Za-z_]\w*"


class Module:
    """Outside `src/*/java` and `src/*/kotlin`, a file has no package, and `res` lies beside it."""

    def __init__(self, path: Path, res: Path | None = None) -> None:
        """`res` is the folder whose resources the code names, if it is not the module's own."""
        folder = path.resolve().parent
        roots = (p for p in (folder, *folder.parents) if p.name in ("java", "kotlin"))
        root = next((p for p in roots if p.parent.parent.name == "src"), None)
        words = folder.relative_to(root).parts if root else ()
        named = all(re.fullmatch(_NAME, word, re.ASCII) for word in words)
        self.package = ".".join(f"`{w}`" if w in KEYWORDS else w for w in words if named)
        self.res = root.parent / "res" if root else path.parent / "res"
        own = res and _namespace(res.resolve().parent)
        self._namespace = own or (_namespace(root.parent) if root else None)

    @property
    def imports(self) -> dict[str, str]:
        return {} if self._namespace in (None, self.package) else {"R": f"{self._namespace}.R"}


def _namespace(source_set: Path) -> str | None:
    """From the module's build script, or as older builds have it, from its manifest."""
    scripts = sorted(source_set.parent.parent.glob("build.gradle*"))
    for file in (*scripts, *source_set.glob("AndroidManifest.xml")):
        with blaming(file):
            source = file.read_text("utf-8", errors="replace")
        word = "package" if file.suffix == ".xml" else "namespace"
        if found := re.search(rf"""\b{word}\s*=?\s*["']({_NAME}(?:\.{_NAME})*)["']""", source):
            return found[1]
    return None
