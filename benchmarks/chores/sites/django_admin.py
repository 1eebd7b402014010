"""Django's admin: a login, lists with search, filters and pages, select2, inlines and calendars."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.chores.kit import Chore, Hand, Place, Records, Row, Site, sheet
from benchmarks.chores.served import by_key, serving, sql

PINS = ("django==5.2.20", "asgiref==3.8.1", "sqlparse==0.5.3")
CUSTOMERS, ORDERS = "/admin/office/customer/", "/admin/office/order/"
PRODUCTS = ("Binder", "Chair", "Desk", "Envelope", "Lamp", "Marker", "Stapler", "Toner")
KNOWN = sheet("""
    name,email,city
    Abel Moreau,amoreau@example.com,Lyon
    Berta Klein,berta.k@example.org,Bonn
    Carlos Vega,cv@example.net,Vigo
    Dina Haddad,dina@example.com,Leeds
    Emil Novak,novak@example.org,Brno
    Farah Aziz,f.aziz@example.net,York
    Goran Ilic,goran77@example.com,Graz
    Hana Sato,hsato@example.org,Bath
    Ivo Petrov,ivo@example.net,Linz
    Joann Lee,joann.lee@example.com,Hull
    Kofi Mensah,kofi@example.org,Metz
    Lena Fischer,lena@example.net,Jena
    Elena Fischer,elena@example.net,Kiel
    Mario Rossi,mrossi@example.com,Pisa
    Nora Quinn,nq@example.org,Cork
    Omar Said,omar@example.net,Nice
    Pia Lund,pia.lund@example.com,Oslo
    Ravi Nair,ravi@example.org,Bern
    Sara Costa,scosta@example.net,Faro
    Tom Baker,tom@example.com,Ely
""")
NEW = sheet("""
    name,email
    Ada Byron,countess@example.com
    Alan Turing,amt@example.org
    Grace Hopper,ghopper@example.net
    Edsger Dijkstra,ewd@example.com
    Barbara Liskov,liskov@example.org
    Seán O'Brien,sob@example.net
    Zoë van der Berg,zoe@example.com
    Donald Knuth,dek@example.org
    Li Na,lina@example.net
    Frances Allen,fran@example.com
    John Backus,jb@example.org
    Radia Perlman,radia@example.net
    Tony Hoare,car@example.com
""")


class Admin:
    def __init__(self, url: str, folder: Path) -> None:
        self.url, self.folder = url, folder
        self.sql = partial(sql, folder / "db.sqlite3")

    def reset(self) -> None:
        for table in ("line", "order", "customer", "product", "expiry"):
            self.sql(f"DELETE FROM office_{table}")
        self.sql("DELETE FROM django_admin_log")
        for number, name in enumerate(PRODUCTS, start=1):
            self.sql("INSERT INTO office_product VALUES (?, ?)", number, name)
        for number, row in enumerate(KNOWN, start=1):
            self.sql(
                "INSERT INTO office_customer (id, name, email, city, phone, credit_limit, country,"
                " market, newsletter, needs_approval, contract, vat_number)"
                " VALUES (?, ?, ?, ?, ?, ?, '', '', 0, 0, '', '')",
                *(number, *row.values(), f"555-{number * 7919 % 9000 + 1000}", 130 * number),
            )
            self.sql(
                "INSERT INTO office_order (reference, customer_id, status) VALUES (?, ?, 'open')",
                *(f"SO-{1000 + number}", number),
            )

    def enter(self, page: Page) -> None:
        if "/login/" in page.url:
            page.fill("#id_username", "clerk")
            page.fill("#id_password", "paper-clips")
            with page.expect_navigation():
                page.click("[type=submit]")

    def records(self, table: str) -> Records:
        if table == "order":
            rows = self.sql(
                "SELECT reference AS key, status, name AS customer,"
                " (SELECT group_concat(quantity || ' ' || p.name, ', ') FROM office_line"
                "  JOIN office_product p ON p.id = product_id WHERE order_id = o.id) AS lines"
                " FROM office_order o LEFT JOIN office_customer c ON c.id = customer_id"
            )
        else:
            rows = self.sql("SELECT email AS key, * FROM office_customer")
            for row in (row for row in rows if row["contract"]):
                row["contract"] = (self.folder / "media" / row["contract"]).read_text()
        return by_key(rows)


@contextmanager
def start(place: Place) -> Iterator[Site]:
    with serving(place, PINS, "-m", "office") as (url, folder):
        yield Admin(url, folder)


def people(**columns: str) -> list[Row]:
    """The new customers, with further columns whose cells are parted by bars."""
    cells = {name: text.split("|") for name, text in columns.items()}
    return [{**row, **{name: cells[name][n] for name in cells}} for n, row in enumerate(NEW)]


def begin(hand: Hand, row: Row) -> None:
    hand.type("#id_name", row["name"])
    hand.type("#id_email", row["email"])


def save(hand: Hand) -> None:
    hand.follow("[name=_save]")


def search(hand: Hand, text: str) -> None:
    hand.type("#searchbar", text)
    hand.follow("#changelist-search [type=submit]")


def as_given(row: Row) -> Row:
    return row


adding = partial(Chore, start=start, path=f"{CUSTOMERS}add/", table="customer", key="email")
ordering = partial(Chore, start=start, table="order", key="reference")


# Creating records.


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


# Choices.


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


# Finding records.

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


# Orders.

LINES = sheet("""
    reference,products,quantities
    PO-71,Desk; Lamp,2; 5
    PO-85,Toner; Binder; Chair,4; 12; 6
    PO-23,Marker; Stapler,30; 3
    PO-94,Envelope,500
    PO-15,Chair; Desk,8; 1
    PO-66,Lamp; Marker; Toner,7; 9; 2
    PO-37,Binder; Envelope; Stapler; Desk,10; 200; 4; 1
    PO-48,Stapler; Toner,6; 6
    PO-59,Desk,3
    PO-10,Toner; Lamp; Chair; Marker; Binder,1; 2; 3; 4; 5
    PO-31,Marker; Envelope,24; 100
    PO-42,Chair; Binder; Lamp,2; 15; 1
    PO-53,Lamp; Desk,11; 2
""")


def lines_of(row: Row) -> list[tuple[str, str]]:
    if "products" in row:
        return list(zip(row["quantities"].split("; "), row["products"].split("; "), strict=True))
    return [(row[f"quantity {n}"], row[f"product {n}"]) for n in range(1, 6) if row[f"product {n}"]]


def widened(row: Row) -> Row:
    """The same order, with two numbered columns for each line."""
    cells = {"reference": row["reference"]}
    for number, (quantity, product) in enumerate([*lines_of(row), *[("", "")] * 5][:5], start=1):
        cells |= {f"product {number}": product, f"quantity {number}": quantity}
    return cells


def wanted_lines(row: Row) -> Row:
    return {"lines": ", ".join(map(" ".join, lines_of(row)))}


def show_lines(hand: Hand, row: Row) -> None:
    hand.type("#id_reference", row["reference"])
    for place, (quantity, product) in enumerate(lines_of(row)):
        hand.click(".add-row a")
        hand.choose(f"#id_line_set-{place}-product", product)
        hand.type(f"#id_line_set-{place}-quantity", quantity)
    save(hand)


BUYERS = [
    "Dina Haddad",
    "Kofi Mensah",
    "Pia Lund",
    "Tom Baker",
    "Lena Fischer",
    "Omar Said",
    "Ann Lee",
    "Hana Sato",
    "Emil Novak",
    "Elena Fischer",
    "Sara Costa",
    "Ivo Petrov",
    "Nora Quinn",
]


def show_autocomplete(hand: Hand, row: Row) -> None:
    hand.type("#id_reference", row["reference"])
    hand.click(".field-customer .select2-selection")
    hand.type(".select2-search__field", row["customer"])
    hand.rest(600)
    hand.click(hand.page.get_by_role("option", name=re.compile(f"^{row['customer']}$")).last)
    save(hand)


# Files.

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


def new_id(site: Site, row: Row) -> Sequence[str]:
    return [site.records("customer")[row["email"]]["id"]]


def flag(name: str, is_set: bool) -> Mapping[str, str]:
    return {name: str(int(is_set))}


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
    ordering(
        "autocomplete",
        "Pick a customer in select2. Lena is also found in Elena; Ann is no customer, Joann is",
        path=f"{ORDERS}add/",
        rows=[
            {"reference": row["reference"], "customer": name}
            for row, name in zip(LINES, BUYERS, strict=True)
        ],
        show=show_autocomplete,
        wanted=lambda row: None if row["customer"] == "Ann Lee" else {"customer": row["customer"]},
    ),
    ordering(
        "line-items",
        "An order with one to five lines, from a list of products and one of quantities",
        path=f"{ORDERS}add/",
        rows=LINES,
        show=show_lines,
        wanted=wanted_lines,
    ),
    ordering(
        "line-items-wide",
        "The same, from the columns “product 1”, “quantity 1”, “product 2” and so on",
        path=f"{ORDERS}add/",
        rows=list(map(widened, LINES)),
        show=show_lines,
        wanted=wanted_lines,
    ),
    ordering(
        "filter-action",
        "Filter the list, tick an order's row, and apply an action. One is on the second page",
        path=ORDERS,
        rows=references(3, 9, 6, 20, 1, 12, 5, 14, 8, 2, 11, 16, 7),
        show=show_ship,
        wanted=lambda row: {"status": "shipped"},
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
