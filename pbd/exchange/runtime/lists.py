# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated, arg-type"
"""Lists on screen that go on, and calendars."""

import re
from datetime import datetime

from .finding import shown
from .texts import like


def scroll_on(do, rows):
    """Whether that has brought other rows."""
    before = rows.all_inner_texts()
    rows.evaluate_all(
        """all => all.sort((a, b) => b.getBoundingClientRect().y - a.getBoundingClientRect().y)
            [0]?.scrollIntoView({block: 'start', behavior: 'instant'})"""
    )
    do.settle(100)
    return rows.all_inner_texts() != before


def next_page(rows, number, label=None):
    """The control that leads on from this page, or None."""
    words = r"^\W*(next( page)?|(load|show) more)\W*$|^[>›»]$"  # noqa: RUF001
    for name in [like(label)] if label else [like(str(number + 1)), re.compile(words, re.I)]:
        either = rows.page.get_by_role("link", name=name).or_(
            rows.page.get_by_role("button", name=name)
        )
        for control in shown(either).all():
            is_off = control.evaluate(
                "at => !!at.closest(':disabled, .disabled, [aria-disabled=true]')"
            )
            if not is_off and not rows.filter(has=either).count():
                return control
    return None


class Rows:
    """The rows that match, each once, to the end of the list."""

    def __init__(self, do, rows, matching, onward=None, shrinks=False, pages=False):
        rows.first.wait_for()
        self.do, self.rows, self.matching = do, shown(rows), shown(matching)
        self.onward, self.shrinks, self.pages = onward, shrinks, pages
        self.places, self.place = [], 0

    def __len__(self):
        return len(self.places)

    def __iter__(self):
        passed, turned = set(), []
        while before := self.rows.all_inner_texts():
            wanted = set(self.matching.all_inner_texts()) - passed
            self.places = [place for place, text in enumerate(before) if text in wanted]
            for self.place, place in enumerate(self.places):  # noqa: B020
                now, text = self.rows.all_inner_texts(), before[place]
                yield self.rows.nth(place if now[place : place + 1] == [text] else now.index(text))
                self.do.settle()
            now = self.rows.all_inner_texts()
            is_edited = not self.shrinks and len(now) == len(before)
            passed.update(before, now if is_edited else ())
            if self.places or scroll_on(self.do, self.rows):
                continue
            if before in turned or not (
                control := next_page(self.rows, len(turned) + 1, self.onward)
            ):
                return
            if not self.pages:
                raise RuntimeError("the list goes on, and no demonstration went to its next page")
            turned.append(before)
            self.do.click(control)


def calendar_day(do, cells, text):
    """The cell for an ISO date, after turning the calendar to its month."""
    wanted = datetime.fromisoformat(text)
    shown(cells).first.wait_for()
    days = shown(cells).filter(has_text=re.compile(r"^\s*\d\d?\s*$"))
    for _ in range(2000):
        around, month = days.first, None
        while not month and (around := around.locator("xpath=..")).count():
            heading = around.evaluate(
                """at => [...at.querySelectorAll('select')].map(s => s.selectedOptions[0]?.label)
                    .concat([...at.querySelectorAll('input[type=number]')].map(i => i.value),
                    at.innerText).join(' ')"""
            )
            month = re.search(
                r"(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\D*(\d{4})", heading, re.I
            )
        if not month:
            raise RuntimeError("the calendar does not say which month it shows")
        first = datetime.strptime(f"{month[1]} {month[2]}", "%b %Y")
        if first == wanted.replace(day=1):
            return days.nth(
                [each.strip() for each in days.all_inner_texts()].index("1") + wanted.day - 1
            )
        way = "next" if wanted > first else "prev"
        buttons = shown(
            around.locator(f"[class*={way} i], [aria-label*={way} i], [title*={way} i]")
        )
        do.click(
            buttons.and_(do.page.locator(":not([class*=year], [class*=super], [class*=day])")).first
        )
    raise RuntimeError(f"the calendar does not get to {text}")
