"""Findings as a compiler would print them, and as JSON."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from layout.report.findings import Checked, Finding, errors_in, findings_in

JSON_VERSION = 1


def as_text(results: Sequence[Checked]) -> str:
    lines = []
    for each in findings_in(results):
        lines.append(f"{each.path}:{each.line}: {each.rule.level}: {each.message} [{each.rule}]")
        lines += [f"    {each.where}."] * each.is_fault
        lines += [f"    {each.inclusion}"] * bool(each.included_by)
        lines += [f"    Assumed: {words}." for words in each.assumptions]
        lines.append(f"    Fix: {each.fix}")
    return "".join(f"{line}\n" for line in lines)


def as_json(results: Sequence[Checked]) -> str:
    report = {
        "version": JSON_VERSION,
        "files": len(results),
        "findings": list(map(fields, findings_in(results))),
        "errors": list(map(str, errors_in(results))),
        "assumptions": list(dict.fromkeys(w for result in results for w in result.assumptions)),
    }
    return json.dumps(report) + "\n"


def fields(finding: Finding) -> dict[str, Any]:
    return {
        "file": str(finding.path),
        "line": finding.line,
        "rule": finding.rule,
        "level": finding.rule.level,
        "view": finding.view,
        "message": finding.message,
        "fix": finding.fix,
        "device": finding.device,
        "settings": finding.settings,
        "widths": [(run[0], run[-1]) for run in finding.widths],
        "starts_at": finding.starts_at,
        "assumptions": finding.assumptions,
        "included_by": [{"file": str(path), "line": line} for path, line in finding.included_by],
    }
