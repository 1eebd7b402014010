"""Pages with no library, whose chores are all structure: nested loops, a branch and a table."""

from collections.abc import Sequence

from benchmarks.chores.kit import Chore, Hand, Row, Site, sheet
from benchmarks.chores.static import one_page

ORDER = """<p><label>Order <input id=order></label> <label>Colour <input id=colour></label></p>
<p><label>Size <input id=size></label> <button id=add>Add line</button></p>
<p><button id=wrap>Gift wrap</button> <button id=collect>Collect</button>
<label id=card hidden>Card <input id=greeting></label> <i id=note></i></p>
<p><button id=send>Save</button></p><script>
const lines = [];
let way = "";
add.onclick = () => { lines.push(`${colour.value} ${size.value}`); size.value = "" };
wrap.onclick = () => { card.hidden = false; way = "wrapped" };
collect.onclick = () => (note.textContent = way = "collected");
send.onclick = () => save(order.value, { lines: lines.join(), way, card: greeting.value });
</script>"""
ORDERS = sheet("""
    order,colours,sizes,gift
    A-17,Red; Blue,small; large,yes
    B-52,Green,tiny; huge; wide,no
    C-08,Grey; Tan; Teal,long,yes
    D-33,Pink; Plum,slim; tall,no
    E-71,Gold; Lime,flat,yes
    F-46,Navy,deep; thin,no
""")


def show_order(hand: Hand, row: Row) -> None:
    hand.type("#order", row["order"])
    for colour in row["colours"].split("; "):
        hand.type("#colour", colour)
        for size in row["sizes"].split("; "):
            hand.type("#size", size)
            hand.click("#add")
    if row["gift"] == "yes":
        hand.click("#wrap")
        hand.type("#greeting", "Enjoy")
    else:
        hand.click("#collect")
    hand.click("#send")
    hand.find("#said:not(:empty)").wait_for()


def wanted_order(row: Row) -> Row:
    colours, sizes = (row[name].split("; ") for name in ("colours", "sizes"))
    way, card = ("wrapped", "Enjoy") if row["gift"] == "yes" else ("collected", "")
    return {"lines": ",".join(f"{c} {s}" for c in colours for s in sizes), "way": way, "card": card}


STOCK = """<p><label>Shelf <input id=shelf></label> <button id=find>Search</button></p>
<table><thead><tr><th>Item<th>Count</thead><tbody id=found></tbody></table><script>
document.querySelector("#find").onclick = () => found.innerHTML =
  Object.entries(RECORDS[shelf.value]).map(([item, n]) => `<tr><td>${item}<td>${n}`).join("");
</script>"""
SHELVES = {
    "north": {"Ash": "41", "Elm": "17"},
    "south": {"Fir": "63", "Oak": "29", "Yew": "85"},
    "east": {"Box": "52", "Bay": "38", "Fig": "74", "Gum": "96"},
    "west": {"Ivy": "20"},
}


def show_stock(hand: Hand, row: Row) -> None:
    hand.type("#shelf", row["shelf"])
    hand.click("#find")
    for cell in hand.find("td").all():
        hand.read(cell)


def stocked(_: Site, row: Row) -> Sequence[str]:
    return [text for pair in SHELVES[row["shelf"]].items() for text in pair]


CHORES = [
    Chore(
        "colours-sizes",
        "A line for each size of each colour, and then gift wrap with a card, or else collection",
        one_page(ORDER, {}),
        "/",
        ORDERS,
        show_order,
        "orders",
        "order",
        wanted_order,
    ),
    Chore(
        "stock-table",
        "Search, and report two columns of every row that is found",
        one_page(STOCK, {}, SHELVES),
        "/",
        [{"shelf": name} for name in SHELVES],
        show_stock,
        "reads",
        "shelf",
        lambda _: {},
        demonstrations=2,
        reported=stocked,
    ),
]
