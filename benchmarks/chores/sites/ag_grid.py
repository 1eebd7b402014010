"""AG Grid Community: 300 rows, of which only the visible ones are in the page."""

from benchmarks.chores.kit import Chore, Hand, Row, sheet
from benchmarks.chores.static import one_page

PAGE = """<p><input id=search placeholder=Search></p>
<div id=grid style="height: 480px; width: 720px"></div><script>
const api = agGrid.createGrid(grid, {
  rowData: Object.entries(RECORDS).map(([sku, record]) => ({ sku, ...record })),
  columnDefs: [{ field: "sku" }, { field: "shelf" }, { field: "stock", editable: true }],
  onCellValueChanged: ({ data }) => save(data.sku, { stock: data.stock }),
});
search.oninput = () => api.setGridOption("quickFilterText", search.value);
</script>"""
STOCK = {
    f"K-{1000 + n}": {"shelf": f"{'ABCDEFG'[n % 7]}{n % 23}", "stock": str(n * 37 % 90)}
    for n in range(300)
}
ROWS = sheet("""
    sku,stock
    K-1003,415
    K-1047,208
    K-1022,731
    K-1006,152
    K-1290,640
    K-1001,377
    K-1155,903
    K-1008,264
    K-1071,589
    K-1212,126
    K-1005,848
""")


def edit(hand: Hand, row: Row) -> None:
    hand.click(hand.find(".ag-row").filter(has_text=row["sku"]).locator("[col-id=stock]"), count=2)
    hand.hit("ControlOrMeta+a")
    hand.keys(row["stock"])
    hand.hit("Enter")
    hand.find("#said:not(:empty)").wait_for()


def show_search(hand: Hand, row: Row) -> None:
    hand.type("#search", row["sku"])
    hand.rest(600)
    edit(hand, row)


def show_scroll(hand: Hand, row: Row) -> None:
    hand.find("#grid").hover()
    while not hand.page.get_by_text(row["sku"]).count():
        hand.page.mouse.wheel(0, 400)
        hand.rest(200)
    edit(hand, row)


def wanted(row: Row) -> Row:
    return {"stock": row["stock"]}


start = one_page(PAGE, {"ag-grid-community@36.3.0": "dist/ag-grid-community.min.js"}, STOCK)
CHORES = [
    Chore(name, about, start, "/", ROWS, show, "stock", "sku", wanted, demonstrations=2)
    for name, about, show in (
        ("grid-search", "Search for an article, and edit its cell", show_search),
        ("grid-scroll", "Scroll to an article, and edit its cell", show_scroll),
    )
]
