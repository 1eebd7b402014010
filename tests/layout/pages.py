"""Pages of loose layers, as a designer would draw them."""

from layout import Design, Style, View
from layout.tree.text import TextMetrics

COPY = "Light, grippy and quick to dry, for long days out on rough and rocky ground."


class Canvas:
    def __init__(self, width=1440):
        self.width, self.views = width, []

    def box(self, name, x, y, w, h, kind="card", parent=None, **more):
        style = {"background": "#ccd"} | more.pop("style", {})
        self.add(name, (x, y, x + w, y + h), parent, kind=kind, style=style, **more)

    def text(self, name, x, y, words, size=16, width=None, parent=None, **more):
        """Its box is drawn around its words, or around their lines in `width`."""
        style = {"font_family": "Roboto", "font_size": size, "line_height": size * 1.5}
        text = TextMetrics(View(name, (0, 0, 1, 1), text=words, style=Style(**style)), size)
        width = width or int(text.unbroken()) + 1
        box = x, y, x + width, y + text.lines(width) * size * 1.5
        self.add(name, box, parent, kind="text", text=words, style=style, **more)

    def add(self, name, box, parent, **more):
        self.views.append({"id": name, "box": box, "parent": parent, **more})

    def design(self, height=None):
        height = height or max(view["box"][3] for view in self.views)
        return Design.from_dict({"size": [self.width, height], "flows": True, "views": self.views})


def landing():
    page = Canvas()
    page.box("header", 0, 0, 1440, 72)
    page.text("logo", 120, 18, "Trailhead", 24, parent="header")
    for n, label in enumerate(["Products", "Stories", "Stockists", "Repairs", "Contact"]):
        page.text(f"link{n}", 820 + 108 * n, 24, label, parent="header", link=f"#{n}")
    page.box("hero", 0, 72, 1440, 520)
    page.text("title", 120, 180, "Go further on foot than before", 64, 560, "hero")
    page.text("lead", 120, 400, COPY, 18, 520, "hero")
    page.box("photo", 760, 132, 560, 400, "image", "hero")
    page.box("seal", 1270, 112, 70, 70, "image", "hero")
    page.text("offers", 120, 650, "Offers", 28)
    for n in range(8):
        x, y, card = 120 + 306 * (n % 4), 720 + 324 * (n // 4), f"card{n}"
        page.box(card, x, y, 282, 300)
        page.box(f"picture{n}", x, y, 282, 160, "image", card)
        page.text(f"name{n}", x + 16, y + 172, f"Shoe {n}", 20, parent=card)
        page.text(f"blurb{n}", x + 16, y + 210, COPY, 14, 250, card)
    page.box("footer", 0, 1420, 1440, 100)
    page.text("small_print", 120, 1458, "All rights reserved", 14, parent="footer")
    return page.design()


def dashboard():
    page = Canvas(1280)
    page.box("sidebar", 0, 0, 240, 800)
    for n, label in enumerate(["Overview", "Orders", "Stock", "People", "Settings"]):
        page.text(f"link{n}", 24, 80 + 44 * n, label, parent="sidebar", link=f"#{n}")
    page.text("title", 272, 32, "Orders", 28)
    for row in range(6):
        cells = [f"10{row}4", "Wolfeschlegelstein", f"2026-03-1{row}", "Dispatched", f"{row}19.00"]
        for column, words in enumerate(cells):
            page.text(f"cell{row}{column}", 272 + 210 * column, 120 + 48 * row, words)
    return page.design(800)


def phone_app():
    page = Canvas(375)
    page.box("top", 0, 0, 375, 56)
    page.text("title", 16, 13, "Inbox", 20, parent="top")
    for n in range(9):
        page.box(f"row{n}", 16, 72 + 72 * n, 343, 64)
        page.text(f"from{n}", 32, 92 + 72 * n, "Weekly digest", parent=f"row{n}")
    page.box("tabs", 0, 756, 375, 56)
    for n in range(4):
        page.box(f"tab{n}", 35 + 94 * n, 772, 24, 24, "image", "tabs")
    return page.design(812)
