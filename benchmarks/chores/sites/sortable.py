"""SortableJS: a board whose cards are dragged between columns, and a list to put in order."""

from benchmarks.chores.kit import Chore, Hand, Row, sheet
from benchmarks.chores.static import one_page

PAGE = """<style>
section { display: inline-block; vertical-align: top; width: 200px }
ul { min-height: 420px; padding: 4px; background: #eee; list-style: none }
li { margin: 4px; padding: 8px; background: white; cursor: grab }
</style>
<section><h2>Inbox</h2><ul id=Inbox></ul></section>
<section><h2>Approved</h2><ul id=Approved></ul></section>
<section><h2>Declined</h2><ul id=Declined></ul></section>
<p><button id=send>Save board</button></p><script>
for (const [textContent, { column }] of Object.entries(RECORDS))
  window[column].append(Object.assign(document.createElement("li"), { textContent }));
let moved;
for (const list of document.querySelectorAll("ul"))
  Sortable.create(list, { group: "board", onEnd: ({ item }) => (moved = item) });
send.onclick = () => moved && save(moved.textContent, { column: moved.parentNode.id });
</script>"""
ROWS = sheet("""
    card,column
    Taxi fare,Approved
    Hotel bar,Declined
    Train ticket,Approved
    Conference fee,Approved
    Parking fine,Declined
    Team lunch,Approved
    Golf lesson,Declined
    Printer ink,Approved
""")


def show(hand: Hand, row: Row) -> None:
    hand.page.get_by_text(row["card"]).hover()
    hand.page.mouse.down()
    box = hand.find(f"#{row['column']}").bounding_box()
    assert box
    for drop in (0, 4):
        hand.page.mouse.move(box["x"] + 90, box["y"] + 380 + drop, steps=4)
        hand.rest()
    hand.page.mouse.up()
    hand.click("#send")
    hand.find("#said:not(:empty)").wait_for()


QUEUE = """<style>li { margin: 4px; padding: 8px; width: 200px; background: #eee }</style>
<h2>Queue</h2><ul id=queue></ul><p><button id=send>Save order</button></p><script>
for (const textContent of Object.keys(RECORDS))
  queue.append(Object.assign(document.createElement("li"), { textContent }));
let moved;
Sortable.create(queue, { animation: 150, onChoose: ({ item }) => (moved = item) });
send.onclick = () => moved &&
  save(moved.textContent, { place: String([...queue.children].indexOf(moved) + 1) });
</script>"""
PLACES = [
    {"card": row["card"], "place": place} for row, place in zip(ROWS, "26473158", strict=True)
]


def show_sorting(hand: Hand, row: Row) -> None:
    goal = hand.find("li").nth(int(row["place"]) - 1).bounding_box()
    card = hand.page.get_by_text(row["card"])
    start = card.bounding_box()
    assert goal
    assert start
    card.hover()
    hand.page.mouse.down()
    end = goal["y"] + (0.8 if goal["y"] > start["y"] else 0.2) * goal["height"]
    for nudge in (0, 1, 2):
        hand.page.mouse.move(goal["x"] + 90 + nudge, end, steps=6)
        hand.rest(200)
    hand.page.mouse.up()
    hand.click("#send")
    hand.find("#said:not(:empty)").wait_for()


CARDS = {card: {"column": "Inbox"} for card in sorted(row["card"] for row in ROWS)}
CHORES = [
    Chore(
        "drag-card",
        "Drag a card to the column that the sheet names, and save the board",
        one_page(PAGE, {"sortablejs@1.15.7": "Sortable.min.js"}, CARDS),
        "/",
        ROWS,
        show,
        "cards",
        "card",
        lambda row: {"column": row["column"]},
    ),
    Chore(
        "sort-list",
        "Drag an item to the place in its list that the sheet gives, and save the order",
        one_page(QUEUE, {"sortablejs@1.15.7": "Sortable.min.js"}, {card: {} for card in CARDS}),
        "/",
        PLACES,
        show_sorting,
        "cards",
        "card",
        lambda row: {"place": row["place"]},
    ),
]
