"""Figma responses, built in a few lines."""

import json

import layout

GREY = [{"type": "SOLID", "color": {"r": 0.5, "g": 0.5, "b": 0.5, "a": 1}}]


def node(kind, name, x, y, width, height, *children, **fields):
    box = {"x": x, "y": y, "width": width, "height": height}
    return {"type": kind, "name": name, "absoluteBoundingBox": box, "children": children, **fields}


def shape(name, *box, **fields):
    return node("RECTANGLE", name, *box, **({"fills": GREY} | fields))


def label(name, words, *box, hugs=True, **fields):
    resize = "WIDTH_AND_HEIGHT" if hugs else "HEIGHT"
    style = {"fontFamily": "Arial", "fontSize": 16, "lineHeightPx": 20, "textAutoResize": resize}
    return node("TEXT", name, *box, characters=words, style=style, fills=GREY, **fields)


def saved(folder, *frames, name="design.json"):
    page = {"type": "CANVAS", "name": "Page 1", "children": frames}
    (folder / name).write_text(json.dumps({"document": {"type": "DOCUMENT", "children": [page]}}))
    return folder / name


def loaded(folder, *children, size=(1280, 800), **fields):
    return layout.load(saved(folder, node("FRAME", "Screen", 0, 0, *size, *children, **fields)))
