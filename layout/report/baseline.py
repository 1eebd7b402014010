"""The findings that a team has accepted for now, so that a check reports only new ones."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Container, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from layout.base.errors import InputError, blaming, first_fault
from layout.base.files import parse_json, read_bytes, write_files
from layout.base.versions import check_format
from layout.base.words import counted
from layout.report.findings import Checked, Finding, Rule, findings_in

FORMAT, VERSION = "pbd-baseline", 1


class KnownFinding(NamedTuple):
    """It has no line or size, and so outlasts edits elsewhere in the file."""

    file: str
    """From the baseline's own folder."""
    rule: str
    view: str


class _Stored(BaseModel):
    findings: list[KnownFinding]


class Baseline(NamedTuple):
    path: Path
    entries: Counter[KnownFinding]

    @classmethod
    def read(cls, path: Path, *, missing_ok: bool = False) -> Baseline:
        with blaming(path):
            if not path.exists():
                if missing_ok:
                    return cls(path, Counter())
                raise InputError("there is no such baseline. Make it with --write-baseline.")
            stored = parse_json(read_bytes(path))
            check_format(stored, FORMAT, VERSION, "it is no baseline. Give another file.")
            try:
                return cls(path, Counter(_Stored.model_validate(stored).findings))
            except ValidationError as error:
                raise InputError(f"{first_fault(error)}. Correct or delete the file.") from None

    def save(self) -> None:
        """Sorted, with a finding to a line, so that it merges well."""
        lines = (json.dumps(each._asdict()) for each in sorted(self.entries.elements()))
        listed = ",".join(f"\n    {line}" for line in lines)
        head = f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n  "findings": ['
        write_files({self.path: f"{head}{listed}\n  ]\n}}\n".encode()})

    def lists(self, finding: Finding) -> bool:
        return self._entry(finding) in self.entries

    def updated(self, results: Sequence[Checked], rules: Container[Rule]) -> Baseline:
        """What it says of other files and rules stays, unless those files are gone."""
        kept = self.entries - self._about(results, rules)
        entries = [each for each in kept.elements() if (self.path.parent / each.file).exists()]
        found = Counter(self._entry(each) for each in findings_in(results))
        return self._replace(entries=Counter(entries) | found)

    def applied(
        self, results: Sequence[Checked], rules: Container[Rule]
    ) -> tuple[list[Checked], str]:
        """The results with only the new findings, and what was left out, in words."""
        unmet, new, found = self.entries.copy(), [], findings_in(results)
        for finding in found:
            unmet[entry := self._entry(finding)] -= 1
            new += [finding] * (unmet[entry] < 0)
        said = f"{self.path} lists {counted(len(found) - len(new), 'known finding')}."
        if mended := (unmet & self._about(results, rules)).total():
            said += f" {mended} more no longer show, and --write-baseline drops them."
        first, *others = (each._replace(findings=()) for each in results)
        return [first._replace(findings=new), *others], said

    def _about(self, results: Sequence[Checked], rules: Container[Rule]) -> Counter[KnownFinding]:
        files = {self._name(each.path) for each in results if each.was_read}
        return Counter(e for e in self.entries.elements() if e.file in files and e.rule in rules)

    def _entry(self, finding: Finding) -> KnownFinding:
        # A view with no id is named for its class and numbered, and new views change the numbers.
        view = re.sub(r"^([A-Z]\w*?)_\d+$", r"\1", finding.view)
        return KnownFinding(self._name(finding.path), finding.rule.value, view)

    def _name(self, file: Path) -> str:
        return Path(os.path.relpath(file.resolve(), self.path.resolve().parent)).as_posix()
