"""Screens of a shop, whose team has a toolbar, a product card and a contact row."""

import base64
import io

from PIL import Image

from layout import Design

GOODS = [("Teapot", "$24.00"), ("Linen apron", "$9.50"), ("Bread knife", "$118.00")]
GOODS += [("Jug", "$7.25"), ("Cast iron pan", "$42.00"), ("Sieve", "$3.10")]
PEOPLE = ["Ada Lovelace", "Al Turing", "Grace B. Hopper", "Kurt Gödel", "Emmy Noether"]

_CARD = {"background": "#fff", "radius": 8, "shadows": [{"color": "#0003", "blur": 6}]}


def picture(colour):
    stream = io.BytesIO()
    Image.new("RGB", (4, 4), colour).save(stream, "PNG")
    return f"data:image/png;base64,{base64.b64encode(stream.getvalue()).decode()}"


def view(view_id, box, kind, text=None, **style):
    return {"id": view_id, "box": box, "kind": kind, "text": text, "style": style}


def label(view_id, x, y, text, size=14, **style):
    box = x, y, x + round(0.5 * size * len(text)), y + size + 6
    return view(view_id, box, "text", text, font_size=size, color="#222", **style)


def toolbar(title):
    return [
        view("bar", (0, 0, 360, 56), "container", background="#3949ab"),
        view("bar_menu", (16, 16, 40, 40), "image", picture=picture("white")),
        label("bar_title", 56, 15, title, 20),
        view("bar_cart", (320, 16, 344, 40), "image", picture=picture("white")),
    ]


def card(name, x, y, title, price, colour="teal"):
    return [
        view(name, (x, y, x + 156, y + 196), "container", **_CARD),
        view(f"{name}_photo", (x, y, x + 156, y + 120), "image", picture=picture(colour)),
        label(f"{name}_title", x + 12, y + 132, title, font_weight=700),
        label(f"{name}_price", x + 12, y + 162, price),
    ]


def contact(name, y, person):
    return [
        view(name, (0, y, 360, y + 64), "container"),
        view(f"{name}_face", (16, y + 12, 56, y + 52), "image", picture=picture("tan"), radius=20),
        label(f"{name}_name", 72, y + 21, person, 16),
    ]


def form(y):
    edged = {"border_color": "#999", "border_width": 1, "font_size": 14}
    return [
        view("form", (16, y, 344, y + 150), "container"),
        label("ask", 16, y, "Hear about offers", 16),
        view("mail", (16, y + 40, 344, y + 84), "input", "Email", **edged),
        view("join", (16, y + 100, 136, y + 144), "button", "Join", background="#3949ab"),
    ]


def screen(*parts, styled=True, density=1, modules=None):
    """`modules` names the module of each view whose id starts with a key, followed by digits."""
    views = [each | {"box": [density * n for n in each["box"]]} for part in parts for each in part]
    for each in views:
        each["style"] = each["style"] if styled else None
        each["module"] = (modules or {}).get(each["id"].rstrip("0123456789"))
    height = max(640 * density, *(each["box"][3] for each in views))
    return Design.from_dict({"size": [360 * density, height], "density": density, "views": views})


def cards(goods, top=72):
    colours = ["teal", "salmon", "gold", "plum", "olive", "navy"]
    return [
        each
        for n, good in enumerate(goods)
        for each in card(f"card{n}", 16 + 172 * (n % 2), top + 212 * (n // 2), *good, colours[n])
    ]


def contacts(people, top):
    return [v for n, person in enumerate(people) for v in contact(f"row{n}", top + 64 * n, person)]


def home(**how):
    return screen(toolbar("Shop"), cards(GOODS[:2]), contacts(PEOPLE[:2], 290), form(440), **how)


def sale(**how):
    parts = toolbar("Summer sale"), contacts(PEOPLE[2:], 60), cards(GOODS[2:], 270), form(720)
    return screen(*parts, **how)


SALE = {"bar": "toolbar"} | {f"row{n}": "contact row" for n in range(3)}
SALE |= {f"card{n}": "product card" for n in range(4)}
"""The modules in `sale`."""
