"""A page of loose layers with every kind of element on it, and none of them stated."""

import base64

from layout import Design, Style
from layout.tree.text import advance

ODD = "{a} <b> & \"c\" 'd' `${e}` \\"
_SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">
<path d="M0 0h2v1z" fill="{}"/></svg>"""
_OUTLINED = {"background": "#ffffff", "border_color": "#c4c7cc", "border_width": 1, "radius": 6}


def picture(colour):
    return "data:image/svg+xml;base64," + base64.b64encode(_SVG.format(colour).encode()).decode()


def box(name, left, top, width, height, parent="page", kind=None, more=(), **style):
    edges = [left, top, left + width, top + height]
    return {"id": name, "box": edges, "parent": parent, "kind": kind, "style": style, **dict(more)}


def text(name, left, top, words, size=16, parent="page", width=None, more=(), **style):
    style = {"font_size": size, "line_height": size + 8, "color": "#1a1c20"} | style
    style["font_family"] = "Arial"
    width = width or int(advance(words, size, Style(**style)) + 1)
    return box(
        name, left, top, width, size + 8, parent, "text", {"text": words, **dict(more)}, **style
    )


def button(name, left, top, words, parent, fill="#1d4ed8", ink="#ffffff"):
    caption = text(f"{name}_caption", 0, top + 10, words, 16, name, color=ink, font_weight=700)
    width = caption["box"][2]
    caption["box"][0], caption["box"][2] = left + 24, left + 24 + width
    hover = {"over": name, "style": {"background": "#172554", "radius": 6}}
    ground = box(
        name, left, top, width + 48, 44, parent, more={"hover": hover}, background=fill, radius=6
    )
    return [ground, caption]


def field(name, top, label, hint):
    return [
        text(f"{name}_label", 104, top, label, 14, "panel"),
        box(name, 104, top + 28, 352, 44, "panel", **_OUTLINED),
        text(f"{name}_hint", 116, top + 38, hint, 16, name, color="#8a8f98"),
    ]


def card(number, title, fill):
    name, left = f"plan{number}", 80 + 384 * number
    return [
        box(name, left, 200, 352, 260, background="#f1f3f6", radius=12),
        box(f"{name}_photo", left + 16, 216, 320, 160, name, "image", picture=picture(fill)),
        text(f"{name}_title", left + 16, 388, title, 20, name, 320, font_weight=700),
        text(f"{name}_price", left + 16, 420, f"${10 * number + 9}.00", 16, name, 320),
    ]


def views(heading="Your account", plans=("Walker", "Climber", ODD)):
    found = [
        box("page", 0, 0, 1280, 1200, None, background="#ffffff"),
        box("bar", 0, 0, 1280, 72, background="#f1f3f6"),
        box("logo", 80, 20, 64, 32, "bar", "image", picture=picture("teal")),
        text("go_routes", 900, 24, "Routes", parent="bar", more={"target": "routes"}),
        text("go_huts", 1000, 24, "Huts", parent="bar"),
        text("go_journal", 1090, 24, "Journal", parent="bar"),
        text("headline", 80, 112, heading, 40, font_weight=700),
    ]
    for number, title in enumerate(plans):
        found += card(number, title, ("tan", "plum", "gold")[number])
    found += [
        box("panel", 80, 500, 400, 400, background="#f1f3f6", radius=12),
        text("ask", 104, 520, "Change your details", 24, "panel", font_weight=700),
        *field("mail", 570, "Email", "you@example.com"),
        *field("secret", 660, "Password", "••••••••"),
        box("tick", 104, 762, 20, 20, "panel", **_OUTLINED | {"radius": 3}),
        text("tick_label", 136, 760, "Send me offers", 16, "panel"),
        *button("save", 104, 820, "Save", "panel"),
        *button("cancel", 220, 820, "Cancel", "panel", "#dbe1ea", "#1a1c20"),
    ]
    rows = [
        ("Order", "Placed", "Total"),
        *((f"No. 10{n}", f"0{n}.05.2026", f"${n}5.00") for n in range(1, 5)),
    ]
    for row, cells in enumerate(rows):
        for column, words in enumerate(cells):
            weight = 400 if row else 700
            found.append(
                text(
                    f"cell{row}{column}",
                    560 + 220 * column,
                    520 + 48 * row,
                    words,
                    font_weight=weight,
                )
            )
    found.append(box("perks", 80, 930, 300, 88))
    for row, words in enumerate(("Free returns", "Early access", "Repairs")):
        found.append(text(f"perk{row}", 104, 930 + 32 * row, words, 16, "perks", 276, marker="•"))
    marks = [{"start": 12, "end": 17, "link": "https://example.com/terms"}]
    return [
        *found,
        box("end", 0, 1080, 1280, 120, background="#1a1c20", picture=picture("navy")),
        text(
            "legal",
            80,
            1128,
            "© 2026. Our terms apply.",
            14,
            "end",
            more={"marks": marks},
            color="#ffffff",
        ),
    ]


def account(listed=None, title="Account"):
    drawn = {"size": [1280, 1200], "flows": True, "title": title, "views": listed or views()}
    return Design.from_dict(drawn)
