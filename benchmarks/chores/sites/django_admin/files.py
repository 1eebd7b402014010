"""Files, and a whole customer with one."""

from __future__ import annotations

from pathlib import Path

from benchmarks.chores.kit import Chore, Hand, Row, Site
from benchmarks.chores.sites.django_admin.choices import SUBSCRIBED, flag, is_yes
from benchmarks.chores.sites.django_admin.creating import JOINED, iso, new_id
from benchmarks.chores.sites.django_admin.finding import references
from benchmarks.chores.sites.django_admin.site import (
    NEW,
    ORDERS,
    adding,
    begin,
    people,
    save,
    search,
    start,
)

SCANS = [{**row, "file": f"scans/{n * 37 + 101}.txt"} for n, row in enumerate(NEW)]
NO_SCAN = SCANS[4]


def write_scans(_: Site, folder: Path) -> None:
    (folder / "scans").mkdir()
    for row in SCANS:
        if row is not NO_SCAN:
            (folder / row["file"]).write_text(f"Contract of {row['email']}")


def show_upload(hand: Hand, row: Row) -> None:
    begin(hand, row)
    hand.upload("#id_contract", row["file"])
    save(hand)


def show_download(hand: Hand, row: Row) -> None:
    search(hand, row["reference"])
    with hand.page.expect_download():
        hand.find("#result_list a:text-is('Download')").click()
    hand.rest(500)


def show_whole(hand: Hand, row: Row) -> None:
    begin(hand, row)
    hand.type("#id_joined", iso(row))
    if is_yes(row["subscribed"]):
        hand.click("#id_newsletter")
    hand.upload("#id_contract", row["file"])
    hand.follow("[name=_continue]")
    hand.read(".field-id .readonly")


def wanted_whole(row: Row) -> Row | None:
    if row["file"] == NO_SCAN["file"]:
        return None
    ticked = flag("newsletter", is_yes(row["subscribed"]))
    return {"joined": iso(row), "contract": f"Contract of {row['email']}", **ticked}


CHORES = [
    adding(
        "upload",
        "Attach the file that a cell names. One file is missing",
        rows=SCANS,
        show=show_upload,
        wanted=lambda row: None if row is NO_SCAN else {"contract": f"Contract of {row['email']}"},
        prepare=write_scans,
        demonstrations=2,
    ),
    adding(
        "whole-customer",
        "A date to respell, a checkbox, an upload and the new id, all in one form",
        rows=people(
            joined=JOINED, subscribed=SUBSCRIBED, file="|".join(row["file"] for row in SCANS)
        ),
        show=show_whole,
        wanted=wanted_whole,
        reported=new_id,
        prepare=write_scans,
        demonstrations=2,
    ),
    Chore(
        "download",
        "Search for an order and download its invoice",
        start,
        ORDERS,
        references(3, 19, 6, 20, 1, 12, 5, 14, 8, 2, 11, 16),
        show_download,
        "downloads",
        "reference",
        lambda row: {"text": f"Invoice {row['reference']}"},
        demonstrations=2,
    ),
]
