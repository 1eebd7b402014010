"""What this machine lacks for each part of pbd, and how to get it."""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from importlib import import_module, metadata
from typing import NamedTuple

from packaging.requirements import Requirement

from layout import InputError, chromium
from layout.base.errors import blaming
from layout.base.extras import install_command
from pbd import home

DISTRIBUTION = "pbd-assistant"

PURPOSES = {
    "core": "layouts, forms and saved work",
    "secrets": "passwords that need not be asked for",
    "browser": "macros in a browser, and web pages as designs",
    "desktop": "macros in desktop programs",
    "vision": "screenshots and sketches as designs",
    "modules": "libraries of reusable modules",
    "train": "training the models anew",
}
_EXTRAS = ("browser", "desktop", "vision", "modules", "train")
_LIBRARIES = {
    "libGL": "sudo apt install libgl1",
    "libglib": "sudo apt install libglib2.0-0",
    "libgomp": "sudo apt install libgomp1",
    "libomp": "brew install libomp",
}


class Finding(NamedTuple):
    part: str
    subject: str
    is_fine: bool
    detail: str
    """What was found; or else the cause and the next step."""


def examine(part: str) -> Iterator[Finding]:
    """A part's packages, and once they are there, what it needs of the machine."""
    checks = _CHECKS.get(part, {})
    if part == "core" or part in _EXTRAS:
        yield (packages := _finding(part, "packages", lambda: _packages(part)))
        if not packages.is_fine:  # Only what needs no package can still be checked.
            checks = {
                k: check for k, check in checks.items() if check in (_home, _browser, _npm, _fonts)
            }
    for subject, check in checks.items():
        yield (finding := _finding(part, subject, check))
        if not finding.is_fine and check is _display:  # Accessibility is a part of it.
            return


def _finding(part: str, subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(part, subject, True, check())
    except InputError as error:
        return Finding(part, subject, False, str(error))


def _packages(part: str) -> str:
    found, faults = [], []
    for wanted in _requirements("" if part == "core" else part):
        try:
            version = metadata.version(wanted.name)
        except metadata.PackageNotFoundError:
            faults.append(f"{wanted.name} is not installed")
            continue
        found.append(f"{wanted.name} {version}")
        if not wanted.specifier.contains(version, prereleases=True):
            faults.append(f"{wanted.name} {version} is not {wanted.specifier}")
    if faults:
        command = install_command("" if part == "core" else part)
        raise InputError(f"{', '.join(faults)}. Run: {command}")
    if len(found) > 4:
        return f"all {len(found)} are installed"
    return ", ".join(found) or "not listed in this install; install pbd again to update it"


def _requirements(extra: str) -> Iterator[Requirement]:
    """From the installed metadata, so that this can't disagree with pyproject.toml."""
    try:
        declared = map(Requirement, metadata.requires(DISTRIBUTION) or ())
    except metadata.PackageNotFoundError:
        raise InputError("pbd is not installed. In its source folder, run: pip install .") from None
    for each in declared:
        is_core = not each.marker or each.marker.evaluate({"extra": ""})
        in_extra = not is_core and each.marker and each.marker.evaluate({"extra": extra})
        if in_extra and each.name == DISTRIBUTION:
            yield from (inner for name in sorted(each.extras) for inner in _requirements(name))
        elif in_extra if extra else is_core:
            yield each


def _loading(*modules: str) -> str:
    """A compiled package may be installed, and still lack a library of the system."""
    for name in modules:
        try:
            import_module(name)
        except (ImportError, OSError, ValueError) as error:  # XGBoost's is a ValueError.
            cause = str(error).strip().partition("\n")[0]
            remedies = (how for library, how in _LIBRARIES.items() if library in str(error))
            remedy = next(remedies, "install it again")
            raise InputError(f"{name} does not load ({cause}). To mend that: {remedy}") from None
    return ", ".join(modules)


def _npm() -> str:
    if not (program := shutil.which("npm")):
        raise InputError("training fetches page templates with it. Install Node.js.")
    return program


def _fonts() -> str:
    from layout.training.vision.fonts import check_fonts

    check_fonts()
    return "those that training pictures are drawn with"


def _home() -> str:
    folder = home.folder("macros")
    with blaming(folder), tempfile.TemporaryFile(dir=folder):
        return str(folder.parent)


def _keyring() -> str:
    import keyring

    backend = keyring.get_keyring()
    if backend.priority <= 0:
        how = (
            "Install and unlock one, as with: sudo apt install gnome-keyring"
            if sys.platform == "linux"
            else "Unset PYTHON_KEYRING_BACKEND."
        )
        raise InputError(
            f"there is none, so secrets are asked for or taken from PBD_SECRET_ variables. {how}"
        )
    return str(backend.name)


def _browser() -> str:
    return str(chromium.find())


def _display() -> str:
    from pbd.surfaces.desktop import DesktopSurface, hint

    with DesktopSurface():
        return f"it can be watched and typed into. {hint()}"


def _accessibility() -> str:
    from pbd.surfaces.desktop.session import open_platform

    with closing(open_platform()) as platform:
        if fault := platform.accessibility_fault():
            raise InputError(f"{fault} Until then, controls are found only by their pictures.")
    return "programs can report their controls"


_CHECKS: dict[str, dict[str, Callable[[], str]]] = {
    "core": {"data folder": _home, "libraries": partial(_loading, "onnxruntime", "z3")},
    "secrets": {"keyring": _keyring},
    "browser": {"program": _browser, "libraries": partial(_loading, "playwright.sync_api")},
    "desktop": {"display": _display, "accessibility": _accessibility},
    "vision": {"libraries": partial(_loading, "cv2", "rapidocr", "spellchecker")},
    "modules": {"libraries": partial(_loading, "sklearn", "xgboost")},
    "train": {
        "libraries": partial(_loading, "onnx", "torch"),
        "npm": _npm,
        "browser": _browser,
        "fonts": _fonts,
    },
}
