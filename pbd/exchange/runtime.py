# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated, arg-type"
"""Helpers for exported scripts. Each script gets a copy of those it uses; pbd imports none."""

import argparse
import getpass
import json
import os
import re
import shutil
import sys
from pathlib import Path
from time import monotonic, strftime

from playwright.sync_api import Error, sync_playwright


class Session:
    """Does steps, and after each waits for the requests that it started."""

    def __init__(self, page):
        self.page, self.tabs = page, []
        self.requests, self.downloads, self.answers = set(), [], []
        self.text = self.field = self.surprise = None
        page.context.on("page", self.watch)
        page.context.on("request", lambda request: self.requests.add(request))
        page.context.on("requestfailed", lambda request: self.requests.discard(request))
        page.context.on("response", lambda response: self.requests.discard(response.request))
        self.watch(page)

    def watch(self, tab):
        self.tabs.append(tab)
        tab.on("download", lambda download: self.downloads.append(download))
        tab.on("dialog", self.on_dialog)

    def on_dialog(self, dialog):
        accepts, text = self.answers.pop(0) if self.answers else (None, None)
        if accepts or dialog.type == "beforeunload":
            dialog.accept(dialog.default_value if text is None else text)
            return
        if accepts is None:
            self.surprise = dialog.message
        dialog.dismiss()

    def until(self, condition, seconds=10):
        deadline = monotonic() + seconds
        while not (result := condition()) and monotonic() < deadline:
            self.page.wait_for_timeout(20)
        return result

    def settle(self, milliseconds=50):
        self.page.wait_for_timeout(milliseconds)
        if not self.until(lambda: not self.requests):
            self.requests.clear()
        if self.surprise is not None:
            raise RuntimeError(f"the page said: {self.surprise}")

    def click(self, target, **options):
        is_risky = shown(target).evaluate(
            "at => at.type == 'submit' && !!at.form?.matches(':invalid')"
        )
        shown(target).click(**options)
        self.settle()
        # A browser that refuses to send a form puts the focus in the field at fault.
        fault = "form:not([novalidate]) :focus:user-invalid"
        if (
            is_risky
            and not target.page.is_closed()
            and (field := target.page.locator(fault)).count()
        ):
            raise RuntimeError(f"the page refused: {field.evaluate('at => at.validationMessage')}")

    def hit(self, target, key):
        shown(target).press(key)
        self.settle()

    def set(self, target, value):
        target.first.wait_for(state="attached")
        if shown(target).count():
            target = shown(target)
        kind = target.evaluate("field => field.type ?? field.role ?? ''")
        if kind in ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"):
            if target.is_checked() != is_yes(value):
                target.click() if target.is_visible() else target.dispatch_event("click")
        elif kind.startswith("select"):
            wanted = value if isinstance(value, list) else [value]
            if not self.until(lambda: option_places(target, wanted) is not None):
                raise RuntimeError(f"the list does not offer {value!r}")
            target.select_option(index=option_places(target, wanted), force=True)
        elif kind == "file":
            target.set_input_files(value)
        elif kind == "time":
            target.fill(value.zfill(5) if value else "")
        else:
            target.fill(", ".join(value) if isinstance(value, list) else str(value))
            self.field = target
        self.settle(0)

    def set_secret(self, target, value, origins):
        field = shown(target).element_handle()
        url = re.sub(r"[?#].*", "", field.owner_frame().url)
        origin = url if url.startswith("file:") else "/".join(url.split("/")[:3])
        if origin not in origins:
            raise RuntimeError(f"a secret would be typed at {origin}, and not where it was shown")
        try:
            field.fill(value)
        except Error:  # Its message would quote the secret.
            raise RuntimeError("the field for a secret could not be filled") from None

    def leave_field(self):
        """Pages often act on a value only once its field is left."""
        if self.field and not self.field.page.is_closed():
            self.field.evaluate_all("fields => fields.forEach(field => field.blur())")
        self.field = None
        self.settle()

    def read(self, target):
        self.leave_field()
        self.settle(500)
        return shown(target).evaluate(
            """at => at.type == 'checkbox' || at.type == 'radio' ? (at.checked ? 'yes' : 'no')
                : at.selectedOptions ? [...at.selectedOptions].map(o => o.label).join(', ')
                : at.matches('input, textarea') ? at.value
                : at.textContent.replace(/\\s+/g, ' ').trim()"""
        )

    def finds(self, target):
        return self.until(lambda: shown(target).count(), seconds=1)

    def reply(self, text):
        self.text = text

    def answer(self, accepts):
        self.answers.append((accepts, self.text))
        self.text = None

    def tab(self, place):
        def others():
            return [tab for tab in self.tabs[1:] if not tab.is_closed()]

        if not self.until(lambda: len(others()) >= -place):
            raise RuntimeError("no new tab was opened")
        return others()[place]

    def new_tab(self):
        return self.tab(-1)

    def save_download(self):
        if not self.until(lambda: self.downloads, seconds=60):
            raise RuntimeError("no download began")
        download, copies = self.downloads.pop(0), 1
        folder = Path(os.environ.get("PBD_DOWNLOADS") or Path.home() / "Downloads")
        path = wanted = folder / Path(download.suggested_filename).name
        while path.exists():
            path = wanted.with_stem(f"{wanted.stem}-{(copies := copies + 1)}")
        download.save_as(path)


class Rows:
    """The rows that match now. Each is found again in its turn, as the list may have changed."""

    def __init__(self, rows, matching):
        rows.first.wait_for()
        self.rows, self.before = shown(rows), shown(rows).all_inner_texts()
        wanted = shown(matching).all_inner_texts()
        self.places = [place for place, text in enumerate(self.before) if text in wanted]

    def __len__(self):
        return len(self.places)

    def __iter__(self):
        for place in self.places:
            now, text = self.rows.all_inner_texts(), self.before[place]
            yield self.rows.nth(place if now[place : place + 1] == [text] else now.index(text))


def shown(target):
    return target.locator("visible=true")


def frame(scope, places):
    for place in places:
        scope = scope.locator("iframe, frame").nth(place).content_frame
    return scope


def plain(value):
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(value) if isinstance(value, list) else str(value)
    return " ".join(text.casefold().split()).rstrip(": ")


def is_yes(value):
    if plain(value) in ("yes", "y", "true", "on", "1", "x", "✓"):
        return True
    if plain(value) in ("no", "n", "false", "off", "0", ""):
        return False
    raise RuntimeError(f"{value!r} is neither yes nor no")


def as_number(text):
    return float(text) if re.fullmatch(r"\s*[-+]?(\d+\.?\d*|\.\d+)\s*", text) else float("nan")


def as_ordinal(text):
    words = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
    return words.index(plain(text)) + 1 if plain(text) in words else int(re.sub(r"\D+$", "", text))


def todays_date():
    return strftime("%Y-%m-%d")


def apply(step, value):
    if (result := step(value)) is None:
        raise RuntimeError(f"{value!r} is not like the demonstrated values")
    return result


def pattern_for(text):
    return r"\s+".join(re.sub(r"[^\w\s]", escaped, part) for part in text.split())


def escaped(match):
    return f"\\x{ord(match[0]):02x}" if match[0].isascii() else match[0]


def like(text):
    """Matches the whole text, whatever its case and spacing."""
    return re.compile(rf"^\s*{pattern_for(text)}[\s:]*$", re.IGNORECASE)


def mentioning(text):
    return re.compile(rf"(^|\W){pattern_for(text)}(\W|$)", re.IGNORECASE)


def option_places(field, wanted):
    """By label, or else by value. None if one is missing."""
    pairs = field.evaluate("list => [...list.options].map(each => [each.label, each.value])")
    names = [plain(pair[side]) for side in (0, 1) for pair in pairs]
    if all(plain(text) in names for text in wanted):
        return [names.index(plain(text)) % len(pairs) for text in wanted]
    return None


def holding(rows, *texts):
    for text in texts:
        rows = rows.filter(has=rows.page.get_by_text(text, exact=True))
    return rows


def cell(row, column):
    return row.evaluate(
        """(row, column) => {
            const headers = [...row.closest('table')?.rows[0].cells ?? []];
            const place = headers.findIndex(each => each.textContent.trim() == column);
            const numbered = column.match(/^column (\\d+)$/);
            const found = row.cells?.[numbered ? numbered[1] - 1 : place];
            return (found ?? row.getElementsByClassName(column)[0]).innerText.trim();
        }""",
        column,
    )


def label_of(field):
    return shown(field).evaluate(
        """at => (at.ariaLabel || at.labels?.[0]?.textContent || at.placeholder
            || at.previousElementSibling.textContent).replace(/[\\s:]*$/, '')"""
    )


def called(scope, name):
    found = scope.get_by_label(name, exact=True).or_(scope.get_by_placeholder(name, exact=True))
    for role in ("button", "link", "tab", "menuitem", "option"):
        found = found.or_(scope.get_by_role(role, name=name, exact=True))
    return found


def having(scope, attribute, value):
    return scope.locator(f"[{attribute}={json.dumps(value, ensure_ascii=False)} i]")


def icon(scope, name):
    found = scope.get_by_alt_text(like(name)).or_(scope.get_by_title(like(name)))
    whole, ending = (json.dumps(start + "-".join(name.split())) for start in ("", "-"))
    return found.or_(scope.locator(f"[class~={whole} i], [class*={ending} i]"))


def field_after(scope, label):
    fields = "*[self::input[not(@type='hidden')] or self::select or self::textarea]"
    path = f"xpath=(descendant::{fields} | following::{fields})[1]"
    return scope.get_by_text(label, exact=True).locator(path)


def field_before(scope, label):
    path = "xpath=(descendant::input | preceding::input)[last()]"
    return scope.get_by_text(label, exact=True).locator(path)


def text_after(scope, caption):
    following = scope.get_by_text(caption, exact=True).locator("xpath=following::*[text()][1]")
    if not isinstance(caption, str) or '"' in caption:
        return following
    inside = f'xpath=self::*[normalize-space(text())="{caption}"]/*[1]'
    return following.or_(scope.get_by_text(caption).locator(inside))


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
            page.goto(given["url"])
            reads = run(page, **{name: given[name] for name in inputs})
        except (Error, RuntimeError) as error:
            sys.exit(f"Stopped: {error}")
    for name, value in reads.items():
        print(f"{name}: {value}")
