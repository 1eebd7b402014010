"""What `pbd layout check` finds in the XML that pbd itself writes.

`python -m benchmarks.own_xml`.
"""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import layout
from benchmarks.compose import designs
from benchmarks.screens import table
from layout import Layout
from layout.android.check import check_files
from layout.report.findings import Finding


def findings(made: Layout, res: Path) -> Iterator[Finding]:
    """In all of its layout files."""
    files = layout.save(made, res / "layout/screen.xml")
    for checked in check_files([file for file in files if file.parent.name.startswith("layout")]):
        yield from checked.findings


def main() -> None:
    rows: dict[str, list[Counter[str]]] = {"Pages": [], "Phone screens": []}
    for design in designs():
        with tempfile.TemporaryDirectory() as folder:
            found = findings(layout.synthesize(design), Path(folder, "res"))
            rows["Pages" if design.flows else "Phone screens"].append(
                Counter(f.rule for f in found)
            )
    lines = (
        [
            name,
            len(counts),
            sum(not each for each in counts),
            ", ".join(f"{n} {rule}" for rule, n in sum(counts, Counter()).most_common()) or "none",
        ]
        for name, counts in rows.items()
    )
    table("Findings in our own XML", ["Designs", "Count", "With none", "Findings"], lines)


if __name__ == "__main__":
    main()
