"""`pbd layout check`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui.commands.choices import FormatOf
from tui.commands.common import PATH, UNUSABLE_INPUT, printable, say
from tui.commands.layout import online_option
from tui.commands.progress import progress

if TYPE_CHECKING:
    from layout.report import Finding

FINDINGS = 1


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
@click.option(
    "--format",
    "form",
    type=FormatOf("layout.report"),
    help="Of the report. [default: by the suffix of --output, or else text]",
)
@click.option("--json", "as_json", is_flag=True, help="Short for --format json.")
@click.option("-o", "--output", type=PATH, help="Write the report to this file.")
@click.option("--assumptions", is_flag=True, help="List each size that had to be guessed.")
@click.option("--fix", is_flag=True, help="Edit Android layouts in place where that mends them.")
@click.option("--diff", is_flag=True, help="Print what --fix would change, for `git apply`.")
@online_option
def check(
    paths: Sequence[Path],
    form: str | None,
    as_json: bool,
    output: Path | None,
    assumptions: bool,
    fix: bool,
    diff: bool,
    online: bool,
) -> None:
    """Find what breaks between a small phone and a tablet.

    PATH is an Android layout, a web page, or a folder such as a project. Every width is covered,
    and for Android also landscape, RTL, and text 30% larger or longer. The exit status is 1 if
    there are findings.
    """
    from layout import InputError, report
    from layout.base.files import write_files
    from layout.base.words import counted
    from layout.read import PAGES
    from layout.report.findings import errors_in, findings_in, summary
    from pbd.layouts import checking

    form = "json" if as_json else form or (report.format_of(output) if output else "text")
    files = checking.files_to_check(paths)
    if output and output.resolve() in {file.resolve() for file in files}:
        raise InputError(f"{output}: it is an input, and would be replaced. Choose another -o.")
    if fix or diff:
        # Standard output is for one thing: a diff and text go together, but not a diff and JSON.
        mended = _repair(files, write=not diff, to_stderr=not (diff or output or form == "text"))
        if diff and mended:
            sys.exit(FINDINGS)
    if pages := sum(file.suffix.lower() in PAGES for file in files):
        say(f"Drawing {counted(pages, 'page')} in a browser, which takes a few seconds each.")
    checked = checking.check(files, pictures=form == "html", online=online)
    results = list(progress(checked, len(files), "Checked"))
    rendered = report.FORMATS[form].render(results)
    if output:
        write_files({output: rendered.encode(errors="replace")})
    elif not diff:
        click.echo(printable(rendered), nl=False)
    guesses = dict.fromkeys(words for result in results for words in result.assumptions)
    for words in guesses if assumptions else ():
        say(words)
    for error in errors_in(results):
        say(f"pbd: {error}")
    say(summary(results) + f" The report is {output}." * bool(output))
    if guesses and not assumptions:
        say(f"{counted(len(guesses), 'assumption')} had to be made; --assumptions lists them.")
    if not (fix or diff) and any(map(_may_be_mended, findings_in(results))):
        say("--diff shows what small edits can mend, and --fix makes them.")
    if errors_in(results):
        sys.exit(UNUSABLE_INPUT)
    if any(finding.is_fault for finding in findings_in(results)):
        sys.exit(FINDINGS)


def _may_be_mended(finding: Finding) -> bool:
    return finding.is_fault and finding.path.suffix.lower() == ".xml"


def _repair(files: Sequence[Path], *, write: bool, to_stderr: bool) -> int:
    from layout.base.words import counted
    from pbd.layouts import checking

    repairs = list(filter(None, progress(checking.repairs(files), len(files), "Tried edits in")))
    if not repairs:
        say("Found nothing that a small edit can mend.")
        return 0
    if write:
        checking.save(repairs)
    for each in repairs:
        on_terminal = to_stderr or sys.stdout.isatty()
        shown = printable(each.diff.replace("\r\n", "\n")) if on_terminal else each.diff
        click.echo(shown, nl=False, err=to_stderr)
    mended = counted(sum(each.mended for each in repairs), "finding")
    say(f"{'Mended' if write else 'Would mend'} {mended} in {counted(len(repairs), 'file')}.")
    return len(repairs)
