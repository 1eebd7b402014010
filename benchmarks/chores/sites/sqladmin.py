"""SQLAdmin on Starlette: icons for actions, a remote select2, flatpickr, and numbered pages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.chores.kit import Chore, Hand, Place, Records, Row, Site, sheet
from benchmarks.chores.served import by_key, serving, sql

PINS = (
    "sqladmin==0.32.0", "uvicorn==0.58.0", "h11==0.16.0", "sqlalchemy==2.1.10", "anyio==4.17.0",
    "starlette==1.11.2", "wtforms==3.2.2", "python-multipart==0.0.37", "idna==3.22",
)  # fmt: skip
AUTHORS = ("Joann Lee", "Ann Lee", "Mira Holt", "Jonas Reed", "Ines Park")
SHELVED = [
    f"{kind} {n}"
    for kind, count in (("Atlas", 4), ("Poems", 2), ("Tales", 7))
    for n in "ABCDEFG"[:count]
]


@dataclass
class Library:
    url: str
    database: Path

    def reset(self) -> None:
        for table in ("book", "author"):
            sql(self.database, f"DELETE FROM {table}")
        for name in AUTHORS:
            sql(self.database, "INSERT INTO author (name) VALUES (?)", name)
        for number, title in enumerate(SHELVED):
            shelf = f"S-{number * 37 + 100}"
            sql(self.database, "INSERT INTO book (title, shelf) VALUES (?, ?)", title, shelf)

    def enter(self, page: Page) -> None:
        """There is no login."""

    def records(self, table: str) -> Records:
        query = "SELECT title AS key, shelf, due, name AS author FROM book"
        return by_key(sql(self.database, f"{query} LEFT JOIN author a ON a.id = author_id"))


@contextmanager
def start(place: Place) -> Iterator[Site]:
    with serving(place, PINS, "-m", "apps.library") as (url, folder):
        yield Library(url, folder / "db.sqlite3")


def month(ahead: int, day: int) -> str:
    year, number = divmod(date.today().year * 12 + date.today().month - 1 + ahead, 12)
    return date(year, number + 1, day).isoformat()


NEW = sheet(f"""
    title,author,due
    Salt,Mira Holt,{month(0, 14)}
    Rivers,Jonas Reed,{month(2, 21)}
    Glass,Ann Lee,{month(1, 2)}
    Atlas A,Ines Park,{month(0, 9)}
    Stone,Ines Park,{month(-2, 28)}
    Wool,Al Nobody,{month(0, 5)}
""")


def show_new(hand: Hand, row: Row) -> None:
    hand.click(".select2-selection")
    hand.keys(row["author"][:3])
    hand.rest(800)
    hand.click(hand.page.get_by_role("option", name=row["author"], exact=True).last)
    hand.type("#title", row["title"])
    hand.click("#due")
    due = date.fromisoformat(row["due"])
    for _ in range((due.month - date.today().month) % 12):
        hand.click(".flatpickr-next-month")
    hand.click(f".flatpickr-day[aria-label='{due:%B} {due.day}, {due.year}']")
    hand.follow("[type=submit][value=Save]")


def show_shelves(hand: Hand, row: Row) -> None:
    hand.type("#search-input", row["search"])
    hand.follow("#search-button")
    while True:
        for place in range(hand.find("tbody tr").count()):
            hand.follow(hand.find("tbody tr").nth(place).locator("a[href*=details]").first)
            hand.read("tr:has(td:text-is('shelf')) td + td")
            hand.page.go_back(wait_until="commit")
            hand.find("#search-input").wait_for()
        if not (following := hand.find(".page-item:not(.disabled) a:has-text('next')")).count():
            return
        hand.follow(following)


def shelves(site: Site, row: Row) -> Sequence[str]:
    return [book["shelf"] for title, book in site.records("book").items() if row["search"] in title]


CHORES = [
    Chore(
        "library-new",
        "Pick an author after three letters, and a day in another month. One title is taken",
        start,
        "/admin/book/create",
        NEW,
        show_new,
        "book",
        "title",
        lambda row: (
            None
            if row["title"] in ("Atlas A", "Wool")
            else {"author": row["author"], "due": row["due"]}
        ),
        demonstrations=2,
    ),
    Chore(
        "library-shelves",
        "Report the shelf of each book that a search finds, on every page",
        start,
        "/admin/book/list",
        [{"search": text} for text in ("Poems", "Atlas", "Tales")],
        show_shelves,
        "reads",
        "search",
        lambda row: {},
        reported=shelves,
        demonstrations=2,
    ),
]
