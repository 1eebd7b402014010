"""What a person does in the commands of the docs that need one, for the commands that follow."""

import csv
from pathlib import Path

from layout import Axis
from pbd import LayoutSession, Macro, surfaces
from pbd.layouts import rules
from pbd.surfaces.base import PRESS, SET, Action


def stand_in_for(words, request):
    for start, person in PEOPLE.items():
        if " ".join(words).startswith(start):
            person(request)


def fix_the_statuses(_):
    with LayoutSession.open("traces/orders.json") as session:
        left, top, right, bottom = session.layout.boxes(800, 1280)["status_1"]
        box = 768 - (right - left), top, 768, bottom
        session.fix("status_1", size=(800, 1280), box=box, axes=[Axis.X])
        session.accept()
        rules.save(session.rules, "statuses")


def show(name, address, rows, button):
    with surfaces.opened(address) as surface:
        for row in rows:
            surface.reset()
            with Macro(name).record(surface, row):
                keys = {control.label.lower(): control.key for control in surface.state()}
                for label, text in row.items():
                    surface.perform(Action(SET, keys[label.lower()], text))
                surface.perform(Action(PRESS, keys[button]))


def enrol_two(request):
    request.getfixturevalue("monkeypatch").setenv("PBD_HEADLESS", "1")
    with Path("traces/people.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))[:2]
    show("enrol", surfaces.address_of("browser", "traces/enrol.html"), rows, "enrol")


def convert_pictures(_):
    form = surfaces.address_of("form", "traces/pictures.toml")
    show("pictures", form, [{"Folder": "traces"}], "convert")


def claim_expenses(_):
    """On a form, as tests/desktop has the real thing."""
    Path("expenses.toml").write_text(
        'controls = [{type = "text", label = "Purpose"}, {type = "action", label = "Claim"}]'
    )
    show("expense", surfaces.address_of("form", "expenses.toml"), [{"Purpose": "Taxi"}], "claim")


PEOPLE = {
    "layout fix traces/orders.json": fix_the_statuses,
    "record enrol": enrol_two,
    "record pictures": convert_pictures,
    "record expense": claim_expenses,
}
