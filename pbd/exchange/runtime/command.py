# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated, arg-type"
"""The script as a command."""

import argparse
import csv
import getpass
import os
import re
import shutil
import sys
import unicodedata

from playwright.sync_api import Error, sync_playwright

from .texts import address


def main(run, url, inputs):
    parser = argparse.ArgumentParser()
    parser.add_argument("--url", default=url, help="where to start")
    parser.add_argument("--headless", action="store_true")
    for name, kind in inputs.items():
        if kind in ("text", "list"):
            many = "*" if kind == "list" else None
            parser.add_argument(f"--{name.replace('_', '-')}", required=True, nargs=many)
    given = vars(parser.parse_args())
    for name, variable in inputs.items():
        if name not in given:  # A secret comes from the environment, or is asked for.
            given[name] = os.environ.get(variable) or getpass.getpass(f"{name}: ")
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_browser(),
            headless=given["headless"] or not has_screen,
            args=["--disable-background-networking", "--disable-component-update"],
            chromium_sandbox=not hasattr(os, "geteuid") or os.geteuid() != 0,
        )
        page = browser.new_context().new_page()
        try:
            page.goto(address(given["url"]))
            reads = run(page, **{name: given[name] for name in inputs})
        except (Error, RuntimeError) as error:
            sys.exit(f"Stopped: {error}")
    sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # type: ignore[union-attr]
    if reads.table:
        print_table(reads.table)
    else:
        sys.stdout.writelines(f"{name}: {value}\n" for name, value in reads.items())


def print_table(rows):
    """As CSV. A spreadsheet takes no cell of it for a formula."""

    def inert(text):
        is_risky = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
        return f"'{text}" if is_risky and not re.fullmatch(r"-\d+([.,]\d+)?", text) else text

    names = list(dict.fromkeys(name for row in rows for name in row))
    cells = [names, *([row.get(name, "") for name in names] for row in rows)]
    csv.writer(sys.stdout).writerows(map(inert, row) for row in cells)


def find_browser():
    places = [os.environ.get("PBD_BROWSER", ""), "chromium", "chromium-browser"]
    places += ["google-chrome", "microsoft-edge"]
    for app in ("Google Chrome", "Microsoft Edge", "Chromium"):
        places.append(f"/Applications/{app}.app/Contents/MacOS/{app}")
    roots = map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))
    for root in filter(None, roots):
        places += [f"{root}/Google/Chrome/Application/chrome.exe"]
        places += [f"{root}/Microsoft/Edge/Application/msedge.exe"]
    found = next(filter(None, map(shutil.which, places)), None)
    return found or sys.exit("No Chrome, Edge or Chromium was found. Set PBD_BROWSER to its path.")
