"""Roundup, an issue tracker: tables for layout, and a sign-in form on every page."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.chores.kit import Chore, Hand, Place, Records, Row, Site, sheet
from benchmarks.chores.served import by_key, serving, sql

QUERIES = {
    "issue": "SELECT _title AS key, _name AS priority FROM _issue i"
    " JOIN _priority p ON p.id = i._priority",
    "user": "SELECT _username AS key, _realname AS name, _address AS email FROM _user",
}


@dataclass
class Tracker:
    url: str
    database: Path

    def reset(self) -> None:
        """Each chore has a table of its own."""

    def enter(self, page: Page) -> None:
        if not page.locator("[name=__login_name]").count():
            return
        url = page.url
        page.fill("[name=__login_name]", "admin")
        page.fill("[name=__login_password]", "paper-clips")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.goto(url)

    def records(self, table: str) -> Records:
        return by_key(sql(self.database, QUERIES[table]))


@contextmanager
def start(place: Place) -> Iterator[Site]:
    with serving(place, ["roundup==2.6.0"], "-m", "apps.tracker") as (url, folder):
        yield Tracker(url, folder / "tracker" / "db" / "db")


ISSUES = sheet("""
    title,priority,note
    Printer jams,urgent,Since Monday
    Door code,wish,For the new staff
    Lift is slow,bug,Only going up
    No coffee,Critical,Third floor
    Desk lamp,blocker,Flickers
    More bins,feature,For paper
""")
USERS = sheet("""
    login,name,email
    ada,Ada Byron,countess@example.com
    alan,Alan Turing,amt@example.org
    grace,Grace Hopper,ghopper@example.net
    admin,Ad Min,admin2@example.com
    edsger,Edsger Dijkstra,not an address
    li,Li Na,lina@example.net
""")


def show_issue(hand: Hand, row: Row) -> None:
    hand.type("[name=title]", row["title"])
    hand.choose("[name=priority]", row["priority"])
    hand.type("[name='@note']", row["note"])
    hand.follow("[name=submit_button]")


def show_user(hand: Hand, row: Row) -> None:
    for field, column in (("realname", "name"), ("username", "login"), ("address", "email")):
        hand.type(f"[name={field}]", row[column])
    hand.follow("[name=submit_button]")


CHORES = [
    Chore(
        "tracker-issue",
        "File an issue. One priority is in another case, and one is not in the list",
        start,
        "/issue?@template=item",
        ISSUES,
        show_issue,
        "issue",
        "title",
        lambda row: None if row["priority"] == "blocker" else {"priority": row["priority"].lower()},
        demonstrations=2,
    ),
    Chore(
        "tracker-user",
        "Add a user. One login is taken, and one address is invalid",
        start,
        "/user?@template=item",
        USERS,
        show_user,
        "user",
        "login",
        lambda row: None if row["login"] in ("admin", "edsger") else {"email": row["email"]},
        demonstrations=2,
    ),
]
