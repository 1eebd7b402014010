"""Runs the benchmarks that are named, or all, and writes their tables into docs/benchmarks.md."""

import os
import subprocess
import sys
from pathlib import Path

NAMES = (
    *(
        "accuracy",
        "speed",
        "golden",
        "android",
        "compose",
        "migration",
        "own_xml",
        "web",
        "pages",
        "page_speed",
    ),
    *("previews", "gestures", "vision", "screenshots", "modules"),
    *("text", "macros", "whole_programs", "batches", "miniwob", "browser_speed", "chores"),
)

os.environ["PBD_FIGURES"] = str(Path(__file__).parent.parent / "docs" / "benchmarks.md")
names = sys.argv[1:] or NAMES
# Each has a process of its own, so that one's memory and missing tools do not touch the others.
failed = [n for n in names if subprocess.run([sys.executable, "-m", f"benchmarks.{n}"]).returncode]
sys.exit(f"These did not finish: {', '.join(failed)}" if failed else 0)
