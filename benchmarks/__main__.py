"""All the figures in docs/benchmarks.md, one benchmark after another."""

import subprocess
import sys

NAMES = (
    *("accuracy", "speed", "golden", "android", "compose", "web", "pages", "page_speed"),
    *("gestures", "vision", "modules"),
    *("text", "macros", "whole_programs", "batches", "miniwob", "browser_speed", "chores"),
)

# Each has a process of its own, so that one's memory and missing tools do not touch the others.
failed = [n for n in NAMES if subprocess.run([sys.executable, "-m", f"benchmarks.{n}"]).returncode]
sys.exit(f"These did not finish: {', '.join(failed)}" if failed else 0)
