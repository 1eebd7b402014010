"""Inputmask, CodeMirror 5, noUiSlider and Tom Select, on one form."""

from benchmarks.chores.kit import Chore, Hand, Row, sheet
from benchmarks.chores.static import one_page

BUNDLES = {
    "inputmask@5.0.10": "dist/inputmask.min.js",
    "codemirror@5.65.16": "lib/codemirror.js lib/codemirror.css",
    "nouislider@15.8.1": "dist/nouislider.min.js dist/nouislider.min.css",
    "tom-select@2.6.2": "dist/js/tom-select.complete.min.js dist/css/tom-select.min.css",
}
PAGE = """<p><label>Report <input id=report></label> <label>Phone <input id=phone></label></p>
<p>Query</p><div id=query></div><p>Level</p><div id=level style="width: 400px"></div>
<p><label for=tags>Tags</label><input id=tags></p><p><button id=send>Save</button></p><script>
Inputmask("(999) 999-9999").mask(phone);
const editor = CodeMirror(query);
editor.setSize(400, 60);
noUiSlider.create(level, { start: 0, step: 1, range: { min: 0, max: 10 } });
new TomSelect(tags, { create: true });
send.onclick = () => save(report.value, { phone: phone.value, query: editor.getValue(),
  level: String(+level.noUiSlider.get()), tags: tags.value.replaceAll(",", "; ") });
</script>"""
ROWS = sheet("""
    report,phone,query,level,tags
    Sales,(555) 010-2233,select a from t,3,red; tall
    Stock,(555) 014-7788,show tables,8,old; wide; soft
    Staff,(555) 019-4400,select count(*) from p,5,new
    Bills,(555) 011-9021,drop view v,10,dry; flat; thin; long
""")


def show(hand: Hand, row: Row) -> None:
    hand.type("#report", row["report"])
    hand.click("#phone")
    hand.keys("".join(filter(str.isdigit, row["phone"])))
    hand.click(".CodeMirror")
    hand.keys(row["query"])
    hand.find("#level").click(position={"x": 40 * int(row["level"]), "y": 8})
    hand.rest(400)
    hand.click(".ts-control")
    for tag in row["tags"].split("; "):
        hand.keys(tag)
        hand.rest(400)
        hand.hit("Enter")
    hand.click("#send")
    hand.find("#said:not(:empty)").wait_for()


CHORES = [
    Chore(
        "small-widgets",
        "A masked phone number, a code editor, a slider and a field of tags",
        one_page(PAGE, BUNDLES),
        "/",
        ROWS,
        show,
        "reports",
        "report",
        lambda row: {name: cell for name, cell in row.items() if name != "report"},
        demonstrations=2,
    )
]
