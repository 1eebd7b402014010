"""A layout file that can be shown on any device."""

from __future__ import annotations

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from layout.android.config import Config, qualifiers_of
from layout.android.document import Document
from layout.android.nodes import Node, Shown
from layout.android.read.inflate import Tree, inflate
from layout.android.read.resources import Project, Resources
from layout.android.solve import solve
from layout.geometry import Box


class Screen:
    def __init__(self, document: Document, project: Project) -> None:
        self.document, self.project = document, project
        self._trees: dict[tuple[Resources, Config], Tree] = {}

    @classmethod
    def open(cls, path: str | PathLike[str], projects: dict[Path, Project] | None = None) -> Screen:
        """`projects` keeps the `res` folders that have been read, for the next file."""
        file = Path(path)
        project = project_of(file, {} if projects is None else projects)
        return cls(project.document(file), project)

    @property
    def path(self) -> Path:
        return self.document.path

    def tree(self, config: Config) -> Tree:
        key = self.project.resources(config), config._replace(width=0, height=0, endless=False)
        if key not in self._trees:
            self._trees[key] = inflate(self.document, self.project, config)
        return self._trees[key]

    def show(self, config: Config) -> list[Shown]:
        """The views that are not gone, containers first."""
        return solve(self.tree(config).root, (config.width, config.height), config.endless)

    def boxes(self, config: Config) -> dict[str, Box]:
        return {view.node.name: view.box for view in self.show(config)}

    def assumptions(self, config: Config) -> Iterator[tuple[Node, str]]:
        for node in self.tree(config).root.walk():
            yield from ((node, words) for words in dict.fromkeys(node.assumptions))

    def used_on(self, config: Config) -> bool:
        """Whether the device takes this file, and not a namesake in another folder."""
        if not in_layout_folder(self.path):
            return True
        asked = qualifiers_of(self.path.absolute().parent.name)
        if asked.other:
            return asked._replace(other=()).match(config)
        chosen = self.project.resources(config).file(f"@layout/{self.path.stem}")
        return asked.match(config) and (not chosen or qualifiers_of(chosen.parent.name) <= asked)

    def on(self, config: Config) -> Screen:
        """The namesake that the device takes, where this is the file in plain `layout`."""
        chosen = self.project.resources(config).file(f"@layout/{self.path.stem}")
        if self.path.absolute().parent.name != "layout" or not chosen or self.used_on(config):
            return self
        return Screen(self.project.document(chosen), self.project)


def in_layout_folder(file: Path) -> bool:
    return file.absolute().parent.name.partition("-")[0] == "layout"


def project_of(file: Path, projects: dict[Path, Project]) -> Project:
    res = file.parent
    if in_layout_folder(file):
        res = res.parent if res.name else res / ".."
    if res not in projects:
        projects[res] = Project(res)
    return projects[res]
