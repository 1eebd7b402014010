# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated, arg-type"
"""The script as a command."""

import argparse
import getpass
import os
import shutil
import sys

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
    names = [os.environ.get("PBD_BROWSER", ""), "chromium", "google-chrome", "microsoft-edge"]
    program = next(filter(None, map(shutil.which, names)), None)
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            channel=None if program else "chrome",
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
    for name, value in reads.items():
        print(f"{name}: {value}")
