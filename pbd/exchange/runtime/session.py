# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated, arg-type"
"""Doing steps."""

import os
import re
from pathlib import Path
from time import monotonic
from urllib.parse import urlsplit

from playwright.sync_api import Error

from .finding import option_places, shown
from .lists import calendar_day, next_page, scroll_on
from .texts import is_yes, letters, like
from .widgets import drag_to, reorder, slide, type_text


class Session:
    """Does steps, and after each waits for the requests that it started."""

    def __init__(self, page):
        self.page, self.tabs = page, []
        self.requests, self.downloads, self.answers = set(), [], []
        self.text = self.field = self.surprise = self.dragged = None
        self.typed = []
        page.context.on("page", self.watch)
        page.context.on("request", lambda request: self.requests.add(request))
        page.context.on("requestfailed", lambda request: self.requests.discard(request))
        page.context.on("response", lambda response: self.on_response(response))
        self.watch(page)

    def watch(self, tab):
        self.tabs.append(tab)
        tab.on("download", lambda download: self.downloads.append(download))
        tab.on("dialog", self.on_dialog)

    def on_response(self, response):
        request = response.request
        self.requests.discard(request)
        is_own = urlsplit(request.url).hostname == urlsplit(self.page.url).hostname
        if (
            response.status >= 400
            and is_own
            and (request.method != "GET" or request.resource_type == "document")
        ):
            self.surprise = f"HTTP {response.status}"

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

    def uncover(self, target):
        """The last field's list or calendar may lie over it."""
        is_covered = """at => { const box = at.getBoundingClientRect();
            const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return !!top && !at.contains(top) && !top.contains(at) }"""
        if self.field and target.evaluate(is_covered):
            self.leave_field()

    def click(self, target, **options):
        self.uncover(shown(target))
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
        # Enter takes the first suggestion, which need not be the one that was typed.
        typed = key == "Enter" and shown(target).evaluate("at => at.value")
        exact = typed and shown(target.page.get_by_role("option", name=like(typed)))
        exact.last.click() if exact and exact.count() else shown(target).press(key)
        self.settle()

    def check_fields(self):
        """A page may have changed what was typed."""
        typed, self.typed = self.typed, []
        for field, text in dict(typed).items():
            try:
                held = field.evaluate("at => at.isConnected ? at.value : undefined")
            except Error:  # Its page has gone.
                continue
            if held and letters(held) != letters(text):
                raise RuntimeError(f"a field holds {held!r}, and not {text!r}")

    def expect(self, *words):
        """The answer that the demonstrations got."""

        def is_there():
            frames = (each for tab in self.tabs if not tab.is_closed() for each in tab.frames)
            text = " ".join(each.locator(":root").inner_text() for each in frames if each.url)
            return all(word.casefold()[:5].removesuffix("s") in text.casefold() for word in words)

        if not self.until(is_there):
            raise RuntimeError(f"the page did not answer with {' '.join(words)!r}")

    def seek(self, target, rows):
        """Go on through a list until the target shows."""
        rows, seen = shown(rows), []
        while not self.finds(target) and (now := rows.all_inner_texts()) and now not in seen:
            if not scroll_on(self, rows):
                seen.append(now)
                if control := next_page(rows, len(seen)):
                    self.click(control)

    def move(self, through_history):
        through_history(wait_until="commit")  # A page from the browser's cache never loads.
        self.settle(200)

    def day(self, cells, text):
        return calendar_day(self, cells, text)

    def upload(self, button, path):
        with button.page.expect_file_chooser() as chooser:
            shown(button).click()
        chooser.value.set_files(path)
        self.settle()

    def drag(self, source):
        self.dragged = shown(source)

    def drop(self, goal, under):
        drag_to(self.dragged, shown(goal), under)
        self.settle()

    def drop_in_place_of(self, goal):
        reorder(self.dragged, shown(goal))
        self.settle()

    def click_at(self, canvas, spot):
        x, y, width, height = map(int, re.findall(r"\d+", spot))
        box = shown(canvas).bounding_box()
        if max(abs(box["width"] - width), abs(box["height"] - height)) >= 2:
            raise RuntimeError(f"the canvas is no longer {width} by {height} px")
        self.click(canvas, position={"x": x, "y": y})

    def set(self, target, value):
        target.first.wait_for(state="attached")
        if shown(target).count():
            target = shown(target)
        kind = target.evaluate(
            "at => (at.localName == 'button' ? at.role : at.type ?? at.role) ?? ''"
        )
        if kind in ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"):
            if target.is_checked() != is_yes(value):
                self.uncover(target)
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
        elif kind == "slider":
            slide(target, float(value))
        else:
            type_text(target, text := ", ".join(value) if isinstance(value, list) else str(value))
            self.typed.append((target.element_handle(), text))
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

    def elsewhere(self, origin):
        """The latest other tab or frame of this origin."""

        def found():
            frames = (each for tab in self.tabs if not tab.is_closed() for each in tab.frames)
            return [f for f in frames if f is not self.page.main_frame and f.url.startswith(origin)]

        if not self.until(found):
            raise RuntimeError(f"no tab or frame shows {origin}")
        return found()[-1]

    def save_download(self):
        if not self.until(lambda: self.downloads, seconds=60):
            raise RuntimeError("no download began")
        download, copies = self.downloads.pop(0), 1
        folder = Path(os.environ.get("PBD_DOWNLOADS") or Path.home() / "Downloads")
        path = wanted = folder / Path(download.suggested_filename).name
        while path.exists():
            path = wanted.with_stem(f"{wanted.stem}-{(copies := copies + 1)}")
        download.save_as(path)
