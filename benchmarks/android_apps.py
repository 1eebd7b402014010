"""`check` on whole public apps, and on layout bugs that their histories show were fixed.

`python -m benchmarks.android_apps CLONES [findings] [bugs]`, where CLONES holds a git clone of each
repository in `android_labels.json`, as `OWNER/NAME`. The apps are read, and never built.
"""

from __future__ import annotations

import io
import json
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.golden import share
from benchmarks.screens import table
from layout.android.check import check_files
from layout.android.files import layouts_in
from layout.report.findings import Finding, findings_in

LABELS = json.loads(Path(__file__).with_name("android_labels.json").read_text())

_READ = (".xml", ".java", ".kt", ".gradle", ".kts")


@contextmanager
def checkout(clone: Path, commit: str) -> Iterator[Path]:
    """Its resources and code. A snapshot may lack large files, which `git archive` would need."""
    listed = subprocess.check_output(["git", "-C", clone, "ls-tree", "-rz", "--name-only", commit])
    endings = {end for end in _READ if f"{end}\0".encode() in listed}
    command = ["git", "-C", str(clone), "archive", commit, *(f"*{end}" for end in endings)]
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(fileobj=io.BytesIO(subprocess.check_output(command))) as archive,
    ):
        for member in (each for each in archive if each.isfile()):
            archive.extract(member, folder)
        yield Path(folder)


def key(finding: Finding) -> str:
    return f"{finding.path.parent.name}/{finding.path.name}:{finding.line} {finding.rule}"


def findings(clones: Path) -> None:
    names, rows = [], []
    for repository, commit in LABELS["apps"].items():
        with checkout(clones / repository, commit) as app:
            start = time.process_time()
            results = list(check_files(layouts_in(app)))
            found, cost = findings_in(results), time.process_time() - start
        names += [f"{repository} {key(each)}" for each in found]
        rows.append([repository, str(len(results)), str(len(found)), f"{cost:.1f} s"])
    table("Apps", ["App", "Layouts", "Findings", "CPU"], rows)
    truth = {name: label["true"] for name, label in LABELS["findings"].items()}
    rows = [
        ["As drawn", share(list(truth.values()))],
        ["Those still reported", share([truth[name] for name in names if name in truth])],
    ]
    table("Precision of a random sample, model-labelled", ["Findings", "True"], rows)


def bugs(clones: Path) -> Iterator[list[str]]:
    """A bug is found if its file has a finding before the fix that it does not have after it."""
    found = []
    for bug in LABELS["bugs"]:
        seen = []
        for commit in (bug["fix"] + "^", bug["fix"]):
            with checkout(clones / bug["app"], commit) as app:
                files = [each for each in layouts_in(app) if each.match(bug["file"])]
                results = list(check_files(files, named=files))
                seen.append({(each.rule, each.view) for each in findings_in(results)})
        found.append(bool(gone := seen[0] - seen[1]))
        yield [bug["app"], bug["what"], ", ".join(f"{rule} {view}" for rule, view in sorted(gone))]
    yield ["All", "", share(found)]


def main(clones: Path, parts: Sequence[str]) -> None:
    if "findings" in parts:
        findings(clones)
    if "bugs" in parts:
        table("Fixed bugs", ["App", "Bug", "Found as"], bugs(clones))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ("findings", "bugs"))
