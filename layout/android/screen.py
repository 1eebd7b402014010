"""A layout file that can be shown on any device."""

from __future__ import annotations

from functools import cached_property
from os import PathLike
from pathlib import Path

from layout.android.config import Config, qualifiers_of
from layout.android.document import Document
from layout.android.nodes import Shown
from layout.android.read.inflate import Tree, inflate, with_visibility
from layout.android.read.resources import Project, Resources
from layout.android.solve import solve
from layout.base.errors import InputError
from layout.base.geometry import Box

_USUAL_SIZES = [
    (360, 640),
    (411, 731),
    (640, 360),
    (600, 960),
    (800, 1280),
    (1280, 800),
    (320, 568),
]


class Screen:
    def __init__(self, document: Document, project: Project) -> None:
        self.document, self.project = document, project
        self._trees: dict[tuple[Resources, Config], Tree] = {}

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Screen:
        return Library().open(Path(path))

    @property
    def path(self) -> Path:
        return self.document.path

    @cached_property
    def home(self) -> Config:
        """The most ordinary device that takes this file."""
        usual = [Config(*size)._replace(rtl=rtl) for rtl in (False, True) for size in _USUAL_SIZES]
        return next(filter(self.used_on, usual), usual[0])

    def edited(self, document: Document) -> Screen:
        return Screen(document, self.project)

    def tree(self, config: Config) -> Tree:
        key = self.project.resources(config), config._replace(width=0, height=0, endless=False)
        if key in self._trees:
            return self._trees[key]
        if config.hidden or config.shown:
            root, missing = self.tree(config._replace(hidden=frozenset(), shown=frozenset()))
            self._trees[key] = Tree(with_visibility(root, config.hidden, config.shown), missing)
        else:
            self._trees[key] = inflate(self.document, self.project, config)
        return self._trees[key]

    def show(self, config: Config, *, with_gone: bool = False) -> list[Shown]:
        """The views that are not gone, containers first."""
        return solve(
            self.tree(config).root, (config.width, config.height), config.endless, with_gone
        )

    def boxes(self, config: Config) -> dict[str, Box]:
        return {view.node.name: view.box for view in self.show(config)}

    def assumptions(self, config: Config) -> list[str]:
        return [
            f"{node.element.document.path}:{node.element.line}: assumed for {node.name}: {words}."
            for node in self.tree(config).root.walk()
            for words in dict.fromkeys(node.assumptions)
        ]

    def warnings(self, config: Config) -> list[str]:
        return [
            f"{at.document.path}:{at.line_of(reference)}: warning: {reference} is not defined."
            for at, reference in self.tree(config).missing
        ]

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


def res_of(file: Path) -> Path:
    """The `res` folder of a layout, or the folder of a loose one."""
    folder = file.parent
    if not in_layout_folder(file):
        return folder
    return folder.parent if folder.name else folder / ".."


class Library:
    """Opens layouts, reading each `res` folder once."""

    def __init__(self) -> None:
        self._projects: dict[Path, Project] = {}

    def open(self, file: Path) -> Screen:
        if (res := res_of(file)) not in self._projects:
            self._projects[res] = Project(res)
        return Screen(self._projects[res].document(file), self._projects[res])

    @property
    def errors(self) -> list[InputError]:
        """The values files that could not be read."""
        return [error for project in self._projects.values() for error in project.errors]
