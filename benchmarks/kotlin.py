"""Compiling Kotlin with `kotlinc`, and running it on the tests' model of Compose."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from layout.android.read.fonts import WEIGHTS, metrics

MODEL = Path(__file__).parents[1] / "tests" / "layout" / "android" / "compose_model"

_QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xss16m"]
_OPTIONS = [*(f"-J{option}" for option in (*_QUICK_START, "-Xmx3g")), "-nowarn"]
_SCREENS_IN_A_FUNCTION = 100

Tags = tuple[str, ...]
"""The test tags of a view and of all that lies around it, from the outside in."""
Resource = Callable[[str, str, str], str | Sequence[float]]
"""From a package, a type and a name to a string, a length, or a width and a height."""


class Job(NamedTuple):
    entry: str
    """Kotlin that shows a screen."""
    size: tuple[float, float]
    given: Mapping[Tags, tuple[float, float]]
    """The sizes of what the model can't measure."""


class Result(NamedTuple):
    boxes: dict[Tags, list[list[float]]]
    """In dp. Views with the same tags are in their order."""
    said: list[str]
    """Its texts, with `[x]` or `[ ]` for each toggle."""
    failure: str


class CompileError(Exception):
    def __init__(self, output: str) -> None:
        super().__init__(output)
        self.files = set(map(Path, re.findall(r"(?m)^(\S+\.kt):\d+:\d+: error", output)))


def kotlinc() -> Path | None:
    found = shutil.which(os.environ.get("KOTLINC", "kotlinc"))
    return Path(found).resolve() if found else None


def _hex(text: str) -> str:
    return text.encode("utf-16-be", "surrogatepass").hex()


def _text(digits: str) -> str:
    return bytes.fromhex(digits).decode("utf-16-be", "surrogatepass")


def run(folder: Path, jobs: Sequence[Job], resource: Resource, compiler: Path) -> list[Result]:
    """Compile all the Kotlin in the folder, with stand-ins for R and for the Views it names."""
    around, classes = folder / "around", folder / "classes"
    shutil.rmtree(around, ignore_errors=True)
    sources = sorted(folder.rglob("*.kt"))
    entries = {entry: at for at, entry in enumerate(dict.fromkeys(job.entry for job in jobs))}
    texts = [file.read_text() for file in sources]
    values, declared = _resources([*texts, *entries], resource)
    around.mkdir()
    for number, code in enumerate([*declared, *_views(texts), _main(list(entries))]):
        (around / ("Main.kt" if "fun main" in code else f"Part{number}.kt")).write_text(code)
    command: list[str | Path] = [
        "bash",
        compiler,
        *_OPTIONS,
        "-d",
        classes,
        MODEL,
        around,
        *sources,
    ]
    if (compiled := subprocess.run(command, capture_output=True, text=True, cwd="/")).returncode:
        raise CompileError(re.sub(r"(?m)^(?=\S+\.kt:)/?", "/", compiled.stderr))
    lines = [" ".join(values), *_faces(), *(_line(job, entries[job.entry]) for job in jobs)]
    path = os.pathsep.join(map(str, [classes, compiler.parents[1] / "lib/kotlin-stdlib.jar"]))
    command = ["java", *_QUICK_START, "-cp", path, "MainKt"]
    return list(
        map(
            _result,
            subprocess.check_output(command, input="\n".join(lines), text=True).splitlines(),
        )
    )


def misplaced_calls(folder: Path, compiler: Path) -> list[str]:
    """What Compose's own compiler plugin finds wrong in the written code, once `run` has run.

    Its checks need only the annotation. It goes no further, as the model itself does not pass them.
    """
    plugin = compiler.parents[1] / "lib/compose-compiler-plugin.jar"
    sources = [file for file in folder.rglob("*.kt") if file.name != "Main.kt"]
    options = [*_OPTIONS, f"-Xplugin={plugin}", "-d", str(folder / "unused")]
    command: list[str | Path] = ["bash", compiler, *options, MODEL, *sources]
    errors = re.findall(
        r"(?m)^.*: error: .*", subprocess.run(command, capture_output=True, text=True).stderr
    )
    if not any(MODEL.name in error for error in errors):
        raise RuntimeError("The plugin found nothing in the model, so its checks did not run.")
    return [error for error in errors if MODEL.name not in error]


def preview(package: str, file: Path, function: str) -> str:
    """An entry for a file's preview, which is private."""
    owner = f"{package}.{file.stem[0].upper()}{file.stem[1:]}Kt".lstrip(".")
    method = f'Class.forName("{owner}").getDeclaredMethod("{function}Preview")'
    return f"{method}.apply {{ isAccessible = true }}.invoke(null)"


def _main(entries: Sequence[str]) -> str:
    parts = [
        entries[at : at + _SCREENS_IN_A_FUNCTION]
        for at in range(0, len(entries), _SCREENS_IN_A_FUNCTION)
    ]
    lists = [",\n".join(f"{{ {entry} }}" for entry in part) for part in parts]
    functions = [f"fun part{n}() = listOf<() -> Unit>(\n{each}\n)" for n, each in enumerate(lists)]
    every = " + ".join(f"part{number}()" for number in range(len(parts)))
    return "\n".join([*functions, f"fun main() = model.run({every})"])


def _resources(texts: Iterable[str], resource: Resource) -> tuple[list[str], list[str]]:
    values: list[str] = []
    ids: dict[str, dict[str, dict[str, int]]] = defaultdict(lambda: defaultdict(dict))
    for text in texts:
        own = re.search(r"(?m)^import ([\w.]+)\.R$", text) or re.match(r"package (\S+)", text)
        for framework, kind, name in re.findall(r"(android\.)?\bR\.(\w+)\.([\w`]+)", text):
            package = "android" if framework else own[1] if own else ""
            if name not in (known := ids[package][kind]):
                known[name], value = len(values), resource(package, kind, name.strip("`"))
                values.append(_hex(value) if isinstance(value, str) else ",".join(map(str, value)))
    files = []
    for package, kinds in ids.items():
        lines = [f"package {package}" * bool(package), "object R {"]
        for kind, names in kinds.items():
            lines += [
                f"object {kind} {{",
                *(f"const val {n} = {at}" for n, at in names.items()),
                "}",
            ]
        files.append("\n".join([*lines, "}"]))
    return values, files


def _views(texts: Iterable[str]) -> Iterator[str]:
    classes = set()
    for text in texts:
        hosted = re.findall(r"(?:context ->|, null\) as)\s+(\w+)", text) + re.findall(
            r": \((\w+)\) -> Unit = \{\}", text
        )
        for package, name, alias in re.findall(r"(?m)^import (\S+)\.(\w+)(?: as (\w+))?$", text):
            classes |= (
                {(package, name)} if (alias or name) in {*hosted} - {"LayoutInflater"} else set()
            )
    for package, name in sorted(classes):
        yield f"package {package}\nclass {name}(of: android.view.Context) : android.view.View(of)"


def _faces() -> Iterator[str]:
    for advances, kerning in map(metrics, WEIGHTS):
        yield " ".join(f"{_hex(key)}:{units}" for key, units in (advances | kerning).items())


def _line(job: Job, number: int) -> str:
    given = (f"/{'/'.join(map(_hex, tags))}:{w},{h}" for tags, (w, h) in job.given.items())
    return " ".join([f"{number} {job.size[0]} {job.size[1]}".replace("inf", "Infinity"), *given])


def _result(line: str) -> Result:
    placed, said, failure = line.split("|")
    boxes = defaultdict(list)
    for path, box in re.findall(r"/(\S*):(\S+)", placed):
        boxes[tuple(map(_text, path.split("/")))].append(list(map(float, box.split(","))))
    return Result(boxes, list(map(_text, said.split())), _text(failure))
