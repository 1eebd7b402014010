"""Sets up `.venv`, and then opens the demo, a shell or the tests. It needs only Python.

python3 start.py [demo | shell | test [PYTEST OPTIONS] | train]
"""

from __future__ import annotations

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")

# Each includes those before it. The shipped models were trained with this release of torch.
SETUPS = {"all": [".[all]"], "dev": [".[dev]"], "train": [".[dev,train]", "torch==2.13.0"]}


def install(setup: str) -> None:
    stamps = [ENVIRONMENT / f"installed-{name}" for name in SETUPS]
    stamps = stamps[: list(SETUPS).index(setup) + 1]
    changed = (ROOT / "pyproject.toml").stat().st_mtime
    if stamps[-1].exists() and stamps[-1].stat().st_mtime >= changed:
        return
    print("Installing pbd in .venv. This takes a minute or two, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = ["python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if run(*pip, "--editable", *SETUPS[setup]):
        sys.exit("The installation failed. pip's own message is above.")
    for stamp in stamps:
        stamp.touch()


def run(program: str, *words: str) -> int:
    """A program of the environment, or one with a full path, with `pbd` on its PATH."""
    path = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PATH": path, "VIRTUAL_ENV": str(ENVIRONMENT)}
    with subprocess.Popen([PROGRAMS / program, *words], cwd=ROOT, env=variables) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # It is the program's to answer.
                continue


def shell() -> int:
    print("`pbd` works in this shell. `exit` leaves it, and `start.py shell` opens another.")
    return run(os.environ["COMSPEC"] if os.name == "nt" else os.environ.get("SHELL", "/bin/sh"))


def main(job: str = "demo", *options: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"pbd needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    setups = {"demo": "all", "shell": "all", "test": "dev", "train": "train"}
    if job not in setups:
        sys.exit(__doc__)
    install(setups[job])
    if job == "test":
        return run("pytest", "-n", "3", "--dist", "loadfile", *options)
    if job == "demo":
        return run("pbd", "demo", *options) or shell()
    return shell() if job == "shell" else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
