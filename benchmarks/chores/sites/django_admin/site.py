"""Django's admin: a login, lists with search, filters and pages, select2, inlines and calendars."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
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
