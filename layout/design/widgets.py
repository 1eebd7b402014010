"""Android's widget classes, as the kinds that a design knows."""

from __future__ import annotations

# The first ending that matches wins, so the more particular ones come first.
_ENDINGS = {
    "toggle": ("switch", "switchcompat", "checkbox", "radiobutton", "togglebutton", "toggle"),
    "input": ("edittext", "autocompletetextview", "inputlayout", "spinner", "searchview", "input"),
    "image": ("imageview", "imagebutton", "floatingactionbutton", "image"),
    "button": ("button", "chip"),
    "text": ("textview", "chronometer", "textclock", "text"),
    "card": ("cardview", "card"),
    "list": ("recyclerview", "listview", "gridview", "scrollview", "viewpager", "webview", "list"),
    "bar": ("toolbar", "appbarlayout", "tablayout", "navigationview", "tabwidget"),
    "container": ("layout", "layoutcompat", "group", "tabhost", "tablerow", "container"),
}


def kind_of(widget: str) -> str | None:
    """The kind of a class such as `android.widget.TextView`. A kind's own name gives itself."""
    name = widget.lower()
    if name in _ENDINGS:
        return name
    return next((kind for kind, endings in _ENDINGS.items() if name.endswith(endings)), None)
