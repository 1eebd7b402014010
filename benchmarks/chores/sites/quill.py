"""The Quill editor: paragraphs, and a word in bold."""

from functools import partial

from benchmarks.chores.kit import Chore, Hand, Row, sheet
from benchmarks.chores.static import one_page

PAGE = """<p><label>Invoice <input id=invoice></label></p>
<div id=editor style="height: 160px"></div><p><button id=send>Send</button></p><script>
const quill = new Quill("#editor", { theme: "snow", placeholder: "Message" });
send.onclick = () => save(invoice.value, { html: quill.root.innerHTML });
</script>"""
ROWS = sheet("""
    invoice,name,amount
    R-481,Ada,120.50
    R-127,Alan,78.00
    R-903,Grace,1430.25
    R-356,Edsger,9.99
    R-774,Barbara,310.00
    R-218,Donald,64.10
    R-640,Zoë,2200.00
    R-592,Frances,45.75
    R-035,John,880.40
""")


def show(hand: Hand, row: Row, is_bold: bool) -> None:
    hand.type("#invoice", row["invoice"])
    hand.click(".ql-editor")
    hand.keys(f"Dear {row['name']},\nPlease pay ")
    if is_bold:
        hand.hit("ControlOrMeta+b")
    hand.keys(row["amount"])
    hand.click("#send")
    hand.find("#said:not(:empty)").wait_for()


def wanted(row: Row, is_bold: bool) -> Row:
    amount = f"<strong>{row['amount']}</strong>" if is_bold else row["amount"]
    return {"html": f"<p>Dear {row['name']},</p><p>Please pay {amount}</p>"}


start = one_page(PAGE, {"quill@2.0.3": "dist/quill.snow.css dist/quill.js"})
CHORES = [
    Chore(
        name,
        about,
        start,
        "/",
        ROWS,
        partial(show, is_bold=is_bold),
        "letters",
        "invoice",
        partial(wanted, is_bold=is_bold),
        demonstrations=2,
    )
    for name, about, is_bold in (
        ("quill-letter", "A letter of two paragraphs, from two cells", False),
        ("quill-bold", "The same, with the amount in bold", True),
    )
]
