"""Finding records."""

from __future__ import annotations

from collections.abc import Sequence

from benchmarks.chores.kit import Chore, Hand, Row, Site, sheet
from benchmarks.chores.sites.django_admin.site import (
    CUSTOMERS,
    KNOWN,
    ORDERS,
    ordering,
    save,
    search,
    start,
)

EDITS = sheet("""
    email,phone
    dina@example.com,020 7946 0011
    kofi@example.org,0161 496 0522
    cv@example.net,0113 496 0833
    nq@example.org,0117 496 0144
    ravi@example.org,0131 496 0455
    lena@example.net,0141 496 0766
    nobody@example.com,0151 496 0077
    hsato@example.org,028 9018 0388
    ann.lee@example.com,029 2018 0699
    tom@example.com,0114 496 0910
    ivo@example.net,0115 496 0221
    omar@example.net,0116 496 0532
    novak@example.org,0118 496 0843
""")
"""Lena's address is also found in Elena's. Ann is no customer, but Joann is."""


def is_known(row: Row) -> bool:
    return any(row["email"] == each["email"] for each in KNOWN)


def open_customer(hand: Hand, row: Row) -> None:
    search(hand, row["email"])
    hand.follow(f"#result_list tr:has(td:text-is('{row['email']}')) th a")


def show_edit(hand: Hand, row: Row) -> None:
    open_customer(hand, row)
    hand.type("#id_phone", row["phone"])
    save(hand)


def show_look_up(hand: Hand, row: Row) -> None:
    open_customer(hand, row)
    hand.read("#id_phone")


def show_scrape(hand: Hand, row: Row) -> None:
    """Every customer that the search finds, on every page."""
    search(hand, row["search"])
    while True:
        for place in range(hand.find("#result_list tbody tr").count()):
            hand.follow(hand.find("#result_list tbody th a").nth(place))
            hand.read("#id_phone")
            hand.page.go_back()
            hand.rest()
        if not (following := hand.find(".paginator .this-page + a:not(.showall)")).count():
            return
        hand.follow(following)


def phones(site: Site, row: Row) -> Sequence[str]:
    found = site.records("customer").items()
    text = row["search"].lower()
    return [each["phone"] for key, each in found if text in f"{each['name']} {key}".lower()]


def show_ship(hand: Hand, row: Row) -> None:
    hand.follow("#changelist-filter a:text-is('Open')")
    hand.click(f"#result_list tr:has(a:text-is('{row['reference']}')) .action-select")
    hand.choose("[name=action]", "Mark as shipped")
    hand.follow("button[name=index]")


def references(*numbers: int) -> list[Row]:
    return [{"reference": f"SO-{1000 + number}"} for number in numbers]


CHORES = [
    Chore(
        "edit",
        "Search, open and edit. One search finds two, one finds none, one finds somebody else",
        start,
        CUSTOMERS,
        EDITS,
        show_edit,
        "customer",
        "email",
        lambda row: row if is_known(row) else None,
    ),
    ordering(
        "filter-action",
        "Filter the list, tick an order's row, and apply an action. One is on the second page",
        path=ORDERS,
        rows=references(3, 9, 6, 20, 1, 12, 5, 14, 8, 2, 11, 16, 7),
        show=show_ship,
        wanted=lambda row: {"status": "shipped"},
    ),
    Chore(
        "look-up",
        "For each address, report the phone number on the customer's page",
        start,
        CUSTOMERS,
        [{"email": row["email"]} for row in EDITS],
        show_look_up,
        "reads",
        "email",
        lambda row: {} if is_known(row) else None,
        reported=lambda site, row: [site.records("customer")[row["email"]]["phone"]],
    ),
    Chore(
        "scrape",
        "Report the phone number of all that a search finds: on one page, two or three",
        start,
        CUSTOMERS,
        [{"search": text} for text in ("Fischer", "ra", "Rossi", "example.net", "example.org")],
        show_scrape,
        "reads",
        "search",
        lambda row: {},
        reported=phones,
        demonstrations=2,
    ),
    Chore(
        "scrape-one-page",
        "The same, but each search that is demonstrated fits on one page",
        start,
        CUSTOMERS,
        [{"search": text} for text in ("Fischer", "os", "Rossi", "ai", "example.net")],
        show_scrape,
        "reads",
        "search",
        lambda row: {},
        reported=phones,
        demonstrations=2,
    ),
]
