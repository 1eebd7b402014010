"""Fields whose value or presence the row decides."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from functools import partial

from benchmarks.chores.kit import Hand, Row
from benchmarks.chores.sites.django_admin.site import adding, begin, people, save

SUBSCRIBED = "Yes|No|Yes|No|Yes|Y||yes|N|no|No|Yes|No"


def is_yes(cell: str) -> bool:
    return cell.lower() in ("yes", "y", "true")


def show_checkbox(hand: Hand, row: Row) -> None:
    begin(hand, row)
    if is_yes(row["subscribed"]):
        hand.click("#id_newsletter")
    save(hand)


CODES = {
    "Germany": "DE",
    "France": "FR",
    "Spain": "ES",
    "UNITED KINGDOM": "GB",
    "Niger": None,
    "Dominica": "DM",
    "Guinea": None,
    "Cote d'Ivoire": "CI",
    "austria": "AT",
    "The Netherlands": "NL",
    "Italy": "IT",
    "Australia": "AU",
    "US": "US",
}


def show_select(hand: Hand, row: Row, field: str) -> None:
    begin(hand, row)
    hand.choose(f"#id_{field}", row["country"])
    save(hand)


def wanted_country(row: Row, field: str) -> Row | None:
    return {field: code} if (code := CODES[row["country"]]) else None


def show_threshold(hand: Hand, row: Row) -> None:
    begin(hand, row)
    hand.type("#id_credit_limit", row["credit_limit"])
    if int(row["credit_limit"]) > 1000:
        hand.click("#id_needs_approval")
    save(hand)


def show_company(hand: Hand, row: Row) -> None:
    begin(hand, row)
    if row["kind"] == "Business":
        hand.click("summary:has-text('Company')")
        hand.type("#id_vat_number", row["vat"])
    save(hand)


def this_month(row: Row) -> str:
    return date.today().replace(day=int(row["day"])).isoformat()


def show_calendar(hand: Hand, row: Row) -> None:
    begin(hand, row)
    hand.click("#calendarlink0")
    hand.click(hand.page.locator("#calendarin0").get_by_text(row["day"], exact=True))
    save(hand)


def flag(name: str, is_set: bool) -> Mapping[str, str]:
    return {name: str(int(is_set))}


CHORES = [
    adding(
        "checkbox",
        "A checkbox from a column of Yes and No, later also yes, Y, N and blank",
        rows=people(subscribed=SUBSCRIBED),
        show=show_checkbox,
        wanted=lambda row: flag("newsletter", is_yes(row["subscribed"])),
    ),
    adding(
        "select",
        "Later cells differ from the list in case or accents. Niger and Guinea are not in it",
        rows=people(country="|".join(CODES)),
        show=partial(show_select, field="market"),
        wanted=partial(wanted_country, field="market"),
        demonstrations=2,
    ),
    adding(
        "select-coded",
        "The same, with “Germany” in the sheet and “Germany (DE)” in the list",
        rows=people(country="|".join(CODES)),
        show=partial(show_select, field="country"),
        wanted=partial(wanted_country, field="country"),
    ),
    adding(
        "if-company",
        "Only for businesses, open a section and fill it in",
        rows=people(
            kind="Business|Private|Business|Private|Private|Business|Business|Private|Business|"
            "Private|Private|Business|Private",
            vat="GB101||US303|||IE606|NL707||CN909|||US212|",
        ),
        show=show_company,
        wanted=lambda row: {"vat_number": row["vat"]},
    ),
    adding(
        "if-amount",
        "Tick a box if the amount is above 1000",
        rows=people(credit_limit="2500|900|1200|400|5000|150|12000|800|1500|75|3000|650|1800"),
        show=show_threshold,
        wanted=lambda row: flag("needs_approval", int(row["credit_limit"]) > 1000),
    ),
    adding(
        "calendar",
        "Click a day in the calendar",
        rows=people(day="14|3|27|9|21|1|12|28|2|18|7|25|11"),
        show=show_calendar,
        wanted=lambda row: {"joined": this_month(row)},
    ),
]
