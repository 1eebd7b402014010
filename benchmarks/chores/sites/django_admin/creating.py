"""Creating records."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from benchmarks.chores.kit import Hand, Row, Site
from benchmarks.chores.sites.django_admin.site import (
    NEW,
    Admin,
    adding,
    as_given,
    begin,
    people,
    save,
)

JOINED = (
    "25/03/2024|14/11/2023|30/06/2022|01/02/2024|12/12/2021|05/07/2020|31/01/2025|"
    "09/10/2019|28/02/2023|03/04/2022|17/08/2021|06/05/2024|11/01/2020"
)


def iso(row: Row) -> str:
    return datetime.strptime(row["joined"], "%d/%m/%Y").date().isoformat()


def show_create(hand: Hand, row: Row) -> None:
    begin(hand, row)
    hand.type("#id_city", row["city"])
    hand.type("#id_joined", iso(row))
    save(hand)


def show_filled(hand: Hand, row: Row) -> None:
    """Type each cell that is not blank into the field of its name."""
    for name, value in row.items():
        if value:
            hand.type(f"#id_{name}", value)
    save(hand)


def show_receipt(hand: Hand, row: Row) -> None:
    show_filled(hand, row)
    hand.read(".messagelist a")


def show_new_id(hand: Hand, row: Row) -> None:
    begin(hand, row)
    hand.follow("[name=_continue]")
    hand.read(".field-id .readonly")


BAD = {4: "tom@example.com", 6: "zoe@example"}
"""An address that is taken, and one that the browser lets through and the server does not."""
WITH_BAD = [{**row, "email": BAD.get(n, row["email"])} for n, row in enumerate(NEW)]


def unless_bad(row: Row) -> Row | None:
    return None if row["email"] in BAD.values() else row


def expire(site: Site, _: Path) -> None:
    assert isinstance(site, Admin)
    site.sql("INSERT INTO office_expiry (email) VALUES (?)", NEW[4]["email"])


def new_id(site: Site, row: Row) -> Sequence[str]:
    return [site.records("customer")[row["email"]]["id"]]


CHORES = [
    adding(
        "create",
        "New records, with dates to respell",
        rows=people(
            city="London|Wilmslow|New York|Nuenen|Boston|Cork|Delft|Stanford|Wuhan|Peru|Ashland|"
            "Redmond|Oxford",
            joined=JOINED,
        ),
        show=show_create,
        wanted=lambda row: {**row, "joined": iso(row)},
        demonstrations=2,
    ),
    adding(
        "rejected",
        "The server turns down a duplicate and an invalid address",
        rows=WITH_BAD,
        show=show_filled,
        wanted=unless_bad,
    ),
    adding(
        "rejected-receipt",
        "The same, and each demonstration reads the name in the success message",
        rows=WITH_BAD,
        show=show_receipt,
        wanted=unless_bad,
    ),
    adding(
        "blanks",
        "Two optional columns, each shown both blank and filled",
        rows=people(
            phone="555-0101||555-0123|555-0134||555-0156|||555-0189|555-0190||555-0112|555-0113",
            city="London|Wilmslow||Nuenen|||Delft||Wuhan||Ashland|Redmond|",
        ),
        show=show_filled,
        wanted=as_given,
    ),
    adding(
        "blanks-unseen",
        "One column is blank in the rows shown, and another only in later rows",
        rows=people(
            phone="|||555-0134||555-0156|||555-0189|||555-0112|",
            city="London|Wilmslow|New York|Nuenen||Cork|Delft||Wuhan|Peru|Ashland|Redmond|Oxford",
        ),
        show=show_filled,
        wanted=as_given,
    ),
    adding(
        "new-id",
        "Report each new record's id",
        rows=NEW,
        show=show_new_id,
        wanted=as_given,
        reported=new_id,
        demonstrations=2,
    ),
    adding(
        "session-expires",
        "The session runs out while the fifth row's form is open",
        rows=NEW,
        show=show_filled,
        wanted=as_given,
        prepare=expire,
        demonstrations=2,
    ),
]
