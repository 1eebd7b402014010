"""The results of a check, for people and for programs. A format is one entry in FORMATS."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from layout.base.errors import InputError
from layout.report import page, plain, sarif
from layout.report.findings import Checked, Finding, Picture, Rule, Shape

__all__ = ["FORMATS", "Checked", "Finding", "Picture", "Rule", "Shape", "format_of"]


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    render: Callable[[Sequence[Checked]], str]


FORMATS = {
    "text": Format((".txt",), plain.as_text),
    "json": Format((".json",), plain.as_json),
    "sarif": Format((".sarif",), sarif.render),
    "html": Format((".html", ".htm"), page.render),
}


def format_of(path: Path) -> str:
    name = path.name.lower().replace(".sarif.json", ".sarif")
    for known, (suffixes, _) in FORMATS.items():
        if name.endswith(suffixes):
            return known
    listed = ", ".join(known.suffixes[0] for known in FORMATS.values())
    raise InputError(f"{path}: its format is not known from its name. End it in one of {listed}.")
