"""Apps' layout files as Compose, compiled by `kotlinc` and run on the tests' model of Compose.

`python -m benchmarks.migration [RES...]`. Without folders, it takes the shared apps.
"""

from __future__ import annotations

import math
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks import kotlin
from benchmarks.android import apps
from benchmarks.golden import share
from benchmarks.kotlin import Job, Tags
from benchmarks.screens import table
from layout.android.config import Config
from layout.android.nodes import UNBOUNDED, Shown, ViewNode, Window, exactly
from layout.android.read.attributes import drawable_size, spoken
from layout.android.read.library import Kind
from layout.android.read.project import Project
from layout.android.screen import Screen
from layout.android.solve import leaves
from layout.base.devices import defaults, device
from layout.base.errors import InputError
from layout.base.files import write_files
from layout.write.compose.functions import source_file
from layout.write.compose.kotlin import string
from layout.write.compose.views import Conversion, own_layouts
from layout.write.compose.views.translation import Translation
from layout.write.compose.views.widgets import is_field

SIZES = list(dict.fromkeys([(360, 640), *(device(d).size for d in defaults((360, 640), 1))]))

_ICON_DP, _GAP_DP = 24, 16
"""What the solver takes a missing picture and a missing dimen to be."""


class Migrated(NamedTuple):
    file: Path
    failure: str
    """Why it did not convert, compile or run."""
    errors: list[tuple[str, tuple[int, int], float]]
    """For each view on each device, the dp by which its worst edge is off the XML's."""
    said: list[str]
    """What its preview shows."""


class App:
    def __init__(self, res: Path, folder: Path, package: str) -> None:
        self.package, self.project = package, Project(res)
        self.folder = folder / package / "src/main/kotlin" / package
        conversion, layouts = Conversion(tags_all=True), own_layouts(res)
        self.outputs = {
            f: self.folder / f"{name}.kt" for f, name in conversion.names(layouts).items()
        }
        self.failures: dict[Path, str] = {}
        self.made: dict[Path, Translation] = {}
        for file, result in zip(
            [*layouts, None], conversion.together(self.outputs, self.folder), strict=True
        ):
            if isinstance(result, InputError):
                self.failures[file or res] = str(result)
                continue
            own = {
                path: re.sub(rb"(?m)^import .*(?<!android)\.R\n", b"", data)
                for path, data in result.files.items()
            }
            write_files(own)
            self.made |= {file: conversion.translation(file)} if file else {}
        for file, made in self.made.items():
            code = "\n".join(made.function.call(dict(_as_the_solver_has_it(made))).lines("    "))
            entry = f"@Composable fun show{made.function.name}() {{\n{code}\n}}"
            head = "import androidx.compose.ui.graphics.painter.Picture\n"
            text = (
                source_file(package, [entry], {}).decode().replace("import ", f"{head}import ", 1)
            )
            self.entry_file(file).write_text(text)

    def entry_file(self, file: Path) -> Path:
        return self.outputs[file].with_stem(f"Show{self.outputs[file].stem}")

    def resource(self, kind: str, name: str) -> str | Sequence[float]:
        resources = self.project.resources(Config())
        value = resources.value(f"@{kind}/{name}")
        if kind == "string":
            return "Sample" if value is None else spoken(value)
        if kind == "dimen":
            return [float(found[0]) if (found := re.match(r"-?[\d.]+", value or "")) else _GAP_DP]
        return drawable_size(f"@{kind}/{name}", resources, Config()) or (_ICON_DP, _ICON_DP)


def _as_the_solver_has_it(made: Translation) -> Iterator[tuple[str, str]]:
    """Arguments for the state that the file has before the app's code has run, with empty lists."""
    nodes = {node.name: node for node in made.root.walk()}
    for each in made.function.parameters:
        node = _node_of(each.view, made, nodes)
        if each.type == "String" and node and node.text:
            is_hint = is_field(node) and "text" not in node.attributes and "hint" in node.attributes
            yield each.name, string("" if is_hint else node.text.words)
        elif (
            "Visible" in each.name
            and node
            and (node.visibility == "invisible" or node is made.root)
        ):
            yield each.name, "true"  # It has the same place, and only then is that reported.
        elif each.type == "Painter" and not each.default:
            is_known = node and (all(node.content) or (node.kind == Kind.IMAGE and any(node.min)))
            width, height = node.content if node and is_known else (_ICON_DP, _ICON_DP)
            yield each.name, f"Picture(Size({width or 1}f, {height or 1}f))"
        elif not each.default:
            yield each.name, "emptyList()" if each.type.startswith("List<") else each.sample


def _node_of(view: str, made: Translation, nodes: dict[str, ViewNode]) -> ViewNode | None:
    """A parameter of an included layout has the path of names that leads to its view."""
    first, *_, last = ["", *view.split("/")] if "/" not in view else view.split("/")
    inside = nodes[first].walk() if first in nodes else ()
    return next((node for node in inside if node.id == last), nodes.get(last))


def _tags(view: Shown | None) -> Tags:
    if view is None:
        return ()
    is_merged = view.parent and view.parent.node.tag == "TextInputLayout" and is_field(view.node)
    return _tags(view.parent) + (() if is_merged else (view.node.id or view.node.tag,))


def _wanted(view: Shown) -> tuple[int, int]:
    """The size that a View asks for, which is not the one that it is stretched to."""
    node, width = view.node, view.box[2] - view.box[0]
    across, down = (
        leaves.measure(node, spec, UNBOUNDED).size for spec in (UNBOUNDED, exactly(width))
    )
    return across[0], down[1]


def _solved(made: Translation, size: tuple[int, int]) -> tuple[Job, list[Shown]]:
    is_endless = made.is_endless
    screen = Screen(made.screen.document, made.screen.project, Window(endless=is_endless))
    for node in screen.tree(config := Config(*size)).root.walk():
        node.content = (0, 0) if node.kind == Kind.LIST else node.content
    shown = [view for view in screen.show(config) if not view.node.is_helper]
    # Only the solver can say how large a View is, which the model does not have.
    given = {_tags(view): _wanted(view) for view in shown if view.node.name in made.hosted}
    return Job("", (size[0], math.inf if is_endless else size[1]), given), shown


def migrate(
    roots: Sequence[Path], folder: Path, compiler: Path, sizes: Sequence[tuple[int, int]] = SIZES
) -> list[Migrated]:
    every = {f"app{n}": App(res, folder, f"app{n}") for n, res in enumerate(roots)}
    while True:
        jobs, expected = [], []
        for app in every.values():
            for file, made in app.made.items():
                name = made.function.name
                jobs.append(Job(kotlin.preview(app.package, app.outputs[file], name), sizes[0], {}))
                for size in sizes:
                    job, shown = _solved(made, size)
                    jobs.append(job._replace(entry=f"{app.package}.show{name}()"))
                    expected.append(shown)
        try:
            results = iter(
                kotlin.run(
                    folder,
                    jobs,
                    lambda p, *name: every.get(p, every["app0"]).resource(*name),
                    compiler,
                )
            )
            break
        except kotlin.CompileError as error:
            print(error, file=sys.stderr, flush=True)
            if not sum(_drop(app, error.files) for app in every.values()):
                raise
    truths = iter(expected)
    found = [
        Migrated(file, why, [], []) for app in every.values() for file, why in app.failures.items()
    ]
    for file in (file for app in every.values() for file in app.made):
        previewed, *runs = (next(results) for _ in range(1 + len(sizes)))
        errors = [
            (name, size, error)
            for size, run in zip(sizes, runs, strict=True)
            for name, error in _errors(next(truths), run)
        ]
        failure = next((run.failure for run in (previewed, *runs) if run.failure), "")
        found.append(Migrated(file, failure, errors, previewed.said))
    return found


def _drop(app: App, broken: set[Path]) -> int:
    files = [f for f in app.made if broken & {app.outputs[f], app.entry_file(f)}]
    for file in files:
        del app.made[file]
        app.failures[file] = "it does not compile"
        app.outputs[file].unlink()
        app.entry_file(file).unlink()
    return len(files)


def _errors(shown: Sequence[Shown], result: kotlin.Result) -> Iterator[tuple[str, float]]:
    seen = Counter[Tags]()
    for view in shown:
        if (tags := _tags(view)) == _tags(view.parent):
            continue  # A field and its TextInputLayout are one composable.
        seen[tags], error = seen[tags] + 1, math.inf
        with suppress(IndexError):
            box = result.boxes.get(tags, [])[seen[tags] - 1]
            error = max(abs(a - b) for a, b in zip(view.box, box, strict=True))
        yield view.node.name, error


def _app_name(res: Path) -> str:
    return next(p.name for p in res.resolve().parents if p.name not in ("main", "src", "app"))


def main(folders: Sequence[str] = ()) -> None:
    if not (compiler := kotlin.kotlinc()):
        raise SystemExit("Put kotlinc on the PATH, or name it in KOTLINC.")
    roots = list(map(Path, folders)) or sorted(apps().glob("*/res"))
    with tempfile.TemporaryDirectory() as folder:
        found = migrate(roots, Path(folder), compiler)
        misplaced = kotlin.misplaced_calls(Path(folder), compiler)
    groups = {_app_name(root): [e for e in found if e.file.is_relative_to(root)] for root in roots}
    rows = (
        [
            name,
            share([not each.failure for each in group]),
            share([error <= 2 for each in group for *_, error in each.errors]),
        ]
        for name, group in (groups | {"All": found}).items()
    )
    table("XML to Compose", ["App", "Convert, compile and run", "Views within 2 dp"], rows)
    print(f"\nErrors from Compose's compiler plugin: {len(misplaced)}", *misplaced, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
