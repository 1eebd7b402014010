"""SortableJS: a board whose cards are dragged between columns."""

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
    )
]
