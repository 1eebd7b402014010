"""Commands that start a browser of their own."""

import os
import re
import signal
import subprocess
import sys
import threading

import pytest
from filelock import FileLock

from layout import InputError, chromium
from pbd import Macro, home
from pbd.surfaces import opened
from pbd.surfaces.browser import launch
from tests.conftest import ROOT

FORM = """<form method=post action=/done><label>Name <input name=name></label>
<label>Town <input name=town></label><button>Save</button></form>"""


def test_rows_arrive_exactly_once_across_a_kill_9(site, tmp_path, pbd):
    site.pages["/"] = FORM
    rows = [{"name": f"Person {n}", "town": f"Town {n * 7}"} for n in range(14)]
    table = tmp_path / "rows.csv"
    table.write_text("Name,Town\n" + "".join(f"{r['name']},{r['town']}\n" for r in rows))
    with opened({"surface": "browser", "url": site.url}) as surface:
        for row in rows[:2]:
            surface.reset()
            with Macro("enrol").record(surface, row):
                for name, value in row.items():
                    surface.page.click(f"[name={name}]")
                    surface.page.keyboard.type(value)
                surface.page.keyboard.press("Enter")
                surface.page.wait_for_url("**/done")

    # The worst moment: the server has the row, and pbd does not know.
    site.on_post = lambda: len(site.heard) == 6 and os.kill(first.pid, signal.SIGKILL)
    command = [sys.executable, "-m", "tui", "run", "enrol", "--data", str(table)]
    first = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    assert first.wait() == -signal.SIGKILL
    second = pbd("run", "enrol", "--data", table, "--workers", 2)
    assert "2 demonstrated, 3 done before, 1 uncertain, 8 done" in second.stderr
    assert sorted(site.heard, key=rows.index) == rows


def test_a_login_lasts_and_an_exported_script_stands_alone(site, tmp_path, pbd):
    site.pages["/"] = lambda request: FORM * ("visitor=known" in request.headers.get("Cookie", ""))
    with opened({"surface": "browser", "url": site.url}) as surface:
        surface.page.goto(f"{site.url}/login")
        surface.reset()
        with Macro("enrol").record(surface, {"full name": "Ada"}):
            surface.page.fill("[name=name]", "Ada")
            surface.page.click("button")
    assert pbd("run", "enrol", "--set", "full name=Alan").exit_code == 0
    assert pbd("export", "enrol", "-o", tmp_path / "enrol.py").exit_code == 0
    site.pages["/"] = FORM
    command = [sys.executable, "-I", tmp_path / "enrol.py", "--headless", "--full-name", "Alan"]
    subprocess.run(command, check=True)
    assert site.heard[1:] == [{"name": "Alan"}] * 2


def test_a_running_browser_is_attached_to_and_left_open(site, tmp_path, pbd, monkeypatch):
    site.pages["/"] = FORM
    flags = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={tmp_path / 'own'}"]
    flags += [*chromium.QUIET, *["--no-sandbox"] * (not chromium.can_sandbox()), "about:blank"]
    with subprocess.Popen([chromium.find(), *flags], stderr=subprocess.PIPE, text=True) as own:
        try:
            line = next(line for line in own.stderr if "DevTools listening" in line)
            monkeypatch.setenv("PBD_BROWSER_CDP", line.split()[-1])
            with opened({"surface": "browser", "url": site.url}) as surface:
                surface.reset()
                with Macro("enrol").record(surface, {"name": "Ada"}):
                    surface.page.fill("[name=name]", "Ada")
                    surface.page.click("button")
            assert pbd("run", "enrol", "--set", "name=Alan").exit_code == 0
            assert (site.heard[1:], own.poll()) == ([{"name": "Alan"}], None)
        finally:
            own.terminate()


def test_the_example_in_the_docs():
    page = (ROOT / "docs" / "browser.md").read_text("utf-8")
    exec(re.findall(r"```py\n(.*?)```", page, re.DOTALL)[0], {})


def test_recording_needs_an_address_and_a_window(pbd):
    assert "neither a web address nor a file" in pbd("record", "x", "--browser", "a b").stderr
    assert "needs a browser with a window" in pbd("record", "x", "--browser", "localhost:1").stderr


def test_rows_arrive_exactly_once_across_a_kill_9_of_three_workers(job, tmp_path):
    for name in ("Ada", "Bo"):
        with job.show(FORM, name=name) as page:
            page.fill("[name=name]", name)
            page.click("button")
    site, names = job.site, [f"P{n}" for n in range(6)]
    (table := tmp_path / "rows.csv").write_text("\n".join(["name", *names]))
    site.heard.clear()
    # The server has a row from each worker at once, and none of them knows.
    together = threading.Barrier(3, lambda: os.kill(first.pid, signal.SIGKILL), timeout=50)
    site.on_post = lambda: 1 < len(site.heard) < 5 and together.wait()
    command = [sys.executable, "-m", "tui", "run", "job", "--data", str(table), "--workers", "3"]
    first = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    assert first.wait() == -signal.SIGKILL
    second = subprocess.run(command[:-2], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert "1 done before, 3 uncertain, 2 done" in second.stderr
    assert sorted(row["name"] for row in site.heard) == names


def test_a_profile_that_another_pbd_holds_is_named(monkeypatch):
    monkeypatch.setattr("pbd.surfaces.browser.launch._LOCK_PATIENCE_S", 0.1)
    with FileLock(home.folder("browser") / "pbd.lock"), pytest.raises(InputError, match="another"):
        launch._started(None).__enter__()
