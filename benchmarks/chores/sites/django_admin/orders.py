"""Orders and their lines."""

from __future__ import annotations

import re

from benchmarks.chores.kit import Hand, Row, sheet
from benchmarks.chores.sites.django_admin.site import ORDERS, ordering, save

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


CHORES = [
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
]
