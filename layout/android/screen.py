"""A layout file that can be shown on any device."""

from __future__ import annotations

from functools import cached_property
from os import PathLike
from pathlib import Path

from layout.android.config import Config, qualifiers_of
from layout.android.document import Document
from layout.android.nodes import Shown, Window
from layout.android.read.inflate import Tree, at_run_time, inflate
from layout.android.read.project import App, Project, root_of
from layout.android.read.resources import Resources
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
    def __init__(self, document: Document, project: Project, window: Window | None = None) -> None:
        self.document, self.project, self.window = document, project, window or Window()
        self._trees: dict[tuple[Resources, Config], Tree] = {}

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Screen:
        return LayoutLoader().open(Path(path))

    @property
    def path(self) -> Path:
        return self.document.path

    @cached_property
    def home(self) -> Config:
        """The most ordinary device that takes this file."""
        usual = [Config(*size)._replace(rtl=rtl) for rtl in (False, True) for size in _USUAL_SIZES]
        return next(filter(self.used_on, usual), usual[0])

    def edited(self, document: Document) -> Screen:
        return Screen(document, self.project, self.window)

    def within(self, window: Window) -> Screen:
        other = Screen(self.document, self.project, window)
        if window.size == self.window.size:
            other._trees = self._trees
        return other

    def tree(self, config: Config) -> Tree:
        key = self.project.resources(config), config._replace(width=0, height=0)
        if key in self._trees:
            return self._trees[key]
        if config.hidden or config.shown or config.long or config.full or config.language:
            root, missing = self.tree(config.as_written)
            self._trees[key] = Tree(at_run_time(root, self.project, config), missing)
        else:
            self._trees[key] = inflate(self.document, self.project, config, self.window)
        return self._trees[key]

    def show(self, config: Config, *, with_gone: bool = False) -> list[Shown]:
        """The views that are not gone, containers first."""
        room = self.window.room(config.width, config.height)
        return solve(self.tree(config).root, room, self.window.endless, with_gone)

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
        if config.width < self.window.min_width:
            return False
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


class LayoutLoader:
    """Opens layouts, reading each `res` folder once."""

    def __init__(self) -> None:
        self._projects: dict[Path, Project] = {}
        self._apps: dict[Path, App] = {}

    def open(self, file: Path) -> Screen:
        if (res := res_of(file)) not in self._projects:
            if (root := root_of(res) or res) not in self._apps:
                self._apps[root] = App(res)
            self._projects[res] = Project(res, self._apps[root])
        return Screen(self._projects[res].document(file), self._projects[res])

    @property
    def errors(self) -> list[InputError]:
        """The values files that could not be read."""
        return [error for app in self._apps.values() for error in app.errors]
