"""What a person does in the commands of the docs that need one, for the commands that follow."""

from layout import Axis
from pbd import LayoutSession
from pbd.layouts import rules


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


PEOPLE = {"layout fix traces/orders.json": fix_the_statuses}
