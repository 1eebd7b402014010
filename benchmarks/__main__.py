"""Runs the benchmarks that are named, or all, and writes their tables into docs/benchmarks.md."""

import os
import subprocess
import sys
from pathlib import Path

NAMES = """
    accuracy speed golden android compose migration own_xml
    web pages page_speed previews gestures markup meaning react diffs conversion
    vision screenshots modules
    text macros whole_programs batches miniwob browser_speed chores
""".split()  # noqa: SIM905
_OPTIONS = {"chores": ["--both"]}

os.environ["PBD_FIGURES"] = str(Path(__file__).parent.parent / "docs" / "benchmarks.md")
names = sys.argv[1:] or NAMES
# Each has a process of its own, so that one's memory and missing tools do not touch the others.
commands = {n: [sys.executable, "-m", f"benchmarks.{n}", *_OPTIONS.get(n, ())] for n in names}
failed = [name for name, command in commands.items() if subprocess.run(command).returncode]
sys.exit(f"These did not finish: {', '.join(failed)}" if failed else 0)
