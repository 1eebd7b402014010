"""`pbd layout check`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui.commands.choices import FormatOf
from tui.commands.common import PATH, UNUSABLE_INPUT, say
from tui.commands.layout import online_option
from tui.commands.progress import progress
from tui.terminal import printable

if TYPE_CHECKING:
    from layout.report import Finding
    from pbd.layouts.checking import Repair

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
@click.option(
    "--select", multiple=True, metavar="RULE,...", help="Report only these rules, such as overlap."
)
@click.option("--ignore", multiple=True, metavar="RULE,...", help="Leave out these rules.")
@click.option("--baseline", type=PATH, help="Report only findings that this file does not list.")
@click.option("--write-baseline", type=PATH, help="List the present findings in this file.")
@click.option("--assumptions", is_flag=True, help="List each size that had to be guessed.")
@click.option("--fix", is_flag=True, help="Edit Android layouts in place where that mends them.")
@click.option("--diff", is_flag=True, help="Print what --fix would change, for `git apply`.")
@online_option
def check(
    paths: Sequence[Path],
    form: str | None,
    as_json: bool,
    output: Path | None,
    select: Sequence[str],
    ignore: Sequence[str],
    baseline: Path | None,
    write_baseline: Path | None,
    assumptions: bool,
    fix: bool,
    diff: bool,
    online: bool,
) -> None:
    """Find what breaks between a small phone and a tablet.

    PATH is an Android layout, a web page, or a folder such as a project. Every width is covered,
    and for Android also landscape, RTL, text up to twice as large, the app's translations and
    long run-time text. The exit status is 1 if there are findings.
    """
    from layout import InputError, report
    from layout.base.files import write_files
    from layout.base.traffic import PAGES
    from layout.base.words import counted
    from layout.report.baseline import Baseline
    from layout.report.findings import chosen_rules, errors_in, findings_in, summary
    from pbd.layouts import checking

    form = "json" if as_json else form or (report.format_of(output) if output else "text")
    if baseline and write_baseline:
        raise click.UsageError("Give either --baseline or --write-baseline.")
    files, rules = checking.files_to_check(paths), chosen_rules(select, ignore)
    known = Baseline.read(baseline) if baseline else None
    recorded = Baseline.read(write_baseline, missing_ok=True) if write_baseline else None
    inputs = filter(None, [*files, baseline, write_baseline])
    if output and output.resolve() in {file.resolve() for file in inputs}:
        raise InputError(f"{output}: it is an input, and would be replaced. Choose another -o.")
    if fix or diff:
        # Standard output is for one thing: a diff and text go together, but not a diff and JSON.
        to_stderr = not (diff or output or form == "text")
        tried = checking.repairs(
            files, lambda each: each.rule in rules and not (known and known.lists(each)), paths
        )
        repairs = list(filter(None, progress(tried, len(files), "Tried edits in")))
        mended = _repair(repairs, write=not diff, to_stderr=to_stderr)
        if diff and mended:
            sys.exit(FINDINGS)
    if pages := sum(file.suffix.lower() in PAGES for file in files):
        say(f"Drawing {counted(pages, 'page')} in a browser, which takes a few seconds each.")
    checked = checking.check(
        files, pictures=form == "html", online=online, rules=rules, named=paths
    )
    results = list(progress(checked, len(files), "Checked"))
    if recorded and not errors_in(results):
        known = recorded.updated(results, rules)
        known.save()
    if known:
        results, remarks = known.applied(results, rules)
        say(remarks)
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


def _repair(repairs: Sequence[Repair], *, write: bool, to_stderr: bool) -> int:
    from layout.base.words import counted
    from pbd.layouts import checking

    if not repairs:
        say("Found nothing that a small edit can mend.")
        return 0
    if write:
        checking.save(repairs)
    for each in repairs:
        on_terminal = to_stderr or sys.stdout.isatty()
        # As bytes, a patch keeps its line ends on Windows too.
        shown = printable(each.diff.replace("\r\n", "\n")) if on_terminal else each.diff.encode()
        click.echo(shown, nl=False, err=to_stderr)
    mended = counted(sum(each.mended for each in repairs), "finding")
    say(f"{'Mended' if write else 'Would mend'} {mended} in {counted(len(repairs), 'file')}.")
    return len(repairs)
