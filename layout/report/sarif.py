"""SARIF 2.1.0, which code-scanning services and editors read."""

from __future__ import annotations

import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from layout.base.files import from_here
from layout.report.findings import Checked, Finding, Rule, errors_in, findings_in
from layout.report.plain import fields

_SILENCING = (
    'If it is meant, add `tools:ignore="{0}"` to an Android view, record it with '
    "`--write-baseline`, or turn the rule off with `--ignore {0}`."
)
_PROPERTIES = ("view", "device", "settings", "widths", "starts_at", "assumptions")


def render(results: Sequence[Checked]) -> str:
    rules = [
        {
            "id": rule,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": f"{rule.summary} {rule.help}"},
            "help": {
                "text": f"{rule.help} {_SILENCING.format(rule)}",
                "markdown": f"{rule.help}\n\n{_SILENCING.format(rule)}",
            },
            "defaultConfiguration": {"level": rule.level},
        }
        for rule in Rule
    ]
    errors = [{"level": "error", "message": _message(str(e))} for e in errors_in(results)]
    run = {
        "tool": {"driver": {"name": "pbd", "version": version("pbd-assistant"), "rules": rules}},
        "invocations": [{"executionSuccessful": not errors, "toolExecutionNotifications": errors}],
        "results": list(map(_result, findings_in(results))),
    }
    log = {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [run],
    }
    return json.dumps(log, indent=2) + "\n"


def _result(finding: Finding) -> dict[str, Any]:
    place = _place(finding.path, finding.line)
    hosts = [
        {"id": number, "physicalLocation": _place(*host), "message": {"text": "Included here."}}
        for number, host in enumerate(finding.included_by)
    ]
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(Rule).index(finding.rule),
        "level": finding.rule.level,
        "message": _message(f"{finding.message}. {finding.where}. {finding.fix}"),
        "locations": [{"physicalLocation": place, "logicalLocations": [{"name": finding.view}]}],
        "relatedLocations": hosts,
        "properties": {key: value for key, value in fields(finding).items() if key in _PROPERTIES},
    }


def _place(path: Path, line: int) -> dict[str, Any]:
    return {"artifactLocation": {"uri": _uri(path)}, "region": {"startLine": max(1, line)}}


def _message(words: str) -> dict[str, str]:
    """In SARIF, brackets make links and braces make placeholders."""
    escapes = {"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}
    return {"text": words.translate(str.maketrans(escapes))}


def _uri(path: Path) -> str:
    """Relative to the working folder where it can be, since services match it to a repository."""
    path = from_here(path)
    return path.as_uri() if path.is_absolute() else quote(path.as_posix())
