"""Copying into a script the definitions that it uses, and only those."""

from __future__ import annotations

import ast
import re
from importlib.resources.abc import Traversable


class EmbeddedModules:
    """Modules that import only each other, the standard library and Playwright."""

    def __init__(self, packages: dict[str, list[Traversable]]) -> None:
        """A package's `__init__` goes by the name that is given to the package."""
        self._texts = {
            file.name.removesuffix(".py").replace("__init__", name): file.read_text("utf-8")
            for name, files in packages.items()
            for file in files
        }
        self._bodies = {module: ast.parse(text).body for module, text in self._texts.items()}
        self._whole_imports: set[str] = set()
        self._named_imports: dict[str, set[str]] = {}
        self._taken: dict[tuple[str, int], str] = {}

    def names(self, module: str) -> set[str]:
        return {name for node in self._bodies[module] for name in _defined(node)}

    def take(self, module: str, code: str) -> str:
        """The source of all that some code needs from a module, and has not yet been given."""
        known = len(self._taken)
        for name in sorted(_names(ast.parse(code))):
            self._need(module, name)
        return "\n\n\n".join(list(self._taken.values())[known:])

    def _need(self, module: str, name: str) -> str:
        """Returns its name in the script, where private names have their module's in front."""
        for node in (node for node in self._bodies[module] if name in _defined(node)):
            if isinstance(node, ast.ImportFrom) and node.level:
                return self._need(node.module or "", name)
            if isinstance(node, ast.ImportFrom):
                self._named_imports.setdefault(node.module or "", set()).add(name)
            elif isinstance(node, ast.Import):
                self._whole_imports.add(name)
            elif (place := (module, node.lineno)) not in self._taken:
                self._taken[place] = ""
                start = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
                source = "\n".join(self._texts[module].splitlines()[start - 1 : node.end_lineno])
                for used in sorted(_names(node) | _defined(node)):
                    source = re.sub(rf"(?<![\w.]){used}\b", self._need(module, used), source)
                del self._taken[place]  # So that it comes after all that it needs.
                self._taken[place] = source
            return f"_{module}{name}" if name.startswith("_") else name
        return name

    def import_lines(self) -> list[str]:
        named = sorted(self._named_imports.items())
        return [
            *(f"import {module}" for module in sorted(self._whole_imports)),
            *(f"from {module} import {', '.join(sorted(names))}" for module, names in named),
        ]


def _names(tree: ast.AST) -> set[str]:
    """Without those in annotations, which are never evaluated, and may go round in circles."""
    if isinstance(tree, ast.Name):
        return {tree.id}
    annotations = getattr(tree, "annotation", None), getattr(tree, "returns", None)
    parts = (part for part in ast.iter_child_nodes(tree) if part not in annotations)
    return {name for part in parts for name in _names(part)}


def _defined(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.name for alias in node.names}
    if isinstance(node, ast.Assign):
        return {name for target in node.targets for name in _names(target)}
    if isinstance(node, ast.AnnAssign):
        return _names(node.target)
    return {node.name} if isinstance(node, ast.FunctionDef | ast.ClassDef) else set()
